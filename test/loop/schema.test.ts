import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { Loop } from "../../src/config/formats/loop/schema.ts";
import {
  getDiagnosticLines,
  buildGoal,
  JUDGE_NODE,
  loadLoopSource,
  VALID_LOOP,
  parseLoopSource,
  buildNode,
  buildProvider,
  buildValidation,
} from "./helpers.ts";

const YAML = stringify(VALID_LOOP, { aliasDuplicateObjects: false });

it("fills in every default", () => {
  const { name, goals, validations } = VALID_LOOP;
  const emptyConstraints = { rules: [], forbidden_paths: [], forbidden_commands: [], human_checkpoint: [] };
  expect(parseLoopSource(stringify({ name, goals, validations: [validations[0]] }))).toEqual({
    name,
    version: "0.1.0",
    description: "",
    information: [],
    pre_execution: [],
    goals: [{ ...goals[0], depends_on: [] }],
    validations: [
      {
        ...validations[0],
        blocking: true,
        detector: { ...validations[0].detector, args: [], expect_exit: 0 },
      },
    ],
    success: [],
    stop_gates: {
      max_iterations: 10,
      max_revisions_per_node: 3,
      no_progress_iterations: 3,
      stop_on_overall_success: true,
    },
    schedules: [],
    constraints: { global: emptyConstraints, per_node: {} },
    execution_guidelines: { items: [], dependency: [] },
    default_skills: [],
    graph: { nodes: [], concurrency: { mode: "auto", cap: 16, min_marginal_gain: 0.05 } },
    providers: { providers: [], cascade: {}, enforce_judge_independence: true },
    skills: {
      acquisition_order: ["installed", "marketplace", "generate"],
      quarantine_dir: "generated-skills",
      min_marketplace_stars: 100,
      require_human_promotion: true,
      explore: false,
      explore_candidates: [],
      min_trials: 3,
    },
    context: { carry_summaries: 2, max_summary_chars: 1200 },
  });
});

it.each(
  Object.entries({
    claude_code: ["claude-code", "claude", "claudecode"],
    ollama: ["Ollama"],
    grok_cli: ["grok-cli", "grok"],
    grok_build: ["grok-build"],
    hermes: ["Hermes"],
    openai: ["open_ai", "open-ai", "OpenAI"],
    gemini: ["google_gemini", "google-gemini", "Gemini"],
    byok: ["BYOK", "custom"],
    mcp: ["MCP"],
  }),
)("accepts the aliases of %s", (kind, aliases) => {
  const providers = [kind, ...aliases].map((spelling) => buildProvider(spelling, { kind: spelling }));
  expect(parseLoopSource({ providers: { providers } }).providers.providers).toMatchObject(
    providers.map(() => ({ kind })),
  );
});

it.each<[object, string]>([
  [{ stop_gate: {} }, 'stop_gate: Unknown key "stop_gate". Did you mean "stop_gates"?'],
  [
    { stop_gates: { max_tokens: 1, max_iteration: 2 } },
    'stop_gates.max_iteration: Unknown key "max_iteration". Did you mean "max_iterations"?',
  ],
  [{ goals: undefined, goal: VALID_LOOP.goals }, 'goal: Unknown key "goal". Did you mean "goals"?'],
  [{ schedules: [{ type: "manual", expr: "" }] }, 'schedules[0].expr: Unknown key "expr"'],
  [
    { schedules: [{ type: "corn", expr: "" }] },
    'schedules[0].type: "corn" is not allowed here. Did you mean "cron"?',
  ],
  [
    { graph: { ...VALID_LOOP.graph, concurrency: { mode: "auto", cp: 1 } } },
    'graph.concurrency.cp: Unknown key "cp". Did you mean "cap"?',
  ],
  [
    {
      validations: [
        ...VALID_LOOP.validations,
        buildValidation("x", { detector: { type: "script", command: "a", arg: [] } }),
      ],
    },
    'validations[2].detector.arg: Unknown key "arg"',
  ],
  [
    { constraints: { per_node: { translate: { rule: [] } } } },
    'constraints.per_node.translate.rule: Unknown key "rule"',
  ],
  [
    { constraints: { global: { rules: [{ Note: "be brief" }] } } },
    "constraints.global.rules[0]: Expected a string, but found a mapping. Put quotes around a string",
  ],
  [
    { providers: { providers: [buildProvider("a", { kind: "api" }), buildProvider("b")] } },
    'providers.providers[0].kind: "api" is not allowed',
  ],
  [{ stop_gates: { max_cost_usd: Infinity } }, "stop_gates.max_cost_usd: Expected a number"],
  [
    { stop_gates: { max_tokens: 1, max_iterations: null } },
    "stop_gates.max_iterations: Expected an integer, but found no value",
  ],
  [{ stop_gates: { max_tokens: 2 ** 60 } }, "stop_gates.max_tokens: 1152921504606847000 is too high"],
  [
    { stop_gates: { max_tokens: "1,000" } },
    "stop_gates.max_tokens: Expected an integer, but found a string. Write the number with no quotes",
  ],
  [
    { providers: { ...VALID_LOOP.providers, cascade: { ["k".repeat(1025)]: [] } } },
    "providers.cascade: A key of this mapping is longer than 1024",
  ],
  [{ graph: { nodes: "all" } }, "graph.nodes: Expected a list"],
])("gives one error, case %#", async (sections, expectedPrefix) => {
  const lines = await getDiagnosticLines(sections);
  expect(lines.map((line) => line.slice(0, `error ${expectedPrefix}`.length))).toEqual([
    `error ${expectedPrefix}`,
  ]);
});

