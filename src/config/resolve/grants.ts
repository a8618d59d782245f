import { isAbsolute, resolve } from "node:path";
import { createErrorDiagnostic, createWarningDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import type { Plan, SignedEndpoint } from "../../core/plan.ts";
import { AUTH_TOKEN_ENV_NAME, SIGNING_SECRET_ENV_NAME } from "../../core/env-names.ts";
import { getSetupCredentialRef, type CredentialConsumer } from "../../vault/vault.ts";
import type { LoadRequest } from "../load-request.ts";
import { readEnvSecret, validateSecret } from "./secrets.ts";
import { validateEndpointUrl } from "../schema/url.ts";

export function getGrantedEndpoint({
  grants: { publisherUrl: url },
  env,
}: LoadRequest): SignedEndpoint | null {
  if (url === null) return null;
  return {
    id: "publisher",
    url,
    signingCredentialRef: SIGNING_SECRET_ENV_NAME,
    authCredentialRef: env[AUTH_TOKEN_ENV_NAME] ? AUTH_TOKEN_ENV_NAME : null,
    timeoutMs: 60_000,
  };
}

/** Validates the grants, and binds the credentials that they name in the vault. */
export function validateAndBindGrants(request: LoadRequest): Diagnostic[] {
  const { grants, env, vault, credentials, publishes } = request;
  const bindSecret = (name: string, ref: string, consumer: CredentialConsumer): Diagnostic[] => {
    const problem = validateSecret(name, readEnvSecret(env, name), credentials);
    if (!problem) vault.bindCredential(ref, consumer, readEnvSecret(env, name));
    return problem && credentials !== "skipped"
      ? [
          (problem.severity === "error" ? createErrorDiagnostic : createWarningDiagnostic)(
            problem.code,
            problem.message,
          ),
        ]
      : [];
  };
  const endpoint = publishes ? getGrantedEndpoint(request) : null;
  return [
    ...Object.entries({ "base-url": grants.baseUrl, "publisher-url": grants.publisherUrl }).flatMap(
      ([name, url]) => {
        const problem = url === null ? null : validateEndpointUrl(url);
        return problem ? createErrorDiagnostic("CLI_USAGE", `${name}: ${problem}`) : [];
      },
    ),
    ...grants.mounts
      .filter((path) => !isAbsolute(path) || resolve(path) === "/")
      .map((path) =>
        createErrorDiagnostic(
          "CLI_USAGE",
          `"${path}" cannot be mounted. Use the absolute path of a directory other than the root.`,
        ),
      ),
    ...grants.setupEnv.flatMap((name) => bindSecret(name, getSetupCredentialRef(name), "setup")),
    ...[endpoint?.signingCredentialRef, endpoint?.authCredentialRef].flatMap((name) =>
      name ? bindSecret(name, name, "publisher") : [],
    ),
  ];
}

/** Applies the operator's grants to the runtimes of `plan`, and records them in its provenance. */
export function applyGrants(plan: Plan, { grants, publishes }: LoadRequest): Plan {
  const { baseUrl, allowNetwork, setupEnv } = grants;
  const mounts = grants.mounts.map((path) => resolve(path));
  // The base URL is omitted, since the report is public and the host may be private.
  const granted = [
    baseUrl && "another base URL",
    allowNetwork && "network",
    ...mounts.map((path) => `the mount ${path}`),
  ].filter(Boolean);
  return {
    ...plan,
    runtimes: plan.runtimes.map((runtime) => ({
      ...runtime,
      allowNetwork,
      mounts: [...runtime.mounts, ...mounts],
      setupCredentials: runtime.setup ? setupEnv : [],
    })),
    publication: publishes ? plan.publication : null,
    provenance: [
      ...plan.provenance,
      ...(granted.length > 0 ? [{ label: "Granted by the operator", value: granted.join(", ") }] : []),
    ],
  };
}
