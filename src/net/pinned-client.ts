import { BlockList, isIP, type LookupFunction } from "node:net";
import { Agent } from "undici";
import { DiagnosticError } from "../core/diagnostic.ts";
import { createFetch } from "./client.ts";

export interface PinnedEndpoint {
  endpoint: string;
  approvedAddresses: string[];
  idleTimeoutMs: number;
}

export interface PinnedClient extends AsyncDisposable {
  fetch: typeof fetch;
}

/**
 * Creates a client that connects only to `pin.approvedAddresses`, without DNS, a proxy or redirects. TLS still
 * verifies the endpoint's hostname. `signal` aborts all its requests.
 */
export function createPinnedClient(pin: PinnedEndpoint, signal: AbortSignal): PinnedClient {
  assertLiteralIsApproved(pin);
  const addresses = pin.approvedAddresses.map((address) => ({ address, family: isIP(address) }));
  // With `autoSelectFamily`, Node requests all the addresses and tries them in order.
  const lookup: LookupFunction = (_name, _options, callback) => process.nextTick(callback, null, addresses);
  const agent = new Agent({
    connect: { lookup, autoSelectFamily: true, timeout: pin.idleTimeoutMs },
    headersTimeout: pin.idleTimeoutMs,
    bodyTimeout: pin.idleTimeoutMs,
  });
  const send = createFetch(agent);
  return {
    fetch: (url, init) =>
      send(url, { ...init, redirect: "error", signal: AbortSignal.any([signal, init?.signal ?? signal]) }),
    [Symbol.asyncDispose]: () => agent.destroy(),
  };
}

/** An IP literal in `endpoint` is never passed to `lookup`, so it would bypass the pin. */
function assertLiteralIsApproved({ endpoint, approvedAddresses }: PinnedEndpoint): void {
  const host = new URL(endpoint).hostname.replace(/^\[|\]$/g, "");
  const getAddressFamily = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const approved = new BlockList();
  for (const address of approvedAddresses) approved.addAddress(address, getAddressFamily(address));
  if (isIP(host) === 0 || approved.check(host, getAddressFamily(host))) return;
  throw new DiagnosticError(
    "CONFIG_REFERENCE",
    `The address of ${endpoint} is not approved. Add it to approvedAddresses.`,
  );
}
