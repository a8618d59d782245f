import type { CancellationHandler } from "../engine/process-handlers.ts";
import type { DockerState } from "../sandbox/docker-state.ts";
import type { ActionInputs } from "./inputs.ts";
import type { ActionLogger } from "./logger.ts";
import type { Runner, WorkflowEvent } from "./runner.ts";

/** Everything that a handler reads from the step. `runAction` builds it once. */
export interface ActionContext {
  event: WorkflowEvent;
  runner: Runner;
  inputs: ActionInputs;
  /** The step's temporary directory. */
  scratch: string;
  dockerState: DockerState;
  log: ActionLogger;
  cancellation: CancellationHandler;
}
