import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { executeInitCommand } from "../../src/cli/commands/init/init.ts";
import type { InitCommandOptions } from "../../src/cli/commands/init/options.ts";
import { loadCliConfig, type CliConfigOptions } from "../../src/cli/load-config.ts";
import type { Terminal } from "../../src/cli/terminal.ts";
import type { LoadRequest } from "../../src/config/load-request.ts";
import { toDiagnostic, type Diagnostic } from "../../src/core/diagnostic.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";

const NODE_PROJECT_FILES = {
  "package.json": '{"scripts":{"test":"tape test"}}',
  "package-lock.json": "{}",
  "index.js": "",
  "test/a.js": "",
};
const WORKFLOW = ".github/workflows/loopwright.yml";
const publisherUrl = "https://publisher.example.com";
const formatDiagnosticLine = ({ severity, message }: Diagnostic) => `${severity}: ${message}`;

beforeEach(() => {
  vi.stubEnv("DOCKER_HOST", undefined);
  vi.stubEnv("GITHUB_REPOSITORY", "acme/app");
  vi.stubEnv("GITHUB_SERVER_URL", undefined);
  vi.stubEnv("ANTHROPIC_API_KEY", "anthropic-key-0123456789");
  vi.stubEnv("ZAI_API_KEY", "zai-key-0123456789");
});
afterEach(() => vi.unstubAllEnvs());

/** Creates a clone on `master`, with methods that run the CLI's commands on it in this process. */
function createCloneFixture(files: Record<string, string> = NODE_PROJECT_FILES) {
  const repo = createRepository(files);
  const operator = createTempDirectory();
  git(repo.path, "branch", "--move", "master");
  const registry = join(operator.path, "registry.yaml");
  const output = { text: "", diagnosticLines: [] as string[], registryOptions: {} };
  const terminal = {
    vault: new CredentialVault(),
    printResult({ registrySha256 }: { registrySha256?: string }, text: string, diagnostics: Diagnostic[]) {
      Object.assign(output, {
        text,
        diagnosticLines: diagnostics.map(formatDiagnosticLine),
        registryOptions: registrySha256 && { registry, registrySha256 },
      });
    },
  } as unknown as Terminal;
  return {
    path: repo.path,
    registry,
    async init(options: InitCommandOptions) {
      const flags = { repo: repo.path, action: "acme/loopwright@v1", registry, ...options };
      const exitCode = await executeInitCommand(flags, terminal).catch((error: unknown) => {
        Object.assign(output, { text: "", diagnosticLines: [formatDiagnosticLine(toDiagnostic(error))] });
        return 2;
      });
      return { exitCode, ...output };
    },
    async load(
      credentials: LoadRequest["credentials"] = "skipped",
      options: CliConfigOptions = output.registryOptions,
    ) {
      const { plan, diagnostics } = await loadCliConfig(
        { repo: repo.path, ...options },
        credentials,
        terminal,
      );
      return { plan: plan!, diagnosticLines: diagnostics.map(formatDiagnosticLine) };
    },
    readWorkflow: () => parse(readFileSync(join(repo.path, WORKFLOW), "utf8")),
    [Symbol.dispose]: () => [repo, operator].forEach((directory) => directory[Symbol.dispose]()),
  };
}

describe.each<InitCommandOptions>([{}, { loop: true }, { managed: true, publisherUrl }])(
  "init %j",
  (options) => {
    async function getWorkflowEnvironment(originUrl: string) {
      using fixture = createCloneFixture();
      git(fixture.path, "remote", "add", "origin", originUrl);
      await fixture.init(options);
      if (options.loop) await fixture.init({ workflow: true });
      return fixture.readWorkflow().jobs.run.environment;
    }

    it("defaults to anthropic/claude-sonnet-5", async () => {
      using fixture = createCloneFixture();
      await fixture.init(options);
      expect((await fixture.load()).plan.roles[0].model).toMatchObject({
        provider: "anthropic",
        id: "claude-sonnet-5",
      });
    });

    it.each(["git@github.com:acme/app.git", "https://acme.ghe.com/acme/app"])(
      "disables deployment records for the origin %s",
      async (originUrl) => {
        expect(await getWorkflowEnvironment(originUrl)).toEqual({ name: "loopwright", deployment: false });
      },
    );

    it("omits environment.deployment for an Enterprise Server origin", async () => {
      expect(await getWorkflowEnvironment("https://github.example.com/acme/app.git")).toBe("loopwright");
    });
  },
);

