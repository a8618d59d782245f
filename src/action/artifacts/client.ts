import { readdirSync } from "node:fs";
import { join } from "node:path";
import client from "@actions/artifact";
import { createGitHubClient } from "../../github/client.ts";
import { isForbiddenError } from "../../github/errors.ts";
import type { Runner } from "../runner.ts";

export interface WorkflowArtifact {
  id: number;
  workflowRunId: number;
  /**
   * True if the artifact's files can be trusted. An untrusted artifact still proves that a job claimed the
   * run.
   */
  isTrusted: boolean;
}

/** Returns the reason why the artifact service is unavailable, or null if it is available. */
export function getServiceUnavailableReason({ serverUrl }: Runner): string | null {
  if (!process.env.ACTIONS_RESULTS_URL || !process.env.ACTIONS_RUNTIME_TOKEN)
    return "This runner has no artifact service.";
  const { hostname } = new URL(serverUrl);
  return /^github\.com$|\.(ghe\.com|localhost)$/i.test(hostname)
    ? null
    : "GitHub Enterprise Server has no current artifact service.";
}

/** Returns the artifact's id. `name` must be unique within an attempt of the workflow run. */
export async function uploadDirectoryArtifact(name: string, directory: string): Promise<number> {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name: file }) => join(parentPath, file));
  return (await client.uploadArtifact(name, files, directory, { compressionLevel: 1 })).id ?? 0;
}

/**
 * Reads the artifacts of this workflow run and, with `actions: read`, of the repository's other runs.
 * Excludes those of forks.
 */
export class WorkflowArtifactClient {
  canListOtherRuns = true;
  readonly #token: string;
  readonly #runner: Runner;
  #currentRunListing: Promise<{ id: number; name: string }[]> | undefined;

  constructor(token: string, runner: Runner) {
    this.#token = token;
    this.#runner = runner;
  }

  /** Returns the artifacts called `name`, newest first. */
  async listByName(name: string): Promise<WorkflowArtifact[]> {
    this.#currentRunListing ??= client.listArtifacts().then(({ artifacts }) => artifacts);
    const [currentRunArtifacts, otherRunMatches] = await Promise.all([
      this.#currentRunListing,
      this.#listFromOtherRuns(name),
    ]);
    const currentRunMatches = currentRunArtifacts
      .filter((artifact) => artifact.name === name)
      .map(({ id }) => ({ id, workflowRunId: this.#runner.workflowRunId, isTrusted: true }));
    return [...currentRunMatches, ...otherRunMatches].sort((a, b) => b.id - a.id);
  }

  async downloadArtifact({ id, workflowRunId }: WorkflowArtifact, path: string): Promise<void> {
    const { owner: repositoryOwner, repo: repositoryName } = this.#runner.repositoryName;
    const findBy = { token: this.#token, workflowRunId, repositoryOwner, repositoryName };
    const downloadWithRestApi = (): Promise<unknown> => client.downloadArtifact(id, { path, findBy });
    // The runner's artifact service needs no permission, but may lack the artifacts of an earlier attempt.
    await (workflowRunId === this.#runner.workflowRunId
      ? client.downloadArtifact(id, { path }).catch(downloadWithRestApi)
      : downloadWithRestApi());
  }

  async #listFromOtherRuns(name: string): Promise<WorkflowArtifact[]> {
    if (!this.canListOtherRuns) return [];
    const github = createGitHubClient({ token: this.#token, apiUrl: this.#runner.apiUrl });
    const artifacts = await github
      .paginate(github.rest.actions.listArtifactsForRepo, {
        ...this.#runner.repositoryName,
        name,
        per_page: 100,
      })
      .catch((error: unknown) => {
        if (!isForbiddenError(error)) throw error;
        this.canListOtherRuns = false;
        return [];
      });
    // Anyone who can push to these branches already controls this job. Another branch could forge a journal.
    const trustedBranches = [
      this.#runner.ref.replace(/^refs\/(heads|tags)\//, ""),
      this.#runner.defaultBranch,
    ];
    return artifacts.flatMap(({ id, name: artifactName, expired, workflow_run: run }) =>
      artifactName === name &&
      run?.id &&
      run.id !== this.#runner.workflowRunId &&
      run.repository_id &&
      run.head_repository_id === run.repository_id
        ? { id, workflowRunId: run.id, isTrusted: !expired && trustedBranches.includes(run.head_branch) }
        : [],
    );
  }
}
