import { afterAll, describe, expect, it } from "vitest";
import { resolveVerificationRange } from "../../src/cli/verification-range.ts";
import { createLocalSource } from "../../src/workspace/sources/local.ts";
import { createPlan } from "../helpers/plan.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

const { signal } = new AbortController();

/** `main` is two commits ahead of `origin/main`, and `stale` is two behind `origin/stale`. */
function createClone() {
  using upstream = createRepository({ a: "1" });
  const second = commitAll(upstream.path, "Second");
  const pushed = commitAll(upstream.path, "Pushed");
  for (const branch of ["stale", "remote-only"]) git(upstream.path, "branch", branch);
  const directory = createTempDirectory();
  const { path } = directory;
  git(path, "clone", "--quiet", upstream.path, ".");
  git(path, "branch", "stale", upstream.head);
  git(path, "branch", "ambiguous", pushed);
  git(path, "tag", "-a", "-m", "Tag", "ambiguous", second);
  const unpushed = commitAll(path, "Unpushed fix");
  const tip = commitAll(path, "Tip");
  const source = createLocalSource(path, process.env, signal);
  return {
    ...directory,
    source,
    commits: { root: upstream.head, second, pushed, unpushed, tip },
    resolveRange: ({ baseRevision = "HEAD", head = "HEAD", base }: Record<string, string | undefined>) =>
      resolveVerificationRange(
        { target: { ...createPlan().target, baseRevision }, publication: null },
        { base, head },
        source,
      ),
  };
}

const clone = createClone();
afterAll(() => clone[Symbol.dispose]());

describe.each([
  ["HEAD", "tip"],
  ["@", "tip"],
  ["HEAD~1", "unpushed"],
  ["@{u}", "pushed"],
  ["@{1}", "unpushed"],
  ["main", "tip"],
  ["main^", "unpushed"],
  ["origin/main", "pushed"],
  ["stale", "root"],
  ["remote-only", "pushed"],
  ["ambiguous", "second"],
  ["heads/ambiguous", "pushed"],
  [":/Unpushed fix", "unpushed"],
] as const)("the revision %s", (revision, commitName) => {
  const expected = clone.commits[commitName];

  it(`is the ${commitName} commit as --base`, async () => {
    expect((await clone.resolveRange({ base: revision })).baseCommit).toBe(expected);
  });

  it(`is the ${commitName} commit as --head`, async () => {
    expect((await clone.resolveRange({ head: revision })).headCommit).toBe(expected);
  });

  it(`is the ${commitName} commit as the base of a run`, async () => {
    expect((await clone.source.resolveRevision(revision, null)).commit).toBe(expected);
  });
});

describe("an unknown revision", () => {
  it.each(["missing", "stale~1", "^main", "stale..main", "HEAD:a", "stale@{u}", "--all", ""])(
    "is rejected as --base: %j",
    async (base) => {
      await expect(clone.resolveRange({ base })).rejects.toThrow(/names no single commit.*Correct --base/);
    },
  );

  it("is rejected as --head", async () => {
    await expect(clone.resolveRange({ head: "missing" })).rejects.toThrow("Correct --head");
  });

  it("is rejected as baseRevision", async () => {
    await expect(clone.resolveRange({ baseRevision: "missing" })).rejects.toThrow("`target.baseRevision`");
  });
});

describe("HEAD", () => {
  it("is the checked-out commit when detached", async () => {
    using detached = createClone();
    git(detached.path, "switch", "--quiet", "--detach", "HEAD~1");
    expect((await detached.resolveRange({ base: "HEAD" })).baseCommit).toBe(detached.commits.unpushed);
  });

  it("is not origin/HEAD on an unborn branch", async () => {
    using unborn = createClone();
    git(unborn.path, "switch", "--quiet", "--orphan", "unborn");
    await expect(unborn.source.resolveRevision("HEAD", null)).rejects.toThrow("names no single commit");
  });
});

describe("verify without --base", () => {
  it.each(["HEAD", "@"])(
    "compares with origin's target branch if baseRevision is %s",
    async (baseRevision) => {
      expect((await clone.resolveRange({ baseRevision })).baseCommit).toBe(clone.commits.pushed);
    },
  );

  it("compares a commit of the target branch with its parent", async () => {
    expect((await clone.resolveRange({ head: "origin/main" })).baseCommit).toBe(clone.commits.second);
  });

  it("compares a root commit with itself", async () => {
    expect((await clone.resolveRange({ head: "stale" })).baseCommit).toBe(clone.commits.root);
  });

  it("compares with the local branch that baseRevision names", async () => {
    expect((await clone.resolveRange({ baseRevision: "stale" })).baseCommit).toBe(clone.commits.root);
  });

  it("ignores a tag with the name of the target branch", async () => {
    using tagged = createClone();
    git(tagged.path, "remote", "remove", "origin");
    git(tagged.path, "branch", "--move", "trunk");
    git(tagged.path, "tag", "trunk", tagged.commits.root);
    expect((await tagged.resolveRange({})).baseCommit).toBe(tagged.commits.unpushed);
  });
});
