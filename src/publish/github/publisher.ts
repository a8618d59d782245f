import { getErrorMessage, toDiagnostic } from "../../core/diagnostic.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { createScopedRepositoryClient, type GitHubCredentials } from "../../github/credentials.ts";
import { isDefiniteFailure, isInternalError, getRateLimitDelayMs } from "../../github/errors.ts";
import { RateLimitError } from "../../github/rate-limit-backoff.ts";
import type { CredentialVault } from "../../vault/vault.ts";
import { readTargetBaseTree } from "./base-tree.ts";
import { validateMessage } from "../protocol/validate-message.ts";
import { sanitizeRequestText } from "./commit-message.ts";
import { createPullRequest } from "./create-pull-request.ts";
import { lookUpPublication } from "./lookup-handler.ts";
import { applyMetadata } from "./metadata.ts";
import { validateRequest, assertDestinationAllowed, type PublisherPolicy } from "./policy.ts";
import type { Envelope, Receipt } from "../protocol/messages.ts";
import { findExistingOutcome, listPullRequestsByHead } from "./pull-request.ts";
import { createReceipt, type ReceiptOutcome } from "../protocol/receipt.ts";
import { explainPublishError, rejectPublication } from "./errors.ts";
import { assertBranchUpdatable, readPullRequest, updatePullRequest } from "./update-pull-request.ts";
import type { ProtocolMessage, ProtocolMessageName } from "../protocol/validators.ts";

export interface PublisherContext extends GitHubCredentials {
  policy: PublisherPolicy;
  /** Contains `credential`, and receives the installation tokens that are created from it. */
  vault: CredentialVault;
  /** Receives the redacted stack trace of an internal error. */
  logStack: (stack: string) => void;
}

export const PUBLISH_PERMISSIONS = { contents: "write", pull_requests: "write" } as const;
const TEAM_REVIEW_PERMISSIONS = { pull_requests: "write", members: "read" } as const;

/**
 * Handles an authenticated request. GitHub is the only store: a duplicate, on any replica, finds what the original
 * wrote there and gets the same outcome.
 */
export async function handlePublisherMessage(
  envelope: Envelope,
  publisher: PublisherContext,
): Promise<Receipt> {
  const isPreflight = envelope.kind === "publication_lookup" && "preflight" in envelope;
  const handleMessage = isPreflight
    ? handlePreflight
    : envelope.kind === "publication_lookup"
      ? handleLookupRequest
      : handlePublishRequest;
  const result = await handleMessage(envelope, publisher);
  const receipt = createReceipt(envelope, {
    ...result,
    reason: publisher.vault.redactText(result.reason ?? ""),
  });
  return isPreflight ? { ...receipt, preflight: true } : receipt;
}

async function handlePublishRequest(
  envelope: Envelope,
  publisher: PublisherContext,
): Promise<ReceiptOutcome> {
  const { policy, vault, signal } = publisher;
  let requiredPermissions = "`contents: write` and `pull-requests: write`";
  // Until GitHub has been read, an earlier duplicate may have succeeded.
  let outcomeOnError = { outcome: "pending", reason: "" } as ReceiptOutcome;
  const onPublishStart = (): void => {
    outcomeOnError = { outcome: "failed", reason: "" };
  };
  try {
    const request = sanitizeRequestText(requireValidMessage("PublicationRequest", envelope));
    const edits = validateRequest(request, policy, Date.now());

    const workflows = edits.touchesWorkflows && ({ workflows: "write" } as const);
    const permissions = { ...PUBLISH_PERMISSIONS, ...workflows };
    // Expiry stops only writes, so that a late duplicate still gets the outcome of the original.
    const repository = await createScopedRepositoryClient(
      publisher,
      { repository: request.repository, permissions, vault },
      Number(request.expiresAtMs),
    );

    const writePermissions = workflows
      ? "`contents: write` and, for .github/workflows, `workflows: write` (GITHUB_TOKEN never has it)"
      : "`contents: write`";
    if (request.update) {
      const pull = await readPullRequest(repository, request.update);
      outcomeOnError = { outcome: "not_executed", reason: "" };
      requiredPermissions = writePermissions;
      return await updatePullRequest(repository, request, pull, edits, { policy, onPublishStart });
    }

    // The base is read concurrently, but its failure counts only if no earlier duplicate has determined the
    // outcome.
    const base = readTargetBaseTree(repository, request, edits);
    base.catch(() => undefined);
    const existingOutcome = await findExistingOutcome(repository, request);
    if (existingOutcome) return existingOutcome;
    outcomeOnError = { outcome: "not_executed", reason: "" };
    requiredPermissions = writePermissions;
    const result = await createPullRequest(repository, request, edits, await base, {
      signal,
      onPublishStart,
    });
    if (result.createdNumber === undefined) return result;
    if (result.outcome === "succeeded") outcomeOnError = result;
    const createTeamClient = (): Promise<RepositoryClient> =>
      createScopedRepositoryClient(
        publisher,
        { repository: request.repository, permissions: TEAM_REVIEW_PERMISSIONS, vault },
        Number(request.expiresAtMs),
      );
    const context = { repository, createTeamClient, signal };
    const metadataWarning = await applyMetadata(context, result.createdNumber, request);
    return { ...result, reason: `${metadataWarning} ${result.reason ?? ""}`.trim() };
  } catch (error) {
    const reason = explainError(error, requiredPermissions, publisher);
    const isRejected = outcomeOnError.outcome === "pending" && isDefiniteFailure(error);
    return isRejected ? { outcome: "not_executed", reason } : { ...outcomeOnError, reason };
  }
}

