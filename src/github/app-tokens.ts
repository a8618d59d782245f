import { createAppAuth } from "@octokit/auth-app";
import { DiagnosticError, getErrorMessage } from "../core/diagnostic.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { GitHubApp } from "./app-key.ts";
import { createRepositoryClient } from "./client.ts";
import type { CredentialState, InstallationToken } from "./credential-state.ts";
import { getHttpStatus } from "./errors.ts";

export interface TokenRequest {
  apiUrl: string;
  repository: string;
  permissions: Record<string, "read" | "write">;
  state: CredentialState;
  vault: CredentialVault;
  signal?: AbortSignal;
}

/** A token expires after an hour. The margin keeps it valid for a caller that does not renew it. */
const RENEWAL_MARGIN_MS = 20 * 60_000;

/**
 * Returns a token of `app`, other than `rejectedToken`, that is limited to `request.repository` and
 * `request.permissions`. Registers it in `request.vault`, even if it was cached for another request.
 */
export async function getInstallationToken(
  app: GitHubApp,
  request: TokenRequest,
  rejectedToken?: string,
): Promise<string> {
  const { apiUrl, repository, permissions, state, vault } = request;
  const key = JSON.stringify([apiUrl, repository.toLowerCase(), Object.entries(permissions).sort()]);
  const token = await state.getOrCreateToken(key, () => createInstallationToken(app, request), rejectedToken);
  vault.registerSecret(token);
  return token;
}

async function createInstallationToken(
  app: GitHubApp,
  { apiUrl, repository, permissions, state, vault, signal }: TokenRequest,
): Promise<InstallationToken> {
  const jwt = await signJwt(app);
  vault.registerSecret(jwt);
  const { api, name } = createRepositoryClient(repository, {
    token: jwt,
    apiUrl,
    signal,
    backoff: state.appBackoff,
  });
  try {
    const installation = await api.apps.getRepoInstallation(name);
    const parameters = { installation_id: installation.data.id, repositories: [name.repo], permissions };
    const { token, expires_at } = (await api.apps.createInstallationAccessToken(parameters)).data;
    return { token, renewAt: Date.parse(expires_at) - RENEWAL_MARGIN_MS };
  } catch (error) {
    const required = Object.entries(permissions).map(
      ([scope, level]) => `${scope.replace("_", "-")}: ${level}`,
    );
    const reasonsByStatus: Partial<Record<number, string>> = {
      401: "GitHub does not accept the App's key. Check its id and private key, and this machine's clock.",
      404: `The GitHub App is not installed on ${repository}. Install it there.`,
      422: `The GitHub App lacks a permission on ${repository}. Grant it \`${required.join("`, `")}\`.`,
    };
    const reason = reasonsByStatus[getHttpStatus(error) ?? 0];
    throw reason ? new DiagnosticError("PUBLICATION_REFUSED", reason) : error;
  }
}

/** A valid PEM key of another type than RSA fails here. That is a configuration error, not an internal one. */
async function signJwt(app: GitHubApp): Promise<string> {
  try {
    return (await createAppAuth({ ...app })({ type: "app" })).token;
  } catch (error) {
    throw new DiagnosticError(
      "PUBLICATION_REFUSED",
      `The GitHub App's private key cannot sign a JWT (${getErrorMessage(error)}). Use the RSA key that GitHub generated.`,
    );
  }
}
