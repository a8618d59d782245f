import type { ErrorObject, ValidateFunction } from "ajv";
import { isScalar } from "yaml";
import type { ConfigDocument } from "./config-document.ts";
import { getViolationPointer, reportSchemaViolation, findSchemaViolations } from "./schema-errors.ts";

const MAX_ERRORS = 200;

interface ValidateOptions {
  /** Returns true for a pointer whose violations are ignored. */
  isExempt?: (pointer: string) => boolean;
  /** Returns the remedy for a key that is deliberately unsupported. */
  getUnknownKeyHint?: (pointer: string) => string | undefined;
}

/** Reports the schema violations of `document`, up to `MAX_ERRORS`. */
export function validateDocument(
  document: ConfigDocument,
  validate: ValidateFunction,
  { isExempt, getUnknownKeyHint }: ValidateOptions = {},
): void {
  const initialViolations = findSchemaViolations(validate, document);
  if (initialViolations.length === 0) return;
  for (const violation of initialViolations.slice(0, MAX_ERRORS)) restoreStringScalar(document, violation);

  const violations = findSchemaViolations(validate, document).filter(
    ({ instancePath }) => !isExempt?.(instancePath),
  );
  if (violations.length > MAX_ERRORS) document.markTypeError("");
  for (const violation of violations.slice(0, MAX_ERRORS))
    reportSchemaViolation(document, violation, getUnknownKeyHint?.(getViolationPointer(violation)));
}

/**
 * Restores the source text where the schema expects a string: YAML parses the revision 6749381 as a number,
 * and the command `true` as a boolean.
 */
function restoreStringScalar(document: ConfigDocument, { keyword, schema, instancePath }: ErrorObject): void {
  if (keyword !== "type" || instancePath === "" || ![schema].flat().includes("string")) return;
  const { node } = document.findNode(instancePath);
  if (isScalar(node) && node.value !== null) document.setValue(instancePath, node.source);
}
