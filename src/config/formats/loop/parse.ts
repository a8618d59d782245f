import type { Diagnostic } from "../../../core/diagnostic.ts";
import { ConfigDocument } from "../../document/config-document.ts";
import { isMarkdownPath } from "../../format-detection.ts";
import {
  getViolationPointer,
  reportSchemaViolation,
  findSchemaViolations,
} from "../../document/schema-errors.ts";
import { decodeConfigText } from "../../document/yaml.ts";
import { applyLoopDefaults } from "./defaults.ts";
import { DiagnosticCollector } from "./diagnostic-collector.ts";
import { parseLoopMarkdown } from "./markdown/parse.ts";
import type { Loop } from "./schema.ts";
import { isMapping } from "./schema-node.ts";
import { normalizeDocument } from "./normalize.ts";
import { validators } from "./validators.ts";

/** The result of structural validation. `loop` has placeholders for values of the wrong type. */
export interface LoopReadResult {
  loop: Loop;
  collector: DiagnosticCollector;
  /** True if all keys and types are valid, regardless of rule violations. */
  isWellFormed: boolean;
  /** Violations of the schema's rules. They have not been reported yet. */
  ruleViolations: [pointer: string, message: string][];
}

/** Parses `content` in the syntax that the extension of `name` selects. Returns diagnostics if it cannot be parsed. */
export function parseLoop(name: string, content: Buffer | string): ConfigDocument | Diagnostic[] {
  const text = typeof content === "string" ? content : decodeConfigText(name, content);
  if (Array.isArray(text)) return text;
  return isMarkdownPath(name) ? parseLoopMarkdown(name, text) : ConfigDocument.parseText(name, text);
}

export function readLoop(document: ConfigDocument): LoopReadResult {
  const collector = new DiagnosticCollector(document);
  const ruleViolations = checkStructure(collector);
  return {
    loop: applyLoopDefaults(document.data),
    collector,
    isWellFormed: !document.hasErrors,
    ruleViolations,
  };
}

/** Reports invalid keys and types, and returns the rule violations without reporting them. */
function checkStructure(collector: DiagnosticCollector): LoopReadResult["ruleViolations"] {
  const { document } = collector;
  if (!isMapping(document.data) || Object.keys(document.data).length === 0) {
    const remedy =
      "A loop needs `name`, `goals` and `validations`, and any other config needs `kind`. Run `loopwright init` to create one.";
    document.error("CONFIG_SCHEMA", "", `This file has no keys. ${remedy}`);
    document.markTypeError("");
    return [];
  }
  normalizeDocument(document);
  const ruleViolations: LoopReadResult["ruleViolations"] = [];
  for (const violation of findSchemaViolations(validators.getValidator("Loop"), document)) {
    const ruleMessage = violation.parentSchema?.errorMessage as string | undefined;
    if (ruleMessage !== undefined) ruleViolations.push([getViolationPointer(violation), ruleMessage]);
    // A pattern with no `errorMessage` is only for editors.
    if (ruleMessage !== undefined || violation.keyword === "pattern") continue;
    if (!collector.reserveSlot("error")) {
      document.markTypeError("");
      continue;
    }
    reportSchemaViolation(document, violation);
  }
  return ruleViolations;
}

/** Returns the `name` of the loop in `bytes`, or null if it cannot be parsed. */
export function parseLoopName(file: string, bytes: Buffer): string | null {
  const document = parseLoop(file, bytes);
  return Array.isArray(document) ? null : readLoop(document).loop.name || null;
}
