import { describe, expect, it } from "vitest";
import { loadDocumentedPair, type ManagedConfigPair } from "../helpers/managed-config.ts";
import { loadModifiedConfig, setValueAtPointer } from "./helpers.ts";

/** A JSON pointer with its valid and invalid values. `undefined` omits the key. */
type Row = [pointer: string, validValues: unknown[], invalidValues: unknown[], code?: string];

const createName = (length: number) => "n".repeat(length);
const sample = loadDocumentedPair();
const createCopies = (item: object, length: number) =>
  Array.from({ length }, (_, index) => (index === 0 ? item : { ...item, id: `copy-${index}` }));
const PROFILE = "/spec/roleProfiles/0";
const RUNTIME = "/spec/runtimeProfiles/0";
const TASK = "/spec/task/spec";
const URLS = ["https://a.example/x", "http://127.0.0.1:8080/x", "http://[::1]:8080"];
const BAD_URLS = [
  "http://a.example/",
  "http://localhost:80/",
  "http://127.0.0.1/",
  "https://u:p@a.example/",
  "https://a.example/?",
  "https://a.example/#x",
  "a.example",
  undefined,
];
const createRequiredRows = (...pointers: string[]) =>
  pointers.map((pointer): Row => [pointer, [], [undefined]]);

function testBounds(
  file: "registry" | "controller",
  rows: Row[],
  prepare: (pair: ManagedConfigPair) => unknown = () => {},
) {
  it.each(rows)("%s", async (pointer, validValues, invalidValues, code = "CONFIG_SCHEMA") => {
    const loadWithValue = (value: unknown) =>
      loadModifiedConfig(
        (pair) => (prepare(pair), setValueAtPointer(pair.documents[file], pointer, structuredClone(value))),
      );
    for (const value of validValues) {
      const { plan, diagnostics } = await loadWithValue(value);
      expect(plan, `${JSON.stringify(value)}: ${JSON.stringify(diagnostics)}`).not.toBeNull();
    }
    for (const value of invalidValues) {
      const { plan, errors } = await loadWithValue(value);
      const errorsAtPointer = errors.filter(
        (error) => error.path?.startsWith(pointer) && error.file?.endsWith(`${file}.yaml`),
      );
      const label = `${JSON.stringify(value)}: ${JSON.stringify(errors)}`;
      expect(plan, label).toBeNull();
      expect(errorsAtPointer[0], label).toMatchObject({
        code,
        line: expect.any(Number),
        message: expect.stringMatching(/\w+ \w+.*[.?]$/),
      });
    }
  });
}

describe("a registry's sections", () => {
  testBounds("registry", [
    ["/apiVersion", [], ["v1", undefined]],
    ["/spec/version", [1], [2, "1", undefined]],
    ...createRequiredRows(
      ...[
        "resourceVersion",
        "handlers",
        "roleProfiles",
        "resources",
        "runtimeProfiles",
        "credentialBindings",
        "environmentBindings",
      ].map((key) => `/spec/${key}`),
    ),
    [
      "/spec/gateEndpoints",
      [createCopies(sample.registry.gateEndpoints[0], 16)],
      [createCopies(sample.registry.gateEndpoints[0], 17)],
    ],
    [
      "/spec/publicationEndpoints",
      [createCopies(sample.registry.publicationEndpoints[0], 16)],
      [createCopies(sample.registry.publicationEndpoints[0], 17)],
    ],
    ["/spec/resources/0/path", [], ["../x", "/etc/x", "a\\b"]],
  ]);

  it.each([1, 64])("may have a name of %i characters", async (length) => {
    const renameRegistry = (pair: ManagedConfigPair) =>
      (pair.documents.registry.metadata.name = pair.controller.registry.name = createName(length));
    expect((await loadModifiedConfig(renameRegistry)).errors).toEqual([]);
  });
  testBounds("registry", [["/metadata/name", [], ["", createName(65)]]]);

  it("may omit unused endpoints", async () => {
    const { errors } = await loadModifiedConfig(({ registry, controller }) => {
      registry.handlers.pop();
      delete registry.gateEndpoints;
      registry.publicationEndpoints = [];
      delete controller.publication;
    });
    expect(errors).toEqual([]);
  });
});

