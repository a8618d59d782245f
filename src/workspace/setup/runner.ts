import { readdirSync } from "node:fs";
import type { Candidate } from "../../core/candidate.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { RuntimeSetup } from "../../core/runtime.ts";
import { createGlobMatcher } from "../../util/glob.ts";
import { formatList, truncateMiddle } from "../../util/text.ts";
import { getSetupCredentialRef } from "../../vault/vault.ts";
import type { ExecutionContext } from "../execution.ts";
import { OverlayLayer } from "../overlay/layer.ts";
import { describeBaseFailure, runSetupLine, type SetupOutcome } from "./execute.ts";
import { findInstallScriptLines } from "./install-script-lines.ts";
import {
  createOverrideLayer,
  discardBuildOutput,
  extractCaches,
  extractGitLayers,
  findMissingFiles,
  listOutputFiles,
} from "./layers.ts";
import { createSingleStagePlan, planSetup, type SetupPlan } from "./plan.ts";
import { REBUILD_SCRIPT, runRebuildLine, writeRebuildScript } from "./rebuild.ts";
import { removeSecretsFromLayers } from "./secret-scan.ts";
import { createWheelhouseLines } from "./wheelhouse.ts";

const UNSPLIT_HINT =
  "Setup was split into stages. To run it unsplit, set `setup.rerunOn` to the globs of the files that it reads.";

/** The layers that setup produces for a Candidate, or the reason why it produces none. */
export type SetupDependencies = SetupOutcome | { state: "needs_network"; manifests: string[] };

/** Runs a runtime's setup so that no output built from the base commit's sources is used for a Candidate. */
export class SetupRunner {
  readonly #context: ExecutionContext;
  readonly #setup: RuntimeSetup;
  #plan: SetupPlan;
  readonly #listFiles: () => Promise<string[]>;
  /** By Candidate tree. */
  readonly #outcomes = new Map<string, Promise<SetupOutcome>>();
  /** Installed dependencies and download caches. They do not depend on source files. */
  #dependencyLayers: OverlayLayer[] = [];
  #baseLayers: OverlayLayer[] = [];
  /** The layers that `copiedFiles.line` replaces, and the layers that it runs on. */
  #copyLayers: { replaced: OverlayLayer[]; lower: OverlayLayer[] } = { replaced: [], lower: [] };
  #isCopyRepeatable: Promise<boolean> | undefined;
  /** The author wrote one script, so a failure shows the output of its earlier stages too. */
  #earlierOutput = "";
  /** What setup wrote to `.git` on the base commit, top first. */
  readonly #baseGitLayers: OverlayLayer[] = [];

  private constructor(
    context: ExecutionContext,
    setup: RuntimeSetup,
    plan: SetupPlan,
    listFiles: () => Promise<string[]>,
  ) {
    this.#context = context;
    this.#setup = setup;
    this.#plan = plan;
    this.#listFiles = listFiles;
  }

  /** Runs `setup` on the base commit. Throws `SETUP_FAILED` if it fails, or cannot be repeated for a Candidate. */
  static async runOnBase(context: ExecutionContext, setup: RuntimeSetup): Promise<SetupRunner> {
    const { base: layer, store } = context.checkout;
    let files: Promise<string[]> | undefined;
    const listFiles = (): Promise<string[]> => (files ??= store.git.listFilePaths(store.base.tree));
    const { hasCommandChecks = true } = context;
    const dependentSkillInits: string[] = [];
    for (;;) {
      const plan = hasCommandChecks
        ? await planSetup(setup, { layer, listFiles }, dependentSkillInits)
        : createSingleStagePlan(setup.run, []);
      const runner = new SetupRunner(context, setup, plan, listFiles);
      const skillInit = await runner.#installDependencies();
      if (skillInit === null) {
        await runner.#buildBase();
        return runner;
      }
      context.progress.logLine(
        "A skill's `init_command` failed without the sources, or wrote to the work tree. Running setup again with the sources.",
      );
      dependentSkillInits.push(skillInit);
    }
  }

