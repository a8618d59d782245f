import { posix } from "node:path";
import type { Plan } from "../../core/plan.ts";
import { normalizePathCase, ScopeRules } from "../../core/scope.ts";
import type { GitObjectStore } from "../../workspace/git/object-store.ts";
import { traceCommand } from "../trace/trace.ts";
import { evaluateOnBaseTree, readJsonObject, resolveFile, type TreeView } from "../trace/tree-view.ts";

const COMPILER_SETTINGS_PATTERN = /(^|\/)([jt]sconfig[^/]*\.json|\.babelrc(\.json)?|babel\.config\.json)$/;

/**
 * Returns the reason for each of `paths` that defines a command check or a command step of `plan`. Such files are
 * resolved from the base tree, and are not in `scope.protected`, which is part of the plan digest. `symlinkPaths` are
 * the new symlinks.
 */
export async function validateCheckDefinitions(
  plan: Plan,
  store: GitObjectStore,
  paths: readonly string[],
  symlinkPaths: ReadonlySet<string> = new Set(),
): Promise<Map<string, string>> {
  const rules = new ScopeRules(plan.scope);
  const guardablePaths = paths.filter((path) => !rules.validatePath(path) && !rules.isWritableByName(path));
  if (!plan.scope.guardsCommands || guardablePaths.length === 0) return new Map();
  const includesJson = guardablePaths.some((path) => /(?<!(^|\/)package(-lock)?)\.json$/.test(path));
  const definitions = await evaluateOnBaseTree(store, (view) => [
    ...(includesJson ? findExtendedSettings(view) : []),
    ...findCheckDefinitions(plan, view),
  ]);
  const reasons = new Map(definitions.map(([path, reason]) => [normalizePathCase(path), reason]));
  return new Map(
    guardablePaths.flatMap((path) => {
      const normalized = normalizePathCase(path);
      // A symlink in place of a directory would supply a definition that the base lacks.
      const definitionBelow = symlinkPaths.has(path)
        ? reasons.keys().find((key) => key.startsWith(`${normalized}/`))
        : undefined;
      const reason = reasons.get(definitionBelow ?? normalized);
      return reason
        ? [[path, `${reason}, and is protected because no writable pattern names "${posix.basename(path)}"`]]
        : [];
    }),
  );
}

function findCheckDefinitions({ steps, iteration }: Plan, view: TreeView): [path: string, reason: string][] {
  const options = { argvDirectory: iteration?.directory ?? "", readsSettings: true };
  return steps.flatMap((step) => {
    if (step.kind === "command")
      return step.lines
        .flatMap((run) => [...traceCommand({ run }, view, options).definitions])
        .map((path): [string, string] => [path, `defines the step "${step.id}"`]);
    if (step.kind !== "check" || step.check.kind !== "command") return [];
    const { definitions } = traceCommand(step.check.command, view, options);
    return [...definitions].map((path): [string, string] => [path, `defines the check "${step.checkId}"`]);
  });
}

/** Returns the files that a compiler's settings extend or reference, directly or not. */
export function findExtendedSettings(view: TreeView): Map<string, string> {
  const reasons = new Map<string, string>();
  const pending = new Set(view.listFiles().filter((path) => COMPILER_SETTINGS_PATTERN.test(path)));
  for (const path of pending) {
    // These files allow comments and trailing commas, so they are not parsed as JSON.
    const text = resolveFile(view, path).text ?? "";
    const specifiers = [...text.matchAll(/"(?:extends|path)"\s*:\s*(\[[^\]]*\]|"[^"]*")/g)].flatMap(
      ([, value = ""]) => [...value.matchAll(/"([^"]*)"/g)].map(([, specifier = ""]) => specifier),
    );
    for (const target of specifiers.flatMap((specifier) => resolveSpecifier(view, path, specifier))) {
      for (const alias of resolveFile(view, target.endsWith(".json") ? target : `${target}.json`).paths) {
        reasons.set(alias, `has compiler settings that ${path} uses`);
        pending.add(alias);
      }
    }
  }
  return reasons;
}

/** Resolves a relative path, or a path in a package of the repository. */
function resolveSpecifier(view: TreeView, importer: string, specifier: string): string[] {
  if (specifier.startsWith(".")) return [posix.join(posix.dirname(importer), specifier)];
  const [, packageName, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  return view
    .listFiles()
    .filter((path) => posix.basename(path) === "package.json")
    .flatMap((path) => {
      const manifest = readJsonObject(view, path);
      if (!manifest || manifest.name !== packageName) return [];
      const exported = (manifest.exports as Record<string, unknown> | null | undefined)?.[`.${subpath}`];
      return posix.join(posix.dirname(path), typeof exported === "string" ? exported : subpath || "tsconfig");
    });
}
