import { SCOPE_CHECK_ID } from "../../../core/plan.ts";
import { warnIfTokenLimitTooLow } from "../../resolve/budgets.ts";
import {
  joinPointer,
  listItemsWithPointers,
  walkStrings,
  type ConfigDocument,
} from "../../document/config-document.ts";
import type { Grants, RepositoryView } from "../../load-request.ts";
import { warnOnUnmatchedGlobs } from "../../resolve/unmatched-globs.ts";
import {
  checkBranchNames,
  checkCommandParameters,
  checkScopeConfig,
  checkShellLines,
  checkSetupConfig,
} from "../../schema/shared-rules.ts";
import { INVALID_ENV_NAME_MESSAGE, ENV_NAME_PATTERN } from "../../resolve/secrets.ts";
import { COMMAND_STEP_IDS } from "./commands.ts";
import { DEFAULT_TASKPACK_LIMITS } from "./defaults.ts";
import type { Taskpack } from "./schema.ts";

type TaskpackDocument = ConfigDocument<Taskpack>;

const BASE_URL_HINT = "The destination of an API key is the operator's choice, set with the input base-url.";

/** Hints for keys that other formats have but a Taskpack does not. */
const UNSUPPORTED_KEY_HINTS: [pointer: RegExp, remedy: string][] = [
  [/\/models\/\d+\/(baseUrl|headers|customProvider)$/, BASE_URL_HINT],
  [
    /\/models\/\d+\/apiKey$/,
    "Store the API key in a secret, and put its environment variable name in `apiKeyEnv`.",
  ],
  [
    /^\/spec\/(upstreams|proposal|memory|output|decisions)$/,
    "Remove the key. Put context for the agent in `goal` or `instructions`.",
  ],
  [/^\/spec\/verification\/externalGates$/, "A gate needs a registry. Use managed mode."],
  [
    /^\/spec\/triggers\/commentCommands$/,
    "Remove the key. The workflow's `issue_comment` event turns all commands on or off.",
  ],
  [/^\/spec\/triggers\/commentPrefixes$/, "Remove the key. A command always starts with /loopwright."],
];

const INTERPOLATION_HINTS: typeof UNSUPPORTED_KEY_HINTS = [
  [
    /\/(run|setup|commands\/\w+\/\d+)$/,
    "In a shell command, write $NAME without braces, or move the command to a script.",
  ],
  [
    /\/apiKey(Env)?$/,
    "Set `apiKeyEnv` to the environment variable's name alone, and pass the secret under the step's `env` in the workflow.",
  ],
];

/** Runs before schema validation, whose errors for these strings would be less specific. */
export function rejectInterpolation(document: TaskpackDocument): void {
  for (const [pointer, text] of walkStrings(document.data, "")) {
    if (!text.includes("${") && !pointer.includes("${")) continue;
    const hint =
      INTERPOLATION_HINTS.find(([pattern]) => pattern.test(pointer))?.[1] ??
      "Write the value itself, unless it is a secret.";
    document.error(
      "TASKPACK_UNTRUSTED_INTERPOLATION",
      pointer,
      `A Taskpack must not contain \`\${\`, since it does not support interpolation. ${hint}`,
    );
  }
}

export function getUnsupportedKeyHint(pointer: string): string | undefined {
  return UNSUPPORTED_KEY_HINTS.find(([pattern]) => pattern.test(pointer))?.[1];
}

/** Checks the rules that the Taskpack schema cannot express. Each runs only if its section has valid types. */
export function checkTaskpackRules(document: TaskpackDocument, grants: Grants): void {
  const { spec } = document.data;
  const hasValidSection = (key: string): boolean =>
    document.isSubtreeValid(`/spec/${key}`) && document.getValue(`/spec/${key}`) !== undefined;
  if (hasValidSection("scope")) checkScopeConfig(document, "/spec/scope");
  if (hasValidSection("setup")) checkSetupConfig(document, "/spec/setup");
  if (hasValidSection("commands")) checkCommands(document);
  if (hasValidSection("publication")) checkBranchNames(document, "/spec/publication");
  if (hasValidSection("verification")) checkLocalChecks(document);
  if (hasValidSection("limits")) checkLimits(document);
  if (!hasValidSection("sandbox")) return;

  if (spec.sandbox?.networkMode === "bridge" && !grants.allowNetwork) {
    const message =
      "Network access for agents and checks needs the operator's permission. Set the input `allow-network: true`, or pass --allow-network.";
    document.error("CAPABILITY_UNSUPPORTED", "/spec/sandbox/networkMode", message);
  }
  for (const name of Object.keys(spec.sandbox?.env ?? {}).filter(
    (envName) => !ENV_NAME_PATTERN.test(envName),
  )) {
    document.error("CONFIG_SCHEMA", joinPointer("/spec/sandbox/env", name), INVALID_ENV_NAME_MESSAGE);
  }
}

