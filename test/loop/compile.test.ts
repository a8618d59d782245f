import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isUnambiguousCommand } from "../../src/config/formats/loop/compile/checkpoints.ts";
import { toTaskName } from "../../src/config/task-name.ts";
import { buildLoopPlanReport } from "../../src/report/loop-plan.ts";
import { renderTerminalText } from "../../src/report/terminal.ts";
import { HOME } from "../../src/sandbox/restrictions.ts";
import { getCommandCredentialRef, CredentialVault } from "../../src/vault/vault.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { createRepository } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import {
  compileLoopSource,
  buildGoal,
  JUDGE_NODE,
  buildNode,
  buildPhase,
  PI_PROVIDER,
  buildProvider,
  buildValidation,
  type LoopRepositoryOptions,
} from "./helpers.ts";

const buildScriptValidation = (name: string, command: string, ...args: string[]) =>
  buildValidation(name, { detector: { type: "script", command, args } });
const buildFileValidation = (path: string, overrides = {}) =>
  buildValidation(path, { detector: { type: "file_exists", path }, ...overrides });
const buildJudgeValidation = (name: string, overrides = {}) =>
  buildValidation(name, {
    mode: "subjective",
    detector: { type: "judge", standard: "The glossary" },
    ...overrides,
  });
const withGoals = (...goalList: { name: string }[]) => ({
  goals: goalList,
  validations: goalList.map(({ name }) => buildValidation(`has-${name}`, { target: name })),
});
const withGlobalConstraints = (constraints: object) => ({ constraints: { global: constraints } });
const getErrorLines = async (sections: object, options?: LoopRepositoryOptions) =>
  (await compileLoopSource(sections, options)).diagnosticLines.filter((line) => line.startsWith("error"));
const RUN_OPTIONS = { credentials: "required" } as const;

describe("paths", () => {
  it.each([
    ["docs/loop.yaml", "docs", "docs/"],
    [".loopwright/nightly/loop.yaml", "", ""],
    ["loop.yaml", "", ""],
  ])(
    "in %s are relative to its directory, or to the parent of .loopwright",
    async (path, directory, prefix) => {
      const match = buildValidation("m", {
        detector: { type: "regex_match", artifact: "page", pattern: "x" },
      });
      const { plan, getStep } = await compileLoopSource(
        {
          validations: [buildFileValidation("./out/page.md"), match],
          constraints: {
            global: { forbidden_paths: ["target/", "./x"] },
            per_node: { translate: { forbidden_paths: ["*.lock"] } },
          },
        },
        { path },
      );
      expect(plan.iteration?.directory).toBe(directory);
      expect(plan.scope).toEqual({
        writable: ["**"],
        protected: [`${prefix}target`, `${prefix}x`, path],
        guardsCommands: false,
        guardsInlineTests: false,
      });
      expect(getStep("translate").node.protected).toEqual([`${prefix}*.lock`]);
      expect(getStep("check.m").check.path).toBe(`${prefix}out/page.md`);
    },
  );

  it.each<[object, string]>([
    [withGlobalConstraints({ forbidden_paths: ["../../x"] }), "forbidden_paths[0]: This path is outside"],
    [withGlobalConstraints({ forbidden_paths: ["~/.ssh"] }), "forbidden_paths[0]: This path is outside"],
    [withGlobalConstraints({ forbidden_paths: ["!src"] }), "neither blank nor negated"],
    [{ validations: [buildFileValidation("/out")] }, "detector.path: This path is outside"],
    [
      { validations: [buildScriptValidation("s", "./../../check")] },
      "detector.command: This path is outside",
    ],
    [{ schedules: [{ type: "file_change", path: "../.." }] }, "schedules[0].path: This path is outside"],
  ])("rejects %j", async (sections, reason) => {
    expect(await getErrorLines(sections, { path: "docs/loop.yaml" })).toEqual([
      expect.stringContaining(reason),
    ]);
  });

  it("protects what scripts and providers run, but not a program that the loop has yet to write", async () => {
    const { plan } = await compileLoopSource(
      {
        validations: [
          buildScriptValidation("a", "./count pages"),
          buildScriptValidation(
            "b",
            "/bin/bash",
            "-ec",
            "cd tools && python3 -u lint.py; ../../bin/run.sh x",
          ),
          buildScriptValidation("c", "python3", "solution.py"),
          buildScriptValidation("d", "python3", "-m", "pytest"),
          buildScriptValidation("e", "scripts/not-yet.sh"),
        ],
        providers: {
          providers: [buildProvider("p", { command: "node", args: ["ask.mjs", "-e", "{prompt}"] })],
        },
      },
      { path: "docs/loop.yaml", files: { "docs/count pages": "", "docs/ask.mjs": "", "bin/run.sh": "" } },
    );
    expect(plan.scope.protected).toEqual(
      expect.arrayContaining([
        "docs/count pages",
        "docs/tools/lint.py",
        "bin/run.sh",
        "docs/ask.mjs",
        "docs/scripts/not-yet.sh",
      ]),
    );
    expect(plan.scope.protected.join()).not.toMatch(/solution|pytest/);
  });

  it("reports a file that git ignores or no node may write, unless it is committed", async () => {
    const files = { ".gitignore": "out/*\n!out/kept.md\n", "out/old.md": "", "site/.gitignore": "*.html" };
    const paths = ["out/new.md", "out/kept.md", "out/old.md", "site/index.html", ".github/CODEOWNERS"];
    const sections = {
      validations: [
        ...paths.map((path) => buildFileValidation(path)),
        buildFileValidation("out/hint", { blocking: false }),
      ],
    };
    expect(await getErrorLines(sections, { files })).toEqual([]);
    expect(await getErrorLines(sections, { files, ...RUN_OPTIONS })).toEqual([
      expect.stringContaining("validations[0].detector.path: git ignores out/new.md"),
      expect.stringContaining("git ignores site/index.html"),
      expect.stringContaining(".github/CODEOWNERS is not committed and is protected"),
    ]);
  });
});

