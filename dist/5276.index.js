export const id = 5276;
export const ids = [5276];
export const modules = {

/***/ 34955:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Km: () => (/* binding */ getJsonSchemaToolParameters),
/* harmony export */   PJ: () => (/* binding */ createGrammarToolInputProperties),
/* harmony export */   TH: () => (/* binding */ resolveGrammarConstrainedSampling),
/* harmony export */   _F: () => (/* binding */ resolveJsonSchemaStrictSampling),
/* harmony export */   eW: () => (/* binding */ appendGrammarToolInputJsonDelta),
/* harmony export */   gY: () => (/* binding */ getGrammarToolInput),
/* harmony export */   ob: () => (/* binding */ closeGrammarToolInputJson),
/* harmony export */   v7: () => (/* binding */ prefersJsonSchemaStrictSampling)
/* harmony export */ });
/* unused harmony export makeStrictJsonSchema */
class UnsupportedStrictJsonSchemaError extends Error {
}
const UNSUPPORTED_STRICT_SCHEMA_KEYS = [
    "$ref",
    "$defs",
    "definitions",
    "allOf",
    "oneOf",
    "patternProperties",
    "dependentSchemas",
    "dependencies",
    "unevaluatedProperties",
    "propertyNames",
    "contains",
    "prefixItems",
    "not",
    "if",
    "then",
    "else",
];
function isJsonSchemaObject(value) {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}
function isStructuredSchema(schema) {
    if (!isJsonSchemaObject(schema))
        return false;
    const types = typeof schema.type === "string" ? [schema.type] : Array.isArray(schema.type) ? schema.type : [];
    return (types.includes("object") ||
        types.includes("array") ||
        schema.properties !== undefined ||
        schema.items !== undefined);
}
function schemaAllowsNull(schema) {
    if (!isJsonSchemaObject(schema))
        return false;
    if (schema.type === "null" || (Array.isArray(schema.type) && schema.type.includes("null")))
        return true;
    if (schema.const === null || (Array.isArray(schema.enum) && schema.enum.includes(null)))
        return true;
    return Array.isArray(schema.anyOf) && schema.anyOf.some((variant) => schemaAllowsNull(variant));
}
function makeJsonSchemaNodeStrict(schema, isUnsupportedKeyword) {
    if (!isJsonSchemaObject(schema)) {
        throw new UnsupportedStrictJsonSchemaError("boolean schemas are unsupported");
    }
    for (const key of UNSUPPORTED_STRICT_SCHEMA_KEYS) {
        if (schema[key] !== undefined) {
            throw new UnsupportedStrictJsonSchemaError(`${key} schemas are unsupported`);
        }
    }
    if (isUnsupportedKeyword) {
        for (const [key, value] of Object.entries(schema)) {
            if (isUnsupportedKeyword(key, value)) {
                throw new UnsupportedStrictJsonSchemaError(`${key}: ${JSON.stringify(value)} is unsupported`);
            }
        }
    }
    // OpenAI strict mode rejects nodes without a type; a bare enum counts as typed, a bare const does not.
    if (schema.type === undefined && schema.anyOf === undefined && schema.enum === undefined) {
        throw new UnsupportedStrictJsonSchemaError("schemas without a type are unsupported");
    }
    if (schema.anyOf !== undefined) {
        if (!Array.isArray(schema.anyOf) || schema.anyOf.length === 0) {
            throw new UnsupportedStrictJsonSchemaError("anyOf must contain at least one schema");
        }
        for (const variant of schema.anyOf) {
            if (isStructuredSchema(variant)) {
                throw new UnsupportedStrictJsonSchemaError("object and array unions are unsupported");
            }
            makeJsonSchemaNodeStrict(variant, isUnsupportedKeyword);
        }
    }
    if (schema.items !== undefined) {
        if (Array.isArray(schema.items)) {
            throw new UnsupportedStrictJsonSchemaError("tuple schemas are unsupported");
        }
        makeJsonSchemaNodeStrict(schema.items, isUnsupportedKeyword);
    }
    const isObjectSchema = schema.type === "object";
    if (schema.properties !== undefined && !isObjectSchema) {
        throw new UnsupportedStrictJsonSchemaError("properties require type object");
    }
    if (!isObjectSchema)
        return;
    if (schema.additionalProperties !== undefined && schema.additionalProperties !== false) {
        throw new UnsupportedStrictJsonSchemaError("schema-valued or true additionalProperties is unsupported");
    }
    if (schema.properties !== undefined && !isJsonSchemaObject(schema.properties)) {
        throw new UnsupportedStrictJsonSchemaError("object properties must be a schema map");
    }
    if (schema.required !== undefined &&
        (!Array.isArray(schema.required) || schema.required.some((key) => typeof key !== "string"))) {
        throw new UnsupportedStrictJsonSchemaError("object required must be a string array");
    }
    const properties = schema.properties ?? {};
    const propertyNames = Object.keys(properties);
    const required = new Set(Array.isArray(schema.required) ? schema.required : []);
    if ([...required].some((key) => !propertyNames.includes(key))) {
        throw new UnsupportedStrictJsonSchemaError("required contains an unknown property");
    }
    for (const [key, property] of Object.entries(properties)) {
        makeJsonSchemaNodeStrict(property, isUnsupportedKeyword);
        if (!required.has(key) && !schemaAllowsNull(property)) {
            properties[key] = { anyOf: [property, { type: "null" }] };
        }
    }
    schema.required = propertyNames;
    schema.additionalProperties = false;
}
/** Convert a tool schema to the strict subset expected by provider constrained sampling. */
function makeStrictJsonSchema(schema, isUnsupportedKeyword) {
    const cloned = structuredClone(schema);
    if (!isJsonSchemaObject(cloned)) {
        throw new UnsupportedStrictJsonSchemaError("root schema must have type object");
    }
    makeJsonSchemaNodeStrict(cloned, isUnsupportedKeyword);
    if (cloned.type !== "object") {
        throw new UnsupportedStrictJsonSchemaError("root schema must have type object");
    }
    return cloned;
}
/** Returns true for a tool that asks for strict JSON-schema sampling only when possible (`strict: "prefer"`). */
function prefersJsonSchemaStrictSampling(tool) {
    const config = tool.constrainedSampling;
    return !!config && config.type === "json_schema" && config.strict === "prefer";
}
function getJsonSchemaToolParameters(tool, strict) {
    return (strict === true ? makeStrictJsonSchema(tool.parameters) : tool.parameters);
}
function getGrammarToolInput(toolName, arguments_, inputProperty) {
    const input = arguments_[inputProperty];
    if (typeof input !== "string") {
        throw new Error(`Grammar tool call "${toolName}" requires argument "${inputProperty}" to be a string.`);
    }
    return input;
}
/**
 * Append `inputDelta` to a streaming grammar tool input and return the matching piece of its JSON arguments text, or
 * `undefined` for an empty delta. Costs time linear in the delta, never in the input so far.
 */
function appendGrammarToolInputJsonDelta(buffer, inputProperty, inputDelta) {
    if (buffer.closed) {
        throw new Error(`grammar tool input for property "${inputProperty}" changed after it was closed`);
    }
    if (inputDelta.length === 0)
        return undefined;
    buffer.input += inputDelta;
    return grammarToolInputJsonStart(buffer, inputProperty) + JSON.stringify(inputDelta).slice(1, -1);
}
/**
 * Close a streaming grammar tool input and return the rest of its JSON arguments text. `finalInput` is the complete
 * input when the provider sends one; it must continue the input streamed so far. Closing again with the same input
 * returns `undefined`.
 */
