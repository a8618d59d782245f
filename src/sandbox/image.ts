import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ImageInspectInfo } from "dockerode";
import { raceWithAbort } from "../util/async.ts";
import { createDiskFullError, findDiskFullLine, getErrorMessage } from "../core/diagnostic.ts";
import type { Platform, Runtime } from "../core/runtime.ts";
import { buildDefaultImage } from "./default-image.ts";
import {
  connectToDocker,
  getDefaultDockerSocket,
  ignoreStatusCodes,
  createSandboxError,
  type DockerConnection,
} from "./docker.ts";
import type { DockerState } from "./docker-state.ts";

/** Returns the image of `runtime`, after loading or pulling it if necessary. A pinned image must match its digest. */
export async function ensureImage(
  engine: DockerConnection,
  runtime: Runtime,
  { imagePreload }: DockerState,
  signal: AbortSignal,
): Promise<ImageInspectInfo> {
  if (!runtime.image)
    return raceWithAbort(imagePreload, signal).then(() => ensureDefaultImage(engine, runtime.platform));
  const { reference, digest } = runtime.image;
  const name =
    digest === null ? reference : `${reference.replace(/@.*$/, "").replace(/:[^/]*$/, "")}@${digest}`;
  // A pinned image is requested by digest only, so that a moved tag has no effect.
  const image =
    (digest === null ? null : await inspectImage(engine, digest)) ??
    (await inspectImage(engine, name)) ??
    (await pullImage(engine, name, signal));
  const platform = `${image.Os}/${image.Architecture}`;
  if (runtime.platform && platform !== runtime.platform) {
    throw createSandboxError(
      `The image ${reference} is for ${platform}, but the runtime's \`identity.profile\` is ${runtime.platform}. Change the image or the profile.`,
    );
  }
  return image;
}

/** Returns the digest to pin for `reference`: its repository digest, which other machines can pull, or else its id. */
export async function resolveImageDigest(engine: DockerConnection, reference: string): Promise<string> {
  const image = (await inspectImage(engine, reference)) ?? (await pullImage(engine, reference));
  return image.RepoDigests[0]?.split("@")[1] ?? image.Id;
}

/** Starts loading the default image, which a new runner lacks, so that this overlaps with reading the config. */
export function preloadDefaultImage(env: NodeJS.ProcessEnv, dockerState: DockerState): void {
  const loadImage = async (): Promise<unknown> =>
    ensureDefaultImage(await connectToDocker(getDefaultDockerSocket(env), dockerState), null);
  // After a failure, `ensureImage` retries and reports the error.
  dockerState.imagePreload = loadImage().catch(() => undefined);
}

export async function ensureDefaultImage(
  engine: DockerConnection,
  requestedPlatform: Platform | null,
): Promise<ImageInspectInfo> {
  const platform = requestedPlatform ?? (engine.platform as Platform);
  if (platform !== engine.platform) {
    throw createSandboxError(
      `The runtime's \`identity.profile\` is ${platform}, but the engine at ${engine.socket} is ${engine.platform}. ` +
        `Use a ${platform} runner, or change the profile and run \`loopwright pin\`.`,
    );
  }
  const { tag, layerDigest, archive } = await buildDefaultImage(platform);
  // Image ids differ between engines, but layer digests do not.
  const hasExpectedLayer = (image: ImageInspectInfo | null): image is ImageInspectInfo =>
    image?.RootFS.Layers?.join() === layerDigest;
  const present = await inspectImage(engine, tag);
  if (hasExpectedLayer(present)) return present;
  const log = await text(await engine.docker.loadImage(Readable.from([archive])));
  const loaded = await inspectImage(engine, tag);
  if (hasExpectedLayer(loaded)) return loaded;
  assertDiskNotFull(log);
  throw createSandboxError(`The engine at ${engine.socket} did not load the default image: ${log.trim()}`);
}

function inspectImage({ docker }: DockerConnection, name: string): Promise<ImageInspectInfo | null> {
  return docker.getImage(name).inspect().catch(ignoreStatusCodes(404));
}

async function pullImage(
  engine: DockerConnection,
  name: string,
  abortSignal?: AbortSignal,
): Promise<ImageInspectInfo> {
  const log = await engine.docker.pull(name, { abortSignal }).then(text, getErrorMessage);
  abortSignal?.throwIfAborted();
  const image = await inspectImage(engine, name);
  if (image) return image;
  assertDiskNotFull(log);
  throw createSandboxError(
    `The image ${name} is not on this machine and could not be pulled (${log.trim().split("\n").at(-1) ?? ""}). ` +
      "Pull or build the image in an earlier step, or pin a local image with `loopwright pin --image`.",
  );
}

/** The engine reports the failure of a pull or a load inside `progressLog`, as a JSON string. */
function assertDiskNotFull(progressLog: string): void {
  const diskFullLine = findDiskFullLine(progressLog.replaceAll('"', "\n"));
  if (diskFullLine) throw createDiskFullError(`Docker: ${diskFullLine}`);
}
