import { posix } from "node:path";
import { classifyPrograms } from "../../checks/command/test-command.ts";
import { traceCommand } from "../../checks/trace/trace.ts";
import type { TreeView } from "../../checks/trace/tree-view.ts";
import { createGlobMatcher } from "../../util/glob.ts";
import { CONFIG_DIRECTORY } from "../paths.ts";
import type { StarterTask } from "./task.ts";

export const ISSUE_TASK_NAME = "implement";
export const ISSUE_TASK_PATH = `${CONFIG_DIRECTORY}/${ISSUE_TASK_NAME}.yaml`;
export const ISSUE_TASK_LABEL = "loopwright";

const ISSUE_TASK_GOAL =
  "Implement what the issue asks for. Add tests that fail without the change, and follow the repository's conventions, " +
  "including those for its changelog.";

/** Changelog files, and the fragment directories of Changesets, towncrier, scriv, reno and Changie. */
const CHANGELOG_GLOBS = [
  "**/{CHANGELOG,Changelog,ChangeLog,changelog}.{md,rst,txt}",
  "{CHANGELOG,ChangeLog,CHANGES,HISTORY,NEWS}",
  "{CHANGES,Changes,HISTORY,History,NEWS,RELEASES}.{md,rst,txt}",
  ".changeset",
  ".changes",
  "changelog.d",
  "{changelog,changes,news}/*.{md,rst}",
  "**/newsfragments/**",
  "releasenotes/notes",
];
const CHANGELOG_SETTINGS_GLOBS = [".changeset/*.{json,js,cjs,mjs,ts}"];

/** The files besides the sources that a new feature changes: its docs, its declarations and the entry point. */
const INTERFACE_GLOBS = [
  "**/{README,Readme,readme}.{md,markdown,rst}",
  "{doc,docs}/**/*.{md,mdx,rst}",
  "index.{js,mjs,cjs,ts}",
  "*.d.{ts,mts,cts}",
  "{types,typings}/**/*.{ts,mts,cts}",
  "include/**/*.{h,hpp}",
];

/** Matches a script that has the name of a test, but runs the tests. */
const TEST_SCRIPT_PATTERN =
  /^(?:(?:scripts?|tools?|ci|bin)\/tests?(?:-[\w-]+)?(?:\.\w+)?|tests?(?:[-_][\w-]+)?\.sh)$/;

/**
 * Returns the task that implements an issue. It has the setup and check of `fixTask`, and may also write the tests
 * that `fixTask` protects. `files` are the repository's committed files. If `hasWritableFlag` is true, only tests and
 * the changelog are added to the user's globs.
 */
export function buildIssueTask(
  fixTask: StarterTask,
  files: readonly string[],
  hasWritableFlag = false,
): StarterTask {
  const hasMatch = (glob: string): boolean => files.some(createGlobMatcher([glob]));
  // `conftest.py` decides which tests pytest runs, and a writable glob that names it would lift its guard.
  const testGlobs = fixTask.scope.protected
    .filter((glob) => !glob.endsWith("/conftest.py"))
    // A protected glob covers the contents of a directory that it matches, and a writable one does not.
    .flatMap((glob) =>
      /[*.]/.test(posix.basename(glob)) ? [glob, ...[`${glob}/**/*`].filter(hasMatch)] : `${glob}/**`,
    );
  const isWritable = createGlobMatcher(fixTask.scope.writable);
  const otherFiles = hasWritableFlag ? [] : files.filter((path) => !isWritable(path));
  const writable = [
    ...fixTask.scope.writable,
    ...testGlobs,
    ...CHANGELOG_GLOBS.filter(hasMatch),
    ...INTERFACE_GLOBS.filter((glob) => otherFiles.some(createGlobMatcher([glob]))),
  ];
  // A writable glob that names tests lifts the guard of a check's script that it matches.
  const testScripts = files
    .filter((path) => TEST_SCRIPT_PATTERN.test(path))
    .filter(createGlobMatcher(testGlobs));
  return {
    ...fixTask,
    name: ISSUE_TASK_NAME,
    goal: ISSUE_TASK_GOAL,
    scope: {
      writable: [...new Set(writable)],
      protected: [...CHANGELOG_SETTINGS_GLOBS.filter(hasMatch), ...testScripts],
    },
  };
}

/** Returns true if the shell line `run` is one recognised test runner, so that its test results explain its exit code. */
export function canAllowExistingFailures(run: string, view: TreeView): boolean {
  const { programs } = traceCommand({ run }, view, { argvDirectory: "", readsSettings: false });
  return classifyPrograms(programs).isSingleRunner;
}
