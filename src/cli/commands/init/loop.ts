import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { scaffoldLoop } from "../../../config/formats/loop/scaffold.ts";
import {
  CONFIG_DIRECTORY,
  LOOP_PATHS,
  getDefaultLoopPath,
  type LoopFileFormat,
} from "../../../config/paths.ts";
import { detectProjectDirectories } from "../../../config/scaffold/detect.ts";
import type { InitCommandOptions } from "./options.ts";
import { resolveOptionalRepositoryRoot, createLocalRepositoryView } from "../../load-config.ts";
import type { Terminal } from "../../terminal.ts";
import { printInitOutcome } from "./output.ts";
import { writeFilesIfValid } from "./write-files.ts";
import { detectProjectSettings } from "./project-settings.ts";

export async function initLoop(
  options: InitCommandOptions,
  format: LoopFileFormat,
  terminal: Terminal,
): Promise<number> {
  const root = await resolveOptionalRepositoryRoot(options.repo);
  const { scaffoldOptions, committedPaths } = await detectProjectSettings(
    options,
    createLocalRepositoryView(root),
  );
  const config = getDefaultLoopPath(format);
  // Two loops with the same name would share a pull request.
  const hasOtherLoop = LOOP_PATHS.some((path) => path !== config && existsSync(join(root ?? ".", path)));
  const files = scaffoldLoop(
    {
      ...(hasOtherLoop && { name: `loop-${format}` }),
      ...scaffoldOptions,
      forbidden: detectProjectDirectories(committedPaths).tests,
    },
    format,
  );
  const displayPath = relative(".", join(root ?? ".", config));
  return printInitOutcome(terminal, {
    files,
    diagnostics: await writeFilesIfValid({ root, files, configs: [config], force: options.force }, terminal),
    steps: [
      "Add your goals, the commands that check them, and your providers.",
      "Do the task manually once, and list those steps under pre_execution with `done: true`.",
      `Commit ${CONFIG_DIRECTORY}, since a run takes skills and scripts from the last commit.`,
      `Review the plan: loopwright plan --config ${displayPath}`,
      `Write its workflow: loopwright init --workflow --config ${displayPath}`,
    ],
  });
}
