import { Type, type Static } from "typebox";
import {
  RequireApproval,
  defineObject,
  addDescription,
  defineDigest,
  defineKindFields,
  Identifier,
  defineInteger,
  defineArray,
  definePatternString,
  defineNullable,
  defineOptional,
  RelativePath,
  defineUniqueArray,
  defineTaggedUnion,
  defineString,
  defineScope,
  ProtectedGlobs,
} from "../../schema/fields.ts";
import { ThinkingLevelSchema, ToolNameList } from "./profile-schema.ts";
import { RegistryResource } from "./registry-schema.ts";

const Revision = definePatternString(
  /^\P{Cc}+$/u,
  128,
  "Use a revision with no line breaks or control characters.",
);
const EVIDENCE_LEVELS = [
  "static_inspection",
  "synthetic_fixture",
  "local_execution",
  "external_service",
  "hardware_execution",
] as const;

const Enforcement = Type.Enum(["hard_admission", "soft_accounting"]);
const CountEnforcement = addDescription(
  Enforcement,
  "This limit is a count, so hard and soft enforcement behave the same.",
);

const Target = defineObject(
  {
    repository: addDescription(
      definePatternString(/^[\w./-]+$/, 256, "Specify the repository as owner/name."),
      "The repository, as `owner/name`.",
    ),
    baseRevision: addDescription(Revision, "The commit, tag or branch that is checked out."),
    sourceRevision: addDescription(
      Revision,
      "The revision that the task syncs from. It is recorded and shown to the agent.",
    ),
    matrix: addDescription(
      Type.Unsafe<unknown[] | null>({ type: ["array", "null"] }),
      "Only null is supported.",
    ),
  },
  "The repository and revisions that the task starts from.",
);

const Role = defineObject({
  id: addDescription(Identifier, "The role's id, which steps and `profiles.roles` reference."),
  adapter: Type.Literal("pi", { description: "The agent implementation." }),
  provider: addDescription(Identifier, "The provider, which must match the role's profile."),
  model: addDescription(defineString(256), "The model, which must match the role's profile."),
  thinking: addDescription(ThinkingLevelSchema, "The thinking level, which must match the role's profile."),
  tools: addDescription(ToolNameList, "The role's tools, a subset of its profile's `tools`."),
});

const Budgets = defineObject(
  {
    wallTimeMs: addDescription(
      defineInteger(1),
      "The run's timeout in milliseconds, including `controls.drainReserveMs`.",
    ),
    totalTokens: addDescription(defineInteger(1), "The token limit for the run, including cached tokens."),
    perCallOutputTokens: addDescription(
      defineInteger(1),
      "The output token limit per call, at most the profile's `maxOutputTokens`.",
    ),
    maxModelCalls: addDescription(
      defineInteger(1),
      "The maximum number of model calls in the run, including retries and compactions.",
    ),
    maxConcurrency: addDescription(defineInteger(1), "The maximum number of concurrent steps."),
    maxFormatRepairs: addDescription(
      defineInteger(0),
      "The maximum number of repairs after an invalid submission.",
    ),
    maxImplementationRepairs: addDescription(
      defineInteger(0),
      "The maximum number of repairs after a failed check or review.",
    ),
    maxTransportRetries: addDescription(
      defineInteger(0),
      "The maximum number of retries of failed model calls in the whole run.",
    ),
    enforcement: defineObject(
      {
        wallTime: addDescription(Enforcement, "Whether running steps are aborted at the deadline."),
        tokens: addDescription(
          Enforcement,
          "Whether a call is sent only if its worst-case token count is within the limit.",
        ),
        modelCalls: CountEnforcement,
        concurrency: CountEnforcement,
        formatRepairs: CountEnforcement,
        implementationRepairs: CountEnforcement,
        transportRetries: CountEnforcement,
      },
      "A hard limit is never exceeded. A soft limit lets running steps finish, and then stops the run.",
    ),
  },
  "The run's timeout and usage limits.",
);

const Step = defineObject({
  id: addDescription(Identifier, "The step's id, which `dependsOn` and `profiles.steps` reference."),
  kind: addDescription(Type.Enum(["agent", "command", "check"]), "The kind of the step's handler."),
  uses: addDescription(Identifier, "An id in the registry's `handlers`."),
  roleId: addDescription(
    defineNullable(Identifier),
    "A role for an agent step, and null for any other step.",
  ),
  dependsOn: addDescription(
    defineUniqueArray(Identifier),
    "The ids of the steps that this step depends on, or [].",
  ),
});

const Acceptance = defineObject(
  {
    required: addDescription(
      defineUniqueArray(Identifier, 1),
      "The checks that must pass. The others are advisory.",
    ),
    checks: addDescription(
      defineArray(
        defineObject({
          id: addDescription(Identifier, "The `checkId` of a step's handler."),
          allowedEvidenceLevels: addDescription(
            defineUniqueArray(Type.Enum(EVIDENCE_LEVELS), 1),
            "Must include `external_service` for a gate, and `local_execution` for any other check.",
          ),
        }),
        1,
        256,
      ),
      "Every check that a step runs.",
    ),
  },
  "The checks that verify a change.",
);

