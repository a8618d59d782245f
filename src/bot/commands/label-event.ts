import type { EventIssue, EventUser } from "./command-event.ts";

/** The parts of an `issues` event that the bot reads. */
export interface IssueLabelEvent {
  action?: string;
  issue: EventIssue & { state: string; updated_at: string };
  label: { name: string };
  sender: NonNullable<EventUser>;
}

/** Returns the reason to ignore an `issues` event, or null if its label may start a task. Needs no API call. */
export function getLabelIgnoreReason({
  action,
  issue,
  label,
  sender,
}: Partial<IssueLabelEvent>): string | null {
  if (action !== "labeled" || !label)
    return "Under `mode: auto`, only a new label starts a task on an `issues` event, since anyone can cause the others.";
  if (sender?.type !== "User") return "Only a label that a person adds starts a task.";
  return issue?.state === "closed" ? "A label starts no task on a closed issue." : null;
}
