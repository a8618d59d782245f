import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { TreeFile, TreeView } from "../../../checks/trace/tree-view.ts";

/** Returns a view of `committedPaths`, with the content that they have in the working tree at `root`. */
export function createWorkingTreeView(root: string, committedPaths: string[]): TreeView {
  const pathSet = new Set(committedPaths);
  return {
    listFiles: () => committedPaths,
    getFile(path): TreeFile | null {
      const file = join(root, path);
      const stats = pathSet.has(path) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
      if (stats?.isSymbolicLink()) return { text: readlinkSync(file), isSymlink: true };
      return stats?.isFile() ? { text: readFileSync(file, "utf8"), isSymlink: false } : null;
    },
  };
}
