// Measures the CPU time to parse, validate and compile large loop files, as the minimum of three runs.
import { loadLoop } from "../../src/config/formats/loop/load.ts";
import { applyLoopDefaults } from "../../src/config/formats/loop/defaults.ts";
import { serializeLoop } from "../../src/config/formats/loop/serialize.ts";
import { LOOP_FILE_FORMATS } from "../../src/config/paths.ts";
import type { LoadRequest } from "../../src/config/load-request.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { formatMilliseconds, type BenchmarkResult } from "./timing.ts";

// A chain of 20,000 nodes exceeds the 1 MiB limit on a config file.
Object.assign(LIMITS, { configBytes: Infinity });

/** For each shape, the number of preceding nodes that each node depends on. */
const DEPENDENCY_COUNT_BY_SHAPE = { wide: 0, chain: 1, dense: 20 };

function buildLoop(nodeCount: number, dependencyCount: number): ReturnType<typeof applyLoopDefaults> {
  const nodes = Array.from({ length: nodeCount }, (_, index) => ({
    id: `n${index}`,
    role: "builder",
    instruction: "Do the next piece of the work.",
    depends_on: Array.from(
      { length: Math.min(dependencyCount, index) },
      (_, offset) => `n${index - 1 - offset}`,
    ),
  }));
  const detector = { type: "script", command: "./check" };
  return applyLoopDefaults({
    name: "large",
    goals: [{ name: "done", description: "All the work is done." }],
    validations: [{ target: "done", name: "check", mode: "objective", statement: "It passes.", detector }],
    graph: { nodes },
    providers: { providers: [{ id: "ask", kind: "byok", command: "ask" }] },
  });
}

const resolveNull = (): Promise<null> => Promise.resolve(null);
const REQUEST: Omit<LoadRequest, "config"> = {
  repository: {
    getName: resolveNull,
    readFile: resolveNull,
    readLink: resolveNull,
    listFiles: resolveNull,
    defaultBaseRevision: null,
    getDefaultBranch: () => Promise.resolve("main"),
  },
  registry: null,
  registrySha256: "",
  untrustedDirectories: [],
  env: {},
  vault: new CredentialVault(),
  credentials: "skipped",
  publishes: false,
  grants: { baseUrl: null, allowNetwork: false, mounts: [], allowEnv: [], setupEnv: [], publisherUrl: null },
};

async function measureLoadCpuMs(name: string, bytes: Buffer): Promise<number> {
  const start = process.threadCpuUsage();
  const { plan } = await loadLoop(null, {
    ...REQUEST,
    config: { name, bytes, repositoryPath: null, directory: null },
  });
  if (!plan) throw new Error(`The generated ${name} did not compile to a plan.`);
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

export async function benchmarkLoopLoading(): Promise<BenchmarkResult[]> {
  const results: BenchmarkResult[] = [];
  for (const [shape, dependencyCount] of Object.entries(DEPENDENCY_COUNT_BY_SHAPE)) {
    const values: string[] = [];
    for (const format of LOOP_FILE_FORMATS) {
      const durations: string[] = [];
      for (const nodeCount of [2000, 20_000]) {
        const bytes = Buffer.from(serializeLoop(buildLoop(nodeCount, dependencyCount), format));
        let minCpuMs = Infinity;
        for (let run = 0; run < 3; run++)
          minCpuMs = Math.min(minCpuMs, await measureLoadCpuMs(`loop.${format}`, bytes));
        durations.push(formatMilliseconds(minCpuMs));
      }
      values.push(`${format}: ${durations.join(", ")}`);
    }
    results.push({ measure: `A ${shape} loop of 2,000 and of 20,000 nodes`, value: values.join("; ") });
  }
  return results;
}
