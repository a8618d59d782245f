import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setOutput } from "@actions/core";
import type { Plan } from "../../core/plan.ts";
import type { RunResult } from "../../core/result.ts";
import { parseRunId } from "../../core/run-id.ts";
import type { RecoveryMode, RunMode, RunRequest } from "../../engine/context.ts";
import { runPlan } from "../../engine/run.ts";
import { resolveGitHubCredentials } from "../../github/resolve-credentials.ts";
import { buildApplyPatchCommand } from "../../report/patch.ts";
import { buildPendingChangeBlocks } from "../../report/pending-change.ts";
import { buildRunReport } from "../../report/run.ts";
import { raceWithAbort } from "../../util/async.ts";
import { recordJobAttempt } from "../artifacts/job-attempts.ts";
import type { ActionContext } from "../context.ts";
import type { Runner } from "../runner.ts";
import { computeWorkflowRunId } from "../../plan/digest.ts";

/** The mode that a handler requests. `resolveRunMode` completes it from the job's attempt and the run's artifacts. */
type RequestedRunMode = Pick<RunMode, "kind"> & Pick<RecoveryMode, "approval" | "shouldWait">;

/** The fields of a RunRequest that are the same for every handler. */
type ActionProvidedField =
  "runMode" | "runRoot" | "logUrl" | "github" | "host" | "vault" | "cancellation" | "head";

/** Validates `runId`. If it is empty or null, returns the id that this workflow run derives from `plan`. */
export function resolveActionRunId(runId: string | null, plan: Plan, { workflowRunId }: Runner): string {
  return parseRunId(runId || computeWorkflowRunId(workflowRunId, plan));
}

/** Completes `request` from `context` and runs it. Writes the step's outputs, annotations and job summary. */
export async function runPlanInAction(
  context: ActionContext,
  requestedMode: RequestedRunMode,
  request: Omit<RunRequest, ActionProvidedField>,
): Promise<RunResult> {
  const { runner, inputs, scratch, dockerState, log, cancellation } = context;
  const github = resolveGitHubCredentials({ ...inputs, apiUrl: runner.apiUrl }, log.vault);
  setOutput("run-id", request.runId);
  const result = await runPlan({
    ...request,
    runMode: await resolveRunMode(request.runId, requestedMode, context),
    runRoot: runner.runRoot,
    logUrl: runner.logUrl,
    github,
    host: { scratch, env: process.env, privateDirectories: runner.privateDirectories, dockerState },
    vault: log.vault,
    cancellation: cancellation.signal,
    head: null,
  });
  await reportRunResult(result, context);
  return result;
}

/** Restores the run directory unless the run is new. A re-run never starts a run: it resumes that of its first attempt. */
async function resolveRunMode(
  runId: string,
  { kind, approval, shouldWait }: RequestedRunMode,
  context: ActionContext,
): Promise<RunMode> {
  const { runner, inputs, log, cancellation } = context;
  const run = { runId, directory: join(runner.runRoot, runId) };
  if (kind === "run" && runner.attempt === 1) {
    if (!existsSync(run.directory)) recordJobAttempt(run, [], runner);
    return { kind };
  }
  log.startSection("The run's earlier attempts");
  const { restoreRunDirectory } = await import("../artifacts/restore-run.ts");
  return {
    kind: kind === "run" ? "resume" : kind,
    approval,
    shouldWait,
    receipt: inputs.receipt ? Buffer.from(inputs.receipt) : null,
    historyLossReason: await raceWithAbort(restoreRunDirectory(run, context), cancellation.signal),
  };
}

async function reportRunResult(result: RunResult, { runner, log }: ActionContext): Promise<void> {
  setOutput("status", result.status);
  setOutput("pr-url", result.pullRequestUrl);
  setOutput("run-dir", result.runDirectory);
  setOutput("total-tokens", result.usage.totalTokens);
  setOutput("cost-usd", result.usage.costUsd?.toFixed(6));
  setOutput("approval-digest", result.hold?.digest);
  setOutput(
    "goals",
    result.goals.flatMap(({ id, holds }) => (holds ? id : [])),
  );
  if (result.patch && result.externalEffects !== "confirmed") {
    log.startSection("The unpublished change, as a command that applies it");
    log.logLine(buildApplyPatchCommand(readFileSync(result.patch)));
  }
  log.writeAnnotations(result.diagnostics);
  await log.writeReport([...buildRunReport(result, runner.logUrl), ...buildPendingChangeBlocks(result)]);
}
