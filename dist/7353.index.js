export const id = 7353;
export const ids = [7353];
export const modules = {

/***/ 47353:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  stream: () => (/* binding */ stream),
  streamSimple: () => (/* binding */ streamSimple)
});

// EXTERNAL MODULE: ./node_modules/openai/index.mjs + 232 modules
var openai = __webpack_require__(98193);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/models.js
var models = __webpack_require__(35874);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/error-body.js
var error_body = __webpack_require__(35219);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/event-stream.js
var event_stream = __webpack_require__(93173);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/headers.js
var headers = __webpack_require__(55158);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/identity.js + 1 modules
var utils_identity = __webpack_require__(78927);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/provider-env.js
var provider_env = __webpack_require__(62885);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/provider-retry.js
var provider_retry = __webpack_require__(74180);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/transcript.js
var transcript = __webpack_require__(91604);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/constrained-sampling.js
var constrained_sampling = __webpack_require__(34955);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/github-copilot-headers.js
var github_copilot_headers = __webpack_require__(95160);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/openai-prompt-cache.js
var openai_prompt_cache = __webpack_require__(1837);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/diagnostics.js
var diagnostics = __webpack_require__(2456);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/hash.js
var hash = __webpack_require__(862);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/sanitize-unicode.js
var sanitize_unicode = __webpack_require__(81419);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/streaming-json.js
var streaming_json = __webpack_require__(28295);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/text.js
var utils_text = __webpack_require__(25402);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/transform-messages.js
var transform_messages = __webpack_require__(23614);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/openai-responses-shared.js









// =============================================================================
// Utilities
// =============================================================================
function encodeTextSignatureV1(id, phase) {
    const payload = { v: 1, id };
    if (phase)
        payload.phase = phase;
    return JSON.stringify(payload);
}
function parseTextSignature(signature) {
    if (!signature)
        return undefined;
    if (signature.startsWith("{")) {
        try {
            const parsed = JSON.parse(signature);
            if (parsed.v === 1 && typeof parsed.id === "string") {
                if (parsed.phase === "commentary" || parsed.phase === "final_answer") {
                    return { id: parsed.id, phase: parsed.phase };
                }
                return { id: parsed.id };
            }
        }
        catch {
            // Fall through to legacy plain-string handling.
        }
    }
    return { id: signature };
}
function convertToolResultOutput(model, content) {
    const textResult = content
        .filter((c) => c.type === "text")
        .map((c) => c.text)
        .join("\n");
    const images = content.filter((c) => c.type === "image");
    const hasText = textResult.trim().length > 0;
    if (images.length === 0 || !model.input.includes("image")) {
        return (0,sanitize_unicode/* sanitizeSurrogates */.J)(hasText ? textResult : images.length > 0 ? "(see attached image)" : "(no tool output)");
    }
    const output = [];
    if (hasText) {
        output.push({ type: "input_text", text: (0,sanitize_unicode/* sanitizeSurrogates */.J)(textResult) });
    }
    for (const image of images) {
        output.push({
            type: "input_image",
            detail: "auto",
            image_url: `data:${image.mimeType};base64,${image.data}`,
        });
    }
    return output;
}
// =============================================================================
// Message conversion
// =============================================================================
/**
 * How a Responses transport expresses tool changes.
 *
 * `additional_tools` items accumulate: a later item adds tools and replaces same-name
 * definitions from earlier items, but it cannot replace a top-level tool and cannot remove any
 * tool (verified with strict schemas on the OpenAI, Codex, and Copilot backends, October 2026).
 * Like Codex, every tool is therefore declared in `additional_tools` items, starting with one
 * at the head of the input, and removals are announced as text. Synthetic tool search can
 * only add tools. Without mid-conversation system messages there is nothing to anchor.
 */
function getResponsesToolSupport(options) {
    if (options.supportsMidConvoSystemMessages && options.supportsAdditionalTools)
        return "changes";
    return options.supportsToolSearch ? "additions" : "none";
}
/**
 * Precedes every additional_tools item after the first. Without it, models read the latest item as
 * the complete tool set once a removal was announced; Codex precedes its incremental tool batches
 * with the same guidance. Restating the tools that are still unavailable keeps smaller models
 * (gpt-5.6-luna, gpt-6-luna) from calling them again after later loads (verified October 2026).
 */