  get notes(): { title: string; text: string }[] {
    const text =
      "Setup built or installed the project before your edits, so its output may be stale. " +
      `To update it before you test, run \`sh ~/${REBUILD_SCRIPT}\`. The checks use a clean rebuild.`;
    return this.#plan.build ? [{ title: "Setup", text }] : [];
  }

  async getDependencies(candidate: Candidate): Promise<SetupDependencies> {
    const manifests = await this.#findChangedInputs(candidate);
    const hasChangedCopy = this.#findChangedCopies(candidate).length > 0;
    if (manifests.length > 0 && !this.#context.runtime.allowNetwork)
      return { state: "needs_network", manifests };
    if (manifests.length === 0 && !hasChangedCopy && (!this.#plan.build || candidate.changes.length === 0))
      return { state: "ready", layers: this.#baseLayers };
    const outcome =
      this.#outcomes.get(candidate.tree) ??
      (manifests.length > 0
        ? runSetupLine(this.#context, this.#setup.run, candidate, [], { network: true })
        : hasChangedCopy
          ? this.#repeatCopy(candidate)
          : this.#rebuild(candidate));
    this.#outcomes.set(candidate.tree, outcome);
    return outcome;
  }

  /** Returns the layers for an agent that starts from `candidate`: those of its checks, if available without network. */
  async getAgentLayers(candidate: Candidate): Promise<OverlayLayer[]> {
    const needsInstall = (await this.#findChangedInputs(candidate)).length > 0;
    const outcome = await (needsInstall
      ? this.#outcomes.get(candidate.tree)
      : this.getDependencies(candidate));
    if (outcome?.state !== "ready" || outcome.layers === this.#baseLayers) return this.#baseLayers;
    // The agent's `HEAD` is the base commit, so `.git` is the one that setup produced for that commit.
    return [...this.#baseGitLayers, ...outcome.layers.filter((layer) => !layer.stat(".git"))];
  }

  /** Returns the changed paths for which all of setup must run again, with network. */
  async #findChangedInputs(candidate: Candidate): Promise<string[]> {
    const inputs = candidate.changes.map(({ path }) => path).filter(createGlobMatcher(this.#plan.inputs));
    const copies = this.#findChangedCopies(candidate);
    if (inputs.length > 0 || copies.length === 0) return inputs;
    return (await (this.#isCopyRepeatable ??= this.#prepareCopyRepeat())) ? [] : copies;
  }

  #findChangedCopies({ changes }: Candidate): string[] {
    return changes.map(({ path }) => path).filter((path) => this.#plan.copiedFiles?.paths.includes(path));
  }

  /** Runs the install stages. Returns the `skillInit` of the first stage that proves to need the work tree, or null. */
  async #installDependencies(): Promise<string | null> {
    const { checkout, scratch } = this.#context;
    const { installStages, copiedFiles } = this.#plan;
    for (const [
      index,
      { line, overrides, buildsProject, skillInit, isIndependent },
    ] of installStages.entries()) {
      const overrideLayers = overrides.size > 0 ? [await createOverrideLayer(scratch, overrides)] : [];
      const lowerLayers = [...overrideLayers, ...this.#dependencyLayers];
      let layer: OverlayLayer;
      if (skillInit === undefined) layer = await this.#runOnline(line, lowerLayers);
      else {
        const access = {
          network: true,
          env: this.#getCredentialEnv(),
          base: await OverlayLayer.create(scratch),
        };
        const outcome = await runSetupLine(this.#context, line, checkout.store.base, lowerLayers, access);
        if (outcome.state !== "ready") return skillInit;
        layer = outcome.layers[0] as OverlayLayer;
        if (!layer.hasDirectory(".") || readdirSync(layer.workTree).length > 0) return skillInit;
        this.#earlierOutput += outcome.output ?? "";
      }
      if (buildsProject) discardBuildOutput(layer, this.#dependencyLayers);
      const stageLayers = [...(await this.#extractBaseGitLayers(layer)), layer];
      if (copiedFiles && index >= copiedFiles.stageIndex && !isIndependent) {
        const cacheLayer = await extractCaches(scratch, layer);
        this.#copyLayers.replaced.unshift(layer);
        this.#copyLayers.lower.unshift(cacheLayer);
        this.#dependencyLayers = [cacheLayer, ...stageLayers, ...this.#dependencyLayers];
      } else {
        this.#copyLayers.lower.unshift(...stageLayers);
        this.#dependencyLayers = [...stageLayers, ...this.#dependencyLayers];
      }
    }
    return null;
  }

  /** Builds the base commit, and verifies that the build can be repeated. */
  async #buildBase(): Promise<void> {
    const { scratch, progress } = this.#context;
    const { build } = this.#plan;
    const installLayers = this.#dependencyLayers;
    let outputFiles = new Set<string>();
    this.#baseLayers = installLayers;
    if (build) {
      const buildLayer = await this.#runOnline(build.line, installLayers);
      const cacheLayer = await extractCaches(scratch, buildLayer);
      outputFiles = listOutputFiles(buildLayer);
      const wheelLayers = build.hasUnknownCommands
        ? await this.#downloadWheels(outputFiles, [cacheLayer, buildLayer, ...installLayers])
        : [];
      const cacheLayers = [...wheelLayers, cacheLayer];
      const gitLayers = await this.#extractBaseGitLayers(buildLayer);
      this.#baseLayers = [...cacheLayers, ...gitLayers, buildLayer, ...installLayers];
      this.#dependencyLayers = [...cacheLayers, ...installLayers];
      this.#copyLayers.replaced.unshift(buildLayer);
      this.#copyLayers.lower.unshift(...cacheLayers);
    }
    await this.#removeSecrets(this.#baseLayers);

    const scriptLines = await findInstallScriptLines(this.#context, this.#plan, this.#listFiles, {
      installLayers,
      dependencyLayers: this.#dependencyLayers,
    });
    if (scriptLines.length > 0) {
      const line = [...scriptLines, build?.line ?? ""].join("\n");
      this.#plan = { ...this.#plan, build: { commands: [], hasUnknownCommands: false, ...build, line } };
    }
    if (this.#plan.build) {
      // A layer that no container has written, so that the script's path cannot be a symlink.
      const layer = await createOverrideLayer(scratch, new Map());
      await writeRebuildScript(this.#context, layer, this.#plan.build.line);
      this.#baseLayers = [layer, ...this.#baseLayers];
      this.#dependencyLayers = [layer, ...this.#dependencyLayers];
      this.#copyLayers.lower.unshift(layer);
    }
    if (!build) return;
    progress.logLine(
      "Setup may build the project. Verifying that the build can be repeated for a changed tree.",
    );
    await this.#assertRepeatable(outputFiles, build.commands);
  }

  /** Runs `line` on the base commit with network and credentials, and returns its layer. */
  async #runOnline(line: string, lowerLayers: OverlayLayer[]): Promise<OverlayLayer> {
    const access = { network: true, env: this.#getCredentialEnv() };
    const outcome = await runSetupLine(
      this.#context,
      line,
      this.#context.checkout.store.base,
      lowerLayers,
      access,
    );
    if (outcome.state !== "ready") {
      const { installStages, build } = this.#plan;
      const isSplit = installStages.length + Number(build !== null) > 1 && !this.#setup.installsSkills;
      const failure = describeBaseFailure(outcome, this.#setup, this.#earlierOutput);
      throw new DiagnosticError(
        "SETUP_FAILED",
        isSplit && outcome.state === "failed" ? `${failure}\n${UNSPLIT_HINT}` : failure,
      );
    }
    this.#earlierOutput += outcome.output ?? "";
    return outcome.layers[0] as OverlayLayer;
  }

  #getCredentialEnv(): Record<string, string> {
    const { runtime, vault } = this.#context;
    return Object.fromEntries(
      runtime.setupCredentials.map((name) => [name, vault.getSecret(getSetupCredentialRef(name), "setup")]),
    );
  }

  async #removeSecrets(layers: OverlayLayer[]): Promise<void> {
    const secrets = Object.values(this.#getCredentialEnv());
    const hasMultilineSecret = secrets.some((secret) => secret.trim().includes("\n"));
    if (secrets.length > 0) await removeSecretsFromLayers(layers, this.#context.vault, hasMultilineSecret);
  }

  /** Returns a layer with the wheels of the Python distributions in `outputFiles`, or no layer if there are none. */
  async #downloadWheels(
    outputFiles: ReadonlySet<string>,
    lowerLayers: OverlayLayer[],
  ): Promise<OverlayLayer[]> {
    const { checkout, scratch } = this.#context;
    const lines = createWheelhouseLines(outputFiles, checkout.base, await this.#listFiles());
    if (lines.length === 0) return [];
    return [
      await extractCaches(scratch, await this.#runOnline(["cd /tmp", ...lines].join("\n"), lowerLayers)),
    ];
  }

  /** Returns true if `#repeatCopy` works on the base commit. Few Candidates change a copied file, so this is lazy. */
  async #prepareCopyRepeat(): Promise<boolean> {
    const { replaced, lower } = this.#copyLayers;
    const outputFiles = new Set(replaced.flatMap((layer) => [...listOutputFiles(layer)]));
    const wheelLayers = await this.#downloadWheels(outputFiles, this.#baseLayers);
    await this.#removeSecrets(wheelLayers);
    lower.unshift(...wheelLayers);
    const { checkout } = this.#context;
    const outcome = await this.#repeatCopy(checkout.store.base);
    return (
      outcome.state === "ready" &&
      findMissingFiles(outputFiles, outcome.layers[0] as OverlayLayer, [...lower, checkout.base]).length === 0
    );
  }

  async #repeatCopy(candidate: Candidate): Promise<SetupOutcome> {
    return runRebuildLine(
      this.#context,
      this.#plan.copiedFiles?.line ?? "",
      candidate,
      this.#copyLayers.lower,
    );
  }

  async #extractBaseGitLayers(layer: OverlayLayer): Promise<OverlayLayer[]> {
    const gitLayers = await extractGitLayers(this.#context.scratch, layer);
    this.#baseGitLayers.unshift(...gitLayers);
    return gitLayers;
  }

  async #assertRepeatable(outputFiles: ReadonlySet<string>, commands: string[]): Promise<void> {
    const { checkout } = this.#context;
    const outcome = await this.#rebuild(checkout.store.base);
    const missing =
      outcome.state === "ready"
        ? findMissingFiles(outputFiles, outcome.layers[0] as OverlayLayer, [
            ...this.#dependencyLayers,
            checkout.base,
          ])
        : [];
    if (outcome.state === "ready" && missing.length === 0) return;
    const cause =
      outcome.state === "ready"
        ? `The repeated build did not create ${formatList(missing)}.`
        : describeBaseFailure(outcome, this.#setup);
    const remedy = this.#setup.installsSkills
      ? "Keep only package manager commands in the skill's `init_command` script, and build in the validation script."
      : "Set `setup.rerunOn` to the globs of the files that setup reads (`[]` for none), and move any build to a check.";
    throw new DiagnosticError(
      "SETUP_FAILED",
      `This part of setup may read source files, so it must run again for each change: \`${truncateMiddle(commands.join("; "), 200)}\`. ` +
        `That part cannot be repeated without network and credentials. ${remedy}\n${cause}`,
    );
  }

  async #rebuild(candidate: Candidate): Promise<SetupOutcome> {
    return runRebuildLine(this.#context, this.#plan.build?.line ?? "", candidate, this.#dependencyLayers);
  }
}
