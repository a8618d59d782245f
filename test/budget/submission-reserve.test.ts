import { describe, expect, it } from "vitest";
import type { TaskStep } from "../../src/core/plan.ts";
import { WIRE_APIS } from "../../src/core/role.ts";
import {
  startAgentFixture,
  matchHaltedOutcome,
  isCompaction,
  parseToolResults,
  type AgentFixtureOptions,
} from "../agent/fixture.ts";
import { call, done, say, type RecordedModelRequest, type ScriptedTurn } from "../helpers/model.ts";
import { createPlan, createTaskStep } from "../helpers/plan.ts";

const WARNING = "Finish the essential work first";
const SUBMIT = "this is your last reply";
const UNFINISHED = done("Half done.", "unfinished");
const price = { input: 10, output: 50, cacheRead: 1, cacheWrite: 0 };
const toolCall = call("none", {});

/** Calls a tool until it is told to submit. */
function workUntilNotice(submission: ScriptedTurn, notice = SUBMIT) {
  return (request: RecordedModelRequest): ScriptedTurn => {
    if (isCompaction(request)) return say("Notes.");
    return request.text.includes(notice)
      ? submission
      : { ...toolCall, usage: { input: Math.ceil(request.body.length / 3), output: 500 } };
  };
}

function createNodeStep(limits: Partial<NonNullable<TaskStep["node"]>>): TaskStep {
  return createTaskStep("author", { node: { maxTokens: null, maxMs: null, ...limits } as TaskStep["node"] });
}

describe.each<[string, AgentFixtureOptions]>([
  ["maxModelCalls", { budgets: { maxModelCalls: 10 } }],
  ["totalTokens", { budgets: { totalTokens: 30_000, maxModelCalls: 100 } }],
  ["maxCostUsd", { model: { price }, budgets: { maxCostUsd: 0.6, maxModelCalls: 100 } }],
])("near %s", (key, options) => {
  it("warns the agent before it asks for the submission", async () => {
    await using run = await startAgentFixture(workUntilNotice(done()), options);
    await run.runStep();
    expect(run.requests.at(-2)!.text).toContain(WARNING);
    expect(run.requests[1]!.text).not.toContain(WARNING);
  });

  it("accepts a submission in the reserved call", async () => {
    await using run = await startAgentFixture(workUntilNotice(done()), options);
    expect(await run.runStep()).toMatchObject({ status: "completed" });
  });

  it("halts when the agent reports incomplete work in the reserved call", async () => {
    await using run = await startAgentFixture(workUntilNotice(UNFINISHED), options);
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED", key));
  });

  it("halts when the agent reports incomplete work after the warning", async () => {
    await using run = await startAgentFixture(workUntilNotice(UNFINISHED, WARNING), options);
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED", key));
  });
});

it.each([done("No time.", "failed"), done("No time.", "blocked"), say("I could not finish."), {}, toolCall])(
  "halts when the reserved call is answered with %j",
  async (reply) => {
    await using run = await startAgentFixture(workUntilNotice(reply), { budgets: { maxModelCalls: 3 } });
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED"));
  },
);

it.each([
  ["reported incomplete work", UNFINISHED],
  ["called a tool in its last reply", toolCall],
])("continues with tools under a raised limit after the agent %s", async (_, lastReply) => {
  const budgets = { ...createPlan().budgets, maxModelCalls: 2 };
  await using run = await startAgentFixture([toolCall, lastReply, toolCall, done()], { plan: { budgets } });
  await run.runStep();
  budgets.maxModelCalls = 100;

  expect(await run.runStep({ round: 0 })).toMatchObject({ status: "completed" });
  expect(JSON.parse(run.requests[2]!.text).messages.at(-1).content).toContain(
    "Continue the work, with tools",
  );
  expect(parseToolResults(run.requests[3]).at(-1)).toContain('There is no tool "none"');
});

