import { computeActiveTimeMs, computeUsage } from "../../budget/usage.ts";
import { createWarningDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import { getById, isAgentStep, type CommandStep, type VerificationStep, type Plan } from "../../core/plan.ts";
import type { RunAttempt, CheckResult, CommandResult, RunResult } from "../../core/result.ts";
import { pluralize } from "../../util/text.ts";
import type { JournalEntry, RepairRound } from "../../journal/entry.ts";
import { getStopDecisionAfterResume } from "../scheduler/next-action.ts";
import { listCommandSteps } from "../../plan/queries.ts";
import { COMMAND_EDITS_REASON } from "../scheduler/command-steps.ts";
import type { StopDecision } from "../scheduler/decision.ts";
import { getStepName, type StepEvaluator } from "../scheduler/step-evaluator.ts";
import { evaluateRun } from "../scheduler/strategies/select.ts";
import type { LockedRun } from "../context.ts";
import { getCheckDefinition } from "../../checks/registry.ts";
import { collectDescription } from "./description.ts";
import { isLimitHalt, replayJournal } from "./replay.ts";

const EFFECTS_BY_PUBLISH_STATE = {
  confirmed: "confirmed",
  unknown: "unknown",
  not_executed: "none",
  needless: "none",
} as const;

/** Builds the result of `run`, which ended with `stop`, from its journal. */
export function buildRunResult(run: LockedRun, stop: StopDecision): RunResult {
  const { plan } = run;
  const journal = run.journal.entries;
  const state = replayJournal(journal);
  const { candidate, publication, repairs } = state;
  const { strategy, evaluator } = evaluateRun(plan, state);
  const approvers = [...new Set(state.approvals.map(({ by }) => by))].join(", ");
  const resumeCount = journal.filter(({ type }) => type === "resumed").length;
  const commands = listCommandSteps(plan.steps).map((step) => buildCommandResult(evaluator, step));
  const instructionPaths = new Set(
    journal.flatMap((entry) => (entry.type === "instructions_used" ? entry.paths : [])),
  );
  const { title = null, body = null } = collectDescription(plan, journal);
  const countRepairs = (kind: RepairRound["kind"]): number =>
    repairs.filter((repair) => repair.kind === kind).length;
  return {
    status: stop.status,
    runId: run.runId,
    runDirectory: run.directory.path,
    patch: candidate && run.directory.patch,
    isHistoryLost: state.historyLossReason !== null,
    task: plan.name,
    goal: plan.goal,
    externalEffects:
      stop.status === "reconcile_required"
        ? "unknown"
        : publication
          ? EFFECTS_BY_PUBLISH_STATE[publication.state]
          : "none",
    pullRequestUrl: publication && "url" in publication ? publication.url : null,
    publication,
    isToPublish: plan.publication !== null,
    isVerifyOnly: run.isVerifyOnly,
    next: run.isVerifyOnly ? null : getNextCommand(plan, journal, stop),
    isAtLimit:
      !run.isVerifyOnly && (isLimitHalt(stop.diagnostic) || stop.diagnostic?.code === "ATTEMPT_LIMIT"),
    hold: stop.approvalRequest ?? null,
    goals: strategy.listGoals(evaluator),
    diagnostics: [
      ...(stop.diagnostic ? [stop.diagnostic] : []),
      ...run.warnings,
      ...listJournalWarnings(plan, journal),
      ...listUnusedInputWarnings(run),
      ...strategy.listWarnings(evaluator),
    ],
    candidate: candidate && {
      baseCommit: candidate.baseCommit,
      tree: candidate.tree,
      digest: candidate.digest,
    },
    checks: evaluator.stepsWithOutcomes.map((step) => buildCheckResult(evaluator, step)),
    ...(commands.length > 0 && { commands }),
    files: (candidate?.changes ?? []).map(({ path, before, after }) => ({
      path,
      change: after ? (before ? "modified" : "added") : "deleted",
    })),
    extendedTestPaths: evaluator.getCheckOutcome(evaluator.scopeCheck)?.extendedTestPaths ?? [],
    summaries: plan.steps.flatMap(({ id, kind }) => {
      const outcome = state.agents.get(id)?.outcome;
      return kind === "task" && outcome && "summary" in outcome
        ? { stepId: id, summary: outcome.summary }
        : [];
    }),
    description: { title, body },
    attempts: journal.some(({ type }) => type === "step_started") ? listAttempts(repairs) : [],
    usage: {
      ...computeUsage(journal),
      wallTimeMs: computeActiveTimeMs(journal),
      formatRepairs: countRepairs("format"),
      implementationRepairs: countRepairs("implementation"),
    },
    limits: { ...plan.budgets, ...plan.stop },
    raisedLimits: journal.flatMap((entry) => (entry.type === "limits_raised" ? entry.raised : [])),
    provenance: [
      { label: "Repository", value: plan.target.repository },
      { label: "Source revision", value: plan.target.sourceRevision },
      ...plan.roles.map(({ id, model }) => ({
        label: `Role ${id}`,
        value: `${model.provider}/${model.id}, thinking ${model.thinking}`,
      })),
      ...journal.flatMap((entry) => (entry.type === "checked_out" ? entry.facts : [])),
      ...(instructionPaths.size > 0
        ? [{ label: "Repository instructions", value: [...instructionPaths].join(", ") }]
        : []),
      ...(resumeCount > 0 ? [{ label: "Resumed", value: pluralize(resumeCount, "time") }] : []),
      ...(approvers ? [{ label: "Approved by", value: approvers }] : []),
      ...plan.provenance,
    ],
  };
}

function getNextCommand(
  plan: Plan,
  journal: readonly JournalEntry[],
  { status, approvalRequest }: StopDecision,
): RunResult["next"] {
  if (status === "reconcile_required") return "reconcile";
  if (approvalRequest) return "approve";
  const { candidate, historyLossReason } = replayJournal(journal);
  const isOver = status === "completed" || (historyLossReason !== null && !candidate);
  return isOver || getStopDecisionAfterResume(plan, journal) ? null : "resume";
}

function listUnusedInputWarnings({ plan, runInput }: LockedRun): Diagnostic[] {
  if (
    runInput.material.length === 0 ||
    plan.steps.some(isAgentStep) ||
    listCommandSteps(plan.steps).length === 0
  )
    return [];
  const message =
    "The task has only commands, so the text of the request had no effect. Give the task a model to act on such text.";
  return [createWarningDiagnostic("CAPABILITY_UNSUPPORTED", message)];
}

function listJournalWarnings(plan: Plan, journal: readonly JournalEntry[]): Diagnostic[] {
  return journal.flatMap((entry) => {
    if (
      entry.type === "publication_settled" &&
      entry.publication.state === "confirmed" &&
      entry.publication.caveat
    ) {
      return createWarningDiagnostic("PUBLICATION_REFUSED", entry.publication.caveat);
    }
    if (entry.type !== "model_replaced") return [];
    const next = getById(plan.roles, entry.roleId).fallbacks[entry.position - 1];
    return createWarningDiagnostic(
      "PROVIDER_UNAVAILABLE",
      `The role ${entry.roleId} fell back to ${next?.provider ?? ""}/${next?.id ?? ""}. ${entry.cause}`,
    );
  });
}

function buildCheckResult(evaluator: StepEvaluator, step: VerificationStep): CheckResult {
  const outcome = evaluator.getCheckOutcome(step);
  const notRun = {
    status: "not_run",
    reason: "not_reached",
    summary: "The check did not run on this tree.",
  } as const;
  const { status, reason, summary } = outcome ?? notRun;
  const { detail = "", tests, testEvidence } = outcome ?? {};
  const evidence = getEvidence(evaluator, step);
  const { required } = step;
  return { id: getStepName(step), status, reason, required, evidence, summary, detail, tests, testEvidence };
}

function buildCommandResult(evaluator: StepEvaluator, step: CommandStep): CommandResult {
  const isSkipped = evaluator.state.candidate !== null && evaluator.isCommandSkipped(step);
  const outcome = evaluator.getCommandOutcome(step) ?? {
    status: "not_run",
    reason: isSkipped ? "no_change" : "not_reached",
    summary: isSkipped
      ? "There was no change to run the commands on."
      : "The commands did not run on this change.",
    detail: "",
    outOfScopePaths: [],
  };
  const editedPaths = new Set(evaluator.state.changesByStep.get(step.id)?.paths);
  const changedPaths = (evaluator.state.candidate?.changes ?? [])
    .map(({ path }) => path)
    .filter((path) => editedPaths.has(path));
  return { id: step.id, lines: step.lines, ...outcome, changedPaths };
}

function getEvidence(evaluator: StepEvaluator, step: VerificationStep): CheckResult["evidence"] {
  if (step.kind === "review") return "model_opinion";
  if (evaluator.getCheckOutcome(step)?.isModelClaim) return "model_claim";
  return getCheckDefinition(step.check).evidence;
}

function listAttempts(repairs: readonly RepairRound[]): RunAttempt[] {
  return ["first" as const, ...repairs.map(({ kind }) => kind)].map((kind, index) => {
    const faults = (repairs[index]?.steps ?? []).flatMap(({ stepId, occasion }) => {
      if (occasion.kind === "start") return [];
      if (occasion.kind === "format")
        return { source: stepId, summary: "The agent ended without a valid submission." };
      return occasion.findings
        .filter(({ reason }) => reason !== COMMAND_EDITS_REASON)
        .map(({ source, text }) => ({ source, summary: text.replace(/\n[^]*/, "") }));
    });
    return {
      kind,
      faults: [...new Map(faults.map((fault) => [fault.source + fault.summary, fault])).values()],
    };
  });
}
