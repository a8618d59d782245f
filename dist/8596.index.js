export const id = 8596;
export const ids = [8596];
export const modules = {

/***/ 58596:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  GL: () => (/* reexport */ CodemodeSandbox),
  Vr: () => (/* reexport */ loadQuickJSWasm)
});

// UNUSED EXPORTS: CODEMODE_OPTIONS_PREFIX, CODEMODE_SOURCE_GRAMMAR, CodemodeSandboxBase, CodemodeSourceError, DEFAULT_INPUT_SCHEMA_MAX_CHARS, DEFAULT_INTERRUPT_BUDGET, InlineCodemodeSandbox, MAX_OUTPUT_CHARS, MAX_OUTPUT_ITEMS, MAX_STORE_TOTAL_CHARS, MAX_STORE_VALUE_CHARS, RemoteCodemodeSandbox, comparableName, describeToolOutput, findToolNamed, parseCodemodeSource, pendingNamespaceOf, renderDeclarations, renderToolOutputType, renderToolSample, renderToolSignature, resolveSchemaRef, schemaToType, serveCodemodeRemote, toCodemodeIdentifier

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/declarations.js


const IDENTIFIER = /^[A-Za-z_$][A-Za-z0-9_$]*$/;
const INDENT = "  ";
/** Largest rendered input type, in characters, before it becomes `unknown`. */
const DEFAULT_INPUT_SCHEMA_MAX_CHARS = 16_000;
/** Local `$ref` expansions per rendered schema, so shared definitions cannot blow up the output. */
const MAX_REF_EXPANSIONS = 32;
/** JSON Schema keywords with a number or string value shown as `@keyword value` property tags. */
const TAG_KEYWORDS = (/* unused pure expression or super */ null && ([
    "minimum",
    "exclusiveMinimum",
    "maximum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "format",
    "minItems",
    "maxItems",
]));
/** Tag keywords whose values all hold at once, so only the largest (lower) or smallest (upper) matters. */
const LOWER_BOUNDS = new Set(["minimum", "exclusiveMinimum", "minLength", "minItems"]);
const UPPER_BOUNDS = new Set(["maximum", "exclusiveMaximum", "maxLength", "maxItems"]);
/** Longest property tag; longer ones (large defaults, long patterns) are left out. */
const MAX_TAG_CHARS = 80;
/** Characters that end a `//` comment. */
const LINE_TERMINATORS = /[\r\n\u2028\u2029]/g;
/**
 * Render TypeScript declarations for the script-visible API. Tools become members of
 * `declare const tools`, globals become `declare function` statements, and `ns.member` globals
 * members of `declare const ns`. Descriptions become doc comments; schemas become types.
 */
function renderDeclarations(options) {
    const sections = [];
    const tools = options.tools ?? [];
    if (tools.length > 0) {
        const members = tools.map((tool) => `${docComment(tool.description, INDENT)}${INDENT}${renderToolSignature(tool)}`);
        sections.push(`declare const tools: {\n${members.join("\n")}\n};`);
    }
    const namespaces = new Map();
    for (const global of options.globals ?? []) {
        const dot = global.name.indexOf(".");
        if (dot === -1) {
            sections.push(renderGlobal(`declare function ${global.name}`, global, ""));
            continue;
        }
        const namespace = global.name.slice(0, dot);
        const members = namespaces.get(namespace) ?? [];
        if (members.length === 0)
            namespaces.set(namespace, members);
        members.push(renderGlobal(global.name.slice(dot + 1), global, INDENT));
    }
    for (const [namespace, members] of namespaces) {
        sections.push(`declare const ${namespace}: {\n${members.join("\n")}\n};`);
    }
    return sections.join("\n\n");
}
/**
 * One tool as a member of the `tools` object: `name(args: T): Promise<R>;` with the
 * name as the identifier scripts use. Input types longer than `inputMaxChars` render as `unknown`.
 */
function renderToolSignature(tool, options = {}) {
    const input = tool.inputSchema === undefined
        ? "unknown"
        : schemaToType(tool.inputSchema, { maxChars: options.inputMaxChars ?? DEFAULT_INPUT_SCHEMA_MAX_CHARS });
    return `${toCodemodeIdentifier(tool.name)}(args: ${input}): Promise<${renderToolOutputType(tool.outputSchema)}>;`;
}
/**
 * A tool's sample: the description followed by the tool's declaration. Used for tool
 * listings and `ALL_TOOLS` entries.
 */
function renderToolSample(tool, options = {}) {
    const declaration = `declare const tools: { ${renderToolSignature(tool, options)} };`;
    return `${tool.description?.trim() ?? ""}\n\ncodemode tool declaration:\n\`\`\`ts\n${declaration}\n\`\`\``;
}
/** The type a tool call resolves to: the output schema's type, and `unknown` without a schema. */
function renderToolOutputType(schema) {
    return schema === undefined ? "unknown" : schemaToType(schema);
}
/**
 * What a call of tool `name` resolves to, in one line, or undefined for a string (a tool's text output, which hosts
 * tell the model is the default): the field names of an object
 * (`{ output, exit_code, full_output_path? }`, with object-typed fields one level deep and the values of `const`
 * fields), the field names of each object in a union, the rendered type when it fits on one line, or a pointer to
 * `api()` for anything longer. The full type of a large schema would otherwise be sent with every request (#11501).
 */
function describeToolOutput(name, schema) {
    const type = renderToolOutputType(schema);
    if (type === "string")
        return undefined;
    const fields = schema === undefined ? undefined : (describeFields(schema, schema, 1) ?? describeUnionFields(schema, schema));
    if (fields)
        return `\`${fields}\``;
    if (!type.includes("\n"))
        return `\`${type}\``;
    return `a value; \`await api(${JSON.stringify(name)})\` shows its type`;
}
/**
 * The field names of an object schema, `{ output, exit_code, full_output_path? }`, with the fields of
 * object-typed fields `depth` levels deep: `{ content, structuredContent?: { results } }`, and the
 * value of `const` fields: `{ action: "start", id }`. Undefined for other schemas. Local `$ref`s resolve
 * against `root`.
 */
function describeFields(schema, root, depth) {
    const resolved = followRef(schema, root);
    if (typeof resolved !== "object" || resolved === null)
        return undefined;
    const { type, properties, required } = resolved;
    if (type !== "object" || typeof properties !== "object" || properties === null)
        return undefined;
    const requiredNames = new Set(Array.isArray(required) ? required : []);
    const fields = Object.entries(properties).map(([name, field]) => {
        const constValue = followRef(field, root)?.const;
        const nested = constValue !== undefined
            ? JSON.stringify(constValue)
            : depth > 0
                ? describeFields(field, root, depth - 1)
                : undefined;
        return `${name}${requiredNames.has(name) ? "" : "?"}${nested ? `: ${nested}` : ""}`;
    });
    return `{ ${fields.join(", ")} }`;
}
/** The field names of each variant of an `anyOf`/`oneOf` whose variants are all objects, joined by `|`. */
function describeUnionFields(schema, root) {
    const resolved = followRef(schema, root);
    if (typeof resolved !== "object" || resolved === null)
        return undefined;
    const { anyOf, oneOf } = resolved;
    const variants = anyOf ?? oneOf;
    if (!Array.isArray(variants) || variants.length === 0)
        return undefined;
    const described = variants.map((variant) => describeFields(variant, root, 0));
    return described.every((fields) => fields !== undefined) ? described.join(" | ") : undefined;
}
/**
 * The subschema the local `$ref` chain of `schema` names in `root`, so MCP output schemas that put their models in
 * `$defs` still show field names. Remote, missing, and cyclic references stop at the schema holding them.
 */
