// Builds the shell scripts that stand in for a program, and reads what hooks/shim.sh records.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../../core/limits.ts";
import { WORK_TREE } from "../../../sandbox/restrictions.ts";
import { stripTerminalEscapes } from "../../../util/terminal-escapes.ts";
import { quoteShellWord } from "../../../util/shell.ts";
import type { OverlayLayer } from "../../../workspace/overlay/layer.ts";
import { InvalidReportError, type TestReport } from "../report.ts";
import { RUNNER_HOOKS, type HookName } from "./hook-files.ts";
import { createProblem } from "./problems.ts";
import { INSTRUMENTATION_DIRECTORY, type RunnerInstrumentation } from "./runner.ts";

/** Linux limits one argument to 128 KiB. A longer selection runs every test. */
export const MAX_SELECTION_LENGTH = 30_000;
const MAX_LOG_BYTES = 256 * MIB;
const MAX_RUN_COUNT = 10_000;

/** One invocation of a runner through its shim. */
export interface RecordedRun {
  /** Null if the runner was killed with its container. */
  exitCode: number | null;
  startTimeMs: number;
  /** Returns the file `name` of the run's directory without terminal escapes, or null if it does not exist. */
  readFile: (name: string) => string | null;
}

/** Returns the script `hookName`, after the shared functions and the assignments of `variables`. */
export function buildShimScript(hookName: HookName, variables: Record<string, string> = {}): string {
  const assignments = Object.entries({
    root: INSTRUMENTATION_DIRECTORY,
    work_tree: WORK_TREE,
    ...variables,
  }).map(([name, value]) => `lw_${name}=${quoteShellWord(value.replaceAll("\0", ""))}`);
  return ["#!/bin/sh", ...assignments, RUNNER_HOOKS["shim.sh"], RUNNER_HOOKS[hookName]].join("\n");
}

/** Puts `script` on PATH as each of `programs` that exists, so that a missing program stays missing. */
export function installShims(programs: readonly string[], script: string): RunnerInstrumentation {
  return {
    files: Object.fromEntries(programs.map((program) => [`shims/${program}/${program}`, script])),
    preamble: [
      `for lw_program in ${programs.join(" ")}; do if command -v $lw_program >/dev/null; then PATH=${INSTRUMENTATION_DIRECTORY}/shims/$lw_program:$PATH; fi; done`,
    ],
  };
}

/** Returns the invocations of `runner` in the order in which they started. Throws an InvalidReportError. */
export function listRecordedRuns(records: OverlayLayer, runner: string): RecordedRun[] {
  const directory = `${runner}-runs`;
  if (!records.hasDirectory(directory)) return [];
  const runCount = readdirSync(join(records.workTree, directory)).length;
  let byteCount = 0;
  const createLimitError = (): InvalidReportError =>
    new InvalidReportError(
      `The output of ${runner} in ${directory} exceeds the limit of ${MAX_LOG_BYTES / MIB} MiB or ${MAX_RUN_COUNT} invocations. Make the tests print less, or split the command into several checks.`,
    );
  if (runCount > MAX_RUN_COUNT) throw createLimitError();
  return Array.from({ length: runCount }, (_, index) => `${directory}/${index + 1}`).flatMap((path) => {
    const readFile = (name: string): string | null => {
      byteCount += records.stat(`${path}/${name}`)?.size ?? 0;
      if (byteCount > MAX_LOG_BYTES) throw createLimitError();
      const bytes = records.read(`${path}/${name}`);
      return bytes && stripTerminalEscapes(bytes.toString());
    };
    const startTimeMs = records.stat(`${path}/directory`)?.mtimeMs;
    const status = readFile("status");
    return startTimeMs === undefined
      ? []
      : [{ exitCode: status ? Number(status) : null, startTimeMs, readFile }];
  });
}

/** Makes `report` account for a kill, and for a non-zero `exitCode` that neither a test nor an error explains. */
export function applyExitCode(report: TestReport, exitCode: number | null, log: string): TestReport {
  // The shell gives a process that a signal ended a code above 128.
  if (exitCode === null || exitCode > 128) return { ...report, isComplete: false };
  if (exitCode === 0 || report.errors.length > 0 || report.tests.some(({ status }) => status === "failed"))
    return report;
  const message = log.trim().slice(-2000) || `${report.runner} exited with code ${exitCode}.`;
  return { ...report, errors: [{ ...createProblem(message), suite: null }], isComplete: false };
}

/** Yields the lines of `text` without holding them all in memory. */
export function* iterateLines(text: string): Generator<string> {
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    yield text.slice(start, end);
  }
}
