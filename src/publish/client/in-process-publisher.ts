import type { CandidateContent } from "../../core/candidate.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import type { Plan, PublicationTarget } from "../../core/plan.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { createScopedRepositoryClient, type GitHubCredentials } from "../../github/credentials.ts";
import { isDefiniteFailure, isForbiddenError, rethrowIfInternal } from "../../github/errors.ts";
import { awaitAllSettledOrThrow } from "../../util/async.ts";
import type { ProgressLogger } from "../../util/progress-logger.ts";
import type { CredentialVault } from "../../vault/vault.ts";
import {
  listTaskPullRequests,
  decideFollowUp,
  findHumanModifiedPullRequest,
} from "../github/existing-pull-requests.ts";
import { isLockedByOtherRun } from "../github/lock.ts";
import { retryDuringOutage } from "./preflight.ts";
import type { Envelope, Receipt } from "../protocol/messages.ts";
import { handlePublisherMessage, PUBLISH_PERMISSIONS } from "../github/publisher.ts";
import { explainPublishError } from "../github/errors.ts";

interface InProcessPublisherOptions {
  plan: Plan;
  target: PublicationTarget;
  vault: CredentialVault;
  progress: Pick<ProgressLogger, "logLine">;
}

/** The GitHub operations that a run performs with its own credential, and not through an endpoint. */
export class InProcessPublisher {
  readonly #credentials: GitHubCredentials;
  readonly #plan: Plan;
  readonly #target: PublicationTarget;
  readonly #vault: CredentialVault;
  readonly #progress: InProcessPublisherOptions["progress"];

  constructor(credentials: GitHubCredentials, { plan, target, vault, progress }: InProcessPublisherOptions) {
    this.#credentials = credentials;
    this.#plan = plan;
    this.#target = target;
    this.#vault = vault;
    this.#progress = progress;
  }

  /** Runs before any model call. Throws for a missing permission, and returns an outcome if the run is unnecessary. */
  async runPreflightCheck(): Promise<PublishOutcome | null> {
    const { endpoint, followsUp } = this.#target;
    const repository = await this.#createClient();
    const [, open] = await awaitAllSettledOrThrow([
      endpoint ? null : explainPermissionErrors("`contents: write`", this.#checkWriteAccess(repository)),
      followsUp ? this.#listEarlierPullRequests(repository, "open") : [],
    ]);
    return findHumanModifiedPullRequest(this.#plan.name, open);
  }

  async resolveFollowUp(
    runId: string,
    content: CandidateContent,
  ): Promise<ReturnType<typeof decideFollowUp>> {
    if (!this.#target.followsUp) return {};
    const repository = await this.#createClient();
    const [open, closed] = await awaitAllSettledOrThrow([
      this.#listEarlierPullRequests(repository, "open"),
      this.#listEarlierPullRequests(repository, "closed"),
    ]);
    return decideFollowUp({ task: this.#plan.name, runId }, content, { open, closed });
  }

  /** Returns true if a run other than `runId` holds the task's lock and its pull request is not open yet. */
  async isOtherRunPublishing(runId: string): Promise<boolean> {
    const repository = await this.#createClient();
    const owner = { task: this.#plan.name, targetBranch: this.#target.targetBranch, runId };
    return (
      (await isLockedByOtherRun(repository, owner)) &&
      (await this.#listEarlierPullRequests(repository, "open")).length === 0
    );
  }

  /** Runs the publisher of `serve` in this process. The Plan's own scope is its only policy. */
  handleRequest(request: Envelope): Promise<Receipt> {
    const policy = {
      repositories: [this.#plan.target.repository],
      targetBranches: [this.#target.targetBranch],
      headBranchPrefixes: [this.#target.headBranchPrefix],
      allowOtherBranches: true,
      protected: [],
      allowWorkflows: true,
    };
    return handlePublisherMessage(request, {
      ...this.#credentials,
      policy,
      vault: this.#vault,
      logStack: (stack) => this.#progress.logLine(stack),
    });
  }

  /** Without an endpoint this requests PUBLISH_PERMISSIONS, so that an App creates one token for the whole run. */
  #createClient(): Promise<RepositoryClient> {
    return createScopedRepositoryClient(this.#credentials, {
      repository: this.#plan.target.repository,
      permissions: this.#target.endpoint ? { contents: "read", pull_requests: "read" } : PUBLISH_PERMISSIONS,
      vault: this.#vault,
    });
  }

  /** GitHub does not report a token's permissions, so this writes an unreferenced blob, which is idempotent. */
  async #checkWriteAccess({ api, name }: RepositoryClient): Promise<void> {
    const failure = await retryDuringOutage(
      () =>
        api.git.createBlob({ ...name, content: "\n" }).then(
          () => null,
          (error: unknown) => ({ error }),
        ),
      (result) => result !== null && !isDefiniteFailure(result.error),
      this.#credentials.signal,
    );
    if (failure) throw failure.error;
  }

  #listEarlierPullRequests(
    repository: RepositoryClient,
    state: "open" | "closed",
  ): ReturnType<typeof listTaskPullRequests> {
    return explainPermissionErrors(
      "`pull-requests: write`",
      listTaskPullRequests(repository, this.#plan.name, this.#target, state),
    );
  }
}

function explainPermissionErrors<T>(permission: string, call: Promise<T>): Promise<T> {
  return call.catch((error: unknown) => {
    rethrowIfInternal(error);
    const hint = isForbiddenError(error) ? " In a workflow, that is set under the job's `permissions`." : "";
    throw new DiagnosticError("PUBLICATION_REFUSED", explainPublishError(error, permission) + hint);
  });
}
