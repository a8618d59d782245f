import type { Check, Plan } from "../../core/plan.ts";
import type { GitObjectStore } from "../../workspace/git/object-store.ts";
import type { TracedProgram } from "../trace/context.ts";
import { traceCommand } from "../trace/trace.ts";
import { evaluateOnBaseTree } from "../trace/tree-view.ts";

export interface TestCommandClassification {
  /** True if anything that the command executes is, or may be, a test runner. */
  mayRunTests: boolean;
  /** The first recognised runner that the command certainly reaches. */
  runner: string | null;
  /** True if one invocation of `runner` is all that the command does. */
  isSingleRunner: boolean;
}

/** Classifies `command` by the base tree. Starts git only if `command` refers to a file of the repository. */
export async function classifyTestCommand(
  command: Check<"command">["command"],
  plan: Plan,
  store: GitObjectStore,
): Promise<TestCommandClassification> {
  const options = { argvDirectory: plan.iteration?.directory ?? "", readsSettings: false };
  const { programs } = await evaluateOnBaseTree(store, (view) => traceCommand(command, view, options));
  return classifyPrograms(programs);
}

export function classifyPrograms(programs: readonly TracedProgram[]): TestCommandClassification {
  const runner = programs.find((program) => program.runner !== null)?.runner ?? null;
  return {
    mayRunTests: programs.some(({ mayRunTests }) => mayRunTests),
    runner,
    isSingleRunner:
      runner !== null && programs.length === 1 && programs.every(({ runsOnlyTests }) => runsOnlyTests),
  };
}
