import type { Diagnostic } from "../../core/diagnostic.ts";
import type { CommandRepository } from "../commands/command-repository.ts";
import { extractVisibleMarkdown, removeInvisibleCharacters } from "../commands/visible-markdown.ts";
import { createOmissionHandler, type CollectedContext } from "./collected-context.ts";
import { buildCommentSections } from "./comments.ts";
import { fetchDiscussion } from "./discussion.ts";
import { confineToSection } from "./quote.ts";
import type { TriggeringEvent } from "./trust.ts";

/**
 * Returns the prompt sections for a run on an issue: its text, and its comments at the time of `event`. The issue
 * must come from the event's payload, which has the text that the person saw even if it was edited since.
 */
export async function collectIssueContext(
  repository: CommandRepository,
  { number, title, body }: { number: number; title: string; body: string | null },
  event: TriggeringEvent,
): Promise<CollectedContext> {
  const warnings: Diagnostic[] = [];
  const text = confineToSection(
    `${removeInvisibleCharacters(title)}\n\n${extractVisibleMarkdown(body ?? "")}`,
  );
  const commentSections = await fetchDiscussion(repository, number, event)
    .then((discussion) => buildCommentSections(repository, discussion, `issue ${number}`, event))
    .catch(createOmissionHandler(warnings, "the issue's comments", "issues: read"));
  return { promptSections: [{ title: `Issue ${number}`, text }, ...commentSections], warnings };
}
