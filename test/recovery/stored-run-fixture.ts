import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { launchNode, startEndpoint } from "../helpers/dist.ts";
import { createSharedClock, startFaultProxy } from "../helpers/faults.ts";
import { startGitHub } from "../helpers/github.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { bash, done, startScriptedModel, write, type ScriptedTurn } from "../helpers/model.ts";
import { DOCKER_SOCKET, PLATFORM } from "../helpers/plan.ts";
import { git } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

export const FORMATS = ["taskpack", "controller", "loop"] as const;
export type Format = (typeof FORMATS)[number];

export const RUN_ID = "stored";

/** The first turn's file is saved in the run directory, so a resumed run publishes both files. */
export const TURNS: ScriptedTurn[] = [bash("echo saved > src/log"), write("src/answer", "42\n"), done()];

/**
 * Starts a model, GitHub and an endpoint around a fixture directory, for the package at `packagePath`.
 * The fixture has `github.bundle`, and may have `registry.yaml`, `pull-requests.json` and a run directory.
 */
export async function openFixture(fixturePath: string, packagePath: string, turns = TURNS) {
  await using stack = new AsyncDisposableStack();
  const home = stack.use(createTempDirectory()).path;
  cpSync(fixturePath, home, { recursive: true });
  git(home, "clone", "--quiet", "--bare", "--branch=main", "github.bundle", "hosted.git");
  git(home, "clone", "--quiet", "--single-branch", "hosted.git", "repo");
  const repo = join(home, "repo");

  const clock = stack.use(createSharedClock());
  const model = stack.use(
    await startScriptedModel(({ text }) => {
      const { messages } = JSON.parse(text) as { messages: { role: string }[] };
      return turns[messages.filter(({ role }) => role === "assistant").length];
    }),
  );
  const github = stack.use(await startGitHub({ repository: "acme/app", from: join(home, "hosted.git") }));
  const pullRequestsPath = join(home, "pull-requests.json");
  for (const pull of existsSync(pullRequestsPath) ? JSON.parse(readFileSync(pullRequestsPath, "utf8")) : []) {
    const headers = { authorization: `token ${github.token}` };
    await fetch(`${github.apiUrl}/repos/acme/app/pulls`, {
      method: "POST",
      headers,
      body: JSON.stringify(pull),
    });
  }
  const env = {
    ...clock.env,
    PATH: process.env.PATH!,
    HOME: home,
    DOCKER_HOST: `unix://${DOCKER_SOCKET}`,
    GITHUB_REPOSITORY: "acme/app",
    GITHUB_API_URL: github.apiUrl,
    GITHUB_TOKEN: github.token,
    ZAI_API_KEY: generateSecret(),
    LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret(),
  };
  const endpoint = stack.use(await startEndpoint(packagePath, env));
  const endpointProxy = stack.use(await startFaultProxy(() => endpoint.url));

  async function runCli(args: string[], extraEnv: object = {}) {
    const command = [join(packagePath, "dist/cli.js"), ...args, "--json"];
    const exit = await launchNode(command, { cwd: repo, env: { ...env, ...extraEnv } }).ended;
    return { ...exit, ...(exit.stdout && JSON.parse(exit.stdout)) };
  }

  /** Points the registry at this machine and pins it, which is the documented step at each upgrade. */
  async function pinRegistry(registryPath: string) {
    const registry = parse(readFileSync(registryPath, "utf8"));
    const [runtime] = registry.spec.runtimeProfiles;
    runtime.dockerSocket = DOCKER_SOCKET;
    runtime.identity.profile = PLATFORM;
    registry.spec.publicationEndpoints[0].url = endpointProxy.url;
    writeFileSync(registryPath, stringify(registry));
    const { registrySha256, stdout } = await runCli(["pin", "--registry", registryPath]);
    if (!registrySha256) throw new Error(stdout);
    return ["--registry", registryPath, "--registry-sha256", registrySha256];
  }

  const registryPath = join(home, "registry.yaml");
  const operatorFlags = existsSync(registryPath)
    ? await pinRegistry(registryPath)
    : ["--publisher-url", endpointProxy.url];
  const runFlags = ["--run-root", home, "--run-id", RUN_ID];
  const resources = stack.move();
  return {
    repo,
    runDirectory: join(home, RUN_ID),
    clock,
    model,
    github,
    endpointProxy,
    async loadPlan() {
      const command = [join(import.meta.dirname, "print-plan.ts"), ...operatorFlags];
      return JSON.parse((await launchNode(command, { cwd: repo, env }).ended).stdout);
    },
    /** Runs `run`, `resume` or `reconcile` on the fixture's run. */
    runCommand: (command: string, flags: string[] = [], extraEnv: object = {}) =>
      runCli([command, ...runFlags, ...operatorFlags, "--base-url", model.url, ...flags], extraEnv),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
