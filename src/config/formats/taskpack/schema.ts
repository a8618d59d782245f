import { Type, type Static } from "typebox";
import { DEFAULT_CHECKOUT } from "../../../core/plan.ts";
import { THINKING_LEVELS, WIRE_APIS } from "../../../core/role.ts";
import { DEFAULT_RUNTIME } from "../../../core/runtime.ts";
import { SetupConfig, LOCAL_CHECK_SCHEMAS, type LocalCheckConfig } from "../../schema/check-schema.ts";
import { CommandLines, CommandTimeout } from "../../schema/command-schema.ts";
import { DEFAULT_TOOLS } from "../../defaults.ts";
import {
  RequireApproval,
  defineObject,
  ModelCost,
  addDescription,
  defineConditional,
  defineKindFields,
  Identifier,
  ImageName,
  defineInteger,
  defineArray,
  defineMap,
  definePatternString,
  defineNullable,
  defineOptional,
  RelativePath,
  defineUniqueArray,
  defineTaggedUnion,
  defineString,
  VariableName,
  defineScope,
  ProtectedGlobs,
} from "../../schema/fields.ts";
import { DEFAULT_TASKPACK_LIMITS } from "./defaults.ts";

function defineLimit(
  name: keyof typeof DEFAULT_TASKPACK_LIMITS,
  minimum: number,
  description: string,
): Type.TOptional<Type.TUnsafe<number>> {
  return defineOptional(defineInteger(minimum), description, DEFAULT_TASKPACK_LIMITS[name]);
}

const Model = defineObject({
  provider: addDescription(Identifier, "The model provider, which determines the base URL and the API key."),
  id: addDescription(defineString(256), "The model's id at that provider."),
  thinking: defineOptional(
    Type.Enum(THINKING_LEVELS),
    "The thinking level. A model that does not support the level uses the nearest one.",
    "high",
  ),
  apiKeyEnv: defineOptional(
    VariableName,
    "The environment variable with the API key: the provider's conventional one (the default), or one in the operator's allow-env.",
  ),
  api: defineOptional(Type.Enum(WIRE_APIS), "The wire format at the operator's base-url."),
  contextWindow: defineOptional(
    defineInteger(1024, 10_000_000),
    "The model's context window, in tokens. Defaults to the catalog's value, or 128000.",
  ),
  maxTokens: defineOptional(
    defineInteger(1, 1_048_576),
    "The model's maximum number of output tokens per reply. Defaults to the catalog's value, or 16384.",
  ),
  cost: ModelCost,
});
const Models = defineArray(Model, 1, 8);

const CheckCommon = {
  id: addDescription(Identifier, "The check's id, as shown to the agent and in the report."),
  required: defineOptional(Type.Boolean(), "If false, the check is advisory.", true),
};
const LocalCheck = defineTaggedUnion(
  "implementation",
  "The kind of check.",
  LOCAL_CHECK_SCHEMAS.map(({ implementation, description, parameters, parametersDescription }) =>
    defineObject(
      {
        ...CheckCommon,
        implementation: Type.Literal(implementation),
        parameters:
          Object.keys(parameters).length > 0
            ? defineObject(parameters, parametersDescription)
            : defineOptional(defineObject({}), parametersDescription),
      },
      description,
    ),
  ),
) as Type.TUnsafe<Static<Type.TObject<typeof CheckCommon>> & LocalCheckConfig>;

const GoalText = definePatternString(/\S/, 4096, "The goal is blank. Describe the task.");
const Goal = defineConditional(
  { type: "object" },
  defineObject({
    candidate: addDescription(GoalText, "The change to make."),
    noChange: addDescription(defineString(4096), "The condition under which no change is needed."),
  }),
  GoalText,
);

const Prompt = defineOptional(defineString(), "The role's prompt, which is sent in addition to the goal.");
const Roles = defineObject({
  author: defineOptional(
    defineObject({
      prompt: Prompt,
      tools: defineOptional(
        defineUniqueArray(Type.Enum([...DEFAULT_TOOLS, "codemode"]), 1),
        "The tools that the agent may use.",
        [...DEFAULT_TOOLS],
      ),
    }),
    "The agent that makes the change.",
  ),
  reviewer: defineOptional(
    defineNullable(
      defineObject({
        prompt: Prompt,
        models: defineOptional(Models, "The reviewer's models. Defaults to the author's models."),
      }),
    ),
    "A second agent that reviews the diff after the checks, and can request changes.",
  ),
});

