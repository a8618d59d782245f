import type { Api, Model } from "@earendil-works/pi-ai";

/** Pi's providers that accept an API key over a supported wire API. Only the provider in use is loaded. */
const PROVIDERS: Record<string, () => Promise<object>> = {
  "ant-ling": () => import("@earendil-works/pi-ai/providers/ant-ling.models"),
  anthropic: () => import("@earendil-works/pi-ai/providers/anthropic.models"),
  baseten: () => import("@earendil-works/pi-ai/providers/baseten.models"),
  cerebras: () => import("@earendil-works/pi-ai/providers/cerebras.models"),
  deepseek: () => import("@earendil-works/pi-ai/providers/deepseek.models"),
  fireworks: () => import("@earendil-works/pi-ai/providers/fireworks.models"),
  groq: () => import("@earendil-works/pi-ai/providers/groq.models"),
  huggingface: () => import("@earendil-works/pi-ai/providers/huggingface.models"),
  "kimi-coding": () => import("@earendil-works/pi-ai/providers/kimi-coding.models"),
  meta: () => import("@earendil-works/pi-ai/providers/meta.models"),
  minimax: () => import("@earendil-works/pi-ai/providers/minimax.models"),
  "minimax-cn": () => import("@earendil-works/pi-ai/providers/minimax-cn.models"),
  moonshotai: () => import("@earendil-works/pi-ai/providers/moonshotai.models"),
  "moonshotai-cn": () => import("@earendil-works/pi-ai/providers/moonshotai-cn.models"),
  nvidia: () => import("@earendil-works/pi-ai/providers/nvidia.models"),
  openai: () => import("@earendil-works/pi-ai/providers/openai.models"),
  opencode: () => import("@earendil-works/pi-ai/providers/opencode.models"),
  "opencode-go": () => import("@earendil-works/pi-ai/providers/opencode-go.models"),
  openrouter: () => import("@earendil-works/pi-ai/providers/openrouter.models"),
  "qwen-token-plan": () => import("@earendil-works/pi-ai/providers/qwen-token-plan.models"),
  "qwen-token-plan-cn": () => import("@earendil-works/pi-ai/providers/qwen-token-plan-cn.models"),
  together: () => import("@earendil-works/pi-ai/providers/together.models"),
  "vercel-ai-gateway": () => import("@earendil-works/pi-ai/providers/vercel-ai-gateway.models"),
  xai: () => import("@earendil-works/pi-ai/providers/xai.models"),
  xiaomi: () => import("@earendil-works/pi-ai/providers/xiaomi.models"),
  zai: () => import("@earendil-works/pi-ai/providers/zai.models"),
  "zai-coding-cn": () => import("@earendil-works/pi-ai/providers/zai-coding-cn.models"),
};

export const PROVIDER_NAMES = Object.keys(PROVIDERS);

/** Providers that need an interactive OAuth sign-in, which an unattended run cannot do. */
export const OAUTH_PROVIDERS = [
  "github-copilot",
  "openai-codex",
  "claude-code",
  "gemini",
  "gemini-cli",
  "google",
  "google-gemini-cli",
  "google-antigravity",
];

/** Returns the chat models of `provider`, or null if it is not in the catalog. */
export async function loadProviderModels(provider: string): Promise<Model<Api>[] | null> {
  if (!PROVIDER_NAMES.includes(provider)) return null;
  const exported = (await PROVIDERS[provider]?.()) as Record<string, Record<string, Model<Api>> | undefined>;
  return Object.values(exported[`${provider.toUpperCase().replaceAll("-", "_")}_MODELS`] ?? {});
}

const API_KEY_ENV_OVERRIDES: Partial<Record<string, string>> = {
  huggingface: "HF_TOKEN",
  "kimi-coding": "KIMI_API_KEY",
  moonshotai: "MOONSHOT_API_KEY",
  "moonshotai-cn": "MOONSHOT_API_KEY",
  "opencode-go": "OPENCODE_API_KEY",
  "vercel-ai-gateway": "AI_GATEWAY_API_KEY",
};

/** Returns the conventional environment variable for the API key of `provider`. */
export function getApiKeyEnvName(provider: string): string {
  if (!PROVIDER_NAMES.includes(provider)) return "LOOPWRIGHT_PROVIDER_TOKEN";
  return API_KEY_ENV_OVERRIDES[provider] ?? `${provider.toUpperCase().replaceAll("-", "_")}_API_KEY`;
}
