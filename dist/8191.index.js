export const id = 8191;
export const ids = [8191];
export const modules = {

/***/ 63707:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   n: () => (/* binding */ ActionLog)
/* harmony export */ });
/* harmony import */ var _actions_core__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(90143);
/* harmony import */ var _report_markdown_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5156);
/* harmony import */ var _report_printable_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(33830);
/* harmony import */ var _report_terminal_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(21469);
/* harmony import */ var _vault_vault_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(53010);





/** The only way out for the action's text: the log, annotations and the job summary. */
class ActionLog {
    vault = new _vault_vault_js__WEBPACK_IMPORTED_MODULE_4__/* .CredentialVault */ .qE();
    #isInGroup = false;
    section(title) {
        this.#endGroup();
        _actions_core__WEBPACK_IMPORTED_MODULE_0__.startGroup((0,_report_printable_js__WEBPACK_IMPORTED_MODULE_2__/* .printable */ .g)(this.vault.scrub(title)));
        this.#isInGroup = true;
    }
    line(text) {
        _actions_core__WEBPACK_IMPORTED_MODULE_0__.info((0,_report_printable_js__WEBPACK_IMPORTED_MODULE_2__/* .loggable */ .o)(this.vault.scrub(text)));
    }
    async report(blocks) {
        const clean = this.vault.scrubData(blocks);
        this.#endGroup();
        _actions_core__WEBPACK_IMPORTED_MODULE_0__.info((0,_report_terminal_js__WEBPACK_IMPORTED_MODULE_3__/* .toTerminal */ .y)(clean));
        if (process.env.GITHUB_STEP_SUMMARY)
            await _actions_core__WEBPACK_IMPORTED_MODULE_0__.summary.addRaw((0,_report_markdown_js__WEBPACK_IMPORTED_MODULE_1__/* .toMarkdown */ .l)(clean)).write();
    }
    annotate(diagnostics) {
        this.#endGroup();
        for (const { severity, code, message, file, line, column } of this.vault.scrubData(diagnostics)) {
            const place = {
                file: file ?? undefined,
                startLine: line ?? undefined,
                startColumn: column ?? undefined,
            };
            _actions_core__WEBPACK_IMPORTED_MODULE_0__[severity]((0,_report_printable_js__WEBPACK_IMPORTED_MODULE_2__/* .loggable */ .o)(message), { title: code, ...place });
        }
    }
    #endGroup() {
        if (this.#isInGroup)
            _actions_core__WEBPACK_IMPORTED_MODULE_0__.endGroup();
        this.#isInGroup = false;
    }
}


/***/ }),

/***/ 78191:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   SCRATCH_STATE: () => (/* binding */ SCRATCH_STATE),
/* harmony export */   post: () => (/* binding */ post)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(73024);
/* harmony import */ var _actions_core__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(90143);
/* harmony import */ var _job_clean_up_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4325);
/* harmony import */ var _log_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(63707);




const SCRATCH_STATE = "scratch";
/** Removes the containers and files that a killed main step left. */
async function post() {
    const scratch = (0,_actions_core__WEBPACK_IMPORTED_MODULE_1__.getState)(SCRATCH_STATE);
    if ((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)(scratch))
        new _log_js__WEBPACK_IMPORTED_MODULE_3__/* .ActionLog */ .n().annotate(await (0,_job_clean_up_js__WEBPACK_IMPORTED_MODULE_2__/* .cleanUp */ .n)(scratch));
    return 0;
}


/***/ }),

