import { posix } from "node:path";
import { isTestPath } from "../../core/test-paths.ts";
import type { TraceContext } from "./context.ts";

// Distinguishes the scripts that define a check from the program under change, which must stay writable.

const TOOL_DIRECTORY =
  /(^|\/)(\.?ci|_?scripts?|tools?|tooling|hack|tasks|devtools|build-aux|\.husky|\.config)\//i;
const SOURCE_DIRECTORY = /(^|\/)(src|source|lib|app|cmd|pkg|internal|dist|build|out|target)\//;
const TEST_NAME = /(^|[._-]|run)(test|spec)s?([._-]|$)/i;
const CHECK_NAME = /(^|[._-]|run|type)(checks?|verify|validate|lint|ci|e2e|smoke|harness)([._-]|$)/i;
const HELPER_NAME = /^(run|runner|helpers?|common|env)(\.|$)/;
const ENTRY_POINT_NAME = /^(index|main|cli|app|server|manage|__main__)(\.|$)/;

/** Returns true if the path alone says that the file is tooling. */
export function hasToolingPath(path: string): boolean {
  const name = posix.basename(path);
  const sourceIndex = path.search(SOURCE_DIRECTORY);
  const toolIndex = path.search(TOOL_DIRECTORY);
  const isInToolDirectory = toolIndex >= 0 && (sourceIndex < 0 || toolIndex < sourceIndex);
  // `tools/<name>/src` has the sources of a package.
  if (isInToolDirectory && !/(^|\/)tools\/[^/]+\/src\//.test(path)) return true;
  return isTestPath(path) || TEST_NAME.test(name) || (sourceIndex < 0 && CHECK_NAME.test(name));
}

/** Returns true if `path`, which a command executes in `context`, is part of the check. */
export function isExecutedHelper(path: string, { origin, isOutputCaptured }: TraceContext): boolean {
  const name = posix.basename(path);
  if (origin.kind === "file") {
    const isNamedAsHelper = CHECK_NAME.test(name) || HELPER_NAME.test(name);
    return isImportedHelper(path, origin.path) || (isNamedAsHelper && !SOURCE_DIRECTORY.test(path));
  }
  if (hasToolingPath(path)) return true;
  // A command that compares a script's output is testing that script.
  const isProgram =
    isOutputCaptured ||
    SOURCE_DIRECTORY.test(path) ||
    /(^|\/)bin\//.test(path) ||
    ENTRY_POINT_NAME.test(name);
  return origin.kind === "entry" && !isProgram;
}

/** Returns true if `path`, which the check's script `importer` loads, is part of the check too. */
export function isImportedHelper(path: string, importer: string): boolean {
  if (isTestPath(path) || TEST_NAME.test(posix.basename(path))) return true;
  const directory = posix.dirname(importer);
  // In a package's root, the files beside a script are usually the code under test.
  const isBesideImporter =
    path.startsWith(`${directory}/`) && (TOOL_DIRECTORY.test(importer) || /(^|\/)configs?\//.test(importer));
  if (isBesideImporter) return hasToolingPath(path) || !SOURCE_DIRECTORY.test(path);
  // What a test loads from elsewhere is the code under test, even in a directory of scripts.
  if (isTestPath(`${directory}/`) || !TOOL_DIRECTORY.test(path)) return false;
  const toolParent = path.slice(0, path.search(TOOL_DIRECTORY));
  return (toolParent === "" || importer.startsWith(`${toolParent}/`)) && hasToolingPath(path);
}
