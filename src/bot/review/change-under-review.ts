import type { RepositoryClient } from "../../github/client.ts";
import { formatGitHubError, ignoreNotFound } from "../../github/errors.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { isFromFork } from "../../github/fork.ts";
import type { GitHubCommit } from "../../publish/github/trailers.ts";

/** Commits that are proposed for a branch: a pull request or a merge group. */
export interface ChangeUnderReview {
  head: string;
  base: string;
  pull: { number: number; headBranch: string; baseBranch: string; isFork: boolean } | null;
}

/** The fields of a pull request that webhook payloads and the REST API share. */
export interface PullRequestData {
  number: number;
  head: { ref: string; sha: string; repo: { full_name: string } | null };
  base: { ref: string; sha: string; repo: { full_name: string } | null };
}

export function toChangeUnderReview({ number, head, base }: PullRequestData): ChangeUnderReview {
  const isFork = isFromFork({ head, base });
  return {
    head: head.sha,
    base: base.sha,
    pull: { number, headBranch: head.ref, baseBranch: base.ref, isFork },
  };
}

export interface ChangeAncestry {
  /** The tip of the target branch, whose configs are trusted. */
  base: string;
  /** The commit that the change is diffed against. */
  mergeBase: string;
  /** The oldest of the proposed commits. */
  firstCommit: GitHubCommit | null;
}

export async function fetchChangeAncestry(
  { api, name }: RepositoryClient,
  { head, base, pull }: ChangeUnderReview,
): Promise<ChangeAncestry> {
  try {
    // The base commit in an event's payload can be days old.
    const ref =
      pull && (await api.git.getRef({ ...name, ref: `heads/${pull.baseBranch}` }).catch(ignoreNotFound));
    const tip = ref?.data.object.sha ?? base;
    // The API is used since a shallow fetch can yield a wrong merge base, and a full fetch can take minutes.
    const { data } = await api.repos.compareCommitsWithBasehead({
      ...name,
      basehead: `${tip}...${head}`,
      per_page: 1,
    });
    const [firstCommit] = data.commits;
    return {
      base: tip,
      mergeBase: data.merge_base_commit.sha,
      firstCommit: firstCommit ? { ...firstCommit.commit, parents: firstCommit.parents } : null,
    };
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    throw new DiagnosticError(
      "CHECKOUT_FAILED",
      `Could not compare commit ${head.slice(0, 7)} with its base. ${formatGitHubError(error)} ` +
        "Check that `github-token` has `contents: read`, and run again.",
    );
  }
}
