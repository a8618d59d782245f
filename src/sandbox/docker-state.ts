import type { DockerMonitor } from "./docker-monitor.ts";

// Entry points load this module eagerly, so it must not import dockerode.

/** The state that the Docker clients of one job share. Pass the same object to its sandboxes and its clean-up. */
export interface DockerState {
  /** By socket. Shared, so that clean-up does not wait again for an engine that has already timed out. */
  readonly monitors: Map<string, DockerMonitor>;
  /** Resolves when `preloadDefaultImage` has finished, or immediately if it was not called. Never rejects. */
  imagePreload: Promise<unknown>;
}

export function createDockerState(): DockerState {
  return { monitors: new Map(), imagePreload: Promise.resolve() };
}
