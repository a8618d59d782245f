import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { WIRE_APIS } from "../../src/core/role.ts";
import { installPackage, launchNode, PROJECT_ROOT, startEndpoint } from "../helpers/dist.ts";
import { startGitHub } from "../helpers/github.ts";
import { generateSecret, startManagedFixture } from "../helpers/managed-fixture.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import { DOCUMENTED_ENV, FIXTURES, type ManagedConfigPair } from "../helpers/managed-config.ts";
import {
  bash,
  call,
  done,
  edit,
  createHttpError,
  say,
  startScriptedModel,
  write,
  type RecordedModelRequest,
  type ScriptedTurn,
} from "../helpers/model.ts";
import { DOCKER_SOCKET, PLATFORM } from "../helpers/plan.ts";
import { createRepository } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

const WRITE_ANSWER = write("src/answer", "42\n");

/** Returns a script that serves `turns` by step id, parsed from the prompt `Step <id>.` (default "author"). */
function createPerStepScript(turns: Record<string, (ScriptedTurn | (() => Promise<ScriptedTurn>))[]>) {
  return ({ text }: RecordedModelRequest) => {
    const turn =
      turns[/Step (\w+)\./.exec(text)?.[1] ?? "author"].shift() ?? createHttpError(400, "No turn is left.");
    return typeof turn === "function" ? turn() : turn;
  };
}
const addAgent = (pair: ManagedConfigPair, id: string, dependsOn: string[], purpose = "task") =>
  pair.addStep(id, "pi.agent.v1", ["pi"], { prompt: `Step ${id}.`, purpose }, dependsOn);

it("runs the documented pair to a published receipt, with only its URLs, socket and platform replaced", async () => {
  using action = installPackage();
  using repo = createRepository({ "packages/app/manifest.json": "{}\n" });
  using home = createTempDirectory();
  await using github = await startGitHub({ repository: "acme/example-app", from: repo.path });
  await using endpoint = await startEndpoint(action.path, {
    ...DOCUMENTED_ENV,
    GITHUB_TOKEN: github.token,
    GITHUB_API_URL: github.apiUrl,
  });
  await using mcp = await startHttpServer(({ headers }, body, response) => {
    const { id, method, params } = JSON.parse(body.toString());
    if (headers.authorization !== `Bearer ${DOCUMENTED_ENV.LOOPWRIGHT_MCP_TOKEN}`)
      return response.writeHead(401).end();
    if (id === undefined) return response.writeHead(202).end();
    const initializeResult = {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "mirror", version: "1" },
    };
    const result =
      method === "initialize"
        ? initializeResult
        : { content: [{ type: "text", text: "The mirror says: version 1." }] };
    return response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });
  await using model = await startScriptedModel([
    call("mcp__workspace__read_file", { path: "notes" }),
    edit("packages/app/manifest.json", "{}", '{"schema_version": 1}'),
    done(),
  ]);

  const readFixture = (name: string) => readFileSync(join(FIXTURES, name), "utf8");
  cpSync(join(FIXTURES, "context"), join(home.path, "operator/context"), { recursive: true });
  writeFiles(home.path, {
    "task/controller.yaml": readFixture("controller.yaml").replace("67a4938", repo.head.slice(0, 7)),
    "operator/registry.yaml": readFixture("registry.yaml")
      .replace("https://mcp.internal.example", mcp.url)
      .replace("10.20.30.40", "127.0.0.1")
      .replace("https://publish.internal.example", endpoint.url)
      .replace("https://gates.internal.example", endpoint.url)
      .replace("/var/run/docker.sock", DOCKER_SOCKET)
      .replace("linux/arm64", PLATFORM),
  });
  const configFlags = [
    "--config",
    join(home.path, "task/controller.yaml"),
    "--registry",
    join(home.path, "operator/registry.yaml"),
  ];
  const runCli = (...args: string[]) =>
    launchNode([join(action.path, "dist/cli.js"), ...args, ...configFlags], {
      cwd: repo.path,
      env: { PATH: process.env.PATH, HOME: home.path, ...DOCUMENTED_ENV },
    }).ended;
  const pinFlags = ["--registry-sha256", (await runCli("pin")).stdout.trim()];
  expect((await runCli("check", ...pinFlags)).exitCode).toBe(0);

  const result = JSON.parse((await runCli("run", "--json", "--base-url", model.url, ...pinFlags)).stdout);
  expect(result).toMatchObject({
    status: "completed",
    externalEffects: "confirmed",
    pullRequestUrl: github.pullRequests[0].url,
  });
  expect(github.pullRequests[0]).toMatchObject({
    title: "chore(app) - update release manifest",
    head: `loopwright/app-${result.runId}`,
  });
  expect(model.requests[1].text).toMatch(/v1\.2\.3.*The mirror says/);
});

