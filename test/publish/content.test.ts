import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { computeRunIdentity } from "../../src/core/identity.ts";
import { commitAll, git } from "../helpers/repository.ts";
import { writeFiles } from "../helpers/temp-directory.ts";
import { HEAD_BRANCH, startPublishFixture } from "./fixture.ts";

function generateFiles(count: number, createEntry: (index: number) => [string, string]) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => createEntry(index)));
}

describe("what is published", () => {
  it("is one pull request with one commit of the verified tree, which names its task and run", async () => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ "a.txt": "new\n" });

    expect(await fixture.publish(content)).toEqual({
      state: "confirmed",
      url: `${fixture.github.serverUrl}/acme/app/pull/1`,
      isUpdate: false,
      caveat: null,
    });

    expect(fixture.github.pullRequests).toMatchObject([
      { title: "Update the app", body: "What changed.", head: HEAD_BRANCH, base: "main" },
    ]);
    const head = fixture.github.getPublishedCommit();
    expect(head).toMatchObject({ tree: content.tree, parent: fixture.base });
    const trailers = git(fixture.github.gitDirectory, "show", "-s", "--format=%(trailers)", head.commit);
    expect(trailers).toContain("Loopwright-Task: example\nLoopwright-Run: run-1\n");
    const creation = fixture.github.listWriteRequests().find(({ line }) => line.endsWith("/git/commits"));
    expect(Object.keys(creation!.body!).sort()).toEqual(["message", "parents", "tree"]);
  });

  it("preserves unusual file names", async () => {
    const names = [
      "a→b.txt",
      "with space.txt",
      "-dash",
      '"q".txt',
      "new\nline",
      "100%/{x}#?.txt",
      "e\u0301",
      "__proto__/1n",
    ];
    await using fixture = await startPublishFixture({
      files: Object.fromEntries(names.map((name) => [name, "old"])),
    });

    await fixture.publish(fixture.stageChanges(Object.fromEntries(names.map((name) => [name, name]))));

    const head = fixture.github.getPublishedCommit();
    expect(Object.keys(head.files).sort()).toEqual(names.toSorted());
    for (const name of names) expect(head.read(name).toString()).toBe(name);
  });

  it("keeps symlinks and modes", async () => {
    await using fixture = await startPublishFixture({
      files: { "run.sh": "#!/bin/sh\n", plain: "text\n", "was-file": "x" },
    });
    chmodSync(join(fixture.path, "plain"), 0o755);
    symlinkSync("run.sh", join(fixture.path, "link"));
    rmSync(join(fixture.path, "was-file"));
    symlinkSync("plain", join(fixture.path, "was-file"));

    await fixture.publish(fixture.stageChanges({ "run.sh": "#!/bin/sh\necho\n" }));

    const head = fixture.github.getPublishedCommit();
    expect(head.files).toEqual({ "run.sh": "100755", plain: "100755", link: "120000", "was-file": "120000" });
    expect(head.read("link").toString()).toBe("run.sh");
  });

  it("keeps every byte", async () => {
    const files = {
      "x.dat": Buffer.from([0x61, 0xff, 0xfe]),
      "crlf.txt": "one\r\nchanged\r\nthree\r\n",
      "bom.txt": "\ufeffmarked",
      "nul.txt": "a\0b",
      "surrogate.txt": Buffer.from([0xed, 0xa0, 0x80]),
      "number.txt": "12345678901234567890n",
      empty: "",
      "large.txt": "line\n".repeat(1_000_000),
    };
    await using fixture = await startPublishFixture({ files: { "crlf.txt": "one\r\ntwo\r\nthree\r\n" } });

    await fixture.publish(fixture.stageChanges(files));

    const head = fixture.github.getPublishedCommit();
    for (const [name, bytes] of Object.entries(files))
      expect(head.read(name).equals(Buffer.from(bytes)), name).toBe(true);
  });

  it("renames, and swaps files for directories and back", async () => {
    await using fixture = await startPublishFixture({
      files: { A: "a", B: "b", file: "f", "dir/one": "1", "dir/deep/two": "2" },
    });
    renameSync(join(fixture.path, "A"), join(fixture.path, "C"));
    for (const name of ["file", "dir"]) rmSync(join(fixture.path, name), { recursive: true });

    await fixture.publish(fixture.stageChanges({ B: "edited", "file/inner/x": "x", dir: "now a file" }));

    expect(Object.keys(fixture.github.getPublishedCommit().files)).toEqual(["B", "C", "dir", "file/inner/x"]);
  });

  it("renames a repository's only file", async () => {
    await using fixture = await startPublishFixture();
    renameSync(join(fixture.path, "a.txt"), join(fixture.path, "b.txt"));
    await fixture.publish(fixture.stageChanges());
    expect(Object.keys(fixture.github.getPublishedCommit().files)).toEqual(["b.txt"]);
  });

  it("leaves a submodule and an LFS pointer as they are", async () => {
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
    await using fixture = await startPublishFixture({
      files: { "vendor/big.bin": pointer },
      prepare(path) {
        mkdirSync(join(path, "vendor/lib"));
        git(path, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor/lib`);
      },
    });

    await fixture.publish(fixture.stageChanges({ "vendor/notes.txt": "new" }));

    const head = fixture.github.getPublishedCommit();
    expect(head.files["vendor/lib"]).toBe("160000");
    expect(head.read("vendor/big.bin").toString()).toBe(pointer);
  });

  it("stays on the base commit when the target branch has advanced", async () => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ "a.txt": "new\n" });
    writeFiles(fixture.path, { later: "later" });
    commitAll(fixture.path);
    git(fixture.path, "push", "--quiet", fixture.github.gitDirectory, "main");

    await fixture.publish(content);

    expect(fixture.github.getPublishedCommit()).toMatchObject({ parent: fixture.base, tree: content.tree });
  });

  it("is the work tree, for any replacement of files and directories", async () => {
    const files = { keep: "keep", "a/a": "1", "a/b/a": "2", "a/b/b": "3", b: "4" };
    await using fixture = await startPublishFixture({ files });
    const path = fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 });
    const edits = fc.array(fc.tuple(path, fc.option(fc.uint8Array({ maxLength: 3 }), { freq: 3 })), {
      maxLength: 4,
    });
    let runCount = 0;

    const property = fc.asyncProperty(edits, async (steps) => {
      git(fixture.path, "reset", "--hard", "--quiet");
      for (const [segments, bytes] of steps) {
        const parents = segments
          .slice(0, -1)
          .map((_, index) => join(fixture.path, ...segments.slice(0, index + 1)));
        for (const parent of parents) {
          try {
            mkdirSync(parent, { recursive: true });
          } catch {
            rmSync(parent);
            mkdirSync(parent);
          }
        }
        rmSync(join(fixture.path, ...segments), { recursive: true, force: true });
        if (bytes) writeFiles(fixture.path, { [segments.join("/")]: Buffer.from(bytes) });
      }
      const content = fixture.stageChanges({ keep: "changed" });
      const identity = computeRunIdentity(fixture.publishInput.plan, `run-${++runCount}`);
      expect(await fixture.publish(content, { identity })).toMatchObject({ state: "confirmed" });
      expect(fixture.github.getPublishedCommit(fixture.github.pullRequests.at(-1)).tree).toBe(content.tree);
    });
    await fc.assert(property, { seed: 7, numRuns: 15 });
  });
});

describe("the cost of publishing", () => {
  it("is at most 15 requests for 500 text files in as many directories", async () => {
    await using fixture = await startPublishFixture({
      files: generateFiles(500, (index) => [`src/${index}/file.txt`, "old"]),
    });
    const content = fixture.stageChanges(
      generateFiles(500, (index) => [`src/${index}/file.txt`, index % 10 ? `new é ${index % 7}` : ""]),
    );

    await fixture.publish(content);

    expect(fixture.github.getPublishedCommit().tree).toBe(content.tree);
    expect(fixture.github.listWriteRequests().length).toBeLessThanOrEqual(10);
    expect(fixture.github.requests.length).toBeLessThanOrEqual(15);
  });

  it("does not list the whole repository for a small change", async () => {
    await using fixture = await startPublishFixture({ files: { "a/b/c": "old", "other/d": "old" } });
    await fixture.publish(fixture.stageChanges({ "a/b/c": "new" }));
    const listed = fixture.github.requests.flatMap(
      ({ line }) => /^GET .*\/git\/trees\/(\w+)/.exec(line)?.[1] ?? [],
    );
    expect(listed).toEqual(
      ["", ":a", ":a/b"].map((path) => git(fixture.path, "rev-parse", fixture.base + path)),
    );
  });

  it("is six round trips for a change in two directories", async () => {
    await using fixture = await startPublishFixture({ files: { "src/a": "old", "test/a": "old" } });
    // No read gets a response until all reads of its round trip have arrived.
    for (const reads of [
      [/pulls$/, /ref\/heads/, /commits\//, /trees\//],
      [/trees\//, /trees\//],
    ]) {
      const arrivals = reads.map((on) => ({ on, ...Promise.withResolvers<void>() }));
      for (const { on, resolve } of arrivals)
        fixture.github.injectFault({
          on,
          before: () => (resolve(), Promise.all(arrivals.map(({ promise }) => promise))),
        });
    }
    expect(await fixture.publish(fixture.stageChanges({ "src/a": "new", "test/a": "new" }))).toMatchObject({
      state: "confirmed",
    });
    expect(fixture.github.requests).toHaveLength(10);
    expect(fixture.github.listWriteRequests()).toHaveLength(4);
  });

  it("handles a repository whose recursive listing is truncated", async () => {
    await using fixture = await startPublishFixture({
      files: {
        ...generateFiles(30, (index) => [`big/${index}`, "x"]),
        ...generateFiles(10, (index) => [`src/${index}/gone`, "x"]),
      },
    });
    fixture.github.settings.listingLimit = 25;
    rmSync(join(fixture.path, "src"), { recursive: true });
    const content = fixture.stageChanges();

    await fixture.publish(content);

    expect(fixture.github.getPublishedCommit().tree).toBe(content.tree);
  });
});
