import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { WIRE_APIS } from "../../src/core/role.ts";
import type { Journal } from "../../src/journal/journal.ts";
import { startAgentFixture } from "../agent/fixture.ts";
import { call, done, createHttpError, startScriptedModel } from "../helpers/model.ts";
import { createRole } from "../helpers/plan.ts";

const OUTPUT_CAP = 1024;
const PLAN = { goal: "g".repeat(20_000) };
const usage = { input: 1000, cached: 4000, output: 30 };
const toolCall = { ...call("none", {}), usage };
const REPAIR = { trigger: { kind: "implementation" as const, findings: [] } };

function getInputBounds({ entries }: Journal): number[] {
  return entries.flatMap((entry) =>
    entry.type === "call_admitted" ? entry.worstCase.tokens - OUTPUT_CAP : [],
  );
}

describe.each(WIRE_APIS)("over %s", (api) => {
  const model = {
    api,
    reasoning: true,
    compat: { cacheControlFormat: "anthropic", supportsMidConvoEffort: true },
  };

  it("bounds an extended request by the reported input and the new bytes", async () => {
    await using run = await startAgentFixture([toolCall, done()], { model, plan: PLAN });
    await run.runStep();
    const newBytes = run.requests[1]!.body.length - run.requests[0]!.body.length;
    const margin = getInputBounds(run.journal)[1]! - 5000 - newBytes;
    expect(margin).toBeGreaterThanOrEqual(0);
    expect(margin).toBeLessThan(200);
  });

  it("uses the reported input of a conversation that it reads from the transcript", async () => {
    await using run = await startAgentFixture([{ ...done(), usage }, done()], { model, plan: PLAN });
    await run.runStep();
    await run.runStep(REPAIR);
    expect(getInputBounds(run.journal)[1]).toBeLessThan(6500);
  });

  it("adds the tokens of replayed reasoning that exceed its bytes", async () => {
    const reply = { ...toolCall, thinking: "Short", isSigned: true, usage: { input: 5000, output: 1000 } };
    await using run = await startAgentFixture([reply, done()], { model, plan: PLAN });
    await run.runStep();
    const newBytes = run.requests[1]!.body.length - run.requests[0]!.body.length;
    expect(getInputBounds(run.journal)[1]).toBeGreaterThanOrEqual(6000 + newBytes);
  });

  it("counts every byte after a reply without usage", async () => {
    await using run = await startAgentFixture([{ ...toolCall, usage: null }, done()], { model, plan: PLAN });
    await run.runStep();
    expect(getInputBounds(run.journal)[1]).toBe(run.requests[1]!.body.length);
  });

  it("counts every byte for a fallback model", async () => {
    await using fallback = await startScriptedModel([done()]);
    const fallbacks = [{ ...createRole().model, ...model, id: "other", baseUrl: fallback.url }];
    await using run = await startAgentFixture([toolCall, createHttpError(401)], {
      model,
      plan: PLAN,
      role: { fallbacks },
    });
    await run.runStep();
    expect(getInputBounds(run.journal)[2]).toBe(fallback.requests[0]!.body.length);
  });

  it("counts every byte after a compaction", async () => {
    const script = [toolCall, toolCall, createHttpError(413), done("Notes."), done()];
    await using run = await startAgentFixture([{ ...toolCall, text: "t".repeat(20_000) }, ...script], {
      model,
      plan: PLAN,
    });
    await run.runStep();
    expect(getInputBounds(run.journal).at(-1)).toBe(run.requests.at(-1)!.body.length);
  });

  it("stays within the cost limit when every call costs its maximum", async () => {
    const price = { input: 10, output: 50, cacheRead: 1, cacheWrite: 20 };
    const tiers = [{ inputTokensAbove: 9000, input: 20, output: 90, cacheRead: 2, cacheWrite: 40 }];
    const property = fc.asyncProperty(
      fc.integer({ min: 20, max: 400 }),
      fc.nat(6000),
      async (cents, textBytes) => {
        await using run = await startAgentFixture(
          ({ body, text }) => {
            const { max_tokens, max_completion_tokens, max_output_tokens } = JSON.parse(text);
            const output = max_tokens ?? max_completion_tokens ?? max_output_tokens;
            return {
              ...toolCall,
              text: "t".repeat(textBytes),
              usage: { input: 0, cacheWrite: body.length, output },
            };
          },
          {
            model: { api, price: { ...price, tiers } },
            context: { maxOutputTokens: 8192 },
            budgets: { maxCostUsd: cents / 100 },
          },
        );
        await run.runStep();
        expect(run.getUsage().costUsd).toBeLessThanOrEqual(cents / 100);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 6 });
  });
});
