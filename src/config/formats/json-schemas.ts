import { ControllerConfig } from "./controller/controller-schema.ts";
import { TrustedRegistry } from "./controller/registry-schema.ts";
import { EndpointConfig } from "./endpoint/schema.ts";
import { Taskpack } from "./taskpack/schema.ts";

export const SCHEMAS_BY_KIND = { ControllerConfig, TrustedRegistry, Taskpack, EndpointConfig };
