import { getCheckDefinition } from "../../../checks/registry.ts";
import type { CheckKind } from "../../../core/plan.ts";
import type { LocalCheckConfig } from "../../schema/check-schema.ts";

type CheckImplementation = LocalCheckConfig["implementation"] | "gate.v1";
export type HandlerImplementation = "pi.agent.v1" | "pi.compact.v1" | "commands.v1" | CheckImplementation;

const CAPABILITIES_BY_REQUIREMENT = {
  nothing: ["inert_bytes", "read_only"],
  container: ["sandboxed_execution"],
  service: ["external_service", "read_only"],
  model: ["pi"],
};

export function getCheckKind(implementation: CheckImplementation): CheckKind {
  return implementation.replace(/\.v1$/, "") as CheckKind;
}

/** Returns the capabilities that a handler must declare, so that a reader of the registry sees what it can do. */
export function getHandlerCapabilities(implementation: HandlerImplementation): string[] {
  if (implementation === "pi.agent.v1") return ["pi"];
  if (implementation === "pi.compact.v1") return ["pi", "compaction"];
  if (implementation === "commands.v1") return ["sandboxed_execution", "workspace_write"];
  return CAPABILITIES_BY_REQUIREMENT[getCheckDefinition({ kind: getCheckKind(implementation) }).requires];
}
