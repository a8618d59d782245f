import { isAgentStep } from "../core/plan.ts";
import type { Candidate } from "../core/candidate.ts";
import { DiagnosticError, toDiagnostic } from "../core/diagnostic.ts";
import { raceWithAbort } from "../util/async.ts";
import type { RunContext } from "./context.ts";
import type { ScheduledStep, StopDecision } from "./scheduler/decision.ts";
import { decideNextAction } from "./scheduler/next-action.ts";
import { getStepName, isVerificationStep } from "./scheduler/step-evaluator.ts";
import { isLimitHalt, replayJournal, type RunState } from "./state/replay.ts";
import type { executeAgentStep } from "./steps/agent.ts";
import { executeCheckStep, prepareChecks } from "./steps/check.ts";

/** Replays the journal, decides, and executes the decision, until a decision stops the run. */
export async function runDecisionLoop(
  context: RunContext,
  publish: (candidate: Candidate) => Promise<void>,
): Promise<StopDecision> {
  const { plan, runMode, journal, deadline, store } = context;
  const runningSteps = new Set<Promise<void>>();
  const recordHalt = (stepId: string | null, error: unknown): void =>
    journal.append({ type: "halted", stepId, diagnostic: toDiagnostic(error) });

  for (;;) {
    const state = replayJournal(journal.entries);
    const decision = decideNextAction(plan, state);
    const candidate = state.candidate ?? store.base;
    // A checkpoint or a limit stops only the step that reached it. The others finish, and the final checks follow.
    if (state.halt && state.halt.code !== "APPROVAL_REQUIRED" && !isLimitHalt(state.halt))
      deadline.abortSteps(new DiagnosticError(state.halt.code, state.halt.message));
    try {
      switch (decision.kind) {
        case "run":
          if (runMode.kind === "reconcile") assertNeedsNoModel(decision.scheduledSteps);
          deadline.stopSchedulingSignal.throwIfAborted();
          for (const scheduled of decision.scheduledSteps) {
            // A step that is force-aborted resumes later from its last snapshot.
            const running = raceWithAbort(
              startStep(context, scheduled, state, candidate),
              context.forceAbortSignal,
            )
              .catch((error: unknown) => recordHalt(scheduled.step.id, error))
              .finally(() => runningSteps.delete(running));
            runningSteps.add(running);
          }
          if (decision.scheduledSteps.some(({ step }) => !isVerificationStep(step)))
            prepareChecks(context, state);
          break;
        case "repair":
          deadline.stopSchedulingSignal.throwIfAborted();
          journal.append({ type: "repair_started", repair: decision.repair });
          break;
        case "wait":
          await Promise.race(runningSteps);
          break;
        case "publish":
          // A verified Candidate is published even after the deadline.
          deadline.cancellation.throwIfAborted();
          await publish(candidate);
          break;
        case "stop":
          await Promise.all(runningSteps);
          return decision;
      }
    } catch (error) {
      recordHalt(null, error);
    }
  }
}

/** Imports lazily, so that a run with no agent step loads no model code. */
export async function loadAgentExecutor(): Promise<typeof executeAgentStep> {
  return (await import("./steps/agent.ts")).executeAgentStep;
}

/** Journals the start of a step synchronously, and runs it on `candidate`. The step journals its own end. */
async function startStep(
  context: RunContext,
  { step, trigger }: ScheduledStep,
  state: RunState,
  candidate: Candidate,
): Promise<void> {
  context.journal.append({ type: "step_started", stepId: step.id, tree: candidate.tree });
  const action = trigger.kind === "start" ? step.kind : `${trigger.kind} repair by`;
  context.progress.startSection(`Attempt ${1 + state.repairs.length}: ${action} ${getStepName(step)}`);
  switch (step.kind) {
    case "check":
      return executeCheckStep(context, step, state, candidate);
    case "command":
      return (await import("./steps/command.ts")).executeCommandStep(context, step, candidate);
    case "task":
    case "review":
    case "compact":
    case "consult":
      return (await loadAgentExecutor())(context, {
        step,
        trigger,
        state,
        startCandidate: candidate,
      });
  }
}

function assertNeedsNoModel(scheduledSteps: ScheduledStep[]): void {
  if (!scheduledSteps.some(({ step }) => isAgentStep(step))) return;
  throw new DiagnosticError(
    "RESUME_REQUIRED",
    "The gate has answered, and an agent step is next. Use `resume`, since `reconcile` calls no model.",
  );
}
