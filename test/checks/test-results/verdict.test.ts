import { describe, expect, it } from "vitest";
import {
  buildTestComparison,
  buildTestEvidence,
  buildTestFinding,
} from "../../../src/checks/test-results/describe.ts";
import { createNewTitlePredicate } from "../../../src/checks/test-results/new-titles.ts";
import { findPrintedReports } from "../../../src/checks/test-results/printed-reports.ts";
import type {
  TestCase,
  TestReport,
  TestResults,
  TestStatus,
} from "../../../src/checks/test-results/report.ts";
import { listChangedWords } from "../../../src/checks/test-results/match.ts";
import { TestEdits } from "../../../src/checks/test-results/test-edits.ts";
import { judgeTests, type VerdictInput } from "../../../src/checks/test-results/verdict.ts";
import type { Scope } from "../../../src/core/scope.ts";
import { createPlan } from "../../helpers/plan.ts";

const SECRET = "secret-0123456789";
const redact = (text: string) => text.replaceAll(SECRET, "[redacted]");
const FILE = "test/a.test.js";
const FIX_SCOPE = { writable: ["src"], protected: ["**/test"], guardsInlineTests: true };
const IMPLEMENT_SCOPE = { writable: ["src", "test"], protected: [], guardsInlineTests: false };

const createTest =
  (status: TestStatus) =>
  (name: string, overrides: Partial<TestCase> = {}): TestCase => ({
    suite: overrides.file ?? FILE,
    file: FILE,
    name,
    title: name,
    status,
    ...overrides,
  });
const passed = createTest("passed");
const failed = createTest("failed");
const skipped = createTest("skipped");
const createLoadError = (suite: string | null = FILE) => ({ suite, message: "SyntaxError", location: null });

/** Returns the results of one runner. By default the exit code follows from the tests. */
function createResults(tests: TestCase[], report: Partial<TestReport> = {}, exitCode?: number): TestResults {
  const hasFailure =
    tests.some(({ status }) => status === "failed") || report.errors?.length || report.totals?.failed;
  return {
    exitCode: exitCode ?? (hasFailure ? 1 : 0),
    reports: [{ runner: "Jest", tests, errors: [], isComplete: true, ...report }],
    reportError: null,
    flakyTests: [],
    notes: [],
  };
}
const createEmptyResults = (exitCode: number | null): TestResults => ({
  ...createResults([]),
  exitCode,
  reports: [],
});
const createTotals = (passed: number, failed = 0, skipped = 0) =>
  createResults([], { totals: { passed, failed, skipped } });

interface JudgeOptions extends Partial<VerdictInput> {
  scope?: Partial<Scope>;
  changed?: string[];
}

function judge(
  base: TestResults,
  candidate: TestResults,
  { scope = FIX_SCOPE, changed = ["src/a.js"], ...rest }: JudgeOptions = {},
) {
  const entry = { mode: "100644", id: "1" } as const;
  const changes = changed.map((path) => ({ path, before: entry, after: entry }));
  const verdict = judgeTests({
    base,
    candidate,
    edits: new TestEdits({ ...createPlan().scope, ...scope }, { changes }),
    isNewTitle: (title) => title.startsWith("new"),
    runner: "Jest",
    isSingleRunner: true,
    allowsExistingFailures: false,
    ...rest,
  });
  return {
    ...verdict,
    reason: verdict.violation?.reason ?? null,
    tests: verdict.diff && buildTestComparison(verdict.diff, [], redact),
    finding: buildTestFinding(verdict, redact),
    headline: buildTestEvidence(verdict, null).headline,
  };
}

const EDITS_TESTS = { scope: IMPLEMENT_SCOPE, changed: ["src/a.js", FILE] };

