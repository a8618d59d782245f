export const id = 5616;
export const ids = [5616];
export const modules = {

/***/ 85616:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  Y: () => (/* binding */ McpClient)
});

// UNUSED EXPORTS: McpInitializeRejectedError

// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/http-headers.js
var http_headers = __webpack_require__(79504);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/jsonrpc.js
var jsonrpc = __webpack_require__(84222);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/stateless.js
// Wire rules of the stateless MCP revision (2026-07-28): request metadata, result types, and the
// `server/discover` result.

/** Error code of a request whose `Mcp-*` headers do not match its body (MCP 2026-07-28). */
const HEADER_MISMATCH_ERROR_CODE = -32020;
/**
 * Error codes MCP 2026-07-28 reserves: header mismatch, missing required client capability, and
 * unsupported protocol version. Only servers of that revision send them.
 */
const STATELESS_ERROR_CODES = [HEADER_MISMATCH_ERROR_CODE, -32021, -32022];
/** `params` with the stateless request metadata added to its `_meta`, keeping the `_meta` keys it has. */
function withStatelessMeta(params, meta) {
    return {
        ...params,
        _meta: {
            ...((0,jsonrpc/* isObject */.Gv)(params?._meta) ? params._meta : {}),
            "io.modelcontextprotocol/protocolVersion": meta.protocolVersion,
            "io.modelcontextprotocol/clientInfo": meta.clientInfo,
            "io.modelcontextprotocol/clientCapabilities": meta.clientCapabilities,
            ...(meta.logLevel === undefined ? {} : { "io.modelcontextprotocol/logLevel": meta.logLevel }),
        },
    };
}
/**
 * Read the `resultType` of a stateless result (wire input). A result without one is complete; other
 * result types than the base protocol's are left to the caller, which knows the extensions it supports.
 */
function readStatelessResult(method, value) {
    if (!(0,jsonrpc/* isObject */.Gv)(value))
        throw invalid(`Invalid MCP ${method} result`);
    const { resultType, inputRequests, requestState } = value;
    if (resultType === undefined || resultType === "complete")
        return { kind: "complete", result: value };
    if (typeof resultType !== "string")
        throw invalid(`Unsupported MCP ${method} result type: ${String(resultType)}`);
    if (resultType !== "input_required")
        return { kind: "extension", resultType, result: value };
    if (inputRequests !== undefined && !isInputRequests(inputRequests)) {
        throw invalid(`Invalid input requests in MCP ${method} result`);
    }
    if (requestState !== undefined && typeof requestState !== "string") {
        throw invalid(`Invalid request state in MCP ${method} result`);
    }
    if (inputRequests === undefined && requestState === undefined) {
        throw invalid(`MCP ${method} result requires input but names neither input requests nor request state`);
    }
    return { kind: "input_required", inputRequests: inputRequests ?? {}, requestState };
}
function isInputRequests(value) {
    if (!(0,jsonrpc/* isObject */.Gv)(value))
        return false;
    return Object.values(value).every((request) => (0,jsonrpc/* isObject */.Gv)(request) &&
        typeof request.method === "string" &&
        (request.params === undefined || (0,jsonrpc/* isObject */.Gv)(request.params)));
}
/** Validate a `server/discover` result (wire input), with the server's name and version from its `_meta`. */
function validateDiscoverResult(value) {
    if (!(0,jsonrpc/* isObject */.Gv)(value) ||
        !Array.isArray(value.supportedVersions) ||
        !value.supportedVersions.every((version) => typeof version === "string") ||
        !(0,jsonrpc/* isObject */.Gv)(value.capabilities) ||
        (value.instructions !== undefined && typeof value.instructions !== "string")) {
        throw invalid("Invalid MCP server/discover result");
    }
    const result = value;
    // Servers SHOULD name themselves, but need not.
    const info = (0,jsonrpc/* isObject */.Gv)(value._meta) ? value._meta["io.modelcontextprotocol/serverInfo"] : undefined;
    if (!(0,jsonrpc/* isObject */.Gv)(info) || typeof info.name !== "string" || typeof info.version !== "string")
        return { result };
    const serverInfo = {
        name: info.name,
        version: info.version,
        ...(typeof info.title === "string" ? { title: info.title } : {}),
    };
    return { result, serverInfo };
}
/** The subscription a notification belongs to (`_meta`), by the id of its `subscriptions/listen` request. */
function subscriptionIdOf(params) {
    return (0,jsonrpc/* isObject */.Gv)(params) && (0,jsonrpc/* isObject */.Gv)(params._meta)
        ? params._meta["io.modelcontextprotocol/subscriptionId"]
        : undefined;
}
const SUBSCRIPTION_FLAGS = ["toolsListChanged", "promptsListChanged", "resourcesListChanged"];
/** The notification types a `notifications/subscriptions/acknowledged` agrees to (wire input); others are left out. */
function readSubscriptionFilter(params) {
    const value = (0,jsonrpc/* isObject */.Gv)(params) ? params.notifications : undefined;
    if (!(0,jsonrpc/* isObject */.Gv)(value))
        return {};
    const filter = {};
    for (const key of SUBSCRIPTION_FLAGS) {
        if (typeof value[key] === "boolean")
            filter[key] = value[key];
    }
    const uris = value.resourceSubscriptions;
    if (Array.isArray(uris) && uris.every((uri) => typeof uri === "string"))
        filter.resourceSubscriptions = uris;
    return filter;
}
function invalid(message) {
    return new jsonrpc/* McpError */.Nh(jsonrpc/* JSON_RPC_ERROR_CODES */.zi.invalidRequest, message);
}
//# sourceMappingURL=stateless.js.map
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/types.js
var types = __webpack_require__(37494);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/transports/streamable-http.js + 1 modules
var streamable_http = __webpack_require__(73329);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-mcp/dist/client.js





const DEFAULT_REQUEST_TIMEOUT_MS = 30_000;
const MAX_LIST_PAGES = 1_000;
/**
 * Bounds `server/discover` after a rejected `initialize`. The server already answered once, so a
 * stateless server answers quickly; a legacy server that ignores the request must not hold up the error.
 */
const DISCOVER_AFTER_INITIALIZE_TIMEOUT_MS = 10_000;
/**
 * Rounds of input a server may ask for before one request completes. Servers may ask again until they
 * have what they need; this bounds a server that never does.
 */
const MAX_INPUT_ROUNDS = 16;
/** Methods whose results may ask for input in MCP 2026-07-28 (multi round-trip requests). */
const INPUT_METHODS = new Set(["tools/call", "resources/read", "prompts/get"]);
/**
 * `connect()` failed after the server rejected `initialize`: `server/discover` on the same connection
 * failed too. Some stdio servers that only speak the stateless revision exit after rejecting
 * `initialize`, or refuse it on a process that saw `initialize`; a new process connected with
 * `protocol: "2026-07-28"` may still work.
 */
class McpInitializeRejectedError extends Error {
    /** The server's answer to `initialize`. */
    rejection;
    /** Why `server/discover` failed. */
    discoverError;
    constructor(message, rejection, discoverError) {
        super(message);
        this.name = "McpInitializeRejectedError";
        this.rejection = rejection;
        this.discoverError = discoverError;
    }
}
function validateInitializeResult(value) {
    if (!(0,jsonrpc/* isObject */.Gv)(value) ||
        typeof value.protocolVersion !== "string" ||
        !(0,jsonrpc/* isObject */.Gv)(value.capabilities) ||
        !(0,jsonrpc/* isObject */.Gv)(value.serverInfo) ||
        typeof value.serverInfo.name !== "string" ||
        typeof value.serverInfo.version !== "string" ||
        (value.instructions !== undefined && typeof value.instructions !== "string")) {
        throw new jsonrpc/* McpError */.Nh(jsonrpc/* JSON_RPC_ERROR_CODES */.zi.invalidRequest, "Invalid MCP initialize result");
    }
    return value;
}
function client_invalid(message) {
    return new jsonrpc/* McpError */.Nh(jsonrpc/* JSON_RPC_ERROR_CODES */.zi.invalidRequest, message);
}
/** One page of a paginated list: the items under `key`, each checked by `isItem`. */
function validateListPage(method, key, value, isItem) {
    const items = (0,jsonrpc/* isObject */.Gv)(value) ? value[key] : undefined;
    if (!(0,jsonrpc/* isObject */.Gv)(value) || !Array.isArray(items))
        throw client_invalid(`Invalid MCP ${method} result`);
    for (const item of items) {
        if (!(0,jsonrpc/* isObject */.Gv)(item) || !isItem(item))
            throw client_invalid(`Invalid entry in MCP ${method} result`);
    }
    // Some servers end pagination with `null` or `""` instead of omitting the cursor.
    const nextCursor = value.nextCursor === null || value.nextCursor === "" ? undefined : value.nextCursor;
    if (nextCursor !== undefined && typeof nextCursor !== "string")
        throw client_invalid(`Invalid MCP ${method} cursor`);
    return { items, ...(nextCursor === undefined ? {} : { nextCursor }) };
}
const isTool = (tool) => typeof tool.name === "string" && (0,jsonrpc/* isObject */.Gv)(tool.inputSchema);
// `name` is required by the spec, but some servers omit it; the URI stands in.
const isResource = (resource) => typeof resource.uri === "string" && (resource.name === undefined || typeof resource.name === "string");
const isResourceTemplate = (template) => typeof template.uriTemplate === "string" && (template.name === undefined || typeof template.name === "string");
function toResource(item) {
    return { ...item, name: item.name ?? item.uri };
}
function toResourceTemplate(item) {
    return { ...item, name: item.name ?? item.uriTemplate };
}
function pageCursor(page) {
    return page.nextCursor === undefined ? {} : { nextCursor: page.nextCursor };
}
function validateReadResourceResult(value) {
    if (!(0,jsonrpc/* isObject */.Gv)(value) || !Array.isArray(value.contents))
        throw client_invalid("Invalid MCP resources/read result");
    for (const contents of value.contents) {
        if (!(0,jsonrpc/* isObject */.Gv)(contents) ||
            typeof contents.uri !== "string" ||
            (typeof contents.text !== "string" && typeof contents.blob !== "string")) {
            throw client_invalid("Invalid contents in MCP resources/read result");
        }
    }
    return value;
}
/**
 * `content` is required by the spec, but servers that only return `structuredContent` omit it (the SDK defaults it too).
 * `structuredContent` may be any JSON value, as MCP 2026-07-28 allows.
 */