const Commands = defineObject({
  before: defineOptional(
    CommandLines,
    "Shell lines that run once, before the agent. If one fails, the run ends with no model call.",
  ),
  after: defineOptional(
    CommandLines,
    "Shell lines that run on the change after each attempt, before the checks. The agent repairs a failure.",
  ),
  timeoutSeconds: CommandTimeout,
});

const Limits = defineObject({
  maxCostUsd: defineOptional(
    Type.Number({ minimum: 0.0001 }),
    "The cost limit for the run, in US dollars. It needs a price for every model, and the default applies only in that case.",
    DEFAULT_TASKPACK_LIMITS.maxCostUsd,
  ),
  wallTimeMs: defineLimit(
    "wallTimeMs",
    1000,
    "The run's timeout in milliseconds, covering setup, agents and checks.",
  ),
  totalTokens: defineOptional(
    defineInteger(1),
    "The token limit for the run, including cached tokens. The default applies only if a model has no price.",
    DEFAULT_TASKPACK_LIMITS.totalTokens,
  ),
  maxModelCalls: defineLimit(
    "maxModelCalls",
    1,
    "The maximum number of model calls in the run, including retries and compactions.",
  ),
  perCallOutputTokens: defineLimit(
    "perCallOutputTokens",
    16,
    "The output token limit per call, including thinking tokens.",
  ),
  maxAttempts: defineLimit(
    "maxAttempts",
    1,
    "The maximum number of attempts: the first one and all repairs.",
  ),
  maxImplementationRepairs: defineLimit(
    "maxImplementationRepairs",
    0,
    "The maximum number of repairs after a failed check.",
  ),
  maxFormatRepairs: defineLimit(
    "maxFormatRepairs",
    0,
    "The maximum number of repairs after an invalid submission.",
  ),
  maxTransportRetries: defineLimit(
    "maxTransportRetries",
    0,
    "The maximum number of retries of failed model calls in the whole run.",
  ),
  maxConcurrency: defineLimit("maxConcurrency", 1, "The maximum number of concurrent checks."),
});

const Publication = defineObject({
  mode: defineOptional(
    Type.Enum(["pull_request", "disabled"]),
    "With `disabled` the run produces only a patch.",
    "pull_request",
  ),
  targetBranch: defineOptional(
    defineString(128),
    "The pull request's base branch. Defaults to the repository's default branch.",
  ),
  headBranchPrefix: defineOptional(
    defineString(80),
    "The prefix of the head branch name. Defaults to `loopwright/NAME-`.",
  ),
  titleTemplate: defineOptional(
    definePatternString(/\S/, 256, "The title must not be blank."),
    "The pull request's title. It may contain `{title}` (the agent's title) and `{issue}` (the issue's number). Defaults to `{title}`.",
  ),
  closesIssue: defineOptional(
    Type.Boolean(),
    "For a run on an issue, merging the pull request closes the issue.",
    false,
  ),
  requireApproval: RequireApproval,
  draft: defineOptional(Type.Boolean(), "Opens the pull request as a draft.", false),
  labels: defineOptional(
    defineArray(
      definePatternString(/^\P{Cc}+$/u, 50, "A label must be a non-empty string with no control characters."),
      0,
      32,
    ),
    "Labels for the pull request.",
  ),
  reviewers: defineOptional(
    defineArray(
      definePatternString(/^[\w-]+(\/[\w.-]+)?$/, 128, "Use a login or org/team, with no @."),
      0,
      15,
    ),
    "The reviewers to request, each as a login or `org/team`.",
  ),
});

const Triggers = defineObject({
  schedule: defineOptional(Type.Boolean(), "Whether the task runs on `schedule`.", false),
  releasePublished: defineOptional(Type.Boolean(), "Whether the task runs on `release`.", false),
  workflowDispatch: defineOptional(Type.Boolean(), "Whether the task runs on `workflow_dispatch`.", true),
  issue: defineOptional(
    Type.Boolean(),
    "Makes the task the default of `/loopwright run` on an issue. Elsewhere, a run that names no task takes another one.",
    false,
  ),
  label: defineOptional(
    definePatternString(
      /^[^\s\p{Cc}](\P{Cc}*[^\s\p{Cc}])?$/u,
      50,
      "A label must be a non-empty string with no control characters, and no leading or trailing space.",
    ),
    "Starts the task on an issue when a person with write access adds this label.",
  ),
});

