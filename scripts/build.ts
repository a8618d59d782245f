// Builds dist/ from src/. The output depends only on the source and the lockfile.
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import ncc from "@vercel/ncc";
import standaloneCode from "ajv/dist/standalone/index.js";
import { minifySync } from "rolldown/utils";
import { parse } from "yaml";
import { RUNNER_HOOKS } from "../src/checks/test-results/runners/hook-files.ts";
import { HOOK_FILES } from "../src/checks/test-results/runners/javascript/hook-files.ts";
import { INSTALLED } from "../src/config/formats/controller/installed.ts";
import { createErrorDiagnostic } from "../src/core/diagnostic.ts";
import type { SchemaValidators } from "../src/util/schema-compiler.ts";
import { getExitCode } from "../src/core/status.ts";
import { computeSourceDigest, SOURCE_DIGEST_PATH } from "./source-digest.ts";

const EMIT_DIRECTORY = ".cache/emitted";

const UNUSED_PACKAGES = [
  // Dependencies of dockerode, for SSH hosts, BuildKit and coloured logs. ssh2 would add native code.
  "ssh2",
  "@grpc/grpc-js",
  "@grpc/proto-loader",
  "protobufjs",
  "supports-color",
  // A dependency of the artifact client, for listing blobs.
  "apache-arrow",
];

/** Replaces modules that read src/ or node_modules, which the bundle lacks, or whose work can be done at build time. */
const MODULE_REPLACEMENTS = {
  "src/action/github-context.js": `
    import { Context } from "../../../../node_modules/@actions/github/lib/context.js";
    export const githubContext = new Context();`,
  "src/config/formats/controller/installed.js": `export const INSTALLED = ${JSON.stringify(INSTALLED)};`,
  "src/checks/test-results/runners/javascript/hook-files.js": `export const HOOK_FILES = ${JSON.stringify(HOOK_FILES)};`,
  "src/checks/test-results/runners/hook-files.js": `export const RUNNER_HOOKS = ${JSON.stringify(RUNNER_HOOKS)};`,
  "src/agent/codemode/assets.js": `
    import { loadQuickJSWasm } from "@earendil-works/pi-codemode";
    const beside = (name) => new URL(name, import.meta.url);
    export const locateAssets = () => ({ workerUrl: beside("codemode.js"), wasm: loadQuickJSWasm(beside("quickjs.wasm")) });`,
};

/** Replaces the module at `path`, which compiles schemas at run time, with ajv's precompiled validators. */
async function precompileValidators(path: string): Promise<void> {
  const { validators } = (await import(resolve(path))) as { validators: SchemaValidators<string> };
  const { ajv, names } = validators.source;
  const stem = join(EMIT_DIRECTORY, path.replace(/\.ts$/, ""));
  writeOutputFile(`${stem}.cjs`, standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name]))));
  writeOutputFile(
    `${stem}.js`,
    `import compiled from "./${basename(stem)}.cjs"; export const validators = { getValidator: (name) => compiled[name] };`,
  );
}

/** Pi imports Node's built-in modules through a variable, which webpack turns into a lookup that fails. */
function restoreNativeImports(code: string): string {
  // ncc emits this call for a module that it cannot resolve, and still reports success.
  const missing = /eval\("require"\)\(.*\)/.exec(code);
  if (missing) throw new Error(`The bundle would crash at ${missing[0]}.`);
  return code.replace(
    /__(?:webpack|nccwpck)_require__\(\d+\)(?=\(__rewriteRelativeImportExtension)/g,
    "import",
  );
}

/** ncc turns the URL of rregex's WebAssembly into a path, which rregex cannot load. */
function restoreAssetUrls(code: string): string {
  return code.replace(
    /__(?:webpack|nccwpck)_require__\.ab \+ ("rregex\.wasm")/,
    "new URL($1, import.meta.url)",
  );
}

/** Minifies `source` to less than half its size. Function and class names are kept, so that stack traces stay readable. */
function minifyChunk(name: string, source: string): string {
  const mangle = { keepNames: { function: true, class: true } };
  const { code, errors } = minifySync(name, source, { module: true, compress: false, mangle });
  if (errors.length > 0) throw new Error(`${name}: ${errors[0].message}`);
  return code;
}

/**
 * Returns a script that checks the Node version before it imports `entry`, since an older Node cannot parse the bundle.
 * The script calls `process.exit`, since a cancelled run can leave abandoned requests that keep the event loop alive.
 */
function buildLauncher(entry: string): string {
  // The oldest Node that the bundle must run on is the action's, which is older than the project's.
  const minVersion = parse(readFileSync("action.yml", "utf8")).runs.using.replace("node", "");
  return `if (parseInt(process.versions.node) < ${minVersion}) {
  console.error("Loopwright needs Node ${minVersion} or later, but this is Node " + process.versions.node + ". Get one from https://nodejs.org.");
  process.exit(${getExitCode([createErrorDiagnostic("CAPABILITY_UNSUPPORTED", "")])});
}
const code = await (await import("./index.js")).${entry}();
for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
process.exit(code);
`;
}

function writeOutputFile(path: string, content: string | Buffer, mode = 0o644): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
}

rmSync(EMIT_DIRECTORY, { recursive: true, force: true });
execFileSync("tsc", ["--noEmit", "false", "--noCheck", "--rootDir", ".", "--outDir", EMIT_DIRECTORY], {
  stdio: "inherit",
});
for (const [path, code] of Object.entries(MODULE_REPLACEMENTS))
  writeOutputFile(join(EMIT_DIRECTORY, path), code);
for (const path of globSync("src/**/*validators.ts")) await precompileValidators(path);

const { code, assets } = await ncc(resolve(EMIT_DIRECTORY, "src/index.js"), {
  externals: {
    ...Object.fromEntries(UNUSED_PACKAGES.map((name) => [name, "./unused.cjs"])),
    // `@actions/core` would load an HTTP client at every start, for OIDC tokens, which Loopwright never requests.
    "./oidc-utils.js": "./unused.cjs",
  },
  license: "licenses.txt",
  cache: false,
  quiet: true,
});

rmSync("dist", { recursive: true, force: true });
writeOutputFile("dist/index.js", code);
for (const [name, { source }] of Object.entries<{ source: Buffer }>(assets)) {
  if (name.endsWith(".proto")) continue;
  writeOutputFile(
    join("dist", name),
    name.endsWith(".js")
      ? minifyChunk(name, restoreAssetUrls(restoreNativeImports(source.toString())))
      : source,
  );
}
writeOutputFile("dist/quickjs.wasm", readFileSync("node_modules/quickjs-wasi/quickjs.wasm"));
writeOutputFile("dist/unused.cjs", "module.exports = {};\n");
writeOutputFile("dist/action.js", buildLauncher("action"));
writeOutputFile("dist/post.js", buildLauncher("post"));
writeOutputFile("dist/codemode.js", 'await (await import("./index.js")).codemodeWorker();\n');
writeOutputFile("dist/cli.js", `#!/usr/bin/env node\n${buildLauncher("cli")}`, 0o755);
writeOutputFile(SOURCE_DIGEST_PATH, computeSourceDigest());
