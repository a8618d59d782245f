import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startManagedFixture } from "../helpers/managed-fixture.ts";
import { bash, done, edit, combineCalls, write } from "../helpers/model.ts";
import { commitAll, git } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

const WRITE_ANSWER = write("src/answer", "42\n");

it("publishes names, modes, links and bytes exactly, and saves a patch that produces the same tree", async () => {
  const names = ["a→b.txt", "with space.txt", "-dash", '"q".txt'];
  const files = {
    ...Object.fromEntries(names.map((name) => [`src/${name}`, "old\n"])),
    "src/run.sh": "#!/bin/sh\nold\n",
    "src/plain.sh": "true\n",
    "src/crlf.txt": "one\r\ntwo\r\nthree\r\n",
  };
  const script = [
    combineCalls(WRITE_ANSWER, ...names.map((name) => edit(`src/${name}`, "old", "new"))),
    combineCalls(edit("src/run.sh", "old", "new"), edit("src/crlf.txt", "two", "2")),
    bash("cd src; ln -s run.sh link; chmod +x plain.sh; printf 'a\\377\\0' > x.dat"),
    done(),
  ];
  await using fixture = await startManagedFixture({ script, files });
  const result = await fixture.run();
  const published = fixture.github.getPublishedCommit();

  for (const name of names) expect(published.read(`src/${name}`).toString()).toBe("new\n");
  expect(published.files).toMatchObject({
    "src/link": "120000",
    "src/run.sh": "100755",
    "src/plain.sh": "100755",
  });
  expect(published.read("src/link").toString()).toBe("run.sh");
  expect([...published.read("src/x.dat")]).toEqual([97, 255, 0]);
  expect(published.read("src/crlf.txt").toString()).toBe("one\r\n2\r\nthree\r\n");

  git(fixture.repo, "apply", "--index", join(result.runDirectory, "candidate.patch"));
  expect(git(fixture.repo, "write-tree")).toBe(published.tree);
});

it("publishes the work tree's final state, regardless of the agent's intermediate commits", async () => {
  const command =
    "cd src; git mv a renamed; echo 2 > b; rm c; mkdir c; echo 3 > c/inner; git add -A; git commit -qm Mine; echo 4 > b";
  await using fixture = await startManagedFixture({
    script: [WRITE_ANSWER, bash(command), done()],
    files: { "src/a": "a", "src/b": "b", "src/c": "c" },
  });
  await fixture.run();
  const published = fixture.github.getPublishedCommit();
  expect(Object.keys(published.files).filter((path) => path.startsWith("src/"))).toEqual([
    "src/answer",
    "src/b",
    "src/c/inner",
    "src/renamed",
  ]);
  expect(published.read("src/b").toString()).toBe("4\n");
  expect(published.parent).toBe(git(fixture.repo, "rev-parse", "HEAD"));
});

it("leaves a submodule and LFS pointers unchanged, even if the user has a filter", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 5\n`;
  const files = { ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n", "src/big.bin": pointer };
  await using fixture = await startManagedFixture({
    script: [WRITE_ANSWER, bash("touch src/big.bin; ls src/vendor"), done()],
    files,
  });
  git(fixture.repo, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},src/vendor`);
  git(fixture.repo, "commit", "-m", "Add a submodule");
  git(fixture.repo, "push", "--quiet", fixture.github.gitDirectory, "main");
  using home = createTempDirectory({
    ".gitconfig": '[filter "lfs"]\nsmudge = false\nclean = false\nrequired = true\n',
  });
  expect((await fixture.run({ env: { HOME: home.path } })).files).toEqual([
    { path: "src/answer", change: "modified" },
  ]);
  expect(fixture.github.getPublishedCommit().files["src/vendor"]).toBe("160000");
  expect(fixture.github.getPublishedCommit().read("src/big.bin").toString()).toBe(pointer);
});

it("works from a shallow clone detached at a tag, and changes nothing in it", async () => {
  await using fixture = await startManagedFixture({
    script: [bash("cat src/answer"), WRITE_ANSWER, done()],
    editConfig: ({ task }) => (task.target.baseRevision = "v1"),
  });
  commitAll(fixture.repo, "Release");
  git(fixture.repo, "tag", "v1");
  commitAll(fixture.repo, "Later");
  git(fixture.repo, "push", "--quiet", fixture.github.gitDirectory, "main");
  using clone = createTempDirectory();
  git(clone.path, "clone", "--quiet", "--depth=1", "--branch=v1", `file://${fixture.repo}`, ".");
  writeFiles(clone.path, { "src/answer": "uncommitted", untracked: "mine" });
  const snapshotFileMetadata = () =>
    execFileSync("find", [clone.path, "-printf", "%p %s %T@ %C@\n"]).toString();
  const initialMetadata = snapshotFileMetadata();

  expect(await fixture.run({ repo: clone.path })).toMatchObject({ exitCode: 0, status: "completed" });
  expect(fixture.github.getPublishedCommit().parent).toBe(git(fixture.repo, "rev-parse", "v1"));
  expect(fixture.model.requests[1].text).not.toContain("uncommitted");
  expect(snapshotFileMetadata()).toBe(initialMetadata);
});

it("publishes 500 files in at most 10 write requests, and honours retry-after", async () => {
  await using fixture = await startManagedFixture({
    script: [WRITE_ANSWER, bash("for n in $(seq 499); do echo $n > src/$n.txt; done"), done()],
  });
  fixture.github.injectFault({
    on: /POST .*trees/,
    response: { status: 403, message: "Secondary rate limit", headers: { "retry-after": "1" } },
  });
  const result = await fixture.run();
  const writes = fixture.github.listWriteRequests();
  expect(result.files).toHaveLength(500);
  expect(fixture.github.getPublishedCommit().tree).toEqual(result.candidate.tree);
  expect(writes.length).toBeLessThanOrEqual(10);
  expect(writes[1].at - writes[0].at).toBeGreaterThanOrEqual(990);
  expect(readFileSync(join(result.runDirectory, "report.md"), "utf8")).toContain("and 450 more");
});

it("continues when a command leaves a child process that ignores SIGTERM", async () => {
  const backgroundCommand = "(trap '' TERM HUP; sleep 100000) & echo started";
  await using fixture = await startManagedFixture({
    script: [bash(backgroundCommand), WRITE_ANSWER, done()],
    checks: { tests: `${backgroundCommand}; grep -qx 42 src/answer` },
  });
  expect(await fixture.run()).toMatchObject({ status: "completed" });
  expect(fixture.model.requests[1].text).toContain("started");
});
