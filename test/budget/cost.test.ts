import * as fc from "fast-check";
import { expect, it } from "vitest";
import { computeCallCost, sumInputTokens, NO_TOKENS, computeWorstCaseCost } from "../../src/budget/cost.ts";

it("prices a whole request at the highest tier that its input exceeds", () => {
  const createRates = (input: number) => ({ input, output: 0, cacheRead: 0, cacheWrite: 0 });
  const tiers = [
    { ...createRates(4), inputTokensAbove: 2_000_000 },
    { ...createRates(2), inputTokensAbove: 1_000_000 },
  ];
  const computeInputCost = (input: number) =>
    computeCallCost({ ...NO_TOKENS, input }, { ...createRates(1), tiers }).costUsd;
  expect(computeInputCost(1e6)).toBe(1);
  expect(computeInputCost(2e6)).toBe(4);
  expect(computeInputCost(3e6)).toBe(12);
});

it("never charges more than the worst case", async () => {
  const kinds = { input: fc.nat(100), output: fc.nat(100), cacheRead: fc.nat(100), cacheWrite: fc.nat(100) };
  const price = fc.record({
    ...kinds,
    tiers: fc.array(fc.record({ ...kinds, inputTokensAbove: fc.nat(300) })),
  });
  const property = fc.property(fc.record(kinds), price, fc.nat(100), (counts, price, slack) => {
    const cost = computeCallCost(counts, price);
    const worstCase = computeWorstCaseCost(sumInputTokens(counts) + slack, counts.output, price);
    return cost.tokens <= worstCase.tokens && cost.costUsd! <= worstCase.costUsd!;
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
