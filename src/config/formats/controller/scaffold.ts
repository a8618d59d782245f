import { DiagnosticError, type Diagnostic } from "../../../core/diagnostic.ts";
import { REPOSITORY_PATTERN } from "../../../util/git-refs.ts";
import type { Model } from "../../../core/role.ts";
import { DEFAULT_CONTEXT } from "../../defaults.ts";
import { resolveThinkingLevel } from "../../models/model-lookup.ts";
import { validateEndpointUrl } from "../../schema/url.ts";
import { computePinnedFiles } from "./pin.ts";
import {
  renderControllerYaml,
  renderRegistryYaml,
  type ManagedScaffoldOptions,
} from "./scaffold-templates.ts";

export interface ManagedScaffold {
  config: string;
  registry: string;
  /** Null if an option has made a file invalid. `diagnostics` then has the errors. */
  registrySha256: string | null;
  diagnostics: Diagnostic[];
}

/** Generates a pinned config and registry that run without edits. `names` are the file names for diagnostics. */
export async function scaffoldManagedConfig(
  options: ManagedScaffoldOptions & { model: Model },
  names: Record<"config" | "registry", string>,
): Promise<ManagedScaffold> {
  const { repository, publisherUrl, model } = options;
  if (!REPOSITORY_PATTERN.test(repository))
    throw new DiagnosticError("CLI_USAGE", "Specify --repository as owner/name.");
  const urlError = publisherUrl !== undefined && validateEndpointUrl(publisherUrl);
  if (urlError) throw new DiagnosticError("CLI_USAGE", `--publisher-url: ${urlError}`);

  const templateOptions = { ...options, model: clampModelSettings(model) };
  const config = { name: names.config, bytes: Buffer.from(renderControllerYaml(templateOptions)) };
  const registry = { name: names.registry, bytes: Buffer.from(renderRegistryYaml(templateOptions)) };
  const { rewritten, registrySha256, diagnostics } = await computePinnedFiles(
    config,
    { ...registry, readResource: () => Promise.resolve(null) },
    null,
  );
  const getPinnedText = ({ name, bytes }: typeof config): string => String(rewritten.get(name) ?? bytes);
  return { config: getPinnedText(config), registry: getPinnedText(registry), registrySha256, diagnostics };
}

/** A registry states the output limit and thinking level explicitly, and an unsupported value causes a warning. */
function clampModelSettings(model: Model): Model {
  const maxTokens = Math.min(model.maxTokens, DEFAULT_CONTEXT.maxOutputTokens);
  const context = { ...DEFAULT_CONTEXT, maxOutputTokens: maxTokens };
  const { thinking } = resolveThinkingLevel({ id: "", model, context, fallbacks: [], tools: [], mcp: null });
  return { ...model, maxTokens, thinking };
}
