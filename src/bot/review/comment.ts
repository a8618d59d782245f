import type { Diagnostic } from "../../core/diagnostic.ts";
import { createRepositoryClient, type GitHubClientOptions } from "../../github/client.ts";
import { toCommentError, isAccessDenied, StickyComment } from "../../github/comment.ts";
import { getGitHubToken, type GitHubCredentials } from "../../github/credentials.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import { FAILURE_MARK, buildReviewReport } from "./report.ts";
import type { ReviewRequest } from "./request.ts";
import { isReviewEmpty, type ChangeReview } from "./review.ts";

export interface PostReviewOptions extends Pick<
  ReviewRequest,
  "change" | "operator" | "progress" | "logUrl"
> {
  credentials: GitHubCredentials;
}

/** Creates or updates the pull request's review comment. Returns a warning if that fails. */
export async function postReviewComment(
  review: ChangeReview,
  options: PostReviewOptions,
): Promise<Diagnostic[]> {
  const { change, operator, progress, credentials, logUrl } = options;
  const { pull, head } = change;
  const { repository, vault } = operator;
  if (!pull) return [];
  try {
    const token = await getGitHubToken(credentials, {
      repository,
      permissions: { pull_requests: "write" },
      vault,
    });
    const github = { ...credentials, token };
    // Workflow steps with different configs each have their own comment.
    const comment = new StickyComment({
      ...github,
      repository,
      number: pull.number,
      key: `review-${operator.config}`,
    });
    const existingComment = await comment.read();
    if (!existingComment && isReviewEmpty(review)) return [];

    const hadErrors = existingComment?.body.startsWith(`## ${FAILURE_MARK}`) ?? false;
    const body = vault.redactText(
      renderMarkdown(vault.redactData(buildReviewReport(review, { logUrl, hadErrors }))),
    );
    const postedComment = await comment.write(body, {
      onlyIf: () => isPullRequestUnchanged(github, repository, pull, head),
    });
    progress.logLine(
      postedComment
        ? `The report is at ${postedComment.url}`
        : "The pull request has changed or was closed since the review started, so its comment was not updated.",
    );
    return [];
  } catch (error) {
    credentials.signal?.throwIfAborted();
    if (isReviewEmpty(review) && isAccessDenied(error)) return [];
    if (pull.isFork && isAccessDenied(error)) {
      progress.logLine("A fork's token cannot comment, so the report is in the job's summary alone.");
      return [];
    }
    const { diagnostic } = toCommentError(
      error,
      `pull request ${pull.number}`,
      "The report is in the job's summary.",
    );
    return [{ ...diagnostic, severity: "warning" }];
  }
}

/**
 * Returns false for a closed pull request too: after a merge its diff is empty, and its last report should
 * remain.
 */
async function isPullRequestUnchanged(
  clientOptions: GitHubClientOptions,
  repository: string,
  pull: { number: number; baseBranch: string },
  head: string,
): Promise<boolean> {
  const { api, name } = createRepositoryClient(repository, clientOptions);
  const { data } = await api.pulls.get({ ...name, pull_number: pull.number });
  return data.state === "open" && data.head.sha === head && data.base.ref === pull.baseBranch;
}