it("asks the agent to continue after an empty reply to a warning", async () => {
  await using run = await startAgentFixture([toolCall, {}, done()]);
  expect(await run.runStep({ getAgentTimeLeftMs: () => 100_000 })).toMatchObject({ status: "completed" });
});

it("appends notices without changing earlier messages", async () => {
  await using run = await startAgentFixture(workUntilNotice(done()), { budgets: { maxModelCalls: 10 } });
  await run.runStep();
  const conversations = run.requests.map(({ text }) => JSON.parse(text).messages as unknown[]);
  for (const messages of conversations)
    expect(conversations.at(-1)!.slice(0, messages.length)).toEqual(messages);
});

it("reserves a call for each parallel step", async () => {
  await using run = await startAgentFixture(workUntilNotice(done()), { budgets: { maxModelCalls: 12 } });
  const outcomes = await Promise.all([..."abc"].map((id) => run.runStep({ step: createTaskStep(id) })));
  expect(outcomes.map(({ status }) => status)).toEqual(["completed", "completed", "completed"]);
});

it("compacts a conversation whose growth would exclude the submission call", async () => {
  const large = { ...toolCall, text: "t".repeat(40_000), usage: { input: 1000, output: 1000 } };
  await using run = await startAgentFixture([large, done()], { budgets: { totalTokens: 9500 } });
  expect(await run.runStep()).toMatchObject({ status: "completed" });
});

it.each(WIRE_APIS)("lowers the output cap to fit the cost limit, over %s", async (api) => {
  const options = {
    model: { api, price },
    context: { maxOutputTokens: 8192 },
    budgets: { maxCostUsd: 0.3 },
  };
  await using run = await startAgentFixture([done()], options);
  await run.runStep();
  expect(run.requests[0]!.text).toMatch(/"max_\w*tokens":2048\b/);
});

describe("near the wall time", () => {
  async function runWithTimeLeft(script: ScriptedTurn[], timeLeftMs: number[]) {
    await using run = await startAgentFixture(script);
    const outcome = await run.runStep({ getAgentTimeLeftMs: () => timeLeftMs[run.requests.length] ?? 0 });
    return { outcome, texts: run.requests.map(({ text }) => text) };
  }

  it("warns with the time that is left", async () => {
    const { texts } = await runWithTimeLeft([toolCall, toolCall, done()], [600_000, 300_000, 100_000]);
    expect(texts.map((text) => text.includes("100 seconds left"))).toEqual([false, false, true]);
  });

  it("accepts a submission", async () => {
    const { outcome, texts } = await runWithTimeLeft([toolCall, done()], [600_000, 10_000]);
    expect(texts[1]).toContain(SUBMIT);
    expect(outcome).toMatchObject({ status: "completed" });
  });

  it.each([UNFINISHED, toolCall])("halts when the reserved call is answered with %j", async (reply) => {
    const { outcome } = await runWithTimeLeft([toolCall, reply, done()], [600_000, 10_000]);
    expect(outcome).toMatchObject(matchHaltedOutcome("DEADLINE", "wallTimeMs"));
  });
});

describe.each([
  ["max_tokens", { maxTokens: 15_000 }],
  ["max_seconds", { maxMs: 1 }],
])("near a node's %s", (key, limits) => {
  const limitNames = { ...createPlan().limitNames, stepTokens: "max_tokens", stepTimeMs: "max_seconds" };

  it("accepts a report", async () => {
    await using run = await startAgentFixture(workUntilNotice(say("Report.")));
    expect(await run.runStep({ step: createNodeStep(limits) })).toEqual({
      status: "completed",
      summary: "Report.",
    });
  });

  it("ends only the node when its work is incomplete", async () => {
    await using run = await startAgentFixture(workUntilNotice(UNFINISHED), { plan: { limitNames } });
    expect(await run.runStep({ step: createNodeStep(limits) })).toMatchObject(
      matchHaltedOutcome("NODE_LIMIT", key),
    );
  });
});