function renderIncrementalToolsNotice(unavailable) {
    const notice = "This is an incremental tools update. Previously declared tools remain available unless explicitly marked unavailable. A tool declared again here is available again, and its latest definition replaces the earlier one.";
    return unavailable.size > 0 ? `${notice}\nStill unavailable: ${[...unavailable].join(", ")}.` : notice;
}
function renderToolRemovalNotice(names) {
    return `The following tools are no longer available. Do not call them:\n${names.map((name) => `- ${name}`).join("\n")}`;
}
/** Render input items for replay, as used by Codex WebSocket continuation. Use `prepareResponsesPrompt` to build a request. */
function convertResponsesMessages(model, context, allowedToolCallProviders, options) {
    return renderResponsesTranscript(model, context, allowedToolCallProviders, options).input;
}
/** Place transcript-derived declarations and effort changes consistently in input and top-level request fields. */
function prepareResponsesPrompt(model, context, allowedToolCallProviders, options) {
    const { input, requestTools, requestEffortBaseline } = renderResponsesTranscript(model, context, allowedToolCallProviders, options);
    return { input, requestTools: convertResponsesTools(requestTools, options?.toolOptions), requestEffortBaseline };
}
function renderResponsesTranscript(model, context, allowedToolCallProviders, options) {
    const normalizedContext = (0,transcript/* resolveTranscript */.lw)(context, options?.supportsMidConvoSystemMessages);
    const messages = [];
    const normalizeIdPart = (part) => {
        const sanitized = part.replace(/[^a-zA-Z0-9_-]/g, "_");
        const normalized = sanitized.length > 64 ? sanitized.slice(0, 64) : sanitized;
        return normalized.replace(/_+$/, "");
    };
    const buildForeignResponsesItemId = (itemId) => {
        const normalized = `fc_${(0,hash/* shortHash */.B)(itemId)}`;
        return normalized.length > 64 ? normalized.slice(0, 64) : normalized;
    };
    const normalizeToolCallId = (id, _targetModel, source) => {
        if (!allowedToolCallProviders.has(model.provider))
            return normalizeIdPart(id);
        if (!id.includes("|"))
            return normalizeIdPart(id);
        const [callId, itemId] = id.split("|");
        const normalizedCallId = normalizeIdPart(callId);
        const isForeignToolCall = source.provider !== model.provider || source.api !== model.api;
        let normalizedItemId = isForeignToolCall ? buildForeignResponsesItemId(itemId) : normalizeIdPart(itemId);
        // OpenAI Responses API requires item id to start with "fc"
        if (!normalizedItemId.startsWith("fc_")) {
            normalizedItemId = normalizeIdPart(`fc_${normalizedItemId}`);
        }
        return `${normalizedCallId}|${normalizedItemId}`;
    };
    const transformedMessages = (0,transform_messages/* transformMessages */.b)(normalizedContext.messages, model, normalizeToolCallId);
    const toolSupport = getResponsesToolSupport(options ?? {});
    const transcriptTools = (0,transcript/* resolveTranscriptTools */.eW)(normalizedContext.messages, toolSupport);
    let declaredAdditionalTools = false;
    /** Tools announced as removed and not declared again since. */
    const unavailableTools = new Set();
    const appendSystemToolAdditions = (message, seed) => {
        const tools = message.toolsAdded ?? [];
        for (const tool of tools)
            unavailableTools.delete(tool.name);
        if (tools.length === 0)
            return;
        if (toolSupport === "changes") {
            if (declaredAdditionalTools) {
                messages.push({ role: instructionRole, content: renderIncrementalToolsNotice(unavailableTools) });
            }
            declaredAdditionalTools = true;
            messages.push({
                type: "additional_tools",
                role: "developer",
                tools: convertResponsesTools(tools, options?.toolOptions),
            });
            return;
        }
        if (toolSupport !== "additions")
            return;
        const names = tools.map((tool) => tool.name);
        const callId = `pi_tool_load_${(0,hash/* shortHash */.B)(`${seed}:${names.join(",")}`)}`;
        messages.push({
            type: "tool_search_call",
            call_id: callId,
            execution: "client",
            status: "completed",
            arguments: { query: names.join(" "), limit: names.length },
        });
        messages.push({
            type: "tool_search_output",
            call_id: callId,
            execution: "client",
            status: "completed",
            tools: convertResponsesTools(tools, { ...options?.toolOptions, toolSearchResult: true }),
        });
    };
    let requestEffortBaseline;
    let previousEffort;
    const pushConfigurationUpdate = (effort) => {
        if (options?.effortBaseline === "initial") {
            if (previousEffort === effort)
                return;
            previousEffort = effort;
            if (requestEffortBaseline === undefined) {
                requestEffortBaseline = effort;
                return;
            }
        }
        messages.push({
            type: "configuration_update",
            reasoning: { effort: effort },
        });
    };
    const compat = model.compat;
    const instructionRole = model.reasoning && compat?.supportsDeveloperRole !== false ? "developer" : "system";
    let msgIndex = 0;
    let sourceIndex = 0;
    let systemIndex = 0;
    for (const msg of transformedMessages) {
        const isLeadingSystemMessage = sourceIndex++ === 0 && msg.role === "system";
        if (msg.role === "system") {
            // transformMessages keeps system messages in order, so their position matches the transcript.
            const anchorsToolChanges = systemIndex++ >= transcriptTools.foldedSystemMessages;
            if (anchorsToolChanges)
                appendSystemToolAdditions(msg, `system:${msgIndex}`);
            const parts = [isLeadingSystemMessage ? (0,utils_text/* getSystemMessageText */.Y8)(msg) : (0,utils_text/* renderSystemMessageUpdate */.m$)(msg)];
            if (anchorsToolChanges) {
                // A redefinition is a removal plus an addition of the same name; only true removals are announced.
                const added = new Set((msg.toolsAdded ?? []).map((tool) => tool.name));
                const removed = (msg.toolsRemoved ?? []).map((tool) => tool.name).filter((name) => !added.has(name));
                if (removed.length > 0)
                    parts.push(renderToolRemovalNotice(removed));
                // Recorded after this message's additions, whose notice precedes this removal notice.
                for (const name of removed)
                    unavailableTools.add(name);
            }
            const text = parts.filter((part) => part.length > 0).join("\n\n");
            if (text.length > 0) {
                messages.push({ role: instructionRole, content: (0,sanitize_unicode/* sanitizeSurrogates */.J)(text) });
            }
        }
        else if (msg.role === "user") {
            if (typeof msg.content === "string") {
                messages.push({
                    role: "user",
                    content: [{ type: "input_text", text: (0,sanitize_unicode/* sanitizeSurrogates */.J)(msg.content) }],
                });
            }
            else {
                const content = msg.content.map((item) => {
                    if (item.type === "text") {
                        return {
                            type: "input_text",
                            text: (0,sanitize_unicode/* sanitizeSurrogates */.J)(item.text),
                        };
                    }
                    return {
                        type: "input_image",
                        detail: "auto",
                        image_url: `data:${item.mimeType};base64,${item.data}`,
                    };
                });
                if (content.length === 0)
                    continue;
                messages.push({
                    role: "user",
                    content,
                });
            }
        }
        else if (msg.role === "assistant") {
            const output = [];
            const assistantMsg = msg;
            const isSameProviderAndApi = assistantMsg.provider === model.provider && assistantMsg.api === model.api;
            const isSameModel = isSameProviderAndApi && assistantMsg.model === model.id;
            const isDifferentModel = isSameProviderAndApi && assistantMsg.model !== model.id;
            let textBlockIndex = 0;
            for (const block of msg.content) {
                if (block.type === "thinking") {
                    if (block.thinkingSignature) {
                        const reasoningItem = JSON.parse(block.thinkingSignature);
                        output.push(reasoningItem);
                    }
                }
                else if (block.type === "text") {
                    const textBlock = block;
                    const parsedSignature = parseTextSignature(textBlock.textSignature);
                    const fallbackMessageId = textBlockIndex === 0 ? `msg_pi_${msgIndex}` : `msg_pi_${msgIndex}_${textBlockIndex}`;
                    textBlockIndex++;
                    // OpenAI requires id to be max 64 characters
                    let msgId = parsedSignature?.id;
                    if (!msgId) {
                        msgId = fallbackMessageId;
                    }
                    else if (msgId.length > 64) {
                        msgId = `msg_${(0,hash/* shortHash */.B)(msgId)}`;
                    }
                    output.push({
                        type: "message",
                        role: "assistant",
                        content: [{ type: "output_text", text: (0,sanitize_unicode/* sanitizeSurrogates */.J)(textBlock.text), annotations: [] }],
                        status: "completed",
                        id: msgId,
                        phase: parsedSignature?.phase,
                    });
                }
                else if (block.type === "toolCall") {
                    const toolCall = block;
                    const [callId, itemIdRaw] = toolCall.id.split("|");
                    const customInputProperty = options?.grammarToolInputProperties?.get(toolCall.name);
                    let itemId = itemIdRaw;
                    // For different-model messages, set id to undefined to avoid pairing validation.
                    // OpenAI tracks which item IDs were paired with rs_xxx reasoning items.
                    // By omitting the id, we avoid triggering that validation (like cross-provider does).
                    // Also drop ids that do not match the replayed item type: function_call ids must be fc_*
                    // and custom_tool_call ids must be ctc_*. Foreign tool call ids are normalized to fc_*, and
                    // a call can switch between the two types when grammar tool support differs.
                    const itemIdPrefix = customInputProperty === undefined ? "fc_" : "ctc_";
                    if (isDifferentModel || !itemId?.startsWith(itemIdPrefix)) {
                        itemId = undefined;
                    }
                    // OpenAI returns tool calls with status "completed", so replay them the same way. Over the Codex WebSocket,
                    // OpenAI keeps the previous response's items itself, and later reasoning is generated after calls that have
                    // the status. After 5 idle minutes the connection closes and pi sends the whole history again. If a call
                    // lacks the status there, the history no longer matches, and from GPT-6.2 on OpenAI drops the reasoning
                    // that follows it (`prefix_mismatch`, #12367).
                    // Always "completed": a stream that ends with an unfinished tool call fails, and failed messages are not replayed.
                    // `status` is spread in because the SDK declares it only on returned custom tool calls; the API accepts it on input too.
                    const replayedCall = {
                        id: itemId,
                        call_id: callId,
                        name: toolCall.name,
                        status: "completed",
                        ...(isSameModel && toolCall.namespace !== undefined ? { namespace: toolCall.namespace } : {}),
                    };
                    if (customInputProperty !== undefined) {
                        output.push({
                            type: "custom_tool_call",
                            ...replayedCall,
                            input: (0,sanitize_unicode/* sanitizeSurrogates */.J)((0,constrained_sampling/* getGrammarToolInput */.gY)(toolCall.name, toolCall.arguments, customInputProperty)),
                        });
                    }
                    else {
                        output.push({
                            type: "function_call",
                            ...replayedCall,
                            arguments: JSON.stringify(toolCall.arguments),
                        });
                    }
                }
            }
            if (output.length === 0)
                continue;
            if (options?.configurationUpdateEffort !== undefined &&
                isSameModel &&
                msg.providerThinkingLevel !== undefined) {
                pushConfigurationUpdate(msg.providerThinkingLevel);
            }
            messages.push(...output);
        }
        else if (msg.role === "toolResult") {
            const [callId] = msg.toolCallId.split("|");
            const output = convertToolResultOutput(model, msg.content);
            if (options?.grammarToolInputProperties?.has(msg.toolName)) {
                messages.push({
                    type: "custom_tool_call_output",
                    call_id: callId,
                    output,
                });
            }
            else {
                messages.push({
                    type: "function_call_output",
                    call_id: callId,
                    output,
                });
            }
        }
        if (!isLeadingSystemMessage)
            msgIndex++;
    }
    if (options?.configurationUpdateEffort !== undefined)
        pushConfigurationUpdate(options.configurationUpdateEffort);
    return { input: messages, requestTools: transcriptTools.requestTools, requestEffortBaseline };
}
// =============================================================================
// Tool conversion
// =============================================================================
function convertResponsesTools(tools, options) {
    const defaultStrict = options?.strict === undefined ? false : options.strict;
    const supportsStrictMode = options?.supportsStrictMode ?? true;
    const supportsOpenAIGrammarTools = options?.supportsOpenAIGrammarTools ?? false;
    return tools.map((tool) => {
        const grammar = (0,constrained_sampling/* resolveGrammarConstrainedSampling */.TH)(tool, supportsOpenAIGrammarTools);
        if (grammar) {
            return {
                type: "custom",
                name: tool.name,
                description: tool.description,
                format: {
                    type: "grammar",
                    syntax: grammar.format,
                    definition: grammar.definition,
                },
                ...(options?.toolSearchResult ? { defer_loading: true } : {}),
            };
        }
        const constrainedStrict = (0,constrained_sampling/* resolveJsonSchemaStrictSampling */._F)(tool, supportsStrictMode);
        const strict = constrainedStrict ?? defaultStrict;
        const functionTool = {
            type: "function",
            name: tool.name,
            description: tool.description,
            parameters: (0,constrained_sampling/* getJsonSchemaToolParameters */.Km)(tool, strict === true),
            ...(options?.toolSearchResult ? { defer_loading: true } : {}),
        };
        if (supportsStrictMode) {
            functionTool.strict = strict;
        }
        return functionTool;
    });
}
async function processResponsesStream(openaiStream, output, stream, model, options) {
    let sawTerminalResponseEvent = false;
    const outputSlots = new Map();
    // Tool calls whose output_item.done has not arrived yet.
    const unfinishedToolCalls = new Set();
    const reasoningBlocksById = new Map();
    const applyMessagePhaseStopReason = (item) => {
        if (item.type === "message" && item.phase === "final_answer") {
            output.stopReason = "stop";
        }
    };
    const getSlot = (outputIndex, type) => {
        const slot = outputSlots.get(outputIndex);
        return slot?.type === type ? slot : undefined;
    };
    const pushToolCallDelta = (slot, delta) => {
        if (delta === undefined)
            return;
        stream.push({
            type: "toolcall_delta",
            contentIndex: slot.contentIndex,
            delta,
            partial: output,
        });
    };
    const createSlot = (outputIndex, item) => {
        if (item.type === "reasoning") {
            const block = { type: "thinking", thinking: "" };
            output.content.push(block);
            const slot = {
                type: "thinking",
                block,
                contentIndex: output.content.length - 1,
            };
            outputSlots.set(outputIndex, slot);
            stream.push({ type: "thinking_start", contentIndex: slot.contentIndex, partial: output });
            return slot;
        }
        if (item.type === "message") {
            applyMessagePhaseStopReason(item);
            const block = { type: "text", text: "" };
            output.content.push(block);
            const slot = { type: "text", block, contentIndex: output.content.length - 1 };
            outputSlots.set(outputIndex, slot);
            stream.push({ type: "text_start", contentIndex: slot.contentIndex, partial: output });
            return slot;
        }
        if (item.type === "function_call") {
            const args = new streaming_json/* ToolCallArgumentsStream */.$();
            const block = {
                type: "toolCall",
                id: `${item.call_id}|${item.id}`,
                name: item.name,
                arguments: item.arguments ? args.append(item.arguments) : {},
                ...(item.namespace !== undefined ? { namespace: item.namespace } : {}),
            };
            output.content.push(block);
            unfinishedToolCalls.add(block);
            const slot = {
                type: "toolCall",
                block,
                contentIndex: output.content.length - 1,
                input: { kind: "json", arguments: args },
            };
            outputSlots.set(outputIndex, slot);
            stream.push({ type: "toolcall_start", contentIndex: slot.contentIndex, partial: output });
            return slot;
        }
        if (item.type === "custom_tool_call") {
            const inputProperty = options?.grammarToolInputProperties?.get(item.name) ?? "input";
            const input = item.input || "";
            const block = {
                type: "toolCall",
                id: `${item.call_id}|${item.id}`,
                name: item.name,
                arguments: { [inputProperty]: input },
                ...(item.namespace !== undefined ? { namespace: item.namespace } : {}),
            };
            output.content.push(block);
            unfinishedToolCalls.add(block);
            const slot = {
                type: "toolCall",
                block,
                contentIndex: output.content.length - 1,
                input: customInput(inputProperty, input),
            };
            outputSlots.set(outputIndex, slot);
            stream.push({ type: "toolcall_start", contentIndex: slot.contentIndex, partial: output });
            return slot;
        }
        return undefined;
    };
    const getOrCreateSlot = (outputIndex, item) => {
        return outputSlots.get(outputIndex) ?? createSlot(outputIndex, item);
    };
    // Azure OpenAI can omit reasoning.encrypted_content from response.output_item.done
    // and provide it only in response.completed.response.output. Backfill the
    // persisted reasoning signature from the terminal response to keep store:false
    // multi-turn replay stateless. See https://github.com/earendil-works/pi/issues/6409.
    const backfillReasoningSignatures = (responseOutput) => {
        for (const item of responseOutput) {
            if (item.type !== "reasoning" || !item.encrypted_content)
                continue;
            const block = reasoningBlocksById.get(item.id);
            if (!block?.thinkingSignature)
                continue;
            const storedItem = JSON.parse(block.thinkingSignature);
            if (storedItem.encrypted_content)
                continue;
            block.thinkingSignature = JSON.stringify({
                ...storedItem,
                encrypted_content: item.encrypted_content,
            });
        }
    };
    const finalizeResponse = (response) => {
        sawTerminalResponseEvent = true;
        backfillReasoningSignatures(response.output ?? []);
        appendReasoningRemovals(output, response.input_transformations);
        if (response?.id) {
            output.responseId = response.id;
        }
        if (response?.usage) {
            const inputDetails = response.usage.input_tokens_details;
            const cachedTokens = inputDetails?.cached_tokens || 0;
            const cacheWriteTokens = inputDetails?.cache_write_tokens || 0;
            output.usage = {
                // OpenAI includes cached and cache-write tokens in input_tokens, so subtract both.
                input: Math.max(0, (response.usage.input_tokens || 0) - cachedTokens - cacheWriteTokens),
                output: response.usage.output_tokens || 0,
                cacheRead: cachedTokens,
                cacheWrite: cacheWriteTokens,
                reasoning: response.usage.output_tokens_details?.reasoning_tokens || 0,
                totalTokens: response.usage.total_tokens || 0,
                cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
            };
        }
        (0,models/* calculateCost */.yN)(model, output.usage);
        if (options?.applyServiceTierPricing) {
            const serviceTier = options.resolveServiceTier
                ? options.resolveServiceTier(response?.service_tier, options.serviceTier)
                : (response?.service_tier ?? options.serviceTier);
            options.applyServiceTierPricing(output.usage, serviceTier);
        }
        // Map status to stop reason. For incomplete responses, retain the provider's
        // specific reason so max-output truncation and content filtering stay distinct.
        const status = response?.status;
        const incompleteDetails = response?.incomplete_details;
        const incompleteReason = typeof incompleteDetails?.reason === "string" ? incompleteDetails.reason : undefined;
        output.rawStopReason = incompleteReason ? `${status}.${incompleteReason}` : status;
        const mappedStop = mapStopReason(status, incompleteReason);
        output.stopReason = mappedStop.stopReason;
        if (mappedStop.errorMessage === undefined)
            delete output.errorMessage;
        else
            output.errorMessage = mappedStop.errorMessage;
        if (output.content.some((b) => b.type === "toolCall") && output.stopReason === "stop") {
            output.stopReason = "toolUse";
        }
    };
    for await (const event of openaiStream) {
        await options?.onProviderStreamEvent?.(event, model);
        if (event.type === "response.created") {
            output.responseId = event.response.id;
        }
        else if (event.type === "response.output_item.added") {
            createSlot(event.output_index, event.item);
        }
        else if (event.type === "response.reasoning_summary_text.delta") {
            const slot = getSlot(event.output_index, "thinking");
            if (!slot)
                continue;
            slot.block.thinking += event.delta;
            stream.push({
                type: "thinking_delta",
                contentIndex: slot.contentIndex,
                delta: event.delta,
                partial: output,
            });
        }
        else if (event.type === "response.reasoning_summary_part.done") {
            const slot = getSlot(event.output_index, "thinking");
            if (!slot)
                continue;
            slot.block.thinking += "\n\n";
            stream.push({
                type: "thinking_delta",
                contentIndex: slot.contentIndex,
                delta: "\n\n",
                partial: output,
            });
        }
        else if (event.type === "response.reasoning_text.delta") {
            const slot = getSlot(event.output_index, "thinking");
            if (!slot)
                continue;
            slot.block.thinking += event.delta;
            stream.push({
                type: "thinking_delta",
                contentIndex: slot.contentIndex,
                delta: event.delta,
                partial: output,
            });
        }
        else if (event.type === "response.output_text.delta") {
            const slot = getSlot(event.output_index, "text");
            if (!slot)
                continue;
            slot.block.text += event.delta;
            stream.push({
                type: "text_delta",
                contentIndex: slot.contentIndex,
                delta: event.delta,
                partial: output,
            });
        }
        else if (event.type === "response.refusal.delta") {
            const slot = getSlot(event.output_index, "text");
            if (!slot)
                continue;
            slot.block.text += event.delta;
            stream.push({
                type: "text_delta",
                contentIndex: slot.contentIndex,
                delta: event.delta,
                partial: output,
            });
        }
        else if (event.type === "response.function_call_arguments.delta") {
            const slot = getSlot(event.output_index, "toolCall");
            if (slot?.input.kind !== "json")
                continue;
            slot.block.arguments = slot.input.arguments.append(event.delta);
            pushToolCallDelta(slot, event.delta);
        }
        else if (event.type === "response.function_call_arguments.done") {
            const slot = getSlot(event.output_index, "toolCall");
            if (slot?.input.kind !== "json")
                continue;
            const replaced = slot.input.arguments.replace(event.arguments);
            slot.block.arguments = replaced.arguments;
            if (replaced.delta)
                pushToolCallDelta(slot, replaced.delta);
        }
        else if (event.type === "response.custom_tool_call_input.delta") {
            const slot = getSlot(event.output_index, "toolCall");
            if (slot?.input.kind !== "custom")
                continue;
            pushToolCallDelta(slot, appendCustomInput(slot.block, slot.input, event.delta));
        }
        else if (event.type === "response.custom_tool_call_input.done") {
            const slot = getSlot(event.output_index, "toolCall");
            if (slot?.input.kind !== "custom")
                continue;
            pushToolCallDelta(slot, closeCustomInput(slot.block, slot.input, event.input));
        }
        else if (event.type === "response.output_item.done") {
            const item = event.item;
            applyMessagePhaseStopReason(item);
            const slot = getOrCreateSlot(event.output_index, item);
            if (item.type === "reasoning" && slot?.type === "thinking") {
                const summaryText = item.summary?.map((s) => s.text).join("\n\n") || "";
                const contentText = item.content?.map((c) => c.text).join("\n\n") || "";
                slot.block.thinking = summaryText || contentText || slot.block.thinking;
                slot.block.thinkingSignature = JSON.stringify(item);
                reasoningBlocksById.set(item.id, slot.block);
                stream.push({
                    type: "thinking_end",
                    contentIndex: slot.contentIndex,
                    content: slot.block.thinking,
                    partial: output,
                });
                outputSlots.delete(event.output_index);
            }
            else if (item.type === "message" && slot?.type === "text") {
                slot.block.text = item.content?.map((c) => (c.type === "output_text" ? c.text : c.refusal)).join("") || "";
                slot.block.textSignature = encodeTextSignatureV1(item.id, item.phase ?? undefined);
                stream.push({
                    type: "text_end",
                    contentIndex: slot.contentIndex,
                    content: slot.block.text,
                    partial: output,
                });
                outputSlots.delete(event.output_index);
            }
            else if (item.type === "function_call" && slot?.type === "toolCall" && slot.input.kind === "json") {
                if (item.arguments)
                    slot.input.arguments.replace(item.arguments);
                Object.assign(slot.block, slot.input.arguments.finish());
                if (item.namespace !== undefined)
                    slot.block.namespace = item.namespace;
                unfinishedToolCalls.delete(slot.block);
                stream.push({
                    type: "toolcall_end",
                    contentIndex: slot.contentIndex,
                    toolCall: slot.block,
                    partial: output,
                });
                outputSlots.delete(event.output_index);
            }
            else if (item.type === "custom_tool_call" && slot?.type === "toolCall" && slot.input.kind === "custom") {
                pushToolCallDelta(slot, closeCustomInput(slot.block, slot.input, item.input));
                if (item.namespace !== undefined)
                    slot.block.namespace = item.namespace;
                unfinishedToolCalls.delete(slot.block);
                stream.push({
                    type: "toolcall_end",
                    contentIndex: slot.contentIndex,
                    toolCall: slot.block,
                    partial: output,
                });
                outputSlots.delete(event.output_index);
            }
        }
        else if (event.type === "response.completed" || event.type === "response.incomplete") {
            finalizeResponse(event.response);
        }
        else if (event.type === "error") {
            throw new Error(`Error Code ${event.code}: ${event.message}` || "Unknown error");
        }
        else if (event.type === "response.failed") {
            sawTerminalResponseEvent = true;
            output.rawStopReason = event.response?.status;
            const error = event.response?.error;
            const details = event.response?.incomplete_details;
            const msg = error
                ? `${error.code || "unknown"}: ${error.message || "no message"}`
                : details?.reason
                    ? `incomplete: ${details.reason}`
                    : "Unknown error (no error details in response)";
            throw new Error(msg);
        }
    }
    if (!sawTerminalResponseEvent) {
        throw new Error("OpenAI Responses stream ended before a terminal response event");
    }
    // The agent runs every tool call in the final message. Refuse to hand over calls whose
    // output_item.done never arrived: their arguments may be cut off or mixed up, e.g. when a
    // non-compliant server omits output_index.
    if (output.stopReason === "toolUse") {
        for (const toolCall of unfinishedToolCalls) {
            throw new Error(`OpenAI Responses stream completed with an unfinished tool call: ${toolCall.name} (${toolCall.id})`);
        }
    }
}
/**
 * Record the replayed reasoning items the API withheld from the model, with the reason for each.
 * From GPT-6.2 on, OpenAI removes reasoning that follows an edit of earlier input (`prefix_mismatch`)
 * and reasoning created under another organization, end user, or model. A removal is reported again
 * on every later request that replays the item.
 *
 * `turn_boundary` removals are left out: models that use only current-turn reasoning (all models
 * before GPT-5.6) report every earlier turn's reasoning item on every request. That is their normal
 * behavior, and storing it would grow the session quadratically with the conversation.
 */