describe("nodes", () => {
  it("get ids that are safe as file names and distinct from check ids", async () => {
    const ids = ["../a b", "A-B", "scope", "check.x", "翻译"];
    const { plan } = await compileLoopSource({
      graph: { nodes: ids.map((id) => buildNode(id)) },
      validations: [buildValidation("scope"), buildValidation("x")],
    });
    const stepIds = plan.steps.map(({ id }) => id.toLowerCase());
    expect(new Set([...stepIds, "scope"]).size).toBe(8);
    for (const id of stepIds) expect(id).toMatch(/^\w[\w.-]*$/);
    expect(plan.steps.flatMap((step) => (step.kind === "check" ? step.checkId : []))).toEqual([
      "scope-2",
      "x",
    ]);
    expect(toTaskName("Über  Docs!")).toBe("uber-docs");
    expect(toTaskName("a..b_c.")).toBe("a-b_c");
    expect(toTaskName("文档")).toMatch(/^loop-\w{7}$/);
    expect(toTaskName("翻译")).not.toContain(toTaskName("文档"));
  });

  it("get shared context in the instructions, and node-specific context in their prompts", async () => {
    const { plan, getStep } = await compileLoopSource({
      information: [{ key: "tongue", value: "German" }],
      constraints: {
        global: { rules: ["Be formal."], forbidden_commands: ["rm -rf"], max_seconds: 9, max_tokens: 50 },
        per_node: { a: { rules: ["Keep names."], forbidden_commands: ["curl"], max_tokens: 70 } },
      },
      graph: {
        nodes: [
          buildNode("a", { goals: ["translated"] }),
          buildNode("b"),
          buildNode("c", { depends_on: ["a", "b"] }),
        ],
      },
    });
    expect(plan.instructions.map(({ text }) => text).join()).toMatch(/tongue: German[^]*Be formal[^]*rm -rf/);
    expect(getStep("a").prompt).toMatch(
      /builder "a"[^]*next chapter[^]*pages: No page is missing[^]*Keep names[^]*git stash/,
    );
    expect(getStep("c").prompt).not.toMatch(/git stash|Be formal|Keep names/);
    expect(getStep("a").node).toMatchObject({
      forbiddenCommands: ["rm -rf", "curl"],
      maxTokens: 70,
      maxMs: 9000,
    });
    expect(getStep("check.pages").check.timeoutMs).toBe(9000);
  });

  it("inherit the dependencies of their goals, unless the graph or the phases contradict them", async () => {
    const orderedGoals = withGoals(buildGoal("first"), buildGoal("second", { depends_on: ["first"] }));
    const getLateDependencies = async (early: object, late: object) =>
      (
        await compileLoopSource({
          ...orderedGoals,
          execution_guidelines: { items: ["p", "q"].map(buildPhase), dependency: ["p -> q"] },
          graph: {
            nodes: [
              buildNode("early", { goals: ["first"], ...early }),
              buildNode("late", { goals: ["second"], ...late }),
            ],
          },
        })
      ).getStep("late").dependsOn;
    expect(await getLateDependencies({}, {})).toEqual(["early"]);
    expect(await getLateDependencies({ depends_on: ["late"] }, {})).toEqual([]);
    expect(await getLateDependencies({ stage: "q" }, { stage: "p" })).toEqual([]);
    expect(await getLateDependencies({}, { goals: ["first", "second"] })).toEqual([]);
  });

  it("start in priority order, after their dependencies", async () => {
    const goalList = [
      buildGoal("a"),
      buildGoal("b", { priority: 2 }),
      buildGoal("c"),
      buildGoal("d", { priority: 1, depends_on: ["c"] }),
    ];
    const { plan } = await compileLoopSource({ ...withGoals(...goalList), graph: {} });
    expect(plan.steps.slice(0, 4).map(({ id }) => id)).toEqual(["c", "d", "b", "a"]);
  });

  it("repair the failures of their own goals, and are judged by the judges of those goals", async () => {
    const { plan, getStep } = await compileLoopSource({
      goals: [buildGoal("a"), buildGoal("b")],
      validations: [
        buildValidation("m", {
          target: "a",
          detector: { type: "threshold", metric: "n", op: "gt", value: 1 },
        }),
        buildValidation("s", { target: "overall" }),
        buildJudgeValidation("ja", { target: "a" }),
        buildJudgeValidation("jb", { target: "b" }),
      ],
      execution_guidelines: { items: [buildPhase("p")] },
      graph: {
        nodes: [
          buildNode("for-a", { goals: ["a"], stage: "p" }),
          buildNode("next", { goals: ["a"], depends_on: ["for-a"] }),
          buildNode("scout", { role: "researcher" }),
          buildNode("near", { role: "judge", goals: ["a"], depends_on: ["for-a"] }),
          buildNode("far", { role: "judge" }),
        ],
      },
    });
    expect(getStep("check.m")).toMatchObject({
      dependsOn: ["check.s"],
      repairedBy: ["for-a", "next", "scout"],
    });
    expect(getStep("check.s")).toMatchObject({ dependsOn: [], repairedBy: ["for-a", "next"] });
    expect(getStep("check.ja").dependsOn).toEqual(["near"]);
    expect(getStep("check.jb")).toMatchObject({
      dependsOn: ["far", "near"],
      repairedBy: ["scout", "for-a", "next"],
    });
    expect(getStep("near")).toMatchObject({
      kind: "review",
      required: false,
      node: { independence: { of: ["for-a"] } },
    });
    expect(getStep("far").node.independence).toEqual({ of: ["for-a", "next"], isStrict: true });
    expect(plan.phases).toMatchObject([{ id: "p", goals: ["a"] }]);
  });

  it("are implied by goals and by a judge detector", async () => {
    const { getStep } = await compileLoopSource({ graph: {}, validations: [buildJudgeValidation("j")] });
    expect(getStep("judge")).toMatchObject({
      kind: "review",
      dependsOn: ["translated"],
      node: { tier: "strong" },
    });
    expect(getStep("check.j")).toMatchObject({ dependsOn: ["judge"], repairedBy: ["translated"] });
  });

  it("are rejected if their expanded size exceeds the limit", async () => {
    const nodes = Array.from({ length: 400 }, (_, index) => buildNode(`n${index}`));
    expect(
      await getErrorLines({
        graph: { nodes },
        ...withGlobalConstraints({ forbidden_commands: ["x".repeat(100_000)] }),
      }),
    ).toEqual([expect.stringContaining("over 32 MiB")]);
  });
});