const Checkout = defineObject({
  depth: defineOptional(
    defineInteger(0, 1_000_000),
    "The fetch depth: the number of commits that the agent and the checks get. 0 fetches the full history. With 0, or more than the default, they also get the tags in that history.",
    DEFAULT_CHECKOUT.depth,
  ),
  submodules: defineOptional(
    Type.Boolean(),
    "Fetches submodules, which the agent can read but not change.",
    DEFAULT_CHECKOUT.submodules,
  ),
  lfs: defineOptional(
    Type.Boolean(),
    "Fetches Git LFS files, which the agent can read but not change.",
    DEFAULT_CHECKOUT.lfs,
  ),
});

const Sandbox = defineObject({
  image: ImageName,
  networkMode: defineOptional(
    Type.Enum(["none", "bridge"]),
    "With `bridge`, agents and checks have network access, which needs the operator's allow-network.",
    "none",
  ),
  env: defineOptional(
    defineMap(Type.String(), 128),
    "Environment variables for every container. Do not put secrets here.",
  ),
  memoryMb: defineOptional(
    defineInteger(64, 1_048_576),
    "The memory limit of one container, in MiB.",
    DEFAULT_RUNTIME.memoryMiB,
  ),
  pids: defineOptional(
    defineInteger(16, 1_000_000),
    "The maximum number of processes and threads in one container.",
    DEFAULT_RUNTIME.processes,
  ),
});

/** Makes `goal` and `models` required in a task that has no `commands.before`. */
function requireAgentUnlessCommands<S extends Type.TObject>(spec: S): S {
  const required = ["goal", "models"];
  const describeKey = (key: string): [string, object] => [
    key,
    { description: (spec.properties[key] as { description?: string }).description },
  ];
  return Object.assign(spec, {
    if: { required: ["commands"], properties: { commands: { type: "object", required: ["before"] } } },
    else: { required, properties: Object.fromEntries(required.map(describeKey)) },
  });
}

export const Taskpack = defineObject(
  {
    ...defineKindFields("Taskpack"),
    metadata: defineObject(
      { name: addDescription(Identifier, "The task's name, used in its branch names and pull requests.") },
      "The task's metadata.",
    ),
    spec: requireAgentUnlessCommands(
      defineObject(
        {
          goal: defineOptional(
            Goal,
            "The task's goal, as a string or as the mapping `{ candidate, noChange }`. Required, unless `commands.before` is the whole task.",
          ),
          scope: defineScope(Type.Optional(ProtectedGlobs)),
          verification: defineObject(
            {
              localChecks: addDescription(
                defineArray(LocalCheck, 1, 32),
                "The checks that a change must pass, each in a fresh container.",
              ),
            },
            "The checks that verify a change.",
          ),
          models: defineOptional(
            Models,
            "The primary model and its fallbacks, in order. The next model is used when the provider rejects one or it keeps failing. Required, unless `commands.before` is the whole task.",
          ),
          instructions: defineOptional(
            defineConditional({ type: "array" }, defineArray(RelativePath, 1, 16), RelativePath),
            "Repository files that are added to every agent's prompt. They become protected.",
          ),
          setup: SetupConfig,
          commands: defineOptional(
            Commands,
            "Formatters, generators and other commands that run in the sandbox, and whose edits join the change.",
          ),
          skipIfPassing: defineOptional(
            Type.Boolean(),
            "Runs the commands and the checks first, and starts no agent if they pass. Defaults to false, or to true if there is no `goal`.",
          ),
          roles: defineOptional(Roles, "The agents."),
          limits: defineOptional(Limits, "The run's timeout and usage limits. Each is a hard limit."),
          publication: defineOptional(Publication, "The pull request."),
          triggers: defineOptional(
            Triggers,
            "The events that run this task. If omitted, `schedule`, `release` and `workflow_dispatch` all do.",
          ),
          checkout: defineOptional(
            Checkout,
            "The history, submodules and Git LFS files to fetch with the base commit.",
          ),
          sandbox: defineOptional(Sandbox, "The container settings."),
        },
        "The task.",
      ),
    ),
  },
  "A task for Loopwright that needs no registry.",
);
export type Taskpack = Static<typeof Taskpack>;
