import { existsSync } from "node:fs";
import { getInput, getState } from "@actions/core";
import { getErrorMessage, createWarningDiagnostic, type Diagnostic } from "../core/diagnostic.ts";
import { cleanUpScratch } from "../sandbox/cleanup.ts";
import type { PendingArtifactUpload } from "./artifacts/job-attempts.ts";
import { githubContext } from "./github-context.ts";
import type { RunningCommandState } from "./handlers/status-comment.ts";
import { ActionLogger } from "./logger.ts";
import { RUN_RECORD_STATE_KEY, Runner, TEMP_DIRECTORY_STATE_KEY, UPLOAD_STATE_KEY } from "./runner.ts";

/**
 * Runs after the main step, however that ended. Uploads the run directory, and removes the containers and files
 * that a killed main step left.
 */
export async function runPostStep(): Promise<number> {
  const runner = new Runner(githubContext, process.env);
  const scratch = getState(TEMP_DIRECTORY_STATE_KEY);
  const uploadJson = getState(UPLOAD_STATE_KEY);
  const recordJson = getState(RUN_RECORD_STATE_KEY);
  const warnings = await Promise.all([
    existsSync(scratch) ? cleanUpScratch(scratch) : [],
    uploadJson ? uploadRunDirectory(JSON.parse(uploadJson) as PendingArtifactUpload, runner) : [],
  ]);
  const log = new ActionLogger();
  log.writeAnnotations(warnings.flat());
  if (recordJson) await reportKilledJob(JSON.parse(recordJson) as RunningCommandState, runner, log);
  return 0;
}

async function reportKilledJob(
  { target, record }: RunningCommandState,
  runner: Runner,
  log: ActionLogger,
): Promise<void> {
  const [{ StatusComment }, { buildInterruptedReply }] = await Promise.all([
    import("./handlers/status-comment.ts"),
    import("../bot/commands/replies.ts"),
  ]);
  const statusComment = new StatusComment({ runner, log }, target, getInput("github-token"));
  await statusComment.update(buildInterruptedReply(runner.logUrl), { ...record, status: "cancelled" });
}

/** Returns a warning if `directory` could not be uploaded. */
async function uploadRunDirectory(
  { name, directory }: PendingArtifactUpload,
  runner: Runner,
): Promise<Diagnostic[]> {
  if (!existsSync(directory)) return [];
  const { getServiceUnavailableReason, uploadDirectoryArtifact } = await import("./artifacts/client.ts");
  const failureReason =
    getServiceUnavailableReason(runner) ??
    (await uploadDirectoryArtifact(name, directory).then(
      () => null,
      (error: unknown) => `The upload failed: ${getErrorMessage(error)}`,
    ));
  if (failureReason === null) return [];
  const message = `The run directory was not uploaded, so no later job can resume this run. ${failureReason}`;
  return [createWarningDiagnostic("ARTIFACT_UNAVAILABLE", message)];
}
