import { setOutput } from "@actions/core";
import type { LoadRequest } from "../../config/load-request.ts";
import { listDefaultTasks, validateUniqueTriggers } from "../../config/task-selection.ts";
import { createErrorDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import type { ReportBlock } from "../../report/document.ts";
import { buildPlanReport } from "../../report/plan.ts";
import type { CommitConfigLoader } from "../config-loader.ts";
import type { ActionOutcome } from "../outcome.ts";
import type { WorkflowEvent } from "../runner.ts";

/** Reports the Plan of each of `paths`, and sets the output `matrix` to the tasks that `event` triggers. */
export async function planConfigs(
  configs: CommitConfigLoader,
  paths: string[],
  credentials: LoadRequest["credentials"],
  event: WorkflowEvent,
): Promise<ActionOutcome> {
  const include: { name: string; config: string }[] = [];
  const blocks: ReportBlock[] = [];
  const diagnostics: Diagnostic[] = [];
  const tasks = (await configs.listTasks()).filter(({ config }) => paths.includes(config));
  diagnostics.push(...validateUniqueTriggers(tasks));
  // A matrix job has no issue, which the default task on issues needs.
  const defaultPaths = tasks.length > 1 ? listDefaultTasks(tasks, false).map(({ config }) => config) : paths;
  const taskNames = new Set<string>();
  for (const config of paths) {
    const {
      plan,
      loop,
      diagnostics: configDiagnostics,
      disabledEvents = [],
    } = await configs.loadConfig(config, credentials);
    diagnostics.push(...configDiagnostics);
    const outline = loop?.buildOutline();
    if (outline) {
      const { buildLoopGraph, buildLoopPlanReport } = await import("../../report/loop-plan.ts");
      blocks.push(...buildLoopPlanReport(outline, plan), { kind: "graph", nodes: buildLoopGraph(outline) });
    }
    if (!plan) continue;
    if (taskNames.has(plan.name)) {
      diagnostics.push(
        createErrorDiagnostic(
          "CONFIG_REFERENCE",
          `Another task is called "${plan.name}", and the two would share a pull request. Rename one.`,
          { file: config },
        ),
      );
    }
    taskNames.add(plan.name);
    if (!outline) blocks.push(...buildPlanReport(plan));
    if (!disabledEvents.includes(event.eventName) && defaultPaths.includes(config))
      include.push({ name: plan.name, config });
  }
  // GitHub fails a job whose matrix is empty, and an empty output is easy to test for.
  setOutput("matrix", include.length > 0 ? { include } : "");
  return { blocks, diagnostics };
}
