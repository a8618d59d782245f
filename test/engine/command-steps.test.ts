import { describe, expect, it } from "vitest";
import { diffPermissions } from "../../src/bot/permission-diff/compare.ts";
import { buildPlanEntries } from "../../src/bot/permission-diff/plan.ts";
import type { Candidate } from "../../src/core/candidate.ts";
import type { Plan } from "../../src/core/plan.ts";
import { applyRunInput, EMPTY_RUN_INPUT } from "../../src/core/run-input.ts";
import { decideNextAction } from "../../src/engine/scheduler/next-action.ts";
import { replayJournal } from "../../src/engine/state/replay.ts";
import { isSameFailure, type LinesFailure } from "../../src/engine/steps/command-execution.ts";
import type { JournalEntry, JournalEvent } from "../../src/journal/entry.ts";
import { toVerificationPlan } from "../../src/plan/queries.ts";
import { loadModifiedConfig } from "../config/helpers.ts";
import type { ManagedConfigPair } from "../helpers/managed-config.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";
import { loadLoopSource } from "../loop/helpers.ts";

const BEFORE = { before: ["npm update"] };
const AFTER = { after: ["npm run format"] };
const BOTH = { ...BEFORE, ...AFTER };
const NO_GOAL = { goal: undefined };
const NO_MODEL = { ...NO_GOAL, models: undefined };

const loadSpec = (spec: object) => loadLoopSource(buildTaskpackYaml(spec), "taskpack.yaml");

async function compileSpec(spec: object) {
  const { plan, diagnostics } = await loadSpec(spec);
  if (!plan) throw new Error(JSON.stringify(diagnostics));
  return plan;
}

/** `crash` interrupts the step, and resumes the run. */
type StepBehavior = "changed" | "unchanged" | "failed" | "blocked" | "crash";

/**
 * Simulates a run of `plan`, in which a step succeeds and changes a file unless `behaviors` has another entry for that
 * execution. Returns the steps that ran, without the scope check, and then the run's outcome.
 */
function simulateRun(
  plan: Plan,
  behaviors: Record<string, StepBehavior[]> = {},
  journal: JournalEntry[] = [],
) {
  const append = (event: JournalEvent) => journal.push({ ...event, at: 0 });
  const base: Candidate = { baseCommit: "base", tree: "base", digest: "base", changes: [] };
  append(journal.length === 0 ? { type: "checked_out", start: base, facts: [] } : { type: "resumed" });
  const trace: string[] = [];
  for (;;) {
    const state = replayJournal(journal);
    const decision = decideNextAction(plan, state);
    if (decision.kind === "repair") {
      append({ type: "repair_started", repair: decision.repair });
      trace.push("repair");
      continue;
    }
    if (decision.kind !== "run") {
      const outcome =
        decision.kind === "stop" ? (decision.diagnostic?.code ?? decision.status) : decision.kind;
      return [...trace, outcome].join(" ").replaceAll("commands.", "").replaceAll("(scope) ", "");
    }
    const { id: stepId, kind } = decision.scheduledSteps[0].step;
    const start = state.candidate ?? base;
    const behavior = behaviors[stepId.replace("commands.", "")]?.shift();
    trace.push(stepId);
    append({ type: "step_started", stepId, tree: start.tree });
    const tree = `tree-${journal.length}`;
    const changed = { ...start, tree, digest: tree, changes: [{ path: "src/a", before: null, after: null }] };
    const work = { candidate: behavior === "unchanged" ? start : changed, paths: [], findings: [] };
    const status = behavior === "failed" || behavior === "blocked" ? behavior : "passed";
    const verdict = {
      status,
      reason: status === "passed" ? null : "command_failed",
      summary: "",
      detail: "",
    } as const;
    if (behavior === "crash") append({ type: "resumed" });
    else if (kind === "check") append({ type: "check_finished", stepId, verdict });
    else if (kind === "command") {
      const outcome = { ...verdict, changedPaths: [], outOfScopePaths: [] };
      append({ type: "command_finished", stepId, outcome, work: status === "passed" ? work : null });
    } else {
      const outcome = { status: status === "passed" ? "completed" : status, summary: "" } as const;
      append({ type: "agent_finished", stepId, outcome, work: kind === "task" ? work : null });
    }
  }
}

