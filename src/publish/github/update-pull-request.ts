import type { RepositoryClient } from "../../github/client.ts";
import { isDefiniteFailure, isForbiddenError, rethrowIfInternal } from "../../github/errors.ts";
import { isFromFork } from "../../github/fork.ts";
import { readBaseTree, readTargetBaseTree } from "./base-tree.ts";
import { writeCommit } from "./branch.ts";
import { findSection, refreshEvidence, replaceMarkedSection } from "./description.ts";
import type { ValidatedEdits, PublisherPolicy } from "./policy.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import { listPullRequestCommits } from "./pull-request.ts";
import type { ReceiptOutcome } from "../protocol/receipt.ts";
import { quoteTruncated, explainPublishError, explainMovedTarget, rejectPublication } from "./errors.ts";
import {
  hasRequestTrailers,
  isRunCommit,
  isReplaceableCommit,
  isUnmodifiedTaskCommit,
  getTrailer,
  type GitHubCommit,
} from "./trailers.ts";

type UpdateTarget = NonNullable<PublicationRequest["update"]>;

type PullRequest = Awaited<ReturnType<RepositoryClient["api"]["pulls"]["get"]>>["data"];

const CLOSE_PULL_REQUEST_HINT = "Close the pull request, and the next run opens a new one.";

interface UpdatePullRequestOptions {
  policy: PublisherPolicy;
  /** Called before the request that moves the branch is sent. */
  onPublishStart: () => void;
}

interface PullRequestSnapshot {
  pull: PullRequest;
  commits: (GitHubCommit & { sha: string })[];
  expectedHead: string;
}

/** Reads the commits last, so that they include any commit that moved the head. */
export async function readPullRequest(
  repository: RepositoryClient,
  { pullNumber, expectedHead }: UpdateTarget,
): Promise<PullRequestSnapshot> {
  const { data: pull } = await repository.api.pulls.get({ ...repository.name, pull_number: pullNumber });
  return { pull, commits: await listPullRequestCommits(repository, pullNumber), expectedHead };
}

/**
 * Adds a commit with the verified tree to an open pull request. A change whose base is the pull request's head is a
 * revision, and keeps all existing commits. Any other change replaces the task's earlier change, but never a
 * user's.
 */
export async function updatePullRequest(
  repository: RepositoryClient,
  request: PublicationRequest,
  { pull, commits, expectedHead }: PullRequestSnapshot,
  edits: ValidatedEdits,
  { policy, onPublishStart }: UpdatePullRequestOptions,
): Promise<ReceiptOutcome> {
  const { api, name } = repository;
  const pull_number = pull.number;
  const { task, baseCommit, title, body } = request;
  const success: ReceiptOutcome = { outcome: "succeeded", url: pull.html_url };
  const isRequested = (commit: GitHubCommit): boolean =>
    hasRequestTrailers(request, commit) && isUnmodifiedTaskCommit(commit, task);
  const isRevision = baseCommit === expectedHead;
  const updateEvidence = async (): Promise<ReceiptOutcome> =>
    findSection(body, "evidence")
      ? editPullRequest(repository, pull, (current) => ({ body: refreshEvidence(current.body ?? "", body) }))
      : success;
  const requestedCommit = commits.find(isRequested);
  // An earlier duplicate may have stopped between the commit and the description.
  if (isRevision && requestedCommit?.sha === pull.head.sha && pull.state === "open" && !isFromFork(pull))
    return updateEvidence();
  if (requestedCommit) return success;
  if (commits.some((commit) => isRunCommit(commit, request)))
    rejectPublication(
      `This run has already added another change to pull request #${pull_number}. Use a new run id.`,
    );

  assertBranchUpdatable(pull, request, isRevision, policy);
  const head = commits.find(({ sha }) => sha === expectedHead);
  if (pull.state !== "open" || pull.head.sha !== expectedHead)
    rejectPublication(`Pull request #${pull_number} has changed since the run read it. Run again.`);
  const fastForward = (
    sha: string,
    explainError = explainContentsWriteError,
  ): Promise<ReceiptOutcome | null> => {
    onPublishStart();
    return fastForwardBranch(repository, pull.head.ref, sha, isRequested, explainError);
  };
  if (isRevision) {
    const base = await readBaseTree(repository, expectedHead, edits);
    const sha = await writeCommit(repository, request, edits, [expectedHead], base);
    return (await fastForward(sha)) ?? updateEvidence();
  }
  if (!head || !commits.every((commit) => isReplaceableCommit(commit, task)))
    rejectPublication(`Pull request #${pull_number} has someone else's commit, which is never overwritten.`);

  // With the newer base as the second parent, the pull request's diff is exactly the Candidate's.
  const earlierBase = getTrailer(head, "Base") ?? "";
  if (earlierBase !== baseCommit) {
    const { data } = await api.repos.compareCommitsWithBasehead({
      ...name,
      basehead: `${baseCommit}...${earlierBase}`,
    });
    if (data.status === "diverged")
      rejectPublication(`The base of pull request #${pull_number} was rewritten. ${CLOSE_PULL_REQUEST_HINT}`);
    if (data.status !== "behind")
      rejectPublication(
        `Pull request #${pull_number} is on a newer base than this run. Run again from the branch's tip.`,
      );
  }
  const parents = earlierBase === baseCommit ? [expectedHead] : [expectedHead, baseCommit];
  const base = await readTargetBaseTree(repository, request, edits);
  const sha = await writeCommit(repository, request, edits, parents, base);
  const failure = await fastForward(sha, (error) =>
    parents.length > 1 && isForbiddenError(error)
      ? explainMovedTarget(error, CLOSE_PULL_REQUEST_HINT)
      : explainContentsWriteError(error),
  );
  if (failure) return failure;
  return editPullRequest(repository, pull, (current) => ({
    // A title that differs from the last commit's subject is a person's.
    title: head.message.startsWith(`${current.title}\n`) ? title : current.title,
    body: replaceMarkedSection(current.body ?? "", body),
  }));
}

