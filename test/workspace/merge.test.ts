import { expect, it } from "vitest";
import { mergeTrees } from "../../src/workspace/git/merge.ts";
import { createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

async function mergeScriptResults(ours: string, theirs: string) {
  using repository = createRepository({ lines: "1\n2\n3\n4\n5\n6\n7\n", old: "old", "d/a": "a" });
  await using fixture = await openContainerRunner(repository.path);
  const { store } = fixture;
  const [first, second] = await Promise.all([fixture.runAgentScript(ours), fixture.runAgentScript(theirs)]);
  const { tree, conflict } = await mergeTrees(
    store,
    store.base.tree,
    first.candidate.tree,
    second.candidate.tree,
  );
  const { changes } = await store.createCandidate(tree);
  const written = await store.readChangedFiles(changes);
  return {
    files: Object.fromEntries(changes.map(({ path }) => [path, written.get(path)?.toString() ?? null])),
    conflict,
  };
}

it("merges edits to one file, additions and deletions", async () => {
  expect(
    await mergeScriptResults("sed -i s/1/one/ lines; rm old", "sed -i s/7/seven/ lines; echo new > new"),
  ).toEqual({
    files: { lines: "one\n2\n3\n4\n5\n6\nseven\n", old: null, new: "new\n" },
    conflict: null,
  });
});

it("skips only the conflicting files, and returns them as a patch", async () => {
  const { files, conflict } = await mergeScriptResults(
    "sed -i s/1/ours/ lines",
    "sed -i s/1/theirs/ lines; echo new > new",
  );
  expect(files).toEqual({ lines: "ours\n2\n3\n4\n5\n6\n7\n", new: "new\n" });
  expect(conflict?.paths).toEqual(["lines"]);
  expect(conflict?.patch).toContain("+theirs");
});

it("reports a file and a directory at the same path as a conflict", async () => {
  const { files, conflict } = await mergeScriptResults("echo file > x", "mkdir x; echo inner > x/y");
  expect(files).toEqual({ x: "file\n" });
  expect(conflict?.paths).toEqual(["x/y"]);
});