function followRef(schema, root) {
    const seen = new Set();
    let current = schema;
    while (typeof current === "object" && current !== null && !seen.has(current)) {
        const ref = current.$ref;
        if (typeof ref !== "string")
            break;
        const target = resolveSchemaRef(ref, root);
        if (target === undefined)
            break;
        seen.add(current);
        current = target;
    }
    return current;
}
function renderGlobal(head, global, indent) {
    if (global.signature !== undefined) {
        return `${docComment(global.description, indent)}${indent}${head}${global.signature};`;
    }
    const input = global.inputSchema === undefined ? "unknown" : schemaToType(global.inputSchema);
    const output = global.outputSchema === undefined ? "unknown" : schemaToType(global.outputSchema);
    return `${docComment(global.description, indent)}${indent}${head}(args: ${input}): Promise<${output}>;`;
}
function docComment(description, indent) {
    const text = description?.trim();
    if (!text)
        return "";
    const lines = text.replaceAll("*/", "*\\/").split(/\r?\n/);
    if (lines.length === 1)
        return `${indent}/** ${lines[0]} */\n`;
    return `${indent}/**\n${lines.map((line) => `${indent} *${line ? ` ${line}` : ""}`).join("\n")}\n${indent} */\n`;
}
function propertyKey(name) {
    return IDENTIFIER.test(name) ? name : JSON.stringify(name);
}
function union(types) {
    const unique = [...new Set(types)];
    if (unique.includes("unknown"))
        return "unknown";
    return unique.length === 0 ? "never" : unique.join(" | ");
}
/**
 * Convert a JSON Schema to a TypeScript type expression: objects on one line (`{ a: string; b?: number; }`) with properties sorted by name,
 * or one property per line with `//` comments when a property has a description or constraints the
 * type cannot express (`// @integer @minimum 1 @default 20`); `Array<T>` for arrays. Local references
 * (`#/$defs/...`, `#/definitions/...`) resolve against `schema`; recursive and remote references
 * render as `unknown`. A result longer than `maxChars` is rendered again without the constraint tags,
 * and renders as `unknown` if it is still too long.
 */
function schemaToType(schema, options = {}) {
    const render = (tags) => toType(schema, { root: schema, resolving: new Set(), expansions: 0, tags });
    const type = render(true);
    if (options.maxChars === undefined || type.length <= options.maxChars)
        return type;
    const untagged = render(false);
    return untagged.length <= options.maxChars ? untagged : "unknown";
}
/**
 * The subschema a local `$ref` (`#`, `#/$defs/Item`) names in `root`, or undefined for remote references and
 * references that name nothing. Pointer segments are URI-decoded and JSON Pointer unescaped (`~1` is `/`, `~0` is `~`).
 */
function resolveSchemaRef(ref, root) {
    if (ref !== "#" && !ref.startsWith("#/"))
        return undefined;
    let current = root;
    for (const segment of ref.slice(2).split("/").filter(Boolean)) {
        let decoded;
        try {
            decoded = decodeURIComponent(segment);
        }
        catch {
            // Schemas come from tools and MCP servers: a malformed escape names nothing instead of failing the caller.
            return undefined;
        }
        const key = decoded.replaceAll("~1", "/").replaceAll("~0", "~");
        if (typeof current !== "object" || current === null || Array.isArray(current) || !(key in current)) {
            return undefined;
        }
        current = current[key];
    }
    if (typeof current === "boolean")
        return current;
    return typeof current === "object" && current !== null && !Array.isArray(current)
        ? current
        : undefined;
}
function toType(schema, context) {
    if (schema === true)
        return "unknown";
    if (schema === false)
        return "never";
    if (typeof schema !== "object" || schema === null || Array.isArray(schema))
        return "unknown";
    if (typeof schema.$ref === "string") {
        const ref = schema.$ref;
        if (context.resolving.has(ref) || context.expansions >= MAX_REF_EXPANSIONS)
            return "unknown";
        const target = resolveSchemaRef(ref, context.root);
        if (target === undefined)
            return "unknown";
        context.expansions++;
        context.resolving.add(ref);
        try {
            return toType(target, context);
        }
        finally {
            context.resolving.delete(ref);
        }
    }
    if ("const" in schema)
        return JSON.stringify(schema.const) ?? "unknown";
    if (Array.isArray(schema.enum))
        return union(schema.enum.map((value) => JSON.stringify(value) ?? "unknown"));
    const variants = Array.isArray(schema.anyOf) ? schema.anyOf : Array.isArray(schema.oneOf) ? schema.oneOf : undefined;
    if (variants)
        return union(variants.map((variant) => toType(variant, context)));
    if (Array.isArray(schema.allOf)) {
        const parts = schema.allOf
            .map((part) => toType(part, context))
            .filter((part) => part !== "unknown");
        return parts.length === 0
            ? "unknown"
            : parts.map((part) => (part.includes(" | ") ? `(${part})` : part)).join(" & ");
    }
    const type = schema.type;
    if (Array.isArray(type))
        return union(type.map((entry) => toType({ ...schema, type: entry }, context)));
    switch (type) {
        case "string":
            return "string";
        case "number":
        case "integer":
            return "number";
        case "boolean":
            return "boolean";
        case "null":
            return "null";
        case "array":
            return arrayType(schema, context);
        case "object":
            return objectType(schema, context);
        case undefined:
            if ("properties" in schema || "additionalProperties" in schema || "required" in schema) {
                return objectType(schema, context);
            }
            if ("items" in schema || "prefixItems" in schema)
                return arrayType(schema, context);
            return "unknown";
        default:
            return "unknown";
    }
}
function arrayType(schema, context) {
    if (schema.items !== undefined && !Array.isArray(schema.items)) {
        return `Array<${toType(schema.items, context)}>`;
    }
    const tuple = Array.isArray(schema.prefixItems)
        ? schema.prefixItems
        : Array.isArray(schema.items)
            ? schema.items
            : [];
    if (tuple.length > 0)
        return `[${tuple.map((item) => toType(item, context)).join(", ")}]`;
    return "unknown[]";
}
function descriptionOf(property) {
    const description = property?.description;
    return typeof description === "string" ? description.trim() : "";
}
/**
 * Constraints of a property that its TypeScript type cannot express, as JSDoc-style tags:
 * `@integer @minimum 1 @maximum 100 @default 20`. Empty when there are none.
 */
