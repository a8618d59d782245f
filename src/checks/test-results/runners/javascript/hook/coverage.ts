// c8 and nyc check their thresholds in a process of their own, after the runner has exited.
import { isHookEnabled } from "./environment.ts";
import { observeMethod, wrapMethod } from "./intercept.ts";
import { isThresholdMessage, parseProblem } from "./problem.ts";
import { RecordWriter } from "./record-writer.ts";
import { selection } from "./settings.ts";

/** `moduleExports` are those of c8's `check-coverage` command, or nyc's class. */
export function install(moduleExports: { prototype?: object }): void {
  if (!isHookEnabled()) return;
  if (selection) {
    wrapMethod(moduleExports, "checkCoverages", () => Promise.resolve());
    wrapMethod(moduleExports.prototype, "checkCoverage", () => Promise.resolve());
    return;
  }
  let writer: RecordWriter | null = null;
  observeMethod(console, "error", (_: unknown, [message]: [unknown]) => {
    if (!isThresholdMessage(message)) return;
    writer ??= RecordWriter.openLatestReport();
    writer?.addError(null, parseProblem(message, null));
  });
}
