import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { diffPermissions } from "../../src/bot/permission-diff/compare.ts";
import { buildPlanEntries } from "../../src/bot/permission-diff/plan.ts";
import { executeCheckOrPlanCommand, type CheckCommandOptions } from "../../src/cli/commands/check.ts";
import { executeDoctorCommand } from "../../src/cli/commands/doctor.ts";
import { executeInitCommand } from "../../src/cli/commands/init/init.ts";
import type { InitCommandOptions } from "../../src/cli/commands/init/options.ts";
import { loadCliConfig } from "../../src/cli/load-config.ts";
import type { Terminal } from "../../src/cli/terminal.ts";
import type { Diagnostic } from "../../src/core/diagnostic.ts";
import { ScopeRules } from "../../src/core/scope.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { createRepository } from "../helpers/repository.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";

const IMPLEMENT = ".loopwright/implement.yaml";
const TASKPACK = ".loopwright/taskpack.yaml";
const WORKFLOW = ".github/workflows/loopwright.yml";
const PROJECT = { "package.json": '{"scripts":{"test":"node --test"}}', "src/a.js": "", "test/a.js": "" };
const buildTask = (name: string, triggers?: object) => buildTaskpackYaml({ triggers }, name);

beforeEach(() => vi.stubEnv("GITHUB_REPOSITORY", "acme/app"));
afterEach(() => vi.unstubAllEnvs());

/** Creates a clone, with methods that run the CLI's commands on it in this process. */
function createClone(files: Record<string, string>) {
  const repository = createRepository(files);
  const repo = repository.path;
  let output = { files: [] as string[], text: "", messages: [] as string[] };
  const terminal = {
    vault: new CredentialVault(),
    printResult({ files = [] }: { files?: string[] }, text: string, diagnostics: Diagnostic[]) {
      output = { files, text, messages: diagnostics.map(({ message }) => message) };
    },
  } as unknown as Terminal;
  const validate = async (showsPlan: boolean, options: CheckCommandOptions) => {
    await executeCheckOrPlanCommand({ repo, skipCredentials: true, ...options }, terminal, showsPlan);
    return output;
  };
  return {
    async init(options: InitCommandOptions = {}) {
      await executeInitCommand({ repo, action: "acme/loopwright@v1", ...options }, terminal);
      return output;
    },
    async runDoctor() {
      await executeDoctorCommand({ repo }, terminal);
      return output;
    },
    check: () => validate(false, {}),
    plan: (config?: string) => validate(true, { config: config && join(repo, config) }),
    loadPlan: async (config?: string) =>
      (await loadCliConfig({ repo, config: config && join(repo, config) }, "skipped", terminal)).plan!,
    readYaml: (path: string) => parse(readFileSync(join(repo, path), "utf8")),
    [Symbol.dispose]: () => repository[Symbol.dispose](),
  };
}

describe("init", () => {
  it("writes two tasks that pass check with no warning", async () => {
    using clone = createClone({ ...PROJECT, "CHANGELOG.md": "", ".changeset/config.json": "{}" });
    await clone.init();
    expect(await clone.check()).toMatchObject({
      text: "The config of fix-tests is valid.\nThe config of implement is valid.\n",
      messages: [],
    });
  });

  it("lets implement write sources, tests, docs, the changelog and changesets, and no settings", async () => {
    const paths = ["CHANGELOG.md", ".changeset/config.json", "test/conftest.py", "README.md"];
    using clone = createClone({ ...PROJECT, ...Object.fromEntries(paths.map((path) => [path, ""])) });
    await clone.init();
    const rules = new ScopeRules((await clone.loadPlan(IMPLEMENT)).scope);
    const newPaths = ["src/b.js", "src/b.test.js", "test/b.js", ".changeset/b.md"];
    expect([...newPaths, ...paths, "package.json"].filter((path) => !rules.validatePath(path))).toEqual([
      ...newPaths,
      "CHANGELOG.md",
      "README.md",
    ]);
  });

  it.each<[string, InitCommandOptions, string[]]>([
    ["docs, declarations and the entry point", {}, ["docs/api.rst", "index.js", "types/index.d.ts"]],
    ["no docs or declarations if --writable is given", { writable: ["src"] }, []],
  ])("lets implement write %s, and no script that runs the tests", async (_, options, expected) => {
    const paths = [
      "docs/api.rst",
      "index.js",
      "types/index.d.ts",
      "docs/conf.py",
      "scripts/test.js",
      "test.sh",
    ];
    using clone = createClone({ ...PROJECT, ...Object.fromEntries(paths.map((path) => [path, ""])) });
    await clone.init(options);
    const rules = new ScopeRules((await clone.loadPlan(IMPLEMENT)).scope);
    expect(paths.filter((path) => !rules.validatePath(path))).toEqual(expected);
  });

  it.each([
    [{ test: "node --test" }, "allow"],
    [{ test: "eslint . && node --test" }, undefined],
    [{ test: "node --test", build: "tsc" }, undefined],
    [{ test: "./unknown-runner" }, undefined],
  ])("for the scripts %j, sets existingFailures to %s", async (scripts, expected) => {
    using clone = createClone({ ...PROJECT, "package.json": JSON.stringify({ scripts }) });
    await clone.init();
    expect(clone.readYaml(IMPLEMENT).spec.verification.localChecks[0].parameters.existingFailures).toBe(
      expected,
    );
  });

  it.each<[string, InitCommandOptions, Record<string, string>]>([
    ["--goal is given", { goal: "Tidy up." }, {}],
    ["--name is implement", { name: "implement" }, {}],
    ["another task is the default on issues", {}, { ".loopwright/a.yaml": buildTask("a", { issue: true }) }],
  ])("writes no task for issues if %s", async (_, options, files) => {
    using clone = createClone({ ...PROJECT, ...files });
    expect((await clone.init(options)).files).toEqual([
      TASKPACK,
      ".loopwright/taskpack.schema.json",
      WORKFLOW,
    ]);
  });

  it("keeps the label event for implement when --goal replaces the other task", async () => {
    using clone = createClone(PROJECT);
    await clone.init();
    await clone.init({ goal: "Tidy up.", force: true });
    expect(clone.readYaml(WORKFLOW).on.issues).toEqual({ types: ["labeled"] });
  });

  it("rejects the name of an existing task", async () => {
    using clone = createClone({ ...PROJECT, ".loopwright/a.yaml": buildTask("a") });
    await expect(clone.init({ name: "a" })).rejects.toThrow('.loopwright/a.yaml has a task called "a"');
  });
});

