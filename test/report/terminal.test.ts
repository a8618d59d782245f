import { expect, it } from "vitest";
import { renderTerminalText } from "../../src/report/terminal.ts";

it("prints a line that starts with many byte order marks, and escapes a workflow command after them", () => {
  const byteOrderMarks = "\ufeff".repeat(100);
  expect(
    renderTerminalText([
      { kind: "heading", text: `${byteOrderMarks}text\n${byteOrderMarks}\t\u00a0::error::` },
    ]),
  ).toBe(`\n${byteOrderMarks}text\n${byteOrderMarks}\t\u00a0\\::error::\n`);
});

it("prints a table with more rows than a call can have arguments", () => {
  const rows = Array.from({ length: 200_000 }, () => ["a"]);
  expect(renderTerminalText([{ kind: "table", header: ["b"], rows }])).toHaveLength(4 * 200_001);
});