function closeGrammarToolInputJson(buffer, inputProperty, finalInput) {
    if (buffer.closed) {
        if (finalInput === undefined || finalInput === buffer.input)
            return undefined;
        throw new Error(`grammar tool input for property "${inputProperty}" changed after it was closed`);
    }
    if (finalInput !== undefined && !finalInput.startsWith(buffer.input)) {
        throw new Error(`grammar tool input for property "${inputProperty}" changed non-monotonically`);
    }
    const rest = finalInput === undefined ? "" : finalInput.slice(buffer.input.length);
    if (finalInput !== undefined)
        buffer.input = finalInput;
    buffer.closed = true;
    return `${grammarToolInputJsonStart(buffer, inputProperty)}${JSON.stringify(rest).slice(1, -1)}"}`;
}
/** The opening of the JSON arguments text, once. */
function grammarToolInputJsonStart(buffer, inputProperty) {
    if (buffer.started)
        return "";
    buffer.started = true;
    return `{${JSON.stringify(inputProperty)}:"`;
}
function inferGrammarInputProperty(tool) {
    const schema = tool.parameters;
    if (schema.type !== "object") {
        throw new Error("grammar constrained sampling requires an object parameter schema");
    }
    if (!Array.isArray(schema.required) || schema.required.length !== 1 || typeof schema.required[0] !== "string") {
        throw new Error("grammar constrained sampling requires exactly one required string property");
    }
    const inputProperty = schema.required[0];
    if (!schema.properties?.[inputProperty]) {
        throw new Error(`grammar constrained sampling requires a properties entry for ${inputProperty}`);
    }
    if (schema.properties[inputProperty]?.type !== "string") {
        throw new Error(`grammar constrained sampling property ${inputProperty} must have type string`);
    }
    return inputProperty;
}
/**
 * Decide whether a JSON-schema tool is sent in strict mode. `isUnsupportedKeyword` lets a provider
 * reject extra keywords its strict mode does not accept, so "prefer" tools fall back to non-strict.
 */
function resolveJsonSchemaStrictSampling(tool, supportsStrictMode, isUnsupportedKeyword) {
    const config = tool.constrainedSampling;
    if (!config || config.type !== "json_schema")
        return undefined;
    if (supportsStrictMode) {
        try {
            makeStrictJsonSchema(tool.parameters, isUnsupportedKeyword);
            return true;
        }
        catch (error) {
            if (!(error instanceof UnsupportedStrictJsonSchemaError))
                throw error;
            if (config.strict !== "require")
                return undefined;
            throw new Error(`Tool "${tool.name}" requires JSON-schema constrained sampling, but ${error.message}.`);
        }
    }
    if (config.strict === "require") {
        throw new Error(`Tool "${tool.name}" requires JSON-schema constrained sampling, but strict tools are unsupported.`);
    }
    return undefined;
}
function resolveGrammarConstrainedSampling(tool, supportsOpenAIGrammarTools) {
    const config = tool.constrainedSampling;
    if (!config || config.type !== "grammar") {
        return undefined;
    }
    if (!supportsOpenAIGrammarTools) {
        return undefined;
    }
    const larkDefinition = config.variants.openai_lark;
    const regexDefinition = config.variants.openai_regex;
    const hasLarkDefinition = typeof larkDefinition === "string" && larkDefinition.trim().length > 0;
    const hasRegexDefinition = typeof regexDefinition === "string" && regexDefinition.trim().length > 0;
    if (!hasLarkDefinition && !hasRegexDefinition) {
        throw new Error(`Tool "${tool.name}" cannot use grammar constrained sampling: no supported grammar variant was provided.`);
    }
    try {
        return {
            format: hasLarkDefinition ? "lark" : "regex",
            definition: hasLarkDefinition ? larkDefinition : regexDefinition,
            inputProperty: inferGrammarInputProperty(tool),
        };
    }
    catch (error) {
        const message = error instanceof Error ? error.message : String(error);
        throw new Error(`Tool "${tool.name}" cannot use grammar constrained sampling: ${message}.`);
    }
}
function createGrammarToolInputProperties(tools, supportsOpenAIGrammarTools) {
    const properties = new Map();
    for (const tool of tools ?? []) {
        const grammar = resolveGrammarConstrainedSampling(tool, supportsOpenAIGrammarTools);
        if (grammar) {
            properties.set(tool.name, grammar.inputProperty);
        }
    }
    return properties;
}
//# sourceMappingURL=constrained-sampling.js.map

/***/ }),

/***/ 95160:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   G0: () => (/* binding */ buildCopilotDynamicHeaders),
/* harmony export */   d1: () => (/* binding */ hasCopilotVisionInput)
/* harmony export */ });
/* unused harmony export inferCopilotInitiator */
// Copilot expects X-Initiator to indicate whether the request is user-initiated
// or agent-initiated (e.g. follow-up after assistant/tool messages).
function inferCopilotInitiator(messages) {
    const last = messages[messages.length - 1];
    return last && last.role !== "user" ? "agent" : "user";
}
// Copilot requires Copilot-Vision-Request header when sending images
function hasCopilotVisionInput(messages) {
    return messages.some((msg) => {
        if (msg.role === "user" && Array.isArray(msg.content)) {
            return msg.content.some((c) => c.type === "image");
        }
        if (msg.role === "toolResult" && Array.isArray(msg.content)) {
            return msg.content.some((c) => c.type === "image");
        }
        return false;
    });
}
function buildCopilotDynamicHeaders(params) {
    const headers = {
        "X-Initiator": inferCopilotInitiator(params.messages),
        "Openai-Intent": "conversation-edits",
    };
    if (params.hasImages) {
        headers["Copilot-Vision-Request"] = "true";
    }
    return headers;
}
//# sourceMappingURL=github-copilot-headers.js.map

/***/ }),

/***/ 50526:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  xw: () => (/* binding */ adjustMaxTokensForThinking),
  QP: () => (/* binding */ buildBaseOptions),
  Yx: () => (/* binding */ clampMaxTokensToContext),
  z9: () => (/* binding */ clampThinkingBudgetToAnswerRoom),
  eo: () => (/* binding */ resolveSamplingParams),
  pT: () => (/* binding */ thinkingBudgetForLevel)
});

// UNUSED EXPORTS: DEFAULT_THINKING_BUDGETS, MIN_ANSWER_TOKENS, clampReasoning

// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/models.js
var models = __webpack_require__(35874);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/text.js
var utils_text = __webpack_require__(25402);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/utils/estimate.js

const CHARS_PER_TOKEN = 3.5;
const ESTIMATED_IMAGE_CHARS = 4800;
function calculateContextTokens(usage) {
    return usage.totalTokens || usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
}
function safeJsonStringify(value) {
    try {
        return JSON.stringify(value) ?? "undefined";
    }
    catch {
        return "[unserializable]";
    }
}
function estimateTextAndImageContentChars(content) {
    if (typeof content === "string")
        return content.length;
    let chars = 0;
    for (const block of content)
        chars += block.type === "text" ? block.text.length : ESTIMATED_IMAGE_CHARS;
    return chars;
}
function estimateTextTokens(text) {
    return Math.ceil(text.length / CHARS_PER_TOKEN);
}
function estimateTextAndImageContentTokens(content) {
    return Math.ceil(estimateTextAndImageContentChars(content) / CHARS_PER_TOKEN);
}
function estimateMessageTokens(message) {
    let chars = 0;
    if (message.role === "system") {
        return (estimateTextTokens((0,utils_text/* getSystemMessageText */.Y8)(message)) +
            estimateToolsTokens(message.toolsAdded) +
            estimateToolsTokens(message.toolsRemoved));
    }
    if (message.role === "user")
        return estimateTextAndImageContentTokens(message.content);
    if (message.role === "toolResult")
        return estimateTextAndImageContentTokens(message.content);
    for (const block of message.content) {
        if (block.type === "text") {
            chars += block.text.length;
        }
        else if (block.type === "thinking") {
            chars += block.thinking.length;
        }
        else {
            chars += block.name.length + safeJsonStringify(block.arguments).length;
        }
    }
    return Math.ceil(chars / CHARS_PER_TOKEN);
}
function getLastAssistantUsageInfo(messages) {
    let latestPrefixTimestamp = Number.NEGATIVE_INFINITY;
    let usageInfo;
    for (let i = 0; i < messages.length; i++) {
        const message = messages[i];
        if (message.role === "assistant") {
            const assistant = message;
            // A newer prefix message was inserted after this response (for example, a
            // compaction summary), so its usage cannot describe the current prefix.
            const usageAppliesToPrefix = assistant.timestamp >= latestPrefixTimestamp;
            if (usageAppliesToPrefix &&
                assistant.stopReason !== "aborted" &&
                assistant.stopReason !== "error" &&
                calculateContextTokens(assistant.usage) > 0) {
                usageInfo = { usage: assistant.usage, index: i };
            }
        }
        latestPrefixTimestamp = Math.max(latestPrefixTimestamp, message.timestamp);
    }
    return usageInfo;
}
function estimateContextTokens(context) {
    const messages = "messages" in context ? context.messages : context;
    const usageInfo = getLastAssistantUsageInfo(messages);
    if (usageInfo) {
        const usageTokens = calculateContextTokens(usageInfo.usage);
        let trailingTokens = 0;
        for (let i = usageInfo.index + 1; i < messages.length; i++) {
            trailingTokens += estimateMessageTokens(messages[i]);
        }
        return { tokens: usageTokens + trailingTokens, usageTokens, trailingTokens, lastUsageIndex: usageInfo.index };
    }
    let tokens = 0;
    for (const message of messages)
        tokens += estimateMessageTokens(message);
    return { tokens, usageTokens: 0, trailingTokens: tokens, lastUsageIndex: null };
}
function estimateToolsTokens(tools) {
    if (!tools || tools.length === 0)
        return 0;
    return estimateTextTokens(safeJsonStringify(tools));
}
//# sourceMappingURL=estimate.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/api/simple-options.js


