import type { CheckCommandOptions } from "./commands/check.ts";
import type { ConvertCommandOptions } from "./commands/convert.ts";
import type { CliCommandName } from "./examples.ts";
import type { InitCommandOptions } from "./commands/init/options.ts";
import type { PinCommandOptions } from "./commands/pin.ts";
import type { RunCommandOptions } from "./commands/run.ts";
import type { ServeCommandOptions } from "./commands/serve.ts";
import type { StatusCommandOptions } from "./commands/status.ts";
import type { Terminal } from "./terminal.ts";

/** The parsed options of each command. */
export interface CliOptionsByCommand {
  init: InitCommandOptions;
  check: CheckCommandOptions;
  plan: CheckCommandOptions;
  doctor: CheckCommandOptions;
  run: RunCommandOptions & { dryRun?: boolean };
  verify: RunCommandOptions;
  resume: RunCommandOptions;
  reconcile: RunCommandOptions;
  status: StatusCommandOptions;
  inspect: StatusCommandOptions;
  pin: PinCommandOptions;
  convert: ConvertCommandOptions;
  serve: ServeCommandOptions;
}

/** Each command's module is imported lazily. */
const COMMAND_HANDLERS: {
  [Name in CliCommandName]: (options: CliOptionsByCommand[Name], terminal: Terminal) => Promise<number>;
} = {
  init: async (options, terminal) =>
    (await import("./commands/init/init.ts")).executeInitCommand(options, terminal),
  check: async (options, terminal) =>
    (await import("./commands/check.ts")).executeCheckOrPlanCommand(options, terminal, false),
  plan: async (options, terminal) =>
    (await import("./commands/check.ts")).executeCheckOrPlanCommand(options, terminal, true),
  doctor: async (options, terminal) =>
    (await import("./commands/doctor.ts")).executeDoctorCommand(options, terminal),
  run: async (options, terminal) =>
    options.dryRun
      ? (await import("./commands/check.ts")).executeCheckOrPlanCommand(options, terminal, true)
      : (await import("./commands/run.ts")).executeRunCommand(options, terminal),
  verify: async (options, terminal) =>
    (await import("./commands/run.ts")).executeRunCommand(options, terminal),
  resume: async (options, terminal) =>
    (await import("./commands/run.ts")).executeRunCommand(options, terminal, "resume"),
  reconcile: async (options, terminal) =>
    (await import("./commands/run.ts")).executeRunCommand(options, terminal, "reconcile"),
  status: async (options, terminal) =>
    (await import("./commands/status.ts")).executeStatusCommand(options, terminal, false),
  inspect: async (options, terminal) =>
    (await import("./commands/status.ts")).executeStatusCommand(options, terminal, true),
  pin: async (options, terminal) => (await import("./commands/pin.ts")).executePinCommand(options, terminal),
  convert: async (options, terminal) =>
    (await import("./commands/convert.ts")).executeConvertCommand(options, terminal),
  serve: async (options, terminal) =>
    (await import("./commands/serve.ts")).executeServeCommand(options, terminal),
};

/** Runs the command `name`, and returns its exit code. */
export function dispatchCliCommand<Name extends CliCommandName>(
  name: Name,
  options: CliOptionsByCommand[Name],
  terminal: Terminal,
): Promise<number> {
  return COMMAND_HANDLERS[name](options, terminal);
}
