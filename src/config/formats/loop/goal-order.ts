import { findStronglyConnectedComponents, type GraphNode } from "../../../util/graph.ts";
import { ExpansionLimit } from "./expansion-limit.ts";
import { toNodeKey, buildNodePhaseGraph } from "./dependency-graph.ts";
import type { Loop } from "./schema.ts";
import type { GuidelinePhase } from "./sections/execution-guidelines.ts";
import type { LoopNodeConfig } from "./sections/graph.ts";

// Orders nodes by the `depends_on` and `priority` of their goals.

/** The cost of storing and traversing one edge, as counted against the `ExpansionLimit`. */
const EDGE_COST_BYTES = 32;

type GoalNode = GraphNode & Pick<LoopNodeConfig, "role" | "goals" | "stage">;

/**
 * Makes each non-judge node depend on the nodes of the goals that its own goals depend on. Omits an edge that would
 * be part of a cycle.
 */
export function addGoalDependencies<Node extends GoalNode>(
  nodes: Node[],
  goals: Loop["goals"],
  phases: readonly GuidelinePhase[],
): Node[] {
  if (goals.every((goal) => goal.depends_on.length === 0)) return nodes;
  const expansionLimit = new ExpansionLimit();
  const goalDependencies = new Map(goals.map((goal) => [goal.name, goal.depends_on]));
  const nodesByGoal = groupNodesByGoal(nodes.filter(({ role }) => role !== "judge"));
  const trackEdges = <T>(items: readonly T[] = []): readonly T[] => {
    expansionLimit.trackBytes(EDGE_COST_BYTES * items.length);
    return items;
  };
  const proposals = nodes.map((node) => {
    if (node.role === "judge") return { node, ids: [] };
    const prerequisiteGoals = new Set(node.goals.flatMap((goal) => trackEdges(goalDependencies.get(goal))));
    const prerequisiteNodes = [...prerequisiteGoals.difference(new Set(node.goals))].flatMap((goal) =>
      trackEdges(nodesByGoal.get(goal)),
    );
    return { node, ids: prerequisiteNodes.map(({ id }) => id) };
  });
  const addDependencies = ({ node, ids }: (typeof proposals)[number]): Node => ({
    ...node,
    dependsOn: [...new Set([...node.dependsOn, ...ids])],
  });
  const components = findStronglyConnectedComponents(
    buildNodePhaseGraph(proposals.map(addDependencies), phases),
  );
  const getComponent = (id: string): string | undefined => components.get(toNodeKey(id));
  return proposals.map(({ node, ids }) =>
    addDependencies({ node, ids: ids.filter((id) => getComponent(id) !== getComponent(node.id)) }),
  );
}

/**
 * Sorts nodes by ascending goal `priority`, keeping dependency order. A node inherits the lowest `priority` of its
 * dependents.
 */
export function sortNodesByPriority<Node extends GoalNode>(
  waves: readonly Node[][],
  goals: Loop["goals"],
): Node[] {
  const defaultPriority = Number.MAX_VALUE;
  const goalPriorities = new Map(goals.map(({ name, priority }) => [name, priority]));
  const nodePriorities = new Map<string, number>();
  const getNodePriority = (id: string): number => nodePriorities.get(id) ?? defaultPriority;
  for (const { id, goals: nodeGoals, dependsOn } of waves.flat().reverse()) {
    const priority = nodeGoals.reduce(
      (min, goal) => Math.min(min, goalPriorities.get(goal) ?? defaultPriority),
      getNodePriority(id),
    );
    for (const nodeId of [id, ...dependsOn])
      nodePriorities.set(nodeId, Math.min(priority, getNodePriority(nodeId)));
  }
  return waves.flat().sort((a, b) => getNodePriority(a.id) - getNodePriority(b.id));
}

/** Maps each goal name to the `nodes` that list it. */
export function groupNodesByGoal<T extends { goals: string[] }>(nodes: readonly T[]): Map<string, T[]> {
  const nodesByGoal = new Map<string, T[]>();
  for (const node of nodes) {
    for (const goal of new Set(node.goals)) {
      if (!nodesByGoal.get(goal)?.push(node)) nodesByGoal.set(goal, [node]);
    }
  }
  return nodesByGoal;
}
