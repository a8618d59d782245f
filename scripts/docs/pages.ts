import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const REPOSITORY_ROOT = join(import.meta.dirname, "../..");

export interface DocPage {
  /** Relative to the repository root. */
  path: string;
  text: string;
}

export interface DocCodeBlock {
  /** `path:line`. */
  location: string;
  language: string;
  text: string;
}

export const DOC_PAGES: DocPage[] = globSync(["*.md", "docs/**/*.md", "examples/**/README.md"], {
  cwd: REPOSITORY_ROOT,
})
  .sort()
  .map((path) => ({ path, text: readFileSync(join(REPOSITORY_ROOT, path), "utf8") }));

/** The fenced code blocks of all pages, without the indentation of an enclosing list. */
export const DOC_CODE_BLOCKS: DocCodeBlock[] = DOC_PAGES.flatMap(({ path, text }) =>
  Array.from(
    text.matchAll(/^( *)```(\w*)\n(.*?)^\1```$/gms),
    ({ 1: indent = "", 2: language = "", 3: body = "", index }) => ({
      location: `${path}:${text.slice(0, index).split("\n").length}`,
      language,
      text: body.replace(new RegExp(`^${indent}`, "gm"), ""),
    }),
  ),
);
