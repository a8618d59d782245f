/**
 * Characters that a terminal, an editor or a workflow log would alter: control and bidirectional characters, and the
 * markers that the Actions runner parses as a workflow command.
 */
const UNSAFE_CHARACTER_PATTERN =
  /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\ufeff\ufffe\uffff\u{e0000}-\u{e007f}]|(?<=##)\[/gu;

export function hasUnsafeCharacters(text: string): boolean {
  return text.search(UNSAFE_CHARACTER_PATTERN) >= 0 || /:\p{Cf}*:/u.test(text);
}

/** In `text`, every string for which `hasUnsafeCharacters` is true must already be double-quoted. */
export function escapeUnsafeCharacters(text: string): string {
  const escapeCodeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(UNSAFE_CHARACTER_PATTERN, (character) => character.replace(/./gs, escapeCodeUnit));
}
