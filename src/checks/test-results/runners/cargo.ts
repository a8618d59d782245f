// `cargo test`. A shim records its output, since the stable harness has no structured format.
import { posix } from "node:path";
import type { RunnerError, TestCase, TestReport } from "../report.ts";
import { parseLibtestOutput, type LibtestResult } from "./libtest.ts";
import { createProblem, findLocation, toRepositoryPath } from "./problems.ts";
import type { TestRunner } from "./runner.ts";
import {
  applyExitCode,
  buildShimScript,
  installShims,
  listRecordedRuns,
  MAX_SELECTION_LENGTH,
  type RecordedRun,
} from "./shims.ts";

const DOC_SUITE_SUFFIX = " (doc)";
const UNNAMED_DOC_TEST = "(module)";
/** The first form is cargo's default, and the second is that of `--verbose`. */
const TARGET_PATTERN =
  /^ +Running (?:(?:unittests )?(\S.*\.rs) \((.+)\)|`(?:\w+=\S* )*(\S+-[\da-f]{16})(?: .*)?`)$|^ +Doc-tests \S+$/gm;

/** A test binary, or the doc tests of a crate. */
interface Target {
  /** The offset of its header in the log. */
  index: number;
  /** Relative to the repository's root, with the crate root first. Empty for doc tests. */
  sources: string[];
}

export const CARGO_RUNNER: TestRunner = {
  instrument: (selection) =>
    installShims(
      ["cargo"],
      buildShimScript("cargo.sh", { selection: selection ? buildFilters(selection) : "" }),
    ),
  readReports: ({ records }) => listRecordedRuns(records, "cargo").map(parseCargoRun),
};

/** Returns the harness's arguments, separated by spaces. */
function buildFilters(selection: readonly TestCase[]): string {
  const docTests = selection.filter(({ suite }) => suite.endsWith(DOC_SUITE_SUFFIX));
  const filters = [...selection.filter(({ suite }) => suite.endsWith(".rs")), ...docTests].map(
    ({ name, file }) =>
      name.startsWith(UNNAMED_DOC_TEST) ? posix.basename(file ?? ".rs") : name.replace(/ .*/s, ""),
  );
  // The harness's name for a doc test has a line number, so only a substring can select it.
  const flags = docTests.length > 0 ? [] : ["--exact"];
  const text = [...flags, ...new Set(filters.filter((filter) => !filter.startsWith("-"))), "(none)"].join(
    " ",
  );
  return text.length > MAX_SELECTION_LENGTH ? "" : text;
}

function parseCargoRun({ exitCode, readFile }: RecordedRun): TestReport {
  const log = readFile("log") ?? "";
  const manifest = readFile("workspace")?.trim();
  const workspace = manifest ? posix.dirname(manifest) : (readFile("directory")?.trim() ?? ".");
  const targets = listTargets(log, readFile("sources") ?? "", workspace);
  const errors = listCompileErrors(log.slice(0, targets[0]?.index), workspace);
  const report: TestReport = { runner: "cargo test", tests: [], errors, isComplete: errors.length === 0 };
  let failedTargetCount = 0;
  let blockCount = 0;
  for (const [position, { index, sources }] of targets.entries()) {
    // Doc tests have two blocks if some are merged into one binary. A target without the harness has none.
    const blocks = log
      .slice(index, targets[position + 1]?.index)
      .split(/^(?=running \d+ tests?$)/m)
      .slice(1);
    const outputs = (sources.length === 0 || blocks.length === 0 ? blocks : [blocks.join("")]).map(
      parseLibtestOutput,
    );
    blockCount += sources.length === 0 ? Math.min(blocks.length, 1) : blocks.length;
    const results = outputs.flatMap((output) => output.results);
    const sourceSet = new Set(sources);
    for (const result of results) report.tests.push(toTestCase(result, sources[0], sourceSet, workspace));
    if (results.some(({ status }) => status === "failed")) failedTargetCount++;
    if (outputs.some(({ isComplete }) => !isComplete)) report.isComplete = false;
  }
  // A target's output may only seem to be absent, if the next header has overtaken it.
  if (readFile("exited") && blockCount < targets.length) report.isComplete = false;
  const failures = [...log.matchAll(/^error: (?:doc)?test failed, to rerun .*(?:\n\nCaused by:\n.*)?/gm)];
  if (failures.length > failedTargetCount)
    report.errors.push({ ...createProblem(failures.map(([text]) => text).join("\n")), suite: null });
  return applyExitCode(report, exitCode, log);
}

