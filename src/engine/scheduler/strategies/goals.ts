import type { IterationGoal, IterationRules } from "../../../core/iteration.ts";
import { getById, type CheckStep, type Phase } from "../../../core/plan.ts";
import { findAncestorIds, findDescendantIds } from "../../../util/graph.ts";
import type { StepEvaluator } from "../step-evaluator.ts";

/** Returns the fraction of the required checks of `goal` that passed on `tree`, by default the Candidate's. */
export function getPassRatio(
  evaluator: StepEvaluator,
  goal: IterationGoal,
  tree = evaluator.state.candidate?.tree ?? "",
): number {
  const requiredIds = goal.checks.filter((id) => (evaluator.getStep(id) as CheckStep).required);
  const passedIds = requiredIds.filter(
    (id) => evaluator.state.checkOutcomes.get(id)?.get(tree)?.status === "passed",
  );
  return requiredIds.length === 0 ? 1 : passedIds.length / requiredIds.length;
}

/** Returns true if each goal of `phase` was met on any tree of the run, so that an open phase stays open. */
export function hasMetPhaseGoals(evaluator: StepEvaluator, rules: IterationRules, phase: Phase): boolean {
  if (!phase.goals?.length) return true;
  const { steps, phases } = evaluator.plan;
  const graph = phases.map(({ id, after }) => ({ id, dependsOn: after }));
  const reachedPhaseIds = new Set([phase.id, ...findAncestorIds(graph, getById(graph, phase.id))]);
  // A check that waits for a later phase cannot run before this phase is complete, so it is excluded.
  const laterStepIds = findDescendantIds(
    steps,
    (step) => step.phase !== null && !reachedPhaseIds.has(step.phase),
  );
  return phase.goals.every((goalId) => {
    const fullGoal = getById(rules.goals, goalId);
    const goal = { ...fullGoal, checks: fullGoal.checks.filter((id) => !laterStepIds.has(id)) };
    const trees = goal.checks.flatMap((id) => [...(evaluator.state.checkOutcomes.get(id)?.keys() ?? [])]);
    // A `share` of 0 marks a goal that counts only towards another goal. A phase needs all of its checks.
    return ["", ...trees].some((tree) => getPassRatio(evaluator, goal, tree) >= (goal.share || 1));
  });
}
