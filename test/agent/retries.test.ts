import { afterEach, describe, expect, it, vi } from "vitest";
import { DiagnosticError } from "../../src/core/diagnostic.ts";
import { WIRE_APIS } from "../../src/core/role.ts";
import { done, createHttpError, startScriptedModel } from "../helpers/model.ts";
import { startAgentFixture, matchHaltedOutcome } from "./fixture.ts";

const NO_DELAY_HEADERS = { "retry-after": "0" };
afterEach(() => void vi.useRealTimers());

describe.each(WIRE_APIS)("over %s", (api) => {
  const model = { api };

  it("retries a 429, a 5xx and a dropped stream", async () => {
    const script = [
      { ...done("Lost."), fault: "drop" as const },
      createHttpError(429, "Slow down", NO_DELAY_HEADERS),
      createHttpError(503, "Busy", NO_DELAY_HEADERS),
      done(),
    ];
    await using run = await startAgentFixture(script, { model, budgets: { maxTransportRetries: 3 } });
    expect(await run.runStep()).toEqual({ status: "completed", summary: "Done." });
    expect(run.getUsage()).toMatchObject({ modelCalls: 4, transportRetries: 3 });
  });

  it("retries a stream that stalls", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await using run = await startAgentFixture([{ ...done("Lost."), fault: "stall" }, done()], { model });
    const outcome = run.runStep();
    await vi.waitUntil(() => run.requests.length === 1, 30_000);
    await vi.waitUntil(() => (vi.advanceTimersByTime(10_000), run.logLines.length > 0), 30_000);
    expect(await outcome).toEqual({ status: "completed", summary: "Done." });
    expect(run.logLines.join()).toContain("stalled");
  });

  it("shares its retries between all the steps of a run", async () => {
    const serverError = createHttpError(500, "Broken", NO_DELAY_HEADERS);
    await using run = await startAgentFixture([serverError, done(), serverError, done()], { model });
    expect(await run.runStep()).toMatchObject({ status: "completed" });
    expect(await run.runStep()).toMatchObject(
      matchHaltedOutcome("PROVIDER_UNAVAILABLE", /maxTransportRetries is 1.*Broken/),
    );
    expect(run.requests).toHaveLength(3);
  });

  it.each([
    [401, 'credential "model-key"'],
    [403, 'credential "model-key"'],
    [402, "no credit"],
    [404, 'model "scripted-1"'],
    [400, 'model "scripted-1"'],
  ])("halts without a retry on a %i", async (status, expectedText) => {
    await using run = await startAgentFixture([createHttpError(status), done()], { model });
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_REFUSED", expectedText));
    expect(run.requests).toHaveLength(1);
  });

  it("follows no redirect, which would forward the key", async () => {
    await using redirectTarget = await startScriptedModel([done()]);
    await using run = await startAgentFixture(
      [createHttpError(307, "Moved", { location: redirectTarget.url })],
      {
        model,
      },
    );
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_REFUSED", "HTTP 307"));
    expect(redirectTarget.requests).toEqual([]);
  });

  it("ends a call in flight with the reason for the abort", async () => {
    await using run = await startAgentFixture([{ ...done(), fault: "stall" }], { model });
    const controller = new AbortController();
    const outcome = run.runStep({ signal: controller.signal });
    await vi.waitUntil(() => run.requests.length === 1, 30_000);
    controller.abort(new DiagnosticError("DEADLINE", "Out of time."));
    expect(await outcome).toMatchObject(matchHaltedOutcome("DEADLINE"));
  });
});

it("waits as long as retry-after says, unless the run ends first", async () => {
  await using run = await startAgentFixture([
    createHttpError(429, "Slow down", { "retry-after": "300" }),
    done(),
  ]);
  const controller = new AbortController();
  const outcome = run.runStep({ stopSchedulingSignal: controller.signal });
  await vi.waitUntil(() => run.logLines.join().includes("retrying in 300 seconds"), 30_000);
  controller.abort(new DiagnosticError("DEADLINE", "Out of time."));
  expect(await outcome).toMatchObject(matchHaltedOutcome("DEADLINE"));
  expect(run.requests).toHaveLength(1);
});

it("does not start a retry delay that exceeds the wall time", async () => {
  const tomorrow = new Date(Date.now() + 86_400_000).toUTCString();
  await using run = await startAgentFixture([createHttpError(429, "Slow down", { "retry-after": tomorrow })]);
  expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_UNAVAILABLE", "wallTimeMs"));
});

it("reports the cause of a connection failure", async () => {
  const closedServer = await startScriptedModel([]);
  await closedServer[Symbol.asyncDispose]();
  await using run = await startAgentFixture([], {
    model: { baseUrl: closedServer.url },
    budgets: { maxTransportRetries: 0 },
  });
  expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_UNAVAILABLE", "ECONNREFUSED"));
  expect(run.getUsage()).toMatchObject({ totalTokens: 0 });
});
