import type { Static } from "typebox";
import { compileValidators } from "../../util/schema-compiler.ts";
import { Envelope, GateVerdict, PublicationRequest, Receipt, RequestLookup, RunLookup } from "./messages.ts";

const MESSAGE_SCHEMAS = { Envelope, GateVerdict, PublicationRequest, Receipt, RequestLookup, RunLookup };

export type ProtocolMessageName = keyof typeof MESSAGE_SCHEMAS;
export type ProtocolMessage<Name extends ProtocolMessageName> = Static<(typeof MESSAGE_SCHEMAS)[Name]>;

export const validators = compileValidators(MESSAGE_SCHEMAS);
