import type { Plan } from "./plan.ts";

export interface PromptSection {
  title: string;
  text: string;
}

/** The input of one run, in addition to its task. It cannot change scope, tools, checks or budgets. */
export interface RunInput {
  /** Sections for the agents' prompts, such as an issue's text. */
  material: PromptSection[];
  issue: { number: number; url: string; title?: string } | null;
  /** A pull request to add a commit to, instead of opening one. */
  revision: { pullNumber: number; head: string; targetBranch: string } | null;
}

export const EMPTY_RUN_INPUT: RunInput = { material: [], issue: null, revision: null };

/** Returns the task name and branch prefix for issue `number`, so that each issue gets its own pull request. */
export function buildIssueTaskNames(
  task: string,
  headBranchPrefix: string,
  number: number,
): { name: string; headBranchPrefix: string } {
  return { name: `${task}#${number}`, headBranchPrefix: `${headBranchPrefix}issue-${number}-` };
}

/** The inverse of `buildIssueTaskNames`. `issueNumber` is null if `task` has no issue suffix. */
export function parseIssueTaskName(task: string): { name: string; issueNumber: number | null } {
  const [, name = task, number] = /^(.*)#(\d+)$/.exec(task) ?? [];
  return { name, issueNumber: number ? Number(number) : null };
}

export function applyRunInput(configuredPlan: Plan, { material, issue, revision }: RunInput): Plan {
  // Passing checks do not show that a person's request is fulfilled.
  const plan = { ...configuredPlan, skipIfPassing: configuredPlan.skipIfPassing && material.length === 0 };
  const { publication } = plan;
  if (revision) {
    return {
      ...plan,
      target: { ...plan.target, baseRevision: revision.head },
      // The code that setup runs on a pull request's head is unreviewed.
      runtimes: plan.runtimes.map((runtime) => ({ ...runtime, setupCredentials: [] })),
      publication: publication && { ...publication, targetBranch: revision.targetBranch, followsUp: false },
    };
  }
  if (!issue || !publication) return plan;
  const { name, headBranchPrefix } = buildIssueTaskNames(
    plan.name,
    publication.headBranchPrefix,
    issue.number,
  );
  return { ...plan, name, publication: { ...publication, headBranchPrefix } };
}
