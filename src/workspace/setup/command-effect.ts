import { posix } from "node:path";
import { HOME, WORK_TREE } from "../../sandbox/restrictions.ts";
import type { OverlayLayer } from "../overlay/layer.ts";

/** How the output of one setup command depends on the repository. `inputs` are globs of the manifests that it reads. */
export type SetupCommandEffect =
  /** It reads no source file. */
  | { kind: "dependencies"; inputs?: string[]; nodeInstall?: NodeInstall }
  /** It reads or writes no file of the repository other than `paths`. */
  | { kind: "files"; paths: string[] }
  /** It installs dependencies, and also builds or installs the project. */
  | {
      kind: "project";
      inputs?: string[];
      nodeInstall?: NodeInstall;
      /** Repeats the project's part, offline. */
      buildLine: string;
      /** Downloads what `buildLine` needs. It runs after the command, with network. */
      prefetchLine?: string;
      /** Replacement content, by path, that disables the project's part during dependency installation. */
      overrides?: Map<string, string>;
    }
  /** It may read any file. */
  | { kind: "unknown" };

/** An installation that may run the install scripts of third-party Node.js packages. */
export interface NodeInstall {
  /** The directories that may get a node_modules, relative to the repository root. */
  directories: string[];
  /** Runs the install scripts of the package whose name is appended. */
  rebuildLine: string;
}

export const DEPENDENCIES_ONLY: SetupCommandEffect = { kind: "dependencies" };
export const UNKNOWN_EFFECT: SetupCommandEffect = { kind: "unknown" };

export interface BaseTree {
  layer: OverlayLayer;
  listFiles: () => Promise<string[]>;
}

export interface SetupCommandContext {
  base: BaseTree;
  /** The absolute working directory in the container. */
  directory: string;
  /** The container directory of the skill being installed, and the repository directory that it is a copy of. */
  skill?: { directory: string; source: string };
}

/** Returns the absolute path of `word` in the container. */
export function resolveContainerPath(directory: string, word: string): string {
  const expanded = word
    .replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, HOME)
    .replace(/^\$(PWD|\{PWD\})(?=\/|$)/, ".");
  return posix.resolve(directory, expanded);
}

/** Returns the path of `word` relative to the repository root (`.` for the root), or null if it is outside. */
export function resolveRepositoryPath({ directory }: SetupCommandContext, word: string): string | null {
  const path = posix.relative(WORK_TREE, resolveContainerPath(directory, word)) || ".";
  const isValid = !path.includes("\0") && path.split("/").every((name) => Buffer.byteLength(name) < 256);
  return isValid && path !== ".." && !path.startsWith("../") ? path : null;
}

export function readBaseFile({ base }: SetupCommandContext, path: string): string | undefined {
  const content = base.layer.read(path);
  return content ? new TextDecoder().decode(content) : undefined;
}

/** Returns null if `parse` rejects the text: the package manager reports that error when setup runs. */
export function tryParseObject(parse: (text: string) => unknown, text: string): object | null {
  try {
    const value = parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}
