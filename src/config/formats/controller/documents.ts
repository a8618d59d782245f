import type { ConfigDocument } from "../../document/config-document.ts";
import type { ControllerConfig } from "./controller-schema.ts";
import type { TrustedRegistry } from "./registry-schema.ts";

export type ControllerDocument = ConfigDocument<ControllerConfig>;
export type RegistryDocument = ConfigDocument<TrustedRegistry>;

/** The pointer of the task's `spec` in a ControllerConfig. */
export const TASK_POINTER = "/spec/task/spec";
