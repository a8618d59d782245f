import { isUtf8 } from "node:buffer";
import { DiagnosticError } from "../../../core/diagnostic.ts";
import { computeSha256 } from "../../../util/hash.ts";
import type { LoadRequest } from "../../load-request.ts";
import { readRegistryFile, type RegistryFile } from "./registry-file.ts";
import { listSecretDecodings } from "./registry-secret.ts";

/** The file name shown in diagnostics for a registry that is read from a secret. */
export const REGISTRY_SECRET_LABEL = "(registry secret)";

/** Loads the registry that the operator has pinned. If several are pinned, `configDigest` selects one. */
export async function loadTrustedRegistry(
  request: LoadRequest,
  configDigest: unknown,
): Promise<RegistryFile> {
  const { registry, registrySha256, config, untrustedDirectories } = request;
  const createUntrustedError = (message: string): DiagnosticError =>
    new DiagnosticError(
      "REGISTRY_UNTRUSTED",
      message,
      registry && "path" in registry ? { file: registry.path } : {},
    );
  if (!registry) {
    throw createUntrustedError(
      "No registry was given, and a ControllerConfig needs one with its pin. Use --registry and --registry-sha256, or the inputs `registry` (or `registry-path`) and `registry-sha256`. A secret or variable that is not set is empty.",
    );
  }
  const directories = [...untrustedDirectories, ...(config.directory === null ? [] : [config.directory])];
  const files =
    "path" in registry
      ? [await readRegistryFile(registry.path, directories)]
      : listSecretDecodings(registry.secret).map((bytes) => ({
          name: REGISTRY_SECRET_LABEL,
          bytes,
          readResource: (path: string): Promise<Buffer | null> => request.repository.readFile(path),
        }));

  const pins = registrySha256
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (pins.length === 0 || !pins.every((pin) => /^[0-9a-f]{64}$/.test(pin))) {
    throw createUntrustedError(
      "registry-sha256 must contain the registry's pin: the 64 hex digits that `loopwright pin` prints.",
    );
  }
  const pinned = files.filter(({ bytes }) => pins.includes(computeSha256(bytes)));
  const file = pinned.find(({ bytes }) => computeSha256(bytes) === configDigest) ?? pinned[0];
  if (file) return file;
  throw createUntrustedError(formatPinMismatch(files, pins, configDigest, "secret" in registry));
}

/** `configDigest` is the registry digest in the config. It shows whether the registry or the pin is stale. */
function formatPinMismatch(
  files: RegistryFile[],
  pins: string[],
  configDigest: unknown,
  isSecret: boolean,
): string {
  // Among the decodings of a secret, use the first that contains exactly one registry.
  const isSingleRegistry = ({ bytes }: RegistryFile): boolean =>
    !isSecret || (isUtf8(bytes) && String(bytes).match(/kind"?: *["']?TrustedRegistry/g)?.length === 1);
  const referencedFile = files.find(({ bytes }) => computeSha256(bytes) === configDigest);
  const file = referencedFile ?? files.find(isSingleRegistry);
  const actual = file
    ? `The registry's SHA-256 is ${abbreviateDigest(computeSha256(file.bytes))}`
    : "The secret contains no TrustedRegistry";
  const summary = `The registry does not match registry-sha256. ${actual}, and the pin is ${pins.map(abbreviateDigest).join(" or ")}.`;
  if (referencedFile)
    return `${summary} The config has this registry's digest, so the pin is the value that differs. If the change was intended, set registry-sha256 to the digest that \`loopwright pin\` prints.`;
  const repinRemedy =
    "If the registry was changed intentionally, run `loopwright pin` and use the digest that it prints.";
  const hint = isSecret ? " A pasted secret can lose line endings and spaces, which base64 preserves." : "";
  if (!pins.some((pin) => pin === configDigest)) return `${summary} ${repinRemedy}${hint}`;
  const remedy = isSecret ? "Set the secret again from the file that was pinned." : repinRemedy;
  return `${summary} The config has the same digest as the pin, so the registry is the file that differs. ${remedy}${hint}`;
}

/** Formats the error for a config whose `digest` differs from that of a registry that matches its pin. */
export function formatStaleDigestMessage(
  digest: string,
  { bytes }: RegistryFile,
  { config }: LoadRequest,
): string {
  const remedy =
    config.directory === null
      ? "If `loopwright pin` has been run, commit and push the config that it changed. If the config is newer than the registry, store the registry and its pin again."
      : "Run `loopwright pin`.";
  return `This is not the digest of a registry that the operator has pinned. The config's digest is ${abbreviateDigest(digest)}, and the registry's is ${abbreviateDigest(computeSha256(bytes))}. ${remedy}`;
}

/** Keeps enough characters to distinguish digests, but too few to leak an API key that was pasted by mistake. */
function abbreviateDigest(digest: string): string {
  return `${digest.slice(0, 12)}…`;
}
