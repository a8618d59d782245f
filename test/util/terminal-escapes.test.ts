import { expect, it } from "vitest";
import { stripTerminalEscapes } from "../../src/util/terminal-escapes.ts";

it.each([
  ["grep's colours", "a\x1b[01;31m\x1b[Kb\x1b[m\x1b[Kc"],
  ["true colour with colons", "a\x1b[38:2::1:2:3mb\x9b0mc"],
  ["cursor movement", "a\x1b[?25l\x1b7b\x1b[2 q\x1b8c"],
  ["tput's reset", "ab\x1b(B\x1b[mc"],
  ["a title", "a\x1b]0;any words\x07bc"],
  ["a link", "a\x1b]8;;https://example.test/?a=(1)\x1b\\b\x1b]8;;\x1b\\c"],
])("strips %s", (_, text) => {
  expect(stripTerminalEscapes(text)).toBe("abc");
});

it("does not strip a title sequence across a newline", () => {
  expect(stripTerminalEscapes("\x1b]a\nb\x07")).toBe("a\nb\x07");
});

it.each([
  ["\x1b]", ";a"],
  ["\x1b[", "1;"],
  ["\x1b", " #"],
  ["\x1b", ";#"],
])("processes %j followed by megabytes of %j in linear time", (prefix, unit) => {
  expect(stripTerminalEscapes(prefix + unit.repeat(4_000_000)).length).toBeGreaterThan(7_999_990);
});
