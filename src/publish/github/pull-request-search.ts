import type { PublicationTarget } from "../../core/plan.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { awaitAllSettledOrThrow } from "../../util/async.ts";
import { ignoreNotFound, REPLICATION_DELAYS_MS } from "../../github/errors.ts";
import { isFromFork } from "../../github/fork.ts";
import { retryOnResult } from "../../util/backoff.ts";
import { listPullRequestCommits } from "./pull-request.ts";
import type { GitHubCommit } from "./trailers.ts";

export interface ExistingPullRequest {
  number: number;
  url: string;
  branch: string;
  head: string;
  commits: (GitHubCommit & { sha: string })[];
}

export type BranchFilter = Pick<PublicationTarget, "targetBranch" | "headBranchPrefix">;

const PAGE_SIZE = 100;
/** Closed pull requests are searched in the latest `pageCount` pages, and of those the latest `matchCount` are read. */
const CLOSED_SEARCH_LIMITS = { pageCount: 5, matchCount: 20 };
const MAX_CONCURRENT_REQUESTS = 4;
const MAX_LISTED_COMMITS = 250;

type PullRequestList = Awaited<ReturnType<RepositoryClient["api"]["pulls"]["list"]>>["data"];

/** Lists the pull requests whose head branch starts with `headBranchPrefix`, latest first, excluding forks. */
export async function listPullRequestsByPrefix(
  repository: RepositoryClient,
  { targetBranch, headBranchPrefix }: BranchFilter,
  state: "open" | "closed" | "unmerged",
): Promise<ExistingPullRequest[]> {
  const matches = (
    await listPullRequestsByBase(repository, targetBranch, state === "open" ? state : "closed")
  )
    .filter((pull) => !isFromFork(pull) && pull.head.ref.startsWith(headBranchPrefix))
    .filter(({ merged_at }) => state !== "unmerged" || !merged_at)
    .slice(0, state === "open" ? Infinity : CLOSED_SEARCH_LIMITS.matchCount);
  const pullRequests: ExistingPullRequest[] = [];
  while (pullRequests.length < matches.length) {
    const batch = matches
      .slice(pullRequests.length, pullRequests.length + MAX_CONCURRENT_REQUESTS)
      .map(async ({ number, html_url: url, head }) => ({
        number,
        url,
        branch: head.ref,
        head: head.sha,
        commits: await (state === "open"
          ? readCommits(repository, number, head.sha)
          : listPullRequestCommits(repository, number)),
      }));
    pullRequests.push(...(await awaitAllSettledOrThrow(batch)));
  }
  return pullRequests;
}

/** Reads the commits of a pull request, again while they lack `headSha`: GitHub lists a new commit with a delay. */
async function readCommits(
  repository: RepositoryClient,
  pullNumber: number,
  headSha: string,
): Promise<ExistingPullRequest["commits"]> {
  const commits = await retryOnResult(
    () => listPullRequestCommits(repository, pullNumber).catch(ignoreNotFound),
    (listed) => listed?.length !== MAX_LISTED_COMMITS && !listed?.some(({ sha }) => sha === headSha),
    { delaysMs: REPLICATION_DELAYS_MS },
  );
  return commits ?? [];
}

async function listPullRequestsByBase(
  { api, name }: RepositoryClient,
  base: string,
  state: "open" | "closed",
): Promise<PullRequestList> {
  const readPage = async (page: number): Promise<PullRequestList> =>
    (
      await api.pulls.list({
        ...name,
        state,
        base,
        sort: "updated",
        direction: "desc",
        per_page: PAGE_SIZE,
        page,
      })
    ).data;
  // Most repositories have one page.
  const pages = [await readPage(1)];
  while (
    pages.at(-1)?.length === PAGE_SIZE &&
    (state === "open" || pages.length < CLOSED_SEARCH_LIMITS.pageCount)
  ) {
    const next = Array.from({ length: MAX_CONCURRENT_REQUESTS }, (_, index) =>
      readPage(pages.length + index + 1),
    );
    pages.push(...(await awaitAllSettledOrThrow(next)));
  }
  return pages.flat();
}
