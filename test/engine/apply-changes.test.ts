import { join } from "node:path";
import { expect, it } from "vitest";
import { CandidateStore } from "../../src/engine/candidate-store.ts";
import type { RunContext } from "../../src/engine/context.ts";
import { RunDirectory } from "../../src/engine/run-directory.ts";
import { replayJournal } from "../../src/engine/state/replay.ts";
import { applyChanges } from "../../src/engine/steps/apply-changes.ts";
import { createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

it("merges the files of concurrent steps that are not agents into the run's Candidate", async () => {
  using repository = createRepository({ "a.txt": "0\n" });
  using runRoot = createTempDirectory();
  await using fixture = await openContainerRunner(repository.path);
  const { store, vault } = fixture;
  const directory = new RunDirectory(join(runRoot.path, "runs"), "run-1", vault);
  using lock = await directory.acquireLock();
  const { journal } = lock;
  const context = {
    directory,
    journal,
    store,
    vault,
    candidateStore: new CandidateStore(directory, store, []),
    forceAbortSignal: new AbortController().signal,
  } as RunContext;
  const runShellStep = async (stepId: string, script: string) => {
    const snapshot = await fixture.runAgentScript(script);
    const output = { stepId, baseTree: store.base.tree, snapshot, protectedGlobs: ["locked.txt"] };
    await applyChanges(context, output, ({ work }) => {
      const event = {
        type: "check_finished",
        stepId,
        verdict: { status: "passed", reason: null, summary: "" },
        work,
      } as const;
      journal.append(event);
    });
  };

  await Promise.all([
    runShellStep("format", "echo 1 > a.txt"),
    runShellStep("generate", "touch b.txt locked.txt"),
  ]);

  expect(replayJournal(journal.entries).candidate?.changes.map(({ path }) => path)).toEqual([
    "a.txt",
    "b.txt",
  ]);
  expect(replayJournal(journal.entries).changesByStep.get("generate")?.findings).toMatchObject([
    { reason: "forbidden_path" },
  ]);
  expect(directory.patch).not.toBeNull();
});
