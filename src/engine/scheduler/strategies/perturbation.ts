import { computeSha256 } from "../../../util/hash.ts";
import type { Step } from "../../../core/plan.ts";
import type { StepEvaluator } from "../step-evaluator.ts";

const FALLBACK_CHOICES = ["reorder", "escalate", "explore"] as const;

export interface Perturbation {
  choice: (typeof FALLBACK_CHOICES)[number] | "reframe";
  directive: string;
}

export const PERTURBATION_PROMPT = `The work has stalled. Choose how to vary the next iteration, and answer in two lines.
CHOICE: <one of reorder (start the steps in another order), escalate (use stronger models), explore (try another approach), reframe (give a new directive)>
DIRECTIVE: <for reframe, one line for the workers>`;

/**
 * Returns how the current iteration is perturbed, or null if it is not. Without a valid reply from the advisor step,
 * the choice is pseudorandom, and the same for each replay of the journal.
 */
export function getPerturbation({ plan, state }: StepEvaluator): Perturbation | null {
  if (!state.repairs.at(-1)?.isPerturbed) return null;
  const outcome = state.agents.get(plan.iteration?.perturbation?.stepId ?? "")?.outcome;
  const reply = outcome?.status === "completed" ? outcome.summary.replace(/[*`]/g, "") : "";
  const choice = /^\s*CHOICE:\s*(reorder|escalate|explore|reframe)\b/im.exec(reply)?.[1]?.toLowerCase();
  const directive = /^\s*DIRECTIVE:[^\S\n]*([^\s<].*)/im.exec(reply)?.[1]?.slice(0, 1000) ?? "";
  if (choice && (choice !== "reframe" || directive))
    return { choice: choice as Perturbation["choice"], directive };
  const seed = parseInt(computeSha256(`${plan.contractHash}:${state.repairs.length}`).slice(0, 8), 16);
  return { choice: FALLBACK_CHOICES[seed % FALLBACK_CHOICES.length] ?? "explore", directive: "" };
}

/** Shuffles `steps` deterministically if the current perturbation is `reorder`. */
export function applyPerturbedOrder(evaluator: StepEvaluator, steps: Step[]): Step[] {
  if (getPerturbation(evaluator)?.choice !== "reorder") return steps;
  const computeSortKey = ({ id }: Step): string => computeSha256(`${evaluator.state.repairs.length}:${id}`);
  return steps.toSorted((a, b) => computeSortKey(a).localeCompare(computeSortKey(b)));
}
