// Each process records the tests that it runs itself. Under `node --test`, the parent owns the report, and each test
// file's process appends to it: only that process knows whether it ran to its end.
import { ChildProcess } from "node:child_process";
import fs from "node:fs";
import { resolve } from "node:path";
import type { TestProblem } from "../../../report.ts";
import { CHILD_VARIABLE, isBuiltinLoaded, PRELOAD_OPTION } from "./environment.ts";
import { observeMethod, runGuarded, type SpawnOptions } from "./intercept.ts";
import { listenToTestEvents, NodeTestRecorder } from "./node-test-events.ts";
import { describeError, findExitLocation } from "./problem.ts";
import { RecordWriter } from "./record-writer.ts";
import {
  escapeRegExp,
  joinAlternatives,
  NAME_SEPARATOR,
  selectedFiles,
  selection,
  toRepositoryPath,
} from "./settings.ts";

interface ChildSettings {
  recordPath: string;
  /** The file that the child creates if it ran to its end or failed to load. */
  markerPath: string;
  /** The file to which the child writes its latest uncaught exception, as a TestProblem. */
  exceptionPath: string;
  file: string;
}

/** Node exits with this code, and emits no `exit` event, if a file throws after it has declared a test. */
const RETHROWN_EXCEPTION_EXIT_CODE = 7;

const { existsSync, readFileSync, writeFileSync } = fs;

export function install(): void {
  const childSettings = process.env[CHILD_VARIABLE];
  if (childSettings) recordChild(JSON.parse(childSettings) as ChildSettings);
  else recordParent();
}

