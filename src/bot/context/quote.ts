/** Each section of the prompt starts with a top-level heading. */
const SECTION_HEADING_PATTERN = /^[^\S\n]*#[^\S\n]/m;

export function quoteLines(text: string): string {
  return text.replace(/^/gm, "> ");
}

/** Quotes the untrusted `text` if one of its lines could pass for another section, such as a maintainer's guidance. */
export function confineToSection(text: string): string {
  return SECTION_HEADING_PATTERN.test(text) ? quoteLines(text) : text;
}
