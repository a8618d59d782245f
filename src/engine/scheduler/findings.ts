import { GATE_UNKNOWN_REASON, type CheckOutcome, type Finding } from "../../core/outcome.ts";
import type { VerificationStep } from "../../core/plan.ts";
import type { RepairRound } from "../../journal/entry.ts";
import { INVALID_JUDGMENT_REASONS } from "../../checks/kinds/judgment.ts";
import { listCommandFailures } from "./command-steps.ts";
import { stripTerminalEscapes } from "../../util/terminal-escapes.ts";
import { createStopDecision, type StopDecision } from "./decision.ts";
import { getStepName, type StepEvaluator } from "./step-evaluator.ts";

const SCOPE_REMEDY = "Undo these: delete what you added, and `git checkout HEAD -- <path>` the rest.";

/** A finding, and the steps that can fix it. */
export interface AssignedFinding {
  finding: Finding;
  assignedStepIds: string[];
  /** The step that reported the finding. */
  sourceStepId: string;
  required: boolean;
}

/** Returns every finding on the current Candidate, advisory ones included. */
export function listAssignedFindings(evaluator: StepEvaluator): AssignedFinding[] {
  const { changesByStep, commandOutcomes } = evaluator.state;
  return [
    ...[...new Set([...changesByStep.keys(), ...commandOutcomes.keys()])].flatMap((id) =>
      listStepFindings(evaluator, id).map((finding) => ({
        finding,
        assignedStepIds: listOwnerIds(evaluator, id),
        sourceStepId: id,
        required: true,
      })),
    ),
    ...listOutcomes(evaluator, "failed").map(({ step, outcome }) => assignFinding(evaluator, step, outcome)),
  ];
}

/** Returns what an agent is told about a failed check. */
export function describeFailure({ summary, finding, detail = "" }: CheckOutcome): string {
  return [summary, finding ?? stripTerminalEscapes(detail)].filter(Boolean).join("\n");
}

/** Joins the first line of each finding. */
export function summarizeFindings(findings: AssignedFinding[]): string {
  return findings.map(({ finding }) => `${finding.source}: ${finding.text.replace(/\n[^]*/, "")}`).join(" ");
}

/** Returns one retry for each of `stepIds`, with all the `findings` that are assigned to that step. */
export function buildRetryRequests(stepIds: string[], findings: AssignedFinding[]): RepairRound["steps"] {
  return [...new Set(stepIds)].map((stepId) => {
    const assigned = findings.filter(({ assignedStepIds }) => assignedStepIds.includes(stepId));
    return { stepId, occasion: { kind: "implementation", findings: assigned.map(({ finding }) => finding) } };
  });
}

/** Returns the decision that ends the run if a required check could not run, or null. */
export function findBlockedCheck(evaluator: StepEvaluator): StopDecision | null {
  const blocked = listOutcomes(evaluator, "blocked").filter(({ step }) => step.required);
  const unknownGate = blocked.find(({ outcome }) => outcome.reason === GATE_UNKNOWN_REASON);
  if (unknownGate) return createStopDecision("RECOVERY_REQUIRED", unknownGate.outcome.summary);
  if (!blocked[0]) return null;
  const { step, outcome } = blocked[0];
  return createStopDecision(
    outcome.reason === "gate_timeout" ? "GATE_TIMEOUT" : "EVIDENCE_UNAVAILABLE",
    `The check ${getStepName(step)} could not run. ${outcome.summary}`,
  );
}

/** Returns the findings on the work of step `stepId`. Those of a command step expire with its outcome. */
function listStepFindings(evaluator: StepEvaluator, stepId: string): Finding[] {
  const findings = evaluator.state.changesByStep.get(stepId)?.findings ?? [];
  const step = evaluator.steps.find(({ id }) => id === stepId);
  if (step?.kind !== "command") return findings;
  return evaluator.getCommandOutcome(step) ? [...listCommandFailures(evaluator, step), ...findings] : [];
}

/** Returns the agent steps that can fix the files that step `stepId` changed. */
function listOwnerIds({ steps }: StepEvaluator, stepId: string): string[] {
  const step = steps.find(({ id }) => id === stepId);
  return step?.kind === "command" ? step.repairedBy : [stepId];
}

function listOutcomes(
  evaluator: StepEvaluator,
  status: CheckOutcome["status"],
): { step: VerificationStep; outcome: CheckOutcome }[] {
  return evaluator.stepsWithOutcomes.flatMap((step) => {
    const outcome = evaluator.getCheckOutcome(step);
    return outcome?.status === status ? { step, outcome } : [];
  });
}

/** Assigns a failure to the steps that changed `outcome.paths`, or else to the steps that repair `step`. */
function assignFinding(
  evaluator: StepEvaluator,
  step: VerificationStep,
  outcome: CheckOutcome,
): AssignedFinding {
  const { state, scopeCheck } = evaluator;
  const reason = outcome.reason ?? "";
  const failedPaths = new Set(outcome.paths);
  const authorIds = [...state.changesByStep]
    .filter(([, record]) => record.paths.some((path) => failedPaths.has(path)))
    .flatMap(([id]) => listOwnerIds(evaluator, id));
  const repairerIds = INVALID_JUDGMENT_REASONS.includes(reason) ? step.dependsOn : step.repairedBy;
  const description = `${step.required ? "" : "(Advisory) "}${describeFailure(outcome)}`;
  const text = step === scopeCheck ? `${description}\n${SCOPE_REMEDY}` : description;
  return {
    finding: { source: getStepName(step), reason, text },
    assignedStepIds: authorIds.length > 0 ? authorIds : repairerIds.filter((id) => state.agents.has(id)),
    sourceStepId: step.id,
    required: step.required,
  };
}
