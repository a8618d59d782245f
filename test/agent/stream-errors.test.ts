import { afterEach, describe, expect, it, vi } from "vitest";
import { computeRetryDelayMs } from "../../src/agent/model/retry-delay.ts";
import { StreamMonitor } from "../../src/agent/model/stream-monitor.ts";
import { DiagnosticError } from "../../src/core/diagnostic.ts";
import { WIRE_APIS, type WireApi } from "../../src/core/role.ts";
import { done, formatEvent, type RawResponse } from "../helpers/model.ts";
import { startAgentFixture, matchHaltedOutcome, MODEL_API_KEY } from "./fixture.ts";

const NO_DELAY_HEADERS = { "retry-after": "0" };
const JSON_TYPE = { "content-type": "application/json" };
const createChunk = (delta: object) => ({ choices: [{ index: 0, delta }] });

const EVENTS: Record<
  WireApi,
  { start: object; output: object; ping: object; wrapError: (error: object) => object }
> = {
  "anthropic-messages": {
    start: { type: "message_start", message: { id: "msg_1", usage: { input_tokens: 9, output_tokens: 1 } } },
    output: { type: "content_block_start", index: 0, content_block: { type: "text", text: "I" } },
    ping: { type: "ping" },
    wrapError: (error) => ({ type: "error", error }),
  },
  "openai-completions": {
    start: createChunk({ role: "assistant", content: "" }),
    output: createChunk({ content: "I" }),
    ping: createChunk({ content: "" }),
    wrapError: (error) => ({ error }),
  },
  "openai-responses": {
    start: { type: "response.created", response: { id: "resp_1", error: null } },
    output: { type: "response.output_item.added", output_index: 0, item: { type: "reasoning", id: "rs_1" } },
    ping: { type: "keepalive" },
    wrapError: (error) => ({ type: "response.failed", response: { status: "failed", error } }),
  },
};

afterEach(() => void vi.useRealTimers());

