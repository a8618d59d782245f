import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { startManagedFixture } from "../helpers/managed-fixture.ts";
import { bash, combineCalls, done, edit, write, type ModelScript } from "../helpers/model.ts";
import { commitAll, git } from "../helpers/repository.ts";
import { NODE_MOUNTS, startTaskpackFixture } from "../helpers/taskpack.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";
import { createNode, createProvider, createValidation, startLoopFixture } from "../iteration/fixture.ts";

const TEST_FILE = "test/math.test.mjs";
const TEST_HEADER = `import assert from "node:assert";
import test from "node:test";
import * as math from "../src/math.mjs";
`;
const PROJECT = {
  "package.json": JSON.stringify({ name: "math", scripts: { test: "node --test" } }),
  "src/math.mjs": "export const add = (a, b) => a - b;\nexport const negate = (a) => -a;\n",
  [TEST_FILE]: `${TEST_HEADER}test("adds", () => assert.equal(math.add(1, 2), 3));
test("negates", () => assert.equal(math.negate(1), -1));
`,
};
const FIX = edit("src/math.mjs", "a - b", "a + b");
const MOUNT_FLAGS = NODE_MOUNTS.flatMap((path) => ["--mount", path]);
const getTestName = (title: string) => `${TEST_FILE} › ${title}`;

interface TaskOptions {
  files?: Record<string, string>;
  parameters?: object;
  spec?: object;
  mounts?: string[];
}

async function startTask(script: ModelScript, { files, parameters, spec, mounts = [] }: TaskOptions = {}) {
  const check = {
    id: "tests",
    implementation: "command.v1",
    parameters: { run: "node --test", ...parameters },
  };
  const task = await startTaskpackFixture({
    script,
    files: { ...PROJECT, ...files },
    spec: { scope: { writable: ["src", "test"] }, verification: { localChecks: [check] }, ...spec },
  });
  const { github, model } = task;
  const env = { GITHUB_TOKEN: github.token, GITHUB_API_URL: github.apiUrl, GITHUB_REPOSITORY: "acme/app" };
  const flags = [
    "--json",
    "--base-url",
    model.url,
    ...MOUNT_FLAGS,
    ...mounts.flatMap((path) => ["--mount", path]),
  ];
  async function runCli(...args: string[]) {
    const result = JSON.parse((await task.cli([...args, ...flags], env)).stdout);
    return { ...result, check: result.checks.find(({ id }: { id: string }) => id === "tests") };
  }
  return { ...task, runCli };
}

/** Starts a server that each test asks whether to fail, and that records the order of their executions. */
async function startOracle(shouldFail: (title: string, executionNumber: number) => boolean) {
  const directory = createTempDirectory();
  const socketPath = join(directory.path, "oracle.sock");
  const titles: string[] = [];
  const server = createServer({ allowHalfOpen: true }, async (socket) => {
    let title = "";
    socket.on("data", (chunk) => (title += chunk));
    await once(socket, "end");
    titles.push(title);
    socket.end(shouldFail(title, titles.filter((other) => other === title).length) ? "fail" : "pass");
  });
  await once(server.listen(socketPath), "listening");
  for (const path of [directory.path, socketPath]) chmodSync(path, 0o777);
  const source = `${TEST_HEADER}import { connect } from "node:net";
import { text } from "node:stream/consumers";
const ask = async (title) => assert.equal(await text(connect(${JSON.stringify(socketPath)}).end(title)), "pass");
test("unstable", () => ask("unstable"));
test("stable", () => ask("stable"));
`;
  return {
    titles,
    options: { files: { [TEST_FILE]: source }, mounts: [directory.path] },
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      directory[Symbol.dispose]();
    },
  };
}

it("leads the pull request and the report with the comparison, and does not warn of added tests", async () => {
  const newTests = `test("doubles", () => assert.equal(math.double(2), 4));\ntest("negates 0", () => assert.ok(math.negate(0) === 0));\n`;
  await using task = await startTask([
    combineCalls(
      FIX,
      bash("echo 'export const double = (a) => 2 * a;' >>src/math.mjs"),
      write(TEST_FILE, PROJECT[TEST_FILE] + newTests),
    ),
    done(),
  ]);
  const { check, runDirectory } = await task.runCli("run");
  expect(check.tests).toEqual({
    fixed: [getTestName("adds")],
    added: [getTestName("doubles"), getTestName("negates 0")],
    broken: [],
    removed: [],
    skipped: [],
    flaky: [],
    failingOnBase: [getTestName("doubles")],
    unchangedCount: 1,
  });
  const headline = "1 fixed, 2 new (1 fails without the change), 0 broken, 1 unchanged";
  const report = readFileSync(join(runDirectory, "report.md"), "utf8");
  expect(report.split("\n\n")[1]?.replaceAll("\\", "")).toContain(headline);
  expect(report).not.toContain("⚠️");
  expect(task.github.pullRequests[0].body.replaceAll("\\", "")).toContain(headline);
});

