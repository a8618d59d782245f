import type { Static } from "typebox";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineOptional } from "../../../schema/fields.ts";
import { defineEnum, addDefault, defineUnboundedArray, defineLoopObject, StringSchema } from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";
import type { Graph } from "./graph.ts";
import { validateSkillName } from "./skills.ts";

const DefaultSkill = defineLoopObject({
  name: addDescription(
    StringSchema,
    "The name that a node's `skills` refers to. It is also a directory name, so few characters are allowed.",
  ),
  source: addDefault(
    defineEnum(["marketplace", "github", "local"], { github: ["git"] }),
    "marketplace",
    "Where the skill is installed from, and so whom you trust for it. Nothing is installed from `marketplace`.",
  ),
  url: defineOptional(
    StringSchema,
    "For `github`: an https:// URL, since no other transport can be verified. For `local`: the skill's directory.",
  ),
  init_command: defineOptional(
    StringSchema,
    "A command that is split at whitespace and run without a shell, so that a loop file cannot hide an install script.",
  ),
  note: defineOptional(StringSchema, "Why the loop needs the skill, for reviewers."),
});
export type DefaultSkill = Static<typeof DefaultSkill>;

export const DefaultSkills = addDefault(
  defineUnboundedArray(DefaultSkill),
  [],
  "J. Skills that are installed before any node starts, so that no run depends on discovering them.",
);

export function parseInitCommand({ init_command: command = "" }: DefaultSkill): string[] {
  return command.match(/\S+/g) ?? [];
}

/**
 * Returns the reason that `url` may not be cloned, or null. The message omits `url`, which may contain a credential.
 */
function validateCloneUrl(url: string): string | null {
  if (url === "") return "A `github` skill has nothing to clone without a `url`.";
  if (url.startsWith("https://-")) return "git would parse this value as a flag, not as a URL.";
  if (url.startsWith("file:")) return "A file: URL could read any path on the machine.";
  if (!url.startsWith("https://"))
    return "Only https:// is cloned, since no other transport has authentication that a loop could verify.";
  return URL.canParse(url) && !/\s/.test(url) ? null : "This value is not a valid URL.";
}

/** Returns the reason that `skill` has no effect, with the remedy, or null. */
function getUnusedSkillReason(skill: DefaultSkill, usedNames: ReadonlySet<string>): string | null {
  if (skill.source === "marketplace")
    return "nothing is installed from a marketplace. Set `source: github` and `url`, or commit the skill and set `source: local`";
  return usedNames.has(skill.name) || parseInitCommand(skill).length > 0
    ? null
    : "no node uses it. Add the skill to a node's `skills`";
}

type RuleContext = LoopValidationContext<{ default_skills: DefaultSkill[]; graph: Static<typeof Graph> }>;

export function checkDefaultSkills({ loop, collector }: RuleContext): void {
  collector.requireUniqueKey(
    "/default_skills",
    loop.default_skills,
    "name",
    "skill name",
    "both would be installed in one directory",
  );
  const usedNames = new Set(loop.graph.nodes.flatMap(({ skills }) => skills));
  for (const [pointer, skill] of listItemsWithPointers("/default_skills", loop.default_skills)) {
    const nameError = validateSkillName(skill.name);
    if (nameError) collector.error("CONFIG_SCHEMA", `${pointer}/name`, nameError);
    const urlError = skill.source === "github" && validateCloneUrl(skill.url?.trim() ?? "");
    if (urlError)
      collector.error(
        "CONFIG_SCHEMA",
        `${pointer}/url`,
        `${urlError} Use a URL such as https://github.com/owner/name.`,
      );
    const unusedReason = !nameError && !urlError && getUnusedSkillReason(skill, usedNames);
    if (unusedReason)
      collector.warn("CAPABILITY_UNSUPPORTED", pointer, `This skill has no effect, since ${unusedReason}.`);
    const syntax = /&&|\$\(|[|;`"']|(?<=\s)[<>]/.exec(skill.init_command ?? "")?.[0];
    if (syntax) {
      collector.warn(
        "CONFIG_SCHEMA",
        `${pointer}/init_command`,
        `\`init_command\` is argv and not a shell line, so ${syntax} is passed to the program as a literal string. Put shell syntax in a script, and run that script.`,
      );
    }
  }
}
