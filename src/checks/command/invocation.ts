import { posix } from "node:path";
import type { CheckOutcome } from "../../core/outcome.ts";
import type { Check } from "../../core/plan.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { createBlockedOutcome, type CheckContext } from "../context.ts";
import { getMetricsPath } from "../kinds/metric.ts";
import { formatCommandName, NOT_FOUND_EXIT_CODE } from "./messages.ts";

const NOT_FOUND_PATTERN =
  /^(?:(?:\/bin\/)?(?:ba)?sh: (?:line )?\d+|make(?:\[\d+\])?): ([^/\n]+): (?:(?:command )?not found|No such file or directory)$/im;
const MISSING_PROGRAM_MESSAGE = "loopwright: no such program";

/** A check's command, translated to a shell line. */
export interface CommandInvocation {
  /** The command as summaries show it. */
  name: string;
  line: string;
  expectedExitCode: number;
  /** The metrics file to read after the command exits. */
  metricsPath?: string;
  /**
   * Returns a `blocked` outcome if the command failed because a program or script is missing, and otherwise
   * null.
   */
  detectMissingProgram: (
    exitCode: number,
    output: string,
  ) => Promise<CheckOutcome | null> | CheckOutcome | null;
}

/** Returns a `blocked` outcome if `command.script` is not a regular file of the tree. */
export async function buildInvocation(
  command: Check<"command">["command"],
  context: CheckContext,
): Promise<CommandInvocation | CheckOutcome> {
  if ("argv" in command) return buildArgvInvocation(command.argv, command.expectedExit, context);
  if ("run" in command) return buildShellInvocation(formatCommandName(command.run), command.run, context);
  const path = command.script;
  const script = await context.store.git.readBlob(context.candidate.tree, path, "file");
  if (!script) {
    return createBlockedOutcome(
      "missing_script",
      `The script ${path} is not a regular file of the base commit. Commit it, or correct the path.`,
    );
  }
  const interpreter = parseShebang(script) ?? '"${BASH:-sh}" -e';
  return buildShellInvocation(path, `${interpreter} ${quoteShellWord(`./${path}`)}`, context);
}

function buildShellInvocation(name: string, line: string, context: CheckContext): CommandInvocation {
  return {
    name,
    line,
    expectedExitCode: 0,
    async detectMissingProgram(exitCode, output): Promise<CheckOutcome | null> {
      const program = findMissingProgram(exitCode, output);
      return program && !(await isCausedByChange(program, line, context))
        ? createCommandNotFoundOutcome(program, output)
        : null;
    },
  };
}

async function buildArgvInvocation(
  argv: string[],
  expectedExitCode: number,
  { plan, candidate, store }: CheckContext,
): Promise<CommandInvocation> {
  const [program = ""] = argv;
  const directory = plan.iteration?.directory ?? "";
  const metricsPath = getMetricsPath(plan);
  const scriptPath = posix.join(directory, program);
  const isRepositoryPath = program.includes("/") && !/^(\/|\.\.\/)/.test(scriptPath);
  const script = isRepositoryPath ? await store.git.readBlob(candidate.tree, scriptPath, "file") : null;
  const interpreter = script && parseShebang(script);

  const lines: string[] = [];
  // Metrics that an agent wrote must not be mistaken for the command's output.
  if (candidate.changes.some(({ path }) => path === metricsPath))
    lines.push(`rm -f ${quoteShellWord(metricsPath)}`);
  lines.push(`cd ${quoteShellWord(`./${directory}`)}`);
  if (!script) {
    lines.push(
      `command -v -- ${quoteShellWord(program)} >/dev/null || { echo ${MISSING_PROGRAM_MESSAGE}; exit ${NOT_FOUND_EXIT_CODE}; }`,
    );
  }
  lines.push(`${interpreter ?? "exec"} ${argv.map(quoteShellWord).join(" ")}`);

  return {
    name: formatCommandName(argv.join(" ")),
    line: lines.join("\n"),
    expectedExitCode,
    metricsPath,
    detectMissingProgram(exitCode, output): CheckOutcome | null {
      if (exitCode !== NOT_FOUND_EXIT_CODE || output.trim() !== MISSING_PROGRAM_MESSAGE) return null;
      return program.includes("/") && !program.startsWith("/")
        ? createBlockedOutcome(
            "missing_script",
            `The script ${scriptPath} is not a file of the tree. Commit it, or correct the path.`,
          )
        : createCommandNotFoundOutcome(program, "");
    },
  };
}

function createCommandNotFoundOutcome(program: string, detail: string): CheckOutcome {
  const remedy =
    "Install it in an earlier workflow step or in the task's setup, add its directory to `mounts`, or use an image that has it.";
  return createBlockedOutcome("command_not_found", `The sandbox has no \`${program}\`. ${remedy}`, {
    detail,
  });
}

/**
 * The interpreter is invoked explicitly, because a file committed from Windows or the web has no executable
 * bit.
 */
function parseShebang(script: Buffer): string | undefined {
  return /^#!(.+)/.exec(script.toString())?.[1];
}

function findMissingProgram(exitCode: number, output: string): string | undefined {
  // Make exits with its own code, and prints the exit code of the recipe.
  if (exitCode !== NOT_FOUND_EXIT_CODE && !output.includes(`] Error ${NOT_FOUND_EXIT_CODE}`))
    return undefined;
  return NOT_FOUND_PATTERN.exec(output)?.[1];
}

/**
 * Returns true if the Candidate's diff adds or removes a mention of `program`, so that the agent can fix the
 * failure. If `line` itself names `program`, only a removal counts.
 */
async function isCausedByChange(
  program: string,
  line: string,
  { store, candidate }: CheckContext,
): Promise<boolean> {
  const word = `\\b${RegExp.escape(program)}\\b`;
  const sign = new RegExp(word).test(line) ? "-" : "[+-]";
  const patch = await store.createPatch(store.base.tree, candidate.tree, { binary: false });
  return new RegExp(`^${sign}(?![+-]{2} ).*${word}`, "m").test(patch.toString());
}
