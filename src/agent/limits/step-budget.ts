import { contentText, type Message } from "@earendil-works/pi-ai";
import {
  BudgetExceededError,
  formatAmount,
  getLimitCode,
  sumCallCosts,
  type BudgetLimit,
} from "../../budget/limits.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { KIB } from "../../core/limits.ts";
import { pluralize } from "../../util/text.ts";
import type { CallCost } from "../../journal/entry.ts";
import { logStepProgress } from "../step-context.ts";
import { compactTranscript, countMessagesToKeep } from "../context/compaction.ts";
import { measureFixedBytes } from "../context/context-budget.ts";
import { createUserMessage } from "../context/transcript.ts";
import { getContextBudget, type AgentSession } from "../session.ts";
import { resolveSubmission } from "../submission.ts";
import {
  hasUnfinishedStatus,
  formatWarningNotice,
  hasActiveNotice,
  RESET_NOTICE,
  SUBMISSION_NOTICE,
} from "./notices.ts";
import { getTimeLimits, isSubmissionDue } from "./time-limit.ts";

/** The agent is warned when this fraction of a limit is left for its work. */
const WARNING_FRACTION = 0.2;
/** The sizes to which a conversation may be compacted to fit the budget, without its prompt and tools. */
const WORK_COMPACTION_BYTES = [64 * KIB, 32 * KIB, 16 * KIB, 8 * KIB, 4 * KIB];
const MIN_COMPACTION_BYTES = 2 * KIB;
/** A compaction must reduce the next call's worst case at least to this fraction. */
const MAX_COMPACTION_RATIO = 0.9;

/**
 * Ends one run of a step within its limits. It warns the agent, compacts a conversation that no longer fits the
 * budget, and reserves one call for the submission. Notices are appended, so the cached prefix stays valid.
 */
export class StepBudget {
  readonly #session: AgentSession;
  readonly #startTime = performance.now();
  #hasStaleNotice: boolean;
  /** The error for the limit that the agent was last warned of. */
  #warning: DiagnosticError | null = null;
  /** Set once the agent has been told to submit. `replyCount` is the round's number of replies at that time. */
  #submission: { error: DiagnosticError; replyCount: number } | null = null;

  constructor(session: AgentSession) {
    const { trigger } = session.stepContext;
    this.#session = session;
    this.#hasStaleNotice =
      trigger.kind !== "format" && hasActiveNotice(session.transcript.conversation.messages);
  }

  /** Returns the worst case of the submission call, unless that call is due. */
  getReserve(): CallCost[] {
    const isSubmitting = this.#submission !== null || this.#session.stepContext.trigger.kind === "format";
    return isSubmitting ? [] : [this.computeMinWorstCase()];
  }

  /** Returns the worst case of a call on a fully compacted conversation. */
  computeMinWorstCase(): CallCost {
    return this.#computeWorstCase(MIN_COMPACTION_BYTES);
  }

  releaseReserve(): void {
    const { step, budgetTracker } = this.#session.stepContext;
    budgetTracker.releaseReserve(step.id);
  }

