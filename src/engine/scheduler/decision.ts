import { createErrorDiagnostic, type DiagnosticCode, type Diagnostic } from "../../core/diagnostic.ts";
import type { ApprovalRequest, StepTrigger } from "../../core/outcome.ts";
import type { Step } from "../../core/plan.ts";
import { getStatusForCode, type RunStatus } from "../../core/status.ts";
import type { RepairRound } from "../../journal/entry.ts";
import type { StepEvaluator } from "./step-evaluator.ts";

export interface ScheduledStep {
  step: Step;
  trigger: StepTrigger;
}

export interface StopDecision {
  kind: "stop";
  status: RunStatus;
  diagnostic: Diagnostic | null;
  approvalRequest?: ApprovalRequest;
}

export type Decision =
  | { kind: "run"; scheduledSteps: ScheduledStep[] }
  | { kind: "repair"; repair: RepairRound }
  | { kind: "wait" }
  | { kind: "publish" }
  | StopDecision;

export const COMPLETED: StopDecision = { kind: "stop", status: "completed", diagnostic: null };
export const NO_CHANGE: StopDecision = { kind: "stop", status: "no_change", diagnostic: null };

/** Returns the decision to start as many of `steps` as the concurrency limit allows, or null if that is none. */
export function scheduleSteps({ plan, state }: StepEvaluator, steps: Step[]): Decision | null {
  const scheduledSteps = steps
    .slice(0, Math.max(0, plan.budgets.maxConcurrency - state.running.size))
    .map((step): ScheduledStep => ({
      step,
      trigger: state.pendingRetries.get(step.id) ?? { kind: "start" },
    }));
  return scheduledSteps.length > 0 ? { kind: "run", scheduledSteps } : null;
}

export function toStopDecision(diagnostic: Diagnostic): StopDecision {
  return { kind: "stop", status: getStatusForCode(diagnostic.code), diagnostic };
}

export function createStopDecision(code: DiagnosticCode, message: string): StopDecision {
  return toStopDecision(createErrorDiagnostic(code, message));
}
