import { rm } from "node:fs/promises";
import { SYMLINK_MODE, type TreeEntry } from "../../core/candidate.ts";
import { joinNulTerminated } from "../git/git.ts";
import { OverlayLayer } from "./layer.ts";
import type { GitObjectStore } from "../git/object-store.ts";

// A checkout followed by `git add` does not always give the original blob: attributes such as `text`, `eol`,
// `ident` and `working-tree-encoding` may have been set after the commit. So the checked-out bytes are compared.

const OWNER_EXECUTE_BIT = 0o100;

/** Returns entries with the blobs of `tree` for the `paths` that have the same bytes in `upper` as in its `checkout`. */
export async function findUnchangedEntries(
  { store, upper }: { store: GitObjectStore; upper: OverlayLayer },
  tree: string,
  checkout: OverlayLayer,
  paths: readonly string[],
): Promise<Map<string, TreeEntry>> {
  const entries = await store.getEntries(
    tree,
    paths.filter((path) => upper.hasSameContent(checkout, path)),
  );
  for (const [path, { id, mode }] of entries) {
    if (mode === SYMLINK_MODE) continue;
    const isExecutable = ((upper.stat(path)?.mode ?? 0) & OWNER_EXECUTE_BIT) !== 0;
    entries.set(path, { id, mode: isExecutable ? "100755" : "100644" });
  }
  return entries;
}

/** Like `findUnchangedEntries`, for a `tree` that has no checkout. `tree` must have all `paths`. */
export async function findUnchangedEntriesByCheckout(
  layers: { store: GitObjectStore; upper: OverlayLayer },
  tree: string,
  paths: readonly string[],
): Promise<Map<string, TreeEntry>> {
  if (paths.length === 0) return new Map();
  const { store } = layers;
  const [checkout, indexFile] = await Promise.all([
    OverlayLayer.create(store.git.directory),
    store.createIndexFile(tree, paths),
  ]);
  try {
    const options = { workTree: checkout.workTree, indexFile, input: joinNulTerminated(paths) };
    await store.git.run(["checkout-index", "-z", "--stdin"], options);
    return await findUnchangedEntries(layers, tree, checkout, paths);
  } finally {
    await Promise.all([checkout.root, indexFile].map((path) => rm(path, { recursive: true, force: true })));
  }
}
