import type { PromptSection, RunInput } from "../../core/run-input.ts";
import { formatList } from "../../util/text.ts";
import type { CommandRepository } from "../commands/command-repository.ts";

export type PullRequestRange = NonNullable<RunInput["revision"]>;

const DIFF_LIMITS = { totalCharacters: 24_000, listedFiles: 50 };

/** Returns a section with the diff of `head` against its merge base. The largest patches are only listed. */
export async function fetchDiffSections(
  { api, name, vault }: CommandRepository,
  { head, targetBranch }: PullRequestRange,
): Promise<PromptSection[]> {
  // Unlike the list of a pull request's files, a comparison is pinned to the commit that is checked out.
  const { data } = await api.repos.compareCommitsWithBasehead({
    ...name,
    basehead: `${targetBranch}...${head}`,
    per_page: 1,
  });
  const files = (data.files ?? []).map(({ filename, previous_filename, status, patch }) => ({
    filename,
    // GitHub sends no patch for a binary or very large file.
    text: `diff ${filename} (${status}${previous_filename ? ` from ${previous_filename}` : ""})\n${patch ?? "[no patch]"}`,
  }));
  let remainingCharacters = DIFF_LIMITS.totalCharacters;
  const omittedFiles = files
    .toSorted((a, b) => a.text.length - b.text.length)
    .filter(({ text }) => (remainingCharacters -= text.length) < 0);
  const texts = files.filter((file) => !omittedFiles.includes(file)).map(({ text }) => text);
  if (omittedFiles.length > 0) {
    const filenames = omittedFiles.map(({ filename }) => filename);
    texts.push(`[Also changed: ${formatList(filenames, DIFF_LIMITS.listedFiles)}]`);
  }
  const title = `The pull request's diff so far (git diff ${targetBranch}...HEAD)`;
  return texts.length > 0 ? [{ title, text: vault.redactText(texts.join("\n")) }] : [];
}
