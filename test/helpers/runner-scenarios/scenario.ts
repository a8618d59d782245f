import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestReport } from "../../../src/checks/test-results/report.ts";

/** A command on a small project. `test/hosts/test-runners.test.ts` runs it, and records what CI replays. */
export interface RunnerScenario {
  behaviour: string;
  files: Record<string, string>;
  command: string;
  /** Null if the command is killed at `timeoutMs`. */
  exitCode: number | null;
  timeoutMs?: number;
  /** The lines of `summarizeReports`. */
  expected: string[];
  /** Matches the failure messages. */
  message?: RegExp;
  /** Matches the command's log. */
  log?: RegExp;
  /** The names of the tests to run again, and the lines of `summarizeReports` for that run, which must succeed. */
  selection?: { names: string[]; expected: string[] };
}

/** The files that a scenario's command wrote, by path. */
export type Recording = Record<"records" | "workTree", Record<string, string>>;

export function getRecordingsPath(runner: string) {
  return join(import.meta.dirname, `${runner}.recordings.json`);
}

/** Returns the recordings of `runner`, by behaviour. */
export function readRecordings(runner: string) {
  return JSON.parse(readFileSync(getRecordingsPath(runner), "utf8")) as Record<string, Recording>;
}

/** Returns a line for each report, followed by its errors and its sorted tests. */
export function summarizeReports(reports: TestReport[]) {
  const formatLocation = (location?: string | null) => (location ? ` at ${location}` : "");
  return reports.flatMap(({ runner, isComplete, errors, tests }) => [
    `${runner}: ${isComplete ? "complete" : "incomplete"}`,
    ...errors.map(({ suite, location }) => `error${suite ? ` ${suite}` : ""}${formatLocation(location)}`),
    ...tests
      .map(({ status, suite, name, file, problem }) => {
        const source = file === null || file === suite || suite === `${file} (doc)` ? "" : ` in ${file}`;
        return `${status} ${suite}: ${name}${source}${formatLocation(problem?.location)}`;
      })
      .sort(),
  ]);
}

export function joinMessages(reports: TestReport[]) {
  return reports
    .flatMap(({ errors, tests }) => [...errors, ...tests.map(({ problem }) => problem)])
    .map((problem) => problem?.message ?? "")
    .join("\n");
}
