// Routes the workflow's event to a handler. Handlers are imported lazily, so a step loads only the code that it runs.
import { getIgnoreReason } from "../bot/commands/comment-event.ts";
import { getLabelIgnoreReason } from "../bot/commands/label-event.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { ActionContext } from "./context.ts";
import type { TaskMode } from "./inputs.ts";
import { skipEvent } from "./outcome.ts";
import { findChangeUnderReview, isFromForeignWorkflowRun } from "./payload.ts";

interface EventRoute {
  /** Returns the step's exit code. */
  handle: (context: ActionContext) => Promise<number>;
  /** True if `handle` implements the input `dry-run` itself. Otherwise a dry run is routed to `mode: plan`. */
  handlesDryRun?: boolean;
}

/** The route of each event name under `mode: auto`. */
const EVENT_ROUTES: Partial<Record<string, EventRoute>> = {
  issue_comment: { handle: routeIssueComment, handlesDryRun: true },
  pull_request_review: { handle: routeReview, handlesDryRun: true },
  pull_request_review_comment: { handle: routeReview, handlesDryRun: true },
  issues: { handle: routeIssueLabel, handlesDryRun: true },
  // Anyone who can read the repository can trigger these.
  discussion: { handle: rejectPublicEvent },
  discussion_comment: { handle: rejectPublicEvent },
  commit_comment: { handle: rejectPublicEvent },
  fork: { handle: rejectPublicEvent },
  watch: { handle: rejectPublicEvent },
  gollum: { handle: rejectPublicEvent },
};

/** The route of every other event, such as `pull_request`, `merge_group`, `schedule` and `workflow_run`. */
const DEFAULT_ROUTE: EventRoute = { handle: routeByPayload };

const FORWARDED_REVIEW_ROUTE: EventRoute = {
  handle: async (context) => (await import("./handlers/review-command.ts")).handleForwardedReview(context),
  handlesDryRun: true,
};

/** Runs the handler that the input `mode` or else the event selects, and returns the step's exit code. */
export function dispatchEvent(context: ActionContext): Promise<number> {
  const { mode, dryRun, reviewUrl } = context.inputs;
  if (mode === "forward") return routeReview(context);
  // The dispatch starts every job of the workflow, and one with another mode would run its task unasked.
  if (mode !== "auto" && reviewUrl)
    return Promise.resolve(
      skipEvent(context.log, "Only `mode: auto` executes a forwarded review's command."),
    );
  if (mode !== "auto") return routeByMode(dryRun && mode !== "check" ? "plan" : mode, context);
  const route = reviewUrl ? FORWARDED_REVIEW_ROUTE : (EVENT_ROUTES[context.event.eventName] ?? DEFAULT_ROUTE);
  return dryRun && !route.handlesDryRun ? routeByMode("plan", context) : route.handle(context);
}

/** `check` reviews the event's pull request or merge group if it has one. All else goes to the task handler. */
async function routeByMode(mode: TaskMode, context: ActionContext): Promise<number> {
  const change = mode === "check" && findChangeUnderReview(context.event);
  if (change) return (await (await import("./handlers/review.ts")).handleReview(change, context)).exitCode;
  return (await import("./handlers/task.ts")).handleTask(mode, context);
}

/** Reviews the payload's pull request or merge group. Runs the task if the payload has neither. */
function routeByPayload(context: ActionContext): Promise<number> {
  if (isFromForeignWorkflowRun(context.event)) return rejectPublicEvent(context);
  return routeByMode(findChangeUnderReview(context.event) ? "check" : "run", context);
}

async function routeIssueComment(context: ActionContext): Promise<number> {
  const ignoreReason = getIgnoreReason(context.event.payload as object);
  if (ignoreReason) return skipEvent(context.log, ignoreReason);
  return (await import("./handlers/comment-command.ts")).handleCommentCommand(context);
}

async function routeReview(context: ActionContext): Promise<number> {
  const { event, inputs, log } = context;
  if (!event.eventName.startsWith("pull_request_review"))
    throw new DiagnosticError(
      "CLI_USAGE",
      `\`mode: forward\` is only for the events pull_request_review and pull_request_review_comment, and this is ${event.eventName}. Restrict the job with \`if\`.`,
    );
  // Under `auto` the job may be a required check, which a review that runs no command must not turn into a success.
  const skipCommand = async (reason: string): Promise<number> => {
    if (inputs.mode !== "auto") return skipEvent(log, reason);
    log.logLine(reason);
    return routeByMode(inputs.dryRun ? "plan" : "check", context);
  };
  const ignoreReason = getIgnoreReason(event.payload as object);
  if (ignoreReason) return skipCommand(ignoreReason);
  return (await import("./handlers/review-command.ts")).handleReviewEvent(context, skipCommand);
}

async function routeIssueLabel(context: ActionContext): Promise<number> {
  const ignoreReason = getLabelIgnoreReason(context.event.payload as object);
  if (ignoreReason) return skipEvent(context.log, ignoreReason);
  return (await import("./handlers/label.ts")).handleLabel(context);
}

function rejectPublicEvent({ event }: ActionContext): Promise<never> {
  return Promise.reject(
    new DiagnosticError(
      "CLI_USAGE",
      `Anyone can cause this ${event.eventName} event, so \`mode: auto\` starts no run for it. ` +
        "Restrict the actors with the job's `if`, and then set `mode: run`.",
    ),
  );
}
