import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { Plan } from "../../core/plan.ts";
import type { RunResult } from "../../core/result.ts";
import { formatLimitChanges, type PlanFingerprint } from "../../core/plan-fingerprint.ts";
import type { JournalEntry } from "../../journal/entry.ts";
import type { LockedRun } from "../context.ts";
import {
  comparePlanFingerprint,
  computePlanFingerprint,
  computeTaskDigest,
  computePlanDigest,
} from "../../plan/digest.ts";

type RunStartedEntry = JournalEntry & { type: "run_started" };
type StoredFingerprint = PlanFingerprint & { contractHash: string };

/**
 * Returns the Plan under which the stored run continues, and journals any limits that `run.plan` raises.
 * Throws if `run.plan` differs from the stored one in any other way.
 */
export function resolveResumedPlan(run: LockedRun, started: RunStartedEntry): Plan {
  const { plan, runId, directory, journal } = run;
  const readFingerprint = (candidate: Plan): StoredFingerprint =>
    journal.entries.findLast((entry) => entry.type === "limits_raised") ??
    (hasFingerprint(started) ? started : migrateFingerprint(started, candidate, directory.path));
  const stored = readFingerprint(plan);
  const comparison = comparePlanFingerprint(stored, plan);

  if (comparison.kind === "lowered") {
    throw new DiagnosticError(
      "RECOVERY_REQUIRED",
      `The config lowers a limit of run ${runId}: ${formatLimitChanges(comparison.lowered)}. ` +
        "`resume` accepts only equal or higher limits. Restore the value, or start a new run.",
    );
  }
  if (comparison.kind === "different") {
    const unpublished = { ...plan, publication: null };
    if (comparePlanFingerprint(readFingerprint(unpublished), unpublished).kind !== "different") {
      const remedy = "Resume the run with --no-publish, or `publish: false`.";
      throw new DiagnosticError("RECOVERY_REQUIRED", `The run ${runId} began with publishing off. ${remedy}`);
    }
    const limitsNote = hasFingerprint(started)
      ? ""
      : " A run of 0.1.0 accepts raised limits only after it has stopped at one.";
    throw new DiagnosticError(
      "RECOVERY_REQUIRED",
      `The run ${runId} of ${started.task} began under another plan: its task, checks, models or publication differ. ` +
        `Restore the config, the environment variables that it reads and the \`publish\` setting, or start a new run.${limitsNote}`,
    );
  }

  // Signed messages and approvals are bound to the hash that the run started with.
  const { contractHash } = stored;
  const { raised } = comparison;
  const isCompleted = journal.entries.some(
    (entry) => entry.type === "run_finished" && entry.status === "completed",
  );
  if (raised.length > 0 && !isCompleted)
    journal.append({ type: "limits_raised", ...computePlanFingerprint(plan), contractHash, raised });
  return { ...plan, contractHash };
}

function hasFingerprint(started: RunStartedEntry): started is RunStartedEntry & StoredFingerprint {
  return started.taskDigest !== undefined;
}

/**
 * A journal of 0.1.0 has only the plan digest. Its `result.json` has the limits and the contract hash, and the digest
 * proves them: `plan` with those two put back must have it.
 */
function migrateFingerprint(started: RunStartedEntry, plan: Plan, runDirectory: string): StoredFingerprint {
  const digestOnly = {
    planDigest: started.planDigest,
    taskDigest: "",
    contractHash: plan.contractHash,
    limits: {},
  };
  const result = readResult(runDirectory);
  if (result?.goal !== plan.goal) return digestOnly;

  const withStoredLimits = { ...plan, budgets: result.limits, stop: result.limits };
  const contractHash = result.provenance
    .map(({ value }) => value.replace("sha256:", ""))
    .find((hash) => computePlanDigest({ ...withStoredLimits, contractHash: hash }) === started.planDigest);
  if (contractHash === undefined) return digestOnly;
  // The new contract hash may hide other edits, so it is accepted only if a limit stopped the run and a limit differs.
  const wasAtLimit = result.status === "exhausted" || result.status === "expired";
  const hasSameLimits = computePlanDigest({ ...plan, contractHash }) === started.planDigest;
  return {
    planDigest: started.planDigest,
    taskDigest: wasAtLimit && !hasSameLimits ? computeTaskDigest(plan) : "",
    contractHash,
    limits: result.limits,
  };
}

/** Null for a run that was killed before it wrote one. */
function readResult(runDirectory: string): RunResult | null {
  try {
    return JSON.parse(readFileSync(join(runDirectory, "result.json"), "utf8")) as RunResult;
  } catch {
    return null;
  }
}
