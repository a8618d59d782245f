import type { DiagnosticCode } from "../../../../core/diagnostic.ts";
import type { LoadRequest } from "../../../load-request.ts";
import type { ExpansionLimit } from "../expansion-limit.ts";
import type { DiagnosticCollector } from "../diagnostic-collector.ts";
import type { ScheduledNode, NodeSchedule } from "../node-schedule.ts";
import type { Loop } from "../schema.ts";
import type { IdAllocator } from "./id-allocator.ts";

/** The shared input of the compiler's functions. `loop` is well-formed, but may violate any rule. */
export interface LoopCompileContext {
  loop: Loop;
  nodeSchedule: NodeSchedule;
  /** In start order. */
  nodes: ScheduledNode[];
  collector: DiagnosticCollector;
  request: LoadRequest;
  expansionLimit: ExpansionLimit;
  /** The base directory of the file's paths, relative to the repository root. */
  directory: string;
  ids: Record<"steps" | "roles" | "checks", IdAllocator>;
}

/** Reports a problem that may be specific to this environment: an error for a run, and a warning for other commands. */
export function reportRunBlocker(
  { collector, request }: LoopCompileContext,
  code: DiagnosticCode,
  pointer: string,
  message: string,
): void {
  collector[request.credentials === "required" ? "error" : "warn"](code, pointer, message);
}
