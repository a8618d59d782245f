import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { describe, expect, it } from "vitest";
import { computeSha256 } from "../../src/util/hash.ts";
import { startEndpoint } from "../helpers/dist.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { bash, done, createHttpError, write } from "../helpers/model.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { writeFiles } from "../helpers/temp-directory.ts";
import { createCommandCheck, startTaskpackFixture, buildTaskpackYaml } from "../helpers/taskpack.ts";

const FIX_TURNS = [write("src/answer", "42\n"), done()];

describe("publishing", () => {
  it("as an App needs no write access from the job, and sets draft, labels and reviewers", async () => {
    await using fixture = await startTaskpackFixture({
      script: FIX_TURNS,
      spec: { publication: { draft: true, labels: ["bot"], reviewers: ["someone", "acme/team"] } },
    });
    const { github } = fixture;
    github.injectFault({ on: /POST .*labels/, response: { status: 422, message: "No such label" } });
    const { exitCode, stdout } = await fixture.run({
      with: { "app-id": github.appId, "app-private-key": github.appPrivateKey },
    });
    expect(exitCode, stdout).toBe(0);
    expect(github.pullRequests).toMatchObject([
      {
        title: "Find the answer",
        draft: true,
        reviewers: ["someone", "team"],
        comments: [expect.stringContaining("The labels were not set")],
      },
    ]);
    expect(github.listWriteRequests().map(({ token }) => token)).not.toContain(github.token);
  });

  it("through an endpoint that the inputs name, also updates its pull request there", async () => {
    await using fixture = await startTaskpackFixture({
      script: [...FIX_TURNS, write("src/more", "1"), ...FIX_TURNS],
    });
    const env = { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() };
    const { appId, appPrivateKey, apiUrl, token } = fixture.github;
    await using endpoint = await startEndpoint(fixture.action, {
      ...env,
      GITHUB_APP_ID: appId,
      GITHUB_APP_PRIVATE_KEY: appPrivateKey,
      GITHUB_API_URL: apiUrl,
    });
    for (const verb of ["Opened", "Updated"])
      expect((await fixture.run({ env, with: { "publisher-url": endpoint.url } })).summary).toContain(verb);
    expect(
      new Set(
        fixture.github
          .listWriteRequests()
          .filter((request) => request.token === token)
          .map(({ line }) => line),
      ),
    ).toEqual(new Set(["POST /repos/acme/app/issues/1/comments"]));
  });

  it.each([
    [{ contents: "read", pull_requests: "write" }, "contents: write"],
    [{ contents: "write" }, "pull-requests: write"],
  ] as const)(
    "names a missing permission before any token is spent",
    async (permissions, missingPermission) => {
      await using fixture = await startTaskpackFixture({ script: FIX_TURNS });
      fixture.github.settings.permissions = permissions;
      expect((await fixture.run()).summary).toContain(missingPermission);
      expect(fixture.model.requests).toEqual([]);
    },
  );

  it.each([
    [".github/workflows/ci.yml", true, "workflows: write"],
    ["src/other", false, "Allow GitHub Actions to create and approve pull requests"],
  ])(
    "names the setting that stops a change to %s, and keeps the patch",
    async (path, actionsMayOpenPullRequests, setting) => {
      await using fixture = await startTaskpackFixture({
        script: [write(path, "on: push\n"), ...FIX_TURNS],
        spec: { scope: { writable: ["src", ".github/workflows"] } },
      });
      fixture.github.settings.actionsMayOpenPullRequests = actionsMayOpenPullRequests;
      expect(await fixture.run()).toMatchObject({
        exitCode: 4,
        summary: expect.stringContaining(setting),
        stdout: expect.stringContaining("| git apply"),
      });
    },
  );
});

