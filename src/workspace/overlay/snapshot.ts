import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Candidate, TreeEntry } from "../../core/candidate.ts";
import { listParentPaths } from "../../util/glob.ts";
import { LIMITS, MIB } from "../../core/limits.ts";
import { isInGitDirectory } from "../../core/scope.ts";
import { formatList } from "../../util/text.ts";
import { IgnoreCache } from "./ignore-cache.ts";
import { filterIgnoredPaths } from "../git/check-ignore.ts";
import type { OverlayLayer, OverlayLayers } from "./layer.ts";
import { describeFileGroup, selectOverflow, type FileGroup } from "./overflow.ts";
import type { TreeEdit } from "../git/object-store.ts";
import { findUnchangedEntries, findUnchangedEntriesByCheckout } from "./unchanged.ts";
import {
  excludeExternalContent,
  UpperLayerReader,
  type ClassifiedChanges,
  type DirectoryEntry,
  type WorkTreeFile,
} from "./overlay-diff.ts";

export interface WorkTreeSnapshot {
  candidate: Candidate;
  /** One message for each rejected path or group of paths. If there are any, `candidate` is an incomplete copy of the work tree. */
  rejectionMessages: string[];
  /** Explains why the Candidate is too large to publish, or is null. */
  sizeLimitMessage: string | null;
}

/** The upper layer's files, classified but not yet stored. */
export interface WorkTreeScan extends Pick<ClassifiedChanges, "deleted" | "lfsPaths"> {
  /** The files to store. */
  accepted: WorkTreeFile[];
  /** The files that exceed a limit. */
  rejected: WorkTreeFile[];
  /** The tracked files that have the base's bytes. */
  unchanged: Map<string, TreeEntry>;
  /** The ignored files and directories, setup's files and `.git` entries, which no Candidate includes. */
  untracked: DirectoryEntry[];
  rejectionMessages: string[];
}

const CANDIDATE_LIMITS = { fileCount: LIMITS.candidateFiles, byteCount: LIMITS.candidateBytes };
const LIMIT_MESSAGE = `a change may have at most ${LIMITS.candidateFiles} files and ${LIMITS.candidateBytes / MIB} MiB`;
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

/** Classifies the files of one upper layer repeatedly. It reads no ignored directory, unless that has tracked files. */
export class WorkTreeScanner {
  readonly #layers: OverlayLayers;
  readonly #reader: UpperLayerReader;
  readonly #ignoreCache: IgnoreCache;

  /** The upper layer must still equal `layers.start`, which is what `hasChanged` first compares against. */
  constructor(layers: OverlayLayers) {
    this.#layers = layers;
    this.#reader = createUpperReader(layers);
    this.#ignoreCache = new IgnoreCache(layers);
    this.#reader.resetBaseline([".", ...listChangedPaths(layers.start)]);
  }

  /** Returns false only if no file that a Candidate can include has changed since the last scan. */
  hasChanged(): boolean {
    return this.#reader.hasChanged();
  }

