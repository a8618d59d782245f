import type { ControllerConfig } from "../../config/formats/controller/controller-schema.ts";
import {
  discoverTasks,
  findDefaultConfig,
  isRunnableConfig,
  isConfigPath,
  parseConfigKind,
} from "../../config/discovery.ts";
import { ConfigDocument } from "../../config/document/config-document.ts";
import { loadPlan } from "../../config/load.ts";
import type { LoadResult, LoadRequest, RepositoryView } from "../../config/load-request.ts";
import type { TaskConfigEntry } from "../../config/task-selection.ts";
import { validateDocument } from "../../config/document/validate-schema.ts";
import {
  toDiagnostic,
  createErrorDiagnostic,
  DiagnosticError,
  type DiagnosticCode,
} from "../../core/diagnostic.ts";
import type { Plan } from "../../core/plan.ts";
import type { Model } from "../../core/role.ts";
import { Mutex } from "../../util/async.ts";
import type { RemoteTreeReader, RemoteTree } from "../../workspace/sources/remote-trees.ts";

/** The operator's settings, from the action's inputs. */
export interface OperatorSettings extends Pick<
  LoadRequest,
  "registry" | "registrySha256" | "grants" | "untrustedDirectories" | "env" | "vault"
> {
  /** `owner/name` */
  repository: string;
  defaultBranch: string;
  /** The config that this step would run. It is reviewed even if it is outside `.loopwright`. */
  config: string;
  /** False if `config` is only the default path. */
  isConfigChosen: boolean;
}

export interface ReviewedConfig extends LoadResult {
  /** The schema-valid ControllerConfig, if the file is one. It can be compared even if `plan` is null. */
  controller: ControllerConfig | null;
}

export function getConfigTaskName({ plan, controller }: ReviewedConfig): string | null {
  return plan?.name ?? controller?.spec.task.spec.taskpack ?? null;
}

const MAX_CONFIGS = 200;

/** Reads the configs of commits as data: nothing is checked out or run, and no link is followed. */
export class ReviewConfigReader {
  readonly #trees: RemoteTreeReader;
  readonly #operator: OperatorSettings;
  readonly #readMutex = new Mutex();

  constructor(trees: RemoteTreeReader, operator: OperatorSettings) {
    this.#trees = trees;
    this.#operator = operator;
  }

