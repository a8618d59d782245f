import type { FileChange } from "../../core/candidate.ts";
import { listParentPaths } from "../../util/glob.ts";
import type { GitObjectStore } from "./object-store.ts";

export interface TreeMergeResult {
  tree: string;
  /** On a conflict, the changes of `theirs` that were not applied. The others are in `tree`. */
  conflict: { paths: string[]; patch: string } | null;
}

/** Merges `ours` and `theirs` with `start` as the merge base. The result never contains conflict markers. */
export async function mergeTrees(
  store: GitObjectStore,
  start: string,
  ours: string,
  theirs: string,
): Promise<TreeMergeResult> {
  if (ours === start) return { tree: theirs, conflict: null };
  const config = {
    "user.name": "Loopwright",
    "user.email": "loopwright@localhost",
    "merge.directoryRenames": "false",
  };
  const createCommit = (...args: string[]): Promise<string> =>
    store.git.runForText(["commit-tree", "-m", "-", ...args], { config });
  const parent = await createCommit(start);
  const commits = await Promise.all([createCommit("-p", parent, ours), createCommit("-p", parent, theirs)]);
  const { exitCode, stdout } = await store.git.run(["merge-tree", "--write-tree", ...commits], {
    config,
    allowedExitCodes: [1],
  });
  if (exitCode === 0) return { tree: stdout.toString().trim(), conflict: null };

  const [ourChanges, allTheirChanges, differences] = await Promise.all([
    store.diffTrees(start, ours),
    store.diffTrees(start, theirs),
    store.diffTrees(ours, theirs),
  ]);
  // A change that both sides made identically is already in `ours`.
  const differing = new Set(differences.map(({ path }) => path));
  const theirChanges = allTheirChanges.filter(({ path }) => differing.has(path));
  const files = new Set(ourChanges.map(({ path }) => path));
  const directories = new Set([...files].flatMap(listParentPaths));
  const isConflicting = ({ path }: FileChange): boolean =>
    directories.has(path) || [path, ...listParentPaths(path)].some((prefix) => files.has(prefix));
  const conflicts = theirChanges.filter(isConflicting);
  const patch = await store.createPatch(start, await store.editTree(start, conflicts), { binary: false });
  return {
    tree: await store.editTree(
      ours,
      theirChanges.filter((change) => !isConflicting(change)),
    ),
    conflict:
      conflicts.length > 0 ? { paths: conflicts.map(({ path }) => path), patch: patch.toString() } : null,
  };
}
