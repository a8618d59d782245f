import type { LoadResult } from "../../config/load-request.ts";
import { hasIssueTrigger, validateTriggeredTasks } from "../../config/task-selection.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { groupByTopologicalLevel } from "../../util/graph.ts";
import type { LoopOutline } from "../../core/loop-outline.ts";
import type { Plan } from "../../core/plan.ts";
import { EXIT_BAD_INPUT, getExitCode } from "../../core/status.ts";
import { renderMermaid } from "../../report/mermaid.ts";
import { buildPlanReport } from "../../report/plan.ts";
import { renderTerminalText } from "../../report/terminal.ts";
import { quoteShellWord } from "../../util/shell.ts";
import {
  listCandidateTasks,
  loadCliConfig,
  resolveCliConfigPath,
  resolveOptionalRepositoryRoot,
  type CliConfigOptions,
} from "../load-config.ts";
import type { Terminal } from "../terminal.ts";
import { toPlanJson } from "../../report/plan-json.ts";

export interface CheckCommandOptions extends CliConfigOptions {
  strict?: boolean;
  skipCredentials?: boolean;
  mermaid?: boolean;
}

interface CommandOutput {
  data?: object;
  text: string;
}

/** Executes `check`, or `plan` if `showsPlan` is true. */
export async function executeCheckOrPlanCommand(
  options: CheckCommandOptions,
  terminal: Terminal,
  showsPlan: boolean,
): Promise<number> {
  const loadConfig = (config: string): Promise<LoadResult> =>
    loadCliConfig({ ...options, config }, options.skipCredentials ? "skipped" : "checked", terminal);
  const root = await resolveOptionalRepositoryRoot(options.repo);
  const config = await resolveCliConfigPath(options, root);
  const { plan, loop, diagnostics } = await loadConfig(config);
  // Without --config, the output covers every task that can start without being named.
  const tasks = await listCandidateTasks(options, root);
  const otherTasks = tasks.filter((task) => hasIssueTrigger(task) && task.config !== config);
  if (!showsPlan) diagnostics.push(...(await validateTriggeredTasks(tasks, config, loadConfig)));
  const name = (loop ?? plan)?.name;
  const isRejected = name === undefined || (options.strict && diagnostics.length > 0);
  const exitCode = getExitCode(diagnostics) || (isRejected ? EXIT_BAD_INPUT : 0);
  const ok = exitCode === 0;

  const validNames = [name ?? "", ...otherTasks.map((task) => task.name)];
  let output: CommandOutput = {
    text: ok ? validNames.map((taskName) => `The config of ${taskName} is valid.\n`).join("") : "",
  };
  // A loop is shown despite its errors, since its plan helps with the manual steps that are still missing.
  const outline = showsPlan && loop?.buildOutline();
  if (outline) output = await buildLoopOutput(outline, plan, options);
  else if (showsPlan && plan && ok) output = buildPlanOutput(plan, options);
  if (showsPlan && ok && !options.mermaid)
    for (const task of otherTasks)
      output.text += `\nIssues start the task ${task.name}. For its plan: loopwright plan --config ${quoteShellWord(task.config)}\n`;
  terminal.printResult({ ok, diagnostics, ...output.data }, output.text, diagnostics);
  return exitCode;
}

function buildPlanOutput(plan: Plan, options: CheckCommandOptions): CommandOutput {
  if (options.mermaid)
    throw new DiagnosticError(
      "CLI_USAGE",
      "--mermaid draws only a loop file. Omit the flag for this config.",
    );
  const waves = groupByTopologicalLevel(plan.steps).levels.map((wave) => wave.map(({ id }) => id));
  return { data: { plan: toPlanJson(plan), waves }, text: renderTerminalText(buildPlanReport(plan)) };
}

async function buildLoopOutput(
  outline: LoopOutline,
  plan: Plan | null,
  options: CheckCommandOptions,
): Promise<CommandOutput> {
  const { buildLoopGraph, buildLoopPlanReport } = await import("../../report/loop-plan.ts");
  const text = options.mermaid
    ? `${renderMermaid(buildLoopGraph(outline))}\n`
    : renderTerminalText(buildLoopPlanReport(outline, plan));
  return { data: { loop: outline, plan: plan && toPlanJson(plan), waves: outline.waves }, text };
}