function validateCallToolResult(value) {
    if (!(0,jsonrpc/* isObject */.Gv)(value) || (value.content !== undefined && !Array.isArray(value.content))) {
        throw new jsonrpc/* McpError */.Nh(jsonrpc/* JSON_RPC_ERROR_CODES */.zi.invalidRequest, "Invalid MCP tools/call result");
    }
    return (value.content === undefined ? { ...value, content: [] } : value);
}
/**
 * What a failed `initialize` tells about the server. Servers that only speak the stateless revision
 * reject it with a JSON-RPC error, over HTTP with a 400: `stateless` when the error has a code only that
 * revision uses, `unknown` for other such rejections, and undefined for failures that are no answer
 * (timeouts, closed connections, authorization).
 */
function initializeRejection(error) {
    const code = error instanceof jsonrpc/* McpError */.Nh
        ? error.code
        : error instanceof streamable_http/* McpHttpError */.xN && error.status === 400
            ? (0,streamable_http/* jsonRpcErrorIn */.Fr)(error.body)?.code
            : null;
    if (code === null)
        return undefined;
    return code !== undefined && STATELESS_ERROR_CODES.includes(code) ? "stateless" : "unknown";
}
/** The connection closed under a request: the transport closed, or the stdio server was gone when written to. */
function isConnectionLost(error) {
    // Node's write errors are the trust boundary here: `code` is all they carry.
    return (error instanceof jsonrpc/* McpConnectionClosedError */.HE || (error instanceof Error && "code" in error && error.code === "EPIPE"));
}
/** Thrown for an `initialize` answered with the stateless revision, which has no handshake. */
class StatelessInitializeError extends Error {
}
class McpClient {
    options;
    state = "idle";
    transport;
    nextRequestId = 1;
    serverInfoValue;
    serverCapabilitiesValue;
    instructionsValue;
    protocolVersionValue;
    /** Whether the connection speaks the stateless revision: every request carries {@link meta}. */
    stateless = false;
    meta;
    /** `Mcp-Param-*` bindings of the tools last listed, for servers on the stateless revision. */
    toolHeaders = new Map();
    /** Open `subscriptions/listen` requests by id. */
    subscriptions = new Map();
    pending = new Map();
    progressRequests = new Map();
    incoming = new Map();
    requestHandlers = new Map();
    notificationListeners = new Map();
    errorListeners = new Set();
    closeListeners = new Set();
    disposers = [];
    constructor(options) {
        this.options = Object.freeze({ ...options });
        const capabilities = { ...options.capabilities };
        if (options.roots && capabilities.roots === undefined)
            capabilities.roots = {};
        this.meta = {
            protocolVersion: types/* STATELESS_PROTOCOL_VERSION */.bW,
            clientInfo: {
                name: options.name,
                version: options.version,
                ...(options.title === undefined ? {} : { title: options.title }),
            },
            clientCapabilities: capabilities,
            logLevel: options.logLevel,
        };
        this.requestHandlers.set("ping", () => ({}));
        const roots = options.roots;
        if (roots) {
            this.requestHandlers.set("roots/list", async () => ({
                roots: [...(typeof roots === "function" ? await roots() : roots)],
            }));
        }
    }
    get connectionState() {
        return this.state;
    }
    get serverInfo() {
        return this.serverInfoValue;
    }
    get serverCapabilities() {
        return this.serverCapabilitiesValue;
    }
    get instructions() {
        return this.instructionsValue;
    }
    get protocolVersion() {
        return this.protocolVersionValue;
    }
    /**
     * Connect over `transport`. Resolves to what the server reported about itself; for servers on the
     * stateless revision, a result in the shape of `initialize` built from `server/discover`.
     */
    async connect(transport) {
        if (this.state !== "idle")
            throw new Error(`Cannot connect MCP client in ${this.state} state`);
        this.state = "connecting";
        this.transport = transport;
        this.disposers = [
            transport.onMessage((message) => this.handleMessage(message)),
            // Transport errors are reported only. Pending requests fail when the transport closes.
            transport.onError((error) => this.emitError(error)),
            transport.onClose(() => this.handleTransportClose()),
        ];
        try {
            await transport.start();
            const result = this.options.protocol === types/* STATELESS_PROTOCOL_VERSION */.bW
                ? await this.discover(transport, this.connectTimeoutMs())
                : await this.initializeOrDiscover(transport);
            this.state = "connected";
            return result;
        }
        catch (error) {
            await this.close().catch(() => { });
            throw error;
        }
    }
    /**
     * `initialize` first, so servers of every earlier revision see what they always saw. Only a server
     * that rejects it is asked with `server/discover`. When that fails too, the error is an
     * {@link McpInitializeRejectedError} with the rejection's message, or with the message of
     * `server/discover` when the rejection proved a stateless server that is still there. Such a server
     * failing `server/discover` without answering it (sign-in required, say) fails with that error.
     */
    async initializeOrDiscover(transport) {
        try {
            return await this.initialize(transport);
        }
        catch (error) {
            const rejection = error instanceof StatelessInitializeError ? "stateless" : initializeRejection(error);
            if (rejection === undefined)
                throw error;
            const timeoutMs = rejection === "stateless"
                ? this.connectTimeoutMs()
                : Math.min(this.connectTimeoutMs(), DISCOVER_AFTER_INITIALIZE_TIMEOUT_MS);
            try {
                return await this.discover(transport, timeoutMs);
            }
            catch (discoverError) {
                const answered = discoverError instanceof jsonrpc/* McpError */.Nh;
                if (rejection === "stateless" && !answered && !isConnectionLost(discoverError))
                    throw discoverError;
                const message = rejection === "stateless" && answered ? discoverError.message : (0,jsonrpc/* toError */.iT)(error).message;
                throw new McpInitializeRejectedError(message, error, discoverError);
            }
        }
    }
    async initialize(transport) {
        const result = validateInitializeResult(await this.requestInternal("initialize", {
            protocolVersion: this.options.protocolVersion ?? types/* LATEST_PROTOCOL_VERSION */.aE,
            capabilities: this.meta.clientCapabilities,
            clientInfo: this.meta.clientInfo,
        }, { timeoutMs: this.connectTimeoutMs() }, true));
        if (result.protocolVersion === types/* STATELESS_PROTOCOL_VERSION */.bW) {
            throw new StatelessInitializeError("MCP server answered initialize with the stateless protocol revision");
        }
        if (!types/* SUPPORTED_PROTOCOL_VERSIONS */.Iu.includes(result.protocolVersion)) {
            throw new Error(`MCP server selected unsupported protocol version ${result.protocolVersion}`);
        }
        this.protocolVersionValue = result.protocolVersion;
        this.serverInfoValue = result.serverInfo;
        this.serverCapabilitiesValue = result.capabilities;
        this.instructionsValue = result.instructions;
        transport.setProtocolVersion?.(result.protocolVersion);
        await this.notifyInternal("notifications/initialized", undefined, true);
        return result;
    }
    /** Speak the stateless revision: no handshake, `server/discover` tells what the server offers. */
    async discover(transport, timeoutMs) {
        this.stateless = true;
        transport.setProtocolVersion?.(types/* STATELESS_PROTOCOL_VERSION */.bW);
        const { result, serverInfo } = validateDiscoverResult(await this.requestInternal("server/discover", undefined, { timeoutMs }, true));
        if (!result.supportedVersions.includes(types/* STATELESS_PROTOCOL_VERSION */.bW)) {
            throw new Error(`MCP server supports none of this client's protocol versions: ${result.supportedVersions}`);
        }
        this.protocolVersionValue = types/* STATELESS_PROTOCOL_VERSION */.bW;
        this.serverInfoValue = serverInfo;
        this.serverCapabilitiesValue = result.capabilities;
        this.instructionsValue = result.instructions;
        return {
            protocolVersion: types/* STATELESS_PROTOCOL_VERSION */.bW,
            capabilities: result.capabilities,
            serverInfo: serverInfo ?? { name: "", version: "" },
            ...(result.instructions === undefined ? {} : { instructions: result.instructions }),
        };
    }
    request(method, params, options = {}) {
        return this.requestConnected(method, params, options);
    }
    notify(method, params) {
        return this.notifyInternal(method, params, false);
    }
    /**
     * Answer requests of `method` from the server: requests a legacy server sends, and the input requests
     * of the same method that results of the stateless revision ask for (`roots/list`, say).
     */
    setRequestHandler(method, handler) {
        this.requestHandlers.set(method, handler);
        return () => {
            if (this.requestHandlers.get(method) === handler)
                this.requestHandlers.delete(method);
        };
    }
    onNotification(method, listener) {
        const listeners = this.notificationListeners.get(method) ?? new Set();
        this.notificationListeners.set(method, listeners);
        listeners.add(listener);
        return () => {
            listeners.delete(listener);
            if (listeners.size === 0)
                this.notificationListeners.delete(method);
        };
    }
    onError(listener) {
        this.errorListeners.add(listener);
        return () => this.errorListeners.delete(listener);
    }
    /** Called once when the connection closes, whether the transport dropped or `close()` was called. */
    onClose(listener) {
        this.closeListeners.add(listener);
        return () => this.closeListeners.delete(listener);
    }
    /** Check that the server answers: `ping`, or `server/discover` on the stateless revision, which has no `ping`. */
    async ping(options = {}) {
        await this.request(this.stateless ? "server/discover" : "ping", undefined, options);
    }
    /**
     * Every tool, following `nextCursor` through all pages. On the stateless revision over HTTP, tools
     * whose `x-mcp-header` annotations are invalid are left out and reported through `onError`.
     */
    async listTools(options = {}) {
        const tools = (await this.listAll("tools/list", "tools", isTool, options));
        if (!this.stateless || !this.transport?.sendsHeaders)
            return tools;
        const kept = [];
        const headers = new Map();
        for (const tool of tools) {
            const bindings = (0,http_headers/* toolHeaderBindings */.YT)(tool.inputSchema);
            if (bindings.kind === "invalid") {
                this.emitError(new Error(`Excluded MCP tool "${tool.name}": ${bindings.reason}`));
                continue;
            }
            if (bindings.bindings.length > 0)
                headers.set(tool.name, bindings.bindings);
            kept.push(tool);
        }
        this.toolHeaders = headers;
        return kept;
    }
    /** Every resource, following `nextCursor` through all pages. */
    async listResources(options = {}) {
        return (await this.listAll("resources/list", "resources", isResource, options)).map(toResource);
    }
    /** One page of resources, starting at `cursor`. */
    async listResourcesPage(cursor, options = {}) {
        const page = await this.listPage("resources/list", "resources", isResource, cursor, options);
        return { resources: page.items.map(toResource), ...pageCursor(page) };
    }
    /** Every resource template, following `nextCursor` through all pages. */
    async listResourceTemplates(options = {}) {
        const templates = await this.listAll("resources/templates/list", "resourceTemplates", isResourceTemplate, options);
        return templates.map(toResourceTemplate);
    }
    /** One page of resource templates, starting at `cursor`. */
    async listResourceTemplatesPage(cursor, options = {}) {
        const page = await this.listPage("resources/templates/list", "resourceTemplates", isResourceTemplate, cursor, options);
        return { resourceTemplates: page.items.map(toResourceTemplate), ...pageCursor(page) };
    }
    async readResource(uri, options = {}) {
        return validateReadResourceResult(await this.request("resources/read", { uri }, options));
    }
    async listPage(method, key, isItem, cursor, options) {
        return validateListPage(method, key, await this.request(method, cursor === undefined ? undefined : { cursor }, options), isItem);
    }
    /** Every item of a paginated list method. */
    async listAll(method, key, isItem, options) {
        const items = [];
        const cursors = new Set();
        let cursor;
        for (let pageNumber = 0; pageNumber < MAX_LIST_PAGES; pageNumber++) {
            const page = await this.listPage(method, key, isItem, cursor, options);
            items.push(...page.items);
            if (page.nextCursor === undefined)
                return items;
            if (cursors.has(page.nextCursor))
                throw new Error(`MCP ${method} returned duplicate cursor: ${page.nextCursor}`);
            cursors.add(page.nextCursor);
            cursor = page.nextCursor;
        }
        throw new Error(`MCP ${method} exceeded ${MAX_LIST_PAGES} pages`);
    }
    /**
     * Call a tool. On the stateless revision, arguments the tool marks with `x-mcp-header` go into
     * `Mcp-Param-*` headers too; when the server reports that they do not match, the tools are listed
     * again for their current annotations and the call is sent once more.
     */
    async callTool(name, args, options = {}) {
        const params = { name, ...(args === undefined ? {} : { arguments: args }) };
        const call = async () => {
            const bindings = this.toolHeaders.get(name);
            const headers = bindings ? (0,http_headers/* toolParamHeaders */.Gd)(bindings, args) : undefined;
            return validateCallToolResult(await this.requestConnected("tools/call", params, options, headers));
        };
        try {
            return await call();
        }
        catch (error) {
            if (!(this.stateless && error instanceof jsonrpc/* McpError */.Nh && error.code === HEADER_MISMATCH_ERROR_CODE))
                throw error;
            await this.listTools(options.signal ? { signal: options.signal } : {});
            return await call();
        }
    }
    /**
     * Open a `subscriptions/listen` stream of a server on the stateless revision, which delivers the
     * notifications `filter` names to `onNotification` listeners. Resolves once the server acknowledged
     * it; servers of earlier revisions send their notifications without one.
     */
    async listen(filter, options = {}) {
        if (!this.stateless)
            throw new Error("subscriptions/listen needs a server on the stateless revision");
        const controller = new AbortController();
        const close = () => controller.abort();
        options.signal?.addEventListener("abort", close, { once: true });
        let id;
        let endedByServer = false;
        let acknowledge = (_notifications) => { };
        const acknowledged = new Promise((resolve) => {
            acknowledge = resolve;
        });
        const request = this.requestInternal("subscriptions/listen", { notifications: filter }, { signal: controller.signal, timeoutMs: Number.POSITIVE_INFINITY }, false, {
            onId: (requestId) => {
                id = requestId;
                const end = () => {
                    endedByServer = true;
                    this.cancelPending(requestId, new jsonrpc/* McpConnectionClosedError */.HE("MCP subscription ended"), false);
                };
                this.subscriptions.set(requestId, { acknowledge, end });
            },
        });
        // The server ends a subscription with a result or `notifications/cancelled`; the client by aborting it.
        const closed = request
            .then(() => undefined, (error) => {
            if (!endedByServer && !controller.signal.aborted)
                throw error;
        })
            .finally(() => {
            if (id !== undefined)
                this.subscriptions.delete(id);
            options.signal?.removeEventListener("abort", close);
        });
        const endedEarly = closed.then(() => {
            throw new Error("MCP subscription ended before the server acknowledged it");
        });
        // Only the race waits for it; once acknowledged, the caller waits for `closed`.
        endedEarly.catch(() => { });
        return { notifications: await Promise.race([acknowledged, endedEarly]), closed, close };
    }
    async close() {
        const transport = this.transport;
        this.transport = undefined;
        this.disposeTransportListeners();
        this.markClosed(new jsonrpc/* McpConnectionClosedError */.HE());
        await transport?.close();
    }
    /**
     * A request on the connection. On the stateless revision, a result that asks for input is answered
     * with the handlers of the input requests' methods, and one of an extension result type with
     * `onExtensionResult`; the request is sent again with the answers until it completes. Every attempt
     * is a new JSON-RPC request.
     */
    async requestConnected(method, params, options, headers) {
        if (!this.stateless)
            return this.requestInternal(method, params, options, false, { headers });
        let input = {};
        for (let round = 0;; round++) {
            const result = readStatelessResult(method, await this.requestInternal(method, { ...params, ...input }, options, false, { headers }));
            if (result.kind === "complete")
                return result.result;
            if (round + 1 >= MAX_INPUT_ROUNDS) {
                throw new Error(`MCP ${method} still asks for input after ${MAX_INPUT_ROUNDS} rounds`);
            }
            input = await this.answerResult(method, result, options);
        }
    }
    /** The params that answer a result asking for more, which the request is sent again with. */
    async answerResult(method, result, options) {
        const signal = options.signal ?? new AbortController().signal;
        if (result.kind === "extension") {
            if (!options.onExtensionResult)
                throw client_invalid(`Unsupported MCP ${method} result type: ${result.resultType}`);
            const { requestState } = await options.onExtensionResult(result.result, { signal });
            return { requestState };
        }
        if (!INPUT_METHODS.has(method))
            throw new Error(`MCP ${method} result asks for input, which it may not`);
        return {
            inputResponses: await this.answerInputRequests(result.inputRequests, signal),
            ...(result.requestState === undefined ? {} : { requestState: result.requestState }),
        };
    }
    async answerInputRequests(requests, signal) {
        const responses = {};
        for (const [key, request] of Object.entries(requests)) {
            const handler = this.requestHandlers.get(request.method);
            if (!handler)
                throw new Error(`MCP server asked for input this client does not provide: ${request.method}`);
            responses[key] = (await handler(request.params, { signal })) ?? {};
        }
        return responses;
    }
    requestTimeoutMs() {
        return this.options.requestTimeoutMs ?? DEFAULT_REQUEST_TIMEOUT_MS;
    }
    connectTimeoutMs() {
        return this.options.connectTimeoutMs ?? this.requestTimeoutMs();
    }
    async requestInternal(method, params, options, allowConnecting, send = {}) {
        const transport = this.requireTransport(allowConnecting);
        if (options.signal?.aborted)
            throw new jsonrpc/* McpAbortError */.lt();
        const id = this.nextRequestId++;
        send.onId?.(id);
        const { headers } = send;
        const progressToken = options.onProgress ? id : undefined;
        const metaParams = this.stateless ? withStatelessMeta(params, this.meta) : params;
        const requestParams = progressToken === undefined
            ? metaParams
            : { ...metaParams, _meta: { ...((0,jsonrpc/* isObject */.Gv)(metaParams?._meta) ? metaParams._meta : {}), progressToken } };
        const message = {
            jsonrpc: "2.0",
            id,
            method,
            ...(requestParams === undefined ? {} : { params: requestParams }),
        };
        return new Promise((resolve, reject) => {
            const entry = {
                resolve,
                reject,
                timeoutMs: options.timeoutMs ?? this.requestTimeoutMs(),
                timer: undefined,
                signal: options.signal,
                // The spec forbids cancelling `initialize`.
                onAbort: () => this.cancelPending(id, new jsonrpc/* McpAbortError */.lt(), method !== "initialize", String(options.signal?.reason ?? "Aborted")),
                sendController: new AbortController(),
                cancellable: method !== "initialize",
                onProgress: options.onProgress,
                progressToken,
            };
            this.pending.set(id, entry);
            if (progressToken !== undefined)
                this.progressRequests.set(progressToken, id);
            options.signal?.addEventListener("abort", entry.onAbort, { once: true });
            this.armTimeout(id, entry);
            transport
                .send(message, { signal: entry.sendController.signal, ...(headers === undefined ? {} : { headers }) })
                .catch((error) => this.cancelPending(id, error, false));
        });
    }
    async notifyInternal(method, params, allowConnecting) {
        await this.requireTransport(allowConnecting).send({
            jsonrpc: "2.0",
            method,
            ...(params === undefined ? {} : { params }),
        });
    }
    requireTransport(allowConnecting) {
        if (this.transport && (this.state === "connected" || (allowConnecting && this.state === "connecting"))) {
            return this.transport;
        }
        throw new jsonrpc/* McpConnectionClosedError */.HE(`MCP client is ${this.state}`);
    }
    handleMessage(message) {
        if ((0,jsonrpc/* isJsonRpcResponse */.tq)(message)) {
            this.handleResponse(message);
            return;
        }
        if ((0,jsonrpc/* isJsonRpcRequest */.p3)(message)) {
            void this.handleRequest(message);
            return;
        }
        if ((0,jsonrpc/* isJsonRpcNotification */.tQ)(message)) {
            this.handleNotification(message.method, message.params);
            return;
        }
        this.emitError(new jsonrpc/* McpError */.Nh(jsonrpc/* JSON_RPC_ERROR_CODES */.zi.invalidRequest, "Received invalid JSON-RPC message"));
    }
    handleResponse(message) {
        const id = (0,jsonrpc/* normalizeOwnRequestId */.sv)(message.id);
        const entry = this.pending.get(id);
        if (!entry) {
            this.emitError(new Error(`Received response for unknown MCP request ${String(message.id)}`));
            return;
        }
        this.removePending(id, entry);
        if ("error" in message)
            entry.reject(new jsonrpc/* McpError */.Nh(message.error.code, message.error.message, message.error.data));
        else
            entry.resolve(message.result);
    }
    async handleRequest(message) {
        const transport = this.transport;
        if (!transport)
            return;
        const handler = this.requestHandlers.get(message.method);
        if (!handler) {
            await transport
                .send({
                jsonrpc: "2.0",
                id: message.id,
                error: { code: jsonrpc/* JSON_RPC_ERROR_CODES */.zi.methodNotFound, message: `Method not found: ${message.method}` },
            })
                .catch((error) => this.emitError(error));
            return;
        }
        const controller = new AbortController();
        this.incoming.set(message.id, controller);
        try {
            const result = await handler(message.params, { signal: controller.signal });
            await transport.send({ jsonrpc: "2.0", id: message.id, result: result ?? {} });
        }
        catch (error) {
            const responseError = error instanceof jsonrpc/* McpError */.Nh
                ? { code: error.code, message: error.message, data: error.data }
                : { code: jsonrpc/* JSON_RPC_ERROR_CODES */.zi.internalError, message: (0,jsonrpc/* toError */.iT)(error).message };
            await transport
                .send({ jsonrpc: "2.0", id: message.id, error: responseError })
                .catch((sendError) => this.emitError(sendError));
        }
        finally {
            this.incoming.delete(message.id);
        }
    }
    handleNotification(method, params) {
        if (method === "notifications/progress")
            this.handleProgress(params);
        else if (method === "notifications/cancelled")
            this.handleCancelled(params);
        else if (method === "notifications/subscriptions/acknowledged")
            this.subscriptionOf(params)?.acknowledge(readSubscriptionFilter(params));
        for (const listener of this.notificationListeners.get(method) ?? []) {
            try {
                listener(params);
            }
            catch (error) {
                this.emitError(error);
            }
        }
    }
    handleProgress(params) {
        if (!(0,jsonrpc/* isObject */.Gv)(params) || !(0,jsonrpc/* isJsonRpcId */.b0)(params.progressToken) || typeof params.progress !== "number")
            return;
        const requestId = this.progressRequests.get((0,jsonrpc/* normalizeOwnRequestId */.sv)(params.progressToken));
        const entry = requestId === undefined ? undefined : this.pending.get(requestId);
        if (requestId === undefined || !entry)
            return;
        this.armTimeout(requestId, entry);
        try {
            entry.onProgress?.(params);
        }
        catch (error) {
            this.emitError(error);
        }
    }
    /** Servers cancel requests they sent, and on the stateless revision end subscriptions this way. */
    handleCancelled(params) {
        if (!(0,jsonrpc/* isObject */.Gv)(params) || !(0,jsonrpc/* isJsonRpcId */.b0)(params.requestId))
            return;
        this.incoming.get(params.requestId)?.abort(params.reason);
        this.subscriptions.get((0,jsonrpc/* normalizeOwnRequestId */.sv)(params.requestId))?.end();
    }
    subscriptionOf(params) {
        const id = subscriptionIdOf(params);
        return (0,jsonrpc/* isJsonRpcId */.b0)(id) ? this.subscriptions.get((0,jsonrpc/* normalizeOwnRequestId */.sv)(id)) : undefined;
    }
    armTimeout(id, entry) {
        if (entry.timer)
            clearTimeout(entry.timer);
        if (!Number.isFinite(entry.timeoutMs) || entry.timeoutMs <= 0)
            return;
        entry.timer = setTimeout(() => {
            this.cancelPending(id, new jsonrpc/* McpTimeoutError */.gB(entry.timeoutMs), entry.cancellable, "Request timed out");
        }, entry.timeoutMs);
    }
    cancelPending(id, error, notifyServer, reason) {
        const entry = this.pending.get(id);
        if (!entry)
            return;
        this.removePending(id, entry);
        entry.reject(error);
        if (notifyServer && this.transport) {
            void this.transport
                .send({
                jsonrpc: "2.0",
                method: "notifications/cancelled",
                params: { requestId: id, ...(reason ? { reason } : {}) },
            })
                .catch((sendError) => this.emitError(sendError));
        }
    }
    removePending(id, entry) {
        this.pending.delete(id);
        if (entry.timer)
            clearTimeout(entry.timer);
        if (entry.progressToken !== undefined)
            this.progressRequests.delete(entry.progressToken);
        entry.signal?.removeEventListener("abort", entry.onAbort);
        entry.sendController.abort();
    }
    rejectPending(error) {
        for (const [id, entry] of this.pending) {
            this.removePending(id, entry);
            entry.reject(error);
        }
    }
    handleTransportClose() {
        this.markClosed(new jsonrpc/* McpConnectionClosedError */.HE());
    }
    /** Idempotent: rejects in-flight requests, aborts server requests we are serving, and flips the state. */
    markClosed(error) {
        const wasClosed = this.state === "closed";
        this.state = "closed";
        this.rejectPending(error);
        for (const controller of this.incoming.values())
            controller.abort(error);
        this.incoming.clear();
        if (wasClosed)
            return;
        for (const listener of [...this.closeListeners]) {
            try {
                listener();
            }
            catch (listenerError) {
                this.emitError(listenerError);
            }
        }
    }
    emitError(error) {
        const normalized = (0,jsonrpc/* toError */.iT)(error);
        for (const listener of this.errorListeners)
            listener(normalized);
    }
    disposeTransportListeners() {
        for (const dispose of this.disposers.splice(0))
            dispose();
    }
}
//# sourceMappingURL=client.js.map