const CONTEXT_SAFETY_TOKENS = 4096;
// OpenRouter counts the input with its own tokenizer and rejects input + max_tokens above the
// window before routing. It counted prose up to 12% above the provider's count (#10497).
const CONTEXT_SAFETY_RATIO = 0.15;
// The 15% margin is kept only while it leaves at least this much output. Otherwise (a nearly full
// large window, or any small window such as a 32k local model) only the fixed margin is kept, and
// output is capped at this size so an OpenRouter overcount still fits for a while before compaction.
const MIN_OUTPUT_WITH_RATIO_MARGIN = 32768;
const MIN_MAX_TOKENS = 1;
/** Fit maxTokens into the context window, leaving room for the input being counted higher than estimated. */
function clampMaxTokensToContext(model, context, maxTokens) {
    if (model.contextWindow <= 0)
        return Math.max(MIN_MAX_TOKENS, maxTokens);
    const input = estimateContextTokens(context).tokens;
    const margin = Math.max(CONTEXT_SAFETY_TOKENS, Math.ceil(input * CONTEXT_SAFETY_RATIO));
    let room = model.contextWindow - input - margin;
    if (room < MIN_OUTPUT_WITH_RATIO_MARGIN) {
        room = Math.min(MIN_OUTPUT_WITH_RATIO_MARGIN, model.contextWindow - input - CONTEXT_SAFETY_TOKENS);
    }
    return Math.min(maxTokens, Math.max(MIN_MAX_TOKENS, room));
}
function resolveSamplingParams(model, thinkingLevel, requestParams) {
    const effectiveThinkingLevel = (0,models/* clampThinkingLevel */.Kt)(model, thinkingLevel);
    const thinkingLevelParams = model.samplingParamsByThinkingLevel?.[effectiveThinkingLevel];
    return model.samplingParams || thinkingLevelParams || requestParams
        ? { ...model.samplingParams, ...thinkingLevelParams, ...requestParams }
        : undefined;
}
function buildBaseOptions(model, context, options, apiKey) {
    const samplingParams = resolveSamplingParams(model, options?.reasoning ?? "off", options?.samplingParams);
    return {
        temperature: options?.temperature,
        samplingParams,
        maxTokens: clampMaxTokensToContext(model, context, options?.maxTokens ?? model.maxTokens),
        signal: options?.signal,
        telemetry: options?.telemetry,
        apiKey: apiKey || options?.apiKey,
        fetch: options?.fetch,
        transport: options?.transport,
        cacheRetention: options?.cacheRetention,
        sessionId: options?.sessionId,
        disableContinuation: options?.disableContinuation,
        headers: options?.headers,
        identity: options?.identity,
        onPayload: options?.onPayload,
        onResponse: options?.onResponse,
        onProviderStreamEvent: options?.onProviderStreamEvent,
        timeoutMs: options?.timeoutMs,
        websocketConnectTimeoutMs: options?.websocketConnectTimeoutMs,
        maxRetries: options?.maxRetries,
        maxRetryDelayMs: options?.maxRetryDelayMs,
        metadata: options?.metadata,
        env: options?.env,
    };
}
/** Tokens always left for the answer when a thinking budget shares the response ceiling. */
const MIN_ANSWER_TOKENS = 1024;
const DEFAULT_THINKING_BUDGETS = {
    minimal: 1024,
    low: 2048,
    medium: 8192,
    high: 16384,
};
function clampReasoning(effort) {
    return effort === "xhigh" || effort === "max" ? "high" : effort;
}
function thinkingBudgetForLevel(reasoningLevel, customBudgets) {
    const budgets = { ...DEFAULT_THINKING_BUDGETS, ...customBudgets };
    const level = clampReasoning(reasoningLevel);
    return budgets[level];
}
/** Cap a thinking budget so at least MIN_ANSWER_TOKENS remain under a shared response ceiling. */
function clampThinkingBudgetToAnswerRoom(thinkingBudget, ceiling) {
    return Math.min(thinkingBudget, Math.max(0, ceiling - MIN_ANSWER_TOKENS));
}
function adjustMaxTokensForThinking(
// Undefined means no explicit caller cap. Use the model cap and fit thinking inside it.
baseMaxTokens, modelMaxTokens, reasoningLevel, customBudgets) {
    let thinkingBudget = thinkingBudgetForLevel(reasoningLevel, customBudgets);
    const maxTokens = baseMaxTokens === undefined ? modelMaxTokens : Math.min(baseMaxTokens + thinkingBudget, modelMaxTokens);
    if (maxTokens <= thinkingBudget) {
        thinkingBudget = clampThinkingBudgetToAnswerRoom(thinkingBudget, maxTokens);
    }
    return { maxTokens, thinkingBudget };
}
//# sourceMappingURL=simple-options.js.map

/***/ }),

/***/ 23614:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   M: () => (/* binding */ splitErrorToolResultImages),
/* harmony export */   b: () => (/* binding */ transformMessages)
/* harmony export */ });
const NON_VISION_USER_IMAGE_PLACEHOLDER = "(image omitted: model does not support images)";
const NON_VISION_TOOL_IMAGE_PLACEHOLDER = "(tool image omitted: model does not support images)";
const ERROR_TOOL_IMAGE_PLACEHOLDER = "(image attached after the tool results)";
/**
 * Split the images out of an error tool result, for APIs that reject images in error results
 * (Anthropic, and Claude on Bedrock). Send the returned content as the tool result and the caption and
 * images after all tool results of the turn, in the same user message. Returns undefined for results
 * that need no split (#10794).
 */
function splitErrorToolResultImages(msg) {
    if (!msg.isError)
        return undefined;
    const images = msg.content.filter((block) => block.type === "image");
    if (images.length === 0)
        return undefined;
    return {
        content: replaceImagesWithPlaceholder(msg.content, ERROR_TOOL_IMAGE_PLACEHOLDER),
        caption: `Images from the error result of tool call ${msg.toolCallId} (${msg.toolName}):`,
        images,
    };
}
function replaceImagesWithPlaceholder(content, placeholder) {
    const result = [];
    let previousWasPlaceholder = false;
    for (const block of content) {
        if (block.type === "image") {
            if (!previousWasPlaceholder) {
                result.push({ type: "text", text: placeholder });
            }
            previousWasPlaceholder = true;
            continue;
        }
        result.push(block);
        previousWasPlaceholder = block.text === placeholder;
    }
    return result;
}
function downgradeUnsupportedImages(messages, model) {
    if (model.input.includes("image")) {
        return messages;
    }
    return messages.map((msg) => {
        if (msg.role === "user" && Array.isArray(msg.content)) {
            return {
                ...msg,
                content: replaceImagesWithPlaceholder(msg.content, NON_VISION_USER_IMAGE_PLACEHOLDER),
            };
        }
        if (msg.role === "toolResult") {
            return {
                ...msg,
                content: replaceImagesWithPlaceholder(msg.content, NON_VISION_TOOL_IMAGE_PLACEHOLDER),
            };
        }
        return msg;
    });
}
/**
 * Normalize tool call ID for cross-provider compatibility.
 * OpenAI Responses API generates IDs that are 450+ chars with special characters like `|`.
 * Anthropic APIs require IDs matching ^[a-zA-Z0-9_-]+$ (max 64 chars).
 */
