import { basename } from "node:path";
import { SUBMODULE_MODE, SYMLINK_MODE, type Candidate, type FileChange } from "../../core/candidate.ts";
import type { CheckOutcome } from "../../core/outcome.ts";
import type { Plan } from "../../core/plan.ts";
import { ScopeRules } from "../../core/scope.ts";
import { isTestPath } from "../../core/test-paths.ts";
import { pluralize, formatList } from "../../util/text.ts";
import type { GitObjectStore } from "../../workspace/git/object-store.ts";
import { evaluateOnBaseTree } from "../trace/tree-view.ts";
import { serializeProtectedPart, findPartlyProtectedFile } from "./command-definitions.ts";
import { validateCheckDefinitions } from "./check-definitions.ts";
import { canDetachTests, findDetachedTests, type TextChange } from "./detached-tests.ts";
import { findInlineTestEdits, supportsInlineTests } from "./inline-tests.ts";
import { createFailedOutcome, createPassedOutcome } from "../context.ts";

const INLINE_TEST_REMEDY =
  'Restore the existing tests, which this task may not change, and change the code that they test. Adding tests is allowed. If a test is wrong, end as "blocked".';

export async function checkScope(
  plan: Plan,
  { tree, changes }: Candidate,
  store: GitObjectStore,
): Promise<CheckOutcome> {
  const { scope } = plan;
  const rules = new ScopeRules(scope);
  const targets = await store.readChangedFiles(changes.filter(({ after }) => after?.mode === SYMLINK_MODE));

  const [definitionViolations, inlineTestEdits] = await Promise.all([
    validateCheckDefinitions(
      plan,
      store,
      changes.map(({ path }) => path),
      new Set(targets.keys()),
    ),
    findTestEdits(plan, changes, store),
  ]);

  const validateSymlink = async (path: string): Promise<string | null> => {
    const target = targets.get(path);
    if (!target) return null;
    const violation = rules.validateSymlink(path, target.toString());
    return (
      violation ??
      ((await store.isSymlinkOutsideTree(tree, path))
        ? "is a symlink that leads out of the repository"
        : null)
    );
  };
  const validateCommandDefinitions = async ({ path, before, after }: FileChange): Promise<string | null> => {
    const file = findPartlyProtectedFile(path);
    if (!file || !scope.guardsCommands || rules.isExplicitlyWritable(basename(path), path)) return null;
    const [beforeBlobs, afterBlobs] = await Promise.all(
      [before, after].map((entry) => store.readBlobs(entry ? [entry.id] : [])),
    );
    if (serializeProtectedPart(file, beforeBlobs?.[0]) === serializeProtectedPart(file, afterBlobs?.[0]))
      return null;
    return `changes ${file.protectedPart}, which is protected because no writable pattern names "${basename(path)}"`;
  };
  const validateInlineTests = (path: string): string | null => {
    const isWritableTestFile = isTestPath(path) && rules.isWritableByName(path);
    const edits = scope.guardsInlineTests && !isWritableTestFile ? inlineTestEdits.get(path) : undefined;
    return edits ? `${formatList(edits)}. ${INLINE_TEST_REMEDY}` : null;
  };

  const violations = new Map<string, string>();
  for (const change of changes) {
    const { path, before, after } = change;
    const reason =
      rules.validatePath(path) ??
      ([before?.mode, after?.mode].includes(SUBMODULE_MODE)
        ? "is a submodule, which may not change"
        : null) ??
      (await validateSymlink(path)) ??
      (await validateCommandDefinitions(change)) ??
      definitionViolations.get(path) ??
      validateInlineTests(path);
    if (reason)
      violations.set(path, `${path} (${after ? (before ? "changed" : "added") : "deleted"}) ${reason}`);
  }

  if (violations.size === 0) {
    const editedPaths = [...inlineTestEdits.keys()];
    const warning =
      editedPaths.length > 0 ? ` ⚠️ Tests were edited or deleted inside ${formatList(editedPaths)}.` : "";
    return createPassedOutcome(`${pluralize(changes.length, "changed file")}, none out of scope.${warning}`);
  }
  const paths = [...violations.keys()];
  return createFailedOutcome("outside_scope", `Out of scope: ${formatList(paths)}.`, {
    paths,
    detail: [...violations.values()].join("\n"),
  });
}

/** Describes the edits in `changes` to inline tests, and to the declarations that include tests in a build, by path. */
async function findTestEdits(
  plan: Plan,
  changes: readonly FileChange[],
  store: GitObjectStore,
): Promise<Map<string, string[]>> {
  const { guardsInlineTests } = plan.scope;
  const textChanges = await readTextChanges(
    changes.filter(({ path }) => supportsInlineTests(path) || (guardsInlineTests && canDetachTests(path))),
    store,
  );
  // `a.rs` and `a/mod.rs` are the same module, so a move between them keeps its tests.
  const toModulePath = (path: string): string => path.replace(/\/mod\.rs$/, ".rs");
  const addedTexts = new Map(
    textChanges.flatMap(({ path, before, after }) => (before ? [] : [[toModulePath(path), after]])),
  );
  const edits = new Map(
    textChanges.flatMap(({ path, before, after }) => {
      const text = after || (addedTexts.get(toModulePath(path)) ?? "");
      const fileEdits = supportsInlineTests(path) ? findInlineTestEdits(path, before, text) : [];
      return fileEdits.length > 0 ? [[path, fileEdits]] : [];
    }),
  );
  const pythonPaths = [...edits.keys()].filter((path) => path.endsWith(".py"));
  if (pythonPaths.length > 0 && !(await usesDoctest(plan, store)))
    for (const path of pythonPaths) edits.delete(path);
  if (!guardsInlineTests) return edits;
  const detachedTests = await evaluateOnBaseTree(store, (view) => findDetachedTests(textChanges, view));
  for (const [path, reason] of detachedTests) edits.set(path, [...(edits.get(path) ?? []), reason]);
  return edits;
}

async function readTextChanges(changes: readonly FileChange[], store: GitObjectStore): Promise<TextChange[]> {
  const ids = changes
    .flatMap(({ before, after }) => [before, after])
    .flatMap((entry) => (entry && entry.mode !== SUBMODULE_MODE ? entry.id : []));
  const blobs = await store.readBlobs(ids);
  const texts = new Map(ids.map((id, index) => [id, blobs[index]?.toString()]));
  const getText = (entry: FileChange["before"]): string => texts.get(entry?.id ?? "") ?? "";
  return changes.map(({ path, before, after }) => ({ path, before: getText(before), after: getText(after) }));
}

/** Returns true if a check or a file of the base runs doctests. Otherwise a docstring's examples are only prose. */
async function usesDoctest({ steps }: Plan, store: GitObjectStore): Promise<boolean> {
  if (steps.some((step) => step.kind === "check" && JSON.stringify(step.check).includes("doctest")))
    return true;
  const pathspecs = ["*.py", "*.toml", "*.cfg", "*.ini", "*.sh", "*.mk", "*[Mm]akefile"];
  const pattern = "--doctest-modules|-m doctest|import doctest|from doctest import";
  const args = ["grep", "--files-with-matches", "-E", "-e", pattern, store.base.tree, "--", ...pathspecs];
  return (await store.git.runForText(args, { allowedExitCodes: [1] })) !== "";
}
