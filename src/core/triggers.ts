/** The issue events that start a task without naming it. */
export interface IssueTriggers {
  /** If true, the task is the default of `/loopwright run` on an issue. */
  issue: boolean;
  /** The issue label that starts the task. */
  label: string | null;
}
