import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { getErrorMessage, DiagnosticError, createWarningDiagnostic } from "../../core/diagnostic.ts";
import { runHostTool } from "../../sandbox/host-tool.ts";
import { buildListFilePathsArgs } from "../git/git.ts";
import {
  BASE_REVISION_SETTING,
  buildFetchCommitArgs,
  FETCH_CONFIG,
  createNotOnBranchError,
  buildSourceEnv,
  createUnknownRevisionError,
  type ResolvedRevision,
  type RepositorySource,
} from "./source.ts";

/** Returns the root of the git work tree that contains `path`. */
export async function findRepositoryRoot(path: string, env: NodeJS.ProcessEnv): Promise<string> {
  const args = ["-C", resolve(path), "rev-parse", "--show-toplevel"];
  const { stdout } = await runHostTool("git", args, { env: buildSourceEnv(env) }).catch((cause: unknown) => {
    throw new DiagnosticError(
      "CLI_USAGE",
      `${path} is not a git work tree (${getErrorMessage(cause)}). Pass the path of a clone as --repo.`,
    );
  });
  return stdout.toString().slice(0, -1);
}

export interface LocalSource extends RepositorySource {
  /** `name` is `owner/name`. */
  getOrigin(): Promise<{ host: string; name: string } | null>;
  /** Returns the path of every file in `HEAD`. */
  listFiles(): Promise<string[]>;
  /** Returns the commit that `revision` names to git. The error for an unknown one names `settingName`. */
  resolveCommit(revision: string, settingName: string): Promise<string>;
  /** Returns the tip of the branch on `origin` or, if the clone has no such ref, of the local branch. */
  findTargetBranchTip(branch: string): Promise<string | null>;
  findMergeBase(firstCommit: string, secondCommit: string): Promise<string | null>;
  hasUncommittedChanges(): Promise<boolean>;
  /** Returns the files at or under `paths` that differ from `HEAD`. */
  listUncommitted(paths: string[]): Promise<{ path: string; isNew: boolean }[]>;
}

