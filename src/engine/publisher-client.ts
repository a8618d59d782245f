import { DiagnosticError } from "../core/diagnostic.ts";
import { computeRunIdentity } from "../core/identity.ts";
import type { Plan } from "../core/plan.ts";
import type { InProcessPublisher } from "../publish/client/in-process-publisher.ts";
import type { PublisherClientOptions } from "../publish/client/publish.ts";
import type { LockedRun, RunRequest } from "./context.ts";

export type PublisherClient = PublisherClientOptions & { inProcessPublisher: InProcessPublisher | null };

/** With an endpoint, the run calls GitHub itself only to find the earlier pull requests of its task. */
function needsGitHubApi({ publication }: Plan): boolean {
  return publication !== null && (!publication.endpoint || publication.followsUp);
}

export function assertHasCredential({ plan, github }: RunRequest): void {
  if (github || !needsGitHubApi(plan)) return;
  const remedy =
    "Set GITHUB_TOKEN (in a workflow, the input `github-token`), or keep the change as a patch with --no-publish.";
  throw new DiagnosticError("CONFIG_ENV_MISSING", `Publishing needs a GitHub credential. ${remedy}`);
}

/** Returns null if the Plan publishes nothing. */
export async function createPublisherClient(run: LockedRun): Promise<PublisherClient | null> {
  const { plan, runId, vault, github, progress, forceAbortSignal: signal } = run;
  const target = plan.publication;
  if (!target) return null;
  assertHasCredential(run);
  const publisher = {
    plan,
    target,
    identity: computeRunIdentity(plan, runId),
    vault,
    signal,
    inProcessPublisher: null,
  };
  if (!github || !needsGitHubApi(plan)) return publisher;
  const { InProcessPublisher } = await import("../publish/client/in-process-publisher.ts");
  return {
    ...publisher,
    inProcessPublisher: new InProcessPublisher({ ...github, signal }, { plan, target, vault, progress }),
  };
}
