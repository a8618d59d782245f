import { DiagnosticError } from "../../core/diagnostic.ts";
import { detectProjectDirectories, type DetectedProject } from "./detect.ts";
import type { DetectedFormatter } from "./formatter.ts";
import { listFlatSourceGlobs, listLanguageTestGlobs } from "./languages.ts";

export const DEFAULT_GOAL = "Make the failing tests pass.";

/** The detected project settings, overridden by the flags of `init`. */
export interface ScaffoldOptions extends DetectedProject {
  name?: string;
  goal?: string;
  formatter?: DetectedFormatter | null;
  model: { provider: string; id: string };
  /** The action reference for the workflow's `uses`. */
  action: string;
}

/** A task with one agent and one check, independent of the output format. */
export interface StarterTask {
  name: string;
  goal: string;
  scope: { writable: string[]; protected: string[] };
  setup: string | undefined;
  /** The check's shell command. */
  run: string;
}

/** `files` are the repository's committed files. */
export function buildStarterTask(options: ScaffoldOptions, files: string[]): StarterTask {
  const { name, goal, setup, build, test, writable } = options;
  if (!test)
    throw new DiagnosticError(
      "CLI_USAGE",
      "The repository's committed files do not show how it is tested. Give the command with --test.",
    );
  const { sources, outputs, tests } = detectProjectDirectories(files);
  // Build outputs must be writable: a check fails if its build changes files that the agent has not changed.
  const writableGlobs = writable ?? [
    ...(sources.length > 0 ? sources : listFlatSourceGlobs(files)),
    ...(build ? outputs : []),
  ];
  // A task that fixes tests must not write any, even of a kind that the repository does not have yet.
  const languageTests = goal === undefined ? listLanguageTestGlobs(files, writableGlobs) : [];
  return {
    name: name ?? (goal === undefined ? "fix-tests" : "task"),
    goal: goal ?? DEFAULT_GOAL,
    scope: { writable: writableGlobs, protected: [...new Set([...tests, ...languageTests])] },
    setup: setup || undefined,
    run: build ? `${build} && ${test}` : test,
  };
}
