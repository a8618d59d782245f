import type { DiagnosticCollector, DeclaredNames } from "./diagnostic-collector.ts";
import type { RegexValidator } from "./regex-validator.ts";

/**
 * The argument of a section's rules. `Sections` is the part of the loop that they read. A section cannot import the
 * `Loop` type, since that is composed of the sections.
 */
export interface LoopValidationContext<Sections> {
  loop: Sections;
  collector: DiagnosticCollector;
  regexValidator: RegexValidator;
  /** `targets` are the goals and `overall`. */
  names: Record<"goals" | "targets" | "nodes" | "phases" | "providers", DeclaredNames>;
}
