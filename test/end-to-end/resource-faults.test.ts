import { describe, expect, it } from "vitest";
import { createCommandCheck, startTaskpackFixture } from "../helpers/taskpack.ts";

const ALLOCATE_MEMORY = "tail /dev/zero";
const OOM_MESSAGE = /ran out of memory\. The limit is 64 MiB \(`sandbox\.memoryMb`/;

async function verifyBase(spec: object) {
  await using fixture = await startTaskpackFixture({
    script: [],
    spec: { sandbox: { memoryMb: 64 }, ...spec },
  });
  return JSON.parse((await fixture.cli(["verify", "--base", "HEAD", "--json"])).stdout);
}

describe("an out-of-memory kill", () => {
  it("is reported for a check", async () => {
    const result = await verifyBase({
      verification: { localChecks: [createCommandCheck("tests", ALLOCATE_MEMORY)] },
    });
    expect(result.diagnostics[0].message).toMatch(OOM_MESSAGE);
  });

  it("is reported for setup", async () => {
    const result = await verifyBase({ setup: { run: ALLOCATE_MEMORY } });
    expect(result.diagnostics[0].message).toMatch(OOM_MESSAGE);
  });
});

it("prints an uncaught error with a stack trace and without credentials", async () => {
  await using fixture = await startTaskpackFixture({ script: () => new Promise(() => {}) });
  const preload = `const { write } = process.stderr;
    process.stderr.write = function (text, ...rest) {
      if (String(text).includes("Checkout and sandbox")) setImmediate(() => { throw new Error(process.env.ZAI_API_KEY); });
      return write.call(this, text, ...rest);
    };`;
  const { stderr } = await fixture.cli(["run", "--no-publish", "--base-url", fixture.model.url], {
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}`,
    TMPDIR: fixture.action,
  });
  expect(stderr).toMatch(/INTERNAL_ERROR\n.*Error: \[redacted\]\n +at /s);
});
