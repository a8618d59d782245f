import { SCOPE_CHECK_ID } from "../../../core/plan.ts";
import { findAncestorIds } from "../../../util/graph.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import type { ControllerConfig } from "./controller-schema.ts";
import { TASK_POINTER, type ControllerDocument, type RegistryDocument } from "./documents.ts";
import type { RegistryHandler } from "./handler-schema.ts";

export type BoundStep = ControllerConfig["spec"]["task"]["spec"]["steps"][number] & {
  handler: RegistryHandler;
};

/** Returns null for an agent or command handler, and for an implicit guard. */
export function getHandlerCheckId(handler: RegistryHandler): string | null {
  return handler.kind === "check" ? handler.parameters.checkId : null;
}

/** Binds each step of the task to its handler. Reports and omits a step that cannot be bound. */
export function bindSteps(controller: ControllerDocument, registry: RegistryDocument): BoundStep[] {
  const { task, profiles } = controller.data.spec;
  const { steps, acceptance } = task.spec;
  const reportMismatch = (pointer: string, message: string): void =>
    controller.error("CONFIG_REFERENCE", pointer, message);
  const boundSteps: BoundStep[] = [];

  for (const [itemPointer, step] of listItemsWithPointers(`${TASK_POINTER}/steps`, steps)) {
    const handler = controller.resolveReference(
      `${itemPointer}/uses`,
      registry.data.spec.handlers,
      "handler of the registry",
    );
    if (!handler) continue;
    const bindingIndex = profiles.steps.findIndex(
      ({ stepId, handlerRef }) => stepId === step.id && handlerRef !== handler.id,
    );
    if (bindingIndex >= 0)
      reportMismatch(
        `/spec/profiles/steps/${bindingIndex}/handlerRef`,
        `The step "${step.id}" uses "${handler.id}". Use the same handler in both \`uses\` and \`handlerRef\`.`,
      );
    if (handler.kind !== step.kind)
      reportMismatch(
        `${itemPointer}/kind`,
        `The handler "${handler.id}" is of kind ${handler.kind}. Set \`kind\` to that value, or use another handler.`,
      );

    const checkId = getHandlerCheckId(handler);
    if (checkId !== null) {
      if (!acceptance.checks.some(({ id }) => id === checkId))
        reportMismatch(
          `${itemPointer}/uses`,
          `This step runs the check "${checkId}", which \`acceptance.checks\` lacks. Add the check to that list.`,
        );
      if (boundSteps.some((boundStep) => getHandlerCheckId(boundStep.handler) === checkId))
        reportMismatch(
          `${itemPointer}/uses`,
          `An earlier step runs the check "${checkId}". Remove one of the steps; a check runs again when the tree changes.`,
        );
      if (checkId === SCOPE_CHECK_ID && handler.implementation !== "scope.v1")
        reportMismatch(
          `${itemPointer}/uses`,
          `The check id "${checkId}" is reserved for scope.v1. Rename the check in the registry.`,
        );
    }
    if (
      handler.implementation === "json-artifact.v1" &&
      handler.parameters.path === controller.getValue("/spec/controls/submission/path")
    ) {
      reportMismatch(
        "/spec/controls/submission/path",
        `The check "${checkId ?? ""}" reads this file, but a submission is never part of the change. Use null or another path.`,
      );
    }
    const ancestors = findAncestorIds(steps, step);
    const followsAgent = steps.some(({ id, kind }) => kind === "agent" && ancestors.has(id));
    if (handler.implementation === "pi.compact.v1" && !followsAgent) {
      reportMismatch(
        `${itemPointer}/dependsOn`,
        "There is no conversation to compact. Make this step depend on an agent step.",
      );
    }
    if (handler.implementation === "commands.v1" && handler.parameters.skipIfPassing && followsAgent)
      reportMismatch(
        `${itemPointer}/dependsOn`,
        `The handler "${handler.id}" has skipIfPassing, so it must run before any agent. Remove the dependency on an agent step.`,
      );
    boundSteps.push({ ...step, handler });
  }

  for (const [itemPointer, { id, allowedEvidenceLevels }] of listItemsWithPointers(
    `${TASK_POINTER}/acceptance/checks`,
    acceptance.checks,
  )) {
    const handler = boundSteps.find((boundStep) => getHandlerCheckId(boundStep.handler) === id)?.handler;
    const level = handler?.implementation === "gate.v1" ? "external_service" : "local_execution";
    if (!handler && boundSteps.length === steps.length)
      reportMismatch(
        `${itemPointer}/id`,
        `No step runs the check "${id}". Add a step whose handler has that \`checkId\`.`,
      );
    if (handler && !allowedEvidenceLevels.includes(level)) {
      controller.error(
        "CONFIG_SCHEMA",
        `${itemPointer}/allowedEvidenceLevels`,
        `${handler.implementation} gives ${level} evidence, so the check could never pass. Add that level to \`allowedEvidenceLevels\`.`,
      );
    }
  }
  return boundSteps;
}
