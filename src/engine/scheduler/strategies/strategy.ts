import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { AgentStep, Step } from "../../../core/plan.ts";
import type { RunResult } from "../../../core/result.ts";
import type { PromptSection } from "../../../core/run-input.ts";
import type { Decision, StopDecision } from "../decision.ts";
import type { CompletionRules, StepEvaluator } from "../step-evaluator.ts";

/** The scheduling rules that differ between a run that repairs failures and one that iterates towards goals. Every method is pure. */
export interface RunStrategy extends CompletionRules {
  /** What a person must approve before any step starts, and before publication. */
  readonly checkpoints: { start: string[]; publication: string[] };
  /** Returns a stop if an agent's outcome ends the whole run. */
  findAgentFailure(evaluator: StepEvaluator): StopDecision | null;
  /** Returns `steps`, which are ready and may change the tree, in the order in which to start them. */
  orderSteps(evaluator: StepEvaluator, steps: Step[]): Step[];
  /** Called when no step is running or ready. Returns a repair round or a stop, or null if the run has succeeded. */
  decideNextRound(evaluator: StepEvaluator): Decision | null;
  /** Returns the prompt sections that tell `step` about the run so far. */
  buildPromptSections(evaluator: StepEvaluator, step: AgentStep): PromptSection[];
  listGoals(evaluator: StepEvaluator): RunResult["goals"];
  listWarnings(evaluator: StepEvaluator): Diagnostic[];
}
