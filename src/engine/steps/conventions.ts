import { SYMLINK_MODE } from "../../core/candidate.ts";
import type { PromptSection } from "../../core/run-input.ts";
import { awaitAllSettledOrThrow } from "../../util/async.ts";
import { truncateEnd } from "../../util/text.ts";
import type { Git, TreeListingEntry } from "../../workspace/git/git.ts";
import type { RunContext } from "../context.ts";

const MAX_LISTING_LENGTH = 1000;
const MAX_SUBJECT_COUNT = 8;
const MAX_SUBJECT_LENGTH = 100;
const MAX_TEMPLATE_LENGTH = 4000;
const MAX_TEMPLATE_FILE_BYTES = 1_000_000;

/** The directories in which GitHub looks for a template, in its order of precedence. */
const TEMPLATE_DIRECTORIES = [".github/", "", "docs/"];
const TEMPLATE_NAME_PATTERN = /^pull_request_template(?:\.(?:md|markdown|txt))?$/i;

const REVISION_SECTION: PromptSection = {
  title: "This is a revision",
  text: "Your change becomes one more commit of an open pull request, which keeps its title and description. So `title` and `body` are that commit's message, and describe all of this revision, not the whole pull request.",
};

/** Returns the prompt sections that show the repository's layout, and how it describes a change. */
export async function buildConventionSections({
  store: { git, base },
  clone,
  runInput,
  vault,
}: RunContext): Promise<PromptSection[]> {
  const [entries, subjects] = await awaitAllSettledOrThrow([
    listTemplateDirectories(git, base.tree),
    clone.listCommitSubjects(base.baseCommit, MAX_SUBJECT_COUNT),
  ]);
  // The base of a revision is a pull request's head, whose files are unreviewed.
  const template = runInput.revision ? null : await readPullRequestTemplate(git, entries);
  // Redaction precedes truncation, which could split a secret.
  const quoteText = (text: string, maxLength: number): string =>
    truncateEnd(vault.redactText(text).trim(), maxLength).replace(/^/gm, "> ");
  const names = new Set(
    entries.map(({ path, type }) => (type === "tree" ? `${path}/` : path).replace(/\/.*/s, "/")),
  );
  const sections = [
    {
      title: "The repository's root, where your tools start",
      text: quoteText([...names].join("  "), MAX_LISTING_LENGTH),
    },
    {
      title: "Recent commit subjects",
      text: subjects.map((subject) => quoteText(subject, MAX_SUBJECT_LENGTH)).join("\n"),
    },
    {
      title: "Pull request template",
      text: template?.trim() ? quoteText(template, MAX_TEMPLATE_LENGTH) : "",
    },
    ...(runInput.revision ? [REVISION_SECTION] : []),
  ];
  return sections.filter(({ text }) => text);
}

/** Returns the entries of the root of `tree`, and of the other directories that may have a template. */
export function listTemplateDirectories(git: Git, tree: string): Promise<TreeListingEntry[]> {
  const paths = TEMPLATE_DIRECTORIES.map((directory) => directory || ".");
  return git.listTree(tree, { paths, includesSizes: true });
}

/** Returns the default template among `entries` or, if there is none, one from a directory of templates. */
export async function readPullRequestTemplate(git: Git, entries: TreeListingEntry[]): Promise<string | null> {
  const matches = TEMPLATE_DIRECTORIES.flatMap((directory) =>
    entries.filter(
      ({ path }) => path.startsWith(directory) && TEMPLATE_NAME_PATTERN.test(path.slice(directory.length)),
    ),
  );
  const isReadable = ({ type, mode, size }: TreeListingEntry): boolean =>
    type === "blob" && mode !== SYMLINK_MODE && size <= MAX_TEMPLATE_FILE_BYTES;

  let template = matches.find(isReadable);
  const templateDirectory = matches.find(({ type }) => type === "tree");
  if (!template && templateDirectory) {
    const files = (await git.listTree(templateDirectory.id, { includesSizes: true })).filter(
      (entry) => isReadable(entry) && /\.(?:md|markdown|txt)$/i.test(entry.path),
    );
    template = files.find(({ path }) => /^(?:default|pull_request_template)\./i.test(path)) ?? files[0];
  }
  return template ? git.runForText(["cat-file", "blob", template.id]) : null;
}
