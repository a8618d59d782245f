import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { getRequestError } from "./model-validation.ts";
import { STREAMS, type ScriptedReply } from "./model-streams.ts";

export interface HttpError {
  status: number;
  message: string;
  headers: Record<string, string>;
}

/** A response body that is sent as given. */
export interface RawResponse {
  body: string;
  httpStatus?: number;
  headers?: Record<string, string>;
  /** Written after `body` every few milliseconds, until the client disconnects. */
  keepAlive?: string;
}

export type ScriptedTurn = ScriptedReply | HttpError | RawResponse;

export interface RecordedModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** The body as text, to search in. */
  text: string;
}

export type ModelScript =
  ScriptedTurn[] | ((request: RecordedModelRequest, index: number) => ScriptedTurn | Promise<ScriptedTurn>);

export const say = (text: string): ScriptedReply => ({ text });
export const call = (name: string, args: object): ScriptedReply => ({ calls: [{ name, args }] });
export const read = (path: string, page: { offset?: number; limit?: number } = {}) =>
  call("read", { path, ...page });
export const write = (path: string, content: string) => call("write", { path, content });
export const edit = (path: string, oldText: string, newText: string) =>
  call("edit", { path, edits: [{ oldText, newText }] });
export const bash = (command: string, timeout?: number) => call("bash", { command, timeout });
export const done = (summary = "Done.", status = "completed") => say(JSON.stringify({ status, summary }));
/** Returns one turn that makes all the tool calls of `replies`. */
export const combineCalls = (...replies: ScriptedReply[]): ScriptedReply => ({
  calls: replies.flatMap(({ calls }) => calls ?? []),
});
export const createHttpError = (status: number, message = "Scripted error", headers = {}): HttpError => ({
  status,
  message,
  headers,
});

/** Starts a fake model on loopback that replies with `script`. `url` is the base URL for any of the three wire APIs. */
export async function startScriptedModel(script: ModelScript) {
  const requests: RecordedModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await buffer(incoming);
    const request = { path: incoming.url ?? "", headers: incoming.headers, body, text: body.toString() };
    const index = requests.push(request) - 1;
    const requestError = findStreamFormat(request) && getRequestError(request.text);
    if (requestError) return sendTurn(createHttpError(400, requestError), request, index, response);
    const turn = typeof script === "function" ? await script(request, index) : script[index];
    sendTurn(turn ?? createHttpError(400, `The script has no turn ${index + 1}.`), request, index, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}

function findStreamFormat(request: RecordedModelRequest) {
  return STREAMS.find(({ path }) => request.path.split("?")[0]?.endsWith(path));
}

function sendTurn(
  turn: ScriptedTurn,
  request: RecordedModelRequest,
  index: number,
  response: ServerResponse,
) {
  if ("body" in turn) return sendRawResponse(turn, response);
  const stream = findStreamFormat(request);
  if ("status" in turn || !stream) {
    const { status, message, headers } = "status" in turn ? turn : createHttpError(404, "No such API.");
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
    return;
  }

  const calls = (turn.calls ?? []).map(({ name, args }, callIndex) => {
    const json = JSON.stringify(args);
    const isTruncated = turn.fault === "truncated" && callIndex + 1 === turn.calls?.length;
    return { id: `call_${index}_${callIndex}`, name, json: isTruncated ? json.slice(0, -4) : json };
  });
  const estimate = { input: Math.ceil(request.body.length / 4), output: 20 };
  const usage = turn.usage === null ? null : { cached: 0, cacheWrite: 0, ...(turn.usage ?? estimate) };
  const { thinking = "", text = "", fault } = turn;
  const end = fault === "truncated" || fault === "filtered" ? fault : calls.length > 0 ? "calls" : "done";
  const events = stream.events({ thinking, isSigned: turn.isSigned, text, calls, usage, end });
  const frames = events.map(formatEvent);

  response.writeHead(200, { "content-type": "text/event-stream" });
  const unfinished = frames.slice(0, -2).join("");
  if (turn.fault === "drop") response.write(unfinished, () => response.destroy());
  else if (turn.fault === "stall") response.write(unfinished);
  else response.end(frames.join("") + stream.trailer);
}

export function formatEvent(event: object): string {
  return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function sendRawResponse(
  { body, httpStatus = 200, headers, keepAlive }: RawResponse,
  response: ServerResponse,
) {
  response.writeHead(httpStatus, { "content-type": "text/event-stream", ...headers });
  if (keepAlive === undefined) return void response.end(body);
  response.write(body);
  const timer = setInterval(() => response.write(keepAlive), 5);
  response.on("close", () => clearInterval(timer));
}
