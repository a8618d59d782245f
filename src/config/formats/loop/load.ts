import { DiagnosticError } from "../../../core/diagnostic.ts";
import type { Plan } from "../../../core/plan.ts";
import type { ConfigDocument } from "../../document/config-document.ts";
import type { LoadResult, LoadRequest } from "../../load-request.ts";
import { compileLoop } from "./compile/plan.ts";
import { buildNodeSchedule, type NodeSchedule } from "./node-schedule.ts";
import { buildLoopOutline } from "./outline.ts";
import { parseLoop, readLoop } from "./parse.ts";
import { checkLoopRules } from "./rules.ts";

/**
 * `parsed` is null for Markdown. A file that violates rules is still compiled, so that all its errors are reported at
 * once.
 */
export async function loadLoop(parsed: ConfigDocument | null, request: LoadRequest): Promise<LoadResult> {
  const document = parsed ?? parseLoop(request.config.name, request.config.bytes);
  if (Array.isArray(document)) return { plan: null, diagnostics: document };
  const readResult = readLoop(document);
  const { loop, collector, isWellFormed } = readResult;
  checkLoopRules(readResult);
  if (!isWellFormed) return { plan: null, diagnostics: collector.diagnostics };

  let nodeSchedule: NodeSchedule | null;
  let plan: Plan | null = null;
  try {
    nodeSchedule = buildNodeSchedule(loop);
    plan = nodeSchedule && (await compileLoop(loop, nodeSchedule, collector, request));
  } catch (error) {
    if (!(error instanceof DiagnosticError) || error.diagnostic.code !== "CONFIG_LIMIT") throw error;
    // Bypasses `collector`, which may have reached its limit.
    document.addError("CONFIG_LIMIT", "", error.message);
    nodeSchedule = null;
  }
  const hasTimedTrigger = loop.schedules.some(({ type }) => type === "cron" || type === "interval");
  return {
    plan: document.hasErrors ? null : plan,
    diagnostics: collector.diagnostics,
    disabledEvents: loop.schedules.length > 0 && !hasTimedTrigger ? ["schedule"] : [],
    loop: { name: loop.name, buildOutline: () => nodeSchedule && buildLoopOutline(loop, nodeSchedule) },
  };
}
