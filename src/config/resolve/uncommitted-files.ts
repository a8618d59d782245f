import type { Plan } from "../../core/plan.ts";
import { formatList } from "../../util/text.ts";
import { findScriptsInArgv, findScriptsInShellLine } from "./protected-files.ts";
import type { LoadRequest } from "../load-request.ts";
import { listIterationCommands, listStepCommands } from "../../plan/queries.ts";
import type { UnlocatedDiagnostic } from "./secrets.ts";

// The CLI reads a config from the working tree, but its containers get the last commit.

/** The repository paths that a container needs. */
export interface RequiredPaths {
  /** Files that the config names explicitly. */
  declaredFiles: string[];
  /** Files that a command appears to run. A file that git ignores is assumed to be the output of setup or a build. */
  executedFiles: string[];
  /** Directories that are copied whole, so any of their files may be needed. */
  directories?: string[];
}

export function getRequiredPaths(plan: Plan): RequiredPaths {
  const commands = listStepCommands(plan.steps);
  // A loop's setup consists of its skills, which are validated where they are declared.
  const setups = plan.iteration ? [] : plan.runtimes.flatMap(({ setup }) => setup ?? []);
  return {
    declaredFiles: commands.flatMap((command) => ("script" in command ? command.script : [])),
    executedFiles: [
      ...[...commands, ...setups].flatMap((command) =>
        "run" in command ? findScriptsInShellLine(command.run) : [],
      ),
      ...listIterationCommands(plan).flatMap((argv) =>
        findScriptsInArgv(argv, plan.iteration?.directory ?? ""),
      ),
    ],
  };
}

/**
 * An uncommitted new file is an error if containers will run, and otherwise a warning. An uncommitted edit is
 * always a warning.
 */
export async function validatePathsCommitted(
  { declaredFiles, executedFiles, directories = [] }: RequiredPaths,
  { repository, credentials, isVerifying }: LoadRequest,
): Promise<UnlocatedDiagnostic[]> {
  const paths = [...declaredFiles, ...executedFiles, ...directories].filter(
    (path) => !/^(\.\.|\/|\.?$)/.test(path),
  );
  if (!repository.listUncommittedFiles || paths.length === 0) return [];
  const [uncommitted, files, contents] = await Promise.all([
    repository.listUncommittedFiles(paths),
    declaredFiles.length > 0 ? repository.listFiles() : null,
    Promise.all(declaredFiles.map((path) => repository.readFile(path))),
  ]);
  const missing = new Set([
    ...declaredFiles.filter((path, index) => contents[index] && !files?.includes(path)),
    ...uncommitted.filter(({ path, isNew }) => isNew && executedFiles.includes(path)).map(({ path }) => path),
  ]);
  const edited = uncommitted.map(({ path }) => path).filter((path) => !missing.has(path));
  const diagnostics: UnlocatedDiagnostic[] = [];
  if (missing.size > 0) {
    const buildHint = [...missing].some((path) => declaredFiles.includes(path))
      ? ""
      : " If a build generates the file, add it to .gitignore instead.";
    diagnostics.push({
      severity: credentials === "required" || isVerifying ? "error" : "warn",
      code: "CONFIG_REFERENCE",
      message: `Containers get only committed files, so they would not see your untracked files. Commit ${formatList([...missing])}.${buildHint}`,
    });
  }
  if (edited.length > 0) {
    diagnostics.push({
      severity: "warn",
      code: "CONFIG_REFERENCE",
      message: `Containers get only committed files, so they would miss your changes. Commit ${formatList(edited)}.`,
    });
  }
  return diagnostics;
}