function transformMessages(messages, model, normalizeToolCallId) {
    // Build a map of original tool call IDs to normalized IDs
    const toolCallIdMap = new Map();
    // Normalize null/undefined content from untyped callers (custom tools, hand-built
    // histories, old session files) so downstream code can rely on the type contract.
    const normalizedMessages = messages.map((msg) => (msg.content == null ? { ...msg, content: [] } : msg));
    const imageAwareMessages = downgradeUnsupportedImages(normalizedMessages, model);
    // First pass: transform messages (unsupported image downgrade, thinking blocks, tool call ID normalization)
    const transformed = imageAwareMessages.map((msg) => {
        // System and user messages pass through unchanged
        if (msg.role === "system" || msg.role === "user") {
            return msg;
        }
        // Handle toolResult messages - normalize toolCallId if we have a mapping
        if (msg.role === "toolResult") {
            const normalizedId = toolCallIdMap.get(msg.toolCallId);
            if (normalizedId && normalizedId !== msg.toolCallId) {
                return { ...msg, toolCallId: normalizedId };
            }
            return msg;
        }
        // Assistant messages need transformation check
        if (msg.role === "assistant") {
            const assistantMsg = msg;
            const isSameModel = assistantMsg.provider === model.provider &&
                assistantMsg.api === model.api &&
                assistantMsg.model === model.id;
            const transformedContent = assistantMsg.content.flatMap((block) => {
                if (block.type === "thinking") {
                    // Thinking from another model is dropped. Signatures and encrypted reasoning are
                    // only valid for the model that produced them, and sending readable thinking as
                    // plain text makes the new model treat it as part of the visible reply.
                    if (!isSameModel)
                        return [];
                    // Keep redacted and signed blocks even if the thinking text is empty
                    // (OpenAI encrypted reasoning); they are needed for replay.
                    if (block.redacted || block.thinkingSignature)
                        return block;
                    if (!block.thinking || block.thinking.trim() === "")
                        return [];
                    return block;
                }
                if (block.type === "text") {
                    if (isSameModel)
                        return block;
                    return {
                        type: "text",
                        text: block.text,
                    };
                }
                if (block.type === "toolCall") {
                    const toolCall = block;
                    let normalizedToolCall = toolCall;
                    if (!isSameModel && toolCall.thoughtSignature) {
                        normalizedToolCall = { ...toolCall };
                        delete normalizedToolCall.thoughtSignature;
                    }
                    if (!isSameModel && normalizeToolCallId) {
                        const normalizedId = normalizeToolCallId(toolCall.id, model, assistantMsg);
                        if (normalizedId !== toolCall.id) {
                            toolCallIdMap.set(toolCall.id, normalizedId);
                            normalizedToolCall = { ...normalizedToolCall, id: normalizedId };
                        }
                    }
                    return normalizedToolCall;
                }
                return block;
            });
            return {
                ...assistantMsg,
                content: transformedContent,
            };
        }
        return msg;
    });
    // Second pass: insert synthetic empty tool results for orphaned tool calls
    // This preserves thinking signatures and satisfies API requirements
    const result = [];
    let pendingToolCalls = [];
    let existingToolResultIds = new Set();
    // System messages are transparent to tool-call accounting: one that lands between a tool
    // call and its results is held back and emitted after the results (synthetic ones
    // included), so it never causes a duplicate result for a call that is answered later.
    const heldSystemMessages = [];
    const closePendingToolCalls = () => {
        if (pendingToolCalls.length > 0) {
            for (const tc of pendingToolCalls) {
                if (!existingToolResultIds.has(tc.id)) {
                    result.push({
                        role: "toolResult",
                        toolCallId: tc.id,
                        toolName: tc.name,
                        content: [{ type: "text", text: "No result provided" }],
                        isError: true,
                        timestamp: Date.now(),
                    });
                }
            }
            pendingToolCalls = [];
            existingToolResultIds = new Set();
        }
        result.push(...heldSystemMessages);
        heldSystemMessages.length = 0;
    };
    for (let i = 0; i < transformed.length; i++) {
        const msg = transformed[i];
        if (msg.role === "assistant") {
            // If we have pending orphaned tool calls from a previous assistant, insert synthetic results now
            closePendingToolCalls();
            // Skip errored/aborted assistant messages entirely.
            // These are incomplete turns that shouldn't be replayed:
            // - May have partial content (reasoning without message, incomplete tool calls)
            // - Replaying them can cause API errors (e.g., OpenAI "reasoning without following item")
            // - The model should retry from the last valid state
            const assistantMsg = msg;
            if (assistantMsg.stopReason === "error" || assistantMsg.stopReason === "aborted") {
                continue;
            }
            // Track tool calls from this assistant message
            const toolCalls = assistantMsg.content.filter((b) => b.type === "toolCall");
            if (toolCalls.length > 0) {
                pendingToolCalls = toolCalls;
                existingToolResultIds = new Set();
            }
            result.push(msg);
        }
        else if (msg.role === "toolResult") {
            existingToolResultIds.add(msg.toolCallId);
            result.push(msg);
        }
        else if (msg.role === "system") {
            if (pendingToolCalls.length > 0) {
                heldSystemMessages.push(msg);
            }
            else {
                result.push(msg);
            }
        }
        else if (msg.role === "user") {
            // A new user turn interrupts tool flow - insert synthetic results for orphaned calls
            closePendingToolCalls();
            result.push(msg);
        }
        else {
            result.push(msg);
        }
    }
    // If the conversation ends with unresolved tool calls, synthesize results now.
    closePendingToolCalls();
    return result;
}
//# sourceMappingURL=transform-messages.js.map

/***/ }),

/***/ 35219:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Jo: () => (/* binding */ normalizeProviderError),
/* harmony export */   j1: () => (/* binding */ withCauseDetail),
/* harmony export */   lR: () => (/* binding */ formatProviderError)
/* harmony export */ });
/* unused harmony exports MAX_PROVIDER_ERROR_BODY_CHARS, truncateErrorText, safeJsonStringify */
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(25402);
// Shared normalization for provider HTTP error objects.
//
// Endpoints behind a proxy / gateway may return a non-2xx response whose body
// the provider SDK cannot fold into `error.message`. The SDK error object still
// carries the HTTP status and the raw/parsed body, but under SDK-specific field
// names. Provider catch blocks that read only `error.message` therefore drop
// the body and surface opaque messages like `"403 status code (no body)"` or
// collapse to `"Unknown: UnknownError"`.
//
// `normalizeProviderError` probes the known SDK field shapes (Mistral,
// `openai`, `@google/genai`, AWS Bedrock) and returns a struct each provider
// composes into its display string. The `messageCarriesBody` flag captures the
// Anthropic / `@google/genai` happy path where the SDK already folded the body
// into the message, so providers can preserve it without double-printing.

const MAX_PROVIDER_ERROR_BODY_CHARS = 4000;
function normalizeProviderError(error) {
    if (!(error instanceof Error)) {
        return { message: safeJsonStringify(error), messageCarriesBody: false };
    }
    const sdkError = error;
    const status = extractStatus(sdkError);
    const body = extractBody(sdkError);
    const messageCarriesBody = body === undefined || error.message.includes(body);
    const message = status === undefined && body === undefined ? withCauseDetail(error) : error.message;
    return {
        status,
        body,
        message,
        messageCarriesBody,
    };
}
const MAX_CAUSE_DEPTH = 5;
/**
 * Connection-level failures carry no status or body, and SDKs replace the
 * reason with a generic message (`openai`: `"Connection error."`). The real
 * reason sits in the `cause` chain, often two levels deep (undici's
 * `"fetch failed"` wraps `connect ECONNREFUSED ...`). Append the deepest
 * cause so callers that surface only the message keep the reason.
 */
