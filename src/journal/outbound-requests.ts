import type { PublishOutcome, CheckOutcome } from "../core/outcome.ts";
import type { JournalEntry, SignedRequestRecord } from "./entry.ts";

/** A signed request that the run may have sent. `outcome` is null while it is unknown. */
export type OutboundRequest =
  | {
      kind: "gate";
      request: SignedRequestRecord;
      stepId: string;
      tree: string;
      outcome: CheckOutcome["signed"] | null;
    }
  | { kind: "publication"; request: SignedRequestRecord; outcome: PublishOutcome | null };

/** Returns the requests in the order first sent. Polling a gate with the same bytes is not a new request. */
export function listOutboundRequests(journal: readonly JournalEntry[]): OutboundRequest[] {
  const byDispatchId = new Map<string, OutboundRequest>();
  const latestByStepId = new Map<string | null, OutboundRequest>();
  for (const entry of journal) {
    if (entry.type === "gate_requested" || entry.type === "publication_requested") {
      const { request } = entry;
      const outbound: OutboundRequest =
        entry.type === "gate_requested"
          ? { kind: "gate", request, stepId: entry.stepId, tree: entry.tree, outcome: null }
          : { kind: "publication", request, outcome: null };
      byDispatchId.set(request.dispatchId, outbound);
      latestByStepId.set(outbound.kind === "gate" ? outbound.stepId : null, outbound);
    } else if (entry.type === "check_finished") {
      const outbound = latestByStepId.get(entry.stepId);
      if (outbound?.kind === "gate") outbound.outcome ??= entry.verdict.signed ?? null;
    } else if (entry.type === "publication_settled") {
      const outbound = latestByStepId.get(null);
      const { state } = entry.publication;
      if (outbound?.kind === "publication" && (state === "confirmed" || state === "not_executed"))
        outbound.outcome = entry.publication;
    }
  }
  return [...byDispatchId.values()];
}
