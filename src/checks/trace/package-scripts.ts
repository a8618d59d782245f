import { posix } from "node:path";
import { createGlobMatcher, listParentPaths } from "../../util/glob.ts";
import { quoteShellWord } from "../../util/shell.ts";
import {
  listOptionValues,
  NON_TEST_PROGRAM,
  OPAQUE_PROGRAM,
  parseArguments,
  type ParsedArguments,
  type TraceContext,
  type Tracer,
} from "./context.ts";
import { readJsonObject, resolveFile, type TreeView } from "./tree-view.ts";

// Follows package managers and script runners into the `scripts` of package.json.

interface NodePackage {
  directory: string;
  name: unknown;
  scripts: Map<string, string>;
}

const DIRECTORY_OPTION = /^(-C|--(prefix|dir|cwd))$/;
const FILTER_OPTION = /^(-F|--(filter|workspace))$/;
const VALUE_OPTION =
  /^(-[CF]|--(prefix|dir|cwd|filter|workspace|loglevel|reporter|include|exclude|from|jobs|workspace-concurrency))$/;
const NPM_VALUE_OPTION = new RegExp(`^-w$|${VALUE_OPTION.source}`);
const BUILTIN_SUBCOMMAND = /^(ci|i|install|add|audit|ls|list|pack|rebuild|config|dedupe|outdated|why)$/;

/** Traces `npm`, `pnpm`, `yarn` or `bun`, named by `tool`. */
export function tracePackageManager(
  tracer: Tracer,
  tool: string,
  args: readonly string[],
  context: TraceContext,
): void {
  const parsed: ParsedArguments = { options: [], operands: [...args] };
  const takeOperand = (): string => {
    // npm reads its own options up to `--`. The others pass on every word after the script's name.
    const next = parseArguments(parsed.operands, tool === "npm" ? NPM_VALUE_OPTION : VALUE_OPTION, 1);
    parsed.options.push(...next.options);
    parsed.operands = next.operands;
    return parsed.operands.shift() ?? "";
  };
  let subcommand = takeOperand();
  if (subcommand === "workspace") parsed.options.push(["--workspace", takeOperand()]);
  if (subcommand === "workspaces" || subcommand === "recursive") parsed.options.push(["--workspaces", ""]);
  if (/^(workspaces?|recursive)$/.test(subcommand)) subcommand = takeOperand();
  if (subcommand === "foreach") subcommand = takeOperand();
  const isRun = /^run(-script)?$/.test(subcommand);
  const isExec = /^(exec|x|dlx)$/.test(subcommand);
  const name = isRun || isExec ? takeOperand() : subcommand.replace(/^t(st)?$/, "test");
  if (tool === "npm" && !isExec) {
    const remainder = parseArguments(parsed.operands, NPM_VALUE_OPTION);
    parsed.options.push(...remainder.options);
    parsed.operands = remainder.operands;
  } else if (parsed.operands[0] === "--") parsed.operands.shift();

  if (name === "" || BUILTIN_SUBCOMMAND.test(subcommand)) {
    tracer.addProgram(NON_TEST_PROGRAM);
    return;
  }
  const directory = posix.join(context.directory, ...listOptionValues(parsed, DIRECTORY_OPTION));
  if (tool === "bun" && subcommand === "test") {
    tracer.traceSettings([posix.join(directory, "bunfig.toml")], context);
    tracer.addProgram(OPAQUE_PROGRAM);
    return;
  }
  const filters = listOptionValues(parsed, tool === "npm" ? /^(-w|--workspace)$/ : FILTER_OPTION);
  const hasOption = (pattern: RegExp): boolean => listOptionValues(parsed, pattern).length > 0;
  const isRecursive = filters.length > 0 || hasOption(/^(-r|--recursive|--?ws|--workspaces)$/);
  const words = [name, ...parsed.operands];
  if (isExec && !isRecursive) {
    tracer.traceWords(words, { ...context, directory });
    return;
  }

  const root = findPackage(tracer.view, directory);
  if (!root) {
    tracer.addProgram(OPAQUE_PROGRAM);
    return;
  }
  const selection = isRecursive ? selectWorkspaces(tracer.view, root, filters) : null;
  const packages = selection?.packages ?? [root];
  if (isRecursive && hasOption(/^--include-workspace-root$/)) packages.push(root);
  if (packages.length === 0) tracer.addProgram(OPAQUE_PROGRAM);
  for (const nodePackage of packages) {
    const isCertain = context.isCertain && (selection?.isExact ?? true);
    const packageContext = { ...context, directory: nodePackage.directory, isCertain };
    if (!isExec && nodePackage.scripts.has(name))
      traceScriptWithHooks(tracer, nodePackage, words, packageContext);
    else if (isExec || (tool !== "npm" && packages.length === 1))
      tracer.traceWords(tool === "bun" && /[./]/.test(name) ? ["node", ...words] : words, packageContext);
    else if (!isRecursive && !hasOption(/^--if-present$/)) tracer.addProgram(OPAQUE_PROGRAM);
  }
}

/** Traces `node --run`, which runs no pre or post script. `words` are the script's name and arguments. */
export function traceNodeRun(tracer: Tracer, words: readonly string[], context: TraceContext): void {
  const nodePackage = findPackage(tracer.view, context.directory);
  if (nodePackage?.scripts.has(words[0] ?? "")) traceScript(tracer, nodePackage, words, context);
  else tracer.addProgram(OPAQUE_PROGRAM);
}