describe("a scheduled task", () => {
  const buildNoteTurns = (text: string) => [write("src/note", text), ...FIX_TURNS];

  it("keeps one pull request up to date, and does not update it when the change is the same", async () => {
    await using fixture = await startTaskpackFixture({
      script: ["one", "one", "two", "two", "three"].flatMap(buildNoteTurns),
    });
    const { github } = fixture;
    const statuses = [(await fixture.run()).outputs.status, (await fixture.run()).outputs.status];
    const firstCommit = github.getPublishedCommit().commit;
    statuses.push((await fixture.run()).outputs.status);
    fixture.push({ "README.md": "The branch moves on." });
    statuses.push((await fixture.run()).outputs.status);
    const last = await fixture.run();

    statuses.push(last.outputs.status);
    expect(statuses).toEqual(["completed", "no_change", "completed", "no_change", "completed"]);
    expect(github.pullRequests).toHaveLength(1);
    expect(last.summary).toContain(github.getPublishedCommit().tree);
    const { head } = github.pullRequests[0];
    expect(git(github.gitDirectory, "diff", "--name-only", `main...${head}`)).toBe("src/answer\nsrc/note");
    expect(git(github.gitDirectory, "rev-list", head)).toContain(firstCommit);
  });

  it.each([
    ["adds a commit", []],
    ["amends the task's commit", ["--amend", "--no-edit"]],
    ["rewords the task's commit", ["--amend", "-m", "Mine"]],
  ])("calls no model and overwrites nothing after a user %s", async (_, flags) => {
    await using fixture = await startTaskpackFixture({
      script: [...buildNoteTurns("one"), ...buildNoteTurns("two")],
    });
    await fixture.run();
    const { head, url } = fixture.github.pullRequests[0];
    git(fixture.repo, "fetch", "--quiet", fixture.github.gitDirectory, head);
    git(fixture.repo, "switch", "--quiet", "--detach", "FETCH_HEAD");
    writeFiles(fixture.repo, { "src/note": "A person's." });
    git(fixture.repo, "commit", "-a", ...(flags.length ? flags : ["-m", "Mine"]));
    git(fixture.repo, "push", "--quiet", "--force", fixture.github.gitDirectory, `HEAD:refs/heads/${head}`);

    expect(await fixture.run()).toMatchObject({
      exitCode: 0,
      outputs: { status: "no_change", "pr-url": url },
      summary: expect.stringContaining("someone else's commit"),
    });
    expect(fixture.model.requests).toHaveLength(3);
    expect(fixture.github.getPublishedCommit().commit).toEqual(git(fixture.repo, "rev-parse", "HEAD"));
  });

  it("preserves a user's title and description when it updates", async () => {
    await using fixture = await startTaskpackFixture({ script: ["one", "two"].flatMap(buildNoteTurns) });
    await fixture.run();
    const [pullRequest] = fixture.github.pullRequests;
    Object.assign(pullRequest, { title: "fix: mine", body: `Closes #7\n\n${pullRequest.body}` });
    await fixture.run();
    expect(pullRequest.title).toBe("fix: mine");
    expect(pullRequest.body.match(/Closes #7|checked tree `\w+/g)).toEqual([
      "Closes #7",
      `checked tree \`${fixture.github.getPublishedCommit().tree}`,
    ]);
  });

  it("does not overwrite a user's push that races with the ref update", async () => {
    await using fixture = await startTaskpackFixture({
      script: [...buildNoteTurns("one"), ...buildNoteTurns("two")],
    });
    await fixture.run();
    const { gitDirectory, pullRequests } = fixture.github;
    const userCommit = git(
      gitDirectory,
      "commit-tree",
      "main^{tree}",
      "-p",
      pullRequests[0].head,
      "-m",
      "Mine",
    );
    fixture.github.injectFault({
      on: /PATCH .*refs/,
      before: () => git(gitDirectory, "update-ref", `refs/heads/${pullRequests[0].head}`, userCommit),
    });
    expect((await fixture.run()).outputs.status).toBe("failed");
    expect(fixture.github.getPublishedCommit().commit).toEqual(userCommit);
  });

  it("does not republish a change that was closed unmerged, but publishes a different one", async () => {
    await using fixture = await startTaskpackFixture({
      script: ["one", "one", "two"].flatMap(buildNoteTurns),
    });
    await fixture.run();
    fixture.github.pullRequests[0].state = "closed";
    fixture.push({ "README.md": "The branch moves on." });
    const {
      gitDirectory,
      pullRequests: [{ head }],
    } = fixture.github;
    const tree = git(gitDirectory, "merge-tree", "--write-tree", head, "main");
    const merge = git(gitDirectory, "commit-tree", tree, "-p", head, "-p", "main", "-m", "Update branch");
    git(gitDirectory, "update-ref", `refs/heads/${head}`, merge);
    fixture.push({ "README.md": "And on." });
    expect((await fixture.run()).summary).toContain("was closed unmerged");
    await fixture.run();
    expect(fixture.github.pullRequests.map(({ state }) => state)).toEqual(["closed", "open"]);
  });
});

