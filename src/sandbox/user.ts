import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOME } from "./restrictions.ts";
import { runHostTool } from "./host-tool.ts";

const NON_ROOT_ID = 65532;
const hostUid = process.getuid?.() ?? 0;

/** Has the host user's ids, so that the host can read and delete every file that a container writes. Never root. */
export const SANDBOX_USER = {
  name: "sandbox",
  uid: hostUid || NON_ROOT_ID,
  gid: process.getgid?.() || NON_ROOT_ID,
};

/** Recursively makes the sandbox user the owner of `directory`. Needed only if the host user is root. */
export async function chownToSandboxUser(directory: string): Promise<void> {
  if (hostUid === 0)
    await runHostTool("chown", ["-RPh", `${SANDBOX_USER.uid}:${SANDBOX_USER.gid}`, "--", directory]);
}

/** Writes passwd, group and hosts to `directory`, and returns their mounts. Many tools fail without a user or host name. */
export function writeEtcFiles(directory: string): { target: string; source: string }[] {
  const { name, uid, gid } = SANDBOX_USER;
  const files = {
    passwd: `root:x:0:0::/root:/bin/sh\n${name}:x:${uid}:${gid}::${HOME}:/bin/sh\n`,
    group: `root:x:0:\n${name}:x:${gid}:\n`,
    hosts: "127.0.0.1 localhost\n::1 localhost ip6-localhost ip6-loopback\n",
  };
  return Object.entries(files).map(([file, text]) => {
    const source = join(directory, file);
    writeFileSync(source, text);
    // Overrides the umask.
    chmodSync(source, 0o644);
    return { target: `/etc/${file}`, source };
  });
}
