import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Candidate } from "../../src/core/candidate.ts";
import type { AgentOutcome, CheckOutcome } from "../../src/core/outcome.ts";
import type { Plan, ReviewStep } from "../../src/core/plan.ts";
import { decideNextAction } from "../../src/engine/scheduler/next-action.ts";
import { replayJournal } from "../../src/engine/state/replay.ts";
import type { ScheduledStep } from "../../src/engine/scheduler/decision.ts";
import type { JournalEntry, JournalEvent } from "../../src/journal/entry.ts";
import { createCommand, createCheckStep, createPlan, createTaskStep } from "../helpers/plan.ts";

const COMMAND = createCommand({ run: "test" }, 1000);
const PUBLICATION = { targetBranch: "main" } as Plan["publication"];

type StepBehavior = "ok" | "unchanged" | "fail" | "block" | "malformed" | "conflict";

/**
 * Simulates the engine on `plan`. `getBehavior` returns the result of each run of a step, and
 * `pickFinishingIndex` the index of the running step that finishes next.
 */
function simulateRun(
  plan: Plan,
  getBehavior: (id: string, runNumber: number) => StepBehavior | undefined = () => "ok",
  pickFinishingIndex = () => 0,
) {
  const journal: JournalEntry[] = [];
  const append = (event: JournalEvent) => journal.push({ ...event, at: 0 });
  const trace: string[] = [];
  const dispatched: (ScheduledStep & { tree: string })[] = [];
  const running: ScheduledStep[] = [];
  let head: Candidate = { baseCommit: "base", tree: "t0", digest: "t0", changes: [] };
  let peakConcurrency = 0;
  append({ type: "checked_out", start: head, facts: [] });

  const finishStep = ({ step, trigger }: ScheduledStep) => {
    const stepId = step.id;
    const behavior =
      getBehavior(stepId, dispatched.filter((scheduled) => scheduled.step.id === stepId).length) ?? "ok";
    if (step.kind === "check") {
      const status = behavior === "fail" ? "failed" : behavior === "block" ? "blocked" : "passed";
      const paths = step.check.kind === "scope" ? head.changes.slice(-1).map(({ path }) => path) : undefined;
      const verdict: CheckOutcome = {
        status,
        reason: status === "passed" ? null : "bad",
        summary: `${stepId} says so.`,
        paths,
      };
      return append({ type: "check_finished", stepId, verdict });
    }
    const status = behavior === "fail" ? "failed" : behavior === "block" ? "blocked" : "completed";
    const outcome: AgentOutcome =
      behavior === "malformed" ? { status: "malformed", problem: "No JSON." } : { status, summary: "Done." };
    if (step.kind !== "task" || trigger.kind === "format")
      return append({ type: "agent_finished", stepId, outcome, work: null });
    const tree = `t${journal.length}`;
    if (behavior !== "unchanged")
      head = {
        ...head,
        tree,
        digest: tree,
        changes: [...head.changes, { path: stepId, before: null, after: null }],
      };
    const findings =
      behavior === "conflict" ? [{ source: stepId, reason: "merge_conflict", text: "Conflict." }] : [];
    return append({
      type: "agent_finished",
      stepId,
      outcome,
      work: { candidate: head, paths: [stepId], findings },
    });
  };

  for (;;) {
    const decision = decideNextAction(plan, replayJournal(journal));
    if (decision.kind === "wait") finishStep(running.splice(pickFinishingIndex() % running.length, 1)[0]);
    else if (decision.kind === "repair") {
      trace.push(`${decision.repair.kind} repair`);
      append({ type: "repair_started", repair: decision.repair });
    } else if (decision.kind === "run") {
      trace.push(decision.scheduledSteps.map(({ step }) => step.id).join(" + "));
      for (const scheduledStep of decision.scheduledSteps) {
        append({ type: "step_started", stepId: scheduledStep.step.id, tree: head.tree });
        dispatched.push({ ...scheduledStep, tree: head.tree });
        running.push(scheduledStep);
      }
      peakConcurrency = Math.max(peakConcurrency, running.filter(({ step }) => step.id !== "(scope)").length);
    } else {
      const outcomeCode =
        decision.kind === "stop" ? (decision.diagnostic?.code ?? decision.status) : "publish";
      return { trace, outcomeCode, dispatched, journal, head, running, peakConcurrency };
    }
  }
}

