import { LIMITS } from "../../core/limits.ts";
import { pluralize } from "../../util/text.ts";
import { assertEncodable, classifyEncoding } from "./encoding.ts";
import { defineTool, STRING_SCHEMA, type Tool, type ToolContext } from "./tool.ts";
import { openWritableFile } from "./writable-file.ts";

export function createWriteTool(context: ToolContext): Tool {
  return defineTool(
    {
      name: "write",
      description: "Create or overwrite a file",
      parameters: {
        type: "object",
        properties: { path: STRING_SCHEMA, content: STRING_SCHEMA },
        required: ["path", "content"],
      },
    },
    async ({ path, content }) => {
      const bytes = Buffer.from(content);
      const file = await openWritableFile(context, path);
      if (file.content) {
        const isTruncated = file.content.length > LIMITS.fileBytes;
        assertEncodable(classifyEncoding(file.content, isTruncated), content, "content");
      }
      const note = await file.write(bytes);
      return `Wrote ${pluralize(bytes.length, "byte")}.${note}`;
    },
  );
}
