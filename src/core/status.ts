import { isError, type DiagnosticCode, type Diagnostic } from "./diagnostic.ts";

const EXIT_CODES = {
  completed: 0,
  no_change: 0,
  blocked: 3,
  failed: 4,
  exhausted: 5,
  expired: 6,
  reconcile_required: 7,
  cancelled: 130,
} as const;

export type RunStatus = keyof typeof EXIT_CODES;

const STATUS_BY_CODE: Partial<Record<DiagnosticCode, RunStatus>> = {
  CAPABILITY_UNSUPPORTED: "blocked",
  SANDBOX_UNAVAILABLE: "blocked",
  DISK_FULL: "blocked",
  MCP_AUTHENTICATION_REQUIRED: "blocked",
  EVIDENCE_UNAVAILABLE: "blocked",
  GATE_TIMEOUT: "blocked",
  AGENT_BLOCKED: "blocked",
  BUDGET_EXHAUSTED: "exhausted",
  ATTEMPT_LIMIT: "exhausted",
  REPEAT_FAILURE: "exhausted",
  DEADLINE: "expired",
  CANCELLED: "cancelled",
  RESUME_REQUIRED: "blocked",
  APPROVAL_REQUIRED: "blocked",
  APPROVAL_MISMATCH: "blocked",
  HISTORY_LOST: "blocked",
  RECOVERY_REQUIRED: "reconcile_required",
  RECEIPT_CONFLICT: "reconcile_required",
  OWNER_BUSY: "reconcile_required",
};

/** Returns the status of a run that ended with an error of this `code`. */
export function getStatusForCode(code: DiagnosticCode): RunStatus {
  return STATUS_BY_CODE[code] ?? "failed";
}

/** The `path` of a diagnostic about an invalid receipt. */
export const RECEIPT_PATH = "/receipt";

export const EXIT_BAD_INPUT = 2;
const EXIT_INTERNAL_ERROR = 8;

/** Returns the exit code for the first error in `diagnostics`, or 0. */
export function getExitCode(diagnostics: readonly Diagnostic[]): number {
  const { code, path } = diagnostics.find(isError) ?? {};
  if (!code) return 0;
  if (code === "EVIDENCE_UNAVAILABLE" && path === RECEIPT_PATH) return EXIT_CODES.failed;
  if (/^(CLI_|CONFIG_|TASKPACK_|REGISTRY_|TARGET_|BUDGET_INCONSISTENT|PROVIDER_OAUTH_)/.test(code))
    return EXIT_BAD_INPUT;
  if (code === "INTERNAL_ERROR" || code === "STATE_UNAVAILABLE") return EXIT_INTERNAL_ERROR;
  return EXIT_CODES[getStatusForCode(code)];
}