/***/ }),

/***/ 79504:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Gd: () => (/* binding */ toolParamHeaders),
/* harmony export */   YT: () => (/* binding */ toolHeaderBindings),
/* harmony export */   dw: () => (/* binding */ standardRequestHeaders)
/* harmony export */ });
/* unused harmony export encodeHeaderValue */
/* harmony import */ var _jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(84222);
// HTTP headers that MCP 2026-07-28 mirrors from the request body: `Mcp-Method`, `Mcp-Name`, and
// `Mcp-Param-*` for tool arguments a tool's input schema marks with `x-mcp-header`.

const HEADER_ANNOTATION = "x-mcp-header";
const BASE64_SENTINEL = /^=\?base64\?.*\?=$/s;
// RFC 9110 token characters.
const HEADER_TOKEN = /^[!#$%&'*+\-.^_`|~0-9A-Za-z]+$/;
const PRIMITIVE_TYPES = new Set(["string", "integer", "boolean"]);
// Input schemas come from the server; deeper nesting is not worth walking.
const MAX_SCHEMA_DEPTH = 64;
// Keywords whose values are instance data, not schemas, so an `x-mcp-header` key in them is no annotation.
const DATA_KEYWORDS = new Set(["const", "default", "enum", "examples"]);
/**
 * A header value for `value`: as is when it is plain ASCII without leading or trailing whitespace,
 * otherwise Base64 of its UTF-8 in the `=?base64?…?=` form. Values that look like that form are
 * encoded too, so they are not mistaken for it.
 */
function encodeHeaderValue(value) {
    let plain = value === value.trim() && !BASE64_SENTINEL.test(value);
    for (let i = 0; plain && i < value.length; i++) {
        const code = value.charCodeAt(i);
        plain = code >= 0x20 && code <= 0x7e;
    }
    return plain ? value : `=?base64?${Buffer.from(value, "utf8").toString("base64")}?=`;
}
/** `Mcp-Method`, and `Mcp-Name` for the methods that name a tool, prompt, or resource. */
function standardRequestHeaders(method, params) {
    const headers = { "Mcp-Method": method };
    const name = method === "resources/read"
        ? (0,_jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__/* .isObject */ .Gv)(params) && params.uri
        : (method === "tools/call" || method === "prompts/get") && (0,_jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__/* .isObject */ .Gv)(params) && params.name;
    if (typeof name === "string")
        headers["Mcp-Name"] = encodeHeaderValue(name);
    return headers;
}
/**
 * The arguments a tool mirrors into headers (wire input). Annotations are valid only on `string`,
 * `integer`, and `boolean` properties reached from the schema root through `properties` alone, with
 * non-empty token names that are unique ignoring case. Clients on HTTP exclude tools with an invalid
 * annotation.
 */
function toolHeaderBindings(inputSchema) {
    const bindings = [];
    const seen = new Set();
    let problem;
    const visit = (schema, path, depth) => {
        if (problem || depth > MAX_SCHEMA_DEPTH)
            return;
        if (Array.isArray(schema)) {
            for (const item of schema)
                visit(item, undefined, depth + 1);
            return;
        }
        if (!(0,_jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__/* .isObject */ .Gv)(schema))
            return;
        if (HEADER_ANNOTATION in schema) {
            if (!path) {
                problem = `${HEADER_ANNOTATION} outside of nested properties`;
                return;
            }
            const annotation = readAnnotation(schema, seen);
            if (annotation.kind === "invalid") {
                problem = annotation.reason;
                return;
            }
            seen.add(annotation.header.toLowerCase());
            bindings.push({ path, header: annotation.header });
        }
        for (const [key, value] of Object.entries(schema)) {
            if (key === "properties" && path && (0,_jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__/* .isObject */ .Gv)(value)) {
                for (const [name, property] of Object.entries(value))
                    visit(property, [...path, name], depth + 1);
            }
            else if (key !== HEADER_ANNOTATION && !DATA_KEYWORDS.has(key)) {
                visit(value, undefined, depth + 1);
            }
        }
    };
    if ((0,_jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__/* .isObject */ .Gv)(inputSchema.properties)) {
        for (const [name, property] of Object.entries(inputSchema.properties))
            visit(property, [name], 1);
    }
    for (const [key, value] of Object.entries(inputSchema)) {
        if (key === HEADER_ANNOTATION)
            problem ??= `${HEADER_ANNOTATION} on the schema root`;
        else if (key !== "properties" && !DATA_KEYWORDS.has(key))
            visit(value, undefined, 1);
    }
    return problem ? { kind: "invalid", reason: problem } : { kind: "valid", bindings };
}
/** The header name of a property's annotation, or why the annotation is invalid. */
function readAnnotation(schema, seen) {
    const header = schema[HEADER_ANNOTATION];
    const invalid = (reason) => ({ kind: "invalid", reason: `${HEADER_ANNOTATION} ${reason}` });
    if (typeof header !== "string" || header === "")
        return invalid("must be a non-empty string");
    if (!HEADER_TOKEN.test(header))
        return invalid(`"${header}" is not a valid header name`);
    if (seen.has(header.toLowerCase()))
        return invalid(`"${header}" is not unique`);
    const types = Array.isArray(schema.type) ? schema.type.filter((type) => type !== "null") : [schema.type];
    if (types.length !== 1 || typeof types[0] !== "string" || !PRIMITIVE_TYPES.has(types[0])) {
        return invalid(`"${header}" must be on a string, integer, or boolean property`);
    }
    return { kind: "valid", header };
}
/** `Mcp-Param-*` headers for a tool call. Arguments that are absent, null, or not primitive get no header. */
function toolParamHeaders(bindings, args) {
    const headers = {};
    for (const { path, header } of bindings) {
        let value = args;
        for (const key of path)
            value = (0,_jsonrpc_js__WEBPACK_IMPORTED_MODULE_0__/* .isObject */ .Gv)(value) ? value[key] : undefined;
        const encoded = paramHeaderValue(value);
        if (encoded !== undefined)
            headers[`Mcp-Param-${header}`] = encoded;
    }
    return headers;
}
function paramHeaderValue(value) {
    if (typeof value === "string")
        return encodeHeaderValue(value);
    if (typeof value === "boolean")
        return String(value);
    if (typeof value === "number" && Number.isInteger(value))
        return String(value);
    return undefined;
}
//# sourceMappingURL=http-headers.js.map

/***/ }),