describe("success and stop gates", () => {
  const buildScenario = (target: string, threshold?: number) => ({
    target,
    threshold,
    name: "enough",
    statement: "Enough passes.",
    mode: threshold === undefined ? "objective" : "percentage",
  });

  it.each<[object[], number[]]>([
    [[], [1, 1]],
    [
      [buildScenario("translated", 0.5), buildScenario("translated", 0.75)],
      [0.75, 1],
    ],
    [
      [buildScenario("overall", 0.5), buildScenario("overall")],
      [1, 1],
    ],
  ])("take the required pass ratios from %j", async (success, passRatios) => {
    expect((await compileLoopSource({ success })).plan.iteration?.goals.map(({ share }) => share)).toEqual(
      passRatios,
    );
  });

  it("pool the checks of all goals if `overall` has none", async () => {
    const { plan } = await compileLoopSource({
      ...withGoals(buildGoal("a"), buildGoal("b")),
      success: [buildScenario("overall", 0.5)],
    });
    expect(plan.iteration?.goals).toMatchObject([
      { share: 0 },
      { share: 0 },
      { id: "overall", share: 0.5, checks: ["check.has-a", "check.has-b"] },
    ]);
  });

  it("have finite defaults, advisor steps, and an output limit below the token limit", async () => {
    const { plan, getStep } = await compileLoopSource({
      stop_gates: { no_progress_iterations_randomness: 1 },
      context: { summary_provider: "far" },
      constraints: { per_node: { translate: { max_tokens: 20_000 } } },
      providers: { providers: [PI_PROVIDER, buildProvider("far")] },
    });
    expect(plan.budgets).toMatchObject({ wallTimeMs: 18_000_000, totalTokens: 50_000_000, maxCostUsd: null });
    expect(plan.roles[0].context.maxOutputTokens).toBe(5000);
    expect(getStep(plan.iteration!.perturbation!.stepId!)).toMatchObject({
      kind: "consult",
      node: { tier: "cheap" },
    });
    expect(getStep(plan.iteration!.summaries.stepId!).node.cascade).toEqual(["far"]);
  });
});

