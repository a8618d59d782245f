import { posix } from "node:path";
import type { ToolCall } from "@earendil-works/pi-ai";
import { WORK_TREE } from "../../sandbox/restrictions.ts";

/** Bounds the lookups for a command with a long here-document. */
const MAX_PATH_COUNT = 100;
const WORD_SEPARATOR_PATTERN = /[\s;&|()<>=,:"'`]+/;
/** Matches a word after which even a name without a slash is a directory. */
const DIRECTORY_PREFIX_PATTERN = /^(?:ls|find|tree|-C|--(?:prefix|cwd|dir|directory))$/;

/**
 * Returns the repository paths that `call` names, relative to the root. A command's paths are a guess from its
 * words, since a shell can compute any path.
 */
export function listToolCallPaths({ arguments: { path, command, code } }: ToolCall): string[] {
  const script = command ?? code;
  const containerPaths = [
    ...(typeof path === "string" ? [posix.resolve(WORK_TREE, path)] : []),
    ...(typeof script === "string" ? listScriptPaths(script) : []),
  ];
  return [...new Set(containerPaths)]
    .filter((containerPath) => containerPath.startsWith(`${WORK_TREE}/`))
    .slice(0, MAX_PATH_COUNT)
    .map((containerPath) => containerPath.slice(WORK_TREE.length + 1));
}

function listScriptPaths(script: string): string[] {
  let directory = WORK_TREE;
  return script.split(WORD_SEPARATOR_PATTERN).flatMap((word, index, words) => {
    const previousWord = words[index - 1] ?? "";
    if (previousWord === "cd" || previousWord === "pushd")
      return (directory = posix.resolve(directory, word));
    if (!word.includes("/") && !DIRECTORY_PREFIX_PATTERN.test(previousWord)) return [];
    // A `cd` in a subshell does not apply to the words after that subshell.
    return [posix.resolve(directory, word), posix.resolve(WORK_TREE, word)];
  });
}
