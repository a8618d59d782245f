import { linkSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Candidate } from "../../core/candidate.ts";
import { listParentPaths } from "../../util/glob.ts";
import { runHostTool } from "../../sandbox/host-tool.ts";
import { joinNulTerminated } from "../git/git.ts";
import type { OverlayLayer } from "./layer.ts";
import type { GitObjectStore } from "../git/object-store.ts";

/** Writes the Candidate's changes to the empty `layer`, so that an overlay of it on the base shows the Candidate. */
export async function materializeCandidate(
  store: GitObjectStore,
  { tree, changes }: Candidate,
  layer: OverlayLayer,
): Promise<void> {
  const written = changes.filter(({ after }) => after).map(({ path }) => path);
  if (written.length > 0) {
    const indexFile = await store.createIndexFile(tree, written);
    const input = joinNulTerminated(written);
    await store.git.run(["checkout-index", "-z", "--stdin"], { workTree: layer.workTree, indexFile, input });
  }
  if (written.length === changes.length) return;

  const files = new Set(written);
  const directories = new Set(written.flatMap(listParentPaths));
  const removed = new Set(
    (await store.listRemovedPaths(tree)).filter((path) => !files.has(path) && !directories.has(path)),
  );
  const topmost = [...removed].filter(
    (path) => !listParentPaths(path).some((parent) => removed.has(parent) || files.has(parent)),
  );
  // A whiteout is the character device 0:0, which needs no privilege to create. Each deletion is a hard link to one.
  const whiteout = `${layer.root}.whiteout`;
  await runHostTool("mknod", [whiteout, "c", "0", "0"]);
  for (const path of topmost) {
    mkdirSync(join(layer.workTree, dirname(path)), { recursive: true });
    linkSync(whiteout, join(layer.workTree, path));
  }
}
