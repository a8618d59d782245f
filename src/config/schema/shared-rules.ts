import { isScalar } from "yaml";
import { validateGlob } from "../../util/glob.ts";
import { validateBranchPrefix, validateBranchName } from "../../util/git-refs.ts";
import { ScopeRules } from "../../core/scope.ts";
import { listItemsWithPointers, type ConfigDocument } from "../document/config-document.ts";

/** Validates the glob or the list of globs at `pointer`, if present. */
export function checkGlobs(document: ConfigDocument, pointer: string): void {
  const value = document.getValue(pointer) as string | string[] | undefined;
  const globs =
    typeof value === "string" ? [[pointer, value] as const] : listItemsWithPointers(pointer, value);
  for (const [childPointer, pattern] of globs) {
    const message = validateGlob(pattern);
    if (message) document.error("CONFIG_SCHEMA", childPointer, message);
  }
}

/** Validates the parameters of the `command.v1` check at `pointer`. */
export function checkCommandParameters(document: ConfigDocument, pointer: string): void {
  const { run, script } = document.getValue(pointer) as { run?: string; script?: string };
  if ((run === undefined) === (script === undefined))
    document.error(
      "CONFIG_SCHEMA",
      pointer,
      "Set exactly one of `run` (a shell command) and `script` (a repository file).",
    );
  checkShellLine(document, `${pointer}/run`);
  checkGlobs(document, `${pointer}/testReport`);
}

/** Validates the `setup` at `pointer`, if present. */
export function checkSetupConfig(document: ConfigDocument, pointer: string): void {
  checkGlobs(document, `${pointer}/rerunOn`);
  for (const childPointer of [pointer, `${pointer}/run`]) checkShellLine(document, childPointer);
}

/** Validates the list of shell lines at `pointer`, if present. */
export function checkShellLines(document: ConfigDocument, pointer: string): void {
  const lines = document.getValue(pointer) as string[] | undefined;
  for (const [linePointer] of listItemsWithPointers(pointer, lines)) checkShellLine(document, linePointer);
}

function checkShellLine(document: ConfigDocument, pointer: string): void {
  const command = document.getValue(pointer);
  if (typeof command !== "string") return;
  if (command.split("\n").every((line) => /^\s*(#|$)/.test(line)))
    document.error(
      "CONFIG_SCHEMA",
      pointer,
      "The command is empty or only comments, so it runs nothing and would always pass. Write a shell command.",
    );
  else if (isFoldedCommandList(document, pointer))
    document.warn(
      "CONFIG_SYNTAX",
      pointer,
      "YAML joins these lines into one command, so only the first runs. Use a literal block scalar (`|`).",
    );
  else if (/\u00a0| [–—]\S| [“‘]/.test(command))
    document.warn(
      "CONFIG_SYNTAX",
      pointer,
      "The command contains a no-break space, a long dash or a curly quote, which a shell treats as part of a word. Replace that character with its ASCII equivalent.",
    );
}

/** Returns true if YAML has folded lines that start with the same program, which are probably separate commands. */
function isFoldedCommandList(document: ConfigDocument, pointer: string): boolean {
  const { node } = document.findNode(pointer);
  if (!isScalar(node) || !node.range || node.type === "BLOCK_LITERAL") return false;
  const source = document.text.slice(node.range[0], node.range[1]);
  return /^(?:>.*\n *)?(\w+) .*[^\s&|;]\r?\n *\1 /.test(source);
}

export function checkScopeConfig(document: ConfigDocument, pointer: string): void {
  for (const key of ["writable", "protected"]) checkGlobs(document, `${pointer}/${key}`);
  const scope = document.getValue(pointer) as { writable: string[]; protected?: string[] };
  const rules = new ScopeRules({
    writable: [],
    protected: (scope.protected ?? []).filter((glob) => !validateGlob(glob)),
    guardsCommands: false,
  });
  for (const [childPointer, pattern] of listItemsWithPointers(`${pointer}/writable`, scope.writable)) {
    // Treated as a path, a glob is protected if every path that it matches is protected.
    if (rules.validateUnprotected(pattern.replace(/^\.\/|\/$/g, "")) !== "is protected") continue;
    document.warn(
      "CONFIG_REFERENCE",
      childPointer,
      "Every path that this glob matches is protected, and `protected` takes precedence over `writable`. Narrow `protected`, or remove this glob.",
    );
  }
}

export function checkBranchNames(document: ConfigDocument, pointer: string): void {
  const validatorsByKey = { targetBranch: validateBranchName, headBranchPrefix: validateBranchPrefix };
  for (const [key, validateName] of Object.entries(validatorsByKey)) {
    const name = document.getValue(`${pointer}/${key}`);
    const message = typeof name === "string" && validateName(name);
    if (message) document.error("CONFIG_SCHEMA", `${pointer}/${key}`, message);
  }
}
