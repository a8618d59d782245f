import { join } from "node:path";
import { MIB } from "../../src/core/limits.ts";
import { JOURNAL_VERSION } from "../../src/journal/entry.ts";
import { formatJournalLine } from "../../src/journal/lines.ts";
import {
  createFileValidation,
  createNode,
  createProvider,
  startLoopFixture,
} from "../../test/iteration/fixture.ts";
import { launchNode, PROJECT_ROOT } from "../../test/helpers/dist.ts";
import { generateSecret, startManagedFixture } from "../../test/helpers/managed-fixture.ts";
import { bash, done, read, write, type ScriptedTurn } from "../../test/helpers/model.ts";
import { createTempDirectory } from "../../test/helpers/temp-directory.ts";
import { startTaskpackFixture } from "../../test/helpers/taskpack.ts";
import {
  createBoundedResult,
  measureInterleaved,
  generateArray,
  formatMilliseconds,
  timeSuccessfulRun,
  formatRatio,
  type BenchmarkResult,
} from "./timing.ts";

const ROUNDS = 3;
const WRITE_ANSWER_COMMAND = "echo 42 > src/answer";
const UNPUBLISHED = { publication: { mode: "disabled" } };

interface ScalingCase {
  name: string;
  baseSize: number;
  unit: string;
  /** Sets up a workload of `size` units, and returns its duration in milliseconds, excluding the setup. */
  measureMs: (size: number) => Promise<number>;
}

const SCALING_CASES: ScalingCase[] = [
  {
    name: "A run that reads, writes and runs commands (CLI)",
    baseSize: 20,
    unit: "turns",
    measureMs: timeTurns,
  },
  {
    name: "`status`",
    baseSize: 5000,
    unit: "journal entries",
    measureMs: (size) => timeJournalCommand("status", size),
  },
  {
    name: "`inspect`",
    baseSize: 5000,
    unit: "journal entries",
    measureMs: (size) => timeJournalCommand("inspect", size),
  },
  { name: "Five commands' output (action)", baseSize: 800, unit: "kB each", measureMs: timeToolOutput },
  {
    name: "A Candidate of small files (endpoint)",
    baseSize: 200,
    unit: "files",
    measureMs: timeSmallFilesPublish,
  },
  {
    name: "A Candidate of large files (endpoint)",
    baseSize: 2,
    unit: "MiB",
    measureMs: timeLargeFilesPublish,
  },
  {
    name: "Scope, with 20 changed files for each glob (action)",
    baseSize: 16,
    unit: "globs",
    measureMs: timeScopeGlobs,
  },
  { name: "`plan` of a wide loop", baseSize: 400, unit: "nodes", measureMs: timeLoopPlan },
  { name: "A run of a wide loop (CLI)", baseSize: 3, unit: "nodes", measureMs: timeLoopRun },
  {
    name: "The secret scan of a change with a key at its end (CLI)",
    baseSize: 2,
    unit: "MiB",
    measureMs: timeSecretScan,
  },
];

/**
 * Times each case at 1, 5 and 10 times its `baseSize`. All three durations include startup, so the marginal costs of
 * the two intervals are compared: their ratio is 1 for linear growth and 2.5 for quadratic growth.
 */
export async function benchmarkScaling(): Promise<BenchmarkResult[]> {
  const results: BenchmarkResult[] = [];
  for (const { name, baseSize, unit, measureMs } of SCALING_CASES) {
    const { small, middle, large } = await measureInterleaved(ROUNDS, {
      small: () => measureMs(baseSize),
      middle: () => measureMs(5 * baseSize),
      large: () => measureMs(10 * baseSize),
    });
    const marginalCostRatio = (large - middle) / 5 / ((middle - small) / 4);
    const result = createBoundedResult(
      `${name}, from ${baseSize.toLocaleString("en")} ${unit}`,
      marginalCostRatio,
      1.5,
      formatRatio,
    );
    results.push({
      ...result,
      value: `${[small, middle, large].map(formatMilliseconds).join(", ")}: ${result.value}`,
    });
  }
  return results;
}

/** Returns a command that writes `fileCount` distinct files across 50 directories. */
function buildSmallFilesCommand(fileCount: number): string {
  return `mkdir -p $(seq -f src/part%g/lib 0 49); for i in $(seq ${fileCount}); do echo "export const n = $i;" > src/part$((i % 50))/lib/file$i.ts; done`;
}

/** Returns a command that writes `fileCount` files of 1 MiB of random base64. */
function buildLargeFilesCommand(fileCount: number): string {
  return `for i in $(seq ${fileCount}); do base64 /dev/urandom | head -c ${MIB} > src/data$i.txt; done`;
}

async function timeTurns(size: number): Promise<number> {
  const createTurn = (index: number): ScriptedTurn => {
    if (index % 10 === 9) return bash("ls src | wc -l");
    return index % 2 === 0 ? write(`src/note${index}`, `Note ${index}.\n`) : read(`src/note${index - 1}`);
  };
  const script = [...generateArray(size - 2, createTurn), bash(WRITE_ANSWER_COMMAND), done()];
  const limits = { maxModelCalls: size, totalTokens: 1e9, maxCostUsd: 1e4 };
  await using task = await startTaskpackFixture({ script, spec: { ...UNPUBLISHED, limits } });
  return await timeSuccessfulRun(
    () => task.cli(["run", "--base-url", task.model.url]),
    ({ exitCode }) => exitCode === 0 && task.model.requests.length === size,
  );
}

