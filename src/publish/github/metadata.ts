import type { RepositoryClient } from "../../github/client.ts";
import {
  formatGitHubError,
  getHttpStatus,
  isForbiddenError,
  isUnresolvedNode,
  REPLICATION_DELAYS_MS,
  rethrowIfInternal,
} from "../../github/errors.ts";
import { retryOnError } from "../../util/backoff.ts";
import type { PublicationRequest } from "../protocol/messages.ts";

export interface PullRequestMetadataContext {
  repository: RepositoryClient;
  /** Creates a client whose token can also read the organization's teams. */
  createTeamClient: () => Promise<RepositoryClient>;
  signal?: AbortSignal;
}

/** `summary` has the remedy, and `cause` has GitHub's message. */
interface MetadataFailure {
  summary: string;
  cause: string;
}

/**
 * Sets the labels and reviewers of the new pull request `pullNumber`. Each kind has its own call, since GitHub
 * rejects a whole call for one invalid entry. Returns a warning for those that failed, or an empty string.
 */
export async function applyMetadata(
  context: PullRequestMetadataContext,
  pullNumber: number,
  { labels = [], reviewers = [] }: PublicationRequest,
): Promise<string> {
  const logins = reviewers.filter((reviewer) => !reviewer.includes("/"));
  const teamSlugs = reviewers.flatMap((reviewer) => reviewer.split("/")[1] ?? []);
  const failures = [
    labels.length > 0 && (await addLabels(context, pullNumber, labels)),
    logins.length > 0 && (await requestUsers(context, pullNumber, logins)),
    teamSlugs.length > 0 && (await requestTeams(context, pullNumber, teamSlugs)),
  ].filter((failure) => failure !== false && failure !== null);
  // The remedies come first, since a receipt's reason is truncated.
  const causes = new Set(failures.map(({ cause }) => cause));
  return [...failures.map(({ summary }) => summary), ...causes].join(" ").trim();
}

async function addLabels(
  { repository: { api, name }, signal }: PullRequestMetadataContext,
  pullNumber: number,
  labels: string[],
): Promise<MetadataFailure | null> {
  try {
    await retryUntilReplicated(
      () => api.issues.addLabels({ ...name, issue_number: pullNumber, labels }),
      signal,
    );
    return null;
  } catch (error) {
    rethrowIfInternal(error);
    const remedy = isForbiddenError(error) ? ": the token needs `issues: write`" : "";
    return { summary: `The labels were not set${remedy}.`, cause: formatGitHubError(error) };
  }
}

async function requestUsers(
  { repository: { api, name }, signal }: PullRequestMetadataContext,
  pullNumber: number,
  logins: string[],
): Promise<MetadataFailure | null> {
  const errors = await requestWithFallback(logins, signal, (reviewers) =>
    api.pulls.requestReviewers({ ...name, pull_number: pullNumber, reviewers }),
  );
  const [error] = errors.values();
  if (errors.size === 0) return null;
  const remedy = isForbiddenError(error) ? ": the token needs `pull-requests: write`" : "";
  return {
    summary: `No review was requested from ${[...errors.keys()].join(", ")}${remedy}.`,
    cause: formatGitHubError(error),
  };
}

async function requestTeams(
  { repository, createTeamClient, signal }: PullRequestMetadataContext,
  pullNumber: number,
  teamSlugs: string[],
): Promise<MetadataFailure | null> {
  // An App without the permission cannot mint that token. GitHub's response to the usual token is then the cause.
  const { api, name } = await createTeamClient().catch(() => repository);
  const errors = await requestWithFallback(teamSlugs, signal, (slugs) =>
    api.pulls.requestReviewers({ ...name, pull_number: pullNumber, team_reviewers: slugs }),
  );
  const [error] = errors.values();
  if (errors.size === 0) return null;
  const remedy =
    isForbiddenError(error) || getHttpStatus(error) === 422
      ? ": teams need an App or personal token with `Members: read`"
      : "";
  return {
    summary: `No review was requested from team ${[...errors.keys()].join(", ")}${remedy}.`,
    cause: formatGitHubError(error),
  };
}

/** Sends all `reviewers` in one call, then one per call if GitHub finds one invalid. Returns the errors by reviewer. */
async function requestWithFallback(
  reviewers: string[],
  signal: AbortSignal | undefined,
  send: (reviewers: string[]) => Promise<unknown>,
): Promise<Map<string, unknown>> {
  const errors = new Map<string, unknown>();
  try {
    await retryUntilReplicated(() => send(reviewers), signal);
  } catch (batchError) {
    const isSplittable = reviewers.length > 1 && getHttpStatus(batchError) === 422;
    for (const reviewer of reviewers) {
      if (isSplittable) await send([reviewer]).catch((error: unknown) => errors.set(reviewer, error));
      else errors.set(reviewer, batchError);
    }
  }
  errors.values().forEach(rethrowIfInternal);
  return errors;
}

/** Retries `send` while GitHub does not find the new pull request. Such a response means that nothing was written. */
function retryUntilReplicated(send: () => Promise<unknown>, signal?: AbortSignal): Promise<unknown> {
  const isUnreplicated = (error: unknown): boolean => getHttpStatus(error) === 404 || isUnresolvedNode(error);
  return retryOnError(send, isUnreplicated, { delaysMs: REPLICATION_DELAYS_MS, signal });
}
