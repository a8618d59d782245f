import type { RepositoryClient } from "../../github/client.ts";
import { OWN_COMMENT_PREFIX } from "../commands/comment-event.ts";
import { hasWriteAccess } from "../commands/permissions.ts";

/** The event that started a run. It decides whose text, and which version of that text, the agent gets. */
export interface TriggeringEvent {
  /** The event's ISO 8601 timestamp, from its payload. */
  time: string;
  /** True if a person with write access started the run, and so could read the page first. */
  isByPerson: boolean;
}

/** The fields of GraphQL's `Comment` interface, which issues, pull requests, reviews and comments implement. */
export interface AuthoredText {
  body: string;
  createdAt: string;
  lastEditedAt: string | null;
  /** Null for a deleted account. */
  author: { __typename: string; login: string } | null;
}

export const AUTHORED_TEXT_FIELDS = "body createdAt lastEditedAt author { __typename login }";

/**
 * Returns true if `text` was neither written nor edited after `event`. Timestamps have a resolution of one second,
 * so an edit in the event's own second counts as later.
 */
export function isUnchangedSince({ createdAt, lastEditedAt }: AuthoredText, event: TriggeringEvent): boolean {
  const eventTime = Date.parse(event.time);
  return (
    Date.parse(createdAt) <= eventTime && (lastEditedAt === null || Date.parse(lastEditedAt) < eventTime)
  );
}

/** Returns the login of the person who wrote `text`, or null for a bot, a deleted account or Loopwright. */
export function getPersonLogin({ author, body }: AuthoredText): string | null {
  // With a personal access token, Loopwright's own comments have the type "User" too.
  return author?.__typename === "User" && !body.startsWith(`${OWN_COMMENT_PREFIX}:`) ? author.login : null;
}

const WRITE_ACCESS_CACHES = new WeakMap<RepositoryClient["github"], Map<string, Promise<boolean>>>();

/** Returns the `logins` that have write access. Each login costs one request for each client. */
export async function filterWriters(
  repository: RepositoryClient,
  logins: Iterable<string>,
): Promise<Set<string>> {
  const cache = WRITE_ACCESS_CACHES.get(repository.github) ?? new Map<string, Promise<boolean>>();
  WRITE_ACCESS_CACHES.set(repository.github, cache);
  const writers = await Promise.all(
    [...logins].map(async (login) => {
      const isWriter = cache.get(login) ?? hasWriteAccess(repository, login);
      cache.set(login, isWriter);
      return (await isWriter) ? [login] : [];
    }),
  );
  return new Set(writers.flat());
}
