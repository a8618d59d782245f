// A directive is text on which GitHub, a CI service or a release tool acts. An invisible word joiner inside
// its first word disables the directive, and leaves the text readable.

export const WORD_JOINER = "\u2060";

/** Each pattern starts at a letter, so that the joiner never changes how Markdown parses the text. */
const DIRECTIVE_PATTERNS = [
  // A closing keyword before an issue reference. Markup may separate the two.
  /(?<![a-z\d])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[\s:*_~`>\\([<]+(?:\S{0,200}#\d|GH-\d|https?:))/,
  // CI skip markers, such as `[skip ci]`, `[actions skip]` and `***NO_CI***`.
  /(?<=\[\s?)(?:skip[\s-]+[\w -]{1,30}|[\w-]{1,30}[\s-]+skip|no[\s_-]ci|skip_ci|ci_skip)(?=\s?\\?\])/,
  /(?<=\*)NO_CI/,
  // Trailers that some tools find at any position in a message.
  /(?:release-as|skip-checks|request-checks|on-behalf-of|breaking[ -]changes?|loopwright-[a-z]{1,20})(?=\s*:)/,
  /(?:authored|signed-off|reviewed|approved|acked|tested)-by(?=\s*:)/,
  // release-please replaces the commit message with the text after these.
  /BEGIN\\?_(?:COMMIT\\?_OVERRIDE|NESTED\\?_COMMIT)/,
];
const DIRECTIVE_PATTERN = new RegExp(DIRECTIVE_PATTERNS.map(({ source }) => source).join("|"), "giu");

/** Keeps the joiners and variation selectors that emoji and some scripts need. */
const INVISIBLE_PATTERN =
  /(?![\n\t\u200c\u200d]|[\ufe00-\ufe0f])[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;

/** Normalises line breaks, and removes control, bidirectional and zero-width characters. */
export function removeHiddenCharacters(text: string): string {
  return text.replace(/\r\n?|[\v\f\u0085\p{Zl}\p{Zp}]/gu, "\n").replace(INVISIBLE_PATTERN, "");
}

/**
 * Disables closing keywords, CI skip markers, known trailers and comment markers. These are matched in raw text,
 * so code needs this too: a squash merge can copy a pull request's description into a commit message.
 */
export function disableDirectives(text: string): string {
  return text
    .replace(DIRECTIVE_PATTERN, (match) => `${match.slice(0, 1)}${WORD_JOINER}${match.slice(1)}`)
    .replaceAll("<!--", `<${WORD_JOINER}!--`);
}

/** Disables mentions, URLs, emoji codes and issue references, which GitHub links in prose even if escaped. */
export function disableAutolinks(text: string): string {
  return text.replace(
    /@(?=\w)|#(?=\d)|GH-(?=\d)|:(?=\/\/|[a-z+-][\w+-]{0,40}:)|www(?=\.)/gi,
    `$&${WORD_JOINER}`,
  );
}
