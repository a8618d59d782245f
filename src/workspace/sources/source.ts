import { DiagnosticError, type Diagnostic } from "../../core/diagnostic.ts";
import { DEFAULT_CHECKOUT } from "../../core/plan.ts";
import type { Git } from "../git/git.ts";

export interface ResolvedRevision {
  commit: string;
  warnings: Diagnostic[];
}

export interface LfsObject {
  oid: string;
  size: number;
  file: string;
}

/** Read-only access to the repository, either a local clone or a remote. */
export interface RepositorySource {
  /** Returns a copy of the source whose operations also abort on `signal`. */
  withSignal(signal: AbortSignal): RepositorySource;
  /** Resolves `revision` to a commit, and verifies that the commit is on `targetBranch`. */
  resolveRevision(revision: string, targetBranch: string | null): Promise<ResolvedRevision>;
  /** Returns the tip of `branch`, or null if there is no such branch. */
  findBranchCommit(branch: string): Promise<string | null>;
  /** Fetches `commit` with `depth` commits of history. A `depth` of 0 fetches the full history. */
  fetchCommit(destination: Git, commit: string, depth: number): Promise<void>;
  getDefaultBranch(): Promise<string>;
  /** Returns the source of the submodule at `path`. `url` is from its `.gitmodules` entry. */
  getSubmoduleSource(path: string, url: string): RepositorySource;
  /** Writes each Git LFS object to its file. */
  fetchLfs(objects: LfsObject[]): Promise<void>;
}

export const FETCH_ARGS = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-recurse-submodules",
  "--no-write-fetch-head",
  "--no-auto-gc",
];
export function formatDepthOption(depth: number): string {
  return `--depth=${depth || 2 ** 31 - 1}`;
}

/**
 * Returns the arguments that fetch `commit` from `location`. A `depth` beyond the default also fetches the tags within
 * that history. That makes the server list every tag, which is slow if there are very many.
 */
export function buildFetchCommitArgs(location: string, commit: string, depth: number): string[] {
  const includesTags = depth === 0 || depth > DEFAULT_CHECKOUT.depth;
  const args = includesTags ? FETCH_ARGS.filter((arg) => arg !== "--no-tags") : FETCH_ARGS;
  // Git follows tags only for a refspec that has a destination.
  const refspec = includesTags ? `+${commit}:refs/loopwright/base` : commit;
  return [...args, "--update-shallow", formatDepthOption(depth), "--", location, refspec];
}

/** One pack is much faster to write than a file for each object. */
export const FETCH_CONFIG = { "fetch.unpackLimit": "1", "protocol.version": "2" };

/** Keeps the user's proxy, certificate and `safe.directory` settings, and removes other `GIT_*` variables such as `GIT_DIR`. */
export function buildSourceEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables = Object.entries(env).filter(
    ([name]) => !/^GIT_(?!SSL_|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))/.test(name),
  );
  return { ...Object.fromEntries(variables), GIT_TERMINAL_PROMPT: "0" };
}

export const BASE_REVISION_SETTING = "`target.baseRevision`";

export function createUnknownRevisionError(
  revision: string,
  location: string,
  settingName = BASE_REVISION_SETTING,
): DiagnosticError {
  return new DiagnosticError(
    "TARGET_MISMATCH",
    `The revision "${revision}" names no single commit, tag or branch in ${location}. Correct ${settingName}.`,
  );
}

export function createNotOnBranchError(revision: string, branch: string): DiagnosticError {
  return new DiagnosticError(
    "TARGET_MISMATCH",
    `The base revision "${revision}" is not on the target branch ${branch}, so a pull request would carry commits ` +
      "that no check has seen. Choose a commit of that branch, or another `targetBranch`.",
  );
}