describe("providers", () => {
  const providersWithKeys = {
    providers: { providers: [PI_PROVIDER, buildProvider("cli", { requires_env: ["CLI_KEY"] })] },
  };
  const env = { ZAI_API_KEY: generateSecret(), CLI_KEY: generateSecret() };
  const grants = { allowEnv: ["CLI_KEY"], allowNetwork: true };

  it("get an environment variable and network access only by the operator's grant, which the plan reports", async () => {
    const vault = new CredentialVault();
    const denied = await compileLoopSource(providersWithKeys, { env, vault, ...RUN_OPTIONS });
    expect(denied.plan.iteration?.unavailable).toEqual({ cli: expect.stringMatching(/CLI_KEY.*allow-env/) });
    expect(denied.plan.iteration?.commands).toMatchObject([{ network: false, costPerThousandTokensUsd: 0 }]);
    expect(() => vault.getSecret(getCommandCredentialRef("CLI_KEY"), "command")).toThrow("no credential");

    const { plan, loop } = await compileLoopSource(providersWithKeys, { env, vault, grants, ...RUN_OPTIONS });
    expect(vault.getSecret(getCommandCredentialRef("CLI_KEY"), "command")).toBe(env.CLI_KEY);
    expect(() => vault.getSecret("ZAI_API_KEY", "command")).toThrow("no credential");
    expect(renderTerminalText(buildLoopPlanReport(loop!.buildOutline()!, plan))).toMatch(
      /cli: has network; its container is given CLI_KEY; it is metered between invocations/,
    );
  });

  it("compile to the same Plan whichever API keys are set, except for `unavailable`", async () => {
    const sections = {
      ...providersWithKeys,
      ...withGlobalConstraints({ human_checkpoint: ["sending mail"] }),
    };
    const { plan } = await compileLoopSource(sections, { env, grants, ...RUN_OPTIONS });
    const withoutKeys = await compileLoopSource(sections, { grants, credentials: "no_model" });
    expect(Object.keys(withoutKeys.plan.iteration!.unavailable)).toEqual(["agent", "cli"]);
    expect({ ...withoutKeys.plan, iteration: { ...withoutKeys.plan.iteration, unavailable: {} } }).toEqual(
      plan,
    );
  });

  const withProviders = (...providers: object[]) => ({ providers: { providers } });
  it.each<[string, object, LoopRepositoryOptions?]>([
    [
      "has no provider that can be used.\n- agent: The environment variable ZAI_API_KEY is not set",
      withProviders(PI_PROVIDER),
      RUN_OPTIONS,
    ],
    [
      "No provider serves the tier standard",
      withProviders(buildProvider("p", { tiers: ["cheap"] })),
      RUN_OPTIONS,
    ],
    [
      "can never pass: its judge can use only p",
      { ...withProviders(buildProvider("p")), validations: [buildJudgeValidation("j")] },
      RUN_OPTIONS,
    ],
    [
      "its judge can use only agent",
      { ...providersWithKeys, validations: [buildJudgeValidation("j")] },
      { env, ...RUN_OPTIONS },
    ],
    [
      'price of "p" is not known',
      { ...withProviders(buildProvider("p")), stop_gates: { max_cost_usd: 1 } },
      { grants },
    ],
    [
      "GITHUB_TOKEN grants access to GitHub",
      withProviders(buildProvider("p", { requires_env: ["GITHUB_TOKEN"] })),
      { grants: { allowEnv: ["GITHUB_TOKEN"] } },
    ],
    ["Invalid environment variable name", withProviders(buildProvider("p", { requires_env: ["KEY=value"] }))],
    ['model: The catalog has no model "glm-53"', withProviders({ ...PI_PROVIDER, model: "glm-53" })],
    ["Name its `provider` and `model`", withProviders({ ...PI_PROVIDER, model: undefined })],
    ["`pi` runs none", withProviders({ ...PI_PROVIDER, command: "pi" })],
    ["has no `command`", withProviders({ id: "p", kind: "byok" })],
    [
      '"p" contains "git push", which forbidden_commands',
      {
        ...withProviders(buildProvider("p", { command: "git", args: ["push"] })),
        constraints: { per_node: { translate: { forbidden_commands: ["git push"] } } },
      },
    ],
    [
      '"s" contains "rm -rf"',
      {
        validations: [buildScriptValidation("s", "sh", "-c", "rm  -rf out")],
        ...withGlobalConstraints({ forbidden_commands: ["rm -rf"] }),
      },
    ],
  ])("are rejected with: %s", async (reason, sections, options) => {
    expect(await getErrorLines(sections, options)).toEqual([expect.stringContaining(reason)]);
  });

  it("never send another provider's key to a model", async () => {
    const { plan } = await compileLoopSource(withProviders({ ...PI_PROVIDER, requires_env: ["CLI_KEY"] }), {
      env,
      grants,
      credentials: "checked",
    });
    expect(plan.iteration?.unavailable.agent).toContain("must list CLI_KEY=zai");
  });
});

