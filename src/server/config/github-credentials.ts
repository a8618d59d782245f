import { readFileSync } from "node:fs";
import { readEnvSecret } from "../../config/resolve/secrets.ts";
import { createErrorDiagnostic, getErrorMessage, type Diagnostic } from "../../core/diagnostic.ts";
import { parsePrivateKey } from "../../github/app-key.ts";
import { CredentialState } from "../../github/credential-state.ts";
import type { GitHubCredentials } from "../../github/credentials.ts";

const PRIVATE_KEY_VARIABLE = "GITHUB_APP_PRIVATE_KEY";
const PRIVATE_KEY_FILE_VARIABLE = "GITHUB_APP_PRIVATE_KEY_FILE";

/**
 * Returns the endpoint's credentials, or null after adding errors to `diagnostics`. An empty variable counts as
 * unset.
 */
export function readGitHubCredentials(
  env: NodeJS.ProcessEnv,
  diagnostics: Diagnostic[],
): GitHubCredentials | null {
  const apiUrl = env.GITHUB_API_URL || "https://api.github.com";
  const isUrl = /^https?:$/.test(URL.parse(apiUrl)?.protocol ?? "");
  const credential = readTokenOrApp(env);
  if (typeof credential === "string") diagnostics.push(createErrorDiagnostic("CLI_USAGE", credential));
  if (!isUrl)
    diagnostics.push(
      createErrorDiagnostic("CLI_USAGE", "GITHUB_API_URL is not a URL. Use the form https://HOST/api/v3."),
    );
  return isUrl && typeof credential !== "string"
    ? { apiUrl, credential, state: new CredentialState() }
    : null;
}

/** Returns the credential, or an error message. */
function readTokenOrApp(env: NodeJS.ProcessEnv): GitHubCredentials["credential"] | string {
  const token = readEnvSecret(env, "GITHUB_TOKEN");
  const appId = readEnvSecret(env, "GITHUB_APP_ID");
  const key = readEnvSecret(env, PRIVATE_KEY_VARIABLE);
  const file = readEnvSecret(env, PRIVATE_KEY_FILE_VARIABLE);
  if (token)
    return appId || key || file ? "Both GITHUB_TOKEN and a GitHub App are set. Unset one." : { token };
  if (key && file) return `Both ${PRIVATE_KEY_VARIABLE} and ${PRIVATE_KEY_FILE_VARIABLE} are set. Unset one.`;
  if (!appId || !(key || file))
    return `Set GITHUB_TOKEN, or both GITHUB_APP_ID and ${PRIVATE_KEY_VARIABLE} (or ${PRIVATE_KEY_FILE_VARIABLE}).`;
  try {
    const privateKey = parsePrivateKey(file ? readFileSync(file, "utf8") : key);
    if (privateKey) return { appId, privateKey };
    return `${file ? PRIVATE_KEY_FILE_VARIABLE : PRIVATE_KEY_VARIABLE} does not provide a private key. Provide the full contents of the App's .pem file.`;
  } catch (error) {
    // The code is preferred to the message, which repeats the path: the variable may contain the key itself by
    // mistake.
    const cause = (error as NodeJS.ErrnoException).code ?? getErrorMessage(error);
    return `The file that ${PRIVATE_KEY_FILE_VARIABLE} names cannot be read (${cause}). Give the path of the App's .pem file.`;
  }
}
