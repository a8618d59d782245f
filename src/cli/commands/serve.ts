import { once } from "node:events";
import { stringify } from "yaml";
import { createErrorDiagnostic } from "../../core/diagnostic.ts";
import { getExitCode } from "../../core/status.ts";
import { CancellationHandler, exitOnUncaughtError } from "../../engine/process-handlers.ts";
import { loadSettingsFromFile } from "../../server/config/file.ts";
import { POLICY_FLAGS, loadSettingsFromFlags, type PolicyFlags } from "../../server/config/flags.ts";
import { startPublisherServer } from "../../server/server.ts";
import {
  createServerVault,
  type ServerSettingsResult,
  type ServerSettings,
} from "../../server/config/settings.ts";
import type { Terminal } from "../terminal.ts";

export interface ServeCommandOptions extends PolicyFlags {
  host: string;
  port: number;
  config?: string;
  check?: boolean;
}

export async function executeServeCommand(options: ServeCommandOptions, terminal: Terminal): Promise<number> {
  const { settings, diagnostics } = await loadServerSettings(options);
  if (!settings) {
    terminal.printResult({ ok: false, diagnostics }, "", diagnostics);
    return getExitCode(diagnostics);
  }
  if (options.check) {
    const redactedSettings = toRedactedSettings(settings);
    terminal.printResult(
      { ok: true, diagnostics, ...redactedSettings },
      stringify(redactedSettings),
      diagnostics,
    );
    return 0;
  }
  const vault = createServerVault(settings.github, settings.keys);
  exitOnUncaughtError((errors) => terminal.printDiagnostics(vault.redactData(errors)));
  using cancellation = new CancellationHandler();
  const stopped = once(cancellation.signal, "abort");
  const { host, port } = options;
  await using server = await startPublisherServer({
    host,
    port,
    settings,
    log: (line) => terminal.logLine(line),
  });
  terminal.printResult({ url: server.url, diagnostics }, `Listening on ${server.url}\n`, diagnostics);
  await stopped;
  return 0;
}

async function loadServerSettings(options: ServeCommandOptions): Promise<ServerSettingsResult> {
  const { config } = options;
  if (config === undefined) return loadSettingsFromFlags(options, process.env);
  const diagnostics = POLICY_FLAGS.filter(({ option }) => options[option] !== undefined).map(
    ({ flag, setting }) =>
      createErrorDiagnostic(
        "CLI_USAGE",
        `${flag} cannot be used with --config. Set \`${setting}\` under a key in ${config}.`,
      ),
  );
  return diagnostics.length > 0 ? { settings: null, diagnostics } : loadSettingsFromFile(config, process.env);
}

function toRedactedSettings({ keys, limits }: ServerSettings): object {
  return {
    keys: keys.map(({ name, secrets, bearerToken, policy }) => ({
      name,
      secrets: secrets.length,
      bearerToken: bearerToken !== null,
      ...policy,
      repositories: policy.repositories.length > 0 ? policy.repositories : "any",
      targetBranches: policy.targetBranches.length > 0 ? policy.targetBranches : "any",
      keyName: undefined,
    })),
    limits,
  };
}
