// Needs ARM64_ROOT, a tar file with a static BusyBox, and on x86-64 qemu-user-static registered with binfmt_misc:
//   mmdebstrap --variant=extract --architectures=arm64 --include=busybox-static bookworm root.tar
import { expect, it } from "vitest";
import { buildImage } from "../helpers/image.ts";
import { startManagedFixture } from "../helpers/managed-fixture.ts";
import { bash, done, edit, read, write } from "../helpers/model.ts";

it("opens a pull request, with a repair, in an arm64 image", async () => {
  const applets = "sh base64 cat head tail wc mkdir realpath readlink timeout rm ls grep uname";
  const fill = `tar -xf "$ARM64_ROOT" ./bin/busybox; for name in ${applets}; do ln -s busybox bin/$name; done`;
  await using image = await buildImage({ fill, platform: "linux/arm64" });
  await using fixture = await startManagedFixture({
    script: [
      read("src/answer"),
      edit("src/answer", "0", "41"),
      bash("uname -m; rm src/old"),
      done(),
      write("src/answer", "42\n"),
      write("src/new/file", "new"),
      done(),
    ],
    files: { "src/old": "old" },
    checks: { tests: '[ "$(uname -m)" = aarch64 ] && grep -qx 42 src/answer && [ -e ~/ready ]' },
    editConfig({ runtime }) {
      Object.assign(runtime, { image: `${image.reference}@${image.digest}`, setup: ": > ~/ready" });
      runtime.identity.profile = "linux/arm64";
    },
  });
  await using step = fixture.step();
  const { exitCode, stdout, summary } = await step.ended;

  expect(exitCode, stdout).toBe(0);
  expect(fixture.model.requests[3].text).toMatch(/Made 1 edit.*aarch64/);
  expect(summary).toMatch(/implementation repair[^]*3 files changed[^]*linux\/arm64/);
  expect(fixture.github.pullRequests).toMatchObject([
    { comments: [expect.stringContaining(fixture.github.getPublishedCommit().tree)] },
  ]);
});
