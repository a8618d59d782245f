import { getCheckDefinition } from "../checks/registry.ts";
import type { IterationRules, IterationStepOptions } from "../core/iteration.ts";
import { getIterationOptions, type Plan, type PublicationTarget, type Step } from "../core/plan.ts";
import type { Model, Role } from "../core/role.ts";
import type { Runtime } from "../core/runtime.ts";
import { pickKeys } from "../util/object.ts";

/**
 * Returns the `plan` value of `plan --json`, which docs/cli.md documents. Every public key is listed in this
 * file, so that a field added to the Plan stays internal, and renaming one is a compile error here instead of
 * a new output.
 */
export function toPlanJson(plan: Plan): object {
  const { budgets, triggers } = plan;
  return {
    ...pickKeys(plan, ["name", "goal", "contractHash"]),
    target: pickKeys(plan.target, ["repository", "baseRevision", "sourceRevision"]),
    checkout: pickKeys(plan.checkout, ["depth", "submodules", "lfs"]),
    scope: pickKeys(plan.scope, ["writable", "protected", "guardsCommands"]),
    instructions: plan.instructions.map((instruction) => pickKeys(instruction, ["id", "kind", "text"])),
    roles: plan.roles.map(toRoleJson),
    runtimes: plan.runtimes.map(toRuntimeJson),
    phases: plan.phases.map((phase) => pickKeys(phase, ["id", "guideline", "after", "goals"])),
    steps: plan.steps.map(toStepJson),
    budgets: {
      ...pickKeys(budgets, [
        "wallTimeMs",
        "drainReserveMs",
        "totalTokens",
        "maxCostUsd",
        "maxModelCalls",
        "maxConcurrency",
        "maxFormatRepairs",
        "maxImplementationRepairs",
        "maxTransportRetries",
      ]),
      enforcement: pickKeys(budgets.enforcement, ["wallTime", "tokens"]),
    },
    stop: pickKeys(plan.stop, ["maxAttempts", "repeatFailureLimit"]),
    iteration: plan.iteration && toIterationJson(plan.iteration),
    ...pickKeys(plan, ["skipIfPassing", "submissionPath"]),
    publication: plan.publication && toPublicationJson(plan.publication),
    ...((triggers?.issue || triggers?.label) && { triggers: pickKeys(triggers, ["issue", "label"]) }),
    provenance: plan.provenance.map((entry) => pickKeys(entry, ["label", "value"])),
  };
}

function toRoleJson({ id, model, fallbacks, tools, context, mcp }: Role): object {
  return {
    id,
    model: toModelJson(model),
    fallbacks: fallbacks.map(toModelJson),
    tools,
    context: pickKeys(context, [
      "mode",
      "workingWindowCeiling",
      "maxRequestBytes",
      "serviceMargin",
      "toolReserve",
      "maxOutputTokens",
    ]),
    mcp: mcp && {
      ...pickKeys(mcp, ["transport", "idleTimeoutMs", "absoluteTimeoutMs"]),
      ...(mcp.transport === "http" && pickKeys(mcp, ["endpoint", "approvedAddresses", "credentialRef"])),
    },
  };
}

function toModelJson(model: Model): object {
  const { price } = model;
  const rateKeys = ["input", "output", "cacheRead", "cacheWrite"] as const;
  return {
    ...pickKeys(model, [
      "provider",
      "id",
      "api",
      "baseUrl",
      "credentialRef",
      "thinking",
      "reasoning",
      "contextWindow",
      "maxTokens",
      "authHeader",
      "headers",
      "thinkingLevelMap",
      "samplingParams",
      "samplingParamsByThinkingLevel",
      "compat",
    ]),
    price: price && {
      ...pickKeys(price, rateKeys),
      tiers: price.tiers?.map((tier) => pickKeys(tier, ["inputTokensAbove", ...rateKeys])),
    },
  };
}

function toRuntimeJson(runtime: Runtime): object {
  return {
    ...pickKeys(runtime, [
      "id",
      "dockerSocket",
      "dockerExecutable",
      "platform",
      "mounts",
      "allowNetwork",
      "network",
      "env",
      "setupCredentials",
      "memoryMiB",
      "processes",
    ]),
    image: runtime.image && pickKeys(runtime.image, ["reference", "digest"]),
    setup: runtime.setup && pickKeys(runtime.setup, ["run", "rerunOn"]),
  };
}

function toStepJson(step: Step): object {
  const options = getIterationOptions(step);
  const common = {
    ...pickKeys(step, ["id", "kind", "dependsOn", "phase", "runtimeId"]),
    node: options && toNodeJson(options),
  };
  switch (step.kind) {
    case "task":
      return { ...common, ...pickKeys(step, ["roleId", "prompt", "onRepair"]) };
    case "review":
      return { ...common, ...pickKeys(step, ["roleId", "prompt", "required", "repairedBy"]) };
    case "compact":
    case "consult":
      return { ...common, roleId: step.roleId };
    case "command":
      return { ...common, ...pickKeys(step, ["timing", "lines", "timeoutMs", "repairedBy"]) };
    case "check":
      return {
        ...common,
        ...pickKeys(step, ["checkId", "required", "repairedBy"]),
        check: getCheckDefinition(step.check).toJson(step.check),
      };
  }
}

function toNodeJson(options: IterationStepOptions): object {
  return {
    ...pickKeys(options, [
      "tier",
      "cascade",
      "protected",
      "forbiddenCommands",
      "checkpoints",
      "maxTokens",
      "maxMs",
    ]),
    escalation: pickKeys(options.escalation, ["tier", "cascade"]),
    independence: options.independence && pickKeys(options.independence, ["of", "isStrict"]),
  };
}

function toIterationJson(rules: IterationRules): object {
  return {
    ...pickKeys(rules, ["directory", "unavailable", "maxRevisions", "stallLimit", "stopsOnSuccess"]),
    goals: rules.goals.map((goal) => pickKeys(goal, ["id", "checks", "share", "isWhole"])),
    commands: rules.commands.map((command) =>
      pickKeys(command, [
        "id",
        "argv",
        "model",
        "promptOnStdin",
        "timeoutMs",
        "usagePattern",
        "costPerThousandTokensUsd",
        "network",
        "variables",
      ]),
    ),
    perturbation: rules.perturbation && pickKeys(rules.perturbation, ["afterStalls", "stepId"]),
    summaries: pickKeys(rules.summaries, ["carried", "characters", "stepId"]),
    checkpoints: pickKeys(rules.checkpoints, ["start", "publication"]),
  };
}

function toPublicationJson(target: PublicationTarget): object {
  return {
    endpoint:
      target.endpoint &&
      pickKeys(target.endpoint, ["id", "url", "signingCredentialRef", "authCredentialRef", "timeoutMs"]),
    ...pickKeys(target, [
      "targetBranch",
      "headBranchPrefix",
      "titleTemplate",
      "followsUp",
      "requiresApproval",
      "closesIssue",
      "draft",
      "labels",
      "reviewers",
    ]),
  };
}
