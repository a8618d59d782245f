import type { RunDescription } from "../../core/outcome.ts";
import type { Plan } from "../../core/plan.ts";
import type { JournalEntry } from "../../journal/entry.ts";

/**
 * Returns the title and body that the task steps have submitted so far. A submission that omits one keeps the
 * earlier value. A body replaces those that its agent was shown, so the bodies of concurrent steps are joined.
 */
export function collectDescription(plan: Plan, journal: readonly JournalEntry[]): RunDescription {
  const taskIds = new Set(plan.steps.filter(({ kind }) => kind === "task").map(({ id }) => id));
  let title: string | undefined;
  let bodies: { stepId: string; text: string }[] = [];
  const shownBodies = new Map<string, typeof bodies>();
  const repairedIds = new Set<string>();
  const firstSummaries = new Map<string, string>();

  for (const entry of journal) {
    if (entry.type === "repair_started") {
      for (const { stepId, occasion } of entry.repair.steps)
        if (occasion.kind === "implementation") repairedIds.add(stepId);
    }
    // A resumed step and a format repair continue with the prompt that they already have.
    if (entry.type === "step_started" && !shownBodies.has(entry.stepId))
      shownBodies.set(entry.stepId, bodies);
    if (entry.type !== "agent_finished" || !taskIds.has(entry.stepId)) continue;
    const { stepId, outcome } = entry;
    if (outcome.status === "halted") continue;
    title = outcome.title ?? title;
    if (outcome.body !== undefined) {
      const kept = bodies.filter(
        (body) => body.stepId !== stepId && !shownBodies.get(stepId)?.includes(body),
      );
      bodies = [...kept, { stepId, text: outcome.body }];
    }
    if (outcome.status === "malformed") continue;
    shownBodies.delete(stepId);
    if (outcome.status === "completed" && !repairedIds.has(stepId) && !firstSummaries.has(stepId))
      firstSummaries.set(stepId, outcome.summary);
  }
  return {
    title,
    body: [...new Set(bodies.map(({ text }) => text))].join("\n\n") || undefined,
    firstSummaries: [...firstSummaries.values()].filter(Boolean),
  };
}
