import { isScalar, LineCounter, parseDocument, visit, type Alias, type Document, type Node } from "yaml";
import {
  createErrorDiagnostic,
  getErrorMessage,
  type DiagnosticCode,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { LIMITS, MIB } from "../../core/limits.ts";
import { findSyntaxErrorCause } from "./yaml-hints.ts";

export interface ParsedYaml {
  /** The source text, without its byte order mark. */
  text: string;
  tree: Document;
  lines: LineCounter;
  /** The target node of each alias. The yaml library would search the whole tree on each lookup. */
  aliasTargets: Map<Alias, Node>;
  /** A deep copy: aliases do not produce shared objects. */
  data: unknown;
}

interface YamlError {
  code: DiagnosticCode;
  message: string;
  offset: number;
}

const HINTS_BY_ERROR_CODE: Partial<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  MULTIPLE_DOCS: "Use one YAML document per file.",
  BAD_DQ_ESCAPE:
    "Between double quotes a backslash starts an escape. Double the backslash, or use single quotes.",
  BAD_SCALAR_START: "Put quotes around the value.",
  UNEXPECTED_TOKEN:
    "Check the indentation, and put quotes around the whole of a value that starts with a quote, a bracket or a brace.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around a value that contains ": ".',
};

/** Decodes `bytes` as UTF-8, removing the byte order mark and converting lone carriage returns to line feeds. */
export function decodeConfigText(file: string, bytes: Buffer): string | Diagnostic[] {
  if (bytes.length > LIMITS.configBytes) {
    return [
      createErrorDiagnostic(
        "CONFIG_LIMIT",
        `The file is larger than ${LIMITS.configBytes / MIB} MiB. Shorten it.`,
        { file },
      ),
    ];
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r(?!\n)/g, "\n");
  } catch {
    return [
      createErrorDiagnostic(
        "CONFIG_SYNTAX",
        "The file is not UTF-8. It may be UTF-16 or a Windows code page. Save it as UTF-8.",
        { file },
      ),
    ];
  }
}

/** Parses YAML, which includes JSON. */
export function parseYaml(file: string, text: string): ParsedYaml | Diagnostic[] {
  const lines = new LineCounter();
  // `uniqueKeys` is off because the library's duplicate key check takes quadratic time.
  const tree = parseDocument(text, {
    lineCounter: lines,
    prettyErrors: false,
    uniqueKeys: false,
    merge: true,
    logLevel: "error",
  });
  const firstError = tree.errors[0] ?? tree.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (!firstError) return toParsedYaml(file, { text, tree, lines });
  const cause = findSyntaxErrorCause(text, firstError.pos[0]);
  const error: YamlError = cause ? { code: "CONFIG_SYNTAX", ...cause } : toYamlError(firstError);
  return toDiagnostics(file, lines, [{ ...error, message: error.message + formatJsonParseError(text) }]);
}

/** Validates the tree against the nesting and alias limits, and converts it to plain data. */
export function toParsedYaml(
  file: string,
  source: Pick<ParsedYaml, "text" | "tree" | "lines">,
): ParsedYaml | Diagnostic[] {
  const { errors, targets } = validateTree(source.tree);
  if (errors.length > 0) return toDiagnostics(file, source.lines, errors);
  try {
    const data: unknown = JSON.parse(
      JSON.stringify(source.tree.toJS({ maxAliasCount: LIMITS.configAliases })),
    );
    // `$schema` is only for editors. JSON has no comment syntax in which to declare it.
    if (typeof data === "object" && data !== null) Reflect.deleteProperty(data, "$schema");
    return { ...source, aliasTargets: targets, data };
  } catch (cause) {
    const message = `The aliases cannot be expanded (${getErrorMessage(cause)}). Replace the aliases with literal values.`;
    return toDiagnostics(file, source.lines, [{ code: "CONFIG_LIMIT", message, offset: 0 }]);
  }
}

