import { runGuarded } from "./intercept.ts";
import { recordFileResult, recordRunResult } from "./jest.ts";

type FileResult = Parameters<typeof recordFileResult>[0];

/** Jest loads a reporter from a file of its own. */
export default class RecordingReporter {
  onTestResult(test: { context: { config: Pick<FileResult, "displayName"> } }, result: FileResult): void {
    runGuarded(() => recordFileResult(result, test.context.config.displayName));
  }

  onRunComplete(_contexts: unknown, result: Parameters<typeof recordRunResult>[0]): void {
    runGuarded(() => recordRunResult(result));
  }
}