function withCauseDetail(error) {
    let deepest;
    let current = error.cause;
    for (let depth = 0; depth < MAX_CAUSE_DEPTH && current instanceof Error; depth++) {
        deepest = current;
        current = current.cause;
    }
    if (!deepest)
        return error.message;
    let detail = (deepest.message || deepest.name).trim();
    const code = deepest.code;
    if ((typeof code === "string" || typeof code === "number") && !detail.includes(String(code))) {
        detail = detail ? `${detail} (${code})` : String(code);
    }
    if (!detail || error.message.includes(detail))
        return error.message;
    return error.message ? `${error.message}: ${detail}` : detail;
}
/**
 * Probe the HTTP status, first numeric hit wins, in SDK-field order:
 * `statusCode` (Mistral) → `status` (`openai`, `@google/genai`) →
 * `$metadata.httpStatusCode` (Bedrock) → `$response.statusCode` (Bedrock).
 */
function extractStatus(error) {
    if (typeof error.statusCode === "number")
        return error.statusCode;
    if (typeof error.status === "number")
        return error.status;
    if (typeof error.$metadata?.httpStatusCode === "number")
        return error.$metadata.httpStatusCode;
    if (typeof error.$response?.statusCode === "number")
        return error.$response.statusCode;
    return undefined;
}
/**
 * Probe the raw body reason, first usable hit wins, in SDK-field order:
 * `body` string (Mistral) → `error` parsed JSON body object (`openai` SDK's
 * `this.error`) → `$response.body` (Bedrock). Empty objects and unread response
 * streams are treated as no body so they do not surface as `"{}"` or serialized
 * stream internals. The chosen body is truncated to the cap.
 */
function extractBody(error) {
    const bodyText = pickBodyText(error);
    if (bodyText === undefined)
        return undefined;
    const trimmed = bodyText.trim();
    if (trimmed.length === 0)
        return undefined;
    return truncateErrorText(trimmed, MAX_PROVIDER_ERROR_BODY_CHARS);
}
function pickBodyText(error) {
    if (typeof error.body === "string")
        return error.body;
    if (isPlainNonEmptyObject(error.error))
        return safeJsonStringify(error.error);
    const responseBody = error.$response?.body;
    if (typeof responseBody === "string")
        return responseBody;
    if (isReadableStreamLike(responseBody))
        return undefined;
    if (isPlainNonEmptyObject(responseBody))
        return safeJsonStringify(responseBody);
    return undefined;
}
function isReadableStreamLike(value) {
    return typeof value === "object" && value !== null && "pipe" in value && typeof value.pipe === "function";
}
/**
 * Only a PLAIN object counts as an HTTP body. SDK error fields can hold class
 * instances instead of parsed bodies — AWS SDK v3's `$response.body` is an
 * HTTP stream/response wrapper object, and stringifying one produced garbage
 * like `{"_events":...}` as the "body", which then REPLACED `error.message`
 * in the composed display string. `error.message` is where the SDK puts the
 * real deserialized exception text ("Input is too long...", schema validation
 * details, ...), so the one useful string was discarded for noise. A class
 * instance yields no body, `messageCarriesBody` stays true, and the real
 * message survives. Complements the `pipe` sniffing above: web
 * ReadableStreams (pipeTo/pipeThrough, no `pipe`) and non-stream SDK wrapper
 * classes fail the prototype check, while parsed JSON bodies (plain objects
 * by construction) still pass.
 */
function isPlainNonEmptyObject(value) {
    if (typeof value !== "object" || value === null)
        return false;
    const proto = Object.getPrototypeOf(value);
    if (proto !== Object.prototype && proto !== null)
        return false;
    return Object.keys(value).length > 0;
}
/**
 * Compose a display string from a normalized error. When the message already
 * carries the body (Anthropic / `@google/genai` happy path) or no body/status
 * was extracted, the message is returned unchanged. Otherwise the status and
 * body are surfaced, with an optional provider prefix.
 *
 * - no prefix: `"<status>: <body>"`
 * - prefix:    `"<prefix> (<status>): <body>"`
 */
function formatProviderError(norm, prefix) {
    if (norm.messageCarriesBody || norm.status === undefined || norm.body === undefined) {
        return prefix !== undefined && norm.status !== undefined
            ? `${prefix} (${norm.status}): ${norm.message}`
            : norm.message;
    }
    return prefix !== undefined ? `${prefix} (${norm.status}): ${norm.body}` : `${norm.status}: ${norm.body}`;
}
function truncateErrorText(text, maxChars) {
    if (text.length <= maxChars)
        return text;
    return `${(0,_text_js__WEBPACK_IMPORTED_MODULE_0__/* .ownedSlice */ .Ax)(text, 0, maxChars)}... [truncated ${text.length - maxChars} chars]`;
}
function safeJsonStringify(value) {
    try {
        const serialized = JSON.stringify(value);
        return serialized === undefined ? String(value) : serialized;
    }
    catch {
        return String(value);
    }
}
//# sourceMappingURL=error-body.js.map

/***/ }),

/***/ 862:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   B: () => (/* binding */ shortHash)
/* harmony export */ });
/** Fast deterministic hash to shorten long strings */
function shortHash(str) {
    let h1 = 0xdeadbeef;
    let h2 = 0x41c6ce57;
    for (let i = 0; i < str.length; i++) {
        const ch = str.charCodeAt(i);
        h1 = Math.imul(h1 ^ ch, 2654435761);
        h2 = Math.imul(h2 ^ ch, 1597334677);
    }
    h1 = Math.imul(h1 ^ (h1 >>> 16), 2246822507) ^ Math.imul(h2 ^ (h2 >>> 13), 3266489909);
    h2 = Math.imul(h2 ^ (h2 >>> 16), 2246822507) ^ Math.imul(h1 ^ (h1 >>> 13), 3266489909);
    return (h2 >>> 0).toString(36) + (h1 >>> 0).toString(36);
}
//# sourceMappingURL=hash.js.map

/***/ }),

/***/ 55158:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   j: () => (/* binding */ headersToRecord)
/* harmony export */ });
/* unused harmony export providerHeadersToRecord */
function headersToRecord(headers) {
    const result = {};
    for (const [key, value] of headers.entries()) {
        result[key] = value;
    }
    return result;
}
function providerHeadersToRecord(...headerSources) {
    const merged = new Map();
    for (const source of headerSources) {
        for (const [name, value] of Object.entries(source ?? {})) {
            const normalizedName = name.toLowerCase();
            merged.delete(normalizedName);
            if (value !== null)
                merged.set(normalizedName, [name, value]);
        }
    }
    return merged.size > 0 ? Object.fromEntries(merged.values()) : undefined;
}
//# sourceMappingURL=headers.js.map

/***/ }),

/***/ 62885:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Y: () => (/* binding */ getProviderEnvValue)
/* harmony export */ });
let procEnvCache = null;
/**
 * Fallback for https://github.com/oven-sh/bun/issues/27802.
 * Bun compiled binaries can expose an empty process.env inside Linux sandboxes
 * even though /proc/self/environ contains the environment.
 *
 * This intentionally duplicates restoreSandboxEnv() in
 * packages/coding-agent/src/bun/restore-sandbox-env.ts. The ai package can be
 * used directly, without going through that entrypoint, so provider env lookup
 * must not depend on process.env having been patched.
 */
function getBunSandboxEnvValue(name) {
    if (typeof process === "undefined" || !process.versions?.bun || Object.keys(process.env).length > 0) {
        return undefined;
    }
    if (procEnvCache === null) {
        procEnvCache = new Map();
        try {
            const { readFileSync } = require("node:fs");
            const data = readFileSync("/proc/self/environ", "utf-8");
            for (const entry of data.split("\0")) {
                const idx = entry.indexOf("=");
                if (idx > 0) {
                    procEnvCache.set(entry.slice(0, idx), entry.slice(idx + 1));
                }
            }
        }
        catch {
            // /proc/self/environ may not exist or may not be readable.
        }
    }
    return procEnvCache.get(name);
}
/**
 * Resolve a provider env value from scoped overrides, normal process.env, then
 * the duplicated Bun sandbox fallback for direct pi-ai consumers.
 */
