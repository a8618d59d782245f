import { expect, it } from "vitest";
import { applyLoopDefaults } from "../../src/config/formats/loop/defaults.ts";
import { buildNodeSchedule } from "../../src/config/formats/loop/node-schedule.ts";
import { buildLoopOutline } from "../../src/config/formats/loop/outline.ts";
import { findCycles } from "../../src/util/graph.ts";
import { buildLoopPlanReport } from "../../src/report/loop-plan.ts";
import { renderTerminalText } from "../../src/report/terminal.ts";
import { buildGoal, loadLoopSource, VALID_LOOP, buildNode, buildPhase, buildProvider } from "./helpers.ts";

const loadOutline = async (sections: object) => (await loadLoopSource(sections)).loop?.buildOutline();

const DIAMOND = [
  buildNode("join", { depends_on: ["light", "heavy"] }),
  buildNode("light", { depends_on: ["split"], weight: 2, stage: "b" }),
  buildNode("heavy", { depends_on: ["split"], weight: 4, stage: "b" }),
  buildNode("split"),
];

it("computes the waves, the critical path and the speed-up", async () => {
  const outline = await loadOutline({ graph: { nodes: DIAMOND } });
  expect(outline).toMatchObject({
    waves: [["split"], ["heavy", "light"], ["join"]],
    criticalPath: ["split", "heavy", "join"],
    parallelFraction: 2 / 8,
    concurrency: 2,
    speedup: 1 / (0.75 + 0.25 / 2),
  });
  expect(outline?.nodes.filter(({ parallel }) => parallel).map(({ id }) => id)).toEqual(["heavy", "light"]);
});

// With ten nodes of equal weight, the speed-ups are 1, 1.82, 2.5, 3.08, 3.57 and so on.
it.each([
  [{ mode: "sequential" }, 1],
  [{ mode: "fixed", max_parallel: 3 }, 3],
  [{ mode: "fixed", max_parallel: 50 }, 10],
  [{ mode: "auto" }, 10],
  [{ mode: "auto", cap: 4 }, 4],
  [{ mode: "auto", min_marginal_gain: 0.6 }, 3],
])("chooses for %j a concurrency of %i", async (concurrency, workerCount) => {
  const nodes = Array.from({ length: 10 }, (_, index) => buildNode(`n${index}`));
  expect((await loadOutline({ graph: { nodes, concurrency } }))?.concurrency).toBe(workerCount);
});

it("orders phases by their arrows alone", async () => {
  const execution_guidelines = { items: ["c", "b", "a"].map(buildPhase), dependency: ["c -> b"] };
  expect((await loadOutline({ execution_guidelines, graph: { nodes: DIAMOND } }))?.phases).toMatchObject([
    { name: "a", dependsOn: [] },
    { name: "c", dependsOn: [] },
    { name: "b", dependsOn: ["c"], nodes: ["heavy", "light"] },
  ]);
});

it("uses a tier's cascade, or else every provider that serves it", async () => {
  const providers = [buildProvider("any"), buildProvider("big", { tiers: ["strong"] })];
  expect(
    (await loadOutline({ providers: { providers, cascade: { cheap: ["big", "any"] } } }))?.cascades,
  ).toEqual({
    cheap: ["big", "any"],
    standard: ["any"],
    strong: ["any", "big"],
  });
});

it("appends a node's lists to the global ones, and lets its limits replace them", async () => {
  const global = {
    rules: ["a"],
    forbidden_paths: ["p"],
    human_checkpoint: ["h"],
    max_tokens: 9,
    max_seconds: 9,
  };
  const translate = { rules: ["b"], forbidden_commands: ["c"], human_checkpoint: ["i"], max_tokens: 20 };
  expect(
    (await loadOutline({ constraints: { global, per_node: { translate } } }))?.constraints.perNode,
  ).toEqual({
    translate: {
      rules: ["a", "b"],
      forbidden_paths: ["p"],
      forbidden_commands: ["c"],
      human_checkpoint: ["h", "i"],
      max_tokens: 20,
      max_seconds: 9,
    },
  });
});

it("splits an init command only at whitespace", async () => {
  const outline = await loadOutline({
    default_skills: [{ name: "a", init_command: " make  && $(id) |\tsh" }],
  });
  expect(outline?.skills[0].initArgv).toEqual(["make", "&&", "$(id)", "|", "sh"]);
});

it("gives each goal a builder if there are no nodes", async () => {
  expect(
    (await loadOutline({ graph: {}, goals: [buildGoal("b", { depends_on: ["a"] }), buildGoal("a")] }))?.waves,
  ).toEqual([["a"], ["b"]]);
});

it("has no outline for a cycle", async () => {
  expect(
    await loadOutline({
      graph: { nodes: [buildNode("a", { depends_on: ["b"] }), buildNode("b", { depends_on: ["a"] })] },
    }),
  ).toBeNull();
});

it("handles a chain and a cycle of 20,000 nodes", () => {
  const nodes = Array.from({ length: 20_000 }, (_, index) =>
    buildNode(`n${index}`, { depends_on: [`n${index + 1}`] }),
  );
  const loop = applyLoopDefaults({ ...VALID_LOOP, graph: { nodes } });
  const chain = buildLoopOutline(loop, buildNodeSchedule(loop)!);
  expect(chain.criticalPath).toHaveLength(20_000);
  expect(renderTerminalText(buildLoopPlanReport(chain, null))).toContain("Wave 20000: n0");
  const cyclicNodes = chain.nodes.map((node, index) => (index === 0 ? { ...node, dependsOn: ["n0"] } : node));
  expect(findCycles(cyclicNodes).map(({ length }) => length)).toEqual([20_000]);
});

it("rejects a file that is too large, and names the limit", async () => {
  expect((await loadLoopSource(Buffer.alloc(2 ** 20 + 1), "loop.md")).diagnostics[0].message).toContain(
    "larger than 1 MiB",
  );
});