  /** The file at `excludedPath` is treated as if the container had not touched it. */
  async scan(excludedPath: string | null): Promise<WorkTreeScan> {
    const layers = this.#layers;
    const { store, base, setup } = layers;
    const { findIgnored } = this.#ignoreCache;
    const changes = excludeExternalContent(layers, await this.#reader.readChanges(findIgnored));
    const isTracked = createTrackedPredicate(layers);
    const files = changes.files.filter(({ path }) => path !== excludedPath);
    const newFiles = files.filter(({ path }) => !isTracked(path));

    // The reader does not filter rule files, submodules' files, or a file that replaces a directory.
    const entries = [...newFiles.map(({ path }) => path), ...changes.modifiedExternalPaths]
      .filter((path) => !base.hasFile(path))
      .map((path) => ({ path, isDirectory: false }));
    const ignored = await findIgnored(entries, changes.deleted);
    const untracked = entries.filter((entry) => ignored.has(entry) || setup?.hasFile(entry.path));
    const untrackedPaths = new Set(untracked.map(({ path }) => path));
    const trackedPaths = files.map(({ path }) => path).filter(isTracked);
    const unchanged = await findUnchangedEntries(layers, store.base.tree, base, trackedPaths);

    const changed = files.filter(({ path }) => !untrackedPaths.has(path) && !unchanged.has(path));
    const oversized = changed.filter(({ size }) => size > LIMITS.fileBytes);
    const overflow = selectCandidateOverflow(
      base,
      changed.filter(({ path, size }) => !isTracked(path) && size <= LIMITS.fileBytes),
    );
    const rejected = [...oversized, ...overflow.flatMap((group) => group.files)];
    const rejectedPaths = new Set(rejected.map(({ path }) => path));
    return {
      deleted: changes.deleted.filter((path) => path !== excludedPath),
      lfsPaths: changes.lfsPaths,
      accepted: changed.filter(({ path }) => !rejectedPaths.has(path)),
      rejected,
      unchanged,
      untracked: [...changes.skipped, ...untracked],
      rejectionMessages: [
        ...overflow.map((group) => `${describeFileGroup(group)}: ${LIMIT_MESSAGE}`),
        ...changes.invalidPaths.map((path) => `${path}: the path is not UTF-8, or is too long`),
        ...changes.modifiedExternalPaths
          .filter((path) => !untrackedPaths.has(path) && !setup?.hasFile(path))
          .map((path) => `${path}: a Git LFS file or a submodule cannot be changed`),
        ...oversized.map(({ path }) => `${path}: the file is larger than ${LIMITS.fileBytes / MIB} MiB`),
      ],
    };
  }
}

/** Stores the Candidate that `git add -A` would stage, without the files that `scan` rejected. */
export async function createSnapshot(layers: OverlayLayers, scan: WorkTreeScan): Promise<WorkTreeSnapshot> {
  const { store, base, start } = layers;
  const paths = scan.accepted.map(({ path }) => path);
  const stored = await storeFiles(layers, paths);
  const unstorablePaths = paths.filter((path) => !stored.has(path));
  // A tracked file whose new content is rejected keeps the content that the step started with.
  const rejectedPaths = [...unstorablePaths, ...scan.rejected.map(({ path }) => path)];
  const previous = await store.getEntries(start.tree, rejectedPaths.filter(createTrackedPredicate(layers)));
  const tree = await buildTree(layers, scan, [...previous, ...scan.unchanged, ...stored]);
  const candidate = await store.createCandidate(await addMovedIgnoredFiles(layers, tree, scan.untracked));

  const sizes = new Map(scan.accepted.map(({ path, size }) => [path, size]));
  const overflow = selectCandidateOverflow(
    base,
    candidate.changes.map(({ path }) => ({ path, size: sizes.get(path) ?? 0 })),
  );
  return {
    candidate,
    rejectionMessages: [
      ...scan.rejectionMessages,
      ...unstorablePaths.map((path) => `${path}: git rejects the name or the attributes`),
    ],
    sizeLimitMessage:
      overflow.length > 0
        ? `${candidate.changes.length} files are changed, and ${LIMIT_MESSAGE}. The largest part is ${formatList(overflow.map(describeFileGroup))}.`
        : null,
  };
}

/** Returns the tracked files of `layers.start` that a check or a setup has changed. New files are ignored. */
export async function listTrackedChanges(layers: OverlayLayers): Promise<string[]> {
  const { store, base, externalContent, start, startFiles } = layers;
  const classified = excludeExternalContent(layers, await createUpperReader(layers).readChanges(null));
  const paths = classified.files.map(({ path }) => path).filter(createTrackedPredicate(layers));
  const startPaths = new Set(start.changes.map(({ path }) => path));
  const basePaths = paths.filter((path) => !startPaths.has(path));
  const unchanged = new Map([
    ...(await findUnchangedEntries(layers, store.base.tree, base, basePaths)),
    ...(startFiles ? await findUnchangedEntries(layers, start.tree, startFiles, [...startPaths]) : []),
  ]);
  const stored = await storeFiles(
    layers,
    paths.filter((path) => !unchanged.has(path)),
  );
  const changes = await store.diffTrees(
    start.tree,
    await buildTree(layers, classified, [...unchanged, ...stored]),
  );
  const unstored = paths.filter((path) => !unchanged.has(path) && !stored.has(path));
  return [
    ...new Set([
      ...changes.map(({ path }) => path),
      ...unstored,
      ...classified.modifiedExternalPaths.filter((path) => externalContent?.layer.hasFile(path)),
    ]),
  ];
}

function selectCandidateOverflow(base: OverlayLayer, files: readonly WorkTreeFile[]): FileGroup[] {
  return selectOverflow(files, CANDIDATE_LIMITS, (path) => base.hasDirectory(path));
}

function listChangedPaths({ changes }: Candidate): Set<string> {
  return new Set(changes.flatMap(({ path }) => [...listParentPaths(path), path]));
}

function createUpperReader({ base, externalContent, upper, start }: OverlayLayers): UpperLayerReader {
  const changedPaths = listChangedPaths(start);
  return new UpperLayerReader(
    upper,
    base,
    (path) => changedPaths.has(path) || (base.stat(path) ?? externalContent?.layer.stat(path)) !== undefined,
  );
}

function createTrackedPredicate({ base, start }: OverlayLayers): (path: string) => boolean {
  const changed = new Set(start.changes.map(({ path }) => path));
  return (path) => changed.has(path) || base.hasFile(path);
}

/** Stores `paths` as `git add` would, except that a file of `start` whose bytes did not change keeps its blob. */
async function storeFiles(layers: OverlayLayers, paths: string[]): Promise<Map<string, TreeEntry>> {
  const { store, upper, start } = layers;
  const storable = paths.filter((path) => !isInGitDirectory(path));
  const stored = await store.addFiles(start.tree, upper.workTree, storable);
  const requested = new Set(storable);
  const differing = start.changes
    .filter(({ path, after }) => after && requested.has(path) && stored.get(path)?.id !== after.id)
    .map(({ path }) => path);
  return new Map([...stored, ...(await findUnchangedEntriesByCheckout(layers, start.tree, differing))]);
}

async function buildTree(
  { store }: OverlayLayers,
  { deleted, lfsPaths }: Pick<ClassifiedChanges, "deleted" | "lfsPaths">,
  entries: [string, TreeEntry][],
): Promise<string> {
  const edits: TreeEdit[] = [
    ...deleted.filter((path) => path !== ".").map((path) => ({ path, after: null })),
    ...[...entries, ...(await store.getEntries(store.base.tree, lfsPaths))].map(([path, after]) => ({
      path,
      after,
    })),
  ];
  return store.editTree(deleted.includes(".") ? EMPTY_TREE : store.base.tree, edits);
}

/** Keeps a file that is tracked despite an ignore rule tracked after a move, which would otherwise be a deletion. */
async function addMovedIgnoredFiles(
  { store, base, setup, upper, start }: OverlayLayers,
  tree: string,
  untracked: DirectoryEntry[],
): Promise<string> {
  if (untracked.length === 0) return tree;
  const deletions = (await store.diffTrees(store.base.tree, tree)).filter(({ after }) => !after);
  const forceAddedPaths = new Set(
    await filterIgnoredPaths(
      store.git,
      deletions.map(({ path }) => path),
      (path) => base.read(path),
    ),
  );
  if (forceAddedPaths.size === 0) return tree;
  const names = new Set([...forceAddedPaths].map((path) => basename(path)));
  const ids = new Set(
    deletions.filter(({ path }) => forceAddedPaths.has(path)).map(({ before }) => before?.id),
  );
  const destinations = findFilesByName(upper, untracked, names).filter(
    (path) => upper.hasFile(path) && !setup?.hasFile(path),
  );
  const entries = await store.addFiles(start.tree, upper.workTree, destinations);
  return store.editTree(
    tree,
    [...entries].flatMap(([path, after]) => (ids.has(after.id) ? { path, after } : [])),
  );
}

/** Searches `entries` and their descendants. It follows no symlink, and skips a directory that cannot be listed. */
function findFilesByName(upper: OverlayLayer, entries: DirectoryEntry[], names: Set<string>): string[] {
  return entries.flatMap(({ path, isDirectory }) => {
    if (!isDirectory) return names.has(basename(path)) && !isInGitDirectory(path) ? path : [];
    if (isInGitDirectory(path)) return [];
    try {
      const children = readdirSync(join(upper.workTree, path), { withFileTypes: true });
      // git would block on a FIFO with this name.
      if (children.some((child) => child.isFIFO() && child.name === ".gitattributes")) return [];
      return findFilesByName(
        upper,
        children.map((child) => ({ path: `${path}/${child.name}`, isDirectory: child.isDirectory() })),
        names,
      );
    } catch {
      return [];
    }
  });
}
