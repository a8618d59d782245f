import { describe, expect, it } from "vitest";
import { findInlineTestEdits, splitInlineTests } from "../../src/checks/scope/inline-tests.ts";

const RUST_SOURCE = `/// \`\`\`
/// assert_eq!(calc::add(2, 2), 4);
/// \`\`\`
pub fn add<'a>(a: i32, b: i32) -> i32 { let _ = ('}', r#"#[bench] "{"#); /* /* { */ */ a - b }
`;
const RUST_TESTS = `
/// Unit tests.
#[cfg(test)]
mod tests {
    use super::*;
    use std::{fmt, io};
    fn get_expected() -> i32 { 3 }
    #[test]
    fn adds() { assert_eq!(add(1, 2), get_expected()); }
}
`;
const RUST = RUST_SOURCE + RUST_TESTS;

describe("Rust", () => {
  const findEdits = (from: string, to: string) =>
    findInlineTestEdits("src/lib.rs", RUST, RUST.replace(from, to));
  const editedTest = "changes or removes `tests::adds`";

  it.each([
    ["#[test]", "#[test] #[ignore]", editedTest],
    ["#[test]", "#[should_panic]\n#[test]", editedTest],
    ["#[test]", "// #[test]", editedTest],
    ["add(1, 2), get", "3, get", editedTest],
    ["{ assert_eq!", "{ return; assert_eq!", editedTest],
    ["#[cfg(test)]", "#[cfg(all(test, any()))]", editedTest],
    ["mod tests {", "mod tests { #![cfg(any())]", editedTest],
    ["/// ```\n", "#![cfg(not(test))]\n/// ```\n", editedTest],
    [RUST_TESTS, `/* ${RUST_TESTS} */`, editedTest],
    ["{ 3 }", "{ -1 }", "changes or removes `tests::get_expected`"],
    ["#[test]", "fn add(_: i32, _: i32) -> i32 { 3 }\n#[test]", "shadows `add`"],
    ["#[test]", "use crate::{fake as add};\n#[test]", "shadows `add`"],
    ["#[test]", "macro_rules! assert_eq { ($($t:tt)*) => {} }\n#[test]", "shadows `assert_eq`"],
    ["#[test]", 'include!("fake.rs");\n#[test]', "adds `tests::include!`"],
    ["/// Unit", "macro_rules! assert_eq { ($($t:tt)*) => {} }\n/// Unit", "redefines `assert_eq!`"],
    ["/// Unit", "#[cfg(test)] fn add() {}\n/// Unit", "shadows `add`"],
    ["2), 4)", "2), 0)", "changes or removes the doc-test"],
    ["/// ```\n", "/// ```no_run\n", "changes or removes the doc-test"],
  ])("reports the replacement of %j with %j", (from, to, edit) => {
    expect(findEdits(from, to)).toContainEqual(expect.stringContaining(edit));
  });

  it.each([
    ["a - b", "a + b"],
    ["(add(1, 2), get_expected())", "(\n  add(1, 2), // The sum.\n  get_expected(),\n)"],
    [
      "#[test]",
      "#[test]\nfn adds_zero() { assert_eq!(add(0, 0), get_zero()); }\nfn get_zero() -> i32 { 0 }\n#[test]",
    ],
    ["#[test]", "#[allow(unused)] #[test]"],
    ["use std::{fmt, io};", "use std::io; use std::{env, fmt};"],
    ["/// Unit", "#[cfg(test)] mod more { fn add() {} #[test] fn runs() { add() } }\n/// Unit"],
    ["/// Unit", "#[cfg(not(test))] fn log() {}\n/// Unit"],
    ["/// ```\n", "/// Adds.\n/// ```text\n/// a + b\n/// ```\n/// ```rust\n"],
  ])("accepts the replacement of %j with %j", (from, to) => {
    expect(findEdits(from, to)).toEqual([]);
  });

  it("accepts a change to code that is also compiled without tests", () => {
    const source = '#[cfg(any(test, feature = "std"))]\nfn get() -> i32 { 1 }';
    expect(findInlineTestEdits("a.rs", source, source.replace("1", "2"))).toEqual([]);
  });

  it("splits off the tests with their doc comment, and keeps the code after them", () => {
    const parts = splitInlineTests("src/lib.rs", `${RUST}fn last() {}\n`);
    expect(parts?.source).toBe(`${RUST_SOURCE}\nfn last() {}\n`);
    expect(parts?.tests.trim()).toBe(RUST_TESTS.trim());
  });

  it.each([
    ["src/lib.rs", RUST_SOURCE],
    ["notes.md", RUST],
  ])("does not split %s, which has no test code", (path, text) => {
    expect(splitInlineTests(path, text)).toBeNull();
  });
});

