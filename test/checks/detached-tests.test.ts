import { describe, expect, it } from "vitest";
import { findDetachedTests } from "../../src/checks/scope/detached-tests.ts";

const FILES: Record<string, string> = {
  "Cargo.toml": '[workspace]\nmembers = ["a", "docs"]',
  "a/src/lib.rs": "mod math;\nmod plain;\nmod outer { mod inner; }\nmod tree;",
  "a/src/math.rs": "#[test] fn adds() {}",
  "a/src/plain.rs": "fn get() {}",
  "a/src/outer/inner/mod.rs": "#[test] fn runs() {}",
  "a/src/tree.rs": "mod leaf;",
  "a/src/tree/leaf.rs": "#[test] fn grows() {}",
  "package.json": '{ "workspaces": ["packages/*"] }',
  "pnpm-workspace.yaml": "packages:\n  - 'packages/*' # All.\ncatalog:\n  left-pad: 1\n",
  "packages/b/b.test.js": "",
  "pom.xml": "<modules><module>c</module></modules>",
  "c/src/test/java/CTest.java": "",
  "go.work": "go 1.27\nuse (\n\t./d\n)\n",
  "d/e/e_test.go": "",
};

type Edit = [path: string, from: string, to: string];

function findReasons(...edits: Edit[]) {
  const changes = edits.map(([path, from, to]) => {
    const before = FILES[path] ?? "";
    return { path, before, after: before.replace(from, to) };
  });
  const view = {
    getFile: (path: string) => (path in FILES ? { text: FILES[path], isSymlink: false } : null),
    listFiles: () => Object.keys(FILES),
  };
  return [...findDetachedTests(changes, view).values()];
}

describe("findDetachedTests", () => {
  it.each<[...Edit, string]>([
    ["a/src/lib.rs", "mod math;", "", "a/src/math.rs"],
    ["a/src/lib.rs", "mod math;", "#[cfg(any())] mod math;", "a/src/math.rs"],
    ["a/src/lib.rs", "mod math;", '#[path = "plain.rs"] mod math;', "a/src/math.rs"],
    ["a/src/lib.rs", "mod math;", "mod math {}", "a/src/math.rs"],
    ["a/src/lib.rs", "mod outer", "#[cfg(not(test))] mod outer", "a/src/outer/inner/mod.rs"],
    ["a/src/lib.rs", "mod tree;", "", "a/src/tree/leaf.rs"],
    ["a/src/tree.rs", "mod", "#![cfg(any())]\nmod", "a/src/tree/leaf.rs"],
    ["Cargo.toml", '"a", ', "", '"a"'],
    ["package.json", "packages/*", "packages/z", '"packages/*"'],
    ["pnpm-workspace.yaml", "catalog", "  - '!packages/b'\ncatalog", '"packages/b"'],
    ["pom.xml", "<module>c</module>", "<!-- <module>c</module> -->", '"c"'],
    ["go.work", "./d", "// ./d", '"d"'],
    ["d/e/go.mod", "", "module e", "d/e/e_test.go"],
  ])("reports in %s the replacement of %j with %j", (path, from, to, subject) => {
    expect(findReasons([path, from, to])).toEqual([expect.stringContaining(subject)]);
  });

  it.each<Edit>([
    ["a/src/lib.rs", "mod math;", "#[allow(dead_code)] pub(crate) mod math;"],
    ["a/src/lib.rs", "mod plain;", ""],
    ["Cargo.toml", '"docs"', '"new"'],
    ["pnpm-workspace.yaml", "left-pad: 1", "other: 2"],
    ["f/go.mod", "", "module f"],
  ])("accepts in %s the replacement of %j with %j", (...edit) => {
    expect(findReasons(edit)).toEqual([]);
  });

  it("accepts a declaration that moves to another crate root", () => {
    expect(findReasons(["a/src/lib.rs", "mod math;", ""], ["a/src/main.rs", "", "mod math;"])).toEqual([]);
  });
});
