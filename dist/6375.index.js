export const id = 6375;
export const ids = [6375];
export const modules = {

/***/ 96375:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  codemodeTool: () => (/* binding */ codemodeTool)
});

// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-codemode/dist/index.js + 8 modules
var dist = __webpack_require__(58596);
// EXTERNAL MODULE: ./.cache/emitted/src/core/limits.js
var limits = __webpack_require__(84450);
// EXTERNAL MODULE: ./.cache/emitted/src/agent/tools/tool.js
var tools_tool = __webpack_require__(33028);
;// CONCATENATED MODULE: ./.cache/emitted/src/agent/codemode/assets.js

    
    const beside = (name) => new URL(name, import.meta.url);
    const locateAssets = () => ({ workerUrl: beside("codemode.js"), wasm: (0,dist/* loadQuickJSWasm */.Vr)(beside("quickjs.wasm")) });
;// CONCATENATED MODULE: ./.cache/emitted/src/agent/codemode/codemode.js




const SCRIPT_LIMITS = { timeoutMs: 120_000, memoryLimitBytes: 64 * limits/* MIB */.D6 };
/** Only what the script prints reaches the model, so its own calls may return far more. */
const NESTED_RESULT_BYTES = limits/* MIB */.D6;
function codemodeTool(tools, signal) {
    return (0,tools_tool/* defineTool */.uO)({
        name: "codemode",
        description: "Run JavaScript that calls your other tools as `await tools.<name>(args)`; each gives a string or throws. " +
            "You see only what it passes to text() or returns. It has no other access, and " +
            `${SCRIPT_LIMITS.timeoutMs / 1000} seconds`,
        parameters: { type: "object", properties: { code: tools_tool/* STRING */.An }, required: ["code"] },
    }, async ({ code }) => {
        const result = await runCode(code, tools, signal);
        const printed = result.output.map((item) => item.type === "text" ? item.text : "[Images cannot be shown.]");
        if (!result.ok) {
            const failure = `[The script failed: ${result.error.message}. Calls that it finished stay in effect.]`;
            throw new tools_tool/* ToolError */.v4([...printed, failure].join("\n"));
        }
        const { value } = result;
        if (value !== undefined)
            printed.push(typeof value === "string" ? value : JSON.stringify(value));
        return printed.join("\n") || "[no output]";
    });
}
async function runCode(code, tools, stepSignal) {
    const halt = new AbortController();
    const signal = AbortSignal.any([stepSignal, halt.signal]);
    // Calls take turns, or two edits of one file would each write over the other.
    let queue = Promise.resolve();
    const nested = tools.map((tool) => ({
        name: tool.name,
        description: tool.description,
        execute(args, call) {
            const result = queue.then(() => (call.signal.aborted ? "" : tool.run(args, NESTED_RESULT_BYTES)));
            // A script can catch a tool's error, but not what ends the step.
            queue = result.catch((thrown) => thrown instanceof tools_tool/* ToolError */.v4 || halt.abort(thrown));
            return result;
        },
    }));
    const sandbox = new dist/* CodemodeSandbox */.GL({ ...locateAssets(), ...SCRIPT_LIMITS, tools: nested });
    const result = await sandbox.execute(code, { signal }).finally(() => sandbox.close());
    await queue;
    signal.throwIfAborted();
    return result;
}


/***/ })

};
