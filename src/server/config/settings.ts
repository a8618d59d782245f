import { validateSecret } from "../../config/resolve/secrets.ts";
import type { EndpointLimits } from "../../config/formats/endpoint/schema.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { validateGlob } from "../../util/glob.ts";
import { validateBranchPrefix, validateBranchName, REPOSITORY_PATTERN } from "../../util/git-refs.ts";
import type { GitHubCredentials } from "../../github/credentials.ts";
import type { PublisherPolicy } from "../../publish/github/policy.ts";
import { CredentialVault } from "../../vault/vault.ts";

export interface EndpointSigningKey {
  name: string;
  /** Has two elements during a rotation. */
  secrets: string[];
  bearerToken: string | null;
  policy: PublisherPolicy;
}

export interface ServerSettings {
  github: GitHubCredentials;
  keys: EndpointSigningKey[];
  limits: EndpointLimits;
}

/** `settings` is null if any diagnostic is an error. */
export interface ServerSettingsResult {
  settings: ServerSettings | null;
  diagnostics: Diagnostic[];
}

/**
 * For each list of a policy, returns the error message for an item, or null. Used for both flags and the config
 * file.
 */
export const POLICY_ITEM_VALIDATORS = {
  repositories: (name: string): string | null =>
    REPOSITORY_PATTERN.test(name)
      ? null
      : "Give one repository as owner/name, with no URL, `.git` or wildcard.",
  targetBranches: validateBranchName,
  headBranchPrefixes: validateBranchPrefix,
  protected: validateGlob,
};

/** Returns the error message for `secret`, which was read from `origin`, or null. A run applies the same rules. */
export function validateEndpointSecret(origin: string, secret: string): string | null {
  if (secret === "")
    return `${origin} is not set, or is empty. Set it to the secret that the runs use, generated with \`openssl rand -hex 32\`.`;
  return validateSecret(origin, secret, "required")?.message ?? null;
}

/**
 * Creates a vault with the secrets of `keys` and `credential`. Each request gets its own, so that tokens do not
 * accumulate.
 */
export function createServerVault(
  { credential }: GitHubCredentials,
  keys: EndpointSigningKey[],
): CredentialVault {
  const vault = new CredentialVault();
  for (const secret of keys.flatMap(({ secrets, bearerToken }) => [...secrets, bearerToken ?? ""]))
    vault.registerSecret(secret);
  vault.registerSecret("token" in credential ? credential.token : credential.privateKey);
  return vault;
}
