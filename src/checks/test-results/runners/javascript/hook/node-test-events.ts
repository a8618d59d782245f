import { Readable } from "node:stream";
import type { TestCase, TestProblem } from "../../../report.ts";
import { observeMethod } from "./intercept.ts";
import { describeError } from "./problem.ts";
import type { RecordWriter } from "./record-writer.ts";
import { NAME_SEPARATOR, selection, toRepositoryPath } from "./settings.ts";

export interface NodeTestEvent {
  name: string;
  nesting: number;
  file?: string;
  line?: number;
  message?: string;
  skip?: string | boolean;
  todo?: string | boolean;
  expectFailure?: string | boolean;
  details?: { type?: string; error?: { failureType?: string; cause?: unknown } };
}

/** The diagnostics that accompany exit code 1: an exception outside a test, or a coverage threshold. */
const ERROR_DIAGNOSTIC = /^Error: |^Warning: .* asynchronous activity/;

/**
 * Calls `listener` for each event of the root test's stream. A `--test-reporter` would replace the default
 * reporter, and would miss the events that are buffered when the process exits.
 */
export function listenToTestEvents(listener: (type: string, event: NodeTestEvent) => void): void {
  observeMethod(Readable.prototype, "emit", (stream: Readable, [type, event]: [unknown, NodeTestEvent]) => {
    if (stream.constructor.name !== "TestsStream" || !isTestEvent(type)) return;
    // Tests that a filter excludes report to another stream, which has no listener.
    if (stream.eventNames().length === 0) return;
    Reflect.deleteProperty(Readable.prototype, "emit");
    observeMethod(stream, "emit", (_: Readable, [nextType, nextEvent]: [unknown, NodeTestEvent]) => {
      if (isTestEvent(nextType)) listener(nextType, nextEvent);
    });
    listener(type, event);
  });
}

function isTestEvent(type: unknown): type is string {
  return typeof type === "string" && type.startsWith("test:");
}

/** Converts the events of the tests that run in this process to records. */
export class NodeTestRecorder {
  /** True once the root test has ended, unless it bailed out. */
  isComplete = false;
  hasFailure = false;
  readonly #writer: RecordWriter;
  readonly #entryFile: string | null;
  /** The titles of the test that is being reported and of its ancestors, by nesting level. */
  readonly #titles: string[] = [];
  #hasBailed = false;

  /** `entryFile` is null if the process runs several test files. */
  constructor(writer: RecordWriter, entryFile: string | null) {
    this.#writer = writer;
    this.#entryFile = entryFile;
  }

  handleEvent(type: string, event: NodeTestEvent): void {
    if (type === "test:start") this.#titles[event.nesting] = event.name;
    else if (type === "test:pass" || type === "test:fail") this.#recordResult(event, type === "test:fail");
    else if (type === "test:bail" || type === "test:interrupted") this.#hasBailed = true;
    else if (type === "test:plan" && event.nesting === 0) this.isComplete = !this.#hasBailed;
    // The diagnostics of the root test follow its plan.
    else if (type === "test:diagnostic" && this.isComplete) this.recordDiagnostic(event);
  }

  recordDiagnostic({ message = "" }: NodeTestEvent): void {
    if (ERROR_DIAGNOSTIC.test(message)) this.addError(this.#entryFile, describeError({ message }, null));
  }

  addError(suite: string | null, problem: TestProblem): void {
    this.hasFailure = true;
    this.#writer.addError(suite, problem);
  }

  #recordResult(event: NodeTestEvent, isFailed: boolean): void {
    const { name: title, nesting, details } = event;
    const declaringFile = event.file ? toRepositoryPath(event.file) : null;
    const file = this.#entryFile ?? declaringFile ?? toRepositoryPath(process.argv[1] ?? ".");
    const declaration = declaringFile && event.line ? `${declaringFile}:${event.line}` : null;
    const describeFailure = (): TestProblem => {
      const { message, location } = describeError(details?.error?.cause ?? details?.error, file);
      return { message, location: location ?? declaration };
    };
    const name = [...this.#titles.slice(0, nesting), title].join(NAME_SEPARATOR);
    // node:test reports a file that did not load, or whose top-level hook failed, as a test with the file's path.
    const isFile = nesting === 0 && toRepositoryPath(title) === file;
    if (details?.type === "suite" || isFile) {
      const prefix = isFile ? "" : name + NAME_SEPARATOR;
      const isSelected =
        selection?.some((test) => test.file === file && test.name.startsWith(prefix)) ?? true;
      if (isFailed && isSelected && !event.todo && details?.error?.failureType !== "subtestsFailed")
        this.addError(file, describeFailure());
      return;
    }
    const test: TestCase = { suite: file, file, name, title, status: "passed" };
    const skipReason = [event.skip, event.todo, !isFailed && event.expectFailure].find(
      (reason) => reason !== undefined && reason !== false,
    );
    if (skipReason !== undefined) {
      test.status = "skipped";
      test.problem = { message: typeof skipReason === "string" ? skipReason : "", location: declaration };
    } else if (isFailed) {
      this.hasFailure = true;
      test.status = "failed";
      test.problem = describeFailure();
    }
    this.#writer.addTest(test);
  }
}
