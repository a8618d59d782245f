import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { loadPlan } from "../../src/config/load.ts";
import { expandSymlinkTargets } from "../../src/config/resolve/protected-files.ts";
import type { Grants, LoadRequest } from "../../src/config/load-request.ts";
import { detectProject } from "../../src/config/scaffold/detect.ts";
import { scaffoldTaskpack } from "../../src/config/formats/taskpack/scaffold.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { createCommandCheck, buildTaskpackYaml } from "../helpers/taskpack.ts";
import { EMPTY_REPOSITORY, listPointers, setValueAtPointer, NO_GRANTS } from "./helpers.ts";

const env = {
  ZAI_API_KEY: "zai-key-0123456789",
  TEAM_KEY: "team-key-0123456789",
  OPENAI_API_KEY: "openai-key-0123456789",
  GITHUB_TOKEN: "token-0123456789",
};
const createRepositoryView = (files: Record<string, string>) => ({
  ...EMPTY_REPOSITORY,
  readFile: async (path: string) => (Object.hasOwn(files, path) ? Buffer.from(files[path]) : null),
  listFiles: async () => Object.keys(files),
});

async function loadTaskpackSpec(
  spec: object | string,
  grants: Partial<Grants> = {},
  overrides: Partial<LoadRequest> = {},
) {
  const vault = new CredentialVault();
  const config = {
    name: "taskpack.yaml",
    bytes: Buffer.from(typeof spec === "string" ? spec : buildTaskpackYaml(spec)),
    repositoryPath: "ci/taskpack.yaml",
    directory: null,
  };
  const repository = createRepositoryView({
    "src/answer": "0",
    "GUIDE.md": "Be brief.",
    "LONG.md": "x".repeat(24 * 1024),
  });
  const request = {
    config,
    repository,
    registry: null,
    registrySha256: "",
    untrustedDirectories: [],
    env,
    vault,
    publishes: true,
  };
  return {
    ...(await loadPlan({
      ...request,
      credentials: "required",
      grants: { ...NO_GRANTS, ...grants },
      ...overrides,
    })),
    vault,
  };
}

it("has defaults for all optional keys, with no token limit if the cost limit applies", async () => {
  expect(await loadTaskpackSpec({})).toMatchObject({
    diagnostics: [],
    plan: {
      target: { repository: "acme/app", baseRevision: "refs/heads/trunk" },
      scope: { protected: ["ci/taskpack.yaml"], guardsCommands: true },
      budgets: { maxCostUsd: 10, wallTimeMs: 1_800_000, totalTokens: null, maxModelCalls: 200 },
      runtimes: [{ network: false, image: null }],
      publication: { endpoint: null, targetBranch: "trunk", headBranchPrefix: "loopwright/answer-" },
    },
  });
});

it.each<[object, string, string, RegExp]>([
  [{ goal: undefined }, "/spec/goal", "CONFIG_SCHEMA", /"goal" is missing/],
  [{ skipIfPasing: true }, "/spec/skipIfPasing", "CONFIG_SCHEMA", /Did you mean "skipIfPassing"/],
  [{ upstreams: [] }, "/spec/upstreams", "CONFIG_SCHEMA", /"upstreams" is not supported/],
  [{ scope: { writable: [] } }, "/spec/scope/writable", "CONFIG_SCHEMA", /at least 1/],
  [{ verification: { localChecks: [] } }, "/spec/verification/localChecks", "CONFIG_SCHEMA", /at least 1/],
  [
    { verification: { localChecks: [{ ...createCommandCheck("a", "x"), required: false }] } },
    "/spec/verification/localChecks",
    "CONFIG_SCHEMA",
    /nothing verifies/,
  ],
  [
    { verification: { localChecks: [createCommandCheck("scope", "true")] } },
    "/spec/verification/localChecks/0/id",
    "CONFIG_REFERENCE",
    /is taken/,
  ],
  [{ goal: "Use ${HOME}" }, "/spec/goal", "TASKPACK_UNTRUSTED_INTERPOLATION", /Write the value itself/],
  [{ goal: "Use $${HOME}" }, "/spec/goal", "TASKPACK_UNTRUSTED_INTERPOLATION", /must not contain/],
  [{ setup: "cd ${HOME}" }, "/spec/setup", "TASKPACK_UNTRUSTED_INTERPOLATION", /write \$NAME without braces/],
  [
    { instructions: "Be nice to the code" },
    "/spec/instructions",
    "CONFIG_REFERENCE",
    /text belongs in `goal`/,
  ],
  [{ instructions: ["GUIDE.md", "LONG.md"] }, "/spec/instructions/1", "CONFIG_LIMIT", /over 24 KiB/],
  [
    { sandbox: { networkMode: "bridge" } },
    "/spec/sandbox/networkMode",
    "CAPABILITY_UNSUPPORTED",
    /allow-network/,
  ],
  [
    { models: [{ provider: "zai", id: "glm5.3" }] },
    "/spec/models/0/id",
    "CONFIG_REFERENCE",
    /Did you mean "glm-5.3"/,
  ],
  [
    { models: [{ provider: "groq", id: "openai/gpt-oss-120b" }] },
    "/spec/models/0/apiKeyEnv",
    "CONFIG_ENV_MISSING",
    /GROQ_API_KEY .* add it as a secret/,
  ],
  [{ goal: "x".repeat(70_000) }, "", "CONFIG_LIMIT", /at most 64 KiB/],
])("rejects %j", async (spec, path, code, expectedMessage) => {
  expect(await loadTaskpackSpec(spec)).toMatchObject({
    plan: null,
    diagnostics: [{ path, code, line: expect.any(Number), message: expect.stringMatching(expectedMessage) }],
  });
});

