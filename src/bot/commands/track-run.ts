import type { Plan } from "../../core/plan.ts";
import type { RunResult } from "../../core/result.ts";
import type { ReportBlock } from "../../report/document.ts";
import { buildPendingChangeBlocks } from "../../report/pending-change.ts";
import { buildRunReport } from "../../report/run.ts";
import type { ProgressLogger } from "../../util/progress-logger.ts";
import { computePlanFingerprint } from "../../plan/digest.ts";
import { buildProgressReply } from "./replies.ts";
import type { RunCommandAction } from "./run-action.ts";
import type { CommentRunRecord } from "./thread.ts";

/** GitHub allows a job 500 writes an hour, and the publisher needs some of them. */
const UPDATE_INTERVAL_MS = 20_000;

/** Writes the comment that replies to a command. No method rejects if GitHub refuses the write. */
export interface StatusCommentWriter {
  markRunning: (blocks: ReportBlock[], record: CommentRunRecord) => Promise<void>;
  update: (blocks: ReportBlock[], record: CommentRunRecord) => Promise<void>;
  finalize: (blocks: ReportBlock[], record: CommentRunRecord) => Promise<void>;
}

export interface TrackRunOptions {
  action: RunCommandAction;
  plan: Plan;
  runId: string;
  statusComment: StatusCommentWriter;
  log: ProgressLogger;
  job: { workflowRunId: number; attempt: number; logUrl: string };
}

/** Calls `executeRun`, and writes the run's record, its progress and finally its report to `statusComment`. */
export async function trackRunInComment(
  { action, plan, runId, statusComment, log, job }: TrackRunOptions,
  executeRun: (progress: ProgressLogger) => Promise<RunResult>,
): Promise<RunResult> {
  const { kind, config, guidance, runInput, digest, approval, threads } = action;
  const record: CommentRunRecord = {
    config,
    guidance,
    revision: runInput.revision,
    runId,
    workflowRunId: job.workflowRunId,
    ...computePlanFingerprint(plan),
    status: "running",
    next: "resume",
    digest,
    threads,
  };
  const title = `${approval ? "Publishing" : kind === "run" ? "Running" : "Resuming"} ${plan.name}`;
  await statusComment.markRunning(buildProgressReply(title, job.logUrl), record);
  const progress = createStageReporter(
    log,
    (stage) => void statusComment.update(buildProgressReply(title, job.logUrl, stage), record),
  );
  const result = await executeRun(progress).finally(() => progress[Symbol.dispose]());

  const { status, hold, isHistoryLost } = result;
  // A new command may be able to restore an artifact that a re-run had to reject.
  const next = result.next ?? (isHistoryLost && status === "blocked" && job.attempt > 1 ? "resume" : null);
  await statusComment.finalize(
    [...buildRunReport(result, job.logUrl, "comment"), ...buildPendingChangeBlocks(result)],
    { ...record, status, next, digest: hold?.digest ?? digest },
  );
  return result;
}

/** Forwards to `log`, and calls `onStage` with the latest section title at most once per `UPDATE_INTERVAL_MS`. */
function createStageReporter(
  log: ProgressLogger,
  onStage: (stage: string) => void,
): ProgressLogger & Disposable {
  let pendingStage: string | null = null;
  const timer = setInterval(() => {
    if (pendingStage !== null) onStage(pendingStage);
    pendingStage = null;
  }, UPDATE_INTERVAL_MS);
  return {
    startSection: (title): void => log.startSection((pendingStage = title)),
    logLine: (text): void => log.logLine(text),
    [Symbol.dispose]: (): void => clearInterval(timer),
  };
}
