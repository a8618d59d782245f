import { OVERLAY_ROOT } from "../../../sandbox/restrictions.ts";
import type { OverlayLayer } from "../../../workspace/overlay/layer.ts";
import { INSTRUMENTATION_DIRECTORY_NAME } from "../../../workspace/execution.ts";
import type { TestCase, TestReport } from "../report.ts";

/** The path of `RunnerInstrumentation.files` in the container. Its `bin` is first on `PATH`. */
export const INSTRUMENTATION_DIRECTORY = `${OVERLAY_ROOT}/${INSTRUMENTATION_DIRECTORY_NAME}`;

/** What makes a runner record its results, however deeply the command nests it. It must not change a verdict. */
export interface RunnerInstrumentation {
  /** Executable files, by path relative to `INSTRUMENTATION_DIRECTORY`. */
  files: Record<string, string>;
  /** One-line POSIX shell commands that run before the command, such as `export`s. */
  preamble: string[];
}

/** What a command left behind. All of it is untrusted. */
export interface CommandTraces {
  /** stdout and stderr, without terminal escapes. The middle of a very long output is missing. */
  output: string;
  /** The files that the command wrote to the work tree. */
  workTree: OverlayLayer;
  /** `INSTRUMENTATION_DIRECTORY`, with the files that the instrumentation wrote. */
  records: OverlayLayer;
}

/** Reads the tests of one runner, or of several that share their instrumentation. */
export interface TestRunner {
  /** If `selection` is not null, the runner must run those tests, and as few others as it can. */
  instrument: (selection: readonly TestCase[] | null) => RunnerInstrumentation;
  /** Returns a report for each invocation, or none if the runner did not start. May throw an InvalidReportError. */
  readReports: (traces: CommandTraces) => TestReport[] | Promise<TestReport[]>;
}