/***/ 29925:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $e: () => (/* binding */ warning),
/* harmony export */   P_: () => (/* binding */ Refusal),
/* harmony export */   T4: () => (/* binding */ diagnosticOf),
/* harmony export */   bD: () => (/* binding */ messageOf),
/* harmony export */   bJ: () => (/* binding */ isError),
/* harmony export */   z3: () => (/* binding */ error)
/* harmony export */ });
const NOWHERE = { path: null, file: null, line: null, column: null };
function error(code, message, place = {}) {
    return { severity: "error", code, message, ...NOWHERE, ...place };
}
function warning(code, message, place = {}) {
    return { ...error(code, message, place), severity: "warning" };
}
function isError(diagnostic) {
    return diagnostic.severity === "error";
}
/** A stop that we can explain to the user. Anything else that is thrown is a fault of ours. */
class Refusal extends Error {
    diagnostic;
    constructor(code, message, place = {}) {
        super(message);
        this.diagnostic = error(code, message, place);
    }
}
function messageOf(thrown) {
    return thrown instanceof Error ? thrown.message : String(thrown);
}
function diagnosticOf(thrown) {
    return thrown instanceof Refusal
        ? thrown.diagnostic
        : error("INTERNAL_ERROR", `${messageOf(thrown)}\nThis is unexpected. Please report it, with the log.`);
}


/***/ }),

/***/ 4325:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   n: () => (/* binding */ cleanUp)
/* harmony export */ });
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(29925);
/* harmony import */ var _sandbox_scratch_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(28672);


/** Removes a run's containers and files. A failure here must not hide how the run ended, so it is only a warning. */
async function cleanUp(scratch) {
    try {
        await (0,_sandbox_scratch_js__WEBPACK_IMPORTED_MODULE_1__/* .removeScratch */ .ZU)(scratch);
        return [];
    }
    catch (cause) {
        return [
            (0,_core_diagnostic_js__WEBPACK_IMPORTED_MODULE_0__/* .warning */ .$e)("CLEANUP_FAILED", `Could not remove ${scratch} (${(0,_core_diagnostic_js__WEBPACK_IMPORTED_MODULE_0__/* .messageOf */ .bD)(cause)}). Remove it by hand, as root.`),
        ];
    }
}


/***/ }),

/***/ 41308:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   C: () => (/* binding */ prose),
/* harmony export */   e: () => (/* binding */ inlinesOf)
/* harmony export */ });
function inlinesOf(line) {
    return Array.isArray(line) ? line : [line];
}
/** Our messages put names in backticks. A stranger's backticks can gain nothing but a code span. */
function prose(text) {
    return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 0 ? part : { code: part }));
}


/***/ }),

/***/ 5156:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   l: () => (/* binding */ toMarkdown)
/* harmony export */ });
/* harmony import */ var _document_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(41308);
/* harmony import */ var _printable_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(33830);


/** GitHub's limit for a comment or a pull request's body is 65,536 characters. */
const MAX_CHARACTERS = 65_000;
const WORD_JOINER = "\u2060";
function toMarkdown(blocks) {
    let room = MAX_CHARACTERS;
    const parts = blocks.map(block).map((part) => {
        const kept = part.length < room ? part : "_A part that was too long for GitHub is left out._";
        room -= kept.length + 2;
        return room >= 0 ? kept : "";
    });
    return `${parts.filter(Boolean).join("\n\n")}\n`;
}
function block(part) {
    switch (part.kind) {
        case "title":
            return `## ${line(part.text)}`;
        case "heading":
            return `### ${line(part.text)}`;
        case "paragraph":
            return line(part.line);
        case "quote":
            return `> ${(0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)(part.text).trim().split(/\n+/).map(line).join("<br>")}`;
        case "list":
            return part.items.map((item) => `- ${line(item)}`).join("\n");
        case "table": {
            const row = (cells) => `| ${cells.map(cell).join(" | ")} |`;
            return [row(part.header), `|${" --- |".repeat(part.header.length)}`, ...part.rows.map(row)].join("\n");
        }
        case "output": {
            const text = (0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)(part.text).trimEnd();
            const fence = backticksBeyond(text, 3);
            return `${fence}text\n${text}\n${fence}`;
        }
        case "fold":
            return [
                `<details><summary>${html(part.label)}</summary>`,
                ...part.blocks.map(block),
                "</details>",
            ].join("\n\n");
    }
}
function line(content) {
    const text = (0,_document_js__WEBPACK_IMPORTED_MODULE_1__/* .inlinesOf */ .e)(content).map(inline).join("").trim();
    // At the start of a line these would begin a list.
    return text.replace(/^(\d+(?=[.)](\s|$))|(?=[-+=]))/, "$1\\");
}
/** A table is cut into cells before anything else is read, so a pipe needs its backslash even in a code span. */
function cell(content) {
    return line(content).replaceAll("|", "\\|");
}
function inline(part) {
    if (typeof part === "string")
        return literal(part);
    if ("strong" in part)
        return `**${literal(part.strong)}**`;
    if ("link" in part)
        return `[${literal(part.label)}](<${part.link.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
    const code = (0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)(part.code).replaceAll("\n", "␊").replaceAll("\\|", `\\${WORD_JOINER}|`);
    const fence = backticksBeyond(code, 1);
    // A padded span cannot run into a neighbour's backticks, nor lose its own.
    return /^[` ]|[` ]$|^$/.test(code) ? ` ${fence} ${code} ${fence} ` : `${fence}${code}${fence}`;
}
function literal(text) {
    return unlinked((0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)(text).replace(/\s+/g, " ")).replace(/[\\`*_[\]<>&~#$!]/g, "\\$&");
}
function html(text) {
    return unlinked((0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)(text).replace(/\s+/g, " ")).replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}
