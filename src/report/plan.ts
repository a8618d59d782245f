import { groupByTopologicalLevel } from "../util/graph.ts";
import { isAgentStep, type Plan, type Step } from "../core/plan.ts";
import type { Role } from "../core/role.ts";
import { type Runtime, describeRuntime } from "../core/runtime.ts";
import { pluralize } from "../util/text.ts";
import { getCheckDefinition } from "../checks/registry.ts";
import { listEndpoints, type PlanEndpoint } from "../plan/queries.ts";
import { buildListSection, type ReportBlock, type ReportLine } from "./document.ts";

/** These limits do not apply to a Plan with an `iteration`. */
const REPAIR_LIMITS = ["maxFormatRepairs", "maxImplementationRepairs", "repeatFailureLimit"];

/** Returns the report of `plan`, which shows what a run may do. */
export function buildPlanReport(plan: Plan): ReportBlock[] {
  const { target } = plan;
  const stepRows = groupByTopologicalLevel(plan.steps).levels.flatMap((level, index) =>
    level.map((step) => [
      String(index + 1),
      { code: step.id },
      describeStep(step),
      step.dependsOn.join(", "),
    ]),
  );

  return [
    { kind: "title", text: `Plan: ${plan.name}` },
    { kind: "quote", text: plan.goal },
    {
      kind: "paragraph",
      line: [
        "In ",
        { code: target.repository },
        " at ",
        { code: target.baseRevision },
        ...(target.sourceRevision ? [", from ", { code: target.sourceRevision }] : []),
        ".",
      ],
    },
    { kind: "heading", text: "Steps" },
    { kind: "table", header: ["Wave", "Step", "Does", "After"], rows: stepRows },
    ...buildModelUseBlocks(plan),
    ...buildPlanSettingsBlocks(plan),
  ];
}

/** Returns the sections that the `plan` reports of all config formats share. */
export function buildPlanSettingsBlocks(plan: Plan): ReportBlock[] {
  const { scope, publication, iteration } = plan;
  const formatGlobs = (globs: string[]): ReportLine => ({ code: globs.join(", ") || "nothing more" });
  const { enforcement, ...budgets } = plan.budgets;
  const limits = Object.entries({
    ...budgets,
    ...plan.stop,
    ...prefixKeys("enforcement.", enforcement),
  }).filter(([name]) => !iteration || !REPAIR_LIMITS.includes(name));
  return [
    ...buildListSection("Triggers", describeTriggers(plan)),
    ...buildListSection("Scope", [
      ["Writable: ", formatGlobs(scope.writable)].flat(),
      ["Protected, besides what always is: ", formatGlobs(scope.protected)].flat(),
      ...(scope.guardsInlineTests ? [["Existing tests inside source files are protected too."]] : []),
    ]),
    ...buildListSection("Instructions", [
      ...plan.instructions.map(({ id, text }) => [{ code: id }, `: ${pluralize(text.length, "character")}`]),
      ...(plan.readsRepositoryInstructions
        ? [[{ code: "AGENTS.md" }, " or ", { code: "CLAUDE.md" }, ", wherever the target branch has one"]]
        : []),
    ]),
    ...buildListSection(
      "Budgets",
      limits.map(([name, value]) => [{ code: name }, `: ${value?.toLocaleString("en-US") ?? "none"}`]),
    ),
    ...buildListSection("Roles", plan.roles.map(describeRole)),
    ...buildListSection("Sandbox", plan.runtimes.map(describeSandbox)),
    ...buildListSection("Endpoints and their credentials", listEndpoints(plan).map(describeEndpoint)),
    ...buildListSection("Publication", [
      publication
        ? [
            "A pull request into ",
            { code: publication.targetBranch },
            " from ",
            { code: `${publication.headBranchPrefix}<run id>` },
            publication.endpoint ? "" : ", opened with this job's GitHub credential",
            publication.requiresApproval ? ", once a person has approved the change" : "",
            publication.closesIssue ? ". For a run on an issue, merging it closes the issue" : "",
          ]
        : "None. The change is kept as a patch.",
    ]),
    ...buildListSection(
      "Provenance",
      plan.provenance.map(({ label, value }) => [`${label}: `, { code: value }]),
    ),
  ];
}

/** Says when a Plan whose commands make the change calls a model. */
function buildModelUseBlocks({ steps, skipIfPassing }: Plan): ReportBlock[] {
  if (!steps.some((step) => step.kind === "command" && step.timing === "before")) return [];
  if (!steps.some(isAgentStep)) return [{ kind: "paragraph", line: "No model is called." }];
  const line = skipIfPassing
    ? "An agent works only if a check or a later command fails, or if a person's request starts the run."
    : "The agent works even if the checks pass after the commands.";
  return [{ kind: "paragraph", line }];
}

function describeTriggers({ triggers }: Plan): ReportLine[] {
  const lines: ReportLine[] = [];
  if (triggers?.issue) lines.push([{ code: "/loopwright run" }, " on an issue, if it names no task"]);
  if (triggers?.label)
    lines.push([
      "The label ",
      { code: triggers.label },
      " on an issue, if a person with write access adds it",
    ]);
  return lines;
}

function prefixKeys(prefix: string, values: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value]));
}

function describeStep(step: Step): ReportLine {
  if (isAgentStep(step)) return `${step.kind} as ${step.roleId}`;
  if (step.kind === "command")
    return [
      step.timing === "before" ? "commands, once:" : "commands, after each attempt:",
      ...step.lines.flatMap((line) => [" ", { code: line }]),
    ];
  return [
    `${step.required ? "required" : "advisory"} check ${step.checkId}: `,
    { code: getCheckDefinition(step.check).describeForPlan(step.check) },
  ];
}

function describeRole({ id, model, fallbacks, tools, context }: Role): ReportLine {
  const models = [model, ...fallbacks].map(({ provider, id: name, thinking, price }) => {
    const cost = price ? `$${price.input} in and $${price.output} out for a million tokens` : "price unknown";
    return `${provider}/${name} (thinking ${thinking}, ${cost})`;
  });
  const sizes = `Up to ${pluralize(context.maxRequestBytes, "byte")} a request and ${pluralize(context.maxOutputTokens, "token")} a reply`;
  return [{ code: id }, `: ${models.join(", then ")}. ${sizes}. Tools: ${tools.join(", ") || "none"}`];
}

function describeSandbox(runtime: Runtime): ReportLine {
  const { id, mounts, setup, allowNetwork, memoryMiB, processes } = runtime;
  const parts = [
    describeRuntime(runtime),
    ...mounts.map((path) => `${path} mounted read-only`),
    `${memoryMiB} MiB, ${processes} processes`,
    setup ? `setup with network${allowNetwork ? ", also on a changed manifest" : ""}: ` : "no setup",
  ];
  return [{ code: id }, `: ${parts.join(", ")}`, setup ? { code: setup.run } : ""];
}

function describeEndpoint({ purpose, url, credentialRefs }: PlanEndpoint): ReportLine {
  return [`${purpose}: `, { code: url }, ` (${credentialRefs.join(", ") || "no credential"})`];
}
