import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createCascadeFallback, createModelFallback } from "../../src/agent/provider-fallback.ts";
import { createErrorDiagnostic } from "../../src/core/diagnostic.ts";
import type { AgentOutcome } from "../../src/core/outcome.ts";
import type { JournalEvent } from "../../src/journal/entry.ts";
import { Journal } from "../../src/journal/journal.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

const RESUMED = { type: "resumed" } as JournalEvent;

let stack: DisposableStack;
let journal: Journal;
beforeEach(() => {
  stack = new DisposableStack();
  const directory = stack.use(createTempDirectory()).path;
  journal = stack.use(new Journal(join(directory, "journal.jsonl"), new CredentialVault()));
});
afterEach(() => stack.dispose());

describe("a role's models", () => {
  const listRemaining = (roleId: string) =>
    createModelFallback(journal, roleId).selectProviders([0, 1, 2]).remaining;

  it("advance once when parallel steps report the same model's failure", () => {
    createModelFallback(journal, "builder").recordFailure(0, "First.");
    createModelFallback(journal, "builder").recordFailure(0, "Second.");
    expect(journal.entries).toMatchObject([
      { type: "model_replaced", roleId: "builder", position: 1, cause: "First." },
    ]);
    expect(listRemaining("builder")).toEqual([1, 2]);
    expect(listRemaining("judge")).toEqual([0, 1, 2]);
  });

  it("are all tried again after a resume", () => {
    createModelFallback(journal, "builder").recordFailure(0, "Unavailable.");
    journal.append(RESUMED);
    expect(listRemaining("builder")).toEqual([0, 1, 2]);
  });
});

describe("a step's cascade", () => {
  const selectRoles = () => createCascadeFallback(journal, "build").selectProviders(["a", "b"]);
  const finishStep = (stepId: string, outcome: AgentOutcome) =>
    journal.append({ type: "agent_finished", stepId, outcome, work: null });
  beforeEach(() => createCascadeFallback(journal, "build").recordFailure("a", "Unavailable."));

  it("skips a failed role until the step ends", () => {
    finishStep("other", { status: "completed", summary: "" });
    finishStep("build", { status: "halted", diagnostic: createErrorDiagnostic("CANCELLED", "Cancelled.") });
    expect(selectRoles()).toEqual({ remaining: ["b"], skipped: [{ id: "a", cause: "Unavailable." }] });
    finishStep("build", { status: "failed", summary: "" });
    expect(selectRoles().remaining).toEqual(["a", "b"]);
  });

  it("tries a failed role again after a resume", () => {
    journal.append(RESUMED);
    expect(selectRoles().remaining).toEqual(["a", "b"]);
  });
});
