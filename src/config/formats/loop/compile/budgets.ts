import { computeDomainHash } from "../../../../util/hash.ts";
import { MAX_TIMER_MS } from "../../../../core/limits.ts";
import type { Plan } from "../../../../core/plan.ts";
import { DEFAULT_LIMIT_NAMES } from "../../../resolve/budgets.ts";
import { DEFAULT_CONTEXT } from "../../../defaults.ts";
import type { Loop } from "../schema.ts";
import type { LoopCompileContext } from "./context.ts";

/** Used where the file sets no limit. The timeout is below the six hours that a hosted runner allows a job. */
const DEFAULT_LOOP_LIMITS = {
  seconds: 5 * 3600,
  tokens: 50_000_000,
  modelCalls: 100_000,
  retriesPerIteration: 8,
};
/** Stop gates end a loop, so the repair budgets are set too high to be reached. */
const UNLIMITED = 1_000_000_000;
/** Some wire APIs reject a lower output limit. */
const MIN_OUTPUT_TOKENS = 16;

/** Maps each limit of the Plan to the stop gate that sets it. */
const STOP_GATE_BY_LIMIT = {
  wallTimeMs: "max_wall_clock_seconds",
  totalTokens: "max_tokens",
  maxCostUsd: "max_cost_usd",
  maxAttempts: "max_iterations",
  maxRevisions: "max_revisions_per_node",
  stallLimit: "no_progress_iterations",
};

export function computeTaskHash(loop: Loop): string {
  const limits = Object.fromEntries(Object.values(STOP_GATE_BY_LIMIT).map((key) => [key, null]));
  return computeDomainHash("loopwright.dev/loop/v1", {
    ...loop,
    stop_gates: { ...loop.stop_gates, ...limits },
  });
}

export function toTimeoutMs(seconds: number): number {
  return Math.min(seconds * 1000, MAX_TIMER_MS);
}

export function getWallTimeSeconds({ stop_gates: gates }: Loop): number {
  return gates.max_wall_clock_seconds ?? DEFAULT_LOOP_LIMITS.seconds;
}

export function compileLoopLimits({
  loop,
  nodeSchedule,
}: LoopCompileContext): Pick<Plan, "budgets" | "stop" | "limitNames"> {
  const gates = loop.stop_gates;
  return {
    budgets: {
      wallTimeMs: toTimeoutMs(getWallTimeSeconds(loop)),
      drainReserveMs: 0,
      totalTokens: gates.max_tokens ?? (gates.max_cost_usd === undefined ? DEFAULT_LOOP_LIMITS.tokens : null),
      maxCostUsd: gates.max_cost_usd ?? null,
      maxModelCalls: DEFAULT_LOOP_LIMITS.modelCalls,
      maxConcurrency: nodeSchedule.concurrency,
      maxFormatRepairs: UNLIMITED,
      maxImplementationRepairs: UNLIMITED,
      maxTransportRetries: DEFAULT_LOOP_LIMITS.retriesPerIteration * gates.max_iterations,
      enforcement: { wallTime: "hard_admission", tokens: "hard_admission" },
    },
    stop: { maxAttempts: gates.max_iterations, repeatFailureLimit: UNLIMITED },
    limitNames: {
      ...DEFAULT_LIMIT_NAMES,
      ...STOP_GATE_BY_LIMIT,
      stepTokens: "max_tokens",
      stepTimeMs: "max_seconds",
    },
  };
}

/** A call is admitted by its worst-case usage, so under a small token limit the default cap would admit no call. */
export function computeMaxOutputTokens({ stop_gates: gates }: Loop, nodeLimit: number): number {
  const quarterOfLimit = Math.floor(Math.min(gates.max_tokens ?? Infinity, nodeLimit) / 4);
  return Math.max(MIN_OUTPUT_TOKENS, Math.min(DEFAULT_CONTEXT.maxOutputTokens, quarterOfLimit));
}
