import { createErrorDiagnostic, type DiagnosticCode } from "../../src/core/diagnostic.ts";
import { getExitCode, getStatusForCode } from "../../src/core/status.ts";
import { formatCodeSpan, renderTable } from "./markdown.ts";

interface CodeDescription {
  meaning: string;
  remedy: string;
  /** True for a code that never ends a run, and so has no status. */
  isWarning?: true;
}

/** Typed as a complete record, so that a new code without an entry is a compile error. */
const CODE_DESCRIPTIONS: Record<DiagnosticCode, CodeDescription> = {
  CLI_USAGE: {
    meaning: "A flag, an action input or a bot command is invalid, or does not apply to the event.",
    remedy:
      "Fix the value that the message names. `--help` and [the inputs](action.md#inputs) list the valid ones.",
  },
  CONFIG_SYNTAX: {
    meaning: "The file is missing, is not UTF-8, or cannot be parsed.",
    remedy: "Fix the file at the reported line. The action reads only committed files.",
  },
  CONFIG_DUPLICATE_KEY: { meaning: "A mapping has a duplicate key.", remedy: "Remove one of the two." },
  CONFIG_LIMIT: {
    meaning: "The config exceeds a limit on its size, nesting depth or aliases.",
    remedy: "Reduce the config to the limit that the message names.",
  },
  CONFIG_SCHEMA: {
    meaning: "A key is unknown or missing, or its value is not allowed.",
    remedy: "Fix the key or value. For a misspelt key, the message suggests the closest known key.",
  },
  CONFIG_REFERENCE: {
    meaning: "A name is undefined or duplicated, or dependencies form a cycle.",
    remedy: "Fix or declare the name, or break the cycle.",
  },
  CONFIG_PRE_EXECUTION: {
    meaning: "A loop's `pre_execution` has a step that is not done.",
    remedy: "Do the step manually, then set `done: true`.",
  },
  CONFIG_ENV_MISSING: {
    meaning: "A required environment variable is unset or empty.",
    remedy: "Set the variable. In a workflow, pass the secret under the step's `env`.",
  },
  CONFIG_ENV_SYNTAX: {
    meaning: "A value uses `$(…)`, `${A:-b}` or a leading `!`, which are never evaluated.",
    remedy: "Write `${NAME}`, or `$$` for a dollar sign. Quote a string that starts with `!`.",
  },
  CONFIG_ENV_DENIED: {
    meaning: "The config uses an environment variable that the operator has not allowed at that location.",
    remedy:
      "List the variable in `allow-env`, or in the registry's `environmentBindings`. A GitHub credential is never passed to a provider.",
  },
  CONFIG_CREDENTIAL_INVALID: {
    meaning: "A secret is too short or malformed, or its template differs from the registry's.",
    remedy: "Set the secret again. A secret is at least 8 ASCII characters on one line.",
  },
  TASKPACK_UNTRUSTED_INTERPOLATION: {
    meaning: "A Taskpack contains `${`, but Taskpacks have no environment variable interpolation.",
    remedy: "Write the literal value. In a shell command, write `$NAME`.",
  },
  BUDGET_INCONSISTENT: {
    meaning: "Two limits contradict each other.",
    remedy: "Change one of the two limits.",
  },
  PROVIDER_OAUTH_UNSUPPORTED: {
    meaning: "The provider needs an interactive sign-in, or an API that Loopwright does not support.",
    remedy: "Choose a provider that takes an API key.",
  },
  REGISTRY_UNTRUSTED: {
    meaning: "The registry does not match its pin, or others could modify its file.",
    remedy:
      "[Pin again](managed-mode.md#pinning) and update `registry-sha256`, or [move the file](managed-mode.md#storing-the-registry).",
  },
  TARGET_MISMATCH: {
    meaning:
      "The repository, branch or base revision is not the one that the config names, or the base is not on the target branch.",
    remedy: "Fix the name, or fetch or push the commit.",
  },
  CAPABILITY_UNSUPPORTED: {
    meaning:
      "The config requires something that this machine, the model or Loopwright does not support. As a warning: a setting has no effect.",
    remedy: "Install the program, or change the setting, that the message names.",
  },
  SANDBOX_UNAVAILABLE: {
    meaning: "No usable Docker engine responds, or the image or a mount is missing.",
    remedy: "Run `loopwright doctor`, fix the unmet [requirement](sandbox.md#requirements), and resume.",
  },
  DISK_FULL: {
    meaning: "A write failed because a disk is full or its quota is exceeded.",
    remedy: "Free space in the temporary directory, the run root or Docker's data directory, and resume.",
  },
  MCP_AUTHENTICATION_REQUIRED: {
    meaning: "The MCP server responded with 401.",
    remedy: "Set or fix the credential that `mcp.credentialRef` names.",
  },
  AGENT_BLOCKED: {
    meaning: "The agent reported that it lacks something that it needs to continue.",
    remedy:
      "Read the agent's reason in the report. Supply what is missing in the goal, scope or setup, and start a new run.",
  },
  EVIDENCE_UNAVAILABLE: {
    meaning:
      "A required check could not run: its command is missing, setup needs network access, or a gate is unreachable or sent an invalid response. Also an invalid receipt, which exits with 4.",
    remedy: "Supply what the check lacks, and resume.",
  },
  GATE_TIMEOUT: {
    meaning: "A gate returned no verdict within `maxPollMs`.",
    remedy: "Resume once the gate has decided.",
  },
  APPROVAL_REQUIRED: {
    meaning: "A change or a command needs manual approval.",
    remedy: "Read the report, and [approve](commands.md#approval).",
  },
  APPROVAL_MISMATCH: {
    meaning: "The digest does not match the pending approval.",
    remedy: "Use the digest from the run's latest report.",
  },
  RESUME_REQUIRED: {
    meaning: "`reconcile` has no unknown outcome left to resolve, and the run is not finished.",
    remedy: "Resume the run.",
  },
  HISTORY_LOST: {
    meaning: "The run's journal is lost, so its usage is unknown.",
    remedy: "Start a new run. See [lost journal](recovery.md#lost-journal).",
  },
  CHECKOUT_FAILED: {
    meaning: "The repository, a submodule or a Git LFS object could not be read.",
    remedy: "Give the job `contents: read`. For the CLI, fetch what the clone lacks.",
  },
  SETUP_FAILED: {
    meaning: "`setup` failed, changed a tracked file, or may read the sources and cannot run again offline.",
    remedy:
      "Fix the command, using the output in the message, or [set `rerunOn`](sandbox.md#rebuilding-for-each-candidate). `loopwright verify --base HEAD` runs setup with no model.",
  },
  COMMAND_FAILED: {
    meaning:
      "A command that runs before the agent failed, timed out, or changed a file that is out of scope.",
    remedy:
      "Fix [the command](taskpack.md#commands) or the scope, using the output in the report. After a transient failure, `resume` runs the command again.",
  },
  PROVIDER_REFUSED: {
    meaning: "The model's provider rejected the API key, the account or the request.",
    remedy: "Check the API key, the quota and the model id.",
  },
  PROVIDER_UNAVAILABLE: {
    meaning:
      "The provider still failed after the allowed retries. As a warning: the run fell back to the next model.",
    remedy: "Resume later, or list a fallback model.",
  },
  CONTEXT_LIMIT: {
    meaning: "The prompt does not fit in a request, even after compaction.",
    remedy: "Raise [the limit](agent.md#context) that the message names, or shorten the instructions.",
  },
  SUBMISSION_AMBIGUOUS: {
    meaning: "The agent's last message and its submission file disagree.",
    remedy: "Have the prompt ask for only one, or set `controls.submission.path` to null.",
  },
  AGENT_FAILED: {
    meaning: "The agent reported that it failed.",
    remedy: "Read the agent's reason in the report, and make the goal clearer or smaller.",
  },
  VERIFICATION_FAILED: {
    meaning: "A required check or the scope check failed, and no agent step can repair the failure.",
    remedy: "Read the check's output in the report, and fix the change or the check.",
  },
  SECRET_EXPOSED: {
    meaning: "A credential was found in a file or a message, which was therefore not stored or sent.",
    remedy: "Find the source of the leak, rotate the credential, and start a new run.",
  },
  NODE_LIMIT: {
    meaning:
      "A loop's node reached its `max_seconds` or `max_tokens`. The node fails for that iteration, and the loop continues.",
    remedy: "Raise the limit under `constraints`, or split the node.",
  },
  PUBLICATION_REFUSED: {
    meaning:
      "GitHub or the endpoint rejected the request, or the endpoint failed its preflight. No pull request was opened.",
    remedy:
      "Grant [the permission](action.md#permissions), or fix the policy or endpoint that the message names, and resume. The patch is kept.",
  },
  BUDGET_EXHAUSTED: {
    meaning: "The limit on tokens, cost, calls or repairs is reached, or the next call could exceed it.",
    remedy:
      "[Raise the limit](recovery.md#raising-a-limit) that the message names and resume, or narrow the task and start a new run.",
  },
  ATTEMPT_LIMIT: {
    meaning:
      "The checks still fail after `maxAttempts`, or a loop's `max_iterations` or `max_revisions_per_node`.",
    remedy:
      "Read the failures. If the attempts were making progress, [raise the limit](recovery.md#raising-a-limit) and resume.",
  },
  REPEAT_FAILURE: {
    meaning: "The same tree failed in the same way twice, or a loop made no progress.",
    remedy: "Verify that the check can be passed within the scope.",
  },
  DEADLINE: {
    meaning: "The run reached its wall time limit (timeout).",
    remedy:
      "[Raise](recovery.md#raising-a-limit) `wallTimeMs` or `max_wall_clock_seconds` and resume, or narrow the task and start a new run.",
  },
  RECOVERY_REQUIRED: {
    meaning:
      "A gate or publication request has an unknown outcome. Also: the run id is already in use, or the run started with another config.",
    remedy:
      "[Reconcile](recovery.md#reconciliation). In the other cases, choose another run id, or restore the original config.",
  },
  RECEIPT_CONFLICT: {
    meaning: "A signed receipt contradicts a recorded outcome.",
    remedy: "The first outcome remains valid. Investigate why the endpoint signed both.",
  },
  OWNER_BUSY: {
    meaning: "Another process or job holds the lock on this run.",
    remedy: "Wait for that process or job to end.",
  },
  STATE_UNAVAILABLE: {
    meaning: "The run's directory, journal or artifact cannot be written or read.",
    remedy: "Retry, or choose another `--run-root`. A corrupt journal needs a new run.",
  },
  INTERNAL_ERROR: { meaning: "A bug in Loopwright.", remedy: "Report the bug, with the log." },
  CANCELLED: {
    meaning: "The run received SIGINT or SIGTERM. After SIGTERM, the exit code is 143.",
    remedy: "Resume the run to finish it.",
  },
  AUTHORITY_WIDENED: {
    meaning: "A pull request widens an agent's permissions.",
    remedy: "Read [the review](pull-requests.md#authority) before you merge.",
    isWarning: true,
  },
  COMMENT_FAILED: {
    meaning: "The report could not be posted as a comment. It is still in the job summary.",
    remedy: "Give the job `pull-requests: write`, and for an issue `issues: write`.",
    isWarning: true,
  },
  ARTIFACT_UNAVAILABLE: {
    meaning: "The run directory was not uploaded, so no later job can resume the run.",
    remedy: "If the run is unfinished, start a new one.",
    isWarning: true,
  },
  CLEANUP_FAILED: {
    meaning: "A temporary directory could not be removed.",
    remedy: "Remove the directory manually, as root.",
    isWarning: true,
  },
};

export function renderCodesTable(): string {
  return renderTable(
    ["Code", "Status (exit code)", "Meaning", "Remedy"],
    (Object.entries(CODE_DESCRIPTIONS) as [DiagnosticCode, CodeDescription][]).map(
      ([name, { meaning, remedy, isWarning }]) => [
        formatCodeSpan(name),
        isWarning
          ? "Only a warning"
          : `${formatCodeSpan(getStatusForCode(name))} (${getExitCode([createErrorDiagnostic(name, "")])})`,
        meaning,
        remedy,
      ],
    ),
  );
}