function constraintTags(schema) {
    if (typeof schema !== "object" || schema === null || Array.isArray(schema))
        return "";
    const property = schema;
    // Optional fields such as Pydantic's `int | None` keep their constraints in the non-null branch.
    // The branch's constraints apply together with the property's, so both are read.
    const variants = Array.isArray(property.anyOf) ? property.anyOf : property.oneOf;
    const nonNull = Array.isArray(variants)
        ? variants.filter((variant) => variant?.type !== "null")
        : [];
    const branch = nonNull.length === 1 ? nonNull[0] : undefined;
    const branches = typeof branch === "object" && branch !== null && !Array.isArray(branch)
        ? [property, branch]
        : [property];
    // Draft-04 and OpenAPI 3.0 make `minimum`/`maximum` exclusive with a boolean `exclusiveMinimum`/`exclusiveMaximum`.
    const schemas = branches.map((schema) => ({
        ...schema,
        ...(schema.exclusiveMinimum === true ? { minimum: undefined, exclusiveMinimum: schema.minimum } : {}),
        ...(schema.exclusiveMaximum === true ? { maximum: undefined, exclusiveMaximum: schema.maximum } : {}),
    }));
    const tags = [];
    const isInteger = (type) => type === "integer" || (Array.isArray(type) && type.includes("integer"));
    if (schemas.some((schema) => isInteger(schema.type)))
        tags.push("@integer");
    for (const keyword of TAG_KEYWORDS) {
        const values = schemas.map((schema) => schema[keyword]);
        if (LOWER_BOUNDS.has(keyword) || UPPER_BOUNDS.has(keyword)) {
            const numbers = values.filter((value) => typeof value === "number");
            if (numbers.length === 0)
                continue;
            tags.push(`@${keyword} ${LOWER_BOUNDS.has(keyword) ? Math.max(...numbers) : Math.min(...numbers)}`);
            continue;
        }
        for (const value of new Set(values)) {
            if (typeof value === "number" || typeof value === "string")
                tags.push(`@${keyword} ${value}`);
        }
    }
    if (schemas.some((schema) => schema.uniqueItems === true))
        tags.push("@uniqueItems");
    // Annotations, unlike constraints, come from the property itself.
    if (property.default !== undefined && property.default !== null) {
        tags.push(`@default ${JSON.stringify(property.default)}`);
    }
    if (property.deprecated === true)
        tags.push("@deprecated");
    return tags
        .filter((tag) => tag.length <= MAX_TAG_CHARS)
        .map((tag) => tag.replace(LINE_TERMINATORS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`))
        .join(" ");
}
function objectType(schema, context) {
    const properties = typeof schema.properties === "object" && schema.properties !== null && !Array.isArray(schema.properties)
        ? schema.properties
        : {};
    const required = new Set(Array.isArray(schema.required) ? schema.required : []);
    const names = Object.keys(properties).sort();
    const members = names.map((name) => {
        const optional = required.has(name) ? "" : "?";
        return `${propertyKey(name)}${optional}: ${toType(properties[name], context)};`;
    });
    const additional = schema.additionalProperties;
    if (additional !== undefined && additional !== false) {
        const type = additional === true ? "unknown" : toType(additional, context);
        members.push(`[key: string]: ${type};`);
    }
    else if (additional === undefined && names.length === 0) {
        members.push("[key: string]: unknown;");
    }
    if (members.length === 0)
        return "{}";
    const comments = names.map((name) => {
        const lines = descriptionOf(properties[name])
            .split(LINE_TERMINATORS)
            .map((line) => line.trim())
            .filter(Boolean);
        const tags = context.tags ? constraintTags(properties[name]) : "";
        return tags ? [...lines, tags] : lines;
    });
    if (!comments.some((comment) => comment.length > 0))
        return `{ ${members.join(" ")} }`;
    const lines = ["{"];
    comments.forEach((comment, index) => {
        for (const line of comment)
            lines.push(`${INDENT}// ${line}`);
        lines.push(`${INDENT}${members[index].replaceAll("\n", `\n${INDENT}`)}`);
    });
    for (const member of members.slice(names.length))
        lines.push(`${INDENT}${member}`);
    lines.push("}");
    return lines.join("\n");
}
//# sourceMappingURL=declarations.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/names.js
// How code mode names tools: the identifiers scripts use, and how the names scripts write match tool names.
/**
 * The identifier a script uses for a tool: characters that are not valid in a JavaScript
 * identifier become `_`. `mcp__docs__search` stays as is, `my-tool` becomes `my_tool`.
 */
function names_toCodemodeIdentifier(name) {
    let identifier = "";
    for (const char of name) {
        const valid = identifier === "" ? /^[A-Za-z_$]$/.test(char) : /^[A-Za-z0-9_$]$/.test(char);
        identifier += valid ? char : "_";
    }
    return identifier === "" ? "_" : identifier;
}
/**
 * A name as code mode compares the names scripts write: lowercase, without punctuation. `Delete-File`, `delete_file`
 * and `deleteFile` compare equal. The sandbox's prelude compares members the same way.
 */
function comparableName(name) {
    return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}
/** The tool `name` names among `tools`: the one of that exact name, else the only one equal to it as a {@link comparableName}. */
function findToolNamed(tools, name) {
    const exact = tools.find((tool) => tool.name === name);
    if (exact !== undefined)
        return exact;
    const wanted = comparableName(name);
    const close = tools.filter((tool) => comparableName(tool.name) === wanted);
    return close.length === 1 ? close[0] : undefined;
}
/**
 * The pending namespace a call's name is under: the longest of `namespaces` that `name` starts with, followed by `__`.
 * The sandbox calls a pending namespace's tool by that namespace's name and the rest as the script wrote it.
 */
function pendingNamespaceOf(name, namespaces) {
    let found;
    for (const namespace of namespaces) {
        if (name.startsWith(`${namespace}__`) && namespace.length > (found?.length ?? -1))
            found = namespace;
    }
    return found;
}
//# sourceMappingURL=names.js.map
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-codemode/dist/runtime/protocol.js
var protocol = __webpack_require__(89237);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/runtime/execution.js
/**
 * Host side of an execution, shared by every place a VM can run.
 *
 * The host owns everything the script must not influence: the tool table, call records, output,
 * the deadline, the caller's abort signal, and the decoding of what the VM reports. The VM itself
 * runs somewhere a {@link VmLauncher} decides: a worker thread (`CodemodeSandbox`), the calling
 * thread (`InlineCodemodeSandbox`), or another isolate reached over RPC (`RemoteCodemodeSandbox`).
 * The two sides only exchange the messages in `protocol.ts`, so the launchers differ in transport
 * and termination, not in behavior.
 *
 * Lifecycle of one execution:
 * 1. The constructor arms the deadline and abort listener, then asks the launcher for a channel.
 * 2. Messages from the VM arrive through {@link VmEvents.message}; tool calls run here and their
 *    results go back through {@link VmChannel.post}. Replies produced before the launcher has
 *    returned its channel are queued and flushed when it arrives.
 * 3. The first terminal event wins: `done`, `crash`, a launcher failure, the deadline, or an abort.
 *    `finish()` aborts pending tool calls, asks the channel to stop, and resolves the result once
 *    that request completes. A worker or remote VM may exit later. Later events are ignored.
 *
 * The launcher, not this class, is responsible for actually stopping a running VM: a worker is
 * terminated, an in-thread VM is interrupted and disposed, and a remote VM is told to stop at its
 * next exchange.
 */


