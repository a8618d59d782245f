import type { CheckContext } from "../../src/checks/context.ts";
import { runCheck } from "../../src/checks/registry.ts";
import type { Candidate } from "../../src/core/candidate.ts";
import type { Runtime } from "../../src/core/runtime.ts";
import { createCommand, createCheckStep, createPlan } from "./plan.ts";
import { createRepository } from "./repository.ts";
import { openContainerRunner } from "./sandbox.ts";
import { NODE_MOUNTS } from "./taskpack.ts";

interface SetupFixtureOptions {
  runtime?: Partial<Runtime>;
  rerunOn?: string[];
  installsSkills?: boolean;
  writable?: string[];
  /** The values of `setup-env`, by name. */
  credentials?: Record<string, string>;
}

/** Runs `setup` on a repository with `files`, and runs command checks on its Candidates. */
export async function openSetupFixture(
  files: Record<string, string | Buffer>,
  setup: string | null,
  options: SetupFixtureOptions = {},
) {
  await using stack = new AsyncDisposableStack();
  const { path } = stack.use(createRepository(files));
  const runtime = {
    mounts: NODE_MOUNTS,
    setup:
      setup === null
        ? null
        : { run: setup, rerunOn: options.rerunOn ?? null, installsSkills: options.installsSkills },
    ...options.runtime,
  };
  const fixture = stack.use(await openContainerRunner(path, runtime, process.env, options.credentials));
  const checkCandidate = (candidate: Candidate, checkCommand: string) =>
    runCheck({
      plan: createPlan({
        scope: {
          writable: options.writable ?? ["**"],
          protected: [],
          guardsCommands: true,
          guardsInlineTests: false,
        },
      }),
      step: createCheckStep("tests", createCommand({ run: checkCommand }, 120_000)),
      candidate,
      store: fixture.store,
      getContainerRunner: () => Promise.resolve(fixture.containerRunner),
      baselines: new Map(),
      getTimeLeftMs: () => 600_000,
      signal: new AbortController().signal,
    } as CheckContext);
  const resources = stack.move();
  return {
    ...fixture,
    path,
    checkCandidate,
    /** Returns the verdict of `checkCommand` on the Candidate that `editScript` produces. */
    checkEdit: async (editScript: string, checkCommand: string) =>
      checkCandidate((await fixture.runAgentScript(editScript)).candidate, checkCommand),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
