import { posix } from "node:path";
import { listParentPaths } from "../../util/glob.ts";
import {
  DEPENDENCIES_ONLY,
  resolveRepositoryPath,
  UNKNOWN_EFFECT,
  type SetupCommandContext,
  type SetupCommandEffect,
} from "./command-effect.ts";
import { classifyNodeCommand } from "./node-commands.ts";
import { classifyPipCommand, classifyPoetryCommand, classifyUvCommand } from "./python-commands.ts";
import type { ShellPipeline, SimpleCommand } from "./shell-parser.ts";

/** Commands that read only dependency manifests, or no file of the repository. */
const DEPENDENCY_COMMANDS = [
  /^(node|npm|pnpm|yarn|bun|python[\d.]*|pip[\d.]*|uv|poetry|go|cargo|rustc|java|mvn|git) (--version|-[vV])$|^go version$/,
  /^go (mod (download|verify)|env|install( [\w.-]+\.\w+\/\S+@\S+)+$)/,
  /^cargo (\+\S+ )?(fetch|install(?!.* --path) (--\S+ )*\w)/,
  /^(python[\d.]* -m (venv|virtualenv|ensurepip)|virtualenv|corepack (enable|prepare|install)|rustup(?! run))\b/,
  /^(pipx|uv tool) install( -\S+)* \w[^/\s]*$/,
  /^(npx (-y |--yes )?|pnpm (exec )?|yarn |python[\d.]* -m )?(playwright|cypress) install\b/,
  /^(mvnw?( -\S+)*( dependency:(go-offline|resolve|resolve-plugins))+( -\S+)*$|dotnet (tool )?restore\b)/,
  /^(bundle (install|config)|mix (deps\.get|local\.(hex|rebar))|(dart|flutter) pub get)\b/,
  /^composer install(?=.* --no-scripts)(?!.* (-[oa]|--optimize-autoloader|--classmap-authoritative))/,
  /^git (ls-remote|config|submodule (update|init)|clone( -\S+( \d+)?)* (https?:|git@))/,
];
/** Programs that read no file. */
const OUTPUT_PROGRAM = /^(echo|printf|true|:|sleep|mkdir|touch|printenv|pwd|id|date|uname|which)$/;
/** Programs that read the files that their arguments name. */
const FILE_PROGRAM = /^(curl|wget|cat|cp|mv|ln|rm|chmod|tar|unzip|gunzip|sha256sum)$/;
/** Programs that read standard input when they follow a pipe. */
const FILTER_PROGRAM = /^(cut|sort|uniq|head|tail|tr|wc|grep|jq|tee|base64)$/;
/** File commands that read no file other than their operands. */
const COPY_COMMAND = /^(cat|cp|ln|unzip|tar (-?[a-z]*x[a-z]*|--extract)) /;
/** Options whose value is an existing directory. */
const DIRECTORY_OPTION = /^(-C|--(prefix|cwd|dir|directory|project|find-links))$/;

/** Returns how the output of `pipeline` depends on the repository's files. */
export async function classifyPipeline(
  { commands }: ShellPipeline,
  context: SetupCommandContext,
): Promise<SetupCommandEffect> {
  const [first, ...filters] = commands;
  if (!first || commands.some(({ inputFiles }) => inputFiles.length > 0)) return UNKNOWN_EFFECT;
  const isDownload = /^(curl|wget)$/.test(getProgramName(first));
  const isFilter = (command: SimpleCommand): boolean => {
    const program = getProgramName(command);
    const isInstaller = isDownload && /^(ba)?sh$/.test(program);
    const isRecursive =
      program === "grep" && command.words.some((word) => /^-\w*[rR]|^--recursive/.test(word));
    return (
      (isInstaller || FILTER_PROGRAM.test(program) || FILE_PROGRAM.test(program)) &&
      !isRecursive &&
      !mayNameTrackedPath(command, context)
    );
  };
  return filters.every(isFilter) ? classifyCommand(first, context) : UNKNOWN_EFFECT;
}

