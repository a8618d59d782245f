import type { CheckOutcome } from "../../core/outcome.ts";
import {
  applyPermissionRules,
  createExactEntry,
  createLevelEntry,
  formatTextLength,
  type PermissionRule,
} from "../../core/permission-entries.ts";
import type { Plan, Step } from "../../core/plan.ts";
import { formatList } from "../../util/text.ts";
import { createFailedOutcome, createPassedOutcome, type CheckContext } from "../context.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";

/**
 * Reads the verdicts that the reviews in the step's `dependsOn` gave under the step's `checkId`. Their prompt
 * has these fields.
 */
interface JudgmentCheck {
  kind: "judgment";
  statement: string;
  standard: string;
  minScore: number | null;
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    judgment: JudgmentCheck;
  }
}

/** The failure reasons that a malformed reply causes. The judge is retried, not the builder. */
export const INVALID_JUDGMENT_REASONS = ["no_judgment", "no_evidence", "no_score"];

/** `name` is the check's id, which the judge's reply must repeat. */
type JudgmentCriterion = JudgmentCheck & { name: string };

interface Judgment {
  name: string;
  passes: boolean;
  evidence: string;
  score: number | null;
}

export const JUDGMENT_CHECK: CheckDefinition<JudgmentCheck> = {
  fromParameters: null,
  evidence: "model_opinion",
  requires: "model",
  guardsCommands: false,
  readsDependencies: true,
  listCommands: () => [],
  getTimeoutMs: () => null,
  getGate: () => null,
  describeForPrompt: ({ standard }) => `a judge holds it to: ${standard}`,
  describeForPlan: ({ kind }) => kind,
  buildPermissionEntries(check, owner) {
    // The criterion defines what the verdict means, so any change to it can weaken the check.
    const criterionRule: PermissionRule<string> = (text, key) =>
      createExactEntry(`\`${key}\` of ${owner}`, text, formatTextLength(text));
    return applyPermissionRules(check, {
      kind: createKindRule(owner),
      statement: criterionRule,
      standard: criterionRule,
      minScore: (score) => [
        createExactEntry(`Decision rule of ${owner}`, score === null ? "pass or fail" : "the mean score"),
        ...(score === null
          ? []
          : [createLevelEntry(`Minimum score of ${owner}`, -score, String(score), "check")]),
      ],
    });
  },
  toJson,
  getDigestInput: toJson,
  prepare: null,
  run: checkJudgment,
};

function toJson({ kind, statement, standard, minScore }: JudgmentCheck): object {
  return { kind, statement, standard, minScore };
}

/** Returns the judgment checks that depend on `judge`. */
export function listJudgmentCriteria({ steps }: Plan, judge: Step): JudgmentCriterion[] {
  return steps.flatMap((step) =>
    step.kind === "check" && step.check.kind === "judgment" && step.dependsOn.includes(judge.id)
      ? { ...step.check, name: step.checkId }
      : [],
  );
}

/** The format uses placeholders, so a provider that only echoes the prompt gives no verdict. */
export function buildJudgePrompt(criteria: JudgmentCriterion[]): string {
  const sections = criteria.map(
    ({ name, statement, standard }) => `## ${name}\n${statement}\nStandard: ${standard}`,
  );
  const format = `For each, answer with these four lines. A pass with no evidence counts as a fail.
VERDICT: <its name> <PASS or FAIL>
STANDARD: <the standard that you applied>
EVIDENCE: <one line: what you saw, and where>
SCORE: <0 to 10>`;
  return [...sections, format].join("\n\n");
}

export function parseJudgments(reply: string): Judgment[] {
  const judgments: Judgment[] = [];
  let current: Judgment | null = null;
  for (const line of reply.split(/\r?\n/)) {
    const [, key = "", value = ""] =
      /^[\s#>-]*(VERDICT|EVIDENCE|SCORE):(.*)/i.exec(line.replace(/[*`]/g, "")) ?? [];
    const text = value.trim();
    if (key.toUpperCase() === "VERDICT") {
      const [, name, verdict = ""] =
        /^([^<].*?)[\s:]+((?:PASS|FAIL|NEEDS_REVISION)\b.*)$/i.exec(text.slice(0, 500)) ?? [];
      current = name
        ? {
            name,
            passes: /^PASS/i.test(verdict) && !/FAIL|NEEDS_REVISION/.test(verdict),
            evidence: "",
            score: null,
          }
        : null;
      if (current) judgments.push(current);
    } else if (current && key.toUpperCase() === "EVIDENCE") {
      current.evidence = /^(none|n\/a|<.*>|\W*)$/i.test(text) ? "" : text;
    } else if (current && key) {
      const score = Number.parseFloat(text);
      current.score = score >= 0 && score <= 10 ? score : null;
    }
  }
  return judgments;
}

function checkJudgment({ minScore }: JudgmentCheck, { step, dependencyResults }: CheckContext): CheckOutcome {
  const normalizeName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const judgments = dependencyResults.flatMap(({ id, outcome, roleIds }) =>
    parseJudgments(outcome?.status === "completed" ? outcome.summary : "")
      .filter(({ name }) => normalizeName(name) === normalizeName(step.checkId))
      .map((judgment) => ({ ...judgment, id, judge: `${id} (${roleIds?.at(-1) ?? ""})` })),
  );
  const missingJudgeIds = dependencyResults
    .filter(({ id }) => !judgments.some((judgment) => judgment.id === id))
    .map(({ id }) => id);
  if (missingJudgeIds.length > 0 || dependencyResults.length === 0)
    return createFailedOutcome(
      "no_judgment",
      `No verdict on this check came from ${formatList(missingJudgeIds) || "any judge"}.`,
    );
  const detail = judgments.map(({ judge, evidence }) => `${judge}: ${evidence}`).join("\n");
  const unsupported = judgments.find(({ passes, evidence }) => !evidence && (passes || minScore !== null));
  if (unsupported)
    return createFailedOutcome(
      "no_evidence",
      `${unsupported.judge} gave no evidence, so its verdict counts as a failure.`,
    );

  if (minScore === null) {
    const rejection = judgments.find(({ passes }) => !passes);
    return rejection
      ? createFailedOutcome("judged_wanting", `${rejection.judge} failed the change.`, { detail })
      : createPassedOutcome("Every judge passed the change.", { detail });
  }
  const scores = judgments.flatMap(({ score }) => score ?? []);
  if (scores.length === 0)
    return createFailedOutcome("no_score", "No judge gave a score from 0 to 10.", { detail });
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const summary = `The mean score is ${Number(mean.toFixed(2))}, and the minimum is ${minScore}.`;
  return mean >= minScore
    ? createPassedOutcome(summary, { detail })
    : createFailedOutcome("judged_wanting", summary, { detail });
}