const DEFAULT_TIMEOUT_MS = 300_000;
const execution_IDENTIFIER = /^[A-Za-z_$][A-Za-z0-9_$]*$/;
const RESERVED_GLOBALS = new Set([
    "tools",
    "ALL_TOOLS",
    "console",
    "text",
    "image",
    "exit",
    "globalThis",
    "store",
    "load",
]);
function execution_errorMessage(error) {
    return error instanceof Error ? error.message : String(error);
}
function serializeStore(store) {
    const serialized = {};
    for (const [key, value] of Object.entries(store ?? {})) {
        const json = JSON.stringify(value);
        if (json !== undefined)
            serialized[key] = json;
    }
    return serialized;
}
/**
 * The prelude that serializes values for the host runs in the same VM as the script, so a script
 * that patches built-ins (for example `Array.prototype.toJSON`) can make it send malformed data.
 * Payloads that do not decode throw this error, and the execution fails as a sandbox error.
 */
class BridgeError extends Error {
}
function parseBridgeJson(json, what) {
    try {
        return JSON.parse(json);
    }
    catch {
        throw new BridgeError(`${what} is not valid JSON`);
    }
}
function parseStoreWrites(json) {
    const entries = parseBridgeJson(json, "store writes");
    if (!Array.isArray(entries))
        throw new BridgeError("store writes are not an array");
    const writes = { set: {}, delete: [] };
    for (const entry of entries) {
        if (!Array.isArray(entry) ||
            typeof entry[0] !== "string" ||
            (entry.length === 2 ? typeof entry[1] !== "string" : entry.length !== 1)) {
            throw new BridgeError("store writes contain a malformed entry");
        }
        const [key, value] = entry;
        if (value === undefined)
            writes.delete.push(key);
        else
            writes.set[key] = parseBridgeJson(value, `store value for ${JSON.stringify(key)}`);
    }
    return writes;
}
function parseScriptError(json) {
    const parsed = parseBridgeJson(json, "script error");
    if (typeof parsed !== "object" || parsed === null)
        throw new BridgeError("script error is not an object");
    const { name, message, stack } = parsed;
    if (typeof message !== "string" ||
        (name !== undefined && typeof name !== "string") ||
        (stack !== undefined && typeof stack !== "string")) {
        throw new BridgeError("script error is malformed");
    }
    return { kind: "script", name, message, stack };
}
/** Checks global names: identifiers or `namespace.member`, not shadowing a built-in global or each other. */
function checkGlobals(globals) {
    const names = new Set();
    const namespaces = new Set();
    for (const global of globals) {
        const parts = global.name.split(".");
        if (parts.length > 2 || !parts.every((part) => execution_IDENTIFIER.test(part)) || RESERVED_GLOBALS.has(parts[0])) {
            throw new Error(`Invalid global name "${global.name}"`);
        }
        if (names.has(global.name))
            throw new Error(`Global "${global.name}" is already registered`);
        if (parts.length === 2)
            namespaces.add(parts[0]);
        names.add(global.name);
    }
    for (const name of namespaces) {
        if (names.has(name))
            throw new Error(`Global "${name}" conflicts with the namespace "${name}"`);
    }
}
/** One script run in its own VM. */
class Execution {
    promise;
    resolveResult;
    channel;
    /** Replies produced before the launcher returned the channel. */
    unsent = [];
    executors;
    pendingNamespaces;
    control;
    /** Result numbers `deliver()` used. */
    delivered = new Set();
    signal;
    timer;
    output = [];
    calls = [];
    pending = new Map();
    /** Whether the execution has its outcome. */
    finished = false;
    constructor(options) {
        this.promise = new Promise((resolve) => {
            this.resolveResult = resolve;
        });
        this.executors = options.executors;
        this.pendingNamespaces = options.pendingNamespaces;
        this.control = options.control;
        this.signal = options.signal;
        if (Number.isFinite(options.timeoutMs)) {
            this.timer = setTimeout(() => {
                this.finish({ kind: "timeout", message: `Execution timed out after ${options.timeoutMs} ms` });
            }, options.timeoutMs);
        }
        if (options.signal) {
            if (options.signal.aborted) {
                this.onAbort();
            }
            else {
                options.signal.addEventListener("abort", this.onAbort, { once: true });
            }
        }
        if (this.finished)
            return;
        const data = {
            code: options.code,
            tools: options.tools.map((tool) => ({
                name: tool.name,
                jsName: tool.jsName ?? names_toCodemodeIdentifier(tool.name),
                description: tool.description ?? "",
            })),
            globals: options.globals.map((global) => ({ name: global.name, spread: global.spread === true })),
            pendingNamespaces: [...options.pendingNamespaces],
            memoryLimitBytes: options.memoryLimitBytes,
            store: options.store,
            ...(options.deterministic ? { deterministic: options.deterministic } : {}),
        };
        const events = {
            message: (message) => this.receive(message),
            failure: (error) => this.finish(error),
        };
        new Promise((resolve) => resolve(options.launch(data, events))).then((channel) => {
            if (this.finished) {
                void channel.stop().catch(() => undefined);
                return;
            }
            this.channel = channel;
            for (const message of this.unsent.splice(0))
                channel.post(message);
        }, (error) => {
            this.finish({ kind: "sandbox", message: execution_errorMessage(error) });
        });
    }
    /** `CodemodeRun.deliver()`. */
    deliver(seq, now, id, outcome) {
        if (this.finished)
            return;
        if (!Number.isFinite(now))
            throw new Error(`The clock value of result ${seq} is not a finite number`);
        if (!Number.isInteger(seq) || seq < 1 || this.delivered.has(seq)) {
            throw new Error(`Result number ${seq} is not a positive integer used once`);
        }
        const pending = this.pending.get(id);
        if (pending === undefined)
            throw new Error(`Call ${id} is not waiting for a result`);
        if (!outcome.ok && outcome.properties !== undefined) {
            const { properties } = outcome;
            if (typeof properties !== "object" || properties === null || Array.isArray(properties)) {
                throw new Error(`The properties of result ${seq} are not an object`);
            }
        }
        // Serialized before anything is recorded, so a value JSON cannot hold leaves the call waiting for another answer.
        const payload = outcome.ok
            ? outcome.value === undefined
                ? undefined
                : JSON.stringify(outcome.value)
            : outcome.message;
        const properties = !outcome.ok && outcome.properties !== undefined ? JSON.stringify(outcome.properties) : undefined;
        this.delivered.add(seq);
        this.pending.delete(id);
        if (pending.record) {
            pending.record.status = outcome.ok ? "ok" : "error";
            pending.record.durationMs = performance.now() - pending.startedAt;
        }
        this.post({
            type: "result",
            id,
            ok: outcome.ok,
            payload,
            seq,
            now,
            ...(properties === undefined ? {} : { properties }),
        });
    }
    abort(message) {
        this.finish({ kind: "aborted", message });
        return this.promise;
    }
    onAbort = () => {
        const reason = this.signal?.reason;
        this.finish({ kind: "aborted", message: reason instanceof Error ? reason.message : "Execution aborted" });
    };
    post(message) {
        if (this.channel)
            this.channel.post(message);
        else
            this.unsent.push(message);
    }
    /** An exception here would escape into the launcher's transport and leave the execution unsettled. */
    receive(message) {
        try {
            this.handleMessage(message);
        }
        catch (error) {
            this.finish({
                kind: "sandbox",
                message: error instanceof BridgeError
                    ? `Sandbox bridge broken: ${error.message}. The script may have modified built-ins such as a prototype's toJSON.`
                    : `Sandbox host failed: ${execution_errorMessage(error)}`,
            });
        }
    }
    handleMessage(message) {
        if (this.finished)
            return;
        if (!(0,protocol/* isWorkerToHostMessage */.z)(message))
            throw new BridgeError("unknown message from the worker");
        switch (message.type) {
            case "output":
                this.output.push(message.item);
                break;
            case "call":
                if (this.pending.has(message.id))
                    throw new BridgeError(`duplicate call id ${message.id}`);
                if (this.control)
                    this.forwardCall(message, this.control);
                else
                    void this.handleCall(message);
                break;
            case "started":
                this.control?.onStarted?.(message.fingerprint);
                break;
            case "idle":
                this.control?.onIdle?.(message.seq, message.issued);
                break;
            case "done":
                this.handleDone(message);
                break;
            case "crash":
                this.finish({ kind: "sandbox", message: message.message });
                break;
        }
    }
    handleDone(message) {
        // Decode everything before finish(), which must not throw once it starts.
        if (!message.ok) {
            this.finish(parseScriptError(message.error), undefined, undefined, message.during);
            return;
        }
        const value = message.value === undefined ? undefined : parseBridgeJson(message.value, "return value");
        this.finish(undefined, value, parseStoreWrites(message.writes), message.during);
    }
    /** A host-controlled run: record the call and hand it to the caller, which answers with `deliver()`. */
    forwardCall(message, control) {
        const { id, name, target } = message;
        const args = message.args === undefined ? undefined : parseBridgeJson(message.args, "call arguments");
        const record = target === "tool" ? { name, status: "cancelled", durationMs: 0 } : undefined;
        if (record)
            this.calls.push(record);
        this.pending.set(id, { record, startedAt: performance.now(), controller: new AbortController() });
        control.onCall({ id, target, name, args });
    }
    async handleCall(message) {
        const { id, name } = message;
        const isTool = message.target === "tool";
        const record = isTool ? { name, status: "cancelled", durationMs: 0 } : undefined;
        if (record)
            this.calls.push(record);
        const pending = { record, startedAt: performance.now(), controller: new AbortController() };
        this.pending.set(id, pending);
        let status;
        let reply;
        try {
            const tool = (isTool ? this.executors.tools : this.executors.globals).get(name);
            // A tool the script started without, under a pending namespace: the host waits for it.
            const late = isTool && pendingNamespaceOf(name, this.pendingNamespaces) !== undefined
                ? this.executors.pending
                : undefined;
            const args = message.args === undefined ? undefined : JSON.parse(message.args);
            const context = { signal: pending.controller.signal };
            let value;
            if (tool)
                value = await tool.execute(args, context);
            else if (late)
                value = await late(name, args, context);
            else
                throw new Error(`Unknown ${isTool ? "tool" : "global"} "${name}"`);
            reply = { type: "result", id, ok: true, payload: value === undefined ? undefined : JSON.stringify(value) };
            status = "ok";
        }
        catch (error) {
            reply = { type: "result", id, ok: false, payload: execution_errorMessage(error) };
            status = "error";
        }
        // Already cancelled by finish(): the record keeps "cancelled" and the
        // VM is gone or going.
        if (!this.pending.delete(id))
            return;
        if (record) {
            record.status = status;
            record.durationMs = performance.now() - pending.startedAt;
        }
        this.post(reply);
    }
    finish(error, value, writes, during) {
        if (this.finished)
            return;
        this.finished = true;
        clearTimeout(this.timer);
        this.signal?.removeEventListener("abort", this.onAbort);
        const now = performance.now();
        for (const pending of this.pending.values()) {
            if (pending.record)
                pending.record.durationMs = now - pending.startedAt;
            pending.controller.abort();
        }
        this.pending.clear();
        this.unsent = [];
        const ended = during === undefined ? {} : { during: { seq: during.seq, issued: during.issued } };
        const result = error
            ? { ok: false, error, output: this.output, calls: this.calls, ...ended }
            : {
                ok: true,
                value,
                output: this.output,
                calls: this.calls,
                storeWrites: writes ?? { set: {}, delete: [] },
                ...ended,
            };
        if (!this.channel) {
            this.resolveResult(result);
            return;
        }
        this.channel
            .stop()
            .catch(() => undefined)
            .then(() => this.resolveResult(result));
    }
}
/**
 * Tool table, defaults, and in-flight executions; the behavior every sandbox shares. Subclasses
 * only choose where the VM runs by passing a {@link VmLauncher}.
 *
 * The script sees `tools.<name>(args)` for every registered tool, `ALL_TOOLS`, the output helpers
 * `text`, `image`, `exit`, and `console.*`, `store`/`load`, and the configured globals; nothing
 * else (no timers, `fetch`, `process`, `require`, modules). Each `execute()` gets its own VM; the
 * sandbox only holds the tool table and defaults. `close()` aborts in-flight executions.
 */