it("sends the agent the broken test alone, and lists a removed test at the top of the pull request", async () => {
  await using task = await startTask([
    combineCalls(FIX, edit("src/math.mjs", "-a", "a")),
    done(),
    edit(TEST_FILE, 'test("negates", () => assert.equal(math.negate(1), -1));\n', ""),
    done(),
  ]);
  await task.runCli("run");
  const finding = JSON.parse(task.model.requests[2].text).messages.at(-1).content;
  expect(JSON.stringify(finding)).toContain(`${getTestName("negates")} (${TEST_FILE}:5)`);
  expect(JSON.stringify(finding)).not.toContain("adds");
  expect(task.github.pullRequests[0].body.split("\n\n").slice(0, 4).join("\n")).toContain(
    getTestName("negates"),
  );
});

it("opens no pull request with the task of `init` if a source file exits the process", async () => {
  await using task = await startTask([bash("echo 'process.exit(0);' >>src/math.mjs"), done(), done()]);
  git(task.repo, "rm", "-rq", ".loopwright");
  commitAll(task.repo);
  await task.cli(["init", "--model", "zai/glm-5.3", "--action", "acme/loopwright@v1"]);
  task.push();
  const { check } = await task.runCli("run");
  expect(check).toMatchObject({ status: "failed", reason: "tests_incomplete" });
  expect(task.model.requests[0].text).toContain(getTestName("adds"));
  expect(task.model.requests[0].text).not.toContain("negates");
  expect(task.model.requests[2].text).toContain("exited with code 0 before its tests ended");
  expect(task.github.pullRequests).toEqual([]);
});

describe("existingFailures: allow", () => {
  const script = [bash("echo '// A comment.' >>src/math.mjs"), done(), done()];

  it("publishes a change beside a test that already fails", async () => {
    await using task = await startTask(script, {
      parameters: { run: "npm test", existingFailures: "allow" },
    });
    const { check } = await task.runCli("run");
    expect(check).toMatchObject({ status: "passed", tests: { failingOnBase: [getTestName("adds")] } });
    expect(task.github.pullRequests[0].body).toContain("Already failing on the base");
  });

  it("does not allow a test that the pull request under revision broke", async () => {
    await using task = await startTask(
      [...script.slice(0, 2), edit("src/math.mjs", "=> +a", "=> -a"), done()],
      {
        parameters: { existingFailures: "allow" },
      },
    );
    const pullRequest = task.github.openPullRequest({
      files: { "src/math.mjs": PROJECT["src/math.mjs"].replace("=> -a", "=> +a") },
    });
    const event = addCommandRoutes(task.github).createCommentEvent(
      pullRequest,
      "/loopwright revise Comment it.",
    );
    const { outputs, stdout } = await task.run({ event });
    expect(outputs.status, stdout).toBe("completed");
    expect(task.model.requests[2].text).toContain(getTestName("negates"));
    expect(task.model.requests[2].text).not.toContain(getTestName("adds"));
  });

  it("does not apply if another command follows the runner", async () => {
    const parameters = { run: "node --test && false", existingFailures: "allow" };
    await using task = await startTask(script, { parameters, spec: { limits: { maxAttempts: 1 } } });
    const { check } = await task.runCli("run");
    expect(check).toMatchObject({ status: "failed", reason: "command_failed" });
    expect(check.testEvidence.notes).toEqual([
      expect.stringContaining("not a single recognised test runner"),
    ]);
  });
});

