import { posix } from "node:path";
import { listParentPaths, splitPathSegments } from "../../util/glob.ts";
import type { Plan, Check, CommandStep } from "../../core/plan.ts";
import type { LoadRequest, RepositoryView } from "../load-request.ts";
import { getCheckDefinition } from "../../checks/registry.ts";
import { listCheckSteps, listCommandSteps, listIterationCommands } from "../../plan/queries.ts";

/** The number of symlinks that Linux follows in one path. */
const MAX_SYMLINK_DEPTH = 40;
const SHELL_PATTERN = /^(ba|da|z)?sh$/;
const INTERPRETER_PATTERN = /^(\.|source|(ba|da|z)?sh|node|tsx|deno|bun|python[\d.]*|ruby|perl|php)$/;
/** Matches words that only run the command that follows them. */
const WRAPPER_PATTERN =
  /^(\w+=.*|-.*|\d+[smh]?|(\/usr\/bin\/)?env|exec|time|timeout|nice|command|npx|xvfb-run|uv|poetry|run|if|then|else|do|!)$/;
/** Identifies check scripts by name. A command may also run the program under change, which must stay writable. */
const CHECK_SCRIPT_PATTERN = /test|spec|check|verif|validat|lint|script|(^|[/._-])ci([/._-]|$)/i;
/** Identifies the other scripts of a command step by name, for the same reason. */
const COMMAND_SCRIPT_PATTERN =
  /format|fmt|generat|updat|upgrad|(^|[/._-])((re|code)?gen|sync|bump|fix|build|tools?|hack)([/._-]|$)|\.(ba|z)?sh$/i;

/** Adds the config file, and the scripts that its checks, commands and providers run, to the protected paths of `plan`. */
export async function protectConfigAndScripts(
  plan: Plan,
  { config, repository }: LoadRequest,
): Promise<Plan> {
  const { scope } = plan;
  const checkScripts = listCheckSteps(plan.steps).flatMap(({ check }) =>
    findCheckScripts(check, scope.writable),
  );
  const commandScripts = listCommandSteps(plan.steps).flatMap((step) =>
    findCommandScripts(step, scope.writable),
  );
  const scripts = await expandSymlinkTargets(
    [...checkScripts, ...commandScripts, ...(await findIterationScripts(plan, repository))],
    repository,
  );
  const protectedPaths = [config.repositoryPath ?? [], scripts].flat();
  return { ...plan, scope: { ...scope, protected: [...new Set([...scope.protected, ...protectedPaths])] } };
}

/** Returns `paths` and their symlink targets, since the target is what runs. Omits paths outside the repository. */
export async function expandSymlinkTargets(
  paths: string[],
  repository: Pick<RepositoryView, "readLink">,
): Promise<string[]> {
  const resolveFirstSymlink = async (path: string): Promise<string[]> => {
    const prefixes = [...listParentPaths(path), path].toSorted((a, b) => a.length - b.length);
    const targets = await Promise.all(prefixes.map((prefix) => repository.readLink(prefix)));
    const linkIndex = targets.findIndex(Boolean);
    const link = prefixes[linkIndex];
    const target = targets[linkIndex];
    return link && target ? [posix.join(posix.dirname(link), target, path.slice(link.length))] : [];
  };
  const visited = new Set<string>();
  let pending = paths;
  for (let depth = 0; pending.length > 0 && depth <= MAX_SYMLINK_DEPTH; depth++) {
    const unvisited = [...new Set(pending).difference(visited)].filter((path) => !path.startsWith(".."));
    for (const path of unvisited) visited.add(path);
    pending = (await Promise.all(unvisited.map(resolveFirstSymlink))).flat();
  }
  return [...visited];
}

/** Returns the repository files that `check` runs as a script or from a shell line. `findScriptsInArgv` covers the rest. */
export function findCheckScripts(check: Check, writable: readonly string[]): string[] {
  const writablePaths = writable.map((pattern) => splitPathSegments(pattern).join("/"));
  const commands = getCheckDefinition(check).listCommands(check);
  return commands.flatMap((command) => {
    if ("argv" in command) return [];
    if ("script" in command) return [command.script];
    return findScriptsInShellLine(command.run).filter(
      (path) => CHECK_SCRIPT_PATTERN.test(path) && !writablePaths.includes(path),
    );
  });
}

/** Returns the repository scripts that the lines of `step` run, except those that `writable` names exactly. */
export function findCommandScripts({ lines }: CommandStep, writable: readonly string[]): string[] {
  const writablePaths = writable.map((pattern) => splitPathSegments(pattern).join("/"));
  return lines
    .flatMap((line) => findScriptsInShellLine(line))
    .filter((path) => CHECK_SCRIPT_PATTERN.test(path) || COMMAND_SCRIPT_PATTERN.test(path))
    .filter((path) => !writablePaths.includes(path));
}

/** Returns the paths that `argv` runs in `directory`, relative to the repository root. */
export function findScriptsInArgv(argv: readonly string[], directory: string): string[] {
  const shellIndex = argv.findIndex((word) => SHELL_PATTERN.test(posix.basename(word)));
  const flagIndex =
    shellIndex < 0
      ? -1
      : argv.findIndex((word, index) => index > shellIndex && /^-[a-z]*c[a-z]*$/.test(word));
  const script = findScriptInCommand(flagIndex < 0 ? argv : argv.slice(0, flagIndex));
  const paths = script ? [script] : flagIndex < 0 ? [] : findScriptsInShellLine(argv[flagIndex + 1] ?? "");
  return paths.map((path) => posix.join(directory, path));
}

/**
 * Returns the scripts that an Iteration's commands run. Omits a missing non-check file, which may be the
 * task's output.
 */
async function findIterationScripts(plan: Plan, repository: RepositoryView): Promise<string[]> {
  const directory = plan.iteration?.directory ?? "";
  const paths = listIterationCommands(plan).flatMap((argv) => findScriptsInArgv(argv, directory));
  const isCheck = (path: string): boolean => CHECK_SCRIPT_PATTERN.test(posix.relative(directory, path));
  const files = new Set(paths.every(isCheck) ? [] : await repository.listFiles());
  return paths.filter((path) => isCheck(path) || files.has(path));
}

export function findScriptsInShellLine(line: string): string[] {
  // A `cd` may or may not still apply, so each path is resolved against every directory entered so far.
  const directories = ["."];
  const executed = line.split(/[;&|(){}\n]+/).flatMap((simpleCommand) => {
    const words = simpleCommand.replace(/["']/g, "").split(/\s+/);
    const [program, argument = ""] = stripWrappers(words);
    if (program === "cd") directories.push(posix.join(directories.at(-1) ?? "", argument));
    const path = findScriptInCommand(words);
    return /^[\w.][\w./-]*$/.test(path) ? directories.map((directory) => posix.join(directory, path)) : [];
  });
  return [...new Set(executed)];
}

/** Returns the relative path of the script that the command `words` runs, or "" if there is none. */
function findScriptInCommand(words: readonly string[]): string {
  const [program = "", argument = ""] = stripWrappers(words);
  const name = program.startsWith("/") ? posix.basename(program) : program;
  if (!INTERPRETER_PATTERN.test(name)) return name.includes("/") ? name : "";
  const options = words.slice(0, words.indexOf(argument));
  const isInline = /^(python|node|perl|ruby)/.test(name) && options.some((word) => /^-[mce]$/.test(word));
  return isInline || argument.startsWith("/") ? "" : argument;
}

function stripWrappers(words: readonly string[]): string[] {
  return words.filter((word) => word && !WRAPPER_PATTERN.test(word));
}