it.each([
  ["a refused key", [createHttpError(401)]],
  ["no credit", [createHttpError(402)]],
  ["repeated server errors", Array(3).fill(createHttpError(503, "Down", { "retry-after": "0" }))],
])(
  "falls back to the next model after %s for the rest of the run, and reports the fallback",
  async (_, failures) => {
    const models = [
      { provider: "zai", id: "glm-5.3" },
      { provider: "anthropic", id: "claude-sonnet-5" },
    ];
    await using fixture = await startTaskpackFixture({
      script: [write("src/answer", "41\n"), ...failures, done(), ...FIX_TURNS],
      spec: { models },
    });
    const env = { ANTHROPIC_API_KEY: generateSecret() };
    expect((await fixture.run({ env })).summary).toMatch(
      /Verified[^]*fell back to anthropic\/claude-sonnet-5/,
    );
    const fallbackRequests = fixture.model.requests.slice(1 + failures.length);
    expect(fallbackRequests).toHaveLength(3);
    for (const { headers } of fallbackRequests) {
      expect(headers["x-api-key"]).toBe(env.ANTHROPIC_API_KEY);
      expect(headers.authorization).toBeUndefined();
    }
  },
);

it("never exceeds maxCostUsd when every call has its worst-case cost", async () => {
  let billedUsd = 0;
  const models = [
    { provider: "local", id: "any", api: "openai-responses", cost: { input: 10, output: 100 } },
  ];
  await using fixture = await startTaskpackFixture({
    script: ({ body }) => (
      (billedUsd += (body.length * 10 + 100 * 100) / 1e6),
      { ...bash("true"), usage: { input: body.length, output: 100 } }
    ),
    spec: { models, limits: { maxCostUsd: 0.2, perCallOutputTokens: 100 } },
  });
  const { outputs, summary } = await fixture.run({ env: { LOOPWRIGHT_PROVIDER_TOKEN: generateSecret() } });
  expect(outputs.status).toBe("exhausted");
  expect(summary).toContain("maxCostUsd");
  expect(billedUsd).toBeGreaterThan(0.1);
  expect(billedUsd).toBeLessThanOrEqual(0.2);
  expect(Number(outputs["cost-usd"])).toBeCloseTo(billedUsd, 5);
});

it.each([
  ["no-such-runner test", "Run this with no-such-runner."],
  ["make test", ""],
  ["make piped", ""],
])("is blocked by a command that the sandbox lacks in %j, and attempts no repair", async (run, note) => {
  await using fixture = await startTaskpackFixture({
    script: [write("src/note", note), done()],
    files: { Makefile: "test:\n\tno-such-runner\npiped:\n\ttrue | no-such-runner\n" },
    spec: { verification: { localChecks: [createCommandCheck("tests", run)] } },
  });
  expect(await fixture.run()).toMatchObject({
    exitCode: 3,
    summary: expect.stringContaining("Install it in an earlier workflow step"),
  });
  expect(fixture.model.requests).toHaveLength(2);
});

it("reports tests that were edited inside a Rust source file", async () => {
  const source = "fn a() {}\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn b() {}\n}\n";
  await using fixture = await startTaskpackFixture({
    files: { "src/lib.rs": source, "src/main.rs": source },
    script: [
      write("src/lib.rs", source.replace("#[test]", "")),
      write("src/main.rs", source.replace("a()", "c()")),
      ...FIX_TURNS,
    ],
  });
  await fixture.run();
  expect(fixture.github.pullRequests[0].body).toContain("Tests were edited or deleted inside src/lib.rs.");
});