describe.each(WIRE_APIS)("over %s", (api) => {
  const model = { api };
  const { start, output, ping, wrapError } = EVENTS[api];
  const createStream = (...events: object[]): RawResponse => ({
    body: [start, ...events].map(formatEvent).join(""),
  });
  const success = { ...done(), usage: { input: 10, output: 5 } };

  it.each([
    { code: "rate_limit_exceeded", message: "Rate limit reached." },
    { type: "overloaded_error", message: "Overloaded" },
    { code: "server_is_overloaded", message: "Try later." },
    { code: 429, message: "Provider returned error" },
    { code: "1302", message: "High concurrency" },
  ])("retries %j before any output, and charges nothing for it", async (error) => {
    await using run = await startAgentFixture(
      [{ ...createStream(wrapError(error)), headers: NO_DELAY_HEADERS }, success],
      {
        model,
      },
    );
    expect(await run.runStep()).toMatchObject({ status: "completed" });
    expect(run.getUsage().totalTokens).toBe(15);
  });

  it.each([
    ["an overload after output", [output, wrapError({ type: "overloaded_error", message: "Overloaded" })]],
    ["an internal server error", [wrapError({ code: "server_error", message: "Failed." })]],
  ])("charges the worst case for %s", async (_, events) => {
    await using run = await startAgentFixture(
      [{ ...createStream(...events), headers: NO_DELAY_HEADERS }, success],
      {
        model,
      },
    );
    await run.runStep();
    expect(run.getUsage().totalTokens).toBe(run.requests[0]!.body.length + 1024 + 15);
  });

  const message = "The reason.";
  it.each<[string, RawResponse]>([
    ["code 400", createStream(wrapError({ code: 400, message }))],
    ["invalid_prompt", createStream(wrapError({ code: "invalid_prompt", message }))],
    ["invalid_request_error", createStream(wrapError({ type: "invalid_request_error", message }))],
    ["insufficient_quota", createStream(wrapError({ code: "insufficient_quota", message }))],
    ["a flat error event", createStream({ type: "error", code: "invalid_prompt", message })],
    ["an expired plan in a stream", createStream(wrapError({ code: "1309", message }))],
    [
      "an expired plan with HTTP 429",
      { httpStatus: 429, headers: JSON_TYPE, body: JSON.stringify({ error: { code: "1309", message } }) },
    ],
    [
      "a JSON body with HTTP 200",
      { headers: JSON_TYPE, body: JSON.stringify({ error: { code: 400, message } }) },
    ],
  ])("stops at no charge and shows the message after %s", async (_, response) => {
    await using run = await startAgentFixture([response, done()], { model });
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_REFUSED", message));
    expect(run.getUsage().modelCalls).toBe(1);
    expect(run.getUsage().totalTokens).toBe(0);
  });

  it("redacts a credential from the error message", async () => {
    await using run = await startAgentFixture(
      [createStream(wrapError({ code: 401, message: `Bad key ${MODEL_API_KEY}` }))],
      {
        model,
      },
    );
    expect(JSON.stringify(await run.runStep())).not.toContain(MODEL_API_KEY);
  });

  it.each([
    [
      "message",
      createStream(wrapError({ code: "rate_limit_exceeded", message: "Please try again in 30s." })),
    ],
    ["headers", { ...createStream(wrapError({ code: 429, message })), headers: { "retry-after": "30" } }],
    ["event", createStream({ ...wrapError({ code: 429, message }), headers: { "retry-after": 30 } })],
  ])("waits for the delay in the %s", async (_, response) => {
    await using run = await startAgentFixture([response, done()], { model });
    const controller = new AbortController();
    const outcome = run.runStep({ stopSchedulingSignal: controller.signal });
    await vi.waitUntil(() => run.logLines.join().includes("retrying"), 30_000);
    controller.abort(new DiagnosticError("CANCELLED", "Cancelled."));
    await outcome;
    expect(run.logLines.join()).toContain("retrying in 30 seconds");
  });

  it.each([
    ["comments", ": keep-alive\n\n"],
    ["ping events", formatEvent(ping)],
  ])("retries a stream of only %s", async (_, keepAlive) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await using run = await startAgentFixture(
      [{ ...createStream(), headers: NO_DELAY_HEADERS, keepAlive }, done()],
      {
        model,
      },
    );
    const outcome = run.runStep();
    await vi.waitUntil(() => run.requests.length === 1, 30_000);
    await vi.waitUntil(() => (vi.advanceTimersByTime(10_000), run.logLines.length > 0), 30_000);
    expect(await outcome).toMatchObject({ status: "completed" });
    expect(run.logLines.join()).toContain("stalled");
  });
});

it("does not wait into the time that is reserved for the checks", async () => {
  const body = formatEvent({ error: { code: 429, message: "Try again in 2m." } });
  await using run = await startAgentFixture([{ body }]);
  expect(await run.runStep({ getAgentTimeLeftMs: () => 100_000 })).toMatchObject(
    matchHaltedOutcome("PROVIDER_UNAVAILABLE", "wallTimeMs"),
  );
});

it.each([
  ["Please try again in 1.5s. Visit the docs.", 1500],
  ["Please try again in 250ms.", 250],
  ["Please try again in 1m30.5s.", 90_500],
  ["Please retry after 20 seconds or upgrade.", 20_000],
  ["Retry in 1 hour 5 minutes", 3_900_000],
])("parses the delay in %j", (message, expected) => {
  expect(computeRetryDelayMs(undefined, null, message, 0)).toBe(expected);
});

it.each(WIRE_APIS)("restarts the idle timeout at each output event, over %s", async (api) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  using monitor = new StreamMonitor(1000);
  vi.advanceTimersByTime(900);
  await monitor.watchResponse(new Response(formatEvent(EVENTS[api].output))).text();
  vi.advanceTimersByTime(900);
  expect(monitor.signal.aborted).toBe(false);
});