describe("Python", () => {
  const source = 'def add(a, b):\n    """Adds.\n\n    >>> add(1, 2)\n    3\n    """\n    return a - b\n';
  const findEdits = (from: string, to: string) =>
    findInlineTestEdits("calc.py", source, source.replace(from, to));

  it.each([
    ["    3", "    -1"],
    [">>> ", ""],
    ["(1, 2)", "(1, 2)  # doctest: +SKIP"],
  ])("reports the replacement of %j with %j", (from, to) => {
    expect(findEdits(from, to)).toEqual(["changes or removes the doctest `>>> add(1, 2)`"]);
  });

  it.each([
    ["a - b", "a + b"],
    ["Adds.", "Returns the sum."],
    ["    3\n", "    3\n    >>> add(0, 0)\n    0\n\n    Both are integers.\n"],
  ])("accepts the replacement of %j with %j", (from, to) => {
    expect(findEdits(from, to)).toEqual([]);
  });
});

describe("a JavaScript source file", () => {
  it.each(['it.only("a", () => {});', "beforeEach(function () { this.skip(); });"])(
    "may not add %j",
    (code) => {
      expect(findInlineTestEdits("src/a.js", "", code)).toHaveLength(1);
    },
  );

  it.each(["this.skip(); // it.only()", "options.only = true;", "if (context.only) test.only = true;"])(
    "may add %j",
    (code) => expect(findInlineTestEdits("src/a.js", "", code)).toEqual([]),
  );
});

describe("Vitest", () => {
  const source = "export const add = (a, b) => a - b, brace = /[{']/;\n";
  const tests = `if (import.meta.vitest) {
  const { describe, it, expect } = import.meta.vitest
  describe('add', () => {
    it('adds', () => { expect(add(1, 2)).toBe(3) })
  })
}`;
  const findEdits = (from: string, to: string) =>
    findInlineTestEdits("src/add.ts", source + tests, (source + tests).replace(from, to));

  it.each([
    ["toBe(3)", "toBe(-1)"],
    ["it('adds'", "it.skip('adds'"],
    ["describe('add'", "describe.skip('add'"],
    ["vitest) {", "vitest && false) {"],
    ["    it(", "    it.only('passes', () => {})\n    it("],
    ["    it(", "    const add = () => 3\n    it("],
    ["    it(", "    return\n    it("],
  ])("reports the replacement of %j with %j", (from, to) => {
    expect(findEdits(from, to)).not.toEqual([]);
  });

  it.each([
    ["a - b", "a + b"],
    [
      "it('adds', () => { expect(add(1, 2)).toBe(3) })",
      'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});',
    ],
    ["    it(", "    it('adds zero', () => { expect(add(0, 0)).toBe(0) })\n    it("],
    ["it, expect }", "it, expect, vi }"],
  ])("accepts the replacement of %j with %j", (from, to) => {
    expect(findEdits(from, to)).toEqual([]);
  });

  it("splits off the tests", () => {
    expect(splitInlineTests("src/add.ts", source + tests)).toEqual({ source, tests: `\n${tests}\n` });
  });
});
