import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import { toCanonicalJson, computeSha256 } from "../util/hash.ts";
import type { Platform } from "../core/runtime.ts";

/** An image with only symlinks into `/usr`, where the host's toolchain is mounted. */
export interface DefaultImage {
  /** The value that a registry's `imageDigest` pins. */
  digest: string;
  tag: string;
  layerDigest: string;
  /** A tar archive for `docker load`. */
  archive: Buffer;
}

type TarEntry = [header: Parameters<ReturnType<typeof pack>["entry"]>[0], content?: Buffer | string];

export async function buildDefaultImage(platform: Platform): Promise<DefaultImage> {
  const layer = await createTarArchive([
    ...["etc", "usr"].map((name): TarEntry => [{ name, type: "directory", mode: 0o755 }]),
    [{ name: "tmp", type: "directory", mode: 0o1777 }],
    ...["bin", "lib", "lib64", "sbin"].map((name): TarEntry => [
      { name, type: "symlink", linkname: `usr/${name}` },
    ]),
  ]);
  const layerDigest = `sha256:${computeSha256(layer)}`;
  const [os, architecture] = platform.split("/");
  const config = toCanonicalJson({
    os,
    architecture,
    config: {},
    rootfs: { type: "layers", diff_ids: [layerDigest] },
  });
  const configHash = computeSha256(config);
  const tag = `loopwright-default:${configHash.slice(0, 16)}`;
  const archive = await createTarArchive([
    [{ name: "layer.tar" }, layer],
    [{ name: "config.json" }, config],
    [
      { name: "manifest.json" },
      JSON.stringify([{ Config: "config.json", RepoTags: [tag], Layers: ["layer.tar"] }]),
    ],
  ]);
  return { digest: `sha256:${configHash}`, tag, layerDigest, archive };
}

function createTarArchive(entries: TarEntry[]): Promise<Buffer> {
  const archive = pack();
  for (const [header, content] of entries) archive.entry({ ...header, mtime: new Date(0) }, content ?? "");
  archive.finalize();
  return buffer(archive);
}
