import type { BlockContent, Nodes, PhrasingContent, RootContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import {
  disableAutolinks,
  disableDirectives,
  removeHiddenCharacters,
  WORD_JOINER,
} from "../publish/text/directives.ts";
import { listNodes, parseMarkdown } from "../publish/text/markdown-tree.ts";
import { stripTerminalEscapes } from "../util/terminal-escapes.ts";
import { truncateEnd } from "../util/text.ts";
import { restoreLiteralMarkers } from "./literal-markers.ts";

const MAX_INPUT_LENGTH = 12_000;
/** Escapes and indentation make the output longer than the input. */
const MAX_OUTPUT_LENGTH = 30_000;
/** The evidence has the only top-level heading. */
const MIN_HEADING_DEPTH = 3;
/** GitHub renders a code block in these languages as a diagram, a map or a formula. */
const RENDERED_LANGUAGE_PATTERN = /^(?:mermaid|geojson|topojson|stl|math|suggestion)$/i;

const ALLOWED_NODE_TYPES = new Set<Nodes["type"]>([
  "blockquote",
  "break",
  "code",
  "delete",
  "emphasis",
  "heading",
  "inlineCode",
  "list",
  "listItem",
  "paragraph",
  "strong",
  "table",
  "tableCell",
  "tableRow",
  "text",
]);

/**
 * Returns an agent's `markdown` as one block quote that has only `ALLOWED_NODE_TYPES`, or an empty string if it has
 * no content. The agent cannot end the quote, so its text cannot pose as evidence.
 */
export function renderAgentMarkdown(markdown: string): string {
  const source = truncateEnd(removeHiddenCharacters(stripTerminalEscapes(markdown)), MAX_INPUT_LENGTH);
  const root = parseMarkdown(source);
  if (root) restoreLiteralMarkers(root, source);
  const blocks = root?.children.flatMap(sanitizeBlock);
  if (blocks?.length === 0) return "";
  const output = blocks && serializeQuote(blocks);
  // Not every tree has a Markdown form, so the output is parsed again.
  return output && output.length <= MAX_OUTPUT_LENGTH && isAllowedQuote(output)
    ? output
    : serializeQuote([{ type: "code", lang: "text", value: source }]);
}

function serializeQuote(children: BlockContent[]): string {
  const markdown = toMarkdown(
    { type: "blockquote", children },
    {
      bullet: "-",
      extensions: [gfmToMarkdown({ tablePipeAlign: false })],
      // GitHub renders `$…$` as a formula.
      unsafe: [{ character: "$", inConstruct: "phrasing" }],
    },
  );
  // A directive can span several nodes.
  return disableDirectives(markdown).trimEnd();
}

function isAllowedQuote(markdown: string): boolean {
  const [quote, ...others] = parseMarkdown(markdown)?.children ?? [];
  if (quote?.type !== "blockquote" || others.length > 0) return false;
  return listNodes(quote).every(
    (node) =>
      ALLOWED_NODE_TYPES.has(node.type) &&
      !(node.type === "listItem" && node.checked) &&
      !(node.type === "text" && disableAutolinks(node.value) !== node.value),
  );
}

function sanitizeBlock(node: RootContent): BlockContent[] {
  switch (node.type) {
    case "paragraph":
      return createParagraph(node.children);
    case "html":
      return createParagraph([{ ...node, value: removeComments(node.value).trim() }]);
    case "heading": {
      const depth = Math.max(node.depth, MIN_HEADING_DEPTH) as typeof node.depth;
      return [{ type: "heading", depth, children: sanitizeInlines(node.children) }];
    }
    case "code": {
      const language = node.lang ?? "";
      const isPlain = /^[\w+-]{1,32}$/.test(language) && !RENDERED_LANGUAGE_PATTERN.test(language);
      return [{ type: "code", lang: isPlain ? language : null, value: node.value }];
    }
    case "blockquote":
    case "footnoteDefinition":
      return [{ type: "blockquote", children: node.children.flatMap(sanitizeBlock) }];
    case "list": {
      const children = node.children.map((item) => ({
        ...item,
        // Only a person may tick a box.
        checked: typeof item.checked === "boolean" ? false : null,
        children: item.children.flatMap(sanitizeBlock),
      }));
      return [{ ...node, children }];
    }
    case "table": {
      // GitHub hides the cells that exceed the header's.
      const columnCount = node.children[0]?.children.length;
      const children = node.children.map((row) => ({
        ...row,
        children: row.children
          .slice(0, columnCount)
          .map((cell) => ({ ...cell, children: sanitizeInlines(cell.children) })),
      }));
      return [{ ...node, children }];
    }
    default:
      return [];
  }
}

function createParagraph(nodes: PhrasingContent[]): BlockContent[] {
  const children = sanitizeInlines(nodes);
  return children.length > 0 ? [{ type: "paragraph", children }] : [];
}

/** Joins adjacent text before disabling links, since two halves can form a mention. */
function sanitizeInlines(nodes: PhrasingContent[]): PhrasingContent[] {
  const merged: PhrasingContent[] = [];
  for (const node of nodes.flatMap(toAllowedInlines)) {
    const last = merged.at(-1);
    if (last?.type === "text" && node.type === "text") last.value += node.value;
    else merged.push(node);
  }
  return merged.flatMap((node): PhrasingContent[] => {
    if (node.type !== "text") return [node];
    // The parser has decoded character references, which can encode hidden characters. `[!` starts an alert.
    const text = removeHiddenCharacters(node.value).replaceAll("[!", `[${WORD_JOINER}!`);
    return text ? [{ type: "text", value: disableAutolinks(disableDirectives(text)) }] : [];
  });
}

function toAllowedInlines(node: PhrasingContent): PhrasingContent[] {
  switch (node.type) {
    case "text":
      return [{ type: "text", value: node.value }];
    case "html":
      // Most often this is a type, such as `Optional<bool>`.
      return [{ type: "text", value: removeComments(node.value) }];
    case "inlineCode":
    case "break":
      return [node];
    case "emphasis":
    case "strong":
    case "delete": {
      const children = sanitizeInlines(node.children);
      return children.length > 0 ? [{ type: node.type, children }] : [];
    }
    case "link": {
      const [label, ...others] = node.children;
      // As code, a bare URL can still be copied.
      if (label?.type === "text" && others.length === 0 && node.url.endsWith(label.value))
        return [{ type: "inlineCode", value: removeHiddenCharacters(label.value) }];
      return node.children.flatMap(toAllowedInlines);
    }
    case "linkReference":
      return node.children.flatMap(toAllowedInlines);
    case "image":
    case "imageReference":
      return [{ type: "text", value: node.alt ?? "" }];
    case "footnoteReference":
      return [];
  }
}

/** A pull request template has its instructions in comments, which an agent may copy. */
function removeComments(html: string): string {
  return html.replace(/<!--[^]*?(?:-->|$)/g, "");
}
