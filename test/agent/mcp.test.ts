import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import type { McpServer, ToolName } from "../../src/core/role.ts";
import { call, done } from "../helpers/model.ts";
import { openShell } from "../helpers/sandbox.ts";
import {
  startAgentFixture,
  matchHaltedOutcome,
  MODEL_API_KEY,
  getToolResult,
  parseToolResults,
  runShell,
} from "./fixture.ts";

const TOKEN = "mcp-token-91c4e07a";
const tools: ToolName[] = ["mcp__workspace__read_file", "codemode"];
const createReadFileCall = (path: string) => call("mcp__workspace__read_file", { path });

type ToolCallHandler = (response: ServerResponse, reply: (result: object) => void) => void;
const replyWithText =
  (text: string): ToolCallHandler =>
  (_, reply) =>
    reply({ content: [{ type: "text", text }] });

async function startMcpServer(handleToolCall: ToolCallHandler, host = "127.0.0.1", port = 0) {
  const requests: { headers: IncomingHttpHeaders; params: object }[] = [];
  const server = createServer(async (request, response) => {
    const { id, method, params } = (await json(request)) as { id?: number; method: string; params: object };
    requests.push({ headers: request.headers, params });
    const reply = (result: object) => {
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    };
    const serverInfo = { name: "workspace", version: "1" };
    if (method === "initialize")
      reply({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo });
    else if (id === undefined) response.writeHead(202).end();
    else handleToolCall(response, reply);
  });
  await once(server.listen(port, host), "listening");
  const boundPort = (server.address() as AddressInfo).port;
  return {
    port: boundPort,
    endpoint: `http://${host}:${boundPort}/mcp`,
    requests,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}

async function callRemoteTool(endpoint: string, overrides: object = {}, turn = createReadFileCall("a.txt")) {
  const mcp: McpServer = {
    transport: "http",
    endpoint,
    approvedAddresses: ["127.0.0.1"],
    credentialRef: "mcp-token",
    idleTimeoutMs: 10_000,
    absoluteTimeoutMs: 30_000,
    ...overrides,
  };
  await using run = await startAgentFixture([turn, done()], { role: { tools, mcp } });
  run.vault.bindCredential("mcp-token", "mcp", TOKEN);
  const outcome = await run.runStep();
  return { outcome, result: run.requests[1] && parseToolResults(run.requests[1])[0] };
}

it("reads files of the repository, and no others, through the local helper", async () => {
  await using container = await openShell({ "-a b.txt": "content\n", "image.png": Buffer.from([0]) });
  const { shell } = container;
  await runShell(shell, "echo outside >/tmp/outside; ln -s /tmp/outside link; seq 300000 >large");
  const mcp: McpServer = { transport: "local", idleTimeoutMs: 10_000, absoluteTimeoutMs: 30_000 };
  const runTool = (path: string) => getToolResult(createReadFileCall(path), { shell, role: { tools, mcp } });

  expect(await runTool("-a b.txt")).toBe("content\n");
  expect(await runTool("missing")).toContain("is not a file");
  expect(await runTool("image.png")).toContain("binary");
  expect(await runTool("large")).toContain("over 1 MiB");
  for (const path of ["link", "/tmp/outside", "../../tmp/outside"]) {
    expect(await runTool(path)).toContain("outside the workspace");
  }
});

describe("a remote server", () => {
  it("gets its own token, which is redacted from the result", async () => {
    await using server = await startMcpServer(replyWithText(`content ${TOKEN}`));
    expect((await callRemoteTool(server.endpoint)).result).toBe("content [redacted]");
    expect(server.requests.at(-1)).toMatchObject({
      headers: { authorization: `Bearer ${TOKEN}` },
      params: { name: "read_file", arguments: { path: "a.txt" } },
    });
    expect(JSON.stringify(server.requests)).not.toContain(MODEL_API_KEY);
  });

  it("is reached at its approved address, whatever its name resolves to", async () => {
    await using resolved = await startMcpServer(replyWithText("resolved"));
    await using approved = await startMcpServer(replyWithText("approved"), "127.0.0.2", resolved.port);
    const overrides = { approvedAddresses: ["127.0.0.2"] };
    expect((await callRemoteTool(`http://localhost:${approved.port}/mcp`, overrides)).result).toBe(
      "approved",
    );
    expect((await callRemoteTool(resolved.endpoint, overrides)).outcome).toMatchObject(
      matchHaltedOutcome("CONFIG_REFERENCE", "approvedAddresses"),
    );
    expect(resolved.requests).toEqual([]);
  });

  it("cannot redirect", async () => {
    await using redirectTarget = await startMcpServer(replyWithText("elsewhere"));
    await using server = await startMcpServer((response) =>
      response.writeHead(307, { location: redirectTarget.endpoint }).end(),
    );
    expect((await callRemoteTool(server.endpoint)).result).toContain("redirect");
    expect(redirectTarget.requests).toEqual([]);
  });

  it.each([
    createReadFileCall("a.txt"),
    call("codemode", { code: `try { await tools.mcp__workspace__read_file({path: "a"}) } catch {}` }),
  ])("halts the step with a 401", async (turn) => {
    await using server = await startMcpServer((response) => response.writeHead(401).end());
    const { outcome } = await callRemoteTool(server.endpoint, {}, turn);
    expect(outcome).toMatchObject(
      matchHaltedOutcome("MCP_AUTHENTICATION_REQUIRED", 'credential "mcp-token"'),
    );
  });

  it("times out when it is idle", async () => {
    await using server = await startMcpServer(() => {});
    expect((await callRemoteTool(server.endpoint, { idleTimeoutMs: 500 })).result).toContain("Timeout");
  });

  it("times out when it streams without finishing", async () => {
    await using server = await startMcpServer((response) => {
      response.writeHead(200, { "content-type": "application/json" });
      const interval = setInterval(() => response.write(" "), 50);
      response.on("close", () => clearInterval(interval));
    });
    expect((await callRemoteTool(server.endpoint, { absoluteTimeoutMs: 1000 })).result).toContain(
      "no answer within 1 second",
    );
  });

  it("has its errors and oversized replies returned as tool errors", async () => {
    const failure = { isError: true, content: [{ type: "text", text: "No such file" }] };
    await using failing = await startMcpServer((_, reply) => reply(failure));
    expect((await callRemoteTool(failing.endpoint)).result).toContain("could not read a.txt: No such file");
    await using large = await startMcpServer(replyWithText("x".repeat(2_000_000)));
    expect((await callRemoteTool(large.endpoint)).result).toMatch(/could not read.*1048576 bytes/);
  });
});