function appendReasoningRemovals(output, transformations) {
    // Wire input: older servers and proxies omit the field, and Codex tolerates malformed entries too.
    if (!Array.isArray(transformations))
        return;
    const removals = transformations.filter((transformation) => transformation?.type === "reasoning" &&
        transformation.action === "removed" &&
        transformation.reason !== "turn_boundary");
    if (removals.length === 0)
        return;
    (0,diagnostics/* appendAssistantMessageDiagnostic */.vF)(output, {
        type: "openai_input_transformations",
        timestamp: Date.now(),
        details: {
            transformations: removals.map(({ type, id, action, reason }) => ({ type, id, action, reason })),
        },
    });
}
/** Stream state of a custom tool call that starts with `initialInput`. */
function customInput(property, initialInput) {
    const buffer = { input: "", started: false, closed: false };
    return {
        kind: "custom",
        property,
        buffer,
        unsent: (0,constrained_sampling/* appendGrammarToolInputJsonDelta */.eW)(buffer, property, initialInput) ?? "",
    };
}
/** Append to a streaming custom tool input; returns the matching piece of its JSON arguments text. */
function appendCustomInput(block, input, delta) {
    return sendCustomInput(block, input, (0,constrained_sampling/* appendGrammarToolInputJsonDelta */.eW)(input.buffer, input.property, delta));
}
/** Close a custom tool input with the provider's complete input, if it sent one. */
function closeCustomInput(block, input, finalInput) {
    return sendCustomInput(block, input, (0,constrained_sampling/* closeGrammarToolInputJson */.ob)(input.buffer, input.property, finalInput));
}
function sendCustomInput(block, input, jsonDelta) {
    block.arguments = { [input.property]: input.buffer.input };
    if (input.unsent === "")
        return jsonDelta;
    const sent = input.unsent + (jsonDelta ?? "");
    input.unsent = "";
    return sent;
}
function mapStopReason(status, incompleteReason) {
    if (!status)
        return { stopReason: "stop" };
    switch (status) {
        case "completed":
            return { stopReason: "stop" };
        case "incomplete":
            if (incompleteReason === "max_output_tokens") {
                return { stopReason: "length" };
            }
            return {
                stopReason: "error",
                errorMessage: incompleteReason
                    ? `Response incomplete: ${incompleteReason}`
                    : "Response incomplete without a provider reason",
            };
        case "failed":
        case "cancelled":
            return { stopReason: "error" };
        // These two are wonky ...
        case "in_progress":
        case "queued":
            return { stopReason: "stop" };
        default: {
            const _exhaustive = status;
            throw new Error(`Unhandled stop reason: ${_exhaustive}`);
        }
    }
}
//# sourceMappingURL=openai-responses-shared.js.map
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/simple-options.js + 1 modules
var simple_options = __webpack_require__(50526);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/openai-responses.js














