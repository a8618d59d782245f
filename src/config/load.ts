import { createErrorDiagnostic, isError, createWarningDiagnostic } from "../core/diagnostic.ts";
import { ConfigDocument, collectDocumentDiagnostics } from "./document/config-document.ts";
import { isLoopDocument, isMarkdownPath, formatUnknownFormatMessage } from "./format-detection.ts";
import { validateAndBindGrants, applyGrants } from "./resolve/grants.ts";
import { protectConfigAndScripts } from "./resolve/protected-files.ts";
import type { LoadResult, LoadRequest } from "./load-request.ts";
import { getRequiredPaths, validatePathsCommitted } from "./resolve/uncommitted-files.ts";

/** Compiles a config to a Plan, or reports all of its errors. Uses neither Docker nor a remote service. */
export async function loadPlan(request: LoadRequest): Promise<LoadResult> {
  const { config, vault, registry, registrySha256, grants } = request;
  const requestDiagnostics = validateAndBindGrants(request);
  const document = isMarkdownPath(config.name)
    ? null
    : ConfigDocument.parse(config.name, config.bytes, requestDiagnostics);
  // If the operator has pinned a registry, a config must not bypass it by changing its `kind`.
  const isManaged =
    registry !== null || registrySha256 !== "" || document?.getValue("/kind") === "ControllerConfig";
  const loaded = await (isManaged ? loadManagedConfig : loadUnmanagedConfig)(document, request);

  if (isManaged && (grants.allowEnv.length > 0 || grants.publisherUrl !== null)) {
    requestDiagnostics.push(
      createWarningDiagnostic(
        "CLI_USAGE",
        "allow-env and publisher-url have no effect here, since the registry binds variables and endpoints.",
      ),
    );
  }
  if (grants.setupEnv.length > 0 && loaded.plan?.runtimes.every(({ setup }) => !setup)) {
    requestDiagnostics.push(
      createWarningDiagnostic("CLI_USAGE", "setup-env has no effect, since the task has no `setup`."),
    );
  }
  const uncommitted = loaded.plan ? await validatePathsCommitted(getRequiredPaths(loaded.plan), request) : [];
  for (const { severity, code, message } of uncommitted)
    requestDiagnostics.push(
      (severity === "error" ? createErrorDiagnostic : createWarningDiagnostic)(code, message, {
        file: config.name,
      }),
    );
  const diagnostics = vault.redactData([...requestDiagnostics, ...loaded.diagnostics]);
  if (!loaded.plan || diagnostics.some(isError)) return { plan: null, diagnostics, loop: loaded.loop };
  const plan = applyGrants(await protectConfigAndScripts(loaded.plan, request), request);
  vault.assertNoSecrets(JSON.stringify(plan), "the config");
  return { ...loaded, plan, diagnostics };
}

/** `document` is null for Markdown, and for a file that could not be parsed. */
async function loadManagedConfig(document: ConfigDocument | null, request: LoadRequest): Promise<LoadResult> {
  const loaded = await (
    await import("./formats/controller/load.ts")
  ).loadController(document as never, request);
  const file = request.config.name;
  if (!isMarkdownPath(file)) return loaded;
  const message =
    "This file is a loop in Markdown. With a registry, a config must have `kind: ControllerConfig`.";
  return {
    plan: null,
    diagnostics: [...loaded.diagnostics, createErrorDiagnostic("CONFIG_SCHEMA", message, { file })],
  };
}

async function loadUnmanagedConfig(
  document: ConfigDocument | null,
  request: LoadRequest,
): Promise<LoadResult> {
  if (document ? isLoopDocument(document) : isMarkdownPath(request.config.name))
    return (await import("./formats/loop/load.ts")).loadLoop(document, request);
  if (document?.getValue("/kind") === "Taskpack")
    return (await import("./formats/taskpack/load.ts")).loadTaskpack(document as never, request);
  document?.error("CONFIG_SCHEMA", "/kind", formatUnknownFormatMessage(document));
  return { plan: null, diagnostics: collectDocumentDiagnostics(document) };
}
