import { Loop } from "../../src/config/formats/loop/schema.ts";
import { SCHEMAS_BY_KIND } from "../../src/config/formats/json-schemas.ts";
import { renderInputsTable, renderOutputsTable } from "./action.ts";
import { renderCommandSections, renderCommandsTable } from "./cli.ts";
import { renderCodesTable } from "./codes.ts";
import { renderKeyTables } from "./keys.ts";
import type { DocumentedSchema } from "./schema.ts";

/** The Markdown, by NAME, that goes between `<!-- generated: NAME -->` and `<!-- /generated -->`. */
export const GENERATED_BLOCKS: Record<string, string> = {
  inputs: renderInputsTable(),
  outputs: renderOutputsTable(),
  commands: renderCommandsTable(),
  options: renderCommandSections(),
  codes: renderCodesTable(),
  ...Object.fromEntries(
    Object.entries({ ...SCHEMAS_BY_KIND, Loop }).map(([kind, schema]) => [
      kind,
      renderKeyTables(schema as DocumentedSchema),
    ]),
  ),
};

export function regenerateBlocks(page: string): string {
  return page.replace(
    /^(<!-- generated: (\w+) -->)$.*?^(<!-- \/generated -->)$/gms,
    (_, start: string, name: string, end: string) => {
      const block = GENERATED_BLOCKS[name];
      if (block === undefined)
        throw new Error(`Unknown generated block "${name}". Add it to GENERATED_BLOCKS, or fix the marker.`);
      return [start, block, end].join("\n\n");
    },
  );
}
