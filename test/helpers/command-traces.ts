import { setTimeout } from "node:timers/promises";
import { START_MARKER_PATH } from "../../src/checks/test-results/runners/written-files.ts";
import { INSTRUMENTATION_DIRECTORY_NAME } from "../../src/workspace/execution.ts";
import { OverlayLayer } from "../../src/workspace/overlay/layer.ts";
import { createTempDirectory, writeFiles } from "./temp-directory.ts";

type Files = Record<string, string | Buffer>;

/** Longer than a tick of the clock that the kernel uses for file times. */
const FILE_CLOCK_TICK_MS = 12;

/** Returns the layers of a command that started with `oldFiles`, and wrote `records` and `newFiles`. */
export async function createTraces({
  oldFiles = {},
  records = {},
  newFiles = {},
}: Partial<Record<"oldFiles" | "records" | "newFiles", Files>>) {
  const directory = createTempDirectory();
  const workTree = await OverlayLayer.create(directory.path);
  const recordLayer = workTree.openSibling(INSTRUMENTATION_DIRECTORY_NAME);
  writeFiles(workTree.workTree, oldFiles);
  writeFiles(recordLayer.workTree, { [START_MARKER_PATH]: "", ...records });
  await setTimeout(FILE_CLOCK_TICK_MS);
  writeFiles(workTree.workTree, newFiles);
  return { output: "", workTree, records: recordLayer, [Symbol.dispose]: directory[Symbol.dispose] };
}
