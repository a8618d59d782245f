import type { LoopOutline } from "../../../core/loop-outline.ts";
import { TIERS } from "./fields.ts";
import { computeSpeedup, getNodeIds, type ScheduledNode, type NodeSchedule } from "./node-schedule.ts";
import type { Loop } from "./schema.ts";
import { PARALLEL_GIT_RULES, mergeConstraints, getNodeConstraints } from "./sections/constraints.ts";
import { parseInitCommand } from "./sections/default-skills.ts";
import { getTierCascade } from "./sections/providers.ts";
import type { LoopTrigger } from "./sections/schedules.ts";
import type { DetectorConfig } from "./sections/validations.ts";

export function buildLoopOutline(loop: Loop, nodeSchedule: NodeSchedule): LoopOutline {
  const { waves, phases, criticalPath, totalWeight, criticalWeight, parallelFraction, concurrency } =
    nodeSchedule;
  const nodes = waves.flat();
  const nodesByPhase = Map.groupBy(nodes, ({ stage }) => stage);
  return {
    name: loop.name,
    description: loop.description,
    goals: loop.goals.map(({ name, description, depends_on: dependsOn }) => ({
      name,
      description,
      dependsOn,
    })),
    validations: loop.validations.map(({ name, target, blocking, detector }) => ({
      name,
      target,
      blocking,
      detector: describeDetector(detector),
    })),
    phases: phases.map(({ id, guideline, dependsOn }) => ({
      name: id,
      guideline,
      dependsOn: [...dependsOn],
      nodes: getNodeIds(nodesByPhase.get(id) ?? []),
    })),
    nodes: nodes.map(({ id, dependsOn, role, tier, provider = null, stage = null, weight }) => ({
      id,
      dependsOn,
      role,
      tier,
      provider,
      stage,
      weight,
      parallel: nodeSchedule.parallelNodeIds.has(id),
    })),
    waves: waves.map(getNodeIds),
    criticalPath: getNodeIds(criticalPath),
    totalWeight,
    criticalWeight,
    parallelFraction,
    concurrencyMode: loop.graph.concurrency.mode,
    concurrency,
    speedup: computeSpeedup(parallelFraction, concurrency),
    cascades: Object.fromEntries(TIERS.map((tier) => [tier, getTierCascade(loop.providers, tier)])),
    providers: loop.providers.providers.map(
      ({ id, command, args, provider = "", model = "", requires_env: requiresEnv }) => ({
        id,
        argv: command === undefined ? [] : [command, ...args],
        model: command === undefined ? `${provider}/${model}` : null,
        requiresEnv,
      }),
    ),
    constraints: buildOutlineConstraints(loop, nodes),
    stopGates: loop.stop_gates,
    schedules: loop.schedules.map(describeTrigger),
    skills: loop.default_skills.map((skill) => ({
      name: skill.name,
      source: skill.source,
      url: skill.url ?? null,
      initArgv: parseInitCommand(skill),
    })),
  };
}

function buildOutlineConstraints(loop: Loop, nodes: readonly ScheduledNode[]): LoopOutline["constraints"] {
  const { global, per_node: perNode } = loop.constraints;
  const constrainedNodes = nodes.filter(({ id }) => Object.hasOwn(perNode, id));
  return {
    global,
    perNode: Object.fromEntries(
      constrainedNodes.map(({ id }) => [id, mergeConstraints(global, getNodeConstraints(loop, id))]),
    ),
    parallelRules: PARALLEL_GIT_RULES,
  };
}

function describeDetector(detector: DetectorConfig): string {
  switch (detector.type) {
    case "script":
      return `${[detector.command, ...detector.args].join(" ")} exits ${detector.expect_exit}`;
    case "file_exists":
      return `${detector.path} exists${detector.non_empty ? " and is not empty" : ""}`;
    case "regex_match":
      return `${detector.artifact} matches ${detector.pattern}`;
    case "threshold":
      return `${detector.metric} ${detector.op} ${detector.value}`;
    case "judge":
      return `a judge's opinion${detector.min_score === undefined ? "" : ` of at least ${detector.min_score}`}, by ${detector.standard.trim()}`;
  }
}

/** Formats `trigger` as, for example, `cron 30 4 * * 1`. */
function describeTrigger(trigger: LoopTrigger): string {
  return Object.values(trigger).join(" ") + (trigger.type === "interval" ? " seconds" : "");
}
