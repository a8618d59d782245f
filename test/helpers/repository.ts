import { execFileSync } from "node:child_process";
import { createTempDirectory } from "./temp-directory.ts";

export function git(directory: string, ...args: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const options = { cwd: directory, env, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity } as const;
  return execFileSync("git", [...identity, ...args], options).trimEnd();
}

/** Commits everything, and returns the commit's id. */
export function commitAll(directory: string, message = "Change") {
  git(directory, "add", "-A");
  git(directory, "commit", "--quiet", "--allow-empty", "-m", message);
  return git(directory, "rev-parse", "HEAD");
}

/** Creates a temporary repository with one commit on `main`. */
export function createRepository(files: Record<string, string | Buffer>) {
  const directory = createTempDirectory(files);
  git(directory.path, "init", "--quiet", "--initial-branch=main");
  return { ...directory, head: commitAll(directory.path, "Start") };
}
