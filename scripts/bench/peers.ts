import { join } from "node:path";
import { createTempDirectory } from "../../test/helpers/temp-directory.ts";
import { execFileAsync } from "./baselines.ts";
import { PEER_PRODUCTS, type PeerProduct } from "./peer-setups.ts";
import { measureDurationMs } from "./timing.ts";

export interface Peer {
  /** Includes the pinned version. */
  name: string;
  /** Installs from an empty npm cache into a fresh temp directory, as the peer's action does in every job. */
  install(): Promise<PeerInstallation>;
}

export interface PeerInstallation extends Disposable {
  milliseconds: number;
  /** One entry for each mode. `run` times the standard task from process start to exit. */
  runs: { name: string; run(): Promise<Measurement> }[];
}

interface Measurement {
  milliseconds: number;
  requestBytes: number;
}

const PEER_TASK_SCRIPT = join(import.meta.dirname, "peer-task.ts");

async function runOffline(executable: string, args: string[]) {
  const { stdout } = await execFileAsync("unshare", [
    "--net",
    process.execPath,
    PEER_TASK_SCRIPT,
    executable,
    ...args,
  ]);
  return JSON.parse(stdout) as Measurement;
}

async function installPeer(product: PeerProduct, name: string): Promise<PeerInstallation> {
  using stack = new DisposableStack();
  const prefix = stack.use(createTempDirectory()).path;
  using cache = createTempDirectory();
  const flags = ["--global", "--prefix", prefix, "--cache", cache.path, "--no-audit", "--no-update-notifier"];
  const milliseconds = await measureDurationMs(() =>
    execFileAsync("npm", ["install", ...flags, `${product.package}@${product.version}`], { cwd: prefix }),
  );
  const runs = product.modes.map(({ label, args }) => ({
    name: label ? `${name} ${label}` : name,
    run: () => runOffline(join(prefix, "bin", product.bin), args),
  }));
  const resources = stack.move();
  return { milliseconds, runs, [Symbol.dispose]: () => resources.dispose() };
}

export const PEERS: Peer[] = PEER_PRODUCTS.map((product) => {
  const name = `${product.title} ${product.version}`;
  return { name, install: () => installPeer(product, name) };
});
