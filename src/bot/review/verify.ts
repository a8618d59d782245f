import type { Plan } from "../../core/plan.ts";
import type { RunResult } from "../../core/result.ts";
import { generateRunId } from "../../core/run-id.ts";
import { runPlan } from "../../engine/run.ts";
import { RepositoryClone } from "../../workspace/clone.ts";
import { createRemoteSource } from "../../workspace/sources/remote.ts";
import { toVerificationPlan } from "../../plan/queries.ts";
import type { ReviewRequest } from "./request.ts";

/** Runs the scope check and the local checks on the change's head. Calls no model and publishes nothing. */
export async function verifyChange(
  plan: Plan,
  mergeBase: string,
  request: ReviewRequest,
): Promise<RunResult> {
  const { change, operator, remote, host, progress, runRoot, logUrl } = request;
  // A fork gets no setup credentials, since its code could print the private packages that they install.
  const isCredentialAvailable = (name: string): boolean =>
    change.pull?.isFork !== true && Boolean(operator.env[name]);
  const runtimes = plan.runtimes.map((runtime) => ({
    ...runtime,
    setupCredentials: runtime.setupCredentials.filter(isCredentialAvailable),
  }));
  return runPlan({
    host,
    progress,
    runRoot,
    logUrl,
    plan: toVerificationPlan({ ...plan, runtimes }, mergeBase),
    runMode: { kind: "run" },
    head: change.head,
    runId: generateRunId(),
    warnings: [],
    clone: await RepositoryClone.create(remote.scratch, createRemoteSource({ ...remote, head: mergeBase })),
    github: null,
    vault: operator.vault,
    cancellation: remote.signal,
  });
}
