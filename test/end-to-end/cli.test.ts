import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { installPackage, launchNode, PROJECT_ROOT, startEndpoint } from "../helpers/dist.ts";
import { startGitHub } from "../helpers/github.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import { buildImage } from "../helpers/image.ts";
import { listContainersUnder, generateSecret, startManagedFixture } from "../helpers/managed-fixture.ts";
import { bash, done, edit, read, startScriptedModel, write } from "../helpers/model.ts";
import { DOCKER_SOCKET } from "../helpers/plan.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { startActionStep } from "../helpers/actions-runner.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { NODE_MOUNTS } from "../helpers/taskpack.ts";

const FIX_TURNS = [write("src/answer", "42\n"), done()];
const action = installPackage();
afterAll(() => action[Symbol.dispose]());

function runCli(args: string[], cwd = action.path, env: object = {}) {
  const base = { PATH: process.env.PATH, DOCKER_HOST: `unix://${DOCKER_SOCKET}` };
  return launchNode([join(action.path, "dist/cli.js"), ...args], { cwd, env: { ...base, ...env } }).ended;
}

/** Shell stubs for the programs that docs/managed-mode.md calls. `gh` saves its input under `$HOME`. */
const SHELL_STUBS = `set -e
loopwright() { "$NODE" "$CLI" "$@"; }
gh() {
  case $1 in
    secret) if [ "$4" = --env ]; then printenv "$3"; else cat; fi > ~/"secrets.$3" ;;
    variable) echo "$5" > ~/"vars.$3" ;;
    workflow) echo "$3" > ~/dispatched ;;
  esac
}`;