/***/ 84222:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Gv: () => (/* binding */ isObject),
/* harmony export */   HE: () => (/* binding */ McpConnectionClosedError),
/* harmony export */   Nh: () => (/* binding */ McpError),
/* harmony export */   b0: () => (/* binding */ isJsonRpcId),
/* harmony export */   e: () => (/* binding */ parseJsonRpcMessage),
/* harmony export */   gB: () => (/* binding */ McpTimeoutError),
/* harmony export */   iT: () => (/* binding */ toError),
/* harmony export */   lt: () => (/* binding */ McpAbortError),
/* harmony export */   p3: () => (/* binding */ isJsonRpcRequest),
/* harmony export */   sv: () => (/* binding */ normalizeOwnRequestId),
/* harmony export */   tQ: () => (/* binding */ isJsonRpcNotification),
/* harmony export */   tq: () => (/* binding */ isJsonRpcResponse),
/* harmony export */   zi: () => (/* binding */ JSON_RPC_ERROR_CODES)
/* harmony export */ });
/**
 * The client's request IDs and progress tokens are integers. Some servers echo them back as strings
 * ("1" for 1); map those to the integer so they match, like other MCP clients do.
 */
function normalizeOwnRequestId(id) {
    return typeof id === "string" && /^(0|[1-9]\d*)$/.test(id) ? Number(id) : id;
}
const JSON_RPC_ERROR_CODES = {
    parseError: -32700,
    invalidRequest: -32600,
    methodNotFound: -32601,
    invalidParams: -32602,
    internalError: -32603,
};
class McpError extends Error {
    code;
    data;
    constructor(code, message, data) {
        super(message);
        this.name = "McpError";
        this.code = code;
        this.data = data;
    }
}
class McpConnectionClosedError extends Error {
    constructor(message = "MCP connection closed") {
        super(message);
        this.name = "McpConnectionClosedError";
    }
}
class McpTimeoutError extends Error {
    timeoutMs;
    constructor(timeoutMs) {
        super(`MCP request timed out after ${timeoutMs}ms`);
        this.name = "McpTimeoutError";
        this.timeoutMs = timeoutMs;
    }
}
class McpAbortError extends Error {
    constructor(message = "MCP request aborted") {
        super(message);
        this.name = "AbortError";
    }
}
function isObject(value) {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}
function toError(value) {
    return value instanceof Error ? value : new Error(String(value));
}
function isJsonRpcId(value) {
    return typeof value === "string" || (typeof value === "number" && Number.isFinite(value));
}
function isJsonRpcRequest(message) {
    return (isObject(message) && message.jsonrpc === "2.0" && isJsonRpcId(message.id) && typeof message.method === "string");
}
function isJsonRpcNotification(message) {
    return isObject(message) && message.jsonrpc === "2.0" && !("id" in message) && typeof message.method === "string";
}
function isJsonRpcResponse(message) {
    if (!isObject(message) || message.jsonrpc !== "2.0" || !isJsonRpcId(message.id))
        return false;
    if ("result" in message)
        return !("error" in message);
    if (!("error" in message) || !isObject(message.error))
        return false;
    return typeof message.error.code === "number" && typeof message.error.message === "string";
}
function parseJsonRpcMessage(value) {
    if (isJsonRpcRequest(value) || isJsonRpcNotification(value) || isJsonRpcResponse(value))
        return value;
    throw new McpError(JSON_RPC_ERROR_CODES.invalidRequest, "Invalid JSON-RPC message");
}
//# sourceMappingURL=jsonrpc.js.map