const scriptBehaviors = (script: Record<string, StepBehavior[]>) => (id: string, runNumber: number) =>
  script[id]?.[runNumber - 1];

describe("an author and a check", () => {
  const createSimplePlan = (overrides: Partial<Plan> = {}) =>
    createPlan({
      steps: [createTaskStep("author"), createCheckStep("tests", COMMAND)],
      publication: PUBLICATION,
      ...overrides,
    });

  it("checks scope, then the tests, repairs, and publishes", () => {
    const { trace, outcomeCode, dispatched } = simulateRun(
      createSimplePlan(),
      scriptBehaviors({ tests: ["fail"] }),
    );
    expect(trace).toEqual([
      "author",
      "(scope)",
      "tests",
      "implementation repair",
      "author",
      "(scope)",
      "tests",
    ]);
    expect(outcomeCode).toBe("publish");
    expect(dispatched[3].trigger).toEqual({
      kind: "implementation",
      findings: [{ source: "tests", reason: "bad", text: "tests says so." }],
    });
  });

  it("runs no code of a Candidate that is out of scope", () => {
    expect(
      simulateRun(createSimplePlan(), scriptBehaviors({ "(scope)": ["fail"] })).trace.slice(0, 4),
    ).toEqual(["author", "(scope)", "implementation repair", "author"]);
  });

  it.each<[string, Record<string, StepBehavior[]>, string]>([
    ["nothing changed and the checks pass", { author: ["unchanged"] }, "no_change"],
    [
      "nothing changed and a check fails",
      { author: ["unchanged", "unchanged"], tests: ["fail", "fail"] },
      "REPEAT_FAILURE",
    ],
    ["a repair changes nothing", { author: ["ok", "unchanged"], tests: ["fail", "fail"] }, "REPEAT_FAILURE"],
    ["a check fails only once on one tree", { author: ["ok", "unchanged"], tests: ["fail"] }, "publish"],
    ["the repairs are exhausted", { tests: ["fail", "fail", "fail"] }, "BUDGET_EXHAUSTED"],
    ["a check is blocked", { tests: ["block"] }, "EVIDENCE_UNAVAILABLE"],
    ["the agent reports failure", { author: ["fail"] }, "AGENT_FAILED"],
    ["the agent is blocked", { author: ["block"] }, "AGENT_BLOCKED"],
    ["a format repair succeeds", { author: ["malformed"] }, "publish"],
    ["a format repair fails too", { author: ["malformed", "malformed"] }, "BUDGET_EXHAUSTED"],
    [
      "a second format repair is needed",
      { author: ["malformed", "ok", "malformed"], tests: ["fail"] },
      "BUDGET_EXHAUSTED",
    ],
  ])("when %s", (_, script, outcomeCode) => {
    expect(simulateRun(createSimplePlan(), scriptBehaviors(script)).outcomeCode).toBe(outcomeCode);
  });

  it("uses every allowed format repair on an unchanged tree", () => {
    const budgets = { ...createSimplePlan().budgets, maxFormatRepairs: 3 };
    expect(
      simulateRun(
        createSimplePlan({ budgets }),
        scriptBehaviors({ author: ["malformed", "malformed", "malformed"] }),
      ).outcomeCode,
    ).toBe("publish");
  });

  it("counts the first pass and both kinds of repair as attempts", () => {
    const script = scriptBehaviors({ author: ["malformed"], tests: ["fail"] });
    expect(
      simulateRun(createSimplePlan({ stop: { maxAttempts: 2, repeatFailureLimit: 2 } }), script).outcomeCode,
    ).toBe("ATTEMPT_LIMIT");
    expect(
      simulateRun(createSimplePlan({ stop: { maxAttempts: 3, repeatFailureLimit: 2 } }), script).outcomeCode,
    ).toBe("publish");
  });

  it.each<StepBehavior>(["fail", "block"])(
    "publishes although an advisory check ends with %s",
    (behavior) => {
      const steps = [createTaskStep("author"), createCheckStep("lint", COMMAND, { required: false })];
      expect(
        simulateRun(createSimplePlan({ steps }), scriptBehaviors({ lint: [behavior] })).outcomeCode,
      ).toBe("publish");
    },
  );

  it.each<[StepBehavior, string[], string]>([
    ["ok", ["(scope)", "tests"], "no_change"],
    ["block", ["(scope)", "tests"], "EVIDENCE_UNAVAILABLE"],
    ["fail", ["(scope)", "tests", "author", "(scope)", "tests"], "publish"],
  ])(
    "with skipIfPassing, starts the agent only if the base fails (%s)",
    (behavior, expectedTrace, expectedCode) => {
      const { trace, outcomeCode } = simulateRun(
        createSimplePlan({ skipIfPassing: true }),
        scriptBehaviors({ tests: [behavior] }),
      );
      expect(trace).toEqual(expectedTrace);
      expect(outcomeCode).toBe(expectedCode);
    },
  );

  it("cannot make the scope check advisory", () => {
    const steps = [
      createTaskStep("author"),
      createCheckStep("scope", { kind: "scope" }, { required: false }),
    ];
    expect(
      simulateRun(createSimplePlan({ steps }), (id) => (id === "scope" ? "fail" : "ok")).outcomeCode,
    ).toBe("BUDGET_EXHAUSTED");
  });

  it("fails when no step can repair the check", () => {
    const steps = [
      createCheckStep("tests", COMMAND, { dependsOn: [] }),
      createTaskStep("author", { dependsOn: ["tests"] }),
    ];
    expect(simulateRun(createSimplePlan({ steps }), scriptBehaviors({ tests: ["fail"] })).outcomeCode).toBe(
      "VERIFICATION_FAILED",
    );
  });

  it("never resends a publication whose response was not recorded", () => {
    const { journal } = simulateRun(createSimplePlan());
    journal.push({
      type: "publication_requested",
      request: {
        operationId: "publish.1",
        dispatchId: "dispatch.1",
        dispatchGeneration: 1,
        requestDigest: "",
      },
      at: 0,
    });
    expect(decideNextAction(createSimplePlan(), replayJournal(journal))).toMatchObject({
      kind: "stop",
      status: "reconcile_required",
    });
  });
});

