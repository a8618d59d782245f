import { ChildProcess } from "node:child_process";
import { HOOK_DIRECTORY } from "./environment.ts";
import { observeMethod, type SpawnOptions } from "./intercept.ts";

/** Yarn puts a `node` of its own first on a script's `PATH`, which would bypass the shim. */
export function install(): void {
  observeMethod(ChildProcess.prototype, "spawn", (_: unknown, [options]: [SpawnOptions]) => {
    options.envPairs = options.envPairs.map((pair) => pair.replace(/^PATH=/, `PATH=${HOOK_DIRECTORY}/bin:`));
  });
}
