import { dirname, resolve } from "node:path";
import {
  ConfigDocument,
  collectDocumentDiagnostics,
  listItemsWithPointers,
} from "../../config/document/config-document.ts";
import {
  DEFAULT_HEAD_PREFIX,
  DEFAULT_ENDPOINT_LIMITS,
  type EndpointConfig,
  type EndpointLimits,
  type SecretSource,
} from "../../config/formats/endpoint/schema.ts";
import { validators } from "../../config/formats/endpoint/validators.ts";
import { readBoundedFile } from "../../config/document/config-file.ts";
import { readEnvSecret } from "../../config/resolve/secrets.ts";
import { validateDocument } from "../../config/document/validate-schema.ts";
import { isError, getErrorMessage, createWarningDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import { AUTH_TOKEN_ENV_NAME, SIGNING_SECRET_ENV_NAME } from "../../core/env-names.ts";
import { readGitHubCredentials } from "./github-credentials.ts";
import {
  POLICY_ITEM_VALIDATORS,
  validateEndpointSecret,
  type EndpointSigningKey,
  type ServerSettingsResult,
} from "./settings.ts";

type EndpointConfigDocument = ConfigDocument<EndpointConfig>;

/** The secrets that could be read, by the pointer of their source. */
type SecretsByPointer = Map<string, string>;

/** Reads the EndpointConfig at `path` and the secrets that it names. Collects all diagnostics, not only the first. */
export async function loadSettingsFromFile(
  path: string,
  env: NodeJS.ProcessEnv,
): Promise<ServerSettingsResult> {
  const otherDiagnostics: Diagnostic[] = [];
  const { bytes } = await readBoundedFile(path, "CONFIG_SYNTAX");
  const document = ConfigDocument.parse<EndpointConfig>(path, bytes, otherDiagnostics);
  const github = readGitHubCredentials(env, otherDiagnostics);
  if (!document?.requireKind("EndpointConfig"))
    return { settings: null, diagnostics: [...collectDocumentDiagnostics(document), ...otherDiagnostics] };

  validateDocument(document, validators.getValidator("EndpointConfig"));
  validatePolicies(document);
  const secrets = await readSecrets(document, env);
  validateSecretsAreDistinct(document, secrets);
  const limits = document.isSubtreeValid("/limits") ? resolveLimits(document) : DEFAULT_ENDPOINT_LIMITS;
  for (const name of [SIGNING_SECRET_ENV_NAME, AUTH_TOKEN_ENV_NAME]) {
    if (readEnvSecret(env, name) && ![...secrets.values()].includes(readEnvSecret(env, name)))
      otherDiagnostics.push(
        createWarningDiagnostic(
          "CLI_USAGE",
          `${name} has no effect, since no key names it. Reference the variable in a key, or unset it.`,
        ),
      );
  }
  const diagnostics = [...collectDocumentDiagnostics(document), ...otherDiagnostics];
  if (!github || diagnostics.some(isError)) return { settings: null, diagnostics };
  return { settings: { github, keys: buildSigningKeys(document, secrets), limits }, diagnostics };
}

/** Returns the items of the list at `pointer`, even if other parts of the file are invalid. */
function getListItems(document: EndpointConfigDocument, pointer: string): [string, unknown][] {
  const value = document.getValue(pointer);
  return Array.isArray(value) ? listItemsWithPointers<unknown>(pointer, value) : [];
}

function validatePolicies(document: EndpointConfigDocument): void {
  const keys = getListItems(document, "/keys");
  if (keys.length > 0 && document.isSubtreeValid(...keys.map(([pointer]) => `${pointer}/name`)))
    document.requireUniqueKey("/keys", "name");
  for (const [key] of keys) {
    for (const [setting, validateItem] of Object.entries(POLICY_ITEM_VALIDATORS)) {
      for (const [pointer, item] of getListItems(document, `${key}/${setting}`)) {
        const problem = typeof item === "string" && validateItem(item);
        if (problem) document.error("CONFIG_SCHEMA", pointer, problem);
      }
    }
  }
}

async function readSecrets(
  document: EndpointConfigDocument,
  env: NodeJS.ProcessEnv,
): Promise<SecretsByPointer> {
  const secrets: SecretsByPointer = new Map();
  const sources = getListItems(document, "/keys").flatMap(([key]) => [
    ...getListItems(document, `${key}/secrets`).map(([pointer]) => pointer),
    `${key}/bearerToken`,
  ]);
  for (const pointer of sources) {
    const isReported = document.diagnostics.some(({ path }) => `${path ?? ""}/`.startsWith(`${pointer}/`));
    if (isReported || document.getValue(pointer) === undefined) continue;
    const secret = await readSecret(document, pointer, env);
    if (secret) secrets.set(pointer, secret);
  }
  return secrets;
}

async function readSecret(
  document: EndpointConfigDocument,
  pointer: string,
  env: NodeJS.ProcessEnv,
): Promise<string | null> {
  const { env: variable = "", file = "" } = document.getValue(pointer) as SecretSource;
  if (!variable === !file) {
    document.error("CONFIG_SCHEMA", pointer, "Give either `env` or `file`.");
    return null;
  }
  try {
    const path = resolve(dirname(document.name), file);
    const secret = variable
      ? readEnvSecret(env, variable)
      : (await readBoundedFile(path, "CONFIG_CREDENTIAL_INVALID")).bytes.toString().trim();
    const problem = validateEndpointSecret(variable || path, secret);
    if (!problem) return secret;
    document.error(
      variable && !secret ? "CONFIG_ENV_MISSING" : "CONFIG_CREDENTIAL_INVALID",
      pointer,
      problem,
    );
  } catch (error) {
    document.error("CONFIG_CREDENTIAL_INVALID", pointer, getErrorMessage(error));
  }
  return null;
}

/** The secret alone selects the policy. A bearer token is sent as plain text, so it must not be a signing secret. */
function validateSecretsAreDistinct(document: EndpointConfigDocument, secrets: SecretsByPointer): void {
  const getKeyPointer = (pointer: string): string => pointer.split("/", 3).join("/");
  const signingSecrets = [...secrets].filter(([pointer]) => !pointer.endsWith("/bearerToken"));
  for (const [pointer, secret] of secrets) {
    const [firstPointer] = signingSecrets.find(([, other]) => other === secret) ?? [];
    if (
      !firstPointer ||
      (getKeyPointer(firstPointer) === getKeyPointer(pointer) && !pointer.endsWith("/bearerToken"))
    )
      continue;
    document.error(
      "CONFIG_CREDENTIAL_INVALID",
      pointer,
      `This secret has the same value as the signing secret at ${firstPointer}. Generate another with \`openssl rand -hex 32\`.`,
    );
  }
}

function resolveLimits(document: EndpointConfigDocument): EndpointLimits {
  const configured = document.data.limits ?? {};
  const limits = { ...DEFAULT_ENDPOINT_LIMITS, ...configured };
  for (const name of ["activeMiB", "spoolMiB"] as const) {
    if (limits[name] >= limits.requestMiB) continue;
    document.error(
      "CONFIG_SCHEMA",
      `/limits/${name}`,
      `A request of ${limits.requestMiB} MiB exceeds ${name}. Raise ${name}, or lower requestMiB.`,
    );
  }
  return limits;
}

function buildSigningKeys(document: EndpointConfigDocument, secrets: SecretsByPointer): EndpointSigningKey[] {
  return listItemsWithPointers("/keys", document.data.keys).map(([pointer, key]) => ({
    name: key.name,
    secrets: listItemsWithPointers(`${pointer}/secrets`, key.secrets).flatMap(
      ([source]) => secrets.get(source) ?? [],
    ),
    bearerToken: secrets.get(`${pointer}/bearerToken`) ?? null,
    policy: {
      keyName: key.name,
      repositories: key.repositories,
      targetBranches: key.targetBranches ?? [],
      headBranchPrefixes: key.headBranchPrefixes ?? [DEFAULT_HEAD_PREFIX],
      protected: key.protected ?? [],
      allowWorkflows: key.allowWorkflows ?? false,
      allowOtherBranches: key.allowOtherBranches ?? false,
    },
  }));
}
