import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getErrorMessage, DiagnosticError } from "../../core/diagnostic.ts";
import type { ActionContext } from "../context.ts";
import { getServiceUnavailableReason, WorkflowArtifactClient, uploadDirectoryArtifact } from "./client.ts";
import {
  getArtifactName,
  recordJobAttempt,
  readJobAttempts,
  scheduleArtifactUpload,
  type StoredRunLocation,
} from "./job-attempts.ts";

/** Downloads the run directory and claims the run for this job. Returns null, or the reason why the history is lost. */
export async function restoreRunDirectory(
  run: StoredRunLocation,
  context: ActionContext,
): Promise<string | null> {
  const { runner, inputs, log } = context;
  const artifacts = new WorkflowArtifactClient(inputs.token, runner);
  const unavailableReason = getServiceUnavailableReason(runner);
  // An earlier step of this job may have created the directory.
  const historyLossReason = existsSync(run.directory)
    ? null
    : (unavailableReason ?? (await downloadLatestRunDirectory(run, artifacts, context)));
  const attempts = readJobAttempts(run.directory);
  if (attempts.length === 0) {
    log.logLine(historyLossReason ?? "");
    // The name is outside the numbered sequence, so that it cannot shadow a journal that a later job may find.
    scheduleArtifactUpload({
      name: `loopwright-${run.runId}-lookup.${randomBytes(4).toString("hex")}`,
      directory: run.directory,
    });
    return historyLossReason ?? "The run directory has no record of its job attempts.";
  }
  if (!unavailableReason) await claimRun(getClaimArtifactName(run, attempts.length + 1), artifacts, context);
  recordJobAttempt(run, attempts, runner);
  return null;
}

function getClaimArtifactName({ runId }: StoredRunLocation, attemptNumber: number): string {
  return `${getArtifactName(runId, attemptNumber)}.claim`;
}

/** Downloads the last job attempt's artifact to `run.directory`. Returns null, or the reason why it is unusable. */
async function downloadLatestRunDirectory(
  run: StoredRunLocation,
  artifacts: WorkflowArtifactClient,
  { runner, scratch }: ActionContext,
): Promise<string | null> {
  let attemptCount = 1;
  const downloadDirectory = join(scratch, "artifact");
  try {
    while ((await artifacts.listByName(getClaimArtifactName(run, attemptCount + 1))).length > 0)
      attemptCount += 1;
    const name = getArtifactName(run.runId, attemptCount);
    const matches = await artifacts.listByName(name);
    const artifact = matches.find(({ isTrusted }) => isTrusted);
    if (!artifact) {
      if (matches.length > 0)
        return `The artifact ${name} has expired, or is from another branch than this one or the default.`;
      if (attemptCount > 1)
        return `Artifact "${name}" was not found. The job that claimed run "${run.runId}" is still running, or exited before uploading it.`;
      const permissionHint = artifacts.canListOtherRuns
        ? ""
        : " To find an artifact of another workflow run, the job needs `actions: read`.";
      return `There is no artifact ${name}: the earlier attempt ended before the run began, or "Re-run all jobs" has deleted it.${permissionHint}`;
    }
    await artifacts.downloadArtifact(artifact, downloadDirectory);
  } catch (error) {
    const remedy = `Try again in a new workflow run: \`mode: resume\` with \`run-id: ${run.runId}\`, or the same command in a new comment.`;
    throw new DiagnosticError(
      "STATE_UNAVAILABLE",
      `The run's artifact could not be read (${getErrorMessage(error)}). ${remedy}`,
    );
  }

  const attempts = readJobAttempts(downloadDirectory);
  if (attempts.length !== attemptCount || !existsSync(join(downloadDirectory, "journal.jsonl")))
    return "The run's artifact does not contain a complete run directory.";
  const lastRecordedAttempt =
    attempts.findLast(({ workflowRunId }) => workflowRunId === runner.workflowRunId)?.attempt ?? 0;
  if (lastRecordedAttempt < runner.attempt - 1)
    return `The run's artifact has no record of attempt ${runner.attempt - 1} of this workflow run. If that attempt did no work, start a new workflow run with \`mode: resume\`.`;
  mkdirSync(dirname(run.directory), { recursive: true });
  renameSync(downloadDirectory, run.directory);
  return null;
}

/**
 * Uploads the claim artifact `name` before any work. It is a lock against concurrent jobs, and the record of a job
 * that exits without uploading its run directory.
 */
async function claimRun(
  name: string,
  artifacts: WorkflowArtifactClient,
  { runner, scratch }: ActionContext,
): Promise<void> {
  const busyError = new DiagnosticError(
    "OWNER_BUSY",
    `Another job has just claimed the run with the artifact ${name}. Wait for that job to end.`,
  );
  const directory = mkdtempSync(join(scratch, "claim-"));
  writeFileSync(join(directory, "owner.txt"), `${runner.logUrl}/attempts/${runner.attempt}\n`);
  const id = await uploadDirectoryArtifact(name, directory).catch((error: unknown) => {
    if (getErrorMessage(error).includes("(409)")) throw busyError;
    throw new DiagnosticError(
      "STATE_UNAVAILABLE",
      `Could not upload ${name} (${getErrorMessage(error)}), without which the run cannot be resumed safely. Try again.`,
    );
  });
  // Names are unique only within a workflow run. Across workflow runs, the claim with the lowest id wins.
  if ((await artifacts.listByName(name)).some((claim) => claim.id < id)) throw busyError;
}
