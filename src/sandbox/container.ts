import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { ClientRequest } from "node:http";
import { PassThrough, type Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type Docker from "dockerode";
import { getErrorMessage, DiagnosticError } from "../core/diagnostic.ts";
import { MIB } from "../core/limits.ts";
import { ignoreStatusCodes, createSandboxError } from "./docker.ts";

type AttachStream = NodeJS.ReadWriteStream & { destroy(): void };

/** A running container. It is attached before it starts, so no output is lost. */
export class Container {
  /** stdout and stderr, interleaved. The stream ends when the container exits. */
  readonly output: Readable;
  readonly #container: Docker.Container;
  readonly #stream: AttachStream;
  readonly #memoryBytes: number;
  #removal: Promise<unknown> | undefined;
  /** Set if the stream was destroyed because the engine stopped answering. */
  #engineError: DiagnosticError | undefined;

  private constructor(
    docker: Docker,
    container: Docker.Container,
    stream: AttachStream,
    memoryBytes: number,
  ) {
    const output = new PassThrough();
    docker.modem.demuxStream(stream, output, output);
    // The demultiplexer ignores backpressure, so fast output would accumulate in memory.
    stream.on("data", () => output.writableNeedDrain && stream.pause());
    output.on("drain", () => stream.resume());
    stream.on("error", (error) => {
      if (error instanceof DiagnosticError) this.#engineError = error;
    });
    stream.on("close", () => output.end());
    stream.on("end", () => stream.destroy());
    this.output = output;
    this.#container = container;
    this.#stream = stream;
    this.#memoryBytes = memoryBytes;
  }

  static async start(
    docker: Docker,
    options: Docker.ContainerCreateOptions,
    onStartRequested?: () => void,
  ): Promise<Container> {
    try {
      const container = await docker.createContainer(options);
      const _query = { stream: true, stdin: options.OpenStdin === true, stdout: true, stderr: true };
      // Without `_body`, dockerode also sends these options as a body, which the shell would read as input.
      const attachOptions = { hijack: true, _query, _body: {} };
      const stream = (await container.attach(attachOptions)) as AttachStream;
      const attached = new Container(docker, container, stream, options.HostConfig?.Memory ?? 0);
      using subscriptions = new DisposableStack();
      if (onStartRequested)
        subscriptions.use(watchRequestSent(`/containers/${container.id}/start`, onStartRequested));
      await container.start().catch((error: unknown) => {
        stream.destroy();
        throw error;
      });
      return attached;
    } catch (cause) {
      if (cause instanceof DiagnosticError) throw cause;
      throw createSandboxError(
        `The engine could not start a container (${getErrorMessage(cause).trim()}). The engine must run as root on this machine, ` +
          "on Linux 5.11 or later, and see the temporary directory (TMPDIR, or RUNNER_TEMP) on a local disk. " +
          "The image must have /bin/sh.",
      );
    }
  }

  write(text: string): void {
    this.#stream.write(text);
  }

  /** Returns the exit code that the engine reports, which no process in the container can forge. */
  async waitForExit(): Promise<number> {
    if (this.#engineError) throw this.#engineError;
    return ((await this.#container.wait()) as { StatusCode: number }).StatusCode;
  }

  /** Returns true if the kernel killed a process for lack of memory. Reliable only after the container has exited. */
  async wasOomKilled(): Promise<boolean> {
    return (await this.#container.inspect().catch(ignoreStatusCodes(404)))?.State.OOMKilled === true;
  }

  describeOomKill(): string {
    return (
      `A process was killed because the container ran out of memory. The limit is ${this.#memoryBytes / MIB} MiB ` +
      "(`sandbox.memoryMb` in a Taskpack), and files in /tmp count towards it."
    );
  }

  /** Runs `argv` beside the main process, and waits for it to exit. */
  async executeProcess(argv: string[]): Promise<void> {
    const execution = await this.#container.exec({ Cmd: argv, AttachStdout: true });
    await finished((await execution.start({})).resume());
  }

  async kill(): Promise<void> {
    await this.#container.kill().catch(ignoreStatusCodes(404, 409));
  }

  /** Freezes every process, which is much faster than killing them. If that fails, removes the container. */
  async pause(): Promise<void> {
    try {
      await this.#container.pause();
    } catch {
      await this.remove();
    }
  }

  /** Returns false if the container was removed. */
  async unpause(): Promise<boolean> {
    if (!this.#removal) await this.#container.unpause();
    return !this.#removal;
  }

  async remove(): Promise<void> {
    this.#removal ??= this.#container.remove({ force: true, v: true }).catch(ignoreStatusCodes(404));
    await this.#removal.finally(() => this.#stream.destroy());
  }
}

/** Calls `listener` once the HTTP request for `path` has been written to its socket. dockerode has no such event. */
function watchRequestSent(path: string, listener: () => void): Disposable {
  const channel = "http.client.request.created";
  const handleRequest = (message: unknown): void => {
    const { request } = message as { request: ClientRequest };
    if (request.path.includes(path)) request.once("finish", listener);
  };
  subscribe(channel, handleRequest);
  return { [Symbol.dispose]: () => void unsubscribe(channel, handleRequest) };
}
