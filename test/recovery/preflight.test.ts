import { expect, it } from "vitest";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { startRecoveryFixture } from "./recovery-fixture.ts";

it("stops before any model call with a rotated signing secret, and can be resumed", async () => {
  await using fixture = await startRecoveryFixture();
  const result = await fixture.cli("run", [], { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() });

  expect(result.exitCode).toBe(4);
  expect(result.diagnostics[0].message).toContain("Give it the same signing secret");
  expect(result.next).toBe("resume");
  expect(fixture.model.requests).toEqual([]);
  expect((await fixture.cli("resume")).status).toBe("completed");
});

it("completes in a re-run of a job that stopped at the preflight", async () => {
  await using fixture = await startRecoveryFixture();
  const env = { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() };

  expect((await fixture.runJob(1, 1, { env })).status).toBe("failed");
  expect(fixture.model.requests).toEqual([]);
  expect((await fixture.runJob(1, 2)).status).toBe("completed");
});

it("stops before any model call if a required gate is down", async () => {
  await using fixture = await startRecoveryFixture({ managedCheck: "true" });
  await fixture.toGate[Symbol.asyncDispose]();
  const result = await fixture.cli("run");

  expect(result.status).toBe("blocked");
  expect(result.diagnostics[0].message).toContain('gate "smoke" could not be reached');
  expect(result.next).toBe("resume");
  expect(fixture.model.requests).toEqual([]);
});

it("publishes through an endpoint that fails on the preflight lookup", async () => {
  await using fixture = await startRecoveryFixture();
  fixture.toEndpoint.preflight.faults.set(1, "500 before");
  expect((await fixture.cli("run")).status).toBe("completed");
});
