import type { Candidate, CandidateContent } from "../../core/candidate.ts";
import { deriveId } from "../../util/hash.ts";
import type { RunIdentity } from "../../core/identity.ts";
import { LIMITS } from "../../core/limits.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import type { Plan, PublicationTarget } from "../../core/plan.ts";
import type { SignedRequestRecord } from "../../journal/entry.ts";
import type { Journal } from "../../journal/journal.ts";
import type { CredentialVault } from "../../vault/vault.ts";
import { sendSignedRequest, type SignedResponse } from "./signed-request.ts";
import { renderTitle, type TitleSources } from "./title.ts";
import { sanitizePlainText, sanitizeTitle, toTitleLine } from "../text/title.ts";
import { createRequestIds, toDigestObject, serializeRequest } from "../protocol/request.ts";
import {
  type Receipt,
  REQUEST_LIFETIME_MS,
  type Envelope,
  type PublicationRequest,
  type RequestLookup,
} from "../protocol/messages.ts";

interface PublishRequestHandler {
  handleRequest(request: Envelope): Promise<Receipt>;
}

export interface PublisherClientOptions {
  plan: Plan;
  target: PublicationTarget;
  identity: RunIdentity;
  /** Handles the requests if `target` has no endpoint. */
  inProcessPublisher?: PublishRequestHandler | null;
  vault: CredentialVault;
  /** Aborts the wait for the response. */
  signal?: AbortSignal;
}

export interface PublishInput extends PublisherClientOptions {
  candidate: Candidate;
  content: CandidateContent;
  titleSources: TitleSources;
  /** The pull request's description. */
  body: string;
  update?: PublicationRequest["update"];
  journal: Journal;
}

/** Sends one publication request. Throws SECRET_EXPOSED before anything is journalled or sent. */
export async function requestPublication(input: PublishInput): Promise<PublishOutcome> {
  const request = buildPublicationRequest(input);
  const { body, requestDigest } = serializeRequest(request, input.vault);
  const summary = { ...request, requestDigest, candidate: undefined, body: undefined };
  input.journal.append({ type: "publication_requested", request: summary });
  const response = await sendToPublisher(input, { ...request, requestDigest }, body);
  if (response.state === "unsent") return { state: "not_executed", reason: response.problem };
  return toPublishOutcome(response, summary);
}

/** Sends a publication request or a lookup. `body` is the serialised `message`. */
export async function sendToPublisher(
  client: PublisherClientOptions,
  message: Envelope & SignedRequestRecord,
  body: Buffer,
): Promise<SignedResponse<Receipt>> {
  const { target, inProcessPublisher, vault, signal } = client;
  const { endpoint } = target;
  if (!endpoint)
    return {
      state: "verified",
      message: await (inProcessPublisher as PublishRequestHandler).handleRequest(message),
    };
  const echoes = { ...message, kind: "publication_receipt" };
  const expected = { name: "Receipt" as const, maxBytes: LIMITS.receiptBytes, echoes };
  return vault.redactData(
    await sendSignedRequest({ endpoint, consumer: "publisher", vault, body, expected, signal }),
  );
}

export function getPublishOperationId({ runId, lockHash }: RunIdentity): string {
  return deriveId("publish", "loopwright.dev/controller/publication-op/v1", {
    runId,
    lockHash: toDigestObject(lockHash),
  });
}

export function getPublishDestination({
  plan,
  target,
  identity,
}: PublisherClientOptions): Pick<
  RequestWithoutDigest,
  "repository" | "task" | "targetBranch" | "headBranch"
> {
  return {
    repository: plan.target.repository,
    task: plan.name,
    targetBranch: target.targetBranch,
    headBranch: target.headBranchPrefix + identity.runId,
  };
}

type RequestWithoutDigest = Omit<PublicationRequest, "requestDigest">;

function buildPublicationRequest(input: PublishInput): RequestWithoutDigest {
  const { plan, target, identity, candidate } = input;
  const { draft, labels, reviewers } = target;
  const run = { runId: identity.runId, lockHash: toDigestObject(identity.lockHash) };
  const operationId = getPublishOperationId(identity);
  return {
    ...createRequestIds(identity, operationId, input.journal),
    kind: "publication_request",
    idempotencyKey: deriveId("pub", "loopwright.dev/publication/v1", {
      ...run,
      storeId: identity.storeId,
      candidateDigest: toDigestObject(candidate.digest),
      targetBranch: target.targetBranch,
      operationId,
    }),
    ...getPublishDestination(input),
    title: renderPullRequestTitle(input),
    body: input.body.toWellFormed(),
    baseRevision: plan.target.baseRevision,
    sourceRevision: plan.target.sourceRevision,
    baseCommit: candidate.baseCommit,
    candidateDigest: candidate.digest,
    candidate: input.content,
    expiresAtMs: String(Date.now() + REQUEST_LIFETIME_MS),
    ...(input.update && { update: input.update }),
    ...(draft && { draft }),
    ...(labels.length > 0 && { labels }),
    ...(reviewers.length > 0 && { reviewers }),
  };
}

function renderPullRequestTitle({
  plan,
  target,
  identity,
  candidate,
  vault,
  titleSources,
}: PublishInput): string {
  const { repository } = plan.target;
  const renderWith = (sources: TitleSources): string =>
    renderTitle(target, sources, {
      runId: identity.runId,
      repository,
      lockHash: identity.lockHash.slice(0, 12),
      candidateDigest: candidate.digest.slice(0, 12),
    });
  const title = renderWith(titleSources);
  // Checked before truncation, since a partial credential is not recognised.
  vault.assertNoSecrets(title, "the pull request's title");
  // A directive can span the template and `{title}`, so the whole is sanitised, unless the template has one on purpose.
  const templateText = renderWith({ ...titleSources, agentTitle: "title" });
  if (sanitizePlainText(templateText, repository) === templateText) return sanitizeTitle(title, repository);
  const { agentTitle, issue } = titleSources;
  return toTitleLine(
    renderWith({
      ...titleSources,
      agentTitle: agentTitle && sanitizeTitle(agentTitle, repository),
      issue: issue && { ...issue, title: issue.title && sanitizeTitle(issue.title, repository) },
    }),
  );
}

/** Converts the `response` to a request that the publisher may have received. */
export function toPublishOutcome(
  response: SignedResponse<Receipt>,
  { operationId, update }: Pick<RequestLookup, "operationId" | "update">,
): PublishOutcome {
  const createUnknownOutcome = (reason: string): PublishOutcome => ({
    state: "unknown",
    operationId,
    reason,
  });
  // Even a 401 proves nothing: it is unsigned, so a proxy could have sent it after forwarding the request.
  if (response.state !== "verified") return createUnknownOutcome(response.problem);

  const { outcome, externalUrl, reason } = response.message;
  if (outcome === "succeeded")
    return { state: "confirmed", url: externalUrl, isUpdate: update !== undefined, caveat: reason };
  const cause = reason ?? `The publisher responded "${outcome}" without a reason. See the publisher's log.`;
  return outcome === "not_executed" ? { state: "not_executed", reason: cause } : createUnknownOutcome(cause);
}
