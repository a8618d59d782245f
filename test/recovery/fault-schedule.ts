import { expect } from "vitest";
import type { JournalEntry } from "../../src/journal/entry.ts";
import type { NetworkFault } from "../helpers/faults.ts";
import { listContainersUnder } from "../helpers/managed-fixture.ts";
import { bash, done, edit, combineCalls, write } from "../helpers/model.ts";
import { git } from "../helpers/repository.ts";
import {
  ANSWER,
  SINGLE_WRITE_TURNS,
  startRecoveryFixture,
  getTurnIndex,
  type RecoveryFixtureOptions,
  type RecoveryFixture,
} from "./recovery-fixture.ts";

/** The turns append to src/log, so a repeated or skipped tool call changes the published tree. */
const REPAIR_TURNS = [
  combineCalls(write("src/answer.json", '{"answer":41}'), bash("echo one >> src/log")),
  edit("src/log", "one", "one two"),
  done(),
  bash(`echo three >> src/log; printf '${ANSWER}' > src/answer.json`),
  done(),
];

export const SCENARIOS = {
  /** The CLI in managed mode: a repair, a command check, a gate and the endpoint. */
  managed: { turns: REPAIR_TURNS, managedCheck: "grep -q 42 src/answer.json" },
  /** The CLI, publishing with its own credential. */
  direct: { publishesDirectly: true },
  /** The action and the endpoint. */
  action: {},
  /** Like `action`, but an earlier run's pull request is open. */
  update: {},
} satisfies Record<string, RecoveryFixtureOptions>;
export type Scenario = keyof typeof SCENARIOS;

export interface FaultSchedule {
  scenario: Scenario;
  /** The `KILL_AT` value of each successive process. */
  kills?: string[];
  /** Faults by call number on that proxy, counted across all processes. */
  toEndpoint?: [number, NetworkFault][];
  toGitHub?: [number, NetworkFault][];
  /** Faults by the number of the preflight lookup, which `toEndpoint` does not count. */
  preflight?: [number, NetworkFault][];
  /** `lost` deletes the artifacts, as "Re-run all jobs" does. `stale` loses the second job's runner. */
  journal?: "lost" | "stale";
}

const MAX_PROCESS_COUNT = 10;
const WORKFLOW_RUN_ID = 20;

/**
 * Executes a run with the faults of `schedule`, and recovers as an operator would.
 * Asserts that one pull request has the verified tree, and that nothing ran twice.
 */
export async function runFaultSchedule(schedule: FaultSchedule) {
  const { scenario, kills = [] } = schedule;
  await using fixture = await startRecoveryFixture(SCENARIOS[scenario]);
  const { github, model, toEndpoint, toGitHub } = fixture;
  if (scenario === "update") {
    fixture.script.turns = [combineCalls(SINGLE_WRITE_TURNS[0], write("src/log", "earlier")), done()];
    expect((await fixture.runJob(WORKFLOW_RUN_ID - 1, 1)).status).toBe("completed");
    fixture.script.turns = SINGLE_WRITE_TURNS;
    for (const list of [model.requests, toEndpoint.calls, toEndpoint.preflight.calls, toGitHub.calls])
      list.length = 0;
  }
  for (const [callNumber, fault] of schedule.toEndpoint ?? []) toEndpoint.faults.set(callNumber, fault);
  for (const [callNumber, fault] of schedule.toGitHub ?? []) toGitHub.faults.set(callNumber, fault);
  for (const [callNumber, fault] of schedule.preflight ?? [])
    toEndpoint.preflight.faults.set(callNumber, fault);

  const runNextProcess =
    scenario === "managed" || scenario === "direct"
      ? createCliDriver(fixture)
      : createActionDriver(fixture, schedule);
  const results: ProcessResult[] = [];
  for (let index = 0; results.at(-1)?.status !== "completed"; index++) {
    const previousRequestCount = model.requests.length;
    const result = await runNextProcess(index, results.at(-1), kills[index] ?? "");
    results.push(result);
    const combinedOutput = results.map(({ stdout, stderr }) => stdout + stderr).join("\n");
    expect(index, combinedOutput).toBeLessThan(MAX_PROCESS_COUNT);
    expect(combinedOutput).not.toContain("INTERNAL_ERROR");
    // A schedule that injects no fault would prove nothing.
    const wasFaultInjected =
      result.exitCode === null ||
      [...toEndpoint.calls, ...toEndpoint.preflight.calls, ...toGitHub.calls].some(({ fault }) => fault);
    if (index === 0) expect(wasFaultInjected, combinedOutput).toBe(Object.keys(schedule).length > 1);
    if (result.isWithoutJournal) expect(model.requests.length, combinedOutput).toBe(previousRequestCount);
    // The first recovery runs while a delayed request is pending. Later ones run after it has expired.
    if (index > 0) {
      await fixture.drainRequests();
      fixture.clock.advance(8);
    }
    if (result.status === "blocked" && result.isWithoutJournal && index > 2) {
      // The job requires a new run, which is valid only if the old run pushed no commit.
      expect(git(github.gitDirectory, "log", "--all", "--format=%B")).not.toContain(
        `Run: gh-${WORKFLOW_RUN_ID}-`,
      );
      assertNothingRanTwice(fixture, results);
      for (const proxy of [toEndpoint, toEndpoint.preflight, toGitHub]) proxy.faults.clear();
      model.requests.length = 0;
      results.splice(0, Infinity, await fixture.runJob(WORKFLOW_RUN_ID + 1, 1));
      expect(results[0].status).toBe("completed");
    }
  }
  await fixture.drainRequests();

  const published = github.getPublishedCommit();
  expect(github.pullRequests).toHaveLength(1);
  expect(published.read("src/answer.json").toString()).toBe(ANSWER);
  expect(published.read("src/log").toString()).toBe(scenario === "managed" ? "one two\nthree\n" : "");
  expect(git(github.gitDirectory, "rev-list", "--count", `main..${published.commit}`)).toBe(
    scenario === "update" ? "2" : "1",
  );
  const passedTrees = results.flatMap(({ journal }) => listPassedTrees(journal));
  expect(passedTrees).toContain(published.tree);
  // A report comment that the lookup does not find is posted again, so a late request can add a duplicate.
  const lateCommentCalls = toGitHub.calls.filter(
    ({ line, fault }) => fault === "drop and delay" && /^POST .*comments$/.test(line),
  );
  expect(github.pullRequests[0].comments.length - lateCommentCalls.length).toBeLessThanOrEqual(
    scenario === "update" ? 2 : 1,
  );
  assertNothingRanTwice(fixture, results);
  assertNoUnsafeResend(fixture, results);
  expect(await listContainersUnder(fixture.temp)).toEqual([]);
  return {
    entries: results[0].journal.length,
    toEndpoint: toEndpoint.calls,
    toGitHub: toGitHub.calls,
    results,
  };
}

