import { afterAll, expect, it } from "vitest";
import type { CommandRole, IterationRules } from "../../src/core/iteration.ts";
import { createTaskStep } from "../helpers/plan.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, matchHaltedOutcome } from "./fixture.ts";

const container = await openShell({ a: "1" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

const provider: CommandRole = {
  id: "program",
  argv: ["sleep", "600"],
  model: "",
  promptOnStdin: true,
  timeoutMs: null,
  usagePattern: null,
  costPerThousandTokensUsd: 0,
  network: false,
  variables: [],
};

async function runProvider(timeLeftMs: number) {
  const iteration = { directory: "", commands: [provider] } as IterationRules;
  const steps = [createTaskStep("author", { roleId: provider.id })];
  await using run = await startAgentFixture([], { shell, plan: { iteration, steps } });
  return await run.runStep({ getAgentTimeLeftMs: () => timeLeftMs });
}

it("kills a command provider when the remaining time is reserved for the checks", async () => {
  expect(await runProvider(1000)).toMatchObject(
    matchHaltedOutcome("NODE_LIMIT", /killed after 1 second.*for the checks/),
  );
});

it("does not start a command provider in the time reserved for the checks", async () => {
  expect(await runProvider(0)).toMatchObject(matchHaltedOutcome("DEADLINE", /was not started/));
});
