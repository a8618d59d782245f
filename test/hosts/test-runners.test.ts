// Needs go, cargo (with the toolchain `stable`), make, java and mvn on PATH, and these variables:
//   PYTHON_VENV       a virtual environment with pytest, pytest-xdist, pytest-cov, pytest-rerunfailures and uv
//   MAVEN_REPOSITORY  a local repository that `mvn verify` has filled for the POM in runner-scenarios/maven.ts
//   GO_BUILD_CACHE    a GOCACHE that one `go test` has filled, so that no scenario compiles the standard library
//   TOOLCHAIN_MOUNTS  the directories of those toolchains that are outside /usr, separated by colons
// With RECORD=1, it rewrites the recordings that test/checks/test-results/recorded-runners.test.ts replays.
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildTestInstrumentation, readTestReports } from "../../src/checks/test-results/recorder.ts";
import type { CommandExecution } from "../../src/workspace/execution.ts";
import { createRepository } from "../helpers/repository.ts";
import { RUNNER_SCENARIOS } from "../helpers/runner-scenarios/index.ts";
import {
  getRecordingsPath,
  joinMessages,
  summarizeReports,
  readRecordings,
} from "../helpers/runner-scenarios/scenario.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

const { PYTHON_VENV = "", MAVEN_REPOSITORY = "", GO_BUILD_CACHE = "", TOOLCHAIN_MOUNTS = "" } = process.env;
const mounts = [PYTHON_VENV, MAVEN_REPOSITORY, GO_BUILD_CACHE, ...TOOLCHAIN_MOUNTS.split(":")].filter(
  Boolean,
);
const runtime = {
  mounts,
  env: {
    PYTHON_VENV,
    MAVEN_REPOSITORY,
    GO_BUILD_CACHE,
    GOCACHE: "/tmp/go-build",
    MAVEN_OPTS: "-XX:TieredStopAtLevel=1",
  },
};
const hostEnv = { ...process.env, PATH: `${PYTHON_VENV}/bin:${process.env.PATH}` };

/** Returns the files that match `glob`, without the host's paths and most frames of Java's stack traces. */
function readFiles(directory: string, glob: string) {
  const paths = globSync(glob, { cwd: directory }).filter((path) => statSync(join(directory, path)).isFile());
  const readText = (path: string) =>
    readFileSync(join(directory, path), "utf8")
      .replace(/<properties>[^]*?<\/properties>|(?:\n(?:\[ERROR\] )?\tat (?!ex\.).*[)}](?=\n))+/g, "")
      .replace(/(?<=^|[^\w/.-]|\\[tn])\/(?:root|home|opt|usr|tmp)\/[^\s"'`:\\]*\//g, "/toolchain/");
  return Object.fromEntries(
    paths.sort().map((path) => [path.replace(/[\d-]+(?=\.jsonl$)/, "run"), readText(path)]),
  );
}

function saveRecording(runner: string, behaviour: string, { records, workTree }: CommandExecution) {
  const recordings = readRecordings(runner);
  recordings[behaviour] = {
    records: readFiles(records.workTree, "{python/*.jsonl,*-runs/*/*}"),
    workTree: readFiles(workTree.workTree, "**/*-reports/TEST-*.xml"),
  };
  writeFileSync(getRecordingsPath(runner), `${JSON.stringify(recordings, null, 2)}\n`);
}

describe.each(Object.entries(RUNNER_SCENARIOS))("%s", (runner, scenarios) => {
  it.each(scenarios)("$behaviour", { timeout: 400_000 }, async (scenario) => {
    const { behaviour, files, command, timeoutMs = 180_000, selection } = scenario;
    using repository = createRepository(files);
    await using fixture = await openContainerRunner(repository.path, runtime, hostEnv);
    const line = runner === "go" ? `cp -r "$GO_BUILD_CACHE" "$GOCACHE"; ${command}` : command;
    const request = { label: "tests", line, timeoutMs };
    const execution = await fixture.containerRunner.executeCommand(fixture.store.base, [], {
      ...request,
      instrumentation: buildTestInstrumentation(null),
    });
    const reports = await readTestReports(execution, []);
    if (process.env.RECORD) saveRecording(runner, behaviour, execution);

    expect(execution.exitCode, execution.output).toBe(scenario.exitCode);
    expect(summarizeReports(reports), execution.output).toEqual(scenario.expected);
    expect(execution.changes).toEqual([]);
    if (scenario.message) expect(joinMessages(reports)).toMatch(scenario.message);
    if (scenario.log) expect(execution.output).toMatch(scenario.log);
    if (!selection) return;

    const selectedTests = reports
      .flatMap(({ tests }) => tests)
      .filter(({ name }) => selection.names.includes(name));
    const rerun = await execution.continueWith({
      ...request,
      instrumentation: buildTestInstrumentation(selectedTests),
    });
    expect(rerun.exitCode, rerun.output).toBe(0);
    expect(summarizeReports(await readTestReports(rerun, [])), rerun.output).toEqual(selection.expected);
  });
});
