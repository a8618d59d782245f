import type { Diagnostic } from "../../core/diagnostic.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import { isAgentStep, type Plan, type Step } from "../../core/plan.ts";
import type { JournalEntry } from "../../journal/entry.ts";
import { isFinalHalt, replayJournal, type RunState } from "../state/replay.ts";
import { findPendingPublishApproval, findPendingWorkApproval } from "./approvals.ts";
import { findBlockedCommand, toCommandsOnlyPlan } from "./command-steps.ts";
import {
  COMPLETED,
  createStopDecision,
  NO_CHANGE,
  scheduleSteps,
  toStopDecision,
  type Decision,
  type StopDecision,
} from "./decision.ts";
import { decideFinalChecks } from "./final-checks.ts";
import { findBlockedCheck } from "./findings.ts";
import { isVerificationStep, type StepEvaluator } from "./step-evaluator.ts";
import { evaluateRun } from "./strategies/select.ts";
import type { RunStrategy } from "./strategies/strategy.ts";

/** Returns what the run does next. It is pure: it reads no clock and has no effects. */
export function decideNextAction(plan: Plan, state: RunState): Decision {
  if (state.publication) return decideAfterPublication(state.publication);
  const { strategy, evaluator } = evaluateRun(plan, state);

  // Once the run must stop, it starts no step and waits for the running ones.
  const stop = findStop(evaluator, strategy);
  if (!stop) {
    const next =
      (plan.skipIfPassing ? decideWithoutAgents(evaluator) : null) ??
      scheduleSteps(evaluator, listStartableSteps(evaluator, strategy));
    if (next) return next;
  }
  if (state.running.size > 0) return { kind: "wait" };

  const decision = stop ?? strategy.decideNextRound(evaluator);
  if (decision?.kind === "stop") return decideFinalChecks(evaluator, decision) ?? decision;
  if (decision) return decision;

  if (evaluator.candidate.changes.length === 0) return NO_CHANGE;
  if (!plan.publication) return COMPLETED;
  return findPendingPublishApproval(evaluator, strategy.checkpoints.publication) ?? { kind: "publish" };
}

/** Returns the decision that ends the run, or null if it has work left. No process may be executing the run. */
export function getStopDecision(plan: Plan, journal: readonly JournalEntry[]): StopDecision | null {
  const state = replayJournal(journal);
  const { candidate, publication, halt, running } = state;
  if (!publication && (!candidate || running.size > 0)) return halt && toStopDecision(halt);
  const decision = decideNextAction(plan, state);
  return decision.kind === "stop" ? decision : null;
}

/** Returns the decision that would end the run if it were resumed at `now`, or null if it would continue. */
export function getStopDecisionAfterResume(
  plan: Plan,
  journal: readonly JournalEntry[],
  now = journal.at(-1)?.at ?? 0,
): StopDecision | null {
  return getStopDecision(plan, [...journal, { type: "resumed", at: now }]);
}

export function decideAfterPublication(outcome: PublishOutcome): StopDecision {
  switch (outcome.state) {
    case "confirmed":
      return COMPLETED;
    case "needless":
      return NO_CHANGE;
    case "not_executed":
      return createStopDecision(
        "PUBLICATION_REFUSED",
        `The change passed its checks, but was not published. ${outcome.reason}`,
      );
    case "unknown":
      return createStopDecision(
        "RECOVERY_REQUIRED",
        `A pull request may or may not have been opened. ${outcome.reason}`,
      );
  }
}

function findStop(evaluator: StepEvaluator, strategy: RunStrategy): StopDecision | null {
  const { halt } = evaluator.state;
  const approval = isFinalHalt(halt) ? null : findPendingWorkApproval(evaluator, strategy.checkpoints.start);
  if (approval) return approval;
  if (halt) return decideAfterHalt(evaluator, halt);
  return findBlockedCommand(evaluator) ?? strategy.findAgentFailure(evaluator);
}

/** A gate request with an unknown outcome takes precedence over a resumable `halt`. */
function decideAfterHalt(evaluator: StepEvaluator, halt: Diagnostic): StopDecision {
  const blocked = isFinalHalt(halt) || !evaluator.state.candidate ? null : findBlockedCheck(evaluator);
  return blocked?.status === "reconcile_required" ? blocked : toStopDecision(halt);
}

/** Tries to finish the run before any agent has worked. Returns null once a failure needs an agent. */
function decideWithoutAgents(evaluator: StepEvaluator): Decision | null {
  const { plan, state, steps } = evaluator;
  if (!steps.some((step) => step.kind === "command" && step.timing === "before"))
    return decideBaselineChecks(evaluator);
  const hasTaskStarted = steps.some(
    ({ id, kind }) =>
      kind === "task" && (state.running.has(id) || state.agents.has(id) || state.pendingRetries.has(id)),
  );
  if (hasTaskStarted) return null;
  const decision = decideNextAction(toCommandsOnlyPlan(plan, evaluator.candidate.changes.length > 0), state);
  return decision.kind === "stop" && decision.diagnostic?.code === "VERIFICATION_FAILED" ? null : decision;
}

/** Runs the required checks on the base commit before any agent starts. Returns null once one has failed. */
function decideBaselineChecks(evaluator: StepEvaluator): Decision | null {
  const { state, steps } = evaluator;
  const hasAgentStarted = steps.some(
    (step) => isAgentStep(step) && (state.running.has(step.id) || state.agents.has(step.id)),
  );
  if (hasAgentStarted) return null;
  const checks = steps.filter((step) => step.kind === "check").filter(({ required }) => required);
  const pending = checks.filter((step) => !evaluator.getCheckOutcome(step) && !state.running.has(step.id));
  const scheduled = scheduleSteps(evaluator, pending);
  if (scheduled) return scheduled;
  if (state.running.size > 0) return { kind: "wait" };
  return checks.every((step) => evaluator.isSatisfied(step)) ? NO_CHANGE : findBlockedCheck(evaluator);
}

function listStartableSteps(evaluator: StepEvaluator, strategy: RunStrategy): Step[] {
  const { state, scopeCheck, steps, isInScope } = evaluator;
  // Until the Candidate passes the scope check, only that check and pending retries may start.
  if (!isInScope && evaluator.isReady(scopeCheck)) return [scopeCheck];

  const ready = steps.filter(
    (step) => evaluator.isRetryReady(step) || (isInScope && evaluator.isReady(step)),
  );
  const workSteps = ready.filter((step) => !isVerificationStep(step) || state.pendingRetries.has(step.id));
  // Verification waits while the tree can still change, since a change would invalidate its verdict.
  const mayTreeChange =
    workSteps.length > 0 || steps.some((step) => !isVerificationStep(step) && state.running.has(step.id));
  return mayTreeChange ? strategy.orderSteps(evaluator, workSteps) : ready;
}