it("gives the reviewer the instructions, and containers their variables and limits", async () => {
  const printLimitsCommand =
    "cd /sys/fs/cgroup; cat pids.max pids/pids.max memory.max memory/memory.limit_in_bytes 2>/dev/null; echo $MODE";
  await using fixture = await startTaskpackFixture({
    script: [bash(printLimitsCommand), ...FIX_TURNS, done("Sound.")],
    files: { "src/STYLE.md": "Always end a file with a line break." },
    spec: {
      instructions: "src/STYLE.md",
      roles: { reviewer: null },
      sandbox: { env: { MODE: 1.5 }, memoryMb: 256, pids: 99 },
    },
  });
  expect((await fixture.run()).summary).toContain("| `reviewer` | passed | a model's opinion");
  expect(fixture.model.requests[1].text).toContain("99\\n268435456\\n1.5");
  expect(fixture.model.requests[3].text).toMatch(/Protected: src\/STYLE.md.*Always end a file/);
});

describe("setup-env", () => {
  const NPM_TOKEN = generateSecret();
  const setupEnvOptions = { with: { "setup-env": "NPM_TOKEN" }, env: { NPM_TOKEN } };

  it("reaches the base commit's setup, and no other container", async () => {
    const spec = {
      setup: "echo $NPM_TOKEN; echo $NPM_TOKEN | wc -c > ~/length",
      verification: {
        localChecks: [createCommandCheck("tests", '[ -z "$NPM_TOKEN" ] && grep -qx 1 ~/length')],
      },
    };
    await using fixture = await startTaskpackFixture({
      script: [bash("echo length $(cat ~/length) [$NPM_TOKEN]; touch src/package.json"), done()],
      spec,
    });
    const { stdout, summary } = await fixture.run({
      ...setupEnvOptions,
      with: { ...setupEnvOptions.with, "allow-network": "true" },
    });
    expect(fixture.model.requests[1].text).toContain("length 41 []");
    expect(stdout).not.toContain(NPM_TOKEN);
    expect(summary).toMatch(/Verified[^]*NPM_TOKEN in the container of setup/);
  });

  it.each([
    "echo token=$NPM_TOKEN > ~/.npmrc",
    "mkdir -p .git/x; echo $NPM_TOKEN | base64 > .git/x/y; chmod 0 .git/x",
    "ln -s $NPM_TOKEN link",
  ])("stops the run if setup persists it with %j", async (setup) => {
    await using fixture = await startTaskpackFixture({ script: FIX_TURNS, spec: { setup } });
    expect((await fixture.run(setupEnvOptions)).summary).toContain("Setup left a credential in");
    expect(fixture.model.requests).toEqual([]);
  });
});

