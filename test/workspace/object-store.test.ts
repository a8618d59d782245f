import { join } from "node:path";
import { expect, it } from "vitest";
import { Git } from "../../src/workspace/git/git.ts";
import { GitObjectStore } from "../../src/workspace/git/object-store.ts";
import { git } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

it("returns one tree for identical concurrent edits", async () => {
  using directory = createTempDirectory();
  const workTree = join(directory.path, "repository");
  writeFiles(workTree, { kept: "1", deleted: "2" });
  git(workTree, "init", "--quiet");
  git(workTree, "add", ".");
  git(workTree, "commit", "--quiet", "-m", "Start");
  const clone = new Git(join(workTree, ".git"));
  const store = await GitObjectStore.create(join(directory.path, "store"), clone, "HEAD");

  const trees = await Promise.all(
    Array.from({ length: 100 }, () => store.editTree(store.base.tree, [{ path: "deleted", after: null }])),
  );

  expect(new Set(trees).size).toBe(1);
  expect(await store.git.listFilePaths(trees[0])).toEqual(["kept"]);
});
