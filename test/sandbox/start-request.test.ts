import { expect, it, vi } from "vitest";
import { createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

it("calls onStartRequested once, while its own container starts", async () => {
  using repository = createRepository({ a: "1" });
  await using fixture = await openContainerRunner(repository.path);
  await using sessions = new AsyncDisposableStack();
  const onStartRequested = vi.fn();

  sessions.use(await fixture.containerRunner.openSession(fixture.store.base, { onStartRequested }));
  expect(onStartRequested).toHaveBeenCalledOnce();
  sessions.use(await fixture.containerRunner.openSession(fixture.store.base));
  expect(onStartRequested).toHaveBeenCalledOnce();
});
