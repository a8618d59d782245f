import { tmpdir } from "node:os";
import { text } from "node:stream/consumers";
import type { LoadResult, LoadRequest } from "../../config/load-request.ts";
import {
  toDiagnostic,
  isError,
  DiagnosticError,
  createWarningDiagnostic,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { computeRunIdentity } from "../../core/identity.ts";
import type { Plan, SignedEndpoint } from "../../core/plan.ts";
import { generateRunId } from "../../core/run-id.ts";
import { DEFAULT_RUNTIME, type Runtime } from "../../core/runtime.ts";
import type { PublisherClientOptions } from "../../publish/client/publish.ts";
import { runEndpointPreflight, checkGateConnection } from "../../publish/client/preflight.ts";
import { createSandboxError } from "../../sandbox/docker.ts";
import { buildShellArgs, Sandbox } from "../../sandbox/sandbox.ts";
import { createScratch } from "../../sandbox/scratch.ts";
import { chownToSandboxUser } from "../../sandbox/user.ts";
import type { CredentialVault } from "../../vault/vault.ts";
import { OverlayLayer } from "../../workspace/overlay/layer.ts";
import { checkGitVersion, checkTarVersion } from "../../workspace/prerequisites.ts";
import { cleanUpScratch } from "../../sandbox/cleanup.ts";
import { createDockerState } from "../../sandbox/docker-state.ts";
import { findGate, listIterationCommands, listRuntimeCommands } from "../../plan/queries.ts";

export interface DoctorCheck {
  subject: string;
  ok: boolean;
  found: string;
  diagnostics: Diagnostic[];
}

export interface DoctorTask {
  /** Follows the subject of each of the task's checks. Null for the default task. */
  name: string | null;
  loadConfig: (credentials: LoadRequest["credentials"]) => Promise<LoadResult>;
}

type WarningCallback = (message: string) => void;

/** The programs that the agent's tools run in the sandbox. */
const REQUIRED_PROGRAMS = "base64 cat head tail wc mkdir";

/** Tests a run's requirements on the host, and those of each of `tasks`. Calls no model. */
export async function runDoctorChecks(
  tasks: readonly DoctorTask[],
  env: NodeJS.ProcessEnv,
  vault: CredentialVault,
): Promise<DoctorCheck[]> {
  const checks = [await runProbe("git", checkGitVersion), await runProbe("tar", checkTarVersion)];
  if (tasks.length === 0)
    return [...checks, await runProbe("sandbox", (warn) => probeSandbox(DEFAULT_RUNTIME, env, null, warn))];
  for (const task of tasks) {
    // Tasks share most settings, so a cause is reported once, and each check that it fails is listed.
    const knownMessages = new Set(
      checks.flatMap(({ diagnostics }) => diagnostics.map(({ message }) => message)),
    );
    for (const check of await runTaskChecks(task, env, vault))
      checks.push({
        ...check,
        subject: task.name === null ? check.subject : `${check.subject} (${task.name})`,
        diagnostics: check.diagnostics.filter(({ message }) => !knownMessages.has(message)),
      });
  }
  return checks;
}

async function runTaskChecks(
  { loadConfig }: DoctorTask,
  env: NodeJS.ProcessEnv,
  vault: CredentialVault,
): Promise<DoctorCheck[]> {
  const config = await loadConfig("skipped");
  const checks = [createDoctorCheck("config", config.diagnostics)];
  if (!config.plan) return checks;
  const knownMessages = new Set(config.diagnostics.map(({ message }) => message));
  const { plan, diagnostics } = await loadConfig("required");
  const credentialDiagnostics = diagnostics.filter(
    (diagnostic) => isError(diagnostic) || !knownMessages.has(diagnostic.message),
  );
  checks.push(createDoctorCheck("credentials", credentialDiagnostics));
  const target = plan?.publication;
  const endpoint = target?.endpoint;
  if (plan && endpoint) {
    const clientOptions = { plan, target, vault, identity: computeRunIdentity(plan, generateRunId()) };
    checks.push(await runProbe("endpoint", () => checkEndpoint(clientOptions, endpoint)));
  }
  for (const step of config.plan.steps) {
    const gate = findGate(step);
    if (!gate) continue;
    checks.push(
      await runProbe(`gate ${gate.gateId}`, () =>
        checkGateConnection(gate).then(() => "the gate accepts connections"),
      ),
    );
  }
  for (const runtime of config.plan.runtimes)
    checks.push(
      await runProbe(`sandbox ${runtime.id}`, (warn) => probeSandbox(runtime, env, config.plan, warn)),
    );
  return checks;
}

/** Runs the preflight that a run starts with. A response that suggests a wrong URL is an error here. */
async function checkEndpoint(
  clientOptions: PublisherClientOptions,
  endpoint: SignedEndpoint,
): Promise<string> {
  const result = await runEndpointPreflight(clientOptions, endpoint);
  if (result.state === "accepted") return "the endpoint accepts the secret, the repository and the branches";
  if (result.isSuspect) throw new DiagnosticError("PUBLICATION_REFUSED", result.reason);
  return `the endpoint is running, but did not evaluate the preflight lookup. ${result.reason}`;
}

/** Returns the programs that the plan's iteration commands resolve through PATH. */
function listIterationPrograms(plan: Plan): string[] {
  return [...new Set(listIterationCommands(plan).map(([program = ""]) => program))].filter((name) =>
    /^[\w.+-]+$/.test(name),
  );
}

function createDoctorCheck(subject: string, diagnostics: Diagnostic[], found = ""): DoctorCheck {
  return { subject, ok: !diagnostics.some(isError), found, diagnostics };
}

function runProbe(subject: string, probe: (warn: WarningCallback) => Promise<string>): Promise<DoctorCheck> {
  const warnings: Diagnostic[] = [];
  return probe((message) => warnings.push(createWarningDiagnostic("SANDBOX_UNAVAILABLE", message))).then(
    (found) => createDoctorCheck(subject, warnings, found),
    (error: unknown) => createDoctorCheck(subject, [toDiagnostic(error)]),
  );
}

async function probeSandbox(
  runtime: Runtime,
  env: NodeJS.ProcessEnv,
  plan: Plan | null,
  warn: WarningCallback,
): Promise<string> {
  const programs = plan ? listIterationPrograms(plan) : [];
  const dockerState = createDockerState();
  const scratch = await createScratch(tmpdir());
  try {
    const host = { scratch, env, privateDirectories: [], dockerState, signal: new AbortController().signal };
    const sandbox = await Sandbox.prepare(runtime, host, plan ? listRuntimeCommands(plan, runtime) : []);
    sandbox.warnings.forEach(warn);
    const lower = await OverlayLayer.create(scratch);
    const upper = await OverlayLayer.create(scratch);
    await Promise.all([chownToSandboxUser(lower.root), chownToSandboxUser(upper.root)]);
    const probe = `: > probe; for tool in ${[REQUIRED_PROGRAMS, ...programs].join(" ")}; do command -v -- $tool >/dev/null || echo "The sandbox has no $tool."; done`;
    const container = await sandbox.startContainer({
      overlay: { lower: [lower.root], upper: upper.root },
      args: buildShellArgs(probe),
      network: false,
    });
    const lines = (await text(container.output)).trim().split("\n");
    const missingProgramLines = new Set(
      programs
        .filter((name) => !REQUIRED_PROGRAMS.split(" ").includes(name))
        .map((name) => `The sandbox has no ${name}.`),
    );
    for (const line of lines.filter((outputLine) => missingProgramLines.has(outputLine)))
      warn(
        `The loop runs a program that the sandbox lacks before setup. ${line} Install it on the runner, or mount it.`,
      );
    const output = lines.filter((line) => !missingProgramLines.has(line)).join("\n");
    if (output || !upper.hasFile("probe")) {
      throw createSandboxError(
        `A container started, but cannot run an agent's tools. ${output} Use an image with coreutils or busybox, on an engine of this machine.`,
      );
    }
    return sandbox.description;
  } finally {
    await cleanUpScratch(scratch, { dockerState });
  }
}
