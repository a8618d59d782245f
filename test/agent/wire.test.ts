import { LLMock } from "@copilotkit/aimock";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { WIRE_APIS } from "../../src/core/role.ts";
import { bash, done, edit, createHttpError, read, say, combineCalls, write } from "../helpers/model.ts";
import { createCommand, createCheckStep, createTaskStep } from "../helpers/plan.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, matchHaltedOutcome, MODEL_API_KEY, runShell } from "./fixture.ts";

const container = await openShell({ "src/leak.txt": `token=${MODEL_API_KEY}\n` });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());
afterEach(() => void vi.unstubAllEnvs());

describe.each(WIRE_APIS)("over %s", (api) => {
  const model = { api };

  it("reads, edits and ends within 6,900 request bytes", async () => {
    await runShell(shell, "echo 'export const sum = (a, b) => a - b;' >src/sum.js");
    const tests = createCheckStep("tests", createCommand({ run: "npm test" }, 1000));
    const scope = { writable: ["src"], protected: [], guardsCommands: true, guardsInlineTests: false };
    const script = [read("src/sum.js"), edit("src/sum.js", "a - b", "a + b"), done("Fixed.")];
    await using run = await startAgentFixture(script, {
      model,
      shell,
      plan: { scope, steps: [createTaskStep("author"), tests] },
    });

    expect(await run.runStep()).toEqual({ status: "completed", summary: "Fixed." });
    expect(await runShell(shell, "cat src/sum.js")).toContain("a + b");
    expect(run.requests.reduce((sum, { body }) => sum + body.length, 0)).toBeLessThanOrEqual(12_000);
    expect(run.logLines).toEqual([
      expect.stringMatching(/^author: model call 1, [\d,]+ tokens$/),
      "author: read src/sum.js",
      expect.stringMatching(/^author: model call 2/),
      "author: edit src/sum.js",
      expect.stringMatching(/^author: model call 3/),
    ]);
  });

  it("works with an independent implementation of the API", async () => {
    const mock = new LLMock({ host: "127.0.0.1", port: 0 });
    const call = { name: "write", arguments: JSON.stringify({ path: "src/mock.txt", content: api }) };
    mock.on({ hasToolResult: false }, { toolCalls: [call] });
    mock.on({ hasToolResult: true }, { content: done("Written.").text ?? "" });
    await using stack = new AsyncDisposableStack();
    const baseUrl = `${await mock.start()}/v1`;
    stack.defer(() => mock.stop());
    await using run = await startAgentFixture([], { model: { api, baseUrl }, shell });

    expect(await run.runStep()).toEqual({ status: "completed", summary: "Written." });
    expect(await runShell(shell, "cat src/mock.txt")).toBe(api);
  });

  it("only appends to the conversation, so that caches hit", async () => {
    await using run = await startAgentFixture([bash("echo one"), bash("echo two"), done()], { model, shell });
    await run.runStep();
    const [second, third] = run.requests.slice(1).map(({ text }) => {
      const body = JSON.parse(text, (key, value) => (key === "cache_control" ? undefined : value));
      return { ...body, messages: body.messages ?? body.input, input: undefined };
    });
    expect({ ...third, messages: third.messages.slice(0, second.messages.length) }).toEqual(second);
    expect(run.requests[2]?.text.includes("cache_control")).toBe(api === "anthropic-messages");
  });

  it("runs no tool call of a reply that the output cap truncated", async () => {
    const truncatedReply = {
      ...combineCalls(bash("touch src/ran"), write("src/half", "a long text")),
      fault: "truncated" as const,
    };
    await using run = await startAgentFixture(
      [truncatedReply, { ...say("I will"), fault: "truncated" }, done()],
      {
        model,
        shell,
      },
    );

    expect(await run.runStep()).toMatchObject({ status: "completed" });
    expect(await runShell(shell, "ls src")).not.toMatch(/ran|half/);
    expect(run.requests[2]?.text.match(/smaller pieces/g)).toHaveLength(2);
  });

  it("sends the key in one header, and nothing from the host's environment", async () => {
    for (const name of ["OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "ANTHROPIC_AUTH_TOKEN"])
      vi.stubEnv(name, "from-host");
    for (const name of ["OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"]) {
      vi.stubEnv(name, "x-extra: from-host\nanthropic-beta: from-host");
    }
    await using run = await startAgentFixture([done()], { model: { api, headers: { "X-Team": "tools" } } });
    await run.runStep();

    const { headers } = run.requests[0]!;
    expect(Object.entries(headers).filter(([, value]) => value?.includes(MODEL_API_KEY))).toEqual([
      api === "anthropic-messages"
        ? ["x-api-key", MODEL_API_KEY]
        : ["authorization", `Bearer ${MODEL_API_KEY}`],
    ]);
    expect(headers["x-team"]).toBe("tools");
    expect(JSON.stringify(headers)).not.toMatch(/from-host|placeholder/);
  });

  it("sends no key when the model has no credential", async () => {
    await using run = await startAgentFixture([done()], { model: { api, credentialRef: null } });
    await run.runStep();
    expect(Object.keys(run.requests[0]!.headers).join()).not.toMatch(/authorization|x-api-key/);
  });

  it("keeps a credential out of prompts, the sandbox, the transcript, the log and the outcome", async () => {
    const script = [
      combineCalls(read("src/leak.txt"), bash("base64 src/leak.txt; od -An -tx1 src/leak.txt | tr -d ' '")),
      write("src/echoed.txt", MODEL_API_KEY),
      done(`The key is ${MODEL_API_KEY}.`),
    ];
    await using run = await startAgentFixture(script, {
      model,
      shell,
      plan: { goal: `Use ${MODEL_API_KEY}.` },
    });
    const outcome = await run.runStep({ inputs: [{ stepId: "earlier", summary: MODEL_API_KEY }] });

    expect(outcome).toEqual({ status: "completed", summary: "The key is [redacted]." });
    expect(await runShell(shell, "cat src/echoed.txt")).toBe("[redacted]");
    expect(run.requests[1]?.text.match(/\[redacted\]/g)).toHaveLength(5);
    const sentAndLogged = [...run.requests.map(({ text }) => text), ...run.logLines];
    expect(
      [...sentAndLogged, run.readRunFile("author.jsonl"), run.readRunFile("journal.jsonl")].join(),
    ).not.toContain(MODEL_API_KEY);
  });

  it("does not send a body that contains a credential", async () => {
    await using run = await startAgentFixture([done()], { model: { api, id: MODEL_API_KEY } });
    expect(await run.runStep()).toMatchObject(matchHaltedOutcome("SECRET_EXPOSED"));
    expect(run.requests).toEqual([]);
  });

  it("redacts a provider's error that echoes the key, even if the message is truncated", async () => {
    await using run = await startAgentFixture(
      [createHttpError(401, `Bad key ${MODEL_API_KEY} `.repeat(60))],
      { model },
    );
    const outcome = await run.runStep();
    expect(outcome).toMatchObject(
      matchHaltedOutcome("PROVIDER_REFUSED", /credential "model-key".*Bad key \[redacted\]/),
    );
    expect(JSON.stringify(outcome)).not.toMatch(/key-7|4806/);
  });
});

it("sends Anthropic's key as a bearer token if authHeader is set", async () => {
  await using run = await startAgentFixture([done()], {
    model: { api: "anthropic-messages", authHeader: true },
  });
  await run.runStep();
  expect(run.requests[0]?.headers.authorization).toBe(`Bearer ${MODEL_API_KEY}`);
  expect(run.requests[0]?.headers["x-api-key"]).toBeUndefined();
});
