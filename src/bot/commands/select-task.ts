import { findClosestMatch, formatSuggestion } from "../../config/document/suggestions.ts";
import { formatTaskList, listDefaultTasks, type TaskConfigEntry } from "../../config/task-selection.ts";
import { parseIssueTaskName } from "../../core/run-input.ts";
import { listPullRequestCommits } from "../../publish/github/pull-request.ts";
import { getTrailer } from "../../publish/github/trailers.ts";
import type { CommentCommandContext } from "./command-context.ts";
import { throwUsageError } from "./usage-error.ts";

/** Splits the `text` after a command's verb. If it names no task, the task is the default for the thread. */
export async function parseTaskAndGuidance(
  text: string,
  context: CommentCommandContext,
): Promise<{ task: TaskConfigEntry; guidance: string }> {
  const tasks = await context.listTasks();
  const [, firstWord = "", guidance = ""] = /^`?([^\s`:,]*)[`:,]*\s*([^]*)$/.exec(text) ?? [];
  const namedTask = tasks.find(({ name }) => name === firstWord.toLowerCase());
  if (namedTask) return { task: namedTask, guidance };
  const names = tasks.map(({ name }) => name);
  // A mistyped task name that is parsed as guidance would start a paid run. A plain word followed by more
  // text is guidance.
  if (
    (guidance === "" || /[-_]/.test(firstWord)) &&
    firstWord.length > 3 &&
    findClosestMatch(firstWord, names)
  )
    throwUsageError(`There is no task "${firstWord}". ${formatSuggestion(firstWord, names)}`);
  const pullRequestTask = tasks.length > 1 ? await findPullRequestTask(tasks, context) : undefined;
  const [task, ...otherTasks] = pullRequestTask
    ? [pullRequestTask]
    : listDefaultTasks(tasks, !context.change);
  if (!task) throwUsageError("The repository has no task. `loopwright init` writes one.");
  if (otherTasks.length === 0) return { task, guidance: text };
  const hint = task.triggers.issue
    ? " Several tasks set `triggers.issue`, and only one can be the default on issues."
    : " To make a task the default on issues, set its `triggers.issue: true`.";
  return throwUsageError(`Name the task first: ${formatTaskList(tasks)}.${context.change ? "" : hint}`);
}

/** Returns the task that opened the pull request, if any. */
export async function findPullRequestTask(
  tasks: TaskConfigEntry[],
  { change, repository }: CommentCommandContext,
): Promise<TaskConfigEntry | undefined> {
  const [firstCommit] =
    change?.pull && !change.pull.isFork ? await listPullRequestCommits(repository, change.pull.number) : [];
  const { name } = parseIssueTaskName((firstCommit && getTrailer(firstCommit, "Task")) ?? "");
  return tasks.find((task) => task.name === name);
}
