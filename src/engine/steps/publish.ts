import { isDeepStrictEqual } from "node:util";
import type { Candidate } from "../../core/candidate.ts";
import type { PublishOutcome } from "../../core/outcome.ts";
import { requestPublication } from "../../publish/client/publish.ts";
import { wrapInMarkers } from "../../publish/github/description.ts";
import type { InProcessPublisher } from "../../publish/client/in-process-publisher.ts";
import { computeExponentialBackoffMs, sleepUnlessAborted } from "../../util/backoff.ts";
import type { LockedRun, RunContext } from "../context.ts";
import type { PublisherClient } from "../publisher-client.ts";
import { COMPLETED } from "../scheduler/decision.ts";
import { collectDescription } from "../state/description.ts";
import { buildRunResult } from "../state/result.ts";

type FollowUpDecision = Awaited<ReturnType<InProcessPublisher["resolveFollowUp"]>>;

/** Of several concurrent runs of a task, one succeeds in each attempt, so this bounds their number. */
const MAX_PUBLISH_ATTEMPTS = 10;
const LOCK_POLL_BACKOFF = { initialMs: 500, maxMs: 15_000 };

/** Imports lazily, since the renderer needs a Markdown parser. */
export function loadPullRequestRenderer(): Promise<typeof import("../../report/pull-request.ts")> {
  return import("../../report/pull-request.ts");
}

export async function publishCandidate(
  context: RunContext,
  candidate: Candidate,
  publisher: PublisherClient,
): Promise<void> {
  const { plan, runInput, journal, progress, store, vault } = context;
  const { target, inProcessPublisher, identity } = publisher;
  progress.startSection("Publication");
  const content = await store.readCandidateContent(candidate);
  const { revision } = runInput;
  const verified = buildRunResult(context, COMPLETED);
  const description = vault.redactData(collectDescription(plan, journal.entries));
  const issue = vault.redactData(runInput.issue);
  const { renderPullRequestBody } = await loadPullRequestRenderer();
  const markdown = renderPullRequestBody(vault.redactData(verified), {
    description,
    issue,
    isRevision: revision !== null,
    closesIssue: target.closesIssue,
    repository: plan.target.repository,
  });
  const body = target.followsUp ? wrapInMarkers(markdown) : markdown;
  const titleSources = { agentTitle: description.title ?? null, issue, revision };
  const resolveFollowUp = async (): Promise<FollowUpDecision> =>
    revision
      ? { update: { pullNumber: revision.pullNumber, expectedHead: revision.head } }
      : ((await inProcessPublisher?.resolveFollowUp(identity.runId, content)) ?? {});

  let followUp = await resolveFollowUp();
  for (let attempt = 1; ; attempt++) {
    const outcome =
      "state" in followUp
        ? followUp
        : await requestPublication({
            ...publisher,
            ...followUp,
            journal,
            candidate,
            content,
            titleSources,
            body,
          });
    recordPublishOutcome(context, outcome);
    if (outcome.state !== "not_executed" || !target.followsUp || attempt === MAX_PUBLISH_ATTEMPTS) return;
    // The request had no effect. It is sent again only if a concurrent run of the task can have been the cause.
    const previous = followUp;
    try {
      const hasWaited = await waitForOtherRun(context, publisher);
      followUp = await resolveFollowUp();
      if (!hasWaited && isDeepStrictEqual(followUp, previous)) return;
      const { hasForeignCommit } = await import("../../publish/github/existing-pull-requests.ts");
      // A conflict with a person's push stays a failure, since the change was not published.
      if (hasForeignCommit(followUp)) return;
    } catch {
      // The recorded `not_executed` remains the outcome, and the run can be resumed.
      return;
    }
  }
}

/** Waits while another run of the task is opening its pull request. Returns false if none was. */
async function waitForOtherRun(
  { progress, deadline }: RunContext,
  { inProcessPublisher, identity }: PublisherClient,
): Promise<boolean> {
  let pollCount = 0;
  for (; await inProcessPublisher?.isOtherRunPublishing(identity.runId); pollCount++) {
    if (pollCount === 0)
      progress.logLine("Waiting for another run's pull request, or for the other run's lock to expire.");
    const delayMs = computeExponentialBackoffMs(LOCK_POLL_BACKOFF, pollCount);
    await sleepUnlessAborted(delayMs, deadline.cancellation);
  }
  return pollCount > 0;
}

export function recordPublishOutcome({ journal, progress }: LockedRun, publication: PublishOutcome): void {
  journal.append({ type: "publication_settled", publication });
  progress.logLine(
    ["url" in publication && publication.url, "reason" in publication && publication.reason]
      .filter(Boolean)
      .join(" "),
  );
}
