// A gate for `gate.v1` that denies a change whose files say "DO NOT MERGE". It needs nothing but Node:
//
//   LOOPWRIGHT_GATE_SIGNING_SECRET=... PORT=8788 node gate.mjs
//
// Its endpoint in the registry needs `sendCandidate: true`. Replace `decideVerdict` with your own rule.
import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";

const { LOOPWRIGHT_GATE_SIGNING_SECRET: secret, HOST = "127.0.0.1", PORT = "8788" } = process.env;
const MAX_REQUEST_BYTES = 100 * 1024 * 1024;
const ECHOED_KEYS =
  "storeId runId lockHash operationId dispatchId dispatchGeneration gateId checkId candidateDigest";

// A slow rule returns { status: "pending", reason: null }, and the run polls with the same request.
function decideVerdict({ candidate }) {
  if (!candidate)
    return { status: "denied", reason: "This gate reads files. Set sendCandidate: true on its endpoint." };
  const markedChange = candidate.changes.find(({ contentBase64 = "" }) =>
    Buffer.from(contentBase64, "base64").includes("DO NOT MERGE"),
  );
  if (!markedChange) return { status: "approved", reason: null };
  // A reason has at most 256 characters. The agent receives the reason, so say what to change.
  return { status: "denied", reason: `Remove "DO NOT MERGE" from ${markedChange.path}.`.slice(0, 256) };
}

function signBody(body) {
  return createHmac("sha256", secret).update(body).digest("hex");
}

async function handleRequest(request, response) {
  if (!(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES)) return response.writeHead(413).end();
  const body = Buffer.concat(await request.toArray());
  const actual = Buffer.from(request.headers["x-loopwright-signature"] ?? "");
  const expected = Buffer.from(signBody(body));
  if (actual.length !== expected.length || !timingSafeEqual(actual, expected))
    return response.writeHead(401).end();

  const gateRequest = JSON.parse(body);
  if (gateRequest.kind !== "gate_request") return response.writeHead(400).end();
  const verdict = JSON.stringify({
    version: 1,
    kind: "gate_verdict",
    ...Object.fromEntries(ECHOED_KEYS.split(" ").map((key) => [key, gateRequest[key]])),
    ...decideVerdict(gateRequest),
    expiresAtMs: String(Date.now() + 60 * 60 * 1000),
  });
  response.writeHead(200, {
    "content-type": "application/json",
    "x-loopwright-signature": signBody(verdict),
  });
  response.end(verdict);
}

if (!secret) {
  console.error("Set LOOPWRIGHT_GATE_SIGNING_SECRET to the secret that runs sign their requests with.");
  process.exit(2);
}
const server = createServer((request, response) => {
  handleRequest(request, response).catch(() => response.writeHead(400).end());
});
server.listen(Number(PORT), HOST, () => console.log(`Listening on http://${HOST}:${server.address().port}`));
