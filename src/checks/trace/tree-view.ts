import { posix } from "node:path";
import { SYMLINK_MODE } from "../../core/candidate.ts";
import { listParentPaths } from "../../util/glob.ts";
import type { GitObjectStore } from "../../workspace/git/object-store.ts";

/** The number of symlinks that Linux follows in one path. */
const MAX_SYMLINK_DEPTH = 40;
/** Above this many paths, listing the whole tree is faster than matching each path. */
const MAX_PATHSPEC_COUNT = 256;

export interface TreeFile {
  /** The content, or the target of a symlink. */
  text: string;
  isSymlink: boolean;
}

/** Synchronous access to the files of a tree. */
export interface TreeView {
  getFile: (path: string) => TreeFile | null;
  listFiles: () => readonly string[];
}

/** Returns the text at `path`, or null, and the paths that lead to it: `path`, each symlink and its target. */
export function resolveFile(view: TreeView, path: string): { text: string | null; paths: string[] } {
  const paths = [path];
  for (let current = path, depth = 0; depth <= MAX_SYMLINK_DEPTH; depth++) {
    if (/^(\/|\.\.(\/|$)|\.?$)|[\0\n]/.test(current)) break;
    const file = view.getFile(current);
    if (file && !file.isSymlink) return { text: file.text, paths };
    const link = [...listParentPaths(current), current].find((prefix) => view.getFile(prefix)?.isSymlink);
    if (link === undefined) break;
    current = posix.join(posix.dirname(link), view.getFile(link)?.text ?? "", current.slice(link.length));
    paths.push(link, current);
  }
  return { text: null, paths };
}

export function findExistingFile(view: TreeView, candidates: readonly string[]): string | undefined {
  // Every candidate is read, so that all of them are in one batch.
  const texts = candidates.map((path) => resolveFile(view, path).text);
  return candidates[texts.findIndex((text) => text !== null)];
}

/** Returns the JSON object at `path`, or null if the file is missing or has another content. */
export function readJsonObject(view: TreeView, path: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(resolveFile(view, path).text?.trimStart() ?? "null");
    return typeof value === "object" ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}

interface TreeCache {
  files: Map<string, TreeFile | null>;
  listing: string[] | null;
}

const CACHES = new WeakMap<GitObjectStore, TreeCache>();

/**
 * Evaluates the pure function `compute` on the base tree. A file that is not yet cached appears to be missing, and
 * `compute` runs again once all such files have been read in one batch. So the number of git processes depends on the
 * depth of the references, not on their count.
 */
export async function evaluateOnBaseTree<T>(
  store: GitObjectStore,
  compute: (view: TreeView) => T,
): Promise<T> {
  const cache = CACHES.get(store) ?? { files: new Map<string, TreeFile | null>(), listing: null };
  CACHES.set(store, cache);
  for (;;) {
    const requested = { paths: new Set<string>(), hasListing: false };
    const result = compute({
      getFile(path) {
        if (!cache.files.has(path)) requested.paths.add(path);
        return cache.files.get(path) ?? null;
      },
      listFiles() {
        requested.hasListing ||= cache.listing === null;
        return cache.listing ?? [];
      },
    });
    if (requested.paths.size === 0 && !requested.hasListing) return result;

    const isRecursive = requested.hasListing || requested.paths.size > MAX_PATHSPEC_COUNT;
    const paths = isRecursive ? [] : [...requested.paths];
    const entries = (await store.git.listTree(store.base.tree, { paths, isRecursive })).filter(({ mode }) =>
      /^1[02]0/.test(mode),
    );
    if (isRecursive) cache.listing = entries.map(({ path }) => path);
    const found = entries.filter(({ path }) => requested.paths.has(path));
    const blobs = await store.readBlobs(found.map(({ id }) => id));
    for (const path of requested.paths) cache.files.set(path, null);
    for (const [index, { path, mode }] of found.entries())
      cache.files.set(path, { text: blobs[index]?.toString() ?? "", isSymlink: mode === SYMLINK_MODE });
  }
}
