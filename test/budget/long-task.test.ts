import { afterAll, expect, it } from "vitest";
import { DEFAULT_CONTEXT } from "../../src/config/defaults.ts";
import { findCatalogModel } from "../../src/config/models/model-lookup.ts";
import { DEFAULT_TASKPACK_LIMITS } from "../../src/config/formats/taskpack/defaults.ts";
import type { Model, ModelPrice } from "../../src/core/role.ts";
import { startAgentFixture, matchHaltedOutcome, isCompaction } from "../agent/fixture.ts";
import { bash, done, say, type RecordedModelRequest } from "../helpers/model.ts";
import type { ScriptedReply } from "../helpers/model-streams.ts";
import { openShell } from "../helpers/sandbox.ts";

const TURN_COUNT = 60;
const BYTES_PER_TOKEN = 3.5;
const OUTPUT_TOKENS = 700;
const FIRST_TOKENS = 5000;
const LAST_TOKENS = 150_000;
const BYTES_PER_TURN = ((LAST_TOKENS - FIRST_TOKENS) * BYTES_PER_TOKEN) / (TURN_COUNT - 1);
const OUTPUT_TEXT = "x".repeat(OUTPUT_TOKENS * BYTES_PER_TOKEN);
const { maxCostUsd, maxModelCalls, maxTransportRetries, wallTimeMs } = DEFAULT_TASKPACK_LIMITS;

const container = await openShell({ "src/a.txt": "a\n" });
afterAll(() => container[Symbol.asyncDispose]());

/**
 * Creates a provider that simulates the task and computes its cost. With `isCaching`, the whole previous request is
 * a cache hit.
 */
function createProvider(price: ModelPrice, isCaching: boolean) {
  const totals = { turnCount: 0, costUsd: 0, inputTokens: [] as number[] };
  let cachedTokens = 0;
  let hasCompacted = false;
  let framingBytes = 400;
  let expectedBytes: number | null = null;

  const chooseReply = (request: RecordedModelRequest): ScriptedReply => {
    if (isCompaction(request)) return say(OUTPUT_TEXT);
    if (request.text.includes("this is your last reply")) return done("Half done.", "unfinished");
    if ((totals.turnCount += 1) === TURN_COUNT) return done();
    if (expectedBytes !== null && !hasCompacted && totals.turnCount === 2)
      framingBytes += request.body.length - expectedBytes;
    expectedBytes = request.body.length + BYTES_PER_TURN;
    const resultBytes = Math.round(BYTES_PER_TURN - OUTPUT_TEXT.length - framingBytes);
    return { ...bash(`printf %0${resultBytes}d 0`), text: OUTPUT_TEXT };
  };

  const respond = (request: RecordedModelRequest): ScriptedReply => {
    const tokens = Math.ceil(request.body.length / BYTES_PER_TOKEN);
    hasCompacted ||= isCompaction(request);
    const cached = isCaching && !isCompaction(request) && tokens > cachedTokens ? cachedTokens : 0;
    cachedTokens = isCompaction(request) ? 0 : tokens;
    const cacheWrite = isCaching && price.cacheWrite > 0 ? tokens - cached : 0;
    const input = tokens - cached - cacheWrite;
    totals.inputTokens.push(tokens);
    totals.costUsd +=
      (input * price.input +
        cached * price.cacheRead +
        cacheWrite * price.cacheWrite +
        OUTPUT_TOKENS * price.output) /
      1e6;
    return { ...chooseReply(request), usage: { input, cached, cacheWrite, output: OUTPUT_TOKENS } };
  };
  return { totals, respond };
}

async function runLongTask(providerName: string, id: string, isCaching = true) {
  const catalogModel = (await findCatalogModel(providerName, id, undefined, null)) as Partial<Model>;
  delete catalogModel.baseUrl;
  const options = {
    shell: container.shell,
    model: { ...catalogModel, thinking: "high" as const },
    context: DEFAULT_CONTEXT,
    budgets: { maxCostUsd, maxModelCalls, maxTransportRetries, wallTimeMs, totalTokens: null },
  };
  await using probe = await startAgentFixture([done()], { ...options, plan: { goal: "" } });
  await probe.runStep();
  const goal = "g".repeat(FIRST_TOKENS * BYTES_PER_TOKEN - probe.requests[0]!.body.length);

  const { totals, respond } = createProvider(catalogModel.price!, isCaching);
  await using run = await startAgentFixture(respond, { ...options, plan: { goal } });
  const outcome = await run.runStep();
  return { outcome, ...totals, requests: run.requests, recordedCostUsd: run.getUsage().costUsd };
}

it.each(["claude-sonnet-5", "claude-opus-5"])(
  "completes 60 turns within the default limits on %s",
  async (id) => {
    const { outcome, inputTokens, requests } = await runLongTask("anthropic", id);
    expect(outcome).toMatchObject({ status: "completed" });
    expect(requests).toHaveLength(TURN_COUNT);
    expect(inputTokens[0]).toBe(FIRST_TOKENS);
    expect(inputTokens.at(-1)! / LAST_TOKENS).toBeCloseTo(1, 2);
    expect(requests.at(-1)!.text).not.toContain("Budget notice");
  },
);

it.each([
  ["openai", "gpt-5.5-pro", true],
  ["openai", "gpt-5.5-pro", false],
  ["openrouter", "openai/gpt-5.2-pro", true],
  ["vercel-ai-gateway", "openai/gpt-6-astra-fast", true],
])(
  "spends three quarters of maxCostUsd and no more than all of it on %s %s (caching: %s)",
  async (provider, id, isCaching) => {
    const { outcome, costUsd, recordedCostUsd, requests } = await runLongTask(provider, id, isCaching);
    expect(outcome).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED", "maxCostUsd"));
    expect(costUsd).toBeLessThanOrEqual(maxCostUsd);
    expect(costUsd).toBeGreaterThanOrEqual(0.75 * maxCostUsd);
    expect(recordedCostUsd).toBeCloseTo(costUsd, 6);
    expect(requests.at(-1)!.text).toContain("this is your last reply");
  },
);
