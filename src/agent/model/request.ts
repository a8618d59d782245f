import { getOpenCodeSessionHeaders } from "@earendil-works/pi-ai";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { computeSha256 } from "../../util/hash.ts";
import type { Model } from "../../core/role.ts";
import type { AgentStepContext } from "../step-context.ts";

export const OUTPUT_LIMIT_FIELDS = ["max_tokens", "max_completion_tokens", "max_output_tokens"];

/** Builds all headers from scratch, since the SDKs add headers from the host's environment. */
export function buildRequestHeaders(
  { step, transcriptDirectory, vault }: AgentStepContext,
  model: Model,
  betas: readonly string[],
): Headers {
  const isAnthropic = model.api === "anthropic-messages";
  const headers = new Headers({
    accept: "application/json",
    "content-type": "application/json",
    "user-agent": "loopwright",
    ...getOpenCodeSessionHeaders(model, computeSha256(`${transcriptDirectory}/${step.id}`)),
  });
  if (isAnthropic) headers.set("anthropic-version", "2023-06-01");
  if (betas.length > 0) headers.set("anthropic-beta", betas.join(","));
  for (const [name, value] of Object.entries(model.headers)) headers.set(name, value);
  if (model.credentialRef === null) return headers;

  const key = vault.getSecret(model.credentialRef, "provider");
  if (isAnthropic && !model.authHeader) headers.set("x-api-key", key);
  else headers.set("authorization", `Bearer ${key}`);
  return headers;
}

/**
 * Throws unless `body` limits the output to `outputCap`. The worst case depends on that limit, and Pi or a sampling
 * parameter may have changed it.
 */
export function assertOutputLimit(body: string, outputCap: number, model: Model): void {
  const fields = JSON.parse(body) as Record<string, unknown>;
  const requestedCaps = OUTPUT_LIMIT_FIELDS.filter((name) => name in fields).map((name) => fields[name]);
  if (
    requestedCaps.length > 0 &&
    requestedCaps.every((value) => typeof value === "number" && value <= outputCap)
  )
    return;
  throw new DiagnosticError(
    "CAPABILITY_UNSUPPORTED",
    `Model "${model.id}" cannot be limited to ${outputCap} output tokens over ${model.api} ` +
      `(the request would ask for ${requestedCaps.map(String).join(" and ") || "no limit"}). Raise the cap, or choose another model.`,
  );
}
