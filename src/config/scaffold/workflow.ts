import { Document, isMap, parseDocument, visit } from "yaml";
import type { Platform } from "../../core/runtime.ts";
import type { WorkflowStep } from "./detect.ts";

export const WORKFLOW_PATH = ".github/workflows/loopwright.yml";

/** The GitHub environment that stores the API keys, so that workflows on other branches can be denied access. */
export const WORKFLOW_ENVIRONMENT = "loopwright";
export const REGISTRY_SECRET = "LOOPWRIGHT_REGISTRY";
export const PIN_VARIABLE = "LOOPWRIGHT_REGISTRY_SHA256";
/** The Docker socket on GitHub-hosted runners. */
export const RUNNER_DOCKER_SOCKET = "/var/run/docker.sock";

const RUNNERS: Record<Platform, string> = {
  "linux/amd64": "ubuntu-24.04",
  "linux/arm64": "ubuntu-24.04-arm",
};

const IS_REVIEW_EVENT = "startsWith(github.event_name, 'pull_request_review')";

const JOB_COMMENTS = {
  forward:
    "A review's job cannot use the environment, so it passes the command to the job above, on the default branch.",
  review:
    'A skipped job counts as passed, so only the job that reviews has the name "review", which a branch rule can require.',
};

export interface WorkflowScaffoldOptions {
  toolchain: WorkflowStep[];
  /** The action reference for the workflow's `uses`. */
  action: string;
  /** The environment variables that the run receives from the repository's secrets. */
  secrets: string[];
  /** Events that start a run, besides a dispatch and a comment. */
  triggers?: object;
  /** If true, the workflow also runs when an issue gets a label. */
  handlesLabels?: boolean;
  config?: string;
  timeoutMinutes?: number;
  platform?: Platform;
  /** If true, the jobs receive the registry, and only the endpoint writes to the repository's contents. */
  isManaged?: boolean;
  /** GitHub Enterprise Server does not support `environment.deployment`. */
  isEnterpriseServer?: boolean;
  /** Set for an additional workflow, which ignores comments and pull requests so that none is handled twice. */
  name?: string;
}

/** Returns true if a step of `workflow` has the input `config: path`, however the YAML is formatted. */
export function hasConfigInput(workflow: string, path: string | null): boolean {
  let hasInput = false;
  visit(parseDocument(workflow), {
    Map(_, map) {
      hasInput ||= map.getIn(["with", "config"]) === path;
    },
  });
  return hasInput;
}

export function renderWorkflowYaml(options: WorkflowScaffoldOptions): string {
  const { toolchain, action, secrets, triggers, config, timeoutMinutes = 45, name } = options;
  const {
    platform = "linux/amd64",
    isManaged = false,
    isEnterpriseServer = false,
    handlesLabels = false,
  } = options;
  const steps = toolchain.map((step) => ("run" in step ? step : { uses: step.uses, with: step.with }));
  const registryInputs = {
    registry: `\${{ secrets.${REGISTRY_SECRET} }}`,
    "registry-sha256": `\${{ vars.${PIN_VARIABLE} }}`,
  };
  const actionStep = { uses: action, with: isManaged ? { config, ...registryInputs } : config && { config } };
  const env = Object.fromEntries(secrets.map((key) => [key, `\${{ secrets.${key} }}`]));
  const review = {
    name: "${{ github.event_name == 'pull_request' && 'review' || 'no review' }}",
    if: "github.event_name == 'pull_request'",
    "runs-on": RUNNERS[platform],
    "timeout-minutes": 30,
    permissions: { contents: "read", "pull-requests": "write" },
    steps: [...steps, actionStep],
  };
  // A review's job runs on the pull request's merge ref, which the environment rejects.
  const forward = {
    if: `${IS_REVIEW_EVENT} && contains(github.event.review.body || github.event.comment.body, '/loopwright')`,
    "runs-on": RUNNERS[platform],
    "timeout-minutes": 5,
    permissions: { actions: "write", "pull-requests": "read" },
    steps: [{ uses: action, with: { mode: "forward" } }],
  };
  const job = {
    // The action checks the commenter's permissions. This condition only avoids starting a runner.
    if: "!startsWith(github.event_name, 'pull_request') && (!github.event.comment || contains(github.event.comment.body, '/loopwright'))",
    "runs-on": RUNNERS[platform],
    "timeout-minutes": timeoutMinutes,
    environment: isEnterpriseServer
      ? WORKFLOW_ENVIRONMENT
      : { name: WORKFLOW_ENVIRONMENT, deployment: false },
    // A concurrency group keeps only one pending run, so each command gets its own. Only `triggers` share one.
    concurrency: `loopwright-\${{ inputs.review-url || ${triggers ? "github.event.comment.id" : "github.run_id"} }}`,
    permissions: {
      actions: "read",
      contents: isManaged ? "read" : "write",
      issues: "write",
      "pull-requests": "write",
    },
    steps: [...steps, { ...actionStep, env: secrets.length > 0 ? env : undefined }],
  };
  const inputs = {
    task: isManaged ? undefined : { description: "The task's name, if there are several" },
    guidance: { description: "Extra prompt text for the agent" },
    "dry-run": { description: "Only show the plan", type: "boolean" },
    "review-url": name ? undefined : { description: 'Leave empty. The job "forward" sets it' },
  };
  const workflow = {
    name: name ? `Loopwright ${name}` : "Loopwright",
    on: {
      ...triggers,
      workflow_dispatch: { inputs },
      ...(handlesLabels && { issues: { types: ["labeled"] } }),
      ...(!name && {
        issue_comment: { types: ["created"] },
        pull_request: {},
        pull_request_review: { types: ["submitted"] },
        pull_request_review_comment: { types: ["created"] },
      }),
    },
    permissions: {},
    jobs: name
      ? { run: { ...job, if: undefined, concurrency: `loopwright-${name}` } }
      : { run: job, forward, review },
  };
  const document = new Document(workflow, { aliasDuplicateObjects: false });
  for (const [jobId, comment] of Object.entries(JOB_COMMENTS)) {
    const jobNode = document.getIn(["jobs", jobId], true);
    if (isMap(jobNode)) jobNode.commentBefore = ` ${comment}`;
  }
  const comments = new Map(toolchain.flatMap((step) => ("uses" in step ? [[step.uses, step.version]] : [])));
  visit(document, {
    Scalar(_, scalar) {
      const version = comments.get(String(scalar.value));
      if (version) scalar.comment = ` ${version}`;
    },
  });
  return document.toString({ lineWidth: 0 });
}
