import type { IterationRules } from "../../../core/iteration.ts";
import type { AgentStep } from "../../../core/plan.ts";
import type { PromptSection } from "../../../core/run-input.ts";
import { formatList, pluralize, truncateMiddle } from "../../../util/text.ts";
import { summarizeFindings, type AssignedFinding } from "../findings.ts";
import type { StepEvaluator } from "../step-evaluator.ts";
import { listJudgmentCriteria, buildJudgePrompt } from "../../../checks/kinds/judgment.ts";
import { getPassRatio } from "./goals.ts";
import { getPerturbation, PERTURBATION_PROMPT } from "./perturbation.ts";

const MAX_LISTED_IDS = 20;

/** Returns the prompt sections that tell `step` about earlier iterations, or a judge about its criteria. */
export function buildIterationPrompt(
  evaluator: StepEvaluator,
  { summaries }: IterationRules,
  step: AgentStep,
): PromptSection[] {
  const { plan, state } = evaluator;
  const listRecentSummaries = (count: number): PromptSection[] =>
    (count > 0 ? state.repairs.slice(-count) : []).map(({ summary = "" }) => ({
      title: "An earlier iteration",
      text: summary,
    }));

  if (step.kind === "consult") {
    const isSummarizer = step.id === summaries.stepId;
    const question = isSummarizer
      ? `In under ${summaries.characters} characters, say what was tried, what failed, and what to do next.`
      : PERTURBATION_PROMPT;
    return [...listRecentSummaries(isSummarizer ? 1 : 2), { title: "Your task", text: question }];
  }
  if (step.kind === "review") {
    // A judge gets no history, so that it judges the result and not the effort.
    const criteria = listJudgmentCriteria(plan, step);
    return criteria.length > 0 ? [{ title: "What you rule on", text: buildJudgePrompt(criteria) }] : [];
  }
  const advice = state.agents.get(summaries.stepId ?? "")?.outcome;
  return [
    ...listRecentSummaries(summaries.carried),
    ...(advice?.status === "completed"
      ? [{ title: "Notes on the last iteration", text: truncateMiddle(advice.summary, summaries.characters) }]
      : []),
    ...buildPerturbationSections(evaluator),
  ];
}

/** Summarizes the iteration that just ended, for the prompts of later iterations. */
export function summarizeIteration(
  evaluator: StepEvaluator,
  { goals }: IterationRules,
  findings: AssignedFinding[],
): string {
  const { state, candidate } = evaluator;
  const stepIds = state.repairs.at(-1)?.steps.map(({ stepId }) => stepId) ?? [...state.agents.keys()];
  const formatGoals = (isMet: boolean): string => {
    const selected = goals.filter((goal) => (getPassRatio(evaluator, goal) === 1) === isMet);
    return (
      formatList(
        selected.map(({ id }) => id),
        MAX_LISTED_IDS,
      ) || "none"
    );
  };
  return [
    `Iteration ${1 + state.repairs.length} ran ${formatList(stepIds, MAX_LISTED_IDS)}. ${pluralize(candidate.changes.length, "file")} changed so far.`,
    `Goals that hold: ${formatGoals(true)}. Unmet: ${formatGoals(false)}.`,
    ...findings.map((finding) => `- ${truncateMiddle(summarizeFindings([finding]), 200)}`),
    ...listStepFailures(evaluator),
  ].join("\n");
}

export function listStepFailures({ state }: StepEvaluator): string[] {
  return [...state.agents].flatMap(([id, { outcome }]) =>
    outcome.status === "failed" ? `Step ${id} failed. ${truncateMiddle(outcome.summary, 600)}` : [],
  );
}

function buildPerturbationSections(evaluator: StepEvaluator): PromptSection[] {
  const perturbation = getPerturbation(evaluator);
  const title = "The work has stalled";
  if (perturbation?.choice === "explore")
    return [
      { title, text: "What was tried has not helped. Take an approach that no earlier iteration took." },
    ];
  return perturbation?.choice === "reframe" ? [{ title, text: perturbation.directive }] : [];
}
