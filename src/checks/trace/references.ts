import { posix } from "node:path";

// Finds the files to which a script or a tool's settings refer. Each reference is a list of candidate paths, in the
// order in which they are tried.

const MODULE_EXTENSIONS = [".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".tsx", ".jsx", ".json"];
const JS_IMPORT = /\b(?:from|import|require(?:\.resolve)?)\s*\(?\s*["'`](\.\.?\/[^"'`\n]*)["'`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\.*[\w.]*)[ \t]+)?import[ \t]+\(?([\w., \t]+)/gm;
const SETUP_KEYS =
  "setupFiles|setupFilesAfterEnv|globalSetup|globalTeardown|testEnvironment|environment|runner|testRunner|testSequencer|testResultsProcessor|reporters?|preset|resolver|transform|snapshotSerializers|snapshotResolver|preload|extends";
/** Matches a key and its value: a list, an object, the items of a YAML list, or the rest of the line. */
const SETUP_SETTING = new RegExp(
  String.raw`\b(?:${SETUP_KEYS}|(?<mochaKey>require|file|import|loader))["']?[ \t]*[:=]\s*(?<value>\[[^\]]*\]|\{[^}]*\}|(?:-[ \t].*\s*)+|(?:\([^()]*\)|[^,}\n])*)`,
  "g",
);

/** Returns the paths that Node or a TypeScript loader tries for `specifier`, relative to `directory`. */
export function listModuleCandidates(directory: string, specifier: string): string[] {
  if (specifier.startsWith("/")) return [];
  const path = posix.join(directory, specifier).replace(/\/$/, "");
  if (/\.[cm]?jsx?$/.test(path)) return [path, path.replace(/js(x?)$/, "ts$1")];
  if (/\.([cm]?tsx?|jsonc?|ya?ml|toml|ini|cfg|sh|py)$/.test(path)) return [path];
  const stems = [path, posix.join(path, "index")];
  return [path, ...stems.flatMap((stem) => MODULE_EXTENSIONS.map((extension) => stem + extension))];
}

/** Like `listModuleCandidates`, for an option whose value is a package or a keyword unless it looks like a path. */
export function listLocalModuleCandidates(directory: string, specifier: string): string[] {
  return /[/.]\w/.test(specifier) ? listModuleCandidates(directory, specifier) : [];
}

export function listPythonCandidates(directory: string, moduleName: string): string[] {
  const path = posix.join(directory, moduleName.replaceAll(".", "/"));
  return [`${path}/__main__.py`, `${path}/__init__.py`, `${path}.py`];
}

/** Returns the local modules that the script `path` may import. `workingDirectory` is on Python's module path. */
export function findImports(path: string, text: string, workingDirectory: string): string[][] {
  const directory = posix.dirname(path);
  if (!path.endsWith(".py") && !/^#!.*python/.test(text))
    return [...text.matchAll(JS_IMPORT)].map(([, specifier = ""]) =>
      listModuleCandidates(directory, specifier),
    );
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, parent, names = ""]) => {
    const modules = names.split(",").map((name) => `${parent ?? ""}.${name.trim().split(" ")[0] ?? ""}`);
    return [...modules, ...(parent ? [parent] : [])].flatMap((name) =>
      [directory, workingDirectory].map((root) => listPythonCandidates(root, name).slice(1)),
    );
  });
}

/** Returns the scripts that string literals of the script `path` name, if that script starts processes. */
export function findSpawnedScripts(path: string, text: string, workingDirectory: string): string[] {
  if (!/child_process|execa|\bzx\b|spawn|subprocess|os\.(system|exec)/.test(text)) return [];
  return [...text.matchAll(/(?<=["'` ])[\w.][\w./-]*\.(?:sh|bash|py|[cm]?[jt]s)(?=["'` ])/g)].flatMap(
    ([name]) => [posix.dirname(path), workingDirectory].map((directory) => posix.join(directory, name)),
  );
}

/** Returns the setup files, reporters and presets that `text`, the settings in `path`, name relative to `directory`. */
export function findSetupFiles(path: string, text: string, directory: string): string[][] {
  // In a bundler's settings, Mocha's keys name the sources and outputs.
  const allowsMochaKeys = /mocha|\.(jsonc?|ya?ml)$/.test(path);
  return [...text.matchAll(SETUP_SETTING)].flatMap(({ groups: { mochaKey, value = "" } = {} }) => {
    const specifiers = value.replaceAll("<rootDir>", ".").match(/[\w.@-]*[/.][\w./@-]+/g) ?? [];
    return mochaKey && !allowsMochaKeys
      ? []
      : specifiers.map((specifier) => listLocalModuleCandidates(directory, specifier));
  });
}

/** Returns the files in which `runner` looks for its settings, relative to its working directory. */
export function listRunnerSettings(runner: string | null): string[] {
  const addExtensions = (stem: string): string[] => MODULE_EXTENSIONS.map((extension) => stem + extension);
  if (runner === "Jest") return addExtensions("jest.config");
  if (runner === "Vitest") return ["vitest.config", "vite.config", "vitest.workspace"].flatMap(addExtensions);
  if (runner !== "Mocha") return [];
  return ["cjs", "js", "yaml", "yml", "jsonc", "json"].map((extension) => `.mocharc.${extension}`);
}
