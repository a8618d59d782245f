export type TestListKey = Exclude<keyof TestComparison, "unchangedCount" | "omittedCounts">;

/** How the tests of a check differ between the base commit and the Candidate. Each list holds test names. */
export interface TestComparison {
  /** Pass now, and failed or did not load on the base. */
  fixed: string[];
  /** Run now, and did not exist on the base. */
  added: string[];
  /** Fail now, and did not fail on the base. */
  broken: string[];
  /** Ran on the base, and no longer exist. */
  removed: string[];
  /** Are skipped now, and were not on the base. */
  skipped: string[];
  /** Failed once, and then passed twice on the same tree. */
  flaky: string[];
  /** Fail with and without the change or, if they are in `added` too, fail on the base's sources. */
  failingOnBase: string[];
  /** The number of tests that pass on both trees. */
  unchangedCount: number;
  /** The number of names that each list lacks because it is too long. Absent if all lists are complete. */
  omittedCounts?: Partial<Record<TestListKey, number>>;
}

/** What a command check's verdict rests on. */
export interface TestEvidence {
  basis: "tests" | "totals" | "exit_code";
  /** The comparison in one line. Null if `basis` is `exit_code`. */
  headline: string | null;
  /** Sentences on what was skipped or did not apply. */
  notes: string[];
}

export const EXIT_CODE_EVIDENCE: TestEvidence = { basis: "exit_code", headline: null, notes: [] };
