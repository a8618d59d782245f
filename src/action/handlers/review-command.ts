import { getIgnoreReason } from "../../bot/commands/comment-event.ts";
import { parseCommentCommand } from "../../bot/commands/parse.ts";
import { hasWriteAccess } from "../../bot/commands/permissions.ts";
import { resolveCommandAction } from "../../bot/commands/resolve-action.ts";
import {
  buildReviewUrl,
  fetchReviewEvent,
  getReviewText,
  resolveReviewCommand,
  wasEditedAfter,
  type ReviewEvent,
} from "../../bot/commands/review-event.ts";
import type { CommandRepository } from "../../bot/commands/command-repository.ts";
import { createWarningDiagnostic, DiagnosticError } from "../../core/diagnostic.ts";
import { formatGitHubError } from "../../github/errors.ts";
import type { ActionContext } from "../context.ts";
import { createOutcome, reportOutcome, skipEvent } from "../outcome.ts";
import { findChangeUnderReview } from "../payload.ts";
import { createCommandRepository, executeCommand, type AuthorizedCommand } from "./command.ts";
import { StatusComment, toStatusCommentTarget } from "./status-comment.ts";

const FORK_MESSAGE =
  "For a review of a fork's pull request, GitHub gives the job no secrets and a read-only token, so it can neither " +
  "run a command nor reply. Give the command in an ordinary comment on the pull request.";

/**
 * Executes or forwards the command in the event's review or inline comment, or else calls `skipCommand`. Returns the
 * step's exit code.
 */
export async function handleReviewEvent(
  context: ActionContext,
  skipCommand: (reason: string) => Promise<number>,
): Promise<number> {
  const { event, inputs, log } = context;
  if (findChangeUnderReview(event)?.pull?.isFork) {
    log.writeAnnotations([createWarningDiagnostic("CLI_USAGE", FORK_MESSAGE)]);
    return skipCommand("The command was not run, because the pull request is from a fork.");
  }
  const repository = createCommandRepository(context);
  const reviewEvent = event.payload as unknown as ReviewEvent;
  const command = await authorizeReviewCommand(reviewEvent, repository);
  if ("ignoreReason" in command) return skipCommand(command.ignoreReason);
  return inputs.mode === "forward"
    ? forwardReview(buildReviewUrl(reviewEvent), repository, context)
    : executeCommand(command, repository, context);
}

/** Executes the command at the dispatch input `review-url`. The input proves nothing, so every check is repeated. */
export async function handleForwardedReview(context: ActionContext): Promise<number> {
  const { runner, inputs, log } = context;
  const repository = createCommandRepository(context);
  const reviewEvent = await fetchReviewEvent(repository, inputs.reviewUrl);
  const ignoreReason = getIgnoreReason(reviewEvent);
  const command = ignoreReason ? { ignoreReason } : await authorizeReviewCommand(reviewEvent, repository);
  if ("ignoreReason" in command) return skipEvent(log, command.ignoreReason);
  // A pending review has no timestamp.
  if (!command.event.time || (await wasEditedAfter(repository, reviewEvent, command.event.time)))
    return skipEvent(log, "Only an unedited review is a command, since others can edit one.");

  // A re-run of the forwarding job starts a second workflow run, which must not spend a second budget.
  const { thread } = new StatusComment(context, toStatusCommentTarget(command.event), inputs.token);
  const record = await thread.readOwnRunRecord();
  if (record && record.workflowRunId !== runner.workflowRunId)
    return skipEvent(log, `Workflow run ${record.workflowRunId} has already executed this command.`);
  return executeCommand(command, repository, context);
}

async function authorizeReviewCommand(
  reviewEvent: ReviewEvent,
  repository: CommandRepository,
): Promise<AuthorizedCommand | { ignoreReason: string }> {
  const { id, body, user } = getReviewText(reviewEvent);
  const login = user?.login ?? "";
  if (!(await hasWriteAccess(repository, login)))
    return { ignoreReason: `${login} has no write access, so the review is ignored.` };
  const command = parseCommentCommand(body ?? "");
  if (!command) return { ignoreReason: "The review only quotes or mentions a command." };
  const event = await resolveReviewCommand(repository, reviewEvent, command.verb);
  if (!event)
    return {
      ignoreReason:
        "The review's body or an earlier inline comment has the same command, and its job runs it.",
    };
  const { api, name } = repository;
  return {
    event,
    resolveAction: (commandContext) => resolveCommandAction(command, commandContext),
    // The REST API has no reactions for a review's body.
    addReaction:
      reviewEvent.comment &&
      ((): Promise<unknown> =>
        api.reactions.createForPullRequestReviewComment({ ...name, comment_id: id, content: "eyes" })),
  };
}

/**
 * Starts this workflow on the default branch. A review's own job runs on `refs/pull/N/merge`, which an environment
 * that is restricted to the default branch rejects.
 */
async function forwardReview(
  reviewUrl: string,
  { api, name }: CommandRepository,
  { runner, inputs, log }: ActionContext,
): Promise<number> {
  const { workflowFile, defaultBranch = "main" } = runner;
  try {
    await api.actions.createWorkflowDispatch({
      ...name,
      workflow_id: workflowFile,
      ref: defaultBranch,
      inputs: { "review-url": reviewUrl, ...(inputs.dryRun && { "dry-run": "true" }) },
    });
  } catch (error) {
    throw new DiagnosticError(
      "CLI_USAGE",
      `Could not start ${workflowFile} on ${defaultBranch}. ${formatGitHubError(error)} Check that the job has \`actions: write\`, ` +
        `and that the workflow on ${defaultBranch} has the \`workflow_dispatch\` input \`review-url\`. Or give the command in an ordinary comment.`,
    );
  }
  return reportOutcome(log, createOutcome(`The command runs in a new workflow run on ${defaultBranch}`, []));
}
