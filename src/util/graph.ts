export interface GraphNode {
  id: string;
  dependsOn: readonly string[];
}

export interface TopologicalLevels<T> {
  /** Each level depends only on earlier levels, and is sorted by id. */
  levels: T[][];
  /** The nodes that are on a cycle or depend on one. */
  cyclicNodes: T[];
}

/** Ignores unknown dependencies, which the caller reports with their source location. */
export function groupByTopologicalLevel<T extends GraphNode>(nodes: readonly T[]): TopologicalLevels<T> {
  const dependents = new Map(nodes.map(({ id }): [string, T[]] => [id, []]));
  const inDegrees = new Map<T, number>();
  for (const node of nodes) {
    const knownIds = [...new Set(node.dependsOn)].filter((id) => dependents.has(id));
    for (const id of knownIds) dependents.get(id)?.push(node);
    inDegrees.set(node, knownIds.length);
  }

  const levels: T[][] = [];
  let level = nodes.filter((node) => inDegrees.get(node) === 0);
  while (level.length > 0) {
    levels.push(level.toSorted((a, b) => (a.id < b.id ? -1 : 1)));
    level = level
      .flatMap(({ id }) => dependents.get(id) ?? [])
      .filter((node) => inDegrees.set(node, (inDegrees.get(node) ?? 0) - 1).get(node) === 0);
  }
  return { levels, cyclicNodes: nodes.filter((node) => (inDegrees.get(node) ?? 0) > 0) };
}

/** Returns the ids of the transitive dependencies of `node`. */
export function findAncestorIds(nodes: readonly GraphNode[], node: GraphNode): Set<string> {
  const dependencies = new Map(nodes.map(({ id, dependsOn }) => [id, dependsOn]));
  const ancestorIds = new Set(node.dependsOn);
  for (const id of ancestorIds)
    for (const dependencyId of dependencies.get(id) ?? []) ancestorIds.add(dependencyId);
  return ancestorIds;
}

/** Returns disjoint cycles. In each, a node depends on the next, and the last on the first. */
export function findCycles<T extends GraphNode>(nodes: readonly T[]): T[][] {
  return searchDepthFirst(nodes, { extractsCycles: true }).cycles;
}

/** Maps each node's id to a label. Two nodes share a label only if each transitively depends on the other. */
export function findStronglyConnectedComponents(nodes: readonly GraphNode[]): Map<string, string> {
  const dependents = new Map(nodes.map(({ id }): [string, string[]] => [id, []]));
  for (const { id, dependsOn } of nodes)
    for (const dependencyId of dependsOn) dependents.get(dependencyId)?.push(id);
  // Kosaraju's algorithm: search the reversed graph in reverse post-order.
  const labels = new Map<string, string>();
  for (const root of searchDepthFirst(nodes, { extractsCycles: false }).postOrder.reverse()) {
    const memberIds = new Set(labels.has(root.id) ? [] : [root.id]);
    for (const id of memberIds) {
      labels.set(id, root.id);
      for (const dependentId of dependents.get(id) ?? [])
        if (!labels.has(dependentId)) memberIds.add(dependentId);
    }
  }
  return labels;
}

/** With `extractsCycles`, a back edge moves the nodes of its cycle from the stack to `cycles`. */
function searchDepthFirst<T extends GraphNode>(
  nodes: readonly T[],
  { extractsCycles }: { extractsCycles: boolean },
): { postOrder: T[]; cycles: T[][] } {
  const unvisited = new Map(nodes.map((node) => [node.id, node]));
  const postOrder: T[] = [];
  const cycles: T[][] = [];
  // An explicit stack, since a long chain of dependencies would overflow the call stack.
  const stack: { node: T; edgeIndex: number }[] = [];
  const depths = new Map<string, number>();
  const pushNode = (node: T | undefined): void => {
    if (!node) return;
    unvisited.delete(node.id);
    depths.set(node.id, stack.push({ node, edgeIndex: 0 }) - 1);
  };
  const popNodes = (depth: number): T[] => {
    const popped = stack.splice(depth).map(({ node }) => node);
    for (const { id } of popped) depths.delete(id);
    return popped;
  };
  for (const root of unvisited.values()) {
    pushNode(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const id = top.node.dependsOn[top.edgeIndex++];
      if (id === undefined) postOrder.push(...popNodes(-1));
      else if (extractsCycles && depths.has(id)) cycles.push(popNodes(depths.get(id) ?? 0));
      else pushNode(unvisited.get(id));
    }
  }
  return { postOrder, cycles };
}

/** Returns the chain of dependencies with the greatest total weight, in dependency order. */
export function findCriticalPath<T extends GraphNode & { weight: number }>(levels: readonly T[][]): T[] {
  interface Chain {
    node: T;
    weight: number;
    previous: Chain | undefined;
  }
  const chains = new Map<string, Chain>();
  const selectHeavier = (a: Chain | undefined, b: Chain | undefined): Chain | undefined =>
    !a || (b && b.weight > a.weight) ? b : a;
  for (const node of levels.flat()) {
    const previous = node.dependsOn.map((id) => chains.get(id)).reduce(selectHeavier, undefined);
    chains.set(node.id, { node, weight: node.weight + (previous?.weight ?? 0), previous });
  }
  const path: T[] = [];
  for (let chain = [...chains.values()].reduce(selectHeavier, undefined); chain; chain = chain.previous)
    path.push(chain.node);
  return path.reverse();
}

/** Returns the ids of the transitive dependents of the nodes that match `isSource`. `nodes` must be topologically sorted. */
export function findDescendantIds<T extends GraphNode>(
  nodes: readonly T[],
  isSource: (node: T) => boolean,
): Set<string> {
  const reachedIds = new Set<string>();
  const descendantIds = new Set<string>();
  for (const node of nodes) {
    if (node.dependsOn.some((id) => reachedIds.has(id))) descendantIds.add(node.id);
    if (descendantIds.has(node.id) || isSource(node)) reachedIds.add(node.id);
  }
  return descendantIds;
}
