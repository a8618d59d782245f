import * as fc from "fast-check";
import { describe, it } from "vitest";
import { NETWORK_FAULTS, type NetworkFault } from "../helpers/faults.ts";
import { runFaultSchedule, SCENARIOS, type Scenario, type FaultSchedule } from "./fault-schedule.ts";

// `npm run faults` sets SCHEDULES, which runs every single fault and then combinations. `npm test` runs a sample.
const REQUESTED_SCHEDULE_COUNT = Number(process.env.SCHEDULES ?? 0);
const SEED = Number(process.env.SEED ?? 1);

const KILL_PHASES = ["before", "torn", "after"];
const createRange = (max: number) => Array.from({ length: max }, (_, index) => index + 1);

const SAMPLE_SCHEDULES: FaultSchedule[] = [
  { scenario: "managed", kills: ["before work_saved", "torn check_finished", "after gate_requested"] },
  { scenario: "direct", kills: ["after publication_requested"] },
  { scenario: "update", toEndpoint: [[1, "duplicate"]] },
  { scenario: "update", toEndpoint: [[1, "500 after"]], journal: "lost" },
  { scenario: "action", toEndpoint: [[1, "delay"]], preflight: [[1, "drop response"]] },
];

/** Runs each scenario without faults to count its journal entries and calls, then builds schedules for them. */
async function buildAllSchedules(): Promise<FaultSchedule[]> {
  const sizes = new Map<Scenario, { entries: number; calls: number }>();
  for (const scenario of Object.keys(SCENARIOS) as Scenario[]) {
    const { entries, toGitHub } = await runFaultSchedule({ scenario });
    sizes.set(scenario, { entries, calls: toGitHub.length });
  }
  const singleFaultSchedules = [...sizes].flatMap(([scenario, { entries, calls }]): FaultSchedule[] => {
    const kills = createRange(entries).flatMap((entry) => KILL_PHASES.map((phase) => [`${phase} ${entry}`]));
    const listFaultsAt = (callNumbers: number[]) =>
      callNumbers.flatMap((callNumber) =>
        NETWORK_FAULTS.map((fault): [number, NetworkFault] => [callNumber, fault]),
      );
    const droppedResponse: [number, NetworkFault] = [1, "drop response"];
    if (scenario === "managed") return kills.map((killPoints) => ({ scenario, kills: killPoints }));
    const common = [
      ...kills
        .filter(([kill]) => !kill.startsWith("torn"))
        .map((killPoints) => ({ scenario, kills: killPoints })),
      ...listFaultsAt(createRange(calls)).map((fault) => ({ scenario, toGitHub: [fault] })),
    ];
    if (scenario === "direct") return common;
    return [
      ...common,
      ...listFaultsAt([1]).map((fault) => ({ scenario, toEndpoint: [fault] })),
      ...listFaultsAt([1]).map((fault) => ({ scenario, preflight: [fault] })),
      // The lookup, and its calls to GitHub.
      ...listFaultsAt([2]).map((fault) => ({ scenario, toEndpoint: [droppedResponse, fault] })),
      ...listFaultsAt([calls + 1, calls + 2]).map((fault) => ({
        scenario,
        toEndpoint: [droppedResponse],
        toGitHub: [fault],
      })),
      ...listFaultsAt([calls]).map((fault): FaultSchedule => ({
        scenario,
        toGitHub: [fault],
        journal: "lost",
      })),
      ...[4, entries - 2, entries - 1].flatMap((entry): FaultSchedule[] => [
        { scenario, kills: [`before ${entry}`], journal: "lost" },
        { scenario, kills: ["after 4", `before ${entry - 3}`], journal: "stale" },
      ]),
    ];
  });

  const createFaultArbitrary = (max: number) =>
    fc.array(fc.tuple(fc.integer({ min: 1, max }), fc.constantFrom(...NETWORK_FAULTS)), {
      maxLength: 2,
    });
  const mixedScheduleArbitrary = fc.constantFrom(...sizes).chain(([scenario, { entries, calls }]) =>
    fc.record({
      scenario: fc.constant(scenario),
      kills: fc.array(
        fc
          .tuple(fc.constantFrom(...KILL_PHASES), fc.constantFrom(...createRange(entries)))
          .map((kill) => kill.join(" ")),
        { minLength: 1, maxLength: 2 },
      ),
      toEndpoint: createFaultArbitrary(3),
      toGitHub: createFaultArbitrary(calls + 2),
      journal: ["action", "update"].includes(scenario)
        ? fc.constantFrom(undefined, "lost" as const, "stale" as const)
        : fc.constant(undefined),
    }),
  );
  return [
    ...singleFaultSchedules,
    ...(await fc.sample(mixedScheduleArbitrary, {
      seed: SEED,
      numRuns: Math.max(40, REQUESTED_SCHEDULE_COUNT - singleFaultSchedules.length),
      unbiased: true,
    })),
  ];
}

const schedules = REQUESTED_SCHEDULE_COUNT > 0 ? await buildAllSchedules() : SAMPLE_SCHEDULES;

describe(
  "one pull request with the verified tree, and nothing done twice",
  { concurrent: REQUESTED_SCHEDULE_COUNT > 0, timeout: 300_000 },
  () => {
    for (const schedule of schedules)
      it(JSON.stringify(schedule), async () => void (await runFaultSchedule(schedule)));
  },
);
