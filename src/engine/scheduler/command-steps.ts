import type { CommandOutcome, Finding } from "../../core/outcome.ts";
import { getById, type CommandStep, type Plan, type Step } from "../../core/plan.ts";
import type { PromptSection } from "../../core/run-input.ts";
import { listCommandSteps } from "../../plan/queries.ts";
import { formatList, truncateMiddle } from "../../util/text.ts";
import { createStopDecision, type StopDecision } from "./decision.ts";
import type { StepEvaluator } from "./step-evaluator.ts";

/** The reason of a finding that only informs an agent, and is no failure. */
export const COMMAND_EDITS_REASON = "command_edits";

const MAX_LISTED_PATHS = 40;
const MAX_OUTPUT_LENGTH = 2000;

/** Returns the decision that ends the run if a command step failed in a way that no agent can repair, or null. */
export function findBlockedCommand(evaluator: StepEvaluator): StopDecision | null {
  const blocked = listCommandOutcomes(evaluator).find(({ outcome }) => outcome.status === "blocked");
  if (!blocked) return null;
  const { step, outcome } = blocked;
  return createStopDecision(
    outcome.reason === "setup_needs_network" ? "EVIDENCE_UNAVAILABLE" : "COMMAND_FAILED",
    `The step ${step.id} failed. ${outcome.summary}`,
  );
}

/** Returns the finding of `step` if it failed on the current Candidate. */
export function listCommandFailures(evaluator: StepEvaluator, step: CommandStep): Finding[] {
  const outcome = evaluator.getCommandOutcome(step);
  if (outcome?.status !== "failed") return [];
  const text = [outcome.summary, outcome.detail].filter(Boolean).join("\n");
  return [{ source: step.id, reason: outcome.reason ?? "", text }];
}

/** Tells task step `stepId`, which is about to be repaired, what the commands did to its files. */
export function listCommandNotices(evaluator: StepEvaluator, stepId: string): Finding[] {
  return listCommandOutcomes(evaluator).flatMap(({ step, outcome }) => {
    const text = step.repairedBy.includes(stepId) ? describeEdits(outcome) : "";
    return text
      ? { source: step.id, reason: COMMAND_EDITS_REASON, text: `(For information, not a failure.) ${text}` }
      : [];
  });
}

/** Returns the prompt sections that tell an agent which commands have run, and which will. */
export function buildCommandSections(evaluator: StepEvaluator, agentStep: Step): PromptSection[] {
  const isTask = agentStep.kind === "task";
  return listCommandSteps(evaluator.steps).flatMap((step) => {
    const outcome = evaluator.getCommandOutcome(step);
    const lines = step.lines.map((line) => `$ ${line.trim()}`);
    const isRepeated = step.repairedBy.includes(agentStep.id);
    if (!outcome && !isRepeated) return [];
    const paragraphs = [
      ...lines,
      isRepeated && "These run on your change each time you end, before the checks. Their edits join it.",
      outcome && (describeEdits(outcome) || (outcome.status === "passed" && "They changed no file.")),
      isTask && step.timing === "before" && outcome?.changedPaths.length && "Keep those edits.",
      outcome?.status === "failed" && outcome.summary,
      outcome?.detail.trim() && `Output:\n${truncateMiddle(outcome.detail.trim(), MAX_OUTPUT_LENGTH)}`,
    ];
    return {
      title: isRepeated ? "Commands that run after you" : "Commands that have run",
      text: paragraphs.filter(Boolean).join("\n"),
    };
  });
}

/**
 * Returns `plan` without the steps in which an agent works, so that its commands alone make the change. Reviews stay
 * if `keepsReviews` is true.
 */
export function toCommandsOnlyPlan(plan: Plan, keepsReviews: boolean): Plan {
  const isKept = ({ kind }: Step): boolean =>
    kind === "command" || kind === "check" || (kind === "review" && keepsReviews);
  const listKeptDependencies = ({ dependsOn }: Step): string[] =>
    dependsOn.flatMap((id) => {
      const dependency = getById(plan.steps, id);
      return isKept(dependency) ? id : listKeptDependencies(dependency);
    });
  const steps = plan.steps.filter(isKept).map((step) => ({
    ...step,
    dependsOn: [...new Set(listKeptDependencies(step))],
    repairedBy: [],
  }));
  return { ...plan, steps, skipIfPassing: false };
}

function listCommandOutcomes(evaluator: StepEvaluator): { step: CommandStep; outcome: CommandOutcome }[] {
  return listCommandSteps(evaluator.steps).flatMap((step) => {
    const outcome = evaluator.getCommandOutcome(step);
    return outcome ? { step, outcome } : [];
  });
}

function describeEdits({ changedPaths, outOfScopePaths }: CommandOutcome): string {
  const sentences = [
    changedPaths.length > 0 &&
      `The commands changed ${formatList(changedPaths, MAX_LISTED_PATHS)}. The work tree has their version, so read a file before you edit it.`,
    outOfScopePaths.length > 0 &&
      `The commands' edits to ${formatList(outOfScopePaths)} are out of scope, and were discarded. If the checks cannot pass without them, end as blocked.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
