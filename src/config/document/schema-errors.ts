import type { ErrorObject, ValidateFunction } from "ajv";
import { isMap } from "yaml";
import { pluralize } from "../../util/text.ts";
import { joinPointer, type ConfigDocument } from "./config-document.ts";
import { formatSuggestion } from "./suggestions.ts";

// Converts Ajv errors to diagnostics for the author of a config file.

const TYPE_NAMES: Record<string, string> = {
  string: "a string",
  integer: "an integer",
  number: "a number",
  boolean: "a boolean",
  array: "a list",
  object: "a mapping",
  null: "null",
};

interface ViolationParams {
  type?: string | string[];
  limit?: number;
  missingProperty?: string;
  additionalProperty?: string;
  allowedValue?: unknown;
  allowedValues?: unknown[];
  j?: number;
}

interface SchemaAnnotations {
  description?: string;
  patternErrorMessage?: string;
  properties?: Record<string, SchemaAnnotations | undefined>;
}

export function findSchemaViolations(validate: ValidateFunction, document: ConfigDocument): ErrorObject[] {
  return validate(document.data) ? [] : (validate.errors ?? []).filter(({ keyword }) => keyword !== "if");
}

/** Returns the pointer of the invalid value, or of the missing or unknown key. */
export function getViolationPointer({ params, instancePath }: ErrorObject): string {
  const { missingProperty, additionalProperty } = params as ViolationParams;
  const key = missingProperty ?? additionalProperty;
  return key === undefined ? instancePath : joinPointer(instancePath, key);
}

/** Reports `violation`. `remedy` explains a key that is deliberately unsupported. */
export function reportSchemaViolation(
  document: ConfigDocument,
  violation: ErrorObject,
  remedy?: string,
): void {
  const { additionalProperty } = violation.params as ViolationParams;
  const pointer = getViolationPointer(violation);
  if (["type", "required", "enum", "const", "maxItems"].includes(violation.keyword))
    document.markTypeError(pointer);
  if (additionalProperty && remedy)
    document.error("CONFIG_SCHEMA", pointer, `"${additionalProperty}" is not supported. ${remedy}`);
  else if (!isMissingKeyMisspelled(violation))
    document.error("CONFIG_SCHEMA", pointer, formatViolation(violation, document));
}

/** A misspelled key causes both an unknown-key and a missing-key violation. Only the first is reported. */
function isMissingKeyMisspelled({ params, data, parentSchema, schemaPath }: ErrorObject): boolean {
  const { missingProperty } = params as ViolationParams;
  // A conditional requirement applies to a mapping whose enclosing schema rejects unknown keys.
  const rejectsUnknownKeys =
    (parentSchema as { additionalProperties?: boolean }).additionalProperties === false ||
    schemaPath.endsWith("/else/required");
  if (missingProperty === undefined || !rejectsUnknownKeys) return false;
  const knownKeys = Object.keys((parentSchema as SchemaAnnotations).properties ?? {});
  const unknownKeys = Object.keys(data as object).filter((key) => !knownKeys.includes(key));
  return unknownKeys.some(
    (key) => formatSuggestion(key, knownKeys) === formatSuggestion(missingProperty, knownKeys),
  );
}

function formatViolation(violation: ErrorObject, document: ConfigDocument): string {
  const { keyword, params, data, parentSchema } = violation;
  const {
    type,
    limit = 0,
    missingProperty = "",
    additionalProperty = "",
    allowedValue,
    allowedValues = [],
    j = 0,
  } = params as ViolationParams;
  const { patternErrorMessage = "", properties = {}, description = "" } = parentSchema as SchemaAnnotations;
  switch (keyword) {
    case "required":
      return `The key "${missingProperty}" is missing. Add it. ${properties[missingProperty]?.description ?? ""}`.trimEnd();
    case "additionalProperties":
      return `Unknown key "${additionalProperty}". ${getUnknownKeyHint(additionalProperty, violation, document)}`;
    case "type": {
      const types = [type ?? []].flat();
      const mismatch = `Expected ${types.map((name) => TYPE_NAMES[name]).join(", or ")}, but found ${describeValueType(data)}.`;
      return [mismatch, getTypeHint(types, data), description].filter(Boolean).join(" ");
    }
    case "const":
      return `The value must be ${JSON.stringify(allowedValue)}.`;
    case "enum":
      return `${JSON.stringify(data).slice(0, 80)} is not allowed here. ${formatSuggestion(String(data), allowedValues.map(String))}`;
    case "pattern":
      return patternErrorMessage;
    case "minimum":
      return `${String(data)} is too low. The minimum is ${limit}. ${description}`.trimEnd();
    case "maximum":
      return `${String(data)} is too high. The maximum is ${limit}. ${description}`.trimEnd();
    case "minLength":
      return "The string must not be empty.";
    case "maxLength":
      return `The string is too long. The maximum length is ${pluralize(limit, "character")}.`;
    case "minItems":
      return `Too few items. List at least ${pluralize(limit, "item")}.`;
    case "maxItems":
    case "maxProperties":
      return `Too many items. List at most ${pluralize(limit, "item")}.`;
    case "uniqueItems":
      return `${JSON.stringify((data as unknown[])[j])} is listed twice. Keep one.`;
    default:
      return `The value violates the schema keyword "${keyword}".`;
  }
}

function getUnknownKeyHint(
  key: string,
  { instancePath, data, parentSchema }: ErrorObject,
  document: ConfigDocument,
): string {
  const { properties = {} } = parentSchema as SchemaAnnotations;
  const [parentKey] =
    Object.entries(properties).find(([, childSchema]) => Object.hasOwn(childSchema?.properties ?? {}, key)) ??
    [];
  if (parentKey) return `The key belongs under "${parentKey}". Indent it there.`;
  const { node } = document.findNode(instancePath);
  return isMap(node) &&
    node.flow &&
    node.items.some((pair) => pair.value === null) &&
    (data as Record<string, unknown>)[key] === null
    ? "Between braces a comma ends a value. Put quotes around a string that contains a comma, and write numbers without commas."
    : formatSuggestion(key, Object.keys(properties));
}

/** Returns a hint for the usual cause of a type error, or null. Never quotes `value`, which may be a secret. */
function getTypeHint(types: string[], value: unknown): string | null {
  const isString = typeof value === "string";
  if (value === null) return "Give a value, or remove the key if it is optional.";
  if (types.includes("boolean") && isString && /^(true|false|y|n|yes|no|on|off)$/i.test(value))
    return "Write true or false, with no quotes.";
  if (types.some((type) => ["integer", "number"].includes(type)) && isString && /^\W?\d/.test(value))
    return "Write the number with no quotes, separators or unit, and with a decimal point before any fraction.";
  if (types.includes("array") && isString)
    return 'Write `[a, b]`, or each item on a line that starts with "- ". Put quotes around an item that starts with `*`.';
  if (types.includes("string") && typeof value === "object")
    return 'Put quotes around a string that contains ": ", or starts with a bracket or a brace. Use `|` for a multiline string.';
  return null;
}

function describeValueType(value: unknown): string {
  if (value === null) return "no value";
  if (typeof value === "number") return `the number ${value}`;
  return TYPE_NAMES[Array.isArray(value) ? "array" : typeof value] ?? "";
}
