import { randomUUID } from "node:crypto";
import { raceWithAbort, Mutex } from "../util/async.ts";
import { LIMITS, MAX_TIMER_MS } from "../core/limits.ts";
import { quoteShellWord } from "../util/shell.ts";
import type { Container } from "./container.ts";
import { KILL_NEW_PROCESSES, LIST_PROCESSES, PRINT_OOM_KILL_COUNT } from "./processes.ts";
import { WORK_TREE } from "./restrictions.ts";
import type { Shell, ShellCommandResult, ShellLimits, ShellResult } from "./shell.ts";

const MAX_OUTPUT_BYTES = 2 * LIMITS.fileBytes;
/** How long the shell may take to kill or list processes before the container is restarted. */
const CONTROL_TIMEOUT_MS = 10_000;

/**
 * Sends scripts to the container's main process over one persistent stream, which is about 50 times faster
 * than `docker exec`. Its output is untrusted: it is shown to the model, and never used as evidence.
 */
export class AttachedShell implements Shell {
  readonly #startContainer: () => Promise<Container>;
  #container: Container;
  readonly #mutex = new Mutex();

  constructor(container: Container, startContainer: () => Promise<Container>) {
    this.#container = container;
    this.#startContainer = startContainer;
  }

  /** Returns the current container once no call is in progress. */
  waitUntilIdle(): Promise<Container> {
    return this.#mutex.runExclusive(() => this.#container);
  }

  run(script: string, limits: ShellLimits): Promise<ShellResult> {
    return this.runExclusive(async () => (await this.#executeScript(script, limits)).result);
  }

  runCommand(
    script: string,
    { timeoutMs, signal }: ShellLimits,
    outputScript = "",
  ): Promise<ShellCommandResult> {
    return this.runExclusive(async () => {
      const runControlScript = async (controlScript: string): Promise<ShellResult> =>
        (await this.#executeScript(controlScript, { timeoutMs: CONTROL_TIMEOUT_MS, signal })).result;
      const state = (await runControlScript(`${LIST_PROCESSES}\n${PRINT_OOM_KILL_COUNT}`)).output.toString();
      const [existingProcesses = "", initialOomKillCount = ""] = state.split("\n");

      const container = this.#container;
      const killArgv = ["/bin/sh", "-c", KILL_NEW_PROCESSES, "sh", existingProcesses];
      const kills: Promise<void>[] = [];
      // If the kill fails, the script exceeds its own timeout, and the container is restarted.
      const kill = (): void => void kills.push(container.executeProcess(killArgv).catch(() => undefined));
      const timer = setTimeout(kill, Math.min(timeoutMs, MAX_TIMER_MS));
      const limits = { timeoutMs: Math.min(timeoutMs + CONTROL_TIMEOUT_MS, MAX_TIMER_MS), signal };
      const { result, wasOomKilled } = await this.#executeScript(script, limits).finally(() =>
        clearTimeout(timer),
      );
      // A kill that is still in progress would also kill the next script.
      await raceWithAbort(Promise.all(kills), signal);

      const hasTimedOut = kills.length > 0 && result.exitCode !== 0;
      if (result.exitCode === null)
        return { ...result, hasTimedOut, oomMessage: wasOomKilled ? container.describeOomKill() : null };

      const { exitCode, output } = await runControlScript(
        `${PRINT_OOM_KILL_COUNT}\nprintf '\\0'\n${outputScript}`,
      );
      const separatorIndex = output.indexOf(0);
      const isOutOfMemory = Number(output.toString("utf8", 0, separatorIndex)) > Number(initialOomKillCount);
      return {
        exitCode: exitCode === null ? null : result.exitCode,
        output: output.subarray(separatorIndex + 1),
        hasTimedOut,
        oomMessage: isOutOfMemory ? container.describeOomKill() : null,
      };
    });
  }

  /** Restarts the container if the shell does not respond. `wasOomKilled` is determined only in that case. */
  async #executeScript(
    script: string,
    { timeoutMs, signal }: ShellLimits,
  ): Promise<{ result: ShellResult; wasOomKilled: boolean }> {
    signal.throwIfAborted();
    const result = await sendScript(this.#container, script, timeoutMs, signal);
    signal.throwIfAborted();
    if (result.exitCode !== null) return { result, wasOomKilled: false };
    const wasOomKilled = await this.#container.wasOomKilled();
    await this.#container.remove();
    this.#container = await this.#startContainer();
    return { result, wasOomKilled };
  }

  /** Runs `task` when no call is in progress, and blocks later calls until it settles. */
  runExclusive<T>(task: () => Promise<T>): Promise<T> {
    return this.#mutex.runExclusive(task);
  }

  /** Runs `task` with the container paused. Must be called inside `runExclusive`. */
  async runWhilePaused<T>(task: () => Promise<T>): Promise<T> {
    await this.#container.pause();
    try {
      return await task();
    } finally {
      if (!(await this.#container.unpause())) this.#container = await this.#startContainer();
    }
  }
}

function sendScript(
  container: Container,
  script: string,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<ShellResult> {
  const { output } = container;
  const marker = randomUUID();
  const endPattern = new RegExp(`${marker} (\\d+)\\n`);
  const chunks: Buffer[] = [];
  let byteCount = 0;
  let recentOutput = "";

  return new Promise((resolve) => {
    const finish = (exitCode: number | null): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abandon);
      output.off("data", handleChunk).off("end", abandon);
      const bytes = Buffer.concat(chunks);
      resolve({ exitCode, output: exitCode === null ? bytes : bytes.subarray(0, bytes.lastIndexOf(marker)) });
    };
    const abandon = (): void => finish(null);
    const handleChunk = (chunk: Buffer): void => {
      chunks.push(chunk);
      byteCount += chunk.length;
      recentOutput = recentOutput.slice(-2 * marker.length) + chunk.toString("latin1");
      const exitCode = endPattern.exec(recentOutput)?.[1];
      if (exitCode !== undefined) finish(Number(exitCode));
      else if (byteCount > MAX_OUTPUT_BYTES) abandon();
    };

    const timer = setTimeout(abandon, output.readableEnded ? 0 : timeoutMs);
    signal.addEventListener("abort", abandon);
    output.on("data", handleChunk).on("end", abandon);
    container.write(
      `(cd ${WORK_TREE} && eval ${quoteShellWord(script)}) </dev/null 2>&1; echo ${marker} $?\n`,
    );
  });
}
