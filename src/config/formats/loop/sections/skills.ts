import type { Static } from "typebox";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import {
  defineEnum,
  NonNegativeInteger,
  addDefault,
  BooleanSchema,
  defineUnboundedArray,
  defineLoopObject,
  StringSchema,
  StringList,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";
import type { Graph } from "./graph.ts";

const SOURCES = ["installed", "marketplace", "generate"] as const;
const DEFAULTS = { stars: 100, trials: 3 };

export const Skills = addDefault(
  defineLoopObject({
    acquisition_order: addDefault(
      defineUnboundedArray(defineEnum(SOURCES)),
      [...SOURCES],
      "With `installed`, the repository is searched for each skill that a node names. The other sources have no effect.",
    ),
    quarantine_dir: addDefault(
      StringSchema,
      "generated-skills",
      "A directory that is searched for skills, in addition to `.claude/skills`.",
    ),
    min_marketplace_stars: addDefault(
      NonNegativeInteger,
      DEFAULTS.stars,
      "Has no effect, since no marketplace is searched.",
    ),
    require_human_promotion: addDefault(
      BooleanSchema,
      true,
      "Has no effect, since no skill is acquired during a run.",
    ),
    explore: addDefault(BooleanSchema, false, "Has no effect, since skill trials are not supported."),
    explore_candidates: addDefault(StringList, [], "Has no effect, since skill trials are not supported."),
    min_trials: addDefault(
      NonNegativeInteger,
      DEFAULTS.trials,
      "Has no effect, since skill trials are not supported.",
    ),
  }),
  {},
  "Where to search for skills that section J does not declare.",
);

/** Returns the reason that a skill called `name` is never installed, with the remedy, or null. */
export function validateSkillName(name: string): string | null {
  if (!/^(?![/-])[\w/@.-]{1,64}$/.test(name) || name.includes(".."))
    return "A skill with this name is never installed, since the name is used as a directory name. Use up to 64 letters, digits and `-_/@.`, with no `..` and no leading `/` or `-`.";
  const word = /credential|secret|exfil|keylog|password|token-steal/i.exec(name)?.[0];
  return word
    ? `A skill with "${word}" in its name is never installed, since it may try to steal credentials. Use another name.`
    : null;
}

type RuleContext = LoopValidationContext<{ skills: Static<typeof Skills>; graph: Static<typeof Graph> }>;

export function checkSkills({ loop: { skills, graph }, collector }: RuleContext): void {
  const locatedNames = [
    ...listItemsWithPointers("/skills/explore_candidates", skills.explore_candidates),
    ...listItemsWithPointers("/graph/nodes", graph.nodes).flatMap(([pointer, node]) =>
      listItemsWithPointers(`${pointer}/skills`, node.skills),
    ),
  ];
  for (const [pointer, name] of locatedNames) {
    // Only a warning: a skill that is already present needs no installation.
    const nameError = validateSkillName(name);
    if (nameError) collector.warn("CONFIG_SCHEMA", pointer, nameError);
  }
  warnOnIgnoredSettings(skills, collector);
}

/** Warns only about non-default values, since every converted file contains the defaults. */
function warnOnIgnoredSettings(skills: Static<typeof Skills>, collector: RuleContext["collector"]): void {
  const order = skills.acquisition_order;
  const acquisitionReason =
    "skills are never fetched from a marketplace or generated. Declare each skill's source in `default_skills`";
  const explorationReason =
    "skill trials are not supported. List the skills that a node needs in its `skills`";
  const settings: [key: keyof typeof skills, isCustomized: boolean, reason: string][] = [
    [
      "acquisition_order",
      order.join() !== SOURCES.join() && order.some((source) => source !== "installed"),
      acquisitionReason,
    ],
    ["min_marketplace_stars", skills.min_marketplace_stars !== DEFAULTS.stars, acquisitionReason],
    ["require_human_promotion", !skills.require_human_promotion, acquisitionReason],
    ["explore", skills.explore, explorationReason],
    ["explore_candidates", skills.explore_candidates.length > 0, explorationReason],
    ["min_trials", skills.min_trials !== DEFAULTS.trials, explorationReason],
  ];
  for (const [key, , reason] of settings.filter(([, isCustomized]) => isCustomized))
    collector.warn("CAPABILITY_UNSUPPORTED", `/skills/${key}`, `\`${key}\` has no effect, since ${reason}.`);
}
