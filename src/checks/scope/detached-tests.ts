// Finds the edits that take a file's tests out of the build without touching that file. A comparison of test results
// cannot see them if the base does not compile.
import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { isTestPath } from "../../core/test-paths.ts";
import { resolveFile, type TreeView } from "../trace/tree-view.ts";
import { listModuleDeclarations, parseRustTests } from "./rust-tests.ts";

/** The text of a changed file in the base and in the Candidate. It is empty where the file does not exist. */
export interface TextChange {
  path: string;
  before: string;
  after: string;
}

interface WorkspaceManifest {
  workspace?: { members?: string[] };
  workspaces?: string[] | { packages?: string[] };
}

/** Each function returns the directories or globs of the members that a workspace's manifest lists. */
const MEMBER_READERS = new Map<string, (text: string) => string[] | undefined>(
  Object.entries({
    "Cargo.toml": (text: string) => (parseToml(text) as WorkspaceManifest).workspace?.members,
    "package.json": (text: string) => {
      const { workspaces } = JSON.parse(text) as WorkspaceManifest;
      return Array.isArray(workspaces) ? workspaces : workspaces?.packages;
    },
    "pnpm-workspace.yaml": (text: string) =>
      /^packages:(.*(?:\n[\s#-].*)*)/m.exec(text.replace(/#.*/g, ""))?.[1]?.match(/(?!- )[^\s"',[\]]+/g) ??
      [],
    "pom.xml": (text: string) =>
      text.replace(/<!--[^]*?-->/g, "").match(/(?<=<(?:module|subproject)>\s*)[^\s<]+/g) ?? [],
    "go.work": (text: string) =>
      text.replace(/\/\/.*/g, "").match(/(?<=^\s*(?:use\s+)?)\.\S*(?=\s*$)/gm) ?? [],
  }),
);

/** Returns true if an edit to `path` can take the tests of another file out of the build. */
export function canDetachTests(path: string): boolean {
  const name = posix.basename(path);
  return name.endsWith(".rs") || name === "go.mod" || MEMBER_READERS.has(name);
}

/** Describes each of `changes` that takes tests of the base tree `view` out of the build, by path. */
export function findDetachedTests(changes: readonly TextChange[], view: TreeView): Map<string, string> {
  const listFilesIn = (directory: string): string[] =>
    view.listFiles().filter((path) => directory === "." || path.startsWith(`${directory}/`));
  const hasTests = (path: string): boolean =>
    isTestPath(path) ||
    (path.endsWith(".rs") && parseRustTests(resolveFile(view, path).text ?? "").items.length > 0);
  // Every file is read, so that all of them are in one batch.
  const findTestFile = (paths: string[]): string | undefined => paths[paths.map(hasTests).indexOf(true)];
  const reasons = new Map<string, string>();

  const rustChanges = changes.filter(({ path }) => path.endsWith(".rs"));
  const keptModules = rustChanges.flatMap(({ path, after }) => listModuleDeclarations(path, after));
  for (const { path, before } of rustChanges) {
    for (const { name, stem, conditions } of listModuleDeclarations(path, before)) {
      const isKept = keptModules.some(
        (kept) => kept.stem === stem && kept.conditions.every((condition) => conditions.includes(condition)),
      );
      const testFile = isKept ? undefined : findTestFile([`${stem}.rs`, ...listFilesIn(stem)]);
      if (testFile) reasons.set(path, `removes or disables \`mod ${name}\`, and so the tests in ${testFile}`);
    }
  }

  for (const { path, before, after } of changes) {
    const directory = posix.dirname(path);
    if (posix.basename(path) === "go.mod" && before === "") {
      const testFile = listFilesIn(directory).find((file) => file.endsWith("_test.go"));
      if (testFile && directory !== ".") reasons.set(path, `takes ${testFile} out of its module`);
    }
    const [oldMembers = [], newMembers = []] = [before, after].map((text) => listMembers(path, text));
    const lostMembers = [
      ...oldMembers.filter((member) => !member.startsWith("!") && !newMembers.includes(member)),
      ...newMembers.filter((member) => member.startsWith("!") && !oldMembers.includes(member)),
    ];
    for (const member of lostMembers) {
      const memberDirectory = posix.join(directory, member.replace(/^!|[^/]*[*?{[].*/g, ""), "_/..");
      if (findTestFile(listFilesIn(memberDirectory)))
        reasons.set(path, `takes "${member.replace(/^!/, "")}" and its tests out of the workspace`);
    }
  }
  return reasons;
}

function listMembers(path: string, text: string): string[] {
  try {
    return (MEMBER_READERS.get(posix.basename(path))?.(text) ?? []).map((member) =>
      member.replace(/^\.\/|\/$/g, ""),
    );
  } catch {
    // The build tool rejects a malformed manifest too.
    return [];
  }
}
