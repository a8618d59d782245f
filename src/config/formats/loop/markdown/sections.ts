import type { Loop } from "../schema.ts";

export interface LoopMarkdownSection {
  title: string;
  /** The field that an entry's heading sets. If absent, the section accepts no entries. */
  heading?: string;
  /** The key of the list of entries. If absent, the section itself is the list. */
  list?: string;
}

const SECTION_TABLE: Record<Exclude<keyof Loop, "name" | "version" | "description">, LoopMarkdownSection> = {
  information: { title: "A. Information", heading: "key" },
  pre_execution: { title: "B. Pre-execution", heading: "step" },
  goals: { title: "C. Goals", heading: "name" },
  validations: { title: "D. Validations", heading: "name" },
  success: { title: "E. Success", heading: "name" },
  stop_gates: { title: "F. Stop gates" },
  schedules: { title: "G. Schedules", heading: "type" },
  constraints: { title: "H. Constraints" },
  execution_guidelines: { title: "I. Execution guidelines", heading: "name", list: "items" },
  default_skills: { title: "J. Default skills", heading: "name" },
  graph: { title: "Graph", heading: "id", list: "nodes" },
  providers: { title: "Providers", heading: "id", list: "providers" },
  skills: { title: "Skills" },
  context: { title: "Context" },
};

/** The sections by key, in output order. */
export const MARKDOWN_SECTIONS: ReadonlyMap<string, LoopMarkdownSection> = new Map(
  Object.entries(SECTION_TABLE),
);

/** Converts `F. Stop gates` to `stop_gates`. */
export function toSectionKey(title: string): string {
  return title
    .toLowerCase()
    .replace(/^[a-z0-9]{1,2} ?[.)-]\s*/, "")
    .replace(/[\s-]+/g, "_");
}
