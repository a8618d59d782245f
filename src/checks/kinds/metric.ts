import { posix } from "node:path";
import type { CheckOutcome } from "../../core/outcome.ts";
import { applyPermissionRules, createLevelEntry, createSettingRule } from "../../core/permission-entries.ts";
import type { Plan } from "../../core/plan.ts";
import { parseJsonOrNull } from "../../net/body.ts";
import { createFailedOutcome, createPassedOutcome, type CheckContext } from "../context.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";

/**
 * Compares a number with `value`. Reads it from the outcomes of the step's `dependsOn`, or else from the
 * tree's metrics.json.
 */
interface MetricCheck {
  kind: "metric";
  metric: string;
  operator: "gt" | "gte" | "lt" | "lte" | "eq";
  value: number;
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    metric: MetricCheck;
  }
}

/** Bounds the size of the journal entry that stores the metrics. */
const MAX_METRIC_COUNT = 1000;

export const METRIC_OPERATORS: Record<
  MetricCheck["operator"],
  [phrase: string, compare: (actual: number, limit: number) => boolean]
> = {
  gt: ["above", (actual, limit): boolean => actual > limit],
  gte: ["at least", (actual, limit): boolean => actual >= limit],
  lt: ["below", (actual, limit): boolean => actual < limit],
  lte: ["at most", (actual, limit): boolean => actual <= limit],
  eq: ["equal to", (actual, limit): boolean => Math.abs(actual - limit) < Number.EPSILON],
};

export const METRIC_CHECK: CheckDefinition<MetricCheck> = {
  fromParameters: null,
  evidence: "local_execution",
  requires: "nothing",
  guardsCommands: false,
  readsDependencies: true,
  listCommands: () => [],
  getTimeoutMs: () => null,
  getGate: () => null,
  describeForPrompt: ({ metric, operator, value }) => `${metric} in metrics.json is ${operator} ${value}`,
  describeForPlan: ({ kind }) => kind,
  buildPermissionEntries(check, owner) {
    const settingRule = createSettingRule(owner);
    // A lower minimum is weaker, and so is a higher maximum.
    const sign = { gt: -1, gte: -1, lt: 1, lte: 1, eq: 0 }[check.operator];
    return applyPermissionRules(check, {
      kind: createKindRule(owner),
      metric: settingRule,
      operator: settingRule,
      value: (value, key) =>
        sign
          ? createLevelEntry(`Bound of ${owner}`, sign * value, String(value), "check")
          : settingRule(value, key),
    });
  },
  toJson,
  getDigestInput: toJson,
  prepare: null,
  run: checkMetric,
};

function toJson({ kind, metric, operator, value }: MetricCheck): object {
  return { kind, metric, operator, value };
}

export function getMetricsPath({ iteration }: Plan): string {
  return posix.join(iteration?.directory ?? "", "metrics.json");
}

/** Returns the top-level numbers of the JSON object in `bytes`. Ignores all other values. */
export function parseMetrics(bytes: Buffer): Record<string, number> {
  const entries = Object.entries(
    Object(parseJsonOrNull(Buffer.from(new TextDecoder().decode(bytes)))) as Record<string, unknown>,
  );
  return Object.fromEntries(
    entries
      .filter((entry): entry is [string, number] => Number.isFinite(entry[1]))
      .slice(0, MAX_METRIC_COUNT),
  );
}

async function checkMetric(
  { metric, operator, value }: MetricCheck,
  { plan, candidate, store, dependencyResults }: CheckContext,
): Promise<CheckOutcome> {
  const path = getMetricsPath(plan);
  const findMetric = (metrics: Record<string, number> = {}): number[] =>
    Object.hasOwn(metrics, metric) ? [metrics[metric] as number] : [];
  const readings = dependencyResults.flatMap(({ id, checkOutcome }) =>
    findMetric(checkOutcome?.metrics).map((actual) => ({
      actual,
      source: `The script of ${id} wrote the value.`,
    })),
  );
  const bytes = readings.length === 0 && (await store.git.readBlob(candidate.tree, path, "file"));
  const isModelClaim = readings.length === 0 && candidate.changes.some((change) => change.path === path);
  const source = isModelClaim
    ? "An agent wrote the value, and no script measured it."
    : "The value is from the base commit.";
  if (bytes) readings.push(...findMetric(parseMetrics(bytes)).map((actual) => ({ actual, source })));

  const [phrase, compare] = METRIC_OPERATORS[operator];
  // If several commands report the metric, every value must pass.
  const reading = readings.find(({ actual }) => !compare(actual, value)) ?? readings[0];
  if (!reading)
    return createFailedOutcome(
      "metric_missing",
      `No script wrote a number \`${metric}\` to ${path}, and the tree has no such value.`,
    );
  const summary = `\`${metric}\` is ${reading.actual}, and must be ${phrase} ${value}. ${reading.source}`;
  const verdict = compare(reading.actual, value)
    ? createPassedOutcome(summary)
    : createFailedOutcome("threshold_missed", summary);
  return isModelClaim ? { ...verdict, isModelClaim } : verdict;
}
