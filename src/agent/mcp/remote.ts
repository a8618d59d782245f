import { McpAuthRequiredError, McpClient, StreamableHttpTransport } from "@earendil-works/pi-mcp";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { McpServer } from "../../core/role.ts";
import { pluralize } from "../../util/text.ts";
import { getRootCauseMessage } from "../../net/root-cause.ts";
import { createPinnedClient } from "../../net/pinned-client.ts";
import { ToolError, type ToolContext } from "../tools/tool.ts";

type RemoteServer = Extract<McpServer, { transport: "http" }>;

/** Calls `read_file` on a new connection, so that no state is shared between calls. */
export async function readRemoteFile(
  context: ToolContext,
  server: RemoteServer,
  path: string,
  maxBytes: number,
): Promise<string> {
  const { vault, signal } = context;
  const { endpoint, credentialRef, absoluteTimeoutMs } = server;
  vault.assertNoSecrets(path, "a request to the MCP server");
  const timeoutSignal = AbortSignal.timeout(absoluteTimeoutMs);
  await using http = createPinnedClient(server, AbortSignal.any([signal, timeoutSignal]));
  const transport = new StreamableHttpTransport({
    url: endpoint,
    fetch: http.fetch,
    headers:
      credentialRef === null ? {} : { authorization: `Bearer ${vault.getSecret(credentialRef, "mcp")}` },
    maxMessageBytes: maxBytes,
    openGetStream: false,
    reconnect: { maxRetries: 0 },
  });
  const client = new McpClient({ name: "loopwright", version: "1" });

  try {
    await client.connect(transport);
    const { content, isError } = await client.callTool("read_file", { path });
    const text = content
      .map((item) => (item.type === "text" ? item.text : `[${item.type} left out]`))
      .join("\n");
    if (isError) throw new Error(text);
    return text;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof McpAuthRequiredError) throw createAuthenticationError(server);
    const cause = timeoutSignal.aborted
      ? `no answer within ${pluralize(absoluteTimeoutMs / 1000, "second")}`
      : getRootCauseMessage(error);
    context.logProgress(`the MCP server failed: ${cause}`);
    throw new ToolError(
      `The workspace server could not read ${path}: ${cause}\nCheck the path, or continue without it.`,
    );
  } finally {
    await client.close();
  }
}

function createAuthenticationError({ endpoint, credentialRef }: RemoteServer): DiagnosticError {
  return new DiagnosticError(
    "MCP_AUTHENTICATION_REQUIRED",
    credentialRef === null
      ? `The MCP server ${endpoint} requires a credential, and the role's profile has none for it. Add one to the profile's MCP settings.`
      : `The MCP server ${endpoint} refused the credential "${credentialRef}". Set that credential to a valid token.`,
  );
}
