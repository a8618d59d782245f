import { posix } from "node:path";
import { parse as parseYaml } from "yaml";
import { createGlobMatcher } from "../../util/glob.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { WORK_TREE } from "../../sandbox/restrictions.ts";
import {
  DEPENDENCIES_ONLY,
  readBaseFile,
  resolveRepositoryPath,
  tryParseObject,
  UNKNOWN_EFFECT,
  type SetupCommandContext,
  type SetupCommandEffect,
} from "./command-effect.ts";
import type { SimpleCommand } from "./shell-parser.ts";

interface PackageManifest {
  scripts?: Record<string, unknown> | null;
  workspaces?: unknown;
}

const INSTALL_HOOKS = [
  "pnpm:devPreinstall",
  "preinstall",
  "install",
  "postinstall",
  "prepublish",
  "preprepare",
  "prepare",
  "postprepare",
];
/** A script that installs git hooks or checks the package manager, and so reads no source file. */
const SOURCE_INDEPENDENT_SCRIPT =
  /^(npx (-y |--yes )?)?(husky( install)?( [\w./-]*\.husky)?|is-ci|simple-git-hooks|lefthook install|only-allow \w+|true|exit 0|)$/;
const DIRECTORY_OPTION = /^(--prefix|--cwd|--dir|-C)(=(.*))?$/;
const OPTION_WITH_VALUE =
  /^(--(registry|omit|include|loglevel|cache|workspace|filter|network-timeout)|-[wF])$/;
