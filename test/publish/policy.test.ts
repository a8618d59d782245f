import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import type { CandidateContent } from "../../src/core/candidate.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { commitAll, git } from "../helpers/repository.ts";
import {
  createTestCandidate,
  createFileChange,
  matchNotExecuted,
  startPublishFixture,
  type PublishFixture,
} from "./fixture.ts";

type Changes = CandidateContent["changes"];

const createDeletion = (path: string) => ({ path, deleted: true as const });
const createSymlink = (path: string, target: string) => createFileChange(path, target, "120000");

describe("a correctly signed request that violates the publisher's policy", () => {
  let fixture: PublishFixture;

  beforeAll(async () => {
    fixture = await startPublishFixture({
      files: {
        "a.txt": "old\n",
        "app/main.js": "1",
        "app/policy/rules": "2",
        "app/keys/a.pem": "3",
        ".github/workflows/ci.yml": "4",
      },
      protected: ["app/policy", "**/*.pem"],
      prepare(path) {
        mkdirSync(join(path, "vendor/lib"), { recursive: true });
        git(path, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor/lib`);
      },
    });
  });
  afterEach(() => {
    git(fixture.path, "reset", "--hard", "--quiet", fixture.base);
    expect(fixture.listBranches()).toEqual(["main"]);
    expect(fixture.github.pullRequests).toEqual([]);
  });
  afterAll(() => fixture[Symbol.asyncDispose]());

  it.each<[string, Changes, string]>([
    [
      "edits a protected file",
      [createFileChange("app/policy/rules", "x")],
      '"app/policy/rules" is protected',
    ],
    ["deletes one", [createDeletion("app/keys/a.pem")], "is protected"],
    ["spells one in another case", [createFileChange("APP/Policy/new", "x")], "is protected"],
    ["writes below one", [createFileChange("app/keys/a.pem/x", "x")], "is protected"],
    ["writes into .git", [createFileChange("sub/.GIT/config", "x")], "is protected"],
    ["writes into .loopwright", [createFileChange(".loopwright/task.yaml", "x")], "is protected"],
    ["traverses to one", [createFileChange("x/../app/policy/rules", "x")], "not a plain path"],
    ["has an absolute path", [createFileChange("/a.txt", "x")], "not a plain path"],
    ["has an empty path", [createFileChange("", "x")], "not a plain path"],
    ["links out of the repository", [createSymlink("app/out", "../../x")], "lead out"],
    ["links out, hidden before a NUL", [createSymlink("out", "..\0x")], "lead out"],
    ["links above a protected path", [createSymlink("app", "elsewhere")], "above a protected path"],
    ["edits a workflow", [createFileChange(".github/workflows/ci.yml", "x")], "--allow-workflows"],
    ["deletes a workflow", [createDeletion(".GitHub/Workflows/ci.yml")], "--allow-workflows"],
    ["links above the workflows", [createSymlink(".github", "app")], "--allow-workflows"],
    [
      "is nested too deeply",
      [createFileChange(`${"d/".repeat(129)}x`, "x")],
      "more than 128 directories deep",
    ],
    ["lists a path twice", [createFileChange("a.txt", "x"), createDeletion("a.txt")], "listed twice"],
    [
      "makes one name a file and a directory",
      [createSymlink("b", "app"), createFileChange("b/policy/rules", "x")],
      "both a file and a directory",
    ],
    [
      "moves a submodule",
      [createFileChange("vendor/lib", "x", "160000" as never)],
      "/candidate/changes/0/mode",
    ],
    ["changes nothing", [], "/candidate/changes"],
    ["deletes a nonexistent file", [createDeletion("missing")], "not a file of the base commit"],
    [
      "has too many files",
      Array.from({ length: 5001 }, (_, index) => createFileChange(`f${index}`, "")),
      "more than 5000 files",
    ],
  ])("is refused before any write if it %s", async (_, changes, reason) => {
    const writeCount = fixture.github.listWriteRequests().length;
    expect(await fixture.publish({ tree: "b".repeat(40), changes })).toEqual(matchNotExecuted(reason));
    expect(fixture.github.listWriteRequests()).toHaveLength(writeCount);
  });

  // Each of these names the tree that GitHub would really build, so the comparison of trees would pass.
  it.each<[string, string, Changes, string]>([
    [
      "deletes the directory above a protected file",
      "app",
      [createDeletion("app")],
      "not a file of the base commit",
    ],
    ["puts a file over that directory", "app", [createFileChange("app", "x")], '"app" would be replaced'],
    [
      "does so, listing only the harmless files",
      "app",
      [createFileChange("app", "x"), createDeletion("app/main.js")],
      '"app/keys" would be replaced',
    ],
    ["puts a file over .github", ".github", [createFileChange(".github", "x")], "would be replaced"],
    [
      "puts a directory over a file unlisted",
      "a.txt",
      [createFileChange("a.txt/b", "x")],
      '"a.txt" would be replaced',
    ],
    ["deletes a submodule", "vendor/lib", [createDeletion("vendor/lib")], "a submodule may not change"],
    ["puts a file over a submodule", "vendor/lib", [createFileChange("vendor/lib", "x")], "is a submodule"],
    ["writes inside a submodule", "vendor/lib", [createFileChange("vendor/lib/x", "x")], "is a submodule"],
    [
      "puts a file over a submodule's directory",
      "vendor",
      [createFileChange("vendor", "x")],
      "would be replaced",
    ],
  ])("is refused if it %s", async (_, removed, changes, reason) => {
    git(fixture.path, "rm", "-r", "--cached", "--quiet", removed);
    rmSync(join(fixture.path, removed), { recursive: true });
    const written = changes.filter((change) => !("deleted" in change));
    const { tree } = fixture.stageChanges(Object.fromEntries(written.map(({ path }) => [path, "x"])));

    expect(await fixture.publish({ tree, changes })).toEqual(matchNotExecuted(reason));
  });

  it("is refused if its changes do not give the verified tree", async () => {
    const { tree } = fixture.stageChanges({ "a.txt": "verified\n" });
    expect(await fixture.publish({ tree, changes: [createFileChange("a.txt", "swapped\n")] })).toEqual(
      matchNotExecuted(`${tree} was verified`),
    );
  });

  it("is refused if its base is not on the target branch", async () => {
    const content = fixture.stageChanges({ "app/policy/rules": "unverified" });
    const sideCommit = commitAll(fixture.path);
    git(fixture.path, "push", "--quiet", fixture.github.gitDirectory, "HEAD:refs/pull/9/head");
    const sideContent = {
      tree: fixture.stageChanges({ "a.txt": "new\n" }).tree,
      changes: [createFileChange("a.txt", "new\n")],
    };

    expect(
      await fixture.publish(sideContent, { candidate: createTestCandidate(sideCommit, sideContent.tree) }),
    ).toEqual(matchNotExecuted('not on "main"'));
    expect(
      await fixture.publish(sideContent, { candidate: createTestCandidate("f".repeat(40), content.tree) }),
    ).toEqual(matchNotExecuted("candidateDigest"));
    expect(
      await fixture.publish(sideContent, {
        candidate: createTestCandidate("f".repeat(40), sideContent.tree),
      }),
    ).toEqual(matchNotExecuted('not on "main"'));
  });

  it("is refused if one file is too large", async () => {
    const changes = [createFileChange("big", "x".repeat(LIMITS.fileBytes + 1))];
    expect(
      await fixture.postRequest({ candidate: { ...fixture.stageChanges({ "a.txt": "new\n" }), changes } }),
    ).toMatchObject({
      reason: expect.stringContaining('"big" is larger than 32 MiB'),
    });
  });

  it("keeps the remedy in the reason, however long the path", async () => {
    const changes = [createFileChange(`app/policy/${"😀".repeat(500)}x`, "x")];
    expect(await fixture.publish({ tree: "b".repeat(40), changes })).toEqual(
      matchNotExecuted("Keep it out of the task's scope."),
    );
  });

  it.each<[object, string]>([
    [{ repository: "acme/other" }, "Add it with --repository"],
    [{ repository: "acme/app/../other" }, "/repository"],
    [{ headBranch: "release/run-1" }, "--head-prefix"],
    [{ headBranch: "loopwright/../run-1" }, "not a valid branch name"],
    [{ headBranch: "loopwright/another" }, "end with the run id"],
    [{ targetBranch: "main~1" }, "not a valid branch name"],
    [{ targetBranch: "trunk" }, 'no branch "trunk"'],
    [{ title: "x\n\nLoopwright-Run: other" }, "/title"],
    [{ body: "x".repeat(65_537) }, "/body"],
    [{ candidate: undefined }, "candidate"],
    [{ force: true }, 'unknown key "force"'],
    [{ expiresAtMs: "1000" }, "has expired"],
    [{ expiresAtMs: "99999999999999" }, "more than 15 minutes ahead"],
  ])("is refused with %o", async (fields, reason) => {
    expect(await fixture.postRequest(fields)).toMatchObject({
      outcome: "not_executed",
      reason: expect.stringContaining(reason),
    });
  });
});

describe("the publisher's policy", () => {
  it("leaves the rest of .github and AGENTS.md to the run's own scope", async () => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ ".github/ISSUE_TEMPLATE/bug.md": "x", "AGENTS.md": "x" });
    expect(await fixture.publish(content)).toMatchObject({ state: "confirmed" });
  });

  it("publishes a workflow once that is allowed", async () => {
    await using fixture = await startPublishFixture({ allowWorkflows: true });
    fixture.github.settings.permissions.workflows = "write";
    expect(await fixture.publish(fixture.stageChanges({ ".github/workflows/ci.yml": "x" }))).toMatchObject({
      state: "confirmed",
    });
  });

  it.each([[[]], [["ACME/App"]]])("allows the repository when the list is %j", async (repositories) => {
    await using fixture = await startPublishFixture({ repositories });
    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
  });
});
