// `--reporter` would replace the configured reporters. This hook takes the Vitest instance from a built-in class
// instead, and reads its task tree, whose shape is the same in every major version.
import { existsSync, realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { TestCase, TestProblem } from "../../../report.ts";
import { isHookEnabled } from "./environment.ts";
import { observeMethod, runGuarded } from "./intercept.ts";
import { describeError, isThresholdMessage, parseProblem, type ErrorFields } from "./problem.ts";
import { RecordWriter } from "./record-writer.ts";
import { buildNamePattern, NAME_SEPARATOR, selectedFiles, selection, toRepositoryPath } from "./settings.ts";

interface TaskError extends ErrorFields {
  /** The frames of `stack`, after source maps were applied. */
  stacks?: { file: string; line: number }[];
}

interface Task {
  name: string;
  mode: string;
  fails?: boolean;
  location?: { line: number };
  tasks?: Task[];
  result?: { state: string; errors?: TaskError[]; note?: string; pending?: boolean };
}

interface FileTask extends Task {
  id: string;
  filepath: string;
  projectName?: string;
}

/** An array of the project and the path before Vitest 2.1. */
type Specification = { moduleId?: string; 1?: string };

interface Vitest {
  config: { bail?: number };
  configOverride: object;
  projects: { config: object }[];
  reporters: object[];
  logger: object;
  isCancelling?: boolean;
  coverageProvider?: { options?: { thresholds?: unknown } } | null;
  state: { getFiles: () => FileTask[]; getUnhandledErrors: () => TaskError[] };
}

const COMMANDS_WITHOUT_TESTS = ["list", "bench", "init", "doctor"];
const WORKER_CRASH = /Worker exited unexpectedly|Worker \w+ emitted error|Failed to start \w+ worker/;

export function install(): void {
  const [, script = "", command = ""] = process.argv;
  if (COMMANDS_WITHOUT_TESTS.includes(command)) return;
  const directory = realpathSync(script).replace(/\/(?:vitest\.mjs|dist\/cli\.js)$/, "");
  // Any loader of the command is registered by then. Vitest imports the same chunks before it reads its config.
  setImmediate(() => {
    for (const path of [`${directory}/dist/node.js`, `${directory}/dist/reporters.js`].filter(existsSync))
      import(pathToFileURL(path).href).then(observeClasses).catch(() => undefined);
  });
}

function observeClasses(moduleExports: Record<string, { prototype?: object } | undefined>): void {
  for (const [name, value] of Object.entries(moduleExports)) {
    if (name.endsWith("Reporter"))
      observeMethod(value?.prototype, "onInit", (_: unknown, [vitest]: [Vitest]) => startReport(vitest));
  }
  // For a config that has only custom reporters.
  observeMethod(moduleExports.BaseSequencer?.prototype, "sort", ({ ctx }: { ctx: Vitest }) =>
    startReport(ctx),
  );
}

function startReport(vitest: Vitest): void {
  if (!isHookEnabled()) return;
  const recorder = new VitestRecorder(vitest);
  const onRunEnd = (): void => runGuarded(() => recorder.recordRun());
  vitest.reporters.push({
    onTestModuleEnd: ({ task }: { task: FileTask }) => runGuarded(() => recorder.recordFile(task)),
    onTestRunEnd: onRunEnd,
    onFinished: onRunEnd,
  });
  observeMethod(vitest.logger, "error", (_: unknown, [message]: [unknown]) => {
    if (isThresholdMessage(message)) recorder.writer.addError(null, parseProblem(message, null));
  });
  if (selection) applySelection(vitest);
}

function applySelection(vitest: Vitest): void {
  const overrides = { testNamePattern: new RegExp(buildNamePattern()), passWithNoTests: true, bail: 0 };
  for (const config of [vitest.config, vitest.configOverride, ...vitest.projects.map(({ config }) => config)])
    Object.assign(config, overrides);
  observeMethod(vitest, "runFiles", (_: unknown, args: [Specification[]]) => {
    args[0] = args[0].filter((file) => selectedFiles.has(toRepositoryPath(file.moduleId ?? file[1] ?? "")));
    delete vitest.coverageProvider?.options?.thresholds;
  });
}

class VitestRecorder {
  readonly writer = RecordWriter.startReport("Vitest", () => this.#hasEnded && !this.#hasUnrunTests);
  readonly #vitest: Vitest;
  readonly #recordedFileIds = new Set<string>();
  #hasEnded = false;
  #hasUnrunTests = false;

  constructor(vitest: Vitest) {
    this.#vitest = vitest;
  }

  recordRun(): void {
    if (this.#hasEnded) return;
    const { state } = this.#vitest;
    for (const task of state.getFiles()) this.recordFile(task);
    for (const error of state.getUnhandledErrors()) {
      const problem = describeErrors([error], null);
      this.#hasUnrunTests ||= WORKER_CRASH.test(problem.message);
      this.writer.addError(null, problem);
    }
    this.#hasEnded = true;
  }

  recordFile(task: FileTask): void {
    if (this.#recordedFileIds.has(task.id)) return;
    this.#recordedFileIds.add(task.id);
    const file = toRepositoryPath(task.filepath);
    // A file that was cancelled or whose worker died before collection has no tasks.
    if (task.tasks?.length === 0 && !selection && !/^(?:pass|fail)$/.test(task.result?.state ?? ""))
      this.#hasUnrunTests ||= this.#vitest.isCancelling === true || task.mode !== "skip";
    this.#recordGroup(task, [], task.projectName ? `${file} [${task.projectName}]` : file, file);
  }

  #recordGroup(group: Task, titles: string[], suite: string, file: string): void {
    for (const error of group.result?.errors ?? [])
      this.writer.addError(suite, describeErrors([error], file));
    for (const task of group.tasks ?? []) {
      const path = [...titles, task.name];
      if (task.tasks) this.#recordGroup(task, path, suite, file);
      else this.#recordTest(task, { suite, file, name: path.join(NAME_SEPARATOR), title: task.name });
    }
  }

  #recordTest({ mode, result, fails, location }: Task, test: Omit<TestCase, "status">): void {
    const state = result?.state ?? mode;
    // Vitest marks the tests that remain after `bail` as skipped.
    const isCancelled = this.#vitest.isCancelling && state === "skip" && !result?.pending && mode !== "todo";
    if (state === "fail")
      this.writer.addTest({
        ...test,
        status: "failed",
        problem: describeErrors(result?.errors ?? [], test.file),
      });
    else if (state === "pass" && !fails) this.writer.addTest({ ...test, status: "passed" });
    else if (isCancelled || !["pass", "skip", "todo"].includes(state)) this.#hasUnrunTests = true;
    else {
      const problem = {
        message: result?.note ?? "",
        location: location ? `${test.file ?? ""}:${location.line}` : null,
      };
      this.writer.addTest({ ...test, status: "skipped", problem });
    }
  }
}

/** `errors` has an element for each retry and each soft assertion. */
function describeErrors(errors: TaskError[], file: string | null): TestProblem {
  const problems = errors.map(({ name, message, diff, stack, stacks }) => {
    const frames = stacks?.map((frame) => `  at ${frame.file}:${frame.line}:1`).join("\n");
    return describeError({ name, message, diff, stack: frames?.length ? frames : stack }, file);
  });
  const { message } = parseProblem([...new Set(problems.map((problem) => problem.message))].join("\n"), file);
  return { message, location: problems[0]?.location ?? null };
}
