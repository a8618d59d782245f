import { expect, it } from "vitest";
import { findExtendedTestPaths } from "../../src/checks/scope/test-additions.ts";
import { Git } from "../../src/workspace/git/git.ts";
import { GitObjectStore } from "../../src/workspace/git/object-store.ts";
import { commitAll, createRepository, git } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

const ORIGINAL = `import { a } from "../src/a.js";
const cases = [
  [1, 2]
];
it("a", () => {
  expect(a()).toBe(1);
});
`;
const EDITS = {
  "a new test with a new import": `${ORIGINAL.replace("{ a }", "{ a, b }")}it("b", () => {\n  if (b()) return;\n});\n`,
  "a new row of parameters": ORIGINAL.replace("[1, 2]", "[1, 2],\n  [3, 4]"),
  "a new assertion": ORIGINAL.replace("});", "  expect(a()).not.toBe(2);\n});"),
};
const WEAKENING_EDITS = {
  "a changed assertion": ORIGINAL.replace("toBe(1)", "toBe(2)"),
  "a deleted assertion": ORIGINAL.replace("  expect(a()).toBe(1);\n", ""),
  "an early return": ORIGINAL.replace("  expect", "  return;\n  expect"),
  "a block comment": ORIGINAL.replace("  expect(a()).toBe(1);\n", "/*\n  expect(a()).toBe(1);\n*/\n"),
  "an import of another module": ORIGINAL.replace("../src/a.js", "../src/fake.js"),
};

it("finds the test files that only gain tests", async () => {
  const toPath = (name: string) => `test/${name}.js`;
  const edits = Object.entries({ ...EDITS, ...WEAKENING_EDITS });
  using repository = createRepository(Object.fromEntries(edits.map(([name]) => [toPath(name), ORIGINAL])));
  using directory = createTempDirectory();
  const baseCommit = git(repository.path, "rev-parse", "HEAD");
  writeFiles(repository.path, Object.fromEntries(edits.map(([name, content]) => [toPath(name), content])));
  commitAll(repository.path);
  const store = await GitObjectStore.create(directory.path, new Git(`${repository.path}/.git`), baseCommit);
  const candidate = await store.createCandidate(git(repository.path, "rev-parse", "HEAD^{tree}"));
  expect(await findExtendedTestPaths(candidate, store)).toEqual(Object.keys(EDITS).map(toPath).toSorted());
});
