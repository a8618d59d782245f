import { expect, it } from "vitest";
import { createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

/** How long Docker waits between SIGTERM and SIGKILL. */
const DOCKER_STOP_TIMEOUT_MS = 10_000;

it("ends a step without waiting for a main process or a child that ignores SIGTERM", async () => {
  using repository = createRepository({ a: "1" });
  await using fixture = await openContainerRunner(repository.path);
  const session = await fixture.containerRunner.openSession(fixture.store.base);
  const script = "(trap '' TERM HUP; sleep 1000) >/dev/null 2>&1 & kill -TERM 1; sleep 0.1; echo alive";
  const { output } = await session.shell.run(script, {
    timeoutMs: 60_000,
    signal: new AbortController().signal,
  });

  const start = performance.now();
  await session.stopAndSnapshot(null);
  await session[Symbol.asyncDispose]();
  await fixture[Symbol.asyncDispose]();
  expect(performance.now() - start).toBeLessThan(DOCKER_STOP_TIMEOUT_MS);
  expect(output.toString()).toBe("alive\n");
});
