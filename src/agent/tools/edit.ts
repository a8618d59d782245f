import { LIMITS, MIB } from "../../core/limits.ts";
import { pluralize } from "../../util/text.ts";
import { applyEdits } from "./replacement.ts";
import { defineTool, STRING_SCHEMA, ToolError, type Tool, type ToolContext } from "./tool.ts";
import { openWritableFile } from "./writable-file.ts";

export function createEditTool(context: ToolContext): Tool {
  return defineTool(
    {
      name: "edit",
      description: "Replace exact text; each oldText must occur once",
      parameters: {
        type: "object",
        properties: {
          path: STRING_SCHEMA,
          edits: {
            type: "array",
            items: {
              type: "object",
              properties: { oldText: STRING_SCHEMA, newText: STRING_SCHEMA },
              required: ["oldText", "newText"],
            },
          },
        },
        required: ["path", "edits"],
      },
    },
    async ({ path, edits }) => {
      if (edits.length === 0) throw new ToolError("edits is empty. Give at least one.");
      const file = await openWritableFile(context, path);
      if (!file.content)
        throw new ToolError(`${path} does not exist. Check the path, or create it with write.`);
      if (file.content.length > LIMITS.fileBytes) {
        throw new ToolError(
          `${path} is over ${LIMITS.fileBytes / MIB} MiB, too large to change. Leave it as it is.`,
        );
      }
      const note = await file.write(applyEdits(file.content, edits));
      return `Made ${pluralize(edits.length, "edit")}.${note}`;
    },
  );
}