export const TaskContract = defineObject(
  {
    ...defineKindFields("TaskContract"),
    spec: defineObject(
      {
        goal: addDescription(defineString(4096), "The task's goal."),
        taskpack: addDescription(Identifier, "The task's name."),
        target: Target,
        scope: defineScope(ProtectedGlobs),
        roles: addDescription(
          defineArray(Role, 0, 64),
          "The agents, each limited by a role profile of the registry. At most 16 are supported. Only a task with a command step may have none.",
        ),
        trustedContext: defineObject(
          {
            revision: addDescription(defineString(128), "The registry's `resourceVersion`."),
            discovery: Type.Literal("disabled", {
              description: "Disables the discovery of instruction files in the repository.",
            }),
            resources: addDescription(
              defineArray(RegistryResource),
              "Copies of the registry's entries that the agents are given.",
            ),
          },
          "The pinned text that the agents are given.",
        ),
        budgets: Budgets,
        steps: addDescription(
          defineArray(Step, 1, 256),
          "The agent and check steps, as a directed acyclic graph. At most 16 are supported.",
        ),
        acceptance: Acceptance,
      },
      "The task.",
    ),
  },
  "A task's goal, limits and acceptance checks.",
);

const Profiles = defineObject(
  {
    roles: addDescription(
      defineArray(
        defineObject({
          roleId: addDescription(Identifier, "A role of the task."),
          profileRef: addDescription(Identifier, "An id in the registry's `roleProfiles`."),
        }),
        0,
        16,
      ),
      "A profile for each role.",
    ),
    steps: addDescription(
      defineArray(
        defineObject({
          stepId: addDescription(Identifier, "A step of the task."),
          handlerRef: addDescription(Identifier, "The handler that the step `uses`."),
        }),
        0,
        16,
      ),
      "A handler for each step.",
    ),
  },
  "Binds the task's roles and steps to the registry.",
);

const Controls = defineObject(
  {
    drainReserveMs: addDescription(
      defineInteger(120_000, 300_000),
      "The milliseconds at the end of `wallTimeMs` that are reserved for stopping containers and saving state.",
    ),
    maxAttempts: addDescription(
      defineInteger(1, 16),
      "The maximum number of attempts: the first one and all repairs.",
    ),
    repeatFailureLimit: Type.Literal(2, {
      description: "The run stops after this many identical failures of the same tree.",
    }),
    submission: defineObject(
      {
        mode: Type.Literal("artifact_or_assistant", {
          description: "The submission is read from `path`, or else from the agent's last reply.",
        }),
        path: addDescription(
          defineNullable(RelativePath),
          "A file in which the agent may write its submission, or null. The file is not published.",
        ),
      },
      "How an agent submits its result.",
    ),
  },
  "The run's stop conditions and submission settings.",
);

const Publication = defineTaggedUnion("mode", "Whether a verified change is published.", [
  defineObject({ mode: Type.Literal("disabled") }, "The run produces only a patch."),
  defineObject(
    {
      mode: Type.Literal("pull_request"),
      endpointRef: addDescription(Identifier, "An id in the registry's `publicationEndpoints`."),
      requireApproval: RequireApproval,
      closesIssue: defineOptional(
        Type.Boolean(),
        "For a run on an issue, merging the pull request closes the issue.",
        false,
      ),
      targetBranch: addDescription(defineString(128), "The pull request's base branch."),
      headBranchPrefix: addDescription(
        defineString(64),
        "The prefix of the head branch name. The run id is appended.",
      ),
      titleTemplate: addDescription(
        defineString(256),
        "The pull request's title. It may contain `{title}` (the agent's title), `{issue}` (the issue's number), `$${runId}`, `$${repository}`, `$${lockHash}` and `$${candidateDigest}`.",
      ),
    },
    "A signed endpoint opens a pull request.",
  ),
]);

export const ControllerConfig = defineObject(
  {
    ...defineKindFields("ControllerConfig"),
    spec: defineObject(
      {
        registry: defineObject(
          {
            name: addDescription(defineString(64), "The registry's `metadata.name`."),
            digest: defineDigest("the registry's bytes"),
          },
          "The registry that the task is bound to.",
        ),
        task: TaskContract,
        profiles: Profiles,
        credentials: addDescription(
          defineArray(
            defineObject({
              ref: addDescription(Identifier, "An id in the registry's `credentialBindings`."),
              template: addDescription(defineString(), "An exact copy of that binding's template."),
            }),
          ),
          "The registry's credentials that the task uses, or [].",
        ),
        controls: Controls,
        publication: defineOptional(Publication, "The pull request.", { mode: "disabled" }),
      },
      "The task, and its bindings to the registry.",
    ),
  },
  "A task, bound to an operator's registry.",
);
export type ControllerConfig = Static<typeof ControllerConfig>;
