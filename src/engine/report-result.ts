import { toDiagnostic } from "../core/diagnostic.ts";
import type { RunResult } from "../core/result.ts";
import { renderMarkdown } from "../report/markdown.ts";
import { buildRunReport } from "../report/run.ts";
import type { LockedRun } from "./context.ts";

/** Writes `result.json` and `report.md`, and comments the report. Returns `result`, plus a warning if that failed. */
export async function reportResult(run: LockedRun, result: RunResult): Promise<RunResult> {
  const report = writeResultFiles(run, result);
  try {
    await postReportComment(run, result, report);
    return result;
  } catch (error) {
    const warning = run.vault.redactData({ ...toDiagnostic(error), severity: "warning" as const });
    const resultWithWarning = { ...result, diagnostics: [...result.diagnostics, warning] };
    writeResultFiles(run, resultWithWarning);
    return resultWithWarning;
  }
}

/** Returns the report's Markdown. */
function writeResultFiles({ directory, vault, logUrl }: LockedRun, result: RunResult): string {
  // Redacted again: rendering removes and joins characters, which could reassemble a secret.
  const report = vault.redactText(renderMarkdown(buildRunReport(result, logUrl)));
  directory.writeFile("result.json", `${JSON.stringify(result, null, 2)}\n`);
  directory.writeFile("report.md", report);
  return report;
}

async function postReportComment(
  { plan, runId, vault, github, reportedPullRequestUrl, forceAbortSignal: signal }: LockedRun,
  { publication, candidate }: RunResult,
  body: string,
): Promise<void> {
  // A run that only looked up an existing pull request has no Candidate, and nothing to add.
  if (!github || publication?.state !== "confirmed" || !publication.url || !candidate) return;
  if (publication.url === reportedPullRequestUrl) return;
  const [{ postPullRequestComment }, { getGitHubToken }] = await Promise.all([
    import("../github/comment.ts"),
    import("../github/credentials.ts"),
  ]);
  const { repository } = plan.target;
  const token = await getGitHubToken(
    { ...github, signal },
    { repository, permissions: { pull_requests: "write" }, vault },
  );
  await postPullRequestComment({
    token,
    apiUrl: github.apiUrl,
    signal,
    repository,
    pullRequestUrl: publication.url,
    key: runId,
    body,
  });
}
