import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { startManagedExample } from "../helpers/managed-example.ts";
import { listContainersUnder, startManagedFixture } from "../helpers/managed-fixture.ts";
import { bash, done, write } from "../helpers/model.ts";
import { git } from "../helpers/repository.ts";
import { startActionStep } from "../helpers/actions-runner.ts";
import { writeFiles } from "../helpers/temp-directory.ts";

/** As root, the tests run the action both as root and as uid 1001. Otherwise they use the current uid. */
const UIDS = process.getuid?.() === 0 ? [undefined, 1001] : [undefined];
const FIX_TURNS = [write("src/answer", "42\n"), done()];

describe.each(UIDS)("as uid %s", (uid) => {
  it("repairs the example, and opens one pull request with the verified tree and its report", async () => {
    await using example = await startManagedExample();
    await using step = startActionStep({ ...example, uid });
    const { exitCode, stdout, outputs, summary } = await step.ended;
    expect(exitCode, stdout).toBe(0);

    const { github } = example;
    const journal = readFileSync(join(outputs["run-dir"], "journal.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const testRuns = journal.filter(({ stepId }) => stepId === "tests");
    expect(testRuns.map(({ verdict }) => verdict?.status)).toEqual([
      undefined,
      "failed",
      undefined,
      "passed",
    ]);
    expect(github.pullRequests).toHaveLength(1);
    expect(github.getPublishedCommit()).toMatchObject({
      tree: testRuns[2].tree,
      parent: git(github.gitDirectory, "rev-parse", "main"),
    });
    expect(github.getPublishedCommit().read("src/slug.mjs").toString()).toContain("[a-z0-9]+");

    const [pullRequest] = github.pullRequests;
    expect(pullRequest.comments).toEqual([summary]);
    expect(summary).toMatch(
      /^## ✅ Verified: fix-tests\n\n\*\*Tests\*\*: 2 fixed, .*\n\n3 of 3 required checks passed/,
    );
    expect(outputs).toMatchObject({
      status: "completed",
      "pr-url": pullRequest.url,
      "run-id": expect.stringMatching(/^gh-4242-/),
    });
    expect(Number(outputs["cost-usd"])).toBeGreaterThan(0);
    expect(stdout).toMatch(
      /::group::Attempt 1: check tests\n[^]*tests \| .*drops punctuation[^]*::group::Attempt 2/,
    );
    expect(readdirSync(step.workspace)).toEqual([]);
  });

  it("works on private files, and leaves nothing but the run directory", async () => {
    const script = [
      bash(
        "umask 077; rm -r src/old; mkdir -p src/old ~/cache/ro; echo 42 > src/answer; touch ~/cache/ro/x; chmod 500 ~/cache/ro",
      ),
      done(),
    ];
    await using fixture = await startManagedFixture({
      script,
      files: { "src/old/a": "1", "src/old/b": "2" },
    });
    const umask = process.umask(0o077);
    await using step = fixture.step({ uid });
    process.umask(umask);
    const { exitCode, stdout } = await step.ended;
    expect(exitCode, stdout).toBe(0);
    expect(
      Object.entries(fixture.github.getPublishedCommit().files).filter(([path]) => path.startsWith("src/")),
    ).toEqual([["src/answer", "100644"]]);
    expect(readdirSync(step.temp)).toEqual(["loopwright-runs"]);
    expect(await listContainersUnder(step.temp)).toEqual([]);
    expect(execFileSync("find", [step.temp, "!", "-uid", String(uid ?? process.getuid?.())]).toString()).toBe(
      "",
    );
  });

  it("removes the container and temporary files in its post step after SIGKILL", async () => {
    await using fixture = await startManagedFixture({
      script: [bash("rm src/answer"), bash("trap '' TERM; sleep 1000")],
    });
    await using step = fixture.step({ uid });
    await step.waitForOutput(/sleep 1000/);
    step.kill("SIGKILL");
    await step.ended;
    expect(await listContainersUnder(step.temp)).toHaveLength(1);
    expect(await step.post()).toMatchObject({
      exitCode: 0,
      stdout: expect.not.stringContaining("CLEANUP_FAILED"),
    });
    expect(await listContainersUnder(step.temp)).toEqual([]);
    expect(readdirSync(step.temp)).toEqual(["loopwright-runs"]);
  });
});

it("exposes neither a checkout's token nor another step's credentials file to the sandbox", async () => {
  const searchCommand =
    "cat .git/config; ls -A . ~; grep -rsi -e 'left-be[h]ind' -e 'extra[h]eader' /sandbox /tmp /etc /proc/*/environ";
  await using fixture = await startManagedFixture({ script: [bash(searchCommand), ...FIX_TURNS] });
  await using step = fixture.step({
    prepareWorkspace(workspace) {
      git(workspace, "clone", "--quiet", fixture.repo, ".");
      git(workspace, "config", "http.extraheader", "AUTHORIZATION: basic left-behind");
      writeFiles(workspace, { "gha-creds.json": "left-behind" });
    },
  });
  expect((await step.ended).exitCode).toBe(0);
  const requestText = fixture.model.requests[1].text;
  expect(requestText).toContain("checkStat");
  expect(requestText).not.toMatch(/left-behind|gha-creds|AUTHORIZATION|x-access-token/);
});

it("reads the registry from registry-path, and saves a patch when publish is false", async () => {
  await using fixture = await startManagedFixture({ script: FIX_TURNS });
  await using step = fixture.step({
    with: { registry: "", "registry-path": fixture.registryPath, publish: "false" },
  });
  const { outputs } = await step.ended;
  expect(outputs).toMatchObject({ status: "completed", "pr-url": "", "cost-usd": "" });
  expect(readFileSync(join(outputs["run-dir"], "candidate.patch"), "utf8")).toContain("+42");
  expect(fixture.github.listWriteRequests()).toEqual([]);
});

it("still succeeds, and names the permission, when the token cannot comment", async () => {
  await using fixture = await startManagedFixture({ script: FIX_TURNS });
  fixture.github.injectFault({
    on: /POST .*comments/,
    response: { status: 403, message: "Resource not accessible by integration" },
  });
  await using step = fixture.step();
  const { exitCode, stdout } = await step.ended;
  expect(exitCode).toBe(0);
  expect(fixture.github.pullRequests).toHaveLength(1);
  expect(stdout).toMatch(/::warning title=COMMENT_FAILED::.*pull-requests: write/);
});

it.each<[string, object, number, RegExp]>([
  ["a dry run", { with: { "dry-run": "true" } }, 0, /Plan: [^]*Budgets/],
  ["a wrong pin", { with: { "registry-sha256": "0".repeat(64) } }, 2, /::error title=REGISTRY_UNTRUSTED/],
  [
    "a missing key",
    { env: { ZAI_API_KEY: "" } },
    2,
    /::error title=CONFIG_ENV_MISSING,file=.loopwright\/controller.yaml,line=\d+.*ZAI_API_KEY/,
  ],
  ["a missing config", { with: { config: "nowhere.yaml" } }, 2, /has no file nowhere.yaml/],
  ["a misspelled input", { with: { publish: "no" } }, 2, /`publish` must be true or false/],
  [
    "a token that cannot read",
    { with: { "github-token": "not-the-token" } },
    4,
    /CHECKOUT_FAILED.*contents: read/,
  ],
  [
    "a fork's workflow",
    {
      event: {
        name: "workflow_run",
        payload: {
          workflow_run: { head_repository: { full_name: "fork/app" } },
          repository: { full_name: "acme/app" },
        },
      },
    },
    2,
    /Anyone can cause/,
  ],
  ["an untrusted user's discussion", { event: { name: "discussion", payload: {} } }, 2, /Anyone can cause/],
])("calls no model on %s", async (_, overrides, exitCode, output) => {
  await using fixture = await startManagedFixture({ script: FIX_TURNS });
  await using step = fixture.step(overrides);
  expect(await step.ended).toMatchObject({ exitCode, stdout: expect.stringMatching(output), stderr: "" });
  expect(fixture.model.requests).toEqual([]);
  expect(readdirSync(step.temp)).toEqual([]);
});

it("prints a failed run's patch to the log, which outlives the runner", async () => {
  await using fixture = await startManagedFixture({
    script: [bash("printf '4\\r\\n\\377\\0' > src/answer"), done(), done()],
  });
  await using step = fixture.step();
  const { stdout, summary } = await step.ended;
  execFileSync("sh", ["-c", /^base64 -d[^]*?^END$/m.exec(stdout)![0]], { cwd: fixture.repo });
  expect([...readFileSync(join(fixture.repo, "src/answer"))]).toEqual([52, 13, 10, 255, 0]);
  expect(summary).toContain("The change is kept in [the job's log]");
});

it("retries a fetch after a server error, and aborts a stalled fetch when it is cancelled", async () => {
  await using fixture = await startManagedFixture({ script: FIX_TURNS });
  const stalled = Promise.withResolvers<void>();
  fixture.github.injectFault({ on: /upload-pack/, response: { status: 502 } });
  fixture.github.injectFault({ on: /upload-pack/, before: () => (stalled.resolve(), new Promise(() => {})) });
  await using step = fixture.step();
  await stalled.promise;
  step.kill("SIGINT");
  expect(await step.ended).toMatchObject({ exitCode: 130, outputs: { status: "cancelled" } });
});
