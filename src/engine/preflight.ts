import { createWarningDiagnostic } from "../core/diagnostic.ts";
import type { PublishOutcome } from "../core/outcome.ts";
import type { Plan, Gate } from "../core/plan.ts";
import { findGate, listCheckSteps } from "../plan/queries.ts";
import type { LockedRun } from "./context.ts";
import type { PublisherClient } from "./publisher-client.ts";

/**
 * Checks GitHub, the publication endpoint and the required gates concurrently, before any model call. Throws if one
 * of them would make the run fail. Returns the run's outcome if an existing pull request leaves nothing to do.
 */
export async function runPreflight(
  run: LockedRun,
  publisher: PublisherClient | null,
  signal: AbortSignal,
): Promise<PublishOutcome | null> {
  const finished = new AbortController();
  const servicesChecked = checkExternalServices(run, publisher, AbortSignal.any([signal, finished.signal]));
  // A failure matters only if there is work to do.
  servicesChecked.catch(() => undefined);
  try {
    const outcome = (await publisher?.inProcessPublisher?.runPreflightCheck()) ?? null;
    if (!outcome) await servicesChecked;
    return outcome;
  } finally {
    finished.abort();
  }
}

async function checkExternalServices(
  { plan, runMode, runInput, warnings }: LockedRun,
  publisher: PublisherClient | null,
  signal: AbortSignal,
): Promise<void> {
  const endpoint = publisher?.target.endpoint;
  const gates = getRequiredGates(plan);
  const mayDoWork = runMode.kind !== "reconcile" && plan.steps.some(({ kind }) => kind !== "check");
  if (!mayDoWork || (!endpoint && gates.length === 0)) return;
  const { runEndpointPreflight, checkGateConnection } = await import("../publish/client/preflight.ts");
  const [result] = await Promise.all([
    endpoint && runEndpointPreflight({ ...publisher, signal }, endpoint, runInput.revision?.pullNumber),
    Promise.all(gates.map((gate) => checkGateConnection(gate, signal))),
  ]);
  if (result?.state === "inconclusive" && result.isSuspect) {
    const message = `The preflight lookup was inconclusive. ${result.reason}`;
    warnings.push(createWarningDiagnostic("PUBLICATION_REFUSED", message));
  }
}

function getRequiredGates({ steps }: Plan): Gate[] {
  return listCheckSteps(steps).flatMap((step) => (step.required ? (findGate(step) ?? []) : []));
}