  /** Returns the notices to append before the next call, each only once. */
  takeNotices(): Message[] {
    const notices = this.#hasStaleNotice ? [RESET_NOTICE] : [];
    this.#hasStaleNotice = false;
    if (this.countReplies() > 0 && this.getReserve().length > 0) notices.push(...this.#checkLimits());
    return notices.map(createUserMessage);
  }

  countReplies(): number {
    return this.#session.transcript.round.messages.filter(({ role }) => role === "assistant").length;
  }

  /** Throws if the submission call for a time limit has been made. The BudgetTracker enforces the other limits. */
  assertTimeLeft(): void {
    const error = this.#submission?.error;
    if (error && !(error instanceof BudgetExceededError) && this.#hasUsedSubmissionCall()) throw error;
  }

  /** Changes the conversation after `error` so that another call can be attempted, or throws `error`. */
  async recoverFromBudgetError(error: BudgetExceededError): Promise<void> {
    const reserve = this.getReserve();
    if (this.#hasUsedSubmissionCall()) throw error;
    const sizes =
      reserve.length > 0 ? WORK_COMPACTION_BYTES : [...WORK_COMPACTION_BYTES, MIN_COMPACTION_BYTES];
    if (await this.#compactToFit(error, sizes, reserve)) return;
    if (reserve.length === 0 || this.countReplies() === 0) throw error;
    const message = createUserMessage(this.#requestSubmission(error));
    this.#session.transcript.append({ type: "message", message });
  }

  /** Throws the limit's error if the agent's last reply ends the step with incomplete work. */
  assertFinished(): void {
    const { stepContext, transcript } = this.#session;
    const error = this.#submission?.error ?? this.#warning;
    const reply = transcript.conversation.messages.at(-1);
    if (!error || reply?.role !== "assistant") return;
    const text = contentText(reply.content);
    if (!hasUnfinishedStatus(text) && (!this.#submission || this.#isResult(text))) return;
    // A conversation that ends with a reply would count as finished on resume.
    transcript.append({ type: "message", message: createUserMessage(RESET_NOTICE) });
    logStepProgress(stepContext, "stopped with incomplete work");
    throw error;
  }

  /** Returns true if `text`, the reply to the submission notice, can be the step's result. */
  #isResult(text: string): boolean {
    const { plan, step, options } = this.#session.stepContext;
    if (options.resultFormat === "report") return text.trim() !== "";
    const { status } = resolveSubmission(text, null, step.kind === "review");
    if (status === "malformed") return plan.submissionPath !== null;
    return (
      status === "completed" || status === "no_change" || (status === "failed" && step.kind === "review")
    );
  }

  #checkLimits(): string[] {
    const timeLimits = getTimeLimits(this.#session.stepContext, performance.now() - this.#startTime);
    const expired = timeLimits.find(isSubmissionDue);
    if (expired) return [this.#requestSubmission(expired.error)];
    if (this.#warning) return [];

    const timeLimit = timeLimits.find(({ maxMs, remainingMs }) => remainingMs <= maxMs * WARNING_FRACTION);
    if (timeLimit) {
      this.#warning = timeLimit.error;
      return [formatWarningNotice(pluralize(Math.floor(timeLimit.remainingMs / 1000), "second"))];
    }
    // The last working call and the submission call each need the minimum worst case.
    const lastCalls = [this.computeMinWorstCase(), this.computeMinWorstCase()];
    const { step, options, budgetTracker } = this.#session.stepContext;
    const limit = budgetTracker
      .getLimits(step.id, options.tokenLimit)
      .find(
        (limit) => limit.max - limit.spent - sumCallCosts(limit, lastCalls) <= limit.max * WARNING_FRACTION,
      );
    if (!limit) return [];
    this.#warning = createUnfinishedError(limit);
    return [formatWarningNotice(formatAmount(limit, Math.max(0, limit.max - limit.spent)))];
  }

  #requestSubmission(error: DiagnosticError): string {
    this.#submission = { error, replyCount: this.countReplies() };
    logStepProgress(this.#session.stepContext, "a limit is nearly reached, requesting the submission");
    return SUBMISSION_NOTICE;
  }

  #hasUsedSubmissionCall(): boolean {
    return this.#submission !== null && this.countReplies() > this.#submission.replyCount;
  }

  /** Compacts to the largest of `sizes` with which the refused call and `reserve` fit. Returns false if none does. */
  async #compactToFit(
    budgetError: BudgetExceededError,
    sizes: number[],
    reserve: CallCost[],
  ): Promise<boolean> {
    const { stepContext, modelClient, transcript } = this.#session;
    const { step, options, budgetTracker } = stepContext;
    const maxTokens = budgetError.worstCase.tokens * (reserve.length > 0 ? MAX_COMPACTION_RATIO : 1);
    const size = sizes.find((bytes) => {
      const worstCase = this.#computeWorstCase(bytes);
      const calls = [worstCase, ...reserve];
      return (
        worstCase.tokens < maxTokens && budgetTracker.canReserveCalls(step.id, options.tokenLimit, calls)
      );
    });
    if (size === undefined) return false;
    const contextBudget = getContextBudget(this.#session);
    const keptMessageCount = countMessagesToKeep(
      transcript.conversation.messages,
      Math.min(size / 2, contextBudget.keptMessageBytes),
    );
    if (keptMessageCount === null) return false;
    const summaryBytes = Math.min(size / 2, contextBudget.summaryBytes);
    await compactTranscript(transcript, modelClient, {
      keptMessageCount,
      summaryBytes,
      reserve: [this.#computeWorstCase(size), ...reserve],
    });
    return true;
  }

  #computeWorstCase(conversationBytes: number): CallCost {
    const { modelClient, transcript, tools } = this.#session;
    return modelClient.computeMinWorstCase(
      measureFixedBytes(transcript.conversation.prompt, tools) + conversationBytes,
    );
  }
}

function createUnfinishedError(limit: BudgetLimit): DiagnosticError {
  const { name, max } = limit;
  return new DiagnosticError(
    getLimitCode(limit),
    `The budget ${name} is ${max}, and the agent stopped near that limit with incomplete work. Raise ${name}, or narrow the task.`,
  );
}
