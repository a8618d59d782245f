export const id = 1075;
export const ids = [1075];
export const modules = {

/***/ 71075:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony import */ var node_worker_threads__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(75919);
/* harmony import */ var _protocol_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(89237);
/* harmony import */ var _vm_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(93941);
/**
 * Worker thread entry. One worker runs one script inside a fresh QuickJS VM
 * (a separate wasm instance), relays tool calls and output to the host, and
 * reports the result. The host terminates the worker when the script settles,
 * times out, or is aborted; the worker exists so that a spinning script never
 * blocks the host thread.
 *
 * Importing this module starts the worker. Hosts that bundle their code (for
 * example a Bun compiled executable) add a file that imports
 * `@earendil-works/pi-codemode/worker` as a separate entrypoint and pass its URL
 * or embedded-module string specifier as `workerUrl`.
 */



function post(message) {
    node_worker_threads__WEBPACK_IMPORTED_MODULE_0__.parentPort?.postMessage(message);
}
async function main(data) {
    const interrupt = new Int32Array(data.interrupt);
    // The VM lives until the host terminates the worker, so the session is never disposed.
    const session = await (0,_vm_js__WEBPACK_IMPORTED_MODULE_1__/* .startVm */ .g)({
        data,
        wasm: data.wasm,
        post,
        shouldInterrupt: () => Atomics.load(interrupt, 0) !== 0,
    });
    node_worker_threads__WEBPACK_IMPORTED_MODULE_0__.parentPort?.on("message", (message) => {
        if ((0,_protocol_js__WEBPACK_IMPORTED_MODULE_2__/* .isHostToWorkerMessage */ .j)(message))
            session.deliver(message);
    });
}
if (node_worker_threads__WEBPACK_IMPORTED_MODULE_0__.parentPort) {
    main(node_worker_threads__WEBPACK_IMPORTED_MODULE_0__.workerData).catch((error) => {
        post({ type: "crash", message: error instanceof Error ? `${error.name}: ${error.message}` : String(error) });
    });
}
//# sourceMappingURL=worker.js.map

/***/ })

};