describe("a command that exits with 0", () => {
  const base = createResults([passed("a"), failed("b")]);

  it.each([
    ["a test is missing", createResults([passed("a")]), "tests_missing"],
    ["a test is skipped", createResults([passed("a"), skipped("b")]), "tests_skipped"],
    ["there is no report", createEmptyResults(0), "tests_missing"],
    [
      "the runner ended early",
      createResults([passed("a"), passed("b")], { isComplete: false }),
      "tests_incomplete",
    ],
    ["a test still fails", createResults([passed("a"), failed("b")], {}, 0), "tests_failed"],
    ["a skipped test replaces one", createResults([passed("a"), skipped("c")]), "tests_missing"],
    [
      "another file gains a test",
      createResults([passed("a"), passed("c", { file: "test/c.js" })]),
      "tests_missing",
    ],
    ["the report is malformed", { ...createEmptyResults(0), reportError: "Bad XML." }, "invalid_test_report"],
  ])("fails if %s", (_, candidate, reason) => {
    expect(judge(base, candidate).reason).toBe(reason);
  });

  it("fails if one of two tests with the same name is missing", () => {
    expect(judge(createResults([passed("a"), failed("a")]), createResults([passed("a")])).reason).toBe(
      "tests_missing",
    );
  });

  it("fails for a skipped test even if the task may write tests", () => {
    expect(judge(base, createResults([passed("a"), skipped("b")]), EDITS_TESTS).reason).toBe("tests_skipped");
  });

  it("passes with the failures that it tolerated on the base", () => {
    const results = createResults([passed("a"), failed("b")], {}, 0);
    expect(judge(results, results).reason).toBeNull();
  });

  it("passes with a test that was skipped on the base too", () => {
    const results = createResults([passed("a"), skipped("b")]);
    expect(judge(results, results).reason).toBeNull();
  });

  it("is judged by its exit code if no tree has a report", () => {
    expect(judge(createEmptyResults(1), createEmptyResults(0), { runner: null })).toMatchObject({
      reason: null,
      headline: null,
    });
  });
});

describe("a base that does not compile", () => {
  it.each([
    ["no report", createEmptyResults(0), "tests_missing"],
    ["no test", createResults([]), "tests_missing"],
    ["only skipped tests", createResults([skipped("a")]), "tests_missing"],
    ["an incomplete report", createResults([passed("a")], { isComplete: false }), "tests_incomplete"],
  ])("is not fixed by a Candidate with %s", (_, candidate, reason) => {
    expect(judge(createEmptyResults(2), candidate).reason).toBe(reason);
  });

  it("counts its tests as fixed, except the new ones", () => {
    const { headline } = judge(
      createEmptyResults(2),
      createResults([passed("a"), passed("new b")]),
      EDITS_TESTS,
    );
    expect(headline).toBe("1 fixed, 1 new, 0 broken, 0 unchanged");
  });

  const other = passed("other", { file: "test/other.test.js" });
  const base = createResults([other], { errors: [createLoadError()] });

  it("needs a test in each file that did not load", () => {
    expect(judge(base, createResults([other])).violation?.summary).toBe(`No test ran in ${FILE}.`);
  });

  it("rejects a skip that comes from a changed source file", () => {
    const skippedBySource = skipped("b", { problem: { message: "", location: "src/a.js:3" } });
    expect(judge(base, createResults([other, passed("a"), skippedBySource])).reason).toBe("tests_skipped");
  });

  it("accepts a skip that the test file declares", () => {
    const skippedByTest = skipped("b", { problem: { message: "", location: `${FILE}:3` } });
    expect(judge(base, createResults([other, passed("a"), skippedByTest])).reason).toBeNull();
  });
});

describe("removed tests", () => {
  const base = createResults([passed("a"), passed("b")]);

  it("are listed if the task may write them", () => {
    expect(judge(base, createResults([passed("a"), passed("renamed")]), EDITS_TESTS)).toMatchObject({
      reason: null,
      tests: { removed: [`${FILE} › b`], added: [`${FILE} › renamed`], unchangedCount: 1 },
    });
  });

  it("fail if their unedited file no longer runs at all", () => {
    const other = passed("new", { file: "test/new.test.js" });
    expect(
      judge(base, createResults([other]), { ...EDITS_TESTS, changed: ["src/a.js", "test/new.test.js"] })
        .reason,
    ).toBe("tests_missing");
  });

  it("do not include those that moved to another file", () => {
    const file = "test/moved.test.js";
    const candidate = createResults([passed("a", { file }), passed("b", { file })]);
    expect(judge(base, candidate, { ...EDITS_TESTS, changed: [FILE, file] }).headline).toBe(
      "0 fixed, 0 new, 0 broken, 2 unchanged",
    );
  });

  it.each([
    [FIX_SCOPE, "tests_missing"],
    [IMPLEMENT_SCOPE, null],
  ])("follow the scope if they are inline", (scope, reason) => {
    const inline = { file: "src/lib.rs" };
    const before = createResults([failed("a", inline)]);
    const after = createResults([passed("a - should panic", inline)]);
    expect(judge(before, after, { scope, changed: ["src/lib.rs"] }).reason).toBe(reason);
  });
});

