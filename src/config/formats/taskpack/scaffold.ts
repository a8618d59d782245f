import { stringify } from "yaml";
import type { TreeView } from "../../../checks/trace/tree-view.ts";
import { DiagnosticError } from "../../../core/diagnostic.ts";
import { getApiKeyEnvName } from "../../models/catalog.ts";
import { API_VERSION } from "../../schema/fields.ts";
import { getDefaultConfigPath } from "../../paths.ts";
import {
  buildIssueTask,
  canAllowExistingFailures,
  ISSUE_TASK_LABEL,
  ISSUE_TASK_NAME,
  ISSUE_TASK_PATH,
} from "../../scaffold/issue-task.ts";
import { buildStarterTask, type ScaffoldOptions, type StarterTask } from "../../scaffold/task.ts";
import { WORKFLOW_PATH, renderWorkflowYaml } from "../../scaffold/workflow.ts";
import { buildConfigAndSchemaFiles, type ScaffoldFiles } from "../../scaffold/write.ts";
import type { TaskConfigEntry } from "../../task-selection.ts";
import { Taskpack } from "./schema.ts";

export interface TaskpackScaffoldContext {
  /** Reads the files that define the test command. */
  getFile?: TreeView["getFile"];
  /** The tasks that the repository already has. */
  existingTasks?: TaskConfigEntry[];
  isEnterpriseServer?: boolean;
  /** True if the writable globs come from `--writable`, and were not detected. */
  hasWritableFlag?: boolean;
}

/**
 * Returns the files that `init` writes, by repository path. The task for issues is omitted if `options` has a goal,
 * or if another file has such a task. `files` are the repository's committed files.
 */
export function scaffoldTaskpack(
  options: ScaffoldOptions,
  files: string[],
  {
    getFile = (): null => null,
    existingTasks = [],
    isEnterpriseServer,
    hasWritableFlag,
  }: TaskpackScaffoldContext = {},
): ScaffoldFiles {
  const { toolchain, action, model } = options;
  const view: TreeView = { getFile, listFiles: () => files };
  const task = buildStarterTask(options, files);
  const config = getDefaultConfigPath(false);
  // A custom goal may be unmet even though the tests pass.
  const isFixTask = options.goal === undefined;
  const taskpacks = { [config]: renderTaskpack(task, options, { skipIfPassing: isFixTask || undefined }) };

  const isIssueTask = ({ name, triggers }: TaskConfigEntry): boolean =>
    name === ISSUE_TASK_NAME || triggers.issue || triggers.label?.toLowerCase() === ISSUE_TASK_LABEL;
  const otherTasks = existingTasks.filter((other) => other.config !== config);
  if (
    isFixTask &&
    task.name !== ISSUE_TASK_NAME &&
    !otherTasks.some((other) => other.config !== ISSUE_TASK_PATH && isIssueTask(other))
  )
    taskpacks[ISSUE_TASK_PATH] = renderTaskpack(
      buildIssueTask(task, files, hasWritableFlag),
      options,
      { triggers: { issue: true, label: ISSUE_TASK_LABEL }, publication: { closesIssue: true } },
      { existingFailures: canAllowExistingFailures(task.run, view) ? "allow" : undefined },
    );
  const namesake = otherTasks.find((other) => other.name === task.name);
  if (namesake)
    throw new DiagnosticError(
      "CLI_USAGE",
      `${namesake.config} has a task called "${task.name}", and the two would share a pull request. Give another name with --name.`,
    );

  const entries = Object.entries(taskpacks).flatMap(([path, yaml]) =>
    Object.entries(buildConfigAndSchemaFiles(path, yaml, "Taskpack", Taskpack)),
  );
  return {
    ...taskpacks,
    ...Object.fromEntries(entries),
    [WORKFLOW_PATH]: renderWorkflowYaml({
      toolchain,
      action,
      isEnterpriseServer,
      handlesLabels:
        ISSUE_TASK_PATH in taskpacks || otherTasks.some(({ triggers }) => triggers.label !== null),
      secrets: [getApiKeyEnvName(model.provider)],
    }),
  };
}

/** `settings` are additional keys of `spec`, and `checkParameters` those of the check's `parameters`. */
function renderTaskpack(
  { name, goal, scope, setup, run }: StarterTask,
  { formatter, model: { provider, id } }: ScaffoldOptions,
  settings: Partial<Taskpack["spec"]>,
  checkParameters: object = {},
): string {
  const check = { id: "tests", implementation: "command.v1", parameters: { run, ...checkParameters } };
  const spec = {
    goal,
    scope: { ...scope, protected: scope.protected.length > 0 ? scope.protected : undefined },
    setup: formatter?.setup ?? setup,
    commands: formatter ? { after: [formatter.format] } : undefined,
    ...settings,
    verification: { localChecks: [check] },
    models: [{ provider, id, apiKeyEnv: getApiKeyEnvName(provider) }],
  };
  return stringify({ apiVersion: API_VERSION, kind: "Taskpack", metadata: { name }, spec }, { lineWidth: 0 });
}
