// Writes the workflows in the docs to .cache/docs-workflows, for the workflow linters.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "./pages.ts";
import { DOC_WORKFLOWS } from "./workflows.ts";

const directory = join(REPOSITORY_ROOT, ".cache/docs-workflows");
rmSync(directory, { recursive: true, force: true });
mkdirSync(directory, { recursive: true });
for (const { location, text } of DOC_WORKFLOWS)
  writeFileSync(join(directory, `${location.replace(/\W/g, "-")}.yml`), text);
