import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { launchNode } from "./dist.ts";
import type { EmulatedGitHub } from "./github.ts";
import { git } from "./repository.ts";
import { createTempDirectory, writeFiles } from "./temp-directory.ts";

export interface ActionStepOptions {
  /** Where the action is installed. */
  action: string;
  github: EmulatedGitHub;
  with: Record<string, string>;
  env?: Record<string, string>;
  event?: { name: string; payload: object; sha?: string };
  uid?: number;
  /** Populates the workspace, as earlier steps of the job would. */
  prepareWorkspace?: (workspace: string) => void;
  onOutput?: (text: string) => void;
}

/** Returns the path of a Node executable of the version that `action.yml` names. */
function getActionNode() {
  const nodePath = process.env.LOOPWRIGHT_ACTION_NODE;
  if (!nodePath)
    throw new Error("LOOPWRIGHT_ACTION_NODE is not set. Run this through `scripts/bootstrap.sh --engine`.");
  return nodePath;
}

/** Starts a `uses:` step in the way that the Actions runner does. */
export function startActionStep({ action, github, uid, event, onOutput, ...step }: ActionStepOptions) {
  const home = createTempDirectory();
  const resolvePath = (name: string) => join(home.path, name);
  writeFiles(home.path, {
    "event.json": JSON.stringify(event?.payload ?? {}),
    output: "",
    state: "",
    summary: "",
  });
  for (const name of ["workspace", "temp"]) mkdirSync(resolvePath(name));
  step.prepareWorkspace?.(resolvePath("workspace"));
  if (uid) execFileSync("chown", ["-R", `${uid}:${uid}`, home.path]);

  const metadata = parse(readFileSync(join(action, "action.yml"), "utf8"));
  const unknownInput = Object.keys(step.with).find((name) => !(name in metadata.inputs));
  if (unknownInput) throw new Error(`action.yml has no input "${unknownInput}".`);
  const inputs = Object.entries<{ default?: string }>(metadata.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    step.with[name] ?? input.default?.replace("${{ github.token }}", github.token) ?? "",
  ]);
  const env = {
    PATH: process.env.PATH,
    HOME: home.path,
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_REPOSITORY: "acme/app",
    GITHUB_SERVER_URL: github.serverUrl,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SHA: event?.sha ?? git(github.gitDirectory, "rev-parse", "main"),
    GITHUB_REF: "refs/heads/main",
    GITHUB_RUN_ID: "4242",
    GITHUB_RUN_ATTEMPT: "1",
    GITHUB_EVENT_NAME: event?.name ?? "workflow_dispatch",
    GITHUB_EVENT_PATH: resolvePath("event.json"),
    GITHUB_WORKSPACE: resolvePath("workspace"),
    GITHUB_OUTPUT: resolvePath("output"),
    GITHUB_STATE: resolvePath("state"),
    GITHUB_STEP_SUMMARY: resolvePath("summary"),
    RUNNER_TEMP: resolvePath("temp"),
    ...Object.fromEntries(inputs),
    ...step.env,
  };
  const options = { cwd: resolvePath("workspace"), node: getActionNode(), uid, onOutput };
  const readFileCommands = (name: string): Record<string, string> =>
    Object.fromEntries(
      [...readFileSync(resolvePath(name), "utf8").matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)].map(
        ([, key, , value]) => [key, value],
      ),
    );

  const main = launchNode([join(action, metadata.runs.main)], { ...options, env });
  return {
    ...main,
    workspace: resolvePath("workspace"),
    temp: resolvePath("temp"),
    ended: main.ended.then((result) => ({
      ...result,
      outputs: readFileCommands("output"),
      summary: readFileSync(resolvePath("summary"), "utf8"),
    })),
    post(extraEnv: object = {}) {
      const state = Object.entries(readFileCommands("state")).map(([key, value]) => [`STATE_${key}`, value]);
      return launchNode([join(action, metadata.runs.post)], {
        ...options,
        env: { ...env, ...Object.fromEntries(state), ...extraEnv },
      }).ended;
    },
    /** Terminates the main step, runs the post step, removes the job's files, and returns the post step's result. */
    async endJob(extraEnv: object = {}) {
      await main[Symbol.asyncDispose]();
      const post = await this.post(extraEnv);
      home[Symbol.dispose]();
      return post;
    },
    async [Symbol.asyncDispose]() {
      await this.endJob();
    },
  };
}
