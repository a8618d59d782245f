// Rewrites the generated blocks of the docs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { regenerateBlocks } from "./blocks.ts";
import { DOC_PAGES, REPOSITORY_ROOT } from "./pages.ts";

for (const { path, text } of DOC_PAGES) writeFileSync(join(REPOSITORY_ROOT, path), regenerateBlocks(text));
