import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectToDocker } from "../../src/sandbox/docker.ts";
import { SCRATCH_LABEL } from "../../src/sandbox/restrictions.ts";
import { installPackage, launchNode, startEndpoint } from "./dist.ts";
import { startGitHub } from "./github.ts";
import { createStarterPair, writePinnedPair, type ManagedConfigPair } from "./managed-config.ts";
import { startScriptedModel, type ModelScript } from "./model.ts";
import { DOCKER_SOCKET } from "./plan.ts";
import { commitAll, git, createRepository } from "./repository.ts";
import { startActionStep, type ActionStepOptions } from "./actions-runner.ts";
import { createTempDirectory, writeFiles } from "./temp-directory.ts";

export interface ManagedFixtureOptions {
  script: ModelScript;
  /** Added to a repository whose `src/answer` contains 0. */
  files?: Record<string, string>;
  /** Shell commands by check id. By default `src/answer` must contain 42. */
  checks?: Record<string, string>;
  editConfig?: (pair: ManagedConfigPair) => unknown;
  /** Flags for the endpoint. */
  serve?: string[];
}

export const generateSecret = () => randomBytes(20).toString("hex");

/** Starts a managed-mode fixture for the built package: a repository, GitHub, a model and the endpoint. */
export async function startManagedFixture({
  script,
  files,
  checks = { tests: "grep -qx 42 src/answer" },
  editConfig,
  serve = [],
}: ManagedFixtureOptions) {
  await using stack = new AsyncDisposableStack();
  const action = stack.use(installPackage()).path;
  const operatorHome = stack.use(createTempDirectory()).path;
  const repo = stack.use(createRepository({ "src/answer": "0\n", ...files })).path;
  const github = stack.use(await startGitHub({ repository: "acme/app", from: repo }));
  const model = stack.use(await startScriptedModel(script));
  const env = { ZAI_API_KEY: generateSecret(), LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() };
  const githubEnv = { GITHUB_TOKEN: github.token, GITHUB_API_URL: github.apiUrl };
  const endpoint = stack.use(await startEndpoint(action, { ...env, ...githubEnv }, ...serve));

  const pair = createStarterPair();
  const { registry, controller, task, profile, runtime } = pair;
  profile.selection.customProvider = {
    baseUrl: model.url,
    contextWindow: 1_000_000,
    maxTokens: 16_384,
    reasoning: true,
  };
  runtime.dockerExecutable = process.execPath;
  registry.publicationEndpoints[0].url = endpoint.url;
  // A pattern that matches nothing causes a warning.
  if (files?.["src/policy/rules"]) task.scope.protected = ["src/policy"];
  for (const list of [
    registry.handlers,
    task.steps,
    controller.profiles.steps,
    task.acceptance.required,
    task.acceptance.checks,
  ])
    list.pop();
  for (const [checkId, run] of Object.entries(checks))
    pair.addStep(checkId, "command.v1", ["sandboxed_execution"], { checkId, run }, ["author"]);
  await editConfig?.(pair);

  const configPath = join(repo, ".loopwright/controller.yaml");
  const registryPath = join(operatorHome, "registry.yaml");
  const registrySha256 = await writePinnedPair(pair, configPath, registryPath);
  const push = (changedFiles: Record<string, string>) => {
    writeFiles(repo, changedFiles);
    commitAll(repo);
    git(repo, "push", "--quiet", github.gitDirectory, "main");
  };
  push({});

  const trust = ["--config", configPath, "--registry", registryPath, "--registry-sha256", registrySha256];
  const cli = (args: string[], extraEnv?: object) =>
    launchNode([join(action, "dist/cli.js"), ...args], {
      cwd: repo,
      env: {
        PATH: process.env.PATH,
        HOME: operatorHome,
        TMPDIR: join(operatorHome, "tmp"),
        ...env,
        ...githubEnv,
        ...extraEnv,
      },
    });
  const resources = stack.move();
  return {
    action,
    repo,
    github,
    model,
    env,
    registryPath,
    registrySha256,
    trust,
    cli,
    temp: join(operatorHome, "tmp"),
    secrets: [...Object.values(env), github.token],
    commit: push,
    /** Runs `loopwright run`. Returns the process result merged with its JSON output. */
    async run(options: { repo?: string; env?: object; flags?: string[] } = {}) {
      const result = await cli(
        ["run", "--json", ...trust, "--repo", options.repo ?? repo, ...(options.flags ?? [])],
        options.env,
      ).ended;
      if (!result.stdout) throw new Error(result.stderr);
      return { ...result, ...JSON.parse(result.stdout) };
    },
    /** Starts the action, with the registry in a secret. */
    step(overrides: Partial<ActionStepOptions> = {}) {
      const inputs = {
        registry: readFileSync(registryPath).toString("base64"),
        "registry-sha256": registrySha256,
      };
      return startActionStep({
        action,
        github,
        ...overrides,
        with: { ...inputs, ...overrides.with },
        env: { ...env, ...overrides.env },
      });
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Returns the containers of runs whose scratch directory is under `directory`. */
export async function listContainersUnder(directory: string) {
  const { docker } = await connectToDocker(DOCKER_SOCKET);
  const containers = await docker.listContainers({ all: true, filters: { label: [SCRATCH_LABEL] } });
  return containers.filter(({ Labels }) => Labels[SCRATCH_LABEL].startsWith(`${directory}/`));
}