function getProviderEnvValue(name, env) {
    return (env?.[name] ||
        (typeof process !== "undefined" ? process.env[name] : undefined) ||
        getBunSandboxEnvValue(name) ||
        undefined);
}
//# sourceMappingURL=provider-env.js.map

/***/ }),

/***/ 74180:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   T: () => (/* binding */ retryProviderRequest)
/* harmony export */ });
/* harmony import */ var _headers_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(55158);

const DEFAULT_MAX_RETRY_DELAY_MS = 60_000;
function isProviderError(error) {
    if (!(error instanceof Error) || !("status" in error) || !("headers" in error))
        return false;
    return ((error.status === undefined || typeof error.status === "number") &&
        (error.headers === undefined || error.headers instanceof Headers));
}
/** Mirrors the pinned OpenAI/Anthropic SDK retry policy; review when either SDK is upgraded. */
function isRetryableProviderError(error) {
    const shouldRetry = error.headers?.get("x-should-retry");
    if (shouldRetry === "true")
        return true;
    if (shouldRetry === "false")
        return false;
    if (error.status === undefined)
        return true;
    return (error.status === 408 ||
        error.status === 409 ||
        error.status === 429 ||
        (typeof error.status === "number" && error.status >= 500));
}
function validateServerRetryDelayMs(delayMs, maxRetryDelayMs, providerErrorMessage) {
    const maxDelayMs = maxRetryDelayMs ?? DEFAULT_MAX_RETRY_DELAY_MS;
    if (maxDelayMs > 0 && delayMs > maxDelayMs) {
        throw new Error(`Server requested ${Math.ceil(delayMs / 1000)}s retry delay (max: ${Math.ceil(maxDelayMs / 1000)}s). ${providerErrorMessage}`);
    }
    return delayMs;
}
function getRetryDelayMs(error, retryIndex, maxRetryDelayMs) {
    const retryAfterMs = error.headers?.get("retry-after-ms");
    if (retryAfterMs) {
        const value = Number.parseFloat(retryAfterMs);
        if (Number.isFinite(value))
            return validateServerRetryDelayMs(value, maxRetryDelayMs, error.message);
    }
    const retryAfter = error.headers?.get("retry-after");
    if (retryAfter) {
        const seconds = Number.parseFloat(retryAfter);
        const delayMs = Number.isNaN(seconds) ? Date.parse(retryAfter) - Date.now() : seconds * 1000;
        if (Number.isFinite(delayMs))
            return validateServerRetryDelayMs(delayMs, maxRetryDelayMs, error.message);
    }
    const exponentialDelay = Math.min(0.5 * 2 ** retryIndex, 8) * 1000;
    return exponentialDelay * (1 - Math.random() * 0.25);
}
function createAbortError() {
    const error = new Error("Request aborted");
    error.name = "AbortError";
    return error;
}
function abortableSleep(ms, signal) {
    return new Promise((resolve, reject) => {
        if (signal?.aborted) {
            reject(createAbortError());
            return;
        }
        const onAbort = () => {
            clearTimeout(timeout);
            reject(createAbortError());
        };
        const timeout = setTimeout(() => {
            signal?.removeEventListener("abort", onAbort);
            resolve();
        }, Math.max(0, ms));
        signal?.addEventListener("abort", onAbort, { once: true });
    });
}
/**
 * Reproduce the retry behavior used by the OpenAI and Anthropic SDKs while making
 * their backoff sleep interruptible. Their built-in retry timers ignore the
 * request AbortSignal, so callers must invoke the SDK with `maxRetries: 0` and
 * wrap the request with this helper. Provider-requested delays above
 * `maxRetryDelayMs` fail immediately (60 seconds by default); set it to zero to
 * disable the limit.
 */
async function retryProviderRequest(request, options = {}) {
    const maxRetries = options.maxRetries ?? 0;
    let retriesRemaining = maxRetries;
    for (;;) {
        try {
            // Each retry is a fresh SDK request, so X-Stainless-Retry-Count remains zero.
            return await request();
        }
        catch (error) {
            if (options.signal?.aborted)
                throw createAbortError();
            if (isProviderError(error) && error.status !== undefined) {
                const headers = error.headers ? (0,_headers_js__WEBPACK_IMPORTED_MODULE_0__/* .headersToRecord */ .j)(error.headers) : {};
                await options.onErrorResponse?.({ status: error.status, headers });
            }
            if (retriesRemaining <= 0 || !isProviderError(error) || !isRetryableProviderError(error))
                throw error;
            if (error.status !== undefined && options.noRetryStatuses?.includes(error.status))
                throw error;
            const retryIndex = maxRetries - retriesRemaining;
            retriesRemaining--;
            await abortableSleep(getRetryDelayMs(error, retryIndex, options.maxRetryDelayMs), options.signal);
        }
    }
}
//# sourceMappingURL=provider-retry.js.map

/***/ }),

/***/ 81419:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   J: () => (/* binding */ sanitizeSurrogates)
/* harmony export */ });
/**
 * Removes unpaired Unicode surrogate characters from a string.
 *
 * Unpaired surrogates (high surrogates 0xD800-0xDBFF without matching low surrogates 0xDC00-0xDFFF,
 * or vice versa) cause JSON serialization errors in many API providers.
 *
 * Valid emoji and other characters outside the Basic Multilingual Plane use properly paired
 * surrogates and will NOT be affected by this function.
 *
 * @param text - The text to sanitize
 * @returns The sanitized text with unpaired surrogates removed
 *
 * @example
 * // Valid emoji (properly paired surrogates) are preserved
 * sanitizeSurrogates("Hello 🙈 World") // => "Hello 🙈 World"
 *
 * // Unpaired high surrogate is removed
 * const unpaired = String.fromCharCode(0xD83D); // high surrogate without low
 * sanitizeSurrogates(`Text ${unpaired} here`) // => "Text  here"
 */
function sanitizeSurrogates(text) {
    // Replace unpaired high surrogates (0xD800-0xDBFF not followed by low surrogate)
    // Replace unpaired low surrogates (0xDC00-0xDFFF not preceded by high surrogate)
    return text.replace(/[\uD800-\uDBFF](?![\uDC00-\uDFFF])|(?<![\uD800-\uDBFF])[\uDC00-\uDFFF]/g, "");
}
//# sourceMappingURL=sanitize-unicode.js.map

/***/ }),

/***/ 28295:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $: () => (/* binding */ ToolCallArgumentsStream)
/* harmony export */ });
/* unused harmony export StreamingJsonParser */
/* harmony import */ var _json_parse_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(29426);
/**
 * Incremental, tolerant parsing of JSON text that arrives in pieces, such as streamed tool-call arguments.
 *
 * `StreamingJsonParser.append()` reads each piece once, so a stream costs time and memory linear in its length, and
 * `snapshot()` returns the value of the text read so far. Snapshots are plain JSON values and never change once
 * returned: the parser copies the containers that are still open (the "open path") into every new snapshot and shares
 * completed containers and strings. The rules for incomplete text follow `parseStreamingJson()`:
 *
 * - An unterminated string shows the characters read so far; an unterminated escape is held back until complete.
 * - An unterminated container shows the members and elements read so far.
 * - A member whose key or value has not started is omitted.
 * - An unterminated literal shows its value once it is a prefix of `true`, `false` or `null`; an unterminated number
 *   shows its value when the digits read so far form a number (an exponent without digits is ignored).
 *
 * Malformed text is read leniently, the way `repairJson()` and `parseStreamingJson()` treat it: raw control characters
 * in strings are kept, an invalid escape such as `\d` stays literal text, missing commas and colons are tolerated,
 * values in invalid positions and unknown words are dropped, and text after the root value is ignored. The parser never
 * throws. Callers that need the exact value of the finished text parse it once, e.g. with `parseToolCallArguments()`.
 *
 * Differences from `parseStreamingJson()` on incomplete text: trailing whitespace inside an unterminated string is
 * kept (it was trimmed), a string that contains a raw control character or an invalid escape stays visible while it
 * streams (it was dropped until the document was complete), and `NaN` and `Infinity` words are dropped.
 *
 * `append()` also returns the changes the piece made, for a writer that keeps its own copy of the value and applies
 * them instead of re-assigning snapshots: `set` when a key, an array item or a finished value appears (a new string is
 * set once with its first text, a container empty), `append` when the piece extended an open string. Unterminated
 * numbers and literals are not reported until they end. A container nested more than 32 levels deep is reported as one
 * `set` of its whole value when it closes, so paths stay short.
 *
 * Cost: copying the open path costs its member and element count. Each `append()` earns copy credit proportional to its
 * length plus a constant; `snapshot()` spends it and returns the previous snapshot while the open path costs more than
 * the credit. So a document that keeps a very large container open (thousands of elements) shows a preview that lags
 * a little behind the text, and no input makes the total work grow faster than the text.
 */