/** Generates the journal directly, since a real run with `size` entries would take minutes. */
async function timeJournalCommand(command: string, size: number): Promise<number> {
  const stepId = "author";
  const charge = { tokens: 1000, costUsd: 0.01 };
  const callCount = size / 2 - 1;
  const events = [
    { type: "run_started", version: JOURNAL_VERSION, task: "answer" },
    { type: "step_started", stepId, tree: "0".repeat(40) },
    ...generateArray(callCount, (index) => [
      { type: "call_admitted", call: index + 1, stepId, worstCase: charge, isRetry: false },
      { type: "call_settled", call: index + 1, charge },
    ]).flat(),
  ];
  let line = { text: "", checksum: "" };
  const lines = events.map(
    (event, at) => (line = formatJournalLine(JSON.stringify({ ...event, at }), line.checksum)).text,
  );
  using root = createTempDirectory({ "long/journal.jsonl": `${lines.join("\n")}\n` });
  const args = [join(PROJECT_ROOT, "dist/cli.js"), command, "--run-root", root.path, "--run-id", "long"];
  return await timeSuccessfulRun(
    () => launchNode(args, { env: {} }).ended,
    ({ stdout }) => stdout.replaceAll(",", "").includes(`${callCount} model calls`),
  );
}

async function timeToolOutput(kilobytes: number): Promise<number> {
  const bytes = kilobytes * 1000;
  const printOutputTurn = bash(
    `seq -f 'test %g \u001b[32mpassed\u001b[0m in 3 ms' 1000000 | head -c ${bytes}`,
  );
  const script = [...generateArray(5, () => printOutputTurn), bash(WRITE_ANSWER_COMMAND), done()];
  await using task = await startTaskpackFixture({ script, spec: UNPUBLISHED });
  return await timeSuccessfulRun(
    () => task.run(),
    ({ exitCode }) => exitCode === 0 && task.model.requests.some(({ text }) => text.includes("/5.log")),
  );
}

async function timePublish(command: string, fileCount: number): Promise<number> {
  await using job = await startManagedFixture({
    script: [bash(`${WRITE_ANSWER_COMMAND}; ${command}`), done()],
  });
  return await timeSuccessfulRun(
    () => job.run(),
    (result) =>
      result.exitCode === 0 && result.files.length === fileCount + 1 && job.github.pullRequests.length === 1,
  );
}

function timeSmallFilesPublish(fileCount: number): Promise<number> {
  return timePublish(buildSmallFilesCommand(fileCount), fileCount);
}

function timeLargeFilesPublish(mebibytes: number): Promise<number> {
  return timePublish(buildLargeFilesCommand(mebibytes), mebibytes);
}

async function timeScopeGlobs(size: number): Promise<number> {
  const fileCount = 20 * size;
  // Only the last pattern matches the files, so that every pattern is tested.
  const scope = {
    writable: [...generateArray(size / 2 - 1, (index) => `**/area${index}/**/*.{ts,tsx}`), "src/**"],
    protected: generateArray(size / 2, (index) => `**/*.kind${index}.*`),
  };
  const script = [bash(`${WRITE_ANSWER_COMMAND}; ${buildSmallFilesCommand(fileCount - 1)}`), done()];
  await using task = await startTaskpackFixture({ script, spec: { ...UNPUBLISHED, scope } });
  return await timeSuccessfulRun(
    () => task.run(),
    ({ exitCode, stdout }) =>
      exitCode === 0 && stdout.replaceAll(",", "").includes(`${fileCount} changed files`),
  );
}

/** Returns a loop of `size` nodes that each write a file. The last node depends on all the others. */
function buildWideLoop(size: number): object {
  const parts = generateArray(size - 1, (index) => `part${index}`);
  return {
    providers: { providers: [createProvider("shell", 'echo "$2" > "$2"')] },
    graph: {
      nodes: [
        ...parts.map((id) => createNode(id, { isolated: true })),
        createNode("out", { depends_on: parts }),
      ],
      concurrency: { mode: "fixed", max_parallel: 4 },
    },
    validations: [createFileValidation("out")],
  };
}

async function timeLoopPlan(size: number): Promise<number> {
  await using fixture = await startLoopFixture(buildWideLoop(size));
  return await timeSuccessfulRun(
    () => fixture.cli(["plan", "--config", ".loopwright/loop.yaml", "--skip-credentials"]),
    ({ exitCode }) => exitCode === 0,
  );
}

async function timeLoopRun(size: number): Promise<number> {
  await using fixture = await startLoopFixture(buildWideLoop(size));
  return await timeSuccessfulRun(
    () => fixture.run(["--no-publish"]),
    (result) => result.exitCode === 0 && result.files.length === size,
  );
}

async function timeSecretScan(mebibytes: number): Promise<number> {
  const key = generateSecret();
  // The key is split in two, or it would be redacted from the command.
  const leakCommand = `printf %s%s ${key.slice(0, 20)} ${key.slice(20)} >> src/data${mebibytes}.txt`;
  const script = [bash(`${buildLargeFilesCommand(mebibytes)}; ${leakCommand}`), done()];
  await using task = await startTaskpackFixture({ script, spec: UNPUBLISHED });
  return await timeSuccessfulRun(
    () => task.cli(["run", "--json", "--base-url", task.model.url], { ZAI_API_KEY: key }),
    ({ stdout }) => stdout.includes(`A credential was found in src/data${mebibytes}.txt`),
  );
}
