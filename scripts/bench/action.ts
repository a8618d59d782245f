import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseJournal } from "../../src/journal/lines.ts";
import { startEndpoint } from "../../test/helpers/dist.ts";
import { generateSecret } from "../../test/helpers/managed-fixture.ts";
import {
  startScriptedModel,
  type RecordedModelRequest,
  type ScriptedTurn,
} from "../../test/helpers/model.ts";
import { startActionStep } from "../../test/helpers/actions-runner.ts";
import { startTaskpackFixture, type TaskpackFixtureOptions } from "../../test/helpers/taskpack.ts";

const NO_OP_CHECK = {
  id: "valid",
  implementation: "json-artifact.v1",
  parameters: { path: "data.json", required: [] },
};

interface ActionBenchmarkOptions extends Pick<TaskpackFixtureOptions, "spec" | "files"> {
  /** If true, the job publishes with its own token instead of through the signed endpoint. */
  isDirect?: boolean;
  mounts?: string[];
}

/** Times one job of the action against a fresh GitHub emulator. Throws unless the job uses all `turns` and succeeds. */
export async function timeAction(
  turns: ScriptedTurn[],
  { spec, files, isDirect, mounts }: ActionBenchmarkOptions = {},
) {
  await using task = await startTaskpackFixture({
    script: [],
    spec: { goal: "Make src/answer hold 42.", verification: { localChecks: [NO_OP_CHECK] }, ...spec },
    files: { "data.json": "{}", ...files },
  });
  const { action, github } = task;
  const env = { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() };
  await using endpoint = await startEndpoint(action, {
    ...env,
    GITHUB_TOKEN: github.token,
    GITHUB_API_URL: github.apiUrl,
  });
  const requestTimesMs: number[] = [];
  await using model = await startScriptedModel((_: RecordedModelRequest, index: number) => {
    requestTimesMs.push(performance.now());
    return turns[index];
  });

  await using step = startActionStep({
    action,
    github,
    env: { ...task.env, ...env },
    event: { name: "schedule", payload: { repository: { default_branch: "main" } } },
    with: {
      "base-url": model.url,
      mounts: mounts?.join("\n") ?? "",
      "publisher-url": isDirect ? "" : endpoint.url,
    },
  });
  const start = step.startedAt;
  await step.waitForOutput(/\/pull\/1\b/);
  const receiptMs = performance.now() - start;
  const peakKib = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${step.pid}/status`, "utf8"))?.[1];
  const { exitCode, stdout, outputs } = await step.ended;
  const exitMs = performance.now() - start;
  if (exitCode !== 0 || requestTimesMs.length !== turns.length)
    throw new Error(
      `The job exited with ${exitCode} after ${requestTimesMs.length} of ${turns.length} model requests.\n${stdout}`,
    );
  return {
    receiptMs,
    exitMs,
    requestTimesMs,
    requests: model.requests,
    peakMegabytes: (Number(peakKib) * 1024) / 1e6,
    writeCount: github.listWriteRequests().length,
    files: Object.keys(github.getPublishedCommit().files),
    journal: parseJournal(readFileSync(join(outputs["run-dir"], "journal.jsonl")), "journal").entries,
  };
}
