import type { StepLimit } from "../../budget/limits.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { AgentStepContext } from "../step-context.ts";

/** The time reserved for the submission call: a fraction of the limit, up to a maximum. */
const SUBMISSION_RESERVE = { fraction: 0.05, maxMs: 30_000 };

export interface TimeLimit {
  maxMs: number;
  remainingMs: number;
  /** Ends a step whose work is incomplete at this limit. */
  error: DiagnosticError;
}

/** Returns the run's wall time and the step's own time limit, for a step that has run for `elapsedMs`. */
export function getTimeLimits(
  { plan, step, options: { timeLimit }, getAgentTimeLeftMs }: AgentStepContext,
  elapsedMs: number,
): TimeLimit[] {
  const { wallTimeMs } = plan.budgets;
  const name = plan.limitNames.wallTimeMs;
  const message = `The agent did not finish within ${name} (${wallTimeMs / 1000} s), less the time reserved for the checks. Raise ${name}, or narrow the task.`;
  const runLimit = {
    maxMs: wallTimeMs,
    remainingMs: getAgentTimeLeftMs(),
    error: new DiagnosticError("DEADLINE", message),
  };
  if (!timeLimit) return [runLimit];
  const error = createStepTimeoutError(step.id, timeLimit);
  return [runLimit, { maxMs: timeLimit.max, remainingMs: timeLimit.max - elapsedMs, error }];
}

export function createStepTimeoutError(stepId: string, { max, name }: StepLimit): DiagnosticError {
  return new DiagnosticError(
    "NODE_LIMIT",
    `Step "${stepId}" exceeded its timeout of ${max / 1000} s (${name}).`,
  );
}

export function isSubmissionDue({ maxMs, remainingMs }: TimeLimit): boolean {
  return remainingMs <= Math.min(maxMs * SUBMISSION_RESERVE.fraction, SUBMISSION_RESERVE.maxMs);
}
