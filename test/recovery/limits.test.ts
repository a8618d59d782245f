import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createProvider, startLoopFixture } from "../iteration/fixture.ts";
import { done, write } from "../helpers/model.ts";
import { ANSWER, startRecoveryFixture } from "./recovery-fixture.ts";

const TOKEN_LIMIT = 100_000;

/** The first reply makes the fix, and its usage leaves too few tokens for a second call. */
async function startExhaustedRun(firstTurn = write("src/answer.json", ANSWER)) {
  const turns = [
    { ...firstTurn, usage: { input: TOKEN_LIMIT - 20, output: 20 } },
    write("src/log", "more"),
    done(),
  ];
  const fixture = await startRecoveryFixture({ turns, spec: { limits: { totalTokens: TOKEN_LIMIT } } });
  const configPath = join(fixture.repo, ".loopwright/taskpack.yaml");
  return { ...fixture, result: await fixture.cli("run"), editConfig: createEditor(configPath) };
}

function createEditor(path: string) {
  return (search: string, replacement: string) =>
    writeFileSync(path, readFileSync(path, "utf8").replace(search, replacement));
}

describe("a run whose budget is exhausted during an agent step", () => {
  it("runs the checks, reports them and publishes nothing", async () => {
    await using run = await startExhaustedRun();

    expect(run.result).toMatchObject({
      status: "exhausted",
      checks: [
        { id: "scope", status: "passed" },
        { id: "tests", status: "passed" },
      ],
    });
    expect(run.github.pullRequests).toEqual([]);
    expect(readFileSync(join(run.directory, "report.md"), "utf8")).toMatch(
      /raise the limit.*loopwright resume/,
    );
  });

  it("runs no other check on a change that is out of scope", async () => {
    await using run = await startExhaustedRun({
      calls: [{ name: "bash", args: { command: "touch outside" } }],
    });

    expect(run.result.checks).toMatchObject([
      { id: "scope", status: "failed" },
      { id: "tests", status: "not_run" },
    ]);
  });

  it("continues its conversation under a raised limit, and reports the raise", async () => {
    await using run = await startExhaustedRun();
    run.editConfig(`totalTokens: ${TOKEN_LIMIT}`, "totalTokens: 500000\n    wallTimeMs: 3600000");

    const result = await run.cli("resume");

    expect(result.status).toBe("completed");
    expect(run.model.requests).toHaveLength(3);
    expect(run.github.getPublishedCommit().read("src/log").toString()).toBe("more");
    expect(run.github.pullRequests[0].comments[0]).toContain(
      "raised limits: wallTimeMs from 1800 s to 3600 s, totalTokens from 100,000 to 500,000",
    );
  });

  it.each([
    [
      "a lowered limit",
      "totalTokens: 500000\n    maxCostUsd: 5",
      "lowers a limit of run run-1: maxCostUsd from 10 to 5",
    ],
    [
      "a raised limit with another prompt",
      "totalTokens: 500000\n  roles: { author: { prompt: New } }",
      "another plan",
    ],
  ])("refuses %s, and changes nothing", async (_name, replacement, expectedMessage) => {
    await using run = await startExhaustedRun();
    const journal = run.journal();
    run.editConfig(`totalTokens: ${TOKEN_LIMIT}`, replacement);

    const { diagnostics } = await run.cli("resume");

    expect(diagnostics[0].message).toContain(expectedMessage);
    expect(run.journal()).toEqual(journal);
  });
});

it("continues a loop once max_iterations is raised", async () => {
  await using fixture = await startLoopFixture({
    providers: {
      providers: [createProvider("shell", "if [ -e first ]; then touch out; else touch first; fi")],
    },
    stop_gates: { max_iterations: 1 },
  });
  expect((await fixture.run()).status).toBe("exhausted");
  createEditor(join(fixture.repo, ".loopwright/loop.yaml"))("max_iterations: 1", "max_iterations: 2");

  const result = await fixture.command("resume");

  expect(result.status).toBe("completed");
  expect(result.raisedLimits).toContainEqual({ key: "maxAttempts", name: "max_iterations", from: 1, to: 2 });
});
