import {
  createErrorDiagnostic,
  isError,
  type DiagnosticCode,
  type Diagnostic,
} from "../../../core/diagnostic.ts";
import { LIMITS } from "../../../core/limits.ts";
import { pluralize } from "../../../util/text.ts";
import {
  collectDocumentDiagnostics,
  splitPointer,
  type ConfigDocument,
} from "../../document/config-document.ts";
import { formatSuggestion } from "../../document/suggestions.ts";

/** Each suggestion scans every name, so without a limit many unknown names would take quadratic time. */
const MAX_SUGGESTIONS = 50;

/** The names that one list declares, for resolving references to them. */
export interface DeclaredNames {
  noun: string;
  known: ReadonlySet<string>;
  /** False if part of the list is malformed. A name that seems unknown may then be declared in that part. */
  isComplete: boolean;
}

/** Collects the diagnostics of a loop file. Suppresses further diagnostics for a value that has a type error. */
export class DiagnosticCollector {
  readonly document: ConfigDocument;
  readonly #displayPaths = new Map<string, string>();
  readonly #counts = { error: 0, warn: 0 };
  #suggestionCount = 0;

  constructor(document: ConfigDocument) {
    this.document = document;
    // Syntax diagnostics count towards the limit too.
    const { diagnostics } = document;
    diagnostics.push(
      ...diagnostics
        .splice(0)
        .filter((diagnostic) => this.reserveSlot(isError(diagnostic) ? "error" : "warn")),
    );
  }

  /** `path` overrides the dotted path that is displayed for `pointer`. */
  error(code: DiagnosticCode, pointer: string, message: string, path?: string): void {
    if (this.document.hasTypeError(pointer) || !this.reserveSlot("error")) return;
    this.document.addError(code, pointer, message);
    if (path) this.#displayPaths.set(pointer, path);
  }

  warn(code: DiagnosticCode, pointer: string, message: string): void {
    if (
      !this.document.hasTypeError(pointer) &&
      !this.document.hasErrorAt(pointer) &&
      this.reserveSlot("warn")
    )
      this.document.warn(code, pointer, message);
  }

  /** Counts one diagnostic of `severity`. Returns false if it exceeds the limit and must be omitted. */
  reserveSlot(severity: "error" | "warn"): boolean {
    return ++this.#counts[severity] <= LIMITS.configDiagnostics;
  }

  /** Returns true if the list at `pointer` has the right type, and `keys` are valid in each of its `items`. */
  canReadList(pointer: string, items: readonly unknown[], ...keys: string[]): boolean {
    const { document } = this;
    if (document.isSubtreeValid(pointer)) return true;
    return (
      !document.hasTypeError(pointer) &&
      items.every((_, index) => keys.every((key) => document.isSubtreeValid(`${pointer}/${index}/${key}`)))
    );
  }

  /** Collects the value of `key` from each item of the list at `pointer`. */
  collectNames<K extends string>(
    noun: string,
    pointer: string,
    items: readonly Record<K, string>[],
    key: K,
  ): DeclaredNames {
    return {
      noun,
      known: new Set(items.map((item) => item[key])),
      isComplete: this.canReadList(pointer, items, key),
    };
  }

  /** Reports an error if `name` is not declared. `consequence` describes the effect of the unknown name. */
  requireKnownName(
    pointer: string,
    name: string,
    { noun, known, isComplete }: DeclaredNames,
    consequence: string,
  ): void {
    if (known.has(name) || !isComplete) return;
    const remedy =
      ++this.#suggestionCount <= MAX_SUGGESTIONS && known.size > 0
        ? formatSuggestion(name, [...known].map(truncateName))
        : "Declare it, or correct the name.";
    this.error(
      "CONFIG_REFERENCE",
      pointer,
      `Unknown ${noun} "${truncateName(name)}": ${consequence}. ${remedy}`,
    );
  }

  requireUniqueKey<K extends string>(
    pointer: string,
    items: readonly Record<K, string>[],
    key: K,
    noun: string,
    consequence: string,
  ): void {
    const seen = new Set<string>();
    for (const [index, { [key]: name }] of items.entries()) {
      const message = `Duplicate ${noun} "${truncateName(name)}": ${consequence}. Rename or remove one.`;
      if (seen.has(name)) this.error("CONFIG_REFERENCE", `${pointer}/${index}/${key}`, message);
      seen.add(name);
    }
  }

  /** Warns if `text` is shorter than `minBytes`. */
  warnIfTooShort(pointer: string, text: string, minBytes: number, remedy: string): void {
    if (Buffer.byteLength(text.trim()) < minBytes)
      this.warn(
        "CONFIG_SCHEMA",
        pointer,
        `This string is under ${minBytes} bytes, which is too short to act on. ${remedy}`,
      );
  }

  /** Warns if `command` looks like a shell line instead of a program name. */
  warnIfShellLine(pointer: string, command: string): void {
    if (/^[^\s/]+\s+\S|\s-/.test(command.trim()))
      this.warn(
        "CONFIG_SCHEMA",
        pointer,
        "`command` is not run by a shell, so the whole string is used as the program name. Put the arguments in `args`.",
      );
  }

  /** The diagnostics in file order, with dotted paths. */
  get diagnostics(): Diagnostic[] {
    const shown = collectDocumentDiagnostics(this.document).map((diagnostic) => ({
      ...diagnostic,
      path: !diagnostic.path
        ? null
        : (this.#displayPaths.get(diagnostic.path) ?? this.#toDottedPath(diagnostic.path)),
    }));
    const buildOmissionNote = (severity: "error" | "warn", noun: string): Diagnostic[] => {
      const omittedCount = this.#counts[severity] - LIMITS.configDiagnostics;
      const message = `${pluralize(omittedCount, `more ${noun}`)} omitted. Fix those above, and check again.`;
      const note = createErrorDiagnostic("CONFIG_LIMIT", message, { file: this.document.name });
      return omittedCount > 0 ? [{ ...note, severity: severity === "error" ? "error" : "warning" }] : [];
    };
    return [...shown, ...buildOmissionNote("error", "error"), ...buildOmissionNote("warn", "warning")];
  }

  /** Converts `/goals/2/name` to `goals[2].name`. */
  #toDottedPath(pointer: string): string {
    let path = "";
    let value = this.document.data;
    for (const key of splitPointer(pointer)) {
      path += Array.isArray(value) ? `[${key}]` : `${path && "."}${truncateName(key)}`;
      value = (value as Record<string, unknown> | null | undefined)?.[key];
    }
    return path;
  }
}

/** Truncates `name` for display, since a very long name may be repeated in every message. */
export function truncateName(name: string): string {
  return name.length > 200 ? `${name.slice(0, 200).toWellFormed()}…` : name;
}