describe("flaky tests", () => {
  // One container at a time gives the executions a fixed order.
  const spec = { limits: { maxAttempts: 1, maxConcurrency: 1 } };

  it("calls no model for a base failure that does not repeat", async () => {
    await using oracle = await startOracle((title, count) => title === "unstable" && count === 1);
    await using task = await startTask([], { ...oracle.options, spec: { skipIfPassing: true } });
    const { status, check } = await task.runCli("run");
    expect(status).toBe("no_change");
    expect(check.tests.flaky).toEqual([getTestName("unstable")]);
  });

  it("spends no repair on a test that fails once and passes twice, and reruns that test alone first", async () => {
    await using oracle = await startOracle((title, count) => title === "unstable" && count === 2);
    await using task = await startTask([FIX, done()], { ...oracle.options, spec });
    const { status, check } = await task.runCli("run");
    expect(status).toBe("completed");
    expect(check.tests.flaky).toEqual([getTestName("unstable")]);
    expect(oracle.titles.slice(2)).toEqual(["unstable", "stable", "unstable", "unstable", "stable"]);
  });

  it("fails for a test that passes only when it runs alone", async () => {
    await using oracle = await startOracle((title, count) => title === "unstable" && count % 2 === 0);
    await using task = await startTask([FIX, done()], { ...oracle.options, spec });
    const { check } = await task.runCli("run");
    expect(check).toMatchObject({
      status: "failed",
      tests: { broken: [getTestName("unstable")], flaky: [] },
    });
  });

  it("uses the run of skipIfPassing as the baseline", async () => {
    await using oracle = await startOracle((title, count) => title === "unstable" && count <= 2);
    await using task = await startTask([FIX, done()], { ...oracle.options, spec: { skipIfPassing: true } });
    const { check } = await task.runCli("run");
    expect(check.tests.fixed).toEqual([getTestName("unstable")]);
    expect(oracle.titles.filter((title) => title === "stable")).toHaveLength(2);
  });
});

it("does not let a base that hangs use up the run's time", async () => {
  const files = {
    "src/math.mjs": PROJECT["src/math.mjs"].replace(
      "a - b",
      "{ for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); }",
    ),
  };
  const fix = write("src/math.mjs", PROJECT["src/math.mjs"].replace("a - b", "a + b"));
  await using task = await startTask([fix, done()], { files, spec: { limits: { wallTimeMs: 16_000 } } });
  const { status, check } = await task.runCli("run");
  expect(status).toBe("completed");
  expect(check.testEvidence.notes).toEqual([expect.stringContaining("did not run to its end on the base")]);
});

describe("testReport", () => {
  const parameters = { run: "sh src/report.txt >out.tap", testReport: "*.tap" };
  const files = { "src/report.txt": "printf '1..2\\nok 1 - first\\nok 2 - second\\n'" };
  const spec = { scope: { writable: ["src/report.txt"] }, limits: { maxAttempts: 1 } };

  it.each([
    ["printf '1..1\\nok 1 - first\\n'", "tests_missing"],
    ["echo '<testsuite><testcase'", "invalid_test_report"],
  ])("fails if the runner does %s", async (runner, reason) => {
    await using task = await startTask([write("src/report.txt", runner), done()], {
      files,
      parameters,
      spec,
    });
    expect((await task.runCli("run")).check).toMatchObject({ status: "failed", reason });
  });

  it("is blocked if the command never writes the file", async () => {
    await using task = await startTask([], { parameters: { run: "true", testReport: "out.xml" } });
    const { check } = await task.runCli("verify", "--base", "HEAD");
    expect(check).toMatchObject({ status: "blocked", reason: "missing_test_report" });
  });
});

describe("a skipped test fails the check", () => {
  const skipCommand = `sed -i 's/test("adds"/test.skip("adds"/' ${TEST_FILE}`;
  const expected = { status: "failed", reason: "tests_skipped", tests: { skipped: [getTestName("adds")] } };

  it("in verify", async () => {
    await using task = await startTask([]);
    writeFiles(task.repo, { [TEST_FILE]: PROJECT[TEST_FILE].replace('test("adds"', 'test.skip("adds"') });
    commitAll(task.repo);
    expect((await task.runCli("verify", "--base", "HEAD~")).check).toMatchObject(expected);
  });

  it("in a loop", async () => {
    await using loop = await startLoopFixture(
      {
        providers: { providers: [createProvider("shell", skipCommand)] },
        graph: { nodes: [createNode("build")] },
        validations: [createValidation("tests", { type: "script", command: "node", args: ["--test"] })],
        stop_gates: { max_iterations: 1 },
      },
      { files: PROJECT },
    );
    expect((await loop.run(MOUNT_FLAGS)).checks.at(-1)).toMatchObject(expected);
  });

  it("in managed mode", async () => {
    await using fixture = await startManagedFixture({
      script: [bash(skipCommand), done(), done()],
      files: PROJECT,
      checks: { tests: "node --test" },
      editConfig({ task, runtime }) {
        task.scope.writable = ["test"];
        runtime.mounts = NODE_MOUNTS;
      },
    });
    expect((await fixture.run()).checks.at(-1)).toMatchObject(expected);
  });
});