it("still checks the rest of a file, and of an item, that has a type error", async () => {
  const graph = { nodes: [buildNode("a", { weight: "heavy", depends_on: ["gone"] }), JUDGE_NODE] };
  const { diagnostics } = await loadLoopSource({
    graph,
    goals: [buildGoal("translated", { depends_on: 1 })],
    pre_execution: [{ step: "One" }],
  });
  expect(diagnostics.map(({ path, line }) => ({ path, line }))).toEqual([
    { path: "pre_execution", line: 2 },
    { path: "goals[0].depends_on", line: 7 },
    { path: "graph.nodes[0].weight", line: 30 },
    { path: "graph.nodes[0].depends_on[0]", line: 32 },
  ]);
});

it("keeps strings that YAML would parse as another type, and treats a key with no value as omitted", () => {
  const extraYaml = `version: 1.10
description:
information: [&fact { key: 007, value: true, note: null }, { <<: *fact, key: 1e3 }]
success:
constraints: { per_node: { 007: } }
`;
  expect(parseLoopSource(YAML + extraYaml)).toMatchObject({
    version: "1.10",
    description: "",
    information: [
      { key: "007", value: "true" },
      { key: "1e3", value: "true" },
    ],
    success: [],
    constraints: { per_node: { "007": { rules: [] } } },
  });
});

it("parses JSON with line numbers, and reports the errors of both parsers", async () => {
  const json = JSON.stringify({ ...VALID_LOOP, name: "" }, null, "\t");
  expect((await loadLoopSource(`\t${json}`, "loop.json")).diagnostics).toMatchObject([
    { path: "name", line: 2, column: 2 },
  ]);
  expect(await getDiagnosticLines(json.replace('"",', '""'), "loop.json")).toEqual([
    expect.stringMatching(/Missing ,.*\nThe file is not valid JSON either: Expected ','/),
  ]);
});

it.each([
  [
    "a Taskpack with no kind",
    "apiVersion: x\nspec: { goal: x }",
    "has no `kind`. It must have `kind: Taskpack`",
  ],
  ["a misspelt key", "apiVersion: x\nKind: Taskpack\nspec: {}", "must have `kind: Taskpack`"],
  ["a misspelt kind", "kind: TaskPack\nspec: {}", "is of kind TaskPack. It must have `kind: Taskpack`"],
  [
    "a ControllerConfig with no kind",
    "spec: { registry: {}, task: {} }",
    "must have `kind: ControllerConfig`",
  ],
  ["a loop with a kind", `kind: Loop\n${YAML}`, "a loop has no `kind`. Remove the `kind` key"],
  ["an empty file", "", "A loop needs `name`, `goals` and `validations`"],
  ["a list", "- a", "A loop needs `name`, `goals` and `validations`"],
])("gives %s one error", async (_, text, reason) => {
  expect(await getDiagnosticLines(text)).toEqual([expect.stringContaining(reason)]);
});

it.each([
  ["loop.yaml", YAML],
  ["loop.md", "- kind: ControllerConfig"],
])("rejects %s if the operator has pinned a registry", async (name, text) => {
  const { diagnostics, loop } = await loadLoopSource(text, name, { registrySha256: "0".repeat(64) });
  expect(loop).toBeUndefined();
  expect(diagnostics.at(-1)?.message).toContain("must have `kind: ControllerConfig`");
});

it("reports the number of omitted errors", async () => {
  const depends_on = Array.from({ length: 1200 }, (_, index) => `gone${index}`);
  const lines = await getDiagnosticLines({ graph: { nodes: [buildNode("a", { depends_on }), JUDGE_NODE] } });
  expect(lines).toHaveLength(1001);
  expect(lines.at(-1)).toContain("200 more errors omitted");
});

it("has a schema that other tools can use, with a description for every key", () => {
  const published = JSON.parse(
    readFileSync(new URL("../../schemas/loop.schema.json", import.meta.url), "utf8"),
  );
  const isValid = new Ajv2020({ strict: false }).compile(published);
  expect(isValid(VALID_LOOP)).toBe(true);
  expect(isValid(parseLoopSource({}))).toBe(true);
  const invalidSections = [
    { goals: [buildGoal("overall")] },
    { success: [{ target: "overall", name: "a", mode: "percentage", statement: "a" }] },
    { execution_guidelines: { dependency: ["a"] } },
  ];
  for (const sections of invalidSections)
    expect(isValid({ ...VALID_LOOP, ...sections }), JSON.stringify(sections)).toBe(false);

  const undescribed: string[] = [];
  JSON.stringify(Loop, (_, schema) => {
    const properties: Record<string, object> =
      schema?.additionalProperties === false ? schema.properties : {};
    undescribed.push(
      ...Object.keys(properties).filter(
        (key) => !("description" in properties[key] || "const" in properties[key]),
      ),
    );
    return schema;
  });
  expect(undescribed).toEqual([]);
});
