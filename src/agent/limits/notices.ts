import { contentText, type Message } from "@earendil-works/pi-ai";
import { SANDBOX_RESTARTED_NOTICE } from "../prompt.ts";

const NOTICE_PREFIX = "Budget notice: ";
const UNFINISHED_INSTRUCTION =
  'If the work is incomplete when you must stop, end with only {"status":"unfinished","summary":"what is done and what remains"}. Your changes are kept.';

export const SUBMISSION_NOTICE = `${NOTICE_PREFIX}this is your last reply. Do not call tools. If the work is complete, end as you were told. ${UNFINISHED_INSTRUCTION}`;

/** Revokes the earlier notices. Only a repair or a resumed run sends it to the model. */
export const RESET_NOTICE = `${NOTICE_PREFIX}earlier budget notices no longer apply. Continue the work, with tools. ${SANDBOX_RESTARTED_NOTICE}`;

/** `remaining` is an amount with its unit. */
export function formatWarningNotice(remaining: string): string {
  return `${NOTICE_PREFIX}${remaining} left. Finish the essential work first, and end soon. ${UNFINISHED_INSTRUCTION}`;
}

export function isBudgetNotice({ role, content }: Message): boolean {
  return role === "user" && contentText(content).startsWith(NOTICE_PREFIX);
}

/** Returns true if `messages` has a notice that no `RESET_NOTICE` follows. */
export function hasActiveNotice(messages: readonly Message[]): boolean {
  const notice = messages.findLast(isBudgetNotice);
  return notice !== undefined && contentText(notice.content) !== RESET_NOTICE;
}

export function hasUnfinishedStatus(text: string): boolean {
  return /"status"\s*:\s*"unfinished"/.test(text);
}