const OPENAI_TOOL_CALL_PROVIDERS = new Set(["openai", "openai-codex", "opencode"]);
// OpenAI Responses rejects max_output_tokens below 16: https://github.com/earendil-works/pi/issues/6265
const OPENAI_RESPONSES_MIN_OUTPUT_TOKENS = 16;
const CHATGPT_USAGE_URL = "https://chatgpt.com/settings/usage";
const CHATGPT_WORKSPACE_LIMIT_HINT = "You've reached your ChatGPT workspace's usage limit. Ask your workspace admin to increase it at admin.openai.com → Workspace → Usage limits.";
// Fixed reasoning.effort while configuration_update items carry the thinking level.
const CONFIGURATION_UPDATE_REQUEST_EFFORT = "medium";
/**
 * OpenAI API keys start with `sk-`; a different credential sent directly to OpenAI
 * is a Sign in with ChatGPT access token.
 */
function isChatGPTSignIn(model, apiKey) {
    return (model.provider === "openai" &&
        model.baseUrl === "https://api.openai.com/v1" &&
        apiKey !== undefined &&
        !apiKey.startsWith("sk-"));
}
function hasHeader(headers, name) {
    if (!headers)
        return false;
    const expected = name.toLowerCase();
    for (const [key, value] of Object.entries(headers)) {
        if (key.toLowerCase() === expected && value !== null && value.trim().length > 0)
            return true;
    }
    return false;
}
function getClientApiKey(provider, apiKey, headers) {
    if (apiKey)
        return apiKey;
    if (hasHeader(headers, "authorization") || hasHeader(headers, "cf-aig-authorization"))
        return "unused";
    throw new Error(`No API key for provider: ${provider}`);
}
function detectSessionAffinityFormat(model) {
    return model.provider === "openrouter" || model.baseUrl.includes("openrouter.ai") ? "openrouter" : "openai";
}
/**
 * Resolve cache retention preference.
 * Defaults to "short" and uses PI_CACHE_RETENTION for backward compatibility.
 */
