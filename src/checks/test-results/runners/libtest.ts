// Reads the output of one test binary that uses Rust's built-in harness.
import type { TestStatus } from "../report.ts";

export interface LibtestResult {
  /** The name by which the harness filters and lists the test. */
  path: string;
  /** Such as ` - should panic`, or empty. */
  mode: string;
  status: TestStatus;
  message: string;
}

/** Output that is not captured can come before a test's name, and between its name and its status. */
const TEST_PATTERN =
  /test ([^\s"]{1,2000}|\S{1,500} - .{0,500}?\(line \d+\))( - (?:should panic|compile fail|compile))? {1,500}\.\.\. (ok$|FAILED|ignored.*)?/gm;
const SUMMARY_PATTERN = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored;/gm;

/** Parses `output`, which starts with `running N tests`. */
export function parseLibtestOutput(output: string): { results: LibtestResult[]; isComplete: boolean } {
  const summary = [...output.matchAll(SUMMARY_PATTERN)].at(-1);
  const listsStart = output.search(/^(?:failures|successes):\n\n/m);
  const failedPaths = new Set(
    summary && summary[2] !== "0" ? listFailedPaths(output.slice(0, summary.index)) : [],
  );
  const messages = findFailureMessages(output);
  const results = new Map<string, LibtestResult>();
  for (const [, path = "", mode = "", verdict] of output
    .slice(0, listsStart < 0 ? undefined : listsStart)
    .matchAll(TEST_PATTERN)) {
    if (verdict?.startsWith("ignored"))
      results.set(path, { path, mode, status: "skipped", message: verdict.slice("ignored, ".length) });
    else if (summary ? failedPaths.has(path) : verdict === "FAILED")
      results.set(path, { path, mode, status: "failed", message: messages.get(path) ?? "" });
    else if (summary || verdict === "ok") results.set(path, { path, mode, status: "passed", message: "" });
  }
  const endedCount = summary ? Number(summary[1]) + Number(summary[2]) + Number(summary[3]) : -1;
  return { results: [...results.values()], isComplete: endedCount >= Number(/\d+/.exec(output)?.[0]) };
}

function listFailedPaths(output: string): string[] {
  return output
    .slice(output.lastIndexOf("\nfailures:\n"))
    .split("\n")
    .filter((line) => line.startsWith("    "))
    .map((line) => line.trim());
}

/** Returns each test's captured output, or with `--nocapture` the message of its thread's panic. */
function findFailureMessages(output: string): Map<string, string> {
  const messages = new Map<string, string>();
  for (const [message, path = ""] of output.matchAll(
    /thread '(\S{1,2000})' (?:\(\d+\) )?panicked at .*(?:\n(?!note: |stack backtrace:|test ).+){0,20}/g,
  ))
    messages.set(path, message);
  const [, ...sections] = output.split(/^---- (.+) stdout ----$/m);
  for (let index = 0; index < sections.length; index += 2)
    messages.set(
      sections[index] ?? "",
      (sections[index + 1] ?? "").replace(
        /^(?:failures:$|stack backtrace:$|note: run with `RUST_BACKTRACE)[^]*/m,
        "",
      ),
    );
  return messages;
}
