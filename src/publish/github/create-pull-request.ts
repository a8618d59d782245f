import type { RepositoryClient } from "../../github/client.ts";
import { formatGitHubError } from "../../github/errors.ts";
import type { TargetBaseTree } from "./base-tree.ts";
import { createBranch, writeCommit } from "./branch.ts";
import { isWrappedInMarkers } from "./description.ts";
import { listTaskPullRequests } from "./existing-pull-requests.ts";
import { acquirePublishLock } from "./lock.ts";
import type { ValidatedEdits } from "./policy.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import { openPullRequest, type OpenPullRequestOutcome } from "./pull-request.ts";
import { rejectPublication } from "./errors.ts";

interface CreatePullRequestOptions {
  signal?: AbortSignal;
  /** Called before the request that opens the pull request is sent. */
  onPublishStart: () => void;
}

/**
 * Writes the commit and the head branch of `request`, and opens its pull request. A marked `request.body` is one that
 * later runs of the task update, so that pull request is opened under the task's lock, and only if no other is open.
 */
export async function createPullRequest(
  repository: RepositoryClient,
  request: PublicationRequest,
  edits: ValidatedEdits,
  base: TargetBaseTree,
  { signal, onPublishStart }: CreatePullRequestOptions,
): Promise<OpenPullRequestOutcome> {
  const { task } = request;
  const sha = await writeCommit(repository, request, edits, [request.baseCommit], base);
  if (task === undefined || !isWrappedInMarkers(request.body)) {
    await createBranch(repository, request, sha, base);
    onPublishStart();
    return openPullRequest(repository, request);
  }

  const lock = await acquirePublishLock(repository, request, base.targetTip, signal);
  let mayStillOpen = false;
  try {
    await assertNoOpenPullRequest(repository, request, task);
    await createBranch(repository, request, sha, base);
    onPublishStart();
    mayStillOpen = true;
    const result = await openPullRequest(repository, request);
    mayStillOpen = result.outcome === "failed";
    if (lock.state === "acquired" || result.outcome !== "succeeded") return result;
    const reason = `Concurrent runs could each open a pull request. Allow refs under refs/loopwright/locks/. ${formatGitHubError(lock.error)}`;
    return { ...result, reason };
  } finally {
    // A POST with an unknown outcome can take effect until the lock expires.
    if (lock.state === "acquired" && !mayStillOpen) await lock.release();
  }
}

async function assertNoOpenPullRequest(
  repository: RepositoryClient,
  { targetBranch, headBranch, runId }: PublicationRequest,
  task: string,
): Promise<void> {
  const branches = { targetBranch, headBranchPrefix: headBranch.slice(0, -runId.length) };
  const pulls = await listTaskPullRequests(repository, task, branches, "open");
  const other = pulls.find(({ branch }) => branch !== headBranch);
  if (other)
    rejectPublication(
      `Another run of this task opened pull request #${other.number}. Resume this run to update it.`,
    );
}
