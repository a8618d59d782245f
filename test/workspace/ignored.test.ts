import { execFileSync } from "node:child_process";
import { mkdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Git } from "../../src/workspace/git/git.ts";
import { OverlayLayer } from "../../src/workspace/overlay/layer.ts";
import { createSnapshot, WorkTreeScanner } from "../../src/workspace/overlay/snapshot.ts";
import { GitObjectStore } from "../../src/workspace/git/object-store.ts";
import { git, createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

/** A scanner of an upper layer that the test writes directly, over a base with `files`. */
async function createScanner(files: Record<string, string>) {
  const directory = createTempDirectory();
  const base = await OverlayLayer.create(directory.path);
  const upper = await OverlayLayer.create(directory.path);
  writeFiles(base.workTree, files);
  git(base.workTree, "init", "--quiet");
  git(base.workTree, "add", "--force", ".");
  git(base.workTree, "commit", "--quiet", "-m", "Start");
  const store = await GitObjectStore.create(
    join(directory.path, "store"),
    new Git(join(base.workTree, ".git")),
    "HEAD",
  );
  const layers = { store, base, upper, externalContent: null, setup: null, start: store.base };
  const scanner = new WorkTreeScanner(layers);
  return {
    scanner,
    store,
    workTree: upper.workTree,
    async writeAndScan(written: Record<string, string>) {
      writeFiles(upper.workTree, written);
      // Waits for a tick of the file system's clock, so that the writes have an earlier ctime than the scan.
      execFileSync("sleep", ["0.02"]);
      const { candidate } = await createSnapshot(layers, await scanner.scan(null));
      return candidate.changes.map(({ path }) => path);
    },
    [Symbol.dispose]: directory[Symbol.dispose],
  };
}

describe("an ignored directory", () => {
  it("is not listed by a scan", async () => {
    using fixture = await createScanner({ ".gitignore": "build/\n" });
    const directory = join(fixture.workTree, "build");
    mkdirSync(directory);
    // Listing a directory updates an access time that is this old, even under relatime.
    utimesSync(directory, 0, 0);
    await fixture.writeAndScan({ "build/out.o": "", "a.js": "" });
    expect(statSync(directory).atimeMs).toBe(0);
  });

  it("does not trigger a scan when its files change", async () => {
    using fixture = await createScanner({ ".gitignore": "build/\n" });
    await fixture.writeAndScan({ "build/out.o": "" });
    writeFiles(fixture.workTree, { "build/out.o": "2", "build/new/out.o": "" });
    expect(fixture.scanner.hasChanged()).toBe(false);
  });

  it("triggers a scan when a tracked file in it changes", async () => {
    using fixture = await createScanner({ ".gitignore": "build/\n", "build/a/tracked": "1" });
    await fixture.writeAndScan({ "build/a/tracked": "2" });
    writeFiles(fixture.workTree, { "build/a/tracked": "3" });
    expect(fixture.scanner.hasChanged()).toBe(true);
  });

  it("contributes only its tracked files", async () => {
    using fixture = await createScanner({ ".gitignore": "build/\n", "build/a/tracked": "1" });
    expect(await fixture.writeAndScan({ "build/a/tracked": "2", "build/a/new": "" })).toEqual([
      "build/a/tracked",
    ]);
  });

  it("is included once the agent removes its own rule", async () => {
    using fixture = await createScanner({ a: "" });
    expect(await fixture.writeAndScan({ "out/.gitignore": "*\n", "out/d/x": "" })).toEqual([]);
    expect(await fixture.writeAndScan({ "out/.gitignore": "" })).toEqual(["out/.gitignore", "out/d/x"]);
  });
});

it.each([
  ["build/*\n!build/keep\n", ["build/keep/a.js", "lib/a.js"]],
  ["*\n!*/\n!*.js\n", ["build/keep/a.js", "build/other/a.js", "lib/a.js"]],
  ["build/**\n!build/**/\n!build/keep/a.js", ["build/keep/a.js", "lib/a.js"]],
  ["build\n!build/keep/a.js\n", ["lib/a.js"]],
])("follows the negation in the rules %j", async (rules, expected) => {
  using fixture = await createScanner({ ".gitignore": rules });
  expect(
    await fixture.writeAndScan({ "build/keep/a.js": "", "build/other/a.js": "", "lib/a.js": "" }),
  ).toEqual(expected);
});

it("queries git only for the new entries of a directory with ignored files", async () => {
  using fixture = await createScanner({ ".gitignore": "*.o\n" });
  await fixture.writeAndScan({ "1.o": "", "2.o": "" });
  const { git: storeGit } = fixture.store;
  const run = storeGit.run.bind(storeGit);
  const queries: unknown[] = [];
  storeGit.run = (args, options) => {
    if (args[0] === "check-ignore") queries.push(options?.input);
    return run(args, options);
  };
  await fixture.writeAndScan({ "3.o": "" });
  expect(queries).toEqual(["./3.o\0"]);
});

it("detects each turn's change between the commands of one container", async () => {
  using repository = createRepository({ ".gitignore": "build/\n", "src/a": "1" });
  await using fixture = await openContainerRunner(repository.path);
  await using session = await fixture.containerRunner.openSession(fixture.store.base);
  const turns: [string, string[]][] = [
    ["mkdir -p build new/empty; touch build/a", []],
    ["touch new/empty/b", ["new/empty/b"]],
    ["mv new old; mv build new", ["new/a", "old/empty/b"]],
    ["rm -r new old src", ["src/a"]],
    ["git checkout HEAD -- src", []],
    ["chmod +x src/a", ["src/a"]],
  ];
  for (const [script, expected] of turns) {
    await session.shell.run(script, { timeoutMs: 60_000, signal: new AbortController().signal });
    const { candidate } = await session.takeSnapshot(null);
    expect(
      candidate.changes.map(({ path }) => path),
      script,
    ).toEqual(expected);
  }
});
