import { SYMLINK_MODE } from "../../core/candidate.ts";
import { runHostTool, type HostToolResult, type HostToolOptions } from "../../sandbox/host-tool.ts";

export interface GitOptions extends HostToolOptions {
  /** A directory whose files git may read or write. It is never searched for a repository. */
  workTree?: string;
  indexFile?: string;
  config?: Record<string, string>;
}

/** Disables the user and system config, which could define filters and hooks, or convert a file's bytes. */
const ISOLATED_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
};

/** One record of `git ls-tree`. */
export interface TreeListingEntry {
  path: string;
  mode: string;
  type: "blob" | "tree" | "commit";
  id: string;
  /** The byte count of a blob if `includesSizes` was set, and otherwise NaN. */
  size: number;
}

export interface TreeListingOptions {
  /** Literal paths to which the listing is limited. Empty lists the whole tree. */
  paths?: readonly string[];
  isRecursive?: boolean;
  includesSizes?: boolean;
}

/** Runs git on a repository that this process created. */
export class Git {
  readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  static async init(directory: string): Promise<Git> {
    const git = new Git(directory);
    // GitHub uses SHA-1 ids, and `HEAD` and `config` are written directly as files. Git 3 has other defaults.
    const env = { ...ISOLATED_ENV, GIT_DEFAULT_HASH: "sha1", GIT_DEFAULT_REF_FORMAT: "files" };
    await git.run(["init", "--quiet", "--template=", "--bare", "--initial-branch=main"], { env });
    return git;
  }

  run(
    args: string[],
    { workTree, indexFile, config = {}, ...options }: GitOptions = {},
  ): Promise<HostToolResult> {
    const settings = Object.entries({ "core.hooksPath": "/dev/null", "core.fsmonitor": "false", ...config });
    const env: NodeJS.ProcessEnv = {
      ...(options.env ?? ISOLATED_ENV),
      LC_ALL: "C",
      GIT_DIR: this.directory,
      GIT_WORK_TREE: workTree,
      GIT_INDEX_FILE: indexFile,
      // In the environment and not in arguments, where other users could read a token.
      GIT_CONFIG_COUNT: String(settings.length),
    };
    for (const [index, [key, value]] of settings.entries()) {
      env[`GIT_CONFIG_KEY_${index}`] = key;
      env[`GIT_CONFIG_VALUE_${index}`] = value;
    }
    return runHostTool("git", workTree ? ["-C", workTree, ...args] : args, { ...options, env });
  }

  async runForText(args: string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().trimEnd();
  }

  async checkOut(commit: string, workTree: string, signal: AbortSignal): Promise<void> {
    await this.run(["read-tree", "--reset", "-u", commit], {
      workTree,
      // `IndexFile` cannot read version 4.
      config: { "checkout.workers": "0", "index.version": "2" },
      signal,
    });
  }

  /** Returns the content of a regular file or the target of a symlink, or null if `path` in `tree` is not of that `kind`. */
  async readBlob(tree: string, path: string, kind: "file" | "link"): Promise<Buffer | null> {
    const [entry] = await this.listTree(tree, { paths: [path] });
    return entry?.type === "blob" &&
      entry.path === path &&
      (entry.mode === SYMLINK_MODE) === (kind === "link")
      ? (await this.run(["cat-file", "blob", entry.id])).stdout
      : null;
  }

  /** Lists the entries of `tree`, which may also be a commit. */
  async listTree(
    tree: string,
    { paths = [], isRecursive = false, includesSizes = false }: TreeListingOptions,
  ): Promise<TreeListingEntry[]> {
    const flags = ["--full-tree", "-z", ...(isRecursive ? ["-r"] : []), ...(includesSizes ? ["--long"] : [])];
    const records = await this.runForFields([
      "--literal-pathspecs",
      "ls-tree",
      ...flags,
      tree,
      "--",
      ...paths,
    ]);
    return records.map(parseTreeRecord);
  }

  /** Returns the path of every file in `tree`, which may also be a commit. */
  listFilePaths(tree: string): Promise<string[]> {
    return this.runForFields(buildListFilePathsArgs(tree));
  }

  /** Lists the entries of `indexFile`, or by default of the repository's own index. */
  async listIndex(indexFile?: string): Promise<Pick<TreeListingEntry, "path" | "mode" | "id">[]> {
    return (await this.runForFields(["ls-files", "--stage", "-z"], { indexFile })).map((record) => {
      const { columns, path } = splitRecord(record);
      const [mode = "", id = ""] = columns;
      return { path, mode, id };
    });
  }

  /** Returns the NUL-terminated fields of stdout. `args` must include `-z`. */
  async runForFields(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.run(args, options)).stdout.toString().split("\0").slice(0, -1);
  }
}

/** Returns the git arguments that print the path of every file in `tree`, each terminated by NUL. */
export function buildListFilePathsArgs(tree: string): string[] {
  return ["ls-tree", "-r", "-z", "--name-only", tree];
}

function parseTreeRecord(record: string): TreeListingEntry {
  const { columns, path } = splitRecord(record);
  const [mode = "", type, id = "", size] = columns;
  return { path, mode, type: type as TreeListingEntry["type"], id, size: Number(size) };
}

/** Splits a record of `ls-tree` or `ls-files --stage`: columns padded with spaces, a tab, and the path. */
function splitRecord(record: string): { columns: string[]; path: string } {
  const tabIndex = record.indexOf("\t");
  return { columns: record.slice(0, tabIndex).split(/ +/), path: record.slice(tabIndex + 1) };
}

export function joinNulTerminated(fields: readonly string[]): string {
  return fields.map((field) => `${field}\0`).join("");
}
