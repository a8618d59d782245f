import { describe, expect, it } from "vitest";
import { diffPermissions } from "../../src/bot/permission-diff/compare.ts";
import { buildControllerEntries } from "../../src/bot/permission-diff/controller.ts";
import { buildPlanEntries } from "../../src/bot/permission-diff/plan.ts";
import type { Plan, Step } from "../../src/core/plan.ts";
import { loadModifiedConfig, setValueAtPointer } from "../config/helpers.ts";
import {
  compileLoopSource,
  JUDGE_NODE,
  buildNode,
  buildPhase,
  PI_PROVIDER,
  buildProvider,
  buildValidation,
} from "../loop/helpers.ts";
import { loadDocumentedPair } from "../helpers/managed-config.ts";
import {
  createCommand,
  createCheckStep,
  createPlan,
  createRole,
  createRuntime,
  createTaskStep,
} from "../helpers/plan.ts";
import { UNCLASSIFIED_LABEL } from "../../src/core/permission-entries.ts";

const comparePlans = (before: Plan | null, after: Plan) =>
  diffPermissions(before && buildPlanEntries(before), buildPlanEntries(after));

const createSignedEndpoint = (id: string) => ({
  id,
  url: `https://${id}.test/hook`,
  signingCredentialRef: `${id}-key`,
  authCredentialRef: `${id}-token`,
  timeoutMs: 1000,
});
const polling = { maxPollMs: 9, pollInitialMs: 1, pollMaxMs: 5, jitterMs: 1, sendCandidate: false };
const model = { ...createRole().model, credentialRef: "KEY", headers: { a: "b" }, compat: { a: 1 } };

/** A Plan with every kind of step and check, and no null or empty field. */
const FULL_PLAN: Plan = createPlan({
  scope: { writable: ["src"], protected: ["src/policy"], guardsCommands: true, guardsInlineTests: true },
  instructions: [{ id: "guide.md", kind: "instruction", text: "Be brief." }],
  phases: [{ id: "build", guideline: "Build.", after: ["plan"] }],
  roles: [
    createRole({
      model: { ...model, price: { input: 1, output: 2, cacheRead: 1, cacheWrite: 1 } },
      fallbacks: [{ ...model, id: "spare" }],
      tools: ["read"],
      mcp: {
        transport: "http",
        endpoint: "https://mcp.test/",
        approvedAddresses: ["192.0.2.1"],
        credentialRef: "mcp",
        idleTimeoutMs: 1,
        absoluteTimeoutMs: 2,
      },
    }),
  ],
  runtimes: [
    createRuntime({
      image: { reference: "node:24", digest: "sha256:1" },
      setup: { run: "npm ci", rerunOn: ["package.json"] },
      mounts: ["/opt/a"],
      env: { A: "1" },
      setupCredentials: ["NPM_TOKEN"],
    }),
  ],
  steps: [
    createTaskStep("author"),
    createCheckStep("tests", createCommand({ run: "npm test" }, 1000)),
    createCheckStep("json", { kind: "json-artifact", path: "a.json", required: ["a"], equals: { a: 1 } }),
    createCheckStep("gate", {
      kind: "gate",
      gateId: "g",
      endpoint: { ...createSignedEndpoint("gate"), ...polling },
    }),
    {
      id: "short",
      kind: "compact",
      roleId: "builder",
      dependsOn: ["author"],
      phase: null,
      runtimeId: "default",
    },
    {
      id: "judge",
      kind: "review",
      roleId: "builder",
      prompt: "Judge.",
      required: true,
      dependsOn: ["tests"],
      repairedBy: ["author"],
      phase: "build",
      runtimeId: "default",
    },
  ] as Step[],
  budgets: { ...createPlan().budgets, maxCostUsd: 10 },
  submissionPath: "out.json",
  publication: {
    endpoint: createSignedEndpoint("publisher"),
    targetBranch: "main",
    headBranchPrefix: "bot/",
    titleTemplate: "Fix",
    followsUp: true,
    requiresApproval: true,
    closesIssue: true,
    draft: true,
    labels: ["bot"],
    reviewers: ["octocat"],
  },
});

const detectors = [
  { type: "script", command: "make", args: ["test"] },
  { type: "file_exists", path: "a.md", non_empty: true },
  { type: "regex_match", artifact: "a", pattern: "a" },
  { type: "threshold", metric: "score", op: "gte", value: 5 },
  { type: "judge", standard: "The glossary", min_score: 7 },
];
const nodeConstraints = {
  forbidden_paths: ["a"],
  forbidden_commands: ["b"],
  human_checkpoint: ["make test"],
  max_tokens: 9,
  max_seconds: 9,
};
const template = { model: "m", requires_env: ["KEY"], timeout_seconds: 1, usage_regex: "(1)" };

