import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { computeSourceDigest, SOURCE_DIGEST_PATH } from "../../scripts/source-digest.ts";
import { DOCKER_SOCKET } from "./plan.ts";
import { createTempDirectory } from "./temp-directory.ts";

export const PROJECT_ROOT = join(import.meta.dirname, "../..");

/** Under vitest, all tests share one installation, which also contains Node's compile cache. */
const SHARED_INSTALLATION = process.env.LOOPWRIGHT_TEST_INSTALLATION;

export function assertBundleIsCurrent() {
  if (readFileSync(SOURCE_DIGEST_PATH, "utf8") !== computeSourceDigest())
    throw new Error("dist/ was built from other source files. Run `npm run bundle`.");
}

/** Copies the built package to a world-readable directory from which no `node_modules` resolves. */
export function installPackage() {
  if (SHARED_INSTALLATION) return { path: SHARED_INSTALLATION, [Symbol.dispose]: () => undefined };
  const directory = createTempDirectory();
  for (const name of ["action.yml", "dist"])
    cpSync(join(PROJECT_ROOT, name), join(directory.path, name), { recursive: true });
  chmodSync(directory.path, 0o755);
  return directory;
}

const MODULE_LOAD_HOOK = `
  import { registerHooks } from "node:module";
  registerHooks({ load(url, context, next) {
    const loaded = next(url, context);
    for (const [name, mark] of [["Docker", "/containers/create"], ["agent", "agent_start"]])
      if (String(loaded.source).includes(mark)) console.error("Loaded:", name);
    return loaded;
  } });`;

/** Environment variables that make a process log to stderr when it loads the Docker or agent code. */
export const LOG_MODULE_LOADS_ENV = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(MODULE_LOAD_HOOK)}`,
};

export interface LaunchOptions extends Pick<SpawnOptions, "cwd" | "env"> {
  /** Runs as another user, a member of the group that may use Docker. Requires root. */
  uid?: number;
  /** The Node executable. The default is this process's. */
  node?: string;
  onOutput?: (text: string) => void;
}

/** Starts Node on `args`. Disposal sends SIGTERM and waits for the exit. */
export function launchNode(
  args: string[],
  { uid, node = process.execPath, onOutput, ...options }: LaunchOptions,
) {
  // The uid and gid change after Node starts, since the other user may be unable to access its executable.
  const buildSetUserScript = (id: number) =>
    `process.setgroups([${statSync(DOCKER_SOCKET).gid}]);process.setgid(${id});process.setuid(${id})`;
  const preload = uid ? ["--import", `data:text/javascript,${buildSetUserScript(uid)}`] : [];
  const startedAt = performance.now();
  const child = spawn(node, [...preload, ...args], {
    ...options,
    env: {
      NODE_COMPILE_CACHE: SHARED_INSTALLATION && join(SHARED_INSTALLATION, "cache"),
      ...(options.env ?? process.env),
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  let nextOutput = Promise.withResolvers<object>();
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
      onOutput?.(text);
      nextOutput.resolve({});
      nextOutput = Promise.withResolvers();
    });
  }
  const ended = once(child, "close").then(([exitCode]) => ({
    exitCode: exitCode as number | null,
    ...output,
  }));
  return {
    ended,
    startedAt,
    pid: child.pid,
    kill: (signal: NodeJS.Signals) => child.kill(signal),
    /** Returns the match once stdout or stderr matches `pattern`. Throws if the process exits first. */
    async waitForOutput(pattern: RegExp) {
      for (;;) {
        const match = pattern.exec(output.stdout + output.stderr);
        if (match) return match;
        const next = await Promise.race([nextOutput.promise, ended]);
        if ("exitCode" in next)
          throw new Error(`The process exited without printing ${pattern}:\n${next.stdout}${next.stderr}`);
      }
    },
    async [Symbol.asyncDispose]() {
      child.kill("SIGTERM");
      await ended;
    },
  };
}

/** Starts `loopwright serve` on a free port, and waits until it listens. */
export async function startEndpoint(packagePath: string, env: Record<string, string>, ...flags: string[]) {
  const server = launchNode([join(packagePath, "dist/cli.js"), "serve", "--port", "0", ...flags], { env });
  const [, url] = await server.waitForOutput(/Listening on (\S+)/);
  return { ...server, url };
}
