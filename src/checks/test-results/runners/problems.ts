import { posix } from "node:path";
import { WORK_TREE } from "../../../sandbox/restrictions.ts";
import { truncateMiddle } from "../../../util/text.ts";
import type { TestProblem } from "../report.ts";

const MAX_MESSAGE_LENGTH = 4000;
/** `path:line`, or Python's `File "path", line N`. */
const LOCATION_PATTERN = /(?<![\w@.+/-])((?:[\w@.+/-]{1,300})\.[a-z]{1,5})(?::\[?|", line | line )(\d+)/gi;
const DEPENDENCY_PATH_PATTERN = /(?:^|\/)(?:node_modules|site-packages|vendor)\//;

/** Returns a problem with a bounded `message`. */
export function createProblem(message: string, location: string | null = null): TestProblem {
  return { message: truncateMiddle(message.trim(), MAX_MESSAGE_LENGTH), location };
}

/** Resolves the container's `path` against `directory`. Returns null if the result is outside the work tree. */
export function toRepositoryPath(path: string, directory = WORK_TREE): string | null {
  const absolutePath = posix.resolve(WORK_TREE, directory, path);
  return absolutePath.startsWith(`${WORK_TREE}/`) ? absolutePath.slice(WORK_TREE.length + 1) : null;
}

/** Returns the first `path:line` in `text` that is in the work tree and not in a dependency. */
export function findLocation(text: string, directory = WORK_TREE): string | null {
  for (const [, path = "", line] of text.slice(0, 4 * MAX_MESSAGE_LENGTH).matchAll(LOCATION_PATTERN)) {
    const file = toRepositoryPath(path, directory);
    if (file !== null && !DEPENDENCY_PATH_PATTERN.test(file)) return `${file}:${line}`;
  }
  return null;
}

/** Returns true if `character` occurs in `text` more than `maxCount` times. */
export function exceedsCount(text: string, character: string, maxCount: number): boolean {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1))
    if (++count > maxCount) return true;
  return false;
}
