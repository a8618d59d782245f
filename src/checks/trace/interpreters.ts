import { posix } from "node:path";
import {
  listOptionValues,
  NON_TEST_PROGRAM,
  OPAQUE_PROGRAM,
  parseArguments,
  type TraceContext,
  type Tracer,
} from "./context.ts";
import { isPackageEntryPoint, traceNodeRun } from "./package-scripts.ts";
import { classifyProgram, createRunnerProgram } from "./programs.ts";
import {
  findImports,
  findSpawnedScripts,
  listLocalModuleCandidates,
  listModuleCandidates,
  listPythonCandidates,
} from "./references.ts";
import { hasToolingPath, isExecutedHelper, isImportedHelper } from "./script-roles.ts";
import { addCandidates, followImports, traceSettings } from "./settings.ts";
import { resolveWordPath } from "./shell-variables.ts";
import { findExistingFile, resolveFile } from "./tree-view.ts";

// Follows a shell, Node or Python into the script that it runs.

const NODE_LOAD_OPTION =
  /^(-r|--(require|import|(experimental-)?loader|test-reporter|test-global-setup|env-file(-if-exists)?|tsconfig|project))$/;
const NODE_VALUE_OPTION = new RegExp(
  `^(-[epC]|--(eval|print|run|conditions|test-(name-pattern|reporter-destination|concurrency|timeout)))$|${NODE_LOAD_OPTION.source}`,
);

export function traceShellProgram(tracer: Tracer, args: readonly string[], context: TraceContext): void {
  const parsed = parseArguments(args, /^-\w*o$/, 1);
  const [operand, ...parameters] = parsed.operands;
  if (listOptionValues(parsed, /^-n$/).length > 0) tracer.addProgram(NON_TEST_PROGRAM);
  else if (operand === undefined) tracer.addProgram(OPAQUE_PROGRAM);
  else if (listOptionValues(parsed, /^-[a-z]*c[a-z]*$/).length > 0)
    tracer.enter(`shell ${operand}`, () =>
      tracer.traceShell(operand, { ...context, parameters: parameters.slice(1) }),
    );
  else traceExecutable(tracer, operand, parameters, "sh", context);
}

export function traceNode(tracer: Tracer, args: readonly string[], context: TraceContext): void {
  const parsed = parseArguments(args, NODE_VALUE_OPTION, 1);
  for (const specifier of listOptionValues(parsed, NODE_LOAD_OPTION))
    traceSettings(tracer, listLocalModuleCandidates(context.directory, specifier), context);
  const hasOption = (pattern: RegExp): boolean => listOptionValues(parsed, pattern).length > 0;
  const [script, ...parameters] = parsed.operands;
  const scriptNames = listOptionValues(parsed, /^--run$/);
  if (scriptNames.length > 0) traceNodeRun(tracer, [...scriptNames, ...parsed.operands], context);
  else if (hasOption(/^--test$/))
    tracer.addProgram(context.isCertain ? createRunnerProgram("node:test") : OPAQUE_PROGRAM);
  else if (hasOption(/^(-[cv]|--(check|version))$/)) tracer.addProgram(NON_TEST_PROGRAM);
  else if (script === undefined || hasOption(/^(-[ep]|--(eval|print))$/))
    traceInlineCode(tracer, args, context);
  else if (script.includes("node_modules/")) tracer.traceWords(parsed.operands, context);
  else traceExecutable(tracer, script, parameters, "node", context);
}

