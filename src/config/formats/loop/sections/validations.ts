import { posix } from "node:path";
import { Type, type Static } from "typebox";
import { formatList } from "../../../../util/text.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { EXISTING_FAILURES_DESCRIPTION, ExistingFailuresPolicy } from "../../../schema/check-schema.ts";
import { addDescription, defineInteger, defineOptional, defineTaggedUnion } from "../../../schema/fields.ts";
import {
  defineEnum,
  addDefault,
  defineNonBlankString,
  BooleanSchema,
  defineUnboundedArray,
  ValidationMode,
  OVERALL_TARGET,
  NumberSchema,
  defineLoopObject,
  addRule,
  StringSchema,
  StringList,
} from "../fields.ts";
import { truncateName } from "../diagnostic-collector.ts";
import type { LoopValidationContext } from "../validation-context.ts";
import type { Goals } from "./goals.ts";

const MAX_SCORE = 10;

/** The variants are ordered by how much the verdict depends on a model. */
const DetectorConfig = defineTaggedUnion("type", "The kind of detector.", [
  defineLoopObject(
    {
      type: Type.Literal("script"),
      command: addDescription(
        defineNonBlankString("Name the program whose exit code decides."),
        "The program to run. It is run without a shell, so its arguments go in `args`.",
      ),
      args: addDefault(StringList, [], "The arguments. Each is passed unchanged, so none needs quoting."),
      expect_exit: addDefault(
        defineInteger(-(2 ** 31), 2 ** 31 - 1),
        0,
        "The exit code that counts as a pass. Set it for a program that must fail.",
      ),
      test_report: defineOptional(
        StringList,
        "Globs of the JUnit XML or TAP files that the program writes, for a test runner that is not recognised.",
      ),
      // A default would be filled in, and so change the contract hash of every stored run.
      existing_failures: defineOptional(ExistingFailuresPolicy, EXISTING_FAILURES_DESCRIPTION),
    },
    "Checks a program's exit code. It is the strongest detector, since no model is involved.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("file_exists"),
      path: addDescription(
        defineNonBlankString("Name the file that must exist."),
        "The path of the file. Only a file declared here can be the `artifact` of a `regex_match`.",
      ),
      non_empty: addDefault(BooleanSchema, false, "If true, an empty file fails."),
    },
    "Checks that a file exists.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("regex_match"),
      artifact: addDescription(
        StringSchema,
        "The path or stem of a file that a `file_exists` detector declares. No other file is read.",
      ),
      pattern: addDescription(
        StringSchema,
        "An unanchored regex in Rust's syntax, which has no look-around and so cannot hang.",
      ),
    },
    "Checks that a file's content matches a regex.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("threshold"),
      metric: addDescription(
        defineNonBlankString("Name the number in metrics.json that is compared."),
        "A key of metrics.json. A missing key fails the check.",
      ),
      op: addDescription(
        defineEnum(["gt", "gte", "lt", "lte", "eq"]),
        "The comparison operator. `eq` has almost no tolerance, so it suits counts and not fractions.",
      ),
      value: addDescription(NumberSchema, "The number that the metric is compared with."),
    },
    "Checks that a measured number is within a bound.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("judge"),
      standard: addDescription(
        defineNonBlankString("Name the standard that the judge applies: an unnamed standard is an opinion."),
        "The standard that the judge evaluates the work against. Without one, a verdict is an opinion.",
      ),
      min_score: defineOptional(
        NumberSchema,
        `From 0 to ${MAX_SCORE}. If set, the mean score decides instead of pass or fail.`,
      ),
    },
    "A model's verdict. It is the weakest detector, for what nothing else can check.",
  ),
]);
export type DetectorConfig = Static<typeof DetectorConfig>;

const Validation = defineLoopObject({
  target: addDescription(
    StringSchema,
    `The goal that this checks, or \`${OVERALL_TARGET}\` for the whole loop.`,
  ),
  name: addDescription(StringSchema, "A unique name, used in verdicts and reports."),
  mode: addDescription(
    ValidationMode,
    "The kind of claim. Its only effect is a warning when an `objective` claim uses a `judge` detector.",
  ),
  statement: addDescription(
    defineNonBlankString("State what must be true: the statement is included in the nodes' prompts."),
    "What must be true. It is included in the nodes' prompts.",
  ),
  detector: addDescription(
    DetectorConfig,
    "The check that decides the result. A node's own claim never does.",
  ),
  blocking: addDefault(BooleanSchema, true, "If false, the validation is advisory and never blocks a goal."),
});