describe("checkout", () => {
  const CONTENT = "large content\n";
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${computeSha256(CONTENT)}\nsize ${CONTENT.length}\n`;
  const tests = createCommandCheck(
    "tests",
    "grep -q large src/big.bin && grep -qx 0 src/vendor/src/answer && [ $(git rev-list --count loopwright/base) = 3 ]",
  );

  async function startWithExternalContent(script: Parameters<typeof startTaskpackFixture>[0]["script"]) {
    const spec = {
      checkout: { depth: 3, submodules: true, lfs: true },
      verification: { localChecks: [tests] },
    };
    const fixture = await startTaskpackFixture({
      script,
      spec,
      files: { ".gitattributes": "*.bin filter=lfs -text\n", "src/big.bin": pointer },
    });
    // An older commit of the same repository serves as the submodule.
    const submoduleCommit = git(fixture.repo, "rev-parse", "HEAD~");
    git(fixture.repo, "clone", "--quiet", fixture.repo, "src/vendor");
    git(join(fixture.repo, "src/vendor"), "switch", "--quiet", "--detach", submoduleCommit);
    fixture.push({ ".gitmodules": '[submodule "vendor"]\npath = src/vendor\nurl = ../app.git\n' });
    fixture.push({ "README.md": "One more commit." });
    fixture.github.lfs.set(computeSha256(CONTENT), CONTENT);
    writeFiles(fixture.repo, {
      [`.git/lfs/objects/${computeSha256(CONTENT).replace(/(..)(..).*/, "$1/$2/$&")}`]: CONTENT,
    });
    return fixture;
  }

  it("fetches history, submodules and LFS content, and publishes none of it", async () => {
    await using fixture = await startWithExternalContent([
      bash("git status --short; touch src/big.bin src/vendor/src/answer"),
      ...FIX_TURNS,
      ...FIX_TURNS,
    ]);
    expect((await fixture.run()).summary).toMatch(/Verified[^]*1 file changed/);
    expect(fixture.model.requests[1].text).toContain("[no output]");
    expect(fixture.github.getPublishedCommit().read("src/big.bin").toString()).toBe(pointer);
    expect((await fixture.cli(["run", "--no-publish", "--base-url", fixture.model.url])).stdout).toMatch(
      /Verified[^]*1 file changed/,
    );
  });

  it("tells the agent that it cannot change them", async () => {
    await using fixture = await startWithExternalContent([
      bash("echo x | tee src/big.bin src/vendor/src/answer src/answer"),
      done(),
      done(),
    ]);
    expect((await fixture.run()).summary).toContain("1 file changed");
    expect(fixture.model.requests[2].text).toMatch(
      /big.bin: a Git LFS file or a submodule cannot be changed.*vendor\/src\/answer/,
    );
  });
});

it("outputs a matrix of the Taskpacks that an event triggers, with no key, and skips the others", async () => {
  await using fixture = await startTaskpackFixture({
    script: [],
    files: {
      ".loopwright/manual/docs.yml": buildTaskpackYaml({ triggers: {} }, "docs"),
      ".loopwright/notes.yaml": "a: 1",
    },
  });
  const getPlanMatrix = async (name: string) =>
    JSON.parse(
      (await fixture.run({ with: { mode: "plan" }, env: { ZAI_API_KEY: "" }, event: { name, payload: {} } }))
        .outputs.matrix,
    ).include;
  const answer = { name: "answer", config: ".loopwright/taskpack.yaml" };
  expect(await getPlanMatrix("workflow_dispatch")).toEqual([
    { name: "docs", config: ".loopwright/manual/docs.yml" },
    answer,
  ]);
  expect(await getPlanMatrix("schedule")).toEqual([answer]);
  const skipped = await fixture.run({
    with: { config: ".loopwright/manual/docs.yml" },
    event: { name: "schedule", payload: {} },
  });
  expect(skipped.outputs.status).toBe("no_change");
  expect(fixture.model.requests).toEqual([]);
});

it("sends every call to an Enterprise Server through the proxy, except to hosts in no_proxy", async () => {
  await using fixture = await startTaskpackFixture({
    script: [bash("env"), ...FIX_TURNS],
    spec: { setup: "env | grep _proxy" },
  });
  const { port } = new URL(fixture.github.serverUrl);
  const proxiedHosts = new Set<string>();
  // ghe.invalid does not resolve. The proxy forwards every request to the fake GitHub.
  await using proxy = createServer((request, response) => {
    const url = new URL(request.url!);
    proxiedHosts.add(url.host);
    const { method, headers } = request;
    request.pipe(
      forward({ host: "127.0.0.1", port, path: url.pathname + url.search, method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
      ),
    );
  }).on("connect", ({ url }, socket) => {
    proxiedHosts.add(url!.replace(":80", ""));
    const upstream = connect(Number(port), "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket
      .on("error", () => {})
      .pipe(upstream.on("error", () => {}))
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${(proxy.address() as { port: number }).port}`;
  const env = {
    GITHUB_SERVER_URL: "http://ghe.invalid",
    GITHUB_API_URL: "http://ghe.invalid/api/v3",
    http_proxy: address,
    https_proxy: address,
    no_proxy: "127.0.0.1",
  };
  const { exitCode, stdout } = await fixture.run({ env });
  expect(exitCode, stdout).toBe(0);
  expect([...proxiedHosts]).toEqual(["ghe.invalid"]);
  expect(fixture.github.pullRequests[0].comments).toHaveLength(1);
  expect(stdout).toContain(`setup | https_proxy=${address}`);
  expect(fixture.model.requests[1].text).not.toContain("_proxy");
});