/** Escaping does not stop GitHub from making mentions, links and references, which can close an issue. */
function unlinked(text) {
    return text.replace(/@(?=\w)|#(?=\d)|GH-(?=\d)|:(?=\/\/)|www(?=\.)/gi, `$&${WORD_JOINER}`);
}
function backticksBeyond(text, least) {
    return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}


/***/ }),

/***/ 33830:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   g: () => (/* binding */ printable),
/* harmony export */   o: () => (/* binding */ loggable)
/* harmony export */ });
/* harmony import */ var node_util__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(57975);

/** Drops terminal escapes, and marks the characters that would move the cursor or reorder the text. */
function printable(text) {
    return (0,node_util__WEBPACK_IMPORTED_MODULE_0__.stripVTControlCharacters)(text)
        .replace(/\r+\n?/g, "\n")
        .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu, "\ufffd");
}
/** Also disarms what the Actions runner would obey as a command, since the CLI may run there too. */
function loggable(text) {
    return printable(text)
        .replace(/^([^\S\n]*):(?=:)/gm, "$1\\:")
        .replaceAll("##[", "##\\[");
}


/***/ }),

/***/ 21469:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   y: () => (/* binding */ toTerminal)
/* harmony export */ });
/* harmony import */ var _document_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(41308);
/* harmony import */ var _printable_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(33830);


function toTerminal(blocks) {
    return (0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .loggable */ .o)(`${blocks.map(block).join("\n")}\n`);
}
function block(part) {
    switch (part.kind) {
        case "title":
            return `${part.text}\n${"=".repeat(part.text.length + 1)}`;
        case "heading":
            return `\n${part.text}`;
        case "paragraph":
            return line(part.line);
        case "quote":
        case "output":
            return (0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)(part.text).trimEnd().replace(/^/gm, "  | ");
        case "list":
            return part.items.map((item) => `  - ${line(item)}`).join("\n");
        case "table": {
            const rows = [part.header, ...part.rows]
                .map((cells) => cells.map(line))
                .filter((cells) => cells.some(Boolean));
            const widths = part.header.map((_, column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)));
            const padded = rows.map((cells) => cells.map((text, column) => text.padEnd(widths[column] ?? 0)));
            return padded.map((cells) => `  ${cells.join("  ").trimEnd()}`).join("\n");
        }
        case "fold":
            return [`\n${part.label}`, ...part.blocks.map(block)].join("\n");
    }
}
function line(content) {
    return (0,_printable_js__WEBPACK_IMPORTED_MODULE_0__/* .printable */ .g)((0,_document_js__WEBPACK_IMPORTED_MODULE_1__/* .inlinesOf */ .e)(content).map(inline).join("")).replaceAll("\n", " ");
}
function inline(part) {
    if (typeof part === "string")
        return part;
    if ("link" in part)
        return `${part.label} (${part.link})`;
    return "code" in part ? part.code : part.strong;
}


/***/ }),

