import { buildGuidanceSections } from "../../bot/commands/guidance.ts";
import type { LoadRequest } from "../../config/load-request.ts";
import { validateTriggeredTasks } from "../../config/task-selection.ts";
import { isError } from "../../core/diagnostic.ts";
import { EMPTY_RUN_INPUT } from "../../core/run-input.ts";
import type { ReportBlock } from "../../report/document.ts";
import { CommitConfigLoader } from "../config-loader.ts";
import type { ActionContext } from "../context.ts";
import type { TaskMode } from "../inputs.ts";
import { reportOutcome, createOutcome, createConfigErrorOutcome } from "../outcome.ts";
import { getConfigCommit } from "../payload.ts";
import { planConfigs } from "./plan.ts";

const NEW_WORKFLOW_RUN_HINT: ReportBlock = {
  kind: "paragraph",
  line: "Fix the error below, and then start a new workflow run. A re-run only resumes a run that has started.",
};

/** Plans, validates, runs or recovers the task that the inputs select. Returns the step's exit code. */
export async function handleTask(mode: TaskMode, context: ActionContext): Promise<number> {
  const { event, runner, inputs, log, cancellation } = context;
  const commit = getConfigCommit(event);
  const configs = await CommitConfigLoader.openAtCommit(commit, context);
  // Loading modules blocks the event loop, so it starts after git is spawned and overlaps with the fetch.
  // A failure here recurs when the run needs the module or the image, and is reported then.
  if (mode !== "plan" && mode !== "check")
    void configs.fetchStarted.then(() => preloadRunDependencies(mode, context)).catch(() => undefined);
  const selectConfig = (): Promise<string> =>
    inputs.task ? configs.getTaskConfigPath(inputs.task) : configs.getDefaultConfigPath();
  if (mode === "plan") {
    const taskPaths = inputs.task ? [] : (await configs.listTasks()).map((task) => task.config);
    const paths = taskPaths.length > 0 ? taskPaths : [await selectConfig()];
    // A job that only plans does not need the secrets.
    return reportOutcome(
      log,
      await planConfigs(configs, paths, inputs.dryRun ? "checked" : "skipped", event),
    );
  }

  const config = await selectConfig();
  const loadResult = await configs.loadConfig(config, getCredentialsMode(mode, inputs));
  const { plan, diagnostics, disabledEvents = [] } = loadResult;
  if (mode === "check" && !inputs.task)
    diagnostics.push(
      ...(await validateTriggeredTasks(await configs.listTasks(), config, (path) =>
        configs.loadConfig(path, "checked"),
      )),
    );
  const subject = `The config at commit ${commit.slice(0, 7)}`;
  if (mode === "check" && !diagnostics.some(isError))
    return reportOutcome(log, createOutcome(`✅ ${subject} is valid`, diagnostics));
  if (mode === "check" || !plan) {
    const { blocks } = createConfigErrorOutcome(subject, diagnostics);
    return reportOutcome(log, {
      blocks: mode === "run" ? [...blocks, NEW_WORKFLOW_RUN_HINT] : blocks,
      diagnostics,
    });
  }
  if (mode === "run" && disabledEvents.includes(event.eventName))
    return reportOutcome(log, {
      ...createOutcome(`The triggers of ${plan.name} do not include ${event.eventName}`, diagnostics),
      status: "no_change",
    });

  const { runPlanInAction, resolveActionRunId } = await import("./run.ts");
  const runInput = inputs.guidance
    ? { ...EMPTY_RUN_INPUT, material: buildGuidanceSections(inputs.guidance) }
    : undefined;
  const approval = inputs.approve === null ? null : { digest: inputs.approve, approver: event.actor };
  const result = await runPlanInAction(
    context,
    { kind: mode, approval, shouldWait: inputs.shouldWait },
    {
      plan,
      runId: resolveActionRunId(inputs.runId, plan, runner),
      runInput,
      progress: log,
      clone: configs.clone,
      warnings: diagnostics,
    },
  );
  return cancellation.getExitCode(result);
}

/**
 * Returns which credentials the config must resolve:
 * - `checked`: all, but a short placeholder is only a warning, because `check` runs nothing.
 * - `no_model`: all except the model's, so that a job can reconcile or approve a run without an API key.
 * - `required`: all.
 */
function getCredentialsMode(
  mode: TaskMode,
  { approve }: ActionContext["inputs"],
): LoadRequest["credentials"] {
  if (mode === "check") return "checked";
  return mode === "reconcile" || approve !== null ? "no_model" : "required";
}

async function preloadRunDependencies(mode: TaskMode, { inputs, dockerState }: ActionContext): Promise<void> {
  // A registry specifies its own Docker socket.
  if (mode === "run" && !inputs.registry)
    (await import("../../sandbox/image.ts")).preloadDefaultImage(process.env, dockerState);
  await import("./run.ts");
}
