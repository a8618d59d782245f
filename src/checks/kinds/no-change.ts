import type { Candidate } from "../../core/candidate.ts";
import type { CheckOutcome } from "../../core/outcome.ts";
import { formatList } from "../../util/text.ts";
import { createFailedOutcome, createPassedOutcome } from "../context.ts";
import { defineParameterlessCheck } from "../definition.ts";

/** Passes if the Candidate is empty. */
interface NoChangeCheck {
  kind: "no-change";
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    "no-change": NoChangeCheck;
  }
}

export const NO_CHANGE_CHECK = defineParameterlessCheck("no-change", "no file changes", ({ candidate }) =>
  checkNoChange(candidate),
);

function checkNoChange({ changes }: Candidate): CheckOutcome {
  if (changes.length === 0) return createPassedOutcome("The tree equals that of the base commit.");
  const paths = changes.map(({ path }) => path);
  return createFailedOutcome(
    "candidate_changed",
    `Expected no change, but these files changed: ${formatList(paths)}.`,
    { paths },
  );
}
