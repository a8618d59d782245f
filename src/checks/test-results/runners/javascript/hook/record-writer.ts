import fs from "node:fs";
import type { TestCase, TestProblem } from "../../../report.ts";
import type { TestRecord } from "../../records.ts";
import { disableHook, HOOK_DIRECTORY } from "./environment.ts";
import { runGuarded } from "./intercept.ts";
import { isTestSelected } from "./settings.ts";

const RECORD_DIRECTORY = `${HOOK_DIRECTORY}/records`;

// Tests that share the runner's process may replace the functions of `fs`.
const { mkdirSync, openSync, writeSync } = fs;

/** Appends the records of one invocation of a runner to the file at `path`. Several processes may share the file. */
export class RecordWriter {
  readonly path: string;
  readonly #descriptor: number;
  #pendingText = "";

  constructor(path: string) {
    this.path = path;
    this.#descriptor = openSync(path, "a");
    disableHook();
  }

  /** Starts the report of `runner`. It ends when the process exits, with the result of `isComplete`. */
  static startReport(runner: string, isComplete: () => boolean): RecordWriter {
    mkdirSync(RECORD_DIRECTORY, { recursive: true });
    const timestamp = process.hrtime.bigint().toString().padStart(20, "0");
    const writer = new RecordWriter(`${RECORD_DIRECTORY}/${timestamp}-${process.pid}.jsonl`);
    writer.#append({ type: "start", runner });
    process.on("exit", () => runGuarded(() => writer.#append({ type: "end", isComplete: isComplete() })));
    return writer;
  }

  /** Returns a writer for the report that started last, or null if there is none. */
  static openLatestReport(): RecordWriter | null {
    const names = fs.existsSync(RECORD_DIRECTORY) ? fs.readdirSync(RECORD_DIRECTORY).sort() : [];
    const name = names.findLast((candidate) => candidate.endsWith(".jsonl"));
    return name === undefined ? null : new RecordWriter(`${RECORD_DIRECTORY}/${name}`);
  }

  /** Ignores `test` if there is a selection that lacks it, since runners report such a test as skipped. */
  addTest(test: TestCase): void {
    if (isTestSelected(test)) this.#append({ type: "test", ...test });
  }

  addError(suite: string | null, problem: TestProblem): void {
    this.#append({ type: "error", suite, ...problem });
  }

  #append(record: TestRecord): void {
    this.#pendingText += `${JSON.stringify(record)}\n`;
    // The write fails while a test mocks the file system's bindings. The next record retries it.
    runGuarded(() => {
      writeSync(this.#descriptor, this.#pendingText);
      this.#pendingText = "";
    });
  }
}
