import { createErrorDiagnostic, type Diagnostic } from "../core/diagnostic.ts";
import type { IssueTriggers } from "../core/triggers.ts";
import { formatList } from "../util/text.ts";
import type { LoadResult } from "./load-request.ts";

// Selects a task for a run that names none.

export interface TaskConfigEntry {
  name: string;
  /** The config's path, relative to the repository root. */
  config: string;
  triggers: IssueTriggers;
}

export function formatTaskList(tasks: readonly TaskConfigEntry[]): string {
  const spans = tasks.map(({ name }) => `\`${name}\``);
  return formatList(spans, 30);
}

/**
 * Returns the tasks that an unnamed run may take: on an issue those with `triggers.issue`, and elsewhere the
 * others. Returns all of `tasks` if none qualifies.
 */
export function listDefaultTasks(tasks: readonly TaskConfigEntry[], isOnIssue: boolean): TaskConfigEntry[] {
  const qualifyingTasks = tasks.filter(({ triggers }) => triggers.issue === isOnIssue);
  return qualifyingTasks.length > 0 ? qualifyingTasks : [...tasks];
}

/** GitHub compares label names without regard to case. */
export function listLabelTasks(tasks: readonly TaskConfigEntry[], label: string): TaskConfigEntry[] {
  return tasks.filter(({ triggers }) => triggers.label?.toLowerCase() === label.toLowerCase());
}

/**
 * Returns the diagnostics of the tasks that an issue can start without naming them. `loadedConfig` is skipped, since
 * the caller has validated it.
 */
export async function validateTriggeredTasks(
  tasks: readonly TaskConfigEntry[],
  loadedConfig: string,
  loadConfig: (path: string) => Promise<LoadResult>,
): Promise<Diagnostic[]> {
  const diagnostics = validateUniqueTriggers(tasks);
  for (const { config } of tasks.filter(hasIssueTrigger))
    if (config !== loadedConfig) diagnostics.push(...(await loadConfig(config)).diagnostics);
  return diagnostics;
}

export function hasIssueTrigger({ triggers }: TaskConfigEntry): boolean {
  return triggers.issue || triggers.label !== null;
}

/** Returns an error for each task that has the `triggers.issue` or the `triggers.label` of an earlier one. */
export function validateUniqueTriggers(tasks: readonly TaskConfigEntry[]): Diagnostic[] {
  return tasks.flatMap(({ config: file, triggers: { issue, label } }, index) => {
    const earlierTasks = tasks.slice(0, index);
    const issueTask = issue && earlierTasks.find(({ triggers }) => triggers.issue);
    const [labelTask] = label === null ? [] : listLabelTasks(earlierTasks, label);
    return [
      issueTask &&
        `${issueTask.config} sets \`triggers.issue\` too, and only one task can be the default on issues. Remove the key from one.`,
      labelTask &&
        `${labelTask.config} has the \`triggers.label\` "${label ?? ""}" too, and a label starts only one task. Change one label.`,
    ].flatMap((message) => (message ? createErrorDiagnostic("CONFIG_REFERENCE", message, { file }) : []));
  });
}
