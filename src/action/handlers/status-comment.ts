import { saveState } from "@actions/core";
import type { CommandEvent } from "../../bot/commands/command-event.ts";
import { CommentThread, type CommentRunRecord } from "../../bot/commands/thread.ts";
import type { StatusCommentWriter } from "../../bot/commands/track-run.ts";
import { toCommentError } from "../../github/comment.ts";
import type { ReportBlock } from "../../report/document.ts";
import type { ActionContext } from "../context.ts";
import type { ActionLogger } from "../logger.ts";
import { buildOutcomeBlocks, reportOutcome, type ActionOutcome } from "../outcome.ts";
import { RUN_RECORD_STATE_KEY } from "../runner.ts";

export interface StatusCommentTarget {
  /** The number of the issue or pull request. */
  number: number;
  isPullRequest: boolean;
  commandId: string;
}

/** What the post step needs to update the status comment of a killed job. */
export interface RunningCommandState {
  target: StatusCommentTarget;
  record: CommentRunRecord;
}

export function toStatusCommentTarget({ issue, id }: CommandEvent): StatusCommentTarget {
  return { number: issue.number, isPullRequest: Boolean(issue.pull_request), commandId: id };
}

/** The single comment that replies to a command. A failed write logs one warning and does not stop the command. */
export class StatusComment implements StatusCommentWriter {
  readonly thread: CommentThread;
  readonly #log: ActionLogger;
  readonly #target: StatusCommentTarget;
  readonly #isRerun: boolean;
  #hasWarned = false;

  constructor(
    { runner, log }: Pick<ActionContext, "runner" | "log">,
    target: StatusCommentTarget,
    token: string,
    signal?: AbortSignal,
  ) {
    const { apiUrl, repository } = runner;
    const { number, commandId } = target;
    this.thread = new CommentThread({ token, apiUrl, signal, repository, number }, commandId, log.vault);
    this.#log = log;
    this.#target = target;
    this.#isRerun = runner.attempt > 1;
  }

  async update(blocks: ReportBlock[], record: CommentRunRecord | null = null): Promise<void> {
    await this.thread.writeStatusComment(blocks, record).catch((error: unknown) => {
      const { diagnostic } = toCommentError(
        error,
        "the thread",
        "The report is in the job's summary.",
        this.#target.isPullRequest ? "pull-requests" : "issues",
      );
      if (!this.#hasWarned) this.#log.writeAnnotations([{ ...diagnostic, severity: "warning" }]);
      this.#hasWarned = true;
    });
  }

  /** Also saves `record` for the post step, which reports the job as killed unless `finalize` has cleared it. */
  async markRunning(blocks: ReportBlock[], record: CommentRunRecord): Promise<void> {
    saveState(
      RUN_RECORD_STATE_KEY,
      JSON.stringify({ target: this.#target, record } satisfies RunningCommandState),
    );
    await this.update(blocks, record);
  }

  async finalize(blocks: ReportBlock[], record: CommentRunRecord | null = null): Promise<void> {
    await this.update(blocks, record);
    saveState(RUN_RECORD_STATE_KEY, "");
  }

  /** Reports a command that produced no run result, and returns the step's exit code. */
  async finalizeWithOutcome(outcome: ActionOutcome): Promise<number> {
    // A failed re-run must not erase the run record of the first attempt.
    const record = this.#isRerun ? await this.thread.readOwnRunRecord().catch(() => null) : null;
    await this.finalize(buildOutcomeBlocks(outcome), record);
    return reportOutcome(this.#log, outcome);
  }
}
