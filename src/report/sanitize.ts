import { stripTerminalEscapes } from "../util/terminal-escapes.ts";

/** Strips terminal escapes, and replaces control, bidirectional and invisible characters with U+FFFD. */
export function sanitizeForTerminal(text: string): string {
  return stripTerminalEscapes(text)
    .replace(/\r+\n?/g, "\n")
    .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\u{e0000}-\u{e007f}]/gu, "\ufffd");
}

/** Also escapes Actions workflow commands (`::` and `##[`), since the CLI may run on a runner too. */
export function sanitizeForLog(text: string): string {
  // One character class: U+FEFF is both whitespace and a format character, so two classes would backtrack
  // exponentially.
  return sanitizeForTerminal(text)
    .replace(/^([\t\p{Zs}\p{Cf}]*):(?=\p{Cf}*:)/gmu, "$1\\:")
    .replaceAll("##[", "##\\[");
}
