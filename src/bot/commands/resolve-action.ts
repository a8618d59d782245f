import { formatSuggestion } from "../../config/document/suggestions.ts";
import { DIGEST_REMEDY, parseDigestPrefix } from "../../core/candidate.ts";
import type { Plan } from "../../core/plan.ts";
import { comparePlanFingerprint } from "../../plan/digest.ts";
import { listPullRequestCommits } from "../../publish/github/pull-request.ts";
import { getTrailer } from "../../publish/github/trailers.ts";
import type { ReportBlock } from "../../report/document.ts";
import type { CommentCommandContext } from "./command-context.ts";
import { COMMAND_VERBS, type CommentCommand } from "./parse.ts";
import { buildHelpReply, buildStatusReply } from "./replies.ts";
import { buildNewRunAction, buildResumeAction, type RunCommandAction } from "./run-action.ts";
import { findLastInactiveRun, isRunInProgress, requireInactiveRun } from "./run-progress.ts";
import { findPullRequestTask, parseTaskAndGuidance } from "./select-task.ts";
import type { PostedRunRecord } from "./thread.ts";
import { throwUsageError } from "./usage-error.ts";

export type CommandAction = RunCommandAction | { kind: "check" } | { kind: "reply"; blocks: ReportBlock[] };

/**
 * Resolves a command to the action to execute. Writes nothing. Throws a DiagnosticError if the command is not
 * applicable.
 */
export async function resolveCommandAction(
  { verb, rest }: CommentCommand,
  context: CommentCommandContext,
): Promise<CommandAction> {
  switch (verb) {
    case "run":
    case "revise": {
      const { task, guidance } = await parseTaskAndGuidance(rest, context);
      return buildNewRunAction(task.config, guidance, verb, context);
    }
    case "retry":
      return resolveRetryAction(rest, context);
    case "approve":
      return resolveApproveAction(rest, context);
    case "reconcile": {
      const lastRecord = await findLastInactiveRun(context);
      return lastRecord
        ? buildResumeAction("reconcile", lastRecord, context)
        : throwUsageError("No command has started a run here, so there is nothing to reconcile.");
    }
    case "check":
      return { kind: "check" };
    case "status": {
      const [lastRecord] = await context.thread.listRunRecords();
      return {
        kind: "reply",
        blocks: buildStatusReply(
          lastRecord,
          lastRecord !== undefined && (await isRunInProgress(lastRecord, context)),
        ),
      };
    }
    case "help":
      return { kind: "reply", blocks: buildHelpReply(await context.listTasks()) };
    default:
      return throwUsageError(
        `"${verb.slice(0, 40)}" is not a command. ${formatSuggestion(verb, COMMAND_VERBS)}`,
      );
  }
}

async function resolveRetryAction(rest: string, context: CommentCommandContext): Promise<CommandAction> {
  if (rest)
    throwUsageError("`retry` takes no guidance. Pass guidance to `/loopwright run` or `/loopwright revise`.");
  const lastRecord = await findLastInactiveRun(context);
  if (!lastRecord) {
    const task = await findPullRequestTask(await context.listTasks(), context);
    return task
      ? buildNewRunAction(task.config, "", "revise", context)
      : throwUsageError("No command has started a run here. Use `/loopwright run`.");
  }
  const createNewRunAction = (): Promise<RunCommandAction> =>
    buildNewRunAction(
      lastRecord.config,
      lastRecord.guidance,
      lastRecord.revision ? "revise" : "run",
      context,
    );
  if (lastRecord.next === "reconcile") return buildResumeAction("resume", lastRecord, context);
  const isAtLimit = lastRecord.status === "exhausted" || lastRecord.status === "expired";
  if ((lastRecord.next !== "resume" && !isAtLimit) || (await hasHeadMoved(lastRecord, context)))
    return createNewRunAction();
  const canResume = (plan: Plan): boolean => {
    const comparison = comparePlanFingerprint({ taskDigest: "", limits: {}, ...lastRecord }, plan);
    return comparison.kind === "compatible" && (lastRecord.next === "resume" || comparison.raised.length > 0);
  };
  return { ...buildResumeAction("resume", lastRecord, context), fallback: { canResume, createNewRunAction } };
}

/**
 * Returns true if a commit from outside the run has moved the head, so that the run's revision can never be
 * pushed.
 */
async function hasHeadMoved(
  { revision, runId }: PostedRunRecord,
  { change, repository }: CommentCommandContext,
): Promise<boolean> {
  if (!revision || revision.head === change?.head) return false;
  return !(await listPullRequestCommits(repository, revision.pullNumber)).some(
    (commit) => getTrailer(commit, "Run") === runId,
  );
}

async function resolveApproveAction(rest: string, context: CommentCommandContext): Promise<CommandAction> {
  const digest = parseDigestPrefix(rest.split(/\s/)[0]?.replaceAll("`", "") ?? "");
  const records = await context.thread.listRunRecords();
  const matchingRecord = digest && records.find((record) => record.digest?.startsWith(digest));
  if (matchingRecord)
    return {
      ...buildResumeAction("resume", await requireInactiveRun(matchingRecord, context), context),
      digest,
      approval: { digest, approver: context.event.login },
    };
  const [lastRecord] = records;
  const pendingApprovalHint =
    lastRecord?.next === "approve"
      ? `The change that is waiting is published by \`/loopwright approve ${lastRecord.digest ?? ""}\`.`
      : "No change is waiting here.";
  return throwUsageError(
    `${digest ? "No run here has offered a change with that digest." : DIGEST_REMEDY} ${pendingApprovalHint}`,
  );
}
