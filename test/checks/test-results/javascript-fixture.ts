import { realpathSync } from "node:fs";
import { buildTestInstrumentation, readTestReports } from "../../../src/checks/test-results/recorder.ts";
import type { TestCase, TestReport } from "../../../src/checks/test-results/report.ts";
import { stripTerminalEscapes } from "../../../src/util/terminal-escapes.ts";
import { createRepository } from "../../helpers/repository.ts";
import { openContainerRunner } from "../../helpers/sandbox.ts";
import { NODE_MOUNTS } from "../../helpers/taskpack.ts";

const NODE_MODULES = realpathSync("node_modules");

/** Links each of this project's packages, since the runners write their caches to `node_modules`. */
const LINK_PACKAGES = `mkdir node_modules; ln -s ${NODE_MODULES}/* ${NODE_MODULES}/.bin node_modules; PATH=$PWD/node_modules/.bin:$PATH`;

export interface RecordedExecution {
  exitCode: number | null;
  output: string;
  reports: TestReport[];
}

/** Opens a repository with `files`, in which this project's Vitest, Jest and Mocha are installed. */
export async function openJavaScriptProject(files: Record<string, string>) {
  using repository = createRepository({ ".gitignore": "node_modules\n", ...files });
  const fixture = await openContainerRunner(repository.path, { mounts: [...NODE_MOUNTS, NODE_MODULES] });
  return {
    /** Runs `line` in a real container, with the instrumentation of a check. */
    async runCommand(line: string, selection: TestCase[] | null = null): Promise<RecordedExecution> {
      const execution = await fixture.containerRunner.executeCommand(fixture.store.base, [], {
        label: "test",
        line: `${LINK_PACKAGES}; ${line}`,
        timeoutMs: 80_000,
        instrumentation: buildTestInstrumentation(selection),
      });
      const { exitCode, output } = execution;
      return {
        exitCode,
        output: stripTerminalEscapes(output),
        reports: await readTestReports(execution, []),
      };
    },
    [Symbol.asyncDispose]: fixture[Symbol.asyncDispose],
  };
}

/** Returns a line for each test of `report`, sorted, since files run in parallel. */
export function listTests(report: TestReport): string[] {
  return report.tests.map(({ suite, name, status }) => `${suite}: ${name}: ${status}`).sort();
}

export function findTest(report: TestReport, name: string): TestCase {
  const test = report.tests.find((candidate) => candidate.name === name);
  if (!test) throw new Error(`The report has no test "${name}": ${listTests(report).join(", ")}`);
  return test;
}
