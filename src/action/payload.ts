import {
  toChangeUnderReview,
  type ChangeUnderReview,
  type PullRequestData,
} from "../bot/review/change-under-review.ts";
import type { WorkflowEvent } from "./runner.ts";

/** Returns the event's pull request or merge group, or null if it has neither. */
export function findChangeUnderReview({ payload }: WorkflowEvent): ChangeUnderReview | null {
  if (payload.pull_request) return toChangeUnderReview(payload.pull_request as PullRequestData);
  const group = payload.merge_group as { head_sha: string; base_sha: string } | undefined;
  return group ? { head: group.head_sha, base: group.base_sha, pull: null } : null;
}

/** Returns the commit to read configs from. It is never the untrusted head of a pull request or merge group. */
export function getConfigCommit(event: WorkflowEvent): string {
  return findChangeUnderReview(event)?.base ?? event.sha;
}

/** Returns true if the payload has a `workflow_run` whose head is not in this repository, such as a fork's. */
export function isFromForeignWorkflowRun({ payload }: WorkflowEvent): boolean {
  const workflowRun = payload.workflow_run as { head_repository?: { full_name?: string } } | null | undefined;
  return Boolean(workflowRun && workflowRun.head_repository?.full_name !== payload.repository?.full_name);
}
