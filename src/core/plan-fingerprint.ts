import type { LimitKey } from "./plan.ts";

/** Null is no limit. */
export type RunLimits = Partial<Record<LimitKey, number | null>>;

/** What a run stores of its Plan, so that a later process can tell whether its own Plan may continue the run. */
export interface PlanFingerprint {
  planDigest: string;
  taskDigest: string;
  limits: RunLimits;
}

export interface LimitChange {
  key: LimitKey;
  /** The config key. */
  name: string;
  from: number | null;
  to: number | null;
}

export function formatLimitChanges(changes: readonly LimitChange[]): string {
  return changes
    .map(({ key, name, from, to }) => `${name} from ${formatLimit(key, from)} to ${formatLimit(key, to)}`)
    .join(", ");
}

function formatLimit(key: LimitKey, value: number | null): string {
  if (value === null) return "no limit";
  return key === "wallTimeMs" ? `${value / 1000} s` : value.toLocaleString("en-US");
}
