import { DiagnosticError, type DiagnosticCode } from "../core/diagnostic.ts";
import type { CallCost } from "../journal/entry.ts";

/** A limit on model calls, with the amount that has been used. */
export interface BudgetLimit {
  /** `stepTokens` limits one step. The others limit the run. */
  key: "maxModelCalls" | "totalTokens" | "maxCostUsd" | "stepTokens";
  /** The config key that sets the limit, for messages. */
  name: string;
  max: number;
  spent: number;
  /** A soft limit admits any call until it is reached. */
  isSoft: boolean;
}

/** A limit that applies to one step, with the config key that sets it. */
export interface StepLimit {
  max: number;
  name: string;
}

interface LimitTraits {
  getAmount: (cost: CallCost) => number;
  formatAmount: (amount: number) => string;
}

const TOKEN_TRAITS: LimitTraits = {
  getAmount: ({ tokens }) => tokens,
  formatAmount: (amount) => `${amount} tokens`,
};

const LIMIT_TRAITS: Record<BudgetLimit["key"], LimitTraits> = {
  maxModelCalls: {
    getAmount: () => 1,
    formatAmount: (amount) => `${amount} model call${amount === 1 ? "" : "s"}`,
  },
  totalTokens: TOKEN_TRAITS,
  maxCostUsd: {
    getAmount: ({ costUsd }) => costUsd ?? Infinity,
    formatAmount: (usd) => `$${usd.toFixed(4)}`,
  },
  stepTokens: TOKEN_TRAITS,
};

export function sumCallCosts({ key }: BudgetLimit, costs: readonly CallCost[]): number {
  return costs.reduce((sum, cost) => sum + LIMIT_TRAITS[key].getAmount(cost), 0);
}

export function formatAmount({ key }: BudgetLimit, amount: number): string {
  return LIMIT_TRAITS[key].formatAmount(amount);
}

/** Returns true if `limit` would admit calls with these worst cases in sequence. */
export function canFitCalls(limit: BudgetLimit, worstCases: readonly CallCost[]): boolean {
  return limit.isSoft
    ? limit.spent + sumCallCosts(limit, worstCases.slice(0, -1)) < limit.max
    : limit.spent + sumCallCosts(limit, worstCases) <= limit.max;
}

/** Returns the code for reaching `limit`. NODE_LIMIT ends only the step. */
export function getLimitCode({ key }: BudgetLimit): DiagnosticCode {
  return key === "stepTokens" ? "NODE_LIMIT" : "BUDGET_EXHAUSTED";
}

/** A call was not admitted. A smaller call may still be. */
export class BudgetExceededError extends DiagnosticError {
  readonly limit: BudgetLimit;
  readonly worstCase: CallCost;

  /** `reserve` holds the worst cases of the later calls for which budget was withheld. */
  constructor(limit: BudgetLimit, worstCase: CallCost, reserve: readonly CallCost[]) {
    const formatCosts = (costs: readonly CallCost[]): string =>
      formatAmount(limit, sumCallCosts(limit, costs));
    const reserveText = reserve.length > 0 ? `, with ${formatCosts(reserve)} reserved for submissions` : "";
    const nextCallText =
      limit.spent >= limit.max
        ? ""
        : ` The next call could take ${formatCosts([worstCase])}${reserveText}, and was not sent.`;
    super(
      getLimitCode(limit),
      limit.key === "stepTokens"
        ? `The step has spent ${limit.spent} of its ${limit.max} tokens (${limit.name}).${nextCallText}`
        : `The budget ${limit.name} is ${limit.max}, and the run has spent ${formatAmount(limit, limit.spent)}.${nextCallText} Raise ${limit.name}, or narrow the task.`,
    );
    this.limit = limit;
    this.worstCase = worstCase;
  }
}
