import { mkdirSync, readdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { KIB, MIB } from "../../core/limits.ts";
import { runHostTool } from "../../sandbox/host-tool.ts";
import { joinNulTerminated } from "../git/git.ts";
import type { OverlayLayer, OverlayLayers } from "./layer.ts";
import { describeFileGroup, selectOverflow, sumFileSizes } from "./overflow.ts";
import type { WorkTreeScan } from "./snapshot.ts";
import type { WorkTreeFile } from "./overlay-diff.ts";

/** The space that the host needs to record a turn. With less, the volume counts as full. */
const MIN_FREE_BYTES = MIB;
const MIN_FREE_INODES = 64;
/** With less, a later step may need the space that a finished step's layer takes. */
const LOW_FREE_BYTES = 1024 * MIB;
const LOW_FREE_INODES = 100_000;
/** A changed file is stored as a loose object, in a pack and in the patch. */
const COPIES_PER_FILE = 3;
const RESERVE_FILE_COUNT = 32;
const RESERVE_FILE_BYTES = 16 * KIB;

function getFreeSpace({ root }: OverlayLayer): { byteCount: number; inodeCount: number } {
  const { bavail, bsize, blocks, ffree, files } = statfsSync(root);
  // A file system with no fixed limit reports a total of 0.
  return { byteCount: blocks === 0 ? Infinity : bavail * bsize, inodeCount: files === 0 ? Infinity : ffree };
}

/** Returns true if the volume of `layer` has space to record a turn, and to store `files`. */
export function hasDiskSpace(layer: OverlayLayer, files: readonly WorkTreeFile[] = []): boolean {
  const { byteCount, inodeCount } = getFreeSpace(layer);
  return (
    byteCount >= MIN_FREE_BYTES + COPIES_PER_FILE * sumFileSizes(files) &&
    inodeCount >= MIN_FREE_INODES + COPIES_PER_FILE * files.length
  );
}

export function isDiskSpaceLow(layer: OverlayLayer): boolean {
  const { byteCount, inodeCount } = getFreeSpace(layer);
  return byteCount < LOW_FREE_BYTES || inodeCount < LOW_FREE_INODES;
}

export function removeLayer(layer: OverlayLayer): Promise<void> {
  return removeEntries(layer, [""]);
}

/** Allocates blocks and inodes beside `layer`, so that its files can be classified after a container fills the volume. */
export function reserveDiskSpace(layer: OverlayLayer): void {
  const directory = `${layer.root}.reserve`;
  const content = Buffer.alloc(RESERVE_FILE_BYTES, "reserved");
  mkdirSync(directory, { recursive: true });
  for (let index = 0; index < RESERVE_FILE_COUNT; index++)
    writeFileSync(join(directory, String(index)), content);
}

export function releaseDiskSpace(layer: OverlayLayer): void {
  rmSync(`${layer.root}.reserve`, { recursive: true, force: true });
}

/**
 * Deletes from the upper layer every entry that no Candidate includes, and then, if space is still short, the largest
 * groups of changed files. Returns a line for each such group. No container may have the layer mounted.
 */
export async function freeDiskSpace({ base, upper }: OverlayLayers, scan: WorkTreeScan): Promise<string[]> {
  await removeEntries(upper, [
    ...readdirSync(upper.root).filter((name) => name !== basename(upper.workTree)),
    ...scan.untracked.map(({ path }) => join(basename(upper.workTree), path)),
  ]);
  if (hasDiskSpace(upper, scan.accepted)) return [];

  // Twice the minimum, since the reserve is allocated again.
  const files = [...scan.accepted, ...scan.rejected];
  const free = getFreeSpace(upper);
  const limits = {
    byteCount: (free.byteCount + sumFileSizes(files) - 2 * MIN_FREE_BYTES) / (1 + COPIES_PER_FILE),
    fileCount: (free.inodeCount + files.length - 2 * MIN_FREE_INODES) / (1 + COPIES_PER_FILE),
  };
  // Something else fills the volume, and deleting the agent's work would not help.
  if (limits.byteCount < MIN_FREE_BYTES / 2 || limits.fileCount < MIN_FREE_INODES / 2) return [];
  const groups = selectOverflow(files, limits, (path) => base.hasDirectory(path));
  await removeEntries(
    upper,
    groups.flatMap((group) => group.files.map(({ path }) => join(basename(upper.workTree), path))),
  );
  return groups.map((group) => `${describeFileGroup(group)}: the disk has no space to store the changes`);
}

/** Removes `paths`, which are relative to the root of `layer` and have no symlink among their parents. */
async function removeEntries(layer: OverlayLayer, paths: string[]): Promise<void> {
  // Some directories are read-only, such as Go's module cache. Unlike chmod, find follows no symlink argument.
  const script = `rm -rf -- "$@" || { find "$@" -type d ! -perm -700 -exec chmod u+rwx {} ';'; rm -rf -- "$@"; }`;
  await runHostTool("xargs", ["-0r", "sh", "-c", script, "sh"], {
    input: joinNulTerminated(paths.map((path) => join(layer.root, path))),
  });
}
