// Reads the Test Anything Protocol, versions 12 to 14.
import { Parser, type FinalResults, type Result } from "tap-parser";
import { WORK_TREE } from "../../../sandbox/restrictions.ts";
import type { TestCase, TestProblem, TestReport } from "../report.ts";
import { createProblem, exceedsCount, findLocation } from "./problems.ts";
import { createOversizedError } from "./written-files.ts";

const MAX_LINE_COUNT = 2_000_000;
const MAX_LINE_LENGTH = 2000;
/** The parser recurses once for each four spaces. */
const MAX_INDENT = 200;
/** The number of lines of diagnostics that are kept for one test point. */
const MAX_DIAGNOSTIC_LINE_COUNT = 100;
const TEST_POINT_PATTERN = /^ *(?:not )?ok(?: |$)/;

interface TestPoint {
  /** The names of the enclosing subtests, outermost first, and of the point itself. */
  names: string[];
  result: Result;
  diagnostics: string[];
}

/** Returns true if `text` has a plan, a test point or a bail-out. */
export function isTap(text: string): boolean {
  return /^(?:TAP version \d+\r?$|1\.\.\d|(?:not )?ok\b|Bail out!)/m.test(text);
}

/** Returns the report in `text`, whose tests belong to `suite`. Lines that are not TAP are ignored. */
export function parseTapReport(text: string, suite: string): TestReport {
  if (exceedsCount(text, "\n", MAX_LINE_COUNT)) throw createOversizedError(suite, `${MAX_LINE_COUNT} lines`);
  const report: TestReport = { runner: "TAP", tests: [], errors: [], isComplete: true };
  // A loop over test programs concatenates their streams.
  for (const stream of text.split(/^(?=TAP version \d+\r?$)/m).filter(isTap)) {
    const { lines, diagnostics } = separateDiagnostics(stream);
    const parser = new Parser();
    const points = collectTestPoints(parser, report, diagnostics);
    for (const line of lines) parser.write(`${line}\n`);
    parser.end();
    for (const point of points) report.tests.push(toTestCase(point, suite));
  }
  return report;
}

/**
 * Takes the YAML blocks and comments that follow test points out of `stream`, since parsing YAML would take most of
 * the time. Each point is tagged with the index of its diagnostics.
 */
function separateDiagnostics(stream: string): { lines: string[]; diagnostics: string[][] } {
  const lines: string[] = [];
  const diagnostics: string[][] = [];
  let current: string[] | null = null;
  let blockEnd: string | null = null;
  for (const fullLine of stream.split(/\r\n|[\n\r\u2028\u2029]/)) {
    const line = fullLine.slice(0, MAX_LINE_LENGTH);
    const content = line.trimStart();
    const indent = line.slice(0, line.length - content.length);
    if (blockEnd !== null && content !== "" && indent.length < blockEnd.length - 3) blockEnd = null;
    if (line === blockEnd) blockEnd = null;
    else if (current && blockEnd === null && content === "---" && indent !== "") blockEnd = `${indent}...`;
    else if (current && (blockEnd !== null || /^#(?! Subtest)/.test(content))) {
      if (current.length < MAX_DIAGNOSTIC_LINE_COUNT)
        current.push(blockEnd === null ? content.slice(1).trim() : line.slice(blockEnd.length - 3));
    } else if (indent.length <= MAX_INDENT && content !== "") {
      current = TEST_POINT_PATTERN.test(line) ? [] : null;
      lines.push(current ? tagTestPoint(line, diagnostics.push(current) - 1) : line);
    }
  }
  return { lines, diagnostics };
}

/** Puts `index` before the description, because the parser reports neither lines nor points in their order. */
function tagTestPoint(line: string, index: number): string {
  return line.replace(/^( *(?:not )?ok(?: \d+(?= |$))?)(?: -(?= |$))?/, `$1 - @${index}@`);
}

/** Returns the list to which the events of `parser` add its tests. Adds errors to `report`. */
function collectTestPoints(parser: Parser, report: TestReport, diagnostics: string[][]): TestPoint[] {
  const points: TestPoint[] = [];
  let subtests: TestPoint[] = [];
  parser.on("child", (child: Parser) => {
    subtests = collectTestPoints(child, report, diagnostics);
  });
  parser.on("assert", (result: Result) => {
    const [, index, description = ""] = /^@(\d+)@(.*)/s.exec(result.name) ?? [];
    const name = description.replaceAll(`${WORK_TREE}/`, "").trim() || `test ${result.id || parser.count}`;
    const point = { names: [name], result, diagnostics: diagnostics[Number(index)] ?? [] };
    const isGroup = subtests.length > 0 || point.diagnostics.includes("type: 'suite'");
    for (const subtest of subtests) points.push({ ...subtest, names: [name, ...subtest.names] });
    if (!isGroup) points.push(point);
    else if (isFailed(result) && !subtests.some((subtest) => isFailed(subtest.result)))
      report.errors.push({ ...getProblem(point), suite: null });
    subtests = [];
  });
  parser.on("complete", (results: FinalResults) => {
    for (const subtest of subtests) points.push(subtest);
    const message = findIncompletenessCause(parser, results);
    if (message === null || !report.isComplete) return;
    report.isComplete = false;
    report.errors.push({ message, location: null, suite: null });
  });
  return points;
}

function findIncompletenessCause(parser: Parser, { bailout, count }: FinalResults): string | null {
  if (bailout) return `Bail out! ${bailout === true ? "" : bailout}`.trim();
  if (parser.planStart === -1 || (parser.syntheticPlan && parser.level === 0))
    return "The TAP stream ends without a plan.";
  const plannedCount = parser.planEnd - parser.planStart + 1;
  return plannedCount === count
    ? null
    : `The TAP plan has ${plannedCount} tests, but the stream has ${count}.`;
}

function isFailed({ ok, todo }: Result): boolean {
  return !ok && !todo;
}

function toTestCase(point: TestPoint, suite: string): TestCase {
  const { names, result } = point;
  const test = { suite, file: null, name: names.join(" > "), title: names.at(-1) ?? "" };
  if (isFailed(result)) return { ...test, status: "failed", problem: getProblem(point) };
  const reason = result.skip || result.todo;
  if (!reason) return { ...test, status: "passed" };
  return { ...test, status: "skipped", problem: createProblem(reason === true ? "" : reason) };
}

function getProblem({ names, diagnostics }: TestPoint): TestProblem {
  const message = diagnostics.filter((line) => !line.startsWith("duration_ms:")).join("\n");
  return createProblem(message || `not ok: ${names.join(" > ")}`, findLocation(message));
}
