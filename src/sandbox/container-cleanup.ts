import { connectToDocker, ignoreStatusCodes } from "./docker.ts";
import { ensureDefaultImage } from "./image.ts";
import { RESTRICTIONS, SCRATCH_LABEL } from "./restrictions.ts";
import { resolveToolchain } from "./toolchain.ts";
import type { DockerState } from "./docker-state.ts";

// Clean-up runs after the deadline, so it always connects with the short timeouts of a shutdown.

export async function removeContainers(
  socket: string,
  scratch: string,
  dockerState: DockerState,
): Promise<void> {
  const { docker } = await connectToDocker(socket, dockerState, AbortSignal.abort());
  const containers = await docker.listContainers({
    all: true,
    filters: { label: [`${SCRATCH_LABEL}=${scratch}`] },
  });
  await Promise.all(
    containers.map(({ Id }) =>
      docker.getContainer(Id).remove({ force: true, v: true }).catch(ignoreStatusCodes(404, 409)),
    ),
  );
}

/** Overlayfs leaves entries that only root may delete. The container runs only the host's `find`. */
export async function emptyDirectoryAsRoot(
  socket: string,
  scratch: string,
  dockerState: DockerState,
): Promise<void> {
  const engine = await connectToDocker(socket, dockerState, AbortSignal.abort());
  const image = await ensureDefaultImage(engine, null);
  const { mounts } = resolveToolchain({ hostEnv: {}, mounts: [], image: null, privateDirectories: [] });
  const container = await engine.docker.createContainer({
    Image: image.Id,
    Entrypoint: ["/usr/bin/find", "/scratch", "-mindepth", "1", "-delete"],
    Labels: { [SCRATCH_LABEL]: scratch },
    NetworkDisabled: true,
    HostConfig: {
      ...RESTRICTIONS,
      CapAdd: ["DAC_OVERRIDE", "FOWNER"],
      Mounts: [
        { Type: "bind", Source: scratch, Target: "/scratch" },
        ...mounts.map((path) => ({ Type: "bind" as const, Source: path, Target: path, ReadOnly: true })),
      ],
    },
  });
  try {
    await container.start();
    await container.wait();
  } finally {
    await container.remove({ force: true });
  }
}
