import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { loadProviderModels, PROVIDER_NAMES } from "../../src/config/models/catalog.ts";
import { findCheckScripts } from "../../src/config/resolve/protected-files.ts";
import { PROJECT_ROOT } from "../helpers/dist.ts";
import { createCommand } from "../helpers/plan.ts";
import {
  DOCUMENTED_ENV,
  loadDocumentedPair,
  FIXTURES,
  type ManagedConfigPair,
} from "../helpers/managed-config.ts";
import { loadModifiedConfig, setValueAtPointer, createManagedConfigFixture, NO_GRANTS } from "./helpers.ts";

const TASK = "/spec/task/spec";
const INERT = ["inert_bytes", "read_only"];
const addAgentStep = (pair: ManagedConfigPair, id: string, dependsOn: string[], purpose = "task") =>
  pair.addStep(id, "pi.agent.v1", ["pi"], { prompt: id, purpose }, dependsOn);

it("compiles the documented pair, unmodified, after pinning", async () => {
  using fixture = createManagedConfigFixture();
  cpSync(FIXTURES, dirname(fixture.registryPath), { recursive: true });
  cpSync(join(FIXTURES, "controller.yaml"), fixture.configPath);
  await fixture.pin();
  const { plan, diagnostics } = await fixture.load();

  expect(diagnostics).toMatchObject([
    { severity: "warning", path: "/spec/credentials/2/ref", message: expect.stringContaining("gate-hmac") },
  ]);
  expect(plan).toMatchObject({
    target: { repository: "acme/example-app", baseRevision: "67a4938", sourceRevision: "v1.2.3" },
    scope: { protected: ["packages/app/policy/**", "ci/controller.yaml"], guardsCommands: false },
    roles: [
      {
        model: { baseUrl: expect.stringMatching(/^https:/), thinking: "high", price: { input: 1.4 } },
        mcp: { transport: "http" },
      },
    ],
    steps: [
      { kind: "task" },
      {
        checkId: "manifest-json",
        required: true,
        repairedBy: ["author-change"],
        check: { equals: { schema_version: 1 } },
      },
    ],
  });
  expect(fixture.vault.getSecret("zai-token", "provider")).toBe(DOCUMENTED_ENV.ZAI_API_KEY);

  const ajv = new Ajv2020({ strictTypes: false, keywords: ["patternErrorMessage"] });
  for (const [schema, path] of [
    ["trusted-registry", fixture.registryPath],
    ["controller-config", fixture.configPath],
  ]) {
    const isValid = ajv.compile(
      JSON.parse(readFileSync(join(PROJECT_ROOT, `schemas/${schema}.schema.json`), "utf8")),
    );
    expect(isValid(parse(readFileSync(path, "utf8")))).toBe(true);
    expect(isValid({})).toBe(false);
  }
});

it("reports the errors of both files at once, each with its line", async () => {
  using fixture = createManagedConfigFixture();
  fixture.write(loadDocumentedPair());
  await fixture.pin();
  const replaceInFile = (path: string, ...changes: [string, string][]) =>
    writeFileSync(
      path,
      changes.reduce((text, change) => text.replace(...change), readFileSync(path, "utf8")),
    );
  replaceInFile(
    fixture.registryPath,
    ["jitter: 200", "jitter: lots"],
    ["runtimeRef: default-runtime", "runtimeRef: default-runtim"],
  );
  replaceInFile(fixture.configPath, ["maxAttempts", "maxAttempt"], ["uses: pi-author", "uses: pi-autor"]);
  const { diagnostics } = await fixture.load({
    env: { ...DOCUMENTED_ENV, UPSTREAM_TAG: "", ZAI_API_KEY: undefined },
  });

  const readSourceLine = ({ file, line }: { file: string | null; line: number | null }) =>
    readFileSync(file!, "utf8").split("\n")[line! - 1].trim().slice(0, 26);
  expect(
    diagnostics.map((diagnostic) => [
      diagnostic.code,
      readSourceLine(diagnostic),
      diagnostic.message.replace(/[.] (?!Did).*/, "."),
    ]),
  ).toEqual([
    [
      "CONFIG_REFERENCE",
      "runtimeRef: default-runtim",
      'No runtime profile is called "default-runtim". Did you mean "default-runtime"?',
    ],
    ["CONFIG_SCHEMA", "jitter: lots", "Expected an integer, but found a string."],
    [
      "CONFIG_REFERENCE",
      expect.stringMatching(/^hex: /),
      "This is not the digest of a registry that the operator has pinned.",
    ],
    [
      "CONFIG_ENV_MISSING",
      "sourceRevision: ${UPSTREAM",
      "The environment variable UPSTREAM_TAG is not set, or is empty.",
    ],
    [
      "CONFIG_REFERENCE",
      "uses: pi-autor",
      'No handler of the registry is called "pi-autor". Did you mean "pi-author"?',
    ],
    [
      "CONFIG_ENV_MISSING",
      "template: ${ZAI_API_KEY}",
      "The environment variable ZAI_API_KEY is not set, or is empty.",
    ],
    ["CONFIG_SCHEMA", "maxAttempt: 4", 'Unknown key "maxAttempt". Did you mean "maxAttempts"?'],
  ]);
});

