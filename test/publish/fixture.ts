import { createHmac } from "node:crypto";
import { execFileSync } from "node:child_process";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { expect } from "vitest";
import type { EndpointLimits } from "../../src/config/formats/endpoint/schema.ts";
import { computeCandidateDigest, type CandidateContent, type FileMode } from "../../src/core/candidate.ts";
import { toCanonicalJson } from "../../src/util/hash.ts";
import { computeRunIdentity } from "../../src/core/identity.ts";
import type { PublicationTarget } from "../../src/core/plan.ts";
import { Journal } from "../../src/journal/journal.ts";
import { requestPublication, type PublishInput } from "../../src/publish/client/publish.ts";
import type { PublisherPolicy } from "../../src/publish/github/policy.ts";
import type { Receipt } from "../../src/publish/protocol/messages.ts";
import { loadSettingsFromFile } from "../../src/server/config/file.ts";
import { loadSettingsFromFlags } from "../../src/server/config/flags.ts";
import { startPublisherServer, type PublisherServerOptions } from "../../src/server/server.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { startGitHub } from "../helpers/github.ts";
import { createPlan } from "../helpers/plan.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

export const TEST_SIGNING_SECRET = "signing-secret-for-tests";
export const HEAD_BRANCH = "loopwright/app-run-1";

export function computeHmac(body: string | Buffer, secret = TEST_SIGNING_SECRET) {
  return createHmac("sha256", secret).update(body).digest("hex");
}

/** Returns the fields of `request` that a response must echo: the dispatch's ids, and `extraKeys`. */
export function pickEchoedFields(request: Record<string, unknown>, ...extraKeys: string[]) {
  const keys = [
    "version",
    "storeId",
    "runId",
    "lockHash",
    "operationId",
    "dispatchId",
    "dispatchGeneration",
    ...extraKeys,
  ];
  return Object.fromEntries(keys.map((key) => [key, request[key]]));
}

/** Responds with `body`, signed with TEST_SIGNING_SECRET. */
export function sendSignedReply(response: ServerResponse, body: string, headers: object = {}, status = 200) {
  const signed = {
    "content-type": "application/json; charset=utf-8",
    "x-loopwright-signature": computeHmac(body),
  };
  response.writeHead(status, { ...signed, ...headers }).end(body);
}

export function createFileChange(path: string, text: string, mode: FileMode = "100644") {
  return { path, mode, contentBase64: Buffer.from(text).toString("base64") };
}

export function createTestCandidate(baseCommit: string, tree: string) {
  return { baseCommit, tree, digest: computeCandidateDigest(baseCommit, tree), changes: [] };
}

/** Creates the input for publishing a one-file change to the endpoint at `url`. */
export function createPublishRun(url: string, endpoint: Partial<PublicationTarget["endpoint"]> = {}) {
  const directory = createTempDirectory();
  const vault = new CredentialVault();
  vault.bindCredential("hmac", "publisher", TEST_SIGNING_SECRET);
  const journal = new Journal(join(directory.path, "journal.jsonl"), vault);
  const publishInput: PublishInput = {
    plan: createPlan(),
    identity: computeRunIdentity(createPlan(), "run-1"),
    target: {
      endpoint: {
        id: "publisher",
        url,
        signingCredentialRef: "hmac",
        authCredentialRef: null,
        timeoutMs: 60_000,
        ...endpoint,
      },
      targetBranch: "main",
      headBranchPrefix: "loopwright/app-",
      titleTemplate: "Update the app",
      defaultTitle: "Update the app",
      followsUp: false,
      requiresApproval: false,
      closesIssue: false,
      draft: false,
      labels: [],
      reviewers: [],
    },
    candidate: createTestCandidate("a".repeat(40), "b".repeat(40)),
    content: { tree: "b".repeat(40), changes: [createFileChange("a.txt", "new\n")] },
    titleSources: { agentTitle: null, issue: null, revision: null },
    body: "What changed.",
    journal,
    vault,
  };
  return {
    publishInput,
    [Symbol.dispose]() {
      journal[Symbol.dispose]();
      directory[Symbol.dispose]();
    },
  };
}

interface EndpointOptions
  extends Partial<PublisherPolicy>, Partial<Omit<PublisherServerOptions, "settings">> {
  env?: NodeJS.ProcessEnv;
  limits?: Partial<EndpointLimits>;
}

/** Builds the options of a server that is configured by flags. Its one key allows acme/app by default. */
export function buildServerOptions({
  host = "127.0.0.1",
  port = 0,
  log = () => undefined,
  env = {},
  limits,
  ...policy
}: EndpointOptions): PublisherServerOptions {
  const { settings, diagnostics } = loadSettingsFromFlags({ repository: ["acme/app"] }, env);
  if (!settings) throw new Error(JSON.stringify(diagnostics));
  Object.assign(settings.keys[0].policy, policy);
  return { host, port, log, settings: { ...settings, limits: { ...settings.limits, ...limits } } };
}

export function buildEndpointConfig(keys: object[], limits?: Partial<EndpointLimits>) {
  return JSON.stringify({ apiVersion: "loopwright.dev/v1alpha1", kind: "EndpointConfig", keys, limits });
}

interface PublishFixtureOptions extends EndpointOptions {
  /** The keys of a config file, which replaces the flags. */
  keys?: object[];
  files?: Record<string, string | Buffer>;
  /** Adds to the base commit what `files` cannot express. */
  prepare?: (path: string) => void;
  asApp?: boolean;
}

