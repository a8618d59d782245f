import { posix } from "node:path";
import { quoteShellWord } from "../../util/shell.ts";
import { HOME } from "../../sandbox/restrictions.ts";
import {
  DEPENDENCIES_ONLY,
  readBaseFile,
  resolveRepositoryPath,
  UNKNOWN_EFFECT,
  type SetupCommandContext,
  type SetupCommandEffect,
} from "./command-effect.ts";
import { parseScript, type SimpleCommand } from "./shell-parser.ts";
import { WHEELHOUSE } from "./offline.ts";
import { getBuildRequirements, parsePyProject } from "./wheelhouse.ts";

interface PipArguments {
  projects: { path: string; argument: string; isEditable: boolean }[];
  requirementFiles: string[];
  /** Shell text of the options that select the package index. */
  indexOptions: string[];
  /** Shell text of the options that affect how a local project is built and where it is installed. */
  buildOptions: string[];
}

const INDEX_OPTION = /^(-[if]|--((extra-)?index-url|find-links|trusted-host|cert|proxy))$/;
const BUILD_OPTION = /^(-[Cp]|--(config-settings?|python))$/;
const BUILD_FLAG = /^--(user|system|break-system-packages|no-build-isolation|no-compile|use-pep517)$/;
const OTHER_VALUE_OPTION =
  /^--(group|extra|only-binary|no-binary|upgrade-strategy|progress-bar|timeout|retries|cache-dir)$/;
/** With these, a second installation does not remove the files of the first. */
const RELOCATING_OPTION = /^(-t|--(target|prefix|root))$/;
/** uv reuses a wheel built from a directory until pyproject.toml changes. */
const CLEAR_UV_BUILDS = `rm -rf "\${UV_CACHE_DIR:-${HOME}/.cache/uv}"/sdists-v*/path "\${UV_CACHE_DIR:-${HOME}/.cache/uv}"/sdists-v*/editable`;

/** Classifies `pip`, `python -m pip` or `uv pip`. `words[subcommandIndex]` is pip's subcommand. */
export function classifyPipCommand(
  command: SimpleCommand,
  subcommandIndex: number,
  context: SetupCommandContext,
): SetupCommandEffect {
  const { words, rawWords, assignments } = command;
  const subcommand = words[subcommandIndex] ?? "";
  if (["config", "list", "freeze", "check"].includes(subcommand)) return DEPENDENCIES_ONLY;
  if (!["install", "sync"].includes(subcommand)) return UNKNOWN_EFFECT;
  const parsed: PipArguments = { projects: [], requirementFiles: [], indexOptions: [], buildOptions: [] };
  const start = subcommandIndex + 1;
  const argumentList =
    subcommand === "sync"
      ? words.slice(start).flatMap((word) => (word.startsWith("-") ? word : ["-r", word]))
      : words.slice(start);
  if (!parsePipArguments(argumentList, ".", parsed, context)) return UNKNOWN_EFFECT;
  const { projects, requirementFiles: inputs, indexOptions, buildOptions } = parsed;
  if (projects.length === 0) return { kind: "dependencies", inputs };
  if (words.some((word) => RELOCATING_OPTION.test(word.split("=")[0] ?? ""))) return UNKNOWN_EFFECT;

  inputs.push(...projects.map(({ path }) => posix.join(path, "setup.py")));
  const pip = [...assignments, ...rawWords.slice(0, subcommandIndex)].join(" ");
  const targets = projects.map(
    ({ argument, isEditable }) => `${isEditable ? "-e " : ""}${quoteShellWord(argument)}`,
  );
  const buildLine = [pip, "install --no-deps --force-reinstall", ...buildOptions, ...targets].join(" ");
  if (posix.basename(words[0] ?? "") === "uv")
    return { kind: "project", inputs, buildLine, prefetchLine: CLEAR_UV_BUILDS };
  const prefetchLines = projects.flatMap(({ path }) => {
    const requirements = buildOptions.includes("--no-build-isolation")
      ? []
      : getBuildRequirements(context.base.layer, path);
    // A failure is not fatal here: the offline build on the base commit shows whether a requirement is missing.
    return requirements.length === 0
      ? []
      : `${[pip, "wheel --quiet --wheel-dir", WHEELHOUSE, ...indexOptions, ...requirements.map(quoteShellWord)].join(" ")} || true`;
  });
  return { kind: "project", inputs, buildLine, prefetchLine: [...new Set(prefetchLines)].join("\n") };
}

