import type { ModelPrice, TokenRates } from "../core/role.ts";
import type { CallCost } from "../journal/entry.ts";

/** Token counts by rate. `input` excludes cache reads and cache writes. */
export type TokenCounts = Record<keyof TokenRates, number>;

const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;
const PER_MILLION = 1e-6;

export const NO_TOKENS: TokenCounts = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function sumInputTokens({ input, cacheRead, cacheWrite }: TokenCounts): number {
  return input + cacheRead + cacheWrite;
}

/** Returns false if `counts` has no input or no output. Every call has both, so 0 means that usage was not reported. */
export function isUsageReported(counts: TokenCounts): boolean {
  const areValid = TOKEN_KINDS.every((kind) => Number.isSafeInteger(counts[kind]) && counts[kind] >= 0);
  return areValid && sumInputTokens(counts) > 0 && counts.output > 0;
}

export function computeCallCost(counts: TokenCounts, price: ModelPrice | null): CallCost {
  const tokens = sumInputTokens(counts) + counts.output;
  if (!price) return { tokens, costUsd: null };
  const rates = listApplicableRates(sumInputTokens(counts), price).at(-1) ?? price;
  return {
    tokens,
    costUsd: PER_MILLION * TOKEN_KINDS.reduce((sum, kind) => sum + counts[kind] * rates[kind], 0),
  };
}

/** Prices `inputBound` tokens as a cache miss, at the highest rate of any tier that they can reach. */
export function computeWorstCaseCost(
  inputBound: number,
  outputCap: number,
  price: ModelPrice | null,
): CallCost {
  const tokens = inputBound + outputCap;
  if (!price) return { tokens, costUsd: null };
  const costs = listApplicableRates(inputBound, price).map(
    ({ input, cacheRead, cacheWrite, output }) =>
      inputBound * Math.max(input, cacheRead, cacheWrite) + outputCap * output,
  );
  return { tokens, costUsd: PER_MILLION * Math.max(...costs) };
}

/** Returns the base rates, followed by each tier that `inputTokens` reaches, in ascending order. */
function listApplicableRates(inputTokens: number, price: ModelPrice): TokenRates[] {
  const reachedTiers = (price.tiers ?? []).filter(({ inputTokensAbove }) => inputTokens > inputTokensAbove);
  return [price, ...reachedTiers.sort((a, b) => a.inputTokensAbove - b.inputTokensAbove)];
}
