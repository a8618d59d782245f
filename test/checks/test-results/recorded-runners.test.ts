// Replays what the real runners wrote in test/hosts/test-runners.test.ts.
import { describe, expect, it } from "vitest";
import { readTestReports } from "../../../src/checks/test-results/recorder.ts";
import { createTraces } from "../../helpers/command-traces.ts";
import { RUNNER_SCENARIOS } from "../../helpers/runner-scenarios/index.ts";
import {
  readRecordings,
  joinMessages,
  summarizeReports,
  type Recording,
} from "../../helpers/runner-scenarios/scenario.ts";

describe.each(Object.entries(RUNNER_SCENARIOS))("%s", (runner, scenarios) => {
  const recordings = readRecordings(runner);

  it.each(scenarios)("$behaviour", async ({ behaviour, files, expected, message }) => {
    const { records, workTree } = recordings[behaviour] as Recording;
    using traces = await createTraces({ oldFiles: files, records, newFiles: workTree });
    const reports = await readTestReports(traces, []);
    expect(summarizeReports(reports)).toEqual(expected);
    if (message) expect(joinMessages(reports)).toMatch(message);
  });
});
