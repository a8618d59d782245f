import { afterAll, describe, expect, it } from "vitest";
import { DEFAULT_CHECKOUT } from "../../src/core/plan.ts";
import { RepositoryClone, type SandboxBranch } from "../../src/workspace/clone.ts";
import { createLocalSource } from "../../src/workspace/sources/local.ts";
import { createRemoteSource } from "../../src/workspace/sources/remote.ts";
import { startGitHub } from "../helpers/github.ts";
import { commitAll, createRepository, git } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

const { signal } = new AbortController();

// `topic` diverges from the first commit of `main`, which has 12 more. `private` is a branch with a tag.
const repository = createRepository({ "AGENTS.md": "Target" });
git(repository.path, "tag", "-a", "-m", "One", "v1");
const [topic] = ["topic", "private"].map((branch) => {
  git(repository.path, "switch", "--quiet", "--create", branch, "main");
  writeFiles(repository.path, { "AGENTS.md": branch, "src/AGENTS.md": branch });
  return commitAll(repository.path, branch);
});
git(repository.path, "tag", "private-tag");
git(repository.path, "switch", "--quiet", "main");
for (let index = 0; index < 12; index++)
  git(repository.path, "commit", "--quiet", "--allow-empty", "-m", "Change");
git(repository.path, "tag", "lightweight", "HEAD~2");
const tip = git(repository.path, "rev-parse", "HEAD");
const github = await startGitHub({ repository: "acme/app", from: repository.path });
afterAll(() => (repository[Symbol.dispose](), github[Symbol.asyncDispose]()));

describe.each(["a clone on disk", "GitHub"])("the sandbox's repository, from %s", (sourceKind) => {
  /** Reads a file of the tip first, as the action reads its config. */
  async function checkOut(
    revision: string,
    depth = DEFAULT_CHECKOUT.depth,
    branch: SandboxBranch = { name: "main", isAtBase: revision === "main" },
  ) {
    const scratch = createTempDirectory();
    const remote = { url: `${github.serverUrl}/acme/app`, token: github.token, head: tip, signal };
    const source =
      sourceKind === "GitHub"
        ? createRemoteSource({ ...remote, scratch: scratch.path, env: { PATH: process.env.PATH } })
        : createLocalSource(repository.path, process.env, signal);
    let fetchCount = 0;
    const clone = await RepositoryClone.create(scratch.path, {
      ...source,
      withSignal() {
        return this;
      },
      fetchCommit: (...args) => (fetchCount++, source.fetchCommit(...args)),
    });
    await clone.readBlob(tip, "AGENTS.md", "file");
    const { base, readTargetFile } = await clone.checkOut(
      revision,
      null,
      { ...DEFAULT_CHECKOUT, depth },
      signal,
      branch,
    );
    const runGit = (...args: string[]) => git(base.workTree, "--git-dir=.git", ...args);
    return { ...scratch, fetchCount, readTargetFile, runGit };
  }

  it("has ten commits and the target branch by default, from one fetch", async () => {
    using checkout = await checkOut("main");
    expect(checkout.runGit("rev-list", "--count", "origin/main")).toBe("10");
    expect(checkout.runGit("diff", "main")).toBe("");
    expect(checkout.fetchCount).toBe(1);
  });

  it.each([1, 3])("has exactly the history of `depth: %i`", async (depth) => {
    using checkout = await checkOut("main", depth);
    expect(checkout.runGit("rev-list", "--count", "--all")).toBe(String(depth));
  });

  it("has the tags of the full history, and no other branch or tag", async () => {
    using checkout = await checkOut("main", 0);
    expect(checkout.runGit("describe")).toMatch(/^v1-12-g/);
    expect(checkout.runGit("for-each-ref", "--format=%(refname)").split("\n")).toEqual([
      "refs/heads/main",
      "refs/loopwright/base",
      "refs/remotes/origin/HEAD",
      "refs/remotes/origin/main",
      "refs/tags/lightweight",
      "refs/tags/v1",
    ]);
  });

  it("has the merge base of a pull request's head, and the target branch's files", async () => {
    using checkout = await checkOut(topic);
    expect(checkout.runGit("diff", "--name-only", "main...HEAD")).toBe("AGENTS.md\nsrc/AGENTS.md");
    expect(await checkout.readTargetFile!("AGENTS.md")).toEqual({ kind: "file", text: "Target" });
    expect(await checkout.readTargetFile!("src/AGENTS.md")).toBeNull();
  });

  it("reads no file of a pull request's head if the target branch is missing", async () => {
    using checkout = await checkOut(topic, 1, { name: "missing", isAtBase: false });
    expect(checkout.readTargetFile).toBeNull();
  });

  it("writes no ref for an invalid branch name", async () => {
    using checkout = await checkOut("main", 1, { name: "../../config", isAtBase: true });
    expect(checkout.runGit("for-each-ref", "--format=%(refname)")).toBe("refs/loopwright/base");
  });
});
