import { existsSync } from "node:fs";
import { createWarningDiagnostic } from "../core/diagnostic.ts";
import { awaitAllSettledOrThrow } from "../util/async.ts";
import { getById, type ProvenanceEntry } from "../core/plan.ts";
import type { Runtime } from "../core/runtime.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import type { BaseCheckout, SandboxBranch } from "../workspace/clone.ts";
import { ContainerRunner } from "../workspace/container-runner.ts";
import { needsContainer, listRuntimeCommands } from "../plan/queries.ts";
import type { RunDeadline } from "./deadline.ts";
import type { LockedRun } from "./context.ts";

/** A run's checkout and sandboxes. A sandbox is created on first use, so that a run that only publishes needs no Docker. */
export class RunEnvironment implements AsyncDisposable {
  readonly checkout: Promise<BaseCheckout>;
  readonly provenance: ProvenanceEntry[] = [];
  readonly #run: LockedRun;
  readonly #deadline: RunDeadline;
  readonly #sandboxes = new Map<string, Promise<Sandbox>>();
  readonly #containerRunners = new Map<string, Promise<ContainerRunner>>();
  readonly #closing = new AbortController();

  constructor(run: LockedRun, revision: string, deadline: RunDeadline, signal: AbortSignal) {
    this.#run = run;
    this.#deadline = deadline;
    run.progress.startSection("Checkout and sandbox");
    this.checkout = this.#checkOut(revision, AbortSignal.any([signal, this.#closing.signal]));
    // The code that awaits `checkout` handles its failure.
    this.checkout.catch(() => undefined);
  }

  /** The ids of the runtimes in which a step needs a container. */
  get runtimeIds(): string[] {
    const { steps } = this.#run.plan;
    const inContainers = steps.filter(needsContainer);
    return [...new Set(inContainers.map(({ runtimeId }) => runtimeId))];
  }

  /** Connects to Docker and provides each image, concurrently with the checkout. */
  async prepareSandboxes(): Promise<void> {
    await awaitAllSettledOrThrow([this.checkout, ...this.runtimeIds.map((id) => this.#getSandbox(id))]);
  }

  /** Returns the runner for `runtimeId`, once setup has run on the base commit. */
  getContainerRunner(runtimeId: string): Promise<ContainerRunner> {
    const runner = this.#containerRunners.get(runtimeId) ?? this.#createContainerRunner(runtimeId);
    this.#containerRunners.set(runtimeId, runner);
    return runner;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closing.abort();
    // The checkout must have stopped writing before its directory is removed.
    await this.checkout.catch(() => undefined);
    for (const settled of await Promise.allSettled(this.#sandboxes.values())) {
      if (settled.status === "fulfilled") await settled.value[Symbol.asyncDispose]();
    }
  }

  async #checkOut(revision: string, signal: AbortSignal): Promise<BaseCheckout> {
    const { plan, runInput, clone, progress } = this.#run;
    // A revision starts from a pull request's head, which is not on the target branch.
    const targetBranch = runInput.revision ? null : (plan.publication?.targetBranch ?? null);
    const checkout = await clone.checkOut(
      revision,
      targetBranch,
      plan.checkout,
      signal,
      getSandboxBranch(this.#run),
    );
    this.#run.warnings.push(...checkout.warnings);
    progress.logLine(`${plan.target.repository} at ${checkout.store.base.baseCommit}`);
    if (plan.submissionPath !== null && checkout.base.hasFile(plan.submissionPath)) {
      const message = `${plan.submissionPath} is tracked, but is also the submission path, so edits to it are not published. Choose another submission path.`;
      this.#run.warnings.push(createWarningDiagnostic("CONFIG_REFERENCE", message));
    }
    return checkout;
  }

  #getSandbox(runtimeId: string): Promise<Sandbox> {
    const sandbox =
      this.#sandboxes.get(runtimeId) ?? this.#prepareSandbox(getById(this.#run.plan.runtimes, runtimeId));
    this.#sandboxes.set(runtimeId, sandbox);
    return sandbox;
  }

  async #prepareSandbox(runtime: Runtime): Promise<Sandbox> {
    const { plan, host, progress } = this.#run;
    const signal = AbortSignal.any([this.#deadline.stopSchedulingSignal, this.#closing.signal]);
    const sandbox = await Sandbox.prepare(runtime, { ...host, signal }, listRuntimeCommands(plan, runtime));
    this.#run.warnings.push(
      ...sandbox.warnings.map((message) => createWarningDiagnostic("SANDBOX_UNAVAILABLE", message)),
    );
    this.provenance.push({ label: `Sandbox ${runtime.id}`, value: sandbox.description });
    progress.logLine(sandbox.description);
    if (runtime.dockerExecutable && !existsSync(runtime.dockerExecutable)) {
      const message = `The configured Docker executable ${runtime.dockerExecutable} does not exist. Loopwright never runs that file, but the config may be meant for another machine.`;
      this.#run.warnings.push(createWarningDiagnostic("SANDBOX_UNAVAILABLE", message));
    }
    return sandbox;
  }

  async #createContainerRunner(runtimeId: string): Promise<ContainerRunner> {
    const { plan, host, vault, progress } = this.#run;
    const runner = new ContainerRunner({
      runtime: getById(plan.runtimes, runtimeId),
      hasCommandChecks: plan.steps.some(
        (step) => step.kind === "check" && step.runtimeId === runtimeId && needsContainer(step),
      ),
      sandbox: await this.#getSandbox(runtimeId),
      checkout: await this.checkout,
      scratch: host.scratch,
      vault,
      progress,
      signal: this.#deadline.abortSignal,
    });
    await runner.runSetup();
    return runner;
  }
}

function getSandboxBranch({
  plan: { target, publication },
  runInput: { revision },
}: LockedRun): SandboxBranch | null {
  if (revision) return { name: revision.targetBranch, isAtBase: false };
  if (publication) return { name: publication.targetBranch, isAtBase: true };
  // Unless the run publishes, the `HEAD` of the user's clone may be on any branch.
  return target.branch ? { name: target.branch, isAtBase: target.baseRevision !== "HEAD" } : null;
}
