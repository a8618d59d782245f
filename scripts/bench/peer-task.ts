// Runs one peer on the standard task and prints the result as JSON. It is started inside the peer's
// network namespace, because the scripted model must listen on that namespace's loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { say, startScriptedModel, type ScriptedTurn } from "../../test/helpers/model.ts";
import { createRepository } from "../../test/helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../../test/helpers/temp-directory.ts";
import { ANSWER_PATH, PEER_PRODUCTS } from "./peer-setups.ts";

const TIMEOUT_MS = 60_000;

async function runTask(executable: string, args: string[]) {
  const product = PEER_PRODUCTS.find(({ bin }) => bin === basename(executable));
  if (!product) throw new Error(`"${executable}" is not the executable of any entry in PEER_PRODUCTS.`);

  execFileSync("ip", ["link", "set", "lo", "up"]);
  using checkout = createRepository({ [ANSWER_PATH]: "0\n" });
  using tempDirectory = createTempDirectory();
  // Codex will not set up its tools in a HOME under the temporary directory.
  using home = mkdtempDisposableSync(join(homedir(), ".loopwright-bench-"));
  const turns: ScriptedTurn[] = [];
  await using model = await startScriptedModel(turns);
  const setup = product.createSetup(model.url, checkout.path);
  turns.push(setup.read, setup.edit, say("Done."));
  writeFiles(home.path, setup.home ?? {});

  const start = performance.now();
  const peer = spawn(executable, [...args, `Make ${ANSWER_PATH} hold 42.`], {
    cwd: checkout.path,
    env: { PATH: process.env.PATH, HOME: home.path, TMPDIR: tempDirectory.path, ...setup.env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: TIMEOUT_MS,
  });
  const output = Promise.all([text(peer.stdout), text(peer.stderr)]);
  await once(peer, "exit");
  const milliseconds = performance.now() - start;

  const { requests } = model;
  const failures = [
    peer.exitCode !== 0 && `exited with ${peer.exitCode ?? peer.signalCode}`,
    requests.length !== turns.length && `made ${requests.length} requests for ${turns.length} turns`,
    !requests[1]?.text.includes(setup.readResult) && `did not read ${ANSWER_PATH}`,
    readFileSync(join(checkout.path, ANSWER_PATH), "utf8") !== "42\n" && `did not write 42 to ${ANSWER_PATH}`,
  ].filter(Boolean);
  if (failures.length > 0)
    throw new Error(`${product.title} ${failures.join(", ")}.\n${(await output).join("")}`);
  return { milliseconds, requestBytes: requests.reduce((sum, { body }) => sum + body.length, 0) };
}

const [executable = "", ...args] = process.argv.slice(2);
console.log(JSON.stringify(await runTask(executable, args)));
