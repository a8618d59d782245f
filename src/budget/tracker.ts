import { DiagnosticError } from "../core/diagnostic.ts";
import type { ModelUsage } from "../core/outcome.ts";
import type { Budgets, LimitNames, Plan } from "../core/plan.ts";
import type { CallCost } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";
import { canFitCalls, BudgetExceededError, type BudgetLimit, type StepLimit } from "./limits.ts";
import { computeUsage } from "./usage.ts";

export interface ReservationRequest {
  stepId: string;
  worstCase: CallCost;
  isRetry: boolean;
}

/** The budget that is reserved for one request. */
export interface BudgetReservation {
  callNumber: number;
  /** Ends the call and replaces its worst case with `cost`. If `cost` is null, the worst case stays charged. */
  recordCost(cost: CallCost | null): void;
}

/** Admits model calls against a run's budgets. A run creates one tracker, which all its steps share. */
export class BudgetTracker {
  readonly #journal: Journal;
  readonly #budgets: Budgets;
  readonly #limitNames: LimitNames;
  readonly #spent: ModelUsage & { costUsd: number };
  readonly #inFlight = new Set<Promise<void>>();
  /** By step id, the worst cases of the calls that parallel steps must leave budget for. */
  readonly #reserves = new Map<string, readonly CallCost[]>();

  constructor(journal: Journal, { budgets, limitNames }: Pick<Plan, "budgets" | "limitNames">) {
    this.#journal = journal;
    this.#budgets = budgets;
    this.#limitNames = limitNames;
    const spent = computeUsage(journal.entries);
    this.#spent = { ...spent, costUsd: spent.costUsd ?? 0 };
  }

  /**
   * Journals the call's worst case, or throws. Once `signal` is aborted nothing is admitted. `reserve` holds the
   * worst cases of the step's later calls, which must also fit, and replaces the step's previous reserve.
   */
  async reserveCall(
    request: ReservationRequest,
    signal: AbortSignal,
    stepLimit: StepLimit | null = null,
    reserve: readonly CallCost[] = [],
  ): Promise<BudgetReservation> {
    const { stepId, worstCase } = request;
    const findExceededLimit = (): BudgetLimit | undefined =>
      this.#findExceededLimit(stepId, stepLimit, [worstCase, ...reserve]);
    // Calls in flight usually cost far less than their worst case, so this call may fit once they have ended.
    while (this.#inFlight.size > 0 && findExceededLimit()) await Promise.race(this.#inFlight);
    signal.throwIfAborted();
    const retryError = request.isRetry ? this.getRetryLimitError() : null;
    if (retryError) throw retryError;
    const limit = findExceededLimit();
    if (limit)
      throw new BudgetExceededError(limit, worstCase, [...reserve, ...this.#getOtherReserves(stepId, limit)]);
    this.#reserves.set(stepId, reserve);
    return this.#createReservation(request);
  }

  /** Returns true if the step could now make calls with all of `worstCases`. */
  canReserveCalls(stepId: string, stepLimit: StepLimit | null, worstCases: readonly CallCost[]): boolean {
    return this.#findExceededLimit(stepId, stepLimit, worstCases) === undefined;
  }

  releaseReserve(stepId: string): void {
    this.#reserves.delete(stepId);
  }

  /** Returns the limits that apply to a step whose own token limit is `stepLimit`. */
  getLimits(stepId: string, stepLimit: StepLimit | null): BudgetLimit[] {
    const { maxModelCalls, totalTokens, maxCostUsd, enforcement } = this.#budgets;
    const isSoft = enforcement.tokens === "soft_accounting";
    const runLimits = [
      { key: "maxModelCalls", max: maxModelCalls, spent: this.#spent.modelCalls, isSoft: false },
      { key: "totalTokens", max: totalTokens, spent: this.#spent.totalTokens, isSoft },
      { key: "maxCostUsd", max: maxCostUsd, spent: this.#spent.costUsd, isSoft: false },
    ] as const;
    const limits = runLimits.flatMap(({ max, ...limit }) =>
      max === null ? [] : { ...limit, max, name: this.#limitNames[limit.key] },
    );
    if (!stepLimit) return limits;
    const spent = computeUsage(this.#journal.entries, stepId).totalTokens;
    return [...limits, { ...stepLimit, key: "stepTokens", spent, isSoft: false }];
  }

  getRetryLimitError(): DiagnosticError | null {
    const limit = this.#budgets.maxTransportRetries;
    if (this.#spent.transportRetries < limit) return null;
    return new DiagnosticError(
      "PROVIDER_UNAVAILABLE",
      `The run has no retries left (${this.#limitNames.maxTransportRetries} is ${limit}). Resume the run later, or raise that limit.`,
    );
  }

  #findExceededLimit(
    stepId: string,
    stepLimit: StepLimit | null,
    worstCases: readonly CallCost[],
  ): BudgetLimit | undefined {
    return this.getLimits(stepId, stepLimit).find(
      (limit) => !canFitCalls(limit, [...worstCases, ...this.#getOtherReserves(stepId, limit)]),
    );
  }

  #getOtherReserves(stepId: string, { key, isSoft }: BudgetLimit): CallCost[] {
    if (key === "stepTokens" || isSoft) return [];
    return [...this.#reserves].flatMap(([id, reserve]) => (id === stepId ? [] : reserve));
  }

  #createReservation(request: ReservationRequest): BudgetReservation {
    const call = this.#spent.modelCalls + 1;
    this.#journal.append({ type: "call_admitted", call, ...request });
    this.#spent.modelCalls = call;
    this.#spent.totalTokens += request.worstCase.tokens;
    this.#spent.costUsd += request.worstCase.costUsd ?? 0;
    if (request.isRetry) this.#spent.transportRetries += 1;

    const completion = Promise.withResolvers<undefined>();
    this.#inFlight.add(completion.promise);
    const recordCost = (cost: CallCost | null): void => {
      this.#inFlight.delete(completion.promise);
      completion.resolve(undefined);
      if (!cost) return;
      this.#journal.append({ type: "call_settled", call, charge: cost });
      this.#spent.totalTokens += cost.tokens - request.worstCase.tokens;
      this.#spent.costUsd += (cost.costUsd ?? 0) - (request.worstCase.costUsd ?? 0);
    };
    return { callNumber: call, recordCost };
  }
}
