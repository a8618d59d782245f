import { getBooleanInput, getInput, getMultilineInput } from "@actions/core";
import { posix } from "node:path";
import type { VerifyMode } from "../bot/review/verification-task.ts";
import { getDefaultConfigPath } from "../config/paths.ts";
import type { LoadRequest } from "../config/load-request.ts";
import { DIGEST_REMEDY, parseDigestPrefix } from "../core/candidate.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { WorkflowEvent } from "./runner.ts";

const ACTION_MODES = ["auto", "run", "check", "plan", "resume", "reconcile", "forward"] as const;
export type ActionMode = (typeof ACTION_MODES)[number];
export type TaskMode = Exclude<ActionMode, "auto" | "forward">;

export interface ActionInputs extends Pick<
  LoadRequest,
  "registry" | "registrySha256" | "grants" | "publishes"
> {
  mode: ActionMode;
  /** The config's path, relative to the repository root. */
  config: string;
  isConfigChosen: boolean;
  token: string;
  appId: string;
  appPrivateKey: string;
  dryRun: boolean;
  verify: VerifyMode;
  runId: string;
  receipt: string;
  shouldWait: boolean;
  /** A digest or a digest prefix. */
  approve: string | null;
  task: string;
  guidance: string;
  /** The `workflow_dispatch` input `review-url`: the URL of a review or inline comment that `mode: forward` passed on. */
  reviewUrl: string;
}

export function readInputs(event: WorkflowEvent): ActionInputs {
  const mode = ACTION_MODES.find((name) => name === (getInput("mode") || "auto"));
  if (!mode) throw createInputError("mode", `must be one of ${ACTION_MODES.join(", ")}`);

  // The pin covers the registry's exact bytes.
  const registrySecret = getInput("registry", { trimWhitespace: false });
  const registryPath = getInput("registry-path");
  if (registrySecret.trim() && registryPath)
    throw createInputError("registry", "and `registry-path` are both set. Keep one");

  const registrySha256 = getInput("registry-sha256");
  const isManaged = Boolean(registrySecret.trim() || registryPath || registrySha256);
  const config = posix.normalize(getInput("config") || getDefaultConfigPath(isManaged));
  if (/^(\/|\.\.\/)/.test(config))
    throw createInputError("config", "must be a path inside the repository, relative to its root");

  const receipt = getInput("receipt");
  if (receipt && mode !== "reconcile") throw createInputError("receipt", "is only for `mode: reconcile`");

  const approve = getInput("approve") ? parseDigestPrefix(getInput("approve")) : null;
  if (getInput("approve") && (!approve || mode !== "resume"))
    throw new DiagnosticError(
      "CLI_USAGE",
      approve
        ? "The input `approve` is only for `mode: resume`."
        : `The input \`approve\` is not a digest. ${DIGEST_REMEDY}`,
    );

  // The `workflow_dispatch` inputs of the same names apply even if the workflow does not pass them in `with`.
  const dispatchInputs =
    (event.eventName === "workflow_dispatch" &&
      (event.payload.inputs as Record<string, string | boolean> | null)) ||
    {};
  const readInputOrDispatchInput = (name: string): string =>
    getInput(name) || String(dispatchInputs[name] ?? "").trim();
  const isConfigChosen = isManaged || getInput("config") !== "";

  return {
    approve,
    task: isConfigChosen ? getInput("task") : readInputOrDispatchInput("task"),
    guidance: readInputOrDispatchInput("guidance"),
    reviewUrl: String(dispatchInputs["review-url"] ?? "").trim(),
    mode,
    config,
    isConfigChosen,
    appId: getInput("app-id"),
    appPrivateKey: getInput("app-private-key"),
    registry: registrySecret.trim()
      ? { secret: registrySecret }
      : registryPath
        ? { path: registryPath }
        : null,
    registrySha256,
    token: getInput("github-token"),
    publishes: readBooleanInput("publish", true),
    dryRun: readBooleanInput("dry-run", false) || String(dispatchInputs["dry-run"]) === "true",
    verify: getInput("verify") === "" ? "own" : readBooleanInput("verify", false) ? "all" : "none",
    runId: getInput("run-id"),
    receipt,
    shouldWait: readBooleanInput("wait", false),
    grants: {
      baseUrl: getInput("base-url") || null,
      allowNetwork: readBooleanInput("allow-network", false),
      mounts: getMultilineInput("mounts").filter(Boolean),
      allowEnv: readListInput("allow-env"),
      setupEnv: readListInput("setup-env"),
      publisherUrl: getInput("publisher-url") || null,
    },
  };
}

/** An expression such as `inputs.dry-run` is empty on events that have no inputs. */
function readBooleanInput(name: string, fallback: boolean): boolean {
  try {
    return getInput(name) ? getBooleanInput(name) : fallback;
  } catch {
    throw createInputError(name, "must be true or false");
  }
}

function readListInput(input: string): string[] {
  return getInput(input)
    .split(/[\s,]+/)
    .filter(Boolean);
}

function createInputError(name: string, requirement: string): DiagnosticError {
  return new DiagnosticError("CLI_USAGE", `The input \`${name}\` ${requirement}.`);
}
