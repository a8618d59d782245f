import type { TestCase } from "./report.ts";

/** Parts of a name that differ between executions: UUIDs, addresses, hashes, timestamps, ports and random fractions. */
const VOLATILE_PATTERN =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]{6,}|\b(?=[a-f]{0,63}\d)[\da-f]{7,64}\b|\d{4}[\d:.T-]*/gi;

/** The position in a generated name, as in pytest's `[value3]` and Go's `#03`. It shifts when a row is inserted. */
const INDEX_PATTERN = /(?<=[a-z_#])\d+/gi;

const WORD_PATTERN = /[\p{L}\p{N}_]+/gu;

export interface TestPair {
  before: TestCase;
  after: TestCase;
}

export interface TestMatching {
  pairs: TestPair[];
  /** The tests of the base that have no counterpart. */
  missing: TestCase[];
  /** The tests of the Candidate that have no counterpart. */
  unmatched: TestCase[];
}

/** The words on the lines that the Candidate's diff adds and removes. */
export type ChangedWords = Record<"added" | "removed", ReadonlySet<string>>;

/** Returns the value that two tests must share to be the same test, or null if the rule does not apply to `test`. */
type MatchRule = (test: TestCase) => string | null;

/** Pairs the tests of two executions in linear time. `isEdited` says whether the Candidate edits a test's source. */
export function matchTests(
  baseTests: TestCase[],
  candidateTests: TestCase[],
  isEdited: (test: TestCase) => boolean,
  changedWords?: ChangedWords,
): TestMatching {
  const rules: MatchRule[] = [
    ({ suite, name }): string | null => `${suite}\0${name}`,
    ({ suite, name }): string | null => `${suite}\0${name.replace(VOLATILE_PATTERN, "#")}`,
    ({ suite, name, title }): string => `${suite}\0${title}\0${name.replace(INDEX_PATTERN, "#")}`,
    // The test has moved to another file.
    (test): string | null => (isEdited(test) ? test.name : null),
    // The source of the test is the same, so a different name is generated.
    (test): string | null => (isEdited(test) || test.status === "skipped" ? null : test.suite),
  ];
  let matching: TestMatching = { pairs: [], missing: baseTests, unmatched: candidateTests };
  const applyRule = (getKey: MatchRule): void => {
    // Among tests with one key, those with equal statuses pair first.
    matching = applyMatchRule(matching, (test) => getKey(test)?.concat("\0", test.status) ?? null);
    matching = applyMatchRule(matching, getKey);
  };
  for (const rule of rules) applyRule(rule);
  if (changedWords && matching.missing.length > 0)
    for (const rule of createGeneratedNameRules(matching, changedWords)) applyRule(rule);
  return matching;
}

export function listChangedWords(patch: string): ChangedWords {
  const findWords = (linePattern: RegExp): Set<string> =>
    new Set(listWords(patch.match(linePattern)?.join("\n") ?? ""));
  return { added: findWords(/^\+.*/gm), removed: findWords(/^-.*/gm) };
}

function listWords(text: string): string[] {
  return text.match(WORD_PATTERN) ?? [];
}

/** Returns the rules for an edited file, in which a name is generated if the diff does not explain its change. */
function createGeneratedNameRules(
  { missing, unmatched }: TestMatching,
  { added, removed }: ChangedWords,
): MatchRule[] {
  const listNameWords = (tests: TestCase[]): Set<string> =>
    new Set(tests.flatMap(({ name }) => listWords(name)));
  const stableWords = listNameWords(missing)
    .intersection(listNameWords(unmatched))
    .union(added)
    .union(removed);
  const maskWord = (word: string): string => (stableWords.has(word) ? word : "#");
  const isSpelledInDiff = ({ title }: TestCase): boolean =>
    [added, removed].some((words) => listWords(title).every((word) => words.has(word)));
  return [
    // The name has a random part.
    ({ suite, name }): string => `${suite}\0${name.replace(WORD_PATTERN, maskWord)}`,
    // The name starts with the index of its row, and the rest identifies the row.
    (test): string | null =>
      isSpelledInDiff(test) ? null : `${test.suite}\0${test.name.replace(/\b\d+\b(?=.*\w)/, "#")}`,
  ];
}

function applyMatchRule(matching: TestMatching, getKey: MatchRule): TestMatching {
  if (matching.missing.length === 0 || matching.unmatched.length === 0) return matching;
  const baseTestsByKey = Map.groupBy(matching.missing.toReversed(), getKey);
  baseTestsByKey.delete(null);
  const pairs: TestPair[] = [];
  const unmatched: TestCase[] = [];
  for (const after of matching.unmatched) {
    const before = baseTestsByKey.get(getKey(after))?.pop();
    if (before) pairs.push({ before, after });
    else unmatched.push(after);
  }
  const paired = new Set(pairs.map(({ before }) => before));
  return {
    pairs: matching.pairs.concat(pairs),
    missing: matching.missing.filter((test) => !paired.has(test)),
    unmatched,
  };
}
