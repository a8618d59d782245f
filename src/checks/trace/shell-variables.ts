import { posix } from "node:path";
import type { TraceContext } from "./context.ts";

const VARIABLE = /\$(?:(\w+)|\{(\w+)(?:\[0\])?(?::?[-=]([^}]*))?\})/g;
const DIRNAME = /\$\(dirname (?:-- )?([^()$]*)\)|`dirname ([^`$]*)`/g;
const CHANGED_DIRECTORY =
  /\$\((?:cd (?:-[P-] )?([^\s()$;]+)[^()]*pwd[^()]*|(?:realpath|readlink -f) ([^()$]*))\)/g;
/** Stands for the absolute path of the repository in a variable's value. */
const ROOT_PREFIX = "<root>";
const MAX_VALUE_LENGTH = 4096;

/** Expands known variables, and the idioms for a script's own directory. Anything else keeps its `$`. */
function expandText(text: string, { variables, parameters, directory }: TraceContext): string {
  const getValue = (name: string): string | undefined => {
    if (name === "PWD") return ".";
    if (/^[1-9]$/.test(name)) return parameters[Number(name) - 1];
    return variables.get(name === "BASH_SOURCE" ? "0" : name);
  };
  return text
    .replace(/\$\{0%\/\*\}/g, "$$(dirname $$0)")
    .replace(VARIABLE, (match, bare?: string, braced?: string, fallback?: string) => {
      return getValue(bare ?? braced ?? "") ?? fallback ?? match;
    })
    .replace(DIRNAME, (_, path?: string, quoted?: string) => posix.dirname(path ?? quoted ?? ""))
    .replace(CHANGED_DIRECTORY, (_, target?: string, path?: string) => target ?? path ?? "")
    .replaceAll("$(pwd)", ".")
    .replaceAll("$(git rev-parse --show-toplevel)", posix.relative(directory, ".") || ".")
    .slice(0, MAX_VALUE_LENGTH);
}

/** Returns the words to which `word` expands. `rawWord` is its source text, with quotes. */
export function expandVariables(word: string, rawWord: string, context: TraceContext): string[] {
  if (!/[$`]/.test(word) || rawWord.startsWith("'")) return [word];
  if (/^\$([@*]|\{[@*]\})$/.test(word)) return [...context.parameters];
  const expanded = expandText(word.replaceAll('"', ""), context);
  return rawWord.includes('"') || expanded.includes("$(") ? [expanded] : (expanded.match(/\S+/g) ?? []);
}

/** Returns `context` with the `NAME=value` elements of `words` applied. */
export function assignVariables(words: readonly string[], context: TraceContext): TraceContext {
  const variables = new Map(context.variables);
  for (const word of words) {
    const [, name, value = ""] = /^(\w+)=([^]*)/.exec(word) ?? [];
    if (!name) continue;
    const expanded = expandText(value.replace(/["']/g, ""), { ...context, variables });
    // A computed path is absolute in the shell. Here it would be relative to a directory that `cd` can change.
    if (/\$\(|`|\$\{?PWD/.test(value) && !expanded.includes("$"))
      variables.set(name, `${ROOT_PREFIX}/${resolveWordPath(context.directory, expanded)}`);
    else variables.set(name, expanded);
  }
  return { ...context, variables };
}

/** Returns the repository path that `word` names in `directory`. */
export function resolveWordPath(directory: string, word: string): string {
  return word.startsWith(ROOT_PREFIX)
    ? posix.join(".", word.slice(ROOT_PREFIX.length))
    : posix.join(directory, word);
}
