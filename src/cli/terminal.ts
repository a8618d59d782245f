import { styleText } from "node:util";
import { isError, type Diagnostic } from "../core/diagnostic.ts";
import type { ProgressLogger } from "../util/progress-logger.ts";
import { formatDiagnostics } from "../report/diagnostics.ts";
import { sanitizeForLog } from "../report/sanitize.ts";
import { CredentialVault } from "../vault/vault.ts";

/**
 * Redacts and writes all of the CLI's output. A command's result goes to stdout, and everything else to
 * stderr.
 */
export class Terminal implements ProgressLogger {
  readonly vault = new CredentialVault();
  readonly #json: boolean;

  constructor(json: boolean) {
    this.#json = json;
    // A reader that closes the pipe early, such as `head`, must not abort a run.
    for (const stream of [process.stdout, process.stderr])
      stream.on("error", (error: NodeJS.ErrnoException) => {
        if (error.code !== "EPIPE") throw error;
      });
  }

  startSection(title: string): void {
    process.stderr.write(`\n${applyStyle("bold", sanitizeForLog(this.vault.redactText(`▸ ${title}`)))}\n`);
  }

  printDiagnostics(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const text = this.vault.redactText(formatDiagnostics([diagnostic]));
      process.stderr.write(
        text.replace(/^.*/, (header) => applyStyle(isError(diagnostic) ? "red" : "yellow", header)),
      );
    }
  }

  logLine(text: string): void {
    process.stderr.write(`${sanitizeForLog(this.vault.redactText(text))}\n`);
  }

  /**
   * With `--json`, prints only `data`. Otherwise prints `text`, and the `diagnostics` that `text` does not
   * include.
   */
  printResult(data: object, text: string, diagnostics: readonly Diagnostic[] = []): void {
    if (this.#json) {
      // The Actions runner interprets `##[` as a command anywhere in a line.
      const json = JSON.stringify(this.vault.redactData(data), null, 2).replaceAll("##[", "##\\u005b");
      process.stdout.write(`${json}\n`);
      return;
    }
    this.printDiagnostics(diagnostics);
    process.stdout.write(sanitizeForLog(this.vault.redactText(text)));
  }
}

/** `styleText` adds no escape codes if stderr is a pipe or `NO_COLOR` is set. */
function applyStyle(style: "bold" | "red" | "yellow", text: string): string {
  return styleText(style, text, { stream: process.stderr });
}
