import type { CheckOutcome } from "../../core/outcome.ts";
import type { Check } from "../../core/plan.ts";
import { formatList } from "../../util/text.ts";
import type { CheckContext } from "../context.ts";
import type { ComparisonInput } from "../test-results/compare.ts";
import { buildTestComparison, buildTestEvidence, buildTestFinding } from "../test-results/describe.ts";
import { listChangedWords } from "../test-results/match.ts";
import { createNewTitlePredicate } from "../test-results/new-titles.ts";
import { findPrintedReports } from "../test-results/printed-reports.ts";
import { hasPassedCompletely } from "../test-results/report.ts";
import { TestEdits } from "../test-results/test-edits.ts";
import { judgeTests, type TestVerdict, type VerdictInput } from "../test-results/verdict.ts";
import type { CommandRun } from "./command-run.ts";
import { runNewTestsOnBase } from "./new-tests.ts";
import type { TestCommandClassification } from "./test-command.ts";
import { keepUpstreamFailures } from "./upstream-failures.ts";

/** The executions of one check on the Candidate and on the base commit. */
interface ComparedRuns {
  run: CommandRun;
  base: CommandRun;
  classification: TestCommandClassification;
}

/** Returns the outcome of a command that ran to its end, judged by its exit code and by its tests. */
export async function evaluateTests(
  check: Check<"command">,
  context: CheckContext,
  runs: ComparedRuns,
): Promise<CheckOutcome> {
  const { run, base, classification } = runs;
  const redact = (text: string): string => context.vault.redactText(text);
  const printedReports =
    check.testReports.length === 0 ? await findPrintedReports(base.reports, run.reports, run.output) : [];
  const verdict = await judgeAgainstUpstream(check, context, {
    ...classification,
    base,
    candidate: { ...run, reports: [...run.reports, ...printedReports] },
    ...(await readEdits(context, base)),
    allowsExistingFailures: check.existingFailures === "allow",
  });
  const { diff, ignoresFailure } = verdict;
  const outcome = applyTestVerdict(await run.evaluateExit({ ignoresFailure }), verdict, check, runs);
  const { failingTests, notes } =
    outcome.status === "passed" && diff?.added.length
      ? await runNewTestsOnBase(check, context, run, diff.added)
      : { failingTests: null, notes: [] };

  const testEvidence = buildTestEvidence(
    { ...verdict, notes: [...verdict.notes, ...notes] },
    failingTests?.length ?? null,
  );
  if (!diff) return { ...outcome, testEvidence };
  const isTestFailure = outcome.reason === "command_failed" || outcome.reason === verdict.violation?.reason;
  const finding = isTestFailure && !run.reportError ? buildTestFinding(verdict, redact) : null;
  return {
    ...outcome,
    testEvidence,
    tests: buildTestComparison(diff, failingTests ?? [], redact),
    ...(finding && { finding }),
  };
}

/** On a revision, only a failure that the target branch has too is allowed as an existing one. */
async function judgeAgainstUpstream(
  check: Check<"command">,
  context: CheckContext,
  input: VerdictInput & { base: CommandRun },
): Promise<TestVerdict> {
  const verdict = judgeTests(input);
  const { diff } = verdict;
  const { upstreamTree } = context;
  const mayAllowFailures =
    input.allowsExistingFailures && input.isSingleRunner && input.candidate.exitCode !== 0;
  if (
    !upstreamTree ||
    !mayAllowFailures ||
    !diff ||
    diff.stillFailing.length + diff.existingErrors.length === 0
  )
    return verdict;
  const base = await keepUpstreamFailures(check, { ...context, upstreamTree }, input.base, diff);
  const upstreamVerdict = judgeTests({ ...input, base });
  return { ...upstreamVerdict, notes: [...upstreamVerdict.notes, ...base.notes] };
}

/** Fails an `exitOutcome` that passed if the tests contradict it. */
function applyTestVerdict(
  exitOutcome: CheckOutcome,
  { violation }: TestVerdict,
  { testReports }: Check<"command">,
  { run, base }: ComparedRuns,
): CheckOutcome {
  if (exitOutcome.reason === "command_failed" && run !== base && [run, base].every(hasFailedWithoutTests))
    return {
      ...exitOutcome,
      summary: `${exitOutcome.summary} It fails on the base commit too, and reports no test.`,
    };
  if (exitOutcome.status !== "passed") return exitOutcome;
  if (violation) {
    const summary = `${violation.summary} The command exited with ${run.exitCode ?? ""}.`;
    return { ...exitOutcome, status: "failed", reason: violation.reason, summary };
  }
  if (testReports.length === 0 || run.reports.length > 0) return exitOutcome;
  return {
    ...exitOutcome,
    // If the base passes without a report too, the config is wrong, and no repair can help.
    status: hasPassedCompletely(base) ? "blocked" : "failed",
    reason: "missing_test_report",
    summary: `The command wrote no test report that matches ${formatList(testReports)}. Make it write JUnit XML or TAP there, or correct the globs.`,
  };
}

function hasFailedWithoutTests({ exitCode, reports }: CommandRun): boolean {
  return Boolean(exitCode) && reports.length === 0;
}

/** Reads the diff only if it edits tests, or if the base did not pass and so may not have reported all of its tests. */
async function readEdits(
  { plan, store, candidate }: CheckContext,
  base: CommandRun,
): Promise<Omit<ComparisonInput, "base" | "candidate">> {
  const edits = new TestEdits(plan.scope, candidate);
  const knowsAllTests = hasPassedCompletely(base) || candidate.changes.length === 0;
  if (knowsAllTests && !edits.hasPermittedEdits) return { edits, isNewTitle: () => true };
  const patch = (await store.createPatch(store.base.tree, candidate.tree, { binary: false })).toString();
  const addedPaths = new Set(candidate.changes.flatMap(({ path, before }) => (before ? [] : path)));
  return {
    edits,
    isNewTitle: knowsAllTests ? (): boolean => true : createNewTitlePredicate(patch, addedPaths),
    ...(edits.hasPermittedEdits && { changedWords: listChangedWords(patch) }),
  };
}