/** The equivalent of `FULL_PLAN` for a Plan with `iteration`. */
const { plan: LOOP_PLAN } = await compileLoopSource({
  validations: detectors.map((detector) => buildValidation(detector.type, { detector })),
  stop_gates: { no_progress_iterations_randomness: 1 },
  constraints: { per_node: { translate: nodeConstraints }, global: { human_checkpoint: ["make test"] } },
  execution_guidelines: { items: [buildPhase("p")] },
  graph: {
    nodes: [
      buildNode("translate", { stage: "p", goals: ["translated"] }),
      { ...JUDGE_NODE, depends_on: ["translate"] },
    ],
  },
  providers: { providers: [PI_PROVIDER, buildProvider("cli", template)] },
});

function* listLeaves(value: unknown, pointer = ""): Generator<[string, unknown]> {
  if (typeof value !== "object" || value === null) yield [pointer, value];
  else for (const [key, child] of Object.entries(value)) yield* listLeaves(child, `${pointer}/${key}`);
}

function applyEdits<T extends object>(subject: T, edits: Record<string, unknown>) {
  const copy = structuredClone(subject);
  for (const [pointer, value] of Object.entries(edits)) setValueAtPointer(copy, pointer, value);
  return copy;
}

function getDifferentValue(value: unknown) {
  if (value === "soft_accounting") return "hard_admission";
  if (value === "check") return "agent";
  return typeof value === "number" ? value + 1 : typeof value === "boolean" ? !value : `${value}x`;
}

const describeChanges = (edits: Record<string, unknown>, plan = FULL_PLAN) =>
  comparePlans(plan, applyEdits(plan, edits)).map(({ effect, description }) => `${effect}: ${description}`);

describe("every field", () => {
  // A new field of the Plan needs a rule in src/bot/permission-diff, or an entry in this pattern.
  const GRANTS_NOTHING_PATTERN =
    /^\/(contractHash|taskHash|limitNames\/\w+|runtimes\/0\/dockerExecutable|steps\/[1-3]\/id)$/;
  const INFORMATIONAL_PATTERN =
    /^\/(goal|instructions|readsRepositoryInstructions|phases|target\/sourceRevision|publication\/titleTemplate|steps\/\d\/(dependsOn|repairedBy|phase|onRepair)|steps\/0\/prompt)/;

  it("of a Plan widens in at least one direction, unless it is informational or grants nothing", () => {
    const leaves = [...listLeaves(FULL_PLAN)].filter(
      ([pointer]) => !/\/steps\/\d(\/check)?\/kind$|^\/iteration$/.test(pointer),
    );
    const undetectedLeaves = leaves.filter(([pointer, value]) => {
      const changed = applyEdits(FULL_PLAN, { [pointer]: getDifferentValue(value) });
      const effects = [...comparePlans(FULL_PLAN, changed), ...comparePlans(changed, FULL_PLAN)].map(
        ({ effect }) => effect,
      );
      return (
        !GRANTS_NOTHING_PATTERN.test(pointer) &&
        !effects.includes(INFORMATIONAL_PATTERN.test(pointer) ? "steers" : "widens")
      );
    });
    expect(leaves.length).toBeGreaterThan(140);
    expect(undetectedLeaves).toEqual([]);
  });

  it("of an Iteration, a node or a detector widens in at least one direction", () => {
    const leaves = [...listLeaves(LOOP_PLAN)].filter(([pointer]) =>
      /^\/iteration\/(?!summaries|unavailable)|^\/steps\/\d\/(node\/|check\/(?!kind))/.test(pointer),
    );
    const undetectedLeaves = leaves.filter(([pointer, value]) => {
      const changed = applyEdits(LOOP_PLAN, {
        [pointer]:
          value === null && pointer.endsWith("/independence")
            ? { of: ["a"], isStrict: true }
            : value === null
              ? 1
              : getDifferentValue(value),
      });
      return [...comparePlans(LOOP_PLAN, changed), ...comparePlans(changed, LOOP_PLAN)].every(
        ({ effect }) => effect !== "widens",
      );
    });
    expect(leaves.length).toBeGreaterThan(70);
    expect(undetectedLeaves).toEqual([]);
  });

  it("of a ControllerConfig is compared where there is no registry", () => {
    const config = loadDocumentedPair().documents.controller;
    const CONSTANT_FIELD_PATTERN =
      /\/(apiVersion|algorithm|adapter|matrix|stepId|submission\/mode)$|^(\/spec\/task)?\/kind$/;
    const undetectedLeaves = [...listLeaves(config)].filter(([pointer, value]) => {
      const changed = applyEdits(config, { [pointer]: getDifferentValue(value) });
      return (
        !CONSTANT_FIELD_PATTERN.test(pointer) &&
        diffPermissions(buildControllerEntries(config), buildControllerEntries(changed)).length === 0
      );
    });
    expect(undetectedLeaves).toEqual([]);
  });

  it("has a rule, and one that has none widens", async () => {
    const managed = (await loadModifiedConfig(() => {})).plan!;
    const entries = [
      ...buildPlanEntries(FULL_PLAN),
      ...buildPlanEntries(managed),
      ...buildPlanEntries(LOOP_PLAN),
      ...buildControllerEntries(loadDocumentedPair().documents.controller),
    ];
    expect(entries.filter(({ label }) => label.startsWith(UNCLASSIFIED_LABEL))).toEqual([]);
    expect(describeChanges({ "/runtimes/0/privileged": true })).toEqual([
      `widens: ${UNCLASSIFIED_LABEL} \`privileged\` added`,
    ]);
  });
});