class CodemodeSandboxBase {
    toolsByName = new Map();
    globalsByName = new Map();
    timeoutMs;
    memoryLimitBytes;
    launch;
    running = new Set();
    closed = false;
    constructor(options, launch) {
        this.timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
        this.memoryLimitBytes = options.memoryLimitBytes;
        this.launch = launch;
        for (const tool of options.tools ?? [])
            this.registerTool(tool);
        checkGlobals(options.globals ?? []);
        for (const global of options.globals ?? [])
            this.globalsByName.set(global.name, global);
    }
    /** Throws if a tool with the same name is already registered. */
    registerTool(tool) {
        if (this.toolsByName.has(tool.name))
            throw new Error(`Tool "${tool.name}" is already registered`);
        this.toolsByName.set(tool.name, tool);
    }
    unregisterTool(name) {
        return this.toolsByName.delete(name);
    }
    get tools() {
        return [...this.toolsByName.values()];
    }
    get globals() {
        return [...this.globalsByName.values()];
    }
    /**
     * `code` is an async function body: `return` and top-level `await` work.
     * Never rejects for script failures; those come back as `{ ok: false }`.
     * The script can use `store(key, value)` and `load(key)` on `options.store`.
     */
    execute(code, options = {}) {
        if (this.closed)
            return Promise.reject(new Error("Sandbox is closed"));
        const tools = new Map(this.toolsByName);
        const execution = new Execution({
            code,
            tools: [...tools.values()],
            globals: [...this.globalsByName.values()],
            pendingNamespaces: options.pendingNamespaces ?? [],
            executors: { tools, globals: this.globalsByName, pending: options.executePending },
            timeoutMs: options.timeoutMs ?? this.timeoutMs,
            signal: options.signal,
            memoryLimitBytes: this.memoryLimitBytes,
            store: serializeStore(options.store),
            launch: this.launch,
        });
        this.running.add(execution);
        return execution.promise.finally(() => this.running.delete(execution));
    }
    /**
     * Run `code` deterministically, with the caller answering its calls: the same script, start time, seed, tools,
     * globals, and store, answered with the same results in the same `seq` order, makes the same calls with the same
     * arguments and produces the same output, on any VM with the same fingerprint. A host can therefore replay it
     * after a restart. The VM runs in UTC, its clock reads `startedAt` and then the `now` of the result being
     * processed, its randomness comes from `seed`, and `WeakRef` and `FinalizationRegistry` do not exist.
     *
     * The sandbox's own tools and globals are not used: the run declares its own, and every call goes to
     * `options.onCall`. Never rejects for script failures; abort through `options.signal` to end the run with an
     * error the script cannot catch.
     */
    start(code, options) {
        if (this.closed)
            throw new Error("Sandbox is closed");
        if (!Number.isFinite(options.startedAt) || options.startedAt < 0) {
            throw new Error("startedAt must be a non-negative number of milliseconds since the epoch");
        }
        if (!Number.isInteger(options.seed) || options.seed < 0 || options.seed > 0xffffffff) {
            throw new Error("seed must be a 32-bit unsigned integer");
        }
        const tools = options.tools ?? [];
        if (new Set(tools.map((tool) => tool.name)).size !== tools.length)
            throw new Error("Tool names must be unique");
        const scriptNames = tools.map((tool) => tool.jsName ?? names_toCodemodeIdentifier(tool.name));
        if (new Set(scriptNames).size !== tools.length)
            throw new Error("Tool script names must be unique");
        const globals = options.globals ?? [];
        checkGlobals(globals);
        const execution = new Execution({
            code,
            tools,
            globals,
            pendingNamespaces: options.pendingNamespaces ?? [],
            executors: { tools: new Map(), globals: new Map() },
            timeoutMs: options.timeoutMs ?? Number.POSITIVE_INFINITY,
            signal: options.signal,
            memoryLimitBytes: this.memoryLimitBytes,
            store: serializeStore(options.store),
            deterministic: { startedAt: options.startedAt, seed: options.seed },
            control: { onStarted: options.onStarted, onCall: options.onCall, onIdle: options.onIdle },
            launch: this.launch,
        });
        this.running.add(execution);
        const result = execution.promise.finally(() => this.running.delete(execution));
        return {
            result,
            deliver: (seq, now, id, outcome) => execution.deliver(seq, now, id, outcome),
            get finished() {
                return execution.finished;
            },
        };
    }
    /** Aborts in-flight executions (they resolve with `kind: "aborted"`) and rejects new ones. */
    async close() {
        this.closed = true;
        await Promise.all([...this.running].map((execution) => execution.abort("Sandbox closed")));
    }
}
//# sourceMappingURL=execution.js.map
// EXTERNAL MODULE: external "node:worker_threads"
var external_node_worker_threads_ = __webpack_require__(75919);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(51455);
// EXTERNAL MODULE: external "node:module"
var external_node_module_ = __webpack_require__(98995);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/wasm.js


