import { describe, expect, it } from "vitest";
import type { IterationRules, IterationStepOptions } from "../../src/core/iteration.ts";
import type { Finding, CheckOutcome } from "../../src/core/outcome.ts";
import type { Plan, Step } from "../../src/core/plan.ts";
import { decideNextAction } from "../../src/engine/scheduler/next-action.ts";
import { replayJournal } from "../../src/engine/state/replay.ts";
import type { JournalEntry, JournalEvent } from "../../src/journal/entry.ts";
import { createCheckStep, createPlan, createTaskStep } from "../helpers/plan.ts";

const node = {} as IterationStepOptions;
const createWorkerStep = (id: string, overrides: object = {}) =>
  createTaskStep(id, { node, onRepair: "fresh", ...overrides });
const createJudgeStep = (id: string, overrides: object = {}) =>
  ({ ...createWorkerStep(id, overrides), kind: "review", required: false, repairedBy: [] }) as Step;
const createValidationStep = (id: string, repairedBy: string[], judges: string[] = []) =>
  createCheckStep(
    id,
    judges.length > 0
      ? { kind: "judgment", statement: "", standard: "", minScore: null }
      : { kind: "file", path: id, nonEmpty: false },
    { repairedBy, dependsOn: judges },
  );
const createGoal = (id: string, checks: string[], share = 1) => ({
  id,
  checks,
  share,
  isWhole: id === "overall",
});

function createIterationPlan(
  steps: Step[],
  goals: IterationRules["goals"],
  overrides: Partial<Plan> = {},
): Plan {
  const iteration: IterationRules = {
    directory: "",
    goals,
    commands: [],
    unavailable: {},
    maxRevisions: 3,
    stallLimit: 3,
    perturbation: null,
    stopsOnSuccess: true,
    summaries: { carried: 0, characters: 100, stepId: null },
    checkpoints: { start: [], publication: [] },
  };
  return createPlan({ steps, iteration, stop: { maxAttempts: 9, repeatFailureLimit: 2 }, ...overrides });
}

/**
 * Runs the scheduler on `plan` until it stops. `getFailure` returns false for success, a failure reason for a check,
 * and `conflict`, `limit` or `providerless` for an agent step.
 */
