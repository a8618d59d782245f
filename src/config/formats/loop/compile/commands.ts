import { posix } from "node:path";
import { containsCommand } from "../../../../core/iteration.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { truncateName } from "../diagnostic-collector.ts";
import { parseInitCommand } from "../sections/default-skills.ts";
import { getNodeConstraints, type ConstraintSet } from "../sections/constraints.ts";
import type { LoopCompileContext } from "./context.ts";
import { resolveLoopPath } from "./paths.ts";
import type { ProviderRouteTable } from "./routes.ts";

/** The cost of searching for one entry, as counted against the `ExpansionLimit`. */
const SEARCH_COST_BYTES = 256;

/** A command that the loop file declares. It does not pass through the `bash` tool's command policy. */
export interface DeclaredCommand {
  pointer: string;
  /** For example, `the provider "claude"`. It is part of a hashed checkpoint item. */
  owner: string;
  argv: string[];
  /** The constraints that apply to the command. */
  constraintSets: ConstraintSet[];
}

export function listDeclaredCommands(
  { loop, nodes, ids }: LoopCompileContext,
  routes: ProviderRouteTable,
): DeclaredCommand[] {
  const { global, per_node: perNode } = loop.constraints;
  const constrainedNodes = nodes
    .filter(({ id }) => Object.hasOwn(perNode, id))
    .map((node) => {
      const { cascade, escalation } = routes.getRoute(node);
      const roles = routes.canEscalate ? [...cascade, ...escalation.cascade] : cascade;
      return { roles: new Set(roles), set: getNodeConstraints(loop, node.id) };
    });
  return [
    ...listItemsWithPointers("/providers/providers", loop.providers.providers).flatMap(
      ([itemPointer, { id, command, args }]) => {
        const role = ids.roles.getId(id);
        if (command === undefined) return [];
        const constraintSets = [
          global,
          ...constrainedNodes.filter(({ roles }) => roles.has(role)).map(({ set }) => set),
        ];
        return {
          pointer: `${itemPointer}/command`,
          owner: `the provider "${truncateName(id)}"`,
          argv: [command, ...args],
          constraintSets,
        };
      },
    ),
    ...listItemsWithPointers("/validations", loop.validations).flatMap(
      ([itemPointer, { name, detector }]) => {
        if (detector.type !== "script") return [];
        const argv = [detector.command, ...detector.args];
        return {
          pointer: `${itemPointer}/detector/command`,
          owner: `the validation "${truncateName(name)}"`,
          argv,
          constraintSets: [global],
        };
      },
    ),
    ...listItemsWithPointers("/default_skills", loop.default_skills).flatMap(([itemPointer, skill]) => {
      if (skill.source === "marketplace") return [];
      return {
        pointer: `${itemPointer}/init_command`,
        owner: `the skill "${truncateName(skill.name)}"`,
        argv: parseInitCommand(skill),
        constraintSets: [global],
      };
    }),
  ];
}

/** Returns the entries of the constraint `list` that the command contains. */
export function findMatchingConstraintEntries(
  { expansionLimit }: LoopCompileContext,
  { argv, constraintSets }: DeclaredCommand,
  list: "forbidden_commands" | "human_checkpoint",
): string[] {
  const line = argv.join(" ");
  return [...new Set(constraintSets.flatMap((set) => set[list]))].filter((entry) => {
    expansionLimit.trackBytes(SEARCH_COST_BYTES + line.length + entry.length);
    return containsCommand(line, entry);
  });
}

export function checkDeclaredCommands(
  context: LoopCompileContext,
  commands: readonly DeclaredCommand[],
): void {
  for (const command of commands) {
    const {
      pointer,
      owner,
      argv: [program = ""],
    } = command;
    // A skill's command runs in the skill's directory, and an absolute path refers to a program in the sandbox.
    if (posix.normalize(program).startsWith("../") && !pointer.endsWith("/init_command"))
      resolveLoopPath(context, pointer, program);
    for (const entry of findMatchingConstraintEntries(context, command, "forbidden_commands"))
      context.collector.error(
        "CONFIG_REFERENCE",
        pointer,
        `The command of ${owner} contains "${truncateName(entry)}", which forbidden_commands forbids. Change the command or the constraint.`,
      );
  }
}
