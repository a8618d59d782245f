// Measures the marginal cost of tool calls, repository size, published files and parallel steps.
import type { JournalEntry } from "../../src/journal/entry.ts";
import {
  createFileValidation,
  createNode,
  BUILT_IN_PROVIDER,
  startLoopFixture,
} from "../../test/iteration/fixture.ts";
import { bash, done, read, combineCalls, write, type ModelScript } from "../../test/helpers/model.ts";
import { createCommandCheck } from "../../test/helpers/taskpack.ts";
import { timeAction } from "./action.ts";
import { startDockerBaseline } from "./baselines.ts";
import {
  createBoundedResult,
  measureInterleaved,
  generateArray,
  computeMedian,
  formatMilliseconds,
  formatRatio,
  type BenchmarkResult,
} from "./timing.ts";

export const FIX_TURNS = [write("src/answer", "42\n"), done()];

/** Returns the median interval between every `stride`th entry of `timesMs`. */
function computeMedianInterval(timesMs: number[], stride: number): number {
  return computeMedian(
    timesMs.flatMap((timeMs, index) =>
      index % stride === 0 && index > 0 ? timeMs - timesMs[index - stride] : [],
    ),
  );
}

export async function benchmarkTools(): Promise<BenchmarkResult[]> {
  await using docker = await startDockerBaseline();
  const EXTRA_CALL_COUNT = 20;
  const createTurnTimer = (call: ReturnType<typeof read>, count: number) => async () => {
    const { requestTimesMs } = await timeAction([
      ...generateArray(10, () => combineCalls(...generateArray(count, () => call))),
      ...FIX_TURNS,
    ]);
    return computeMedianInterval(requestTimesMs.slice(0, 11), 1);
  };
  const medians = await measureInterleaved(3, {
    exec: docker.timeExec,
    turn: createTurnTimer(read("src/answer"), 1),
    reads: createTurnTimer(read("src/answer"), 1 + EXTRA_CALL_COUNT),
    commands: createTurnTimer(bash("true"), 1 + EXTRA_CALL_COUNT),
    writingTurn: async () => {
      const { requestTimesMs } = await timeAction([
        ...generateArray(10, (index) => write("src/answer", `${index}`)),
        ...FIX_TURNS,
      ]);
      return computeMedianInterval(requestTimesMs.slice(0, 11), 1);
    },
  });
  return [
    { measure: "`docker exec`", value: formatMilliseconds(medians.exec) },
    createBoundedResult(
      "One additional `read` call",
      (medians.reads - medians.turn) / EXTRA_CALL_COUNT,
      10,
      formatMilliseconds,
    ),
    createBoundedResult(
      "One additional `bash` call",
      (medians.commands - medians.turn) / EXTRA_CALL_COUNT,
      10,
      formatMilliseconds,
    ),
    { measure: "One additional turn that reads", value: formatMilliseconds(medians.turn) },
    {
      measure: "One additional turn that writes",
      value: formatMilliseconds(medians.writingTurn),
    },
  ];
}

export async function benchmarkRepositorySize(): Promise<BenchmarkResult[]> {
  const ATTEMPT_COUNT = 8;
  const timeAttempts = async (fileCount: number) => {
    const { requestTimesMs, peakMegabytes, receiptMs } = await timeAction(
      [
        ...generateArray(ATTEMPT_COUNT - 1, (index) => [
          write("src/answer", `${index + 1}\n`),
          done(),
        ]).flat(),
        ...FIX_TURNS,
      ],
      {
        files: Object.fromEntries(
          generateArray(fileCount, (index) => [`lib/${index % 1000}/${index}.txt`, `${index}\n`]),
        ),
        spec: {
          verification: { localChecks: [createCommandCheck("tests", "grep -qx 42 src/answer")] },
          limits: { maxAttempts: ATTEMPT_COUNT, maxImplementationRepairs: ATTEMPT_COUNT },
        },
      },
    );
    const attemptMs = computeMedianInterval(requestTimesMs, 2);
    return { attemptMs, overheadMs: receiptMs - ATTEMPT_COUNT * attemptMs, peakMegabytes };
  };
  const small = await timeAttempts(100);
  const large = await timeAttempts(100_000);
  return [
    createBoundedResult(
      `An attempt with 100,000 files (${formatMilliseconds(large.attemptMs)}) against 100`,
      large.attemptMs / small.attemptMs,
      1.5,
      formatRatio,
    ),
    {
      measure: "The rest of that job, with its checkout",
      value: `${formatMilliseconds(large.overheadMs)} against ${formatMilliseconds(small.overheadMs)}`,
    },
    createBoundedResult(
      "Peak memory of that job's process",
      large.peakMegabytes,
      300,
      (size) => `${size.toFixed(0)} MB`,
    ),
  ];
}

