import { raceWithAbort } from "../util/async.ts";
import { LIMITS } from "../core/limits.ts";
import { formatOmissionMarker } from "../util/text.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { Container } from "./container.ts";

export interface ContainerCommandResult {
  /** Null if the command timed out. */
  exitCode: number | null;
  /** Redacted. If it exceeds `LIMITS.commandOutputBytes`, only the head and the tail are kept. */
  output: string;
  /** Names the memory limit if the command failed after the kernel killed a process for exceeding it. */
  oomMessage: string | null;
}

export interface WatchCommandOptions {
  timeoutMs: number;
  signal: AbortSignal;
  vault: CredentialVault;
  /** Receives each line of live output, up to `MAX_LIVE_OUTPUT_LENGTH` characters. */
  onLine: (line: string) => void;
}

const MAX_LIVE_OUTPUT_LENGTH = 200_000;

/** Captures the output of the main process of `container` until it exits. No other process of the container survives it. */
export async function watchCommand(
  container: Container,
  options: WatchCommandOptions,
): Promise<ContainerCommandResult> {
  const timeout = AbortSignal.timeout(options.timeoutMs);
  const killSignal = AbortSignal.any([options.signal, timeout]);
  const killFailure = new AbortController();
  const kill = (): void => void container.kill().catch((error: unknown) => killFailure.abort(error));
  killSignal.addEventListener("abort", kill);
  if (killSignal.aborted) kill();
  try {
    const chunks = options.vault.redactStream(container.output.setEncoding("utf8"));
    const output = await raceWithAbort(captureOutput(chunks, options.onLine), killFailure.signal);
    const exitCode = await raceWithAbort(container.waitForExit(), killFailure.signal);
    options.signal.throwIfAborted();
    if (exitCode === 0) return { exitCode, output, oomMessage: null };
    const hasTimedOut = timeout.aborted;
    const oomMessage = (await container.wasOomKilled()) ? container.describeOomKill() : null;
    return { exitCode: hasTimedOut ? null : exitCode, output, oomMessage };
  } finally {
    killSignal.removeEventListener("abort", kill);
  }
}

export function appendOomMessage(summary: string, oomMessage: string | null): string {
  return oomMessage === null ? summary : `${summary} ${oomMessage}`;
}

async function captureOutput(chunks: AsyncIterable<string>, onLine: (line: string) => void): Promise<string> {
  const halfLimit = LIMITS.commandOutputBytes / 2;
  let head = "";
  let tail = "";
  let partialLine = "";
  let totalLength = 0;
  for await (const chunk of chunks) {
    if (totalLength < MAX_LIVE_OUTPUT_LENGTH) {
      const lines = (partialLine + chunk).split("\n");
      partialLine = lines.pop() ?? "";
      lines.forEach((line) => onLine(line));
      if (totalLength + chunk.length >= MAX_LIVE_OUTPUT_LENGTH)
        partialLine = "… The rest is in the run directory.";
    }
    totalLength += chunk.length;
    const headCapacity = halfLimit - head.length;
    head += chunk.slice(0, headCapacity);
    tail += chunk.slice(headCapacity);
    if (tail.length > 2 * halfLimit) tail = tail.slice(-halfLimit);
  }
  if (partialLine) onLine(partialLine);
  return head + formatOmissionMarker(totalLength - 2 * halfLimit) + tail.slice(-halfLimit);
}
