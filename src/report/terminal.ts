import { toInlines, type ReportBlock, type ReportInline, type ReportLine } from "./document.ts";
import { sanitizeForLog, sanitizeForTerminal } from "./sanitize.ts";

export function renderTerminalText(blocks: readonly ReportBlock[]): string {
  return sanitizeForLog(`${blocks.map(renderBlock).join("\n")}\n`);
}

function renderBlock(block: ReportBlock): string {
  switch (block.kind) {
    case "title":
      return `${block.text}\n${"=".repeat(block.text.length + 1)}`;
    case "heading":
      return `\n${block.text}`;
    case "paragraph":
      return renderLine(block.line);
    case "quote":
    case "output":
      return sanitizeForTerminal(block.text).trimEnd().replace(/^/gm, "  | ");
    case "list":
      return block.items.map((item) => `  - ${renderLine(item)}`).join("\n");
    case "table": {
      const rows = [block.header, ...block.rows]
        .map((cells) => cells.map(renderLine))
        .filter((cells) => cells.some(Boolean));
      const widths = block.header.map((_, column) =>
        rows.reduce((maxWidth, cells) => Math.max(maxWidth, cells[column]?.length ?? 0), 0),
      );
      const paddedRows = rows.map((cells) => cells.map((text, column) => text.padEnd(widths[column] ?? 0)));
      return paddedRows.map((cells) => `  ${cells.join("  ").trimEnd()}`).join("\n");
    }
    case "graph": {
      const items = block.nodes.map(({ id, note, dependsOn }) =>
        [`${id} (${note})`, dependsOn.join(", ")].filter(Boolean).join(" after "),
      );
      return renderBlock({ kind: "list", items });
    }
    case "fold":
      return [`\n${block.label}`, ...block.blocks.map(renderBlock)].join("\n");
  }
}

function renderLine(content: ReportLine): string {
  return sanitizeForTerminal(toInlines(content).map(renderInline).join("")).replaceAll("\n", " ");
}

function renderInline(inline: ReportInline): string {
  if (typeof inline === "string") return inline;
  if ("link" in inline) return `${inline.label} (${inline.link})`;
  return "code" in inline ? inline.code : inline.strong;
}