export async function benchmarkPublishing(): Promise<BenchmarkResult[]> {
  const turns = [bash("for n in $(seq 500); do seq $n > src/$n.txt; done"), done()];
  const results: BenchmarkResult[] = [];
  for (const [label, isDirect] of Object.entries({
    "through the endpoint": false,
    "with the job's token": true,
  })) {
    const { writeCount, files } = await timeAction(turns, { isDirect });
    const fileCount = files.filter((path) => path.endsWith(".txt")).length;
    if (fileCount !== 500) throw new Error(`Expected 500 published files, but found ${fileCount}.`);
    results.push(
      createBoundedResult(`Writes to GitHub for 500 files and the report, ${label}`, writeCount, 10, String),
    );
  }
  return results;
}

/** Returns the time from the first to the last journal entry of the steps whose id matches `stepIdPattern`. */
export function computeStepSpanMs(journal: JournalEntry[], stepIdPattern: RegExp): number {
  const timestamps = journal.flatMap((entry) =>
    "stepId" in entry && stepIdPattern.test(entry.stepId ?? "") ? entry.at : [],
  );
  return Math.max(...timestamps) - Math.min(...timestamps);
}

export async function benchmarkConcurrency(): Promise<BenchmarkResult[]> {
  const createChecksTimer = (count: number) => async () => {
    const localChecks = generateArray(count, (index) => createCommandCheck(`wait-${index}`, "sleep 2"));
    const spec = { verification: { localChecks }, limits: { maxConcurrency: 4 } };
    return computeStepSpanMs((await timeAction(FIX_TURNS, { spec })).journal, /wait-/);
  };
  const createAgentStepsTimer = (count: number) => async () => {
    const ids = generateArray(count, (index) => `part${index}`);
    const loop = {
      providers: { providers: [BUILT_IN_PROVIDER] },
      graph: {
        nodes: ids.map((id) => createNode(id, { isolated: true })),
        concurrency: { mode: "fixed", max_parallel: 4 },
      },
      validations: ids.map((id) => createFileValidation(`${id}.txt`)),
    };
    const script: ModelScript = ({ text }) =>
      text.includes("sleep 2") ? done() : bash(`sleep 2; touch ${/work of (part\d)/.exec(text)?.[1]}.txt`);
    await using fixture = await startLoopFixture(loop, { script });
    const result = await fixture.run();
    if (result.exitCode !== 0 || result.files.length !== count) throw new Error(result.stderr);
    return computeStepSpanMs(result.journal(), /^part\d$/);
  };
  const results: BenchmarkResult[] = [];
  for (const [name, createTimer] of Object.entries({
    checks: createChecksTimer,
    "agent steps": createAgentStepsTimer,
  })) {
    const { one, four } = await measureInterleaved(3, { one: createTimer(1), four: createTimer(4) });
    results.push(
      createBoundedResult(
        `Four ${name} that wait 2 s (${formatMilliseconds(four)}) against one`,
        four / one,
        1.3,
        formatRatio,
      ),
    );
  }
  return results;
}
