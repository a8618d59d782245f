import type { CodemodeSandboxOptions } from "@earendil-works/pi-codemode";

/**
 * Returns the locations of the worker and QuickJS. By default Pi finds both in `node_modules`. A bundle has no such
 * directory, so the build replaces this module with one that returns the bundle's copies.
 */
export function locateAssets(): Pick<CodemodeSandboxOptions, "workerUrl" | "wasm"> {
  return {};
}
