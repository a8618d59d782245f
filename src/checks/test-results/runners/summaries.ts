// Reads totals from the summary that a runner prints, for a runner that the instrumentation did not reach.
import type { TestReport, TestStatus } from "../report.ts";

type Totals = Record<TestStatus, number>;

interface SummaryFormat {
  runner: string;
  /** Matches one whole summary. */
  pattern: RegExp;
  /** Returns the totals of `summary`, the matched text. */
  parseTotals: (summary: string) => Totals;
  /** A pattern that the output must also contain. */
  precondition?: RegExp;
}

/** No summary has a longer line, and dropping such lines keeps the matching time linear. */
const MAX_LINE_LENGTH = 300;
/** What `pnpm --recursive`, Turborepo and concurrently put before each line. */
const LINE_PREFIX =
  /^(?:[\w@./-]+ test[\w:-]*:|[\w@./-]+:test[\w:-]*:|\[(?!INFO|WARNING|ERROR)[\w@./:-]+\]:?)(?: |$)/;

/** Returns the sum of the numbers that the first group of `pattern` captures in `summary`. */
function sumMatches(summary: string, pattern: RegExp): number {
  return summary.matchAll(pattern).reduce((sum, [, count]) => sum + Number(count), 0);
}

/** Returns a parser for summaries in which each count precedes a word. Each parameter is an alternation of words. */
function createCountParser(passed: string, failed: string, skipped: string): (summary: string) => Totals {
  return (summary) => {
    const sumCounts = (words: string): number =>
      sumMatches(summary, new RegExp(`(\\d+) (?:${words})\\b`, "g"));
    return { passed: sumCounts(passed), failed: sumCounts(failed), skipped: sumCounts(skipped) };
  };
}

function deriveTotals(testCount: number, failed: number, skipped: number): Totals {
  // unittest counts a failure for each subtest, so that failures can exceed tests.
  return { passed: Math.max(0, testCount - failed - skipped), failed, skipped };
}

const SUMMARY_FORMATS: SummaryFormat[] = [
  {
    runner: "node:test",
    pattern:
      /^[ℹ#] tests \d+\n(?:[ℹ#] suites \d+\n)?[ℹ#] pass \d+\n(?:[ℹ#] (?:fail|cancelled|skipped|todo) \d+\n){4}/gm,
    parseTotals: (summary) => ({
      passed: sumMatches(summary, /pass (\d+)/g),
      failed: sumMatches(summary, /(?:fail|cancelled) (\d+)/g),
      skipped: sumMatches(summary, /(?:skipped|todo) (\d+)/g),
    }),
  },
  {
    runner: "Vitest",
    pattern: /(?<=^ *Test Files {2}.*\n) *Tests {2}\d+ [a-z ]+(?:\| \d+ [a-z ]+)*\(\d+\)$/gm,
    parseTotals: createCountParser("passed", "failed", "skipped|todo|expected fail"),
  },
  {
    runner: "Jest",
    pattern: /(?<=^Test Suites: .*\n)Tests: +(?:\d+ [a-z]+, )*\d+ total$/gm,
    parseTotals: createCountParser("passed", "failed", "skipped|todo"),
  },
  {
    runner: "Mocha",
    pattern: /^ {2}\d+ passing \(\d+(?:ms|s|m|h)\)$(?:\n {2}\d+ pending$)?(?:\n {2}\d+ failing$)?/gm,
    parseTotals: createCountParser("passing", "failing", "pending"),
  },
  {
    runner: "pytest",
    pattern:
      /^(?:=+ )?\d+ (?:passed|failed|skipped|xfailed|xpassed)(?:, \d+ [a-z ]+)* in \d+\.\d\ds(?: \([\d:]+\))?(?: =+)?$/gm,
    parseTotals: createCountParser("passed|xpassed", "failed|errors?", "skipped|xfailed"),
  },
  {
    runner: "unittest",
    pattern: /^Ran \d+ tests? in \d+\.\d{3}s\n\n(?:OK|FAILED|NO TESTS RAN)(?: \(.*\))?$/gm,
    parseTotals: (summary) =>
      deriveTotals(
        sumMatches(summary, /^Ran (\d+)/g),
        sumMatches(summary, /(?:(?<!expected )failures|errors|unexpected successes)=(\d+)/g),
        sumMatches(summary, /(?:skipped|expected failures)=(\d+)/g),
      ),
  },
  {
    runner: "go test",
    pattern: /^ *--- (?:PASS|FAIL|SKIP): \S+ \(\d+\.\d\ds\)$/gm,
    // Without `-v`, only the failed tests are printed.
    precondition: /^=== RUN {3}\S/m,
    parseTotals: (summary) => ({
      passed: Number(summary.includes("--- PASS: ")),
      failed: Number(summary.includes("--- FAIL: ")),
      skipped: Number(summary.includes("--- SKIP: ")),
    }),
  },
  {
    runner: "cargo test",
    pattern: /^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed; \d+ ignored; \d+ measured;/gm,
    parseTotals: createCountParser("passed", "failed", "ignored"),
  },
  {
    runner: "Maven",
    // The line for each class continues with its duration.
    pattern: /^(?:\[[A-Z]+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/gm,
    parseTotals: (summary) =>
      deriveTotals(
        sumMatches(summary, /run: (\d+)/g),
        sumMatches(summary, /(?:Failures|Errors): (\d+)/g),
        sumMatches(summary, /Skipped: (\d+)/g),
      ),
  },
];

/** Returns a report for each runner that has a summary in `output`, with the sum of its summaries as `totals`. */
export function readSummaries(output: string): TestReport[] {
  const text = groupLinesByPrefix(output);
  return SUMMARY_FORMATS.flatMap(({ runner, pattern, parseTotals, precondition }) => {
    const summaries = precondition?.test(text) === false ? null : text.match(pattern);
    if (!summaries) return [];
    const totals = summaries.map(parseTotals).reduce((sum, { passed, failed, skipped }) => ({
      passed: sum.passed + passed,
      failed: sum.failed + failed,
      skipped: sum.skipped + skipped,
    }));
    return [{ runner, tests: [], errors: [], isComplete: true, totals }];
  });
}

/** Separates the interleaved lines of workspaces that ran in parallel, and removes their prefixes. */
function groupLinesByPrefix(output: string): string {
  const lines = output.split(/\r?\n/).filter((line) => line.length <= MAX_LINE_LENGTH);
  const groups = Map.groupBy(lines, (line) => LINE_PREFIX.exec(line)?.[0].trimEnd() ?? "");
  return [...groups.values()]
    .map((group) => `${group.map((line) => line.replace(LINE_PREFIX, "")).join("\n")}\n`)
    .join("");
}