export type PublishFixture = Awaited<ReturnType<typeof startPublishFixture>>;

/** Starts a work tree, a GitHub emulator with its base commit, an endpoint for that emulator, and a run. */
export async function startPublishFixture({
  files = { "a.txt": "old\n" },
  prepare,
  asApp,
  env,
  keys,
  ...options
}: PublishFixtureOptions = {}) {
  const stack = new AsyncDisposableStack();
  const { path, head } = stack.use(createRepository(files));
  prepare?.(path);
  const base = prepare ? commitAll(path) : head;
  const github = stack.use(await startGitHub({ repository: "acme/app", from: path }));
  const credential = asApp
    ? { GITHUB_APP_ID: github.appId, GITHUB_APP_PRIVATE_KEY: github.appPrivateKey }
    : { GITHUB_TOKEN: github.token };
  const log: string[] = [];
  const fullEnv = {
    LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: TEST_SIGNING_SECRET,
    GITHUB_API_URL: github.apiUrl,
    ...credential,
    ...env,
  };
  const serverOptions = buildServerOptions({ env: fullEnv, log: (line) => log.push(line), ...options });
  if (keys) {
    using directory = createTempDirectory({ "endpoint.json": buildEndpointConfig(keys, options.limits) });
    serverOptions.settings = (
      await loadSettingsFromFile(join(directory.path, "endpoint.json"), fullEnv)
    ).settings!;
  }
  const endpoint = stack.use(await startPublisherServer(serverOptions));
  const { publishInput } = stack.use(createPublishRun(`${endpoint.url}/pull-requests`));

  const runHostedGit = (...args: string[]) => git(github.gitDirectory, ...args);
  const blobs = new Map<string, Buffer>();

  /** Writes `edits` to the work tree, and returns its changes from the base commit. */
  function stageChanges(edits: Record<string, string | Buffer> = {}): CandidateContent {
    writeFiles(path, edits);
    git(path, "add", "-A");
    const tree = git(path, "write-tree");
    const diff = git(path, "diff-tree", "-r", "-z", base, tree);
    const changes = [...diff.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)/g)].map(
      ([, mode, id, status, name]) => {
        if (status === "D") return { path: name, deleted: true as const };
        const bytes =
          blobs.get(id) ?? execFileSync("git", ["cat-file", "blob", id], { cwd: path, maxBuffer: Infinity });
        blobs.set(id, bytes);
        return { path: name, mode: mode as FileMode, contentBase64: bytes.toString("base64") };
      },
    );
    return { tree, changes };
  }

  let defaultContent: CandidateContent | undefined;

  /** Builds a request's body without the client. */
  function buildRequestBody(
    overrides: object = {},
    content = (defaultContent ??= stageChanges({ "a.txt": "new\n" })),
  ) {
    return toCanonicalJson({ ...buildRawRequest(base, content), ...overrides });
  }

  return {
    env: fullEnv,
    buildRequestBody,
    path,
    base,
    github,
    endpoint,
    publishInput,
    log,
    stageChanges,
    publish: (content = stageChanges({ "a.txt": "new\n" }), overrides: Partial<PublishInput> = {}) =>
      requestPublication({
        ...publishInput,
        content,
        candidate: createTestCandidate(base, content.tree),
        ...overrides,
      }),
    /** Runs git in the repository that GitHub hosts. */
    runHostedGit,
    listBranches: () => runHostedGit("for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n"),
    /** Posts a request that is built without the client, and returns the receipt. */
    postRequest: (overrides: object) =>
      postSignedRequest(endpoint.url, buildRequestBody(overrides, stageChanges({ "a.txt": "new\n" }))),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

/** Posts `body`, asserts that the response is signed with `secret`, and returns the receipt. */
export async function postSignedRequest(
  url: string,
  body: string,
  secret = TEST_SIGNING_SECRET,
  headers: object = {},
) {
  const response = await fetch(url, {
    method: "POST",
    body,
    headers: { "x-loopwright-signature": computeHmac(body, secret), ...headers },
  });
  const text = await response.text();
  expect(response.headers.get("x-loopwright-signature"), text).toBe(computeHmac(text, secret));
  return JSON.parse(text) as Receipt;
}

/** Returns the fields that assign a request to the run `runId`. */
export function buildRunOverrides(runId: string) {
  return { runId, headBranch: `loopwright/app-${runId}`, idempotencyKey: `pub.${runId}` };
}

function buildRawRequest(baseCommit: string, candidate: CandidateContent) {
  return {
    version: 1,
    kind: "publication_request",
    storeId: "store.1",
    runId: "run-1",
    lockHash: { algorithm: "sha256", hex: "1".repeat(64) },
    operationId: "publish.1",
    dispatchId: "dispatch.1",
    dispatchGeneration: 1,
    idempotencyKey: "pub.1",
    requestDigest: "2".repeat(64),
    repository: "acme/app",
    targetBranch: "main",
    headBranch: HEAD_BRANCH,
    title: "Update the app",
    body: "",
    baseRevision: "main",
    sourceRevision: "v1",
    baseCommit,
    candidateDigest: computeCandidateDigest(baseCommit, candidate.tree),
    candidate,
    expiresAtMs: String(Date.now() + 60_000),
  };
}

export function matchNotExecuted(expectedText: string) {
  return { state: "not_executed", reason: expect.stringContaining(expectedText) };
}

export function matchUnknownOutcome(expectedText: string) {
  return { state: "unknown", operationId: expect.any(String), reason: expect.stringContaining(expectedText) };
}
