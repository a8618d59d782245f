import { once } from "node:events";
import { createDelayedSignal } from "../util/async.ts";
import { getErrorMessage, createWarningDiagnostic, type Diagnostic } from "../core/diagnostic.ts";
import { removeScratch } from "./scratch.ts";
import type { DockerState } from "./docker-state.ts";

export interface CleanUpOptions {
  /** The state with which this process started containers, if it started any. */
  dockerState?: DockerState;
  cancellation?: AbortSignal;
}

const CANCELLED_CLEANUP_TIMEOUT_MS = 2000;

/** Removes a run's containers and files. A failure is returned as a warning, so that it cannot mask the run's result. */
export async function cleanUpScratch(
  scratch: string,
  { dockerState, cancellation = new AbortController().signal }: CleanUpOptions = {},
): Promise<Diagnostic[]> {
  try {
    // Containers are removed first. Deleting a large checkout may outlast a cancelled job, so `rm` continues in the background.
    await Promise.race([
      removeScratch(scratch, dockerState),
      once(createDelayedSignal(cancellation, CANCELLED_CLEANUP_TIMEOUT_MS), "abort"),
    ]);
    return [];
  } catch (cause) {
    return [
      createWarningDiagnostic(
        "CLEANUP_FAILED",
        `Could not remove ${scratch} (${getErrorMessage(cause)}). Remove the directory manually, as root.`,
      ),
    ];
  }
}