describe("ids", () => {
  describe.each([
    "handlers",
    "roleProfiles",
    "runtimeProfiles",
    "credentialBindings",
    "gateEndpoints",
    "publicationEndpoints",
    "resources",
  ])("of %s", (list) => {
    const basePointer = `/spec/${list}/${sample.registry[list].length}/id`;
    const rows: Row[] = [
      [
        basePointer,
        ["a", createName(64), "a.b_c-1"],
        ["", createName(65), "Upper", "1st", "a--b", undefined],
      ],
      [basePointer, [], [sample.registry[list][0].id], "CONFIG_REFERENCE"],
    ];
    testBounds("registry", rows, ({ registry }) => registry[list].push(structuredClone(registry[list][0])));
  });
});

describe.each<[string, string[], Record<string, unknown>]>([
  ["pi.agent.v1", ["pi"], { prompt: "Review.", purpose: "review" }],
  ["pi.compact.v1", ["pi", "compaction"], {}],
  ["scope.v1", ["inert_bytes", "read_only"], { checkId: null }],
  ["no-change.v1", ["inert_bytes", "read_only"], { checkId: "unchanged" }],
  ["json-artifact.v1", ["inert_bytes", "read_only"], { checkId: "json", path: "a.json", required: [] }],
  ["command.v1", ["sandboxed_execution"], { checkId: "tests", run: "make" }],
  [
    "gate.v1",
    ["external_service", "read_only"],
    { checkId: "gate", endpointRef: "ci-gate-endpoint", gateId: "smoke" },
  ],
])("a %s handler", (implementation, capabilities, parameters) => {
  const basePointer = "/spec/handlers/3";
  const omitParameter = (key: string) =>
    Object.fromEntries(Object.entries(parameters).filter(([name]) => name !== key));
  const rows: Row[] = [
    [
      `${basePointer}/capabilities`,
      [capabilities.toReversed()],
      [capabilities.slice(1), [...capabilities, "network"], [...capabilities, capabilities[0]]],
    ],
    [
      `${basePointer}/parameters`,
      [parameters],
      [{ ...parameters, extra: 1 }, ...Object.keys(parameters).map(omitParameter)],
    ],
    [`${basePointer}/kind`, [], [implementation.startsWith("pi.") ? "check" : "agent"]],
    [`${basePointer}/version`, [], [2]],
  ];
  testBounds("registry", rows, (pair) =>
    pair.addStep("extra", implementation, capabilities, parameters, ["author-change"]),
  );
});

describe("handlers", () => {
  testBounds("registry", [
    ["/spec/handlers/0/implementation", [], ["pi.agent.v2", undefined]],
    ["/spec/handlers/0/parameters/purpose", ["task", "review"], ["plan"]],
    [
      "/spec/handlers/1/parameters/equals",
      [undefined, { a: "x", b: true, c: null, d: -0.5 }],
      [{ a: [] }, { a: 2 ** 53 }],
    ],
    ["/spec/handlers/1/parameters/checkId", [], [null]],
    ["/spec/handlers/2/parameters/endpointRef", [], ["nowhere"], "CONFIG_REFERENCE"],
  ]);
});

describe("role and runtime profiles", () => {
  testBounds("registry", [
    [`${PROFILE}/selection/thinking`, [], ["extreme", undefined]],
    [`${PROFILE}/selection/api`, ["openai-completions"], ["gemini", undefined]],
    [`${PROFILE}/selection/api`, [], ["openai-responses"], "CONFIG_REFERENCE"],
    [`${PROFILE}/selection/model`, [], ["glm-53"], "CONFIG_REFERENCE"],
    [`${PROFILE}/selection/provider`, [], ["github-copilot"], "PROVIDER_OAUTH_UNSUPPORTED"],
    [
      `${PROFILE}/tools`,
      [["read", "write", "edit", "bash", "codemode", "mcp__workspace__read_file"]],
      [["read", "delete"], undefined],
    ],
    [`${PROFILE}/runtimeRef`, [], ["nowhere"], "CONFIG_REFERENCE"],
    [`${PROFILE}/providerCredentialRef`, [null], ["nowhere", "pub-hmac"], "CONFIG_REFERENCE"],
    ...createRequiredRows(
      `${PROFILE}/providerCredentialRef`,
      `${PROFILE}/runtimeRef`,
      `${RUNTIME}/identity/graphDigest`,
      `${RUNTIME}/identity/configDigest`,
      `${RUNTIME}/identity/imageDigest`,
    ),
    [`${RUNTIME}/dockerExecutable`, ["/nowhere/docker"], ["docker", undefined]],
    [`${RUNTIME}/dockerSocket`, ["/nowhere/docker.sock"], ["unix:///docker.sock", undefined]],
    [`${RUNTIME}/identity/sdkIntegrity`, [], ["pi-sdk-v2"]],
    [`${RUNTIME}/identity/profile`, ["linux/arm64", "linux/amd64"], ["darwin/arm64"]],
    [`${RUNTIME}/mounts`, [["/opt/tools"]], [["/"], ["tools"], ["/opt/../etc"]]],
    [
      `${RUNTIME}/setup`,
      ["npm ci", { run: "make deps", rerunOn: ["deps.txt"] }],
      [["npm ci"], { rerunOn: [] }, { run: "x", rerunOn: ["!a"] }],
    ],
  ]);
});

