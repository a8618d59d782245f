import { findCycles, type GraphNode } from "../../../util/graph.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import { truncateName, type DiagnosticCollector, type DeclaredNames } from "./diagnostic-collector.ts";

// Dependency checks shared by goals, nodes and phases.

const MAX_CYCLE_IDS_SHOWN = 12;

/** A graph node with the JSON pointer of its `depends_on` list. */
export interface DependencyNode extends GraphNode {
  dependsOnPointer: string;
}

/** Removes duplicate ids after the first, and self-dependencies. Both are reported separately. */
export function deduplicateNodes<T extends GraphNode>(nodes: readonly T[]): T[] {
  const nodesById = new Map<string, T>();
  for (const node of nodes) {
    if (!nodesById.has(node.id))
      nodesById.set(node.id, { ...node, dependsOn: node.dependsOn.filter((id) => id !== node.id) });
  }
  return [...nodesById.values()];
}

export function checkDependencies(
  collector: DiagnosticCollector,
  items: readonly DependencyNode[],
  names: DeclaredNames,
): void {
  const { noun } = names;
  for (const { id, dependsOn, dependsOnPointer } of items) {
    for (const [pointer, dependency] of listItemsWithPointers(dependsOnPointer, dependsOn)) {
      if (dependency !== id)
        collector.requireKnownName(pointer, dependency, names, `this ${noun} would wait for it forever`);
      else
        collector.error(
          "CONFIG_REFERENCE",
          pointer,
          `The ${noun} "${truncateName(id)}" depends on itself, so it could never start. Remove this dependency.`,
        );
    }
  }
  for (const cycle of findCycles(deduplicateNodes(items))) {
    const message = `These ${noun}s form a dependency cycle, so none could ever start: ${formatCycle(cycle)}. Remove a dependency.`;
    collector.error("CONFIG_REFERENCE", cycle[0]?.dependsOnPointer ?? "", message);
  }
}

/** Formats `cycle` as `a -> b -> a`. */
export function formatCycle(cycle: readonly GraphNode[]): string {
  const shownIds = cycle.slice(0, MAX_CYCLE_IDS_SHOWN).map(({ id }) => truncateName(id));
  const omittedCount = cycle.length - shownIds.length;
  return [...shownIds, ...(omittedCount > 0 ? [`(${omittedCount} more)`] : []), shownIds[0]].join(" -> ");
}

export function toNodeKey(id: string): string {
  return `node ${id}`;
}

/** Builds one graph of everything that a node depends on: other nodes, and the start of its phase. */
export function buildNodePhaseGraph<T extends GraphNode & { stage?: string }>(
  nodes: readonly T[],
  phases: readonly GraphNode[],
): (GraphNode & { node?: T })[] {
  const nodesByPhase = Map.groupBy(nodes, ({ stage }) => stage);
  return [
    ...nodes.map((node) => ({
      node,
      id: toNodeKey(node.id),
      dependsOn: [
        ...node.dependsOn.map(toNodeKey),
        ...(node.stage === undefined ? [] : [`open ${node.stage}`]),
      ],
    })),
    ...phases.flatMap(({ id, dependsOn }) => [
      { id: `open ${id}`, dependsOn: dependsOn.map((dependency) => `done ${dependency}`) },
      {
        id: `done ${id}`,
        dependsOn: [`open ${id}`, ...(nodesByPhase.get(id) ?? []).map((node) => toNodeKey(node.id))],
      },
    ]),
  ];
}
