import { describe, expect, it } from "vitest";
import { METRIC_OPERATORS } from "../../src/checks/kinds/metric.ts";
import { buildJudgePrompt, parseJudgments } from "../../src/checks/kinds/judgment.ts";
import {
  createFileValidation,
  createGoal,
  createNode,
  createProvider,
  runLoop,
  startLoopFixture,
  createValidation,
} from "./fixture.ts";

const createScriptValidation = (
  name: string,
  shellLine: string,
  overrides: object = {},
  detector: object = {},
) =>
  createValidation(name, { type: "script", command: "sh", args: ["-c", shellLine], ...detector }, overrides);
const createThresholdValidation = (metric: string, op: string, value: number, overrides: object = {}) =>
  createValidation(metric, { type: "threshold", metric, op, value }, overrides);
const createJudgeValidation = (name: string, detector: object = {}, overrides: object = {}) =>
  createValidation(
    name,
    { type: "judge", standard: "the house style", ...detector },
    { mode: "subjective", ...overrides },
  );
const ADVISORY = { blocking: false };

it("checks the final tree with scripts, files, patterns and metrics, relative to the loop's directory", async () => {
  const builderScript = `printf 'Version 2\\n' > out; : > empty; echo '{"score": 99, "claimed": 5}' > metrics.json`;
  const run = await runLoop(
    {
      providers: { providers: [createProvider("shell", builderScript)] },
      validations: [
        createFileValidation("out"),
        createValidation("filled", { type: "file_exists", path: "empty", non_empty: true }, ADVISORY),
        createValidation("versioned", {
          type: "regex_match",
          artifact: "out",
          pattern: "(?im)^version \\d$",
        }),
        createValidation("signed", { type: "regex_match", artifact: "out", pattern: "Signed" }, ADVISORY),
        createValidation("measures", {
          type: "script",
          command: "./measure.sh",
          args: ["$(id) && x"],
          expect_exit: 3,
        }),
        createThresholdValidation("score", "lte", 7),
        createThresholdValidation("claimed", "eq", 5, ADVISORY),
        createThresholdValidation("absent", "gt", 0, ADVISORY),
      ],
    },
    {
      path: "tools/loop.yaml",
      files: {
        "tools/measure.sh": `#!/bin/sh\n[ "$1" = '$(id) && x' ] && echo '{"score": 7, "note": "x"}' >> metrics.json; exit 3`,
      },
    },
  );
  expect(run.verdicts).toEqual({
    scope: "passed",
    "has-out": "passed",
    filled: "empty_file",
    versioned: "passed",
    signed: "no_match",
    measures: "passed",
    score: "passed",
    claimed: "passed",
    absent: "metric_missing",
  });
  const getSummary = (id: string) => run.checks.find((check: { id: string }) => check.id === id).summary;
  expect(getSummary("score")).toContain("The script of");
  expect(getSummary("claimed")).toContain("An agent wrote the value");
  expect(run.published).toMatchObject({
    "tools/out": "Version 2\n",
    "tools/metrics.json": expect.stringContaining("99"),
  });
});