/***/ }),

/***/ 37494:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Iu: () => (/* binding */ SUPPORTED_PROTOCOL_VERSIONS),
/* harmony export */   aE: () => (/* binding */ LATEST_PROTOCOL_VERSION),
/* harmony export */   bW: () => (/* binding */ STATELESS_PROTOCOL_VERSION)
/* harmony export */ });
const LATEST_PROTOCOL_VERSION = "2025-11-25";
/**
 * Versions the client accepts from a server. Servers that do not support the requested version answer
 * with their own latest one, so older versions stay accepted for servers built on older SDKs.
 */
const SUPPORTED_PROTOCOL_VERSIONS = [LATEST_PROTOCOL_VERSION, "2025-06-18", "2025-03-26", "2024-11-05"];
/**
 * The stateless protocol revision: no `initialize` handshake and no session; every request carries the
 * protocol version and the client's info and capabilities in `_meta`.
 */
const STATELESS_PROTOCOL_VERSION = "2026-07-28";
//# sourceMappingURL=types.js.map

/***/ }),

/***/ 73329:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  KH: () => (/* binding */ McpAuthRequiredError),
  xN: () => (/* binding */ McpHttpError),
  yD: () => (/* binding */ StreamableHttpTransport),
  Fr: () => (/* binding */ jsonRpcErrorIn)
});

