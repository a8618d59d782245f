import { saveState } from "@actions/core";
import { toDiagnostic } from "../core/diagnostic.ts";
import { CancellationHandler, exitOnUncaughtError } from "../engine/process-handlers.ts";
import { cleanUpScratch } from "../sandbox/cleanup.ts";
import { createDockerState } from "../sandbox/docker-state.ts";
import { createScratch } from "../sandbox/scratch.ts";
import { dispatchEvent } from "./events.ts";
import { githubContext } from "./github-context.ts";
import { readInputs } from "./inputs.ts";
import { ActionLogger } from "./logger.ts";
import { createOutcome, reportOutcome } from "./outcome.ts";
import { Runner, TEMP_DIRECTORY_STATE_KEY, type WorkflowEvent } from "./runner.ts";

/** Runs the action's main step, and returns its exit code. */
export async function runAction(): Promise<number> {
  const event: WorkflowEvent = githubContext;
  const runner = new Runner(githubContext, process.env);
  const log = new ActionLogger();
  exitOnUncaughtError((diagnostics) => log.writeAnnotations(diagnostics));
  using cancellation = new CancellationHandler();
  const dockerState = createDockerState();
  const scratch = await createScratch(runner.tempDirectory);
  saveState(TEMP_DIRECTORY_STATE_KEY, scratch);
  try {
    const inputs = readInputs(event);
    for (const secret of [inputs.token, inputs.appPrivateKey]) log.vault.registerSecret(secret);
    return await dispatchEvent({ event, runner, inputs, scratch, dockerState, log, cancellation });
  } catch (error) {
    return await reportOutcome(log, createOutcome("❌ Loopwright could not run", [toDiagnostic(error)]));
  } finally {
    log.writeAnnotations(await cleanUpScratch(scratch, { dockerState, cancellation: cancellation.signal }));
  }
}
