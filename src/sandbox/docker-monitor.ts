import { get } from "node:http";
import { Readable } from "node:stream";
import type Docker from "dockerode";
import {
  createDiskFullError,
  findDiskFullLine,
  getErrorMessage,
  DiagnosticError,
} from "../core/diagnostic.ts";

const TICK_MS = 500;
/** `pingMs` detects a stopped engine. `callMs` detects a call that hangs while the engine still answers pings. */
const TIMEOUTS = {
  normal: { pingMs: 15_000, callMs: 180_000 },
  shutdown: { pingMs: 3000, callMs: 30_000 },
};
/** Their duration depends on a container's command or on the size of an image, so only `pingMs` applies. */
const LONG_RUNNING_PATH = /^\/(?:containers\/\w+\/wait|images\/(?:create|load))\b/;

/** A pending API call or an open stream. */
interface Operation {
  path: string;
  /** Null if `callMs` does not apply. */
  elapsedMs: number | null;
  shutdownSignal: AbortSignal | undefined;
  fail(error: DiagnosticError): void;
}

/**
 * Pings an engine while operations are pending, and fails them when it stops answering. It counts timer ticks
 * instead of reading a clock, so that a blocked event loop or a suspended process does not cause a timeout.
 */
export class DockerMonitor {
  readonly socket: string;
  readonly #operations = new Set<Operation>();
  /** Null if no ping is pending. A ping is never aborted: its response shows that the engine has recovered. */
  #pingElapsedMs: number | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(socket: string) {
    this.socket = socket;
  }

  addOperation(operation: Operation): void {
    this.#operations.add(operation);
    this.#timer ??= setInterval(() => this.#handleTick(), TICK_MS).unref();
    this.#enforceTimeouts(operation);
  }

  removeOperation(operation: Operation): void {
    this.#operations.delete(operation);
    if (this.#operations.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #handleTick(): void {
    if (this.#pingElapsedMs === null) this.#sendPing();
    else this.#pingElapsedMs += TICK_MS;
    for (const operation of this.#operations) {
      if (operation.elapsedMs !== null) operation.elapsedMs += TICK_MS;
      this.#enforceTimeouts(operation);
    }
  }

  #sendPing(): void {
    this.#pingElapsedMs = 0;
    get({ socketPath: this.socket, path: "/_ping", agent: false }, (response) => response.resume())
      .on("socket", (socket) => socket.unref())
      // If the engine has exited, the operations' own connections fail too.
      .on("error", () => undefined)
      .on("close", () => (this.#pingElapsedMs = null));
  }

  #enforceTimeouts(operation: Operation): void {
    const { pingMs, callMs } = TIMEOUTS[operation.shutdownSignal?.aborted ? "shutdown" : "normal"];
    const isStopped = (this.#pingElapsedMs ?? 0) >= pingMs;
    if (!isStopped && (operation.elapsedMs ?? 0) < callMs) return;
    const cause = isStopped
      ? `no response to a ping within ${pingMs / 1000} s`
      : `no response to ${operation.path} within ${callMs / 1000} s`;
    this.removeOperation(operation);
    operation.fail(createEngineLostError(this.socket, new Error(cause)));
  }
}

/**
 * Gives every call and stream of `docker` a timeout, and converts connection failures and ENOSPC to diagnostics.
 * Shorter timeouts apply once `shutdownSignal` is aborted.
 */
export function monitorDocker(docker: Docker, monitor: DockerMonitor, shutdownSignal?: AbortSignal): void {
  const dial = docker.modem.dial.bind(docker.modem);

  const monitorStream = (stream: Readable, path: string): void => {
    const operation: Operation = {
      path,
      elapsedMs: null,
      shutdownSignal,
      fail: (error) => stream.destroy(error),
    };
    stream.on("error", () => undefined).on("close", () => monitor.removeOperation(operation));
    monitor.addOperation(operation);
  };

  docker.modem.dial = (options, callback): void => {
    const { path, abortSignal: callerSignal } = options;
    const timeout = new AbortController();
    const operation: Operation = {
      path: path.replace(/\?.*/, ""),
      elapsedMs: LONG_RUNNING_PATH.test(path) ? null : 0,
      shutdownSignal,
      fail(error): void {
        timeout.abort(error);
        callback?.(error, null);
      },
    };
    monitor.addOperation(operation);
    if (timeout.signal.aborted) return;
    const abortSignal = AbortSignal.any([timeout.signal, ...(callerSignal ? [callerSignal] : [])]);
    dial({ ...options, abortSignal }, (error, result) => {
      if (timeout.signal.aborted) return;
      monitor.removeOperation(operation);
      if (result instanceof Readable) monitorStream(result, operation.path);
      callback?.(error && !callerSignal?.aborted ? classifyError(monitor.socket, error) : error, result);
    });
  };
}

function classifyError(socket: string, error: Error): Error {
  if (!("statusCode" in error)) return createEngineLostError(socket, error);
  const diskFullLine = findDiskFullLine(error.message);
  return diskFullLine ? createDiskFullError(`Docker: ${diskFullLine}`) : error;
}

function createEngineLostError(socket: string, cause: Error): DiagnosticError {
  const message =
    `The Docker engine at ${socket} stopped answering (${getErrorMessage(cause)}). ` +
    "Restart the engine, and resume the run.";
  return Object.assign(new DiagnosticError("SANDBOX_UNAVAILABLE", message), { cause });
}
