import type { IterationRules } from "../../../../core/iteration.ts";
import { findMatchingConstraintEntries, type DeclaredCommand } from "./commands.ts";
import type { LoopCompileContext } from "./context.ts";
import type { ResolvedProviders } from "./providers.ts";

/**
 * Excludes names that are also English verbs, such as `make` and `go`: prose misread as a command would block
 * nothing.
 */
const PROGRAMS = new Set(
  `ansible ansible-playbook apt apt-get aws az bash bun cargo chmod chown cp curl dd deno docker dotnet gcloud gem gh git
  gradle helm kubectl mkfs mv mvn mysql node npm npx pip pip3 pnpm podman poetry psql pulumi python python3 rm rmdir rsync
  scp sh ssh sudo systemctl terraform tofu twine uv wget yarn`.split(/\s+/),
);
/** Any other word after a program may be a noun, as in "terraform changes". */
const SUBCOMMANDS = new Set(
  `add apply clean commit create delete deploy destroy exec install login merge publish pull push rebase remove reset
  restart rm run stop tag uninstall unpublish up upgrade upload`.split(/\s+/),
);
const FUNCTION_WORDS = new Set(
  `a about after all an and any anything anywhere are at be before by each every for from if in into is it its no not of on
  or our that the their this to via when which with without`.split(/\s+/),
);
const SCRIPT_PATTERN = /^(\.{1,2}\/|bin\/|\/\S*bin\/)\S*[^/]$|\.(sh|bash)$|^scripts\/\S+$/;
const FLAG_PATTERN = /^--?[a-z]/i;

/** Returns false for an ambiguous `entry`, which is then treated as prose and requires more approvals. */
export function isUnambiguousCommand(entry: string): boolean {
  const words = entry.trim().split(/\s+/);
  const [first = "", second, third] = words;
  if (words.some((word) => FUNCTION_WORDS.has(word.toLowerCase()))) return false;
  return (
    (PROGRAMS.has(first) && (second === undefined || (SUBCOMMANDS.has(second) && third === undefined))) ||
    (SCRIPT_PATTERN.test(first) && second === undefined) ||
    (!first.endsWith("ing") && words.some((word) => FLAG_PATTERN.test(word)))
  );
}

/**
 * Compiles the `human_checkpoint` entries. An entry that cannot be matched to a command blocks every action with
 * external effects: prose blocks publication, and a command provider with network access needs approval for every
 * entry, since its commands cannot be observed. The strings in `start` are hashed, and must not change.
 */
export function compileCheckpoints(
  context: LoopCompileContext,
  commands: readonly DeclaredCommand[],
  { callable }: ResolvedProviders,
): IterationRules["checkpoints"] {
  const { global, per_node: perNode } = context.loop.constraints;
  const rawEntries = [global, ...Object.values(perNode)].flatMap((set) => set.human_checkpoint);
  const entries = [...new Set(rawEntries.map((entry) => entry.trim()))].filter(Boolean);
  const matchedItems = commands.flatMap((command) =>
    findMatchingConstraintEntries(context, command, "human_checkpoint").map(
      (entry) => `${entry.trim()}, which ${command.owner} runs`,
    ),
  );
  const networkItems = callable
    .filter(({ network }) => network)
    .map(({ id }) => `network for the provider "${id}"`);
  return {
    start: [
      ...matchedItems,
      ...(entries.length > 0 && networkItems.length > 0 ? [...networkItems, ...entries] : []),
    ],
    publication: entries.filter((entry) => !isUnambiguousCommand(entry)),
  };
}