async function handleLookupRequest(envelope: Envelope, publisher: PublisherContext): Promise<ReceiptOutcome> {
  try {
    const lookup = requireValidMessage("nonce" in envelope ? "RunLookup" : "RequestLookup", envelope);
    assertDestinationAllowed(lookup, publisher.policy);
    const scope = {
      repository: lookup.repository,
      permissions: { pull_requests: "read" },
      vault: publisher.vault,
    } as const;
    return await lookUpPublication(await createScopedRepositoryClient(publisher, scope), lookup);
  } catch (error) {
    return { outcome: "pending", reason: explainError(error, "`pull-requests: read`", publisher) };
  }
}

/** Returns `not_executed` if the policy or the GitHub credential rules out publishing to the lookup's destination. */
async function handlePreflight(envelope: Envelope, publisher: PublisherContext): Promise<ReceiptOutcome> {
  const { policy, vault, signal } = publisher;
  try {
    const lookup = requireValidMessage("RunLookup", envelope);
    assertDestinationAllowed(lookup, policy);
    const scope = { repository: lookup.repository, permissions: PUBLISH_PERMISSIONS, vault };
    const repository = await createScopedRepositoryClient(publisher, scope);
    if (lookup.pullNumber === undefined) await listPullRequestsByHead(repository, lookup.headBranch);
    else {
      const { data } = await repository.api.pulls.get({ ...repository.name, pull_number: lookup.pullNumber });
      assertBranchUpdatable(data, lookup, true, policy);
    }
    return { outcome: "pending", reason: "" };
  } catch (error) {
    const isRateLimit = error instanceof RateLimitError || getRateLimitDelayMs(error) !== null;
    const isPermanent = isDefiniteFailure(error) && !isRateLimit && !signal?.aborted;
    return {
      outcome: isPermanent ? "not_executed" : "pending",
      reason: explainError(error, "`contents: write` and `pull-requests: write`", publisher),
    };
  }
}

/** Returns the receipt's reason for `error`, and logs the stack of an internal error. */
function explainError(
  error: unknown,
  requiredPermissions: string,
  { vault, logStack }: PublisherContext,
): string {
  if (!isInternalError(error)) return explainPublishError(error, requiredPermissions);
  const { stack, message } = toDiagnostic(error);
  logStack(vault.redactText(stack ?? message));
  // The remedy comes first, since a receipt's reason is truncated.
  return `The publisher had an internal error. Please report it, with the publisher's log. Cause: ${getErrorMessage(error)}`;
}

function requireValidMessage<Name extends ProtocolMessageName>(
  name: Name,
  envelope: Envelope,
): ProtocolMessage<Name> {
  const validation = validateMessage(name, envelope);
  if ("problem" in validation)
    rejectPublication(
      `The request is malformed: ${validation.problem}. Check that both sides run the same version.`,
    );
  return validation.message;
}
