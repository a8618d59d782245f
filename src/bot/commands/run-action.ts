import type { Diagnostic } from "../../core/diagnostic.ts";
import type { Plan } from "../../core/plan.ts";
import type { RunInput } from "../../core/run-input.ts";
import type { RunApproval, RunMode } from "../../engine/context.ts";
import { collectIssueContext } from "../context/issue.ts";
import { collectPullRequestContext } from "../context/pull-request.ts";
import {
  MAX_ANSWERED_THREADS,
  THREAD_REPLY_SECTION,
  type ReviewThreadReference,
} from "./addressed-threads.ts";
import type { CommentCommandContext } from "./command-context.ts";
import { collectPullRequestFeedback } from "./feedback.ts";
import { buildGuidanceSections } from "./guidance.ts";
import type { PostedRunRecord } from "./thread.ts";
import { throwUsageError } from "./usage-error.ts";

export interface RunCommandAction {
  kind: RunMode["kind"];
  config: string;
  guidance: string;
  runInput: RunInput;
  warnings: Diagnostic[];
  /** The run to resume or reconcile. Null for a new run. */
  runId: string | null;
  /** The digest to store in the comment's run record. */
  digest: string | null;
  approval: RunApproval | null;
  /** The review threads that the agent receives, to which the run may reply. */
  threads: ReviewThreadReference[];
  /** Creates a new run instead, if the task's current Plan cannot resume the stored run. */
  fallback?: { canResume: (plan: Plan) => boolean; createNewRunAction: () => Promise<RunCommandAction> };
}

/** On a pull request, `run` is a revision too. It needs no feedback, since the task's goal is the request. */
export async function buildNewRunAction(
  config: string,
  guidance: string,
  verb: "run" | "revise",
  context: CommentCommandContext,
): Promise<RunCommandAction> {
  const { event, change, repository } = context;
  const baseAction = { kind: "run", config, guidance, runId: null, digest: null, approval: null } as const;
  const guidanceSections = buildGuidanceSections(guidance);
  const trigger = { time: event.time, isByPerson: true };
  if (!change && verb === "run") {
    const issueContext = await collectIssueContext(repository, event.issue, trigger);
    return {
      ...baseAction,
      warnings: issueContext.warnings,
      threads: [],
      runInput: {
        material: [...guidanceSections, ...issueContext.promptSections],
        issue: getIssueReference(context),
        revision: null,
      },
    };
  }

  if (!change?.pull) throwUsageError("`revise` changes a pull request. On an issue, use `/loopwright run`.");
  const { head, pull, isOpen } = change;
  if (pull.isFork)
    throwUsageError(
      "This pull request is from a fork, to which nothing is pushed. `/loopwright check` can still review it.",
    );
  if (!isOpen) throwUsageError("This pull request is closed. Reopen it first.");
  const revision = { pullNumber: pull.number, head, targetBranch: pull.baseBranch };
  const [{ promptSections, threads, warnings }, pullContext] = await Promise.all([
    collectPullRequestFeedback(repository, pull.number, head, trigger),
    collectPullRequestContext(repository, revision, trigger),
  ]);
  const hasRequest = guidanceSections.length + promptSections.length > 0;
  if (verb === "revise" && !hasRequest)
    throwUsageError(
      "No job has failed and no review comment is unresolved, so say what to change: `/loopwright revise <guidance>`.",
    );
  const purposeSection = {
    title: "This run",
    text: `The files are those of an open pull request. Revise it ${hasRequest ? "as is asked below" : "to reach the goal"}.`,
  };
  return {
    ...baseAction,
    warnings: [...warnings, ...pullContext.warnings],
    threads: threads.slice(-MAX_ANSWERED_THREADS),
    runInput: {
      material: [
        purposeSection,
        ...pullContext.promptSections,
        ...guidanceSections,
        ...promptSections,
        ...(threads.length > 0 ? [THREAD_REPLY_SECTION] : []),
      ],
      issue: null,
      revision,
    },
  };
}

function getIssueReference({ change, event: { issue } }: CommentCommandContext): RunInput["issue"] {
  return change ? null : { number: issue.number, url: issue.html_url, title: issue.title };
}

export function buildResumeAction(
  kind: "resume" | "reconcile",
  { config, guidance, runId, digest, revision, threads = [] }: PostedRunRecord,
  context: CommentCommandContext,
): RunCommandAction {
  // The journal has the full RunInput. These fields are enough to look up the pull request if the journal is
  // lost.
  const runInput = { material: [], issue: getIssueReference(context), revision };
  return { kind, config, guidance, runId, digest, runInput, threads, warnings: [], approval: null };
}
