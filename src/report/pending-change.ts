import { readFileSync } from "node:fs";
import type { RunResult } from "../core/result.ts";
import type { ReportBlock } from "./document.ts";
import { formatReadableDiff } from "./patch.ts";

/**
 * Returns the diff of a change that awaits approval, so that the approver can read it. Otherwise returns no
 * blocks.
 */
export function buildPendingChangeBlocks({ hold, patch }: RunResult): ReportBlock[] {
  if (hold?.subject !== "publication" || !patch) return [];
  const diff = formatReadableDiff(readFileSync(patch, "utf8"));
  return [{ kind: "fold", label: "The change", blocks: [{ kind: "output", text: diff }] }];
}