/** Applies `computeFields` to the pull request as it is now. The commit is published, so a failure is only a caveat. */
async function editPullRequest(
  { api, name }: RepositoryClient,
  { number: pull_number, html_url: url }: PullRequest,
  computeFields: (current: PullRequest) => { title?: string; body: string },
): Promise<ReceiptOutcome> {
  try {
    // Read again, since a person may have edited the text while the commit was written.
    const { data: current } = await api.pulls.get({ ...name, pull_number });
    const { title = current.title, body } = computeFields(current);
    if (title !== current.title || body !== current.body)
      await api.pulls.update({ ...name, pull_number, body, ...(title !== current.title && { title }) });
    return { outcome: "succeeded", url };
  } catch (error) {
    rethrowIfInternal(error);
    const reason = `The pull request keeps its old description. ${explainPublishError(error, "`pull-requests: write`")}`;
    return { outcome: "succeeded", url, reason };
  }
}

function explainContentsWriteError(error: unknown): string {
  return explainPublishError(error, "`contents: write`");
}

export function assertBranchUpdatable(
  pull: PullRequest,
  { task, targetBranch }: Pick<PublicationRequest, "task" | "targetBranch">,
  isRevision: boolean,
  policy: PublisherPolicy,
): void {
  const { number, head, base } = pull;
  const isTaskBranch =
    task !== undefined && policy.headBranchPrefixes.some((prefix) => head.ref.startsWith(prefix));
  if (isFromFork(pull) || base.ref !== targetBranch || !(isTaskBranch || isRevision))
    rejectPublication(`Pull request #${number} is not from a branch of this task.`);
  if (!isTaskBranch && !policy.allowOtherBranches)
    rejectPublication(
      `The publisher did not create the branch of pull request #${number}, and moves it only with allowOtherBranches.`,
    );
  if ([base.repo.default_branch, ...policy.targetBranches].includes(head.ref))
    rejectPublication(
      `Pull request #${number} is from ${quoteTruncated(head.ref)}, which only a merge may change.`,
    );
}

/** Moves `branch` to `sha`. Returns null if the branch then has the requested commit, and otherwise the failure. */
async function fastForwardBranch(
  { api, name }: RepositoryClient,
  branch: string,
  sha: string,
  isRequested: (commit: GitHubCommit) => boolean,
  explainError: (error: unknown) => string,
): Promise<ReceiptOutcome | null> {
  const ref = `heads/${branch}`;
  try {
    // Without `force`, GitHub rejects this if anyone has pushed since.
    await api.git.updateRef({ ...name, ref, sha });
    return null;
  } catch (error) {
    rethrowIfInternal(error);
    // The branch may have this commit despite the error, or the commit of a duplicate request on another replica.
    const tip = await api.git
      .getRef({ ...name, ref })
      .then(({ data }) => api.git.getCommit({ ...name, commit_sha: data.object.sha }))
      .catch(() => null);
    if (tip && isRequested(tip.data)) return null;
    const isCertain = tip && isDefiniteFailure(error);
    return { outcome: isCertain ? "not_executed" : "failed", reason: explainError(error) };
  }
}
