import { isError, DiagnosticError, type Diagnostic } from "../../../core/diagnostic.ts";
import { getApiKeyEnvName } from "../../models/catalog.ts";
import type { ConfigFile } from "../../document/config-file.ts";
import { isLoopDocument } from "../../format-detection.ts";
import { renderWorkflowYaml, type WorkflowScaffoldOptions } from "../../scaffold/workflow.ts";
import { toTaskName } from "../../task-name.ts";
import { getWallTimeSeconds } from "./compile/budgets.ts";
import { getLoopBaseDirectory, resolveWatchedPaths } from "./compile/paths.ts";
import { parseLoop, readLoop } from "./parse.ts";
import { checkLoopRules } from "./rules.ts";
import type { Loop } from "./schema.ts";
import { toActionsCron } from "./sections/schedules.ts";

/** Time for checkout, setup and publication, which the loop's wall-clock limit does not cover. */
const OVERHEAD_MINUTES = 15;
const MAX_JOB_MINUTES = 360;

export interface LoopWorkflow {
  name: string;
  secrets: string[];
  /** The environment variables that command providers need. Null if there is no command provider. */
  commandVariables: string[] | null;
  renderYaml(
    options: Pick<WorkflowScaffoldOptions, "toolchain" | "action" | "name" | "isEnterpriseServer">,
  ): string;
}

/**
 * Builds the workflow that implements `schedules`. Unrelated errors in a well-formed file are left for `check` to
 * report.
 */
export function buildLoopWorkflow(
  { name, bytes, repositoryPath: configPath }: ConfigFile,
  branch: string,
): { workflow: LoopWorkflow | null; diagnostics: Diagnostic[] } {
  const createUsageError = (message: string): DiagnosticError =>
    new DiagnosticError("CLI_USAGE", message, { file: name });
  if (configPath === null)
    throw createUsageError(
      "A workflow can read only files in the repository. Move this file into the repository.",
    );
  const document = parseLoop(name, bytes);
  if (Array.isArray(document)) return { workflow: null, diagnostics: document };
  if (!isLoopDocument(document))
    throw createUsageError(
      "--workflow requires a loop file. For a Taskpack, `loopwright init` writes the workflow.",
    );
  const readResult = readLoop(document);
  const { loop, collector, isWellFormed } = readResult;
  checkLoopRules(readResult);
  const watchedPaths = resolveWatchedPaths({ loop, collector, directory: getLoopBaseDirectory(configPath) });
  const diagnostics = collector.diagnostics.filter(
    ({ path }) => !isWellFormed || /^schedules|requires_env/.test(path ?? ""),
  );
  if (diagnostics.some(isError)) return { workflow: null, diagnostics };

  const { providers } = loop.providers;
  const commandProviders = providers.filter(({ kind }) => kind !== "pi");
  const secrets = [
    ...new Set(
      providers.flatMap(({ kind, provider = "", requires_env: names }) =>
        kind === "pi" && names.length === 0 ? getApiKeyEnvName(provider) : names,
      ),
    ),
  ];
  const timeoutMinutes = Math.min(
    MAX_JOB_MINUTES,
    Math.ceil(getWallTimeSeconds(loop) / 60) + OVERHEAD_MINUTES,
  );
  const triggers = buildTriggers(loop, watchedPaths, branch);
  const workflow: LoopWorkflow = {
    name: toTaskName(loop.name),
    secrets,
    commandVariables:
      commandProviders.length > 0
        ? [...new Set(commandProviders.flatMap((provider) => provider.requires_env))]
        : null,
    renderYaml: (options) =>
      renderWorkflowYaml({ ...options, secrets, triggers, config: configPath, timeoutMinutes }),
  };
  return { workflow, diagnostics };
}

function buildTriggers({ schedules }: Loop, watchedPaths: string[], branch: string): object {
  const crons = new Set(schedules.flatMap((trigger) => toActionsCron(trigger)?.cron ?? []));
  // A watched path may be a file or a directory. The root matches every path, so it needs no filter.
  const paths = watchedPaths.includes("")
    ? undefined
    : [...new Set(watchedPaths.map(escapeFilterPattern))].flatMap((path) => [path, `${path}/**`]);
  return {
    ...(crons.size > 0 && { schedule: [...crons].map((cron) => ({ cron })) }),
    // A push to any other branch would run that branch's config with the secrets.
    ...(watchedPaths.length > 0 && { push: { branches: [escapeFilterPattern(branch)], paths } }),
  };
}

/** Escapes `name` for a workflow filter pattern. Only `*` keeps its special meaning. */
function escapeFilterPattern(name: string): string {
  return name.replace(/[?+[\]!\\]/g, "\\$&");
}
