import type { Model, Role } from "../../../core/role.ts";
import { DEFAULT_CONTEXT, DEFAULT_TOOLS } from "../../defaults.ts";
import { listItemsWithPointers, type ConfigDocument } from "../../document/config-document.ts";
import { bindApiKey, resolveModelChoice, type ModelChoice } from "../../models/model-choice.ts";
import { resolveThinkingLevel, formatOutputCapWarning } from "../../models/model-lookup.ts";
import type { LoadRequest } from "../../load-request.ts";
import { DEFAULT_TASKPACK_LIMITS } from "./defaults.ts";
import type { Taskpack } from "./schema.ts";

/** Resolves the author and the reviewer. Reports and omits a role whose models cannot be used. */
export async function resolveTaskpackRoles(
  document: ConfigDocument<Taskpack>,
  request: LoadRequest,
): Promise<Role[]> {
  const { roles = {}, limits = {} } = document.data.spec;
  const common = {
    context: {
      ...DEFAULT_CONTEXT,
      maxOutputTokens: limits.perCallOutputTokens ?? DEFAULT_TASKPACK_LIMITS.perCallOutputTokens,
    },
    mcp: null,
  };
  const tools = roles.author?.tools ?? [...DEFAULT_TOOLS];
  const author = await resolveRoleModels(
    document,
    "/spec/models",
    { ...common, id: "author", tools },
    request,
  );
  const reviewerSettings = { ...common, id: "reviewer", tools: ["read" as const, "bash" as const] };
  const reviewerWithOwnModels =
    roles.reviewer?.models &&
    (await resolveRoleModels(document, "/spec/roles/reviewer/models", reviewerSettings, request));
  const reviewer =
    roles.reviewer === undefined
      ? null
      : (reviewerWithOwnModels ?? (author && { ...author, ...reviewerSettings }));

  const resolvedRoles = [author, reviewer].filter((role) => role !== null);
  const unpricedModel = resolvedRoles
    .flatMap(({ model, fallbacks }) => [model, ...fallbacks])
    .find(({ price }) => !price);
  if (unpricedModel && limits.maxCostUsd !== undefined) {
    document.error(
      "CAPABILITY_UNSUPPORTED",
      "/spec/limits/maxCostUsd",
      `The price of ${unpricedModel.id} is not known, so maxCostUsd cannot be enforced. Set the model's \`cost\`, or limit totalTokens.`,
    );
  }
  return resolvedRoles;
}

/** Returns `role` with the models at `pointer`, and binds their API keys. Returns null if a model cannot be used. */
async function resolveRoleModels(
  document: ConfigDocument,
  pointer: string,
  role: Omit<Role, "model" | "fallbacks">,
  request: LoadRequest,
): Promise<Role | null> {
  const models: (Model | null)[] = [];
  for (const [modelPointer, choice] of listItemsWithPointers(
    pointer,
    document.getValue(pointer) as ModelChoice[],
  )) {
    const model = await resolveModel(document, modelPointer, choice, request);
    const effective = model && resolveThinkingLevel({ ...role, model, fallbacks: [] });
    if (effective?.warning && choice.thinking)
      document.warn("CAPABILITY_UNSUPPORTED", `${modelPointer}/thinking`, effective.warning);
    const outputLimit = document.getValue("/spec/limits/perCallOutputTokens");
    if (model && typeof outputLimit === "number" && outputLimit > model.maxTokens)
      document.warn(
        "CAPABILITY_UNSUPPORTED",
        "/spec/limits/perCallOutputTokens",
        formatOutputCapWarning(model),
      );
    models.push(model && effective && { ...model, thinking: effective.thinking });
  }
  const [model, ...fallbacks] = models;
  return model && fallbacks.every((fallback) => fallback !== null) ? { ...role, model, fallbacks } : null;
}

async function resolveModel(
  document: ConfigDocument,
  modelPointer: string,
  choice: ModelChoice,
  request: LoadRequest,
): Promise<Model | null> {
  const model = await resolveModelChoice(choice, request.grants.baseUrl);
  if ("about" in model) {
    document.error(
      model.code,
      `${modelPointer}/${model.about === "model" ? "id" : model.about}`,
      model.message,
    );
    return null;
  }
  const diagnostic = bindApiKey(choice, request);
  if (diagnostic)
    document[diagnostic.severity](diagnostic.code, `${modelPointer}/apiKeyEnv`, diagnostic.message);
  return model;
}
