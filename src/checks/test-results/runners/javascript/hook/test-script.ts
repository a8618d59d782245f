// A test script without a runner names no tests. Its exit code means nothing if the code under test ends the process.
import { readFileSync } from "node:fs";
import { isHookEnabled } from "./environment.ts";
import { runGuarded } from "./intercept.ts";
import { findExitLocation } from "./problem.ts";
import { RecordWriter } from "./record-writer.ts";
import { toRepositoryPath, workTree } from "./settings.ts";

const TEST_CODE_PATH = /(?:^|[/._-])(?:tests?|specs?|scripts?|harness|runner)[/._-]/i;
/** A file that can also fail the process is a harness or a command-line program, and is meant to end it. */
const FAILURE_EXIT = /\bexit\((?!\s*0?\s*\))|\bexitCode\s*=(?!=|\s*0\b)/;

export function install(): void {
  process.on("exit", (exitCode) =>
    runGuarded(() => {
      const location = exitCode === 0 && isHookEnabled() ? findExitLocation() : null;
      if (location === null || !TEST_CODE_PATH.test(toRepositoryPath(process.argv[1] ?? ""))) return;
      const path = location.replace(/:\d+$/, "");
      if (TEST_CODE_PATH.test(path) || FAILURE_EXIT.test(readFileSync(`${workTree}/${path}`, "utf8"))) return;
      // No `end` record follows, since a listener that is added during `exit` is not called.
      RecordWriter.startReport("The test script", () => false).addError(null, {
        message: "The code under test ended the process with code 0.",
        location,
      });
    }),
  );
}
