import { tmpdir } from "node:os";
import { describe, it } from "vitest";
import { toDiagnostic } from "../../src/core/diagnostic.ts";
import { cleanUpScratch } from "../../src/sandbox/cleanup.ts";
import { watchCommand } from "../../src/sandbox/command.ts";
import { removeContainers } from "../../src/sandbox/container-cleanup.ts";
import { buildShellArgs, Sandbox } from "../../src/sandbox/sandbox.ts";
import { createScratch, removeScratch } from "../../src/sandbox/scratch.ts";
import { chownToSandboxUser } from "../../src/sandbox/user.ts";
import { createDockerState } from "../../src/sandbox/docker-state.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { OverlayLayer } from "../../src/workspace/overlay/layer.ts";
import { startEngineProxy } from "../helpers/engine-proxy.ts";
import { DOCKER_SOCKET, createRuntime } from "../helpers/plan.ts";
import { writeFiles } from "../helpers/temp-directory.ts";

/** A sandbox behind a proxy. Its deadline has passed, so the short timeouts apply. */
async function openSandbox(stopPattern?: RegExp, memoryMiB = 512) {
  await using stack = new AsyncDisposableStack();
  const proxy = stack.use(await startEngineProxy(stopPattern));
  const dockerState = createDockerState();
  const scratch = stack.adopt(await createScratch(tmpdir()), async (path) => {
    await removeContainers(DOCKER_SOCKET, path, dockerState);
    writeFiles(path, { engines: DOCKER_SOCKET });
    await removeScratch(path);
  });
  const deadline = new AbortController();
  const host = { scratch, env: process.env, privateDirectories: [], dockerState, signal: deadline.signal };
  const sandbox = await Sandbox.prepare(createRuntime({ dockerSocket: proxy.socket, memoryMiB }), host);
  deadline.abort();
  const lower = await OverlayLayer.create(scratch);
  const upper = await OverlayLayer.create(scratch);
  await Promise.all([chownToSandboxUser(lower.root), chownToSandboxUser(upper.root)]);
  const resources = stack.move();
  return {
    proxy,
    scratch,
    dockerState,
    async runLine(line: string, { timeoutMs = 60_000, onLine = () => {} } = {}) {
      const overlay = { lower: [lower.root], upper: upper.root };
      const container = await sandbox.startContainer({ overlay, args: buildShellArgs(line), network: false });
      const { signal } = new AbortController();
      return watchCommand(container, { timeoutMs, signal, vault: new CredentialVault(), onLine });
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

const getFailure = (promise: Promise<unknown>) => promise.then(() => null, toDiagnostic);

describe.concurrent("an engine that stops answering", () => {
  it.for(["create", "attach", "start", "kill", "wait", "json"])(
    "is named when it stops at the container's %s call",
    async (endpoint, { expect }) => {
      await using sandbox = await openSandbox(new RegExp(`^\\w+ /containers/(\\w+/)?${endpoint}`));
      const failure = await getFailure(sandbox.runLine("sleep 600", { timeoutMs: 100 }));
      expect(failure?.message).toMatch(/Docker engine .* stopped answering/);
    },
  );

  it("blocks the run when it stops during a command", async ({ expect }) => {
    await using sandbox = await openSandbox();
    const failure = await getFailure(sandbox.runLine("seq 9999; sleep 600", { onLine: sandbox.proxy.stop }));
    expect(failure?.code).toBe("SANDBOX_UNAVAILABLE");
  });

  it("is named when it exits during a command", async ({ expect }) => {
    await using sandbox = await openSandbox();
    const failure = await getFailure(sandbox.runLine("seq 9999; sleep 600", { onLine: sandbox.proxy.close }));
    expect(failure?.message).toMatch(/Docker engine .* stopped answering/);
  });

  it("ends the clean-up with a warning", async ({ expect }) => {
    await using sandbox = await openSandbox(/^DELETE /);
    await sandbox.runLine("true");
    const [warning] = await cleanUpScratch(sandbox.scratch, { dockerState: sandbox.dockerState });
    expect(warning?.message).toMatch(/Docker engine .* stopped answering/);
  });
});

describe("a check or setup line", () => {
  it("may be 200 kB long", async ({ expect }) => {
    await using sandbox = await openSandbox();
    const { output } = await sandbox.runLine(`echo $#; wc -c <<'END'\n${"😀'$x\\\n".repeat(25_000)}END`);
    expect(output).toBe("0\n225000\n");
  });

  it("stops at its first failure when it is 200 kB long", async ({ expect }) => {
    await using sandbox = await openSandbox();
    const { exitCode } = await sandbox.runLine(`# ${"x".repeat(200_000)}\n(exit 3) | cat\ntrue`);
    expect(exitCode).toBe(3);
  });

  it("has the memory limit named after an out-of-memory kill", async ({ expect }) => {
    await using sandbox = await openSandbox(undefined, 64);
    expect((await sandbox.runLine("tail /dev/zero")).oomMessage).toMatch(/64 MiB.*sandbox\.memoryMb/);
  });
});
