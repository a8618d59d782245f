import type { CheckStep, Check } from "../../../../core/plan.ts";
import { DEFAULT_RUNTIME } from "../../../../core/runtime.ts";
import { compileTestParameters, DEFAULT_CHECK_TIMEOUT_SECONDS } from "../../../../checks/kinds/command.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { OVERALL_TARGET } from "../fields.ts";
import { groupNodesByGoal } from "../goal-order.ts";
import type { ScheduledNode } from "../node-schedule.ts";
import type { Loop } from "../schema.ts";
import { indexArtifactPaths } from "../sections/validations.ts";
import { toTimeoutMs } from "./budgets.ts";
import type { LoopCompileContext } from "./context.ts";
import { toRepositoryPath, resolveLoopPath } from "./paths.ts";

/** A validation and the step that it compiles to. */
export interface CompiledValidation {
  pointer: string;
  target: string;
  step: CheckStep;
}

/** Returns the validations in dependency order: those that read metrics come last. */
export function compileValidations(context: LoopCompileContext): CompiledValidation[] {
  const { loop, nodes, ids, expansionLimit } = context;
  const getStepIds = (selected: readonly ScheduledNode[]): string[] =>
    selected.map(({ id }) => ids.steps.getId(id));
  const artifacts = indexArtifactPaths(loop.validations.map(({ detector }) => detector));
  const checks = listItemsWithPointers("/validations", loop.validations).map(([pointer, validation]) => ({
    ...validation,
    pointer,
    id: ids.steps.allocateId(`check.${ids.checks.getId(validation.name)}`),
    check: compileDetector(context, `${pointer}/detector`, validation, artifacts),
  }));
  const scriptStepIds = checks.filter(({ check }) => check.kind === "command").map(({ id }) => id);
  const judges = nodes.filter(({ role }) => role === "judge");
  const judgesByGoal = groupNodesByGoal(judges);
  const findRepairers = createRepairerFinder(nodes);
  const getDependencies = ({ kind }: Check, target: string): string[] => {
    if (kind !== "judgment") return kind === "metric" ? scriptStepIds : [];
    return getStepIds(target === OVERALL_TARGET ? judges : (judgesByGoal.get(target) ?? judges));
  };
  return checks
    .toSorted((a, b) => Number(a.check.kind === "metric") - Number(b.check.kind === "metric"))
    .map(({ pointer, id, name, target, blocking, check }) => ({
      pointer,
      target,
      step: expansionLimit.trackValue<CheckStep>({
        kind: "check",
        id,
        check,
        phase: null,
        runtimeId: DEFAULT_RUNTIME.id,
        checkId: ids.checks.getId(name),
        required: blocking,
        dependsOn: getDependencies(check, target),
        repairedBy: getStepIds(findRepairers(target)),
      }),
    }));
}

/** Returns a function that finds the nodes that are retried when a check of `target` fails. */
function createRepairerFinder(nodes: readonly ScheduledNode[]): (target: string) => ScheduledNode[] {
  const workers = nodes.filter(({ role }) => role !== "judge");
  const builders = workers.filter(({ role }) => role === "builder");
  const fallback = builders.length > 0 ? builders : workers;
  const nodesWithoutGoals = workers.filter(({ goals }) => goals.length === 0);
  const hasBuilderWithoutGoals = nodesWithoutGoals.some(({ role }) => role === "builder");
  const nodesByGoal = groupNodesByGoal(workers);
  return (target) => {
    const targetNodes = nodesByGoal.get(target) ?? [];
    if (target === OVERALL_TARGET) return [...new Set([...fallback, ...targetNodes])];
    return [
      ...new Set([
        ...targetNodes,
        ...nodesWithoutGoals,
        ...(targetNodes.length > 0 || hasBuilderWithoutGoals ? [] : fallback),
      ]),
    ];
  };
}

function compileDetector(
  context: LoopCompileContext,
  pointer: string,
  { detector, statement }: Loop["validations"][number],
  artifacts: Map<string, Set<string>>,
): Check {
  switch (detector.type) {
    case "script":
      return {
        kind: "command",
        command: { argv: [detector.command, ...detector.args], expectedExit: detector.expect_exit },
        timeoutMs: toTimeoutMs(context.loop.constraints.global.max_seconds ?? DEFAULT_CHECK_TIMEOUT_SECONDS),
        ...compileTestParameters({
          testReport: listItemsWithPointers(`${pointer}/test_report`, detector.test_report).flatMap(
            ([itemPointer, glob]) => resolveLoopPath(context, itemPointer, glob) ?? [],
          ),
          existingFailures: detector.existing_failures,
        }),
      };
    case "file_exists":
      return {
        kind: "file",
        path: resolveLoopPath(context, `${pointer}/path`, detector.path) ?? "",
        nonEmpty: detector.non_empty,
      };
    case "regex_match": {
      const files = artifacts.get(detector.artifact) ?? new Set();
      const [path = ""] = files.has(detector.artifact) ? [detector.artifact] : files;
      return {
        kind: "match",
        path: toRepositoryPath(context.directory, path) ?? "",
        pattern: detector.pattern,
      };
    }
    case "threshold":
      return { kind: "metric", metric: detector.metric, operator: detector.op, value: detector.value };
    case "judge":
      return {
        kind: "judgment",
        statement: statement.trim(),
        standard: detector.standard.trim(),
        minScore: detector.min_score ?? null,
      };
  }
}