/***/ 28672:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ew: () => (/* binding */ enlist),
/* harmony export */   Hj: () => (/* binding */ createScratch),
/* harmony export */   ZU: () => (/* binding */ removeScratch),
/* harmony export */   em: () => (/* binding */ SCRATCH_LABEL)
/* harmony export */ });
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(51455);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(76760);
/* harmony import */ var _subprocess_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(67631);



// A run's scratch directory holds its checkout and layers, and names its containers and their engines.
// So its path is all that it takes to clean up, even after the run was killed.
const SCRATCH_LABEL = "dev.loopwright.scratch";
const ENGINES_FILE = "engines";
async function createScratch(parent) {
    await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_0__.mkdir)(parent, { recursive: true });
    return (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_0__.realpath)(await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_0__.mkdtemp)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(parent, "loopwright-")));
}
/** Notes that the engine at `socket` is about to get containers, and gives the labels that they must bear. */
async function enlist(scratch, socket) {
    await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_0__.appendFile)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(scratch, ENGINES_FILE), `${socket}\n`);
    return { [SCRATCH_LABEL]: scratch };
}
async function removeScratch(scratch) {
    const remove = async () => {
        await (0,_subprocess_js__WEBPACK_IMPORTED_MODULE_2__/* .subprocess */ .C)("rm", ["-rf", "--", scratch]);
    };
    const enlisted = await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_0__.readFile)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(scratch, ENGINES_FILE), "utf8").catch(() => "");
    const [first, ...others] = new Set(enlisted.split("\n").filter(Boolean));
    if (first === undefined)
        return remove();
    const { removeContainers, emptyAsRoot } = await Promise.all(/* import() */[__webpack_require__.e(9040), __webpack_require__.e(6118), __webpack_require__.e(7438)]).then(__webpack_require__.bind(__webpack_require__, 57438));
    await Promise.all([first, ...others].map((socket) => removeContainers(socket, scratch)));
    await remove().catch(() => emptyAsRoot(first, scratch).then(remove));
}


/***/ }),

/***/ 67631:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   C: () => (/* binding */ subprocess),
/* harmony export */   U: () => (/* binding */ SubprocessError)
/* harmony export */ });
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(31421);
/* harmony import */ var node_events__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(78474);
/* harmony import */ var node_stream_consumers__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(38321);
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(29925);
var __addDisposableResource = (undefined && undefined.__addDisposableResource) || function (env, value, async) {
    if (value !== null && value !== void 0) {
        if (typeof value !== "object" && typeof value !== "function") throw new TypeError("Object expected.");
        var dispose, inner;
        if (async) {
            if (!Symbol.asyncDispose) throw new TypeError("Symbol.asyncDispose is not defined.");
            dispose = value[Symbol.asyncDispose];
        }
        if (dispose === void 0) {
            if (!Symbol.dispose) throw new TypeError("Symbol.dispose is not defined.");
            dispose = value[Symbol.dispose];
            if (async) inner = dispose;
        }
        if (typeof dispose !== "function") throw new TypeError("Object not disposable.");
        if (inner) dispose = function() { try { inner.call(this); } catch (e) { return Promise.reject(e); } };
        env.stack.push({ value: value, dispose: dispose, async: async });
    }
    else if (async) {
        env.stack.push({ async: true });
    }
    return value;
};
var __disposeResources = (undefined && undefined.__disposeResources) || (function (SuppressedError) {
    return function (env) {
        function fail(e) {
            env.error = env.hasError ? new SuppressedError(e, env.error, "An error was suppressed during disposal.") : e;
            env.hasError = true;
        }
        var r, s = 0;
        function next() {
            while (r = env.stack.pop()) {
                try {
                    if (!r.async && s === 1) return s = 0, env.stack.push(r), Promise.resolve().then(next);
                    if (r.dispose) {
                        var result = r.dispose.call(r.value);
                        if (r.async) return s |= 2, Promise.resolve(result).then(next, function(e) { fail(e); return next(); });
                    }
                    else s |= 1;
                }
                catch (e) {
                    fail(e);
                }
            }
            if (s === 1) return env.hasError ? Promise.reject(env.error) : Promise.resolve();
            if (env.hasError) throw env.error;
        }
        return next();
    };
})(typeof SuppressedError === "function" ? SuppressedError : function (error, suppressed, message) {
    var e = new Error(message);
    return e.name = "SuppressedError", e.error = error, e.suppressed = suppressed, e;
});




