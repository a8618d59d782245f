import type { List, Nodes } from "mdast";
import { truncateEnd } from "../../util/text.ts";
import { removeHiddenCharacters, WORD_JOINER } from "./directives.ts";
import { parseMarkdown } from "./markdown-tree.ts";
import { sanitizePlainText } from "./title.ts";

const LINE_WIDTH = 72;
const MAX_MARKDOWN_LENGTH = 16_000;
const CODE_INDENT = "    ";
/** The name of a trailer such as `Change-Id:`, or the `---` at which git expects the trailers to end. */
const TRAILER_START_PATTERN = /^(?:[a-z](?=\w*(?:-\w+)+[ \t]*:)|-(?=--))/gim;

/**
 * Converts the Markdown `description` to the body of a commit message for `repository`. GitHub reads a commit
 * message as plain text, so directives, mentions and links are disabled in code too.
 */
export function renderCommitBody(description: string, repository: string): string {
  const markdown = truncateEnd(description, MAX_MARKDOWN_LENGTH);
  const root = parseMarkdown(markdown);
  const [first, ...others] = root?.children ?? [];
  // The pull request quotes the description as a whole.
  const content = first?.type === "blockquote" && others.length === 0 ? first : root;
  const text = content ? renderBlocks(content.children, LINE_WIDTH, "\n\n") : markdown;
  return sanitizePlainText(removeHiddenCharacters(text), repository)
    .replace(/#(?=\d)|GH-(?=\d)/gi, `$&${WORD_JOINER}`)
    .replace(TRAILER_START_PATTERN, `$&${WORD_JOINER}`)
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}

function renderBlocks(nodes: Nodes[], width: number, separator: string): string {
  return nodes
    .map((node) => renderBlock(node, width))
    .filter(Boolean)
    .join(separator);
}

function renderBlock(node: Nodes, width: number): string {
  switch (node.type) {
    case "code":
      return node.value.replace(/^/gm, CODE_INDENT);
    case "blockquote":
      return renderBlocks(node.children, width - 2, "\n\n").replace(/^/gm, "> ");
    case "list":
      return renderList(node, width);
    case "table":
      return node.children.map((row) => row.children.map(renderInline).join(" | ")).join("\n");
    default:
      // A heading has no `#`, which git would strip as a comment when the commit is amended.
      return wrapText(renderInline(node), width);
  }
}

function renderList({ children, ordered, start }: List, width: number): string {
  const items = children.map((item, index) => {
    const bullet = ordered ? `${(start ?? 1) + index}. ` : "- ";
    const text = renderBlocks(item.children, width - bullet.length, "\n");
    const checkbox = typeof item.checked === "boolean" ? "[ ] " : "";
    return bullet + checkbox + text.replaceAll("\n", `\n${" ".repeat(bullet.length)}`);
  });
  return items.join("\n");
}

function renderInline(node: Nodes): string {
  if (node.type === "inlineCode") return `\`${node.value}\``;
  if (node.type === "text") return node.value;
  if (node.type === "break") return "\n";
  return "children" in node ? node.children.map(renderInline).join("") : "";
}

/** Breaks the lines of `text` at spaces, so that only a single word or code span can exceed `width`. */
function wrapText(text: string, width: number): string {
  const lines: string[] = [];
  for (const sourceLine of removeHiddenCharacters(text).split("\n")) {
    let line = "";
    for (const [word] of sourceLine.matchAll(/(?:`[^`]{1,200}`|\S)+/g)) {
      if (line && line.length + 1 + word.length > width) {
        lines.push(line);
        line = word;
      } else line = line ? `${line} ${word}` : word;
    }
    lines.push(line);
  }
  return lines.join("\n");
}
