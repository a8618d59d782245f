import { WORK_TREE } from "../../../../sandbox/restrictions.ts";
import { readRecordedReports } from "../records.ts";
import { INSTRUMENTATION_DIRECTORY, type TestRunner } from "../runner.ts";
import { HOOK_FILES } from "./hook-files.ts";
import type { HookSettings } from "./hook/settings.ts";

const DIRECTORY_NAME = "javascript";
const DIRECTORY = `${INSTRUMENTATION_DIRECTORY}/${DIRECTORY_NAME}`;

/** Records node:test, Vitest, Jest and Mocha, through a module that every Node process of the command preloads. */
export const JAVASCRIPT_RUNNER: TestRunner = {
  instrument(selection) {
    const settings: HookSettings = {
      workTree: WORK_TREE,
      selection: selection?.map(({ suite, file, name }) => ({ suite, file, name })) ?? null,
    };
    const files = Object.entries({ ...HOOK_FILES, "settings.json": JSON.stringify(settings) });
    return {
      files: Object.fromEntries(files.map(([path, content]) => [`${DIRECTORY_NAME}/${path}`, content])),
      preamble: [
        `export NODE_OPTIONS="--require ${DIRECTORY}/preload.cjs\${NODE_OPTIONS:+ $NODE_OPTIONS}"`,
        // The shim must not make a missing `node` look present.
        `if command -v node >${DIRECTORY}/node-path; then PATH="${DIRECTORY}/bin:$PATH"; fi`,
      ],
    };
  },
  readReports: ({ records }) => readRecordedReports(records, `${DIRECTORY_NAME}/records`),
};