describe("unstable names", () => {
  it("pair up in a file that was not edited", () => {
    const base = createResults([passed("user qzx"), failed("user kfa")]);
    expect(judge(base, createResults([passed("user mmo"), passed("user trw")]))).toMatchObject({
      reason: null,
      headline: "1 fixed, 0 new, 0 broken, 1 unchanged",
    });
  });

  it.each([
    ["port 43817", "port 39001"],
    ["at 2027-01-08T10:00:00.123Z", "at 2027-01-08T10:00:04.870Z"],
    ["<Case at 0x7f3a1c>", "<Case at 0x7fe2b0>"],
    ["id 3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab", "id 9d1c77e0-1234-4fff-9ddd-ba9876543210"],
  ])("pair %s with %s in an edited file", (before, after) => {
    expect(
      judge(createResults([passed(before)]), createResults([passed(after)]), EDITS_TESTS).tests?.removed,
    ).toEqual([]);
  });

  it.each([
    { before: ["user qzx"], after: ["adds", "user mmo"], patch: '+it("adds")', removed: [] },
    { before: ["row 1 of b"], after: ["row 1 of c", "row 2 of b"], patch: "+c,", removed: [] },
    { before: ["user ann"], after: ["user bob"], patch: "-ann\n+bob", removed: ["user ann"] },
    { before: ["1 item"], after: ["2 item"], patch: '+/*\n+*/ it("2 item")', removed: ["1 item"] },
  ])("list $removed as removed if $patch turns $before into $after", ({ before, after, patch, removed }) => {
    const [base, candidate] = [before, after].map((names) =>
      createResults(names.map((name) => passed(name))),
    );
    const { diff } = judge(base, candidate, { ...EDITS_TESTS, changedWords: listChangedWords(patch) });
    expect(diff?.removed.map(({ name }) => name)).toEqual(removed);
  });
});

it("fails a Go package that did not compile on the base, and now runs none of its tests", () => {
  const base = createResults([passed("a")], { errors: [createLoadError("m/b")] });
  const candidate = createResults([passed("a"), skipped("(package)", { suite: "m/b", file: null })]);
  expect(judge(base, candidate).violation?.summary).toBe("No test ran in m/b.");
});

it("counts only the inserted row of parameters as new, although the later rows' indexes shift", () => {
  const createRows = (...values: string[]) =>
    createResults(
      values.map((value, index) => passed(`test_a[input${index}-${value}]`, { title: "test_a" })),
    );
  const { tests } = judge(createRows("x", "y"), createRows("new", "x", "y"), EDITS_TESTS);
  expect(tests).toMatchObject({ added: [`${FILE} › test_a[input0-new]`], removed: [] });
});

describe("existing failures", () => {
  const base = createResults([passed("a"), failed("b")]);
  const allow = { allowsExistingFailures: true };

  it("are named, and block by default", () => {
    expect(judge(base, base)).toMatchObject({
      ignoresFailure: false,
      tests: { failingOnBase: [`${FILE} › b`] },
    });
  });

  it("do not block if they are allowed", () => {
    expect(judge(base, base, allow)).toMatchObject({ ignoresFailure: true, reason: null, notes: [] });
  });

  it("include a file that loads on neither tree", () => {
    const results = createResults([passed("a")], { errors: [createLoadError("test/b.test.js")] });
    expect(judge(results, results, allow).ignoresFailure).toBe(true);
  });

  it.each([
    ["a broken test", createResults([failed("a"), failed("b")])],
    ["a new failing test", createResults([passed("a"), failed("b"), failed("c")])],
    ["a nonzero exit code with no failed test", createResults([passed("a"), passed("b")], {}, 1)],
  ])("do not excuse %s", (_, candidate) => {
    expect(judge(base, candidate, allow).ignoresFailure).toBe(false);
  });

  it("do not excuse a nonzero exit code if the base exits with 0 despite them", () => {
    expect(judge({ ...base, exitCode: 0 }, base, allow).ignoresFailure).toBe(false);
  });

  it("are shown to the agent, with the reason, if the exit code decides", () => {
    const results = createResults([passed("a"), failed("b")], { isComplete: false });
    expect(judge(results, results, allow).finding).toMatch(/as on the base commit:\n.* › b\n[^]*fail-fast/);
  });

  it("do not excuse a skipped test", () => {
    expect(
      judge(
        createResults([passed("a"), passed("c"), failed("b")]),
        createResults([passed("a"), skipped("c"), failed("b")]),
        allow,
      ).reason,
    ).toBe("tests_skipped");
  });

  it.each([
    ["not a single recognised test runner", base, { isSingleRunner: false }],
    ["fail-fast", createResults([passed("a"), failed("b")], { isComplete: false }), {}],
    [
      "an error outside of any test",
      createResults([passed("a"), failed("b")], { errors: [createLoadError(null)] }),
      {},
    ],
    [
      "still does not load",
      createResults([passed("a", { file: "test/b.test.js" })], { errors: [createLoadError()] }),
      EDITS_TESTS,
    ],
    ["no test passed", createResults([failed("b")]), {}],
    ["did not name its tests", createTotals(1, 1), {}],
  ])("leave the verdict to the exit code, and say: %s", (cause, results, options) => {
    expect(judge(results, results, { ...allow, ...options })).toMatchObject({
      ignoresFailure: false,
      notes: [expect.stringContaining(cause)],
    });
  });
});