describe("scheduling", () => {
  const REVIEWED = { ...NO_GOAL, commands: BEFORE, roles: { reviewer: null } };

  it.each<[string, object, Record<string, StepBehavior[]>, string]>([
    ["runs the agent of a task with a goal", { commands: BOTH }, {}, "before author after tests publish"],
    [
      "repeats only `after` for a repair",
      { commands: BOTH },
      { tests: ["failed"] },
      "before author after tests repair author after tests publish",
    ],
    [
      "repairs a failed `after` before any check",
      { commands: AFTER },
      { after: ["failed"] },
      "author after repair author after tests publish",
    ],
    [
      "stops if `after` fails twice on one tree",
      { commands: AFTER },
      { after: ["failed", "failed"], author: ["changed", "unchanged"] },
      "author after repair author after REPEAT_FAILURE",
    ],
    [
      "skips `after` if there is no change",
      { commands: AFTER },
      { author: ["unchanged"] },
      "author tests no_change",
    ],
    ["skips `after` if the base passes", { commands: AFTER, skipIfPassing: true }, {}, "tests no_change"],
    ["needs no agent without a goal", { ...NO_GOAL, commands: BOTH }, {}, "before after tests publish"],
    [
      "needs no agent with skipIfPassing",
      { commands: BEFORE, skipIfPassing: true },
      {},
      "before tests publish",
    ],
    [
      "starts the agent once a check fails",
      { ...NO_GOAL, commands: BOTH },
      { tests: ["failed"] },
      "before after tests author after tests publish",
    ],
    [
      "starts the agent once `after` fails",
      { ...NO_GOAL, commands: BOTH },
      { after: ["failed"] },
      "before after author after tests publish",
    ],
    [
      "starts no agent if a check cannot run",
      { ...NO_GOAL, commands: BEFORE },
      { tests: ["blocked"] },
      "before tests EVIDENCE_UNAVAILABLE",
    ],
    [
      "fails a failed check with no model",
      { ...NO_MODEL, commands: BEFORE },
      { tests: ["failed"] },
      "before tests VERIFICATION_FAILED",
    ],
    [
      "fails a failed `after` with no model",
      { ...NO_MODEL, commands: BOTH },
      { after: ["failed"] },
      "before after VERIFICATION_FAILED",
    ],
    ["has the commands' change reviewed", REVIEWED, {}, "before tests reviewer publish"],
    [
      "starts the agent once the review fails",
      REVIEWED,
      { reviewer: ["failed"] },
      "before tests reviewer author tests reviewer publish",
    ],
    ["reviews nothing if nothing changed", REVIEWED, { before: ["unchanged"] }, "before tests no_change"],
    [
      "repeats only the interrupted step",
      { commands: BOTH },
      { after: ["crash"], tests: ["crash"] },
      "before author after after tests tests publish",
    ],
  ])("%s", async (_, spec, behaviors, expected) => {
    expect(simulateRun(await compileSpec(spec), behaviors)).toBe(expected);
  });

  it("runs a failed `before` again on resume", async () => {
    const plan = await compileSpec({ commands: BEFORE });
    const journal: JournalEntry[] = [];
    expect(simulateRun(plan, { before: ["blocked"] }, journal)).toBe("before COMMAND_FAILED");
    expect(simulateRun(plan, {}, journal)).toBe("before author tests publish");
  });

  it("runs the agent for a person's request, even without a goal", async () => {
    const plan = await compileSpec({ ...NO_GOAL, commands: BEFORE });
    const runInput = { ...EMPTY_RUN_INPUT, material: [{ title: "Guidance", text: "Update the docs too." }] };
    expect(simulateRun(applyRunInput(plan, runInput))).toBe("before author tests publish");
  });

  it("runs no command to verify a change", async () => {
    expect(simulateRun(toVerificationPlan(await compileSpec({ commands: BOTH }), "base"))).toBe(
      "tests no_change",
    );
  });
});

