import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toCanonicalJson } from "../../src/util/hash.ts";
import { parseJournal } from "../../src/journal/lines.ts";
import { removeScratch } from "../../src/sandbox/scratch.ts";
import { pickEchoedFields, computeHmac, sendSignedReply } from "../publish/fixture.ts";
import { startArtifactService } from "../helpers/artifacts.ts";
import { launchNode, PROJECT_ROOT, startEndpoint } from "../helpers/dist.ts";
import { createSharedClock, startFaultProxy } from "../helpers/faults.ts";
import { startGitHub } from "../helpers/github.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import { createStarterPair, writePinnedPair } from "../helpers/managed-config.ts";
import {
  done,
  startScriptedModel,
  write,
  type RecordedModelRequest,
  type ScriptedTurn,
} from "../helpers/model.ts";
import { DOCKER_SOCKET } from "../helpers/plan.ts";
import { commitAll, createRepository } from "../helpers/repository.ts";
import { startActionStep, type ActionStepOptions } from "../helpers/actions-runner.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";

export const RUN_ID = "run-1";
export const ANSWER = '{"answer":42}';
export const SINGLE_WRITE_TURNS = [write("src/answer.json", ANSWER), done()];
/** Needs no container. */
const JSON_CHECK_PARAMETERS = { path: "src/answer.json", required: ["answer"], equals: { answer: 42 } };

export interface RecoveryFixtureOptions {
  /** Indexed by the request's count of assistant messages, so that a repeated request gets the same reply. */
  turns?: ScriptedTurn[];
  /** If set, the task is managed, with this check command and a gate. Otherwise it is a Taskpack with a JSON check. */
  managedCheck?: string;
  spec?: object;
  publishesDirectly?: boolean;
}

type Message = Record<string, unknown>;

export function getTurnIndex({ text }: RecordedModelRequest) {
  return (JSON.parse(text).messages as Message[]).filter(({ role }) => role === "assistant").length;
}

export type RecoveryFixture = Awaited<ReturnType<typeof startRecoveryFixture>>;