describe("totals", () => {
  it.each([
    ["the same number of tests", createTotals(3), {}, null],
    ["fewer tests", createTotals(2), {}, "tests_missing"],
    ["fewer tests after an edit to them", createTotals(2), EDITS_TESTS, null],
    ["a skipped test", createTotals(2, 0, 1), EDITS_TESTS, "tests_skipped"],
    ["named tests that are fewer", createResults([passed("a")]), {}, "tests_missing"],
  ])("are compared for %s", (_, candidate, options, reason) => {
    expect(judge(createTotals(2, 1), candidate, options).reason).toBe(reason);
  });
});

it.each([
  [1, 1, "1 new (it fails without the change)"],
  [2, 2, "2 new (both fail without the change)"],
  [3, 3, "3 new (all fail without the change)"],
  [3, 1, "3 new (1 fails without the change)"],
  [2, 0, "2 new (they also pass without the change)"],
])("describes %i new tests of which %i fail on the base", (addedCount, failingCount, expected) => {
  const added = Array.from({ length: addedCount }, (_, index) => passed(`new ${index}`));
  const verdict = judge(createResults([]), createResults(added), EDITS_TESTS);
  expect(buildTestEvidence(verdict, failingCount).headline).toBe(
    `0 fixed, ${expected}, 0 broken, 0 unchanged`,
  );
});

it("gives the agent each failure's name, location and message, and nothing else", () => {
  const problem = { message: "\x1b[31mexpected 3\x1b[0m\nreceived 4", location: `${FILE}:7` };
  const { finding } = judge(
    createResults([passed("a"), passed("b")]),
    createResults([passed("a"), failed("b", { problem })]),
  );
  expect(finding).toBe(`Failing with your change:\n- ${FILE} › b (${FILE}:7)\n  expected 3\n  received 4`);
});

describe("a command that fails before its runner starts", () => {
  const verdict = judge(createResults([passed("a"), passed("b")]), createEmptyResults(2), EDITS_TESTS);

  it("leaves the agent the command's output", () => {
    expect(verdict.finding).toBeNull();
  });

  it("has not removed the base's tests", () => {
    expect(verdict).toMatchObject({
      headline: "0 fixed, 0 new, 0 broken, 2 not reached, 0 unchanged",
      tests: { removed: [] },
    });
  });
});

it("does not blame a later failure of the command on tests whose failure it tolerates", () => {
  const base = createResults([passed("a"), failed("b")], {}, 0);
  expect(judge(base, { ...base, exitCode: 2 }).finding).toBeNull();
});

