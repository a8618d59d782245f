import { mkdir, rename, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { HOME } from "../sandbox/restrictions.ts";
import type { OverlayLayer } from "./overlay/layer.ts";

// The settings and refs that git has inside the sandbox. They are written as files, so that no process is spawned.

export interface BranchRef {
  name: string;
  commit: string;
}

const IDENTITY_CONFIG = `[user]
name = Agent
email = agent@localhost
`;

// An overlay reports different inode numbers, so with git's default checks the agent's `git status` would read every file.
const REPOSITORY_CONFIG = `[core]
repositoryFormatVersion = 0
checkStat = minimal
trustCtime = false
${IDENTITY_CONFIG}[gc]
auto = 0
`;

/** The global identity serves any other repository. Unlike `GIT_AUTHOR_NAME`, it yields to `git config user.name`. */
export async function writeGitConfig(layer: OverlayLayer): Promise<void> {
  await Promise.all([
    writeFile(join(layer.workTree, ".git/config"), REPOSITORY_CONFIG),
    writeFile(join(layer.root, basename(HOME), ".gitconfig"), IDENTITY_CONFIG),
  ]);
}

/** Detaches `HEAD` at `baseCommit`, and gives `branch` its local name and its name under `origin`. */
export async function writeRefs(
  gitDirectory: string,
  baseCommit: string,
  branch: BranchRef | null,
): Promise<void> {
  // In a check, `HEAD` is the Candidate, and `HEAD^` is the base commit only if the Candidate is not empty.
  const looseRefs: Record<string, string> = { HEAD: baseCommit, "refs/loopwright/base": baseCommit };
  if (branch && isValidBranchName(branch.name)) {
    const remoteRef = `refs/remotes/origin/${branch.name}`;
    looseRefs[`refs/heads/${branch.name}`] = looseRefs[remoteRef] = branch.commit;
    looseRefs["refs/remotes/origin/HEAD"] = `ref: ${remoteRef}`;
  }
  await Promise.all(
    Object.entries(looseRefs).map(async ([ref, value]) => {
      const path = join(gitDirectory, ref);
      await mkdir(join(path, ".."), { recursive: true });
      // Replaced atomically: a concurrent git process that reads an empty `HEAD` fails with "not a git repository".
      await writeFile(`${path}.lock`, `${value}\n`);
      await rename(`${path}.lock`, path);
    }),
  );
}

/** A configured name is unverified if nothing is published, and must not lead out of `refs/`. */
function isValidBranchName(name: string): boolean {
  return !/^HEAD(\/|$)|(^|\/)(\.|\/|$)|\.\.|@\{|\.lock(\/|$)|[\p{Cc} ~^:?*[\\]/u.test(name);
}
