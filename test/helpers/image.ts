import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { computeSha256 } from "../../src/util/hash.ts";
import { connectToDocker } from "../../src/sandbox/docker.ts";
import { DOCKER_SOCKET, PLATFORM } from "./plan.ts";
import { createTempDirectory, writeFiles } from "./temp-directory.ts";

/** Copies a few of the host's programs and their libraries. It omits bash, as small images do. */
const HOST_PROGRAMS = `
  mkdir -p bin tmp etc
  for name in sh base64 cat head tail wc mkdir realpath readlink dirname timeout rm mv ls id uname; do
    program=$(which $name); cp -L $program bin/$name
    for library in $(ldd $program | grep -o '/[^ ]*'); do cp -L --parents $library .; done
  done`;

/** Builds an image without a registry. The shell script `fill` writes its files to the working directory. */
export async function buildImage({ fill = HOST_PROGRAMS, platform = PLATFORM as string } = {}) {
  using directory = createTempDirectory({ "root/made-for": "a test" });
  execFileSync("sh", ["-ec", `cd root\n${fill}\nchmod -R a+rX .; tar -cf ../layer.tar .`], {
    cwd: directory.path,
    stdio: "pipe",
  });
  const [os, architecture] = platform.split("/");
  const rootfs = {
    type: "layers",
    diff_ids: [`sha256:${computeSha256(readFileSync(join(directory.path, "layer.tar")))}`],
  };
  const config = { Env: ["PATH=/bin", `IMAGE=${randomUUID()}`], Entrypoint: ["/never-run"], User: "root" };
  const reference = `loopwright-test:${randomUUID()}`;
  writeFiles(directory.path, {
    "config.json": JSON.stringify({ os, architecture, config, rootfs }),
    "manifest.json": JSON.stringify([
      { Config: "config.json", RepoTags: [reference], Layers: ["layer.tar"] },
    ]),
  });

  const { docker } = await connectToDocker(DOCKER_SOCKET);
  const archive = execFileSync("tar", ["-cf-", "manifest.json", "config.json", "layer.tar"], {
    cwd: directory.path,
    maxBuffer: Infinity,
  });
  await text(await docker.loadImage(Readable.from([archive])));
  const image = docker.getImage(reference);
  return {
    reference,
    digest: (await image.inspect()).Id,
    [Symbol.asyncDispose]: () => image.remove({ force: true }),
  };
}