describe("on a developer's machine", () => {
  it("ends a run that does not publish with the diff and the command that applies it", async () => {
    await using fixture = await startTaskpackFixture({ script: FIX_TURNS });
    writeFiles(fixture.repo, { "src/draft": "Not committed." });
    const { stdout } = await fixture.cli(["run", "--no-publish", "--base-url", fixture.model.url]);
    expect(stdout).toMatch(/uncommitted changes, which were left out[^]*\n-0\n\+42\n\nTo apply it:\n/);
    git(fixture.repo, "apply", /apply '(.*)'\n$/.exec(stdout)![1]);
    expect(readFileSync(join(fixture.repo, "src/answer"), "utf8")).toBe("42\n");
  });

  it("publishes to the clone's origin with GITHUB_TOKEN, and requires it before any model call", async () => {
    await using fixture = await startTaskpackFixture({ script: FIX_TURNS });
    const run = ["run", "--json", "--base-url", fixture.model.url];
    expect((await fixture.cli(run)).stdout).toContain("no `origin`");
    git(fixture.repo, "remote", "add", "origin", "git@github.invalid:acme/app.git");
    const server = { GITHUB_API_URL: fixture.github.apiUrl };
    expect((await fixture.cli(run)).stdout).toContain("set GITHUB_API_URL");
    expect((await fixture.cli(run, server)).stdout).toContain("Set GITHUB_TOKEN");
    expect(fixture.model.requests).toEqual([]);
    const { stdout } = await fixture.cli(run, { ...server, GITHUB_TOKEN: fixture.github.token });
    expect(JSON.parse(stdout).pullRequestUrl).toBe(fixture.github.pullRequests[0].url);
  });

  it("verifies a commit's scope and checks, with no model and no key", async () => {
    await using fixture = await startTaskpackFixture({ script: [] });
    git(fixture.repo, "switch", "--quiet", "--create", "topic");
    const commitAndVerify = async (files: Record<string, string>, ...flags: string[]) => {
      writeFiles(fixture.repo, files);
      commitAll(fixture.repo);
      const { exitCode, stdout } = await fixture.cli(["verify", "--json", ...flags], { ZAI_API_KEY: "" });
      return {
        exitCode,
        statuses: JSON.parse(stdout).checks.map(({ status }: { status: string }) => status),
      };
    };
    const passed = { exitCode: 0, statuses: ["passed", "passed"] };
    const testsFailed = { exitCode: 4, statuses: ["passed", "failed"] };
    const scopeFailed = { exitCode: 4, statuses: ["failed", "not_run"] };
    expect(await commitAndVerify({ "src/answer": "41\n" })).toEqual(testsFailed);
    expect(await commitAndVerify({ "src/answer": "42\n" })).toEqual(passed);
    expect(await commitAndVerify({ outside: "" })).toEqual(scopeFailed);
    expect(await commitAndVerify({}, "--head", "HEAD~2")).toEqual(passed);
    git(fixture.repo, "switch", "--quiet", "main");
    expect(await commitAndVerify({ outside: "" })).toEqual(scopeFailed);
  });

  it("asks for the test command when init cannot detect it, and lets flags override", async () => {
    await using fixture = await startTaskpackFixture({ script: [] });
    using plainRepository = createRepository({ "notes.txt": "1" });
    const runInit = (...flags: string[]) => fixture.cli(["init", "--repo", plainRepository.path, ...flags]);
    expect(await runInit()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--test") });
    const flags = [
      "--test",
      "make check",
      "--build",
      "make",
      "--goal",
      "Tidy: the notes",
      "--model",
      "anthropic/claude-sonnet-5",
      "--action",
      "acme/loopwright@v1",
    ];
    expect(await runInit(...flags)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("gh secret set ANTHROPIC_API_KEY"),
    });
    expect(readFileSync(join(plainRepository.path, ".loopwright/taskpack.yaml"), "utf8")).toMatch(
      /"Tidy: the notes"[^]*run: make && make check/,
    );
    expect(await runInit(...flags)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--force"),
    });
  });
});