function resolveCacheRetention(cacheRetention, env) {
    if (cacheRetention) {
        return cacheRetention;
    }
    if ((0,provider_env/* getProviderEnvValue */.Y)("PI_CACHE_RETENTION", env) === "long") {
        return "long";
    }
    return "short";
}
function getCompat(model) {
    return {
        supportsDeveloperRole: model.compat?.supportsDeveloperRole ?? true,
        supportsMidConvoSystemMessages: model.compat?.supportsMidConvoSystemMessages ?? false,
        sessionAffinityFormat: model.compat?.sessionAffinityFormat ?? detectSessionAffinityFormat(model),
        promptCacheKeyMode: model.compat?.promptCacheKeyMode ?? "auto",
        supportsLongCacheRetention: model.compat?.supportsLongCacheRetention ?? true,
        supportsStrictMode: model.compat?.supportsStrictMode ?? false,
        supportsOpenAIGrammarTools: model.compat?.supportsOpenAIGrammarTools ?? false,
        supportsAdditionalTools: model.compat?.supportsAdditionalTools ?? false,
        supportsToolSearch: model.compat?.supportsToolSearch ?? false,
        supportsExplicitPromptCacheMode: model.compat?.supportsExplicitPromptCacheMode ?? false,
        supportsMaxOutputTokens: model.compat?.supportsMaxOutputTokens ?? true,
        supportsMidConvoEffort: model.compat?.supportsMidConvoEffort ?? false,
    };
}
/** Effort to send in configuration_update items, or undefined to send it as reasoning.effort. */
function getConfigurationUpdateEffort(model, options, compat) {
    if (!compat.supportsMidConvoEffort ||
        !options?.reasoningEffort ||
        // Sign in with ChatGPT rejects configuration_update items.
        isChatGPTSignIn(model, options.apiKey)) {
        return undefined;
    }
    return model.thinkingLevelMap?.[options.reasoningEffort] ?? options.reasoningEffort;
}
function getPromptCacheRetention(compat, cacheRetention) {
    return cacheRetention === "long" && compat.supportsLongCacheRetention && !compat.supportsExplicitPromptCacheMode
        ? "24h"
        : undefined;
}
function getPromptCacheOptions(compat, cacheRetention) {
    if (!compat.supportsExplicitPromptCacheMode)
        return undefined;
    if (cacheRetention === "none")
        return { mode: "explicit" };
    if (cacheRetention === "long" && compat.supportsLongCacheRetention)
        return { ttl: "30m" };
    return undefined;
}
/**
 * Generate function for OpenAI Responses API
 */
