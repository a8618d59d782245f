import type { WorkTreeSnapshot } from "../../workspace/overlay/snapshot.ts";

export interface LinesFailure {
  state: "failed";
  lineIndex: number;
  /** Null if the line timed out. */
  exitCode: number | null;
  summary: string;
  output: string;
  /** Returns the files that the lines left. */
  takeSnapshot: () => Promise<WorkTreeSnapshot>;
}

export type LinesResult = LinesFailure | { state: "passed"; snapshot: WorkTreeSnapshot; output: string };
