import { listParentPaths } from "../../util/glob.ts";
import type { GitHubTreeListing } from "./base-tree.ts";
import type { ValidatedEdits, WrittenFile } from "./policy.ts";
import { quoteTruncated, rejectPublication } from "./errors.ts";

/**
 * On GitHub a tree entry replaces any entry with the same path, even a directory or a submodule. The policy checked
 * only the paths that the request lists, so every removed file must be listed in `deleted`.
 */
export function assertNoImplicitDeletions(
  { written, deleted }: ValidatedEdits,
  base: GitHubTreeListing,
): void {
  const nonFilePath = deleted.find((path) => base.get(path)?.type !== "blob");
  if (nonFilePath) {
    rejectPublication(
      `${quoteTruncated(nonFilePath)} is deleted, but is not a file of the base commit. List a directory's files one by one; a submodule may not change.`,
    );
  }
  const files = new Set(written.map(({ path }) => path));
  const directories = new Set([...files].flatMap(listParentPaths));
  // A directory that contains a deletion is listed in full, so each of its children is checked.
  const deletedPaths = new Set(deleted.flatMap((path) => [path, ...listParentPaths(path)]));
  for (const [path, { type }] of base) {
    const isReplaced =
      (files.has(path) && type !== "blob") ||
      (directories.has(path) && type !== "tree") ||
      listParentPaths(path).some((parent) => files.has(parent));
    if (!isReplaced || deletedPaths.has(path)) continue;
    rejectPublication(
      type === "commit"
        ? `${quoteTruncated(path)} is a submodule, which may not change.`
        : `${quoteTruncated(path)} would be replaced without being listed. List each removed file as deleted.`,
    );
  }
}

/** Returns true if `path` replaces a directory of `base`, or one of its parent directories replaces a file. */
export function hasFileDirectoryConflict({ path }: WrittenFile, base: GitHubTreeListing): boolean {
  return (
    base.get(path)?.type === "tree" ||
    listParentPaths(path).some((parent) => base.get(parent)?.type === "blob")
  );
}
