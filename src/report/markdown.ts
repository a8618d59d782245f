import { disableAutolinks, disableDirectives, WORD_JOINER } from "../publish/text/directives.ts";
import {
  parseCodeSpans,
  toInlines,
  type ReportBlock,
  type ReportInline,
  type ReportLine,
} from "./document.ts";
import { renderMermaid } from "./mermaid.ts";
import { sanitizeForTerminal } from "./sanitize.ts";
import { truncateBlock } from "./truncate-block.ts";

/**
 * GitHub's limit for a comment or a pull request's body is 65,536 characters. This fits a job summary's 1 MiB
 * too.
 */
const MAX_CHARACTERS = 65_000;
const TRUNCATION_NOTICE = "_The rest is too long for GitHub. The job's log has all of it._";

/**
 * Truncates the longest blocks until the output fits GitHub's limit less `reservedLength`, so that none
 * displaces another.
 */
export function renderMarkdown(blocks: readonly ReportBlock[], reservedLength = 0): string {
  const renderedBlocks = blocks.map((block) => ({ block, text: renderBlock(block) }));
  let remainingLength = MAX_CHARACTERS - TRUNCATION_NOTICE.length - reservedLength;
  const maxBlockLength = computeMaxBlockLength(
    renderedBlocks.map(({ text }) => text.length + 2),
    remainingLength,
  );
  const outputs: string[] = [];
  for (const { block, text } of renderedBlocks) {
    const output =
      text.length + 2 <= maxBlockLength
        ? text
        : renderBlock(
            truncateBlock(block, (truncated) => renderBlock(truncated).length + 2 <= maxBlockLength),
          );
    remainingLength -= output.length + 2;
    if (remainingLength < 0) return `${[...outputs, TRUNCATION_NOTICE].join("\n\n")}\n`;
    if (output) outputs.push(output);
  }
  return `${outputs.join("\n\n")}\n`;
}

/**
 * Returns the length limit for one block, at least 1,000, that leaves the shorter blocks complete. Infinity
 * if all fit.
 */
function computeMaxBlockLength(lengths: number[], totalLength: number): number {
  let remainingLength = totalLength;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const maxBlockLength = Math.floor(remainingLength / (lengths.length - index));
    if (length > maxBlockLength) return Math.max(maxBlockLength, 1000);
    remainingLength -= length;
  }
  return Infinity;
}

function renderBlock(block: ReportBlock): string {
  switch (block.kind) {
    case "title":
      return `## ${renderLine(block.text)}`;
    case "heading":
      return `### ${renderLine(block.text)}`;
    case "paragraph":
      return renderLine(block.line);
    case "quote":
      return `> ${sanitizeForTerminal(block.text).trim().split(/\n+/).map(parseCodeSpans).map(renderLine).join("<br>")}`;
    case "list":
      return block.items.map((item) => `- ${renderLine(item)}`).join("\n");
    case "table": {
      const renderRow = (cells: ReportLine[]): string => `| ${cells.map(renderCell).join(" | ")} |`;
      return [
        renderRow(block.header),
        `|${" --- |".repeat(block.header.length)}`,
        ...block.rows.map(renderRow),
      ].join("\n");
    }
    case "output": {
      const text = escapeCode(block.text).trimEnd();
      const fence = buildCodeFence(text, 3);
      return `${fence}text\n${text}\n${fence}`;
    }
    case "graph":
      return `\`\`\`mermaid\n${renderMermaid(block.nodes)}\n\`\`\``;
    case "fold":
      return [
        `<details><summary>${escapeHtml(block.label)}</summary>`,
        ...block.blocks.map(renderBlock),
        "</details>",
      ].join("\n\n");
  }
}

function renderLine(content: ReportLine): string {
  const text = mergeAdjacentText(toInlines(content)).map(renderInline).join("").trim();
  // At the start of a line, these characters would begin a list or a bot command.
  return text.replace(/^(\d+(?=[.)](\s|$))|(?=[-+=/]))/, "$1\\");
}

/**
 * Joins adjacent strings before escaping, since two halves can form a mention. Separates adjacent spans,
 * whose backticks would merge.
 */
function mergeAdjacentText(inlines: ReportInline[]): ReportInline[] {
  const result: ReportInline[] = [];
  for (const inline of inlines.filter((value) => value !== "")) {
    const last = result.at(-1);
    if (typeof last === "string" && typeof inline === "string") result.splice(-1, 1, last + inline);
    else if (typeof last === "object" && typeof inline === "object") result.push(WORD_JOINER, inline);
    else result.push(inline);
  }
  return result;
}

/**
 * Markdown splits a table into cells before it parses inlines, so a pipe must be escaped even in a code span.
 */
function renderCell(content: ReportLine): string {
  return renderLine(content).replaceAll("|", "\\|");
}

function renderInline(inline: ReportInline): string {
  if (typeof inline === "string") return escapeMarkdown(inline);
  if ("strong" in inline) return `**${escapeMarkdown(inline.strong)}**`;
  if ("link" in inline)
    return `[${escapeMarkdown(inline.label)}](<${inline.link.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
  const code = escapeCode(inline.code).replaceAll("\n", "␊").replaceAll("\\|", `\\${WORD_JOINER}|`);
  const fence = buildCodeFence(code, 1);
  // Padding keeps a leading or trailing backtick from merging with the fence or with an adjacent span.
  return /^[` ]|[` ]$|^$/.test(code) ? ` ${fence} ${code} ${fence} ` : `${fence}${code}${fence}`;
}

/** Keeps code copyable, except for the directives that are matched in the raw text. */
function escapeCode(text: string): string {
  return disableDirectives(sanitizeForTerminal(text));
}

function escapeMarkdown(text: string): string {
  return toInertLine(text).replace(/[\\`*_[\]<>&~#$!]/g, "\\$&");
}

function escapeHtml(text: string): string {
  return toInertLine(text).replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Returns `text` as one line on which GitHub does not act. */
function toInertLine(text: string): string {
  return disableAutolinks(disableDirectives(sanitizeForTerminal(text).replace(/\s+/g, " ")));
}

function buildCodeFence(text: string, minLength: number): string {
  return "`".repeat(
    (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), minLength),
  );
}
