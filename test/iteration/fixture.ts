import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import type { JournalEntry } from "../../src/journal/entry.ts";
import type { ModelScript } from "../helpers/model.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

/** Returns a command provider. `script` receives the prompt as `$1`, the node as `$2` and the tier as `$3`. */
export const createProvider = (id: string, script: string, overrides: object = {}) => ({
  id,
  kind: "byok",
  command: "sh",
  args: ["-c", script, "sh", "{prompt}", "{node}", "{tier}"],
  ...overrides,
});
export const BUILT_IN_PROVIDER = { id: "pi", kind: "pi", provider: "zai", model: "glm-5.3" };

export const createNode = (id: string, overrides: object = {}) => ({
  id,
  role: "builder",
  instruction: `Do the work of ${id}.`,
  ...overrides,
});
export const createValidation = (name: string, detector: object, overrides: object = {}) => ({
  target: "done",
  name,
  mode: "objective",
  statement: `${name} holds.`,
  detector,
  ...overrides,
});
export const createFileValidation = (path: string, overrides: object = {}) =>
  createValidation(`has-${path}`, { type: "file_exists", path }, overrides);
export const createGoal = (name: string, overrides: object = {}) => ({
  name,
  description: `Reach the goal ${name}.`,
  ...overrides,
});

interface LoopFixtureOptions {
  script?: ModelScript;
  files?: Record<string, string>;
  path?: string;
}

/** Starts a repository with a loop. Unless `loop` overrides it, the only goal is that the file `out` exists. */
export async function startLoopFixture(
  loop: object,
  { script = [], files, path = ".loopwright/loop.yaml" }: LoopFixtureOptions = {},
) {
  const completeLoop = {
    name: "chores",
    pre_execution: [{ step: "By hand", done: true }],
    goals: [createGoal("done")],
    validations: [createFileValidation("out")],
    ...loop,
  };
  const task = await startTaskpackFixture({ script, files: { ...files, [path]: stringify(completeLoop) } });
  const githubEnv = {
    GITHUB_TOKEN: task.github.token,
    GITHUB_API_URL: task.github.apiUrl,
    GITHUB_REPOSITORY: "acme/app",
  };

  async function runCommand(name: string, flags: string[] = [], env: object = {}) {
    const output = await task.cli(
      [name, "--json", "--config", path, "--run-id", "run-1", "--base-url", task.model.url, ...flags],
      { ...githubEnv, ...env },
    );
    const result = JSON.parse(output.stdout);
    const readJsonLines = (file: string) =>
      readFileSync(join(result.runDirectory, file), "utf8")
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line));
    return {
      ...output,
      ...result,
      error: result.diagnostics.find(({ severity }: { severity: string }) => severity === "error")?.message,
      verdicts: Object.fromEntries(
        result.checks.map(({ id, reason }: { id: string; reason: string | null }) => [
          id,
          reason ?? "passed",
        ]),
      ),
      journal: (): JournalEntry[] => readJsonLines("journal.jsonl"),
      /** Returns the ids of the agent steps, in start order. */
      starts: (): string[] =>
        readJsonLines("journal.jsonl").flatMap(({ type, stepId }) =>
          type === "step_started" && !/^(check\.|\()/.test(stepId) ? stepId : [],
        ),
      prompts: (id: string): string[] =>
        readJsonLines(`transcripts/${id}.jsonl`).flatMap(({ prompt }) =>
          prompt ? prompt.system + prompt.opening : [],
        ),
      report: () => readFileSync(join(result.runDirectory, "report.md"), "utf8"),
    };
  }
  return {
    ...task,
    step: task.run,
    command: runCommand,
    run: (flags?: string[], env?: object) => runCommand("run", flags, env),
  };
}

export async function runLoop(loop: object, options?: LoopFixtureOptions) {
  await using fixture = await startLoopFixture(loop, options);
  const result = await fixture.run();
  // Read eagerly, since disposing the fixture deletes the run directory.
  const journal = result.runDirectory ? result.journal() : [];
  const starts: string[] = result.runDirectory ? result.starts() : [];
  const prompts = Object.fromEntries(
    [...new Set(starts)].map((id) => [id, readOrEmpty(() => result.prompts(id))]),
  );
  const published = fixture.github.pullRequests.length > 0 ? fixture.github.getPublishedCommit() : null;
  const files = Object.fromEntries(
    Object.keys(published?.files ?? {}).map((path) => [path, published!.read(path).toString()]),
  );
  return {
    ...result,
    journal,
    starts,
    prompts,
    published: published && files,
    requests: fixture.model.requests,
  };
}

function readOrEmpty(read: () => string[]) {
  try {
    return read();
  } catch {
    return [];
  }
}
