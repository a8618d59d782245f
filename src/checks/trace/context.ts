import type { TreeView } from "./tree-view.ts";

/** Where a command runs, and what led to it. */
export interface TraceContext {
  /** The working directory, relative to the repository's root. */
  directory: string;
  variables: ReadonlyMap<string, string>;
  /** What contains the command: the check itself, a `scripts` entry or recipe, or a script file. */
  origin: { kind: "check" | "entry" } | { kind: "file"; path: string };
  /** False if the command may not run, or if its arguments are a guess. */
  isCertain: boolean;
  /** True if the command's output goes to a pipe or a file. */
  isOutputCaptured: boolean;
  /** The positional parameters of the enclosing script. */
  parameters: readonly string[];
}

/** A program at which tracing ends. */
export interface TracedProgram {
  mayRunTests: boolean;
  /** The recognised runner, if it certainly runs. */
  runner: string | null;
  /** False if the program also does work other than running tests, or runs the runner repeatedly. */
  runsOnlyTests: boolean;
}

/** The operations with which a tool's module reports what the tool runs. */
export interface Tracer {
  view: TreeView;
  readsSettings: boolean;
  definitions: ReadonlySet<string>;
  traceShell: (script: string, context: TraceContext) => void;
  traceWords: (words: readonly string[], context: TraceContext) => void;
  /** Records the first of `candidates` that exists as a definition of the command, and follows its references. */
  traceSettings: (candidates: readonly string[], context: TraceContext) => void;
  addDefinition: (path: string) => void;
  addProgram: (program: TracedProgram) => void;
  /** Calls `trace`, unless `key` is already being traced. That ends recursion. */
  enter: (key: string, trace: () => void) => void;
}

export const OPAQUE_PROGRAM: TracedProgram = { mayRunTests: true, runner: null, runsOnlyTests: false };
export const NON_TEST_PROGRAM: TracedProgram = { mayRunTests: false, runner: null, runsOnlyTests: false };

export interface ParsedArguments {
  /** Each option's name, and its value or "". */
  options: [name: string, value: string][];
  operands: string[];
}

/**
 * Splits `words` into options and operands. `valueOption` matches the options that take the next word. Options end at
 * `--`, or after `maxOperandCount` operands.
 */
export function parseArguments(
  words: readonly string[],
  valueOption: RegExp,
  maxOperandCount = Infinity,
): ParsedArguments {
  const parsed: ParsedArguments = { options: [], operands: [] };
  const pending = [...words];
  while (parsed.operands.length < maxOperandCount) {
    const word = pending.shift();
    if (word === undefined || word === "--") break;
    const [, name, value] = /^(-[^=]+)(?:=([^]*))?$/.exec(word) ?? [];
    if (name === undefined) parsed.operands.push(word);
    else parsed.options.push([name, value ?? (valueOption.test(name) ? pending.shift() : "") ?? ""]);
  }
  parsed.operands.push(...pending);
  return parsed;
}

export function listOptionValues({ options }: ParsedArguments, namePattern: RegExp): string[] {
  return options.flatMap(([name, value]) => (namePattern.test(name) ? value : []));
}
