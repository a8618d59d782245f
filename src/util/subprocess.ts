import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { addAbortListener, once } from "node:events";
import { text } from "node:stream/consumers";

export interface SubprocessOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** An open file, which the program inherits as file descriptor 3. */
  fileDescriptor?: number;
}

export interface SubprocessResult {
  /** Null if the process was terminated by `exitSignal`. */
  exitCode: number | null;
  exitSignal: NodeJS.Signals | null;
  stdout: Buffer;
  stderr: string;
}

/** The program could not be started. `cause` is the system error. */
export class SpawnError extends Error {}

/** Runs `program` to completion. Its working directory is always `/`, which no container can write. */
export async function runSubprocess(
  program: string,
  args: string[],
  { input, env = { PATH: process.env.PATH }, signal, fileDescriptor }: SubprocessOptions = {},
): Promise<SubprocessResult> {
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    cwd: "/",
    env,
    // Its own process group, so that an abort also kills the helpers that git starts.
    detached: signal !== undefined,
    stdio: ["pipe", "pipe", "pipe", fileDescriptor ?? "ignore"],
  }) as ChildProcessWithoutNullStreams;
  using listeners = new DisposableStack();
  if (signal)
    listeners.use(
      addAbortListener(
        signal,
        () => child.pid && child.exitCode === null && process.kill(-child.pid, "SIGKILL"),
      ),
    );
  // EPIPE is ignored: a program that fails early closes stdin, and its exit code reports the failure.
  child.stdin.on("error", () => undefined).end(input);
  const closed = once(child, "close") as Promise<[number | null, NodeJS.Signals | null]>;
  const [stdout, stderr, [exitCode, exitSignal]] = await Promise.all([
    child.stdout.toArray().then((chunks: Buffer[]) => Buffer.concat(chunks)),
    text(child.stderr),
    closed,
  ]).catch((cause: unknown) => {
    throw new SpawnError(`Could not run ${program}`, { cause });
  });
  signal?.throwIfAborted();
  return { exitCode, exitSignal, stdout, stderr };
}
