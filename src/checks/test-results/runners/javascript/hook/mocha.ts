// Observes the events of Mocha's runner, since Mocha accepts only one reporter.
import { readFileSync } from "node:fs";
import type { TestStatus } from "../../../report.ts";
import { isHookEnabled } from "./environment.ts";
import { observeMethod, runGuarded, wrapMethod } from "./intercept.ts";
import { describeError } from "./problem.ts";
import { RecordWriter } from "./record-writer.ts";
import { buildNamePattern, NAME_SEPARATOR, selectedFiles, selection, toRepositoryPath } from "./settings.ts";

interface Mocha {
  files: string[];
  options: { bail?: boolean; invert?: boolean; failZero?: boolean; parallel?: boolean };
  grep: (pattern: RegExp) => void;
  bail: (isEnabled: boolean) => void;
}

interface Runner {
  suite: unknown;
  failures: number;
  grepTotal: (suite: unknown) => number;
}

interface Runnable {
  type?: string;
  title: string;
  file?: string | null;
  parent?: { file?: string | null };
  titlePath: () => string[];
}

const TEST_STATUSES: Partial<Record<string, TestStatus>> = {
  pass: "passed",
  fail: "failed",
  pending: "skipped",
};
const TEST_DECLARATION = /(?<![.\w])(?:describe|suite|it|test|specify)(?:\.\w+)?\(/;

/** Records the first Mocha instance of the process. Any later one belongs to a test. */
class MochaRecorder {
  readonly mocha: Mocha;
  readonly writer = RecordWriter.startReport("Mocha", () => this.#isComplete);
  readonly #endedTests = new Set<Runnable>();
  #runner: Runner | undefined;
  #expectedCount = 0;
  #hasHookFailed = false;
  #isComplete = false;

  constructor(mocha: Mocha) {
    this.mocha = mocha;
    if (selection) applySelection(mocha);
  }

  handleEvent(runner: Runner, type: string, runnable: Runnable, error: unknown): void {
    if (type === "start" && !this.#runner) {
      this.#runner = runner;
      this.#expectedCount = runner.grepTotal(runner.suite);
    }
    if (runner !== this.#runner) return;
    const status = TEST_STATUSES[type];
    if (status) this.#recordResult(runnable, status, error);
    if (type !== "end") return;
    // In parallel mode, only the workers know how many tests there are.
    const { parallel, bail } = this.mocha.options;
    this.#isComplete =
      this.#endedTests.size >= this.#expectedCount &&
      !(parallel && (this.#hasHookFailed || (bail && runner.failures > 0)));
  }

  #recordResult(runnable: Runnable, status: TestStatus, error: unknown): void {
    const path = runnable.file ?? runnable.parent?.file;
    const file = path ? toRepositoryPath(path) : null;
    const problem = status === "failed" ? describeError(error, file) : undefined;
    if (runnable.type === "test" && !this.#endedTests.has(runnable)) {
      this.#endedTests.add(runnable);
      const name = runnable.titlePath().join(NAME_SEPARATOR);
      this.writer.addTest({ suite: file ?? "", file, name, title: runnable.title, status, problem });
    } else if (problem) {
      this.#hasHookFailed ||= !runnable.title.startsWith('"after all"');
      this.writer.addError(file, { ...problem, message: `${runnable.title}: ${problem.message}` });
    }
  }
}

export function install(mochaClass: { prototype: object; Runner: { prototype: object } }): void {
  let recorder: MochaRecorder | undefined;
  const startReport = (mocha: Mocha): void => {
    if (isHookEnabled()) recorder = new MochaRecorder(mocha);
  };
  wrapMethod(mochaClass.prototype, "loadFilesAsync", (mocha: Mocha, _: unknown, callOriginal) => {
    runGuarded(() => startReport(mocha));
    return (callOriginal() as Promise<unknown>).catch((error: unknown) => {
      if (recorder?.mocha === mocha)
        runGuarded(() => recorder?.writer.addError(null, describeError(error, null)));
      throw error;
    });
  });
  observeMethod(mochaClass.prototype, "run", startReport);
  observeMethod(mochaClass.Runner.prototype, "emit", (runner: Runner, args: [string, Runnable, unknown]) =>
    recorder?.handleEvent(runner, ...args),
  );
}

function applySelection(mocha: Mocha): void {
  // A file without tests may define root hooks or globals that the selected tests need.
  mocha.files = mocha.files.filter(
    (path) => selectedFiles.has(toRepositoryPath(path)) || !TEST_DECLARATION.test(readFileSync(path, "utf8")),
  );
  mocha.grep(new RegExp(buildNamePattern()));
  mocha.bail(false);
  Object.assign(mocha.options, { bail: false, invert: false, failZero: false });
}
