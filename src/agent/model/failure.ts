import { isContextOverflow, type AssistantMessage } from "@earendil-works/pi-ai";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { Model } from "../../core/role.ts";
import { truncateMiddle } from "../../util/text.ts";

/** Anthropic's status code for an overloaded API. */
const OVERLOADED_STATUS = 529;
/** Matches an out-of-credit error, which most providers report with the status of a rate limit or a bad request. */
const NO_CREDIT_PATTERN = /insufficient[_ ](quota|balance)|credit balance is too low|usage limit/i;
const POLICY_ERROR = /invalid_prompt|policy|content_filter|moderation/i;

export type ModelFailure =
  { kind: "transient" | "too_long"; cause: string } | { kind: "refused"; error: DiagnosticError };

/** Returns true if `status` shows that no model ran. After a timeout or another 5xx, a model may have run. */
export function wasRejectedUnprocessed(status: number, { api }: Model): boolean {
  if (status === OVERLOADED_STATUS) return api === "anthropic-messages";
  return status >= 300 && status < 500 && status !== 408 && status !== 499;
}

/** `status` is that of the error, also if an HTTP 200 stream carried it, or undefined if there was no response. */
export function classifyModelFailure(
  reply: AssistantMessage,
  status: number | undefined,
  model: Model,
): ModelFailure {
  const cause = truncateMiddle(reply.errorMessage ?? "The provider gave no reason.", 600);
  const createPermanentFailure = (description: string, remedy: string): ModelFailure => ({
    kind: "refused",
    error: new DiagnosticError(
      "PROVIDER_REFUSED",
      `Provider "${model.provider}" ${description}. ${remedy} The provider's error: ${cause}`,
    ),
  });
  const credential =
    model.credentialRef === null ? "a request with no credential" : `the credential "${model.credentialRef}"`;

  if (status === 401 || status === 403) {
    return createPermanentFailure(
      `refused ${credential}`,
      `Provide a valid key that may use model "${model.id}".`,
    );
  }
  if (status === 402 || NO_CREDIT_PATTERN.test(cause)) {
    return createPermanentFailure(
      `has no credit left for ${credential}`,
      "Check the account's billing and limits.",
    );
  }
  if (status === 413 || (status !== 429 && isContextOverflow(reply))) return { kind: "too_long", cause };
  if (/refusal|sensitive|content_filter/.test(reply.rawStopReason ?? "")) {
    return createPermanentFailure(
      `withheld the answer of model "${model.id}"`,
      "Reword the task, or choose another model.",
    );
  }
  if (
    status === undefined ||
    [409, 429, OVERLOADED_STATUS].includes(status) ||
    !wasRejectedUnprocessed(status, model)
  ) {
    return { kind: "transient", cause };
  }
  return createPermanentFailure(
    `refused the request for model "${model.id}" with HTTP ${status}`,
    POLICY_ERROR.test(cause)
      ? "Reword the task, or choose another model."
      : "Check the model's id, its settings and the base URL.",
  );
}
