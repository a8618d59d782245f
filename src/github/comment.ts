import { DiagnosticError } from "../core/diagnostic.ts";
import { sleepUnlessAborted } from "../util/backoff.ts";
import { createRepositoryClient, type GitHubClientOptions, type RepositoryClient } from "./client.ts";
import {
  formatGitHubError,
  getHttpStatus,
  isForbiddenError,
  isClientError,
  isUnresolvedNode,
  ignoreNotFound,
  REPLICATION_DELAYS_MS,
  getGitHubRetryDelayMs,
} from "./errors.ts";

export interface StickyCommentOptions extends GitHubClientOptions {
  /** `owner/name` */
  repository: string;
  /** The number of an issue or a pull request. */
  number: number;
  /** Distinguishes this comment from Loopwright's other comments in the same thread. */
  key: string;
}

export interface PostedComment {
  id: number;
  url: string;
  /** Without the marker. */
  body: string;
}

export interface CommentWriteOptions {
  /** Called with the existing comment before each write. Nothing is written if it returns false. */
  onlyIf?: (existing: PostedComment | null) => boolean | Promise<boolean>;
}

const MARKER_START = "<!-- loopwright:";

/** Disables the client's retries: after a delay, the state that was read before the write may be stale. */
const NO_RETRY_OPTIONS = { request: { isSentOnce: true } };

/** Loopwright's single comment with a given `key`. Its methods throw Octokit's errors; see `toCommentError`. */
export class StickyComment {
  readonly #github: RepositoryClient["github"];
  readonly #name: RepositoryClient["name"];
  readonly #number: number;
  readonly #marker: string;
  readonly #signal: AbortSignal | undefined;
  #login: string | undefined;

  constructor({ repository, number, key, ...clientOptions }: StickyCommentOptions) {
    const { github, name } = createRepositoryClient(repository, clientOptions);
    this.#github = github;
    this.#name = name;
    this.#number = number;
    this.#marker = `${MARKER_START}${encodeURIComponent(key)} -->`;
    this.#signal = clientOptions.signal;
  }

  async read(): Promise<PostedComment | null> {
    return (await this.#listByPrefix())[0] ?? null;
  }

  /** Creates or updates the comment. Returns null if `onlyIf` returned false. */
  async write(body: string, { onlyIf }: CommentWriteOptions = {}): Promise<PostedComment | null> {
    let created: PostedComment | undefined;
    // Every iteration starts with a read, so a POST whose response was lost is not resent unchecked.
    for (let failureCount = 0; ;) {
      try {
        // If concurrent runs each created a comment, all of them keep the oldest.
        const [kept = created, ...duplicates] = await this.#listByPrefix();
        const isDone = kept?.body === body;
        const mayWrite = isDone || !onlyIf || (await onlyIf(kept ?? null));
        if (mayWrite && !kept) {
          created = await this.#create(body);
          continue;
        }
        const written = kept && mayWrite ? (isDone ? kept : await this.#update(kept.id, body)) : null;
        for (const { id } of duplicates) await this.#delete(id);
        return written;
      } catch (error) {
        const delayMs = getCommentRetryDelayMs(error, ++failureCount);
        if (delayMs === null) throw error;
        await sleepUnlessAborted(delayMs, this.#signal);
      }
    }
  }

  /** Returns Loopwright's comments in the thread, with any key, oldest first. */
  async listOwnComments(): Promise<PostedComment[]> {
    return this.#listByPrefix(MARKER_START);
  }

  /** Returns the comments that start with `prefix`, oldest first. Checks the author, since anyone can copy a marker. */
  async #listByPrefix(prefix = this.#marker): Promise<PostedComment[]> {
    const comments = await this.#github.paginate(this.#github.rest.issues.listComments, {
      ...this.#name,
      issue_number: this.#number,
      per_page: 100,
    });
    const marked = comments.filter(({ body }) => body?.startsWith(prefix));
    if (marked.length === 0) return [];
    // REST's /user rejects GITHUB_TOKEN and an App's token. This query accepts every kind of token.
    this.#login ??= (
      await this.#github.graphql<{ viewer: { login: string } }>("query { viewer { login } }")
    ).viewer.login;
    return marked
      .filter(({ user }) => user?.login === this.#login)
      .map((comment) => this.#toPostedComment(comment));
  }

  async #create(body: string): Promise<PostedComment> {
    const parameters = {
      ...NO_RETRY_OPTIONS,
      ...this.#name,
      issue_number: this.#number,
      body: `${this.#marker}\n${body}`,
    };
    const { data } = await this.#github.rest.issues.createComment(parameters);
    this.#login ??= data.user?.login;
    return { ...this.#toPostedComment(data), body };
  }

  async #update(id: number, body: string): Promise<PostedComment> {
    const parameters = {
      ...NO_RETRY_OPTIONS,
      ...this.#name,
      comment_id: id,
      body: `${this.#marker}\n${body}`,
    };
    return this.#toPostedComment((await this.#github.rest.issues.updateComment(parameters)).data);
  }

