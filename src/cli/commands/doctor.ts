import { hasIssueTrigger } from "../../config/task-selection.ts";
import { getExitCode } from "../../core/status.ts";
import { runDoctorChecks, type DoctorTask } from "./doctor-checks.ts";
import {
  hasDefaultConfig,
  listCandidateTasks,
  loadCliConfig,
  resolveCliConfigPath,
  resolveOptionalRepositoryRoot,
  type CliConfigOptions,
} from "../load-config.ts";
import type { Terminal } from "../terminal.ts";

export async function executeDoctorCommand(options: CliConfigOptions, terminal: Terminal): Promise<number> {
  const hasConfig = Object.keys(options).some((key) => key !== "json") || (await hasDefaultConfig());
  const tasks = hasConfig ? await listDoctorTasks(options, terminal) : [];
  const checks = await runDoctorChecks(tasks, process.env, terminal.vault);
  const diagnostics = checks.flatMap((check) => check.diagnostics);
  const lines = checks.map(
    ({ subject, ok, found }) => `${ok ? "ok    " : "FAILED"}  ${subject}${found && `: ${found}`}\n`,
  );
  const exitCode = getExitCode(diagnostics);
  terminal.printResult(
    { ok: exitCode === 0, examinations: checks, diagnostics },
    lines.join(""),
    diagnostics,
  );
  return exitCode;
}

/** Returns the selected or default task and, like `check`, the tasks that an issue can start without naming them. */
async function listDoctorTasks(options: CliConfigOptions, terminal: Terminal): Promise<DoctorTask[]> {
  const root = await resolveOptionalRepositoryRoot(options.repo);
  const defaultConfig = await resolveCliConfigPath(options, root);
  const otherTasks = (await listCandidateTasks(options, root)).filter(
    (task) => hasIssueTrigger(task) && task.config !== defaultConfig,
  );
  return [{ name: null, config: defaultConfig }, ...otherTasks].map(({ name, config }) => ({
    name,
    loadConfig: (credentials) => loadCliConfig({ ...options, config }, credentials, terminal),
  }));
}