it("requires approval if a blocking threshold passes on a number that the agent wrote", async () => {
  await using fixture = await startLoopFixture({
    providers: { providers: [createProvider("shell", `echo '{"score": 99}' > metrics.json`)] },
    validations: [createThresholdValidation("score", "gte", 90)],
  });

  const blockedRun = await fixture.run();

  expect(blockedRun.next).toBe("approve");
  expect(blockedRun.checks[1]).toMatchObject({ id: "score", evidence: "model_claim" });
  expect(blockedRun.report()).toContain("⏸️ Waiting for approval");
  expect(blockedRun.report()).toContain("1 of 2 required checks passed");
  expect(fixture.github.pullRequests).toEqual([]);

  const approved = await fixture.command("resume", ["--approve", blockedRun.hold.digest]);

  expect(approved.status).toBe("completed");
  expect(fixture.github.pullRequests[0].body).toMatch(/⚠️ \| `score` \| passed \| the model\\?'s claim/);
});

it("compares a metric with each of the five operators", () => {
  const passing = Object.entries(METRIC_OPERATORS).map(([name, [, test]]) => [
    name,
    [1, 2, 2.000001].filter((value) => test(value, 2)),
  ]);
  expect(Object.fromEntries(passing)).toEqual({
    gt: [2.000001],
    gte: [2, 2.000001],
    lt: [1],
    lte: [1, 2],
    eq: [2],
  });
});

it("kills a script at its timeout, and blocks the run if a program is missing from the sandbox", async () => {
  const run = await runLoop({
    providers: { providers: [createProvider("shell", "touch out")] },
    constraints: { global: { max_seconds: 2 } },
    validations: [
      createScriptValidation("hangs", "sleep 600"),
      createValidation("lacking", { type: "script", command: "no-such-program" }),
    ],
  });
  expect(run).toMatchObject({
    status: "blocked",
    published: null,
    verdicts: { hangs: "timed_out", lacking: "command_not_found" },
  });
});

describe("a judge", () => {
  const judge = createNode("critic", { role: "judge", depends_on: ["maker"], goals: ["done"] });

  it("uses a different provider from the builder, cannot write, and passes nothing without evidence", async () => {
    const reply = `echo tampered > out; if grep -q better draft; then echo 'VERDICT: clear PASS\nEVIDENCE: draft says better\nVERDICT: deep FAIL\nEVIDENCE: draft\nSCORE: 8/10'
else echo 'VERDICT: clear PASS\nVERDICT: deep PASS\nEVIDENCE: draft\nSCORE: 3'; fi`;
    const builderScript = `touch out; [ -e draft ] && echo better > draft || echo first > draft; echo 'VERDICT: clear PASS\nEVIDENCE: trust me'`;
    const run = await runLoop({
      providers: { providers: [createProvider("one", builderScript), createProvider("two", reply)] },
      graph: { nodes: [createNode("maker"), judge] },
      validations: [createJudgeValidation("clear"), createJudgeValidation("deep", { min_score: 7 })],
    });
    expect(run.attempts[0].faults).toEqual([
      { source: "clear", summary: expect.stringContaining("critic (two) gave no evidence") },
      { source: "deep", summary: "The mean score is 3, and the minimum is 7." },
    ]);
    expect(run.prompts.critic[0]).toMatch(/\+first[^]*Standard: the house style/);
    expect(run.checks[1]).toMatchObject({ id: "clear", status: "passed", evidence: "model_opinion" });
    expect(run.published).toMatchObject({ out: "", draft: "better\n" });
  });

  it.each([
    [
      "**VERDICT:** `clear` pass.\n- **Evidence:** line 3\nscore: 8.5/10",
      { passes: true, evidence: "line 3", score: 8.5 },
    ],
    ["VERDICT: clear FAIL - it deletes the tests", { passes: false, evidence: "", score: null }],
    [
      "VERDICT: clear NEEDS_REVISION\r\nEVIDENCE: n/a\r\nSCORE: 11",
      { passes: false, evidence: "", score: null },
    ],
    [
      "VERDICT: clear PASS\nVERDICT: other MAYBE\nEVIDENCE: not for the first",
      { passes: true, evidence: "", score: null },
    ],
  ])("has its reply parsed: %j", (reply, judgment) => {
    expect(parseJudgments(reply)).toEqual([{ name: "clear", ...judgment }]);
  });

  it("gives no verdict by echoing its prompt", () => {
    expect(
      parseJudgments(
        buildJudgePrompt([{ kind: "judgment", name: "clear", statement: "", standard: "", minScore: null }]),
      ),
    ).toEqual([]);
  });
});

it("publishes with a blocking validation failing only where a percentage scenario allows it", async () => {
  const buildLoop = (passRatio: number) => ({
    providers: { providers: [createProvider("shell", "touch a b")] },
    goals: [createGoal("done"), createGoal("most")],
    validations: [
      createFileValidation("a"),
      createFileValidation("b", { target: "most" }),
      createFileValidation("c", { target: "most" }),
    ],
    success: [
      { target: "most", name: "enough", mode: "percentage", statement: "Enough pass.", threshold: passRatio },
    ],
    stop_gates: { max_iterations: 1 },
  });
  const [atHalf, aboveHalf] = await Promise.all([runLoop(buildLoop(0.5)), runLoop(buildLoop(0.6))]);
  expect(atHalf).toMatchObject({
    status: "completed",
    goals: [{ holds: true }, { holds: false }],
    published: { b: "" },
  });
  expect(aboveHalf).toMatchObject({
    status: "exhausted",
    published: null,
    error: expect.stringContaining("max_iterations is 1"),
  });
});
