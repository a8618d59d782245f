import { WORK_TREE } from "../../../sandbox/restrictions.ts";
import { CONFIG_DIRECTORY, getDefaultLoopPath, type LoopFileFormat } from "../../paths.ts";
import { DEFAULT_GOAL } from "../../scaffold/task.ts";
import { buildConfigAndSchemaFiles, type ScaffoldFiles } from "../../scaffold/write.ts";
import { applyLoopDefaults } from "./defaults.ts";
import { OVERALL_TARGET } from "./fields.ts";
import { Loop } from "./schema.ts";
import { serializeLoop } from "./serialize.ts";

export interface LoopScaffoldOptions {
  name?: string;
  goal?: string;
  setup?: string;
  build?: string;
  test?: string;
  /** Paths that no node may change, such as the tests. */
  forbidden?: string[];
  model: { provider: string; id: string };
}

const DEPENDENCIES_SKILL = {
  name: "dependencies",
  source: "local",
  url: `${CONFIG_DIRECTORY}/skills/dependencies`,
  init_command: "sh install.sh",
  note: "A skill's init_command is the one command that has network before the nodes start.",
};

/** Returns the files that `init --loop` writes, keyed by repository path. */
export function scaffoldLoop(options: LoopScaffoldOptions, format: LoopFileFormat): ScaffoldFiles {
  const text = serializeLoop(buildStarterLoop(options), format);
  return {
    ...(format === "yaml"
      ? buildConfigAndSchemaFiles(getDefaultLoopPath(format), text, "Loop", Loop)
      : { [getDefaultLoopPath(format)]: text }),
    ...(options.setup && {
      [`${DEPENDENCIES_SKILL.url}/SKILL.md`]:
        "The project's dependencies are installed already. Add none, since there is no network.\n",
      [`${DEPENDENCIES_SKILL.url}/install.sh`]: `set -e\ncd ${WORK_TREE}\n${options.setup}\n`,
    }),
  };
}

/** Leaves `pre_execution` empty, since only the user knows what they have done manually. `check` warns about it. */
function buildStarterLoop({
  name,
  goal,
  setup,
  build,
  test,
  forbidden = [],
  model,
}: LoopScaffoldOptions): Loop {
  const shellLine = [build, test || "./check.sh"].filter(Boolean).join(" && ");
  return applyLoopDefaults({
    name: name?.trim() || "loop",
    goals: [{ name: "task", description: goal?.trim() || DEFAULT_GOAL }],
    validations: [
      {
        target: "task",
        name: "tests",
        mode: "objective",
        statement: "The tests pass.",
        detector: { type: "script", command: "sh", args: ["-c", shellLine] },
      },
      {
        target: OVERALL_TARGET,
        name: "review",
        mode: "subjective",
        statement: "The change does what the goal asks, and nothing besides.",
        detector: {
          type: "judge",
          standard: "the goal's description, and the conventions of the code around the change",
        },
      },
    ],
    stop_gates: { max_iterations: 5, max_wall_clock_seconds: 1800, max_tokens: 1_000_000 },
    schedules: [{ type: "manual" }],
    constraints: { global: { forbidden_paths: forbidden, forbidden_commands: ["git push"] } },
    default_skills: setup ? [DEPENDENCIES_SKILL] : [],
    graph: {
      nodes: [
        {
          id: "build",
          role: "builder",
          instruction: "Make the smallest change that meets the goal.",
          goals: ["task"],
          skills: setup ? [DEPENDENCIES_SKILL.name] : [],
        },
        {
          id: "review",
          role: "judge",
          instruction: "Read the change, and quote the lines that your verdict rests on.",
          depends_on: ["build"],
          goals: ["task"],
          tier: "strong",
        },
      ],
    },
    providers: {
      providers: [{ id: "agent", kind: "pi", provider: model.provider, model: model.id }],
      // One API key is enough to start. If a second provider is added, the judge is routed to it.
      enforce_judge_independence: false,
    },
  });
}
