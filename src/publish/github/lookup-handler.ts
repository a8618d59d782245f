import type { RepositoryClient } from "../../github/client.ts";
import type { RequestLookup, RunLookup } from "../protocol/messages.ts";
import { listPullRequestCommits, listPullRequestsByHead } from "./pull-request.ts";
import type { ReceiptOutcome } from "../protocol/receipt.ts";
import { listPullRequestsByPrefix } from "./pull-request-search.ts";
import { getSettlementTime } from "./settlement-time.ts";
import { isRunCommit, getTrailer, type GitHubCommit } from "./trailers.ts";

/** Returns the outcome of a request or a run, from the state on GitHub. Writes nothing. */
export async function lookUpPublication(
  repository: RepositoryClient,
  lookup: RequestLookup | RunLookup,
): Promise<ReceiptOutcome> {
  // Read before the requests: a write that takes effect after them must not be reported as `not_executed`.
  const now = Date.now();
  const isExpectedCommit = (commit: GitHubCommit): boolean =>
    isRunCommit(commit, lookup) &&
    ("nonce" in lookup || getTrailer(commit, "Candidate") === lookup.candidateDigest);

  const headPullRequests = await listPullRequestsByHead(repository, lookup.headBranch);
  for await (const { url, commits } of iterateLookupPullRequests(repository, lookup, headPullRequests)) {
    if (commits.some(isExpectedCommit)) return { outcome: "succeeded", url };
  }
  if (headPullRequests[0]) {
    const reason = `Pull request #${headPullRequests[0].number} is from this run's branch, but no longer holds its commit. Review or close it; the run opens no other.`;
    return { outcome: "pending", reason };
  }
  if ("nonce" in lookup) return { outcome: "pending", reason: "No pull request holds a commit of this run." };
  const settledAt = getSettlementTime(lookup);
  return now > settledAt
    ? { outcome: "not_executed", reason: "The request has expired, and no pull request holds its commit." }
    : {
        outcome: "pending",
        reason: `No pull request holds the commit yet, but the request can take effect until ${new Date(settledAt).toISOString()}.`,
      };
}

type PullRequestCommits = { url: string; commits: GitHubCommit[] };

/** Yields the pull requests that could contain the run's commit, the most likely first. */
async function* iterateLookupPullRequests(
  repository: RepositoryClient,
  lookup: RequestLookup | RunLookup,
  headPullRequests: PullRequestCommits[],
): AsyncGenerator<PullRequestCommits> {
  yield* headPullRequests;
  const pull_number = "nonce" in lookup ? lookup.pullNumber : lookup.update?.pullNumber;
  if (pull_number) {
    const { data } = await repository.api.pulls.get({ ...repository.name, pull_number });
    yield { url: data.html_url, commits: await listPullRequestCommits(repository, pull_number) };
  } else if ("nonce" in lookup) {
    const { targetBranch, headBranch, runId } = lookup;
    const branches = { targetBranch, headBranchPrefix: headBranch.slice(0, -runId.length) };
    yield* await listPullRequestsByPrefix(repository, branches, "open");
    yield* await listPullRequestsByPrefix(repository, branches, "closed");
  }
}
