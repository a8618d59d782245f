import { CommanderError } from "commander";
import { toDiagnostic, createErrorDiagnostic, type Diagnostic } from "../core/diagnostic.ts";
import { getExitCode } from "../core/status.ts";
import { exitOnUncaughtError } from "../engine/process-handlers.ts";
import { dispatchCliCommand, type CliOptionsByCommand } from "./dispatch.ts";
import type { CliCommandName } from "./examples.ts";
import { defineProgram } from "./program.ts";
import { Terminal } from "./terminal.ts";

export async function runCli(args: string[]): Promise<number> {
  const terminal = new Terminal(args.includes("--json"));
  exitOnUncaughtError((diagnostics) => terminal.printDiagnostics(diagnostics));
  const program = defineProgram();
  let exitCode = 0;
  for (const command of program.commands) {
    command.action(async (options: CliOptionsByCommand[CliCommandName]) => {
      exitCode = await dispatchCliCommand(command.name() as CliCommandName, options, terminal);
    });
  }

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const diagnostics = [error instanceof CommanderError ? toUsageDiagnostic(error) : toDiagnostic(error)];
    terminal.printResult({ ok: false, diagnostics }, "", diagnostics);
    return getExitCode(diagnostics);
  }
}

function toUsageDiagnostic({ code, message }: CommanderError): Diagnostic {
  const description = code === "commander.help" ? "Name a command." : message.replace(/^error: /, "");
  return createErrorDiagnostic("CLI_USAGE", `${description}\nSee \`loopwright <command> --help\`.`);
}
