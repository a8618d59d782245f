import { createGlobMatcher, listParentPaths } from "../util/glob.ts";

const TEST_CODE_PATTERNS = [
  "test",
  "tests",
  "spec",
  "specs",
  "__tests__",
  "test.*",
  "tests.*",
  "test_*",
  "test-*",
  "*.test.*",
  "*_test.*",
  "*_tests.*",
  "*-test.*",
  "*.spec.*",
  "*_spec.*",
  "*-spec.*",
  "*.test-d.*",
].map((name) => `**/${name}`);

// `mocks`, `snapshots` and `golden` are absent, since ordinary sources have those names too.
const TEST_DATA_PATTERNS = [
  "__snapshots__",
  "__image_snapshots__",
  "__fixtures__",
  "__testfixtures__",
  "__mocks__",
  "fixtures",
  "testfixtures",
  "testdata",
  "goldens",
  "*.snap",
  "*.snapshot",
  "*.golden",
  "*.golden.*",
  "*.approved.*",
  "*.fixture.*",
  "*.fixtures.*",
  "conftest.py",
].map((name) => `**/${name}`);

/** Conventional names of tests and of their fixtures, snapshots and mocks. */
export const TEST_PATTERNS = [...TEST_CODE_PATTERNS, ...TEST_DATA_PATTERNS];

// These are not in TEST_PATTERNS: protected globs are case-insensitive, so `*Test.*` would match `latest.js`.
const CASE_SENSITIVE_PATTERNS = ["**/*Test{,s}.*", "**/src/{*Test,testFixtures}"];
const matchesTestCode = createGlobMatcher([...TEST_CODE_PATTERNS, ...CASE_SENSITIVE_PATTERNS]);
const matchesTestData = createGlobMatcher(TEST_DATA_PATTERNS);

/** Returns true if `path` is a test, or a fixture, snapshot or mock. */
export function isTestPath(path: string): boolean {
  return [path, ...listParentPaths(path)].some(
    (prefix) => matchesTestCode(prefix) || matchesTestData(prefix),
  );
}

/** Returns true if the glob `pattern` selects tests by name, as `tests/**` does and `src/**` does not. */
export function isTestGlob(pattern: string): boolean {
  const [group, alternatives] = /\{([^{}]*)\}/.exec(pattern) ?? [];
  if (group && alternatives !== undefined)
    return alternatives.split(",").some((text) => isTestGlob(pattern.replace(group, () => text)));
  const example = pattern.replace(/^\.\//, "").replace(/[*?]+/g, "x");
  // A shell script with such a name runs the tests.
  return [...(example.endsWith(".sh") ? [] : [example]), ...listParentPaths(example)].some(matchesTestCode);
}
