import { isUtf8 } from "node:buffer";
import { chmodSync, lstatSync, readdirSync, unlinkSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { extract } from "tar-stream";
import { listParentPaths } from "../../util/glob.ts";
import { runHostTool } from "../../sandbox/host-tool.ts";
import { joinNulTerminated } from "../git/git.ts";
import type { OverlayLayer, OverlayLayers } from "./layer.ts";

export interface WorkTreeFile {
  path: string;
  size: number;
}

/** A container's changes to the work tree, as recorded in its overlay's upper layer. */
export interface OverlayChanges {
  /** Files and symlinks, some of which may have unchanged content. */
  files: WorkTreeFile[];
  /** Paths whose content in the base was deleted. `.` is the whole work tree. */
  deleted: string[];
  /** Paths that are not UTF-8 or too long, and so cannot be published. */
  invalidPaths: string[];
  /** `.git` entries and the entries that the filter rejected. Directories among them were not read. */
  skipped: DirectoryEntry[];
}

export interface ClassifiedChanges extends OverlayChanges {
  /** The Git LFS files in the upper layer. The Candidate keeps the base's pointer for each. */
  lfsPaths: string[];
  /** The paths at which external content was modified or added, which no Candidate can represent. */
  modifiedExternalPaths: string[];
}

export interface DirectoryEntry {
  path: string;
  isDirectory: boolean;
}

/** Returns the elements of `entries` to skip. `deleted` is the complete value of `OverlayChanges.deleted`. */
export type EntryFilter = (
  entries: readonly DirectoryEntry[],
  deleted: readonly string[],
) => Promise<ReadonlySet<DirectoryEntry>>;

interface ListedEntry extends DirectoryEntry {
  /** Only `untracked` and `invalid` entries are passed to the filter. */
  kind: "required" | "untracked" | "invalid" | "repository";
}

/** Leaves space for the layer's own path within PATH_MAX, which is 4,096. */
const MAX_PATH_BYTES = 3500;
/** These affect other files even if they are ignored themselves. */
const RULE_FILE_NAMES = [".gitattributes", ".gitignore"];

/** Reads an overlay's upper layer repeatedly, and lists a directory again only after it has changed. */
export class UpperLayerReader {
  readonly #upper: OverlayLayer;
  readonly #base: OverlayLayer;
  readonly #isRequired: (path: string) => boolean;
  readonly #listings = new Map<string, { version: string; entries: ListedEntry[] }>();
  /** The version of each path that the last read depended on. */
  #versions = new Map<string, string | null>();
  #readTimeMs = 0;

  /** `isRequired` selects the paths that no filter may skip, and must accept the parents of each. */
  constructor(upper: OverlayLayer, base: OverlayLayer, isRequired: (path: string) => boolean) {
    this.#upper = upper;
    this.#base = base;
    this.#isRequired = isRequired;
  }

  /** Reads the required paths, and with `filter` also the others that it does not skip. No process may be running. */
  async readChanges(filter: EntryFilter | null): Promise<OverlayChanges> {
    const upper = this.#upper;
    const base = this.#base;
    const changes: OverlayChanges = { files: [], deleted: [], invalidPaths: [], skipped: [] };
    const mergedDirectories: string[] = [];
    const pending: ListedEntry[] = [];

    const visitPath = (path: string): void => {
      const absolutePath = join(upper.workTree, path);
      const stats = this.#watchPath(path);
      if (stats.isDirectory()) {
        if (base.hasDirectory(path)) mergedDirectories.push(path);
        else if (base.hasFile(path)) changes.deleted.push(path);
        makeAccessible(absolutePath, stats, 0o700);
        for (const entry of this.#listDirectory(path)) {
          if (entry.kind === "required") visitPath(entry.path);
          else (entry.kind === "repository" ? changes.skipped : pending).push(entry);
        }
      } else if (path !== "." && (stats.isFile() || stats.isSymbolicLink())) {
        if (base.hasDirectory(path)) changes.deleted.push(path);
        if (stats.isFile()) makeAccessible(absolutePath, stats, 0o400);
        changes.files.push({ path, size: stats.size });
      } else {
        // A whiteout is a character device. A FIFO or a socket also hides the lower file.
        if (base.stat(path)) changes.deleted.push(path);
        // git would block indefinitely on this FIFO.
        if (stats.isFIFO() && basename(path) === ".gitattributes") unlinkSync(absolutePath);
      }
    };

    this.resetBaseline([]);
    visitPath(".");
    changes.deleted.push(...(await findOpaqueDirectories(upper, mergedDirectories)));
    // Breadth first, so that the filter runs once per directory level.
    while (filter && pending.length > 0) {
      const entries = pending.splice(0);
      const skipped = await filter(entries, changes.deleted);
      for (const entry of entries) {
        if (skipped.has(entry)) changes.skipped.push(entry);
        else if (entry.kind === "invalid") changes.invalidPaths.push(entry.path);
        else visitPath(entry.path);
      }
    }
    return changes;
  }

  /** Makes `hasChanged` compare against the current state of `paths`. */
  resetBaseline(paths: Iterable<string>): void {
    this.#upper.clearCache();
    // The chmod also sets the ctime, which gives the time by the file system's clock without using disk space.
    chmodSync(this.#upper.root, 0o700);
    this.#readTimeMs = lstatSync(this.#upper.root).ctimeMs;
    this.#versions = new Map();
    for (const path of paths) if (this.#upper.stat(path)) this.#watchPath(path);
  }

  /** Returns false only if `readChanges` would return the same result. It opens no file, so the container may be running. */
  hasChanged(): boolean {
    try {
      for (const [path, version] of this.#versions) {
        if (version !== formatVersion(lstatSync(join(this.#upper.workTree, path)))) return true;
      }
      return false;
    } catch {
      return true;
    }
  }

  #watchPath(path: string): Stats {
    const stats = this.#upper.stat(path) as Stats;
    // A second change within the same clock tick would have the same ctime, so such a version is unreliable.
    this.#versions.set(path, stats.ctimeMs < this.#readTimeMs ? formatVersion(stats) : null);
    return stats;
  }

  #listDirectory(directory: string): ListedEntry[] {
    const version = this.#versions.get(directory);
    const cached = this.#listings.get(directory);
    if (cached && cached.version === version) return cached.entries;
    // `isRequired` may cost a system call, and its result for a path never changes.
    const untrackedPaths = new Set(
      cached?.entries.filter(({ kind }) => kind === "untracked").map(({ path }) => path),
    );
    const options = { encoding: "buffer", withFileTypes: true } as const;
    const entries = readdirSync(join(this.#upper.workTree, directory), options).map((entry): ListedEntry => {
      const name = entry.name.toString();
      const path = directory === "." ? name : `${directory}/${name}`;
      const isDirectory = entry.isDirectory();
      if (!isUtf8(entry.name) || Buffer.byteLength(path) > MAX_PATH_BYTES)
        return { path, isDirectory, kind: "invalid" };
      if (name === ".git") return { path, isDirectory, kind: "repository" };
      const isRequired =
        RULE_FILE_NAMES.includes(name) || (!untrackedPaths.has(path) && this.#isRequired(path));
      return { path, isDirectory, kind: isRequired ? "required" : "untracked" };
    });
    if (version) this.#listings.set(directory, { version, entries });
    return entries;
  }
}

/** Removes the files of submodules and Git LFS from `changes.files`, and lists them separately. */
export function excludeExternalContent(
  { base, externalContent, upper }: OverlayLayers,
  changes: OverlayChanges,
): ClassifiedChanges {
  const lfsPaths: string[] = [];
  const modifiedExternalPaths: string[] = [];
  if (!externalContent) return { ...changes, lfsPaths, modifiedExternalPaths };

  const files = changes.files.flatMap((file) => {
    const { path } = file;
    const isInSubmodule = listParentPaths(path).some((parent) => externalContent.submodules.has(parent));
    if (!isInSubmodule && !externalContent.layer.hasFile(path)) return file;
    if (!upper.hasSameContent(externalContent.layer, path)) modifiedExternalPaths.push(path);
    if (base.hasFile(path)) lfsPaths.push(path);
    return [];
  });
  return { ...changes, files, lfsPaths, modifiedExternalPaths };
}

function formatVersion({ ino, ctimeMs }: Stats): string {
  return `${ino} ${ctimeMs}`;
}

function makeAccessible(path: string, { mode }: Stats, bits: number): void {
  if ((mode & bits) !== bits) chmodSync(path, mode | bits);
}

/** A directory that was removed and recreated is marked only by an extended attribute, which tar can read and Node cannot. */
async function findOpaqueDirectories(upper: OverlayLayer, directories: string[]): Promise<string[]> {
  if (directories.length === 0) return [];
  const options = [
    "--xattrs",
    "--xattrs-include=user.overlay.opaque",
    "--no-recursion",
    "--null",
    "--verbatim-files-from",
  ];
  const { stdout } = await runHostTool("tar", ["-cf-", "-C", upper.workTree, ...options, "-T-"], {
    input: joinNulTerminated(directories),
  });
  const entries = extract();
  entries.end(stdout);
  const opaqueAttributes: unknown[] = [];
  for await (const entry of entries) {
    opaqueAttributes.push(
      (entry.header as { pax?: Record<string, string> }).pax?.["SCHILY.xattr.user.overlay.opaque"],
    );
    entry.resume();
  }
  return directories.filter((_, index) => opaqueAttributes[index] === "y");
}
