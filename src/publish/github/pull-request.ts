import type { RepositoryClient } from "../../github/client.ts";
import { isDefiniteFailure, isClientError, rethrowIfInternal } from "../../github/errors.ts";
import { isRequestedCommit } from "./branch.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import type { ReceiptOutcome } from "../protocol/receipt.ts";
import { explainPublishError } from "./errors.ts";
import { hasRequestTrailers, type GitHubCommit } from "./trailers.ts";

/** GitHub lists at most 250 commits of a pull request. */
export async function listPullRequestCommits(
  { github, api, name }: RepositoryClient,
  pull_number: number,
): Promise<(GitHubCommit & { sha: string })[]> {
  const commits = await github.paginate(api.pulls.listCommits, { ...name, pull_number, per_page: 100 });
  return commits.map(({ sha, commit, parents }) => ({ ...commit, sha, parents }));
}

/** Lists the pull requests whose head is `branch`, in any state. */
export async function listPullRequestsByHead(
  repository: RepositoryClient,
  branch: string,
): Promise<{ number: number; url: string; commits: GitHubCommit[] }[]> {
  const { api, name } = repository;
  const pulls = await api.pulls.list({
    ...name,
    state: "all",
    head: `${name.owner}:${branch}`,
    per_page: 100,
  });
  return Promise.all(
    pulls.data
      .filter(({ head }) => head.ref === branch)
      .map(async ({ number, html_url: url }) => ({
        number,
        url,
        commits: await listPullRequestCommits(repository, number),
      })),
  );
}

/** Returns the outcome that an existing pull request from `request.headBranch` implies, or null if there is none. */
export async function findExistingOutcome(
  repository: RepositoryClient,
  request: PublicationRequest,
): Promise<(ReceiptOutcome & { number?: number }) | null> {
  let outcome: ReceiptOutcome | null = null;
  for (const { commits, ...pull } of await listPullRequestsByHead(repository, request.headBranch)) {
    // Not only the head commit: users may have added commits since.
    if (commits.some((commit) => isRequestedCommit(request, commit)))
      return { outcome: "succeeded", ...pull };
    if (commits.length === 0)
      outcome = {
        outcome: "pending",
        reason: `This run has pull request #${pull.number}, of which GitHub lists no commits. If this persists, the branch was reset: close the pull request, and start a new run.`,
      };
    else if (outcome?.outcome !== "pending")
      outcome = commits.some((commit) => hasRequestTrailers(request, commit))
        ? {
            outcome: "failed",
            reason: `Pull request #${pull.number} names this change, but no longer holds its commit.`,
          }
        : {
            outcome: "not_executed",
            reason: `This run already has pull request #${pull.number}, with another change. Use a new run id.`,
          };
  }
  return outcome;
}

/** `createdNumber` is set if this request may have created the pull request, which then lacks its metadata. */
export type OpenPullRequestOutcome = ReceiptOutcome & { createdNumber?: number };

export async function openPullRequest(
  repository: RepositoryClient,
  request: PublicationRequest,
): Promise<OpenPullRequestOutcome> {
  const { title, body, headBranch: head, targetBranch: base, draft } = request;
  try {
    const pull = await repository.api.pulls.create({ ...repository.name, title, body, head, base, draft });
    return { outcome: "succeeded", url: pull.data.html_url, createdNumber: pull.data.number };
  } catch (error) {
    rethrowIfInternal(error);
    // GitHub may have applied the POST before it failed, or a duplicate request did. So read the state, and never
    // resend.
    const found = await findExistingOutcome(repository, request).catch(() => null);
    if (found?.number && !isClientError(error)) return { ...found, createdNumber: found.number };
    if (found) return found;
    const reason = explainPublishError(error, "`pull-requests: write`");
    // GitHub has no error code for this case.
    const isCertain = isDefiniteFailure(error) && !reason.includes("already exists");
    return { outcome: isCertain ? "not_executed" : "failed", reason };
  }
}
