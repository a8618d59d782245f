import { createWarningDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import type { PromptSection } from "../../core/run-input.ts";
import { formatGitHubError, isForbiddenError } from "../../github/errors.ts";

export interface CollectedContext {
  promptSections: PromptSection[];
  /** One for each source that could not be read. */
  warnings: Diagnostic[];
}

/**
 * Returns a rejection handler that adds a warning to `warnings`, and yields no section. `description` names the
 * unreadable source, and `permission` the job permission that it requires.
 */
export function createOmissionHandler(
  warnings: Diagnostic[],
  description: string,
  permission: string,
): (error: unknown) => PromptSection[] {
  return (error) => {
    const remedy = isForbiddenError(error) ? ` The job needs \`${permission}\` for that.` : "";
    const message = `The agent was not given ${description}. ${formatGitHubError(error)}${remedy}`;
    warnings.push(createWarningDiagnostic("EVIDENCE_UNAVAILABLE", message));
    return [];
  };
}
