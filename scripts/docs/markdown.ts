export function formatCodeSpan(text: string): string {
  return `\`${text}\``;
}

/** Escapes `<` and `$` outside code spans, where GitHub would parse `<name>` as HTML and `$…$` as a formula. */
function escapeCell(text: string): string {
  return text
    .replace(/(`[^`]*`)|[<$]/g, (match, codeSpan?: string) => codeSpan ?? `\\${match}`)
    .replaceAll("|", "\\|")
    .replace(/\s+/g, " ");
}

export function renderTable(headers: string[], rows: string[][]): string {
  return [headers, headers.map(() => "---"), ...rows]
    .map((row) => `| ${row.map(escapeCell).join(" | ")} |`)
    .join("\n");
}

/** Returns the anchor that GitHub generates for `heading`. */
export function getHeadingAnchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}
