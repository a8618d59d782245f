import { DiagnosticError } from "../core/diagnostic.ts";
import { MAX_TIMER_MS } from "../core/limits.ts";
import type { Plan } from "../core/plan.ts";
import { sumCheckTimeouts } from "../plan/queries.ts";

/** The largest fraction of the wall time that is withheld from agents so that the checks can run. */
const MAX_CHECK_RESERVE_FRACTION = 0.25;

/** The signals that stop a run. The reason of each is a DiagnosticError. */
export class RunDeadline implements Disposable {
  /** Aborts when no new step or model call may start. */
  readonly stopSchedulingSignal: AbortSignal;
  /** Aborts when running work must stop. A soft wall time does not abort it. */
  readonly abortSignal: AbortSignal;
  readonly cancellation: AbortSignal;
  readonly #haltController = new AbortController();
  readonly #timer: NodeJS.Timeout;
  readonly #deadline: number;
  readonly #checkReserveMs: number;

  constructor(plan: Plan, spentMs: number, cancellation: AbortSignal) {
    const { wallTimeMs, drainReserveMs, enforcement } = plan.budgets;
    const deadline = new AbortController();
    const workMs = wallTimeMs - drainReserveMs;
    const limitName = plan.limitNames.wallTimeMs;
    const reserveNote = drainReserveMs > 0 ? `, less ${drainReserveMs / 1000} s reserved for shutdown` : "";
    const message = `The run exceeded its time limit of ${workMs / 1000} s (${limitName}${reserveNote}). Raise ${limitName}, or narrow the task.`;
    const expire = (): void => deadline.abort(new DiagnosticError("DEADLINE", message));
    if (spentMs >= workMs) expire();
    this.#timer = setTimeout(expire, Math.min(Math.max(0, workMs - spentMs), MAX_TIMER_MS));
    this.#deadline = performance.now() + workMs - spentMs;
    this.#checkReserveMs = Math.min(sumCheckTimeouts(plan), workMs * MAX_CHECK_RESERVE_FRACTION);
    const stopped = AbortSignal.any([cancellation, this.#haltController.signal]);
    this.cancellation = cancellation;
    this.stopSchedulingSignal = AbortSignal.any([stopped, deadline.signal]);
    this.abortSignal = enforcement.wallTime === "hard_admission" ? this.stopSchedulingSignal : stopped;
  }

  /** May be negative. */
  getTimeLeftMs(): number {
    return this.#deadline - performance.now();
  }

  /** The wall time that is left, less the reserve for the checks. May be negative. */
  getAgentTimeLeftMs(): number {
    return this.getTimeLeftMs() - this.#checkReserveMs;
  }

  /** Aborts the running steps, after another step has halted the run. */
  abortSteps(reason: DiagnosticError): void {
    this.#haltController.abort(reason);
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
  }
}
