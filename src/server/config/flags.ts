import { DEFAULT_HEAD_PREFIX, DEFAULT_ENDPOINT_LIMITS } from "../../config/formats/endpoint/schema.ts";
import { readEnvSecret } from "../../config/resolve/secrets.ts";
import { createErrorDiagnostic } from "../../core/diagnostic.ts";
import { AUTH_TOKEN_ENV_NAME, SIGNING_SECRET_ENV_NAME } from "../../core/env-names.ts";
import { readGitHubCredentials } from "./github-credentials.ts";
import { POLICY_ITEM_VALIDATORS, validateEndpointSecret, type ServerSettingsResult } from "./settings.ts";

export interface PolicyFlags {
  repository?: string[];
  headPrefix?: string;
  protect?: string[];
  allowWorkflows?: boolean;
}

/** Each policy flag, and the equivalent setting of a key in the config file. */
export const POLICY_FLAGS = [
  { option: "repository", flag: "--repository", setting: "repositories" },
  { option: "headPrefix", flag: "--head-prefix", setting: "headBranchPrefixes" },
  { option: "protect", flag: "--protect", setting: "protected" },
  { option: "allowWorkflows", flag: "--allow-workflows", setting: "allowWorkflows" },
] as const;

/** Builds settings with one key, from `flags` and the environment variables that a run also uses. */
export function loadSettingsFromFlags(flags: PolicyFlags, env: NodeJS.ProcessEnv): ServerSettingsResult {
  const policy = {
    repositories: flags.repository ?? [],
    targetBranches: [],
    headBranchPrefixes: [flags.headPrefix ?? DEFAULT_HEAD_PREFIX],
    protected: flags.protect ?? [],
    allowWorkflows: flags.allowWorkflows ?? false,
    allowOtherBranches: false,
  };
  const secret = readEnvSecret(env, SIGNING_SECRET_ENV_NAME);
  const bearerToken = readEnvSecret(env, AUTH_TOKEN_ENV_NAME) || null;
  const problems = [
    validateEndpointSecret(SIGNING_SECRET_ENV_NAME, secret),
    bearerToken && validateEndpointSecret(AUTH_TOKEN_ENV_NAME, bearerToken),
  ];
  for (const { flag, setting } of POLICY_FLAGS) {
    if (setting === "allowWorkflows") continue;
    for (const item of policy[setting]) {
      const problem = POLICY_ITEM_VALIDATORS[setting](item);
      problems.push(problem && `${flag} "${item}": ${problem}`);
    }
  }
  const diagnostics = problems.flatMap((problem) =>
    problem ? createErrorDiagnostic("CLI_USAGE", problem) : [],
  );
  const github = readGitHubCredentials(env, diagnostics);
  if (!github || diagnostics.length > 0) return { settings: null, diagnostics };
  const key = { name: "default", secrets: [secret], bearerToken, policy };
  return { settings: { github, keys: [key], limits: DEFAULT_ENDPOINT_LIMITS }, diagnostics };
}
