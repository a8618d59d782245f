import type { TestReport } from "../report.ts";
import { readSummaries } from "./summaries.ts";

const TAP_VERSION = /^TAP version \d+\r?$/m;
const TAP_PLAN = /^1\.\.\d+\r?$/m;
const TAP_TEST_POINT = /^(?:not )?ok \d+\b/m;
const OMISSION_MARKER = /^\[… [\d,]+ characters? left out …\]$/m;

/** Returns the reports that a command printed to `output`: the totals of known runners, or else a TAP stream. */
export async function readOutputReports(output: string): Promise<TestReport[]> {
  const summaries = readSummaries(output);
  if (summaries.length > 0) return summaries;
  const hasTap = TAP_VERSION.test(output) || (TAP_PLAN.test(output) && TAP_TEST_POINT.test(output));
  // The tests in the omitted part of a long output would count as missing.
  if (!hasTap || OMISSION_MARKER.test(output)) return [];
  return [(await import("./tap.ts")).parseTapReport(output, "standard output")];
}