/** Starts a task's services, with a shared clock and fault proxies for the gate, the endpoint and GitHub. */
export async function startRecoveryFixture({
  turns = SINGLE_WRITE_TURNS,
  managedCheck,
  spec,
  publishesDirectly,
}: RecoveryFixtureOptions = {}) {
  await using stack = new AsyncDisposableStack();
  const home = stack.use(createTempDirectory()).path;
  const runRoot = join(home, "runs");
  const temp = join(home, "tmp");
  const listTempEntries = () => (existsSync(temp) ? readdirSync(temp) : []).map((name) => join(temp, name));
  stack.defer(async () => void (await Promise.all(listTempEntries().map((path) => removeScratch(path)))));
  const clock = stack.use(createSharedClock());
  const script = { turns };
  const model = stack.use(await startScriptedModel((request) => script.turns[getTurnIndex(request)]));
  const secrets = {
    ZAI_API_KEY: generateSecret(),
    LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret(),
    GATE_SECRET: generateSecret(),
  };

  const gate = { status: "approved" };
  const buildGateVerdict = (request: Message, status: string) => ({
    ...pickEchoedFields(request, "gateId", "checkId", "candidateDigest"),
    kind: "gate_verdict",
    status,
    reason: null,
    expiresAtMs: String(Date.now() + 3_600_000),
  });
  const gateServer = stack.use(
    await startHttpServer((_, body, response) => {
      const text = JSON.stringify(buildGateVerdict(JSON.parse(body.toString()), gate.status));
      sendSignedReply(response, text, { "x-loopwright-signature": computeHmac(text, secrets.GATE_SECRET) });
    }),
  );
  const toGate = stack.use(await startFaultProxy(() => gateServer.url));
  const simulateTimeout = () =>
    publishesDirectly ? void sleep(300).then(toGitHub.releaseRequests) : toEndpoint.dropConnections();
  const toEndpoint = stack.use(await startFaultProxy(() => endpoint!.url, simulateTimeout));
  const toGitHub = stack.use(await startFaultProxy(() => github.serverUrl, simulateTimeout));

  const repo = stack.use(createRepository({ "src/answer.json": "{}", "src/log": "" })).path;
  const flags: string[] = [];
  if (managedCheck === undefined) {
    const verification = {
      localChecks: [{ id: "tests", implementation: "json-artifact.v1", parameters: JSON_CHECK_PARAMETERS }],
    };
    writeFiles(repo, { ".loopwright/taskpack.yaml": buildTaskpackYaml({ verification, ...spec }) });
    flags.push("--base-url", model.url, ...(publishesDirectly ? [] : ["--publisher-url", toEndpoint.url]));
  } else {
    const registry = join(home, "registry.yaml");
    const pair = createManagedPair(managedCheck, { gate: toGate.url, publisher: toEndpoint.url });
    const pin = await writePinnedPair(pair, join(repo, ".loopwright/controller.yaml"), registry);
    flags.push("--base-url", model.url, "--registry", registry, "--registry-sha256", pin);
  }
  commitAll(repo);
  const github = stack.use(await startGitHub({ repository: "acme/app", from: repo }));
  const artifacts = stack.use(await startArtifactService(github));
  const proxiedApiUrl = github.apiUrl.replace(github.serverUrl, toGitHub.url);
  const commonEnv = { ...secrets, ...clock.env, DOCKER_HOST: `unix://${DOCKER_SOCKET}` };
  const endpoint = publishesDirectly
    ? null
    : stack.use(
        await startEndpoint(PROJECT_ROOT, {
          ...commonEnv,
          GITHUB_TOKEN: github.token,
          GITHUB_API_URL: proxiedApiUrl,
        }),
      );
  const proxies = [toGate, toEndpoint, toGitHub];
  const drainProxies = async (...targets: typeof proxies) => {
    for (const proxy of targets) proxy.releaseRequests();
    while (!targets.every((proxy) => proxy.isIdle())) {
      await sleep(10);
      for (const proxy of targets) proxy.releaseRequests();
    }
  };
  stack.defer(() => drainProxies(...proxies));

  const start = (command: string, extraFlags: string[] = [], env: object = {}) => {
    const operatorFlags = ["status", "inspect"].includes(command) ? [] : flags;
    const runFlags = ["--run-root", runRoot, "--run-id", RUN_ID];
    return launchNode(
      [join(PROJECT_ROOT, "dist/cli.js"), command, "--json", ...operatorFlags, ...runFlags, ...extraFlags],
      {
        cwd: repo,
        env: {
          PATH: process.env.PATH,
          HOME: home,
          TMPDIR: temp,
          ...commonEnv,
          GITHUB_TOKEN: github.token,
          GITHUB_REPOSITORY: "acme/app",
          GITHUB_API_URL: publishesDirectly ? proxiedApiUrl : github.apiUrl,
          ...env,
        },
      },
    );
  };
  const directory = join(runRoot, RUN_ID);

  const resources = stack.move();
  return {
    home,
    repo,
    temp,
    directory,
    github,
    model,
    script,
    gate,
    artifacts,
    clock,
    toGate,
    toEndpoint,
    toGitHub,
    start,
    listTempEntries,
    /** Releases every delayed request, and waits until all proxies are idle. */
    drainRequests: () => drainProxies(...proxies),
    /** Runs the CLI's `command` on the run. Returns the process result merged with its JSON output. */
    async cli(command: string, extraFlags: string[] = [], env: object = {}) {
      const result = await start(command, extraFlags, env).ended;
      return { ...result, ...(result.stdout ? JSON.parse(result.stdout) : {}) };
    },
    /** Runs one job of a workflow run. With `isRunnerLost`, the post step uploads no artifact. */
    async runJob(
      workflowRunId: number,
      attempt: number,
      options: {
        event?: ActionStepOptions["event"];
        with?: object;
        env?: object;
        isRunnerLost?: boolean;
      } = {},
    ) {
      const env = { ...commonEnv, ...artifacts.getEnv(workflowRunId, attempt), ...options.env };
      const inputs = {
        "base-url": model.url,
        "publisher-url": publishesDirectly ? "" : toEndpoint.url,
        ...options.with,
      };
      const step = startActionStep({ action: PROJECT_ROOT, github, with: inputs, env, event: options.event });
      const result = await step.ended;
      const runs = join(step.temp, "loopwright-runs");
      const journal = existsSync(runs) ? readJournalEntries(join(runs, readdirSync(runs)[0] ?? "")) : [];
      const post = await step.endJob(options.isRunnerLost ? { STATE_upload: "" } : {});
      return { ...result, ...result.outputs, status: result.outputs.status, journal, post };
    },
    journal: () => readJournalEntries(directory),
    /** Writes a signed receipt for the last request through `proxy`, and returns the file's path. */
    writeReceipt(proxy: typeof toGate, fields: Message, key?: string) {
      const request = JSON.parse(proxy.calls.findLast(({ body }) => /"kind":"\w+_request"/.test(body))!.body);
      const isGate = proxy === toGate;
      const baseReceipt = isGate
        ? buildGateVerdict(request, "approved")
        : {
            ...pickEchoedFields(request, "idempotencyKey"),
            kind: "publication_receipt",
            externalUrl: null,
            reason: null,
          };
      const validKey = isGate ? secrets.GATE_SECRET : secrets.LOOPWRIGHT_PUBLICATION_SIGNING_SECRET;
      const receipt = { ...baseReceipt, ...fields };
      const name = `${generateSecret()}.json`;
      const signature = computeHmac(toCanonicalJson(receipt), key ?? validKey);
      writeFiles(home, { [name]: JSON.stringify({ ...receipt, signature }, null, 2) });
      return join(home, name);
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

function readJournalEntries(directory: string) {
  const file = join(directory, "journal.jsonl");
  return existsSync(file) ? parseJournal(readFileSync(file), file).entries : [];
}

function createManagedPair(run: string, urls: { gate: string; publisher: string }) {
  const pair = createStarterPair();
  const { registry, controller, runtime } = pair;
  runtime.dockerExecutable = process.execPath;
  registry.publicationEndpoints[0].url = urls.publisher;
  registry.handlers.at(-1).parameters.run = run;
  const credential = { template: "${GATE_SECRET}" };
  const paths = [`/spec/credentials/${controller.credentials.length}/template`];
  registry.environmentBindings.push({ name: "GATE_SECRET", classification: "credential", paths });
  registry.credentialBindings.push({
    environmentNames: ["GATE_SECRET"],
    id: "gate-hmac",
    consumer: "gate",
    destinationRef: "ci",
    ...credential,
  });
  controller.credentials.push({ ref: "gate-hmac", ...credential });
  registry.gateEndpoints = [
    {
      id: "ci",
      url: urls.gate,
      signingCredentialRef: "gate-hmac",
      authCredentialRef: null,
      timeoutMs: 1000,
      maxPollMs: 1000,
      pollInitialMs: 1000,
      pollMaxMs: 1000,
      jitter: 0,
    },
  ];
  const parameters = { checkId: "smoke", gateId: "smoke", endpointRef: "ci" };
  pair.addStep("smoke", "gate.v1", ["external_service", "read_only"], parameters, ["tests"]);
  return pair;
}
