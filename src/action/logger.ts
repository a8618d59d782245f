import * as core from "@actions/core";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { ProgressLogger } from "../util/progress-logger.ts";
import { formatDiagnostics } from "../report/diagnostics.ts";
import type { ReportBlock } from "../report/document.ts";
import { renderMarkdown } from "../report/markdown.ts";
import { sanitizeForLog, sanitizeForTerminal } from "../report/sanitize.ts";
import { renderTerminalText } from "../report/terminal.ts";
import { CredentialVault } from "../vault/vault.ts";

/** GitHub's limit for each severity in one step. */
const MAX_ANNOTATIONS = 10;

/** Redacts and writes all of the action's output: the log, annotations and the job summary. */
export class ActionLogger implements ProgressLogger {
  readonly vault = new CredentialVault();
  readonly #annotations = { error: 0, warning: 0 };
  #isInGroup = false;

  startSection(title: string): void {
    this.#endGroup();
    core.startGroup(sanitizeForTerminal(this.vault.redactText(title)));
    this.#isInGroup = true;
  }

  logLine(text: string): void {
    core.info(sanitizeForLog(this.vault.redactText(text)));
  }

  async writeReport(blocks: ReportBlock[]): Promise<void> {
    const redactedBlocks = this.vault.redactData(blocks);
    this.#endGroup();
    // Redacted again, since rendering removes and joins characters, which could reassemble a secret.
    core.info(this.vault.redactText(renderTerminalText(redactedBlocks)));
    if (process.env.GITHUB_STEP_SUMMARY)
      await core.summary.addRaw(this.vault.redactText(renderMarkdown(redactedBlocks))).write();
  }

  writeAnnotations(diagnostics: readonly Diagnostic[]): void {
    this.#endGroup();
    for (const diagnostic of this.vault.redactData(diagnostics)) {
      const { severity, code, message, file, line, column } = diagnostic;
      const location = {
        file: file === null ? undefined : sanitizeForLog(file),
        startLine: line ?? undefined,
        startColumn: column ?? undefined,
      };
      // GitHub silently drops annotations over the limit.
      const annotationCount = ++this.#annotations[severity];
      const limitNotice =
        annotationCount === MAX_ANNOTATIONS
          ? `\nGitHub marks only ${MAX_ANNOTATIONS} ${severity}s. The job's summary has them all.`
          : "";
      if (annotationCount <= MAX_ANNOTATIONS)
        core[severity](sanitizeForLog(message) + limitNotice, { title: code, ...location });
      if (annotationCount > MAX_ANNOTATIONS || diagnostic.stack)
        core.info(formatDiagnostics([diagnostic]).trimEnd());
    }
  }

  #endGroup(): void {
    if (this.#isInGroup) core.endGroup();
    this.#isInGroup = false;
  }
}
