import type { RepositoryClient } from "../../github/client.ts";
import { isForbiddenError } from "../../github/errors.ts";
import type { GitHubBaseTree, TargetBaseTree } from "./base-tree.ts";
import type { ValidatedEdits } from "./policy.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import { quoteTruncated, explainMovedTarget, rejectPublication } from "./errors.ts";
import { buildCommitMessage } from "./commit-message.ts";
import { hasRequestTrailers, type GitHubCommit } from "./trailers.ts";
import { createGitHubTree } from "./tree.ts";

/** Creates `request.headBranch` at the commit `sha`. An existing branch is never moved. */
export async function createBranch(
  repository: RepositoryClient,
  request: PublicationRequest,
  sha: string,
  base: TargetBaseTree,
): Promise<void> {
  const { api, name } = repository;
  const { headBranch } = request;
  try {
    await api.git.createRef({ ...name, ref: `refs/heads/${headBranch}`, sha });
  } catch (error) {
    // The branch may have been created by a duplicate of the request, or by this call before its response was lost.
    const branch = await api.git.getRef({ ...name, ref: `heads/${headBranch}` }).catch(() => null);
    if (!branch && base.isBehind && isForbiddenError(error))
      rejectPublication(explainMovedTarget(error, "Start a new run from its tip."));
    if (!branch) throw error;
    const head = await api.git.getCommit({ ...name, commit_sha: branch.data.object.sha });
    if (!isRequestedCommit(request, head.data)) {
      rejectPublication(
        `The branch ${quoteTruncated(headBranch)} exists with other content, and is never moved. Use a new run id.`,
      );
    }
  }
}

/** Trailers alone prove nothing, since anyone who can push can write them. */
export function isRequestedCommit(request: PublicationRequest, commit: GitHubCommit): boolean {
  const parents = commit.parents.map(({ sha }) => sha).join();
  return (
    hasRequestTrailers(request, commit) &&
    commit.tree.sha === request.candidate.tree &&
    parents === request.baseCommit
  );
}

/** Creates an unreferenced commit with the verified tree, and returns its id. */
export async function writeCommit(
  repository: RepositoryClient,
  request: PublicationRequest,
  edits: ValidatedEdits,
  parents: string[],
  base: GitHubBaseTree,
): Promise<string> {
  const { candidate } = request;
  const tree = await createGitHubTree(repository, base, edits);
  if (tree !== candidate.tree) {
    rejectPublication(
      `The changes give tree ${tree} on GitHub, but ${candidate.tree} was verified. The request must list every change.`,
    );
  }
  // With no author or committer given, GitHub signs the commit.
  return (
    await repository.api.git.createCommit({
      ...repository.name,
      message: await buildCommitMessage(request),
      tree,
      parents,
    })
  ).data.sha;
}
