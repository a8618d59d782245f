import { randomUUID } from "node:crypto";
import { toCanonicalJson, deriveId } from "../../util/hash.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import {
  sendToPublisher,
  getPublishDestination,
  getPublishOperationId,
  toPublishOutcome,
  type PublisherClientOptions,
} from "./publish.ts";
import type { SignedResponse } from "./signed-request.ts";
import { toDigestObject, serializeRequest } from "../protocol/request.ts";
import type { Receipt, RequestLookup, RunLookup } from "../protocol/messages.ts";

/** Queries the outcome of `request`. A lookup has no side effects, so it may be repeated. */
export async function lookUpRequest(
  client: PublisherClientOptions,
  request: RequestLookup,
): Promise<PublishOutcome> {
  const lookup = { ...request, kind: "publication_lookup" } as const;
  return toPublishOutcome(
    await sendToPublisher(client, lookup, Buffer.from(toCanonicalJson(lookup))),
    request,
  );
}

/** Queries whether any attempt of the run has published. Never `not_executed`, since a request may be in flight. */
export async function lookUpRun(
  client: PublisherClientOptions,
  pullNumber?: number,
): Promise<PublishOutcome> {
  const response = await sendRunLookup(client, {
    operationId: getPublishOperationId(client.identity),
    pullNumber,
  });
  const outcome = toPublishOutcome(response, { operationId: getPublishOperationId(client.identity) });
  return outcome.state === "confirmed" ? { ...outcome, isUpdate: null } : outcome;
}

/**
 * Queries whether the run's publication would be refused. The `operationId` is unique, so no endpoint can cache the
 * response as that of the publication.
 */
export function sendPreflightLookup(
  client: PublisherClientOptions,
  pullNumber?: number,
): Promise<SignedResponse<Receipt>> {
  const operationId = deriveId("preflight", "loopwright.dev/preflight/v1", { nonce: randomUUID() });
  return sendRunLookup(client, { operationId, pullNumber, preflight: true });
}

function sendRunLookup(
  client: PublisherClientOptions,
  { operationId, pullNumber, preflight }: Pick<RunLookup, "operationId" | "pullNumber" | "preflight">,
): Promise<SignedResponse<Receipt>> {
  const { storeId, runId, lockHash } = client.identity;
  const nonce = randomUUID();
  // A receipt echoes `dispatchId`, so an old receipt cannot be replayed.
  const dispatchId = deriveId("dispatch", "loopwright.dev/lookup/v1", { nonce });
  const lookup = {
    version: 1 as const,
    kind: "publication_lookup" as const,
    storeId,
    runId,
    lockHash: toDigestObject(lockHash),
    operationId,
    dispatchId,
    dispatchGeneration: 0,
    idempotencyKey: dispatchId,
    nonce,
    ...getPublishDestination(client),
    ...(pullNumber && { pullNumber }),
    ...(preflight && { preflight }),
  };
  const { body, requestDigest } = serializeRequest(lookup, client.vault);
  return sendToPublisher(client, { ...lookup, requestDigest }, body);
}
