export interface ScriptedReply {
  /** Reasoning text, streamed before the text and the tool calls. */
  thinking?: string;
  /** Chat completions only: sends `thinking` as signed `reasoning_details`, as a gateway does for Claude. */
  isSigned?: boolean;
  text?: string;
  /** A string `args` calls a freeform tool, which only the Responses API has. */
  calls?: { name: string; args: object | string }[];
  /** `input` excludes `cached` and `cacheWrite`. Null omits usage. Default: 1 input token per 4 bytes, 20 output tokens. */
  usage?: { input: number; output: number; cached?: number; cacheWrite?: number } | null;
  /** Respectively: the output token limit is reached, a content filter fires, the connection drops, the stream stalls. */
  fault?: "truncated" | "filtered" | "drop" | "stall";
}

interface StreamContent {
  isSigned?: boolean;
  thinking: string;
  text: string;
  calls: { id: string; name: string; json: string }[];
  usage: { input: number; output: number; cached: number; cacheWrite: number } | null;
  end: "done" | "calls" | "truncated" | "filtered";
}

function buildCompletionsEvents({ thinking, isSigned, text, calls, usage, end }: StreamContent): object[] {
  const buildChunk = (delta: object, finish_reason: string | null = null) => ({
    id: "chat_1",
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, finish_reason }],
  });
  return [
    buildChunk({ role: "assistant", content: text, reasoning_content: thinking || undefined }),
    ...(isSigned
      ? [buildChunk({ reasoning_details: [{ type: "reasoning.text", text: thinking, signature: "signed" }] })]
      : []),
    ...calls.map(({ id, name, json }, index) =>
      buildChunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: json } }] }),
    ),
    buildChunk(
      {},
      { done: "stop", calls: "tool_calls", truncated: "length", filtered: "content_filter" }[end],
    ),
    {
      ...buildChunk({}),
      choices: [],
      usage: usage && {
        prompt_tokens: usage.input + usage.cached + usage.cacheWrite,
        completion_tokens: usage.output,
        prompt_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cacheWrite },
      },
    },
  ];
}

function buildMessagesEvents({ thinking, text, calls, usage, end }: StreamContent): object[] {
  const thinkingBlock = {
    start: { type: "thinking", thinking },
    delta: { type: "signature_delta", signature: "signed" },
  };
  const blocks = [
    ...(thinking ? [thinkingBlock] : []),
    ...(text ? [{ start: { type: "text", text: "" }, delta: { type: "text_delta", text } }] : []),
    ...calls.map(({ id, name, json }) => ({
      start: { type: "tool_use", id, name, input: {} },
      delta: { type: "input_json_delta", partial_json: json },
    })),
  ];
  const input = usage
    ? {
        input_tokens: usage.input,
        cache_read_input_tokens: usage.cached,
        cache_creation_input_tokens: usage.cacheWrite,
        output_tokens: 1,
      }
    : {};
  return [
    { type: "message_start", message: { id: "msg_1", role: "assistant", content: [], usage: input } },
    ...blocks.flatMap(({ start, delta }, index) => [
      { type: "content_block_start", index, content_block: start },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: {
        stop_reason: { done: "end_turn", calls: "tool_use", truncated: "max_tokens", filtered: "refusal" }[
          end
        ],
      },
      usage: usage && { output_tokens: usage.output },
    },
    { type: "message_stop" },
  ];
}

function buildResponsesEvents({ thinking, text, calls, usage, end }: StreamContent): object[] {
  const message = {
    type: "message",
    id: "msg_1",
    role: "assistant",
    content: [{ type: "output_text", text }],
  };
  const summary = [{ type: "summary_text", text: thinking }];
  const output = [
    ...(thinking ? [{ type: "reasoning", id: "rs_1", summary, encrypted_content: "sealed" }] : []),
    ...(text ? [message] : []),
    ...calls.map(({ id, name, json }) => ({
      id: `fc_${id}`,
      call_id: id,
      name,
      ...(json.startsWith('"')
        ? { type: "custom_tool_call", input: JSON.parse(json) as string }
        : { type: "function_call", arguments: json }),
    })),
  ];
  const reason = { done: null, calls: null, truncated: "max_output_tokens", filtered: "content_filter" }[end];
  const status = reason ? "incomplete" : "completed";
  return [
    { type: "response.created", response: { id: "resp_1" } },
    ...output.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item: { ...item, content: [], arguments: "" } },
      { type: "response.output_item.done", output_index, item },
    ]),
    {
      type: `response.${status}`,
      response: {
        id: "resp_1",
        status,
        output,
        incomplete_details: reason && { reason },
        usage: usage && {
          input_tokens: usage.input + usage.cached + usage.cacheWrite,
          output_tokens: usage.output,
          total_tokens: usage.input + usage.cached + usage.cacheWrite + usage.output,
          input_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cacheWrite },
        },
      },
    },
  ];
}

/** How each wire API streams a reply. */
export const STREAMS = [
  { path: "/chat/completions", events: buildCompletionsEvents, trailer: "data: [DONE]\n\n" },
  { path: "/v1/messages", events: buildMessagesEvents, trailer: "" },
  { path: "/responses", events: buildResponsesEvents, trailer: "" },
];