it("reports a missing registry when the registry and its pin are both unset", async () => {
  await using fixture = await startManagedFixture({ script: [] });
  await using step = fixture.step({ with: { registry: "", "registry-sha256": "" } });
  expect(await step.ended).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("No registry was given"),
  });
});

it.each(WIRE_APIS)("works over %s, with codemode and a retry", async (api) => {
  const code =
    'await tools.write({ path: "src/answer", content: 6 * 7 + "\\n" }); return await tools.write({ path: "outside", content: "" }).catch(String)';
  await using fixture = await startManagedFixture({
    script: [createHttpError(429, "Slow down", { "retry-after": "0" }), call("codemode", { code }), done()],
    editConfig({ profile, task }) {
      profile.selection.api = api;
      profile.selection.customProvider.cost = { input: 1, output: 2 };
      profile.tools = task.roles[0].tools = ["write", "codemode"];
    },
  });
  const { status, usage } = await fixture.run();
  expect(status).toBe("completed");
  expect(usage.modelCalls).toBe(3);
  expect(usage.transportRetries).toBe(1);
  expect(usage.costUsd).toBeGreaterThan(0);
  expect(fixture.model.requests[2].text).toContain("outside the writable scope");
});

describe("parallel steps", () => {
  const addParallelStep = (pair: ManagedConfigPair) => {
    addAgent(pair, "second", []);
    pair.task.steps[1].dependsOn.push("second");
    pair.task.budgets.maxConcurrency = 2;
  };

  it("run concurrently, are isolated from each other, and are merged", async () => {
    const arrivals = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const createBarrierTurn = (index: number) => async () => (
      arrivals[index].resolve(),
      await arrivals[1 - index].promise,
      bash("ls src; cat src/answer")
    );
    const script = createPerStepScript({
      author: [WRITE_ANSWER, createBarrierTurn(0), done()],
      second: [bash("rm src/old; echo new > src/new"), createBarrierTurn(1), done()],
    });
    await using fixture = await startManagedFixture({
      script,
      files: { "src/old": "old" },
      editConfig: addParallelStep,
    });
    const { files } = await fixture.run();
    expect(files).toEqual([
      { path: "src/answer", change: "modified" },
      { path: "src/new", change: "added" },
      { path: "src/old", change: "deleted" },
    ]);
    expect(
      fixture.model.requests
        .map(({ text }) => /answer\\n\w+\\n\d+/.exec(text)?.[0])
        .filter(Boolean)
        .sort(),
    ).toEqual(["answer\\nnew\\n0", "answer\\nold\\n42"]);
  });

  it("receive a merge conflict as a finding, and publish no conflict marker", async () => {
    const buildTurns = (name: string) => [
      WRITE_ANSWER,
      bash(`echo ${name} >> src/notes`),
      done(),
      bash(`echo ${name} >> src/notes`),
      done(),
    ];
    await using fixture = await startManagedFixture({
      script: createPerStepScript({ author: buildTurns("one"), second: buildTurns("two") }),
      files: { "src/notes": "" },
      editConfig: addParallelStep,
    });
    const { attempts } = await fixture.run();
    expect(attempts[0].faults).toMatchObject([{ summary: "Another step also changed src/notes." }]);
    expect(fixture.github.getPublishedCommit().read("src/notes").toString()).toMatch(
      /^(one\ntwo|two\none)\n$/,
    );
  });
});

it("lets a reviewer see the diff and request a repair, but not change files", async () => {
  const script = createPerStepScript({
    author: [WRITE_ANSWER, done(), write("src/why", "Because.\n"), done()],
    review: [
      write("src/answer", "43\n"),
      bash("echo mine > src/mine"),
      done("Say why.", "failed"),
      done("Good."),
    ],
  });
  await using fixture = await startManagedFixture({
    script,
    editConfig: (pair) => addAgent(pair, "review", ["tests"], "review"),
  });
  const { files, checks } = await fixture.run();
  const requestTexts = fixture.model.requests.map(({ text }) => text);
  expect(files.map(({ path }: { path: string }) => path)).toEqual(["src/answer", "src/why"]);
  expect(checks[2]).toMatchObject({ id: "review", status: "passed", evidence: "model_opinion" });
  expect(requestTexts[2]).toContain("+42");
  expect(requestTexts[5]).toContain("Say why.");
  expect(requestTexts[7]).toContain("+Because.");
});