it.each<[string, unknown, RegExp, string?]>([
  [`${TASK}/roles/0/model`, "glm-5.4", /allows only "glm-5.3"/],
  [`${TASK}/roles/0/thinking`, "max", /allows only "high"/],
  [`${TASK}/roles/0/tools/4`, "bash", /does not allow the tool bash/],
  [`${TASK}/trustedContext/revision`, "rev-1", /resourceVersion is "rev-2026-11"/],
  [`${TASK}/steps/0/roleId`, "bilder", /Did you mean "builder"/],
  [`${TASK}/steps/0/dependsOn`, ["verify-manifest"], /cycle/],
  [`${TASK}/steps/1/dependsOn/0`, "author", /No step is called/],
  [`${TASK}/steps/1/roleId`, "builder", /A check has no role/],
  [`${TASK}/steps/1/id`, "author-change", /listed twice/],
  [`${TASK}/steps/1/uses`, "check-ci-gate", /acceptance.checks` lacks/],
  [`${TASK}/steps/1/uses`, "pi-author", /is of kind agent/, `${TASK}/steps/1/kind`],
  [`${TASK}/acceptance/required/1`, "other", /No check/],
  [
    `${TASK}/acceptance/checks/1`,
    { id: "idle", allowedEvidenceLevels: ["local_execution"] },
    /No step runs/,
    `${TASK}/acceptance/checks/1/id`,
  ],
  [`${TASK}/acceptance/checks/0/allowedEvidenceLevels`, ["external_service"], /could never pass/],
  ["/spec/profiles/roles/0/profileRef", "other", /No role profile/],
  ["/spec/profiles/steps/0/handlerRef", "check-ci-gate", /same handler in both/],
  ["/spec/profiles/steps", [], /no entry in `profiles.steps`/, `${TASK}/steps/0/id`],
  ["/spec/credentials/0/template", "Bearer ${ZAI_API_KEY}", /Copy the registry's template exactly/],
  [
    "/spec/controls/submission/path",
    "packages/app/manifest.json",
    /a submission is never part of the change/,
  ],
  ["/spec/credentials", [], /needs "zai-token" and "mcp-token" and "pub-hmac"/],
])("rejects %s = %j", async (pointer, value, expectedMessage, errorPointer = pointer) => {
  const { errors } = await loadModifiedConfig(({ documents }) =>
    setValueAtPointer(documents.controller, pointer, value),
  );
  expect(errors.find(({ path }) => path === errorPointer)?.message ?? JSON.stringify(errors)).toMatch(
    expectedMessage,
  );
});

it("sends a provider's key to no other provider", async () => {
  const { errors } = await loadModifiedConfig(
    ({ registry }) => (registry.credentialBindings[0].destinationRef = "openai"),
  );
  expect(errors).toMatchObject([
    { path: "/spec/roleProfiles/0/providerCredentialRef", message: expect.stringContaining('needs "zai"') },
  ]);
});

describe("steps", () => {
  it("are repaired by the last writing steps that they depend on", async () => {
    const { plan } = await loadModifiedConfig((pair) => {
      addAgentStep(pair, "left", ["author-change"]);
      addAgentStep(pair, "right", ["author-change"]);
      addAgentStep(pair, "review", ["left", "right"], "review");
      pair.addStep("alone", "no-change.v1", INERT, { checkId: "alone" }, []);
      pair.task.acceptance.required.pop();
    });
    expect(
      plan?.steps.flatMap((step) =>
        "repairedBy" in step ? [[step.id, step.required, step.repairedBy]] : [],
      ),
    ).toEqual([
      ["alone", false, ["left", "right"]],
      ["verify-manifest", true, ["author-change"]],
      ["review", true, ["left", "right"]],
    ]);
  });

  it("inherit the dependencies of an implicit guard that they depend on", async () => {
    const { plan } = await loadModifiedConfig((pair) => {
      pair.addStep("guard", "scope.v1", INERT, { checkId: null }, ["author-change"]);
      pair.task.steps[1].dependsOn = ["guard"];
    });
    expect(plan?.steps.map(({ id, dependsOn }) => [id, dependsOn])).toEqual([
      ["author-change", []],
      ["verify-manifest", ["author-change"]],
    ]);
  });

  it("cannot use the scope check's id for another check", async () => {
    const { errors } = await loadModifiedConfig((pair) =>
      pair.addStep("fake", "no-change.v1", INERT, { checkId: "scope" }, []),
    );
    expect(errors[0].message).toContain("reserved for scope.v1");
  });
});

it.each([
  ["./ci/run.sh", ["ci/run.sh"]],
  ["npm ci && CI=1 bash -e scripts/all.sh --fast | tee log", ["scripts/all.sh"]],
  ["cd . ; node check.mjs", ["check.mjs"]],
  ["node src/main.js --version; python -m pytest tests/", []],
  ["sh test/writable.sh", []],
  ["cd src && ./test.sh", ["test.sh", "src/test.sh"]],
  ["timeout 60 bash 'src/runtests.sh'; src/runtests", ["src/runtests.sh", "src/runtests"]],
])("protects what %j runs as a check", (run, scripts) => {
  expect(findCheckScripts(createCommand({ run }, 1), ["**", "./test/writable.sh"])).toEqual(scripts);
});

describe("models", () => {
  const createModelSelector =
    (provider: string, model: string, api: string, thinking: string) => (pair: ManagedConfigPair) => {
      Object.assign(pair.profile.selection, { provider, model, api, thinking });
      Object.assign(pair.task.roles[0], { provider, model, thinking });
      pair.registry.credentialBindings[0].destinationRef = provider;
    };

  it.each([
    [createModelSelector("zai", "glm-5.3", "openai-completions", "medium"), "high", /has no level "medium"/],
    [
      createModelSelector("anthropic", "claude-haiku-4-5", "anthropic-messages", "high"),
      "off",
      /1024 output tokens leaves .* no thinking budget/,
    ],
  ])("warn of a thinking level that they do not support", async (modify, thinking, expectedMessage) => {
    const { plan, diagnostics } = await loadModifiedConfig(modify);
    expect(plan?.roles[0].model.thinking).toBe(thinking);
    expect(diagnostics[0].message).toMatch(expectedMessage);
  });

  it.each([
    ["anthropic-messages", { samplingParams: { temperature: 0 } }],
    ["openai-responses", { compat: { maxTokensField: "max_tokens" } }],
  ])("on %s reject a setting that has no effect", async (api, setting) => {
    const customProvider = {
      baseUrl: "https://a.example",
      contextWindow: 200_000,
      maxTokens: 8192,
      reasoning: true,
      ...setting,
    };
    const { errors } = await loadModifiedConfig(({ profile }) =>
      Object.assign(profile.selection, { api, customProvider }),
    );
    expect(errors).toMatchObject([{ message: `This setting has no effect on ${api}. Remove the setting.` }]);
  });

  it("use the operator's base URL, which must be safe for an API key", async () => {
    const loadWithBaseUrl = (baseUrl: string) =>
      loadModifiedConfig(() => {}, { grants: { ...NO_GRANTS, baseUrl } });
    expect((await loadWithBaseUrl("https://proxy.example/v1")).plan?.roles[0].model.baseUrl).toBe(
      "https://proxy.example/v1",
    );
    expect((await loadWithBaseUrl("http://proxy.example/v1")).errors).toMatchObject([{ code: "CLI_USAGE" }]);
  });

  it("are in the catalog for each provider that it names", async () => {
    for (const provider of PROVIDER_NAMES)
      expect((await loadProviderModels(provider))?.[0], provider).toMatchObject({
        provider,
        baseUrl: expect.stringMatching(/^https:[^{]*$/),
      });
  });
});

describe("interpolation", () => {
  const loadWithRevision = (template: string, UPSTREAM_TAG = "v1") =>
    loadModifiedConfig(({ task }) => (task.target.sourceRevision = template), {
      env: { ...DOCUMENTED_ENV, UPSTREAM_TAG, HOME: "/home" },
    });

  it.each([
    ["a-${UPSTREAM_TAG}-${UPSTREAM_TAG}", "v1", "a-v1-v1"],
    ["$${UPSTREAM_TAG} $$ $x $$(x) $", "v1", "${UPSTREAM_TAG} $ $x $(x) $"],
    ["$$${UPSTREAM_TAG}", "v1", "$v1"],
    ["${UPSTREAM_TAG}", "${ZAI_API_KEY} $& $(x)", "${ZAI_API_KEY} $& $(x)"],
  ])("expands %j with %j to %j", async (template, value, expanded) => {
    expect((await loadWithRevision(template, value)).plan?.target.sourceRevision).toBe(expanded);
  });

  it.each([
    ["$(id)", "v1", "CONFIG_ENV_SYNTAX"],
    ["${UPSTREAM_TAG:-main}", "v1", "CONFIG_ENV_SYNTAX"],
    ["${UPSTREAM_TAG", "v1", "CONFIG_ENV_SYNTAX"],
    ["${{ github.ref }}", "v1", "CONFIG_ENV_SYNTAX"],
    ["${HOME}", "v1", "CONFIG_ENV_DENIED"],
    ["${ZAI_API_KEY}", "v1", "CONFIG_ENV_DENIED"],
    ["${UPSTREAM_TAG}", "", "CONFIG_ENV_MISSING"],
    ["${UPSTREAM_TAG}", "x".repeat(16 * 1024 + 1), "CONFIG_LIMIT"],
    ["${UPSTREAM_TAG}", "x".repeat(16 * 1024), "CONFIG_SCHEMA"],
  ])("rejects %j", async (template, value, code) => {
    expect((await loadWithRevision(template, value)).errors).toMatchObject([
      { code, path: `${TASK}/target/sourceRevision` },
    ]);
  });

  it("allows a variable only at its allowed pointer", async () => {
    expect((await loadModifiedConfig(({ task }) => (task.goal = "${UPSTREAM_TAG}"))).errors).toMatchObject([
      { code: "CONFIG_ENV_DENIED", path: `${TASK}/goal` },
    ]);
  });

  it("rejects a secret in a nonsecret variable", async () => {
    const { errors } = await loadWithRevision("${UPSTREAM_TAG}", DOCUMENTED_ENV.ZAI_API_KEY);
    expect(errors).toMatchObject([
      { code: "CONFIG_CREDENTIAL_INVALID", path: `${TASK}/target/sourceRevision` },
    ]);
  });
});

describe("credentials", () => {
  const loadWithApiKey = (ZAI_API_KEY: string, credentials: "required" | "checked" | "skipped") =>
    loadModifiedConfig(() => {}, { env: { ...DOCUMENTED_ENV, ZAI_API_KEY }, credentials });

  it("are trimmed of a trailing newline", async () => {
    expect(
      (await loadWithApiKey("key-0123456789\r\n", "required")).vault.getSecret("zai-token", "provider"),
    ).toBe("key-0123456789");
  });

  it.each([
    ["short", "required", "CONFIG_CREDENTIAL_INVALID"],
    ["short", "checked", undefined],
    ["first-line\nsecond-line", "checked", "CONFIG_CREDENTIAL_INVALID"],
    ["", "checked", "CONFIG_ENV_MISSING"],
    ["", "skipped", undefined],
  ] as const)("%j, when %s, gives %s", async (key, mode, code) => {
    expect((await loadWithApiKey(key, mode)).errors[0]?.code).toBe(code);
  });

  it("for publishing are not needed by a run that does not publish", async () => {
    const { plan } = await loadModifiedConfig(() => {}, {
      env: { ...DOCUMENTED_ENV, LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: "" },
      publishes: false,
    });
    expect(plan?.publication).toBeNull();
  });
});
