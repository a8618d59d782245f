import { findCriticalPath, groupByTopologicalLevel } from "../../../util/graph.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import { TIERS } from "./fields.ts";
import { addGoalDependencies } from "./goal-order.ts";
import type { Loop } from "./schema.ts";
import { buildGuidelinePhases, type GuidelinePhase } from "./sections/execution-guidelines.ts";
import type { LoopConcurrencyConfig, LoopNodeConfig } from "./sections/graph.ts";
import { getTierCascade } from "./sections/providers.ts";

/** A node that the file declares, or an implicit one. */
export interface ScheduledNode extends Omit<LoopNodeConfig, "depends_on"> {
  dependsOn: string[];
  /** The JSON pointer of the node, or of the goal or detector that implies it. */
  pointer: string;
}

/** The execution order of a loop, shared by its outline and its Plan. */
export interface NodeSchedule {
  waves: ScheduledNode[][];
  /** In topological order. */
  phases: GuidelinePhase[];
  criticalPath: ScheduledNode[];
  totalWeight: number;
  criticalWeight: number;
  parallelFraction: number;
  concurrency: number;
  /** The ids of the nodes that may run concurrently with another node of their wave. */
  parallelNodeIds: Set<string>;
}

const IMPLICIT_NODE_DEFAULTS = { skills: [], weight: 1, isolated: true };

/** Returns null if node ids are not unique, or if the nodes or the phases have a cycle. */
export function buildNodeSchedule(loop: Loop): NodeSchedule | null {
  const declaredNodes = listNodes(loop);
  if (new Set(declaredNodes.map(({ id }) => id)).size < declaredNodes.length) return null;
  const phases = groupByTopologicalLevel(buildGuidelinePhases(loop.execution_guidelines));
  const orderedNodes = addGoalDependencies(declaredNodes, loop.goals, phases.levels.flat());
  const { levels, cyclicNodes } = groupByTopologicalLevel([
    ...orderedNodes,
    ...createImplicitJudge(loop, orderedNodes),
  ]);
  if (cyclicNodes.length + phases.cyclicNodes.length > 0) return null;

  const criticalPath = findCriticalPath(levels);
  const totalWeight = sumWeights(levels.flat());
  const criticalWeight = sumWeights(criticalPath);
  const parallelFraction = (totalWeight - criticalWeight) / totalWeight || 0;
  const maxWaveWidth = levels.reduce((maxWidth, { length }) => Math.max(maxWidth, length), 0);
  const concurrency = computeWorkerCount(loop.graph.concurrency, parallelFraction, maxWaveWidth);
  const parallelIds = levels.filter(({ length }) => concurrency > 1 && length > 1).flatMap(getNodeIds);
  return {
    waves: levels,
    criticalPath,
    totalWeight,
    criticalWeight,
    parallelFraction,
    concurrency,
    phases: phases.levels.flat(),
    parallelNodeIds: new Set(parallelIds),
  };
}

/** If the graph has no nodes, each goal gets a builder with the goal's name and dependencies. */
function listNodes({ graph, goals }: Loop): ScheduledNode[] {
  if (graph.nodes.length > 0)
    return listItemsWithPointers("/graph/nodes", graph.nodes).map(([pointer, node]) => ({
      ...node,
      pointer,
      dependsOn: node.depends_on,
    }));
  return listItemsWithPointers("/goals", goals).map(([pointer, { name, depends_on: dependsOn }]) => ({
    ...IMPLICIT_NODE_DEFAULTS,
    pointer,
    dependsOn,
    id: name,
    goals: [name],
    role: "builder",
    tier: "standard",
    instruction: "Reach your goal with the smallest sound change.",
  }));
}

/**
 * A `judge` detector needs a judge's verdict, so a graph with no judge gets one, on the strongest tier that has a
 * provider.
 */
function createImplicitJudge(
  { validations, providers }: Loop,
  nodes: readonly ScheduledNode[],
): ScheduledNode[] {
  const index = validations.findIndex(({ detector }) => detector.type === "judge");
  if (index < 0 || nodes.some(({ role }) => role === "judge")) return [];
  const usedIds = new Set(getNodeIds(nodes));
  let id = "judge";
  while (usedIds.has(id)) id += "_";
  return [
    {
      ...IMPLICIT_NODE_DEFAULTS,
      id,
      goals: [],
      dependsOn: getNodeIds(nodes),
      pointer: `/validations/${index}/detector`,
      role: "judge",
      tier: TIERS.findLast((tier) => getTierCascade(providers, tier).length > 0) ?? "strong",
      instruction: "Judge the work by each criterion, and quote what your verdict rests on.",
    },
  ];
}

export function getNodeIds(nodes: readonly { id: string }[]): string[] {
  return nodes.map(({ id }) => id);
}

function sumWeights(nodes: readonly { weight: number }[]): number {
  return nodes.reduce((sum, { weight }) => sum + weight, 0);
}

/** Amdahl's law, where `fraction` is the share of the work that can be done in parallel. */
export function computeSpeedup(parallelFraction: number, workerCount: number): number {
  return 1 / (1 - parallelFraction + parallelFraction / workerCount);
}

/** No more workers than the widest wave could keep busy. */
function computeWorkerCount(
  concurrency: LoopConcurrencyConfig,
  parallelFraction: number,
  maxWaveWidth: number,
): number {
  if (concurrency.mode === "sequential") return 1;
  if (concurrency.mode === "fixed") return Math.max(1, Math.min(concurrency.max_parallel, maxWaveWidth));
  const computeMarginalGain = (workerCount: number): number =>
    computeSpeedup(parallelFraction, workerCount + 1) - computeSpeedup(parallelFraction, workerCount);
  let workerCount = 1;
  while (
    workerCount < Math.min(concurrency.cap, maxWaveWidth) &&
    computeMarginalGain(workerCount) >= concurrency.min_marginal_gain
  )
    workerCount++;
  return workerCount;
}
