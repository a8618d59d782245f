import { DEFAULT_CONTEXT } from "../../defaults.ts";

/** High enough for typical tasks, and all finite. */
export const DEFAULT_TASKPACK_LIMITS = {
  maxCostUsd: 10,
  wallTimeMs: 1_800_000,
  totalTokens: 5_000_000,
  maxModelCalls: 200,
  perCallOutputTokens: DEFAULT_CONTEXT.maxOutputTokens as number,
  maxAttempts: 5,
  maxImplementationRepairs: 3,
  maxFormatRepairs: 2,
  maxTransportRetries: 8,
  maxConcurrency: 1,
};
