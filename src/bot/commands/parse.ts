import { sliceFromUnquotedLine, extractVisibleMarkdown } from "./visible-markdown.ts";

export const COMMAND_VERBS = [
  "run",
  "revise",
  "retry",
  "check",
  "status",
  "approve",
  "reconcile",
  "help",
] as const;
export type CommandVerb = (typeof COMMAND_VERBS)[number];

export interface CommentCommand {
  /** The verb in lower case. It is not validated against `COMMAND_VERBS`. */
  verb: string;
  /** The visible text that follows the verb. */
  rest: string;
}

/** Returns the first command in `body`, or null if there is none. */
export function parseCommentCommand(body: string): CommentCommand | null {
  const text = sliceFromUnquotedLine(body, /\/loopwright(?=\s|$)/);
  if (text === null) return null;
  // A command's author who writes `Array<T>` intends the tag, although GitHub does not render it.
  const [, verb, rest = ""] =
    /^\S+[^\S\n]*(\S*)([^]*)$/.exec(extractVisibleMarkdown(text, { keepsBareTags: true })) ?? [];
  return { verb: verb?.toLowerCase().replace(/[.,:!]$/, "") || "help", rest: rest.trim() };
}
