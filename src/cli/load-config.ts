import { existsSync } from "node:fs";
import { lstat, readdir, readFile, readlink, realpath } from "node:fs/promises";
import { join, relative } from "node:path";
import { discoverTasks, findDefaultConfig } from "../config/discovery.ts";
import { isInsideDirectory, readConfigFile } from "../config/document/config-file.ts";
import { loadPlan } from "../config/load.ts";
import { CONFIG_DIRECTORY, getDefaultConfigPath, LOOP_PATHS, UNMANAGED_PATHS } from "../config/paths.ts";
import type { LoadResult, LoadRequest, RepositoryView } from "../config/load-request.ts";
import { hasIssueTrigger, type TaskConfigEntry } from "../config/task-selection.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import { createLocalSource, findRepositoryRoot, type LocalSource } from "../workspace/sources/local.ts";
import type { Terminal } from "./terminal.ts";

export interface CliConfigOptions {
  config?: string;
  registry?: string;
  registrySha256?: string;
  repo?: string;
  baseUrl?: string;
  allowNetwork?: boolean;
  allowEnv?: string[];
  setupEnv?: string[];
  mount?: string[];
  publisherUrl?: string;
  publish?: boolean;
  /** The commit that `verify` checks. */
  head?: string;
}

/** Compiles the config that `options` select to a Plan. */
export async function loadCliConfig(
  options: CliConfigOptions,
  credentials: LoadRequest["credentials"],
  terminal: Terminal,
): Promise<LoadResult> {
  const root = await resolveOptionalRepositoryRoot(options.repo);
  const path = await resolveCliConfigPath(options, root);
  return loadPlan({
    ...buildLoadRequest(options, root, credentials, terminal),
    config: await readConfigFile(path, root),
  });
}

function isManagedRun({ registry, registrySha256 }: CliConfigOptions): boolean {
  return registry !== undefined || Boolean(registrySha256);
}

/** Returns `options.config`, or else the config that an unnamed run takes, relative to the working directory. */
export async function resolveCliConfigPath(options: CliConfigOptions, root: string | null): Promise<string> {
  if (options.config !== undefined) return options.config;
  if (isManagedRun(options)) return resolveDefaultConfigPath(root, [getDefaultConfigPath(true)]);
  const path = await findDefaultConfig(
    (configPath) => readLocalFile(root, configPath),
    () => listLocalTasks(root),
    "Name one with --config.",
  );
  return resolveDefaultConfigPath(root, path === null ? UNMANAGED_PATHS : [path]);
}

/**
 * Lists the tasks that a run may take, each with its path relative to the working directory.
 * Empty if `options` select one config.
 */
export async function listCandidateTasks(
  options: CliConfigOptions,
  root: string | null,
): Promise<TaskConfigEntry[]> {
  if (options.config !== undefined || isManagedRun(options)) return [];
  return (await listLocalTasks(root)).map((task) => ({
    ...task,
    config: relative(".", join(root ?? ".", task.config)),
  }));
}

/** Lists the tasks in the working tree, committed or not. */
export async function listLocalTasks(root: string | null): Promise<TaskConfigEntry[]> {
  const names = await readdir(join(root ?? ".", CONFIG_DIRECTORY), { recursive: true }).catch(() => []);
  const paths = names.toSorted().map((name) => `${CONFIG_DIRECTORY}/${name}`);
  return discoverTasks(paths, (path) => readLocalFile(root, path));
}

function readLocalFile(root: string | null, path: string): Promise<Buffer | null> {
  return readFile(join(root ?? ".", path)).catch(() => null);
}

export function buildLoadRequest(
  options: CliConfigOptions,
  root: string | null,
  credentials: LoadRequest["credentials"],
  { vault }: Terminal,
): Omit<LoadRequest, "config"> {
  const {
    baseUrl = null,
    allowNetwork = false,
    allowEnv = [],
    setupEnv = [],
    mount: mounts = [],
    publisherUrl = null,
  } = options;
  return {
    repository: createLocalRepositoryView(root),
    registry: options.registry === undefined ? null : { path: options.registry },
    registrySha256: options.registrySha256 ?? "",
    untrustedDirectories: root ? [process.cwd(), root] : [process.cwd()],
    env: process.env,
    vault,
    credentials,
    publishes: options.publish ?? true,
    grants: { baseUrl, allowNetwork, allowEnv, setupEnv, mounts, publisherUrl },
    isVerifying: options.head === "HEAD",
  };
}

/** Returns the first of `paths` that exists under `root`, relative to the working directory. */
export function resolveDefaultConfigPath(root: string | null, paths: readonly string[]): string {
  const candidates = paths.map((path) => relative(".", join(root ?? ".", path)));
  const existingPath = candidates.find((path) => existsSync(path));
  if (existingPath !== undefined) return existingPath;
  const flag = paths[0] === getDefaultConfigPath(true) ? " --managed" : paths === LOOP_PATHS ? " --loop" : "";
  throw new DiagnosticError(
    "CLI_USAGE",
    `There is no ${candidates[0] ?? ""}. Write one with \`loopwright init${flag}\`, or name a file with --config.`,
  );
}

/**
 * Returns null outside a repository if `repo` is undefined. Throws if `repo` is given and is not in a
 * repository.
 */
export function resolveOptionalRepositoryRoot(repo: string | undefined): Promise<string | null> {
  return findRepositoryRoot(repo ?? ".", process.env).catch((error: unknown) => {
    if (repo === undefined) return null;
    throw error;
  });
}

/**
 * Creates a view of the working tree: the files that a config references are read from disk, like the config.
 */
export function createLocalRepositoryView(root: string | null): RepositoryView {
  const source = root === null ? null : createLocalSource(root, process.env, new AbortController().signal);
  const directory = root ?? process.cwd();
  let listing: Promise<string[]> | undefined;
  const readRegularFile = async (path: string): Promise<Buffer | null> => {
    const file = join(directory, path);
    // A symlink would let a config put any file of the host into a prompt.
    return (await lstat(file)).isFile() &&
      isInsideDirectory(directory, await realpath(file)) &&
      !path.startsWith(".git/")
      ? readFile(file)
      : null;
  };
  return {
    getName: async () => process.env.GITHUB_REPOSITORY || (source && getGitHubRepositoryName(source)),
    getDefaultBranch: async () => (await source?.getDefaultBranch()) ?? "main",
    defaultBaseRevision: "HEAD",
    readFile: (path) => readRegularFile(path).catch(() => null),
    readLink: (path) => readlink(join(directory, path)).catch(() => null),
    listFiles: async () => (await (listing ??= source?.listFiles())) ?? null,
    listUncommittedFiles: source?.listUncommitted.bind(source),
  };
}

/**
 * Returns null if the origin is another host, whose token must not be sent to github.com. A host name without
 * a dot is an SSH alias, which may refer to github.com.
 */
async function getGitHubRepositoryName(source: LocalSource): Promise<string | null> {
  const origin = await source.getOrigin();
  return origin && (process.env.GITHUB_API_URL || /(^|\.)github\.com(-|$)|^[^.]+$/i.test(origin.host))
    ? origin.name
    : null;
}

export async function hasDefaultConfig(): Promise<boolean> {
  const root = await resolveOptionalRepositoryRoot(undefined);
  return (
    existsSync(join(root ?? ".", getDefaultConfigPath(false))) ||
    (await listLocalTasks(root)).some(hasIssueTrigger)
  );
}
