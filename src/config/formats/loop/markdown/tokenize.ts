import { LineCounter } from "yaml";

/** A syntax error, or a warning about text that may not be parsed as intended. */
export interface ParseDiagnostic {
  severity: "error" | "warning";
  message: string;
  offset: number;
  /** The JSON pointer of the affected value, if known. */
  pointer?: string;
}

export interface BulletToken {
  marker: string;
  indent: number;
  /** The offset of the text after the marker. */
  offset: number;
  /** Null for a list item. */
  key: string | null;
  value: string;
  valueOffset: number;
  continuationLines: string[];
}

/** A heading and the bullets up to the next heading. Bullets before the first heading have `level` 0. */
export interface HeadingToken {
  level: number;
  title: string;
  offset: number;
  bullets: BulletToken[];
}

export interface MarkdownTokens {
  blocks: HeadingToken[];
  lines: LineCounter;
  diagnostics: ParseDiagnostic[];
  hasProse: boolean;
}

const TAB_WIDTH = 4;
const FIELD_NAME_PATTERN = /^[a-z][a-z0-9_]*$/;

/** Classifies the lines of `text` as headings, bullets, continuation lines or prose. */
export function tokenizeMarkdown(text: string): MarkdownTokens {
  let block: HeadingToken = { level: 0, title: "", offset: 0, bullets: [] };
  const tokens: MarkdownTokens = {
    blocks: [block],
    lines: new LineCounter(),
    diagnostics: [],
    hasProse: false,
  };
  const warn = (message: string, offset: number): void =>
    void tokens.diagnostics.push({ severity: "warning", message, offset });
  /** The bullet that the previous line belongs to. */
  let openBullet: BulletToken | null = null;
  let fenceOffset: number | null = null;
  /** The closing delimiter of the open HTML comment or `~~~` fence. Neither hides its content from this parser. */
  let closingDelimiter: string | null = null;
  let nextOffset = 0;

  for (const rawLine of text.split("\n")) {
    const start = nextOffset;
    nextOffset += rawLine.length + 1;
    tokens.lines.addNewLine(start);
    const line = rawLine.trimEnd();
    const content = line.trimStart();
    const margin = line.slice(0, line.length - content.length);
    const indent = margin.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
    const previousBullet: BulletToken | null = openBullet;
    openBullet = null;

    if (line.startsWith("```")) fenceOffset = fenceOffset === null ? start : null;
    if (fenceOffset !== null || line.startsWith("```")) tokens.hasProse = true;
    if (fenceOffset !== null || line.startsWith("```") || line === "") continue;

    const isInsideDelimiters = closingDelimiter !== null;
    closingDelimiter = getPendingDelimiter(content, closingDelimiter);
    const level = /^#{1,3}(?=\s|$)/.exec(line)?.[0].length;
    const bullet = parseBullet(content, indent, start + margin.length);
    if (isInsideDelimiters && (level ?? bullet?.marker === "-"))
      warn(
        "This line is parsed, even inside an HTML comment or a `~~~` fence. Remove the line, or put it in a backtick fence.",
        start + margin.length,
      );
    if (level) {
      block = { level, title: line.slice(level).trim(), offset: start, bullets: [] };
      tokens.blocks.push(block);
    } else if (
      previousBullet &&
      indent > previousBullet.indent &&
      (!bullet || isInsideText(bullet, previousBullet))
    ) {
      previousBullet.continuationLines.push(content);
      openBullet = previousBullet;
    } else if (bullet && !isProse(bullet, block)) {
      block.bullets.push(bullet);
      openBullet = bullet;
    } else {
      tokens.hasProse = true;
      const hint = getProseHint(
        content,
        previousBullet !== null || indent > (block.bullets.at(-1)?.indent ?? Infinity),
      );
      if (hint) warn(`This line is read as prose, and ignored. ${hint}`, start + margin.length);
    }
  }
  if (fenceOffset !== null)
    warn("This fence is never closed, so the rest of the file is ignored. Add a closing fence.", fenceOffset);
  if (text.startsWith("```") && tokens.blocks.length === 1)
    warn("Everything after this fence is ignored. Remove the opening and closing fences.", 0);
  return tokens;
}

function getPendingDelimiter(content: string, closingDelimiter: string | null): string | null {
  if (closingDelimiter !== null) return content.includes(closingDelimiter) ? null : closingDelimiter;
  if (content.startsWith("~~~")) return "~~~";
  return content.startsWith("<!--") && !content.includes("-->") ? "-->" : null;
}

function parseBullet(content: string, indent: number, start: number): BulletToken | null {
  const prefix = /^[-*+]\s+/.exec(content)?.[0];
  if (!prefix) return null;
  const text = content.slice(prefix.length);
  const offset = start + prefix.length;
  // A fully quoted or bracketed string is one value, even if it contains colons.
  const field = /^[[{]|^(["']).*\1$/s.test(text) ? null : /^(\S+?):(?:\s+|$)/.exec(text);
  const keyLength = field?.[0].length ?? 0;
  return {
    marker: prefix.charAt(0),
    indent,
    offset,
    key: field?.[1] ?? null,
    value: text.slice(keyLength),
    valueOffset: offset + keyLength,
    continuationLines: [],
  };
}

// The format specifies only `-` bullets. Existing files use `*` and `+` for lists inside values and prose.

function isInsideText({ marker }: BulletToken, previousBullet: BulletToken): boolean {
  return (
    marker !== "-" &&
    previousBullet.marker === "-" &&
    (previousBullet.value !== "" || previousBullet.continuationLines.length > 0)
  );
}

function isProse({ marker, key, indent }: BulletToken, { bullets: [first] }: HeadingToken): boolean {
  return marker !== "-" && indent <= (first?.indent ?? Infinity) && !FIELD_NAME_PATTERN.test(key ?? "");
}

/** Returns a hint if the prose line `content` looks like an intended heading, field or continuation, or else null. */
function getProseHint(content: string, followsBullet: boolean): string | null {
  if (/^#{2,3}(?!#)/.test(content)) return "For a heading, start at column 1 and put a space after the `#`.";
  if (/^(?:[*+]\s+\w+|(?:[-*+•–—]\s*|\d+[.)]\s+)?[a-z]\w*):(?:\s|$)/.test(content))
    return "For a field, write `- key: value`, with the key in lower case.";
  return followsBullet && !/^(<!--|---|#)/.test(content)
    ? "To continue the value above, indent the line and leave no blank line before it."
    : null;
}
