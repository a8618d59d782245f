// Node's `stripVTControlCharacters` takes hours over a few megabytes of `;#` after an escape. These are the three
// forms of ECMA-48. No match extends past the next escape, so matching takes linear time.
const COMMAND_STRING = String.raw`\x1b\][^\x07\x1b\x9c\n]*(?:\x07|\x1b\\|\x9c)`;
const CONTROL_SEQUENCE = String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]`;
const SHORT_ESCAPE = String.raw`\x1b[ -/]*[0-~]`;
const ESCAPE = new RegExp([COMMAND_STRING, CONTROL_SEQUENCE, SHORT_ESCAPE].join("|"), "g");

/** Removes ANSI escape sequences, such as those for colours, cursor movement and window titles. */
export function stripTerminalEscapes(text: string): string {
  return text.replace(ESCAPE, "");
}
