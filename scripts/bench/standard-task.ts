// The standard task: the agent reads a file, edits it, and submits.
import { join } from "node:path";
import { buildDefaultImage } from "../../src/sandbox/default-image.ts";
import { PROJECT_ROOT } from "../../test/helpers/dist.ts";
import { done, edit, read } from "../../test/helpers/model.ts";
import { createTempDirectory } from "../../test/helpers/temp-directory.ts";
import { timeAction } from "./action.ts";
import { timeNodeStartup, execFileAsync, startDockerBaseline } from "./baselines.ts";
import { PEERS } from "./peers.ts";
import {
  createBoundedResult,
  computeMedian,
  measureDurationMs,
  formatMilliseconds,
  formatRatio,
  type BenchmarkResult,
} from "./timing.ts";

const TURNS = [read("src/answer"), edit("src/answer", "0", "42"), done()];
const ROUNDS = 7;
const PLATFORM = process.arch === "arm64" ? "linux/arm64" : "linux/amd64";

export async function benchmarkStandardTask(): Promise<BenchmarkResult[]> {
  await using docker = await startDockerBaseline();
  using directory = createTempDirectory();
  // A runner downloads the whole repository, not only dist/.
  const archive = join(directory.path, "action.tar.gz");
  await execFileAsync(
    "sh",
    ["-c", `git ls-files -co --exclude-standard | tar -czf "$0" --ignore-failed-read -T -`, archive],
    { cwd: PROJECT_ROOT },
  );

  const samples = new Map<string, number[]>();
  const addSample = (name: string, value: number) => samples.set(name, [...(samples.get(name) ?? []), value]);
  const getMedian = (name: string) => computeMedian(samples.get(name) ?? []);
  const peerNames = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    using target = createTempDirectory();
    addSample(
      "unpack",
      await measureDurationMs(() => execFileAsync("tar", ["-xzf", archive, "-C", target.path])),
    );
    // A hosted runner's engine does not have the default image.
    await execFileAsync("docker", ["rmi", "--force", (await buildDefaultImage(PLATFORM)).tag]);
    const { receiptMs, exitMs, requests } = await timeAction(TURNS);
    addSample("receipt", receiptMs);
    addSample("exit", exitMs);
    addSample(
      "bytes",
      requests.reduce((sum, { body }) => sum + body.length, 0),
    );
    addSample("node", await timeNodeStartup());
    addSample("docker", await docker.timeRun());
    for (const peer of PEERS) {
      using installation = await peer.install();
      for (const { name, run } of installation.runs) {
        const { milliseconds, requestBytes } = await run();
        peerNames.add(name);
        addSample(`${name} install`, installation.milliseconds);
        addSample(`${name} run`, milliseconds);
        addSample(`${name} bytes`, requestBytes);
      }
    }
  }

  const loopwrightMs = getMedian("unpack") + getMedian("receipt");
  const speedup =
    Math.min(...[...peerNames].map((name) => getMedian(`${name} install`) + getMedian(`${name} run`))) /
    loopwrightMs;
  const baselineMs = getMedian("node") + getMedian("docker");
  return [
    ...[...peerNames].map((name) => ({
      measure: name,
      value: `${formatMilliseconds(getMedian(`${name} install`))} to install, ${formatMilliseconds(getMedian(`${name} run`))} to run, ${getMedian(`${name} bytes`).toLocaleString("en")} request bytes`,
    })),
    {
      measure: "Loopwright",
      value: `${formatMilliseconds(getMedian("unpack"))} to unpack, ${formatMilliseconds(getMedian("receipt"))} to the receipt, ${formatMilliseconds(getMedian("exit"))} to exit`,
    },
    {
      measure: "Speed-up over the fastest peer's install and run",
      value: formatRatio(speedup),
      target: { text: "at least 4×", isMet: speedup >= 4 },
    },
    createBoundedResult(
      `The task against \`node\` and \`docker run\` (${formatMilliseconds(baselineMs)})`,
      getMedian("receipt") / baselineMs,
      3,
      formatRatio,
    ),
    createBoundedResult("Request bytes", getMedian("bytes"), 12_000, (bytes) => bytes.toLocaleString("en")),
  ];
}
