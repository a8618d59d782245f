import type { AssistantMessage } from "@earendil-works/pi-ai";
import { sumInputTokens, computeWorstCaseCost } from "../../budget/cost.ts";
import { BudgetExceededError } from "../../budget/limits.ts";
import { getErrorMessage, toDiagnostic, DiagnosticError } from "../../core/diagnostic.ts";
import type { Role } from "../../core/role.ts";
import { sleepUnlessAborted } from "../../util/backoff.ts";
import { pluralize } from "../../util/text.ts";
import type { CallCost } from "../../journal/entry.ts";
import { logStepProgress, type AgentStepContext } from "../step-context.ts";
import {
  createModelFallback,
  getFallbackReason,
  isProviderFailure,
  type ProviderFallback,
} from "../provider-fallback.ts";
import { ContextWindow, getMaxOutputTokens, ContextOverflowError } from "../context/window.ts";
import { hasUsage, sendModelRequest, type ModelCallResult, type ModelRequest } from "./send-request.ts";
import { classifyModelFailure } from "./failure.ts";
import { MIN_OUTPUT_TOKENS_FOR_THINKING } from "./pi.ts";
import { hasFailed, removeTrailingReasoning } from "./reply.ts";
import { computeRetryDelayMs, MAX_BACKOFF_MS } from "./retry-delay.ts";

interface ActiveModel {
  /** The index in the role's `model` followed by its `fallbacks`. */
  index: number;
  /** The role with this model as its `model`, and the untried models as its `fallbacks`. */
  role: Role;
  window: ContextWindow;
}

/** Makes all of a step's model calls. Fits the output cap to the budget, retries, and falls back to the next model. */
export class ModelClient {
  readonly #stepContext: AgentStepContext;
  readonly #configuredRole: Role;
  readonly #fallback: ProviderFallback<number>;
  #activeModel: ActiveModel;

  constructor(stepContext: AgentStepContext, role: Role) {
    this.#stepContext = stepContext;
    this.#configuredRole = role;
    this.#fallback = createModelFallback(stepContext.journal, role.id);
    this.#activeModel = this.#selectModel();
  }

  get #role(): Role {
    return this.#activeModel.role;
  }

  get window(): ContextWindow {
    return this.#activeModel.window;
  }

  /** Returns the worst case of a call to the current model with `inputTokens` and the minimum output cap. */
  computeMinWorstCase(inputTokens: number): CallCost {
    return computeWorstCaseCost(inputTokens, this.#getMinOutputCap(), this.#role.model.price);
  }

  /**
   * Returns a complete, redacted reply. A failure is retried, sent to the next model, or thrown as a
   * DiagnosticError.
   */
  async requestCompletion(request: ModelRequest): Promise<AssistantMessage> {
    for (;;) {
      try {
        return await this.#completeWithRetries(request);
      } catch (error) {
        if (!isProviderFailure(toDiagnostic(error)) || this.#role.fallbacks.length === 0) throw error;
        this.#switchModel(getErrorMessage(error));
      }
    }
  }

  #selectModel(): ActiveModel {
    const models = [this.#configuredRole.model, ...this.#configuredRole.fallbacks];
    const [index = models.length] = this.#fallback.selectProviders([...models.keys()]).remaining;
    const [model = this.#configuredRole.model, ...fallbacks] = models.slice(index);
    const role = { ...this.#configuredRole, model, fallbacks };
    return { index, role, window: new ContextWindow(role, this.#stepContext.plan.limitNames) };
  }

  #switchModel(cause: string): void {
    this.#fallback.recordFailure(this.#activeModel.index, cause);
    this.#activeModel = this.#selectModel();
    const { provider, id } = this.#role.model;
    logStepProgress(this.#stepContext, `falling back to ${provider}/${id}: ${cause}`);
  }

  async #completeWithRetries(request: ModelRequest): Promise<AssistantMessage> {
    const { model } = this.#role;
    for (let retryCount = 0; ; retryCount += 1) {
      const { reply, requestBytes, response, providerError } = await this.#sendWithinBudget(
        request,
        retryCount > 0,
      );
      if (hasUsage(reply)) this.window.recordUsage(requestBytes, sumInputTokens(reply.usage));
      if (!hasFailed(reply)) return removeTrailingReasoning(reply);

      this.#stepContext.signal.throwIfAborted();
      const failure = classifyModelFailure(reply, providerError?.status ?? response?.status, model);
      if (failure.kind === "refused") throw failure.error;
      if (failure.kind === "too_long") {
        this.window.recordRejection(requestBytes);
        throw new ContextOverflowError(
          `Model "${model.id}" rejected a request of ${requestBytes} bytes as too long. Shorten the goal, ` +
            `prompt or instructions, or choose a model with a larger window. The provider's error: ${failure.cause}`,
        );
      }
      const delayMs = computeRetryDelayMs(
        response?.headers,
        providerError,
        reply.errorMessage ?? "",
        retryCount,
      );
      await this.#waitToRetry(failure.cause, delayMs, retryCount);
    }
  }

  /**
   * Halves the output cap until the budget admits the request. The cap is halved, not decreased gradually,
   * because each new cap can change the thinking budget, which invalidates the prompt cache.
   */
  async #sendWithinBudget(request: ModelRequest, isRetry: boolean): Promise<ModelCallResult> {
    const options = {
      ...request,
      stepContext: this.#stepContext,
      role: this.#role,
      window: this.window,
      isRetry,
    };
    const minCap = this.#getMinOutputCap();
    let budgetError: BudgetExceededError | undefined;
    for (
      let outputCap = getMaxOutputTokens(this.#role);
      ;
      outputCap = Math.max(minCap, Math.floor(outputCap / 2))
    ) {
      try {
        return await sendModelRequest({ ...options, outputCap });
      } catch (error) {
        // A sampling parameter can fix the cap above the lowered value.
        if (budgetError && toDiagnostic(error).code === "CAPABILITY_UNSUPPORTED") throw budgetError;
        if (!(error instanceof BudgetExceededError) || outputCap === minCap) throw error;
        budgetError = error;
      }
    }
  }

  #getMinOutputCap(): number {
    return Math.min(getMaxOutputTokens(this.#role), MIN_OUTPUT_TOKENS_FOR_THINKING);
  }

  async #waitToRetry(cause: string, delayMs: number, retryCount: number): Promise<void> {
    const { plan, budgetTracker, signal, stopSchedulingSignal, getAgentTimeLeftMs } = this.#stepContext;
    const seconds = pluralize(Math.ceil(delayMs / 1000), "second");
    const stopReason =
      delayMs >= plan.budgets.wallTimeMs || delayMs > Math.max(getAgentTimeLeftMs(), MAX_BACKOFF_MS)
        ? `The retry delay of ${seconds} exceeds the time left under ${plan.limitNames.wallTimeMs}. Resume the run later.`
        : (getFallbackReason(this.#role, retryCount, delayMs) ?? budgetTracker.getRetryLimitError()?.message);
    if (stopReason !== undefined) {
      const provider = `Provider "${this.#role.model.provider}"`;
      throw new DiagnosticError(
        "PROVIDER_UNAVAILABLE",
        `${provider} is unavailable. ${stopReason} The last error: ${cause}`,
      );
    }
    logStepProgress(this.#stepContext, `retrying in ${seconds}: ${cause}`);
    const abortSignal = AbortSignal.any([signal, stopSchedulingSignal]);
    await sleepUnlessAborted(delayMs, abortSignal);
  }
}
