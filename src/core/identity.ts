import { deriveId, computeDomainHash } from "../util/hash.ts";
import type { Plan } from "./plan.ts";

/** The ids that bind a signed message to one run of one task. */
export interface RunIdentity {
  storeId: string;
  runId: string;
  lockHash: string;
}

export function computeRunIdentity({ target, contractHash }: Plan, runId: string): RunIdentity {
  const storeId = deriveId("store", "loopwright.dev/store/v1", { repository: target.repository });
  const admissionId = deriveId("admission", "loopwright.dev/admission/v1", { storeId, runId });
  const lockHash = computeDomainHash("loopwright.dev/task-lock/v1alpha1", {
    admissionId,
    runId,
    contractHash,
  });
  return { storeId, runId, lockHash };
}
