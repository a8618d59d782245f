import { setOutput } from "@actions/core";
import { postReviewComment } from "../../bot/review/comment.ts";
import { canWidenPermissions, buildWideningWarnings } from "../../bot/review/configs.ts";
import type { ChangeUnderReview } from "../../bot/review/change-under-review.ts";
import { buildReviewReport } from "../../bot/review/report.ts";
import type { ReviewRequest } from "../../bot/review/request.ts";
import { collectReviewDiagnostics, reviewChange } from "../../bot/review/review.ts";
import { isError } from "../../core/diagnostic.ts";
import { getStatusForCode } from "../../core/status.ts";
import { resolveGitHubCredentials } from "../../github/resolve-credentials.ts";
import type { ReportBlock } from "../../report/document.ts";
import type { ActionContext } from "../context.ts";

/** Reviews a pull request or a merge group. Returns the step's exit code and the report. */
export async function handleReview(
  change: ChangeUnderReview,
  { runner, inputs, scratch, dockerState, log, cancellation }: ActionContext,
): Promise<{ exitCode: number; report: ReportBlock[] }> {
  const { env } = process;
  const { signal } = cancellation;
  const { apiUrl } = runner;
  // A fork's pull request does not receive the App's private key.
  const credentials = resolveGitHubCredentials(
    { ...inputs, apiUrl, appId: inputs.appPrivateKey && inputs.appId },
    log.vault,
  );
  const request: ReviewRequest = {
    change,
    apiUrl,
    verify: inputs.verify,
    operator: {
      ...inputs,
      env,
      vault: log.vault,
      repository: runner.repository,
      defaultBranch: runner.defaultBranch ?? "main",
      untrustedDirectories: [process.cwd(), runner.workspace],
    },
    remote: { url: runner.repositoryUrl, token: inputs.token, scratch, env, signal },
    host: { scratch, env, privateDirectories: runner.privateDirectories, dockerState },
    progress: log,
    runRoot: runner.runRoot,
    logUrl: runner.logUrl,
  };
  const review = await reviewChange(request);
  // A cancelled job has usually been superseded by a newer one, so it reports nothing.
  signal.throwIfAborted();

  const diagnostics = collectReviewDiagnostics(review);
  const firstError = diagnostics.find(isError);
  const status = firstError ? getStatusForCode(firstError.code) : "completed";
  setOutput("status", status);
  setOutput("widens-authority", review.configs.some(canWidenPermissions));
  setOutput("run-dir", review.verification?.result.runDirectory);
  log.writeAnnotations([...review.configs.flatMap(buildWideningWarnings), ...diagnostics]);
  const report = buildReviewReport(review, { logUrl: request.logUrl, hadErrors: false });
  await log.writeReport(report);
  if (credentials)
    log.writeAnnotations(
      await postReviewComment(review, { ...request, credentials: { ...credentials, signal } }),
    );
  return { exitCode: cancellation.getExitCode({ status, diagnostics }), report };
}
