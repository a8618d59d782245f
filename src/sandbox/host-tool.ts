import {
  createDiskFullError,
  DiagnosticError,
  findDiskFullLine,
  getErrorMessage,
} from "../core/diagnostic.ts";
import { runSubprocess, SpawnError, type SubprocessOptions } from "../util/subprocess.ts";

export interface HostToolOptions extends SubprocessOptions {
  /** Non-zero exit codes that are returned instead of thrown. */
  allowedExitCodes?: number[];
}

export interface HostToolResult {
  exitCode: number;
  stdout: Buffer;
}

/** The tool ran and failed. The message contains its stderr. */
export class HostToolError extends Error {}

/**
 * Runs a trusted program, such as git or tar, outside the sandbox. Throws a `DiagnosticError` if `program` is
 * missing or the host is out of disk space or memory, and a `HostToolError` for any other failure.
 */
export async function runHostTool(
  program: string,
  args: string[],
  { allowedExitCodes = [], ...options }: HostToolOptions = {},
): Promise<HostToolResult> {
  const { exitCode, exitSignal, stdout, stderr } = await runSubprocess(program, args, options).catch(
    (error: unknown) => {
      if (!(error instanceof SpawnError)) throw error;
      throw new DiagnosticError(
        "CAPABILITY_UNSUPPORTED",
        `Could not run ${program} (${getErrorMessage(error.cause)}). Install ${program}.`,
      );
    },
  );
  if (exitCode === 0 || (exitCode !== null && allowedExitCodes.includes(exitCode)))
    return { exitCode, stdout };

  const diskFullLine = findDiskFullLine(stderr);
  if (diskFullLine) throw createDiskFullError(`${program}: ${diskFullLine}`);
  if (exitSignal === "SIGKILL") {
    throw new DiagnosticError(
      "SANDBOX_UNAVAILABLE",
      `${program} was killed by SIGKILL, most likely because the host ran out of memory. Free memory, and resume the run.`,
    );
  }
  throw new HostToolError(`${program}: ${stderr.trim()}`);
}
