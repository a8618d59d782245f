import { writeFile } from "node:fs/promises";
import { constants } from "node:os";
import { describe, expect, it } from "vitest";
import { toDiagnostic, findDiskFullLine, DiagnosticError } from "../../src/core/diagnostic.ts";
import { isFinalHalt } from "../../src/engine/state/replay.ts";
import { buildDiagnosticBlocks, formatDiagnostics } from "../../src/report/diagnostics.ts";
import { runHostTool } from "../../src/sandbox/host-tool.ts";

const writeToFullDevice = () => writeFile("/dev/full", "x").catch((error: unknown) => error);

describe("a full disk", () => {
  it("is reported when Node reports it", async () => {
    expect(toDiagnostic(await writeToFullDevice()).code).toBe("DISK_FULL");
  });

  it("is reported when it is the cause of another error", async () => {
    const error = new Error("Could not save.", { cause: await writeToFullDevice() });
    expect(toDiagnostic(error).code).toBe("DISK_FULL");
  });

  it("is reported when a quota is exceeded", () => {
    const error = Object.assign(new Error("write"), { code: "UNKNOWN", errno: -constants.errno.EDQUOT });
    expect(toDiagnostic(error).code).toBe("DISK_FULL");
  });

  it("is reported when git reports it", async () => {
    const error = await runHostTool("sh", ["-c", "git version >/dev/full"]).catch((error: unknown) => error);
    expect(toDiagnostic(error).code).toBe("DISK_FULL");
  });

  it("does not prevent a resume", async () => {
    expect(isFinalHalt(toDiagnostic(await writeToFullDevice()))).toBe(false);
  });

  it.each([
    "remote: fatal: write error: No space left on device",
    "fatal: pathspec 'a: No space left on device' did not match any files",
  ])("is not inferred from %j", (line) => {
    expect(findDiskFullLine(line)).toBeUndefined();
  });
});

describe("an internal error", () => {
  const diagnostic = toDiagnostic(new Error("outer", { cause: new TypeError("inner") }));

  it("has its cause in the message", () => {
    expect(diagnostic.message).toMatch(/^outer: inner\n/);
  });

  it("has both stack traces in the log", () => {
    expect(formatDiagnostics([diagnostic])).toMatch(
      /Error: outer\n +at .*Caused by: TypeError: inner\n +at /s,
    );
  });

  it("has no stack trace in a report", () => {
    expect(JSON.stringify(buildDiagnosticBlocks([diagnostic]))).not.toContain("diagnostic.test.ts");
  });

  it("may have a circular cause", () => {
    const error = new Error("circular");
    error.cause = error;
    expect(toDiagnostic(error).message).toMatch(/^circular\n/);
  });

  it("does not hide the known error that it suppressed", () => {
    const error = new SuppressedError(new Error("disposal"), new DiagnosticError("DEADLINE", "Expired."));
    expect(toDiagnostic(error).code).toBe("DEADLINE");
  });
});