/** Traces the scripts that match `patterns`, as npm-run-all does. A pattern may be followed by arguments. */
export function traceScriptPatterns(
  tracer: Tracer,
  patterns: readonly string[],
  context: TraceContext,
): void {
  const nodePackage = findPackage(tracer.view, context.directory);
  if (!nodePackage) {
    tracer.addProgram(OPAQUE_PROGRAM);
    return;
  }
  for (const [pattern = "", ...args] of patterns.map((text) => text.split(/ +(?:-- +)?/))) {
    const matches = createGlobMatcher([`${pattern.replaceAll(":", "/")}/$`]);
    for (const name of nodePackage.scripts.keys())
      if (matches(`${name.replaceAll(":", "/")}/$`))
        traceScriptWithHooks(tracer, nodePackage, [name, ...args], context);
  }
}

/** Traces turbo, nx or lerna. Any word of `args` may name a script of any workspace. */
export function traceMonorepoRunner(tracer: Tracer, args: readonly string[], context: TraceContext): void {
  tracer.addProgram(OPAQUE_PROGRAM);
  const root = findPackage(tracer.view, context.directory);
  // These runners build a task's dependencies first.
  const names = new Set(["build", ...args.flatMap((word) => [word, ...word.split(/[=,#:]/)])]);
  for (const nodePackage of root ? selectWorkspaces(tracer.view, root, []).packages : [])
    for (const name of names.intersection(nodePackage.scripts))
      traceScriptWithHooks(tracer, nodePackage, [name], { ...context, isCertain: false });
}

/** Returns true if a package.json above `path` declares `path` as its `bin` or `main`. */
export function isPackageEntryPoint(view: TreeView, path: string): boolean {
  return [".", ...listParentPaths(path)].some((directory) => {
    const { bin, main } = readJsonObject(view, posix.join(directory, "package.json")) ?? {};
    const entries: unknown[] = [main, bin, ...Object.values<unknown>({ ...(bin as object) })];
    return entries.some((entry) => typeof entry === "string" && posix.join(directory, entry) === path);
  });
}

function traceScriptWithHooks(
  tracer: Tracer,
  nodePackage: NodePackage,
  [name = "", ...args]: readonly string[],
  context: TraceContext,
): void {
  for (const words of [[`pre${name}`], [name, ...args], [`post${name}`]])
    traceScript(tracer, nodePackage, words, context);
}

function traceScript(
  tracer: Tracer,
  { directory, scripts }: NodePackage,
  [name = "", ...args]: readonly string[],
  context: TraceContext,
): void {
  const script = scripts.get(name);
  if (script === undefined) return;
  tracer.enter(`script ${directory} ${name}`, () => {
    const line = [script, ...args.map(quoteShellWord)].join(" ");
    tracer.traceShell(line, { ...context, directory, origin: { kind: "entry" }, parameters: [] });
  });
}

function readPackage(view: TreeView, directory: string): NodePackage | null {
  const manifest = readJsonObject(view, posix.join(directory, "package.json"));
  const scripts = Object.entries<unknown>({ ...(manifest?.scripts as object) }).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string",
  );
  return manifest && { directory, name: manifest.name, scripts: new Map(scripts) };
}

function listAncestors(directory: string): string[] {
  return [...new Set([directory.replace(/\/$/, ""), ...listParentPaths(directory).reverse(), "."])];
}

function findPackage(view: TreeView, directory: string): NodePackage | null {
  return listAncestors(directory).flatMap((ancestor) => readPackage(view, ancestor) ?? [])[0] ?? null;
}

function listWorkspaceGlobs(view: TreeView, directory: string): string[] {
  const { workspaces } = readJsonObject(view, posix.join(directory, "package.json")) ?? {};
  const { packages } = readJsonObject(view, posix.join(directory, "lerna.json")) ?? {};
  const pnpmText = resolveFile(view, posix.join(directory, "pnpm-workspace.yaml")).text ?? "";
  const pnpmList = /^packages:(.*(?:\r?\n(?:[ #-].*)?)*)/m.exec(pnpmText)?.[1]?.replace(/#.*/g, "");
  return [workspaces, (workspaces as { packages?: unknown } | null)?.packages, packages]
    .flat()
    .concat(pnpmList?.match(/[^\s"'[\],-][^\s"'[\],]*/g))
    .filter((glob): glob is string => typeof glob === "string" && !glob.startsWith("!"))
    .map((glob) => posix.join(directory, glob, "package.json"));
}

/** Returns the workspaces that `filters` name. If one is not a name or a path, returns all, with `isExact` false. */
function selectWorkspaces(
  view: TreeView,
  { directory }: NodePackage,
  filters: readonly string[],
): { packages: NodePackage[]; isExact: boolean } {
  const globs = listAncestors(directory).flatMap((ancestor) => listWorkspaceGlobs(view, ancestor));
  const all = view
    .listFiles()
    .filter(createGlobMatcher(globs))
    .flatMap((path) => readPackage(view, posix.dirname(path)) ?? []);
  const selections = filters.map((filter) =>
    all.filter((member) => member.name === filter || member.directory === posix.join(directory, filter)),
  );
  const isExact = selections.every((selection) => selection.length > 0);
  return { packages: isExact && filters.length > 0 ? selections.flat() : all, isExact };
}