describe("checkpoints", () => {
  it.each([
    ...[
      "git push",
      "terraform apply",
      "./deploy.sh",
      "scripts/release",
      "--force",
      "flyctl deploy --prod",
    ].map((entry) => [entry, true] as const),
    ...[
      "make payments",
      "terraform changes",
      "git history rewrites",
      "scripts/ci changes",
      "git push to main",
      "deleting a file",
      "editing src/api",
      "CI/CD changes",
      "using --force",
      "migrations/",
    ].map((entry) => [entry, false] as const),
  ])("classify %j as a command: %s", (entry, isCommand) => {
    expect(isUnambiguousCommand(entry)).toBe(isCommand);
  });

  it("require approval to start for a declared command, and for every entry if a provider has network access", async () => {
    const sections = {
      validations: [buildScriptValidation("dry", "npm", "publish", "--dry-run")],
      ...withGlobalConstraints({ human_checkpoint: ["npm publish", "git push", "sending mail"] }),
      providers: { providers: [buildProvider("near")] },
    };
    const matched = 'npm publish, which the validation "dry" runs';
    const { plan, getStep } = await compileLoopSource(sections);
    expect(plan.iteration?.checkpoints).toEqual({ start: [matched], publication: ["sending mail"] });
    expect(getStep("translate").node.checkpoints).toHaveLength(3);
    expect(
      (await compileLoopSource(sections, { grants: { allowNetwork: true } })).plan.iteration?.checkpoints
        .start,
    ).toEqual([matched, 'network for the provider "near"', "npm publish", "git push", "sending mail"]);
  });
});

