import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { launchNode, PROJECT_ROOT } from "../helpers/dist.ts";
import { done, startScriptedModel, write } from "../helpers/model.ts";
import { DOCKER_SOCKET } from "../helpers/plan.ts";
import { git } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { ANSWER } from "./recovery-fixture.ts";

// These runs were written by the version that introduced each format. They are never regenerated: every later version must open them.
const V1_DIRECTORY = join(import.meta.dirname, "fixtures/v1");

async function runCli(args: string[], env: object = {}) {
  const result = await launchNode([join(PROJECT_ROOT, "dist/cli.js"), ...args, "--json"], {
    env: { PATH: process.env.PATH, ...env },
  }).ended;
  return JSON.parse(result.stdout);
}

describe("a run of format 1", () => {
  it("is read completely, with no config and no credentials, and can be exported", async () => {
    using copy = createTempDirectory();
    const lines = readFileSync(join(V1_DIRECTORY, "published/journal.jsonl"), "utf8");
    const run = await runCli([
      "inspect",
      "--run-root",
      V1_DIRECTORY,
      "--run-id",
      "published",
      "--output",
      copy.path,
    ]);
    expect(run).toMatchObject({
      task: "fix-tests",
      status: "completed",
      externalEffects: "confirmed",
      open: [],
      pullRequestUrl: expect.stringMatching(/\/acme\/app\/pull\/1$/),
      candidate: { files: 2 },
      steps: [
        { state: "completed" },
        { state: "passed" },
        { id: "tests", state: "passed" },
        { id: "smoke", state: "passed" },
      ],
      usage: { modelCalls: 6, totalTokens: 22751 },
    });
    expect(run.journal).toHaveLength(lines.trimEnd().split("\n").length);
    expect(readFileSync(join(copy.path, "journal.jsonl"), "utf8")).toBe(lines);
  });

  it("can be resumed", async () => {
    using home = createTempDirectory();
    await using model = await startScriptedModel([write("src/answer.json", ANSWER), done()]);
    cpSync(V1_DIRECTORY, home.path, { recursive: true });
    git(home.path, "clone", "--quiet", "repository.bundle", "repo");
    const runFlags = ["--repo", join(home.path, "repo"), "--run-root", home.path, "--run-id", "interrupted"];
    const env = {
      HOME: home.path,
      DOCKER_HOST: `unix://${DOCKER_SOCKET}`,
      GITHUB_REPOSITORY: "acme/app",
      ZAI_API_KEY: "any-key-will-do",
    };

    const result = await runCli(["resume", ...runFlags, "--no-publish", "--base-url", model.url], env);

    expect(result).toMatchObject({ status: "completed", usage: { modelCalls: 5 } });
    expect(readFileSync(result.patch, "utf8")).toContain("+one two\n");
  });
});
