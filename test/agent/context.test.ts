import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { joinWithinBytes, measureJsonBytes } from "../../src/agent/context/truncate.ts";
import { CONTEXT_LIMIT_NAMES } from "../../src/config/formats/controller/model.ts";
import type { CompactStep } from "../../src/core/plan.ts";
import { WIRE_APIS } from "../../src/core/role.ts";
import {
  bash,
  done,
  createHttpError,
  say,
  combineCalls,
  type ModelScript,
  type ScriptedTurn,
} from "../helpers/model.ts";
import type { ScriptedReply } from "../helpers/model-streams.ts";
import { createCheckStep, createPlan, createTaskStep } from "../helpers/plan.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, matchHaltedOutcome, isCompaction, parseToolResults } from "./fixture.ts";

const container = await openShell({ "src/a.txt": "a\n" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

/** 98,304 less the margin, the reserve and the output cap. */
const MAX_REQUEST_BYTES = 48_128;
const largeOutputCall = bash("seq 20000");
const budgets = { maxModelCalls: 1000, totalTokens: 100_000_000 };
/** Those of a controller config, the only format that can set the context bounds. */
const limitNames = { ...createPlan().limitNames, ...CONTEXT_LIMIT_NAMES };

function createCompactingScript(turns: ScriptedTurn[], notes: ScriptedTurn = say("The notes.")): ModelScript {
  const remainingTurns = [...turns];
  return (request) => (isCompaction(request) ? notes : remainingTurns.shift()!);
}

it.each(WIRE_APIS)("finishes 200 calls with large output within the bounds, over %s", async (api) => {
  const turns = Array.from({ length: 200 }, (_, index) => bash(`seq 20000; echo end of ${index}.`));
  const instructions = [{ id: "style", kind: "instruction" as const, text: "Keep this, word for word." }];
  const script = createCompactingScript([...turns, done()], say("Notes. ".repeat(500)));
  await using run = await startAgentFixture(script, {
    model: { api },
    shell,
    budgets,
    plan: { instructions },
  });

  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(Math.max(...run.requests.map(({ body }) => body.length))).toBeLessThanOrEqual(MAX_REQUEST_BYTES);
  for (const [index, { text }] of run.requests.filter((request) => !isCompaction(request)).entries()) {
    expect(text).toMatch(/Make the example work\..*Writable: src.*Keep this, word for word\./);
    if (index > 0) expect(text).toContain(`20000\\nend of ${index - 1}.`);
  }
  const compactionCount = run.requests.filter(isCompaction).length;
  expect(compactionCount).toBeLessThanOrEqual(100);
  expect(run.readRunFile("author.jsonl").match(/"type":"compaction"/g)).toHaveLength(compactionCount);
  expect(run.getUsage().modelCalls).toBe(201 + compactionCount);
});

it("divides the byte budget between the tool calls of one turn, by their serialized size", async () => {
  const controlCharacterCall = bash("head -c 50000 /dev/zero | tr '\\0' '\\1'");
  await using run = await startAgentFixture([combineCalls(...Array(20).fill(controlCharacterCall)), done()], {
    shell,
  });
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(parseToolResults(run.requests[1])).toHaveLength(20);
});

it("summarises a turn that is too large to keep", async () => {
  await using run = await startAgentFixture(
    createCompactingScript([combineCalls(...Array(150).fill(largeOutputCall)), done()]),
    {
      shell,
    },
  );
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(run.requests.map(isCompaction)).toEqual([false, true, false]);
  expect(run.requests[2]?.text).toContain("The notes.");
});

it("keeps the findings whole when a repair starts with a compaction", async () => {
  await using run = await startAgentFixture(
    createCompactingScript([largeOutputCall, largeOutputCall, largeOutputCall, done(), done()]),
    { shell },
  );
  await run.runStep();
  const text = "failure ".repeat(1800);
  await run.runStep({ trigger: { kind: "implementation", findings: [{ source: "t", reason: "r", text }] } });
  expect(run.requests.slice(4).map(isCompaction)).toEqual([true, false]);
  expect(run.requests[5]?.text).toContain(text);
});

it("continues from the truncated log if the model writes no summary", async () => {
  const script = createCompactingScript(
    [bash("echo early"), largeOutputCall, largeOutputCall, largeOutputCall, largeOutputCall, done()],
    { fault: "truncated" },
  );
  await using run = await startAgentFixture(script, { shell });
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(run.requests.at(-1)?.text).toMatch(/Your notes.*echo early/);
});

it("compacts when the provider rejects a request as too long", async () => {
  const tooLongError = createHttpError(400, "prompt is too long: 9000 tokens > 8000 maximum");
  await using run = await startAgentFixture(
    createCompactingScript([largeOutputCall, largeOutputCall, tooLongError, done()]),
    { shell },
  );
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(run.requests.map(isCompaction)).toEqual([false, false, false, true, false]);
});

it("counts a compaction against maxModelCalls", async () => {
  await using run = await startAgentFixture(
    createCompactingScript([
      largeOutputCall,
      largeOutputCall,
      largeOutputCall,
      largeOutputCall,
      largeOutputCall,
    ]),
    {
      shell,
      budgets: { maxModelCalls: 6 },
    },
  );
  expect(await run.runStep()).toMatchObject(matchHaltedOutcome("BUDGET_EXHAUSTED"));
  expect(run.requests.map(isCompaction)).toEqual([false, false, false, false, true, false]);
});

it("compacts without a model call when only the submission call is left", async () => {
  await using run = await startAgentFixture(
    createCompactingScript([largeOutputCall, largeOutputCall, largeOutputCall, largeOutputCall, done()]),
    {
      shell,
      budgets: { maxModelCalls: 5 },
    },
  );
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  expect(run.requests.filter(isCompaction)).toEqual([]);
});

it.each(WIRE_APIS)("replays no signed reasoning from before a compaction, over %s", async (api) => {
  const addSignedReasoning = (turn: ScriptedReply): ScriptedReply => ({
    ...turn,
    thinking: "Pondering",
    isSigned: true,
  });
  const tooLongError = createHttpError(400, "prompt is too long: 9000 tokens > 8000 maximum");
  const turns = [
    addSignedReasoning(largeOutputCall),
    addSignedReasoning(largeOutputCall),
    addSignedReasoning(bash("expr 6000 + 7")),
    tooLongError,
    addSignedReasoning(bash("true")),
    done(),
    done(),
  ];
  await using run = await startAgentFixture(createCompactingScript(turns), {
    shell,
    model: { api, reasoning: true },
  });
  await run.runStep();
  await run.runStep({ trigger: { kind: "implementation", findings: [] } });

  const requests = run.requests.filter((request) => !isCompaction(request));
  const signatureCounts = requests.map(({ text }) => text.match(/"signed"|"sealed"/g)?.length ?? 0);
  expect(signatureCounts).toEqual([0, 1, 2, 3, 0, 1, 1]);
  expect(requests[4]?.text).toContain("6007");
});

it.each(["proven_bound", "estimated_guard"] as const)(
  "enforces maxRequestBytes exactly in %s",
  async (mode) => {
    await using probe = await startAgentFixture([done()]);
    await probe.runStep();
    const bytes = probe.requests[0]!.body.length;
    await using withinLimit = await startAgentFixture([done()], {
      context: { mode, maxRequestBytes: bytes },
    });
    expect(await withinLimit.runStep()).toMatchObject({ status: "completed" });
    await using overLimit = await startAgentFixture([done()], {
      context: { mode, maxRequestBytes: bytes - 1 },
      plan: { limitNames },
    });
    expect(await overLimit.runStep()).toMatchObject(
      matchHaltedOutcome("CONTEXT_LIMIT", "raise context.maxRequestBytes"),
    );
  },
);

it("names the limit to raise when the fixed prompt cannot fit", async () => {
  await using run = await startAgentFixture([done()], {
    plan: { goal: "x".repeat(MAX_REQUEST_BYTES), limitNames },
  });
  expect(await run.runStep()).toMatchObject(
    matchHaltedOutcome("CONTEXT_LIMIT", `limit is ${MAX_REQUEST_BYTES}.*workingWindowCeiling`),
  );
  await using small = await startAgentFixture([done()], {
    model: { contextWindow: 32_768 },
    plan: { limitNames },
  });
  expect(await small.runStep()).toMatchObject(matchHaltedOutcome("CONTEXT_LIMIT", "estimated_guard"));
  expect([...run.requests, ...small.requests]).toEqual([]);
});

it.each([
  [{ context: { maxRequestBytes: 100 } }, /limit is 100 bytes\. Shorten the goal, prompt or instructions\.$/],
  [{ model: { contextWindow: 32_768 } }, /context window is above 32768 tokens\.$/],
])("names no context bound that the config format cannot set, with %j", async (options, message) => {
  await using run = await startAgentFixture([done()], options);
  expect(await run.runStep()).toMatchObject(matchHaltedOutcome("CONTEXT_LIMIT", message));
});

it.each([
  [4, 30_000, 48_000],
  [1, 10_000, 30_000],
])(
  "estimates the window from reported usage of %i bytes a token",
  async (bytesPerToken, minBytes, maxBytes) => {
    const turns = [largeOutputCall, largeOutputCall, largeOutputCall, largeOutputCall, done()];
    await using run = await startAgentFixture(
      (request) => ({
        ...(isCompaction(request) ? say("Notes.") : turns.shift()),
        usage: { input: Math.ceil(request.body.length / bytesPerToken), output: 9 },
      }),
      { shell, model: { contextWindow: 80_000 }, context: { mode: "estimated_guard" } },
    );
    expect(await run.runStep()).toMatchObject({ status: "completed" });
    const largest = Math.max(...run.requests.map(({ body }) => body.length));
    expect(largest).toBeGreaterThan(minBytes);
    expect(largest).toBeLessThan(maxBytes);
  },
);

it("summarises a compact step's ancestors, whose repairs continue from the summary", async () => {
  const base = { dependsOn: ["scope"], phase: null, runtimeId: "default", roleId: "builder" };
  const compactStep: CompactStep = { kind: "compact", id: "squeeze", ...base };
  const steps = [
    createTaskStep("author"),
    createTaskStep("other"),
    createCheckStep("scope", { kind: "scope" }),
    compactStep,
  ];
  await using run = await startAgentFixture(
    createCompactingScript([bash("echo detail"), done(), done("Other."), done()]),
    {
      shell,
      plan: { steps },
    },
  );
  await run.runStep();
  await run.runStep({ step: createTaskStep("other") });

  const summarised = { status: "completed", summary: "author: The notes." };
  expect(await run.runStep({ step: compactStep, shell: null })).toEqual(summarised);
  expect(await run.runStep({ step: compactStep, shell: null })).toEqual(summarised);
  expect(run.requests.filter(isCompaction).map(({ text }) => text.includes("echo detail"))).toEqual([true]);

  await run.runStep({ trigger: { kind: "implementation", findings: [] } });
  expect(run.requests.at(-1)?.text).toMatch(/Make the example work.*The notes\./);
  expect(run.requests.at(-1)?.text).not.toContain("echo detail");
});

it("truncates any strings to the byte limit", async () => {
  const texts = fc.array(fc.string({ unit: "binary", maxLength: 500, size: "max" }), { maxLength: 30 });
  const property = fc.property(texts, fc.integer({ min: 64, max: 5000 }), (texts, bytes) => {
    const truncated = joinWithinBytes(texts, bytes);
    return measureJsonBytes(truncated) <= bytes && truncated.isWellFormed();
  });
  await fc.assert(property, { seed: 1 });
});
