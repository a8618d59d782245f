import { isLocalCheck, listCheckSteps } from "../../plan/queries.ts";
import { scheduleSteps, type Decision, type StopDecision } from "./decision.ts";
import type { StepEvaluator } from "./step-evaluator.ts";

/**
 * If a limit stopped an agent before it submitted, runs the checks that need no model and no external service on its
 * files, so that the report shows how far it got. Returns null once none is left. The verdicts do not change `stop`.
 */
export function decideFinalChecks(evaluator: StepEvaluator, stop: StopDecision): Decision | null {
  const { state, steps, scopeCheck } = evaluator;
  if (stop.status !== "exhausted" && stop.status !== "expired") return null;
  if (state.hasEngineStopped || !state.candidate?.changes.length) return null;
  const isUnfinished = [...state.agents.values()].some(({ outcome }) =>
    ["halted", "malformed"].includes(outcome.status),
  );
  if (!isUnfinished) return null;

  const localChecks = listCheckSteps(steps).filter(({ check }) => isLocalCheck(check));
  const pending = (evaluator.isInScope ? localChecks : [scopeCheck]).filter(
    (step) => !evaluator.hasRun(step),
  );
  const ready = pending.filter(({ dependsOn }) => !pending.some(({ id }) => dependsOn.includes(id)));
  return scheduleSteps(evaluator, ready);
}
