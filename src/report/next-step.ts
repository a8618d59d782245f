import { dirname } from "node:path";
import { quoteShellWord } from "../util/shell.ts";
import type { RunResult } from "../core/result.ts";
import type { ReportBlock, ReportInline } from "./document.ts";

/** The interface through which the report's reader issues the next command. */
export type ReportAudience = "cli" | "workflow" | "comment";

type NextCommand = NonNullable<RunResult["next"]>;

/**
 * Returns the "Next:" paragraph. A finished run has one only for `comment`, where the follow-up is a single
 * command.
 */
export function buildNextStepBlocks(result: RunResult, audience: ReportAudience): ReportBlock[] {
  const line = result.next
    ? [...buildCommandHint(result, result.next, audience), `. ${describeCommandEffect(result, result.next)}`]
    : result.isAtLimit
      ? buildRaiseLimitHint(result, audience)
      : audience === "comment"
        ? buildFinishedRunHint(result)
        : [];
  return line.length > 0 ? [{ kind: "paragraph", line: [{ strong: "Next:" }, " ", ...line] }] : [];
}

function buildRaiseLimitHint(result: RunResult, audience: ReportAudience): ReportInline[] {
  // A re-run reads the config of its original commit, so it cannot see a raised limit.
  const command =
    audience === "workflow"
      ? ["run a workflow with ", { code: "mode: resume" }, " and ", { code: `run-id: ${result.runId}` }]
      : buildCommandHint(result, "resume", audience);
  return ["raise the limit in the config, then ", ...command, ". That continues from where the run stopped."];
}

function buildCommandHint(
  { runId, runDirectory, hold, isToPublish }: RunResult,
  next: NextCommand,
  audience: ReportAudience,
): ReportInline[] {
  const digest = hold?.digest;
  const mode = next === "reconcile" ? next : "resume";
  switch (audience) {
    case "cli": {
      const args = [
        `loopwright ${mode} --run-root ${quoteShellWord(dirname(runDirectory))} --run-id ${runId}`,
        digest && `--approve ${digest}`,
        next === "reconcile" && "--wait",
        !isToPublish && "--no-publish",
      ];
      return ["pass the same flags to ", { code: args.filter(Boolean).join(" ") }];
    }
    case "workflow": {
      const inputs = [{ code: `mode: ${mode}` }, " with ", { code: `run-id: ${runId}` }];
      if (digest) return ["use ", ...inputs, " and ", { code: `approve: ${digest}` }];
      const waitInput = next === "reconcile" ? [" and ", { code: "wait: true" }] : [];
      return ["re-run the failed jobs, or use ", ...inputs, ...waitInput];
    }
    case "comment":
      return [
        "comment ",
        { code: `/loopwright ${digest ? `approve ${digest}` : next === "resume" ? "retry" : next}` },
      ];
  }
}

function describeCommandEffect({ publication, hold }: RunResult, next: NextCommand): string {
  if (hold)
    return hold.subject === "publication"
      ? "That publishes exactly this change, with no model call."
      : "The run then continues.";
  if (next === "reconcile") return "That determines the outcome, and repeats no side effect.";
  return publication
    ? "That publishes the verified change again, with no model call, unless the task or a revised pull request has changed."
    : "That continues from where the run stopped, with the remaining budget.";
}

function buildFinishedRunHint({ status, pullRequestUrl }: RunResult): ReportInline[] {
  if (pullRequestUrl)
    return [
      "review the pull request. To have it changed, comment ",
      { code: "/loopwright revise <guidance>" },
      " on it.",
    ];
  if (status === "completed" || status === "no_change")
    return ["for further changes, repeat the command with guidance."];
  return [
    "repeat the command with more guidance, or comment ",
    { code: "/loopwright retry" },
    ". Either starts a new run, with a new budget.",
  ];
}
