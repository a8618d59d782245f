// The build replaces this module with the value of HOOK_FILES.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";

const ENTRY_NAMES = [
  "preload",
  "node-test",
  "jest",
  "jest-reporter",
  "mocha",
  "vitest",
  "coverage",
  "yarn",
  "test-script",
];

const { output } = await build({
  cwd: import.meta.dirname,
  input: ENTRY_NAMES.map((name) => `hook/${name}.ts`),
  platform: "node",
  // The preload must also parse on a Node that is too old for the runners' hooks.
  transform: { target: "node12" },
  write: false,
  output: { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "shared-[name].cjs", minify: true },
});

/** The files that run in the container, by path relative to their directory. */
export const HOOK_FILES: Record<string, string> = {
  ...Object.fromEntries(
    output.flatMap((file) => (file.type === "chunk" ? [[file.fileName, file.code]] : [])),
  ),
  "bin/node": readFileSync(join(import.meta.dirname, "node-shim.sh"), "utf8"),
};