it("warns of a glob that matches nothing, and of one that matches only protected paths", async () => {
  const { plan, diagnostics } = await loadTaskpackSpec({
    scope: { writable: ["src", "scr/**", "GUIDE.md"], protected: ["*.md"] },
  });
  expect(plan).not.toBeNull();
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining('"scr/**" matches no file'),
    expect.stringContaining("is protected"),
  ]);
});

it.each([
  [{ skipIfPassing: true }, 1],
  [{ skipIfPassing: true, commands: { before: ["npm update"] } }, 0],
  [{}, 0],
])("warns if `existingFailures: allow` keeps the agent of %j from starting", async (spec, warningCount) => {
  const parameters = { run: "npm test", existingFailures: "allow" };
  const verification = { localChecks: [{ id: "tests", implementation: "command.v1", parameters }] };
  const { diagnostics } = await loadTaskpackSpec({ ...spec, verification });
  expect(diagnostics.filter(({ message }) => message.includes("`existingFailures`"))).toHaveLength(
    warningCount,
  );
});

it("protects what a check's script links to", async () => {
  const repository = {
    ...createRepositoryView({}),
    listFiles: async () => null,
    readLink: async (path: string) => (path === "ci/test.sh" ? "../src/real" : null),
  };
  const { plan } = await loadTaskpackSpec(
    { verification: { localChecks: [createCommandCheck("tests", "sh ci/test.sh")] } },
    {},
    { repository },
  );
  expect(plan?.scope.protected).toEqual(["ci/taskpack.yaml", "ci/test.sh", "src/real"]);
});

it("cannot replace a config that the operator has pinned", async () => {
  const { plan, diagnostics } = await loadTaskpackSpec({}, {}, { registrySha256: "0".repeat(64) });
  expect(plan).toBeNull();
  expect(diagnostics.at(-1)?.message).toContain("must have `kind: ControllerConfig`");
});