class SubprocessError extends Error {
}
/** Runs one of the host's own tools. It never gets a working directory that a container could write. */
async function subprocess(program, args, { input, env = { PATH: process.env.PATH }, signal, answers = [] } = {}) {
    const env_1 = { stack: [], error: void 0, hasError: false };
    try {
        signal?.throwIfAborted();
        // In a group of its own, so that an abort also ends the helpers that git starts.
        const child = (0,node_child_process__WEBPACK_IMPORTED_MODULE_0__.spawn)(program, args, { cwd: "/", env, detached: signal !== undefined });
        const listening = __addDisposableResource(env_1, new DisposableStack(), false);
        if (signal)
            listening.use((0,node_events__WEBPACK_IMPORTED_MODULE_1__.addAbortListener)(signal, () => child.pid && child.exitCode === null && process.kill(-child.pid, "SIGKILL")));
        // A program that fails early closes its input, and its exit code tells the story.
        child.stdin.on("error", () => undefined).end(input);
        const closed = (0,node_events__WEBPACK_IMPORTED_MODULE_1__.once)(child, "close");
        const [stdout, stderr, [exitCode]] = await Promise.all([
            (0,node_stream_consumers__WEBPACK_IMPORTED_MODULE_2__.buffer)(child.stdout),
            (0,node_stream_consumers__WEBPACK_IMPORTED_MODULE_2__.buffer)(child.stderr),
            closed,
        ]).catch((cause) => {
            throw new _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_3__/* .Refusal */ .P_("CAPABILITY_UNSUPPORTED", `Could not run ${program} (${(0,_core_diagnostic_js__WEBPACK_IMPORTED_MODULE_3__/* .messageOf */ .bD)(cause)}). Install it.`);
        });
        signal?.throwIfAborted();
        if (exitCode !== 0 && !answers.includes(exitCode)) {
            throw new SubprocessError(`${program}: ${stderr.toString().trim()}`);
        }
        return { exitCode, stdout };
    }
    catch (e_1) {
        env_1.error = e_1;
        env_1.hasError = true;
    }
    finally {
        __disposeResources(env_1);
    }
}


/***/ }),

/***/ 53010:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  qE: () => (/* binding */ CredentialVault),
  vb: () => (/* binding */ MIN_SECRET_LENGTH),
  dt: () => (/* binding */ setupRef)
});

// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
// EXTERNAL MODULE: ./.cache/emitted/src/core/diagnostic.js
var diagnostic = __webpack_require__(29925);
;// CONCATENATED MODULE: ./.cache/emitted/src/vault/encodings.js
/** The ways in which a secret is likely to be spelled once a program has passed it on. */
function spellingsOf(secret) {
    const bytes = Buffer.from(secret);
    const json = JSON.stringify(secret).slice(1, -1);
    const url = encodeURIComponent(secret.toWellFormed());
    const spellings = [
        secret,
        // Binary data is searched as Latin-1.
        bytes.toString("latin1"),
        json,
        json.replaceAll("/", "\\/"),
        JSON.stringify(json).slice(1, -1),
        url,
        url.replace(/%../g, (escape) => escape.toLowerCase()),
        new URLSearchParams({ s: secret }).toString().slice("s=".length),
        bytes.toString("hex"),
        bytes.toString("hex").toUpperCase(),
        ...[0, 1, 2].flatMap((offset) => [
            base64Core(bytes, offset, "base64"),
            base64Core(bytes, offset, "base64url"),
        ]),
    ];
    return [...new Set(spellings)];
}
/** The characters that encode `bytes` alone, when `offset` bytes of something else stand before them. */
function base64Core(bytes, offset, alphabet) {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString(alphabet);
    return encoded.slice(Math.ceil((offset * 8) / 6), Math.floor(((offset + bytes.length) * 8) / 6));
}
/** A pattern for `spelling` that survives line wrapping, which `base64` and `xxd` do unasked. */
function wrappable(spelling) {
    if (spelling.length > 512)
        return RegExp.escape(spelling);
    return Array.from(spelling, (character) => RegExp.escape(character)).join("(?:\\r?\\n)?");
}
function unwrapped(text) {
    return text.replace(/[\r\n]/g, "");
}

