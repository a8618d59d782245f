import { describe, expect, it } from "vitest";
import { findCatalogModel } from "../../src/config/models/model-lookup.ts";
import { WIRE_APIS, type Model } from "../../src/core/role.ts";
import { call, done, createHttpError, say } from "../helpers/model.ts";
import { createTaskStep } from "../helpers/plan.ts";
import { startAgentFixture, matchHaltedOutcome, isCompaction } from "./fixture.ts";

// Behaviour of real providers that the default scripted model lacks.

/** Produces a tool result without a container. */
const ANY_CALL = call("none", {});
const NO_DELAY_HEADERS = { "retry-after": "0" };

async function loadCatalogModel(provider: string, id: string) {
  const { api, reasoning, thinkingLevelMap, compat } = (await findCatalogModel(
    provider,
    id,
    undefined,
    null,
  )) as Model;
  return { provider, id, api, reasoning, thinkingLevelMap, compat, thinking: "high" as const };
}

describe.each(WIRE_APIS)("over %s", (api) => {
  const model = { api, reasoning: true };

  it("continues after the output cap was spent on thinking alone", async () => {
    await using run = await startAgentFixture([{ thinking: "Pondering", fault: "truncated" }, done()], {
      model,
    });
    expect(await run.runStep()).toEqual({ status: "completed", summary: "Done." });
    expect(run.requests[1].text).toContain("smaller pieces");
  });

  it("sends back the thinking that led to a tool call", async () => {
    await using run = await startAgentFixture([{ ...ANY_CALL, thinking: "Pondering" }, done()], { model });
    expect(await run.runStep()).toMatchObject({ status: "completed" });
    expect(run.requests[1].text).toContain("Pondering");
  });

  it.each([{}, { thinking: "Pondering" }])(
    "asks the model to continue after it replies to a tool result with %j",
    async (emptyReply) => {
      await using run = await startAgentFixture([ANY_CALL, emptyReply, ANY_CALL, done()], { model });
      expect(await run.runStep()).toEqual({ status: "completed", summary: "Done." });
      expect(run.requests[2].text).toContain("Your reply was empty");
    },
  );

  it("halts without a retry when the answer is withheld", async () => {
    await using run = await startAgentFixture([{ ...say("I"), fault: "filtered" }, done()], { model });
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_REFUSED", "withheld the answer"));
  });

  it.each([
    [429, "You exceeded your current quota. insufficient_quota"],
    [429, "Insufficient balance or no resource package. Please recharge."],
    [429, "Usage limit reached for 5 hour."],
    [400, "Your credit balance is too low to access the Anthropic API."],
  ])("does not treat %i %j as transient", async (status, message) => {
    await using run = await startAgentFixture([createHttpError(status, message, NO_DELAY_HEADERS), done()], {
      model,
    });
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("PROVIDER_REFUSED", "no credit left"));
  });
});

it("requests a continuation only once after consecutive empty replies", async () => {
  await using run = await startAgentFixture([ANY_CALL, {}, {}, done()]);
  expect(await run.runStep()).toMatchObject({ status: "malformed" });
  expect(run.requests).toHaveLength(3);
});

it("charges nothing for an overloaded provider's rejection", async () => {
  const script = [
    createHttpError(529, "Overloaded", NO_DELAY_HEADERS),
    { ...done(), usage: { input: 70, output: 7 } },
  ];
  await using run = await startAgentFixture(script, { model: { api: "anthropic-messages" } });
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(run.getUsage()).toMatchObject({ totalTokens: 77, transportRetries: 1 });
});

it.each([
  ["its lowest level", {}, "low"],
  ["the role's level, if its levels are not known", { thinkingLevelMap: undefined }, "high"],
])("compacts, for a model that must think, with %s", async (_, overrides, effort) => {
  const model = { ...(await loadCatalogModel("zai", "glm-5.3")), ...overrides };
  await using run = await startAgentFixture([done(), say("Notes.")], { model });
  await run.runStep();
  const step = { ...createTaskStep("squeeze", { dependsOn: ["author"] }), kind: "compact" } as const;
  expect(await run.runStep({ step })).toEqual({ status: "completed", summary: "author: Notes." });
  expect(JSON.parse(run.requests.find(isCompaction)!.text).reasoning_effort).toBe(effort);
});

it("sends a session id per conversation to OpenCode, and to no other provider", async () => {
  const listSessionHeaders = async (provider: string) => {
    await using run = await startAgentFixture([ANY_CALL, done(), done()], { model: { provider } });
    await run.runStep();
    await run.runStep({ step: createTaskStep("other") });
    return run.requests.map(({ headers }) => headers["x-opencode-session"]);
  };
  const [first, second, other] = await listSessionHeaders("opencode-go");
  expect(first).toEqual(expect.any(String));
  expect(second).toBe(first);
  expect(other).not.toBe(first);
  expect(await listSessionHeaders("zai")).toEqual([undefined, undefined, undefined]);
});