describe("skills", () => {
  it("are copied or cloned, initialized without a shell, protected, and listed only for the nodes that name them", async () => {
    const files = { "my 'skills'/a/SKILL.md": "local", ".claude/skills/found/SKILL.md": "found" };
    using upstream = createRepository({ "SKILL.md": "cloned" });
    using tree = createTempDirectory(files);
    const { plan, getStep } = await compileLoopSource(
      {
        default_skills: [
          { name: "a", source: "local", url: "my 'skills'/a", init_command: "touch $(id) ;" },
          { name: "@acme/b", source: "git", url: "https://skills.test/b" },
        ],
        graph: { nodes: [buildNode("translate", { skills: ["a", "@acme/b", "found"] }), JUDGE_NODE] },
      },
      { files },
    );
    const run = plan.runtimes[0].setup!.run.replaceAll(HOME, join(tree.path, "home"));
    execFileSync("sh", ["-c", run.replace("https://skills.test/b", `file://${upstream.path}`)], {
      cwd: tree.path,
    });
    const readSkillFile = (path: string) => readFileSync(join(tree.path, "home/skills", path), "utf8");
    expect(readSkillFile("a/SKILL.md")).toBe("local");
    expect(readSkillFile("a/$(id)")).toBe("");
    expect(readSkillFile("acme-b/SKILL.md")).toBe("cloned");
    expect(readSkillFile("found/SKILL.md")).toBe("found");
    expect(plan.scope.protected).toEqual(expect.arrayContaining(["my 'skills'/a", ".claude/skills/found"]));
    expect(getStep("translate").prompt).toContain(`@acme/b: ${HOME}/skills/acme-b`);
    expect(getStep("proofread").prompt).not.toContain("skills");
  });

  it("block a run if a local skill is missing", async () => {
    expect(await getErrorLines({ default_skills: [{ name: "a", source: "local" }] }, RUN_OPTIONS)).toEqual([
      expect.stringContaining("no skill in .claude/skills/a or generated-skills/a"),
    ]);
  });
});

it.each<[string, object]>([
  ["skills.explore", { skills: { explore: true } }],
  ["skills.acquisition_order", { skills: { acquisition_order: ["generate"] } }],
  ["default_skills[0]", { default_skills: [{ name: "a", url: "owner/name" }] }],
  ["default_skills[0]", { default_skills: [{ name: "a", source: "git", url: "https://skills.test/a" }] }],
  ["graph.nodes[0].skills[0]", { graph: { nodes: [buildNode("n", { skills: ["gone"] }), JUDGE_NODE] } }],
  ["schedules[0].goal", { schedules: [{ type: "goal_satisfied", goal: "overall" }] }],
  [
    "providers.providers[0].timeout_seconds",
    { providers: { providers: [{ ...PI_PROVIDER, timeout_seconds: 9 }, buildProvider("p")] } },
  ],
])("warns that %s has no effect", async (path, sections) => {
  expect((await compileLoopSource(sections)).diagnosticLines).toEqual([
    expect.stringMatching(`^warning ${RegExp.escape(path)}: .*has no effect, since`),
  ]);
});