// Changes are reported at most this deep, so a path costs O(1) to build.
const MAX_REPORTED_DEPTH = 32;
const ROOT_SLOT = { kind: "root" };
// Copy credit per append and per appended character. The floor keeps small documents fresh at every snapshot.
const CREDIT_PER_APPEND = 256;
const CREDIT_PER_CHARACTER = 8;
// An unterminated number longer than this is not shown until it ends, so `snapshot()` stays cheap.
const MAX_PENDING_SCALAR_LENGTH = 64;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const NUMBER_WITHOUT_EXPONENT_DIGITS = /^(-?(?:0|[1-9]\d*)(?:\.\d+)?)[eE][+-]?$/;
const LITERALS = [
    ["true", true],
    ["false", false],
    ["null", null],
];
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** Incremental, tolerant JSON parser; see the module comment for its rules and costs. */
class StreamingJsonParser {
    #root = undefined;
    #done = false;
    #stack = [];
    #string = undefined;
    #scalar = "";
    #scalarSlot = undefined;
    /** Sum of `size + 1` over the open path: what a fresh snapshot copies. */
    #pathCost = 0;
    #credit = 0;
    #dirty = false;
    #snapshot = undefined;
    /** Changes of the piece being read. */
    #changes = [];
    /**
     * Read the next piece of text; returns the changes it made, in order. Costs time linear in `text.length`.
     */
    append(text) {
        this.#credit += CREDIT_PER_APPEND + CREDIT_PER_CHARACTER * text.length;
        this.#changes = [];
        if (this.#string !== undefined)
            this.#string.change = undefined;
        let index = 0;
        while (index < text.length && !this.#done) {
            const open = this.#string;
            if (open !== undefined)
                index = this.#readString(open, text, index);
            else if (this.#scalar !== "")
                index = this.#readScalar(text, index);
            else
                this.#structural(text[index++]);
        }
        return this.#changes;
    }
    /**
     * The value of the text read so far: `undefined` before a value starts, otherwise a plain JSON value that never
     * changes afterwards. Returns the previous snapshot while the text read since did not change the value, or while a
     * fresh copy of the open path is not yet paid for (see the module comment).
     */
    snapshot() {
        if (!this.#dirty)
            return this.#snapshot;
        const pending = this.#pendingScalar();
        const cost = this.#pathCost + (pending === undefined ? 0 : 1);
        if (cost > this.#credit)
            return this.#snapshot;
        this.#credit -= cost;
        this.#dirty = false;
        this.#snapshot = this.#copyOpenPath(pending);
        return this.#snapshot;
    }
    /** Read string characters from `start` until the string ends or the text does; returns the next index. */
    #readString(open, text, start) {
        let runStart = start;
        for (let index = start; index < text.length; index++) {
            const code = text.charCodeAt(index);
            if (open.escape !== "") {
                if (this.#continueEscape(open, text[index])) {
                    runStart = index + 1;
                    continue;
                }
                // Not part of the escape: read it as a normal string character below.
                runStart = index;
            }
            if (code === QUOTE) {
                if (index > runStart)
                    this.#appendString(open, text.slice(runStart, index));
                this.#endString(open);
                return index + 1;
            }
            if (code === BACKSLASH) {
                if (index > runStart)
                    this.#appendString(open, text.slice(runStart, index));
                open.escape = "\\";
                runStart = index + 1;
            }
        }
        if (text.length > runStart)
            this.#appendString(open, text.slice(runStart));
        return text.length;
    }
    /** Read number or literal characters from `start` up to the next delimiter; returns the delimiter's index. */
    #readScalar(text, start) {
        let end = start;
        while (end < text.length && !isDelimiter(text[end]))
            end++;
        if (end > start) {
            this.#scalar += text.slice(start, end);
            if (this.#scalarSlot !== undefined)
                this.#dirty = true;
        }
        if (end < text.length)
            this.#endScalar();
        return end;
    }
    /** Handle one character outside strings. */
    #structural(char) {
        switch (char) {
            case " ":
            case "\t":
            case "\n":
            case "\r":
                return;
            case '"':
                this.#startString();
                return;
            case "{":
            case "[":
                this.#openContainer(char === "{" ? {} : []);
                return;
            case "}":
            case "]":
                this.#closeContainer();
                return;
            case ":": {
                const frame = this.#stack.at(-1);
                if (frame !== undefined && !Array.isArray(frame.container) && frame.phase === "colon")
                    frame.phase = "value";
                return;
            }
            case ",": {
                const frame = this.#stack.at(-1);
                if (frame !== undefined)
                    frame.phase = Array.isArray(frame.container) ? "value" : "key";
                return;
            }
            default:
                this.#scalar = char;
                this.#scalarSlot = this.#valueSlot();
                if (this.#scalarSlot !== undefined)
                    this.#dirty = true;
        }
    }
    /** Where a value starting now goes, or `undefined` when this position takes no value. */
    #valueSlot() {
        const frame = this.#stack.at(-1);
        if (frame === undefined)
            return this.#root === undefined ? ROOT_SLOT : undefined;
        if (Array.isArray(frame.container))
            return { kind: "element", index: frame.container.length };
        // A missing colon is tolerated: `{"a" 1}` reads as `{"a": 1}`.
        if ((frame.phase === "value" || frame.phase === "colon") && frame.key !== undefined) {
            return { kind: "member", key: frame.key };
        }
        return undefined;
    }
    #startString() {
        const frame = this.#stack.at(-1);
        // A missing comma is tolerated: `{"a": 1 "b": 2}` reads the second member.
        if (frame !== undefined &&
            !Array.isArray(frame.container) &&
            (frame.phase === "key" || frame.phase === "comma")) {
            this.#string = { target: "key", slot: undefined, text: "", escape: "", path: undefined, change: undefined };
            return;
        }
        const slot = this.#valueSlot();
        const path = this.#reportedPath(slot);
        this.#string = { target: "value", slot, text: "", escape: "", path, change: undefined };
        this.#place(slot, "");
        if (path !== undefined)
            this.#string.change = this.#report({ kind: "set", path, value: "" });
    }
    /** The path of a value at `slot` in the innermost open container, when its changes are reported. */
    #reportedPath(slot) {
        if (slot === undefined)
            return undefined;
        if (slot.kind === "root")
            return [];
        const frame = this.#stack.at(-1);
        if (!frame.reportsInside)
            return undefined;
        return [...frame.path, slot.kind === "member" ? slot.key : slot.index];
    }
    #report(change) {
        this.#changes.push(change);
        return change;
    }
    /** Continue an escape with `char`; returns false when `char` is not part of it and must be read normally. */
    #continueEscape(open, char) {
        if (open.escape === "\\") {
            const decoded = SIMPLE_ESCAPES[char];
            if (decoded !== undefined) {
                open.escape = "";
                this.#appendString(open, decoded);
                return true;
            }
            if (char === "u") {
                open.escape = "\\u";
                return true;
            }
            // Invalid escape: keep the backslash as text and read the character normally, as repairJson() does.
            open.escape = "";
            this.#appendString(open, "\\");
            return false;
        }
        if (isHexDigit(char)) {
            open.escape += char;
            if (open.escape.length < 6)
                return true;
            const decoded = String.fromCharCode(Number.parseInt(open.escape.slice(2), 16));
            open.escape = "";
            this.#appendString(open, decoded);
            return true;
        }
        // `\u` without four hex digits: keep it as text and read the character normally, as repairJson() does.
        const literal = open.escape;
        open.escape = "";
        this.#appendString(open, literal);
        return false;
    }
    #appendString(open, text) {
        open.text += text;
        if (open.target !== "value")
            return;
        this.#place(open.slot, open.text);
        if (open.path === undefined)
            return;
        // Extend this string's newest change while nothing came after it; otherwise report an append.
        const change = open.change;
        if (change !== undefined && this.#changes.at(-1) === change) {
            if (change.kind === "set")
                change.value = change.value + text;
            else
                change.text += text;
            return;
        }
        open.change = this.#report({ kind: "append", path: open.path, text });
    }
    #endString(open) {
        this.#string = undefined;
        const frame = this.#stack.at(-1);
        if (open.target === "key") {
            if (frame === undefined)
                return;
            frame.key = open.text;
            frame.phase = "colon";
            return;
        }
        this.#valueEnded(frame);
    }
    #endScalar() {
        const token = this.#scalar;
        const slot = this.#scalarSlot;
        this.#scalar = "";
        this.#scalarSlot = undefined;
        const value = scalarValue(token);
        if (value !== undefined) {
            this.#place(slot, value);
            const path = this.#reportedPath(slot);
            if (path !== undefined)
                this.#report({ kind: "set", path, value });
        }
        this.#valueEnded(this.#stack.at(-1));
    }
    /** The value of the unterminated scalar at the end of the text, if it shows. */
    #pendingScalar() {
        const slot = this.#scalarSlot;
        const token = this.#scalar;
        if (slot === undefined || token === "" || token.length > MAX_PENDING_SCALAR_LENGTH)
            return undefined;
        const value = pendingScalarValue(token);
        return value === undefined ? undefined : { slot, value };
    }
    #openContainer(container) {
        const slot = this.#valueSlot();
        const path = this.#reportedPath(slot);
        this.#place(slot, container);
        this.#stack.push({
            container,
            slot,
            path,
            reportsInside: path !== undefined && path.length < MAX_REPORTED_DEPTH,
            size: 0,
            key: undefined,
            phase: Array.isArray(container) ? "value" : "key",
        });
        this.#pathCost += 1;
        this.#dirty = true;
        // A fresh container: the working one keeps changing, and a change never does.
        if (path !== undefined)
            this.#report({ kind: "set", path, value: Array.isArray(container) ? [] : {} });
    }
    #closeContainer() {
        const frame = this.#stack.pop();
        // A stray closer outside any container is ignored.
        if (frame === undefined)
            return;
        this.#pathCost -= frame.size + 1;
        this.#dirty = true;
        // Too deep to report inside: the whole value, final now that it is closed.
        if (frame.path !== undefined && !frame.reportsInside) {
            this.#report({ kind: "set", path: frame.path, value: frame.container });
        }
        this.#valueEnded(this.#stack.at(-1));
    }
    /** A value in `frame`, or the root value when there is no frame, has ended. */
    #valueEnded(frame) {
        if (frame === undefined) {
            // Text after the root value is ignored, but only once a root value exists.
            if (this.#root !== undefined)
                this.#done = true;
            return;
        }
        frame.phase = "comma";
    }
    /** Set the value at `slot` in the open path; nothing for a value in an invalid position. */
    #place(slot, value) {
        if (slot === undefined)
            return;
        this.#dirty = true;
        if (slot.kind === "root") {
            this.#root = value;
            return;
        }
        const frame = this.#stack.at(-1);
        if (slot.kind === "element") {
            const elements = frame.container;
            if (slot.index === elements.length) {
                frame.size++;
                this.#pathCost++;
            }
            elements[slot.index] = value;
            return;
        }
        const members = frame.container;
        if (!Object.hasOwn(members, slot.key)) {
            frame.size++;
            this.#pathCost++;
        }
        setMember(members, slot.key, value);
    }
    /** A fresh snapshot: copies of the open containers, innermost first, each holding the copy of its open child. */
    #copyOpenPath(pending) {
        if (this.#stack.length === 0)
            return pending?.slot.kind === "root" ? pending.value : this.#root;
        let child;
        let childSlot;
        for (let depth = this.#stack.length - 1; depth >= 0; depth--) {
            const frame = this.#stack[depth];
            const copy = Array.isArray(frame.container) ? frame.container.slice() : { ...frame.container };
            if (depth === this.#stack.length - 1 && pending !== undefined)
                setSlot(copy, pending.slot, pending.value);
            if (child !== undefined && childSlot !== undefined)
                setSlot(copy, childSlot, child);
            child = copy;
            childSlot = frame.slot;
        }
        // The outermost open container is the root unless it sits in an invalid position.
        return childSlot?.kind === "root" ? child : this.#root;
    }
}
/**
 * The arguments of one streaming tool call: the raw text, for the one full parse when the call ends, and a
 * `StreamingJsonParser` for the partial arguments in between. Providers keep one per call in their own stream state,
 * never on the content block, so the raw text never reaches partial messages or transcripts.
 */
