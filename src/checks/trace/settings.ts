import { posix } from "node:path";
import { createGlobMatcher } from "../../util/glob.ts";
import type { TraceContext, Tracer } from "./context.ts";
import { isPackageEntryPoint } from "./package-scripts.ts";
import {
  findImports,
  findSetupFiles,
  listLocalModuleCandidates,
  listPythonCandidates,
  listRunnerSettings,
} from "./references.ts";
import { hasToolingPath, isImportedHelper } from "./script-roles.ts";
import { findExistingFile, readJsonObject, resolveFile } from "./tree-view.ts";

// Follows a tool to its settings, setup files and helper modules.

const MODULE_OPTION =
  /^(\S+ --(require|import|loader|setup\w*|global-?[sS]etup|reporters?|preload)|(node|mocha|nyc) -r|mocha --file)$/;
const SETTINGS_OPTION =
  /^(\S+ (-c|--(config(-file|uration)?|rcfile|project|tsconfig|ignore-path))|(tsc|tsgo|vue-tsc) (-[pb]|--build))$/;
/** For any other program, the file that `--config` names may be the subject of the check. */
const DEVELOPMENT_TOOL =
  /test|lint|tsc|tsgo|^(jest|_?mocha|ava|tap|jasmine|playwright|cypress|c8|nyc|prettier|biome|babel|swc|vite|rollup|webpack|tsup|ruff|mypy|flake8|black|pyright|tox)$/;

/** Traces the files that the options `args` of the program `name` load. */
export function traceSettingsOptions(
  tracer: Tracer,
  name: string,
  args: readonly string[],
  context: TraceContext,
): void {
  if (name === "test") return;
  for (const [index, word] of args.entries()) {
    const [option = "", value = args[index + 1]] = word.split("=");
    if (!value) continue;
    const path = posix.join(context.directory, value);
    if (MODULE_OPTION.test(`${name} ${option}`))
      traceSettings(tracer, listLocalModuleCandidates(context.directory, value), context);
    else if (name === "pytest" && option === "-p")
      traceSettings(tracer, listPythonCandidates(context.directory, value), context);
    else if (
      SETTINGS_OPTION.test(`${name} ${option}`) &&
      (DEVELOPMENT_TOOL.test(name) || (option !== "-c" && hasToolingPath(path)))
    )
      traceSettings(tracer, [path], context);
  }
}

/** Traces the settings that `runner` reads by default. */
export function traceRunnerSettings(tracer: Tracer, runner: string | null, context: TraceContext): void {
  const names = listRunnerSettings(runner);
  if (!tracer.readsSettings || names.length === 0) return;
  const { view } = tracer;
  const manifest = readJsonObject(view, posix.join(context.directory, "package.json"));
  const embeddedSettings = JSON.stringify([manifest?.jest, manifest?.mocha]);
  for (const candidates of findSetupFiles("package.json", embeddedSettings, context.directory))
    traceSettings(tracer, candidates, context);
  const paths = names.map((name) => posix.join(context.directory, name));
  const texts = [embeddedSettings, ...paths.map((path) => resolveFile(view, path).text ?? "")];
  if (texts.some((text) => /\b(projects|workspace|defineWorkspace)\b/.test(text)))
    paths.push(...view.listFiles().filter(createGlobMatcher(names.map((name) => `**/${name}`))));
  for (const path of paths) traceSettings(tracer, [path], context);
}

/** Records the first of `candidates` that exists as a definition of the command, and follows its references. */
export function traceSettings(tracer: Tracer, candidates: readonly string[], context: TraceContext): void {
  const path = tracer.readsSettings ? findExistingFile(tracer.view, candidates) : undefined;
  if (path === undefined || tracer.definitions.has(path)) return;
  addCandidates(tracer, candidates, path);
  followImports(tracer, path, context);
  if (!/config|preset|rc\b|workspace|\.(json|ya?ml|toml)$/.test(path)) return;
  const text = resolveFile(tracer.view, path).text ?? "";
  for (const directory of new Set([posix.dirname(path), context.directory]))
    for (const setupFile of findSetupFiles(path, text, directory)) traceSettings(tracer, setupFile, context);
}

/** Records the helper modules that the definition `importer` imports. */
export function followImports(tracer: Tracer, importer: string, context: TraceContext): void {
  const isHelper = (path: string): boolean =>
    isImportedHelper(path, importer) ||
    /(^|\/)(jest|vitest|vite|mocha|eslint|babel)[.-][^/]*\.\w+$/.test(path);
  for (const candidates of findImports(
    importer,
    resolveFile(tracer.view, importer).text ?? "",
    context.directory,
  )) {
    const helpers = candidates.filter(isHelper);
    const path = findExistingFile(tracer.view, helpers);
    if (path !== undefined && !isPackageEntryPoint(tracer.view, path))
      traceSettings(tracer, helpers, context);
    // A script's directory comes first on Python's module path, so a new file there would replace an installed module.
    else if (path === undefined && importer.endsWith(".py"))
      for (const helper of helpers)
        if (helper.startsWith(`${posix.dirname(importer)}/`)) tracer.addDefinition(helper);
  }
}

/** Records `path` and the `candidates` before it, since adding one of those would replace `path`. */
export function addCandidates(tracer: Tracer, candidates: readonly string[], path: string): void {
  for (const candidate of candidates.slice(0, candidates.indexOf(path) + 1)) tracer.addDefinition(candidate);
}
