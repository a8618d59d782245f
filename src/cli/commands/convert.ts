import { readConfigFile } from "../../config/document/config-file.ts";
import { convertLoop } from "../../config/formats/loop/convert.ts";
import { LOOP_PATHS, type LoopFileFormat } from "../../config/paths.ts";
import { getExitCode } from "../../core/status.ts";
import { resolveDefaultConfigPath, resolveOptionalRepositoryRoot } from "../load-config.ts";
import type { Terminal } from "../terminal.ts";

export interface ConvertCommandOptions {
  config?: string;
  to: LoopFileFormat;
}

export async function executeConvertCommand(
  { config, to }: ConvertCommandOptions,
  terminal: Terminal,
): Promise<number> {
  const path = config ?? resolveDefaultConfigPath(await resolveOptionalRepositoryRoot(undefined), LOOP_PATHS);
  const { text, diagnostics } = convertLoop(await readConfigFile(path, null), to);
  terminal.printResult({ ok: text !== null, diagnostics, text }, text ?? "", diagnostics);
  return getExitCode(diagnostics);
}