it.each<[Record<string, unknown>, ...string[]]>([
  [{}],
  [{ "/scope/writable": ["src", "docs"] }, "widens: Writable path added"],
  [{ "/scope/writable": ["**"] }, "widens: Writable path added"],
  [{ "/scope/writable": ["srcs"] }, "widens: Writable path changed"],
  [{ "/scope/writable": ["src/lib/*.ts"] }, "narrows: Writable path removed"],
  [{ "/scope/writable": ["./src/", "src/lib"] }],
  [{ "/scope/writable": ["src", "src/package.json"] }, "widens: Writable path added"],
  [{ "/scope/writable": ["src", "src/**/conftest.py"] }, "widens: Writable path added"],
  [{ "/scope/protected": [] }, "widens: Protected path removed"],
  [{ "/scope/protected": ["src"] }, "narrows: Protected path added"],
  [{ "/scope/protected": ["src/policy/**"] }, "widens: Protected path removed"],
  [{ "/steps/1/required": false }, "widens: Check `tests` weakened"],
  [{ "/steps/1/check/command/run": "npm test || true" }, "widens: Command of check `tests` changed"],
  [{ "/steps/1/check": { kind: "scope" } }, "widens: Implementation of check `tests` changed"],
  [{ "/steps": FULL_PLAN.steps.toSpliced(1, 1) }, "widens: Check `tests` dropped"],
  [
    { "/steps": FULL_PLAN.steps.slice(0, -1) },
    "narrows: Agent step removed",
    "widens: Review `judge` dropped",
  ],
  [{ "/steps/6": createCheckStep("lint", { kind: "scope" }) }, "narrows: Check `lint` added"],
  [{ "/steps/2/check/equals": {} }, "widens: Required value of check `json` removed"],
  [{ "/steps/3/check/endpoint/sendCandidate": true }, "widens: Recipient of the changed files added"],
  [{ "/budgets/maxCostUsd": null }, "widens: Cost limit raised"],
  [{ "/budgets/totalTokens": 5 }, "narrows: Token limit lowered"],
  [{ "/budgets/enforcement/tokens": "soft_accounting" }, "widens: Hard limit removed"],
  [{ "/roles/0/tools": ["read", "bash"] }, "widens: Tool of `builder` added"],
  [{ "/roles/0/model/price/input": 0 }, "widens: `price` of `scripted/scripted-1` for `builder` changed"],
  [{ "/runtimes/0/network": true }, "widens: Network added"],
  [{ "/checkout/depth": 0 }, "widens: Visible history raised"],
  [{ "/publication/requiresApproval": false }, "widens: Publication requirement removed"],
  [{ "/publication/draft": false }, "widens: Pull request restriction removed"],
  [{ "/goal": "Another." }, "steers: Goal changed"],
])("reports the effect of %j", (edits, ...expected) => {
  expect(describeChanges(edits)).toEqual(expected);
});

it.each<[Record<string, unknown>, ...string[]]>([
  [{ "/iteration/goals/0/share": 0.5 }, "widens: Goal `translated` weakened"],
  [{ "/iteration/checkpoints/start": [] }, "widens: Approval before the start removed"],
  [{ "/iteration/stallLimit": null }, "widens: Limit on stalled iterations raised"],
  [{ "/iteration/unavailable": {} }],
  [{ "/steps/0/node/protected": [] }, "widens: Protected path of step `translate` removed"],
  [{ "/steps/1/node/independence/isStrict": false }, "widens: Judge that must be independent removed"],
  [{ "/steps/5/check/minScore": 8 }, "narrows: Minimum score of check `judge` strengthened"],
  [{ "/steps/5/dependsOn": [] }, "widens: Sources of check `judge` changed"],
  [{ "/steps/6/check/value": 4 }, "widens: Bound of check `threshold` weakened"],
])("reports the effect of %j on a loop", (edits, ...expected) => {
  expect(describeChanges(edits, LOOP_PLAN)).toEqual(expected);
});

it("shows a new endpoint's host and credential, but no path and no header", () => {
  const edits = {
    "/roles/0/fallbacks/0/baseUrl": "https://new.test/t0ken",
    "/roles/0/model/headers/a": "t0ken",
  };
  const changes = comparePlans(
    FULL_PLAN,
    applyEdits(FULL_PLAN, { ...edits, "/roles/0/fallbacks/0/credentialRef": "OTHER" }),
  );
  expect(changes).toContainEqual({
    effect: "widens",
    description: "Credential added",
    before: [],
    after: ["OTHER"],
  });
  expect(JSON.stringify(changes)).toContain("https://new.test/…");
  expect(JSON.stringify(changes)).not.toContain("t0ken");
});
