import { isError, type Diagnostic } from "../core/diagnostic.ts";
import { truncateMiddle } from "../util/text.ts";
import { parseCodeSpans, type ReportBlock, type ReportLine } from "./document.ts";
import { sanitizeForLog } from "./sanitize.ts";

function formatPosition({ file, line, column }: Diagnostic): string {
  return [file, line, column].filter((part) => part !== null).join(":");
}

/** Uses the `file:line:column` format of compilers, so that editors can jump to the location. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const texts = diagnostics.map((diagnostic) => {
    const { severity, code, path, message, stack } = diagnostic;
    const header = [formatPosition(diagnostic), severity, code, path].filter(Boolean).join("  ");
    const body = stack ? `${message}\n${stack}` : message;
    return `${header}\n${body.replace(/^/gm, "  ")}\n`;
  });
  return sanitizeForLog(texts.join(""));
}

export function buildDiagnosticBlocks(diagnostics: readonly Diagnostic[]): ReportBlock[] {
  return diagnostics.flatMap((diagnostic): ReportBlock[] => {
    const { severity, code, path, message } = diagnostic;
    const [firstLine = "", ...otherLines] = truncateMiddle(message, 6000).split("\n");
    const location = [formatPosition(diagnostic), path].filter(Boolean).join(" ");
    const line = [
      { strong: severity === "error" ? "Error" : "Warning" },
      " ",
      { code },
      ...(location ? [" at ", { code: location }] : []),
      ": ",
      ...parseCodeSpans(firstLine),
    ];
    return [
      { kind: "paragraph", line },
      ...(otherLines.length > 0 ? [{ kind: "output" as const, text: otherLines.join("\n") }] : []),
    ];
  });
}

/** Returns a table of `diagnostics`, errors first. A location in `file` shows only its line number. */
export function buildDiagnosticTable(diagnostics: readonly Diagnostic[], file: string): ReportBlock[] {
  const rows = diagnostics
    .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
    .map((diagnostic): ReportLine[] => {
      const { path, line, message } = diagnostic;
      const location = diagnostic.file === file ? String(line ?? "") : formatPosition(diagnostic);
      const key = path ? [{ code: path }, " "] : [];
      return [
        isError(diagnostic) ? "❌" : "⚠️",
        location,
        [...key, ...parseCodeSpans(truncateMiddle(message, 1000))],
      ];
    });
  return rows.length > 0 ? [{ kind: "table", header: ["", "Line", "Problem"], rows }] : [];
}