// UNUSED EXPORTS: McpSessionExpiredError, consumeSseStream

// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/http-headers.js
var http_headers = __webpack_require__(79504);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/jsonrpc.js
var jsonrpc = __webpack_require__(84222);
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-mcp/dist/protocol/types.js
var types = __webpack_require__(37494);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-mcp/dist/transports/transport.js

const DEFAULT_MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
/** Listener bookkeeping shared by transports. `emitClose` fires at most once per transport. */
class TransportEvents {
    messageListeners = new Set();
    errorListeners = new Set();
    closeListeners = new Set();
    closeEmitted = false;
    onMessage(listener) {
        this.messageListeners.add(listener);
        return () => this.messageListeners.delete(listener);
    }
    onError(listener) {
        this.errorListeners.add(listener);
        return () => this.errorListeners.delete(listener);
    }
    onClose(listener) {
        this.closeListeners.add(listener);
        return () => this.closeListeners.delete(listener);
    }
    emitMessage(message) {
        for (const listener of this.messageListeners)
            listener(message);
    }
    emitError(error) {
        const normalized = (0,jsonrpc/* toError */.iT)(error);
        for (const listener of this.errorListeners)
            listener(normalized);
    }
    emitClose() {
        if (this.closeEmitted)
            return;
        this.closeEmitted = true;
        for (const listener of this.closeListeners)
            listener();
    }
}
//# sourceMappingURL=transport.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-mcp/dist/transports/streamable-http.js




const MAX_ERROR_BODY_BYTES = 8 * 1024;
const ERROR_MESSAGE_BODY_CHARS = 500;
const DEFAULT_RECONNECT_INITIAL_DELAY_MS = 1_000;
const DEFAULT_RECONNECT_MAX_DELAY_MS = 30_000;
const DEFAULT_RECONNECT_MAX_RETRIES = 5;
async function consumeSseStream(stream, options) {
    const reader = stream.getReader();
    const decoder = new TextDecoder();
    // The incomplete last line. Only new text is scanned and the line is read once when it ends, so a large
    // line arriving in many chunks costs time linear in its size.
    let pendingLine = "";
    let pendingLineBytes = 0;
    let eventName;
    let eventId;
    let dataLines = [];
    // Bytes of the pending event's data, including the "\n" joins, so events streamed as many
    // short `data:` lines without a terminating blank line cannot grow without bound.
    let dataBytes = 0;
    const maxEventBytes = options.maxEventBytes ?? DEFAULT_MAX_MESSAGE_BYTES;
    const dispatch = () => {
        if (dataLines.length === 0) {
            eventName = undefined;
            eventId = undefined;
            return;
        }
        const data = dataLines.join("\n");
        options.onEvent({ ...(eventName ? { event: eventName } : {}), data, ...(eventId ? { id: eventId } : {}) });
        eventName = undefined;
        eventId = undefined;
        dataLines = [];
        dataBytes = 0;
    };
    const processLine = (line) => {
        if (line === "") {
            dispatch();
            return;
        }
        if (line.startsWith(":"))
            return;
        const colon = line.indexOf(":");
        const field = colon < 0 ? line : line.slice(0, colon);
        let value = colon < 0 ? "" : line.slice(colon + 1);
        if (value.startsWith(" "))
            value = value.slice(1);
        if (field === "data") {
            dataBytes += Buffer.byteLength(value) + (dataLines.length > 0 ? 1 : 0);
            if (dataBytes > maxEventBytes)
                throw new Error(`MCP SSE event exceeds ${maxEventBytes} bytes`);
            dataLines.push(value);
        }
        else if (field === "event")
            eventName = value;
        else if (field === "id" && !value.includes("\0")) {
            eventId = value;
            options.onId?.(value);
        }
        else if (field === "retry" && /^\d+$/.test(value))
            options.onRetry?.(Number(value));
    };
    // SSE lines end with CRLF, LF, or a lone CR.
    let skipLeadingLf = false;
    const consumeLines = (text) => {
        let start = 0;
        for (let i = 0; i < text.length; i++) {
            const char = text[i];
            if (char !== "\r" && char !== "\n")
                continue;
            processLine(pendingLine + text.slice(start, i));
            pendingLine = "";
            pendingLineBytes = 0;
            if (char === "\r") {
                if (i + 1 < text.length) {
                    if (text[i + 1] === "\n")
                        i++;
                }
                else {
                    skipLeadingLf = true;
                }
            }
            start = i + 1;
        }
        const rest = text.slice(start);
        pendingLine += rest;
        pendingLineBytes += Buffer.byteLength(rest);
    };
    try {
        while (true) {
            const { done, value } = await reader.read();
            if (done)
                break;
            let text = decoder.decode(value, { stream: true });
            // A CRLF split across chunks: the CR already ended the line, so drop the LF.
            if (skipLeadingLf && text.length > 0) {
                if (text.startsWith("\n"))
                    text = text.slice(1);
                skipLeadingLf = false;
            }
            consumeLines(text);
            if (pendingLineBytes > maxEventBytes)
                throw new Error(`MCP SSE event exceeds ${maxEventBytes} bytes`);
        }
        let tail = decoder.decode();
        if (skipLeadingLf && tail.startsWith("\n"))
            tail = tail.slice(1);
        consumeLines(tail);
        if (pendingLine)
            processLine(pendingLine);
        dispatch();
    }
    catch (error) {
        // Releasing the lock alone leaves the response open; the original error wins over a failed cancel.
        await reader.cancel().catch(() => { });
        throw error;
    }
    finally {
        reader.releaseLock();
    }
}
class McpHttpError extends Error {
    status;
    body;
    constructor(status, message, body = "") {
        super(message);
        this.name = "McpHttpError";
        this.status = status;
        this.body = body;
    }
}
class McpAuthRequiredError extends McpHttpError {
    wwwAuthenticate;
    constructor(response, body = "") {
        super(401, "MCP server requires authentication", body);
        this.name = "McpAuthRequiredError";
        this.wwwAuthenticate = response.headers.get("www-authenticate");
    }
}
class McpSessionExpiredError extends McpHttpError {
    constructor(body = "") {
        super(404, "MCP session expired", body);
        this.name = "McpSessionExpiredError";
    }
}
function contentType(response) {
    return response.headers.get("content-type")?.split(";", 1)[0]?.trim().toLowerCase();
}
/** 401, or 403 with an `insufficient_scope` bearer challenge (step-up authorization). */
function needsAuthorization(response) {
    if (response.status === 401)
        return true;
    if (response.status !== 403)
        return false;
    return /(?:^|[\s,])error="?insufficient_scope"?/i.test(response.headers.get("www-authenticate") ?? "");
}
/** Statuses worth retrying when a stream fails to (re)open. */
function isTransientStatus(status) {
    return status === 408 || status === 429 || status >= 500;
}
function discard(response) {
    return response.body?.cancel().catch(() => { }) ?? Promise.resolve();
}
/**
 * Reads a response body as text, decoding chunks as they arrive. Once the body exceeds `maxBytes`, the rest is
 * cancelled and the text holds only the first `maxBytes` bytes.
 */