function toDiagnostics(file: string, lines: LineCounter, errors: YamlError[]): Diagnostic[] {
  return errors.slice(0, LIMITS.configDiagnostics).map(({ code, message, offset }) => {
    const { line, col } = lines.linePos(offset);
    return createErrorDiagnostic(code, message, { file, line, column: col });
  });
}

/** Returns the JSON parser's error if `text` looks like JSON, since that error is often more precise. */
function formatJsonParseError(text: string): string {
  try {
    if (text.trimStart().startsWith("{")) JSON.parse(text);
    return "";
  } catch (cause) {
    // V8's message may quote the file, which may contain a secret.
    return `\nThe file is not valid JSON either: ${getErrorMessage(cause).replace(/, (\.\.\.)?".*/s, "")}.`;
  }
}

const MAX_NESTING_MESSAGE = `The file nests deeper than ${LIMITS.configNesting} levels. Flatten it.`;

/** Converts the parser's first error. Later errors usually follow from it, so they are not reported. */
function toYamlError({ code, message, pos: [offset] }: Document["errors"][number]): YamlError {
  if (code === "RESOURCE_EXHAUSTION") return { code: "CONFIG_LIMIT", message: MAX_NESTING_MESSAGE, offset };
  if (code === "TAG_RESOLVE_FAILED") {
    return {
      code: "CONFIG_ENV_SYNTAX",
      message:
        "A value that starts with `!` is never run or resolved. For a literal string, put quotes around the value.",
      offset,
    };
  }
  const remedy =
    HINTS_BY_ERROR_CODE[code] ??
    "Check the indentation, and quote values that contain `: `, `#`, brackets or braces.";
  return { code: "CONFIG_SYNTAX", message: `${message.replace(/;.*|\.$/, "")}. ${remedy}`, offset };
}

function validateTree(tree: Document): { errors: YamlError[]; targets: ParsedYaml["aliasTargets"] } {
  const errors: YamlError[] = [];
  const targets: ParsedYaml["aliasTargets"] = new Map();
  const anchors = new Map<string | undefined, Node>();
  const reportError = (code: DiagnosticCode, message: string, node: Node): symbol => {
    errors.push({ code, message, offset: node.range?.[0] ?? 0 });
    return visit.BREAK;
  };
  visit(tree, {
    Scalar(_, scalar) {
      anchors.set(scalar.anchor, scalar);
    },
    Alias(_, alias, ancestors) {
      if (targets.size >= LIMITS.configAliases)
        return reportError(
          "CONFIG_LIMIT",
          `The file has more than ${LIMITS.configAliases} aliases. Replace some with literal values.`,
          alias,
        );
      const target = anchors.get(alias.source);
      if (!target)
        return reportError(
          "CONFIG_SYNTAX",
          "This alias has no matching anchor. Put quotes around a value that starts with `*`.",
          alias,
        );
      targets.set(alias, target);
      return ancestors.includes(target)
        ? reportError(
            "CONFIG_LIMIT",
            "This alias is inside its own anchor. Replace the alias with a literal value.",
            alias,
          )
        : undefined;
    },
    Collection(_, collection, ancestors) {
      if (ancestors.filter((ancestor) => "items" in ancestor).length >= LIMITS.configNesting)
        return reportError("CONFIG_LIMIT", MAX_NESTING_MESSAGE, collection);
      anchors.set(collection.anchor, collection);
      const seen = new Set<string>();
      for (const { key } of collection.items as { key?: unknown }[]) {
        if (!isScalar(key)) continue;
        const name = key.source ?? "";
        if (seen.has(name))
          reportError("CONFIG_DUPLICATE_KEY", `The key "${name}" is given twice. Keep one.`, key);
        seen.add(name);
        // Keep keys as strings: 007 would otherwise become 7.
        if (typeof key.value !== "symbol") key.value = name;
      }
      return undefined;
    },
  });
  return { errors, targets };
}
