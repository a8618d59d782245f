import { computeDomainHash } from "../../../../util/hash.ts";
import { DEFAULT_CHECKOUT, SCOPE_CHECK_ID, type Plan } from "../../../../core/plan.ts";
import { DEFAULT_RUNTIME } from "../../../../core/runtime.ts";
import { addInlineTestGuard } from "../../../../core/scope.ts";
import type { LoadRequest } from "../../../load-request.ts";
import { buildDefaultPublication, resolveTaskTarget } from "../../../resolve/target.ts";
import { toTaskName } from "../../../task-name.ts";
import { ExpansionLimit } from "../expansion-limit.ts";
import type { DiagnosticCollector } from "../diagnostic-collector.ts";
import { sortNodesByPriority } from "../goal-order.ts";
import type { NodeSchedule } from "../node-schedule.ts";
import type { Loop } from "../schema.ts";
import { needsCommandGuard } from "../../../../plan/queries.ts";
import { computeTaskHash, compileLoopLimits } from "./budgets.ts";
import { compileCheckpoints } from "./checkpoints.ts";
import { compileValidations } from "./checks.ts";
import { checkDeclaredCommands, listDeclaredCommands } from "./commands.ts";
import type { LoopCompileContext } from "./context.ts";
import { compileGoals, compilePhases } from "./goals.ts";
import { IdAllocator } from "./id-allocator.ts";
import { buildAdvisorStep, compileNodeSteps } from "./nodes.ts";
import { getLoopBaseDirectory, compileForbiddenPaths, resolveWatchedPaths } from "./paths.ts";
import { buildLoopInstructions, createNodePromptBuilder } from "./prompts.ts";
import { resolveLoopProviders, buildCommandProviderProvenance } from "./providers.ts";
import { checkFilesReachable } from "./reachable-files.ts";
import { buildProviderRouteTable } from "./routes.ts";
import { checkJudgeIndependence, checkProviderAvailability } from "./provider-rules.ts";
import { buildSkillInstallPlan } from "./skills.ts";

/**
 * Builds the Plan, and reports the errors that only compilation finds. The Plan is valid only if `collector` has no
 * error.
 */
export async function compileLoop(
  loop: Loop,
  nodeSchedule: NodeSchedule,
  collector: DiagnosticCollector,
  request: LoadRequest,
): Promise<Plan> {
  const context = createCompileContext(loop, nodeSchedule, collector, request);
  const routes = buildProviderRouteTable(context);
  const [{ target, targetBranch, publishErrorMessage }, skills, providers] = await Promise.all([
    resolveTaskTarget(request),
    buildSkillInstallPlan(context),
    resolveLoopProviders(context, routes),
  ]);
  const nodes = compileNodeSteps(context, routes, createNodePromptBuilder(context, skills.directories));
  const checks = compileValidations(context);
  const goals = compileGoals(context, checks);
  const commands = listDeclaredCommands(context, routes);
  const perturbation = routes.perturbation && buildAdvisorStep(context, "perturbation", routes.perturbation);
  const summary = routes.summary && buildAdvisorStep(context, "summary", routes.summary);
  const scope = addInlineTestGuard({
    writable: ["**"],
    protected: [
      ...compileForbiddenPaths(
        context,
        "/constraints/global/forbidden_paths",
        loop.constraints.global.forbidden_paths,
      ),
      ...skills.sources,
    ],
    guardsCommands: needsCommandGuard(checks.map(({ step }) => step)),
  });

  checkDeclaredCommands(context, commands);
  checkProviderAvailability(context, nodes, providers);
  checkJudgeIndependence(context, nodes, checks, providers);
  await checkFilesReachable(context, checks, scope);
  resolveWatchedPaths(context);
  if (publishErrorMessage) collector.error("TARGET_MISMATCH", "", publishErrorMessage);

  const gates = loop.stop_gates;
  const afterStalls = gates.no_progress_iterations_randomness;
  const name = toTaskName(loop.name);
  const descriptions = loop.goals.map(({ description }) => description.trim());
  const headline = loop.description.trim() || (descriptions.length === 1 ? descriptions.join() : "");
  const contractHash = computeDomainHash("loopwright.dev/loop/v1", loop);
  return {
    name,
    goal: headline || descriptions.map((text) => `- ${text}`).join("\n"),
    contractHash,
    taskHash: computeTaskHash(loop),
    target,
    checkout: DEFAULT_CHECKOUT,
    scope,
    instructions: buildLoopInstructions(context),
    readsRepositoryInstructions: true,
    roles: providers.roles,
    runtimes: [{ ...DEFAULT_RUNTIME, setup: skills.setup }],
    phases: compilePhases(context, goals),
    steps: [
      ...nodes,
      ...checks.map(({ step }) => step),
      ...[perturbation, summary].filter((step) => step !== null),
    ],
    ...compileLoopLimits(context),
    iteration: {
      directory: context.directory,
      goals,
      commands: providers.commands,
      unavailable: Object.fromEntries(providers.unavailable),
      maxRevisions: gates.max_revisions_per_node,
      stallLimit: gates.no_progress_iterations || null,
      perturbation: afterStalls === undefined ? null : { afterStalls, stepId: perturbation?.id ?? null },
      stopsOnSuccess: gates.stop_on_overall_success,
      summaries: {
        carried: loop.context.carry_summaries,
        characters: loop.context.max_summary_chars,
        stepId: summary?.id ?? null,
      },
      checkpoints: compileCheckpoints(context, commands, providers),
    },
    skipIfPassing: false,
    submissionPath: null,
    publication: buildDefaultPublication({ name, goal: headline, targetBranch }, request),
    provenance: [
      { label: "Loop file", value: `sha256:${contractHash}` },
      ...buildCommandProviderProvenance(providers),
    ],
  };
}

function createCompileContext(
  loop: Loop,
  nodeSchedule: NodeSchedule,
  collector: DiagnosticCollector,
  request: LoadRequest,
): LoopCompileContext {
  return {
    loop,
    nodeSchedule,
    collector,
    request,
    nodes: sortNodesByPriority(nodeSchedule.waves, loop.goals),
    expansionLimit: new ExpansionLimit(),
    directory: getLoopBaseDirectory(request.config.repositoryPath),
    ids: {
      steps: new IdAllocator("node", [SCOPE_CHECK_ID]),
      // Role ids are keys of the plain object `unavailable`, where the names of Object.prototype would always be
      // found.
      roles: new IdAllocator(
        "provider",
        Object.getOwnPropertyNames(Object.prototype).map((key) => key.toLowerCase()),
      ),
      checks: new IdAllocator("check", [SCOPE_CHECK_ID]),
    },
  };
}
