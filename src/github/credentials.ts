import type { CredentialVault } from "../vault/vault.ts";
import type { GitHubApp } from "./app-key.ts";
import { getInstallationToken } from "./app-tokens.ts";
import { createRepositoryClient, type RepositoryClient, type TokenSource } from "./client.ts";
import type { CredentialState } from "./credential-state.ts";

export interface GitHubCredentials {
  apiUrl: string;
  credential: { token: string } | GitHubApp;
  /** Shared by all users of `credential`. */
  state: CredentialState;
  /** Aborts the calls in progress. */
  signal?: AbortSignal;
}

export interface TokenScope {
  repository: string;
  /** The permissions that an App's token is limited to. */
  permissions: Record<string, "read" | "write">;
  vault: CredentialVault;
}

export async function getGitHubToken(credentials: GitHubCredentials, scope: TokenScope): Promise<string> {
  const source = getTokenSource(credentials, scope);
  return typeof source === "string" ? source : source();
}

/** @param deadline Epoch milliseconds, after which the client starts no write. */
export async function createScopedRepositoryClient(
  credentials: GitHubCredentials,
  scope: TokenScope,
  deadline?: number,
): Promise<RepositoryClient> {
  const { apiUrl, credential, state, signal } = credentials;
  // An App that is not installed fails here, and not in an arbitrary later call.
  await getGitHubToken(credentials, scope);
  // An App has a separate rate limit for each account that installed it.
  const account = "token" in credential ? "" : scope.repository.toLowerCase().replace(/\/.*/, "");
  return createRepositoryClient(scope.repository, {
    apiUrl,
    token: getTokenSource(credentials, scope),
    deadline,
    signal,
    backoff: state.getBackoff(account),
  });
}

function getTokenSource(
  { apiUrl, credential, state, signal }: GitHubCredentials,
  scope: TokenScope,
): string | TokenSource {
  if ("token" in credential) return credential.token;
  return (rejectedToken) =>
    getInstallationToken(credential, { apiUrl, state, signal, ...scope }, rejectedToken);
}
