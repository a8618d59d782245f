import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { buildCreateScript, buildOverwriteScript } from "../../src/agent/tools/write-script.ts";
import { openShell } from "../helpers/sandbox.ts";
import { runShell } from "./fixture.ts";

const container = await openShell({ a: "1" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

// /output is a small tmpfs, so it can be filled without privileges.
const PATH = "/output/file";
const LARGE_CONTENT = Buffer.alloc(200_000, "x");

await runShell(shell, `touch ${PATH}; head -c 20000 /dev/zero >/output/spare; cat /dev/zero >/output/filler`);
await runShell(shell, "rm /output/spare");
beforeEach(() => runShell(shell, `printf 'old\\377' >${PATH}`));

describe.each([
  ["a full disk", ""],
  ["a file size limit", "ulimit -f 8\n"],
  ["a full disk, in an image without dd", "command() { false; }\n"],
  ["a full disk, where base64 ignores write errors", 'base64() { command base64 "$@"; true; }\n'],
])("a write that fails on %s", (_, preamble) => {
  it("leaves the file's content unchanged", async () => {
    await runShell(shell, preamble + buildOverwriteScript(PATH, LARGE_CONTENT));
    expect(await runShell(shell, `cat ${PATH}`)).toBe("old\xff");
  });

  it("leaves no new file or directory", async () => {
    await runShell(shell, preamble + buildCreateScript("/output/new/nested/file", "/output", LARGE_CONTENT));
    expect(await runShell(shell, "ls /output")).toBe("file\nfiller\n");
  });
});

it("names the cause of a failed write", async () => {
  expect(await runShell(shell, buildOverwriteScript(PATH, LARGE_CONTENT))).toMatch(
    /No space left on device.*Nothing was changed\.$/s,
  );
});