describe("a custom provider", () => {
  const basePointer = `${PROFILE}/selection/customProvider`;
  const rows: Row[] = [
    [`${basePointer}/baseUrl`, URLS, BAD_URLS],
    [`${basePointer}/contextWindow`, [1024, 10_000_000], [1023, 10_000_001]],
    [`${basePointer}/maxTokens`, [1, 1_048_576], [0, 1_048_577]],
    [
      `${basePointer}/headers`,
      [{ "X-Team": "a" }],
      [{ Authorization: "a" }, { "x-a": "a\nb" }, { "x-a": "!cmd" }, { "x a": "a" }],
    ],
    [
      `${basePointer}/samplingParams`,
      [{ temperature: -4, top_k: 100_000 }],
      [{ temperature: 4.1 }, { max_tokens: 1 }],
    ],
    [`${basePointer}/cost`, [{ input: 0, output: 2.5 }], [{ input: 1 }, { input: -1, output: 1 }]],
    [`${basePointer}/apiKey`, [], ["sk-inline"]],
    [`${PROFILE}/selection/api`, ["anthropic-messages", "openai-completions", "openai-responses"], []],
  ];
  testBounds(
    "registry",
    rows,
    ({ profile }) =>
      (profile.selection.customProvider = {
        baseUrl: URLS[0],
        contextWindow: 200_000,
        maxTokens: 8192,
        reasoning: true,
      }),
  );
});

describe("context", () => {
  const basePointer = `${PROFILE}/context`;
  const limitOutputToOneToken = ({ task }: ManagedConfigPair) => (task.budgets.perCallOutputTokens = 1);
  const rows: Row[] = [
    [`${basePointer}/mode`, [undefined, "proven_bound", "estimated_guard"], ["exact"]],
    [`${basePointer}/estimator`, [], ["other", undefined]],
    [`${basePointer}/proofId`, [null], ["p", undefined]],
    [`${basePointer}/version`, [1, 2], [0, 3, undefined]],
    [`${basePointer}/evidence`, [], ["proven", undefined]],
    [`${basePointer}/workingWindowCeiling`, [1, 98_304], [0, 98_305, 1.5]],
    [`${basePointer}/maxRequestBytes`, [1, 65_536], [0, 65_537]],
    [`${basePointer}/serviceMargin`, [32_768, 40_000], [32_767]],
    [`${basePointer}/toolReserve`, [16_384, 20_000], [16_383]],
    [`${basePointer}/maxOutputTokens`, [1, 1024], [0, 1025]],
  ];
  testBounds("registry", rows, limitOutputToOneToken);

  describe("of version 2", () => {
    const version2Rows: Row[] = [
      [`${basePointer}/workingWindowCeiling`, [2 ** 24], [2 ** 24 + 1]],
      [`${basePointer}/maxRequestBytes`, [2 ** 24], [2 ** 24 + 1]],
      [`${basePointer}/maxOutputTokens`, [262_144], [262_145]],
    ];
    testBounds("registry", version2Rows, ({ profile }) => (profile.context.version = 2));
  });
});

