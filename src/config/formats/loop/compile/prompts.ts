import type { Instruction } from "../../../../core/plan.ts";
import { OVERALL_TARGET } from "../fields.ts";
import type { ScheduledNode } from "../node-schedule.ts";
import { PARALLEL_GIT_RULES, getNodeConstraints, type ConstraintSet } from "../sections/constraints.ts";
import type { LoopCompileContext } from "./context.ts";

/** Builds the instructions that every node receives. Their ids and texts are hashed, and must not change. */
export function buildLoopInstructions({ loop, directory }: LoopCompileContext): Instruction[] {
  const facts = loop.information.map(({ key, value }) => `${key}: ${value}`);
  const texts = {
    loop: `You are one node of the loop "${loop.name}".${directory && ` Its paths are relative to ${directory}/ in the repository.`}`,
    information: formatTitledList("Information", facts),
    constraints: joinParagraphs(formatConstraints(loop.constraints.global)),
  };
  return Object.entries(texts).flatMap(([id, text]) =>
    text ? { id, kind: "instruction" as const, text } : [],
  );
}

/** Returns a function that builds a node's prompt. `skills` maps each installed skill to its directory. */
export function createNodePromptBuilder(
  { loop, nodeSchedule, ids, expansionLimit }: LoopCompileContext,
  skills: ReadonlyMap<string, string>,
): (node: ScheduledNode) => string {
  const blocking = Map.groupBy(
    loop.validations.filter((validation) => validation.blocking),
    ({ target }) => target,
  );
  const goals = new Map(
    [...loop.goals, { name: OVERALL_TARGET, description: "The loop as a whole." }].map(
      ({ name, description }) => {
        const checks = (blocking.get(name) ?? []).map(
          (validation) => `\n  - Check ${ids.checks.getId(validation.name)}: ${validation.statement.trim()}`,
        );
        return [name, `${name}: ${description.trim()}${checks.join("")}`];
      },
    ),
  );
  return (node) => {
    // A builder that lists no goal receives the failures of all goals.
    const goalNames =
      node.goals.length === 0 && node.role === "builder" ? loop.goals.map(({ name }) => name) : node.goals;
    const prompt = joinParagraphs([
      `You are the ${node.role} "${node.id}".`,
      node.instruction.trim(),
      formatTitledList(
        "Your goals, each with the checks that decide it",
        [...new Set(goalNames)].flatMap((name) => goals.get(name) ?? []),
      ),
      ...formatConstraints(getNodeConstraints(loop, node.id)),
      formatTitledList(
        "Other nodes work at the same time",
        nodeSchedule.parallelNodeIds.has(node.id) ? PARALLEL_GIT_RULES : [],
      ),
      formatTitledList(
        "Skills, each a directory whose SKILL.md you should read first",
        node.skills.flatMap((name) => (skills.has(name) ? `${name}: ${skills.get(name) ?? ""}` : [])),
      ),
    ]);
    expansionLimit.trackBytes(prompt.length);
    return prompt;
  };
}

function formatConstraints(constraints: ConstraintSet): string[] {
  return [
    formatTitledList("Rules", constraints.rules),
    formatTitledList("Never change these paths", constraints.forbidden_paths),
    formatTitledList("Never run these commands", constraints.forbidden_commands),
    formatTitledList("These wait for a person's approval", constraints.human_checkpoint),
  ];
}

function formatTitledList(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `${title}:\n${items.map((item) => `- ${item.trim()}`).join("\n")}`;
}

function joinParagraphs(texts: readonly string[]): string {
  return texts.filter(Boolean).join("\n\n");
}
