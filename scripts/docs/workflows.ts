import { parse, stringify } from "yaml";
import { PLACEHOLDER_ACTION_REFERENCE } from "../../src/cli/commands/init/action-reference.ts";
import { DOC_CODE_BLOCKS, type DocCodeBlock } from "./pages.ts";

/** Returns the code block as a workflow, wrapping a list of steps in a job. Returns null for any other block. */
function toWorkflowText({ language, text }: DocCodeBlock): string | null {
  if (language !== "yaml") return null;
  const workflowText = text.replaceAll("OWNER/loopwright@COMMIT", PLACEHOLDER_ACTION_REFERENCE);
  const document = parse(workflowText) as object;
  if (!Array.isArray(document)) return "jobs" in document ? workflowText : null;
  const job = { "runs-on": "ubuntu-24.04", environment: "loopwright", steps: document };
  return stringify({ on: "workflow_dispatch", permissions: {}, jobs: { job } });
}

/** The workflows in the docs, each as a complete file. */
export const DOC_WORKFLOWS: DocCodeBlock[] = DOC_CODE_BLOCKS.flatMap((block) => {
  const text = toWorkflowText(block);
  return text === null ? [] : { ...block, text };
});
