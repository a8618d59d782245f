import type { Candidate } from "../../core/candidate.ts";
import { isTestPath } from "../../core/test-paths.ts";
import type { GitObjectStore } from "../../workspace/git/object-store.ts";

const IMPORT_PATTERN = /^\s*(import\b|from \S+ import\b|use [\w:]+|(const|let|var) .*\brequire\()/;
const DECLARATION_PATTERN =
  /^\s*((it|test|describe|suite|context)\b[.\w]*[(`]|(async )?def |func |fn |class |@\w*Test\b|#\[(\w+::)*test\b)/;
/** What inserted lines need in order to disable the assertions around them. */
const CONTROL_FLOW_PATTERN =
  /\b(return|continue|break|try|if|skip\w*|xfail|ignore|disabled|only|exit)\b|\/\*|"""/i;
const MAX_FILE_COUNT = 200;
const MAX_REWRITTEN_LINES = 10;

/** Returns the modified test files of `candidate` in which every edit adds a test, an assertion or an import. */
export async function findExtendedTestPaths(
  { changes, tree }: Candidate,
  store: GitObjectStore,
): Promise<string[]> {
  const paths = changes
    .filter(({ path, before, after }) => before?.mode === after?.mode && isTestPath(path))
    .slice(0, MAX_FILE_COUNT)
    .map(({ path }) => path);
  if (paths.length === 0) return [];
  const options = ["-r", "--patch", "--unified=0", "--no-renames", store.base.tree, tree];
  const patch = await store.git.runForText(["--literal-pathspecs", "diff-tree", ...options, "--", ...paths]);
  // `changes` comes from `diff-tree` too, so the two have the same order.
  const filePatches = `\n${patch}`.split("\ndiff --git ").slice(1);
  return paths.filter((_, index) => {
    const hunks = filePatches[index]?.split(/\n@@[^\n]*/).slice(1) ?? [];
    return hunks.length > 0 && hunks.every(isAddition);
  });
}

function isAddition(hunk: string): boolean {
  const getLines = (sign: string): string[] =>
    hunk.split("\n").flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
  const addedLines = getLines("+");
  // A line is rewritten, and yet kept, if it gains a trailing comma, a final newline or more imported names.
  const isKept = (line: string): boolean =>
    addedLines.some((addedLine) =>
      IMPORT_PATTERN.test(line)
        ? listWords(line).isSubsetOf(listWords(addedLine))
        : addedLine.trim().replace(/,$/, "") === line.trim().replace(/,$/, ""),
    );
  const removedLines = getLines("-").filter((line) => line.trim());
  if (removedLines.length > MAX_REWRITTEN_LINES || !removedLines.every(isKept)) return false;
  const declarationIndex = addedLines.findIndex((line) => DECLARATION_PATTERN.test(line));
  const outsideLines = declarationIndex < 0 ? addedLines : addedLines.slice(0, declarationIndex);
  return !outsideLines.some((line) => CONTROL_FLOW_PATTERN.test(line));
}

function listWords(line: string): Set<string> {
  return new Set(line.match(/[\w./@-]+/g));
}
