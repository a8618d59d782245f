import { truncateCommandOutput, truncateMiddle } from "../../util/text.ts";

export const MAX_SUMMARY_LENGTH = 1000;
export const MAX_DETAIL_LENGTH = 16_000;

/** Returns the `summary` and `detail` of a check or command step as the journal stores them. Both must be redacted. */
export function truncateOutcomeText(summary: string, detail: string): { summary: string; detail: string } {
  return {
    summary: truncateMiddle(summary, MAX_SUMMARY_LENGTH),
    detail: truncateCommandOutput(detail, MAX_DETAIL_LENGTH),
  };
}
