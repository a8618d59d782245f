import { isTestPath } from "../../core/test-paths.ts";
import { parsePythonDoctests } from "./python-doctests.ts";
import { listRedefinedAssertions, parseRustTests } from "./rust-tests.ts";
import type { InlineTests } from "./token-tree.ts";
import { listTestSelectionCalls, parseVitestTests } from "./vitest-tests.ts";

// Tests inside a source file, which no glob can protect: Rust's inline tests, Vitest's in-source tests and
// Python's doctests.

/** Returns true if the language of `path` can have tests inside a source file. */
export function supportsInlineTests(path: string): boolean {
  return /\.(rs|py|[cm]?[jt]sx?)$/.test(path);
}

function parseInlineTests(path: string, text: string): InlineTests {
  if (path.endsWith(".py")) return parsePythonDoctests(text);
  return path.endsWith(".rs") ? parseRustTests(text) : parseVitestTests(text);
}

/**
 * Splits `text` so that the `source` of one version followed by the `tests` of another is a valid file. Doc-tests and
 * tests nested in a source module stay in `source`. Returns null if `text` has no other tests: all of it is source.
 */
export function splitInlineTests(path: string, text: string): { source: string; tests: string } | null {
  const ranges = supportsInlineTests(path) ? parseInlineTests(path, text).ranges : [];
  if (ranges.length === 0) return null;
  const sourceParts = [...ranges, { start: text.length }].map(({ start }, index) =>
    text.slice(ranges[index - 1]?.end ?? 0, start),
  );
  return {
    source: sourceParts.join(""),
    tests: ranges.map(({ start, end }) => `\n${text.slice(start, end)}\n`).join(""),
  };
}

/**
 * Describes each change from `before` to `after` that can affect an existing inline test. Formatting, comments and
 * added tests are not such changes.
 */
export function findInlineTestEdits(path: string, before: string, after: string): string[] {
  const oldItems = parseInlineTests(path, before).items;
  const unmatchedItems = Map.groupBy(parseInlineTests(path, after).items, ({ signature }) => signature);
  const editedItems = oldItems.filter(({ signature }) => !unmatchedItems.get(signature)?.pop());
  if (editedItems.length > 0) return editedItems.map(({ label }) => `changes or removes ${label}`);

  const additions = [...unmatchedItems.values()].flat().flatMap((item) => {
    const { label, modulePath, declaredNames, hasSideEffects } = item;
    if (declaredNames.length === 0 && !hasSideEffects) return [];
    const affectedItems = oldItems.filter((oldItem) => oldItem.modulePath.startsWith(modulePath));
    if (hasSideEffects && affectedItems.length > 0) return `adds ${label}, which affects the existing tests`;
    const name = declaredNames.find((declared) =>
      affectedItems.some(({ usedNames }) => usedNames.includes(declared)),
    );
    return name ? `shadows \`${name}\`, which the existing tests use` : [];
  });
  if (additions.length > 0 || path.endsWith(".py")) return additions;
  const listNewNames = (listNames: (text: string) => string[]): string[] => [
    ...new Set(listNames(after)).difference(new Set(listNames(before))),
  ];
  if (path.endsWith(".rs"))
    return listNewNames(listRedefinedAssertions).map((name) => `redefines \`${name}!\``);
  const calls = isTestPath(path) ? [] : listNewNames(listTestSelectionCalls);
  return calls.map((name) => `calls \`${name}\` to keep other tests from running`);
}