function checkCommands(document: TaskpackDocument): void {
  const { commands, goal, models, roles, skipIfPassing } = document.data.spec;
  for (const timing of Object.keys(COMMAND_STEP_IDS)) checkShellLines(document, `/spec/commands/${timing}`);
  // Otherwise the schema requires both `goal` and `models`.
  if (!commands?.before) return;
  if (roles && !models)
    document.error(
      "CONFIG_SCHEMA",
      "/spec/roles",
      "The task has no `models`, so no agent runs. Add `models`, or remove `roles`.",
    );
  if (skipIfPassing === false && (goal === undefined || !models))
    document.error(
      "CONFIG_SCHEMA",
      "/spec/skipIfPassing",
      "An agent that always runs needs both `goal` and `models`. Add them, or remove `skipIfPassing`.",
    );
}

/** Warns if a raised limit has no effect because the default of another limit is reached first. */
function checkLimits(document: TaskpackDocument): void {
  const pointer = "/spec/limits";
  const configuredLimits = document.data.spec.limits ?? {};
  const limits = { ...DEFAULT_TASKPACK_LIMITS, ...configuredLimits };
  const { maxAttempts, maxImplementationRepairs, maxFormatRepairs } = limits;
  const warnIfRaised = (key: keyof typeof limits, message: string): void => {
    if (limits[key] > DEFAULT_TASKPACK_LIMITS[key])
      document.warn("BUDGET_INCONSISTENT", `${pointer}/${key}`, message);
  };
  warnIfTokenLimitTooLow(document, pointer, limits);
  const repairCount = maxImplementationRepairs + maxFormatRepairs;
  if (maxAttempts > 1 + repairCount && configuredLimits.maxImplementationRepairs === undefined)
    warnIfRaised(
      "maxAttempts",
      `The limits on repairs end a run after ${1 + repairCount} attempts. Raise maxImplementationRepairs too.`,
    );
  for (const key of ["maxImplementationRepairs", "maxFormatRepairs"] as const)
    if (limits[key] >= maxAttempts && configuredLimits.maxAttempts === undefined)
      warnIfRaised(
        key,
        `The default of maxAttempts ends a run after ${maxAttempts - 1} repairs. Raise maxAttempts too.`,
      );
}

function checkLocalChecks(document: TaskpackDocument): void {
  const pointer = "/spec/verification/localChecks";
  const { verification, skipIfPassing } = document.data.spec;
  const { localChecks } = verification;
  // The edits of `commands.before` can break a test, which does start the agent.
  const startsOnFailure = skipIfPassing === true && !document.getValue("/spec/commands/before");
  const commandStepIds = document.getValue("/spec/commands") ? Object.values(COMMAND_STEP_IDS) : [];
  document.requireUniqueKey(pointer);
  for (const [checkPointer, { id, implementation, required }] of listItemsWithPointers(
    pointer,
    localChecks,
  )) {
    if (implementation === "command.v1") checkCommandParameters(document, `${checkPointer}/parameters`);
    const policyPointer = `${checkPointer}/parameters/existingFailures`;
    if (startsOnFailure && required !== false && document.getValue(policyPointer) === "allow")
      document.warn(
        "CONFIG_SCHEMA",
        policyPointer,
        "With `skipIfPassing`, the agent starts only if a check fails on the base commit, and `allow` passes this check although its tests fail there. To have failing tests fixed, remove `existingFailures`. To always start the agent, remove `skipIfPassing`.",
      );
    const isReserved =
      ["author", "reviewer", ...commandStepIds].includes(id) ||
      (id === SCOPE_CHECK_ID && implementation !== "scope.v1");
    if (isReserved)
      document.error(
        "CONFIG_REFERENCE",
        `${checkPointer}/id`,
        `The id "${id}" is taken by a step that Loopwright adds. Choose another id.`,
      );
  }
  if (localChecks.length > 0 && localChecks.every(({ required }) => required === false)) {
    document.error(
      "CONFIG_SCHEMA",
      pointer,
      "Every check is advisory, so nothing verifies a change. Make at least one check required.",
    );
  }
}

/** Warns about scope globs and check scripts that do not exist in the repository. */
export async function checkTaskpackPaths(
  document: TaskpackDocument,
  repository: RepositoryView,
): Promise<void> {
  const files = await repository.listFiles();
  if (!files) return;
  warnOnUnmatchedGlobs(document, "/spec/scope", files);
  if (document.isSubtreeValid("/spec/verification")) await warnOnMissingScripts(document, repository, files);
}

/** Skips a script that is on disk but uncommitted, which `validatePathsCommitted` reports. */
async function warnOnMissingScripts(
  document: TaskpackDocument,
  repository: RepositoryView,
  files: string[],
): Promise<void> {
  for (const [checkPointer, check] of listItemsWithPointers(
    "/spec/verification/localChecks",
    document.data.spec.verification.localChecks,
  )) {
    const script = check.implementation === "command.v1" && check.parameters.script;
    const pointer = `${checkPointer}/parameters/script`;
    if (
      !script ||
      document.hasErrorAt(pointer) ||
      files.includes(script) ||
      (await repository.readFile(script))
    )
      continue;
    document.warn(
      "CONFIG_REFERENCE",
      pointer,
      "No such file is committed, so the check could not run. Commit the script, or set `run` to a shell command.",
    );
  }
}
