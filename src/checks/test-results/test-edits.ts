import type { Candidate } from "../../core/candidate.ts";
import { ScopeRules, type Scope } from "../../core/scope.ts";
import { isTestPath } from "../../core/test-paths.ts";
import type { TestSuite } from "./report.ts";

/** Answers which tests a Candidate edits, and which its scope lets it edit. */
export class TestEdits {
  /** True if the Candidate edits a file that may hold tests, and the task may write tests there. */
  readonly hasPermittedEdits: boolean;
  readonly #changedPaths: Set<string>;
  readonly #rules: ScopeRules;
  readonly #guardsInlineTests: boolean;
  readonly #editsTestFiles: boolean;

  constructor(scope: Scope, { changes }: Pick<Candidate, "changes">) {
    this.#changedPaths = new Set(changes.map(({ path }) => path));
    this.#rules = new ScopeRules(scope);
    this.#guardsInlineTests = scope.guardsInlineTests;
    this.#editsTestFiles = changes.some(({ path }) => isTestPath(path));
    this.hasPermittedEdits = changes.some(
      ({ path, before }) =>
        before && (isTestPath(path) || (path.endsWith(".rs") && !scope.guardsInlineTests)),
    );
  }

  /** If the file of `test` is unknown, an edit to any test file counts. */
  isEdited({ file }: TestSuite): boolean {
    return file === null ? this.#editsTestFiles : this.#changedPaths.has(file);
  }

  isWritable({ file }: TestSuite): boolean {
    if (file === null) return this.hasPermittedEdits;
    return this.#rules.validatePath(file) === null && (isTestPath(file) || !this.#guardsInlineTests);
  }

  /** Returns true if `location`, a `path:line`, is in a file that the Candidate changes and that is no test file. */
  isInChangedSource(location: string): boolean {
    const path = location.replace(/(:\d+)+$/, "");
    return this.#changedPaths.has(path) && !isTestPath(path);
  }
}
