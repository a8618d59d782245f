import { afterAll, afterEach, expect, it, vi } from "vitest";
import type { ReviewStep } from "../../src/core/plan.ts";
import type { ToolName } from "../../src/core/role.ts";
import { call, done } from "../helpers/model.ts";
import { createTaskStep } from "../helpers/plan.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, getToolResult, parseToolResults, runShell } from "./fixture.ts";

const container = await openShell({ "src/a.txt": "one two three", "README.md": "Hello" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());
afterEach(() => void vi.useRealTimers());

const tools: ToolName[] = ["read", "write", "edit", "codemode"];
const options = { shell, role: { tools } };
const createScriptCall = (code: string) => call("codemode", { code });
const runTool = (code: string) => getToolResult(createScriptCall(code), options);

it("shows the model only what the script prints and returns", async () => {
  await runShell(shell, "seq 50000 >/tmp/numbers");
  const code = `const all = await tools.read({path: "/tmp/numbers"}); text("Read."); return {lines: all.split("\\n").length - 1};`;
  expect(await runTool(code)).toBe('Read.\n{"lines":50000}');
  expect(await runTool(`text("x".repeat(1e6))`)).toContain("left out");
});

it("loses no edit when a script makes several at once", async () => {
  await runTool(`await Promise.all(["one", "two", "three"].map((oldText) =>
    tools.edit({path: "src/a.txt", edits: [{oldText, newText: oldText.toUpperCase()}]})))`);
  expect(await runShell(shell, "cat src/a.txt")).toBe("ONE TWO THREE");
});

it("validates nested calls against the scope, the role's tools and each tool's schema", async () => {
  expect(await runTool(`await tools.write({path: "README.md", content: "x"})`)).toContain(
    "outside the writable scope",
  );
  expect(await runTool(`await tools.bash({command: "echo x >README.md"})`)).toContain("The script failed");
  expect(await runTool(`await tools.codemode({code: "1"})`)).toContain("The script failed");
  expect(await runTool(`await tools.read()`)).toContain("The script failed");
  expect(await runShell(shell, "cat README.md")).toBe("Hello");
});

it("gives a reviewer's script no tool that writes", async () => {
  const review: ReviewStep = { ...createTaskStep("judge"), kind: "review", required: true, repairedBy: [] };
  const code = "return ALL_TOOLS.map(({name}) => name)";
  expect(await getToolResult(createScriptCall(code), { ...options, plan: { steps: [review] } })).toBe(
    '["read"]',
  );
});

it("exposes no host API", async () => {
  expect(await runTool("return [typeof process, typeof require, typeof fetch].join()")).toBe(
    "undefined,undefined,undefined",
  );
});

it("enforces a memory limit", async () => {
  expect(await runTool(`const all = []; for (;;) all.push(new Uint8Array(1e7));`)).toContain("out of memory");
});

it("enforces a timeout", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await using run = await startAgentFixture(
    [createScriptCall(`await tools.read({path: "."}); for (;;);`), done()],
    {
      ...options,
      role: { tools: ["codemode", "read"] },
    },
  );
  const outcome = run.runStep();
  await vi.waitUntil(() => run.logLines.includes("author: read ."), 20_000);
  await runShell(shell, "true");
  vi.advanceTimersByTime(120_000);
  expect(await outcome).toMatchObject({ status: "completed" });
  expect(parseToolResults(run.requests[1])[0]).toContain("timed out");
});
