import { posix } from "node:path";
import type { RuntimeSetup } from "../../core/runtime.ts";
import { WORK_TREE } from "../../sandbox/restrictions.ts";
import { DEPENDENCY_MANIFESTS } from "./manifests.ts";
import { classifyPipeline, isUntrackedDirectory, mayAccessBuildOutput } from "./classify.ts";
import {
  DEPENDENCIES_ONLY,
  readBaseFile,
  resolveContainerPath,
  resolveRepositoryPath,
  UNKNOWN_EFFECT,
  type BaseTree,
  type NodeInstall,
  type SetupCommandContext,
  type SetupCommandEffect,
} from "./command-effect.ts";
import { SAVED_TMP } from "./offline.ts";
import { parseScript, type ShellPipeline } from "./shell-parser.ts";

/** A setup, split into the part that runs once and the part that runs on each Candidate. */
export interface SetupPlan {
  /** They run in order on the base commit, with network, each in its own container. */
  installStages: InstallStage[];
  /** The commands that may read source files, or null if there are none. */
  build: { line: string; commands: string[]; hasUnknownCommands: boolean } | null;
  /** Globs whose change invalidates the output of `installStages`. */
  inputs: string[];
  /** The installations in `installStages` that may run third-party install scripts. */
  nodeInstalls: (NodeInstall & { preamble: string[] })[];
  /** If one of `paths` changes, `line` replaces `build` and the dependent stages from `stageIndex` on. */
  copiedFiles?: { paths: string[]; stageIndex: number; line: string };
}

export interface InstallStage {
  line: string;
  /** Files that the stage sees with other content, by path. */
  overrides: Map<string, string>;
  /** True if the stage also builds the project in the work tree. That output is discarded. */
  buildsProject: boolean;
  /** Set if the stage is a skill's `init_command` that is assumed to read no source file, and so runs without them. */
  skillInit?: string;
  /** True if no earlier stage can affect the stage. */
  isIndependent?: boolean;
}

interface SetupStep {
  text: string;
  /** The earlier commands that set the working directory, variables and shell options. */
  preamble: string[];
  effect: SetupCommandEffect;
  /** True if the step may access the output of an earlier build. */
  accessesPaths?: boolean;
  /** True if no earlier step can affect the step. */
  isIndependent?: boolean;
  isSkillInit?: boolean;
}

const SHELL_STATE_COMMAND = /^(export |unset |umask |set [-+]|(\.|source) \S*\/bin\/activate$|$)/;
const SKILL_INIT = /^\(cd (\S+) && env -- (.*)\)$/s;
const MAX_SCRIPT_DEPTH = 4;

/** `dependentSkillInits` are the values of `InstallStage.skillInit` that proved to need the work tree. */
export async function planSetup(
  { run, rerunOn, installsSkills }: RuntimeSetup,
  base: BaseTree,
  dependentSkillInits: readonly string[] = [],
): Promise<SetupPlan> {
  if (rerunOn && !installsSkills) return createSingleStagePlan(run, rerunOn);
  const context = { base, directory: WORK_TREE };
  const steps = installsSkills
    ? await parseSkillSteps(run, context, dependentSkillInits)
    : await parseSteps(run, [], context, 0);
  const inputs = steps.every(({ isIndependent }) => isIndependent)
    ? []
    : [
        ...DEPENDENCY_MANIFESTS,
        ...steps.flatMap(({ effect }) => ("inputs" in effect ? (effect.inputs ?? []) : [])),
      ];
  const plan = { ...splitSteps(steps), inputs };
  if (plan.build || plan.installStages.length > 1) return plan;
  return { ...plan, installStages: createSingleStagePlan(run, inputs).installStages };
}

/** Returns a plan that runs `line` unchanged, and again only if one of `inputs` changes. */
export function createSingleStagePlan(line: string, inputs: string[]): SetupPlan {
  return {
    installStages: [{ line, overrides: new Map(), buildsProject: false }],
    build: null,
    inputs,
    nodeInstalls: [],
  };
}

