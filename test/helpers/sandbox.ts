import { tmpdir } from "node:os";
import { DEFAULT_CHECKOUT } from "../../src/core/plan.ts";
import type { Runtime } from "../../src/core/runtime.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { createScratch, removeScratch } from "../../src/sandbox/scratch.ts";
import { createDockerState } from "../../src/sandbox/docker-state.ts";
import { CredentialVault, getSetupCredentialRef } from "../../src/vault/vault.ts";
import { RepositoryClone } from "../../src/workspace/clone.ts";
import { createLocalSource } from "../../src/workspace/sources/local.ts";
import { ContainerRunner } from "../../src/workspace/container-runner.ts";
import { createRuntime as defaultRuntime } from "./plan.ts";
import { createRepository } from "./repository.ts";

/** Checks out the repository at `path`, and opens a ContainerRunner on real containers. */
export async function openContainerRunner(
  path: string,
  overrides: Partial<Runtime> = {},
  env = process.env,
  setupCredentials: Record<string, string> = {},
) {
  await using stack = new AsyncDisposableStack();
  const { signal } = new AbortController();
  const runtime = defaultRuntime({ setupCredentials: Object.keys(setupCredentials), ...overrides });
  const scratch = stack.adopt(await createScratch(tmpdir()), removeScratch);
  const clone = await RepositoryClone.create(scratch, createLocalSource(path, process.env, signal));
  const checkout = await clone.checkOut("HEAD", null, DEFAULT_CHECKOUT, signal);
  const sandbox = stack.use(
    await Sandbox.prepare(runtime, {
      scratch,
      env,
      privateDirectories: [path, env.HOME ?? path],
      dockerState: createDockerState(),
      signal,
    }),
  );
  const lines: string[] = [];
  const progress = { startSection: () => {}, logLine: (line: string) => void lines.push(line) };
  const vault = new CredentialVault();
  for (const [name, secret] of Object.entries(setupCredentials))
    vault.bindCredential(getSetupCredentialRef(name), "setup", secret);
  const containerRunner = new ContainerRunner({
    runtime,
    sandbox,
    checkout,
    scratch,
    vault,
    progress,
    signal,
  });
  await containerRunner.runSetup();

  const { store } = checkout;
  const resources = stack.move();
  return {
    containerRunner: containerRunner,
    store,
    vault,
    lines,
    /** Runs `script` as an agent would, and returns its exit code, output and snapshot. */
    async runAgentScript(script: string, start = store.base) {
      await using session = await containerRunner.openSession(start);
      const { exitCode, output } = await session.shell.run(script, { timeoutMs: 60_000, signal });
      return { exitCode, output: output.toString(), ...(await session.stopAndSnapshot(null)) };
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Opens the shell of a real container, on a repository with `files`. */
export async function openShell(files: Record<string, string | Buffer>, overrides: Partial<Runtime> = {}) {
  await using stack = new AsyncDisposableStack();
  const fixture = stack.use(await openContainerRunner(stack.use(createRepository(files)).path, overrides));
  const { shell } = stack.use(await fixture.containerRunner.openSession(fixture.store.base));
  const resources = stack.move();
  return { shell, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}
