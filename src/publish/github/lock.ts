import { randomBytes, randomInt } from "node:crypto";
import { computeDomainHash } from "../../util/hash.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { isClientError, ignoreNotFound, getRateLimitDelayMs } from "../../github/errors.ts";
import { sleepUnlessAborted } from "../../util/backoff.ts";
import type { PublicationRequest } from "../protocol/messages.ts";
import { rejectPublication } from "./errors.ts";
import { getSettlementTime } from "./settlement-time.ts";

// Mutual exclusion between the runs of a task, with GitHub as the only store. Each contender creates a ref with a
// unique name and then lists the refs, so at least one of two contenders sees the other and backs off. No name is
// reused, so a delayed or duplicated DELETE cannot release another contender's lock.

/** Identifies a lock by `task` and `targetBranch`, and its owner by `runId`. */
export type PublishLockOwner = Pick<PublicationRequest, "task" | "targetBranch" | "runId">;

interface LockRef {
  /** Without the leading `refs/`. */
  ref: string;
  expiresAtMs: number;
  ownerHash: string;
}

export type PublishLockResult =
  | { state: "acquired"; release: () => Promise<void> }
  /** GitHub rejected the ref, for example in a pre-receive hook. */
  | { state: "rejected"; error: unknown };

/** Well below the timeout of a request to an endpoint. */
const ACQUIRE_TIMEOUT_MS = 10_000;
const BACKOFF_MS = { min: 100, max: 900 };

/**
 * Acquires the lock for opening a pull request of `request.task`. Unless it is released, it expires when `request`
 * can no longer take effect. Throws PUBLICATION_REFUSED if another run holds it for longer than ACQUIRE_TIMEOUT_MS.
 * @param sha Any commit of the repository, for the ref to point to.
 */
export async function acquirePublishLock(
  repository: RepositoryClient,
  request: PublicationRequest,
  sha: string,
  signal?: AbortSignal,
): Promise<PublishLockResult> {
  const deadline = Date.now() + ACQUIRE_TIMEOUT_MS;
  for (;;) {
    const result = await tryAcquireLock(repository, request, sha).catch(
      (error: unknown): PublishLockResult => {
        if (isClientError(error) && getRateLimitDelayMs(error) === null) return { state: "rejected", error };
        throw error;
      },
    );
    if (result) return result;
    do {
      if (Date.now() > deadline)
        rejectPublication(
          "Another run of this task is opening its pull request. Resume this run to update it.",
        );
      await sleepUnlessAborted(randomInt(BACKOFF_MS.min, BACKOFF_MS.max), signal);
    } while (await isLockedByOtherRun(repository, request));
  }
}

/** Returns true if a run other than `owner.runId` holds or is acquiring the lock. */
export async function isLockedByOtherRun(
  repository: RepositoryClient,
  owner: PublishLockOwner,
): Promise<boolean> {
  const locks = await listLockRefs(repository, owner).catch(ignoreNotFound);
  return locks?.some((lock) => isConflicting(lock, owner)) ?? false;
}

/** Returns null if another run holds or is acquiring the lock. */
async function tryAcquireLock(
  repository: RepositoryClient,
  request: PublicationRequest,
  sha: string,
): Promise<PublishLockResult | null> {
  const suffix = [getSettlementTime(request), hashValues(request.runId), randomBytes(4).toString("hex")];
  const ref = getRefPrefix(request) + suffix.join("-");
  const createFailure = await repository.api.git
    .createRef({ ...repository.name, ref: `refs/${ref}`, sha })
    .then(
      () => null,
      (error: unknown) => ({ error }),
    );
  try {
    // The listing also shows whether a POST that failed took effect.
    const locks = await listLockRefs(repository, request);
    const isListed = locks.some((lock) => lock.ref === ref);
    if (createFailure && !isListed) throw createFailure.error;
    if (isListed && !locks.some((lock) => isConflicting(lock, request))) {
      const expiredRefs = locks.filter(({ expiresAtMs }) => expiresAtMs < Date.now()).map((lock) => lock.ref);
      return { state: "acquired", release: () => deleteRefs(repository, [ref, ...expiredRefs]) };
    }
  } catch (error) {
    await deleteRefs(repository, [ref]);
    throw error;
  }
  await deleteRefs(repository, [ref]);
  return null;
}

/** Requests of one run do not conflict: they share a head branch, from which GitHub opens only one pull request. */
function isConflicting({ ownerHash, expiresAtMs }: LockRef, { runId }: PublishLockOwner): boolean {
  return ownerHash !== hashValues(runId) && expiresAtMs >= Date.now();
}

async function listLockRefs({ api, name }: RepositoryClient, owner: PublishLockOwner): Promise<LockRef[]> {
  const prefix = getRefPrefix(owner);
  const { data } = await api.git.listMatchingRefs({ ...name, ref: prefix });
  return data.map((entry) => {
    const ref = entry.ref.slice("refs/".length);
    const [expiresAtMs, ownerHash = ""] = ref.slice(prefix.length).split("-");
    return { ref, expiresAtMs: Number(expiresAtMs), ownerHash };
  });
}

/** Ignores failures: a ref that remains expires, and the next lock holder deletes it. */
async function deleteRefs({ api, name }: RepositoryClient, refs: string[]): Promise<void> {
  for (const ref of new Set(refs)) await api.git.deleteRef({ ...name, ref }).catch(() => undefined);
}

/** Outside `refs/heads`, so that no clone fetches the ref and no workflow is triggered by it. */
function getRefPrefix({ task, targetBranch }: PublishLockOwner): string {
  return `loopwright/locks/${hashValues(task ?? "", targetBranch)}-`;
}

function hashValues(...values: string[]): string {
  return computeDomainHash("loopwright.dev/lock/v1", values).slice(0, 16);
}
