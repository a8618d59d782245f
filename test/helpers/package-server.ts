import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectToDocker } from "../../src/sandbox/docker.ts";
import { ensureDefaultImage } from "../../src/sandbox/image.ts";
import { DOCKER_SOCKET } from "./plan.ts";
import { createTempDirectory } from "./temp-directory.ts";
import { NODE_MOUNTS } from "./taskpack.ts";

/** Connects to a Docker engine with a bridge network. If the default has none, starts one in a new network namespace. */
async function connectToBridgedDocker(stack: AsyncDisposableStack) {
  const defaultEngine = await connectToDocker(DOCKER_SOCKET);
  if ((await defaultEngine.docker.listNetworks()).some(({ Name }) => Name === "bridge")) return defaultEngine;

  const directory = stack.use(createTempDirectory()).path;
  const socket = join(directory, "docker.sock");
  const pathFlags = ["data-root", "exec-root", "pidfile"].flatMap((name) => [
    `--${name}`,
    join(directory, name),
  ]);
  // A separate mount namespace releases the engine's mounts when it exits.
  const daemon = spawn(
    "unshare",
    [
      "--net",
      "--mount",
      "dockerd",
      "--host",
      `unix://${socket}`,
      ...pathFlags,
      "--iptables=false",
      "--ip-masq=false",
    ],
    { stdio: "ignore" },
  );
  const exited = once(daemon, "exit");
  stack.defer(async () => void (daemon.kill(), await exited));
  while (daemon.exitCode === null) {
    const engine = await connectToDocker(socket).catch(() => sleep(100));
    if (engine) return engine;
  }
  throw new Error("dockerd exited before it accepted a connection.");
}

const SERVER_SCRIPT = `
  http.createServer((request, response) => {
    const file = "/served" + decodeURIComponent(request.url);
    if (!fs.existsSync(file)) return response.writeHead(404).end("{}");
    const bytes = fs.readFileSync(file);
    response.end(file.endsWith(".tgz") ? bytes : bytes.toString().replaceAll("ORIGIN", "http://" + request.headers.host));
  }).listen(8080);`;

/** Serves a directory from a container on the engine's bridge, which a sandbox with network access can reach. */
export async function startPackageServer(directory: string) {
  await using stack = new AsyncDisposableStack();
  const engine = await connectToBridgedDocker(stack);
  const mounts = [...new Set(["/usr", "/etc/ld.so.cache", ...NODE_MOUNTS])].map(
    (path) => `${path}:${path}:ro`,
  );
  const container = await engine.docker.createContainer({
    Image: (await ensureDefaultImage(engine, null)).Id,
    Entrypoint: [process.execPath, "-e", SERVER_SCRIPT],
    HostConfig: { NetworkMode: "bridge", Binds: [...mounts, `${directory}:/served:ro`] },
  });
  stack.defer(() => container.remove({ force: true }));
  await container.start();
  const address = (await container.inspect()).NetworkSettings.Networks.bridge.IPAddress;
  const resources = stack.move();
  return {
    url: `http://${address}:8080/`,
    dockerHost: `unix://${engine.socket}`,
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
