import { visit, type Document } from "yaml";
import { KIB, LIMITS } from "../../core/limits.ts";

// Hints for typing and pasting mistakes that the YAML parser misreports or accepts silently.

export interface SyntaxHint {
  message: string;
  offset: number;
}

const SYNTAX_HINTS: [RegExp, string][] = [
  [/^```/m, "This line is a Markdown fence, not YAML. Remove the opening and closing fences."],
  [/^<{7} /m, "This line marks a merge conflict. Resolve the conflict."],
  [/(?<=^ *|:)\u00a0/m, "This is a no-break space. Replace each with a plain space."],
  [
    /(?<=^ *)\/(\/|\*\s)/m,
    "Neither YAML nor JSON supports this comment syntax. Remove the comment, or in YAML start it with `#`.",
  ],
];

/** Returns the likely cause of the syntax error at `offset` in cases that the parser misreports, or null. */
export function findSyntaxErrorCause(text: string, offset: number): SyntaxHint | null {
  for (const [pattern, message] of SYNTAX_HINTS) {
    const match = pattern.exec(text);
    if (match) return { message, offset: match.index };
  }
  return /^\w+:\S/.test(text.slice(offset, offset + 100))
    ? { message: "A key needs a space after its colon. Add one.", offset }
    : findOverIndentedKey(text, offset);
}

/** Matches a key or list item with a plain value that contains no ": ", any blank lines and comments, then a key. */
const KEY_BELOW_VALUE_PATTERN =
  /^( *(?:- +(?=[\w$-]+: ))?)(?:[\w$-]+:|-) +[^\s"'|>[{&*!@`%#](?:(?!: ).)*\r?\n(?: *(?:#.*)?\r?\n)*( +)(?=[\w$-]+:\s)/;

/** The parser reads an over-indented key as a continuation of the previous value, and reports that value's line. */
function findOverIndentedKey(text: string, offset: number): SyntaxHint | null {
  // If a comment separates the two lines, the parser reports the whitespace after the value.
  const end = /\s/.test(text.charAt(offset)) ? text.slice(0, offset).trimEnd().length - 1 : offset;
  const start = text.lastIndexOf("\n", end) + 1;
  const [match, prefix = "", indent = ""] =
    KEY_BELOW_VALUE_PATTERN.exec(text.slice(start, start + 4 * KIB)) ?? [];
  if (!match || indent.length <= prefix.length) return null;
  return {
    message:
      "This key is indented further than the line above, which already has a value. Align the two lines. If this line continues that value, put quotes around the whole value.",
    offset: start + match.length,
  };
}

export const TRUNCATED_BY_COMMENT_MESSAGE =
  'From " #" on, this is a comment and not part of the value. To include that text, put quotes around the value. For a comment, put a space after the `#`.';

export const CURLY_QUOTES_MESSAGE = "Curly quotes are part of the value. Replace them with straight ones.";

export function isInCurlyQuotes(text: string): boolean {
  return /^[“„‘][^“”‘’]*[“”’]$/.test(text);
}

/** Finds scalars that are valid YAML but probably unintended: in curly quotes, or truncated by a comment. */
export function findSuspiciousScalars(text: string, tree: Document): SyntaxHint[] {
  const hints: SyntaxHint[] = [];
  // Most files contain neither, so skip the second traversal.
  if (!/[ \t]#\S|[“„‘]/.test(text)) return hints;
  visit(tree, {
    Scalar(_, { type, value, range }) {
      if (type !== "PLAIN" || typeof value !== "string" || !range) return;
      const [start, end] = range;
      const [, firstCommentCharacter] = /^[ \t]+#(\S)/.exec(text.slice(end, end + 100)) ?? [];
      if (isInCurlyQuotes(value)) hints.push({ message: CURLY_QUOTES_MESSAGE, offset: start });
      else if (firstCommentCharacter && (/\d/.test(firstCommentCharacter) || value.includes(" ")))
        hints.push({ message: TRUNCATED_BY_COMMENT_MESSAGE, offset: end });
    },
  });
  return hints.slice(0, LIMITS.configDiagnostics);
}