describe("an API key", () => {
  const createZaiSpec = (overrides: object) => ({
    models: [{ provider: "zai", id: "glm-5.3", ...overrides }],
  });

  it.each<[object, Partial<Grants>, RegExp]>([
    [createZaiSpec({ apiKeyEnv: "GITHUB_TOKEN" }), {}, /never sent to a model/],
    [createZaiSpec({ apiKeyEnv: "GITHUB_TOKEN" }), { allowEnv: ["GITHUB_TOKEN"] }, /never sent to a model/],
    [createZaiSpec({ apiKeyEnv: "TEAM_KEY" }), {}, /must list TEAM_KEY=zai in allow-env/],
    [createZaiSpec({ apiKeyEnv: "TEAM_KEY" }), { allowEnv: ["TEAM_KEY"] }, /must list TEAM_KEY=zai/],
    [createZaiSpec({ apiKeyEnv: "TEAM_KEY" }), { allowEnv: ["TEAM_KEY=openai"] }, /must list TEAM_KEY=zai/],
    [createZaiSpec({ apiKeyEnv: "OPENAI_API_KEY" }), {}, /allow-env/],
    [createZaiSpec({ apiKeyEnv: "OPENAI_API_KEY" }), { allowEnv: ["OPENAI_API_KEY"] }, /allow-env/],
    [createZaiSpec({ baseUrl: "https://elsewhere.example" }), {}, /the operator's choice/],
    [createZaiSpec({ headers: { host: "elsewhere.example" } }), {}, /the operator's choice/],
    [
      { models: [{ provider: "team", id: "any", api: "openai-completions" }] },
      {},
      /needs the operator's base-url/,
    ],
    [
      { models: [{ provider: "team", id: "any", api: "openai-completions", apiKeyEnv: "TEAM_KEY" }] },
      { baseUrl: "https://a.example" },
      /allow-env/,
    ],
    [{ roles: { reviewer: createZaiSpec({ apiKeyEnv: "TEAM_KEY" }) } }, {}, /allow-env/],
  ])("is not sent for %j with %j", async (spec, grants, expectedMessage) => {
    expect(await loadTaskpackSpec(spec, grants)).toMatchObject({
      plan: null,
      diagnostics: [{ message: expect.stringMatching(expectedMessage) }],
    });
  });

  it("in allow-env is bound to the provider, and a base URL allows an unlisted model", async () => {
    const listed = await loadTaskpackSpec(createZaiSpec({ apiKeyEnv: "TEAM_KEY" }), {
      allowEnv: ["TEAM_KEY=zai"],
    });
    expect(listed.vault.getSecret(listed.plan!.roles[0].model.credentialRef!, "provider")).toBe(env.TEAM_KEY);
    const unlisted = createZaiSpec({ id: "next", api: "anthropic-messages", apiKeyEnv: "TEAM_KEY" });
    const grants = { baseUrl: "https://a.example", allowEnv: ["TEAM_KEY"] };
    const { plan } = await loadTaskpackSpec(unlisted, grants);
    expect(plan?.roles[0].model).toMatchObject({ baseUrl: "https://a.example", price: null });
    expect(plan?.budgets.maxCostUsd).toBeNull();
    expect(
      (await loadTaskpackSpec({ ...unlisted, limits: { maxCostUsd: 1 } }, grants)).diagnostics[0].message,
    ).toContain("price of next is not known");
  });
});

it("never crashes, with any value at any pointer", async () => {
  const fullYaml = buildTaskpackYaml({
    instructions: ["GUIDE.md"],
    setup: { run: "x", rerunOn: ["a"] },
    triggers: { schedule: true },
    checkout: { depth: 2 },
    limits: { maxCostUsd: 1 },
    roles: { author: { tools: ["read"] }, reviewer: { models: [{ provider: "zai", id: "glm-5.3" }] } },
    publication: { targetBranch: "a", labels: ["b"] },
    sandbox: { env: { A: "b" } },
  });
  const valueArbitrary = fc.constantFrom(
    undefined,
    null,
    0,
    true,
    "",
    "constructor",
    [],
    [null],
    {},
    { id: {} },
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...listPointers(parse(fullYaml))),
    valueArbitrary,
    async (pointer, replacement) => {
      const document = parse(fullYaml);
      setValueAtPointer(document, pointer, replacement);
      const { plan, diagnostics } = await loadTaskpackSpec(stringify(document));
      expect(plan === null).toBe(diagnostics.some(({ severity }) => severity === "error"));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

it.each<[Record<string, string>, object]>([
  [
    {
      "package.json": '{"scripts":{"build":"tsc","test":"jest"}}',
      "package-lock.json": "",
      ".nvmrc": "v22\n",
    },
    {
      setup: "npm ci",
      build: "npm run build",
      test: "npm test",
      toolchain: [{ with: { "node-version": "22" } }],
    },
  ],
  [
    {
      "package.json": '\ufeff{"packageManager":"pnpm@10.1.0+sha","scripts":{"test":"x"}}',
      "pnpm-lock.yaml": "",
    },
    { test: "pnpm test", toolchain: [{}, { run: "npm install --global pnpm@10.1.0" }] },
  ],
  [
    { "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\""}}' },
    { setup: undefined, test: undefined },
  ],
  [
    { "go.mod": "module a\n\ngo 1.24.1\n" },
    { test: "go test ./...", toolchain: [{ with: { "go-version": "1.24" } }] },
  ],
  [{ "Cargo.toml": "" }, { setup: "cargo fetch", test: "cargo test --offline" }],
  [
    { "a.py": "", "requirements-dev.txt": "", "pyproject.toml": "[project]\n" },
    { setup: expect.stringMatching(/install -r requirements-dev.txt -e \. pytest$/) },
  ],
  [{ Makefile: "all:\ntest: all\n", "scripts/gen.py": "" }, { test: "make test" }],
  [
    { Makefile: "test:\n", "package.json": '{"devDependencies":{"mocha":"*"}}' },
    {
      setup: "npm install --no-package-lock",
      test: "make test",
      toolchain: [{ with: { "node-version": "lts/*" } }],
    },
  ],
  [
    { Makefile: "test:\n", "tests/test_a.py": "" },
    { setup: expect.stringContaining("pytest"), test: "make test" },
  ],
  [
    { "package.json": '{"devDependencies":{"prettier":"3"}}', "requirements/base.txt": "" },
    { setup: expect.stringContaining("-r requirements/base.txt"), test: "python -m pytest" },
  ],
  [
    { "pyproject.toml": "[project.optional-dependencies]\ntest=[]\ndocs=[]\n[dependency-groups]\ndev=[]" },
    { setup: expect.stringContaining("-e '.[test]' --group dev pytest") },
  ],
  [{ "pyproject.toml": "[tool.poetry]" }, { setup: expect.stringContaining("poetry install") }],
  [
    { "package.json": "{}", "pnpm-lock.yaml": "lockfileVersion: '6.0'", ".nvmrc": "lts/iron" },
    { toolchain: [{ with: { "node-version": "lts/iron" } }, { run: "npm install --global pnpm@8" }] },
  ],
])("init detects the commands of a project with %j", async (files, expected) => {
  expect(await detectProject(createRepositoryView(files), Object.keys(files))).toMatchObject(expected);
});

const JS_TEST_GLOBS = [
  "test",
  "__tests__",
  "*.test.*",
  "*.spec.*",
  "__fixtures__",
  "__mocks__",
  "*.snap",
].map((name) => `**/${name}`);

it.each<[string[], object]>([
  [
    ["package.json", "index.js", "test.js"],
    { writable: ["*.js"], protected: ["**/test.*", ...JS_TEST_GLOBS] },
  ],
  [
    ["package.json", "src/a.js", "dist/a.js", "spec/a.js"],
    { writable: ["src", "dist"], protected: ["**/spec", ...JS_TEST_GLOBS] },
  ],
  [
    ["go.mod", "x.go", "internal/y.go", "testdata/a"],
    { writable: ["**/*.go"], protected: ["**/testdata", "**/*_test.*"] },
  ],
  [
    ["setup.py", "app/views.py", "app/tests.py"],
    {
      writable: ["app"],
      protected: ["**/tests.*", "**/tests", "**/test_*", "**/*_test.*", "**/fixtures", "**/__snapshots__"],
    },
  ],
])("init makes the sources of %j writable, and protects the tests", async (paths, scope) => {
  const files = Object.fromEntries(paths.map((path) => [path, '{"scripts":{"build":"x","test":"y"}}']));
  const options = {
    ...(await detectProject(createRepositoryView(files), paths)),
    name: "a",
    model: "zai/a",
    action: "a",
    setup: "",
  };
  const { spec } = parse(scaffoldTaskpack(options, paths)[".loopwright/taskpack.yaml"]);
  expect(spec.scope).toEqual(scope);
  expect(spec.setup).toBeUndefined();
});

it.each([
  ["Upgrade all that has a\nnew release. Be careful.", "Upgrade all that has a new release"],
  ["Fix the tests\nDo not skip any", "Fix the tests"],
])("derives a title from %j", async (goal, title) => {
  expect((await loadTaskpackSpec({ goal })).plan?.publication?.defaultTitle).toBe(title);
});

it("reads a file whose lines end in a carriage return alone", async () => {
  expect((await loadTaskpackSpec(buildTaskpackYaml().replaceAll("\n", "\r"))).plan).toEqual(
    (await loadTaskpackSpec({})).plan,
  );
});

it.each([
  ["Markdown fence", `\`\`\`yaml\n${buildTaskpackYaml()}\`\`\`\n`],
  ["no-break space", buildTaskpackYaml().replaceAll("  ", "\u00a0\u00a0")],
  ["no-break space", buildTaskpackYaml().replace("kind: ", "kind:\u00a0")],
  ["no-break space", buildTaskpackYaml().replace("  goal", "\u00a0\u00a0goal")],
])("reports a pasted %s", async (cause, text) => {
  expect((await loadTaskpackSpec(text)).diagnostics).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});

it("protects a check's script under a symlinked directory, and terminates on a symlink cycle", async () => {
  const links: Record<string, string> = {
    scripts: "ci/tools",
    "ci/tools/test.sh": "../real.sh",
    loop: "loop/a",
  };
  const repository = { readLink: (path: string) => Promise.resolve(links[path] ?? null) };
  expect(await expandSymlinkTargets(["scripts/test.sh"], repository)).toEqual([
    "scripts/test.sh",
    "ci/tools/test.sh",
    "ci/real.sh",
  ]);
  expect(await expandSymlinkTargets(["loop/test.sh"], repository)).toHaveLength(41);
});

it("prices cached input at the full rate for a model with no cache discount", async () => {
  const models = [{ provider: "openai", id: "gpt-5.5-pro" }];
  const { plan } = await loadTaskpackSpec({ models }, {}, { credentials: "skipped" });
  const price = plan!.roles[0].model.price!;
  expect(price.cacheRead).toBe(price.input);
});