function recordParent(): void {
  let childCount = 0;
  let completeChildCount = 0;
  const isComplete = (): boolean => recorder.isComplete && completeChildCount === childCount;
  const writer = RecordWriter.startReport("node:test", isComplete);
  const recorder = new NodeTestRecorder(writer, null);
  let hasChildren = false;

  listenToTestEvents((type, event) => {
    if (!hasChildren || !/^test:(?:pass|fail|diagnostic)$/.test(type)) recorder.handleEvent(type, event);
    else if (!selection && /^Error: .* coverage does not meet/.test(event.message ?? ""))
      recorder.recordDiagnostic(event);
  });

  observeMethod(ChildProcess.prototype, "spawn", (child: ChildProcess, [options]: [SpawnOptions]) => {
    if (!options.envPairs.some((pair) => pair.startsWith("NODE_TEST_CONTEXT="))) return;
    hasChildren = true;
    const path = options.args.slice(1).findLast((argument) => isTestFile(argument, options.cwd));
    const file = toRepositoryPath(resolve(options.cwd ?? "", path ?? ""));
    if (selection && !selectedFiles.has(file)) {
      Object.assign(options, { file: "/bin/sh", args: ["sh", "-c", ":"] });
      return;
    }
    if (selection) options.args.splice(1, 0, `--test-name-pattern=${buildAncestorPattern(file)}`);
    const prefix = `${writer.path}.${++childCount}`;
    const paths = {
      recordPath: writer.path,
      markerPath: `${prefix}.end`,
      exceptionPath: `${prefix}.exception`,
    };
    enableChildHook(options, { ...paths, file });
    child.on("exit", (code, signal) =>
      runGuarded(() => {
        if (existsSync(paths.markerPath)) completeChildCount++;
        else if (code === RETHROWN_EXCEPTION_EXIT_CODE && existsSync(paths.exceptionPath)) {
          writer.addError(file, JSON.parse(readFileSync(paths.exceptionPath, "utf8")) as TestProblem);
          completeChildCount++;
        } else {
          const cause = signal ?? `code ${code ?? 0}`;
          const message = `The process of ${file} exited with ${cause} before its tests ended.`;
          writer.addError(file, { message, location: null });
        }
      }),
    );
  });

  // Tests next to the selected ones may have run and failed, and coverage is below any threshold.
  if (selection) {
    process.on("exit", () =>
      runGuarded(() => {
        const hasFailure = /^\{"type":"error"|,"status":"failed"/m.test(readFileSync(writer.path, "utf8"));
        if (isComplete() && !hasFailure) process.exitCode = 0;
      }),
    );
  }
}

function isTestFile(argument: string, directory = ""): boolean {
  return /^[^-].*\.\w+$/.test(argument) && existsSync(resolve(directory, argument));
}

/**
 * Returns a pattern for the selected tests of `file` and their ancestors. A subtest is declared only if its
 * parent runs, and a name does not tell a parent test from a suite. A title may itself contain the separator.
 */
function buildAncestorPattern(file: string): string {
  const titles = (selection ?? [])
    .filter((test) => test.file === file)
    .flatMap(({ name }) => {
      const parts = name.split(NAME_SEPARATOR);
      // Since Node 22, a test runs if one of its ancestors matches.
      const startParts = parseInt(process.versions.node) >= 22 ? parts.slice(0, 1) : parts;
      return startParts.flatMap((_, start) =>
        parts.slice(start).map((_, index) => parts.slice(start, start + index + 1).join(NAME_SEPARATOR)),
      );
    });
  return `^${joinAlternatives(titles.map(escapeRegExp))}$`;
}

function enableChildHook(options: SpawnOptions, settings: ChildSettings): void {
  const prefix = "NODE_OPTIONS=";
  const nodeOptions = options.envPairs.find((pair) => pair.startsWith(prefix))?.slice(prefix.length) ?? "";
  options.envPairs = [
    ...options.envPairs.filter((pair) => !pair.startsWith(prefix)),
    `${prefix}${PRELOAD_OPTION} ${nodeOptions}`,
    `${CHILD_VARIABLE}=${JSON.stringify(settings)}`,
  ];
}

function recordChild({ recordPath, markerPath, exceptionPath, file }: ChildSettings): void {
  const writer = new RecordWriter(recordPath);
  const recorder = new NodeTestRecorder(writer, file);
  let hasEvents = false;
  let pendingCount = 0;
  let isEventLoopEmpty = false;
  let uncaughtErrors: unknown[] = [];

  listenToTestEvents((type, event) => {
    hasEvents = true;
    if (type === "test:enqueue") pendingCount++;
    else if (type === "test:pass" || type === "test:fail") pendingCount--;
    // node:test has handled any earlier exception.
    uncaughtErrors = [];
    recorder.handleEvent(type, event);
  });
  process.on("uncaughtExceptionMonitor", (error) => {
    uncaughtErrors.push(error);
    runGuarded(() => writeFileSync(exceptionPath, JSON.stringify(describeError(uncaughtErrors[0], file))));
  });
  process.on("beforeExit", () => (isEventLoopEmpty = true));
  process.on("exit", (exitCode) =>
    runGuarded(() => {
      const [error] = uncaughtErrors;
      const hasCrashed = exitCode !== 0 && uncaughtErrors.length > 0;
      // A file that makes assertions without node:test is itself the test.
      const isScript = !isBuiltinLoaded("test") && isBuiltinLoaded("assert");
      // A test file may end its own process: to skip itself, or because a server keeps the event loop alive.
      const hasEndedItself =
        exitCode === 0 && pendingCount <= 0 && findExitLocation()?.startsWith(`${file}:`);
      const test = { suite: file, file, name: file, title: file };
      if (isScript && hasCrashed && error instanceof Error && error.name === "AssertionError")
        writer.addTest({ ...test, status: "failed", problem: describeError(error, file) });
      else if (hasCrashed) recorder.addError(file, describeError(error, file));
      else if (!hasEndedItself && !(hasEvents ? recorder.isComplete : isEventLoopEmpty)) return;
      else if (exitCode !== 0 && !recorder.hasFailure)
        recorder.addError(file, { message: `${file} set the exit code to ${exitCode}.`, location: null });
      else if (isScript) writer.addTest({ ...test, status: "passed" });
      if (!hasEvents || recorder.isComplete || hasEndedItself) writeFileSync(markerPath, "");
    }),
  );
}
