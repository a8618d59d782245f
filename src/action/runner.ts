import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import type { context } from "@actions/github";

type GitHubContext = typeof context;

/** The event that triggered the workflow run. */
export type WorkflowEvent = Pick<GitHubContext, "eventName" | "payload" | "sha" | "actor">;

/** The keys of the state that the main step saves for the post step. */
export const TEMP_DIRECTORY_STATE_KEY = "scratch";
export const UPLOAD_STATE_KEY = "upload";
export const RUN_RECORD_STATE_KEY = "record";

/** The job's environment: the GitHub server, the repository, the workflow run and the runner's directories. */
export class Runner {
  readonly serverUrl: string;
  readonly apiUrl: string;
  readonly ref: string;
  /** Undefined if the event's payload has no repository. */
  readonly defaultBranch: string | undefined;
  readonly workflowRunId: number;
  readonly attempt: number;
  /** The name of the running workflow's file. Empty if the runner does not report it. */
  readonly workflowFile: string;
  readonly workspace: string;
  readonly tempDirectory: string;
  readonly #githubContext: GitHubContext;

  constructor(githubContext: GitHubContext, env: NodeJS.ProcessEnv) {
    this.serverUrl = githubContext.serverUrl;
    this.apiUrl = githubContext.apiUrl;
    this.ref = githubContext.ref;
    this.defaultBranch = githubContext.payload.repository?.default_branch as string | undefined;
    this.workflowRunId = githubContext.runId;
    this.attempt = githubContext.runAttempt || 1;
    this.workflowFile =
      /\/\.github\/workflows\/([^/]+?\.ya?ml)@/.exec(env.GITHUB_WORKFLOW_REF ?? "")?.[1] ?? "";
    this.workspace = env.GITHUB_WORKSPACE || process.cwd();
    this.tempDirectory = env.RUNNER_TEMP || tmpdir();
    this.#githubContext = githubContext;
  }

  /** Throws if `GITHUB_REPOSITORY` is unset. It is a getter so that the error reaches the step's error report. */
  get repositoryName(): { owner: string; repo: string } {
    return this.#githubContext.repo;
  }

  /** `owner/name` */
  get repository(): string {
    const { owner, repo } = this.repositoryName;
    return `${owner}/${repo}`;
  }

  get repositoryUrl(): string {
    return `${this.serverUrl}/${this.repository}`;
  }

  get logUrl(): string {
    return `${this.repositoryUrl}/actions/runs/${this.workflowRunId}`;
  }

  get runRoot(): string {
    return join(this.tempDirectory, "loopwright-runs");
  }

  /** The directories that must not be mounted into any container. */
  get privateDirectories(): string[] {
    return [this.workspace, this.tempDirectory, homedir()];
  }
}
