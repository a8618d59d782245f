import { realpathSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type Docker from "dockerode";
import { type Runtime, describeRuntime } from "../core/runtime.ts";
import { Container } from "./container.ts";
import { connectToDocker, getDefaultDockerSocket, createSandboxError } from "./docker.ts";
import { ensureImage } from "./image.ts";
import { HOME, OVERLAY_ROOT, getResourceLimits, RESTRICTIONS, WORK_TREE } from "./restrictions.ts";
import { registerDockerSocket } from "./scratch.ts";
import { isInsideAnyDirectory, getProxyEnv, resolveToolchain } from "./toolchain.ts";
import { listToolchainWarnings } from "./toolchain-warnings.ts";
import { SANDBOX_USER, writeEtcFiles } from "./user.ts";
import type { DockerState } from "./docker-state.ts";

/** Linux limits one argument to 128 KiB, and a code point takes up to 4 bytes. */
const ARGUMENT_CHUNK = /.{1,32000}/gsu;

/** The host directories of the overlay that is mounted at `/sandbox`. Only `upper` is writable. */
export interface OverlayMount {
  /** Top first. */
  lower: string[];
  upper: string;
}

export interface SandboxHost {
  scratch: string;
  env: NodeJS.ProcessEnv;
  /** Hidden from every container, even if they are inside a mount. */
  privateDirectories: string[];
  dockerState: DockerState;
  signal: AbortSignal;
}

export interface ContainerRequest {
  overlay: OverlayMount;
  /** Arguments for `/bin/sh`. With none, it reads its commands from `Container.write`. */
  args: string[];
  network: boolean;
  /** Additional environment variables for this container. */
  env?: Record<string, string>;
  /** Called once the engine has the start request. Until it responds, work that blocks the event loop delays nothing. */
  onStartRequested?: (() => void) | undefined;
}

/** Starts the containers of one runtime. */
export class Sandbox implements AsyncDisposable {
  /** Names the engine's version and the image, for the report. */
  readonly description: string;
  readonly warnings: string[];
  readonly #docker: Docker;
  readonly #scratch: string;
  readonly #template: Docker.ContainerCreateOptions;
  readonly #proxyEnv: string[];
  readonly #removals: Promise<unknown>[] = [];

  private constructor(
    { description, warnings }: Pick<Sandbox, "description" | "warnings">,
    docker: Docker,
    host: SandboxHost,
    template: Docker.ContainerCreateOptions,
  ) {
    this.description = description;
    this.warnings = warnings;
    this.#docker = docker;
    this.#scratch = host.scratch;
    this.#proxyEnv = formatEnvAssignments(getProxyEnv(host.env));
    this.#template = template;
  }

  /** `commands` are the shell lines that will run in the sandbox. They are used only to compute `warnings`. */
  static async prepare(runtime: Runtime, host: SandboxHost, commands: string[] = []): Promise<Sandbox> {
    const { scratch, env, privateDirectories, dockerState, signal } = host;
    const engine = await connectToDocker(
      runtime.dockerSocket ?? getDefaultDockerSocket(env),
      dockerState,
      signal,
    );
    const image = await ensureImage(engine, runtime, dockerState, signal);
    const toolchain = resolveToolchain({
      hostEnv: env,
      mounts: runtime.mounts,
      image: runtime.image && image.Config,
      privateDirectories: [scratch, ...privateDirectories],
    });
    const socketMount = toolchain.mounts.find((mount) =>
      isInsideAnyDirectory([realpathSync(mount)], realpathSync(engine.socket)),
    );
    if (socketMount) {
      // A socket works through a read-only mount too.
      throw createSandboxError(
        `The mount ${socketMount} contains the engine's socket, which gives root access to the host. Mount a narrower directory.`,
      );
    }
    const etcFiles = writeEtcFiles(await mkdtemp(join(scratch, "names-")));
    const binds = [...toolchain.mounts.map((path) => ({ target: path, source: path })), ...etcFiles];
    const variables = {
      ...toolchain.env,
      HOME,
      USER: SANDBOX_USER.name,
      CI: "true",
      LANG: "C.UTF-8",
      ...runtime.env,
    };

    const description = `Docker ${engine.version}, ${describeRuntime(runtime)}`;
    const warnings = runtime.image ? [] : listToolchainWarnings(commands, env, toolchain.mounts);
    return new Sandbox({ description, warnings }, engine.docker, host, {
      Image: image.Id,
      Labels: await registerDockerSocket(scratch, engine.socket),
      User: `${SANDBOX_USER.uid}:${SANDBOX_USER.gid}`,
      Hostname: "localhost",
      WorkingDir: OVERLAY_ROOT,
      Env: formatEnvAssignments(variables),
      Healthcheck: { Test: ["NONE"] },
      HostConfig: {
        ...RESTRICTIONS,
        ...getResourceLimits(runtime),
        Tmpfs: {
          ...RESTRICTIONS.Tmpfs,
          ...Object.fromEntries(toolchain.maskedPaths.map((path) => [path, "ro"])),
        },
        Mounts: binds.map(({ target, source }) => ({
          Type: "bind",
          Source: source,
          Target: target,
          ReadOnly: true,
        })),
      },
    });
  }

  async startContainer({
    overlay,
    args,
    network,
    env = {},
    onStartRequested,
  }: ContainerRequest): Promise<Container> {
    const { HostConfig, ...template } = this.#template;
    return Container.start(
      this.#docker,
      {
        ...template,
        Env: [...(network ? this.#proxyEnv : []), ...(template.Env ?? []), ...formatEnvAssignments(env)],
        Entrypoint: ["/bin/sh", ...args],
        OpenStdin: args.length === 0,
        // If this process dies, the shell's input closes and the container exits.
        StdinOnce: true,
        // The namespace has only loopback either way. This skips the engine's network setup, up to half of the start time.
        NetworkDisabled: !network,
        HostConfig: {
          ...HostConfig,
          ...(network && { NetworkMode: "bridge" }),
          Mounts: [...(HostConfig?.Mounts ?? []), await this.#createOverlayVolume(overlay)],
        },
      },
      onStartRequested,
    );
  }

  /** Removes `container` in the background. */
  releaseContainer(container: Container): void {
    // If this fails, the container is found by its label when the scratch directory is removed.
    this.#removals.push(container.remove().catch(() => undefined));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#removals);
  }

  /** The engine mounts the overlay as a volume, so the host needs no privilege. */
  async #createOverlayVolume({ lower, upper }: OverlayMount): Promise<Docker.MountSettings> {
    const escapePath = (path: string): string => path.replace(/[\\,:]/g, "\\$&");
    const workDirectory = await mkdtemp(join(this.#scratch, "overlay-"));
    const o = `lowerdir=${lower.map(escapePath).join(":")},upperdir=${escapePath(upper)},workdir=${escapePath(workDirectory)},userxattr`;
    const DriverConfig = { Name: "local", Options: { type: "overlay", device: "overlay", o } };
    return {
      Type: "volume",
      Source: "",
      Target: OVERLAY_ROOT,
      VolumeOptions: { NoCopy: true, Labels: {}, DriverConfig },
    };
  }
}

function formatEnvAssignments(variables: Record<string, string>): string[] {
  return Object.entries(variables).map(([name, value]) => `${name}=${value}`);
}

/**
 * Returns `/bin/sh` arguments that run `line` in the work tree as Actions does: with `bash -eo pipefail`, or
 * `sh -e` if there is no bash. The outer shell keeps running, to reap orphans.
 */
export function buildShellArgs(line: string): string[] {
  const runner = `if command -v bash >/dev/null; then bash -eo pipefail -c "$@"; else sh -ec "$@"; fi`;
  const chunks = line.match(ARGUMENT_CHUNK) ?? [];
  const command = chunks.length > 1 ? ['eval "set --; $(printf %s "$@")"', "sh", ...chunks] : [line];
  return ["-c", `cd ${WORK_TREE} && ${runner}; exit $?`, "sh", ...command];
}
