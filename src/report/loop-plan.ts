import type { IterationRules } from "../core/iteration.ts";
import type { LoopOutline, OutlineConstraints, OutlineNode } from "../core/loop-outline.ts";
import type { Plan } from "../core/plan.ts";
import { pluralize } from "../util/text.ts";
import {
  buildListSection,
  type ReportBlock,
  type ReportGraphNode,
  type ReportInline,
  type ReportLine,
} from "./document.ts";
import { buildPlanSettingsBlocks } from "./plan.ts";

/** Returns the `plan` report of a loop file. `plan` is null if the file has errors. */
export function buildLoopPlanReport(outline: LoopOutline, plan: Plan | null): ReportBlock[] {
  const { constraints } = outline;
  const hasParallelNode = outline.nodes.some(({ parallel }) => parallel);
  const nodesById = new Map(outline.nodes.map((node) => [node.id, node]));
  return [
    { kind: "title", text: `Plan: ${outline.name}` },
    ...(outline.description.trim() ? [{ kind: "quote", text: outline.description } as const] : []),
    ...buildListSection(
      "Goals",
      outline.goals.map(({ name, description, dependsOn }) => [
        { code: name },
        `${formatDependencies(dependsOn)}: ${description.trim()}`,
      ]),
    ),
    ...buildListSection(
      "Validations",
      outline.validations.map(({ name, target, blocking, detector }) => [
        { code: name },
        ` (${blocking ? "blocks" : "advises on"} ${target}): ${detector}`,
      ]),
    ),
    ...buildListSection(
      "Phases",
      outline.phases.map(({ name, dependsOn, nodes: nodeIds }) => [
        { code: name },
        `${formatDependencies(dependsOn)}: ${nodeIds.join(", ") || "no nodes"}`,
      ]),
    ),
    ...buildListSection(
      "Waves",
      outline.waves.flatMap((wave, index) =>
        wave.flatMap((id) => nodesById.get(id) ?? []).map((node) => describeNode(node, index + 1)),
      ),
    ),
    ...buildListSection("Concurrency", [
      `Critical path: ${outline.criticalPath.join(" -> ")}, which weighs ${formatGroupedNumber(outline.criticalWeight)} of ${formatGroupedNumber(outline.totalWeight)}`,
      `Chosen concurrency: ${pluralize(outline.concurrency, "node")} at a time (${outline.concurrencyMode})`,
      `Predicted speed-up: ${outline.speedup.toFixed(2)}x, with ${Math.round(100 * outline.parallelFraction)}% of the work off the critical path`,
    ]),
    ...buildListSection(
      "Cascades",
      Object.entries(outline.cascades).map(([tier, ids]) => [
        { code: tier },
        `: ${ids.join(", then ") || "no provider"}`,
      ]),
    ),
    ...buildListSection(
      "Providers",
      outline.providers.map(({ id, argv, model, requiresEnv }) => [
        `${id}: `,
        model === null ? formatArgvInline(argv) : `the built-in agent on ${model}`,
        requiresEnv.length > 0
          ? `, which needs ${requiresEnv.join(", ")}${model === null ? " inside its container" : ""}`
          : "",
      ]),
    ),
    ...buildListSection("Constraints on every node", describeConstraints(constraints.global)),
    ...buildListSection(
      "Constraints on single nodes, merged with those",
      Object.entries(constraints.perNode).flatMap(([id, merged]) =>
        describeConstraints(merged).map((line) => [`${id}: `, line].flat()),
      ),
    ),
    ...buildListSection(
      "Rules for nodes that run in parallel",
      hasParallelNode ? constraints.parallelRules : [],
    ),
    ...buildListSection("Stop gates", Object.entries(outline.stopGates).map(describeSetting)),
    ...buildListSection("Schedules", outline.schedules),
    ...buildListSection(
      "Skills that are installed",
      outline.skills
        .filter(({ source }) => source !== "marketplace")
        .map(({ name, source, url, initArgv }) => [
          { code: name },
          ` from ${url ?? source}`,
          ...(initArgv.length > 0 ? [", then ", formatArgvInline(initArgv)] : []),
        ]),
    ),
    ...(plan?.iteration ? [...buildIterationBlocks(plan.iteration), ...buildPlanSettingsBlocks(plan)] : []),
  ];
}

function buildIterationBlocks({ goals, checkpoints, unavailable }: IterationRules): ReportBlock[] {
  return [
    ...buildListSection(
      "Goals for which a share of the blocking checks is enough",
      goals
        .filter(({ share }) => share < 1)
        .map(({ id, share }) => [{ code: id }, `: ${formatGroupedNumber(100 * share)}%`]),
    ),
    ...buildListSection("A person must approve, before any node starts", checkpoints.start),
    ...buildListSection("A person must approve, before publication", checkpoints.publication),
    ...buildListSection(
      "Providers that are skipped",
      Object.entries(unavailable).map(([id, reason]) => [{ code: id }, `: ${reason}`]),
    ),
  ];
}

/** Returns the loop's nodes as a graph, with the critical path marked. */
export function buildLoopGraph({ nodes, criticalPath }: LoopOutline): ReportGraphNode[] {
  const criticalIds = new Set(criticalPath);
  return nodes.map(({ id, role, stage, dependsOn }) => ({
    id,
    note: stage === null ? role : `${role}, ${stage}`,
    shape: role === "judge" ? "round" : "box",
    isMarked: criticalIds.has(id),
    dependsOn,
  }));
}

function formatDependencies(names: readonly string[]): string {
  return names.length > 0 ? `, after ${names.join(", ")}` : "";
}

function formatGroupedNumber(value: number): string {
  return value.toLocaleString("en-US");
}

/** Formats `argv` as a JSON array, so that argument boundaries are visible. */
function formatArgvInline(argv: string[]): ReportInline {
  return { code: JSON.stringify(argv) };
}

function describeNode(
  { id, role, tier, provider, dependsOn, parallel }: OutlineNode,
  waveNumber: number,
): ReportLine {
  const routing = provider === null ? `the ${tier} tier` : provider;
  return [
    `Wave ${waveNumber}: `,
    { code: id },
    `, ${role} on ${routing}${parallel ? ", in parallel" : ""}${formatDependencies(dependsOn)}`,
  ];
}

function describeSetting([name, value]: [string, string | number | boolean]): ReportLine {
  return [
    { code: name },
    `: ${typeof value === "number" ? formatGroupedNumber(value) : String(value).trim()}`,
  ];
}

function describeConstraints(constraints: OutlineConstraints): ReportLine[] {
  const entries = Object.entries(constraints) as [string, number | string[]][];
  return entries.flatMap(([name, values]) => [values].flat().map((value) => describeSetting([name, value])));
}
