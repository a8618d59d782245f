import Docker from "dockerode";
import { getErrorMessage, DiagnosticError } from "../core/diagnostic.ts";
import { DockerMonitor, monitorDocker } from "./docker-monitor.ts";
import { createDockerState } from "./docker-state.ts";

export interface DockerConnection {
  docker: Docker;
  socket: string;
  version: string;
  /** Such as `linux/arm64`. */
  platform: string;
}

/** Returns the Docker socket to use if no registry specifies one. */
export function getDefaultDockerSocket(env: NodeJS.ProcessEnv): string {
  const host = env.DOCKER_HOST || "unix:///var/run/docker.sock";
  if (!host.startsWith("unix://")) {
    throw createSandboxError(
      "DOCKER_HOST must be a unix:// socket, because containers mount this machine's files.",
    );
  }
  return host.slice("unix://".length);
}

/** Every call to the returned engine has a timeout, which is shortened once `shutdownSignal` is aborted. */
export async function connectToDocker(
  socket: string,
  { monitors } = createDockerState(),
  shutdownSignal?: AbortSignal,
): Promise<DockerConnection> {
  // dockerode reads any omitted option from DOCKER_HOST.
  const docker = new Docker({ socketPath: socket, host: undefined, protocol: "http" });
  const monitor = monitors.get(socket) ?? new DockerMonitor(socket);
  monitors.set(socket, monitor);
  monitorDocker(docker, monitor, shutdownSignal);
  const versionInfo = await docker.version().catch((error: unknown) => {
    const cause = (error as Error).cause ?? error;
    const remedy =
      (cause as NodeJS.ErrnoException).code === "EACCES"
        ? "Add this user to the group that owns the socket."
        : "Start Docker Engine for Linux, or name its socket in the registry's `dockerSocket`. On GitHub, use an ubuntu runner.";
    throw createSandboxError(`No Docker engine answers at ${socket} (${getErrorMessage(cause)}). ${remedy}`);
  });
  if (versionInfo.Os !== "linux")
    throw createSandboxError(
      `The server at ${socket} is not a Linux Docker engine. Use Docker Engine for Linux.`,
    );
  return { docker, socket, version: versionInfo.Version, platform: `${versionInfo.Os}/${versionInfo.Arch}` };
}

export function createSandboxError(message: string): DiagnosticError {
  return new DiagnosticError("SANDBOX_UNAVAILABLE", message);
}

/** Returns a `catch` handler that yields null for an error with one of `statusCodes`, and rethrows any other. */
export function ignoreStatusCodes(...statusCodes: number[]): (error: unknown) => null {
  return (error) => {
    if (statusCodes.includes((error as { statusCode?: number }).statusCode ?? 0)) return null;
    throw error;
  };
}
