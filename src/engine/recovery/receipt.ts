import { DiagnosticError } from "../../core/diagnostic.ts";
import { toCanonicalJson } from "../../util/hash.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import { getById } from "../../core/plan.ts";
import { RECEIPT_PATH } from "../../core/status.ts";
import { listOutboundRequests, type OutboundRequest } from "../../journal/outbound-requests.ts";
import type { JournalEvent } from "../../journal/entry.ts";
import { parseJsonOrNull } from "../../net/body.ts";
import { hasValidSignature } from "../../net/signature.ts";
import { toPublishOutcome } from "../../publish/client/publish.ts";
import { validateMessage } from "../../publish/protocol/validate-message.ts";
import { findMismatchedKey } from "../../publish/client/signed-request.ts";
import type { GateVerdict, Receipt } from "../../publish/protocol/messages.ts";
import type { LockedRun } from "../context.ts";
import { findGate } from "../../plan/queries.ts";
import { evaluateGateVerdict } from "../../checks/gate/run.ts";

/** The journal events for a receipt. Empty if the journal already has its outcome. */
export type ReceiptEvents = JournalEvent[];

/** Verifies that the right endpoint signed the receipt in `bytes` for a request of this run, and returns its events. */
export function buildReceiptEvents(bytes: Buffer, { plan, vault, journal }: LockedRun): ReceiptEvents {
  const { signature, ...fields } = Object(
    parseJsonOrNull(Buffer.from(new TextDecoder().decode(bytes))),
  ) as Record<string, unknown>;
  if (typeof signature !== "string") rejectReceipt("is not a JSON object with a `signature`");
  const validated = validateMessage(fields.kind === "gate_verdict" ? "GateVerdict" : "Receipt", fields);
  if ("problem" in validated) rejectReceipt(`is malformed: ${validated.problem}`);
  const receipt = validated.message;

  const outbound = listOutboundRequests(journal.entries).find(
    ({ request }) => request.dispatchId === receipt.dispatchId,
  );
  const kind = outbound?.kind === "gate" ? "gate_verdict" : "publication_receipt";
  const mismatchedKey = outbound && findMismatchedKey(receipt, { ...outbound.request, kind });
  if (!outbound || mismatchedKey)
    rejectReceipt(`answers no request of this run: its ${mismatchedKey ?? "dispatchId"} differs`);
  const endpoint =
    outbound.kind === "gate"
      ? findGate(getById(plan.steps, outbound.stepId))?.endpoint
      : plan.publication?.endpoint;
  if (!endpoint)
    rejectReceipt(
      "cannot be checked, since this run publishes without an endpoint. Leave it out, and GitHub is asked",
    );
  const secret = vault.getSecret(
    endpoint.signingCredentialRef,
    outbound.kind === "gate" ? "gate" : "publisher",
  );
  if (!hasValidSignature(Buffer.from(toCanonicalJson(fields)), signature, secret))
    rejectReceipt(`is not signed with the secret of the endpoint "${endpoint.id}"`);

  const redacted = vault.redactData(receipt);
  return outbound.kind === "gate"
    ? buildGateEvents(outbound, redacted as GateVerdict)
    : buildPublicationEvents(outbound, redacted as Receipt);
}

function buildGateEvents(
  { stepId, tree, outcome }: OutboundRequest & { kind: "gate" },
  gateVerdict: GateVerdict,
): ReceiptEvents {
  const verdict = evaluateGateVerdict(gateVerdict, Date.now());
  if (!verdict?.signed) throw createInconclusiveReceiptError(gateVerdict.status);
  if (outcome) return checkDuplicateReceipt(outcome.status, gateVerdict.status);
  return [
    { type: "step_started", stepId, tree },
    { type: "check_finished", stepId, verdict },
  ];
}

function buildPublicationEvents(
  { request, outcome }: OutboundRequest & { kind: "publication" },
  message: Receipt,
): ReceiptEvents {
  const publication = toPublishOutcome({ state: "verified", message }, request);
  if (publication.state === "unknown") throw createInconclusiveReceiptError(message.outcome);
  if (!outcome) return [{ type: "publication_settled", publication }];
  const describeOutcome = (result: PublishOutcome): string =>
    result.state === "confirmed" ? `succeeded ${result.url ?? ""}`.trim() : result.state;
  return checkDuplicateReceipt(describeOutcome(outcome), describeOutcome(publication));
}

function checkDuplicateReceipt(recorded: string, received: string): ReceiptEvents {
  if (recorded === received) return [];
  throw new DiagnosticError(
    "RECEIPT_CONFLICT",
    `The receipt says "${received}", but this request was recorded as "${recorded}". The recorded outcome is kept. Find out why the endpoint signed both.`,
    { path: RECEIPT_PATH },
  );
}

function createInconclusiveReceiptError(outcome: string): DiagnosticError {
  const message = `The receipt says "${outcome}", which settles nothing. Get a final one, or leave it out, and the endpoint is asked.`;
  return new DiagnosticError("RECOVERY_REQUIRED", message, { path: RECEIPT_PATH });
}

function rejectReceipt(problem: string): never {
  throw new DiagnosticError("EVIDENCE_UNAVAILABLE", `The receipt ${problem}. The run is unchanged.`, {
    path: RECEIPT_PATH,
  });
}