it("opens a pull request after the setup commands of docs/managed-mode.md, with no manual edit", async () => {
  const packageJson = JSON.stringify({ scripts: { test: "grep -qx 42 src/answer" } });
  using repo = createRepository({ "src/answer": "0\n", "package.json": packageJson });
  git(repo.path, "branch", "--move", "master");
  using home = createTempDirectory({ ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n" });
  await using github = await startGitHub({ repository: "acme/app", from: repo.path });
  git(repo.path, "remote", "add", "origin", github.gitDirectory);
  git(repo.path, "push", "--quiet", "--set-upstream", "origin", "master");
  await using model = await startScriptedModel(FIX_TURNS);
  const secretEnv = {
    ANTHROPIC_API_KEY: generateSecret(),
    LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret(),
  };
  const githubEnv = { GITHUB_TOKEN: github.token, GITHUB_API_URL: github.apiUrl };
  await using endpoint = await startEndpoint(
    action.path,
    { ...secretEnv, ...githubEnv },
    "--repository",
    "acme/app",
  );

  const page = readFileSync(join(PROJECT_ROOT, "docs/managed-mode.md"), "utf8");
  const section = /## Setup\n[^]*?\n## /.exec(page)![0];
  const commands = Array.from(section.matchAll(/```sh\n([^]*?)```/g), ([, block]) => block)
    .join("")
    .replace("https://publisher.example.com", `${endpoint.url} --docker-socket ${DOCKER_SOCKET}`);
  const env = { PATH: process.env.PATH, HOME: home.path, GITHUB_REPOSITORY: "acme/app", ...secretEnv };
  await promisify(execFile)("sh", ["-c", `${SHELL_STUBS}\n${commands}`], {
    cwd: repo.path,
    env: { ...env, NODE: process.execPath, CLI: join(action.path, "dist/cli.js") },
  });

  const readStoredValue = (name: string) => readFileSync(join(home.path, name), "utf8").trim();
  const workflow = git(
    github.gitDirectory,
    "show",
    `master:.github/workflows/${readStoredValue("dispatched")}`,
  );
  const step = parse(workflow).jobs.run.steps.at(-1);
  const expandExpressions = (templates: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(templates).map(([key, value]) => [key, readStoredValue(/\{\{ (\S+) /.exec(value)![1])]),
    );
  const sha = git(github.gitDirectory, "rev-parse", "master");
  await using run = startActionStep({
    action: action.path,
    github,
    with: { ...expandExpressions(step.with), "base-url": model.url, mounts: NODE_MOUNTS.join("\n") },
    env: { ...expandExpressions(step.env), GITHUB_REF: "refs/heads/master" },
    event: { name: "workflow_dispatch", payload: {}, sha },
  });
  const { exitCode, stdout, outputs } = await run.ended;
  expect(exitCode, stdout).toBe(0);
  expect(github.pullRequests).toMatchObject([
    { url: outputs["pr-url"], base: "master", title: "Make the failing tests pass" },
  ]);
  expect(github.getPublishedCommit().read("src/answer").toString()).toBe("42\n");

  const trustFlags = [
    "--registry",
    join(home.path, ".config/loopwright/registry.yaml"),
    "--registry-sha256",
    readStoredValue("vars.LOOPWRIGHT_REGISTRY_SHA256"),
  ];
  expect(await runCli(["doctor", ...trustFlags], repo.path, env)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^(ok .*\n){5,}$/),
  });
});

it.each([
  [[], /Name a command/],
  [["chek"], /Did you mean check/],
  [["check"], /loopwright init.*--config/],
  [["check", "--config", "nowhere.yaml"], /nowhere.yaml {2}error {2}CONFIG_SYNTAX\n {2}Cannot read/],
  [["run", "--config", "x", "--run-id", "../up"], /cannot be a run id/],
  [["run", "--config", "x"], /is not a git work tree/],
  [["serve", "--port", "0"], /LOOPWRIGHT_PUBLICATION_SIGNING_SECRET[^]*GITHUB_TOKEN/],
])("explains %j, with no stack trace", async (args, message) => {
  const { exitCode, stdout, stderr } = await runCli(args);
  expect(exitCode).toBe(2);
  expect(stdout).toBe("");
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

it("checks and plans with no Docker engine, as text and as JSON", async () => {
  await using fixture = await startManagedFixture({
    script: [],
    editConfig: ({ runtime }) => (runtime.dockerSocket = "/nowhere/docker.sock"),
  });
  expect(JSON.parse((await fixture.cli(["check", "--json", ...fixture.trust]).ended).stdout)).toEqual({
    ok: true,
    diagnostics: [],
  });
  const plan = await fixture.cli(["plan", ...fixture.trust]).ended;
  expect(plan.stdout).toMatch(
    /2 +tests +required check tests: grep[^]*Writable: src[^]*maxModelCalls: 80[^]*Publisher: http.*\(publisher-key\)/,
  );
  expect((await fixture.cli(["run", "--dry-run", ...fixture.trust]).ended).stdout).toBe(plan.stdout);
  expect(JSON.parse((await fixture.cli(["plan", "--json", ...fixture.trust]).ended).stdout).waves).toEqual([
    ["author"],
    ["tests"],
  ]);

  const getCheckExitCode = async (key: string, ...flags: string[]) =>
    (await fixture.cli(["check", ...fixture.trust, ...flags], { ZAI_API_KEY: key }).ended).exitCode;
  expect(await getCheckExitCode("")).toBe(2);
  expect(await getCheckExitCode("", "--skip-credentials")).toBe(0);
  expect(await getCheckExitCode("x")).toBe(0);
  expect(await getCheckExitCode("x", "--strict")).toBe(2);
});

it("pins an image, shows what changed, and runs in it", async () => {
  await using image = await buildImage();
  await using fixture = await startManagedFixture({
    script: [read("src/answer"), edit("src/answer", "0", "42"), bash("cat /made-for"), done()],
    checks: { tests: '[ "$(cat src/answer /made-for)" = "42\na test" ]' },
  });
  const pinned = await runCli(["pin", ...fixture.trust.slice(0, 4), "--image", image.reference]);
  expect(pinned.stdout).toMatch(/^[0-9a-f]{64}\n$/);
  expect(pinned.stderr).toMatch(new RegExp(`identity/imageDigest\\n  - sha256:\\w+\\n  \\+ ${image.digest}`));
  const result = await fixture.run({ flags: ["--registry-sha256", pinned.stdout.trim()] });
  expect(result).toMatchObject({
    status: "completed",
    provenance: expect.arrayContaining([
      { label: "Sandbox runner", value: expect.stringContaining(image.digest) },
    ]),
  });
  expect(fixture.model.requests[3].text).toContain("a test");
});

describe("a run stops before any model call", () => {
  it.each<[string, Parameters<typeof startManagedFixture>[0]["editConfig"], number, RegExp]>([
    [
      "without a Docker engine",
      ({ runtime }) => (runtime.dockerSocket = "/nowhere/docker.sock"),
      3,
      /No Docker engine answers at \/nowhere.*Start Docker/,
    ],
    [
      "when setup fails",
      ({ runtime }) => (runtime.setup = "echo no such package; exit 1"),
      4,
      /Setup exited with 1.\nno such package/,
    ],
    [
      "when the base does not exist",
      ({ task }) => (task.target.baseRevision = "gone"),
      2,
      /"gone" names no single commit/,
    ],
  ])("%s, and writes its report", async (_, editConfig, exitCode, message) => {
    await using fixture = await startManagedFixture({ script: FIX_TURNS, editConfig });
    const result = await fixture.run();
    expect(result).toMatchObject({ exitCode, diagnostics: [{ message: expect.stringMatching(message) }] });
    expect(fixture.model.requests).toEqual([]);
    expect(existsSync(join(result.runDirectory, "report.md"))).toBe(true);
    expect(readdirSync(fixture.temp)).toEqual([]);
  });

  it("when a container cannot start", async () => {
    await using image = await buildImage({ fill: "true" });
    await using fixture = await startManagedFixture({
      script: FIX_TURNS,
      editConfig: ({ runtime }) => (runtime.image = `${image.reference}@${image.digest}`),
    });
    expect(await fixture.run()).toMatchObject({
      exitCode: 3,
      diagnostics: [{ message: expect.stringContaining("must have /bin/sh") }],
    });
    expect(await fixture.cli(["doctor", ...fixture.trust]).ended).toMatchObject({
      exitCode: 3,
      stdout: expect.stringContaining("FAILED  sandbox runner"),
    });
    expect(fixture.model.requests).toEqual([]);
    expect(await listContainersUnder(fixture.temp)).toEqual([]);
  });

  it("with a registry inside the repository", async () => {
    await using fixture = await startManagedFixture({ script: FIX_TURNS });
    writeFileSync(join(fixture.repo, "registry.yaml"), readFileSync(fixture.registryPath));
    expect(await fixture.run({ flags: ["--registry", "registry.yaml"] })).toMatchObject({
      exitCode: 2,
      status: "failed",
      diagnostics: [{ code: "REGISTRY_UNTRUSTED" }],
    });
    expect(fixture.model.requests).toEqual([]);
  });

  it("with a target branch that the clone lacks", async () => {
    await using fixture = await startManagedFixture({
      script: FIX_TURNS,
      editConfig: ({ controller }) => (controller.publication.targetBranch = "master"),
    });
    expect((await fixture.run()).diagnostics[0].message).toContain('no branch "master"');
    expect(fixture.model.requests).toEqual([]);
  });

  it("with a base that is not on the target branch", async () => {
    await using fixture = await startManagedFixture({ script: FIX_TURNS });
    git(fixture.repo, "switch", "--quiet", "--create", "topic");
    commitAll(fixture.repo, "Unreviewed");
    expect((await fixture.run()).diagnostics[0].code).toBe("TARGET_MISMATCH");
    expect(fixture.model.requests).toEqual([]);
  });
});

it.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
] as const)("shuts down gracefully on %s, and saves the patch", async (signal, exitCode) => {
  await using fixture = await startManagedFixture({
    script: [bash("echo 42 > src/answer"), bash("trap '' INT TERM; sleep 1000")],
  });
  await using run = fixture.cli(["run", "--json", ...fixture.trust]);
  await run.waitForOutput(/sleep 1000/);
  run.kill(signal);
  const processResult = await run.ended;
  const { status, runDirectory } = JSON.parse(processResult.stdout);
  expect(processResult.exitCode).toEqual(exitCode);
  expect(status).toBe("cancelled");
  expect(await listContainersUnder(fixture.temp)).toEqual([]);
  expect(readdirSync(fixture.temp)).toEqual([]);
  expect(readFileSync(join(runDirectory, "candidate.patch"), "utf8")).toContain("+42");
});

it("reports an unknown outcome when the endpoint's response cannot be trusted", async () => {
  // This endpoint supports no lookups, so the preflight cannot detect that it rejects the signature.
  await using endpoint = await startHttpServer((_request, body, response) =>
    response.writeHead(body.includes('"publication_request"') ? 401 : 404).end(),
  );
  await using fixture = await startManagedFixture({
    script: FIX_TURNS,
    editConfig: ({ registry }) => (registry.publicationEndpoints[0].url = endpoint.url),
  });
  const result = await fixture.run();
  expect(result).toMatchObject({
    exitCode: 7,
    externalEffects: "unknown",
  });
  expect(result.diagnostics[0].message).toContain("same signing secret");
});

it("ends as no_change when the checks pass and the agent changed nothing", async () => {
  await using fixture = await startManagedFixture({
    script: [done("All is well.", "no_change")],
    files: { "src/answer": "42\n" },
  });
  expect(await fixture.run()).toMatchObject({
    exitCode: 0,
    status: "no_change",
    pullRequestUrl: null,
    checks: [{ status: "passed" }, { status: "passed" }],
  });
});
