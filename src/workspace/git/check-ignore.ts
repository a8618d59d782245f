import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listParentPaths } from "../../util/glob.ts";
import { joinNulTerminated, type Git } from "./git.ts";

/** Returns the content of the `.gitignore` file at `path`, or null if there is none. */
export type IgnoreFileReader = (path: string) => Buffer | null;

/**
 * `check-ignore` has no option to mark a path as a directory. So it is queried for a file with this name in the directory, which
 * every rule file re-includes. That file is ignored only if the directory is.
 */
const PROBE_NAME = randomUUID();

/**
 * Returns the `paths` that git ignores. git runs on a copy of only the rule files, since it rejects paths below a symlink.
 * A path that ends in `/` is a directory.
 */
export async function filterIgnoredPaths(
  git: Git,
  paths: readonly string[],
  readRules: IgnoreFileReader,
): Promise<string[]> {
  if (paths.length === 0) return [];
  const files = [".", ...new Set(paths.flatMap((path) => listParentPaths(path.replace(/\/$/, ""))))].flatMap(
    (directory) => {
      const path = join(directory, ".gitignore");
      const content = readRules(path);
      return content ? { path, content } : [];
    },
  );
  if (files.length === 0) return [];

  const workTree = mkdtempSync(join(git.directory, "rules-"));
  try {
    for (const { path, content } of files) {
      mkdirSync(join(workTree, dirname(path)), { recursive: true });
      writeFileSync(join(workTree, path), Buffer.concat([content, Buffer.from(`\n!${PROBE_NAME}\n`)]));
    }
    // The `./` keeps a leading colon from being parsed as pathspec magic.
    const input = joinNulTerminated(paths.map((path) => `./${path}${path.endsWith("/") ? PROBE_NAME : ""}`));
    const ignored = await git.runForFields(["check-ignore", "--no-index", "-z", "--stdin"], {
      workTree,
      input,
      allowedExitCodes: [1],
    });
    return ignored.map((path) => path.slice("./".length).replace(PROBE_NAME, ""));
  } finally {
    rmSync(workTree, { recursive: true, force: true });
  }
}
