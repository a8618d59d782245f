// Reads the records that a hook inside a runner writes. Each invocation of the runner appends JSON lines to a file of
// its own: a `start` record, any `test` and `error` records, and an `end` record unless the process died.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../../core/limits.ts";
import type { OverlayLayer } from "../../../workspace/overlay/layer.ts";
import {
  InvalidReportError,
  type RunnerError,
  type TestCase,
  type TestProblem,
  type TestReport,
} from "../report.ts";

/** The limit for all record files in one directory. 100,000 tests take about 25 MiB. */
export const MAX_RECORD_BYTES = 128 * MIB;
export const MAX_RECORD_FILES = 10_000;

export type TestRecord =
  | { type: "start"; runner: string }
  | ({ type: "test" } & TestCase)
  | ({ type: "error" } & RunnerError)
  | { type: "end"; isComplete: boolean };

type Fields = Partial<Record<string, unknown>>;

/**
 * Returns a report for each `*.jsonl` file in `directory`, which is relative to the instrumentation directory, in the
 * order of the file names. Throws an InvalidReportError if a record is malformed or the files exceed a limit.
 */
export function readRecordedReports(records: OverlayLayer, directory: string): TestReport[] {
  if (!records.hasDirectory(directory)) return [];
  const paths = readdirSync(join(records.workTree, directory))
    .filter((name) => name.endsWith(".jsonl"))
    .sort()
    .map((name) => `${directory}/${name}`);
  if (
    paths.length > MAX_RECORD_FILES ||
    paths.reduce((byteCount, path) => byteCount + (records.stat(path)?.size ?? 0), 0) > MAX_RECORD_BYTES
  ) {
    throw new InvalidReportError(
      `The test records in ${directory} exceed the limit of ${MAX_RECORD_BYTES / MIB} MiB or ${MAX_RECORD_FILES} runner invocations. Split the command into several checks.`,
    );
  }
  return paths.flatMap((path) => parseRecords(records.read(path)?.toString() ?? "", path) ?? []);
}

/** Returns null if `text` has no complete line. `path` is for error messages. */
export function parseRecords(text: string, path: string): TestReport | null {
  // A process that was killed may have written part of its last line.
  const lines = text.split("\n").slice(0, -1);
  let report: TestReport | null = null;
  for (const [index, line] of lines.entries()) {
    const fields = parseFields(line);
    if (report === null && fields.type === "start" && typeof fields.runner === "string")
      report = { runner: fields.runner, tests: [], errors: [], isComplete: false };
    else if (report === null || !applyRecord(report, fields)) {
      throw new InvalidReportError(
        `Line ${index + 1} of ${path} is not a valid test record. Make sure that the tests do not write to that file.`,
      );
    }
  }
  return report;
}

function parseFields(line: string): Fields {
  try {
    return toFields(JSON.parse(line));
  } catch {
    return {};
  }
}

function toFields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? value : {};
}

/** Adds the record with `fields` to `report`. Returns false if it is malformed. */
function applyRecord(report: TestReport, fields: Fields): boolean {
  switch (fields.type) {
    case "test": {
      const test = parseTestCase(fields);
      if (test) report.tests.push(test);
      return test !== null;
    }
    case "error": {
      const problem = parseProblem(fields);
      if (!problem || !isNullableString(fields.suite)) return false;
      report.errors.push({ ...problem, suite: fields.suite });
      return true;
    }
    case "end":
      report.isComplete = fields.isComplete === true;
      return typeof fields.isComplete === "boolean";
    default:
      return false;
  }
}

function parseTestCase({ suite, file, name, title, status, problem }: Fields): TestCase | null {
  if (typeof suite !== "string" || !isNullableString(file)) return null;
  if (typeof name !== "string" || typeof title !== "string") return null;
  if (status !== "passed" && status !== "failed" && status !== "skipped") return null;
  const test: TestCase = { suite, file, name, title, status };
  if (problem === undefined || problem === null) return test;
  const parsedProblem = parseProblem(toFields(problem));
  return parsedProblem && { ...test, problem: parsedProblem };
}

function parseProblem({ message, location }: Fields): TestProblem | null {
  return typeof message === "string" && isNullableString(location) ? { message, location } : null;
}

function isNullableString(value: unknown): value is string | null {
  return value === null || typeof value === "string";
}
