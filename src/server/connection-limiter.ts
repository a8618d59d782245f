import type { Socket } from "node:net";
import { findSlowestTransfer, type Transfer } from "./transfer-rate.ts";

/**
 * `anonymous`: no request headers yet, or headers that match no key.
 * `verifying`: the headers claim a signature, which can be verified only at the end of the body.
 */
export type ConnectionState = "anonymous" | "verifying" | "authenticated";

interface Connection extends Transfer {
  socket: Socket;
}

/** Bounds the number of open connections by evicting unauthenticated ones. */
export class ConnectionLimiter {
  readonly #maxConnections: number;
  readonly #pools: Record<ConnectionState, Map<Socket, Connection>> = {
    anonymous: new Map(),
    verifying: new Map(),
    authenticated: new Map(),
  };

  constructor(maxConnections: number) {
    this.#maxConnections = maxConnections;
  }

  /**
   * Registers `socket`. Returns the socket that the caller must destroy to stay within `maxConnections`, if any.
   * That is `socket` itself only if every other connection is authenticated.
   */
  admitSocket(socket: Socket): Socket | null {
    const { anonymous, verifying, authenticated } = this.#pools;
    let evictedSocket: Socket | null = null;
    if (anonymous.size + verifying.size + authenticated.size >= this.#maxConnections) {
      // Evicting from the larger pool keeps idle sockets from displacing uploads, and forged uploads from
      // displacing a socket whose headers are still in transit.
      const pool = verifying.size > anonymous.size ? verifying : anonymous;
      const slowest = findSlowestTransfer(pool.values());
      if (!slowest) return socket;
      evictedSocket = slowest.socket;
      pool.delete(evictedSocket);
    }
    anonymous.set(socket, {
      socket,
      startedAtMs: performance.now(),
      get receivedBytes(): number {
        return socket.bytesRead;
      },
    });
    socket.once("close", () => this.#removeSocket(socket));
    return evictedSocket;
  }

  /** Has no effect on a socket that is closed or evicted. */
  setState(socket: Socket, state: ConnectionState): void {
    const connection = this.#removeSocket(socket);
    if (connection) this.#pools[state].set(socket, connection);
  }

  #removeSocket(socket: Socket): Connection | null {
    for (const pool of Object.values(this.#pools)) {
      const connection = pool.get(socket);
      if (!connection) continue;
      pool.delete(socket);
      return connection;
    }
    return null;
  }
}