describe("MCP", () => {
  const basePointer = `${PROFILE}/mcp`;
  const { serverId, names, effects, idleTimeoutSeconds, absoluteTimeoutSeconds } = sample.profile.mcp;
  const local = { serverId, names, effects, idleTimeoutSeconds, absoluteTimeoutSeconds };
  const scriptDigest = { algorithm: "sha256", hex: "<hash>" };
  const createAddresses = (length: number) => Array.from({ length }, (_, index) => `192.0.2.${index}`);
  testBounds("registry", [
    [basePointer, [{ ...local, scriptDigest }], [undefined, local, { ...sample.profile.mcp, scriptDigest }]],
    [`${basePointer}/serverId`, [], ["other"]],
    [`${basePointer}/names`, [], [[], ["mcp__workspace__write_file"]]],
    [`${basePointer}/effects`, [], [[], ["write"]]],
    [`${basePointer}/idleTimeoutSeconds`, [1, 2], [0, 3]],
    [`${basePointer}/absoluteTimeoutSeconds`, [2, 10], [1, 11]],
    [`${basePointer}/transport`, [], ["sse", undefined]],
    [
      `${basePointer}/endpoint`,
      ["https://a.example:8443/mcp"],
      ["https://a.example/other", "http://a.example/mcp", "http://[::1]:1/mcp"],
    ],
    [
      `${basePointer}/approvedAddresses`,
      [createAddresses(1), createAddresses(4), ["2001:db8::1"]],
      [[], createAddresses(5), ["a.example"]],
    ],
    [`${basePointer}/credentialRef`, [null], ["zai-token"], "CONFIG_REFERENCE"],
  ]);

  describe("when its tool is unused", () => {
    const rows: Row[] = [
      [basePointer, [undefined, { ...local, scriptDigest, names: [], effects: [] }], [sample.profile.mcp]],
    ];
    testBounds("registry", rows, ({ profile, task }) => (profile.tools = task.roles[0].tools = ["read"]));
  });
});

describe("bindings", () => {
  testBounds("registry", [
    ["/spec/credentialBindings/2/consumer", ["gate"], ["agent", undefined]],
    ["/spec/credentialBindings/2/destinationRef", [createName(64)], [createName(65), undefined]],
    [
      "/spec/credentialBindings/0/environmentNames",
      [["_a1", "ZAI_API_KEY"]],
      [
        ["ZAI_API_KEY", "1A"],
        ["ZAI_API_KEY", "A-B"],
      ],
    ],
    ["/spec/credentialBindings/0/template", [], ["${OTHER}"], "CONFIG_ENV_DENIED"],
    ["/spec/credentialBindings/0/template", [], ["!pass show key", "$(cat key)"], "CONFIG_ENV_SYNTAX"],
    ["/spec/credentialBindings/0/template", [], ["sk-written-out"], "CONFIG_CREDENTIAL_INVALID"],
    ["/spec/environmentBindings/0/name", [], ["$KEY", undefined]],
    ["/spec/environmentBindings/0/classification", [], ["secret", undefined]],
    [
      "/spec/environmentBindings/4/paths",
      [[`${TASK}/goal`, `${TASK}/target/sourceRevision`]],
      [["spec.task"]],
    ],
    [
      "/spec/environmentBindings/4/paths/1",
      [],
      ["/spec/credentials/0/template", "/spec/registry/name"],
      "CONFIG_ENV_DENIED",
    ],
    [
      "/spec/environmentBindings/0/paths/1",
      ["/spec/credentials/9/template"],
      [`${TASK}/goal`],
      "CONFIG_ENV_DENIED",
    ],
  ]);
});

describe.each([
  ["gateEndpoints", "gate-hmac", "pub-hmac"],
  ["publicationEndpoints", "pub-hmac", "gate-hmac"],
])("%s", (list, validRef, wrongConsumerRef) => {
  const basePointer = `/spec/${list}/0`;
  testBounds("registry", [
    [`${basePointer}/url`, URLS, BAD_URLS],
    [`${basePointer}/signingCredentialRef`, [validRef], [wrongConsumerRef, "nowhere"], "CONFIG_REFERENCE"],
    [`${basePointer}/authCredentialRef`, [null, validRef], [wrongConsumerRef], "CONFIG_REFERENCE"],
    [`${basePointer}/timeoutMs`, [1000, 60_000], [999, 60_001]],
    ...createRequiredRows(...Object.keys(sample.registry[list][0]).map((key) => `${basePointer}/${key}`)),
  ]);
});

