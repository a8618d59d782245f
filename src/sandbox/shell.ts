export interface ShellResult {
  /** Null if the script exceeded a limit or killed the shell. The container was then restarted with its files intact. */
  exitCode: number | null;
  /** The raw bytes of stdout and stderr, interleaved. */
  output: Buffer;
}

export interface ShellCommandResult extends ShellResult {
  /** True if the command was killed because it exceeded `timeoutMs`. */
  hasTimedOut: boolean;
  /** Names the memory limit if the kernel killed a process for exceeding it during the command. */
  oomMessage: string | null;
}

export interface ShellLimits {
  timeoutMs: number;
  signal: AbortSignal;
}

/** A POSIX shell inside a long-lived container. */
export interface Shell {
  /** Runs `script` in a subshell in the work tree, with empty stdin. Calls are serialized. */
  run(script: string, limits: ShellLimits): Promise<ShellResult>;
  /**
   * Like `run`, but a timeout kills only the processes that `script` started, and the container keeps running. The
   * result's `output` is that of `outputScript`, which runs afterwards.
   */
  runCommand(script: string, limits: ShellLimits, outputScript?: string): Promise<ShellCommandResult>;
}
