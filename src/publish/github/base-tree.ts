import { listParentPaths } from "../../util/glob.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { ignoreNotFound } from "../../github/errors.ts";
import { awaitAllSettledOrThrow } from "../../util/async.ts";
import type { ValidatedEdits } from "./policy.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import { quoteTruncated, rejectPublication } from "./errors.ts";

/** Part of a commit's tree, by path. `type` is `blob`, `tree`, or `commit` for a submodule. */
export type GitHubTreeListing = Map<string, { type: string; sha: string }>;

/** The tree that the edits are applied to. */
export interface GitHubBaseTree {
  tree: string;
  /** Includes every child of each directory that contains an edit. */
  listing: GitHubTreeListing;
}

export interface TargetBaseTree extends GitHubBaseTree {
  /** True if the target branch has commits after the base commit. */
  isBehind: boolean;
  targetTip: string;
}

/** Up to this many directories are read one by one, which costs the same in a repository of any size. */
const MAX_NON_RECURSIVE_READS = 8;

export async function readBaseTree(
  repository: RepositoryClient,
  commit: string,
  edits: ValidatedEdits,
): Promise<GitHubBaseTree> {
  const [{ data }, listing] = await awaitAllSettledOrThrow([
    repository.api.git.getCommit({ ...repository.name, commit_sha: commit }),
    listParentDirectories(repository, commit, [...edits.written.map(({ path }) => path), ...edits.deleted]),
  ]);
  return { tree: data.tree.sha, listing };
}

/** Reads the tree of `request.baseCommit`, which must be on the target branch. */
export async function readTargetBaseTree(
  repository: RepositoryClient,
  request: PublicationRequest,
  edits: ValidatedEdits,
): Promise<TargetBaseTree> {
  const [tip, base] = await awaitAllSettledOrThrow([
    getTipContainingBase(repository, request),
    readBaseTree(repository, request.baseCommit, edits),
  ]);
  return { ...base, isBehind: tip !== request.baseCommit, targetTip: tip };
}

/** Returns the tip of `targetBranch`. Throws unless `baseCommit` is that commit or an ancestor of it. */
async function getTipContainingBase(
  { api, name }: RepositoryClient,
  request: PublicationRequest,
): Promise<string> {
  const { baseCommit, targetBranch } = request;
  const target = await api.git.getRef({ ...name, ref: `heads/${targetBranch}` }).catch(ignoreNotFound);
  if (!target)
    rejectPublication(`The repository has no branch ${quoteTruncated(targetBranch)}. Correct targetBranch.`);
  const tip = target.data.object.sha;
  if (tip === baseCommit) return tip;
  // In this direction the comparison with an ancestor is empty, however far the branch has advanced.
  const basehead = `${tip}...${baseCommit}`;
  const comparison = await api.repos.compareCommitsWithBasehead({ ...name, basehead }).catch(ignoreNotFound);
  if (comparison?.data.status === "behind") return tip;
  return rejectPublication(
    `The base commit is not on ${quoteTruncated(targetBranch)}, so the pull request would include unverified commits. Start from a commit of that branch.`,
  );
}

async function listParentDirectories(
  { api, name }: RepositoryClient,
  commit: string,
  paths: string[],
): Promise<GitHubTreeListing> {
  const listing: GitHubTreeListing = new Map();
  const requiredDirectories = [...new Set(paths.flatMap(listParentPaths))];

  async function readTree(sha: string, prefix: string): Promise<void> {
    const descendants = requiredDirectories.filter((directory) => directory.startsWith(prefix));
    const tree = { ...name, tree_sha: sha };
    const exceedsReadLimit = descendants.length > MAX_NON_RECURSIVE_READS;
    const recursiveListing = exceedsReadLimit && (await api.git.getTree({ ...tree, recursive: "1" })).data;
    const data =
      recursiveListing && !recursiveListing.truncated ? recursiveListing : (await api.git.getTree(tree)).data;
    if (data.truncated)
      rejectPublication(
        `GitHub cannot list the directory ${quoteTruncated(prefix)}, which has too many entries.`,
      );
    for (const { path, type, sha } of data.tree) listing.set(prefix + path, { type, sha });
    if (data === recursiveListing) return;

    const readChild = async (child: string): Promise<void> => {
      const entry = listing.get(child);
      if (entry?.type === "tree") await readTree(entry.sha, `${child}/`);
    };
    const children = descendants.filter((directory) => !directory.includes("/", prefix.length));
    // GitHub limits the number of concurrent requests.
    if (exceedsReadLimit) for (const child of children) await readChild(child);
    else await awaitAllSettledOrThrow(children.map(readChild));
  }

  // GitHub accepts a commit's id in place of its tree's id.
  await readTree(commit, "");
  return listing;
}
