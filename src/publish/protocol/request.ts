import { Type, type Static } from "typebox";
import type { CandidateContent } from "../../core/candidate.ts";
import { toCanonicalJson, deriveId, computeDomainHash } from "../../util/hash.ts";
import type { RunIdentity } from "../../core/identity.ts";
import { listOutboundRequests } from "../../journal/outbound-requests.ts";
import type { Journal } from "../../journal/journal.ts";
import type { CredentialVault } from "../../vault/vault.ts";

export const NO_ADDITIONAL_PROPERTIES = { additionalProperties: false };
export const MAX_REASON_LENGTH = 256;

export const IdSchema = Type.String({ pattern: "^[!-~]{1,256}$" });
export const Sha256Schema = Type.String({ pattern: "^[0-9a-f]{64}$" });
export const EpochMsSchema = Type.String({ pattern: "^[0-9]{1,18}$" });
export const ReasonSchema = Type.Union([Type.String({ maxLength: MAX_REASON_LENGTH }), Type.Null()]);
const DigestSchema = Type.Object(
  { algorithm: Type.Literal("sha256"), hex: Sha256Schema },
  NO_ADDITIONAL_PROPERTIES,
);

/** The ids that every request has and its response echoes. They bind a response to one dispatch of one run. */
export const RequestIds = Type.Object({
  version: Type.Literal(1),
  storeId: IdSchema,
  runId: IdSchema,
  lockHash: DigestSchema,
  operationId: IdSchema,
  dispatchId: IdSchema,
  dispatchGeneration: Type.Integer({ minimum: 0 }),
});
export type RequestIds = Static<typeof RequestIds>;

export function toDigestObject(hex: string): Static<typeof DigestSchema> {
  return { algorithm: "sha256", hex };
}

/** Returns the ids of the next dispatch of `operationId`. They repeat until that dispatch has an outcome. */
export function createRequestIds(
  { storeId, runId, lockHash }: RunIdentity,
  operationId: string,
  journal: Journal,
): RequestIds {
  const settled = listOutboundRequests(journal.entries).filter(
    ({ request, outcome }) => request.operationId === operationId && outcome,
  );
  const dispatch = { operationId, dispatchGeneration: settled.length + 1 };
  const dispatchId = deriveId("dispatch", "loopwright.dev/dispatch/v1", dispatch);
  return { version: 1, storeId, runId, lockHash: toDigestObject(lockHash), ...dispatch, dispatchId };
}

export interface SerializedRequest {
  requestDigest: string;
  body: Buffer;
}

/** Returns the digest and the bytes of `request`. Throws SECRET_EXPOSED if it contains a credential. */
export function serializeRequest(
  request: RequestIds & { kind: string; candidate?: CandidateContent },
  vault: CredentialVault,
): SerializedRequest {
  const { candidate, ...fields } = request;
  vault.assertNoSecrets(JSON.stringify(fields), `the ${request.kind.replace("_", " ")}`);
  for (const change of candidate?.changes ?? []) {
    vault.assertNoSecrets(change.path, "the name of a changed file");
    // Decoded first, since base64 would hide a credential that is already encoded within the file.
    if ("contentBase64" in change)
      vault.assertNoSecrets(Buffer.from(change.contentBase64, "base64"), change.path);
  }
  const requestDigest = computeDomainHash("loopwright.dev/request/v1", request);
  return { requestDigest, body: Buffer.from(toCanonicalJson({ ...request, requestDigest })) };
}
