import type { Nodes, Parents, RootContent } from "mdast";

// Code in prose often parses as emphasis, as in `a*b*c`, `src/*.js or lib/*.js`, `HEAD~1..HEAD~2` and `__init__`.

const MARKUP_TYPES = new Set<Nodes["type"]>(["emphasis", "strong", "delete"]);
const DUNDER_NAME_PATTERN = /^__[a-z]\w*__$/;

/** Turns such markup under `parent` into text, so that its markers are not lost. `source` is the parsed Markdown. */
export function restoreLiteralMarkers(parent: Parents, source: string): void {
  const children: RootContent[] = parent.children.flatMap((node): RootContent[] => {
    if (!("children" in node)) return [node];
    restoreLiteralMarkers(node, source);
    const start = node.position?.start.offset;
    if (!MARKUP_TYPES.has(node.type) || start === undefined) return [node];
    const text = source.slice(start, node.position?.end.offset);
    if (!/[a-z\d/]/i.test(source.charAt(start - 1)) && !DUNDER_NAME_PATTERN.test(text)) return [node];
    const value = text.slice(0, node.type === "strong" || text.startsWith("~~") ? 2 : 1);
    return [{ type: "text", value }, ...node.children, { type: "text", value }];
  });
  parent.children = children;
}