export function tracePython(tracer: Tracer, args: readonly string[], context: TraceContext): void {
  const words = args.flatMap((word) => /^(-m)(\w.*)$/.exec(word)?.slice(1) ?? word);
  const parsed = parseArguments(words, /^(-[WX]|--(source|rcfile|omit|include))$/, 1);
  const [operand, ...parameters] = parsed.operands;
  if (operand === undefined || listOptionValues(parsed, /^-\w*c$/).length > 0)
    traceInlineCode(tracer, args, context);
  else if (listOptionValues(parsed, /^-\w*m$/).length === 0)
    traceExecutable(tracer, operand, parameters, "python", context);
  else {
    const isKnown = classifyProgram(operand, parameters) !== OPAQUE_PROGRAM || operand === "coverage";
    const path = isKnown
      ? undefined
      : findExistingFile(tracer.view, listPythonCandidates(context.directory, operand));
    if (path === undefined) {
      tracer.traceWords(parsed.operands, context);
      return;
    }
    // A top-level package that runs as a module is the program, unless its path says otherwise.
    const moduleContext = { ...context, isOutputCaptured: true };
    traceExecutable(tracer, posix.relative(context.directory, path), parameters, "python", moduleContext);
  }
}

function traceInlineCode(tracer: Tracer, args: readonly string[], context: TraceContext): void {
  const code = args.join(" ");
  const mayRunTests = /test|jest|mocha|child_process|subprocess|os\.system|^-?$/.test(code);
  tracer.addProgram(mayRunTests ? OPAQUE_PROGRAM : NON_TEST_PROGRAM);
  for (const candidates of findImports(posix.join(context.directory, "-"), code, context.directory)) {
    traceSettings(tracer, candidates.filter(hasToolingPath), context);
  }
}

/** `interpreter` is null if the file is executed directly. */
export function traceExecutable(
  tracer: Tracer,
  word: string,
  parameters: readonly string[],
  interpreter: string | null,
  context: TraceContext,
): void {
  if (word.startsWith("/")) {
    tracer.addProgram(OPAQUE_PROGRAM);
    return;
  }
  // An unknown prefix is usually the repository's root, or the directory of the calling script.
  const relativePath = word.replace(/^\$[^/]*\//, "");
  const callerDirectory = context.origin.kind === "file" ? posix.dirname(context.origin.path) : ".";
  const directories = relativePath === word ? [context.directory] : [callerDirectory, context.directory, "."];
  const candidates = directories.flatMap((directory) =>
    interpreter === "node"
      ? listModuleCandidates(".", resolveWordPath(directory, relativePath))
      : resolveWordPath(directory, relativePath),
  );
  const path = findExistingFile(tracer.view, candidates);
  if (path === undefined) {
    tracer.addProgram(OPAQUE_PROGRAM);
    return;
  }

  const isHelper =
    tracer.definitions.has(path) ||
    (isExecutedHelper(path, context) && !isPackageEntryPoint(tracer.view, path));
  if (isHelper) addCandidates(tracer, candidates, path);
  const { text, paths } = resolveFile(tracer.view, path);
  const realPath = paths.at(-1) ?? path;
  const isShell = interpreter ? interpreter === "sh" : /^(?!#!)|^#!.*\b(ba|da|z)?sh\b/.test(text ?? "");
  if (isShell && !text?.includes("\0")) {
    const variables = new Map([...context.variables, ["0", posix.relative(context.directory, path)]]);
    const origin = { kind: "file", path: realPath } as const;
    tracer.enter(`file ${path}`, () =>
      tracer.traceShell(text ?? "", { ...context, variables, origin, parameters }),
    );
    return;
  }
  const runner = /["']node:test["']/.test(text ?? "")
    ? "node:test"
    : /^\s*unittest\.main\(/m.test(text ?? "")
      ? "unittest"
      : null;
  // Such a file may do anything besides running its tests.
  tracer.addProgram(runner && context.isCertain ? createRunnerProgram(runner, false) : OPAQUE_PROGRAM);
  if (!isHelper || !tracer.readsSettings) return;
  followImports(tracer, realPath, context);
  const fileContext = { ...context, origin: { kind: "file", path: realPath }, isCertain: false } as const;
  for (const script of findSpawnedScripts(realPath, text ?? "", context.directory)) {
    if (tracer.definitions.has(script) || !isImportedHelper(script, realPath)) continue;
    traceExecutable(
      tracer,
      posix.relative(context.directory, script),
      [],
      script.endsWith("sh") ? "sh" : "node",
      fileContext,
    );
  }
}
