import { groupByTopologicalLevel } from "../../../util/graph.ts";
import { TITLE_PLACEHOLDERS } from "../../../core/plan.ts";
import { REPOSITORY_PATTERN } from "../../../util/git-refs.ts";
import { formatList } from "../../../util/text.ts";
import { warnIfTokenLimitTooLow } from "../../resolve/budgets.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import { formatSuggestion } from "../../document/suggestions.ts";
import { checkBranchNames, checkScopeConfig } from "../../schema/shared-rules.ts";
import { TASK_POINTER, type ControllerDocument } from "./documents.ts";

const MAX_STEPS = 16;

/**
 * Checks the rules that the ControllerConfig schema cannot express. Each runs only if its sections have valid
 * types.
 */
export function checkControllerRules(controller: ControllerDocument): void {
  const areSectionsValid = (...sections: string[]): boolean =>
    controller.isSubtreeValid(...sections.map((name) => `${TASK_POINTER}/${name}`));
  if (areSectionsValid("target") && controller.data.spec.task.spec.target.matrix !== null) {
    controller.error(
      "CAPABILITY_UNSUPPORTED",
      `${TASK_POINTER}/target/matrix`,
      "A matrix is not supported. Set `matrix` to null, and use the workflow's own matrix.",
    );
  }
  if (areSectionsValid("scope")) checkScopeConfig(controller, `${TASK_POINTER}/scope`);
  if (areSectionsValid("budgets") && controller.isSubtreeValid("/spec/controls")) checkBudgets(controller);
  if (areSectionsValid("steps", "roles") && controller.isSubtreeValid("/spec/profiles"))
    checkGraph(controller);
  if (areSectionsValid("acceptance")) checkAcceptance(controller);
  if (areSectionsValid("target") && controller.isSubtreeValid("/spec/publication"))
    checkPublication(controller);
}

function checkBudgets(controller: ControllerDocument): void {
  const { task, controls } = controller.data.spec;
  const { budgets } = task.spec;
  const parents = {
    perCallOutputTokens: "totalTokens",
    maxConcurrency: "maxModelCalls",
    maxFormatRepairs: "maxModelCalls",
    maxImplementationRepairs: "maxModelCalls",
    maxTransportRetries: "maxModelCalls",
  } as const;
  for (const [child, parent] of Object.entries(parents)) {
    if (budgets[child as keyof typeof parents] <= budgets[parent]) continue;
    controller.error(
      "BUDGET_INCONSISTENT",
      `${TASK_POINTER}/budgets/${child}`,
      `${child} is greater than ${parent} (${budgets[parent]}). Lower ${child}, or raise ${parent}.`,
    );
  }
  if (budgets.enforcement.tokens === "hard_admission")
    warnIfTokenLimitTooLow(controller, `${TASK_POINTER}/budgets`, budgets);
  if (controls.drainReserveMs >= budgets.wallTimeMs) {
    controller.error(
      "CONFIG_SCHEMA",
      "/spec/controls/drainReserveMs",
      `drainReserveMs (${controls.drainReserveMs}) leaves no time for steps. Raise wallTimeMs (${budgets.wallTimeMs}) above that value.`,
    );
  }
}

