import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT } from "../../test/helpers/dist.ts";
import { loadExamplePayload } from "../../test/helpers/github-events.ts";
import { done, write } from "../../test/helpers/model.ts";
import { startActionStep } from "../../test/helpers/actions-runner.ts";
import { startTaskpackFixture } from "../../test/helpers/taskpack.ts";
import { timeNodeStartup } from "./baselines.ts";
import {
  createBoundedResult,
  measureInterleaved,
  formatMilliseconds,
  timeSuccessfulRun,
  formatRatio,
  type BenchmarkResult,
} from "./timing.ts";

const hasSucceeded = ({ exitCode }: { exitCode: number | null }) => exitCode === 0;

/** Times the commands that need neither an agent nor Docker, and measures the size of dist/. */
export async function benchmarkStartup(): Promise<BenchmarkResult[]> {
  await using task = await startTaskpackFixture({ script: [write("src/answer", "42\n"), done()] });
  const timeCli = (...args: string[]) => timeSuccessfulRun(() => task.cli(args), hasSucceeded);
  await timeCli("run", "--no-publish", "--run-id", "one", "--base-url", task.model.url);
  const event = { name: "issue_comment", payload: loadExamplePayload("issue_comment", "created") };

  const { node, ...commands } = await measureInterleaved(15, {
    node: timeNodeStartup,
    "`check`": () => timeCli("check"),
    "`status`": () => timeCli("status", "--run-id", "one"),
    "A comment with no command": async () => {
      await using step = startActionStep({ action: task.action, github: task.github, event, with: {} });
      await timeSuccessfulRun(() => step.ended, hasSucceeded);
      return performance.now() - step.startedAt;
    },
  });
  const dist = join(PROJECT_ROOT, "dist");
  const bytes = readdirSync(dist).reduce((sum, name) => sum + statSync(join(dist, name)).size, 0);
  return [
    ...Object.entries(commands).map(([name, durationMs]) =>
      createBoundedResult(
        `${name} (${formatMilliseconds(durationMs)}) against \`node\` (${formatMilliseconds(node)})`,
        durationMs / node,
        2.5,
        formatRatio,
      ),
    ),
    createBoundedResult("`dist/`", bytes / 1e6, 10, (size) => `${size.toFixed(1)} MB`),
  ];
}