class ToolCallArgumentsStream {
    #text = "";
    #parser = new StreamingJsonParser();
    #snapshot = undefined;
    #arguments = {};
    /** The raw argument text received so far. */
    get text() {
        return this.#text;
    }
    /** Append a piece of argument text; returns the partial arguments, a new object whenever they changed. */
    append(delta) {
        this.#text += delta;
        this.#parser.append(delta);
        return this.#partial();
    }
    /**
     * Take the provider's complete argument text. When it continues the text so far, returns the missing piece as
     * `delta`; otherwise starts over with `text`. Either way returns the partial arguments of `text`.
     */
    replace(text) {
        if (text.startsWith(this.#text)) {
            const delta = text.slice(this.#text.length);
            return { delta, arguments: delta === "" ? this.#partial() : this.append(delta) };
        }
        this.#text = "";
        this.#parser = new StreamingJsonParser();
        return { delta: undefined, arguments: this.append(text) };
    }
    /** The final arguments: one full parse of the complete text, which reports malformed arguments. */
    finish() {
        return (0,_json_parse_js__WEBPACK_IMPORTED_MODULE_0__/* .parseToolCallArguments */ .uR)(this.#text);
    }
    #partial() {
        const snapshot = this.#parser.snapshot();
        if (snapshot === this.#snapshot)
            return this.#arguments;
        this.#snapshot = snapshot;
        // Tool arguments are an object; any other partial value shows as no arguments yet.
        this.#arguments =
            typeof snapshot === "object" && snapshot !== null && !Array.isArray(snapshot)
                ? snapshot
                : {};
        return this.#arguments;
    }
}
const SIMPLE_ESCAPES = {
    '"': '"',
    "\\": "\\",
    "/": "/",
    b: "\b",
    f: "\f",
    n: "\n",
    r: "\r",
    t: "\t",
};
function isDelimiter(char) {
    return (char === " " ||
        char === "\t" ||
        char === "\n" ||
        char === "\r" ||
        char === "," ||
        char === ":" ||
        char === "{" ||
        char === "}" ||
        char === "[" ||
        char === "]" ||
        char === '"');
}
function isHexDigit(char) {
    return (char >= "0" && char <= "9") || (char >= "a" && char <= "f") || (char >= "A" && char <= "F");
}
/** The value of a complete number or literal token; `undefined` for anything else, which is dropped. */
function scalarValue(token) {
    for (const [literal, value] of LITERALS)
        if (token === literal)
            return value;
    return NUMBER.test(token) ? Number(token) : undefined;
}
/** The value an unterminated number or literal token shows. */
function pendingScalarValue(token) {
    for (const [literal, value] of LITERALS)
        if (literal.startsWith(token))
            return value;
    if (NUMBER.test(token))
        return Number(token);
    const mantissa = NUMBER_WITHOUT_EXPONENT_DIGITS.exec(token);
    return mantissa === null ? undefined : Number(mantissa[1]);
}
function setSlot(container, slot, value) {
    if (slot.kind === "element")
        container[slot.index] = value;
    else if (slot.kind === "member")
        setMember(container, slot.key, value);
}
function setMember(members, key, value) {
    // `__proto__` must become an own member, as in JSON.parse(), not the prototype.
    if (key === "__proto__") {
        Object.defineProperty(members, key, { value, writable: true, enumerable: true, configurable: true });
    }
    else {
        members[key] = value;
    }
}
//# sourceMappingURL=streaming-json.js.map

/***/ })

};