const modules = new Map();
/**
 * Read and compile the QuickJS wasm once per path. `path` defaults to the file in the installed
 * `quickjs-wasi` package; pass it when that file lives elsewhere, for example embedded in a Bun
 * compiled executable. A failed load is retried on the next call.
 */
function loadQuickJSWasm(path) {
    const resolved = path ?? (0,external_node_module_.createRequire)(import.meta.url).resolve("quickjs-wasi/quickjs.wasm");
    let module = modules.get(resolved);
    if (!module) {
        const { WebAssembly } = globalThis;
        module = (0,promises_.readFile)(resolved)
            .then((bytes) => WebAssembly.compile(bytes))
            .catch((error) => {
            modules.delete(resolved);
            throw error;
        });
        modules.set(resolved, module);
    }
    return module;
}
//# sourceMappingURL=wasm.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/runtime/host.js



function defaultWorkerUrl() {
    // `.ts` when running from source (tests, tsx), `.js` from the published dist.
    return new URL(import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js", import.meta.url);
}
/**
 * Each execution gets its own worker thread and QuickJS VM. A fresh worker per run keeps
 * termination simple: a runaway script, including one that only spins the microtask queue, is
 * killed with `terminate()` and cannot poison a later run. Before terminating, the host sets a
 * shared interrupt flag that the VM polls, because Bun's `terminate()` cannot stop a thread that
 * is spinning in wasm. Stopping requests termination without waiting for exit: some built-ins do
 * not poll the flag, so on Bun a worker can outlive the script's result.
 */
function workerLauncher(options) {
    return async (data, events) => {
        let module;
        try {
            module = await (options.wasm ?? loadQuickJSWasm());
        }
        catch (error) {
            throw new Error(`Failed to load QuickJS: ${execution_errorMessage(error)}`);
        }
        const interrupt = new SharedArrayBuffer(4);
        const workerData = { ...data, wasm: module, interrupt };
        const releaseWorker = options.acquireWorker?.();
        let worker;
        try {
            worker = new external_node_worker_threads_.Worker(options.workerUrl ?? defaultWorkerUrl(), { workerData });
        }
        catch (error) {
            releaseWorker?.();
            throw new Error(`Failed to start worker: ${execution_errorMessage(error)}`);
        }
        if (releaseWorker)
            worker.once("exit", releaseWorker);
        worker.on("message", (message) => {
            // Node 24/26 --watch leaks dependency reports onto the worker channel (nodejs/node#65044).
            if (typeof message === "object" &&
                message !== null &&
                ("watch:import" in message || "watch:require" in message))
                return;
            events.message(message);
        });
        worker.on("error", (error) => {
            events.failure({
                kind: "sandbox",
                name: error instanceof Error ? error.name : undefined,
                message: execution_errorMessage(error),
            });
        });
        worker.on("exit", (code) => {
            events.failure({ kind: "sandbox", message: `Worker exited with code ${code} before the script settled` });
        });
        const stop = async () => {
            Atomics.store(new Int32Array(interrupt), 0, 1);
            // A non-interruptible built-in can delay Bun's terminate() until it returns (#10748).
            // Do not hold up the result while that worker exits.
            void worker.terminate().catch(() => undefined);
            // terminate() refs the worker internally; unref it after requesting termination.
            worker.unref();
        };
        try {
            options.onWorkerStarted?.(new Promise((resolve) => worker.once("exit", () => resolve())));
        }
        catch (error) {
            void stop();
            throw error;
        }
        return { post: (message) => worker.postMessage(message), stop };
    };
}
/**
 * Runs JavaScript in a QuickJS VM (a separate wasm instance) inside a worker thread. The worker
 * keeps script execution off the host thread: QuickJS runs synchronously, so a spinning script on
 * the host thread would block its event loop. Requires `node:worker_threads` (Node or Bun); see
 * `InlineCodemodeSandbox` and `RemoteCodemodeSandbox` in `@earendil-works/pi-codemode/portable`
 * for other runtimes.
 */
class CodemodeSandbox extends CodemodeSandboxBase {
    constructor(options = {}) {
        super(options, workerLauncher(options));
    }
}
//# sourceMappingURL=host.js.map
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-codemode/dist/runtime/vm.js + 5 modules
var vm = __webpack_require__(93941);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/runtime/inline.js


const inline_DEFAULT_INTERRUPT_BUDGET = 100_000;
/** Allows recursion about 1,000 calls deep and trips well before a 1 MB host stack overflows. */
const INLINE_MAX_STACK_SIZE = 256 * 1024;
function inline_inlineLauncher(wasm, interruptBudget = inline_DEFAULT_INTERRUPT_BUDGET) {
    return async (data, events) => {
        let module;
        try {
            module = await wasm;
        }
        catch (error) {
            throw new Error(`Failed to load QuickJS: ${execution_errorMessage(error)}`);
        }
        let stopped = false;
        let settled = false;
        let polls = 0;
        let exhausted = false;
        const session = await (0,vm/* startVm */.g)({
            data,
            wasm: module,
            maxStackSize: INLINE_MAX_STACK_SIZE,
            interruptBudget,
            shouldInterrupt: () => {
                if (stopped || settled || exhausted)
                    return true;
                if (++polls <= interruptBudget)
                    return false;
                exhausted = true;
                return true;
            },
            post: (message) => {
                const terminal = message.type === "done" || message.type === "crash";
                // Only the first terminal message counts: a crash caused by interrupting a settled VM is noise.
                if (terminal && settled)
                    return;
                if (terminal)
                    settled = true;
                queueMicrotask(() => {
                    if (stopped)
                        return;
                    // The interrupt surfaces as a crash or a failed done; report what caused it instead.
                    if (exhausted && (message.type === "done" || message.type === "crash")) {
                        events.failure({
                            kind: "timeout",
                            message: `Execution exceeded its interrupt budget of ${interruptBudget}`,
                        });
                        return;
                    }
                    events.message(message);
                });
            },
        });
        return {
            post: (message) => {
                if (!stopped)
                    session.deliver(message);
            },
            stop: async () => {
                if (stopped)
                    return;
                stopped = true;
                session.dispose();
            },
        };
    };
}
/**
 * Runs each execution's QuickJS VM on the calling thread. Works in any runtime with WebAssembly
 * and microtasks; needs no worker threads, files, or Node built-ins. A script that computes
 * blocks the caller's thread until it awaits a tool or uses up its interrupt budget, so prefer
 * `CodemodeSandbox` where worker threads exist, and `RemoteCodemodeSandbox` to keep scripts off a
 * thread that must stay responsive (such as a Durable Object that serves a session).
 */
class InlineCodemodeSandbox extends CodemodeSandboxBase {
    constructor(options) {
        super(options, inline_inlineLauncher(options.wasm, options.interruptBudget));
    }
}
//# sourceMappingURL=inline.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/runtime/remote.js



/** Output buffered on the remote before it is flushed without waiting for a call. */
const FLUSH_ITEMS = 1_000;
const FLUSH_CHARS = (/* unused pure expression or super */ null && (1 << 20));
/**
 * Remote side of {@link RemoteCodemodeSandbox}: runs one execution's VM on this thread and
 * forwards everything it reports through `exchange`. Resolves once the VM has stopped and the
 * terminal message has been delivered, or the client asked to stop. Never rejects.
 */
function serveCodemodeRemote(request, exchange, options) {
    const maxBudget = options.maxInterruptBudget ?? DEFAULT_INTERRUPT_BUDGET;
    const budget = Math.min(request.interruptBudget ?? maxBudget, maxBudget);
    const requestedMemory = request.data.memoryLimitBytes;
    const maxMemory = options.maxMemoryLimitBytes;
    const memoryLimitBytes = requestedMemory === undefined
        ? maxMemory
        : maxMemory === undefined
            ? requestedMemory
            : Math.min(requestedMemory, maxMemory);
    const data = { ...request.data, memoryLimitBytes };
    return new Promise((resolve) => {
        let channel;
        let ended = false;
        let buffered = [];
        let bufferedChars = 0;
        /** Replies that arrived before the launcher returned the channel. */
        const unsent = [];
        const takeBuffer = () => {
            const batch = buffered;
            buffered = [];
            bufferedChars = 0;
            return batch;
        };
        const end = (terminal) => {
            if (ended)
                return;
            ended = true;
            const batch = takeBuffer();
            const delivered = terminal ? exchange([...batch, terminal]).catch(() => null) : Promise.resolve();
            void delivered
                .then(() => channel?.stop())
                .catch(() => undefined)
                .then(() => resolve());
        };
        const reply = (message) => {
            if (ended || message === null)
                return;
            if (message.type === "stop") {
                end(undefined);
                return;
            }
            if (channel)
                channel.post(message);
            else
                unsent.push(message);
        };
        const onMessage = (message) => {
            if (ended)
                return;
            const typed = message;
            switch (typed.type) {
                case "output": {
                    buffered.push(typed);
                    bufferedChars += typed.item.type === "text" ? typed.item.text.length : typed.item.data.length;
                    if (buffered.length >= FLUSH_ITEMS || bufferedChars >= FLUSH_CHARS) {
                        exchange(takeBuffer()).then(reply, () => end(undefined));
                    }
                    break;
                }
                case "started":
                    buffered.push(typed);
                    break;
                // Sent at once: a host replaying a script waits for it to see that the script issued no further call.
                case "call":
                case "idle":
                    exchange([...takeBuffer(), typed]).then(reply, () => end(undefined));
                    break;
                default:
                    end(typed);
            }
        };
        const launch = inlineLauncher(options.wasm, budget);
        Promise.resolve(launch(data, {
            message: onMessage,
            failure: (error) => end({ type: "failure", error }),
        })).then((started) => {
            channel = started;
            if (ended) {
                void started.stop().catch(() => undefined);
                return;
            }
            for (const message of unsent.splice(0))
                started.post(message);
        }, (error) => end({ type: "failure", error: { kind: "sandbox", message: errorMessage(error) } }));
    });
}
function remoteLauncher(remote, interruptBudget) {
    return (data, events) => {
        let stopped = false;
        let settled = false;
        const waiting = new Map();
        const exchange = (messages) => new Promise((resolve) => {
            if (stopped || !Array.isArray(messages)) {
                resolve({ type: "stop" });
                return;
            }
            // Register the waiter first: the host may answer a call synchronously, for example when the
            // tool throws before returning a promise.
            const call = messages.find((message) => (0,protocol/* isWorkerToHostMessage */.z)(message) && message.type === "call");
            if (call?.type === "call")
                waiting.set(call.id, resolve);
            else
                resolve(null);
            for (const message of messages) {
                if (typeof message === "object" && message !== null && message.type === "failure") {
                    settled = true;
                    events.failure(message.error);
                    continue;
                }
                // Malformed messages still go to the host, which fails the execution as a broken bridge.
                events.message(message);
                if ((0,protocol/* isWorkerToHostMessage */.z)(message) && (message.type === "done" || message.type === "crash"))
                    settled = true;
            }
        });
        let target;
        try {
            target = remote();
        }
        catch (error) {
            throw new Error(`Failed to reach the remote sandbox: ${execution_errorMessage(error)}`);
        }
        const request = interruptBudget === undefined ? { data } : { data, interruptBudget };
        Promise.resolve()
            .then(() => target.execute(request, exchange))
            .then(() => {
            if (!settled && !stopped) {
                events.failure({ kind: "sandbox", message: "Remote sandbox returned before the script settled" });
            }
        }, (error) => {
            if (!stopped)
                events.failure({ kind: "sandbox", message: `Remote sandbox failed: ${execution_errorMessage(error)}` });
        });
        return {
            post: (message) => {
                const resolve = waiting.get(message.id);
                if (!resolve)
                    return;
                waiting.delete(message.id);
                resolve(message);
            },
            stop: async () => {
                stopped = true;
                for (const resolve of waiting.values())
                    resolve({ type: "stop" });
                waiting.clear();
            },
        };
    };
}
/**
 * Runs each execution's VM on a remote, usually a Cloudflare Durable Object deployed with
 * `CodemodeSandboxDurableObject`, while tools run here. Same API and results as
 * `CodemodeSandbox`, so it can replace it. Differences: a script that computes without calling a
 * tool is limited by the remote's interrupt budget rather than `timeoutMs`, and after a deadline or
 * abort the remote VM keeps computing until it next calls a tool or uses up that budget.
 */
class RemoteCodemodeSandbox extends CodemodeSandboxBase {
    constructor(options) {
        super(options, remoteLauncher(options.remote, options.interruptBudget));
    }
}
//# sourceMappingURL=remote.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/source.js
/**
 * Codemode source format: JavaScript, optionally preceded by one options line.
 *
 * ```js
 * // @options: {"max_output_tokens": 2000, "timeout_ms": 30000}
 * const text = await tools.read({ path: "package.json" });
 * text(JSON.parse(text).name);
 * ```
 */
const CODEMODE_OPTIONS_PREFIX = "// @options:";
const SUPPORTED_FIELDS = (/* unused pure expression or super */ null && (["max_output_tokens", "timeout_ms"]));
const SUPPORTED_FIELDS_TEXT = "`max_output_tokens` and `timeout_ms`";
/** Largest delay `setTimeout` supports, which bounds `timeout_ms`. */
const MAX_TIMEOUT_MS = 2_147_483_647;
/**
 * Lark grammar for providers with grammar-constrained tool input. It only fixes the shape of the
 * options line; the options JSON and the code are checked by {@link parseCodemodeSource}.
 */
const CODEMODE_SOURCE_GRAMMAR = (/* unused pure expression or super */ null && (String.raw `
start: options_source | plain_source
options_source: OPTIONS_LINE NEWLINE SOURCE
plain_source: SOURCE

OPTIONS_LINE: /[ \t]*\/\/ @options:[^\r\n]*/
NEWLINE: /\r?\n/
SOURCE: /[\s\S]+/
`));
class CodemodeSourceError extends Error {
    constructor(message) {
        super(message);
        this.name = "CodemodeSourceError";
    }
}
function isSafeInteger(value) {
    return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}
function parseOptions(directive) {
    if (directive === "") {
        throw new CodemodeSourceError(`@options must be a JSON object with supported fields ${SUPPORTED_FIELDS_TEXT}`);
    }
    let value;
    try {
        value = JSON.parse(directive);
    }
    catch (error) {
        throw new CodemodeSourceError(`@options must be valid JSON with supported fields ${SUPPORTED_FIELDS_TEXT}: ${error instanceof Error ? error.message : String(error)}`);
    }
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
        throw new CodemodeSourceError(`@options must be a JSON object with supported fields ${SUPPORTED_FIELDS_TEXT}`);
    }
    const fields = value;
    for (const key of Object.keys(fields)) {
        if (!SUPPORTED_FIELDS.includes(key)) {
            throw new CodemodeSourceError(`@options only supports ${SUPPORTED_FIELDS_TEXT}; got \`${key}\``);
        }
    }
    const options = {};
    const { max_output_tokens, timeout_ms } = fields;
    if (max_output_tokens !== undefined) {
        if (!isSafeInteger(max_output_tokens)) {
            throw new CodemodeSourceError("@options field `max_output_tokens` must be a non-negative safe integer");
        }
        options.maxOutputTokens = max_output_tokens;
    }
    if (timeout_ms !== undefined) {
        if (!isSafeInteger(timeout_ms) || timeout_ms === 0 || timeout_ms > MAX_TIMEOUT_MS) {
            throw new CodemodeSourceError(`@options field \`timeout_ms\` must be a positive integer up to ${MAX_TIMEOUT_MS}`);
        }
        options.timeoutMs = timeout_ms;
    }
    return options;
}
/**
 * Split an optional first-line `// @options: {...}` from the script. Throws
 * {@link CodemodeSourceError} for empty input, invalid options, and an options line that is not the
 * first line, which would otherwise be ignored without notice.
 */