const LOCAL_SPECIFIER = /"(?:(file|link|portal):([^"]+)|(\.\.?\/[^"]*))"/g;
/** Settings with which a package manager copies a local package instead of linking it. */
const COPY_SETTING = /install-links|inject-workspace-packages|injectWorkspacePackages|"injected"/;

/** Classifies a command of npm, pnpm, Yarn or Bun. */
export async function classifyNodeCommand(
  command: SimpleCommand,
  context: SetupCommandContext,
): Promise<SetupCommandEffect> {
  const { words, rawWords, assignments } = command;
  const tool = posix.basename(words[0] ?? "");
  const operandIndexes: number[] = [];
  let directory = ".";
  let directoryWords: string[] = [];
  for (let index = 1; index < words.length; index++) {
    const word = words[index] ?? "";
    const directoryOption = DIRECTORY_OPTION.exec(word);
    if (directoryOption) {
      directory = directoryOption[3] ?? words[++index] ?? ".";
      directoryWords = [
        tool === "yarn" && isYarnClassic(context) ? "--prefix" : (directoryOption[1] ?? ""),
        quoteShellWord(directory),
      ];
    } else if (OPTION_WITH_VALUE.test(word)) index++;
    else if (!word.startsWith("-")) operandIndexes.push(index);
  }
  const [subcommand = tool === "yarn" ? "install" : "", ...packages] = operandIndexes.map(
    (index) => words[index] ?? "",
  );
  if (["config", "fetch"].includes(subcommand)) return DEPENDENCIES_ONLY;
  if (!["ci", "clean-install", "install", "i", "add"].includes(subcommand)) return UNKNOWN_EFFECT;
  if (packages.some((name) => !/^(@[\w.-]+\/)?\w[\w.-]*(@[^/:]+)?$/.test(name) || name.endsWith(".tgz")))
    return UNKNOWN_EFFECT;
  if (words.includes("-g") || words.includes("--global"))
    return packages.length > 0 ? DEPENDENCIES_ONLY : UNKNOWN_EFFECT;

  const root = resolveRepositoryPath(context, directory);
  if (directory.replace(/^\$\{?HOME/, "").includes("$")) return UNKNOWN_EFFECT;
  if (root === null) return DEPENDENCIES_ONLY;
  const local = await findLocalPackages(root, tool, context);
  if (!local || COPY_SETTING.test(words.join(" "))) return UNKNOWN_EFFECT;
  const inputs = [...local.archives, "**/.npmrc", "**/.yarnrc{,.yml}", "**/.pnpmfile.{cjs,mjs}"];
  if (tool !== "npm") inputs.push("**/patches/*.patch", "**/.yarn/{cache,plugins,releases}/**");
  if (words.includes("--ignore-scripts")) return { kind: "dependencies", inputs };

  // Yarn 1 has no `rebuild`, but its node_modules has npm's layout. Bun has no equivalent.
  const usesNpm = tool === "npm" || (tool === "yarn" && isYarnClassic(context));
  const rebuildWords = usesNpm
    ? ["npm", ...directoryWords, "rebuild --no-bin-links"]
    : [rawWords[0], ...directoryWords, tool === "pnpm" ? "rebuild --recursive" : "rebuild"];
  const nodeInstall =
    tool === "bun"
      ? undefined
      : {
          directories: [...local.manifests.keys()].map((path) => posix.dirname(path)),
          rebuildLine: [...assignments, ...rebuildWords].join(" "),
        };

  const overrides = new Map<string, string>();
  for (const [path, manifest] of local.manifests) {
    if (context.base.layer.hasFile(posix.join(path, "../binding.gyp"))) return UNKNOWN_EFFECT;
    const hooks = INSTALL_HOOKS.filter((hook) => mayReadSources(manifest.scripts?.[hook]));
    // Replaced, not removed: the lockfile records whether a package has an install script.
    const scripts = { ...manifest.scripts, ...Object.fromEntries(hooks.map((hook) => [hook, "exit 0"])) };
    if (hooks.length > 0) overrides.set(path, JSON.stringify({ ...manifest, scripts }, null, 2));
  }
  if (overrides.size === 0) return { kind: "dependencies", inputs, nodeInstall };
  // The other package managers skip the scripts of a workspace that is already installed.
  if (tool !== "npm" || packages.length > 0) return UNKNOWN_EFFECT;
  // On a complete node_modules, `npm install` runs only the scripts of the root and of linked packages.
  const buildWords = [...assignments, ...rawWords.with(operandIndexes[0] ?? 1, "install"), "--no-save"];
  return { kind: "project", inputs, nodeInstall, overrides, buildLine: buildWords.join(" ") };
}

function isYarnClassic(context: SetupCommandContext): boolean {
  return ![resolveRepositoryPath(context, "yarn.lock"), "yarn.lock"].some(
    (path) => path !== null && readBaseFile(context, path)?.includes("\n__metadata:"),
  );
}

function mayReadSources(script: unknown): boolean {
  return (
    typeof script === "string" &&
    !script.split(/&&|\|\||;/).every((part) => SOURCE_INDEPENDENT_SCRIPT.test(part.trim()))
  );
}

/**
 * Finds the package in `root`, its workspaces and its linked dependencies. Returns null if a manifest is invalid,
 * or if `tool` copies one of these packages into node_modules.
 */
async function findLocalPackages(
  root: string,
  tool: string,
  context: SetupCommandContext,
): Promise<{ manifests: Map<string, PackageManifest>; archives: string[] } | null> {
  const manifests = new Map<string, PackageManifest>();
  const archives: string[] = [];
  const directories = new Set([root]);
  // A package manager searches the parent directories for the workspace root.
  for (let parent = root; parent !== ".";) directories.add((parent = posix.dirname(parent)));

  for (const directory of directories) {
    const readFile = (name: string): string => readBaseFile(context, posix.join(directory, name)) ?? "";
    const path = posix.join(directory, "package.json");
    const text = readFile("package.json");
    const pnpmWorkspace = readFile("pnpm-workspace.yaml");
    const manifest: PackageManifest | null = context.base.layer.stat(path)
      ? tryParseObject(JSON.parse, text)
      : {};
    if (!manifest || COPY_SETTING.test(text + pnpmWorkspace + readFile(".npmrc"))) return null;
    manifests.set(path, manifest);

    const dependencies = Object.entries(manifest).filter(([key]) =>
      /dependencies$|^(overrides|resolutions|pnpm)$/i.test(key),
    );
    for (const [, protocol, target, relativeTarget] of JSON.stringify(dependencies).matchAll(
      LOCAL_SPECIFIER,
    )) {
      const local = resolveRepositoryPath(
        { ...context, directory: `${WORK_TREE}/${directory}` },
        target ?? relativeTarget ?? "",
      );
      if (local === null) continue;
      if (context.base.layer.hasFile(local)) archives.push(local);
      else if (tool === "npm" || protocol === "link" || protocol === "portal") directories.add(local);
      else return null;
    }

    const globs = [manifest.workspaces, tryParseObject(parseYaml, pnpmWorkspace)].flatMap(getWorkspaceGlobs);
    if (globs.length === 0) continue;
    const isMember = createGlobMatcher(globs.map((glob) => posix.join(directory, glob, "package.json")));
    for (const file of await context.base.listFiles())
      if (isMember(file)) directories.add(posix.dirname(file));
  }
  return { manifests, archives };
}

function getWorkspaceGlobs(workspaces: unknown): string[] {
  const globs = Array.isArray(workspaces)
    ? workspaces
    : (workspaces as { packages?: unknown } | null | undefined)?.packages;
  return Array.isArray(globs)
    ? globs.filter((glob): glob is string => typeof glob === "string" && !glob.startsWith("!"))
    : [];
}