const stream = (model, context, options) => {
    const stream = new event_stream/* AssistantMessageEventStream */.Q2();
    const normalizedContext = (0,transcript/* resolveTranscript */.lw)(context, getCompat(model).supportsMidConvoSystemMessages);
    // Start async processing
    (async () => {
        const compat = getCompat(model);
        const configurationUpdateEffort = getConfigurationUpdateEffort(model, options, compat);
        const output = {
            role: "assistant",
            content: [],
            api: model.api,
            provider: model.provider,
            model: model.id,
            ...(configurationUpdateEffort === undefined ? {} : { providerThinkingLevel: configurationUpdateEffort }),
            usage: {
                input: 0,
                output: 0,
                cacheRead: 0,
                cacheWrite: 0,
                totalTokens: 0,
                cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
            },
            stopReason: "pending",
            timestamp: Date.now(),
        };
        try {
            // Create OpenAI client
            const apiKey = getClientApiKey(model.provider, options?.apiKey, options?.headers);
            const cacheRetention = resolveCacheRetention(options?.cacheRetention, options?.env);
            const cacheSessionId = cacheRetention === "none" ? undefined : options?.sessionId;
            const grammarToolInputProperties = (0,constrained_sampling/* createGrammarToolInputProperties */.PJ)((0,transcript/* getDeclaredTools */.Wg)(normalizedContext.messages), compat.supportsOpenAIGrammarTools);
            const client = createClient(model, normalizedContext, apiKey, options?.headers, options?.identity, options?.fetch, cacheSessionId);
            let params = buildParams(model, normalizedContext, options, compat, grammarToolInputProperties, configurationUpdateEffort);
            const nextParams = await options?.onPayload?.(params, model);
            if (nextParams !== undefined) {
                params = nextParams;
            }
            const requestOptions = {
                ...(options?.signal ? { signal: options.signal } : {}),
                ...(options?.timeoutMs !== undefined ? { timeout: options.timeoutMs } : {}),
                maxRetries: 0,
            };
            const { data: openaiStream, response } = await (0,provider_retry/* retryProviderRequest */.T)(() => client.responses.create(params, requestOptions).withResponse(), {
                maxRetries: options?.maxRetries,
                maxRetryDelayMs: options?.maxRetryDelayMs,
                signal: options?.signal,
                onErrorResponse: (errorResponse) => options?.onResponse?.(errorResponse, model),
            });
            await options?.onResponse?.({ status: response.status, headers: (0,headers/* headersToRecord */.j)(response.headers) }, model);
            stream.push({ type: "start", partial: output });
            await processResponsesStream(openaiStream, output, stream, model, {
                onProviderStreamEvent: options?.onProviderStreamEvent,
                serviceTier: options?.serviceTier,
                grammarToolInputProperties,
                applyServiceTierPricing: (usage, serviceTier) => applyServiceTierPricing(usage, serviceTier, model),
            });
            if (options?.signal?.aborted) {
                throw new Error("Request was aborted");
            }
            if (output.stopReason === "pending") {
                throw new Error("OpenAI Responses stream ended without a stop reason");
            }
            if (output.stopReason === "aborted" || output.stopReason === "error") {
                throw new Error(output.errorMessage || "An unknown error occurred");
            }
            stream.push({ type: "done", reason: output.stopReason, message: output });
            stream.end();
        }
        catch (error) {
            output.stopReason = options?.signal?.aborted ? "aborted" : "error";
            const errorMessage = (0,error_body/* formatProviderError */.lR)((0,error_body/* normalizeProviderError */.Jo)(error), `${model.provider === "openai" ? "OpenAI" : model.provider} API error`);
            // Sign in with ChatGPT shares the subscription's usage limit with other apps.
            // On ChatGPT Business plans, the workspace admin also sets a per-user limit.
            if (errorMessage.includes("subscription_sharing_usage_limit_exceeded")) {
                output.errorMessage = `${errorMessage}\nCheck your ChatGPT usage: ${CHATGPT_USAGE_URL}`;
            }
            else if (errorMessage.includes("subscription_sharing_workplace_individual_usage_limit_exceeded")) {
                output.errorMessage = `${errorMessage}\n${CHATGPT_WORKSPACE_LIMIT_HINT}`;
            }
            else {
                output.errorMessage = errorMessage;
            }
            stream.push({ type: "error", reason: output.stopReason, error: output });
            stream.end();
        }
    })();
    return stream;
};
const streamSimple = (model, context, options) => {
    getClientApiKey(model.provider, options?.apiKey, options?.headers);
    const base = {
        ...(0,simple_options/* buildBaseOptions */.QP)(model, context, options, options?.apiKey),
        toolChoice: options?.toolChoice,
    };
    const clampedReasoning = options?.reasoning ? (0,models/* clampThinkingLevel */.Kt)(model, options.reasoning) : undefined;
    const reasoningEffort = clampedReasoning === "off" ? undefined : clampedReasoning;
    return stream(model, context, {
        ...base,
        reasoningEffort,
    });
};
function createClient(model, context, apiKey, optionsHeaders, identity, fetch, sessionId) {
    const compat = getCompat(model);
    const headers = { ...(0,utils_identity/* getIdentityHeaders */.bX)(model, identity), ...model.headers };
    if (model.provider === "github-copilot") {
        const hasImages = (0,github_copilot_headers/* hasCopilotVisionInput */.d1)(context.messages);
        const copilotHeaders = (0,github_copilot_headers/* buildCopilotDynamicHeaders */.G0)({
            messages: context.messages,
            hasImages,
        });
        Object.assign(headers, copilotHeaders);
    }
    if (sessionId) {
        if (compat.sessionAffinityFormat === "openrouter") {
            headers["x-session-id"] = sessionId;
        }
        else {
            if (compat.sessionAffinityFormat === "openai") {
                headers["session-id"] = sessionId;
            }
            headers["x-client-request-id"] = sessionId;
        }
    }
    // Merge options headers last so they can override defaults
    if (optionsHeaders) {
        Object.assign(headers, optionsHeaders);
    }
    return new openai/* default */.Ay({
        apiKey,
        baseURL: model.baseUrl,
        dangerouslyAllowBrowser: true,
        fetch,
        defaultHeaders: headers,
    });
}
function buildParams(model, context, options, compat, grammarToolInputProperties, configurationUpdateEffort) {
    const { input, requestTools } = prepareResponsesPrompt(model, context, OPENAI_TOOL_CALL_PROVIDERS, {
        grammarToolInputProperties,
        supportsMidConvoSystemMessages: compat.supportsMidConvoSystemMessages,
        supportsAdditionalTools: compat.supportsAdditionalTools,
        supportsToolSearch: compat.supportsToolSearch,
        toolOptions: {
            supportsStrictMode: compat.supportsStrictMode,
            supportsOpenAIGrammarTools: compat.supportsOpenAIGrammarTools,
        },
        configurationUpdateEffort,
    });
    const cacheRetention = resolveCacheRetention(options?.cacheRetention, options?.env);
    const sendPromptCacheKey = cacheRetention !== "none" && compat.promptCacheKeyMode !== "disabled";
    // Sign in with ChatGPT rejects these request fields.
    const omitUnsupportedFields = isChatGPTSignIn(model, options?.apiKey);
    const params = {
        model: model.id,
        input,
        stream: true,
        prompt_cache_key: sendPromptCacheKey ? (0,openai_prompt_cache/* clampOpenAIPromptCacheKey */.l)(options?.sessionId) : undefined,
        prompt_cache_retention: omitUnsupportedFields ? undefined : getPromptCacheRetention(compat, cacheRetention),
        prompt_cache_options: omitUnsupportedFields ? undefined : getPromptCacheOptions(compat, cacheRetention),
        store: false,
    };
    if (options?.maxTokens && compat.supportsMaxOutputTokens && !omitUnsupportedFields) {
        params.max_output_tokens = Math.max(options.maxTokens, OPENAI_RESPONSES_MIN_OUTPUT_TOKENS);
    }
    if (options?.temperature !== undefined && !omitUnsupportedFields) {
        params.temperature = options?.temperature;
    }
    if (options?.serviceTier !== undefined) {
        params.service_tier = options.serviceTier;
    }
    if (requestTools.length > 0)
        params.tools = requestTools;
    if (options?.toolChoice !== undefined) {
        params.tool_choice = options.toolChoice;
    }
    const reasoningEffort = options?.reasoningEffort ?? (options?.reasoningSummary ? "medium" : undefined);
    if (model.reasoning) {
        if (reasoningEffort) {
            const requestedEffort = options?.reasoningEffort
                ? (model.thinkingLevelMap?.[options.reasoningEffort] ?? options.reasoningEffort)
                : reasoningEffort;
            const effort = configurationUpdateEffort === undefined ? requestedEffort : CONFIGURATION_UPDATE_REQUEST_EFFORT;
            params.reasoning = {
                effort: effort,
                summary: options?.reasoningSummary || "auto",
            };
            params.include = ["reasoning.encrypted_content"];
        }
        else if (model.provider !== "github-copilot" && model.thinkingLevelMap?.off !== null) {
            params.reasoning = {
                effort: (model.thinkingLevelMap?.off ?? "none"),
            };
        }
        if (model.provider === "xai")
            params.include = ["reasoning.encrypted_content"];
    }
    // Last so model and request sampling parameters override named request fields.
    const samplingParams = (0,simple_options/* resolveSamplingParams */.eo)(model, reasoningEffort ?? "off", options?.samplingParams);
    if (samplingParams) {
        Object.assign(params, samplingParams);
    }
    return params;
}
function getServiceTierCostMultiplier(model, serviceTier) {
    switch (serviceTier) {
        case "flex":
            return 0.5;
        case "priority":
        case "fast":
            return model.id === "gpt-5.5" ? 2.5 : 2;
        default:
            return 1;
    }
}
function applyServiceTierPricing(usage, serviceTier, model) {
    const multiplier = getServiceTierCostMultiplier(model, serviceTier);
    if (multiplier === 1)
        return;
    usage.cost.input *= multiplier;
    usage.cost.output *= multiplier;
    usage.cost.cacheRead *= multiplier;
    usage.cost.cacheWrite *= multiplier;
    usage.cost.total = usage.cost.input + usage.cost.output + usage.cost.cacheRead + usage.cost.cacheWrite;
}
//# sourceMappingURL=openai-responses.js.map

/***/ }),

/***/ 2456:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   vF: () => (/* binding */ appendAssistantMessageDiagnostic)
/* harmony export */ });
/* unused harmony exports formatThrownValue, extractDiagnosticError, createAssistantMessageDiagnostic */
function formatThrownValue(value) {
    if (value instanceof Error)
        return value.message || value.name;
    if (typeof value === "string")
        return value;
    return String(value);
}
function extractDiagnosticError(error) {
    if (!(error instanceof Error))
        return { name: "ThrownValue", message: formatThrownValue(error) };
    const code = error.code;
    return {
        name: error.name || undefined,
        message: error.message || error.name,
        stack: error.stack,
        code: typeof code === "string" || typeof code === "number" ? code : undefined,
    };
}
function createAssistantMessageDiagnostic(type, error, details) {
    return { type, timestamp: Date.now(), error: extractDiagnosticError(error), details };
}
function appendAssistantMessageDiagnostic(message, diagnostic) {
    message.diagnostics = [...(message.diagnostics ?? []), diagnostic];
}
//# sourceMappingURL=diagnostics.js.map

/***/ })

};