describe("init --managed", () => {
  it("uses the detected project settings, and publishes to its default branch", async () => {
    using fixture = createCloneFixture();
    expect(await fixture.init({ managed: true, publisherUrl })).toMatchObject({
      exitCode: 0,
      diagnosticLines: [],
    });
    expect(await fixture.load()).toMatchObject({
      diagnosticLines: [],
      plan: {
        scope: { writable: ["*.js"], protected: expect.arrayContaining(["**/test"]) },
        runtimes: [{ setup: { run: "npm ci" } }],
        publication: { targetBranch: "master", endpoint: { url: publisherUrl } },
      },
    });
  });

  it("preserves flag values that contain YAML or template syntax", async () => {
    using fixture = createCloneFixture();
    const goal = "Fix #12: `$(a)`, ${B} and $$.\n- all";
    const test = 'a "$B", {c} # d';
    const flags = { goal, test, name: "null", setup: "true", writable: ["*.{js,ts}"] };
    const managedFlags = {
      model: "anthropic/claude-sonnet-5",
      platform: "linux/arm64" as const,
      config: join(fixture.path, "ci/task.yaml"),
    };
    const { text, diagnosticLines, registryOptions } = await fixture.init({
      managed: true,
      publisherUrl,
      ...flags,
      ...managedFlags,
    });
    expect(diagnosticLines).toEqual([]);
    expect(text).toContain("gh secret set ANTHROPIC_API_KEY --env loopwright");
    expect(
      (await fixture.load("skipped", { ...registryOptions, config: managedFlags.config })).plan,
    ).toMatchObject({
      goal,
      name: "null",
      scope: { writable: flags.writable },
      steps: [{}, { check: { command: { run: test } } }],
      runtimes: [{ setup: { run: "true" } }],
      roles: [{ model: { id: "claude-sonnet-5", api: "anthropic-messages" } }],
    });
    const job = { "runs-on": "ubuntu-24.04-arm", permissions: { contents: "read" } };
    const steps = [
      {},
      {
        uses: "acme/loopwright@v1",
        with: { config: "ci/task.yaml", registry: "${{ secrets.LOOPWRIGHT_REGISTRY }}" },
      },
    ];
    expect(fixture.readWorkflow().jobs).toMatchObject({ run: { ...job, steps }, review: { ...job, steps } });
  });

  it("writes supported settings for a model without thinking", async () => {
    using fixture = createCloneFixture();
    expect(
      (await fixture.init({ managed: true, publisherUrl, model: "openai/gpt-4o" })).diagnosticLines,
    ).toEqual([]);
  });

  it("warns that nothing is published without an endpoint, and writes the publication as a comment", async () => {
    using fixture = createCloneFixture();
    expect((await fixture.init({ managed: true })).diagnosticLines).toEqual([
      expect.stringMatching(/^warning: Nothing will be published.*--publisher-url/),
    ]);
    expect((await fixture.load()).plan.publication).toBeNull();
    const path = ".loopwright/controller.yaml";
    writeFiles(fixture.path, {
      [path]: readFileSync(join(fixture.path, path), "utf8").replace(/^ {2}# (?!No )/gm, "  "),
    });
    expect(await fixture.load()).toMatchObject({
      diagnosticLines: [],
      plan: { publication: { targetBranch: "master" } },
    });
  });

  it("uses the local Docker socket, and warns if it differs from that of GitHub's runners", async () => {
    using fixture = createCloneFixture();
    vi.stubEnv("DOCKER_HOST", "unix:///nowhere/docker.sock");
    expect(await fixture.init({ managed: true, publisherUrl })).toMatchObject({
      text: expect.stringContaining("Docker at /nowhere/docker.sock"),
      diagnosticLines: [expect.stringMatching(/this machine's engine.*--docker-socket \/var\/run/)],
    });
    const dockerSocket = "/var/run/docker.sock";
    expect(
      (await fixture.init({ managed: true, publisherUrl, dockerSocket, force: true })).diagnosticLines,
    ).toEqual([]);
    expect((await fixture.load()).plan.runtimes).toMatchObject([{ dockerSocket }]);
  });

  it("replaces no registry without --force", async () => {
    using fixture = createCloneFixture();
    writeFiles("/", { [fixture.registry]: "In use." });
    expect((await fixture.init({ managed: true })).diagnosticLines).toEqual([
      expect.stringContaining("--force"),
    ]);
    expect(readFileSync(fixture.registry, "utf8")).toBe("In use.");
    expect(git(fixture.path, "status", "--porcelain")).toBe("");
  });

  it("warns of a glob that matches nothing, and so does every later command", async () => {
    using fixture = createCloneFixture();
    const expectedWarnings = [expect.stringMatching(/^warning: "src" matches no file/)];
    expect((await fixture.init({ managed: true, publisherUrl, writable: ["src"] })).diagnosticLines).toEqual(
      expectedWarnings,
    );
    expect((await fixture.load()).diagnosticLines).toEqual(expectedWarnings);
  });

  it("writes a config that is discovered by default, and that reports a missing registry", async () => {
    using fixture = createCloneFixture();
    await fixture.init({ managed: true, publisherUrl });
    expect((await fixture.load("skipped", {})).diagnosticLines).toEqual([
      expect.stringMatching(/No registry was given.*--registry-sha256/),
    ]);
  });
});

it.each<[InitCommandOptions, RegExp]>([
  [{ model: "anthropic/claude-sonet-5" }, /Did you mean "claude-sonnet-5"/],
  [{ model: "antropic/claude-sonnet-5", loop: true }, /Did you mean "anthropic"/],
  [{ model: "zai/glm", managed: true }, /no model "glm"/],
  [{ name: "Fix It" }, /Invalid identifier/],
  [{ writable: ["!src"], managed: true }, /^error/],
  [{ publisherUrl: "http://publisher.example.com", managed: true }, /--publisher-url: Use https/],
  [{ dockerSocket: "docker.sock", managed: true }, /^error/],
])("init writes nothing for %j", async (options, cause) => {
  using fixture = createCloneFixture();
  const { exitCode, diagnosticLines, text } = await fixture.init(options);
  expect(exitCode).toBe(2);
  expect(diagnosticLines[0]).toMatch(cause);
  expect(text).not.toContain("gh ");
  expect(git(fixture.path, "status", "--porcelain")).toBe("");
  expect(existsSync(fixture.registry)).toBe(false);
});

describe("init --loop", () => {
  it("runs the tests once on a tree", async () => {
    using fixture = createCloneFixture();
    await fixture.init({ loop: true });
    const checks = (await fixture.load()).plan.steps.flatMap((step) => (step.kind === "check" ? step : []));
    expect(checks).toMatchObject([
      { required: true, check: { command: { argv: ["sh", "-c", "npm test"] } } },
      { required: true, check: { kind: "judgment" } },
    ]);
  });

  it("shares an identical skill with a loop in another format, and does not replace a different one", async () => {
    using fixture = createCloneFixture();
    await fixture.init({ loop: true });
    expect((await fixture.init({ loop: "md" })).exitCode).toBe(0);
    expect(
      (await fixture.load("skipped", { config: join(fixture.path, ".loopwright/loop.md") })).plan.name,
    ).toBe("loop-md");
    expect((await fixture.init({ loop: "json", setup: "make" })).diagnosticLines).toEqual([
      expect.stringContaining("--force"),
    ]);
  });
});

describe("what a container needs from the commit", () => {
  const filterCommitDiagnostics = ({ diagnosticLines }: { diagnosticLines: string[] }) =>
    diagnosticLines.filter((line) => line.includes("Commit "));

  it("refuses a run and `verify` until a loop's skill is committed, and then warns of an edit", async () => {
    using fixture = createCloneFixture();
    const { text, diagnosticLines } = await fixture.init({ loop: true });
    expect(text).toContain("Commit .loopwright");
    expect(filterCommitDiagnostics({ diagnosticLines })).toEqual([]);
    const createExpectedLines = (severity: string) => [
      expect.stringMatching(new RegExp(`^${severity}: .*Commit \\S+SKILL.md, \\S+install.sh`)),
    ];
    expect(filterCommitDiagnostics(await fixture.load("checked"))).toEqual(createExpectedLines("warning"));
    expect(filterCommitDiagnostics(await fixture.load("required"))).toEqual(createExpectedLines("error"));
    expect(filterCommitDiagnostics(await fixture.load("skipped", { head: "HEAD" }))).toEqual(
      createExpectedLines("error"),
    );
    commitAll(fixture.path);
    expect(filterCommitDiagnostics(await fixture.load("required"))).toEqual([]);
    writeFiles(fixture.path, { ".loopwright/skills/dependencies/install.sh": "true" });
    expect(filterCommitDiagnostics(await fixture.load("required"))).toEqual([
      expect.stringMatching(/^warning: .*miss your changes.*install.sh/),
    ]);
  });

  it.each<InitCommandOptions>([
    { test: "sh ci/go.sh" },
    { setup: "./ci/go.sh" },
    { test: "cd ci && ./go.sh", setup: "", loop: true },
    { test: "ci/go.sh", managed: true },
  ])("refuses a run of %j until the script is committed", async (options) => {
    using fixture = createCloneFixture();
    writeFiles(fixture.path, { "ci/go.sh": "true" });
    await fixture.init(options);
    const loadScriptDiagnostics = async () =>
      filterCommitDiagnostics(await fixture.load("required")).filter((line) => line.includes("go.sh"));
    expect(await loadScriptDiagnostics()).toEqual([expect.stringMatching(/^error: .*Commit ci\/go.sh/)]);
    commitAll(fixture.path);
    expect(await loadScriptDiagnostics()).toEqual([]);
  });

  it("treats a git-ignored program as build output, unless it is the check's `script`", async () => {
    using fixture = createCloneFixture({ ".gitignore": "out\n", "src/a": "" });
    const loadWithCheck = async (parameters: object) => {
      const localChecks = [{ id: "tests", implementation: "command.v1", parameters }];
      writeFiles(fixture.path, {
        "out/go": "true",
        ".loopwright/taskpack.yaml": buildTaskpackYaml({ verification: { localChecks } }),
      });
      return filterCommitDiagnostics(await fixture.load("required"));
    };
    expect(await loadWithCheck({ run: "make && out/go" })).toEqual([]);
    expect(await loadWithCheck({ script: "out/go" })).toEqual([
      expect.stringMatching(/^error: .*Commit out\/go\.$/),
    ]);
  });
});
