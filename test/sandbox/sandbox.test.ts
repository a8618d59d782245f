import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import type { Shell } from "../../src/sandbox/shell.ts";
import { buildImage } from "../helpers/image.ts";
import { DOCKER_SOCKET, PLATFORM } from "../helpers/plan.ts";
import { createRepository } from "../helpers/repository.ts";
import { openShell, openContainerRunner } from "../helpers/sandbox.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

const { signal } = new AbortController();
const OTHER_PLATFORM = PLATFORM === "linux/amd64" ? "linux/arm64" : "linux/amd64";

async function runForOutput(shell: Shell, script: string) {
  return (await shell.run(script, { timeoutMs: 30_000, signal })).output.toString();
}

describe("a container", () => {
  it("has no privilege, no network and no writable path except /tmp, HOME and the work tree", async () => {
    await using sandbox = await openShell({ a: "1" });
    const runScript = (script: string) => runForOutput(sandbox.shell, script);
    expect(await runScript("id -un; [ $(id -u) != 0 ] && [ $(id -g) != 0 ] && echo unprivileged")).toBe(
      "sandbox\nunprivileged\n",
    );
    expect(await runScript("grep -E '^(CapBnd|NoNewPrivs)' /proc/self/status")).toMatch(
      /CapBnd:\s+0+\nNoNewPrivs:\s+1/,
    );
    expect(await runScript("cat /sys/class/net/*/operstate | grep -c up; tail -n +2 /proc/net/route")).toBe(
      "0\n",
    );
    expect(await runScript("for d in / /usr /etc /tmp ~ .; do touch $d/x 2>/dev/null && echo $d; done")).toBe(
      "/tmp\n/sandbox/home\n.\n",
    );
    expect(
      await runScript(
        "cd /sys/fs/cgroup; cat pids.max pids/pids.max memory.max memory/memory.limit_in_bytes 2>/dev/null",
      ),
    ).toBe("2048\n6442450944\n");
    expect(await runScript("find / -xdev -type s; ls /etc/shadow /run /var 2>/dev/null")).toBe("");
  });

  it("inherits none of the host's environment variables, and runs the host's tools", async () => {
    using repository = createRepository({ a: "1" });
    await using fixture = await openContainerRunner(
      repository.path,
      {},
      { ...process.env, API_KEY: "host-only", PATH: "/private/bin:/usr/games" },
    );
    const { output } = await fixture.runAgentScript(
      "cat /proc/1/environ; env; getent hosts localhost; cp /bin/true /tmp/t && /tmp/t && git log --format=%s",
    );
    expect(output).not.toMatch(/host-only|private\/bin|DOCKER_HOST/);
    expect(output).toMatch(/CI=true[^]*localhost[^]*Start\n$/);
    expect(output).toContain(":/usr/games:");
  });

  it("reads the operator's mounts, but not a home directory inside one", async () => {
    using tools = createTempDirectory({ "bin/greet": "#!/bin/sh\necho hello", "home/.netrc": "password" });
    chmodSync(tools.path, 0o755);
    using repository = createRepository({ a: "1" });
    const env = { PATH: `${tools.path}/bin:/usr/bin`, HOME: `${tools.path}/home` };
    await using fixture = await openContainerRunner(repository.path, { mounts: [tools.path] }, env);
    expect(
      (
        await fixture.runAgentScript(
          `greet; ls -A ${env.HOME}; touch ${tools.path}/x 2>/dev/null || echo read-only`,
        )
      ).output,
    ).toBe("hello\nread-only\n");
  });
});

describe("the shell", () => {
  it("passes bytes and exit codes through, and survives an invalid script", async () => {
    await using sandbox = await openShell({ a: "1" });
    const run = (script: string) => sandbox.shell.run(script, { timeoutMs: 30_000, signal });
    expect(await run("printf '\\377\\0'; cat; exit 3")).toEqual({
      exitCode: 3,
      output: Buffer.from([255, 0]),
    });
    expect((await run("if ' (")).exitCode).not.toBe(0);
    await run("kill -9 -1; kill -9 1");
    expect((await run("head -c 5000000 /dev/zero")).output.length).toBe(5_000_000);
  });

  it.each([
    ["hangs", "trap '' TERM; sleep 1000", 500],
    ["exceeds the output limit", "yes", 60_000],
  ])("restarts with its files when a script %s", async (_, script, timeoutMs) => {
    await using sandbox = await openShell({ a: "1" });
    expect(
      (await sandbox.shell.run(`echo kept > b; rm a; ${script}`, { timeoutMs, signal })).exitCode,
    ).toBeNull();
    expect(await runForOutput(sandbox.shell, "ls; cat b")).toBe("b\nkept\n");
  });
});

describe("a pinned image", () => {
  it("runs with its own tools and none of the host's, and never as its own user", async () => {
    await using image = await buildImage();
    await using sandbox = await openShell({ a: "1" }, { image });
    expect(await runForOutput(sandbox.shell, "cat /made-for a; command -v git; id -un")).toBe(
      "a test1sandbox\n",
    );
  });

  it("is rejected if it is for another platform", async () => {
    await using image = await buildImage();
    await expect(openShell({ a: "1" }, { image, platform: OTHER_PLATFORM })).rejects.toThrow(
      `is for ${PLATFORM}, but`,
    );
  });

  it("is requested by digest only, regardless of its tag", async () => {
    const requestedUrls: string[] = [];
    await using registry = createServer((request, response) => {
      requestedUrls.push(request.url ?? "");
      response.writeHead(request.url === "/v2/" ? 200 : 404).end();
    });
    await once(registry.listen(0, "127.0.0.1"), "listening");
    const image = {
      reference: `127.0.0.1:${(registry.address() as AddressInfo).port}/tools:1`,
      digest: `sha256:${"a".repeat(64)}`,
    };
    await expect(openShell({ a: "1" }, { image })).rejects.toThrow(
      /is not on this machine and could not be pulled/,
    );
    expect(requestedUrls).toContain(`/v2/tools/manifests/${image.digest}`);
    expect(requestedUrls).not.toContain("/v2/tools/manifests/1");
  });
});

it("rejects the default image on an engine of another platform", async () => {
  await expect(openShell({ a: "1" }, { platform: OTHER_PLATFORM })).rejects.toThrow(
    /but the engine at .* Use a linux/,
  );
});

it("rejects a mount that would give a container the engine's socket", async () => {
  await expect(openShell({ a: "1" }, { mounts: [dirname(DOCKER_SOCKET)] })).rejects.toThrow(
    /contains the engine's socket/,
  );
});
