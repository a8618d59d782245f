import type { RunResult } from "../core/result.ts";
import { pluralize } from "../util/text.ts";
import type { ReportBlock } from "./document.ts";

export function formatCost(usd: number | null): string {
  return usd === null ? "cost unknown" : `$${usd.toFixed(4)}`;
}

export function buildUsageBlocks({ usage, limits, attempts, goals }: RunResult): ReportBlock[] {
  const formatUsage = (spent: number, limit: number | null): string =>
    spent.toLocaleString("en-US") + (limit === null ? "" : ` of ${limit.toLocaleString("en-US")}`);
  const hasIterations = goals.length > 0;
  const rows = {
    [hasIterations ? "Iterations" : "Attempts"]: formatUsage(attempts.length, limits.maxAttempts),
    "Model calls": formatUsage(usage.modelCalls, limits.maxModelCalls),
    Tokens: formatUsage(usage.totalTokens, limits.totalTokens),
    Seconds: formatUsage(Math.round(usage.wallTimeMs / 100) / 10, limits.wallTimeMs / 1000),
    ...(!hasIterations && {
      Repairs: formatUsage(usage.implementationRepairs, limits.maxImplementationRepairs),
      "Format repairs": formatUsage(usage.formatRepairs, limits.maxFormatRepairs),
    }),
    Retries: formatUsage(usage.transportRetries, limits.maxTransportRetries),
    Cost:
      usage.costUsd === null
        ? "unknown (no price)"
        : `${formatCost(usage.costUsd)}${limits.maxCostUsd === null ? "" : ` of $${limits.maxCostUsd}`}`,
  };
  const totals = [
    formatCost(usage.costUsd),
    pluralize(usage.totalTokens, "token"),
    pluralize(usage.modelCalls, "model call"),
    pluralize(Math.round(usage.wallTimeMs / 1000), "second"),
  ];
  const table: ReportBlock = { kind: "table", header: ["Budget", "Used"], rows: Object.entries(rows) };
  return [{ kind: "fold", label: `Usage: ${totals.join(", ")}`, blocks: [table] }];
}
