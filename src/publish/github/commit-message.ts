import type { PublicationRequest } from "../protocol/messages.ts";
import { removeHiddenCharacters } from "../text/directives.ts";
import { sanitizePlainText, toTitleLine } from "../text/title.ts";
import { findSection } from "./description.ts";
import { quoteTruncated, rejectPublication } from "./errors.ts";
import { computeChangeDigest, type TrailerName } from "./trailers.ts";

/**
 * Returns `request` with a title of one line. Its directives stay, since a `titleTemplate` may have one on purpose.
 * Throws PUBLICATION_REFUSED if a trailer's value would not be inert.
 */
export function sanitizeRequestText(request: PublicationRequest): PublicationRequest {
  const { repository, task = "", runId } = request;
  // Lookups compare these values, so they cannot be altered.
  const activeValue = [task, runId].find((value) => sanitizePlainText(value, repository) !== value);
  if (activeValue !== undefined)
    rejectPublication(
      `GitHub would act on ${quoteTruncated(activeValue)} in a commit message. Choose a task name and a run id with no mention, URL, closing keyword or CI skip marker.`,
    );
  const title = toTitleLine(request.title);
  if (!removeHiddenCharacters(title))
    rejectPublication("The title has no visible character. Check `titleTemplate`.");
  return { ...request, title };
}

/** The commit's body is derived from the pull request's description, so that no request can supply it as raw text. */
export async function buildCommitMessage({
  title,
  body,
  repository,
  task,
  runId,
  baseCommit,
  candidate,
  candidateDigest: digest,
  update,
}: PublicationRequest): Promise<string> {
  const trailers: Record<TrailerName, string | undefined> = {
    Task: task,
    Run: runId,
    Base: baseCommit,
    Candidate: digest,
    Change: computeChangeDigest(candidate),
    Revises: update?.expectedHead === baseCommit ? String(update.pullNumber) : undefined,
  };
  const lines = Object.entries(trailers).flatMap(([name, value]) =>
    value ? `Loopwright-${name}: ${value}` : [],
  );
  const description = findSection(body, "change")?.content;
  const commitBody =
    description && (await import("../text/commit-body.ts")).renderCommitBody(description, repository);
  return `${[title, commitBody, lines.join("\n")].filter(Boolean).join("\n\n")}\n`;
}
