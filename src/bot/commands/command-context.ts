import type { TaskConfigEntry } from "../../config/task-selection.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { formatGitHubError } from "../../github/errors.ts";
import { toChangeUnderReview, type ChangeUnderReview } from "../review/change-under-review.ts";
import type { CommandEvent } from "./command-event.ts";
import type { CommandRepository } from "./command-repository.ts";
import type { CommentThread } from "./thread.ts";

/** The issue or pull request on which a command was posted. */
export interface CommentCommandContext {
  event: CommandEvent;
  repository: CommandRepository;
  thread: CommentThread;
  /** Null on an issue. */
  change: (ChangeUnderReview & { isOpen: boolean }) | null;
  /** Lists the tasks of the default branch, or of the pull request's target branch. */
  listTasks: () => Promise<TaskConfigEntry[]>;
  workflowRunId: number;
}

/**
 * Reads a pull request's head once, and returns the tip of its target branch as `configCommit`. On an issue,
 * `change` and `configCommit` are null.
 */
export async function loadCommandContext(
  event: CommandEvent,
  repository: CommandRepository,
): Promise<Pick<CommentCommandContext, "event" | "repository" | "change"> & { configCommit: string | null }> {
  if (!event.issue.pull_request) return { event, repository, change: null, configCommit: null };
  try {
    const { data } = await repository.api.pulls.get({ ...repository.name, pull_number: event.issue.number });
    const targetRef = await repository.api.git.getRef({ ...repository.name, ref: `heads/${data.base.ref}` });
    return {
      event,
      repository,
      change: { ...toChangeUnderReview(data), isOpen: data.state === "open" },
      configCommit: targetRef.data.object.sha,
    };
  } catch (error) {
    const remedy =
      "Check that its target branch exists, and that the job has `pull-requests: write` and `contents: read`.";
    throw new DiagnosticError(
      "CHECKOUT_FAILED",
      `Could not read the pull request. ${formatGitHubError(error)} ${remedy}`,
    );
  }
}