describe("a Taskpack with commands", () => {
  it.each<[object, string]>([
    [{ ...NO_GOAL, commands: AFTER }, "/spec/goal"],
    [{ models: undefined, commands: AFTER }, "/spec/models"],
    [{ ...NO_GOAL, gaol: "Fix it." }, "/spec/gaol"],
    [{ ...NO_MODEL, commands: BEFORE, roles: { reviewer: null } }, "/spec/roles"],
    [{ ...NO_GOAL, commands: BEFORE, skipIfPassing: false }, "/spec/skipIfPassing"],
    [{ commands: { before: "npm update" } }, "/spec/commands/before"],
    [{ commands: { after: [] } }, "/spec/commands/after"],
    [{ commands: { after: ["# later"] } }, "/spec/commands/after/0"],
  ])("reports %j at %s", async (spec, pointer) => {
    expect((await loadSpec(spec)).diagnostics.map(({ path }) => path)).toEqual([pointer]);
  });

  it("takes the title of a task with no goal from its commands", async () => {
    const { publication } = await compileSpec({ ...NO_GOAL, commands: { before: ["black . -q", "make"] } });
    expect(publication?.defaultTitle).toBe("Run `black . -q`, then `make`");
  });

  it("protects the commands' scripts, but not the program under change", async () => {
    const after = ["./format.sh", "node tools/docs.js", "node src/cli.js --help > src/help.txt"];
    expect((await compileSpec({ commands: { after } })).scope.protected).toEqual([
      "format.sh",
      "tools/docs.js",
    ]);
  });

  it("widens the permissions by adding a command", async () => {
    const plans = await Promise.all([{}, { commands: AFTER }].map(compileSpec));
    const [before, after] = plans.map((plan) => buildPlanEntries(plan));
    const widenings = diffPermissions(before, after).filter(({ effect }) => effect === "widens");
    expect(widenings.map((change) => change.after)).toEqual([AFTER.after]);
  });
});

describe("the handler commands.v1", () => {
  const addCommandStep = (
    pair: ManagedConfigPair,
    id: string,
    dependsOn: string[],
    parameters: object = {},
  ) =>
    pair.addStep(
      id,
      "commands.v1",
      ["sandboxed_execution", "workspace_write"],
      { run: ["make"], ...parameters },
      dependsOn,
    );
  const listCommandSteps = async (modify: (pair: ManagedConfigPair) => unknown) =>
    (await loadModifiedConfig(modify)).plan?.steps.filter((step) => step.kind === "command");

  it("runs after each attempt only if it depends on an agent that writes", async () => {
    const steps = await listCommandSteps((pair) => {
      addCommandStep(pair, "first", []);
      addCommandStep(pair, "last", [pair.task.steps[0].id]);
    });
    expect(steps?.map(({ timing }) => timing)).toEqual(["before", "after"]);
  });

  it("lets a task have no role", async () => {
    const { plan, errors } = await loadModifiedConfig((pair) => {
      const { task, controller } = pair;
      task.roles = [];
      task.steps = [];
      task.acceptance = { required: [], checks: [] };
      controller.profiles = { roles: [], steps: [] };
      addCommandStep(pair, "update", []);
      pair.addStep("tests", "command.v1", ["sandboxed_execution"], { checkId: "tests", run: "true" }, [
        "update",
      ]);
    });
    expect(errors).toEqual([]);
    expect(plan && simulateRun(plan)).toBe("update tests publish");
    expect(plan?.runtimes).toHaveLength(1);
  });

  it("rejects skipIfPassing after an agent", async () => {
    const { errors } = await loadModifiedConfig((pair) =>
      addCommandStep(pair, "update", [pair.task.steps[0].id], { skipIfPassing: true }),
    );
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringContaining("must run before any agent"),
    ]);
  });
});

it.each([
  ["the same error at another line", "src/error.js 9ms\n[error] src/old.js: SyntaxError (7:1)", true],
  [
    "an additional error",
    "[error] src/old.js: SyntaxError (3:1)\n[error] src/new.js: SyntaxError (1:1)",
    false,
  ],
  [
    "an additional source position",
    "[error] src/old.js: SyntaxError (3:1)\nnew.go:3:1: expected declaration",
    false,
  ],
])("compares a failure that has %s with that of the base commit", (_, output, expected) => {
  const createFailure = (text: string) =>
    ({ state: "failed", lineIndex: 0, exitCode: 2, output: text }) as LinesFailure;
  expect(isSameFailure(createFailure(output), createFailure("[error] src/old.js: SyntaxError (3:1)"))).toBe(
    expected,
  );
});