/** Returns true if `pipeline` may access a path that an earlier build created. */
export function mayAccessBuildOutput({ commands }: ShellPipeline, context: SetupCommandContext): boolean {
  const isInWorkTree = (word: string): boolean => resolveRepositoryPath(context, word) !== null;
  const hasUntrackedParent = (word: string): boolean =>
    !/^-|:/.test(word) && isUntrackedDirectory(posix.dirname(word), context);
  // Only a command that needs no network can be repeated, so a download stays after the build only if it must.
  const isOffline = commands.some((command) => OUTPUT_PROGRAM.test(getProgramName(command)));
  return (
    !isHomeCleanup(commands) &&
    commands.some((command) => {
      const program = getProgramName(command);
      const words = command.words.flatMap((word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word);
      const outputs = [
        ...command.outputFiles,
        ...(/^(tee|curl|wget)$/.test(program) || words[1] === "clone" ? words.slice(1) : []),
      ].filter((word) => !word.startsWith("-"));
      return (
        /^(cat|cp|mv|ln|tar|unzip|gunzip|chmod|sha256sum|rm|mkdir|touch)$/.test(program) ||
        outputs.some(
          isOffline
            ? (word): boolean => isInWorkTree(word) || word.includes("/site-packages/")
            : hasUntrackedParent,
        ) ||
        words.some(
          (word, index) =>
            DIRECTORY_OPTION.test(words[index - 1] ?? "") &&
            !word.includes(":") &&
            isUntrackedDirectory(word, context),
        )
      );
    })
  );
}

/** Returns true if `word` is in the work tree, and is not a directory of the base commit. */
export function isUntrackedDirectory(word: string, context: SetupCommandContext): boolean {
  const path = resolveRepositoryPath(context, word);
  return path !== null && !context.base.layer.hasDirectory(path);
}

/** Such a command typically deletes a credentials file, which must not remain in the dependency layers. */
function isHomeCleanup(commands: SimpleCommand[]): boolean {
  return commands.every(({ words }) => /^rm( -f)?( (~|\$HOME)\/\.\S+)+$/.test(words.join(" ")));
}

function classifyCommand(
  command: SimpleCommand,
  context: SetupCommandContext,
): SetupCommandEffect | Promise<SetupCommandEffect> {
  const { words } = command;
  const program = getProgramName(command);
  const line = [program, ...words.slice(1)].join(" ");
  const isRepositoryProgram = words[0]?.includes("/") === true && isTrackedPath(words[0], context);
  if (isRepositoryProgram && program !== "mvnw") return UNKNOWN_EFFECT;
  if (line === "env" || DEPENDENCY_COMMANDS.some((pattern) => pattern.test(line))) return DEPENDENCIES_ONLY;
  if (OUTPUT_PROGRAM.test(program)) return hasUnquotedGlob(command) ? UNKNOWN_EFFECT : DEPENDENCIES_ONLY;
  if (FILE_PROGRAM.test(program))
    return mayNameTrackedPath(command, context)
      ? (COPY_COMMAND.test(line) && classifyCopyCommand(command, context)) || UNKNOWN_EFFECT
      : DEPENDENCIES_ONLY;
  if (/^(npm|pnpm|yarn|bun)$/.test(program)) return classifyNodeCommand(command, context);
  if (/^pip[\d.]*$/.test(program)) return classifyPipCommand(command, 1, context);
  if (/^python[\d.]* -m pip /.test(line)) return classifyPipCommand(command, 3, context);
  if (program === "uv") return classifyUvCommand(command, context);
  if (program === "poetry") return classifyPoetryCommand(command, context);
  return UNKNOWN_EFFECT;
}

/** Returns null unless each operand in the work tree is a literal path of a regular file or of a new file. */
function classifyCopyCommand(
  command: SimpleCommand,
  context: SetupCommandContext,
): SetupCommandEffect | null {
  const { layer } = context.base;
  const operands = [...command.words.slice(1), ...command.outputFiles]
    .map((word) => word.replace(/^--[\w-]+=/, ""))
    .filter((word) => !/^--?[\w-]*$/.test(word));
  if (hasUnquotedGlob(command) || operands.some((word) => word.startsWith("-") || hasVariable(word)))
    return null;
  const paths = operands.flatMap((word) => resolveRepositoryPath(context, word) ?? []);
  const isFileOrNew = (path: string): boolean =>
    layer.stat(path)?.isFile() ?? !listParentPaths(path).some((parent) => layer.hasFile(parent));
  return paths.every(isFileOrNew) ? { kind: "files", paths } : null;
}

function hasVariable(word: string): boolean {
  return word.replace(/^\$\{?HOME/, "").includes("$");
}

function getProgramName({ words }: SimpleCommand): string {
  return posix.basename(words[0] ?? "");
}

function hasUnquotedGlob({ rawWords }: SimpleCommand): boolean {
  return rawWords.some((word) => !word.includes("://") && /[*?[]/.test(word.replace(/'[^']*'|"[^"]*"/g, "")));
}

function mayNameTrackedPath(command: SimpleCommand, context: SetupCommandContext): boolean {
  const isDownload = /^(curl|wget)$/.test(getProgramName(command));
  const operands = command.words.slice(1).map((word) => word.replace(/^(--[\w-]+=|@|file:\/\/)/, ""));
  return (
    hasUnquotedGlob(command) ||
    operands.some((word) => (!isDownload && hasVariable(word)) || isTrackedPath(word, context))
  );
}

function isTrackedPath(word: string, context: SetupCommandContext): boolean {
  const path = resolveRepositoryPath(context, word);
  if (path === null || word === "") return false;
  // Any path whose first component is tracked, since that component may be a symlink.
  return context.base.layer.stat(path.split("/")[0] ?? path) !== undefined;
}