async function readBodyText(response, maxBytes) {
    if (!response.body)
        return { text: "", truncated: false };
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let text = "";
    let remaining = maxBytes;
    try {
        while (true) {
            const { done, value } = await reader.read();
            if (done)
                return { text: text + decoder.decode(), truncated: false };
            if (value.byteLength > remaining) {
                await reader.cancel().catch(() => { });
                // Decoding a subarray copies only the kept bytes, so the result never references the dropped rest.
                return { text: text + decoder.decode(value.subarray(0, remaining), { stream: true }), truncated: true };
            }
            remaining -= value.byteLength;
            text += decoder.decode(value, { stream: true });
        }
    }
    finally {
        reader.releaseLock();
    }
}
function describeHttpFailure(status, body) {
    const text = body.trim();
    const snippet = text.length > ERROR_MESSAGE_BODY_CHARS ? `${text.slice(0, ERROR_MESSAGE_BODY_CHARS - 3)}...` : text;
    return `MCP HTTP request failed with status ${status}${snippet ? `: ${snippet}` : ""}`;
}
/** The JSON-RPC error in an HTTP error body, which servers on the stateless revision send with 4xx statuses. */
function jsonRpcErrorIn(body) {
    let parsed;
    try {
        parsed = JSON.parse(body);
    }
    catch {
        return undefined;
    }
    if (!(0,jsonrpc/* isObject */.Gv)(parsed) || parsed.jsonrpc !== "2.0" || !(0,jsonrpc/* isObject */.Gv)(parsed.error))
        return undefined;
    const { code, message, data } = parsed.error;
    if (typeof code !== "number" || typeof message !== "string")
        return undefined;
    return { code, message, ...(data === undefined ? {} : { data }) };
}
class StreamableHttpTransport extends TransportEvents {
    sendsHeaders = true;
    url;
    options;
    fetch;
    controller = new AbortController();
    started = false;
    closed = false;
    sessionIdValue;
    protocolVersion;
    /**
     * MCP 2026-07-28: no session, `Mcp-Method` and `Mcp-Name` headers, response streams that cannot be
     * resumed, and closing a request's response stream cancels it.
     */
    stateless = false;
    getStreamStarted = false;
    /** Access token of the latest request, which `close()` reuses instead of asking the auth provider. */
    lastToken;
    constructor(options) {
        super();
        this.options = Object.freeze({ ...options, headers: options.headers ? { ...options.headers } : undefined });
        this.url = new URL(options.url);
        const fetch = options.fetch ?? globalThis.fetch;
        // Call fetch without a receiver. `this.fetch(...)` and `context.fetch(...)` would pass the transport or
        // the auth context as `this`, which Cloudflare Workers reject for the platform fetch ("Illegal invocation").
        this.fetch = (input, init) => fetch(input, init);
    }
    get sessionId() {
        return this.sessionIdValue;
    }
    async start() {
        if (this.started)
            throw new Error("MCP Streamable HTTP transport already started");
        if (this.closed)
            throw new jsonrpc/* McpConnectionClosedError */.HE();
        this.started = true;
    }
    setProtocolVersion(version) {
        this.protocolVersion = version;
        this.stateless = version === types/* STATELESS_PROTOCOL_VERSION */.bW;
        // A server that answered `initialize` with the stateless revision may have started a session.
        if (this.stateless)
            this.sessionIdValue = undefined;
    }
    async send(message, { signal, headers } = {}) {
        if (!this.started || this.closed)
            throw new jsonrpc/* McpConnectionClosedError */.HE();
        const statelessRequest = this.stateless && (0,jsonrpc/* isJsonRpcRequest */.p3)(message);
        // Aborting the request's response stream already cancelled it.
        if (this.stateless && (0,jsonrpc/* isJsonRpcNotification */.tQ)(message) && message.method === "notifications/cancelled")
            return;
        const response = await this.authorizedFetch("POST", {
            headers: {
                accept: "application/json, text/event-stream",
                "content-type": "application/json",
                ...(statelessRequest ? { ...headers, ...(0,http_headers/* standardRequestHeaders */.dw)(message.method, message.params) } : {}),
            },
            body: JSON.stringify(message),
            // Closing the connection cancels a stateless request, also before its response arrives.
            ...(statelessRequest && signal ? { signal } : {}),
        }, signal);
        if (statelessRequest && response.status >= 400 && response.status < 500 && response.status !== 401) {
            const body = (await readBodyText(response, MAX_ERROR_BODY_BYTES).catch(() => ({ text: "" }))).text;
            const error = jsonRpcErrorIn(body);
            if (!error)
                throw new McpHttpError(response.status, describeHttpFailure(response.status, body), body);
            this.emitMessage({ jsonrpc: "2.0", id: message.id, error });
            return;
        }
        await this.checkResponse(response);
        this.captureSession(response);
        if (!(0,jsonrpc/* isJsonRpcRequest */.p3)(message)) {
            // Notifications and responses are acknowledged with 202 and carry no reply; ignore any body.
            await discard(response);
            // The server-to-client stream may only open once the session is initialized.
            if ("method" in message && message.method === "notifications/initialized")
                this.startGetStream();
            return;
        }
        if (response.status === 202 || response.status === 204) {
            throw new McpHttpError(response.status, `MCP server accepted request ${message.method} without a response`);
        }
        const type = contentType(response);
        if (type === "application/json") {
            const maxBytes = this.options.maxMessageBytes ?? DEFAULT_MAX_MESSAGE_BYTES;
            const { text, truncated } = await readBodyText(response, maxBytes);
            if (truncated)
                throw new Error(`MCP JSON response exceeds ${maxBytes} bytes`);
            const body = JSON.parse(text);
            for (const item of Array.isArray(body) ? body : [body])
                this.emitMessage((0,jsonrpc/* parseJsonRpcMessage */.e)(item));
            return;
        }
        if (type === "text/event-stream" && response.body) {
            void this.consumeResponseStream(response.body, message.id, signal);
            return;
        }
        await discard(response);
        throw new McpHttpError(response.status, `Unsupported MCP response content type: ${type ?? "missing"}`);
    }
    async close() {
        if (this.closed)
            return;
        this.closed = true;
        this.controller.abort();
        if (this.started && this.sessionIdValue) {
            // Best effort: the session expires on the server anyway. The auth provider may refresh tokens
            // over the network, so it is not asked here and closing never waits for a refresh.
            try {
                const response = await this.fetch(this.url, {
                    method: "DELETE",
                    headers: this.buildHeaders({}, this.lastToken),
                    signal: AbortSignal.timeout(1_000),
                });
                await discard(response);
            }
            catch { }
        }
        this.emitClose();
    }
    /**
     * Fetch with auth headers. A 401 (or a 403 asking for more scope) is handed to the auth provider
     * once, and the request is retried with whatever credentials it left behind. `init.signal` aborts
     * the fetch itself.
     *
     * `signal` only stops dispatch: getting a token or the authorization recovery can take a while, and a
     * request its sender gave up on in the meantime must not reach the server. It does not abort the shared
     * recovery, which other requests may wait for.
     */
    async authorizedFetch(method, init, signal) {
        const onUnauthorized = this.options.authProvider?.onUnauthorized?.bind(this.options.authProvider);
        const fetchSignal = init.signal ? AbortSignal.any([this.controller.signal, init.signal]) : this.controller.signal;
        for (let attempt = 0;; attempt++) {
            const { headers, token } = await this.headers(init.headers);
            if (signal?.aborted)
                throw new jsonrpc/* McpAbortError */.lt();
            const response = await this.fetch(this.url, {
                method,
                headers,
                body: init.body,
                signal: fetchSignal,
            });
            if (attempt > 0 || !onUnauthorized || !needsAuthorization(response))
                return response;
            try {
                await onUnauthorized({ response, serverUrl: this.url, fetch: this.fetch, token });
            }
            finally {
                await discard(response);
            }
        }
    }
    async headers(extra = {}) {
        const token = await this.options.authProvider?.token();
        this.lastToken = token;
        return { headers: this.buildHeaders(extra, token), ...(token ? { token } : {}) };
    }
    buildHeaders(extra, token) {
        const headers = new Headers(this.options.headers);
        for (const [name, value] of Object.entries(extra))
            headers.set(name, value);
        if (this.sessionIdValue)
            headers.set("Mcp-Session-Id", this.sessionIdValue);
        if (this.protocolVersion)
            headers.set("MCP-Protocol-Version", this.protocolVersion);
        if (token)
            headers.set("Authorization", `Bearer ${token}`);
        return headers;
    }
    captureSession(response) {
        const sessionId = response.headers.get("mcp-session-id");
        if (sessionId && !this.stateless)
            this.sessionIdValue = sessionId;
    }
    async checkResponse(response) {
        if (response.ok)
            return;
        // Reads only the excerpt the error keeps and cancels the rest, so a huge error body is never buffered.
        const body = (await readBodyText(response, MAX_ERROR_BODY_BYTES).catch(() => ({ text: "" }))).text;
        if (response.status === 401)
            throw new McpAuthRequiredError(response, body);
        if (response.status === 404 && this.sessionIdValue)
            throw new McpSessionExpiredError(body);
        throw new McpHttpError(response.status, describeHttpFailure(response.status, body), body);
    }
    async consumeSse(stream, cursor, onMessage) {
        await consumeSseStream(stream, {
            maxEventBytes: this.options.maxMessageBytes ?? DEFAULT_MAX_MESSAGE_BYTES,
            onId: (id) => {
                cursor.lastEventId = id;
            },
            onRetry: (delayMs) => {
                cursor.retryMs = delayMs;
            },
            onEvent: (event) => {
                cursor.received = true;
                // Events without data prime resumption; other event types are not JSON-RPC.
                if (!event.data.trim() || (event.event !== undefined && event.event !== "message"))
                    return;
                let message;
                try {
                    message = (0,jsonrpc/* parseJsonRpcMessage */.e)(JSON.parse(event.data));
                }
                catch (error) {
                    this.emitError(error);
                    return;
                }
                onMessage?.(message);
                this.emitMessage(message);
            },
        });
    }
    /**
     * Read the SSE stream answering one request. When the stream ends or breaks before the response
     * arrives and the server assigned event IDs, resume it with GET and `Last-Event-ID`, as the
     * server may close response streams at will. Otherwise, and always on the stateless revision,
     * only this request fails.
     */
    async consumeResponseStream(body, requestId, signal) {
        const cursor = { lastEventId: undefined, retryMs: undefined, received: false };
        let answered = false;
        const onMessage = (message) => {
            if ((0,jsonrpc/* isJsonRpcResponse */.tq)(message) && (0,jsonrpc/* normalizeOwnRequestId */.sv)(message.id) === requestId)
                answered = true;
        };
        let stream = body;
        let failure;
        for (let attempt = 0;;) {
            if (stream) {
                try {
                    await this.consumeSse(stream, cursor, onMessage);
                    failure = undefined;
                }
                catch (error) {
                    failure = error;
                }
            }
            // An aborted `signal`: the request settled without this stream (timed out, cancelled).
            if (answered || this.closed || signal?.aborted)
                return;
            if (failure !== undefined && !this.isRetryable(failure))
                break;
            if (this.stateless || cursor.lastEventId === undefined || attempt >= this.maxRetries())
                break;
            if (cursor.received)
                attempt = 0;
            cursor.received = false;
            if (!(await this.sleep(this.reconnectDelay(attempt++, cursor.retryMs))))
                return;
            try {
                stream = await this.openSseStream(cursor.lastEventId);
            }
            catch (error) {
                failure = error;
                if (!this.isRetryable(error))
                    break;
                stream = undefined;
            }
        }
        if (this.closed)
            return;
        const reason = failure === undefined ? "stream ended without a response" : (0,jsonrpc/* toError */.iT)(failure).message;
        this.emitMessage({
            jsonrpc: "2.0",
            id: requestId,
            error: { code: jsonrpc/* JSON_RPC_ERROR_CODES */.zi.internalError, message: `MCP response stream failed: ${reason}` },
        });
    }
    startGetStream() {
        if (this.options.openGetStream === false || this.getStreamStarted || this.closed)
            return;
        this.getStreamStarted = true;
        void this.runGetStream();
    }
    /** Keep the server-to-client stream open, reconnecting with backoff when it drops. */
    async runGetStream() {
        const cursor = { lastEventId: undefined, retryMs: undefined, received: false };
        for (let attempt = 0; !this.closed;) {
            try {
                const stream = await this.openSseStream(cursor.lastEventId);
                // The server does not offer a GET stream.
                if (!stream)
                    return;
                const openedAt = Date.now();
                await this.consumeSse(stream, cursor);
                // A stream that stayed up for a while counts as healthy, even if it was idle.
                if (cursor.received || Date.now() - openedAt > this.maxDelay())
                    attempt = 0;
            }
            catch (error) {
                if (this.closed)
                    return;
                if (!this.isRetryable(error)) {
                    this.emitError(error);
                    return;
                }
            }
            cursor.received = false;
            if (attempt >= this.maxRetries()) {
                this.emitError(new Error("MCP server-to-client stream dropped and could not be reopened"));
                return;
            }
            if (!(await this.sleep(this.reconnectDelay(attempt++, cursor.retryMs))))
                return;
        }
    }
    /** Open a GET SSE stream. Resolves to undefined when the server answers 405 (no GET stream). */
    async openSseStream(lastEventId) {
        const response = await this.authorizedFetch("GET", {
            headers: {
                accept: "text/event-stream",
                ...(lastEventId === undefined ? {} : { "last-event-id": lastEventId }),
            },
        });
        if (response.status === 405) {
            await discard(response);
            return undefined;
        }
        await this.checkResponse(response);
        this.captureSession(response);
        const type = contentType(response);
        if (type !== "text/event-stream" || !response.body) {
            await discard(response);
            throw new McpHttpError(response.status, `Unsupported MCP GET response content type: ${type ?? "missing"}`);
        }
        return response.body;
    }
    /**
     * Network failures and transient statuses are retried; auth, session, and protocol errors are not.
     * `fetch` reports network failures, including a connection dropped mid-body, as `TypeError`.
     */
    isRetryable(error) {
        if (error instanceof McpHttpError)
            return isTransientStatus(error.status);
        if (error instanceof TypeError)
            return true;
        const code = error?.code;
        return typeof code === "string" && (code.startsWith("E") || code.startsWith("UND_ERR"));
    }
    reconnectDelay(attempt, serverDelayMs) {
        if (serverDelayMs !== undefined)
            return serverDelayMs;
        const initial = this.options.reconnect?.initialDelayMs ?? DEFAULT_RECONNECT_INITIAL_DELAY_MS;
        return Math.min(initial * 2 ** attempt, this.maxDelay());
    }
    maxDelay() {
        return this.options.reconnect?.maxDelayMs ?? DEFAULT_RECONNECT_MAX_DELAY_MS;
    }
    maxRetries() {
        return this.options.reconnect?.maxRetries ?? DEFAULT_RECONNECT_MAX_RETRIES;
    }
    /** Resolves false when the transport closed while waiting. */
    sleep(ms) {
        const signal = this.controller.signal;
        if (signal.aborted)
            return Promise.resolve(false);
        return new Promise((resolve) => {
            const onAbort = () => {
                clearTimeout(timer);
                resolve(false);
            };
            const timer = setTimeout(() => {
                signal.removeEventListener("abort", onAbort);
                resolve(true);
            }, ms);
            // A reconnect wait alone does not keep the process alive.
            timer.unref?.();
            signal.addEventListener("abort", onAbort, { once: true });
        });
    }
}
//# sourceMappingURL=streamable-http.js.map

/***/ })

};
