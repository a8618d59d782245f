import { afterAll, beforeEach, describe, expect, it } from "vitest";
import type { StepTrigger } from "../../src/core/outcome.ts";
import type { ReviewStep } from "../../src/core/plan.ts";
import { bash, done, say, write, type RecordedModelRequest } from "../helpers/model.ts";
import { createCheckStep, createTaskStep } from "../helpers/plan.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, matchHaltedOutcome, parseToolResults, runShell } from "./fixture.ts";

const container = await openShell({ "src/a.txt": "a\n" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

const review: ReviewStep = { ...createTaskStep("judge"), kind: "review", required: true, repairedBy: [] };
const createRepairTrigger = (text: string): StepTrigger => ({
  kind: "implementation",
  findings: [{ source: "tests", reason: "exit_1", text }],
});
const parseRequestBody = (request: RecordedModelRequest | undefined) => JSON.parse(request?.text ?? "");

it("tells the model its goal, scope, checks, instructions, phase and inputs", async () => {
  const jsonCheck = {
    kind: "json-artifact" as const,
    path: "m.json",
    required: ["name"],
    equals: { schema: 1 },
  };
  await using run = await startAgentFixture([done()], {
    plan: {
      scope: {
        writable: ["lib/**"],
        protected: ["lib/policy"],
        guardsCommands: false,
        guardsInlineTests: false,
      },
      instructions: [{ id: "style", kind: "instruction", text: "Use tabs." }],
      phases: [{ id: "build", guideline: "Small steps.", after: [] }],
      steps: [
        createTaskStep("author", { phase: "build" }),
        createCheckStep("manifest", jsonCheck, { required: false }),
      ],
    },
  });
  await run.runStep({ inputs: [{ stepId: "survey", summary: "Three files matter." }] });
  const prompt = parseRequestBody(run.requests[0]).messages.map(
    ({ content }: { content: string }) => content,
  );
  for (const part of [
    "Make the example work.",
    "lib/**",
    "lib/policy",
    ".loopwright",
    "revision: v1",
    "Use tabs.",
    'manifest (advisory): m.json is a JSON object, with keys name, including {"schema":1}',
    "Do author.",
    "Small steps.",
    "Three files matter.",
  ]) {
    expect(prompt.join()).toContain(part);
  }
});

describe("a submission", () => {
  it.each([
    ['```json\n{"status": "no_change", "summary": "A } or \\"{\\""}\n```', "no_change", 'A } or "{"'],
    [
      'Like {"status": so}. {"status":"failed","summary":"x"} No: {"summary":"y","status":"blocked"}.',
      "blocked",
      "y",
    ],
    ['{"status":"completed","summary":"two\nlines"}', "completed", "two\nlines"],
    ['{"version":1,"status":"completed","checks":[{"status":"failed"}],"reason":null}', "completed", ""],
    ['{"version":1,"status":"failed","checks":[],"reason":"No way."}', "failed", "No way."],
  ])("is read from %j", async (text, status, summary) => {
    await using run = await startAgentFixture([say(text)]);
    expect(await run.runStep()).toEqual({ status, summary });
  });

  it.each([
    ["All done!", "no valid JSON object"],
    ["", "no valid JSON object"],
    ['{"status":"completed","summary":"unclosed', "no valid JSON object"],
    ['{"verdict":"pass","summary":"Not a review."}', "no valid JSON object"],
    ['{"status":"done","summary":"x"}', '"status" must be one of'],
    ['{"status":"completed"}', '"summary" must be a string'],
  ])("is malformed in %j", async (text, problem) => {
    await using run = await startAgentFixture(() => say(text));
    expect(await run.runStep()).toEqual({ status: "malformed", problem: expect.stringContaining(problem) });
  });
});

describe("a submission file", () => {
  const options = { shell, plan: { submissionPath: "out/result.json" } };
  const submit = write("out/result.json", done("From the file.").text!);
  beforeEach(async () => void (await runShell(shell, "rm -rf out")));

  it.each([say("See the file."), say(""), done("From the file.")])(
    "may be written outside the scope",
    async (lastReply) => {
      await using run = await startAgentFixture([submit, lastReply], options);
      expect(await run.runStep()).toEqual({ status: "completed", summary: "From the file." });
    },
  );

  it("is ambiguous if the last message differs", async () => {
    await using run = await startAgentFixture([submit, done("From the file.", "failed")], options);
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("SUBMISSION_AMBIGUOUS", "out/result.json"));
  });

  it("is named when it cannot be read", async () => {
    await using run = await startAgentFixture([write("out/result.json", "{"), say("See the file.")], options);
    expect(await run.runStep()).toEqual({
      status: "malformed",
      problem: expect.stringContaining("out/result.json"),
    });
  });

  it("is ignored if it predates the step", async () => {
    await runShell(shell, `mkdir out; echo '${done("Stale.").text}' >out/result.json`);
    await using run = await startAgentFixture([done("New.")], options);
    expect(await run.runStep()).toEqual({ status: "completed", summary: "New." });
  });
});

describe("a repair", () => {
  it("continues the conversation with the head and tail of the findings", async () => {
    await using run = await startAgentFixture([bash("echo first"), done("One."), done("Two.")], { shell });
    await run.runStep();
    const transcriptBefore = run.readRunFile("author.jsonl");
    const outcome = await run.runStep({
      trigger: createRepairTrigger(`HEAD${"\x1b[31m.".repeat(500_000)}TAIL`),
    });

    expect(outcome).toEqual({ status: "completed", summary: "Two." });
    const earlierMessages = parseRequestBody(run.requests[1]).messages;
    const { messages } = parseRequestBody(run.requests[2]);
    expect(messages.slice(0, earlierMessages.length)).toEqual(earlierMessages);
    expect(messages.at(-1).content).toMatch(/new container.*tests \(exit_1\)\nHEAD.*left out.*TAIL$/s);
    expect(run.readRunFile("author.jsonl").startsWith(transcriptBefore)).toBe(true);
  });

  it("starts a new conversation if onRepair is fresh", async () => {
    const steps = [createTaskStep("author", { onRepair: "fresh" })];
    await using run = await startAgentFixture([done("First try."), done()], { plan: { steps } });
    await run.runStep();
    await run.runStep({ trigger: createRepairTrigger("2 tests failed") });
    expect(run.requests[1]?.text).toMatch(/Do author.*2 tests failed/);
    expect(run.requests[1]?.text).not.toContain("First try.");
  });

  it("of the format keeps the tools declared, blocks their calls, and limits the turn count", async () => {
    await using run = await startAgentFixture(
      (_, index) => (index === 0 ? say('Done! {"status":') : bash("touch src/b")),
      {
        shell,
      },
    );
    await run.runStep();
    const outcome = await run.runStep({ trigger: { kind: "format", problem: "No object." }, shell: null });

    expect(outcome).toMatchObject({ status: "malformed" });
    expect(run.requests).toHaveLength(3);
    expect(run.requests[1]?.text).toMatch(/Done!.*No object\./);
    expect(parseRequestBody(run.requests[1]).tools).toEqual(parseRequestBody(run.requests[0]).tools);
    expect(parseToolResults(run.requests[2])).toEqual([expect.stringContaining("Tools are off")]);
  });
});

describe("a review", () => {
  it("sees a bounded diff, and has no tool that writes", async () => {
    await using run = await startAgentFixture([write("src/a.txt", "b"), done("Wrong.", "failed")], { shell });
    const outcome = await run.runStep({
      step: review,
      diff: `diff --git\n${"+line\n".repeat(100_000)}+last`,
    });

    expect(outcome).toEqual({ status: "failed", summary: "Wrong." });
    expect(run.requests[0]?.text).toMatch(/diff --git.*left out.*\+last/);
    expect(parseToolResults(run.requests[1])).toEqual(['There is no tool "write". You have: read, bash.']);
  });

  it.each([
    ["pass", "completed"],
    ["rework", "failed"],
    ["fail", "failed"],
    ["human", "blocked"],
  ])("may give the verdict %s", async (verdict, status) => {
    const findings = [
      { title: "Off by one", severity: "high", evidence: "i <= n", path: "src/a.txt", line: 3 },
    ];
    await using run = await startAgentFixture([say(JSON.stringify({ verdict, summary: "Seen.", findings }))]);
    expect(await run.runStep({ step: review, diff: "" })).toEqual({
      status,
      summary: "Seen.\n- high: src/a.txt:3: Off by one: i <= n",
    });
  });
});