function splitSteps(steps: SetupStep[]): Omit<SetupPlan, "inputs"> {
  const stages: InstallStage[] = [];
  const buildSteps: SetupStep[] = [];
  const nodeInstalls: SetupPlan["nodeInstalls"] = [];
  let copiedFiles: SetupPlan["copiedFiles"];
  let followsUnknown = false;
  for (const [index, step] of steps.entries()) {
    const { effect, preamble, isIndependent } = step;
    const isUnknown: boolean =
      effect.kind === "unknown" || followsUnknown || (step.accessesPaths === true && buildSteps.length > 0);
    if (isUnknown && !isIndependent) {
      followsUnknown = true;
      buildSteps.push(step);
      continue;
    }
    const project = effect.kind === "project" ? effect : null;
    if (project) buildSteps.push({ ...step, text: project.buildLine });
    const line = formatStep({ preamble, text: [step.text, project?.prefetchLine ?? ""].join("\n") });
    const buildsProject = project !== null && !project.overrides;
    if ("nodeInstall" in effect && effect.nodeInstall) nodeInstalls.push({ ...effect.nodeInstall, preamble });
    const isFirstCopy = effect.kind === "files" && !copiedFiles;
    if (effect.kind === "files") {
      copiedFiles ??= {
        paths: [],
        stageIndex: stages.length,
        line: steps
          .slice(index)
          .filter((laterStep) => !laterStep.isIndependent)
          .map(formatStep)
          .join("\n"),
      };
      copiedFiles.paths.push(...effect.paths);
    }
    const skillInit = step.isSkillInit ? step.text : undefined;
    const previous = stages.at(-1);
    if (
      previous &&
      !previous.buildsProject &&
      !previous.skillInit &&
      previous.isIndependent === isIndependent &&
      !buildsProject &&
      !skillInit &&
      !isFirstCopy
    ) {
      previous.line += `\n${line}`;
      for (const [path, content] of project?.overrides ?? []) previous.overrides.set(path, content);
    } else
      stages.push({ line, overrides: new Map(project?.overrides), buildsProject, skillInit, isIndependent });
  }

  const usesTmp = stages.some(({ line }) => /\/tmp\b/.test(line));
  const restoreTmp = usesTmp
    ? `if [ -d ${SAVED_TMP} ]; then find ${SAVED_TMP} -mindepth 1 -maxdepth 1 -exec cp -a {} /tmp \\;; fi\n`
    : "";
  const saveTmp = usesTmp ? `\nrm -rf ${SAVED_TMP}; mkdir -p ${SAVED_TMP}; cp -a /tmp/. ${SAVED_TMP}` : "";
  return {
    installStages: stages.map((stage) => ({ ...stage, line: restoreTmp + stage.line + saveTmp })),
    nodeInstalls,
    copiedFiles: copiedFiles && { ...copiedFiles, line: restoreTmp + copiedFiles.line },
    build:
      buildSteps.length === 0
        ? null
        : {
            line: restoreTmp + buildSteps.map(formatStep).join("\n"),
            commands: buildSteps.map(({ text }) => text),
            hasUnknownCommands: followsUnknown,
          },
  };
}

export function formatStep({ preamble, text }: Pick<SetupStep, "preamble" | "text">): string {
  return `(\n${[...preamble, text].join("\n")}\n)`;
}

