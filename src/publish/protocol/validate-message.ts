import { validators, type ProtocolMessage, type ProtocolMessageName } from "./validators.ts";

/** Validates `value` against the schema `name`. Returns the typed message, or the first validation error. */
export function validateMessage<Name extends ProtocolMessageName>(
  name: Name,
  value: unknown,
): { message: ProtocolMessage<Name> } | { problem: string } {
  const validate = validators.getValidator(name);
  if (validate(value)) return { message: value as ProtocolMessage<Name> };
  const [firstError] = validate.errors ?? [];
  const unknownKey: unknown = firstError?.params.additionalProperty;
  const description =
    typeof unknownKey === "string" ? `has the unknown key "${unknownKey}"` : firstError?.message;
  return { problem: `${firstError?.instancePath || "the message"} ${description ?? "is invalid"}` };
}
