import { Type, type Static, type TObject, type TProperties } from "typebox";
import { LOCAL_CHECK_SCHEMAS, type LocalCheckConfig } from "../../schema/check-schema.ts";
import { CommandLines, CommandTimeout } from "../../schema/command-schema.ts";
import {
  defineObject,
  defineOptional,
  addDescription,
  defineDigest,
  Identifier,
  defineNullable,
  defineUniqueArray,
  defineTaggedUnion,
  defineString,
} from "../../schema/fields.ts";
import { getHandlerCapabilities, type HandlerImplementation } from "./capabilities.ts";

const HandlerCommon = {
  id: addDescription(Identifier, "The handler's id, which a step's `uses` references."),
  version: Type.Literal(1, { description: "The version of a handler's format." }),
  digest: defineDigest("the handler's source"),
  capabilities: defineUniqueArray(defineString(64)),
};
const checkId = addDescription(Identifier, "The check's id in a task's `acceptance`.");
const GuardParameters = {
  checkId: addDescription(
    defineNullable(Identifier),
    "The check's id in a task's `acceptance`, or null for the implicit guard that every run has.",
  ),
};

type HandlerVariant<K, I, P extends TProperties> = TObject<
  typeof HandlerCommon & { kind: Type.TUnsafe<K>; implementation: Type.TUnsafe<I>; parameters: TObject<P> }
>;

function defineHandler<const K extends string, const I extends HandlerImplementation, P extends TProperties>(
  kind: K,
  implementation: I,
  description: string,
  parameters: P,
): HandlerVariant<K, I, P> {
  return defineObject(
    {
      ...HandlerCommon,
      capabilities: addDescription(
        HandlerCommon.capabilities,
        `Exactly [${getHandlerCapabilities(implementation).join(", ")}].`,
      ),
      kind: Type.Unsafe<K>({ const: kind, description: "The kind of step that may use the handler." }),
      implementation: Type.Unsafe<I>({ const: implementation }),
      parameters: defineObject(
        parameters,
        Object.keys(parameters).length > 0
          ? "The implementation's settings."
          : "This implementation has no parameters. Write {}.",
      ),
    },
    description,
  );
}

/** The checks that every run has implicitly, whose handlers therefore need no `checkId`. */
const GUARD_IMPLEMENTATIONS = ["scope.v1", "no-change.v1"];

const LOCAL_CHECK_HANDLERS = LOCAL_CHECK_SCHEMAS.map(({ implementation, description, parameters }) =>
  defineHandler("check", implementation, description, {
    ...(GUARD_IMPLEMENTATIONS.includes(implementation) ? GuardParameters : { checkId }),
    ...parameters,
  }),
);

/** `LOCAL_CHECK_HANDLERS` is built at run time, so its static type does not pair each implementation with its parameters. */
type LocalCheckHandler = Static<(typeof LOCAL_CHECK_HANDLERS)[number]> & LocalCheckConfig;

const HandlerUnion = defineTaggedUnion("implementation", "What the handler runs.", [
  defineHandler("agent", "pi.agent.v1", "An agent that works on the task, or reviews the work.", {
    prompt: addDescription(
      Type.String({ maxLength: 16_384 }),
      "The step's prompt, which is sent in addition to the task's goal.",
    ),
    purpose: addDescription(
      Type.Enum(["task", "review"]),
      "A review sees the diff, cannot write, and can request changes.",
    ),
  }),
  defineHandler("agent", "pi.compact.v1", "Compacts the conversation of the preceding agent step.", {}),
  defineHandler(
    "command",
    "commands.v1",
    "Runs shell lines in the sandbox, and adds their edits to the change.",
    {
      run: addDescription(
        CommandLines,
        "The shell lines. They run after each attempt of a writing agent that the step depends on, or once if there is none.",
      ),
      timeoutSeconds: CommandTimeout,
      skipIfPassing: defineOptional(
        Type.Boolean(),
        "Makes these commands the task: no agent works unless a check then fails. The step must not depend on an agent step.",
        false,
      ),
    },
  ),
  ...LOCAL_CHECK_HANDLERS,
  defineHandler("check", "gate.v1", "Requests a signed verdict from an external service.", {
    checkId,
    endpointRef: addDescription(Identifier, "An id in `gateEndpoints`."),
    gateId: addDescription(Identifier, "The id of the gate at that service."),
  }),
]);

export type RegistryHandler =
  Exclude<Static<typeof HandlerUnion>, Pick<LocalCheckConfig, "implementation">> | LocalCheckHandler;
export const RegistryHandler = HandlerUnion as Type.TUnsafe<RegistryHandler>;
