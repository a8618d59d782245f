/** The parts of an issue or pull request that the bot reads from an event's payload. */
export interface EventIssue {
  number: number;
  title: string;
  body: string | null;
  html_url: string;
  pull_request?: object;
}

/** A deleted account is null. */
export type EventUser = { login: string; type: string } | null;

/** What a comment, a review and a label have in common as the source of a command. */
export interface CommandEvent {
  issue: EventIssue;
  /** Identifies the command's status comment. It is the same for every attempt of a workflow run. */
  id: string;
  /** The login of the person who gave the command. */
  login: string;
  /** The ISO 8601 timestamp of the command. */
  time: string;
}
