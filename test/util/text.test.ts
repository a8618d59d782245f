import * as fc from "fast-check";
import { expect, it } from "vitest";
import { truncateCommandOutput, truncateMiddle } from "../../src/util/text.ts";

const PASSING_OUTPUT = "ok 1 should be deeply equivalent\n".repeat(500);

it.each([
  "not ok 17 parses a negative number\n  expected: -1\n  actual: 1",
  "  1) delegate .getter\n     AssertionError: expected 1 to be 2",
  "--- FAIL: TestMedian (0.00s)\n    median_test.go:9: got 3",
  "E   assert 3 == 2.5",
  "thread 'tests::median' panicked at src/lib.rs:9:5:",
])("keeps a failure from the middle of long output: %j", (failure) => {
  const excerpt = truncateCommandOutput(
    `The start\n${PASSING_OUTPUT}${failure}\n${PASSING_OUTPUT}The end`,
    4000,
  );
  expect(excerpt).toMatch(/^The start/);
  expect(excerpt).toContain(failure);
  expect(excerpt).toMatch(/The end$/);
});

it("stays near maxLength, and accounts for every character", async () => {
  const line = fc.constantFrom("ok\n", "not ok 1\n", "x".repeat(900) + "\n");
  await fc.assert(
    fc.property(
      fc.array(line, { maxLength: 200, size: "max" }),
      fc.integer({ min: 200, max: 6000 }),
      (lines, maxLength) => {
        const output = lines.join("");
        const excerpt = truncateCommandOutput(output, maxLength);
        const restored = excerpt.replace(/\n\[… ([\d,]+) characters? left out …\]\n/g, (_, count: string) =>
          "?".repeat(Number(count.replaceAll(",", ""))),
        );
        expect(excerpt.length).toBeLessThan(maxLength + 100);
        expect(restored).toHaveLength(output.length);
      },
    ),
    { seed: 1 },
  );
});

it("never lengthens a string by truncating it", () => {
  expect(truncateMiddle("x".repeat(108), 100)).toBe("x".repeat(108));
});

it("counts the characters that an earlier truncation omitted", () => {
  expect(truncateCommandOutput(truncateCommandOutput("x".repeat(100_000), 16_000), 6000)).toContain(
    "94,000 characters left out",
  );
});