it("repairs what a gate denies, and reports an advisory check without waiting for it", async () => {
  const LOOPWRIGHT_GATE_SIGNING_SECRET = generateSecret();
  await using gate = launchNode([join(PROJECT_ROOT, "examples/managed/gate/gate.mjs")], {
    env: { LOOPWRIGHT_GATE_SIGNING_SECRET, PORT: "0" },
  });
  const [, url] = await gate.waitForOutput(/Listening on (\S+)/);
  await using fixture = await startManagedFixture({
    script: [WRITE_ANSWER, write("src/note", "DO NOT MERGE"), done(), bash("rm src/note"), done()],
    checks: { tests: "grep -qx 42 src/answer", style: "false" },
    editConfig(pair) {
      const name = "LOOPWRIGHT_GATE_SIGNING_SECRET";
      const { registry, controller, task } = pair;
      task.acceptance.required.pop();
      registry.credentialBindings.push({
        id: "gate",
        consumer: "gate",
        destinationRef: "gate",
        environmentNames: [name],
        template: `\${${name}}`,
      });
      registry.environmentBindings.push({
        name,
        classification: "credential",
        paths: ["/spec/credentials/2/template"],
      });
      controller.credentials.push({ ref: "gate", template: `\${${name}}` });
      const polling = {
        maxPollMs: 30_000,
        pollInitialMs: 100,
        pollMaxMs: 100,
        jitter: 0,
        sendCandidate: true,
      };
      registry.gateEndpoints = [
        { ...registry.publicationEndpoints[0], url, signingCredentialRef: "gate", ...polling },
      ];
      pair.addStep(
        "gate",
        "gate.v1",
        ["external_service", "read_only"],
        { checkId: "gate", endpointRef: "publisher", gateId: "markers" },
        ["author"],
      );
    },
  });
  const { status, checks } = await fixture.run({ env: { LOOPWRIGHT_GATE_SIGNING_SECRET } });
  expect(fixture.model.requests[3].text).toMatch(/gate_denied.*DO NOT MERGE.* from src\/note/);
  expect(status).toBe("completed");
  expect(fixture.github.pullRequests[0].comments[0]).toContain("| `style` | failed (advisory) |");
  expect(checks[1]).toMatchObject({ id: "gate", status: "passed", evidence: "external_service" });
});

it("reads a submission from its file, which it does not publish", async () => {
  const submission = write("result.json", JSON.stringify({ status: "completed", summary: "From the file." }));
  await using fixture = await startManagedFixture({
    script: [WRITE_ANSWER, submission, say("I wrote it down.")],
    editConfig: ({ controller }) => (controller.controls.submission.path = "result.json"),
  });
  expect(await fixture.run()).toMatchObject({
    status: "completed",
    summaries: [{ summary: "From the file." }],
    files: [{ path: "src/answer" }],
  });
});

it("repairs a submission's format without letting the tree change", async () => {
  await using fixture = await startManagedFixture({
    script: [WRITE_ANSWER, say('{"status":"done"}'), write("src/answer", "43\n"), done()],
  });
  expect(await fixture.run()).toMatchObject({
    status: "completed",
    usage: { formatRepairs: 1 },
    attempts: [{ kind: "first" }, { kind: "format" }],
  });
});

it("passes pinned resources to the agent, and continues from a compaction's summary", async () => {
  await using fixture = await startManagedFixture({
    script: [bash("echo LONG-AGO | rev"), done(), say("It looked around."), WRITE_ANSWER, done()],
    editConfig(pair) {
      const resource = {
        id: "guide",
        kind: "instruction",
        path: "context/release-guide.md",
        digest: { algorithm: "sha256", hex: "<hash>" },
      };
      pair.registry.resources = [resource];
      pair.task.trustedContext.resources = [resource];
      pair.addStep("squeeze", "pi.compact.v1", ["pi", "compaction"], {}, ["author"]);
    },
  });
  expect((await fixture.run()).status).toBe("completed");
  expect(fixture.model.requests[3].text).toMatch(/Keep schema_version at 1.*It looked around/);
  expect(fixture.model.requests[1].text).toContain("OGA-GNOL");
  expect(fixture.model.requests[3].text).not.toContain("OGA-GNOL");
});

it("lets work in flight finish under a soft wall time, and then starts nothing", async () => {
  await using fixture = await startManagedFixture({
    script: [bash("sleep 7; echo 42 > src/answer"), done()],
    editConfig: ({ task }) =>
      Object.assign(task.budgets, {
        wallTimeMs: 126_000,
        enforcement: { ...task.budgets.enforcement, wallTime: "soft_accounting" },
      }),
  });
  expect(await fixture.run()).toMatchObject({
    status: "expired",
    files: [{ path: "src/answer" }],
    usage: { modelCalls: 1 },
  });
});