function checkGraph(controller: ControllerDocument): void {
  const { task, profiles } = controller.data.spec;
  const { steps, roles } = task.spec;
  if (roles.length === 0 && !steps.some(({ kind }) => kind === "command"))
    controller.error(
      "CONFIG_SCHEMA",
      `${TASK_POINTER}/roles`,
      "The list is empty, and the task has no command step. Add at least 1 role.",
    );
  for (const [name, key] of [
    ["roles", "roleId"],
    ["steps", "stepId"],
  ] as const) {
    const items: { id: string }[] = task.spec[name];
    if (items.length > MAX_STEPS)
      controller.error(
        "CAPABILITY_UNSUPPORTED",
        `${TASK_POINTER}/${name}`,
        `A task has at most ${MAX_STEPS} ${name}. Split the task.`,
      );
    controller.requireUniqueKey(`${TASK_POINTER}/${name}`);
    controller.requireUniqueKey(`/spec/profiles/${name}`, key);
    const boundIds = profiles[name].map(
      (_, index) =>
        controller.resolveReference(`/spec/profiles/${name}/${index}/${key}`, items, name.slice(0, -1))?.id,
    );
    for (const [itemPointer, { id }] of listItemsWithPointers(`${TASK_POINTER}/${name}`, items)) {
      if (!boundIds.includes(id))
        controller.error(
          "CONFIG_REFERENCE",
          `${itemPointer}/id`,
          `"${id}" has no entry in \`profiles.${name}\`. Add one.`,
        );
    }
  }

  for (const [itemPointer, { kind, roleId, dependsOn }] of listItemsWithPointers(
    `${TASK_POINTER}/steps`,
    steps,
  )) {
    if ((kind === "agent") === (roleId === null)) {
      controller.error(
        "CONFIG_SCHEMA",
        `${itemPointer}/roleId`,
        kind === "agent"
          ? "An agent step needs a role. Set `roleId`."
          : `A ${kind} has no role. Set \`roleId\` to null.`,
      );
    }
    if (roleId !== null) controller.resolveReference(`${itemPointer}/roleId`, roles, "role");
    for (const [pointer] of listItemsWithPointers(`${itemPointer}/dependsOn`, dependsOn))
      controller.resolveReference(pointer, steps, "step");
  }
  for (const [itemPointer, { id }] of listItemsWithPointers(`${TASK_POINTER}/roles`, roles))
    if (!steps.some(({ roleId }) => roleId === id) && !controller.hasErrorAt(`${itemPointer}/id`))
      controller.warn(
        "CONFIG_REFERENCE",
        `${itemPointer}/id`,
        `No step has the role "${id}", so the role has no effect. Use the role in a step, or remove the role.`,
      );
  const { cyclicNodes } = groupByTopologicalLevel(steps);
  if (cyclicNodes[0]) {
    const message = `These steps are in a dependency cycle or depend on one, so they can never start: ${formatList(cyclicNodes.map(({ id }) => id))}. Remove a dependency.`;
    controller.error(
      "CONFIG_REFERENCE",
      `${TASK_POINTER}/steps/${steps.indexOf(cyclicNodes[0])}/dependsOn`,
      message,
    );
  }
}

function checkAcceptance(controller: ControllerDocument): void {
  const { required, checks } = controller.data.spec.task.spec.acceptance;
  controller.requireUniqueKey(`${TASK_POINTER}/acceptance/checks`);
  for (const [pointer] of listItemsWithPointers(`${TASK_POINTER}/acceptance/required`, required))
    controller.resolveReference(pointer, checks, "check of `acceptance.checks`");
}

function checkPublication(controller: ControllerDocument): void {
  const { publication, task } = controller.data.spec;
  if (publication?.mode !== "pull_request") return;
  const reportInvalid = (key: string, message: string): void =>
    controller.error("CONFIG_SCHEMA", `/spec/publication/${key}`, message);
  checkBranchNames(controller, "/spec/publication");
  if (!publication.titleTemplate.trim())
    reportInvalid("titleTemplate", "A pull request needs a title. Set `titleTemplate`.");
  for (const [, name = ""] of publication.titleTemplate.matchAll(/\$\{(\w+)\}/g)) {
    if (!TITLE_PLACEHOLDERS.some((placeholder) => placeholder === name))
      reportInvalid(
        "titleTemplate",
        `A title has no placeholder "${name}". ${formatSuggestion(name, TITLE_PLACEHOLDERS)}`,
      );
  }
  const { repository } = task.spec.target;
  if (!REPOSITORY_PATTERN.test(repository)) {
    controller.error(
      "CONFIG_SCHEMA",
      `${TASK_POINTER}/target/repository`,
      "To publish, specify the repository as owner/name, with no `.git`.",
    );
  }
}
