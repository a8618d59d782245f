import { toCommandEvent, type IssueCommentEvent } from "../../bot/commands/comment-event.ts";
import { parseCommentCommand } from "../../bot/commands/parse.ts";
import { hasWriteAccess } from "../../bot/commands/permissions.ts";
import { resolveCommandAction } from "../../bot/commands/resolve-action.ts";
import type { ActionContext } from "../context.ts";
import { skipEvent } from "../outcome.ts";
import { createCommandRepository, executeCommand } from "./command.ts";

/** Executes the command in the event's comment, if it has one. Returns the step's exit code. */
export async function handleCommentCommand(context: ActionContext): Promise<number> {
  const payload = context.event.payload as unknown as IssueCommentEvent;
  const event = toCommandEvent(payload);
  const repository = createCommandRepository(context);
  // No reply is posted either, or anyone could make the bot write comments.
  if (!(await hasWriteAccess(repository, event.login)))
    return skipEvent(context.log, `${event.login} has no write access, so the comment is ignored.`);
  const command = parseCommentCommand(payload.comment.body ?? "");
  if (!command) return skipEvent(context.log, "The comment only quotes or mentions a command.");

  const { api, name } = repository;
  return executeCommand(
    {
      event,
      resolveAction: (commandContext) => resolveCommandAction(command, commandContext),
      addReaction: () =>
        api.reactions.createForIssueComment({ ...name, comment_id: payload.comment.id, content: "eyes" }),
    },
    repository,
    context,
  );
}
