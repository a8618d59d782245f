import type { Nodes, Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

const MAX_NESTING_DEPTH = 24;
/** A line that opens more quotes and lists than `MAX_NESTING_DEPTH`. Parsing such a line takes quadratic time. */
const DEEP_LINE_PATTERN = new RegExp(`^(?:[ \\t]*(?:>|(?:[-+*]|\\d+[.)])[ \\t])){${MAX_NESTING_DEPTH}}`, "m");

/** Parses GitHub Flavored Markdown. Returns null if `markdown` is nested too deeply to process recursively. */
export function parseMarkdown(markdown: string): Root | null {
  if (DEEP_LINE_PATTERN.test(markdown)) return null;
  try {
    const root = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
    return exceedsDepth(root, MAX_NESTING_DEPTH) ? null : root;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function exceedsDepth(node: Nodes, maxDepth: number): boolean {
  return (
    maxDepth < 0 || ("children" in node && node.children.some((child) => exceedsDepth(child, maxDepth - 1)))
  );
}

/** Returns `node` and all its descendants, in document order. */
export function listNodes(node: Nodes): Nodes[] {
  return [node, ...("children" in node ? node.children.flatMap(listNodes) : [])];
}
