import { loadCommandContext, type CommentCommandContext } from "../../bot/commands/command-context.ts";
import type { CommandEvent } from "../../bot/commands/command-event.ts";
import type { CommandRepository } from "../../bot/commands/command-repository.ts";
import { buildProgressReply } from "../../bot/commands/replies.ts";
import type { CommandAction } from "../../bot/commands/resolve-action.ts";
import type { RunCommandAction } from "../../bot/commands/run-action.ts";
import { trackRunInComment } from "../../bot/commands/track-run.ts";
import { toDiagnostic, isError } from "../../core/diagnostic.ts";
import { createRepositoryClient } from "../../github/client.ts";
import { createDelayedSignal } from "../../util/async.ts";
import { CommitConfigLoader } from "../config-loader.ts";
import type { ActionContext } from "../context.ts";
import { createOutcome, createConfigErrorOutcome } from "../outcome.ts";
import { planConfigs } from "./plan.ts";
import { StatusComment, toStatusCommentTarget } from "./status-comment.ts";

/** Longer than a run's own grace period, so that a cancelled run's report is still posted. */
const SHUTDOWN_FLUSH_TIMEOUT_MS = 6000;

interface CommandDependencies {
  context: ActionContext;
  commandContext: CommentCommandContext;
  configs: CommitConfigLoader;
  statusComment: StatusComment;
}

/** A command from a person whose write access has been verified. */
export interface AuthorizedCommand {
  event: CommandEvent;
  resolveAction: (commandContext: CommentCommandContext) => Promise<CommandAction>;
  /** Adds a reaction to the command's comment. Its failure is ignored. */
  addReaction?: () => Promise<unknown>;
  /** The loader of the workflow's commit, if the caller has opened one. */
  configs?: CommitConfigLoader;
}

export function createCommandRepository({
  runner,
  inputs,
  log,
  cancellation,
}: ActionContext): CommandRepository {
  const options = { token: inputs.token, apiUrl: runner.apiUrl, signal: cancellation.signal };
  return { ...createRepositoryClient(runner.repository, options), vault: log.vault };
}

/** Executes `command`, and reports in one status comment. Returns the step's exit code. */
export async function executeCommand(
  command: AuthorizedCommand,
  repository: CommandRepository,
  context: ActionContext,
): Promise<number> {
  const { event, runner, inputs, cancellation } = context;
  const pendingReaction = command.addReaction?.().catch(() => undefined);
  const flushSignal = createDelayedSignal(cancellation.signal, SHUTDOWN_FLUSH_TIMEOUT_MS);
  const statusComment = new StatusComment(
    context,
    toStatusCommentTarget(command.event),
    inputs.token,
    flushSignal,
  );
  try {
    const { configCommit, ...target } = await loadCommandContext(command.event, repository);
    // On a pull request `event.sha` is never used: for a review, it is the merge commit, which has the head's config.
    const configs =
      command.configs ?? (await CommitConfigLoader.openAtCommit(configCommit ?? event.sha, context));
    const commandContext: CommentCommandContext = {
      ...target,
      thread: statusComment.thread,
      workflowRunId: runner.workflowRunId,
      listTasks: () => configs.listTasks(),
    };
    const action = await command.resolveAction(commandContext);
    if (action.kind === "reply")
      return await statusComment.finalizeWithOutcome({ blocks: action.blocks, diagnostics: [] });
    const dependencies = { context, commandContext, configs, statusComment };
    return await (action.kind === "check"
      ? executeCheckAction(dependencies)
      : executeRunAction(action, dependencies));
  } catch (error) {
    return await statusComment.finalizeWithOutcome(
      createOutcome("❌ The command failed", [toDiagnostic(error)]),
    );
  } finally {
    await pendingReaction;
  }
}

/** Reviews the pull request. On an issue, validates the configs instead. */
async function executeCheckAction({
  context,
  commandContext: { change },
  configs,
  statusComment,
}: CommandDependencies): Promise<number> {
  if (!change) {
    const taskPaths = (await configs.listTasks()).map(({ config }) => config);
    const paths = taskPaths.length > 0 ? taskPaths : [await configs.getDefaultConfigPath()];
    const { diagnostics } = await planConfigs(configs, paths, "checked", context.event);
    const title = diagnostics.some(isError) ? "❌ A config is not valid" : "✅ The configs are valid";
    return statusComment.finalizeWithOutcome(createOutcome(title, diagnostics));
  }
  await statusComment.update(
    buildProgressReply(`Reviewing commit ${change.head.slice(0, 7)}`, context.runner.logUrl),
  );
  const { exitCode, report } = await (await import("./review.ts")).handleReview(change, context);
  // Only the title and the first paragraph: the review's own comment has the full report.
  await statusComment.update(report.slice(0, 2));
  return exitCode;
}

async function executeRunAction(
  action: RunCommandAction,
  dependencies: CommandDependencies,
): Promise<number> {
  const { context, commandContext, configs, statusComment } = dependencies;
  const { kind, config, runInput, approval, fallback } = action;
  if (context.inputs.dryRun)
    return statusComment.finalizeWithOutcome(await planConfigs(configs, [config], "checked", context.event));
  const { plan, diagnostics } = await configs.loadConfig(
    config,
    kind === "reconcile" || approval ? "no_model" : "required",
  );
  if (!plan) return statusComment.finalizeWithOutcome(createConfigErrorOutcome(config, diagnostics));

  // A run cannot be resumed after its task has been edited.
  if (fallback && !fallback.canResume(plan))
    return executeRunAction(await fallback.createNewRunAction(), dependencies);

  const { runPlanInAction, resolveActionRunId } = await import("./run.ts");
  const { runner, log, cancellation } = context;
  const runId = resolveActionRunId(action.runId, plan, runner);
  // A re-run reads the threads after the push, when their lines no longer refer to the revision's parent commit.
  const threads =
    runner.attempt > 1 && kind === "run" && runInput.revision
      ? ((await statusComment.thread.readOwnRunRecord().catch(() => null))?.threads ??
        action.threads.map((thread) => ({ ...thread, lines: null })))
      : action.threads;
  const result = await trackRunInComment(
    { action: { ...action, threads }, plan, runId, statusComment, log, job: runner },
    (progress) =>
      runPlanInAction(
        context,
        { kind, approval, shouldWait: true },
        {
          plan,
          runId,
          runInput,
          progress,
          clone: configs.clone,
          warnings: [...diagnostics, ...action.warnings],
          reportedPullRequestUrl: commandContext.event.issue.html_url,
        },
      ),
  );
  if (threads.length > 0) {
    const { repository, event } = commandContext;
    const { replyToAddressedThreads } = await import("../../bot/commands/thread-replies.ts");
    log.writeAnnotations(await replyToAddressedThreads(repository, event.issue, threads, result));
  }
  return cancellation.getExitCode(result);
}
