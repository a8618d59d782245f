import { describe, expect, it } from "vitest";
import { DiagnosticError } from "../../src/core/diagnostic.ts";
import { WIRE_APIS } from "../../src/core/role.ts";
import { startAgentFixture, matchHaltedOutcome } from "../agent/fixture.ts";
import { call, done, createHttpError, type RecordedModelRequest } from "../helpers/model.ts";
import { createTaskStep } from "../helpers/plan.ts";

const OUTPUT_CAP = 1024;
const SOFT_TOKEN_ENFORCEMENT = { wallTime: "hard_admission", tokens: "soft_accounting" } as const;
/** Continues the conversation without a container. */
const unknownToolCall = call("think", {});
const getWorstCaseUsage = ({ body }: RecordedModelRequest) => ({ input: body.length, output: OUTPUT_CAP });

function getOutputCap(request: RecordedModelRequest | undefined) {
  const body = JSON.parse(request?.text ?? "");
  return body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;
}

describe.each(WIRE_APIS)("over %s", (api) => {
  const model = { api };

  it("sends a call whose worst case just fits a hard limit, and none that is one token over", async () => {
    await using probe = await startAgentFixture([done()], { model });
    await probe.runStep();
    const worstCase = probe.requests[0]!.body.length + OUTPUT_CAP;

    await using withinLimit = await startAgentFixture([done()], {
      model,
      budgets: { totalTokens: worstCase },
    });
    expect(await withinLimit.runStep()).toMatchObject({ status: "completed" });
    await using overLimit = await startAgentFixture([done()], {
      model,
      budgets: { totalTokens: worstCase - 1 },
    });
    const expectedMessage = `totalTokens is ${worstCase - 1}.*could take ${worstCase}`;
    expect(await overLimit.runStep()).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED", expectedMessage));
    expect(overLimit.requests).toEqual([]);
  });

  it("enforces a hard limit against parallel steps that each spend the worst case", async () => {
    const budgets = { totalTokens: 20_000, maxModelCalls: 100 };
    await using run = await startAgentFixture(
      (request) => ({ ...unknownToolCall, usage: getWorstCaseUsage(request) }),
      {
        model,
        budgets,
      },
    );
    const outcomes = await Promise.all(
      [..."abcdefghij"].map((id) => run.runStep({ step: createTaskStep(id) })),
    );

    for (const outcome of outcomes) expect(outcome).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED"));
    const spentTokens = run.requests.reduce((sum, { body }) => sum + body.length + OUTPUT_CAP, 0);
    expect(spentTokens).toBeLessThanOrEqual(20_000);
    expect(run.getUsage().totalTokens).toBe(spentTokens);
  });

  it("journals the worst case before the request arrives, and lowers it to reported usage", async () => {
    const price = { input: 2, output: 10, cacheRead: 0.5, cacheWrite: 0 };
    let journalOnArrival = "";
    await using run = await startAgentFixture(
      () => {
        journalOnArrival = run.readRunFile("journal.jsonl");
        return { ...done(), usage: { input: 100, cached: 400, output: 10 } };
      },
      { model: { api, price } },
    );
    await run.runStep();
    expect(JSON.parse(journalOnArrival).worstCase.tokens).toBe(run.requests[0]!.body.length + OUTPUT_CAP);
    expect(run.getUsage()).toMatchObject({ totalTokens: 510, costUsd: expect.closeTo(500e-6, 9) });
  });

  it.each([
    ["reports no usage", { ...done(), usage: null }],
    ["reports negative usage", { ...done(), usage: { input: 10, output: -5000 } }],
    ["drops", { ...done(), usage: { input: 1, output: 1 }, fault: "drop" as const }],
    ["is a gateway timeout", createHttpError(504)],
  ])("keeps the worst case of a reply that %s", async (_, turn) => {
    await using run = await startAgentFixture([turn], { model, budgets: { maxTransportRetries: 0 } });
    await run.runStep();
    expect(run.getUsage()).toMatchObject({
      totalTokens: run.requests[0]!.body.length + OUTPUT_CAP,
      costUsd: null,
    });
  });

  it("counts retries as model calls, and a rejected request as no tokens", async () => {
    const budgets = { maxModelCalls: 3, maxTransportRetries: 10 };
    await using run = await startAgentFixture(
      () => createHttpError(429, "Slow down", { "retry-after": "0" }),
      {
        model,
        budgets,
      },
    );
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED", "maxModelCalls is 3"));
    expect(run.requests).toHaveLength(3);
    expect(run.getUsage().totalTokens).toBe(0);
  });

  it.each([1024, 4096])("enforces an output cap of %i when the model thinks", async (maxOutputTokens) => {
    const reasoningModel = { api, reasoning: true, thinking: "high" as const, maxTokens: 64_000 };
    await using run = await startAgentFixture([done()], {
      model: reasoningModel,
      context: { maxOutputTokens },
    });
    await run.runStep();
    expect(getOutputCap(run.requests[0])).toBe(maxOutputTokens);
    expect(JSON.parse(run.requests[0]!.text).thinking?.budget_tokens ?? 0).toBeLessThan(maxOutputTokens);
  });

  it("does not lower the cap for a small window", async () => {
    const context = { mode: "estimated_guard" as const, serviceMargin: 0, toolReserve: 0 };
    await using run = await startAgentFixture([done()], { model: { api, contextWindow: 4096 }, context });
    await run.runStep();
    expect(getOutputCap(run.requests[0])).toBe(OUTPUT_CAP);
  });
});

