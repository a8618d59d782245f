import { dirname } from "node:path";
import { createDiskFullError } from "../core/diagnostic.ts";
import { AttachedShell } from "../sandbox/attached-shell.ts";
import type { Container } from "../sandbox/container.ts";
import type { ContainerRequest, Sandbox } from "../sandbox/sandbox.ts";
import type { Shell } from "../sandbox/shell.ts";
import {
  freeDiskSpace,
  hasDiskSpace,
  isDiskSpaceLow,
  releaseDiskSpace,
  removeLayer,
  reserveDiskSpace,
} from "./overlay/disk-space.ts";
import type { OverlayLayers } from "./overlay/layer.ts";
import { createSnapshot, WorkTreeScanner, type WorkTreeSnapshot } from "./overlay/snapshot.ts";

/** An agent step's container. */
export interface ContainerSession extends AsyncDisposable {
  shell: Shell;
  /** Snapshots the work tree with the container paused. The next command waits until it has resumed. */
  takeSnapshot(excludedPath: string | null): Promise<WorkTreeSnapshot>;
  /**
   * If the volume is full, restarts the container without the files that filled it, and returns a line for
   * each group of deleted files that git does not ignore. Returns null if the volume is not full.
   */
  reclaimDiskSpace(excludedPath: string | null): Promise<string[] | null>;
  /** Permanently stops every process of the container, and snapshots the work tree. */
  stopAndSnapshot(excludedPath: string | null): Promise<WorkTreeSnapshot>;
}

/** Starts an agent step's container on `layers`. */
export async function startContainerSession(
  sandbox: Sandbox,
  layers: OverlayLayers,
  request: ContainerRequest,
): Promise<ContainerSession> {
  const { upper } = layers;
  let container: Container;
  const startContainer = async (): Promise<Container> => (container = await sandbox.startContainer(request));
  reserveDiskSpace(upper);
  const shell = new AttachedShell(await startContainer(), startContainer);
  const scanner = new WorkTreeScanner(layers);
  let lastSnapshot: WorkTreeSnapshot | null = {
    candidate: layers.start,
    rejectionMessages: [],
    sizeLimitMessage: null,
  };

  const deleteLargeFiles = async (excludedPath: string | null): Promise<string[]> => {
    lastSnapshot = null;
    releaseDiskSpace(upper);
    // A process can hold a deleted file open, and an overlay's layers must not change while it is mounted.
    await container.remove();
    return freeDiskSpace(layers, await scanner.scan(excludedPath));
  };

  return {
    shell,
    takeSnapshot: (excludedPath) =>
      shell.runExclusive(async () => {
        if (lastSnapshot && !scanner.hasChanged()) return lastSnapshot;
        // If the snapshot fails, the next call must not return the stale one.
        lastSnapshot = null;
        lastSnapshot = await shell.runWhilePaused(async () => {
          const scan = await scanner.scan(excludedPath);
          // Storing them would fill the volume, and the journal may be on it.
          if (!hasDiskSpace(upper, scan.accepted))
            throw createDiskFullError(`${dirname(upper.root)} has no space for the changed files`);
          return createSnapshot(layers, scan);
        });
        return lastSnapshot;
      }),
    reclaimDiskSpace: (excludedPath) =>
      shell.runExclusive(async () => {
        if (hasDiskSpace(upper)) return null;
        const deleted = await shell.runWhilePaused(() => deleteLargeFiles(excludedPath));
        if (hasDiskSpace(upper)) reserveDiskSpace(upper);
        else if (deleted.length === 0)
          throw createDiskFullError(`${dirname(upper.root)} is still full without the step's ignored files`);
        return deleted;
      }),
    async stopAndSnapshot(excludedPath): Promise<WorkTreeSnapshot> {
      // A running process could replace a file with a symlink to a host file while it is being read.
      await (await shell.waitUntilIdle()).pause();
      releaseDiskSpace(upper);
      const scan = await scanner.scan(excludedPath);
      if (hasDiskSpace(upper, scan.accepted)) return createSnapshot(layers, scan);
      const deleted = await deleteLargeFiles(excludedPath);
      const result = await createSnapshot(layers, await scanner.scan(excludedPath));
      return { ...result, rejectionMessages: [...deleted, ...result.rejectionMessages] };
    },
    async [Symbol.asyncDispose](): Promise<void> {
      sandbox.releaseContainer(await shell.waitUntilIdle());
      releaseDiskSpace(upper);
      // Otherwise the layer stays until the run ends, which is faster. If this fails, the final clean-up retries.
      if (isDiskSpaceLow(upper))
        await container
          .remove()
          .then(() => removeLayer(upper))
          .catch(() => undefined);
    },
  };
}
