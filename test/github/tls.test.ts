import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { createSecureServer } from "node:http2";
import { connect, type AddressInfo, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { createGzip } from "node:zlib";
import { expect, it } from "vitest";
import { done, write } from "../helpers/model.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

const HOP_BY_HOP = /^(:|connection$|keep-alive$|transfer-encoding$|content-length$)/;

const filterHopByHopHeaders = (headers: object) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

async function listenOnLoopback(server: Server) {
  const sockets: Socket[] = [];
  await once(server.on("connection", (socket) => sockets.push(socket)).listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Starts a reverse proxy for `origin` that adds TLS, HTTP/2 and compression, as real services do. */
function startTlsProxy(origin: string, directory: string, versions = new Set<string>()) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(directory, name)));
  return listenOnLoopback(
    createSecureServer({ key, cert, allowHTTP1: true }, (request, response) => {
      const { method, headers, url, httpVersion } = request;
      versions.add(httpVersion);
      const upstream = forward(
        new URL(url, origin),
        { method, headers: filterHopByHopHeaders(headers) },
        (reply) => {
          response.writeHead(reply.statusCode!, {
            ...filterHopByHopHeaders(reply.headers),
            "content-encoding": "gzip",
          });
          reply.pipe(createGzip()).pipe(response);
        },
      );
      request.pipe(upstream);
    }),
  );
}

it("reaches an Enterprise Server over TLS through https_proxy, and a model that no_proxy names without it", async () => {
  using keys = createTempDirectory();
  const opensslArgs =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test";
  const names = "subjectAltName=DNS:ghe.invalid,IP:127.0.0.1";
  execFileSync("openssl", [...opensslArgs.split(" "), "-addext", names], { cwd: keys.path, stdio: "pipe" });
  await using task = await startTaskpackFixture({ script: [write("src/answer", "42\n"), done()] });
  using github = await startTlsProxy(task.github.serverUrl, keys.path);
  const versions = new Set<string>();
  using model = await startTlsProxy(task.model.url, keys.path, versions);

  // Only this proxy resolves ghe.invalid: it connects every tunnel to the GitHub emulator.
  const tunnels = new Set<string>();
  using proxy = await listenOnLoopback(
    createServer().on("connect", ({ url }, socket) => {
      tunnels.add(url!);
      const upstream = connect(github.port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
      for (const end of [socket, upstream]) end.on("error", () => undefined);
      socket.pipe(upstream).pipe(socket);
    }),
  );
  const caCertificatePath = join(keys.path, "cert.pem");
  const { exitCode, stdout } = await task.run({
    with: { "base-url": `https://127.0.0.1:${model.port}` },
    env: {
      GITHUB_SERVER_URL: "https://ghe.invalid",
      GITHUB_API_URL: "https://ghe.invalid/api/v3",
      https_proxy: `127.0.0.1:${proxy.port}`,
      no_proxy: "127.0.0.1",
      NODE_EXTRA_CA_CERTS: caCertificatePath,
      GIT_SSL_CAINFO: caCertificatePath,
    },
  });

  expect(exitCode, stdout).toBe(0);
  expect([...versions]).toEqual(["2.0"]);
  expect([...tunnels]).toEqual(["ghe.invalid:443"]);
  expect(task.github.pullRequests[0].comments).toHaveLength(1);
});
