import { truncateEnd } from "../../util/text.ts";
import { MAX_TITLE_LENGTH } from "../protocol/messages.ts";
import { disableDirectives, removeHiddenCharacters, WORD_JOINER } from "./directives.ts";

/** `@scope/name` is a package name, and mentions a team only if `scope` owns the repository. */
const MENTION_PATTERN = /(?<![a-z\d])@(?=([a-z\d][\w-]*)(\/\w)?)/gi;

/** The type `fix` of a conventional commit, up to the `#` of a reference that makes it a closing keyword. */
const FIX_TYPE_REFERENCE_PATTERN = /^fix(?:\(|: )[^\s#]{0,200}#(?=\d)/i;

/** Disables the directives, mentions and URLs in a title or commit message for `repository` (`owner/name`). */
export function sanitizePlainText(text: string, repository: string): string {
  const [owner] = repository.toLowerCase().split("/");
  // The reference is disabled instead of the keyword, since release tools and commit linters must recognise the type.
  return disableDirectives(text.replace(FIX_TYPE_REFERENCE_PATTERN, `$&${WORD_JOINER}`))
    .replace(MENTION_PATTERN, (match, login: string, team?: string) =>
      team && login.toLowerCase() !== owner ? match : match + WORD_JOINER,
    )
    .replace(/:(?=\/\/)|www(?=\.)/gi, `$&${WORD_JOINER}`);
}

/** Returns `title` as one line of at most `maxLength` characters. */
export function toTitleLine(title: string, maxLength = MAX_TITLE_LENGTH): string {
  return truncateEnd(title.replace(/[\s\p{Cc}]+/gu, " ").trim(), maxLength);
}

/** Returns `title` as one inert line of at most `MAX_TITLE_LENGTH` characters. Idempotent. */
export function sanitizeTitle(title: string, repository: string): string {
  const line = removeHiddenCharacters(title);
  // Truncation comes first, since it can turn a package name into a mention.
  for (let length = MAX_TITLE_LENGTH; ; length--) {
    const sanitized = sanitizePlainText(toTitleLine(line, length), repository);
    if (sanitized.length <= MAX_TITLE_LENGTH) return sanitized;
  }
}
