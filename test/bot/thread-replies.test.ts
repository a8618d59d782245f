import { expect, it } from "vitest";
import {
  findAddressedThreads,
  type ReviewThreadReference,
} from "../../src/bot/commands/addressed-threads.ts";

const THREADS: ReviewThreadReference[] = [
  { id: 11, path: "a.js", lines: [2, 2] },
  { id: 12, path: "a.js", lines: [3, 4] },
  { id: 13, path: "b.js", lines: [2, 2] },
  { id: 14, path: "a.js", lines: null },
];
const REPLACE_LINE_2 = "@@ -1,4 +1,4 @@\n one\n-two\n+2\n three\n four";

it.each([
  ["a replaced line", { filename: "a.js", patch: REPLACE_LINE_2 }, [11]],
  [
    "a line that is inserted next to it",
    { filename: "a.js", patch: "@@ -4,2 +4,3 @@\n four\n+new\n five" },
    [12],
  ],
  ["a renamed file", { filename: "c.js", previous_filename: "b.js", patch: REPLACE_LINE_2 }, [13]],
  ["no change elsewhere in the file", { filename: "a.js", patch: "@@ -8,2 +8,1 @@\n eight\n-nine" }, []],
  ["no file without a patch", { filename: "a.js" }, []],
])("without the agent's statement, attributes %s to a thread", (_, file, expectedIds) => {
  expect(findAddressedThreads(THREADS, "Done.", [file]).map(({ id }) => id)).toEqual(expectedIds);
});

it("selects only the threads that the agent names and has received", () => {
  const summary = "Renamed.\nThread 14: Moved it.\n- **Thread 13:** Added a test.\nThread 99: Unknown.";
  expect(findAddressedThreads(THREADS, summary, [{ filename: "a.js", patch: REPLACE_LINE_2 }])).toEqual([
    { id: 13, note: "Added a test." },
    { id: 14, note: "Moved it." },
  ]);
});
