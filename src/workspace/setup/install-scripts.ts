import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { OverlayLayer } from "../overlay/layer.ts";
import { tryParseObject } from "./command-effect.ts";
import { listOutputFiles } from "./layers.ts";

/** The variables in which a package manager passes the project's directory to an install script. */
const PROJECT_VARIABLE = /\b(INIT_CWD|PROJECT_CWD|npm_config_local_prefix)\b/;
/** A shell script's or program's way from the package's directory to the project's. */
const PARENT_TRAVERSAL =
  /(^|[\s=])["']?\.\.\/\.\.|(cwd\(\)|__dirname|\bPWD\b)[^\n;]{0,30}(\.\.\/\.\.|\.\.["'], *["']\.\.|split\(.{0,4}node_modules)/;
const RELATIVE_IMPORT = /(?<=(?:require\(|import\(|from |import )["'])\.[\w./-]+/g;
/** The number of levels of files that are searched: those that the script names, and those that they import. */
const MAX_FILE_DEPTH = 2;
/** Files that a package manager writes whether or not a script has output. */
const PACKAGE_MANAGER_STATE =
  /\/node_modules\/(\.bin\/|\.(package-lock|modules|yarn-state|pnpm-workspace-state)[^/]*$)|\/\.yarn\/install-state\.gz$/;

/** Returns the names of the packages installed under `directories` whose install scripts refer to the project's directory. */
export function findProjectReadingPackages(layer: OverlayLayer, directories: readonly string[]): string[] {
  const names = new Set<string>();
  const listSubdirectories = (directory: string): string[] =>
    layer.hasDirectory(directory)
      ? readdirSync(join(layer.workTree, directory), { withFileTypes: true })
          .filter((entry) => entry.isDirectory())
          .map(({ name }) => posix.join(directory, name))
      : [];
  const visitPackages = (parent: string): void => {
    for (const directory of listSubdirectories(parent)) {
      if (/^(@|\.(pnpm|store)$)/.test(posix.basename(directory))) {
        visitPackages(directory);
        continue;
      }
      const name = getNameIfReadsProject(layer, directory);
      if (name !== null) names.add(name);
      visitPackages(`${directory}/node_modules`);
    }
  };
  for (const directory of directories)
    for (const name of ["node_modules", ".yarn/unplugged"]) visitPackages(posix.join(directory, name));
  return [...names];
}

/** Returns true if two runs of an install script wrote the same paths, with the same content in the work tree. */
export function haveSameOutput(first: OverlayLayer, second: OverlayLayer): boolean {
  const firstFiles = listOutputFiles(first);
  const secondFiles = listOutputFiles(second);
  return [...firstFiles.union(secondFiles)].every((path) => {
    if (PACKAGE_MANAGER_STATE.test(path)) return true;
    const workTreePath = posix.relative(first.workTree, join(first.root, path));
    return workTreePath.startsWith("../")
      ? firstFiles.has(path) && secondFiles.has(path)
      : first.hasSameContent(second, workTreePath);
  });
}

function getNameIfReadsProject(layer: OverlayLayer, directory: string): string | null {
  const text = layer.read(`${directory}/package.json`)?.toString() ?? "";
  if (!text.includes('install"')) return null;
  const { name, scripts }: { name?: unknown; scripts?: Record<string, unknown> | null } =
    tryParseObject(JSON.parse, text) ?? {};
  const getScripts = (keys: string[]): string[] =>
    keys.map((key) => scripts?.[key]).filter((script) => typeof script === "string");
  const hooks = getScripts(["preinstall", "install", "postinstall"]).join("\n");
  // A hook may delegate, as in `npm run generate`.
  const script = [hooks, ...getScripts(hooks.match(/(?<=\b(?:run|yarn|pnpm) )[\w:.-]+/g) ?? [])].join("\n");

  const refersToProject = (source: string, path: string, depth: number): boolean => {
    if (PROJECT_VARIABLE.test(source) || PARENT_TRAVERSAL.test(source.replaceAll(RELATIVE_IMPORT, "")))
      return true;
    if (depth === MAX_FILE_DEPTH) return false;
    const isShell = depth === 0 || path.endsWith(".sh");
    const references = new Set(source.match(isShell ? /[\w./-]+/g : RELATIVE_IMPORT));
    return [...references]
      .filter((reference) => reference.length < 200)
      .map((reference) => posix.join(isShell ? directory : posix.dirname(path), reference))
      .flatMap((stem) => ["", ".js", ".cjs", "/index.js"].map((suffix) => stem + suffix))
      .filter((file) => file.startsWith(`${directory}/`) && !file.endsWith(".json"))
      .some((file) => refersToProject(layer.read(file)?.toString() ?? "", file, depth + 1));
  };
  return typeof name === "string" && /^[@\w]/.test(name) && refersToProject(script, "", 0) ? name : null;
}