describe("a gate's polling", () => {
  const basePointer = "/spec/gateEndpoints/0";
  const createGateModifier = (values: object) => (pair: ManagedConfigPair) =>
    Object.assign(pair.registry.gateEndpoints[0], values);
  testBounds(
    "registry",
    [[`${basePointer}/maxPollMs`, [1000, 600_000], [999, 600_001]]],
    createGateModifier({ pollMaxMs: 500 }),
  );
  testBounds(
    "registry",
    [[`${basePointer}/pollInitialMs`, [100, 30_000], [99, 30_001]]],
    createGateModifier({ pollMaxMs: 40_000 }),
  );
  testBounds("registry", [
    [`${basePointer}/pollMaxMs`, [500, 120_000], [499, 120_001]],
    [`${basePointer}/jitter`, [0, 1000], [-1, 1001]],
  ]);
});

describe("a config", () => {
  const { publication } = sample.controller;
  testBounds("controller", [
    ...createRequiredRows(
      "/spec/task",
      "/spec/registry/name",
      "/spec/registry/digest",
      "/spec/profiles/roles",
      "/spec/profiles/steps",
      "/spec/credentials",
    ),
    ["/spec/registry/name", [], ["other"], "CONFIG_REFERENCE"],
    ["/spec/profiles/roles", [], [Array(17).fill(sample.controller.profiles.roles[0])]],
    ["/spec/profiles/steps", [], [Array(17).fill(sample.controller.profiles.steps[0])]],
    ["/spec/controls/drainReserveMs", [120_000, 299_999], [119_999, 300_000]],
    ["/spec/controls/maxAttempts", [1, 16], [0, 17]],
    ["/spec/controls/repeatFailureLimit", [2], [1, 3]],
    ["/spec/controls/submission/mode", [], ["artifact"]],
    [
      "/spec/controls/submission/path",
      [null, "out/result.json"],
      ["/result.json", "../result.json", undefined],
    ],
    ["/spec/publication", [undefined, { mode: "disabled" }], [{ mode: "push" }]],
    ...createRequiredRows(...Object.keys(publication).map((key) => `/spec/publication/${key}`)),
    ["/spec/publication/endpointRef", [], ["ci-gate-endpoint"], "CONFIG_REFERENCE"],
    ["/spec/publication/targetBranch", ["release/1.0"], ["a..b", "a b"]],
    ["/spec/publication/headBranchPrefix", ["a/b/", createName(64)], ["a//", "-a", createName(65)]],
    ["/spec/publication/titleTemplate", ["Sync $${runId} $${candidateDigest}"], ["$${runid}", " "]],
    [`${TASK}/goal`, ["g", createName(4096)], ["", createName(4097)]],
    [
      `${TASK}/target/matrix`,
      [null],
      [[{ id: "a", platform: "linux", variant: "a" }]],
      "CAPABILITY_UNSUPPORTED",
    ],
    [`${TASK}/scope/writable`, [["**"]], [[], ["!a"], ["/a"]]],
    [`${TASK}/budgets/maxConcurrency`, [1, 8], [9], "BUDGET_INCONSISTENT"],
    [`${TASK}/budgets/maxTransportRetries`, [0, 8], [9], "BUDGET_INCONSISTENT"],
    [`${TASK}/budgets/perCallOutputTokens`, [1, 1024], [1025], "CAPABILITY_UNSUPPORTED"],
    ...Object.keys(sample.task.budgets.enforcement).map((key): Row => [
      `${TASK}/budgets/enforcement/${key}`,
      ["hard_admission", "soft_accounting"],
      ["off", undefined],
    ]),
  ]);
  testBounds(
    "controller",
    [["/spec/controls/drainReserveMs", [300_000], [300_001]]],
    ({ task }) => (task.budgets.wallTimeMs = 900_000),
  );

  it("may have no credentials", async () => {
    const { errors } = await loadModifiedConfig(({ controller, profile, task }) => {
      Object.assign(controller, { credentials: [], publication: undefined });
      profile.providerCredentialRef = null;
      task.roles[0].tools = ["edit"];
    });
    expect(errors).toEqual([]);
  });

  it("may have 16 steps and 16 roles", async () => {
    const { plan } = await loadModifiedConfig((pair) => {
      for (let index = 2; index < 16; index++)
        pair.addStep(`step-${index}`, "pi.agent.v1", ["pi"], { prompt: "", purpose: "task" }, []);
      pair.task.roles = createCopies(pair.task.roles[0], 16);
      pair.controller.profiles.roles = pair.task.roles.map(({ id }: { id: string }) => ({
        roleId: id,
        profileRef: "builder-profile",
      }));
    });
    expect(plan?.steps).toHaveLength(16);
  });
});
