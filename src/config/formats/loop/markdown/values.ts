import { isAlias, isNode, isScalar, parseDocument, Scalar, visit, type Node } from "yaml";
import { LIMITS } from "../../../../core/limits.ts";
import { CURLY_QUOTES_MESSAGE, isInCurlyQuotes } from "../../../document/yaml-hints.ts";

/**
 * Matches strings with no special meaning in YAML. Most values match, and parsing them would dominate the load time.
 */
const PLAIN_STRING_PATTERN = /^(?!(?:true|false|null)$)[a-z][^:#]*$/i;

export function createStringNode(text: string, offset: number): Scalar<string> {
  return Object.assign(new Scalar(text), { source: text, range: [offset, offset, offset] as Node["range"] });
}

/** Parses `line` as YAML, or else as a literal string. `offset` is its position in the file. */
export function parseValueNode(line: string, offset: number): Node {
  if (PLAIN_STRING_PATTERN.test(line)) return createStringNode(line, offset);
  const document = parseDocument(line, { prettyErrors: false, uniqueKeys: false, logLevel: "silent" });
  let isYaml = document.errors.length + document.warnings.length === 0;
  if (!isYaml) return createStringNode(line, offset);
  visit(document, (_, node, ancestors) => {
    if (isAlias(node)) isYaml = false;
    if (isNode(node) && node.range) node.range[0] += offset;
    // The nesting limit rejects the whole file later.
    return ancestors.length > 4 * LIMITS.configNesting ? visit.BREAK : undefined;
  });
  if (!(isYaml as boolean)) return createStringNode(line, offset);
  const node = document.contents ?? Object.assign(new Scalar(null), { range: [offset, offset, offset] });
  return Object.assign(node, { comment: node.comment ?? document.comment ?? document.commentBefore });
}

/** Returns a warning if `line` has markup that is parsed as part of the value, or else null. */
export function getMarkupWarning(line: string): string | null {
  if (isInCurlyQuotes(line)) return CURLY_QUOTES_MESSAGE;
  if (/^`[^`]+`$/.test(line))
    return "The backticks are part of the value. Remove them, or put quotes around the value.";
  return line.includes(" <!--") && line.endsWith("-->")
    ? "The HTML comment is part of the value. Move the comment to a line of its own."
    : null;
}

/** Returns true if `text` parses to the same string when it is unquoted. */
export function canOmitQuotes(text: string): boolean {
  const node = parseValueNode(text, 0);
  return isScalar(node) && node.value === text && !getMarkupWarning(text);
}
