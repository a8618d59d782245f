import { getHttpStatus } from "../../github/errors.ts";
import type { CommentCommandContext } from "./command-context.ts";
import type { CommandRepository } from "./command-repository.ts";
import type { PostedRunRecord } from "./thread.ts";
import { throwUsageError } from "./usage-error.ts";

export async function findLastInactiveRun(
  context: CommentCommandContext,
): Promise<PostedRunRecord | undefined> {
  const [lastRecord] = await context.thread.listRunRecords();
  return lastRecord && requireInactiveRun(lastRecord, context);
}

export async function requireInactiveRun(
  record: PostedRunRecord,
  context: CommentCommandContext,
): Promise<PostedRunRecord> {
  return (await isRunInProgress(record, context))
    ? throwUsageError(
        `The run ${record.runId} is still in progress. Wait for the run to end, or cancel its job.`,
      )
    : record;
}

/** Asks GitHub, since the record of a job whose runner crashed still has the status "running". */
export async function isRunInProgress(
  { status, workflowRunId: run_id }: PostedRunRecord,
  { repository, workflowRunId }: CommentCommandContext,
): Promise<boolean> {
  if (status !== "running" || run_id === workflowRunId) return false;
  return repository.api.actions.getWorkflowRun({ ...repository.name, run_id }).then(
    ({ data }) => data.status !== "completed",
    // Only a completed workflow run can be deleted, but GitHub also returns 404 if the token cannot read
    // workflow runs.
    async (error: unknown) => getHttpStatus(error) !== 404 || !(await canListWorkflowRuns(repository)),
  );
}

function canListWorkflowRuns({ api, name }: CommandRepository): Promise<boolean> {
  return api.actions.listWorkflowRunsForRepo({ ...name, per_page: 1 }).then(
    () => true,
    () => false,
  );
}