/** Each line of `sourceList` has a binary's path, a tab, and the rule in its dep-info file. */
function listTargets(log: string, sourceList: string, workspace: string): Target[] {
  const rules = new Map(
    [...sourceList.matchAll(/^(.+)\t.+?: (.+)$/gm)].map(([, binary, rule]) => [binary, rule]),
  );
  const headers = [...log.matchAll(TARGET_PATTERN)].map(({ index, 1: path, 2: binary, 3: verboseBinary }) => {
    const fallback = path ?? (verboseBinary && `${posix.basename(verboseBinary).slice(0, -17)}.rs`);
    const paths = rules.get(binary ?? verboseBinary)?.split(/(?<!\\) /) ?? (fallback ? [fallback] : []);
    return {
      index,
      sources: paths.map((source) => toRepositoryPath(source.replaceAll("\\ ", " "), workspace) ?? source),
    };
  });
  return alignTargets(headers, log);
}

/**
 * Moves each of `targets` to the start of its output, if the order of the blocks identifies it. Where a command
 * separates stdout from stderr, a header can overtake the output of the previous target.
 */
function alignTargets(targets: Target[], log: string): Target[] {
  const starts = [...log.matchAll(/\nrunning \d+ tests?$/gm)].map(({ index }) => index);
  const docTestIndex = log.search(/^test \S+ - .*\(line \d+\)/m);
  const binaries = targets.filter(({ sources }) => sources.length > 0);
  const docTargetCount = targets.length - binaries.length;
  // Each doc target has a block, and only one with tests can have two.
  const isAligned =
    docTestIndex < 0
      ? starts.length === targets.length
      : docTargetCount === 1 && starts.filter((start) => start < docTestIndex).length === targets.length;
  return isAligned
    ? targets.map((target, position) => ({ ...target, index: starts[position] ?? 0 }))
    : targets;
}

function listCompileErrors(output: string, workspace: string): RunnerError[] {
  return [...output.matchAll(/^error(?:\[\w+\])?: (?!could not compile|aborting).*(?:\n.+){0,40}/gm)]
    .slice(0, 100)
    .map(([text]) => ({ ...createProblem(text, findLocation(text, workspace)), suite: null }));
}

function toTestCase(
  { path, mode, status, message }: LibtestResult,
  crateRoot: string | undefined,
  sources: Set<string>,
  workspace: string,
): TestCase {
  const [, docFile, item, line] = /^(.+?) - (.*?) ?\(line (\d+)\)$/.exec(path) ?? [];
  const file =
    docFile === undefined
      ? findModuleFile(path, crateRoot ?? "", sources)
      : toRepositoryPath(docFile, workspace);
  const name = docFile === undefined ? path : item || UNNAMED_DOC_TEST;
  const suite = docFile === undefined ? (crateRoot ?? "") : `${file ?? docFile}${DOC_SUITE_SUFFIX}`;
  const test: TestCase = { suite, file, name: name + mode, title: name.split("::").at(-1) ?? name, status };
  if (status === "passed") return test;
  const location = line
    ? file && `${file}:${line}`
    : findLocation(message.slice(message.search(/panicked at|$/)) || message, workspace);
  return { ...test, problem: createProblem(message, location) };
}

/** Returns the file of the innermost module of `testPath` that has one in `sources`. */
function findModuleFile(testPath: string, crateRoot: string, sources: Set<string>): string | null {
  const modules = testPath.replaceAll("r#", "").split("::").slice(0, -1);
  const directory = crateRoot.slice(0, crateRoot.lastIndexOf("/") + 1);
  for (; modules.length > 0; modules.pop()) {
    const stem = directory + modules.join("/");
    const file = [`${stem}.rs`, `${stem}/mod.rs`].find((candidate) => sources.has(candidate));
    if (file) return file;
  }
  return toRepositoryPath(crateRoot);
}
