import { constants } from "node:os";

export type DiagnosticCode =
  | "CLI_USAGE"
  | "CONFIG_SYNTAX"
  | "CONFIG_DUPLICATE_KEY"
  | "CONFIG_LIMIT"
  | "CONFIG_SCHEMA"
  | "CONFIG_REFERENCE"
  | "CONFIG_PRE_EXECUTION"
  | "CONFIG_ENV_MISSING"
  | "CONFIG_ENV_SYNTAX"
  | "CONFIG_ENV_DENIED"
  | "CONFIG_CREDENTIAL_INVALID"
  | "TASKPACK_UNTRUSTED_INTERPOLATION"
  | "BUDGET_INCONSISTENT"
  | "PROVIDER_OAUTH_UNSUPPORTED"
  | "REGISTRY_UNTRUSTED"
  | "CAPABILITY_UNSUPPORTED"
  | "TARGET_MISMATCH"
  | "CHECKOUT_FAILED"
  | "SANDBOX_UNAVAILABLE"
  | "DISK_FULL"
  | "SETUP_FAILED"
  | "COMMAND_FAILED"
  | "PROVIDER_REFUSED"
  | "PROVIDER_UNAVAILABLE"
  | "CONTEXT_LIMIT"
  | "MCP_AUTHENTICATION_REQUIRED"
  | "SUBMISSION_AMBIGUOUS"
  | "AGENT_FAILED"
  | "AGENT_BLOCKED"
  | "VERIFICATION_FAILED"
  | "EVIDENCE_UNAVAILABLE"
  | "GATE_TIMEOUT"
  | "SECRET_EXPOSED"
  | "BUDGET_EXHAUSTED"
  | "NODE_LIMIT"
  | "ATTEMPT_LIMIT"
  | "REPEAT_FAILURE"
  | "DEADLINE"
  | "CANCELLED"
  | "PUBLICATION_REFUSED"
  | "RECOVERY_REQUIRED"
  | "RESUME_REQUIRED"
  | "APPROVAL_REQUIRED"
  | "APPROVAL_MISMATCH"
  | "RECEIPT_CONFLICT"
  | "OWNER_BUSY"
  | "HISTORY_LOST"
  | "ARTIFACT_UNAVAILABLE"
  | "AUTHORITY_WIDENED"
  | "COMMENT_FAILED"
  | "CLEANUP_FAILED"
  | "STATE_UNAVAILABLE"
  | "INTERNAL_ERROR";

export interface SourceLocation {
  /** A JSON pointer into `file`. */
  path: string | null;
  file: string | null;
  line: number | null;
  column: number | null;
}

export interface Diagnostic extends SourceLocation {
  severity: "error" | "warning";
  code: DiagnosticCode;
  /** The cause, then the remedy. */
  message: string;
  /** Stack traces of an internal error and its causes. Printed in logs, and omitted from reports and comments. */
  stack?: string;
}

const MAX_ERROR_CHAIN_LENGTH = 8;
/** The last two alternatives are git's messages for a failed write, which omit the errno text. */
const DISK_FULL_LINE =
  /(?:: no space left on device|: (?:disk )?quota exceeded|out of diskspace)(?:: unknown)?$|^error: unable to write file [^:]+$|^fatal: unable to write new[ _]index file$/i;

const NO_LOCATION: SourceLocation = { path: null, file: null, line: null, column: null };

export function createErrorDiagnostic(
  code: DiagnosticCode,
  message: string,
  location: Partial<SourceLocation> = {},
): Diagnostic {
  return { severity: "error", code, message, ...NO_LOCATION, ...location };
}

export function createWarningDiagnostic(
  code: DiagnosticCode,
  message: string,
  location: Partial<SourceLocation> = {},
): Diagnostic {
  return { ...createErrorDiagnostic(code, message, location), severity: "warning" };
}

/** Appends `diagnostic` to `warnings` with the severity `warning`, unless its message is there already. */
export function addWarning(warnings: Diagnostic[], diagnostic: Diagnostic): void {
  if (!warnings.some(({ message }) => message === diagnostic.message))
    warnings.push({ ...diagnostic, severity: "warning" });
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

/** An expected error, with a code and a message for the user. Any other thrown value is an internal error. */
export class DiagnosticError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: DiagnosticCode, message: string, location: Partial<SourceLocation> = {}) {
    super(message);
    this.diagnostic = createErrorDiagnostic(code, message, location);
  }
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toDiagnostic(error: unknown): Diagnostic {
  if (error instanceof DiagnosticError) return error.diagnostic;
  const chain = listErrorChain(error);
  const diskFullError = chain.find(isDiskFullError);
  if (diskFullError instanceof DiagnosticError) return diskFullError.diagnostic;
  if (diskFullError) return createDiskFullError(getErrorMessage(diskFullError)).diagnostic;
  // A disposal that fails after a known error has the same root cause in most cases.
  const { suppressed } = Object(error) as NestedErrors;
  if (suppressed instanceof DiagnosticError) return suppressed.diagnostic;
  const summary = [...new Set(chain.map(getErrorMessage).filter(Boolean))].join(": ");
  return {
    ...createErrorDiagnostic(
      "INTERNAL_ERROR",
      `${summary}\nThis is unexpected. Please report it, with the log.`,
    ),
    stack: chain.map((link) => (link instanceof Error && link.stack) || String(link)).join("\nCaused by: "),
  };
}

/** The properties of Error and SuppressedError that hold other errors. */
type NestedErrors = Partial<Record<"cause" | "error" | "suppressed", unknown>>;

/** Returns `root`, followed by its causes and by the errors that it aggregates or suppresses. */
function listErrorChain(root: unknown): unknown[] {
  const chain = new Set([root]);
  for (const link of chain) {
    if (!(link instanceof Error) || chain.size >= MAX_ERROR_CHAIN_LENGTH) continue;
    const { cause, error: disposalError, suppressed } = link as NestedErrors;
    const aggregated: unknown[] = link instanceof AggregateError ? link.errors : [];
    for (const nested of [cause, disposalError, suppressed, ...aggregated]) {
      if (nested !== undefined) chain.add(nested);
    }
  }
  return [...chain].slice(0, MAX_ERROR_CHAIN_LENGTH);
}

function isDiskFullError(candidate: unknown): boolean {
  if (candidate instanceof DiagnosticError) return candidate.diagnostic.code === "DISK_FULL";
  const { code, errno } = Object(candidate) as NodeJS.ErrnoException;
  // Node has no `code` for EDQUOT, and reports it as an unknown system error.
  return code === "ENOSPC" || code === "EDQUOT" || errno === -constants.errno.EDQUOT;
}

/** Returns the line of `output` in which git, Docker or a system utility reports ENOSPC or EDQUOT, if any. */
export function findDiskFullLine(output: string): string | undefined {
  return output
    .split("\n")
    .map((line) => line.trim())
    .find((line) => !line.startsWith("remote:") && DISK_FULL_LINE.test(line));
}

/** Creates the resumable error for ENOSPC or EDQUOT. `detail` is the message of the operation that failed. */
export function createDiskFullError(detail: string): DiagnosticError {
  return new DiagnosticError(
    "DISK_FULL",
    `The disk is full, or its quota is exceeded (${detail}). Free space in the temporary directory ` +
      "(TMPDIR, or RUNNER_TEMP), the run root or Docker's data directory, and resume the run.",
  );
}
