import type { PublicationTarget, TITLE_PLACEHOLDERS } from "../../core/plan.ts";
import type { RunInput } from "../../core/run-input.ts";
import { removeHiddenCharacters } from "../text/directives.ts";

const REVISION_TITLE = "Apply the requested revision";
/** `{issue}` with the brackets or the `#` around it, as in `(#{issue})`. */
const ISSUE_PHRASE_PATTERN =
  /\([^(){}]*\{issue\}[^(){}]*\)|\[[^[\]{}]*\{issue\}[^[\]{}]*\]|#?\{issue\}(?::(?= ))?/g;

export interface TitleSources extends Pick<RunInput, "issue" | "revision"> {
  /** The title that an agent submitted. */
  agentTitle: string | null;
}

/** Fills `target.titleTemplate`. The result is not sanitised yet. */
export function renderTitle(
  { titleTemplate, defaultTitle }: PublicationTarget,
  { agentTitle, issue, revision }: TitleSources,
  runValues: Record<(typeof TITLE_PLACEHOLDERS)[number], string>,
): string {
  const issueSuffix = issue ? ` (issue ${issue.number})` : "";
  const title =
    [agentTitle, issue?.title].find((text) => text && removeHiddenCharacters(text).trim()) ??
    (revision ? REVISION_TITLE : defaultTitle + issueSuffix);
  // A fixed title names the task, and would not describe a revision or tell two issues apart.
  if (revision && !titleTemplate.includes("{title}")) return title;
  const template = /\{(?:title|issue)\}/.test(titleTemplate) ? titleTemplate : titleTemplate + issueSuffix;
  const values = new Map([
    ...Object.entries(runValues).map(([name, value]) => [`\${${name}}`, value] as const),
    ["{title}", title],
    ["{issue}", String(issue?.number)],
  ]);
  // One pass, so that a placeholder in the agent's title stays text.
  const rendered = (issue ? template : template.replace(ISSUE_PHRASE_PATTERN, "")).replace(
    /\$?\{\w+\}/g,
    (placeholder) => values.get(placeholder) ?? placeholder,
  );
  return rendered.trim() || title;
}
