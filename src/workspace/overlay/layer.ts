import { closeSync, lstatSync, openSync, readFileSync, readlinkSync, readSync, type Stats } from "node:fs";
import { mkdir, mkdtemp } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Candidate } from "../../core/candidate.ts";
import { MIB } from "../../core/limits.ts";
import { HOME, WORK_TREE } from "../../sandbox/restrictions.ts";
import type { GitObjectStore } from "../git/object-store.ts";

/** The layers of one container. `upper` initially contains the changes of `start`. */
export interface OverlayLayers {
  store: GitObjectStore;
  base: OverlayLayer;
  externalContent: ExternalContent | null;
  setup: MergedLayers | null;
  upper: OverlayLayer;
  start: Candidate;
  /** A copy of the changed files of `start` that no container can write, if one exists. */
  startFiles?: OverlayLayer;
}

/** The content that the base tree only references: the files of submodules, and Git LFS objects. */
export interface ExternalContent {
  layer: OverlayLayer;
  submodules: Set<string>;
}

/**
 * One directory of an overlay. A container may have written it, so the methods follow no symlink, and are
 * safe only while no process of that container is running.
 */
export class OverlayLayer {
  readonly root: string;
  readonly workTree: string;
  readonly #directories = new Map<string, boolean>();

  private constructor(root: string, directoryName = basename(WORK_TREE)) {
    this.root = root;
    this.workTree = join(root, directoryName);
  }

  static async create(scratch: string): Promise<OverlayLayer> {
    const layer = new OverlayLayer(await mkdtemp(join(scratch, "layer-")));
    await Promise.all([mkdir(layer.workTree), mkdir(join(layer.root, basename(HOME)))]);
    return layer;
  }

  /** Returns a view of this layer whose paths are relative to the sibling `directoryName` of the work tree. */
  openSibling(directoryName: string): OverlayLayer {
    return new OverlayLayer(this.root, directoryName);
  }

  /** Must be called before reading the layer if a container has run on it since the last read. */
  clearCache(): void {
    this.#directories.clear();
  }

  /** Returns the `lstat` result for `path`, which is relative to the work tree. `.` is the work tree itself. */
  stat(path: string): Stats | undefined {
    if (path !== "." && !this.hasDirectory(dirname(path))) return undefined;
    return lstatSync(join(this.workTree, path), { throwIfNoEntry: false });
  }

  hasDirectory(path: string): boolean {
    const isDirectory = this.#directories.get(path) ?? this.stat(path)?.isDirectory() === true;
    this.#directories.set(path, isDirectory);
    return isDirectory;
  }

  /** Returns true if `path` is a regular file or a symlink, the types that git can track. */
  hasFile(path: string): boolean {
    const stats = this.stat(path);
    return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
  }

  read(path: string): Buffer | null {
    return this.stat(path)?.isFile() ? readFileSync(join(this.workTree, path)) : null;
  }

  /** Returns true if `path` is a file with the same bytes, or a symlink with the same target, in both layers. */
  hasSameContent(other: OverlayLayer, path: string): boolean {
    const stats = this.stat(path);
    const otherStats = other.stat(path);
    if (!stats || stats.size !== otherStats?.size) return false;
    const file = join(this.workTree, path);
    const otherFile = join(other.workTree, path);
    if (stats.isSymbolicLink() && otherStats.isSymbolicLink())
      return readlinkSync(file, "buffer").equals(readlinkSync(otherFile, "buffer"));
    return stats.isFile() && otherStats.isFile() && haveSameBytes(file, otherFile, stats.size);
  }
}

/** A read-only view of the work tree in several layers of an overlay. */
export class MergedLayers {
  /** Top first. */
  readonly layers: readonly OverlayLayer[];

  constructor(layers: readonly OverlayLayer[]) {
    this.layers = layers;
  }

  hasFile(path: string): boolean {
    return this.#findLayer(path)?.hasFile(path) ?? false;
  }

  read(path: string): Buffer | null {
    return this.#findLayer(path)?.read(path) ?? null;
  }

  #findLayer(path: string): OverlayLayer | undefined {
    return this.layers.find((layer) => layer.stat(path) !== undefined);
  }
}

/** Compares two files of `size` bytes in chunks, since they may not fit in memory. */
function haveSameBytes(firstPath: string, secondPath: string, size: number): boolean {
  using resources = new DisposableStack();
  const openChunkReader = (path: string): (() => Buffer) => {
    const descriptor = resources.adopt(openSync(path, "r"), closeSync);
    const buffer = Buffer.allocUnsafe(Math.min(size, MIB));
    return () => buffer.subarray(0, readSync(descriptor, buffer));
  };
  const readFirst = openChunkReader(firstPath);
  const readSecond = openChunkReader(secondPath);
  for (let offset = 0; offset < size; offset += MIB) if (!readFirst().equals(readSecond())) return false;
  return true;
}
