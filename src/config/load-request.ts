import type { Diagnostic } from "../core/diagnostic.ts";
import type { LoopOutline } from "../core/loop-outline.ts";
import type { Plan } from "../core/plan.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { ConfigFile } from "./document/config-file.ts";

export interface LoadRequest {
  config: ConfigFile;
  repository: RepositoryView;
  registry: { path: string } | { secret: string } | null;
  /** One or more pins, separated by commas or whitespace. */
  registrySha256: string;
  /** Directories that must not contain the registry, in addition to the config's directory. */
  untrustedDirectories: string[];
  env: NodeJS.ProcessEnv;
  /** Receives the credentials that loading resolves. */
  vault: CredentialVault;
  /**
   * `checked` accepts a short placeholder with a warning, `no_model` does not require a model's API key, and
   * `skipped` reads no credentials.
   */
  credentials: "required" | "no_model" | "checked" | "skipped";
  /** If false, the Plan has no publication and needs no publishing credential. */
  publishes: boolean;
  grants: Grants;
  /** True for a config in a pull request: no variable is expanded, and with no registry it is validated alone. */
  isProposed?: boolean;
  /** True if containers will run on the last commit although no credential is required. */
  isVerifying?: boolean;
}

/** What the operator allows through inputs or flags, for any config format. */
export interface Grants {
  baseUrl: string | null;
  allowNetwork: boolean;
  mounts: string[];
  /**
   * Environment variables that a config may name. For a model's API key an entry is `NAME=provider`, or
   * `NAME` if there is a base URL. For a command provider it is `NAME`.
   */
  allowEnv: string[];
  /** Environment variables that are passed to setup on the base commit. */
  setupEnv: string[];
  /** A signed endpoint for a Taskpack to publish through. */
  publisherUrl: string | null;
}

/** Read access to the config's repository, at the revision from which the config was read. */
export interface RepositoryView {
  /** Returns `owner/name`, or null if unknown. */
  getName(): Promise<string | null>;
  getDefaultBranch(): Promise<string>;
  /** The base revision if the config specifies none. Null means the target branch. */
  defaultBaseRevision: string | null;
  /** Returns null if `path` is not a regular file. */
  readFile(path: string): Promise<Buffer | null>;
  /** Returns null if `path` is not a symlink. */
  readLink(path: string): Promise<string | null>;
  /** Returns null if no repository is available. */
  listFiles(): Promise<string[] | null>;
  /**
   * Lists the files at or under `paths` that differ from the last commit, excluding those that git ignores.
   * Defined only if files are read from disk.
   */
  listUncommittedFiles?: (paths: string[]) => Promise<UncommittedFile[]>;
}

export interface UncommittedFile {
  path: string;
  /** True if the file does not exist in the last commit. */
  isNew: boolean;
}

export interface LoadResult {
  /** Null if there is an error, or if the references of a proposed config could not be checked. */
  plan: Plan | null;
  diagnostics: Diagnostic[];
  /** The workflow events that must not run the task. */
  disabledEvents?: string[];
  /** Set for a well-formed loop file, even if it violates rules. `buildOutline` returns null if it has a cycle. */
  loop?: { name: string; buildOutline(): LoopOutline | null };
}
