type PullRequestRef = { repo: { full_name: string } | null };

/**
 * Compares the repository names that GitHub reports, since the configured name may be a former one. A branch name
 * proves nothing, since a fork can use any.
 */
export function isFromFork({ head, base }: { head: PullRequestRef; base: PullRequestRef }): boolean {
  return head.repo?.full_name !== base.repo?.full_name;
}
