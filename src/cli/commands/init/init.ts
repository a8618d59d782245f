import { CONFIG_DIRECTORY } from "../../../config/paths.ts";
import { DiagnosticError } from "../../../core/diagnostic.ts";
import type { Terminal } from "../../terminal.ts";
import type { InitCommandOptions } from "./options.ts";

export async function executeInitCommand(options: InitCommandOptions, terminal: Terminal): Promise<number> {
  const { workflow, loop, managed, config } = options;
  if (workflow) return (await import("./workflow.ts")).initWorkflow(options, terminal);
  if (loop && config !== undefined)
    throw new DiagnosticError("CLI_USAGE", `--loop always writes into ${CONFIG_DIRECTORY}. Omit --config.`);
  if (loop) return (await import("./loop.ts")).initLoop(options, loop === true ? "yaml" : loop, terminal);
  if (managed || config !== undefined)
    return (await import("./managed.ts")).initManagedConfig(options, terminal);
  return (await import("./taskpack.ts")).initTaskpack(options, terminal);
}
