import { cpSync, existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { installPackage, launchNode, PROJECT_ROOT } from "./dist.ts";
import { startGitHub } from "./github.ts";
import { generateSecret } from "./managed-fixture.ts";
import { startScriptedModel, type ModelScript } from "./model.ts";
import { DOCKER_SOCKET } from "./plan.ts";
import { commitAll, git, createRepository } from "./repository.ts";
import { startActionStep, type ActionStepOptions } from "./actions-runner.ts";
import { createTempDirectory, writeFiles } from "./temp-directory.ts";

/** Mounts for this process's Node. A runner's Node is mounted by default, but a developer's may be anywhere. */
export const NODE_MOUNTS = ["bin", "lib"]
  .map((name) => join(realpathSync(process.execPath), "../..", name))
  .filter((path) => existsSync(path));

export const createCommandCheck = (id: string, run: string) => ({
  id,
  implementation: "command.v1",
  parameters: { run },
});

/** Builds a Taskpack whose check requires `src/answer` to contain 42. */
export function buildTaskpackYaml(spec: object = {}, name = "answer") {
  const required = {
    goal: "Find the answer. Take your time.",
    scope: { writable: ["src"] },
    verification: { localChecks: [createCommandCheck("tests", "grep -qx 42 src/answer")] },
    models: [{ provider: "zai", id: "glm-5.3" }],
  };
  return stringify({
    apiVersion: "loopwright.dev/v1alpha1",
    kind: "Taskpack",
    metadata: { name },
    spec: { ...required, ...spec },
  });
}

export interface TaskpackFixtureOptions {
  script: ModelScript;
  spec?: object;
  files?: Record<string, string>;
  /** A directory of examples/ to use in place of `spec`. */
  example?: string;
}

/** Starts a fixture: a repository with a Taskpack, on an emulated GitHub, with a scripted model at the base URL. */
export async function startTaskpackFixture({ script, spec, files, example }: TaskpackFixtureOptions) {
  await using stack = new AsyncDisposableStack();
  const action = stack.use(installPackage()).path;
  const home = stack.use(createTempDirectory()).path;
  const repo = stack.use(
    createRepository(
      example ? {} : { "src/answer": "0\n", ".loopwright/taskpack.yaml": buildTaskpackYaml(spec) },
    ),
  ).path;
  if (example) cpSync(join(PROJECT_ROOT, "examples", example), repo, { recursive: true, dereference: true });
  writeFiles(repo, files ?? {});
  commitAll(repo);
  const github = stack.use(await startGitHub({ repository: "acme/app", from: repo }));
  const model = stack.use(await startScriptedModel(script));
  const env = {
    ZAI_API_KEY: generateSecret(),
    ...(example && { ANTHROPIC_API_KEY: generateSecret() }),
    DOCKER_HOST: `unix://${DOCKER_SOCKET}`,
  };
  let workflowRunCount = 0;

  const resources = stack.move();
  return {
    action,
    repo,
    github,
    model,
    env,
    /** Commits `changedFiles` and every other change, and pushes to `main` on GitHub. */
    push(changedFiles: Record<string, string> = {}) {
      writeFiles(repo, changedFiles);
      commitAll(repo);
      git(repo, "push", "--quiet", github.gitDirectory, "main");
    },
    /** Runs the action in a new workflow run. */
    async run(overrides: Partial<ActionStepOptions> = {}) {
      const inputs = { "base-url": model.url, mounts: NODE_MOUNTS.join("\n"), ...overrides.with };
      await using step = startActionStep({
        action,
        github,
        ...overrides,
        with: inputs,
        env: { ...env, GITHUB_RUN_ID: String(++workflowRunCount), ...overrides.env },
      });
      return await step.ended;
    },
    cli: (args: string[], extraEnv?: object) =>
      launchNode([join(action, "dist/cli.js"), ...args], {
        cwd: repo,
        env: { PATH: process.env.PATH, HOME: home, ...env, ...extraEnv },
      }).ended,
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
