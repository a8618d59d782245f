import { expect, it } from "vitest";
import {
  findAncestorIds,
  findCycles,
  findStronglyConnectedComponents,
  groupByTopologicalLevel,
} from "../../src/util/graph.ts";

const createGraph = (edges: Record<string, string[]>) =>
  Object.entries(edges).map(([id, dependsOn]) => ({ id, dependsOn }));
const listIds = (nodes: { id: string }[]) => nodes.map(({ id }) => id);

it("puts a node in the level after its last dependency", () => {
  const nodes = createGraph({ d: ["a", "c", "c"], c: ["b"], b: [], a: ["unknown"] });
  expect(groupByTopologicalLevel(nodes).levels.map(listIds)).toEqual([["a", "b"], ["c"], ["d"]]);
  expect([...findAncestorIds(nodes, nodes[0])].sort()).toEqual(["a", "b", "c", "unknown"]);
});

it("returns the nodes that are on a cycle or depend on one", () => {
  expect(
    listIds(groupByTopologicalLevel(createGraph({ a: [], b: ["c"], c: ["b"], d: ["c"] })).cyclicNodes),
  ).toEqual(["b", "c", "d"]);
});

it("reports one of two overlapping cycles, but puts both in one strongly connected component", () => {
  const nodes = createGraph({ a: ["b"], b: ["a", "c"], c: ["b", "d"], d: [] });
  expect(findCycles(nodes).map(listIds)).toEqual([["a", "b"]]);
  expect(Object.fromEntries(findStronglyConnectedComponents(nodes))).toEqual({
    a: "a",
    b: "a",
    c: "a",
    d: "d",
  });
});
