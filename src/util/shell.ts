/** Quotes `text`, which must not contain NUL, as one POSIX shell word. */
export function quoteShellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