describe("two parallel builders, a judge and phases", () => {
  const createBuilderStep = (id: string) => createTaskStep(id, { phase: "build", onRepair: "fresh" });
  const judge: ReviewStep = {
    ...createTaskStep("judge", { dependsOn: ["left", "right"], phase: "judge" }),
    kind: "review",
    required: true,
    repairedBy: ["left", "right"],
  };
  const createPhasedPlan = (maxConcurrency = 2) =>
    createPlan({
      phases: [
        { id: "gather", guideline: "Read, and write notes.", after: [] },
        { id: "pause", guideline: "A phase with no steps.", after: ["gather"] },
        { id: "build", guideline: "Work from the notes.", after: ["pause"] },
        { id: "judge", guideline: "Change nothing.", after: ["build"] },
      ],
      steps: [
        createTaskStep("survey", { phase: "gather" }),
        createCheckStep("notes", COMMAND, { phase: "gather", dependsOn: ["survey"], repairedBy: ["survey"] }),
        createBuilderStep("left"),
        createBuilderStep("right"),
        createCheckStep("left-ok", COMMAND, { phase: "build", dependsOn: ["left"], repairedBy: ["left"] }),
        createCheckStep("right-ok", COMMAND, { phase: "build", dependsOn: ["right"], repairedBy: ["right"] }),
        judge,
      ],
      budgets: { ...createPlan().budgets, maxConcurrency, maxImplementationRepairs: 5 },
      stop: { maxAttempts: 6, repeatFailureLimit: 2 },
      publication: PUBLICATION,
    });
  const omitScopeChecks = (trace: string[]) => trace.filter((line) => line !== "(scope)");

  it("starts each phase once the previous one is satisfied, and checks the final tree again", () => {
    const { trace, outcomeCode } = simulateRun(createPhasedPlan());
    expect(omitScopeChecks(trace)).toEqual([
      "survey",
      "notes",
      "left + right",
      "notes",
      "left-ok + right-ok",
      "judge",
    ]);
    expect(outcomeCode).toBe("publish");
  });

  it("reruns only the builder whose check failed", () => {
    const { dispatched, outcomeCode } = simulateRun(
      createPhasedPlan(),
      scriptBehaviors({ "right-ok": ["fail"] }),
    );
    const agents = dispatched.filter(({ step }) => step.kind !== "check").map(({ step }) => step.id);
    expect(agents).toEqual(["survey", "left", "right", "right", "judge"]);
    expect(outcomeCode).toBe("publish");
  });

  it("sends the judge's findings to both builders, and judges their new tree", () => {
    const { trace, outcomeCode } = simulateRun(createPhasedPlan(), scriptBehaviors({ judge: ["fail"] }));
    expect(omitScopeChecks(trace).slice(5)).toEqual([
      "judge",
      "implementation repair",
      "left + right",
      "notes",
      "left-ok + right-ok",
      "judge",
    ]);
    expect(outcomeCode).toBe("publish");
  });

  it("sends a conflict or a scope violation to the builder that caused it", () => {
    for (const script of [{ right: ["conflict"] }, { "(scope)": ["ok", "ok", "fail"] }] as Record<
      string,
      StepBehavior[]
    >[]) {
      const { dispatched } = simulateRun(createPhasedPlan(), scriptBehaviors(script));
      expect(dispatched.filter(({ trigger }) => trigger.kind !== "start").map(({ step }) => step.id)).toEqual(
        ["right"],
      );
    }
  });

  it("publishes only a tree that every required step passed, for any step results in any order", async () => {
    const behavior = fc.oneof(
      { arbitrary: fc.constant<StepBehavior>("ok"), weight: 8 },
      fc.constantFrom<StepBehavior>("unchanged", "fail", "block", "malformed", "conflict"),
    );
    let publishedCount = 0;
    const property = fc.property(
      fc.array(behavior, { size: "large", maxLength: 60 }),
      fc.array(fc.nat(3), { maxLength: 60 }),
      fc.integer({ min: 1, max: 3 }),
      (script, order, limit) => {
        const remainingBehaviors = [...script];
        const remainingIndexes = [...order];
        const { outcomeCode, journal, dispatched, head, running, peakConcurrency } = simulateRun(
          createPhasedPlan(limit),
          () => remainingBehaviors.shift(),
          () => remainingIndexes.shift() ?? 0,
        );
        expect(running).toEqual([]);
        expect(peakConcurrency).toBeLessThanOrEqual(limit);
        expect(journal.filter(({ type }) => type === "repair_started").length).toBeLessThan(6);
        if (outcomeCode !== "publish") return;
        publishedCount++;
        for (const id of ["(scope)", "notes", "left-ok", "right-ok", "judge"]) {
          expect(
            dispatched.findLast(({ step, trigger }) => step.id === id && trigger.kind === "start")?.tree,
          ).toBe(head.tree);
          const last = journal.findLast((entry) => "stepId" in entry && entry.stepId === id);
          expect(last).toMatchObject(
            id === "judge" ? { outcome: { status: "completed" } } : { verdict: { status: "passed" } },
          );
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(publishedCount).toBeGreaterThan(300);
  });
});
