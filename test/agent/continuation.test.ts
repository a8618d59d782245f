import { afterAll, expect, it } from "vitest";
import { bash, done, createHttpError, read, say, type ModelScript } from "../helpers/model.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, parseToolResults } from "./fixture.ts";

const container = await openShell({ "src/a.txt": "a\n" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

const READ = read("src/a.txt");
const PROSE = say("Next I will edit the file.");

async function countRequests(script: ModelScript) {
  await using run = await startAgentFixture(script, { shell });
  await run.runStep();
  return run.requests.length;
}

it.each([
  "Next I will edit the file.",
  "<tool_call>\n<function=bash>\n<parameter=command>ls</parameter>\n</function>\n</tool_call>",
  '{"name": "write", "arguments": {"path": "src/a.json", "content": {"status": "open"}}}',
])("lets the model continue with tools after the reply %j", async (text) => {
  await using run = await startAgentFixture([READ, say(text), bash("echo continued"), done()], { shell });
  await run.runStep();
  expect(parseToolResults(run.requests[3]).at(-1)).toBe("continued\n");
});

it("tells the model that a tool call written as text did not run", async () => {
  await using run = await startAgentFixture([say('<invoke name="bash">ls</invoke>'), done()], { shell });
  await run.runStep();
  expect(run.requests[1].text).toContain("written as text is not run");
});

it("spends one call on a model that only omitted its submission", async () => {
  expect(await countRequests([READ, say("All done!"), done()])).toBe(3);
});

it("leaves a malformed submission to the format repair", async () => {
  expect(await countRequests(() => say('{"status":"done"}'))).toBe(1);
});

it("asks at most twice in a row", async () => {
  expect(await countRequests(() => PROSE)).toBe(3);
});

it("asks at most eight times in a round", async () => {
  expect(await countRequests((_, index) => (index % 2 === 0 ? PROSE : READ))).toBe(17);
});

it("counts the requests made before a resume", async () => {
  await using run = await startAgentFixture((_, index) => (index === 2 ? createHttpError(401) : PROSE), {
    shell,
  });
  await run.runStep();
  await run.runStep({ round: 0 });
  expect(run.requests).toHaveLength(4);
});

it("reports the sandbox restart when it resumes at a continuation request", async () => {
  await using run = await startAgentFixture([bash("true"), PROSE, createHttpError(401), done()], { shell });
  await run.runStep();
  await run.runStep({ round: 0 });
  expect(run.requests[3].text).toContain("The sandbox was restarted");
});
