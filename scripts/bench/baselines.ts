// Baselines: the time to start Node and to use a container, which any comparable tool must spend.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { buildImage } from "../../test/helpers/image.ts";
import { measureDurationMs } from "./timing.ts";

export const execFileAsync = promisify(execFile);

export function timeNodeStartup(): Promise<number> {
  return measureDurationMs(() => execFileAsync(process.execPath, ["-e", "0"], { env: {} }));
}

/** Returns timers for `docker run` and `docker exec` on a minimal image. */
export async function startDockerBaseline() {
  await using stack = new AsyncDisposableStack();
  const { reference } = stack.use(await buildImage());
  const runContainer = (flag: string, command: string) =>
    execFileAsync("docker", [
      "run",
      "--rm",
      flag,
      "--network=none",
      "--user=0",
      "--entrypoint=sh",
      reference,
      "-c",
      command,
    ]);
  const containerId = (await runContainer("-di", "cat")).stdout.trim();
  stack.defer(async () => void (await execFileAsync("docker", ["rm", "--force", containerId])));
  const resources = stack.move();
  return {
    timeRun: () => measureDurationMs(() => runContainer("--quiet", "true")),
    timeExec: () =>
      measureDurationMs(() => execFileAsync("docker", ["exec", containerId, "sh", "-c", "true"])),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