function simulateRun(
  plan: Plan,
  getFailure: (id: string, runNumber: number) => string | false = () => false,
) {
  const journal: JournalEntry[] = [];
  const append = (event: JournalEvent) => journal.push({ ...event, at: 0 });
  const starts: string[] = [];
  let candidate = { baseCommit: "base", tree: "t0", digest: "t0", changes: [] };
  append({ type: "checked_out", start: candidate, facts: [] });
  for (;;) {
    const decision = decideNextAction(plan, replayJournal(journal));
    if (decision.kind === "repair") append({ type: "repair_started", repair: decision.repair });
    else if (decision.kind !== "run")
      return { ...decision, starts: starts.filter((id) => !/^[?(]/.test(id)).join() };
    for (const { step } of decision.kind === "run" ? decision.scheduledSteps : []) {
      const stepId = step.id;
      const failure = getFailure(stepId, starts.filter((id) => id === stepId).length + 1);
      starts.push(stepId);
      append({ type: "step_started", stepId, tree: candidate.tree });
      if (step.kind === "check") {
        const verdict: CheckOutcome = {
          status: failure ? "failed" : "passed",
          reason: failure || null,
          summary: "",
        };
        append({ type: "check_finished", stepId, verdict });
        continue;
      }
      if (step.kind === "task") candidate = { ...candidate, tree: `t${journal.length}` };
      const findings: Finding[] =
        failure === "conflict" ? [{ source: stepId, reason: "merge_conflict", text: "Held back." }] : [];
      const outcome = {
        status: failure && failure !== "conflict" ? "failed" : "completed",
        summary: "",
      } as const;
      const work = step.kind === "task" ? { candidate, paths: [], findings } : null;
      append({
        type: "agent_finished",
        stepId,
        roleId: failure === "providerless" ? undefined : "role",
        outcome,
        work,
      });
    }
  }
}

describe("an iteration", () => {
  const twoWorkerSteps = [
    createWorkerStep("a"),
    createWorkerStep("b"),
    createValidationStep("?a", ["a"]),
    createValidationStep("?b", ["b"]),
    createValidationStep("?all", ["a", "b"]),
  ];
  const goals = [createGoal("A", ["?a"]), createGoal("B", ["?b"]), createGoal("overall", ["?all"])];

  it("retries the steps with an unmet goal first when the overall goal fails, and then all steps", () => {
    const getCheckFailure = (id: string, runNumber: number) =>
      ((id === "?b" && runNumber < 2) || (id === "?all" && runNumber < 3)) && "bad";
    expect(simulateRun(createIterationPlan(twoWorkerSteps, goals), getCheckFailure).starts).toBe("a,b,b,a,b");
  });

  it("never succeeds if a merge conflict dropped a change that its step could not redo", () => {
    const result = simulateRun(
      createIterationPlan(twoWorkerSteps, goals),
      (id, runNumber) => id === "b" && (runNumber === 1 ? "conflict" : "limit"),
    );
    expect(result).toMatchObject({
      status: "exhausted",
      diagnostic: { message: expect.stringContaining("Held back") },
    });
  });

  it("fails if no step had a provider, although the goals are satisfied", () => {
    const result = simulateRun(
      createIterationPlan(twoWorkerSteps, goals),
      (id) => !id.startsWith("?") && "providerless",
    );
    expect(result).toMatchObject({ status: "failed", diagnostic: { code: "PROVIDER_UNAVAILABLE" } });
  });

  it("retries a judge that gave no verdict, without rerunning the builder", () => {
    const steps = [
      createWorkerStep("a"),
      createJudgeStep("j", { dependsOn: ["a"] }),
      createValidationStep("?j", ["a"], ["j"]),
    ];
    expect(
      simulateRun(
        createIterationPlan(steps, [createGoal("A", ["?j"])]),
        (id, runNumber) => id === "?j" && runNumber === 1 && "no_judgment",
      ).starts,
    ).toBe("a,j,j");
  });

  it("lets a judge between two builders see the new work first, and then the final tree", () => {
    const steps = [
      createWorkerStep("a"),
      createJudgeStep("j", { dependsOn: ["a"] }),
      createWorkerStep("b", { dependsOn: ["j"] }),
      createValidationStep("?j", ["a", "b"], ["j"]),
    ];
    expect(
      simulateRun(
        createIterationPlan(steps, [createGoal("A", ["?j"])]),
        (id, runNumber) => id === "?j" && runNumber === 1 && "bad",
      ).starts,
    ).toBe("a,j,b,j,a,j,b,j");
  });
});

describe("a phase", () => {
  const phases = [
    { id: "one", guideline: "", after: [], goals: ["A"] },
    { id: "two", guideline: "", after: ["one"], goals: [] },
  ];

  it("does not wait for a judge that waits for it", () => {
    const steps = [
      createWorkerStep("a", { phase: "one" }),
      createJudgeStep("j", { phase: "two" }),
      createValidationStep("?j", ["a"], ["j"]),
    ];
    expect(simulateRun(createIterationPlan(steps, [createGoal("A", ["?j"])], { phases }))).toMatchObject({
      status: "no_change",
      starts: "a,j",
    });
  });

  it("waits for a goal that counts only towards the overall goal", () => {
    const steps = [
      createWorkerStep("a", { phase: "one" }),
      createWorkerStep("b", { phase: "two" }),
      createValidationStep("?a", ["a"]),
    ];
    const plan = createIterationPlan(steps, [createGoal("A", ["?a"], 0), createGoal("overall", ["?a"])], {
      phases,
    });
    expect(simulateRun(plan, (id, runNumber) => id === "?a" && runNumber === 1 && "bad").starts).toBe(
      "a,a,b",
    );
  });
});
