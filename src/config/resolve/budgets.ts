import type { Budgets, LimitKey } from "../../core/plan.ts";
import type { ConfigDocument } from "../document/config-document.ts";

// The budgets for which a Taskpack and a task contract use the same keys as the Plan.

type CommonBudgetKey = Exclude<keyof Budgets, "maxCostUsd" | "drainReserveMs" | "enforcement">;

const MIN_PROMPT_BYTES = 2000;

export const DEFAULT_LIMIT_NAMES: Record<LimitKey, string> = {
  wallTimeMs: "wallTimeMs",
  totalTokens: "totalTokens",
  maxCostUsd: "maxCostUsd",
  maxModelCalls: "maxModelCalls",
  maxConcurrency: "maxConcurrency",
  maxFormatRepairs: "maxFormatRepairs",
  maxImplementationRepairs: "maxImplementationRepairs",
  maxTransportRetries: "maxTransportRetries",
  maxAttempts: "maxAttempts",
  repeatFailureLimit: "repeatFailureLimit",
  maxRevisions: "maxRevisions",
  stallLimit: "stallLimit",
};

export function pickCommonBudgets<T extends Record<CommonBudgetKey, unknown>>(
  budgets: T,
): Pick<T, CommonBudgetKey> {
  return {
    wallTimeMs: budgets.wallTimeMs,
    totalTokens: budgets.totalTokens,
    maxModelCalls: budgets.maxModelCalls,
    maxConcurrency: budgets.maxConcurrency,
    maxFormatRepairs: budgets.maxFormatRepairs,
    maxImplementationRepairs: budgets.maxImplementationRepairs,
    maxTransportRetries: budgets.maxTransportRetries,
  };
}

/** Warns if the hard limit `totalTokens`, in the mapping at `pointer`, is too low to admit a typical call. */
export function warnIfTokenLimitTooLow(
  document: ConfigDocument,
  pointer: string,
  { totalTokens, perCallOutputTokens }: Record<"totalTokens" | "perCallOutputTokens", number>,
): void {
  if (totalTokens >= perCallOutputTokens + MIN_PROMPT_BYTES) return;
  document.warn(
    "BUDGET_INCONSISTENT",
    `${pointer}/totalTokens`,
    `Each call reserves its request bytes plus perCallOutputTokens (${perCallOutputTokens}), so this hard limit rejects almost every call. Raise totalTokens, or lower perCallOutputTokens.`,
  );
}