  async #delete(id: number): Promise<void> {
    await this.#github.rest.issues.deleteComment({ ...this.#name, comment_id: id }).catch(ignoreNotFound);
  }

  #toPostedComment({
    id,
    html_url,
    body = "",
  }: {
    id: number;
    html_url: string;
    body?: string;
  }): PostedComment {
    return { id, url: html_url, body: body.replace(/^<!--.*?-->(\r?\n)?/, "") };
  }
}

function getCommentRetryDelayMs(error: unknown, failureCount: number): number | null {
  if (error instanceof DiagnosticError) return null;
  const isUnreplicated = getHttpStatus(error) === 404 || isUnresolvedNode(error);
  if (isClientError(error) && !isUnreplicated) return getGitHubRetryDelayMs(error, false, failureCount);
  return REPLICATION_DELAYS_MS[failureCount - 1] ?? null;
}

/** Returns true if `error` means that the token lacks the permission to comment. */
export function isAccessDenied(error: unknown): boolean {
  return getHttpStatus(error) === 401 || isForbiddenError(error);
}

/** Creates the COMMENT_FAILED error for the thread `location`. `fallbackHint` says where else the report is. */
export function toCommentError(
  error: unknown,
  location: string,
  fallbackHint: string,
  permission = "pull-requests",
): DiagnosticError {
  const remedy = isAccessDenied(error)
    ? `Use a token for that repository with \`${permission}: write\`, as set under the workflow's \`permissions\`.`
    : fallbackHint;
  return createNotPostedError(location, `${formatGitHubError(error)} ${remedy}`);
}

function createNotPostedError(location: string, reason: string): DiagnosticError {
  return new DiagnosticError("COMMENT_FAILED", `The report was not posted on ${location}. ${reason}`);
}

export interface PullRequestCommentOptions extends Omit<StickyCommentOptions, "number"> {
  pullRequestUrl: string;
  body: string;
}

/** Posts a run's report. With the run's id as `key`, a resumed run updates its own comment. */
export async function postPullRequestComment({
  pullRequestUrl,
  body,
  key,
  ...thread
}: PullRequestCommentOptions): Promise<void> {
  const pathPattern = new RegExp(`^/${RegExp.escape(thread.repository)}/pull/(\\d+)/?$`, "i");
  const number = pathPattern.exec(URL.parse(pullRequestUrl)?.pathname ?? "")?.[1];
  if (!number) {
    const reason = `The URL is not a pull request of ${thread.repository}. Check what the endpoint returns.`;
    throw createNotPostedError(pullRequestUrl, reason);
  }
  try {
    await new StickyComment({ ...thread, number: Number(number), key: `run-${key}` }).write(body);
  } catch (error) {
    throw toCommentError(error, pullRequestUrl, "The report is in the run directory, as report.md.");
  }
}