async function parseSteps(
  script: string,
  outerPreamble: string[],
  outerContext: SetupCommandContext,
  depth: number,
): Promise<SetupStep[]> {
  const { pipelines, remainder } = parseScript(script);
  const steps: SetupStep[] = [];
  let preamble = outerPreamble;
  let context = outerContext;
  // Each later step repeats the `cd` in its preamble, so it needs the directory too.
  let hasEnteredUntracked = false;
  for (const pipeline of pipelines) {
    const { text, commands } = pipeline;
    const words = commands.length === 1 ? (commands[0]?.words ?? []) : ["|"];
    const [program, operand = "$"] = words;
    if (program === "cd" && words.length === 2 && !/[$*?]|^-/.test(operand.replace(/^\$\{?HOME/, ""))) {
      hasEnteredUntracked ||= isUntrackedDirectory(operand, context);
      context = { ...context, directory: resolveContainerPath(context.directory, operand) };
      preamble = [...preamble, text];
    } else if (SHELL_STATE_COMMAND.test(words.join(" "))) preamble = [...preamble, text];
    else {
      const scriptSteps = await parseScriptFile(pipeline, preamble, context, depth);
      const effect = scriptSteps ? DEPENDENCIES_ONLY : await classifyPipeline(pipeline, context);
      if (effect.kind === "unknown") {
        // It may change the shell's state, so the commands after it stay in the same shell.
        return [...steps, { text: script.slice(pipeline.offset).trim(), preamble, effect }];
      }
      for (const step of scriptSteps ?? [
        { text, preamble, effect, accessesPaths: mayAccessBuildOutput(pipeline, context) },
      ])
        steps.push(hasEnteredUntracked ? { ...step, accessesPaths: true } : step);
    }
  }
  return remainder ? [...steps, { text: remainder, preamble, effect: UNKNOWN_EFFECT }] : steps;
}

/** Returns the steps of the tracked shell script that `pipeline` runs, or null if it cannot be inlined. */
async function parseScriptFile(
  { commands }: ShellPipeline,
  preamble: string[],
  context: SetupCommandContext,
  depth: number,
): Promise<SetupStep[] | null> {
  const [command] = commands;
  if (!command || commands.length > 1 || command.assignments.length > 0 || depth >= MAX_SCRIPT_DEPTH)
    return null;
  const [, shell, file] = /^(?:((?:ba)?sh) |(?=\S*\/))(\S+)$/.exec(command.words.join(" ")) ?? [];
  const path = file ? resolveScriptPath(context, file) : null;
  const script = path === null ? undefined : readBaseFile(context, path);
  if (path === null || script === undefined || !(shell || /^#!\S*[/ ](env )?(ba)?sh\n/.test(script)))
    return null;
  return inlineScript(script, path, preamble, context, depth);
}

/** Returns the repository path of the script `word`, or of its original if it is in the skill's directory. */
function resolveScriptPath(context: SetupCommandContext, word: string): string | null {
  const { skill, directory } = context;
  const path = resolveContainerPath(directory, word);
  return resolveRepositoryPath(
    context,
    skill && path.startsWith(`${skill.directory}/`)
      ? posix.join(WORK_TREE, skill.source, path.slice(skill.directory.length))
      : word,
  );
}

async function inlineScript(
  script: string,
  path: string,
  preamble: string[],
  context: SetupCommandContext,
  depth: number,
): Promise<SetupStep[] | null> {
  // Inlined, it would stop at the first error and see other positional parameters.
  if (!/^(#.*\n|\n)*set -\w*e/.test(script) || /\$\{?[\d@*#]|BASH_SOURCE/.test(script)) return null;
  const steps = await parseSteps(
    script,
    [...preamble, '[ -z "${BASH-}" ] || set +o pipefail'],
    context,
    depth + 1,
  );
  return [{ text: "true", preamble: [], effect: { kind: "dependencies", inputs: [path] } }, ...steps];
}

/**
 * A skill is installed in `HOME`. Its `init_command` is source-dependent if it names the work tree or is in
 * `dependentInits`. Any other runs without the sources, which tests that it is independent of them.
 */
async function parseSkillSteps(
  run: string,
  context: SetupCommandContext,
  dependentInits: readonly string[],
): Promise<SetupStep[]> {
  const steps: SetupStep[] = [];
  let skillSource: string | undefined;
  for (const text of run.split(" &&\n")) {
    const [, directory, initLine] = SKILL_INIT.exec(text) ?? [];
    const words = parseScript(initLine ?? text).pipelines[0]?.commands[0]?.words ?? [];
    if (directory === undefined) skillSource = words[0] === "cp" ? words[3] : undefined;
    const files = (directory === undefined ? [] : words).flatMap((word) => {
      const path = skillSource ? resolveRepositoryPath(context, posix.join(skillSource, word)) : null;
      const content = path === null ? undefined : readBaseFile(context, path);
      return path !== null && content !== undefined ? { path, content } : [];
    });
    const namesWorkTree = [text, ...files.map(({ content }) => content)].some((source) =>
      source.includes(WORK_TREE),
    );
    if (directory === undefined || !(namesWorkTree || dependentInits.includes(text))) {
      steps.push({
        text,
        preamble: [],
        effect: DEPENDENCIES_ONLY,
        isIndependent: true,
        isSkillInit: directory !== undefined,
      });
      continue;
    }
    const [file] = files;
    const isShellScript = /^((ba)?sh \S+|\S+\.sh)$/.test(words.join(" "));
    const inlined =
      file && isShellScript
        ? await inlineScript(
            file.content,
            file.path,
            [`cd ${directory}`],
            { ...context, directory, skill: { directory, source: skillSource ?? "" } },
            0,
          )
        : null;
    // If no inlined command names the work tree, the access is in a program that was classified as independent.
    const isAccessVisible = inlined?.some((step) => formatStep(step).includes(WORK_TREE));
    steps.push(...(inlined && isAccessVisible ? inlined : [{ text, preamble: [], effect: UNKNOWN_EFFECT }]));
  }
  return steps;
}
