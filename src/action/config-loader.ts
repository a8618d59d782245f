import { discoverTasks, findDefaultConfig, parseTaskEntry } from "../config/discovery.ts";
import { loadPlan } from "../config/load.ts";
import { formatSuggestion } from "../config/document/suggestions.ts";
import { getDefaultConfigPath } from "../config/paths.ts";
import type { LoadResult, LoadRequest, RepositoryView } from "../config/load-request.ts";
import type { TaskConfigEntry } from "../config/task-selection.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import { RepositoryClone } from "../workspace/clone.ts";
import { createRemoteSource } from "../workspace/sources/remote.ts";
import type { RepositorySource } from "../workspace/sources/source.ts";
import type { ActionContext } from "./context.ts";

/** Loads the repository's configs from one commit. */
export class CommitConfigLoader {
  readonly clone: RepositoryClone;
  /** Resolves when the first read has spawned `git fetch`. */
  readonly fetchStarted: Promise<void>;
  readonly #context: ActionContext;
  readonly #view: RepositoryView;
  #tasks: Promise<TaskConfigEntry[]> | undefined;

  private constructor(
    context: ActionContext,
    clone: RepositoryClone,
    source: RepositorySource,
    commit: string,
    fetchStarted: Promise<void>,
  ) {
    const { runner } = context;
    this.clone = clone;
    this.fetchStarted = fetchStarted;
    this.#context = context;
    this.#view = {
      getName: (): Promise<string> => Promise.resolve(runner.repository),
      getDefaultBranch: async (): Promise<string> => runner.defaultBranch ?? source.getDefaultBranch(),
      defaultBaseRevision: null,
      readFile: (path): Promise<Buffer | null> => clone.readBlob(commit, path, "file"),
      readLink: async (path): Promise<string | null> =>
        (await clone.readBlob(commit, path, "link"))?.toString() ?? null,
      listFiles: (): Promise<string[]> => clone.listFiles(commit),
    };
  }

  static async openAtCommit(commit: string, context: ActionContext): Promise<CommitConfigLoader> {
    const { runner, inputs, scratch, cancellation } = context;
    const { token } = inputs;
    const remote = createRemoteSource({
      url: runner.repositoryUrl,
      token,
      head: commit,
      scratch,
      env: process.env,
      signal: cancellation.signal,
    });
    const fetchStarted: PromiseWithResolvers<void> = Promise.withResolvers();
    const source: RepositorySource = {
      ...remote,
      fetchCommit: (...args) => {
        const pendingFetch = remote.fetchCommit(...args);
        fetchStarted.resolve();
        return pendingFetch;
      },
    };
    const clone = await RepositoryClone.create(scratch, source);
    return new CommitConfigLoader(context, clone, source, commit, fetchStarted.promise);
  }

  /** Returns the config that the inputs specify, or else every Taskpack and loop file. */
  listTasks(): Promise<TaskConfigEntry[]> {
    return (this.#tasks ??= this.#discoverTasks());
  }

  async #discoverTasks(): Promise<TaskConfigEntry[]> {
    const { isConfigChosen, config } = this.#context.inputs;
    const view = this.#view;
    if (isConfigChosen)
      return [(await parseTaskEntry(config, (await view.readFile(config)) ?? Buffer.alloc(0))).task];
    const tasks = await discoverTasks((await view.listFiles()) ?? [], (path) => view.readFile(path));
    // If a managed repository has neither a registry nor a pin, report that error instead of "no task".
    const managedPath = getDefaultConfigPath(true);
    const bytes = tasks.length === 0 && (await view.readFile(managedPath));
    return bytes ? [(await parseTaskEntry(managedPath, bytes)).task] : tasks;
  }

  /** Returns the input `config`, or else the config that an unnamed run takes, as in the CLI. */
  async getDefaultConfigPath(): Promise<string> {
    const { isConfigChosen, config } = this.#context.inputs;
    if (isConfigChosen) return config;
    const remedy = "Name one in the input `task` or `config`.";
    return (
      (await findDefaultConfig(
        (path) => this.#view.readFile(path),
        () => this.listTasks(),
        remedy,
      )) ?? config
    );
  }

  async getTaskConfigPath(task: string): Promise<string> {
    const tasks = await this.listTasks();
    const config = tasks.find(({ name }) => name === task)?.config;
    if (config) return config;
    throw new DiagnosticError(
      "CLI_USAGE",
      `There is no task "${task}". ${formatSuggestion(
        task,
        tasks.map(({ name }) => name),
      )}`,
    );
  }

  async loadConfig(file: string, credentials: LoadRequest["credentials"]): Promise<LoadResult> {
    const { runner, inputs, log } = this.#context;
    const bytes = await this.#view.readFile(file);
    if (!bytes) {
      const message = `The workflow's commit, or a pull request's base, has no file ${file}. Commit the config, or name it in the input \`config\`.`;
      throw new DiagnosticError("CONFIG_SYNTAX", message, { file });
    }
    const loadResult = await loadPlan({
      ...inputs,
      vault: log.vault,
      credentials,
      repository: this.#view,
      env: process.env,
      config: { name: file, bytes, repositoryPath: file, directory: null },
      untrustedDirectories: [process.cwd(), runner.workspace],
    });
    const targetRepository = loadResult.plan?.target.repository;
    if (targetRepository === undefined || targetRepository.toLowerCase() === runner.repository.toLowerCase())
      return loadResult;
    throw new DiagnosticError(
      "TARGET_MISMATCH",
      `The task is for ${targetRepository}, but this is ${runner.repository}. Correct \`target.repository\`.`,
      { file },
    );
  }
}
