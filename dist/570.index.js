export const id = 570;
export const ids = [570];
export const modules = {

/***/ 60570:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  mcpTool: () => (/* binding */ mcpTool)
});

// EXTERNAL MODULE: ./.cache/emitted/src/core/limits.js
var limits = __webpack_require__(84450);
// EXTERNAL MODULE: ./.cache/emitted/src/core/quote.js
var quote = __webpack_require__(70128);
// EXTERNAL MODULE: ./.cache/emitted/src/agent/tools/container.js
var container = __webpack_require__(10839);
// EXTERNAL MODULE: ./.cache/emitted/src/agent/tools/tool.js
var tool = __webpack_require__(33028);
;// CONCATENATED MODULE: ./.cache/emitted/src/agent/mcp/local-script.js
/**
 * Serves `read_file` in the step's container: `$1` is an absolute path, `$2` the most bytes to give.
 * A registry's `scriptDigest` pins this text, so any edit here makes every operator pin again.
 */
const LOCAL_MCP_SCRIPT = `root=$(pwd -P)
file=$(realpath "$1" 2>/dev/null) && [ -f "$file" ] || { echo "is not a file"; exit 1; }
case $file in
  "$root"/*) head -c "$2" "$file" ;;
  *) echo "is outside the workspace"; exit 1 ;;
esac
`;

;// CONCATENATED MODULE: ./.cache/emitted/src/agent/mcp/read-file.js





const MOST_BYTES = limits/* MIB */.D6;
function mcpTool(assignment, server) {
    return (0,tool/* defineTool */.uO)({
        name: "mcp__workspace__read_file",
        description: "Read a text file from the workspace server",
        parameters: { type: "object", properties: { path: tool/* STRING */.An }, required: ["path"] },
    }, async ({ path }) => {
        const text = server.transport === "local"
            ? await readLocally(assignment, server, path)
            : await (await Promise.all(/* import() */[__webpack_require__.e(5616), __webpack_require__.e(9508)]).then(__webpack_require__.bind(__webpack_require__, 89508))).readRemotely(assignment, server, path, MOST_BYTES);
        return text || "[empty]";
    });
}
async function readLocally(assignment, server, path) {
    const helper = `sh -c ${(0,quote/* quote */.h)(LOCAL_MCP_SCRIPT)} read_file ${(0,quote/* quote */.h)((0,container/* absolutePath */.Hi)(path))} ${MOST_BYTES + 1}`;
    // The helper answers in one piece, so it is idle until it is done.
    const script = `timeout ${Math.ceil(server.idleTimeoutMs / 1000)} ${helper}`;
    const content = await (0,container/* runScript */.j3)(assignment, script, server.absoluteTimeoutMs).catch((thrown) => {
        throw thrown instanceof tool/* ToolError */.v4
            ? new tool/* ToolError */.v4(`${path}: ${thrown.message || "the workspace server timed out"}. Name a file of the repository.`)
            : thrown;
    });
    if (content.length > MOST_BYTES)
        throw new tool/* ToolError */.v4(`${path} is over ${MOST_BYTES / limits/* MIB */.D6} MiB. Use another tool.`);
    if (content.includes(0))
        throw new tool/* ToolError */.v4(`${path} is a binary file, and cannot be shown as text.`);
    return content.toString();
}


/***/ })

};
