import { pinConfigFiles } from "../../config/formats/controller/pin.ts";
import { getExitCode } from "../../core/status.ts";
import type { Terminal } from "../terminal.ts";

export interface PinCommandOptions {
  config: string;
  registry: string;
  image?: string;
}

export async function executePinCommand(options: PinCommandOptions, terminal: Terminal): Promise<number> {
  const image =
    options.image === undefined
      ? null
      : { reference: options.image, digest: await fetchImageDigestFromEngine(options.image) };
  const pinResult = await pinConfigFiles({
    configPath: options.config,
    registryPath: options.registry,
    image,
  });
  const exitCode = getExitCode(pinResult.diagnostics);
  for (const { file, path, from, to } of pinResult.changes)
    terminal.logLine(`${file} ${path}\n  - ${from}\n  + ${to}`);
  terminal.printResult(
    { ok: exitCode === 0, ...pinResult },
    pinResult.registrySha256 ? `${pinResult.registrySha256}\n` : "",
    pinResult.diagnostics,
  );
  return exitCode;
}

async function fetchImageDigestFromEngine(reference: string): Promise<string> {
  const [{ connectToDocker, getDefaultDockerSocket }, { resolveImageDigest }] = await Promise.all([
    import("../../sandbox/docker.ts"),
    import("../../sandbox/image.ts"),
  ]);
  return resolveImageDigest(await connectToDocker(getDefaultDockerSocket(process.env)), reference);
}
