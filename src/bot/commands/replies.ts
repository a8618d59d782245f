import { formatTaskList, type TaskConfigEntry } from "../../config/task-selection.ts";
import { parseCodeSpans, type ReportBlock } from "../../report/document.ts";
import type { CommandVerb } from "./parse.ts";
import type { PostedRunRecord } from "./thread.ts";

const COMMAND_USAGE: Record<CommandVerb, [parameters: string, description: string]> = {
  run: [
    " [task] [guidance]",
    "On an issue, runs a task with the issue as its input, and opens a pull request. On a pull request, adds a commit.",
  ],
  revise: [
    " [task] <guidance>",
    "Adds a verified commit to this pull request. It also reads failed jobs and unresolved review threads, and replies to the threads that it addressed.",
  ],
  retry: ["", "Resumes the last run here or, if that run has ended, starts a new one."],
  approve: [" <digest>", "Publishes the change that is waiting under that digest."],
  reconcile: ["", "Determines the outcome of a request whose response was lost."],
  check: ["", "Validates the configs, and on a pull request, reviews it."],
  status: ["", "Shows the status of the last run here."],
  help: ["", "Shows this help."],
};

export function buildHelpReply(tasks: TaskConfigEntry[]): ReportBlock[] {
  const rows = Object.entries(COMMAND_USAGE).map(([verb, [parameters, description]]) => [
    { code: `/loopwright ${verb}${parameters}` },
    description,
  ]);
  return [
    { kind: "title", text: "Loopwright's commands" },
    { kind: "table", header: ["Command", "Description"], rows },
    {
      kind: "paragraph",
      line: parseCodeSpans(
        `Tasks: ${formatTaskList(tasks) || "none yet"}. Only people with write access can give a command.`,
      ),
    },
    ...tasks.flatMap(({ name, triggers: { issue, label } }): ReportBlock[] => {
      const sentences = [
        issue ? [{ code: name }, " is the default on issues. "] : [],
        label === null ? [] : ["The label ", { code: label }, " starts ", { code: name }, "."],
      ].flat();
      return sentences.length > 0 ? [{ kind: "paragraph", line: sentences }] : [];
    }),
  ];
}

export function buildProgressReply(title: string, logUrl: string, stage = ""): ReportBlock[] {
  return [
    { kind: "title", text: `⏳ ${title}` },
    { kind: "paragraph", line: [stage && `${stage}. `, { link: logUrl, label: "Follow the job" }, "."] },
  ];
}

export function buildInterruptedReply(logUrl: string): ReportBlock[] {
  const next = parseCodeSpans(
    " comment `/loopwright retry`. That resumes the run where it stopped, with its remaining budget.",
  );
  return [
    { kind: "title", text: "⛔ Interrupted" },
    { kind: "paragraph", line: [{ link: logUrl, label: "The job" }, " was killed before it could report."] },
    { kind: "paragraph", line: [{ strong: "Next:" }, ...next] },
  ];
}

export function buildStatusReply(record: PostedRunRecord | undefined, isInProgress: boolean): ReportBlock[] {
  if (!record)
    return [
      {
        kind: "paragraph",
        line: parseCodeSpans("No command has started a run here. `/loopwright help` lists the commands."),
      },
    ];
  const { runId, next, digest, url } = record;
  const state = isInProgress
    ? "running"
    : next === "approve"
      ? "waiting for approval"
      : record.status.replace("running", "interrupted").replace("_", " ");
  const command = next === "approve" ? `approve ${digest ?? ""}` : next === "reconcile" ? next : "retry";
  const nextStepHint = next && !isInProgress ? parseCodeSpans(` Next: \`/loopwright ${command}\`.`) : [];
  return [
    {
      kind: "paragraph",
      line: [
        { link: url, label: "The last run here" },
        ", ",
        { code: runId },
        ": ",
        { strong: state },
        ".",
        ...nextStepHint,
      ],
    },
  ];
}
