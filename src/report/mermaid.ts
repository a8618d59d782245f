import { findAncestorIds } from "../util/graph.ts";
import type { ReportGraphNode } from "./document.ts";
import { sanitizeForTerminal } from "./sanitize.ts";

/** Identifies nodes by index, so that no node id is parsed as a Mermaid keyword. */
export function renderMermaid(nodes: readonly ReportGraphNode[]): string {
  const indexById = new Map(nodes.map(({ id }, index) => [id, index]));
  const dependencies = new Map(nodes.map(({ id, dependsOn }) => [id, dependsOn]));
  const lines = nodes.flatMap(({ id, note, shape, isMarked, dependsOn }, index) => {
    // Omits each edge that a longer path implies (transitive reduction).
    const indirectIds = dependsOn.flatMap((dependencyId) => dependencies.get(dependencyId) ?? []);
    const implied = dependsOn.length > 1 ? findAncestorIds(nodes, { id, dependsOn: indirectIds }) : null;
    const directIds = dependsOn.filter((dependencyId) => !implied?.has(dependencyId));
    const label = `"${escapeLabel(id)}<br>${escapeLabel(note)}"`;
    return [
      shape === "box" ? `n${index}[${label}]` : `n${index}([${label}])`,
      ...directIds.flatMap((dependencyId) =>
        indexById.has(dependencyId) ? `n${indexById.get(dependencyId) ?? 0} --> n${index}` : [],
      ),
      ...(isMarked ? [`style n${index} stroke:#d4a72c,stroke-width:3px`] : []),
    ];
  });
  return ["flowchart LR", ...lines].join("\n  ");
}

/** Mermaid parses HTML, Markdown, icons and directives even inside quotes. */
function escapeLabel(text: string): string {
  return Array.from(sanitizeForTerminal(text))
    .slice(0, 64)
    .join("")
    .replace(/[^\p{L}\p{N} ,/-]/gu, (character) => `#${character.codePointAt(0) ?? 0};`);
}
