// The files in this directory run in the container, on the user's Node. They must work on Node 18.

/** The hook is bundled to CommonJS files in one directory. */
export const HOOK_DIRECTORY = __dirname;
export const PRELOAD_OPTION = `--require ${HOOK_DIRECTORY}/preload.cjs`;
/** The variable in which node:test's parent process passes a `ChildSettings` to a test file's process. */
export const CHILD_VARIABLE = "LOOPWRIGHT_NODE_TEST";
/** Set inside a test. The hooks of other languages' runners set it to 1, and are inactive if it is set. */
const NESTING_VARIABLE = "LOOPWRIGHT_INSIDE_TEST";

export function isHookEnabled(): boolean {
  const { env } = process;
  // Node's own runners mark their tests by removing the preload.
  const isInsideOtherRunner = (env[NESTING_VARIABLE] ?? "node") !== "node";
  return !isInsideOtherRunner && (env.NODE_OPTIONS?.includes(PRELOAD_OPTION) ?? false);
}

/** Removes the hook from `process.env`, so that a runner that a test starts is neither recorded nor filtered. */
export function disableHook(): void {
  const { env } = process;
  const options = env.NODE_OPTIONS?.replaceAll(PRELOAD_OPTION, "").trim();
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  Reflect.deleteProperty(env, CHILD_VARIABLE);
  env[NESTING_VARIABLE] = "node";
  // The instrumentation directory also holds the shims of other languages' runners.
  const prefix = HOOK_DIRECTORY.replace(/[^/]+$/, "");
  for (const name of ["PATH", "PYTHONPATH"]) {
    const value = env[name]
      ?.split(":")
      // An entry that ends with `/.` stands for an empty value.
      .flatMap((entry) => (!entry.startsWith(prefix) ? entry : entry.endsWith("/.") ? "" : []))
      .join(":");
    if (value) env[name] = value;
    else Reflect.deleteProperty(env, name);
  }
}

/** Returns true if this process has loaded Node's built-in module `id`. */
export function isBuiltinLoaded(id: string): boolean {
  return (process as { moduleLoadList?: string[] }).moduleLoadList?.includes(`NativeModule ${id}`) ?? false;
}