  /** Returns each tree's configs by path. The value is null for a path that is not a regular file. */
  async listConfigs(trees: RemoteTree[]): Promise<Map<string, Buffer | null>[]> {
    const isReviewedPath = (path: string): boolean => isConfigPath(path) || path === this.#operator.config;
    const paths = [
      ...new Set(trees.flatMap(({ entries }) => [...entries.keys().filter(isReviewedPath)])),
    ].sort();
    if (paths.length > MAX_CONFIGS) {
      const remedy = "Move the files that are not configs out of `.loopwright`.";
      throw new DiagnosticError(
        "CONFIG_LIMIT",
        `There are ${paths.length} config files, and at most ${MAX_CONFIGS} are read. ${remedy}`,
      );
    }
    await this.#trees.prefetchBlobs(trees, paths);
    return Promise.all(
      trees.map(async (tree) => {
        const configs = new Map<string, Buffer | null>();
        for (const path of paths.filter((configPath) => tree.entries.has(configPath))) {
          const bytes = await this.#trees.readBlob(tree, path, "file");
          if (!bytes || isRunnableConfig(bytes) || path === this.#operator.config) configs.set(path, bytes);
        }
        return configs;
      }),
    );
  }

  /** Loads without expanding variables or reading credentials, so that the report can show every value. */
  async loadUntrustedConfig(tree: RemoteTree, path: string): Promise<ReviewedConfig> {
    const bytes = await this.#trees.readBlob(tree, path, "file");
    const loadResult = await this.#load(tree, path, bytes, { env: {}, isProposed: true });
    const plan = loadResult.plan && toDisplayPlan(loadResult.plan, path, this.#operator.grants);
    return { ...loadResult, plan, controller: bytes && (await parseControllerConfig(bytes)) };
  }

  /** Loads as a run would, but without credentials. `tree` must belong to a commit of the target branch. */
  async loadTrustedConfig(tree: RemoteTree, path: string): Promise<LoadResult> {
    return this.#load(tree, path, await this.#trees.readBlob(tree, path, "file"), {});
  }

  /** Returns the step's own config, or else the config that an unnamed run takes in `tree`. */
  async getDefaultConfigPath(tree: RemoteTree): Promise<string> {
    const { config, isConfigChosen } = this.#operator;
    if (isConfigChosen) return config;
    const view = this.createRepositoryView(tree);
    const readFile: RepositoryView["readFile"] = (path) => view.readFile(path);
    const listTasks = (): Promise<TaskConfigEntry[]> => discoverTasks([...tree.entries.keys()], readFile);
    return (await findDefaultConfig(readFile, listTasks, "Name one in the input `config`.")) ?? config;
  }

  createRepositoryView(tree: RemoteTree): RepositoryView {
    const { repository, defaultBranch } = this.#operator;
    // Reads are serialized, since each may fetch into the same repository.
    const read = (path: string, kind: "file" | "link"): Promise<Buffer | null> =>
      this.#readMutex.runExclusive(() => this.#trees.readBlob(tree, path, kind));
    return {
      getName: () => Promise.resolve(repository),
      getDefaultBranch: () => Promise.resolve(defaultBranch),
      defaultBaseRevision: null,
      readFile: (path) => read(path, "file"),
      readLink: async (path) => (await read(path, "link"))?.toString() ?? null,
      listFiles: () => Promise.resolve([...tree.entries.keys()]),
    };
  }

  async #load(
    tree: RemoteTree,
    file: string,
    bytes: Buffer | null,
    overrides: Partial<LoadRequest>,
  ): Promise<LoadResult> {
    const { repository, config } = this.#operator;
    const createErrorResult = (code: DiagnosticCode, message: string): LoadResult => ({
      plan: null,
      diagnostics: [createErrorDiagnostic(code, message, { file })],
    });
    if (!bytes)
      return createErrorResult(
        "CONFIG_SYNTAX",
        "This is a link or a submodule, which is never followed. Commit the file itself.",
      );

    // The registry applies to the step's own config and to ControllerConfigs. Other tasks have their own
    // workflows.
    const isManaged = file === config || parseConfigKind(bytes) === "ControllerConfig";
    const loadResult = await loadPlan({
      ...this.#operator,
      ...(!isManaged && { registry: null, registrySha256: "" }),
      config: { name: file, bytes, repositoryPath: file, directory: null },
      repository: this.createRepositoryView(tree),
      credentials: "skipped",
      publishes: true,
      ...overrides,
    }).catch((error: unknown): LoadResult => {
      const { code, message } = toDiagnostic(error);
      if (code === "CANCELLED" || code === "CHECKOUT_FAILED") throw error;
      return createErrorResult(code, message);
    });
    const targetRepository = loadResult.plan?.target.repository ?? repository;
    if (targetRepository.toLowerCase() === repository.toLowerCase() || targetRepository.includes("${"))
      return loadResult;
    return createErrorResult(
      "TARGET_MISMATCH",
      `The task is for ${targetRepository}, but this is ${repository}. Correct \`target.repository\`.`,
    );
  }
}

function toDisplayPlan(plan: Plan, path: string, { baseUrl }: OperatorSettings["grants"]): Plan {
  // The report is public, and the host in `baseUrl` may be private.
  const maskBaseUrl = (model: Model): Model =>
    baseUrl === null ? model : { ...model, baseUrl: "the workflow's base-url" };
  const roles = plan.roles.map((role) => ({
    ...role,
    model: maskBaseUrl(role.model),
    fallbacks: role.fallbacks.map(maskBaseUrl),
  }));
  // A config's own path is always protected, so moving the file must not appear as a removed protection.
  return {
    ...plan,
    roles,
    scope: { ...plan.scope, protected: plan.scope.protected.filter((pattern) => pattern !== path) },
  };
}

async function parseControllerConfig(bytes: Buffer): Promise<ControllerConfig | null> {
  const document = ConfigDocument.parse<ControllerConfig>("", bytes, []);
  if (document?.getValue("/kind") !== "ControllerConfig") return null;
  const { validators } = await import("../../config/formats/controller/validators.ts");
  validateDocument(document, validators.getValidator("ControllerConfig"));
  return document.isSubtreeValid("") ? document.data : null;
}
