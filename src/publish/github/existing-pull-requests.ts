import type { CandidateContent } from "../../core/candidate.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import { isGeneratedRunId } from "../../core/run-id.ts";
import type { RepositoryClient } from "../../github/client.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import {
  listPullRequestsByPrefix,
  type BranchFilter,
  type ExistingPullRequest,
} from "./pull-request-search.ts";
import { computeChangeDigest, isRunCommit, isReplaceableCommit, getTrailer } from "./trailers.ts";

const FOREIGN_COMMIT_REASON =
  "is open and has a revision or someone else's commit. Merge or close it so that the task can continue.";

/** Lists the unmerged pull requests that earlier runs of `task` opened. */
export async function listTaskPullRequests(
  repository: RepositoryClient,
  task: string,
  target: BranchFilter,
  state: "open" | "closed",
): Promise<ExistingPullRequest[]> {
  const pullRequests = await listPullRequestsByPrefix(
    repository,
    target,
    state === "open" ? state : "unmerged",
  );
  return pullRequests.filter(({ commits, branch }) => {
    const tasks = commits.flatMap((commit) => getTrailer(commit, "Task") ?? []);
    // One task's prefix can start with another's, so the branch name is used only if a user has removed the
    // trailers.
    return tasks.length > 0
      ? tasks.includes(task)
      : isGeneratedRunId(branch.slice(target.headBranchPrefix.length));
  });
}

/**
 * Returns an outcome if a user has pushed to the open pull request. The task is blocked until it is merged or
 * closed.
 */
export function findHumanModifiedPullRequest(
  task: string,
  [open]: ExistingPullRequest[],
): PublishOutcome | null {
  if (!open || open.commits.every((commit) => isReplaceableCommit(commit, task))) return null;
  return {
    state: "needless",
    url: open.url,
    reason: FOREIGN_COMMIT_REASON,
  };
}

/** Returns true if `result` of `decideFollowUp` reports a user's commit in the open pull request. */
export function hasForeignCommit(result: ReturnType<typeof decideFollowUp>): boolean {
  return "reason" in result && result.reason === FOREIGN_COMMIT_REASON;
}

/** Decides from the `earlier` pull requests whether `content` opens a pull request, updates one, or is redundant. */
export function decideFollowUp(
  { task, runId }: { task: string; runId: string },
  content: CandidateContent,
  earlier: Record<"open" | "closed", ExistingPullRequest[]>,
): PublishOutcome | Pick<PublicationRequest, "update"> {
  const ownPullRequest = [...earlier.open, ...earlier.closed].find(({ commits }) =>
    commits.some((commit) => isRunCommit(commit, { task, runId })),
  );
  // An earlier dispatch of this run succeeded. The publisher finds and confirms it.
  if (ownPullRequest)
    return ownPullRequest.branch.endsWith(runId)
      ? {}
      : { update: { pullNumber: ownPullRequest.number, expectedHead: ownPullRequest.head } };
  const changeDigest = computeChangeDigest(content);
  const hasSameChange = ({ commits, head }: ExistingPullRequest): boolean => {
    // Not only the head commit: a user may have merged the base into the branch before closing the pull request.
    const lastTaskCommit = commits.findLast((commit) => isReplaceableCommit(commit, task));
    const isSameTree = commits.some(({ sha, tree }) => sha === head && tree.sha === content.tree);
    return (
      isSameTree || (lastTaskCommit !== undefined && getTrailer(lastTaskCommit, "Change") === changeDigest)
    );
  };
  const [open] = earlier.open;
  const rejected = earlier.closed.find(hasSameChange);
  if (open && hasSameChange(open))
    return { state: "needless", url: open.url, reason: "is open with this very change." };
  if (rejected)
    return {
      state: "needless",
      url: rejected.url,
      reason: "offered this very change, and was closed unmerged.",
    };
  return (
    findHumanModifiedPullRequest(task, earlier.open) ??
    (open ? { update: { pullNumber: open.number, expectedHead: open.head } } : {})
  );
}
