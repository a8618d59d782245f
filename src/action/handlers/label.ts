import type { IssueLabelEvent } from "../../bot/commands/label-event.ts";
import { formatTaskList, listLabelTasks } from "../../config/task-selection.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { CommitConfigLoader } from "../config-loader.ts";
import type { ActionContext } from "../context.ts";
import { skipEvent } from "../outcome.ts";

/** Runs the task whose `triggers.label` is the event's label, like `/loopwright run`. Returns the step's exit code. */
export async function handleLabel(context: ActionContext): Promise<number> {
  const { event, runner, inputs, log } = context;
  const { issue, label, sender } = event.payload as unknown as IssueLabelEvent;
  const configs = await CommitConfigLoader.openAtCommit(event.sha, context);
  const labelTasks = listLabelTasks(await configs.listTasks(), label.name).filter(
    ({ name }) => !inputs.task || name === inputs.task,
  );
  const [task] = labelTasks;
  if (!task) return skipEvent(log, `No task has the \`triggers.label\` ${JSON.stringify(label.name)}.`);

  const [{ createCommandRepository, executeCommand }, { hasWriteAccess }, { buildNewRunAction }] =
    await Promise.all([
      import("./command.ts"),
      import("../../bot/commands/permissions.ts"),
      import("../../bot/commands/run-action.ts"),
    ]);
  const repository = createCommandRepository(context);
  // The triage role can add a label, and an issue template adds one in the name of the issue's author.
  if (!(await hasWriteAccess(repository, sender.login)))
    return skipEvent(log, `${sender.login} has no write access, so the label is ignored.`);
  return executeCommand(
    {
      // The payload has no id or timestamp for the event, but adding a label sets the issue's `updated_at`.
      event: { issue, id: `label-${runner.workflowRunId}`, login: sender.login, time: issue.updated_at },
      configs,
      resolveAction: (commandContext) => {
        if (labelTasks.length === 1) return buildNewRunAction(task.config, "", "run", commandContext);
        throw new DiagnosticError(
          "CONFIG_REFERENCE",
          `The tasks ${formatTaskList(labelTasks)} have the same \`triggers.label\`, and a label starts only one task. Give each its own label.`,
        );
      },
    },
    repository,
    context,
  );
}
