import { DiagnosticError } from "../core/diagnostic.ts";
import { parsePrivateKey } from "./app-key.ts";
import { CredentialState } from "./credential-state.ts";
import type { GitHubCredentials } from "./credentials.ts";
import type { CredentialVault } from "../vault/vault.ts";

export interface GitHubCredentialSettings {
  apiUrl: string;
  token: string;
  appId: string;
  appPrivateKey: string;
}

/** Returns the credential for publishing and commenting, preferring the App. Registers every secret in `vault`. */
export function resolveGitHubCredentials(
  { apiUrl, token, appId, appPrivateKey }: GitHubCredentialSettings,
  vault: CredentialVault,
): GitHubCredentials | null {
  const privateKey = parsePrivateKey(appPrivateKey);
  for (const secret of [token, privateKey ?? appPrivateKey]) vault.registerSecret(secret);
  const state = new CredentialState();
  if (!appId && !appPrivateKey) return token ? { apiUrl, credential: { token }, state } : null;
  if (!privateKey) {
    throw new DiagnosticError(
      "CONFIG_CREDENTIAL_INVALID",
      "The GitHub App's private key is missing or invalid. Provide the full contents of the App's .pem file.",
    );
  }
  if (!appId)
    throw new DiagnosticError(
      "CONFIG_CREDENTIAL_INVALID",
      "The GitHub App has a private key but no id. Provide both.",
    );
  return { apiUrl, credential: { appId, privateKey }, state };
}
