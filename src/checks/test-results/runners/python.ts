// pytest and unittest. A `sitecustomize` module on PYTHONPATH hooks them in any interpreter or virtual environment.
import { HOME, WORK_TREE } from "../../../sandbox/restrictions.ts";
import { RUNNER_HOOKS } from "./hook-files.ts";
import { readRecordedReports } from "./records.ts";
import { INSTRUMENTATION_DIRECTORY, type TestRunner } from "./runner.ts";
import { buildShimScript, installShims } from "./shims.ts";

const DIRECTORY = "python";
const MODULES = ["sitecustomize", "loopwright_records", "loopwright_pytest", "loopwright_unittest"] as const;
/** Their shims restore the hook in `PYTHONPATH=src pytest`. */
const PROGRAMS = ["python", "python3", "pytest", "coverage", "uv", "poetry"];
/** Succeeds if the command or a common script gives PYTHONPATH a default, which an exported value would disable. */
const FIND_DEFAULT_COMMAND =
  "grep -qsE '[{]PYTHONPATH:?[-=][^}]|PYTHONPATH *[?]=' /proc/$$/cmdline [Mm]akefile *.mk *.sh scripts/*.sh 2>/dev/null";

/** Returns a line that puts `path` on the module path of each virtual environment, whose programs no shim precedes. */
function buildVirtualEnvironmentLine(path: string): string {
  const globs = [WORK_TREE, HOME].flatMap((root) =>
    ["*", ".[!.]*"].map((name) => `${root}/${name}/lib/python3*/site-packages`),
  );
  const code = `import sys; "${path}" in sys.path or sys.path.insert(0, "${path}")`;
  return `for lw_directory in ${globs.join(" ")}; do if [ -f "$lw_directory/../../../pyvenv.cfg" ]; then echo '${code}' 2>/dev/null >"$lw_directory/loopwright.pth" || :; fi; done`;
}

export const PYTHON_RUNNER: TestRunner = {
  instrument(selection) {
    const { files, preamble } = installShims(PROGRAMS, buildShimScript("python.sh"));
    for (const name of MODULES) files[`${DIRECTORY}/${name}.py`] = RUNNER_HOOKS[`${name}.py`];
    if (selection)
      files[`${DIRECTORY}/selection.json`] = JSON.stringify(
        selection.map(({ suite, name }) => [suite, name]),
      );
    const path = `${INSTRUMENTATION_DIRECTORY}/${DIRECTORY}`;
    const exportLine = `if [ -n "\${PYTHONPATH-}" ]; then PYTHONPATH=${path}:$PYTHONPATH; elif ! ${FIND_DEFAULT_COMMAND}; then export PYTHONPATH=${path}/.; fi`;
    return { files, preamble: [...preamble, exportLine, buildVirtualEnvironmentLine(path)] };
  },
  readReports: ({ records }) => readRecordedReports(records, DIRECTORY),
};
