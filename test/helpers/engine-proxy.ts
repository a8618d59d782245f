import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { DOCKER_SOCKET } from "./plan.ts";
import { createTempDirectory } from "./temp-directory.ts";

/** Proxies the Docker socket. From the first request that matches `stopPattern`, it hangs as after SIGSTOP. */
export async function startEngineProxy(stopPattern?: RegExp) {
  const directory = createTempDirectory();
  const sockets = new Set<Socket>();
  let isStopped = false;
  const stop = () => {
    isStopped = true;
    for (const socket of sockets) socket.pause();
  };
  const forward = (source: Socket, target: Socket) => {
    sockets.add(source);
    source.on("data", (chunk: Buffer) => {
      if (stopPattern?.test(chunk.toString("latin1"))) stop();
      if (!isStopped) target.write(chunk);
    });
    source.on("end", () => isStopped || target.end());
    source.on("error", () => undefined).on("close", () => isStopped || target.end());
  };
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const engine = connect({ path: DOCKER_SOCKET, allowHalfOpen: true });
    forward(client, engine);
    forward(engine, client);
  });
  const socket = join(directory.path, "docker.sock");
  await once(server.listen(socket), "listening");
  /** Closes every connection, as an engine that exits does. */
  const close = () => {
    server.close();
    for (const openSocket of sockets) openSocket.destroy();
  };
  return {
    socket,
    stop,
    close,
    [Symbol.dispose]() {
      close();
      directory[Symbol.dispose]();
    },
  };
}
