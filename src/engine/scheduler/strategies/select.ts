import type { Plan } from "../../../core/plan.ts";
import type { RunState } from "../../state/replay.ts";
import { StepEvaluator } from "../step-evaluator.ts";
import { createIterationStrategy } from "./iteration.ts";
import { REPAIR_STRATEGY } from "./repair.ts";
import type { RunStrategy } from "./strategy.ts";

/** Selects the strategy of `plan`, which no other module does, and evaluates `state` under it. */
export function evaluateRun(
  plan: Plan,
  state: RunState,
): { strategy: RunStrategy; evaluator: StepEvaluator } {
  const strategy = plan.iteration ? createIterationStrategy(plan.iteration) : REPAIR_STRATEGY;
  return { strategy, evaluator: new StepEvaluator(plan, state, strategy) };
}