interface ProcessResult {
  /** Null if it was killed. */
  exitCode: number | null;
  status?: string;
  stdout: string;
  stderr: string;
  journal: JournalEntry[];
  isWithoutJournal?: boolean;
}

function createCliDriver(fixture: RecoveryFixture) {
  return async (
    index: number,
    previous: ProcessResult | undefined,
    KILL_AT: string,
  ): Promise<ProcessResult> => {
    const command = index === 0 ? "run" : previous?.status === "reconcile_required" ? "reconcile" : "resume";
    return { ...(await fixture.cli(command, [], { KILL_AT })), journal: fixture.journal() };
  };
}

function createActionDriver(fixture: RecoveryFixture, { journal }: FaultSchedule) {
  let attempt = 0;
  return async (
    index: number,
    previous: ProcessResult | undefined,
    KILL_AT: string,
  ): Promise<ProcessResult> => {
    // The workflow's reconcile job follows its run job. Every other process is a re-run.
    const mode =
      previous?.status === "reconcile_required" && index % 2 === 1 && !journal ? "reconcile" : "auto";
    if (mode === "auto") attempt += 1;
    if (journal === "lost") fixture.artifacts.removeArtifacts(() => true);
    const isRunnerLost = journal === "stale" && index === 1;
    const result = await fixture.runJob(WORKFLOW_RUN_ID, attempt, {
      with: { mode },
      env: { KILL_AT },
      isRunnerLost,
    });
    expect(result.post.stdout).not.toContain("::warning");
    return { ...result, isWithoutJournal: journal === "lost" ? index > 0 : journal === "stale" && index > 1 };
  };
}

function listPassedTrees(journal: JournalEntry[]) {
  return journal.flatMap((entry, index) => {
    if (entry.type !== "check_finished" || entry.stepId !== "tests" || entry.verdict.status !== "passed")
      return [];
    const start = journal
      .slice(0, index)
      .findLast((earlier) => earlier.type === "step_started" && earlier.stepId === "tests");
    return start?.type === "step_started" ? start.tree : [];
  });
}

function assertNothingRanTwice({ model }: RecoveryFixture, results: ProcessResult[]) {
  // A kill repeats at most the one model call that was in flight.
  const turnIndexes = model.requests.map(getTurnIndex);
  const interruptedModelCalls = results.filter(({ exitCode, journal }) => {
    const lastEntry = journal.findLast(({ type }) => type !== "work_saved" && type !== "resumed");
    return exitCode === null && lastEntry?.type.startsWith("call_");
  });
  expect(turnIndexes.length - new Set(turnIndexes).size).toBeLessThanOrEqual(interruptedModelCalls.length);
  expect(turnIndexes).toEqual(turnIndexes.toSorted());
  // Every request that the model received is recorded in the journal.
  const admittedCallCount = Math.max(
    ...results.map(({ journal }) => journal.filter(({ type }) => type === "call_admitted").length),
  );
  expect(admittedCallCount).toBeGreaterThanOrEqual(turnIndexes.length);

  for (const { journal } of results) {
    const finishedStepIds = new Set<string>();
    for (const entry of journal) {
      if (entry.type === "repair_started") finishedStepIds.clear();
      if (entry.type === "agent_finished") finishedStepIds.clear();
      if (entry.type === "agent_finished" || entry.type === "check_finished")
        finishedStepIds.add(entry.stepId);
      if (entry.type === "step_started" && entry.stepId !== "(scope)")
        expect(finishedStepIds).not.toContain(entry.stepId);
    }
  }
}

/** Asserts that no publish request follows one that is pending, unknown or confirmed, and that no body repeats. */
function assertNoUnsafeResend({ toEndpoint }: RecoveryFixture, results: ProcessResult[]) {
  for (const { journal } of results) {
    const states = journal.flatMap((entry) =>
      entry.type === "publication_settled"
        ? entry.publication.state
        : entry.type === "publication_requested"
          ? "sent"
          : [],
    );
    expect(states.join(" ")).not.toMatch(/(sent|unknown|confirmed) sent/);
  }
  const bodies = toEndpoint.calls
    .map(({ body }) => body)
    .filter((body) => body.includes('"kind":"publication_request"'));
  expect(new Set(bodies).size).toBe(bodies.length);
}