it("doctor examines the task for issues too, and reports a shared cause once", async () => {
  const renderInvalidTask = (name: string, triggers?: object) =>
    buildTaskpackYaml({ triggers, gaol: "" }, name);
  using clone = createClone({
    ...PROJECT,
    [TASKPACK]: renderInvalidTask("a"),
    [IMPLEMENT]: renderInvalidTask("b", { issue: true }),
  });
  expect(await clone.runDoctor()).toMatchObject({
    text: expect.stringContaining("FAILED  config\nFAILED  config (b)\n"),
    messages: [expect.stringContaining("gaol")],
  });
});

describe("a run that names no task", () => {
  const issueTask = buildTask("issues", { issue: true });

  it.each([
    ["main", { [TASKPACK]: buildTask("main"), [IMPLEMENT]: issueTask, ".loopwright/b.yaml": buildTask("b") }],
    ["other", { [TASKPACK]: issueTask, ".loopwright/other.yaml": buildTask("other") }],
    ["issues", { [IMPLEMENT]: issueTask }],
  ])("takes the task %s", async (name, files) => {
    using clone = createClone({ ...PROJECT, ...files });
    expect((await clone.loadPlan()).name).toBe(name);
  });

  it("lists the candidates if several tasks qualify", async () => {
    const others = { ".loopwright/a.yaml": buildTask("a"), ".loopwright/b.yaml": buildTask("b") };
    using clone = createClone({ [TASKPACK]: issueTask, ...others });
    await expect(clone.loadPlan()).rejects.toThrow(/a\.yaml.*b\.yaml\. Name one with --config/);
  });
});

describe("triggers", () => {
  const files = {
    ...PROJECT,
    [TASKPACK]: buildTask("a"),
    [IMPLEMENT]: buildTask("b", { issue: true, label: "Go" }),
  };

  it("make the default ambiguous if every task is for issues", async () => {
    using clone = createClone({ ...files, [TASKPACK]: buildTask("a", { issue: true, label: "go" }) });
    await expect(clone.check()).rejects.toThrow("any of these could run");
  });

  it("fail check if two tasks have the same label", async () => {
    using clone = createClone({ ...files, [TASKPACK]: buildTask("a", { label: "go" }) });
    expect((await clone.check()).messages).toEqual([expect.stringContaining("a label starts only one task")]);
  });

  it("appear in plan", async () => {
    using clone = createClone(files);
    expect((await clone.plan(IMPLEMENT)).text).toMatch(/Triggers[^]*\/loopwright run[^]*The label .?Go/);
  });

  it("of another task are mentioned after the default task's plan", async () => {
    using clone = createClone(files);
    expect((await clone.plan()).text).toMatch(/Plan: a[^]*Issues start the task b.*implement\.yaml/);
  });

  it("widen the permissions", async () => {
    using clone = createClone(files);
    const plan = await clone.loadPlan(IMPLEMENT);
    const before = buildPlanEntries({ ...plan, triggers: { issue: false, label: null } });
    expect(diffPermissions(before, buildPlanEntries(plan)).map(({ effect }) => effect)).toEqual([
      "widens",
      "widens",
    ]);
  });
});
