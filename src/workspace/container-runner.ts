import type { Candidate } from "../core/candidate.ts";
import {
  createOverlayMount,
  createAgentLayers,
  createCommandLayers,
  executeCommand,
  type ContainerCommand,
  type CommandExecution,
  type ExecutionContext,
} from "./execution.ts";
import { CandidateCommitCache } from "./overlay/candidate-commit.ts";
import type { OverlayLayer } from "./overlay/layer.ts";
import type { ContainerRequest } from "../sandbox/sandbox.ts";
import { startContainerSession, type ContainerSession } from "./container-session.ts";
import type { SetupDependencies, SetupRunner } from "./setup/runner.ts";

export interface SessionOptions extends Pick<ContainerRequest, "onStartRequested"> {
  /** Defaults to the runtime's setting. */
  network?: boolean;
}

/** Starts the containers of one runtime, each on an overlay of the base, setup's layers and a Candidate. */
export class ContainerRunner {
  readonly #context: ExecutionContext;
  #setup: SetupRunner | null = null;

  constructor(context: Omit<ExecutionContext, "commits">) {
    this.#context = { ...context, commits: new CandidateCommitCache(context.scratch, context.checkout) };
  }

  /** Prompt sections about setup's build output. Empty if setup builds nothing. */
  get setupNotes(): { title: string; text: string }[] {
    return this.#setup?.notes ?? [];
  }

  /** Runs setup on the base commit. */
  async runSetup(): Promise<void> {
    const { runtime, progress } = this.#context;
    if (!runtime.setup) return;
    progress.startSection(`Setup of ${runtime.id}`);
    const { SetupRunner } = await import("./setup/runner.ts");
    this.#setup = await SetupRunner.runOnBase(this.#context, runtime.setup);
  }

  /** Returns the layers that setup would produce in a clean clone of `candidate`. */
  async getDependencies(candidate: Candidate): Promise<SetupDependencies> {
    return (await this.#setup?.getDependencies(candidate)) ?? { state: "ready", layers: [] };
  }

  async openSession(
    candidate: Candidate,
    { network = this.#context.runtime.network, onStartRequested }: SessionOptions = {},
  ): Promise<ContainerSession> {
    const layers = await createAgentLayers(
      this.#context,
      candidate,
      (await this.#setup?.getAgentLayers(candidate)) ?? [],
    );
    return startContainerSession(this.#context.sandbox, layers, {
      overlay: createOverlayMount(layers),
      args: [],
      network,
      onStartRequested,
    });
  }

  /**
   * Runs `command` in a new container in which `candidate` is uncommitted, as it is for an agent. It has the
   * dependencies of `candidate` if setup can provide them, and otherwise those of the base commit.
   */
  async executeEditCommand(candidate: Candidate, command: ContainerCommand): Promise<CommandExecution> {
    await this.getDependencies(candidate);
    const setupLayers = (await this.#setup?.getAgentLayers(candidate)) ?? [];
    const layers = await createAgentLayers(this.#context, candidate, setupLayers);
    return executeCommand(this.#context, layers, command, { network: this.#context.runtime.network });
  }

  /** Runs `command` on `candidate` in a new container. */
  async executeCommand(
    candidate: Candidate,
    setupLayers: readonly OverlayLayer[],
    command: ContainerCommand,
  ): Promise<CommandExecution> {
    const layers = await createCommandLayers(this.#context, candidate, setupLayers);
    return executeCommand(this.#context, layers, command, { network: this.#context.runtime.network });
  }
}
