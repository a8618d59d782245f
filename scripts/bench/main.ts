// Prints the figures of docs/performance.md, from the built dist/. Arguments name the parts to run.
import type { BenchmarkResult } from "./timing.ts";

const BENCHMARKS: Record<string, () => Promise<BenchmarkResult[]>> = {
  standard: async () => (await import("./standard-task.ts")).benchmarkStandardTask(),
  startup: async () => (await import("./startup.ts")).benchmarkStartup(),
  tools: async () => (await import("./marginal-cost.ts")).benchmarkTools(),
  repository: async () => (await import("./marginal-cost.ts")).benchmarkRepositorySize(),
  publishing: async () => (await import("./marginal-cost.ts")).benchmarkPublishing(),
  concurrency: async () => (await import("./marginal-cost.ts")).benchmarkConcurrency(),
  tests: async () => (await import("./test-evidence.ts")).benchmarkTestEvidence(),
  growth: async () => (await import("./scaling.ts")).benchmarkScaling(),
  loops: async () => (await import("./loops.ts")).benchmarkLoopLoading(),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknownName = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknownName)
  throw new Error(`Unknown benchmark "${unknownName}". Choose from ${Object.keys(BENCHMARKS).join(", ")}.`);

console.log("| Measure | Value | Target |\n|---|---|---|");
for (const name of names) {
  for (const { measure, value, target } of await BENCHMARKS[name]())
    console.log(
      `| ${measure} | ${value} | ${target ? `${target.text}${target.isMet ? "" : ": **missed**"}` : ""} |`,
    );
}
