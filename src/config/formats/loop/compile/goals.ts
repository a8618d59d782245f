import type { IterationGoal } from "../../../../core/iteration.ts";
import type { Phase } from "../../../../core/plan.ts";
import { OVERALL_TARGET } from "../fields.ts";
import type { CompiledValidation } from "./checks.ts";
import type { LoopCompileContext } from "./context.ts";

export function compileGoals(
  { loop }: LoopCompileContext,
  checks: readonly CompiledValidation[],
): IterationGoal[] {
  const checksByTarget = Map.groupBy(checks, ({ target }) => target);
  const scenarios = Map.groupBy(loop.success, ({ target }) => target);
  const isPercentageTarget = (target: string): boolean =>
    scenarios.get(target)?.every(({ mode }) => mode === "percentage") ?? false;
  // If `overall` has no blocking check of its own, its percentage applies to the checks of all goals.
  const isPooled =
    isPercentageTarget(OVERALL_TARGET) &&
    !checksByTarget.get(OVERALL_TARGET)?.some(({ step }) => step.required);
  const getRequiredPassRatio = (target: string): number => {
    const targetScenarios = scenarios.get(target);
    if (!targetScenarios) return isPooled ? 0 : 1;
    return isPercentageTarget(target)
      ? targetScenarios.reduce((max, { threshold = 1 }) => Math.max(max, threshold), 0)
      : 1;
  };
  const targets = [
    ...loop.goals.map(({ name }) => name),
    ...(isPooled || checksByTarget.has(OVERALL_TARGET) ? [OVERALL_TARGET] : []),
  ];
  return targets.map((id) => ({
    id,
    checks: (id === OVERALL_TARGET && isPooled ? checks : (checksByTarget.get(id) ?? [])).map(
      ({ step }) => step.id,
    ),
    share: getRequiredPassRatio(id),
    isWhole: id === OVERALL_TARGET,
  }));
}

export function compilePhases(
  { nodeSchedule, nodes }: LoopCompileContext,
  goals: readonly IterationGoal[],
): Phase[] {
  const goalIds = new Set(goals.map(({ id }) => id));
  const nodesByPhase = Map.groupBy(nodes, ({ stage }) => stage);
  return nodeSchedule.phases.map(({ id, guideline, dependsOn }) => ({
    id,
    guideline: guideline.trim(),
    after: [...dependsOn],
    goals: [...new Set(nodesByPhase.get(id)?.flatMap((node) => node.goals))].filter((goal) =>
      goalIds.has(goal),
    ),
  }));
}
