import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { afterAll, expect, it } from "vitest";
import { MIB } from "../../src/core/limits.ts";
import type { Receipt } from "../../src/publish/protocol/messages.ts";
import {
  buildEndpointConfig,
  computeHmac,
  buildRunOverrides,
  TEST_SIGNING_SECRET,
  postSignedRequest,
  startPublishFixture,
} from "../publish/fixture.ts";
import { installPackage, startEndpoint } from "../helpers/dist.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

/** `small` and `largest` run the default limits, for the figures in docs/performance.md. */
const LOADS = {
  quick: {
    largeCount: 50,
    fileMiB: [8],
    limits: { requestMiB: 12, activeMiB: 12, queue: 16, queueSeconds: 2 },
    maxMiB: 600,
  },
  small: { largeCount: 0, fileMiB: [], limits: {}, maxMiB: 400 },
  largest: { largeCount: 40, fileMiB: [32, 31], limits: {}, maxMiB: 1536 },
};
const load = LOADS[(process.env.LOOPWRIGHT_LOAD ?? "quick") as keyof typeof LOADS];

const loopwright = installPackage();
afterAll(() => loopwright[Symbol.dispose]());

function readPeakMiB(pid: number | undefined) {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024);
}

/** Posts a body in parts, so that many requests can share their large one. */
async function postParts(url: string, parts: (string | Buffer)[], signature: string) {
  const upload = request(url, { method: "POST", headers: { "x-loopwright-signature": signature } });
  Readable.from(parts).pipe(upload);
  const [response] = await once(upload, "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

it("gives 50 duplicates of a request, over two replicas, one pull request and one outcome", async () => {
  await using fixture = await startPublishFixture({ asApp: true });
  const startReplica = () => startEndpoint(loopwright.path, fixture.env as Record<string, string>);
  const started = await Promise.all([startReplica(), startReplica()]);
  await using firstReplica = started[0];
  await using secondReplica = started[1];
  // Neither replica proceeds until both have found that there is no pull request yet.
  const barrier = Promise.withResolvers<void>();
  let arrivalCount = 0;
  fixture.github.injectFault({
    on: /^POST .*\/git\/refs/,
    times: 2,
    before: () => (++arrivalCount === 2 ? barrier.resolve() : barrier.promise),
  });
  const body = fixture.buildRequestBody();

  const receipts = await Promise.all(
    Array.from({ length: 50 }, (_, index) =>
      postSignedRequest((index % 2 ? firstReplica : secondReplica).url, body),
    ),
  );

  expect(fixture.github.pullRequests).toHaveLength(1);
  expect(receipts[0]).toMatchObject({
    outcome: "succeeded",
    externalUrl: fixture.github.pullRequests[0].url,
  });
  expect(receipts).toEqual(Array(50).fill(receipts[0]));
  expect(fixture.github.getPublishedCommit().tree).toBe(JSON.parse(body).candidate.tree);
});

it("publishes or refuses each of 200 different requests at once, in bounded memory", async () => {
  await using fixture = await startPublishFixture({ asApp: true });
  const key = {
    name: "app",
    secrets: [{ env: "LOOPWRIGHT_PUBLICATION_SIGNING_SECRET" }],
    repositories: ["acme/app"],
  };
  using config = createTempDirectory({ "endpoint.json": buildEndpointConfig([key], load.limits) });
  const flags = ["--config", join(config.path, "endpoint.json")];
  await using endpoint = await startEndpoint(
    loopwright.path,
    fixture.env as Record<string, string>,
    ...flags,
  );
  const idle = readPeakMiB(endpoint.pid);

  const small = fixture.stageChanges({ "a.txt": "new\n" });
  const big = fixture.stageChanges(
    Object.fromEntries(load.fileMiB.map((size, index) => [`${index}.bin`, randomBytes(size * MIB)])),
  );
  const shared = Buffer.from(JSON.stringify(big.changes));
  const bodies = Array.from({ length: 200 }, (_, index) => {
    if (index % 4 > 0 || index / 4 >= load.largeCount)
      return [fixture.buildRequestBody(buildRunOverrides(`run-${index}`), small)];
    const [before, after] = fixture
      .buildRequestBody(buildRunOverrides(`run-${index}`), { ...big, changes: [] })
      .split("[]");
    return [before, shared, after];
  });
  const signatures = bodies.map((parts) => {
    const signer = createHmac("sha256", TEST_SIGNING_SECRET);
    for (const part of parts) signer.update(part);
    return signer.digest("hex");
  });

  const forged = Array.from({ length: load.largeCount / 2 }, () =>
    postParts(endpoint.url, [shared], computeHmac("")),
  );
  const responses = await Promise.all(
    bodies.map((parts, index) => postParts(endpoint.url, parts, signatures[index])),
  );

  for (const { status } of await Promise.all(forged)) expect(status).toBe(401);
  for (const { headers, body } of responses)
    expect(headers["x-loopwright-signature"], body).toBe(computeHmac(body));
  const receipts = responses.map(({ body }) => JSON.parse(body) as Receipt);
  expect(receipts.map(({ runId }) => runId)).toEqual(bodies.map((_, index) => `run-${index}`));
  const { succeeded = [], not_executed = [] } = Object.groupBy(receipts, ({ outcome }) => outcome);
  expect(succeeded.length + not_executed.length).toBe(200);
  expect(succeeded.length).toBeGreaterThan(0);
  for (const { reason } of not_executed) expect(reason).toMatch(/is busy|too many large/);
  expect(fixture.github.pullRequests.map(({ head, url }) => [head, url]).sort()).toEqual(
    succeeded.map(({ runId, externalUrl }) => [buildRunOverrides(runId).headBranch, externalUrl]).sort(),
  );

  const peak = readPeakMiB(endpoint.pid);
  const large = succeeded.filter(({ runId }) => bodies[Number(runId.slice("run-".length))].length > 1).length;
  const sentMiB = Math.round((1.5 * load.largeCount * shared.length) / MIB);
  if (process.env.LOOPWRIGHT_LOAD) console.log({ sentMiB, published: succeeded.length, large, idle, peak });
  expect(peak).toBeLessThan(load.maxMiB);

  endpoint.kill("SIGTERM");
  const { exitCode, stderr } = await endpoint.ended;
  expect(exitCode).toBe(0);
  const events = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  expect(events).toEqual([...Array(200 + forged.length).fill("request"), "stopping", "stopped"]);
}, 180_000);