;// CONCATENATED MODULE: ./.cache/emitted/src/vault/vault.js



/** A shorter value turns up in ordinary text, so it cannot be told apart and kept out. */
const MIN_SECRET_LENGTH = 8;
/** Where the vault keeps a variable that is granted to setup. */
function setupRef(name) {
    return `setup:${name}`;
}
const REDACTED = "[redacted]";
/** Holds credentials in memory, hands each only to its consumer, and keeps all of them out of text. */
class CredentialVault {
    #bindings = new Map();
    #spellings = new Set();
    #patterns = null;
    /** Keeps `secret` out of all text from now on. */
    guard(secret) {
        if (secret.length < MIN_SECRET_LENGTH || this.#spellings.has(secret))
            return;
        for (const spelling of spellingsOf(secret))
            this.#spellings.add(spelling);
        const longestFirst = [...this.#spellings].sort((a, b) => b.length - a.length);
        this.#patterns = {
            unbroken: new RegExp(longestFirst.map((each) => RegExp.escape(unwrapped(each))).join("|")),
            wrapped: new RegExp(longestFirst.map(wrappable).join("|"), "g"),
        };
    }
    bind(ref, consumer, secret) {
        this.guard(secret);
        this.#bindings.set(ref, { consumer, secret });
    }
    reveal(ref, consumer) {
        const binding = this.#bindings.get(ref);
        if (binding?.consumer !== consumer) {
            throw new diagnostic/* Refusal */.P_("CONFIG_CREDENTIAL_INVALID", `The vault has no credential "${ref}" for the ${consumer}.`);
        }
        return binding.secret;
    }
    /** Scrub before you truncate: half a secret is no longer recognised. */
    scrub(text) {
        const scrubbed = this.#redact(text);
        // `grep --color` breaks a secret up with escapes, and whatever shows the text joins it again.
        const plain = (0,external_node_util_.stripVTControlCharacters)(scrubbed);
        const rescrubbed = plain === scrubbed ? plain : this.#redact(plain);
        return rescrubbed === plain ? scrubbed : rescrubbed;
    }
    #redact(text) {
        // The second pattern is slow to compile and to run, and is hardly ever needed.
        return this.#patterns?.unbroken.test(unwrapped(text))
            ? text.replace(this.#patterns.wrapped, REDACTED)
            : text;
    }
    /** Scrubs every string in plain data. */
    scrubData(data) {
        const json = JSON.stringify(data, (_, value) => typeof value === "string" ? this.scrub(value) : value);
        return JSON.parse(json);
    }
    /** Scrubs text that comes in pieces, holding back the end of each in case a secret goes on in the next. */
    async *scrubStream(pieces) {
        const heldBack = 2 * Math.max(0, ...[...this.#spellings].map(({ length }) => length));
        let pending = "";
        for await (const piece of pieces) {
            pending = this.scrub(pending + piece);
            const safe = Math.max(0, pending.length - heldBack);
            const end = /[\ud800-\udbff]/.test(pending.charAt(safe - 1)) ? safe - 1 : safe;
            yield pending.slice(0, end);
            pending = pending.slice(end);
        }
        yield pending;
    }
    isClean(data) {
        const text = data.toString("latin1");
        return this.scrub(text) === text;
    }
    /** The last guard before something is stored or sent. `what` names it for the user. */
    assertClean(data, what) {
        if (!this.isClean(data)) {
            throw new diagnostic/* Refusal */.P_("SECRET_EXPOSED", `A credential was found in ${this.scrub(what)}, which was therefore neither stored nor sent. ` +
                "Find out how it got there, and rotate it.");
        }
    }
}


/***/ })

};