it.each([
  { api: "openai-completions" as const, samplingParams: { max_tokens: 50_000 } },
  { api: "openai-responses" as const, compat: { supportsMaxOutputTokens: false } },
])("sends nothing if settings would override the output cap: %j", async (model) => {
  await using run = await startAgentFixture([done()], { model });
  expect(await run.runStep()).toMatchObject(
    matchHaltedOutcome("CAPABILITY_UNSUPPORTED", "1024 output tokens"),
  );
  expect(run.requests).toEqual([]);
});

it("waits for a parallel call to end instead of failing on its reserved worst case", async () => {
  await using run = await startAgentFixture(() => ({ ...done(), usage: { input: 10, output: 10 } }), {
    budgets: { totalTokens: 5000 },
  });
  const outcomes = await Promise.all([..."abc"].map((id) => run.runStep({ step: createTaskStep(id) })));
  expect(outcomes.map(({ status }) => status)).toEqual(["completed", "completed", "completed"]);
  expect(run.journal.entries.map(({ type }) => type).join()).not.toContain("call_admitted,call_admitted");
});

it("stops once a soft limit is reached, and not before", async () => {
  await using run = await startAgentFixture(
    () => ({ ...unknownToolCall, usage: { input: 40, output: 10 } }),
    {
      budgets: { totalTokens: 150, enforcement: SOFT_TOKEN_ENFORCEMENT },
    },
  );
  expect(await run.runStep()).toMatchObject(
    matchHaltedOutcome("BUDGET_EXHAUSTED", "totalTokens is 150.*spent 150"),
  );
  expect(run.requests).toHaveLength(3);
});

it("lets a call finish after a soft deadline, and starts no other", async () => {
  const stopScheduling = new AbortController();
  await using run = await startAgentFixture(() => {
    stopScheduling.abort(new DiagnosticError("DEADLINE", "Out of time."));
    return { ...unknownToolCall, usage: { input: 40, output: 10 } };
  });
  expect(await run.runStep({ stopSchedulingSignal: stopScheduling.signal })).toMatchObject(
    matchHaltedOutcome("DEADLINE"),
  );
  expect(run.getUsage()).toMatchObject({ modelCalls: 1, totalTokens: 50 });
});
