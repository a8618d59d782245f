import { posix } from "node:path";
import type { Check } from "../../core/plan.ts";
import {
  listShellCommands,
  parseScript,
  type ShellNode,
  type SimpleCommand,
} from "../../workspace/setup/shell-parser.ts";
import {
  NON_TEST_PROGRAM,
  OPAQUE_PROGRAM,
  parseArguments,
  type TraceContext,
  type TracedProgram,
  type Tracer,
} from "./context.ts";
import { traceExecutable, traceNode, tracePython, traceShellProgram } from "./interpreters.ts";
import { traceMake } from "./makefile.ts";
import { traceMonorepoRunner, tracePackageManager, traceScriptPatterns } from "./package-scripts.ts";
import { classifyProgram, unwrapCommand } from "./programs.ts";
import { traceRunnerSettings, traceSettings, traceSettingsOptions } from "./settings.ts";
import { assignVariables, expandVariables, resolveWordPath } from "./shell-variables.ts";
import { resolveFile, type TreeView } from "./tree-view.ts";

export interface CommandTrace {
  /** The programs that the command may run, in order. */
  programs: TracedProgram[];
  /** The paths, existing or not, of the scripts and settings that define the command. */
  definitions: Set<string>;
}

const SHELL_PATTERN = /^(ba|da|z)?sh$/;
/** Bounds the work on scripts that call each other many times. */
const MAX_ENTRY_COUNT = 5000;
/** These only configure the shell or compute a path. */
const PREPARATORY_COMMAND = /^(set|unset|umask|ulimit|shopt|dirname|pwd|realpath)$/;
/** The files of the task runners whose lines are mostly shell commands. */
const TASK_FILES = new Map([
  ["just", ["justfile", "Justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["tox", ["tox.ini"]],
]);

export interface TraceOptions {
  /** The working directory of an `argv` command. */
  argvDirectory: string;
  /** If false, no settings or imports are read, and `definitions` is incomplete. */
  readsSettings: boolean;
}

/** Follows `command` through the files of `view`, without running anything. */
export function traceCommand(
  command: Check<"command">["command"],
  view: TreeView,
  { argvDirectory, readsSettings }: TraceOptions,
): CommandTrace {
  const tracer = new CommandTracer(view, readsSettings);
  const context: TraceContext = {
    directory: ".",
    variables: new Map(),
    origin: { kind: "check" },
    isCertain: true,
    isOutputCaptured: false,
    parameters: [],
  };
  if ("run" in command) tracer.traceShell(command.run, context);
  else if ("argv" in command)
    tracer.traceWords(command.argv, { ...context, directory: argvDirectory || "." });
  else {
    tracer.addDefinition(command.script);
    tracer.traceWords([`./${command.script}`], context);
  }
  return { programs: tracer.programs, definitions: tracer.definitions };
}

class CommandTracer implements Tracer {
  readonly view: TreeView;
  readonly programs: TracedProgram[] = [];
  readonly definitions = new Set<string>();
  readonly #activeKeys = new Set<string>();
  readonly readsSettings: boolean;
  /** A shell function's body is traced where it is defined. */
  readonly #functionNames = new Set<string>();
  #entryCount = 0;

  constructor(view: TreeView, readsSettings: boolean) {
    this.readsSettings = readsSettings;
    this.view = view;
  }

  addProgram(program: TracedProgram): void {
    this.programs.push(program);
  }

  addDefinition(path: string): void {
    for (const alias of resolveFile(this.view, path).paths) this.definitions.add(alias);
  }

  traceSettings(candidates: readonly string[], context: TraceContext): void {
    traceSettings(this, candidates, context);
  }

  enter(key: string, trace: () => void): void {
    if (this.#activeKeys.has(key) || ++this.#entryCount > MAX_ENTRY_COUNT) {
      this.addProgram(OPAQUE_PROGRAM);
      return;
    }
    this.#activeKeys.add(key);
    trace();
    this.#activeKeys.delete(key);
  }

  traceShell(script: string, context: TraceContext): void {
    const { pipelines, remainder } = parseScript(script);
    // Control flow can hide or repeat a runner, and only the commands before it certainly run.
    const hasControlFlow = /(^|[\s;])(if|for|while|until|case|function|!)\s|\|\||\(\)|[^&>]&(?![&>])/.test(
      remainder,
    );
    if (hasControlFlow) this.addProgram(NON_TEST_PROGRAM);
    for (const [, name = ""] of script.matchAll(/^[ \t]*(?:function )?([\w-]+) *\(\) *\{/gm))
      this.#functionNames.add(name);
    const certainCount = pipelines.flatMap(({ commands }) => commands).length;
    this.#traceNodes(listShellCommands(script), context, hasControlFlow ? certainCount : Infinity);
  }

  #traceNodes(nodes: readonly ShellNode[], initialContext: TraceContext, certainCount = Infinity): void {
    let context = initialContext;
    for (const [index, node] of nodes.entries()) {
      if (index === certainCount) context = { ...context, isCertain: false };
      if (Array.isArray(node)) this.#traceNodes(node, context);
      else context = this.#traceSimpleCommand(node, context);
    }
  }

  /** Returns the context of the next command. */
  #traceSimpleCommand(command: SimpleCommand, context: TraceContext): TraceContext {
    const words = command.words.flatMap((word, index) =>
      expandVariables(word, command.rawWords[index] ?? "", context),
    );
    const [name, ...args] = words;
    if (name === undefined) return assignVariables(command.assignments, context);
    if (/^(export|readonly|local|declare)$/.test(name)) return assignVariables(command.words, context);
    if (name === "cd" || name === "pushd") {
      const target = args.at(-1) ?? ".";
      // A computed directory is usually the repository's root.
      return {
        ...context,
        directory: /^[$/-]/.test(target) ? "." : resolveWordPath(context.directory, target),
      };
    }
    if (name === "popd") return { ...context, directory: "." };
    const isOutputCaptured = command.outputFiles.some((path) => path !== "/dev/null");
    const isFunctionCall = this.#functionNames.has(name);
    if (!PREPARATORY_COMMAND.test(name) && !isFunctionCall)
      this.traceWords(words, { ...assignVariables(command.assignments, context), isOutputCaptured });
    return context;
  }

  traceWords([program, ...args]: readonly string[], context: TraceContext): void {
    if (program === undefined) return;
    if (/^\w+=/.test(program)) {
      this.traceWords(args, assignVariables([program], context));
      return;
    }
    const nodeOptions = context.variables.get("NODE_OPTIONS")?.split(/\s+/) ?? [];
    traceSettingsOptions(this, "node", nodeOptions, context);
    const isInstalled = /^[/~]|(^|\/)(node_modules|\.?venv)\/|(^|\/)(mvnw|gradlew)$/.test(program);
    if (program.includes("/") && !isInstalled) {
      traceExecutable(this, program, args, null, context);
      return;
    }

    const name = posix.basename(program).replace(/(?<=.)@.*|\.[cm]?js$/, "");
    const wrapped = unwrapCommand(name, args);
    if (wrapped) {
      if (wrapped.addsWork) this.addProgram(NON_TEST_PROGRAM);
      traceSettingsOptions(this, name, args.slice(0, args.length - wrapped.words.length), context);
      this.traceWords(wrapped.words, context);
    } else if (SHELL_PATTERN.test(name) || name === "." || name === "source")
      traceShellProgram(this, args, context);
    else if (name === "eval" || name === "cross-env-shell") this.traceShell(args.join(" "), context);
    else if (name === "trap") this.traceShell(args[0] ?? "", { ...context, isCertain: false });
    else if (/^(node|tsx|ts-node(-esm)?|babel-node|vite-node|jiti|zx)$/.test(name))
      traceNode(this, args, context);
    else if (/^(python[\d.]*|pypy3?)$/.test(name)) tracePython(this, args, context);
    else if (name === "coverage" && args[0] === "run") tracePython(this, args.slice(1), context);
    else if (/^(npm|pnpm|yarn|bun)$/.test(name)) tracePackageManager(this, name, args, context);
    else if (/^g?make$/.test(name)) traceMake(this, args, context);
    else if (/^(turbo|nx|lerna)$/.test(name)) traceMonorepoRunner(this, args, context);
    else if (/^(npm-run-all2?|run-[sp])$/.test(name))
      traceScriptPatterns(this, parseArguments(args, /^--(max-parallel|npm-path)$/).operands, context);
    else if (name === "concurrently") this.#traceConcurrently(args, context);
    else this.#traceInstalledProgram(name, args, context);
  }

  #traceInstalledProgram(name: string, args: readonly string[], context: TraceContext): void {
    const program = classifyProgram(name, args);
    this.addProgram(context.isCertain ? program : { ...program, runner: null });
    traceSettingsOptions(this, name, args, context);
    traceRunnerSettings(this, program.runner, context);

    const operands = args.filter((word) => !word.startsWith("-"));
    const isScriptRun = /^(go|deno) run$/.test(`${name} ${operands[0] ?? ""}`);
    const script = /^(ruby|perl|php|lua|pwsh)$/.test(name)
      ? operands[0]
      : isScriptRun
        ? operands[1]
        : undefined;
    if (script !== undefined) {
      const path = posix.join(context.directory, script);
      const isGoPackage = name === "go" && !path.endsWith(".go");
      traceExecutable(this, isGoPackage ? `${script}/main.go` : script, [], name, context);
    }
    for (const fileName of TASK_FILES.get(name) ?? []) {
      const text = resolveFile(this.view, posix.join(context.directory, fileName)).text ?? "";
      const lines = text
        .replace(/^[ \t]*(?:[@-][ \t]*|cmd:|commands\w* *=)+/gm, "")
        .replaceAll("{toxinidir}", ".");
      // Every task of the file is traced, so only a script's path can show that it belongs to a check.
      this.enter(`tasks ${fileName}`, () => {
        this.traceShell(lines, { ...context, origin: { kind: "check" }, isCertain: false });
      });
    }
  }

  #traceConcurrently(args: readonly string[], context: TraceContext): void {
    for (const line of parseArguments(args, /^(-[ncpsm]|--(names|prefix(-colors)?|success))$/).operands) {
      const pattern = /^(?:npm|pnpm|yarn|bun):(.*)/.exec(line)?.[1];
      if (pattern) traceScriptPatterns(this, [pattern], context);
      else this.traceShell(line, context);
    }
  }
}
