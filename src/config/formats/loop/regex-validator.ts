import { RRegex } from "rregex";
import { getErrorMessage } from "../../../core/diagnostic.ts";
import { pluralize } from "../../../util/text.ts";
import type { DiagnosticCollector } from "./diagnostic-collector.ts";

// Patterns use Rust's regex syntax and engine. The engine never backtracks, but a few bytes of case-folded Unicode
// classes take milliseconds to compile, so both pattern length and compile time per file are limited.
const MAX_PATTERN_LENGTH = 4096;
const MAX_COMPILE_MS = 5000;

/** Validates the patterns of one file. */
export class RegexValidator {
  readonly #collector: DiagnosticCollector;
  /** Maps each pattern to its capture group count, or to an error message. */
  readonly #compiled = new Map<string, number | string>();
  #compileTimeMs = 0;

  constructor(collector: DiagnosticCollector) {
    this.#collector = collector;
  }

  /** Returns the capture group count of `pattern`. If it is invalid, reports an error and returns null. */
  validatePattern(pointer: string, pattern: string): number | null {
    const outcome = this.#compiled.get(pattern) ?? this.#compile(pattern);
    this.#compiled.set(pattern, outcome);
    if (typeof outcome === "number") return outcome;
    this.#collector.error("CONFIG_SCHEMA", pointer, outcome);
    return null;
  }

  #compile(pattern: string): number | string {
    if (pattern.length > MAX_PATTERN_LENGTH)
      return `A pattern can have at most ${pluralize(MAX_PATTERN_LENGTH, "character")}. Shorten this pattern.`;
    if (this.#compileTimeMs > MAX_COMPILE_MS)
      return `The preceding patterns took over ${MAX_COMPILE_MS / 1000} seconds to compile. Use fewer or smaller patterns.`;
    const startMs = getCpuTimeMs();
    try {
      const regex = new RRegex(pattern);
      const groupCount = regex.capturesLength() - 1;
      regex.free();
      return groupCount;
    } catch (error) {
      const reason = (getErrorMessage(error).split("\n").at(-1) ?? "").replace(/^error: |\.$/g, "");
      return `This pattern is not a valid Rust regex, so it can never match: ${reason}. Fix the pattern, or escape literal characters with a backslash.`;
    } finally {
      this.#compileTimeMs += getCpuTimeMs() - startMs;
    }
  }
}

/** Unlike wall-clock time, CPU time does not increase when the machine is under load. */
function getCpuTimeMs(): number {
  return process.threadCpuUsage().user / 1000;
}
