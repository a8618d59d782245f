// Every Node process of a command loads this file. It only detects a runner, and then loads that runner's hook.
import Module from "node:module";
import { CHILD_VARIABLE, HOOK_DIRECTORY, isBuiltinLoaded, isHookEnabled } from "./environment.ts";
import { runGuarded, wrapMethod } from "./intercept.ts";

/** The hooks that patch the exports of a CommonJS module, with the module's path. */
const MODULE_HOOKS = [
  ["jest", /\/(?:jest-config|@jest\/reporters)\/build\/index\.js$/],
  ["mocha", /\/mocha\/lib\/mocha\.c?js$/],
  ["coverage", /\/(?:c8\/lib\/commands\/check-coverage|nyc\/index)\.js$/],
] as const;

/** The hooks that patch a process from its start, with the path of its main script. */
const SCRIPT_HOOKS = [
  ["vitest", /\/vitest(?:\.mjs|\/dist\/cli\.js)?$/],
  ["test-script", /^(?!.*\/node_modules\/).*[/._-](?:test|spec)s?(?:[/._-]|$)/i],
  ["yarn", /\/yarn(?:pkg|-[\d.]+)?(?:\.c?js)?$/],
] as const;

const requireHook = Module.createRequire(`${HOOK_DIRECTORY}/`);

function installHook(name: string, moduleExports?: unknown): void {
  runGuarded(() => {
    if (!(requireHook("node:worker_threads") as { isMainThread: boolean }).isMainThread) return;
    (requireHook(`./${name}.cjs`) as { install: (moduleExports: unknown) => void }).install(moduleExports);
  });
}

/** node:test adds a `beforeExit` listener when it creates its root test, however the process was started. */
function detectNodeTest(event: string | symbol): void {
  if (event !== "beforeExit" || !isBuiltinLoaded("internal/test_runner/harness")) return;
  process.off("newListener", detectNodeTest);
  if (isHookEnabled()) installHook("node-test");
}

function detectRunners(): void {
  for (const [name, pattern] of SCRIPT_HOOKS) if (pattern.test(process.argv[1] ?? "")) installHook(name);
  // With `--test-isolation=none`, the root test is older than this module.
  if (isBuiltinLoaded("internal/test_runner/harness") && process.listenerCount("beforeExit") > 0)
    installHook("node-test");
  else process.on("newListener", detectNodeTest);
  wrapMethod(Module.prototype, "load", (module: Module, [path]: [string], callOriginal) => {
    const result = callOriginal();
    for (const [name, pattern] of MODULE_HOOKS) if (pattern.test(path)) installHook(name, module.exports);
    return result;
  });
}

if (isHookEnabled()) {
  if (process.env[CHILD_VARIABLE]) installHook("node-test");
  else runGuarded(detectRunners);
}
