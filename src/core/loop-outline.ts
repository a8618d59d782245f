import type { GraphNode } from "../util/graph.ts";

/** A loop file's resolved schedule, providers and constraints, as `plan` shows them. */
export interface LoopOutline {
  name: string;
  description: string;
  goals: { name: string; description: string; dependsOn: string[] }[];
  validations: { name: string; target: string; blocking: boolean; detector: string }[];
  /** In dependency order. */
  phases: { name: string; guideline: string; dependsOn: string[]; nodes: string[] }[];
  nodes: OutlineNode[];
  waves: string[][];
  criticalPath: string[];
  totalWeight: number;
  criticalWeight: number;
  /** The fraction of the total weight that is not on the critical path. */
  parallelFraction: number;
  concurrencyMode: "sequential" | "fixed" | "auto";
  /** The maximum number of concurrent nodes. */
  concurrency: number;
  /** Relative to sequential execution, by Amdahl's law. */
  speedup: number;
  /** For each tier, the ids of the providers in the order in which they are tried. */
  cascades: Record<string, string[]>;
  /** Each has a command or, for the built-in agent, a model. */
  providers: { id: string; argv: string[]; model: string | null; requiresEnv: string[] }[];
  constraints: {
    global: OutlineConstraints;
    /** Merged with the global ones, for each node that has its own. */
    perNode: Record<string, OutlineConstraints>;
    /** Added for each node that is `parallel`. */
    parallelRules: string[];
  };
  stopGates: Record<string, number | boolean>;
  schedules: string[];
  skills: { name: string; source: string; url: string | null; initArgv: string[] }[];
}

export interface OutlineNode extends GraphNode {
  role: string;
  tier: string;
  /** Overrides the tier's cascade. */
  provider: string | null;
  stage: string | null;
  weight: number;
  /** True if another node of the same wave may run concurrently. */
  parallel: boolean;
}

/** The keys are those of the loop file. */
export interface OutlineConstraints {
  rules: string[];
  forbidden_paths: string[];
  forbidden_commands: string[];
  human_checkpoint: string[];
  max_tokens?: number;
  max_seconds?: number;
}
