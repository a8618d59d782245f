import type { CheckCommand } from "../checks/definition.ts";
import { getCheckDefinition } from "../checks/registry.ts";
import type { Check, CheckStep, CommandStep, Gate, Plan, SignedEndpoint, Step } from "../core/plan.ts";
import type { Runtime } from "../core/runtime.ts";

// Questions about a Plan whose answers depend on the kinds of its checks.

export interface PlanEndpoint {
  purpose: string;
  url: string;
  credentialRefs: string[];
}

export function listCheckSteps(steps: readonly Step[]): CheckStep[] {
  return steps.filter((step) => step.kind === "check");
}

export function listCommandSteps(steps: readonly Step[]): CommandStep[] {
  return steps.filter((step) => step.kind === "command");
}

/** Returns true if `check` needs neither a model nor an external service. */
export function isLocalCheck(check: Check): boolean {
  return ["nothing", "container"].includes(getCheckDefinition(check).requires);
}

export function needsContainer(step: Step): boolean {
  return step.kind !== "check" || getCheckDefinition(step.check).requires === "container";
}

/** Returns the value of `Scope.guardsCommands` for a Plan with `steps`. */
export function needsCommandGuard(steps: readonly Step[]): boolean {
  return (
    listCommandSteps(steps).length > 0 ||
    listCheckSteps(steps).some(({ check }) => getCheckDefinition(check).guardsCommands)
  );
}

/** Includes the commands that must run between an agent and the checks. */
export function sumCheckTimeouts({ steps }: Plan): number {
  const commandMs = listCommandSteps(steps).reduce(
    (sum, { timing, lines, timeoutMs }) => sum + (timing === "after" ? lines.length * timeoutMs : 0),
    0,
  );
  return listCheckSteps(steps).reduce(
    (sum, { check }) => sum + (getCheckDefinition(check).getTimeoutMs(check) ?? 0),
    commandMs,
  );
}

/** Returns the external service that `step` calls, or null if it is not a check that calls one. */
export function findGate(step: Step): Gate | null {
  return step.kind === "check" ? getCheckDefinition(step.check).getGate(step.check) : null;
}

/** Returns every service that a run may call, with the credentials that are sent to it. */
export function listEndpoints({ roles, steps, publication }: Plan): PlanEndpoint[] {
  return [
    ...roles.flatMap(({ id, model, fallbacks }) =>
      [model, ...fallbacks].map(({ baseUrl, credentialRef }) =>
        createEndpoint(`Model of ${id}`, baseUrl, credentialRef),
      ),
    ),
    ...roles.flatMap(({ id, mcp }) =>
      mcp?.transport === "http" ? createEndpoint(`MCP of ${id}`, mcp.endpoint, mcp.credentialRef) : [],
    ),
    ...listCheckSteps(steps).flatMap((step) => {
      const gate = findGate(step);
      return gate ? toPlanEndpoint(`Gate ${step.checkId}`, gate.endpoint) : [];
    }),
    ...(publication?.endpoint ? [toPlanEndpoint("Publisher", publication.endpoint)] : []),
  ];
}

function createEndpoint(purpose: string, url: string, ...credentialRefs: (string | null)[]): PlanEndpoint {
  return { purpose, url, credentialRefs: credentialRefs.filter((ref) => ref !== null) };
}

function toPlanEndpoint(
  purpose: string,
  { url, signingCredentialRef, authCredentialRef }: SignedEndpoint,
): PlanEndpoint {
  return createEndpoint(purpose, url, signingCredentialRef, authCredentialRef);
}

/** Returns the commands of the checks and of the command steps. */
export function listStepCommands(steps: readonly Step[]): CheckCommand[] {
  const lines = listCommandSteps(steps).flatMap((step) => step.lines);
  return [...listCheckCommands(steps), ...lines.map((run) => ({ run }))];
}

export function listCheckCommands(steps: readonly Step[]): CheckCommand[] {
  return listCheckSteps(steps).flatMap(({ check }) => getCheckDefinition(check).listCommands(check));
}

/** Returns the argv of each command provider, and of each check that runs without a shell. */
export function listIterationCommands({ iteration, steps }: Plan): string[][] {
  return [...(iteration?.commands ?? []), ...listCheckCommands(steps)].flatMap((command) =>
    "argv" in command ? [command.argv] : [],
  );
}

/** Returns the shell lines and program names that `plan` runs in the containers of one runtime. */
export function listRuntimeCommands(plan: Plan, { id, setup }: Runtime): string[] {
  const commands = listStepCommands(plan.steps.filter(({ runtimeId }) => runtimeId === id));
  const lines = commands.flatMap((command) => ("run" in command ? command.run : []));
  return [setup?.run ?? "", ...lines, ...listIterationCommands(plan).map(([program = ""]) => program)];
}

/** Returns `plan` with only the checks that need no model and for which `isIncluded` returns true. */
export function toChecksOnlyPlan(plan: Plan, isIncluded: (step: CheckStep) => boolean = () => true): Plan {
  const checks = listCheckSteps(plan.steps).filter(
    (step) => getCheckDefinition(step.check).requires !== "model" && isIncluded(step),
  );
  const isKept = (id: string): boolean => checks.some((step) => step.id === id);
  const steps = checks.map((step) => ({
    ...step,
    phase: null,
    repairedBy: [],
    dependsOn: step.dependsOn.filter(isKept),
  }));
  const iteration = plan.iteration && {
    ...plan.iteration,
    goals: plan.iteration.goals.map((goal) => ({ ...goal, checks: goal.checks.filter(isKept) })),
    commands: [],
    checkpoints: { ...plan.iteration.checkpoints, start: [] },
  };
  return { ...plan, roles: [], phases: [], steps, iteration, skipIfPassing: false };
}

/** Returns `plan` with only its local checks and no publication, for verifying a change to `baseRevision`. */
export function toVerificationPlan(plan: Plan, baseRevision: string): Plan {
  return {
    ...toChecksOnlyPlan(plan, ({ check }) => isLocalCheck(check)),
    target: { ...plan.target, baseRevision },
    publication: null,
  };
}
