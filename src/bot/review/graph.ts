import type { Step } from "../../core/plan.ts";
import type { ReportGraphNode } from "../../report/document.ts";
import { findGate } from "../../plan/queries.ts";
import type { ReviewedConfig } from "./config-reader.ts";

/**
 * Returns the steps of `config` as graph nodes. Steps that are new or changed since `previousConfig` are
 * marked.
 */
export function buildStepGraph(
  config: ReviewedConfig,
  previousConfig: ReviewedConfig | null,
): ReportGraphNode[] {
  const hasPlans = config.plan !== null && previousConfig?.plan !== null;
  const listSerializedSteps = ({ plan, controller }: ReviewedConfig): [ReportGraphNode, string][] =>
    plan && (hasPlans || !controller)
      ? plan.steps.map((step) => [createGraphNode(step, getStepLabel(step)), JSON.stringify(step)])
      : (controller?.spec.task.spec.steps ?? []).map((step) => [
          createGraphNode(step, step.uses),
          JSON.stringify(step),
        ]);
  const previousStepsById = new Map(
    previousConfig ? listSerializedSteps(previousConfig).map(([{ id }, stepJson]) => [id, stepJson]) : [],
  );
  return listSerializedSteps(config).map(([node, stepJson]) => {
    if (previousStepsById.size === 0 || previousStepsById.get(node.id) === stepJson) return node;
    return {
      ...node,
      isMarked: true,
      note: `${node.note}, ${previousStepsById.has(node.id) ? "changed" : "new"}`,
    };
  });
}

function createGraphNode(
  { id, kind, dependsOn }: { id: string; kind: string; dependsOn: string[] },
  note: string,
): ReportGraphNode {
  return { id, note, dependsOn, shape: kind === "check" ? "round" : "box", isMarked: false };
}

function getStepLabel(step: Step): string {
  if (step.kind === "task") return "agent";
  if (step.kind === "command") return "commands";
  if (step.kind === "compact") return "compaction";
  if (step.kind === "consult") return "consultation";
  if (step.kind === "review" && step.node) return "judge";
  const noun = step.kind === "review" ? "review" : findGate(step) ? "gate" : "check";
  return `${step.required ? "required" : "advisory"} ${noun}`;
}
