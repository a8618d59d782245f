import { constants } from "node:os";
import { DiagnosticError, toDiagnostic, type Diagnostic } from "../core/diagnostic.ts";
import type { RunResult } from "../core/result.ts";
import { getExitCode } from "../core/status.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Aborts `signal` on the first SIGINT or SIGTERM. A repeat of that signal terminates the process. */
export class CancellationHandler implements Disposable {
  readonly #controller = new AbortController();
  #receivedSignal: NodeJS.Signals | undefined;

  readonly #cancel = (name: NodeJS.Signals): void => {
    this.#receivedSignal ??= name;
    this.#controller.abort(new DiagnosticError("CANCELLED", `The run was cancelled by ${name}.`));
  };

  constructor() {
    for (const name of SIGNALS) process.once(name, this.#cancel);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  getExitCode({ status, diagnostics }: Pick<RunResult, "status" | "diagnostics">): number {
    if (status === "cancelled" && this.#receivedSignal) return 128 + constants.signals[this.#receivedSignal];
    return getExitCode(diagnostics);
  }

  [Symbol.dispose](): void {
    for (const name of SIGNALS) process.off(name, this.#cancel);
  }
}

/**
 * Reports an uncaught error through `print` and exits. Node's default handler would not redact credentials.
 * The most recent call takes precedence.
 */
export function exitOnUncaughtError(print: (diagnostics: Diagnostic[]) => void): void {
  process.prependOnceListener("uncaughtException", (error) => {
    const diagnostics = [toDiagnostic(error)];
    print(diagnostics);
    process.exit(getExitCode(diagnostics));
  });
}