/** Adds `words` to `parsed`. Returns false if they name a local source that cannot be identified. */
function parsePipArguments(
  words: string[],
  fileDirectory: string,
  parsed: PipArguments,
  context: SetupCommandContext,
): boolean {
  const queue = [...words];
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    const [, longName, shortName, attachedValue] = /^(?:(--[\w-]+)=|(-[rceifC])(?=.))(.*)$/s.exec(word) ?? [];
    const option = longName ?? shortName ?? word;
    const takeValue = (): string => attachedValue ?? queue.shift() ?? "";
    if (/^(-[rc]|--(requirements?|constraints?))$/.test(option)) {
      const path = resolveRepositoryPath(context, posix.join(fileDirectory, takeValue()));
      const text = path === null ? undefined : readBaseFile(context, path);
      if (path === null || text === undefined || path.endsWith(".toml")) return false;
      if (parsed.requirementFiles.includes(path)) continue;
      parsed.requirementFiles.push(path);
      const directory =
        posix.relative(resolveRepositoryPath(context, ".") ?? ".", posix.dirname(path)) || ".";
      if (!parsePipArguments(splitRequirements(text), directory, parsed, context)) return false;
    } else if (INDEX_OPTION.test(option)) {
      const value = takeValue();
      const path = resolveRepositoryPath(context, value);
      if (path !== null && context.base.layer.stat(path)) parsed.requirementFiles.push(path);
      // Double quotes, so that a variable with a credential is expanded.
      parsed.indexOptions.push(`${option} "${value.replace(/["`\\]|\$(?=\()/g, "\\$&")}"`);
    } else if (BUILD_OPTION.test(option))
      parsed.buildOptions.push(`${option} ${quoteShellWord(takeValue())}`);
    else if (BUILD_FLAG.test(option)) parsed.buildOptions.push(option);
    else if (OTHER_VALUE_OPTION.test(option) || RELOCATING_OPTION.test(option)) takeValue();
    else if (option === "-e" || option === "--editable") {
      if (!addRequirement(takeValue(), true, parsed, context)) return false;
    } else if (!word.startsWith("-") && !addRequirement(word, false, parsed, context)) return false;
  }
  return true;
}

function splitRequirements(text: string): string[] {
  return text
    .replaceAll(/\\\r?\n/g, " ")
    .split("\n")
    .map((line) => line.replace(/(^|\s)#.*/s, "").trim())
    .flatMap((line) =>
      line.startsWith("-") ? (parseScript(line).pipelines[0]?.commands[0]?.words ?? ["file:"]) : line || [],
    );
}

function addRequirement(
  requirement: string,
  isEditable: boolean,
  parsed: PipArguments,
  context: SetupCommandContext,
): boolean {
  const specifier = requirement.replace(/;.*/s, "").trim();
  if (/file:|@\s*[./]/.test(specifier)) return false;
  if (specifier.includes("://")) return true;
  if (specifier.includes("$")) return false;
  const argument = specifier.replace(/\[.*\]$/, "");
  if (!isEditable && !/^\.|\/|\.(whl|zip|tar\.gz)$/.test(argument)) return true;
  const path = resolveRepositoryPath(context, argument);
  if (path === null || !context.base.layer.stat(path)) return false;
  if (context.base.layer.hasFile(path)) parsed.requirementFiles.push(path);
  else parsed.projects.push({ path, argument, isEditable });
  return true;
}

export async function classifyUvCommand(
  command: SimpleCommand,
  context: SetupCommandContext,
): Promise<SetupCommandEffect> {
  const { words, rawWords, assignments } = command;
  if (words[1] === "pip") return classifyPipCommand(command, 2, context);
  if (words[1] === "venv" || words[1] === "python") return DEPENDENCIES_ONLY;
  if (words[1] !== "sync") return UNKNOWN_EFFECT;
  const inputs = ["**/uv.toml", "**/.python-version"];
  const paths = (await context.base.listFiles()).filter((path) => posix.basename(path) === "pyproject.toml");
  const texts = paths.map((path) => readBaseFile(context, path) ?? "");
  const hasPathSource = texts.some(
    (text) => /\[tool\.uv\.sources/.test(text) && /\b(path|workspace)\s*=/.test(text),
  );
  const isPackage = texts.some((text) => /^\[build-system\]|^package\s*=\s*true/m.test(text));
  if (!hasPathSource && (!isPackage || words.includes("--no-install-workspace")))
    return { kind: "dependencies", inputs };
  const names = texts
    .map((text) => parsePyProject(text).project?.name)
    .filter((name) => typeof name === "string");
  const reinstallOptions = names
    .filter((name) => /^\w[\w.-]*$/.test(name))
    .map((name) => `--reinstall-package ${name}`);
  // A path source without pyproject.toml has no name here, so every package is reinstalled.
  const options = hasPathSource ? ["--reinstall"] : reinstallOptions;
  return {
    kind: "project",
    inputs,
    buildLine: [...assignments, ...rawWords, ...options].join(" "),
    prefetchLine: CLEAR_UV_BUILDS,
  };
}

export function classifyPoetryCommand(
  { words, rawWords, assignments }: SimpleCommand,
  context: SetupCommandContext,
): SetupCommandEffect {
  if (words[1] === "config") return DEPENDENCIES_ONLY;
  const path = resolveRepositoryPath(context, "pyproject.toml");
  const text = path === null ? undefined : readBaseFile(context, path);
  const isInstall = words[1] === "install" || words[1] === "sync";
  if (!isInstall || text === undefined || words.some((word) => /^(-[CP]|--(directory|project))/.test(word)))
    return UNKNOWN_EFFECT;
  const hasCopiedDependency = text
    .split("\n")
    .some((line) => /file:|\bpath\s*=/.test(line) && !/develop\s*=\s*true|format\s*=/.test(line));
  if (hasCopiedDependency) return UNKNOWN_EFFECT;
  if (words.includes("--no-root") || /^package-mode\s*=\s*false/m.test(text)) return DEPENDENCIES_ONLY;
  return { kind: "project", buildLine: [...assignments, rawWords[0], "install --only-root"].join(" ") };
}
