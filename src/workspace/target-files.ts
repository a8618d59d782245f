import { readlinkSync } from "node:fs";
import { join } from "node:path";
import type { OverlayLayer } from "./overlay/layer.ts";

export interface TargetFile {
  kind: "file" | "link";
  /** The content of a file, or the target of a symlink. */
  text: string;
}

/** Reads a tracked file of the target branch by its normalized path. Returns null if there is no such file. */
export type TargetFileReader = (path: string) => Promise<TargetFile | null>;

/** Reads the checkout on disk, so that a lookup spawns no process and lists no directory. */
export function createLayerFileReader(base: OverlayLayer): TargetFileReader {
  const readFile = (path: string): TargetFile | null => {
    const stats = path.split("/")[0] === ".git" ? undefined : base.stat(path);
    if (stats?.isSymbolicLink()) return { kind: "link", text: readlinkSync(join(base.workTree, path)) };
    const bytes = stats && base.read(path);
    return bytes ? { kind: "file", text: bytes.toString() } : null;
  };
  // A path from a model can be one that the file system rejects, such as one that is too long.
  return (path) => Promise.try(readFile, path).catch(() => null);
}