function parseCodemodeSource(input) {
    if (input.trim() === "") {
        throw new CodemodeSourceError('Expected JavaScript source text (non-empty). Provide JS only, optionally with a first line `// @options: {"max_output_tokens": 1000}`.');
    }
    const lines = input.split("\n");
    const misplaced = lines.findIndex((line, index) => index > 0 && line.trimStart().startsWith(CODEMODE_OPTIONS_PREFIX));
    if (misplaced !== -1) {
        throw new CodemodeSourceError(`The ${CODEMODE_OPTIONS_PREFIX} line must be the first line of the input; found one on line ${misplaced + 1}`);
    }
    const newline = input.indexOf("\n");
    const firstLine = lines[0].replace(/\r$/, "");
    const trimmed = firstLine.trimStart();
    if (!trimmed.startsWith(CODEMODE_OPTIONS_PREFIX))
        return { code: input, options: {} };
    const code = newline === -1 ? "" : input.slice(newline);
    if (code.trim() === "") {
        throw new CodemodeSourceError("The @options line must be followed by JavaScript source on subsequent lines");
    }
    return { code, options: parseOptions(trimmed.slice(CODEMODE_OPTIONS_PREFIX.length).trim()) };
}
//# sourceMappingURL=source.js.map
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-codemode/dist/index.js









//# sourceMappingURL=index.js.map

/***/ })

};
