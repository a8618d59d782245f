import { Type, type Static, type TObject, type TProperties } from "typebox";
import { DEFAULT_CHECK_TIMEOUT_SECONDS } from "../../checks/kinds/command.ts";
import type { CheckKind } from "../../core/plan.ts";
import {
  defineObject,
  addDescription,
  defineConditional,
  defineInteger,
  defineArray,
  defineMap,
  defineOptional,
  RelativePath,
  defineString,
} from "./fields.ts";

// The schemas of local checks and of setup, which the formats share.

const Scalar = Type.Unsafe<string | number | boolean | null>({
  type: ["string", "number", "boolean", "null"],
  minimum: Number.MIN_SAFE_INTEGER,
  maximum: Number.MAX_SAFE_INTEGER,
});

const JsonArtifactParameters = {
  path: addDescription(RelativePath, "The path of the file, which must contain a JSON object."),
  required: addDescription(defineArray(defineString()), "Top-level keys that must be present."),
  equals: defineOptional(defineMap(Scalar, 128), "Top-level keys that must have exactly these values."),
};

const TestReportGlob = defineString(1024);

const TestReportParameter = defineOptional(
  defineConditional({ type: "array" }, defineArray(TestReportGlob, 1, 32), TestReportGlob),
  "A glob, or a list of globs, of the JUnit XML or TAP files that the command writes, relative to the repository root. It is needed only for a test runner that is not recognised.",
);

export const ExistingFailuresPolicy = Type.Unsafe<"fail" | "allow">({
  type: "string",
  enum: ["fail", "allow"],
});

export const EXISTING_FAILURES_DESCRIPTION =
  "With `allow`, tests that also fail on the base commit do not fail the check. That applies only if the command is a single recognised test runner, and runs to its end.";

const CommandParameters = {
  run: defineOptional(defineString(), "A shell command. Set either `run` or `script`."),
  script: defineOptional(
    RelativePath,
    "The path of a repository script to run. The script becomes protected.",
  ),
  timeoutSeconds: defineOptional(
    defineInteger(1, 21_600),
    "The check's timeout, in seconds. The check fails when it expires.",
    DEFAULT_CHECK_TIMEOUT_SECONDS,
  ),
  testReport: TestReportParameter,
  existingFailures: defineOptional(ExistingFailuresPolicy, EXISTING_FAILURES_DESCRIPTION, "fail"),
};

interface LocalCheckSchema {
  description: string;
  parameters: TProperties;
  /** The description of `parameters` in a Taskpack. */
  parametersDescription: string;
}

/**
 * How a config declares each kind of check. A schema gives Taskpacks and registries the implementation `<kind>.v1`,
 * and must match the kind's `fromParameters`. A format's name means that only that format's own schema has the kind.
 */
const CHECK_SCHEMAS = {
  command: {
    description:
      "Runs a command in a fresh container, and passes if it exits with code 0 and every test of the base commit still runs.",
    parameters: CommandParameters,
    parametersDescription: "The command to run.",
  },
  "json-artifact": {
    description: "Reads a JSON file of the changed tree, and runs nothing.",
    parameters: JsonArtifactParameters,
    parametersDescription: "The file and its required content.",
  },
  scope: {
    description: "Passes if every change is in scope.",
    parameters: {},
    parametersDescription: "This check has no parameters.",
  },
  "no-change": {
    description: "Passes if nothing was changed.",
    parameters: {},
    parametersDescription: "This check has no parameters.",
  },
  gate: "controller",
  file: "loop",
  match: "loop",
  metric: "loop",
  judgment: "loop",
} satisfies Record<CheckKind, LocalCheckSchema | "controller" | "loop">;

type CheckSchemas = typeof CHECK_SCHEMAS;

/** The `implementation` and `parameters` of a check in a Taskpack or a registry. */
export type LocalCheckConfig = {
  [K in keyof CheckSchemas]: CheckSchemas[K] extends { parameters: infer P extends TProperties }
    ? { implementation: `${K}.v1` } & ([keyof P] extends [never]
        ? unknown
        : { parameters: Static<TObject<P>> })
    : never;
}[keyof CheckSchemas];

export const LOCAL_CHECK_SCHEMAS = Object.entries(CHECK_SCHEMAS).flatMap(
  ([kind, schema]): (LocalCheckSchema & Pick<LocalCheckConfig, "implementation">)[] =>
    typeof schema === "string"
      ? []
      : [{ ...schema, implementation: `${kind}.v1` as LocalCheckConfig["implementation"] }],
);

export const SetupConfig = defineOptional(
  defineConditional(
    { type: "object" },
    defineObject({
      run: addDescription(defineString(), "The shell command."),
      rerunOn: defineOptional(
        defineArray(defineString(1024)),
        "Globs of all the files that setup reads. Setup runs again, with network access, only if one of them changes. Defaults to the common manifests and lockfiles, in which case any build is repeated offline for each change.",
      ),
    }),
    defineString(),
  ),
  "A shell command that installs dependencies. It runs on the base commit, with network access.",
);

export type SetupConfig = Static<typeof SetupConfig>;
