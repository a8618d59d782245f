import type { ApprovalRequest } from "../../core/outcome.ts";
import { computeDomainHash } from "../../util/hash.ts";
import { findApprover } from "../state/replay.ts";
import { createStopDecision, type StopDecision } from "./decision.ts";
import type { StepEvaluator } from "./step-evaluator.ts";

const APPROVAL_MESSAGES: Record<ApprovalRequest["subject"], string> = {
  start: "No step starts until a person approves what the run would do.",
  command: "A command is held until a person approves it.",
  publication: "The change passed its checks, and is held until a person approves it.",
};

/** Returns a stop if the run's start `checkpoints`, or a command that an agent requested, are not approved yet. */
export function findPendingWorkApproval(
  evaluator: StepEvaluator,
  checkpoints: string[],
): StopDecision | null {
  const { plan, state } = evaluator;
  const requests = [...state.approvalRequests];
  if (checkpoints.length > 0) {
    // The checkpoints list the operator's grants, so a wider grant needs a new approval.
    const subject = {
      items: checkpoints,
      contractHash: plan.contractHash,
      base: state.candidate?.baseCommit ?? "",
    };
    const digest = computeDomainHash("loopwright.dev/checkpoint/v1", subject);
    requests.unshift({ subject: "start", items: checkpoints, digest });
  }
  return findFirstUnapproved(evaluator, requests);
}

/** Returns a stop if publishing the Candidate needs an approval that has not been given. */
export function findPendingPublishApproval(
  evaluator: StepEvaluator,
  checkpoints: string[],
): StopDecision | null {
  const items = [...checkpoints, ...listModelClaims(evaluator)];
  if (!evaluator.plan.publication?.requiresApproval && items.length === 0) return null;
  return findFirstUnapproved(evaluator, [
    { subject: "publication", items, digest: evaluator.candidate.digest },
  ]);
}

/** A model's claim is not evidence, so a person must accept each one that a required check passed on. */
function listModelClaims(evaluator: StepEvaluator): string[] {
  return evaluator.steps.flatMap((step) => {
    if (step.kind !== "check" || !step.required) return [];
    const outcome = evaluator.getCheckOutcome(step);
    return outcome?.status === "passed" && outcome.isModelClaim
      ? `The check \`${step.checkId}\` rests on the model's claim: ${outcome.summary}`
      : [];
  });
}

function findFirstUnapproved({ state }: StepEvaluator, requests: ApprovalRequest[]): StopDecision | null {
  const approvalRequest = requests.find(({ digest }) => findApprover(state, digest) === null);
  if (!approvalRequest) return null;
  return {
    ...createStopDecision("APPROVAL_REQUIRED", APPROVAL_MESSAGES[approvalRequest.subject]),
    approvalRequest,
  };
}