/** Reads commits from the user's clone at `root`. Uncommitted changes are never included. */
export function createLocalSource(
  root: string,
  hostEnv: NodeJS.ProcessEnv,
  signal: AbortSignal,
): LocalSource {
  const env = buildSourceEnv(hostEnv);
  const queryGit = async (...args: string[]): Promise<string | null> => {
    const { exitCode, stdout } = await runHostTool("git", ["-C", root, ...args], {
      env,
      signal,
      allowedExitCodes: [1, 2, 128],
    });
    return exitCode === 0 ? stdout.toString().trim() : null;
  };
  /** Matches the full ref name exactly, with no revision syntax. */
  const readRef = (ref: string): Promise<string | null> => queryGit("show-ref", "--verify", "--hash", ref);

  // The remote's branch comes first: a commit that was never pushed is not on the branch that GitHub has.
  const findTargetBranchTip = async (branch: string): Promise<string | null> =>
    (await readRef(`refs/remotes/origin/${branch}`)) ?? readRef(`refs/heads/${branch}`);

  const resolveCommit = async (revision: string, settingName: string): Promise<string> => {
    // `:/pattern` always names a commit, and would take a suffix as part of the pattern.
    const expression = revision.startsWith(":/") ? revision : `${revision}^{commit}`;
    const commit =
      (await queryGit("rev-parse", "--verify", "--quiet", "--end-of-options", expression)) ??
      // As in `git switch`, a name that is otherwise unknown may be a branch of `origin`.
      (revision === "HEAD" ? null : await readRef(`refs/remotes/origin/${revision}`));
    // `rev-parse --verify` also accepts the exclusion `^revision`.
    if (!commit || commit.startsWith("^")) throw createUnknownRevisionError(revision, root, settingName);
    return commit;
  };

  return {
    withSignal: (extraSignal) => createLocalSource(root, hostEnv, AbortSignal.any([signal, extraSignal])),

    async resolveRevision(revision, branch): Promise<ResolvedRevision> {
      const commit = await resolveCommit(revision, BASE_REVISION_SETTING);
      if (branch === null) return { commit, warnings: [] };

      const tip = await findTargetBranchTip(branch);
      if (tip && (await queryGit("merge-base", "--is-ancestor", commit, tip)) !== null)
        return { commit, warnings: [] };
      const isShallow = (await queryGit("rev-parse", "--is-shallow-repository")) === "true";
      // A clone of a single tag has no branches, so a missing `branch` proves nothing there.
      if (!tip && !isShallow && (await queryGit("for-each-ref", "--count=1", "refs/heads", "refs/remotes"))) {
        throw new DiagnosticError(
          "TARGET_MISMATCH",
          `The clone has no branch "${branch}". Fetch the branch, or correct \`targetBranch\`.`,
        );
      }
      // Even a shallow clone proves that `commit` is not on the branch if it contains their merge base.
      if (tip && (!isShallow || (await queryGit("merge-base", commit, tip)) !== null))
        throw createNotOnBranchError(revision, branch);
      const message = `This clone has too little history to show that "${revision}" is on ${branch}. The publisher will verify that.`;
      return { commit, warnings: [createWarningDiagnostic("TARGET_MISMATCH", message)] };
    },

    findBranchCommit: async (branch) =>
      (await readRef(`refs/heads/${branch}`)) ?? readRef(`refs/remotes/origin/${branch}`),

    async fetchCommit(destination, commit, depth): Promise<void> {
      await destination.run(buildFetchCommitArgs(root, commit, depth), {
        env,
        signal,
        config: FETCH_CONFIG,
      });
    },

    async getDefaultBranch(): Promise<string> {
      const remoteHead = await queryGit("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD");
      if (remoteHead) return remoteHead.slice("refs/remotes/origin/".length);
      for (const name of ["main", "master"]) if (await findTargetBranchTip(name)) return name;
      // Not `--short`, which prints `heads/name` if a tag has the same name.
      return (await queryGit("symbolic-ref", "--quiet", "HEAD"))?.slice("refs/heads/".length) ?? "main";
    },

    getSubmoduleSource(path): RepositorySource {
      if (existsSync(join(root, path, ".git"))) return createLocalSource(join(root, path), hostEnv, signal);
      throw new DiagnosticError(
        "CHECKOUT_FAILED",
        `The clone lacks the submodule ${path}. Run \`git submodule update --init --recursive\`.`,
      );
    },

    async fetchLfs(objects): Promise<void> {
      const objectDirectory = resolve(
        root,
        (await queryGit("rev-parse", "--git-common-dir")) ?? ".git",
        "lfs/objects",
      );
      for (const { oid, file } of objects) {
        await copyFile(join(objectDirectory, oid.slice(0, 2), oid.slice(2, 4), oid), file).catch(() => {
          throw new DiagnosticError(
            "CHECKOUT_FAILED",
            `The clone lacks the Git LFS object ${oid}. Run \`git lfs fetch\`.`,
          );
        });
      }
    },

    async getOrigin(): ReturnType<LocalSource["getOrigin"]> {
      const url = (await queryGit("remote", "get-url", "origin")) ?? "";
      const [, host, name] =
        /^(?:\w+:\/\/)?(?:[^/]+@)?([^/:]+)(?::\d+\/|[:/])([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url) ?? [];
      return host && name ? { host, name } : null;
    },

    async listFiles(): Promise<string[]> {
      return ((await queryGit(...buildListFilePathsArgs("HEAD"))) ?? "").split("\0");
    },

    resolveCommit,
    findTargetBranchTip,
    findMergeBase: (firstCommit, secondCommit) => queryGit("merge-base", firstCommit, secondCommit),

    async listUncommitted(paths): ReturnType<LocalSource["listUncommitted"]> {
      const statusArgs = [
        "status",
        "--porcelain",
        "-z",
        "--no-renames",
        "--untracked-files=all",
        "--",
        ...paths,
      ];
      const args = ["-C", root, "--no-optional-locks", "--literal-pathspecs", ...statusArgs];
      const { stdout } = await runHostTool("git", args, { env, signal, allowedExitCodes: [128] });
      const entries = stdout.toString().split("\0").filter(Boolean);
      return entries.map((entry) => ({ path: entry.slice(3), isNew: /[?A]/.test(entry.slice(0, 2)) }));
    },

    async hasUncommittedChanges(): Promise<boolean> {
      return Boolean(
        await queryGit(
          "--no-optional-locks",
          "status",
          "--porcelain",
          "--",
          ".",
          ":!.loopwright",
          ":!.github",
        ),
      );
    },
  };
}
