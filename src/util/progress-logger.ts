/** Writes live output. An implementation redacts secrets and sanitizes each string before printing it. */
export interface ProgressLogger {
  /** Starts a log section, which is a collapsible group on GitHub Actions. */
  startSection(title: string): void;
  logLine(text: string): void;
}
