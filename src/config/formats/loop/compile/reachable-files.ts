import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listParentPaths } from "../../../../util/glob.ts";
import { ScopeRules, type Scope } from "../../../../core/scope.ts";
import { Git } from "../../../../workspace/git/git.ts";
import { filterIgnoredPaths } from "../../../../workspace/git/check-ignore.ts";
import type { RepositoryView } from "../../../load-request.ts";
import { truncateName } from "../diagnostic-collector.ts";
import type { CompiledValidation } from "./checks.ts";
import { reportRunBlocker, type LoopCompileContext } from "./context.ts";

/** Reports each `file_exists` detector whose file is not committed and could never be part of a change. */
export async function checkFilesReachable(
  context: LoopCompileContext,
  checks: readonly CompiledValidation[],
  scope: Scope,
): Promise<void> {
  const { request, collector } = context;
  const expectedFiles = checks.flatMap(({ pointer, step: { check, required } }) =>
    check.kind === "file" && check.path
      ? { pointer: `${pointer}/detector/path`, path: check.path, required }
      : [],
  );
  const files = expectedFiles.length > 0 ? await request.repository.listFiles() : null;
  if (!files) return;
  const existingPaths = new Set(files.flatMap((path) => [path, ...listParentPaths(path)]));
  const missingFiles = expectedFiles.filter(({ path }) => !existingPaths.has(path));
  const rules = new ScopeRules(scope);
  const writablePaths = missingFiles.map(({ path }) => path).filter((path) => !rules.validatePath(path));
  const ignoredPaths = await findIgnoredPaths(request.repository, existingPaths, writablePaths);
  for (const { pointer, path, required } of missingFiles) {
    const scopeViolation = rules.validatePath(path);
    if (!scopeViolation && !ignoredPaths.has(path)) continue;
    const message = scopeViolation
      ? `${truncateName(path)} is not committed and ${scopeViolation}, so no node could write it and this validation can never pass. Commit the file, or use another path.`
      : `git ignores ${truncateName(path)}, so it is never part of a change and this validation can never pass. Remove the path from .gitignore, or check it with a script that builds it.`;
    if (required) reportRunBlocker(context, "CONFIG_REFERENCE", pointer, message);
    else collector.warn("CONFIG_REFERENCE", pointer, message);
  }
}

async function findIgnoredPaths(
  repository: RepositoryView,
  existingPaths: ReadonlySet<string>,
  paths: string[],
): Promise<Set<string>> {
  const directories = new Set(paths.flatMap((path) => [".", ...listParentPaths(path)]));
  const files = [...directories]
    .map((directory) => join(directory, ".gitignore"))
    .filter((file) => existingPaths.has(file));
  const rules = new Map(
    await Promise.all(files.map(async (file) => [file, await repository.readFile(file)] as const)),
  );
  if (rules.size === 0) return new Set();
  const directory = await mkdtemp(join(tmpdir(), "loopwright-ignored-"));
  try {
    return new Set(
      await filterIgnoredPaths(await Git.init(directory), paths, (file) => rules.get(file) ?? null),
    );
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