export const Validations = addDescription(
  addRule(
    defineUnboundedArray(Validation),
    { minItems: 1 },
    "There are no validations, so no goal could ever be met. Add one for each goal.",
  ),
  "D. How each goal is checked. A goal with no check can never be verified as complete.",
);

type RuleContext = LoopValidationContext<{
  validations: Static<typeof Validations>;
  goals: Static<typeof Goals>;
}>;

export function checkValidations(context: RuleContext): void {
  const { loop, collector, names, regexValidator } = context;
  collector.requireUniqueKey(
    "/validations",
    loop.validations,
    "name",
    "validation name",
    "a verdict that refers to it would be ambiguous",
  );
  for (const [pointer, { target, mode, detector, blocking }] of listItemsWithPointers(
    "/validations",
    loop.validations,
  )) {
    collector.requireKnownName(
      `${pointer}/target`,
      target,
      names.targets,
      "this validation would not count towards any goal",
    );
    if (detector.type === "regex_match")
      regexValidator.validatePattern(`${pointer}/detector/pattern`, detector.pattern);
    if (detector.type === "script")
      collector.warnIfShellLine(`${pointer}/detector/command`, detector.command);
    if (detector.type !== "judge") continue;
    if (blocking && mode === "objective") {
      collector.warn(
        "CONFIG_SCHEMA",
        `${pointer}/detector`,
        "A blocking objective validation relies on a judge, which is a model's opinion. Use a script detector, or `mode: subjective`.",
      );
    }
    if ((detector.min_score ?? 0) > MAX_SCORE)
      collector.warn(
        "CONFIG_SCHEMA",
        `${pointer}/detector/min_score`,
        `Scores range from 0 to ${MAX_SCORE}, so no judge should reach this score. Lower \`min_score\`.`,
      );
  }
  checkArtifacts(context);
  checkCoverage(context);
}

/** Maps each artifact name that a `regex_match` may use, a path or a stem, to the paths that it matches. */
export function indexArtifactPaths(detectors: readonly DetectorConfig[]): Map<string, Set<string>> {
  const artifacts = new Map<string, Set<string>>();
  for (const detector of detectors) {
    if (detector.type !== "file_exists") continue;
    for (const name of [detector.path, posix.parse(detector.path).name])
      artifacts.set(name, (artifacts.get(name) ?? new Set<string>()).add(detector.path));
  }
  return artifacts;
}

function checkArtifacts({ loop: { validations }, collector }: RuleContext): void {
  const artifacts = indexArtifactPaths(validations.map(({ detector }) => detector));
  const isComplete = collector.canReadList("/validations", validations, "detector/type", "detector/path");
  const available = artifacts.size > 0 ? formatList([...artifacts.keys()].map(truncateName), 20) : "none";
  for (const [validationPointer, { detector }] of listItemsWithPointers("/validations", validations)) {
    if (detector.type !== "regex_match") continue;
    const pointer = `${validationPointer}/detector/artifact`;
    const name = truncateName(detector.artifact);
    const files = artifacts.get(detector.artifact);
    if (!files && isComplete) {
      collector.error(
        "CONFIG_REFERENCE",
        pointer,
        `No \`file_exists\` detector declares "${name}", so this pattern can never match. Add one for the file, or name a path or stem that is available: ${available}.`,
      );
    }
    if (files && files.size > 1 && !files.has(detector.artifact))
      collector.warn(
        "CONFIG_REFERENCE",
        pointer,
        `"${name}" is the stem of ${files.size} files, so it is ambiguous. Use the full path.`,
      );
  }
}

function checkCoverage({ loop: { goals, validations }, collector }: RuleContext): void {
  if (!collector.canReadList("/validations", validations, "target")) return;
  const coveredTargets = new Set(validations.filter(({ blocking }) => blocking).map(({ target }) => target));
  for (const [pointer, { name }] of listItemsWithPointers("/goals", goals)) {
    if (
      coveredTargets.has(name) ||
      collector.document.hasErrorAt(`${pointer}/name`) ||
      !collector.document.isSubtreeValid(`${pointer}/name`)
    )
      continue;
    collector.error(
      "CONFIG_REFERENCE",
      pointer,
      `The goal "${truncateName(name)}" has no blocking validation, so the loop could never verify that it is met. Add a blocking validation that targets the goal.`,
      `validations[target=${truncateName(name)}]`,
    );
  }
  if (!coveredTargets.has(OVERALL_TARGET)) {
    collector.warn(
      "CONFIG_REFERENCE",
      "/validations",
      `No blocking validation targets \`${OVERALL_TARGET}\`, so the loop can only finish goal by goal. Add one that checks the whole result.`,
    );
  }
}
