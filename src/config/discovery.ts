import { DiagnosticError } from "../core/diagnostic.ts";
import { formatList } from "../util/text.ts";
import { ConfigDocument } from "./document/config-document.ts";
import { hasLoopSections, isLoopDocument, isMarkdownPath } from "./format-detection.ts";
import type { RepositoryView } from "./load-request.ts";
import { CONFIG_DIRECTORY, getDefaultConfigPath, UNMANAGED_PATHS } from "./paths.ts";
import { toTaskName } from "./task-name.ts";
import { listDefaultTasks, type TaskConfigEntry } from "./task-selection.ts";

// Finds the config files of a repository when no path is given.

/** Other Markdown files in the config directory are assumed to be instructions. */
const CONFIG_FILE_PATTERN = /((?<!\.schema)\.(ya?ml|json)|[/._-]loop\.(md|markdown))$/;

export function isConfigPath(path: string): boolean {
  return path.startsWith(`${CONFIG_DIRECTORY}/`) && CONFIG_FILE_PATTERN.test(path);
}

/** Returns undefined if the file has no `kind` or cannot be parsed. */
export function parseConfigKind(bytes: Buffer): unknown {
  return ConfigDocument.parse("", bytes, [])?.getValue("/kind");
}

/** Returns true for a file that cannot be parsed too, so that its errors are reported. */
export function isRunnableConfig(bytes: Buffer): boolean {
  const kind = parseConfigKind(bytes);
  return kind !== "TrustedRegistry" && kind !== "EndpointConfig";
}

/**
 * Returns whether the file is a task that needs no registry, and the task's name and triggers, without compiling
 * the file. The name defaults to `path`.
 */
export async function parseTaskEntry(
  path: string,
  bytes: Buffer,
): Promise<{ isTask: boolean; task: TaskConfigEntry }> {
  const document = isMarkdownPath(path) ? null : ConfigDocument.parse(path, bytes, []);
  if (document ? isLoopDocument(document) && hasLoopSections(document) : isMarkdownPath(path)) {
    const name = (await import("./formats/loop/parse.ts")).parseLoopName(path, bytes);
    const triggers = { issue: false, label: null };
    return { isTask: true, task: { name: name ? toTaskName(name) : path, config: path, triggers } };
  }
  const name = document?.getValue("/metadata/name") ?? document?.getValue("/spec/task/spec/taskpack");
  const label = document?.getValue("/spec/triggers/label");
  const triggers = {
    issue: document?.getValue("/spec/triggers/issue") === true,
    label: typeof label === "string" ? label : null,
  };
  return {
    isTask: !document || document.getValue("/kind") === "Taskpack",
    task: { name: typeof name === "string" ? name : path, config: path, triggers },
  };
}

/**
 * Returns the Taskpacks and loop files among `paths`. A file that cannot be parsed is included, so that its errors
 * are reported.
 */
export async function discoverTasks(
  paths: readonly string[],
  readFile: RepositoryView["readFile"],
): Promise<TaskConfigEntry[]> {
  const tasks: TaskConfigEntry[] = [];
  for (const path of paths.filter(isConfigPath)) {
    const { isTask, task } = await parseTaskEntry(path, (await readFile(path)) ?? Buffer.alloc(0));
    if (isTask) tasks.push(task);
  }
  return tasks;
}

/**
 * Returns the config of an unnamed run that no comment started, or null if there is none. `listTasks` is called only
 * if no default path has a config, or if that config is the default on issues. `remedy` completes the error for an
 * ambiguous choice.
 */
export async function findDefaultConfig(
  readFile: RepositoryView["readFile"],
  listTasks: () => Promise<TaskConfigEntry[]>,
  remedy: string,
): Promise<string | null> {
  for (const path of UNMANAGED_PATHS) {
    const bytes = await readFile(path);
    if (
      bytes &&
      !(path === getDefaultConfigPath(false) && (await parseTaskEntry(path, bytes)).task.triggers.issue)
    )
      return path;
  }
  const paths = listDefaultTasks(await listTasks(), false).map(({ config }) => config);
  if (paths.length <= 1) return paths[0] ?? null;
  throw new DiagnosticError(
    "CLI_USAGE",
    `No task was named, and any of these could run: ${formatList(paths, 30)}. ${remedy}`,
  );
}
