import { posix } from "node:path";
import { validateGlob, splitPathSegments } from "../../../../util/glob.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { CONFIG_DIRECTORY } from "../../../paths.ts";
import type { LoopCompileContext } from "./context.ts";

/** Returns the directory that a loop file's paths are relative to: the root, if `repositoryPath` is null. */
export function getLoopBaseDirectory(repositoryPath: string | null): string {
  const segments = splitPathSegments(repositoryPath ?? "").slice(0, -1);
  const index = segments.indexOf(CONFIG_DIRECTORY);
  return (index < 0 ? segments : segments.slice(0, index)).join("/");
}

/** Returns `path` relative to the repository root ("" for the root itself), or null if it is outside the repository. */
export function toRepositoryPath(directory: string, path: string): string | null {
  const segments = splitPathSegments(posix.join(directory, path));
  return /^(\/|~(\/|$))/.test(path) || segments[0] === ".." ? null : segments.join("/");
}

/** Like `toRepositoryPath`, but also reports an error if `path` is outside the repository. */
export function resolveLoopPath(
  { directory, collector }: Pick<LoopCompileContext, "directory" | "collector">,
  pointer: string,
  path: string,
): string | null {
  const resolved = toRepositoryPath(directory, path);
  if (resolved === null)
    collector.error(
      "CONFIG_REFERENCE",
      pointer,
      `This path is outside the repository, which a loop cannot access. Use a path inside the repository, relative to ${directory || "its root"}.`,
    );
  return resolved;
}

/** Returns the repository paths of the `file_change` triggers. */
export function resolveWatchedPaths(
  context: Pick<LoopCompileContext, "loop" | "directory" | "collector">,
): string[] {
  return listItemsWithPointers("/schedules", context.loop.schedules).flatMap(([itemPointer, trigger]) =>
    trigger.type === "file_change"
      ? (resolveLoopPath(context, `${itemPointer}/path`, trigger.path) ?? [])
      : [],
  );
}

/** Compiles a `forbidden_paths` list to protected globs. */
export function compileForbiddenPaths(
  context: LoopCompileContext,
  pointer: string,
  paths: readonly string[],
): string[] {
  return listItemsWithPointers(pointer, paths).flatMap(([itemPointer, rawPath]) => {
    const path = rawPath.trim();
    const glob = resolveLoopPath(context, itemPointer, path);
    if (glob === null) return [];
    const errorMessage = /^$|^!|!\(/.test(path)
      ? "A forbidden path can be neither blank nor negated. Specify the path that must stay unchanged."
      : validateGlob(glob || "**");
    if (errorMessage) context.collector.error("CONFIG_SCHEMA", itemPointer, errorMessage);
    return errorMessage ? [] : glob || "**";
  });
}