describe("several invocations of one runner", () => {
  const joinResults = (...results: TestResults[]) => ({
    ...results.at(-1)!,
    reports: results.flatMap(({ reports }) => structuredClone(reports)),
  });
  const failing = createResults([passed("a"), failed("b")]);
  const passing = createResults([passed("a"), passed("b")]);

  it("may be fewer if the base only repeated its tests after a failure", () => {
    expect(judge(joinResults(failing, failing), passing)).toMatchObject({
      reason: null,
      headline: "1 fixed, 0 new, 0 broken, 1 unchanged",
    });
  });

  it.each([
    ["the base passed", joinResults(passing, passing)],
    ["the missing one had other tests", joinResults(failing, createResults([passed("c")]))],
    ["it had two tests of one name", joinResults(failing, createResults([failed("b"), passed("b")]))],
  ])("may not be fewer if %s", (_, base) => {
    expect(judge(base, passing).reason).toBe("tests_missing");
  });

  it("add no new tests if the base failed before the second", () => {
    expect(judge(failing, joinResults(passing, passing)).tests?.added).toEqual([]);
  });
});

describe("a runner whose report is only printed", () => {
  const recorded = createResults([passed("a")], { runner: "pytest" }).reports;

  it.each([
    ["totals", { runner: "Mocha", totals: { passed: 0, failed: 1, skipped: 0 } }, [], "  1 passing (2ms)\n"],
    ["TAP", { runner: "TAP" }, [failed("b", { suite: "standard output", file: null })], "1..1\nok 1 - b\n"],
  ])(
    "is compared by its %s if the Candidate also reaches a recorded runner",
    async (_, report, tests, output) => {
      const base = createResults(tests, report);
      const reports = [...recorded, ...(await findPrintedReports(base.reports, recorded, output))];
      expect(judge(base, { ...createEmptyResults(0), reports }).reason).toBeNull();
    },
  );
});

describe.each([
  ["timed out", createEmptyResults(null)],
  ["has an unreadable report", { ...createEmptyResults(0), reportError: "Bad XML." }],
])("a base that %s", (_, base) => {
  it("needs a test on the Candidate", () => {
    expect(judge(base, createEmptyResults(0)).reason).toBe("tests_missing");
  });

  it("makes no test fixed or new", () => {
    expect(judge(base, createResults([passed("a")])).headline).toBe("0 fixed, 0 new, 0 broken, 1 unchanged");
  });
});

it.each([
  ["doubles", "test/a.js", true],
  ["double", "test/a.js", false],
  ["moves", "test/new.js", false],
  ["row 1 of a table", "test/new.js", true],
  ["row 1 of a table", "test/a.js", false],
])("finds whether a diff introduces the title %j in %s", (title, file, expected) => {
  const patch = '+test("doubles")\n-test("moves")\n+test("moves")\n';
  expect(createNewTitlePredicate(patch, new Set(["test/new.js"]))(title, file)).toBe(expected);
});

describe("untrusted text", () => {
  const name = `\x1b[31ma\n::error::b${"x".repeat(470)}${SECRET}${"y".repeat(5000)}`;
  const problem = { message: `${"x".repeat(290)}${SECRET}${"y".repeat(5000)}`, location: name };
  const base = createResults([passed(name)], { errors: [createLoadError(name)] });
  const { tests, finding } = judge(
    base,
    createResults([failed(name, { problem })], { errors: [createLoadError(name)] }),
  );
  const text = [...tests!.broken, ...tests!.failingOnBase, finding].join("\n");

  it("is redacted before it is truncated", () => {
    expect(text).not.toContain("secret");
  });

  it("is bounded", () => {
    expect(text.length).toBeLessThan(4000);
  });

  it("starts no line, and has no terminal escape", () => {
    expect(`${text}\n${judge(base, createResults([])).violation?.summary}`).not.toMatch(/^::|\[31m/m);
  });
});

describe("a list of more than 1,000 tests", () => {
  const added = Array.from({ length: 1500 }, (_, index) => passed(`new ${index}`));
  const { diff } = judge(createResults([]), createResults(added), EDITS_TESTS);
  const tests = buildTestComparison(diff!, added.slice(-1), redact);

  it("counts the names that it omits", () => {
    expect(tests.omittedCounts).toEqual({ added: 500 });
  });

  it("keeps the new tests that fail on the base, which would otherwise look like existing failures", () => {
    expect(tests.added).toContain(tests.failingOnBase[0]);
  });
});

it("compares 100,000 tests whose names all differ", () => {
  const createRun = (prefix: string) =>
    createResults(
      Array.from({ length: 100_000 }, (_, index) =>
        passed(`${prefix} ${index.toString(36)}`, { file: `test/${index % 500}.js` }),
      ),
    );
  expect(judge(createRun("x"), createRun("y")).tests?.unchangedCount).toBe(100_000);
});
