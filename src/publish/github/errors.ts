import { DiagnosticError } from "../../core/diagnostic.ts";
import {
  formatGitHubError,
  getHttpStatus,
  isForbiddenError,
  isClientError,
  getRateLimitDelayMs,
  formatRateLimitMessage,
} from "../../github/errors.ts";

const MAX_QUOTED_LENGTH = 90;

export function rejectPublication(reason: string): never {
  throw new DiagnosticError("PUBLICATION_REFUSED", reason);
}

/** Quotes `name` for a receipt's reason, truncated so that the remedy fits within the length limit. */
export function quoteTruncated(name: string): string {
  return JSON.stringify(name.length > MAX_QUOTED_LENGTH ? `…${name.slice(-MAX_QUOTED_LENGTH)}` : name);
}

/**
 * Explains a rejected branch whose change modifies no workflow. GitHub also counts the target branch's workflow
 * changes.
 */
export function explainMovedTarget(error: unknown, remedy: string): string {
  const cause =
    "If a workflow has changed on the target branch, this needs `workflows: write` (GITHUB_TOKEN never has it).";
  return `${formatGitHubError(error)} ${cause} ${remedy}`;
}

/** Returns the cause and remedy of a failed request to GitHub. `permission` is what that request requires. */
export function explainPublishError(error: unknown, permission: string): string {
  if (error instanceof DiagnosticError) return error.message;
  const waitMs = getRateLimitDelayMs(error);
  if (waitMs !== null) return formatRateLimitMessage(waitMs);
  const cause = formatGitHubError(error);
  if (getHttpStatus(error) === 401) return `${cause} Replace the publisher's GitHub credential.`;
  // GitHub has no error code for this case.
  if (cause.includes("Actions is not permitted to create")) {
    return (
      'Actions may not open pull requests here. Turn on "Allow GitHub Actions to create and approve ' +
      'pull requests" under Settings > Actions > General, or publish as a GitHub App.'
    );
  }
  if (isForbiddenError(error))
    return `${cause} The publisher's credential needs ${permission} on the repository.`;
  return isClientError(error)
    ? cause
    : `${cause} Check GitHub's status, and that the publisher can reach it.`;
}
