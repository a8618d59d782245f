export const id = 9947;
export const ids = [9947,7426];
export const modules = {

/***/ 37426:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   connect: () => (/* binding */ connect),
/* harmony export */   defaultSocket: () => (/* binding */ defaultSocket),
/* harmony export */   orNullOn: () => (/* binding */ orNullOn),
/* harmony export */   unusable: () => (/* binding */ unusable)
/* harmony export */ });
/* harmony import */ var dockerode__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(39040);
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(29925);


const ANSWER_TIMEOUT_MS = 15_000;
/** The socket of the engine to use where no registry names one. */
function defaultSocket(env) {
    const host = env.DOCKER_HOST || "unix:///var/run/docker.sock";
    if (!host.startsWith("unix://")) {
        throw unusable("DOCKER_HOST must be a unix:// socket, because containers mount this machine's files.");
    }
    return host.slice("unix://".length);
}
async function connect(socket) {
    // Whatever is left out here, dockerode takes from DOCKER_HOST.
    const docker = new dockerode__WEBPACK_IMPORTED_MODULE_0__({ socketPath: socket, host: undefined, protocol: "http" });
    // dockerode's types leave out the options that `version` takes.
    const version = docker.version.bind(docker);
    const about = await version({ abortSignal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) }).catch((cause) => {
        const remedy = cause.code === "EACCES"
            ? "Add this user to the group that owns the socket."
            : "Start Docker Engine for Linux, or name its socket in the registry's `dockerSocket`. On GitHub, use an ubuntu runner.";
        throw unusable(`No Docker engine answers at ${socket} (${(0,_core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__/* .messageOf */ .bD)(cause)}). ${remedy}`);
    });
    if (about.Os !== "linux")
        throw unusable(`What answers at ${socket} is not a Linux Docker engine. Use one.`);
    return { docker, socket, version: about.Version, platform: `${about.Os}/${about.Arch}` };
}
function unusable(message) {
    return new _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__/* .Refusal */ .P_("SANDBOX_UNAVAILABLE", message);
}
/** For `catch`: turns the engine's answer with one of these statuses into null. */
function orNullOn(...statuses) {
    return (thrown) => {
        if (statuses.includes(thrown.statusCode ?? 0))
            return null;
        throw thrown;
    };
}


/***/ }),

/***/ 69947:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   digestOfImage: () => (/* binding */ digestOfImage),
/* harmony export */   provideDefaultImage: () => (/* binding */ provideDefaultImage),
/* harmony export */   provideImage: () => (/* binding */ provideImage)
/* harmony export */ });
/* harmony import */ var node_stream__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(57075);
/* harmony import */ var node_stream_consumers__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(38321);
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(29925);
/* harmony import */ var _default_image_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5859);
/* harmony import */ var _engine_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(37426);





/** The runtime's image, loaded or pulled if need be, and proved to be the pinned one. */
async function provideImage(engine, runtime, signal) {
    if (!runtime.image)
        return provideDefaultImage(engine, runtime.platform);
    const { reference, digest } = runtime.image;
    const name = digest === null ? reference : `${reference.replace(/@.*$/, "").replace(/:[^/]*$/, "")}@${digest}`;
    // A pinned image is asked for by digest alone, so that a tag which has moved changes nothing.
    const image = (digest === null ? null : await inspect(engine, digest)) ??
        (await inspect(engine, name)) ??
        (await pull(engine, name, signal));
    const platform = `${image.Os}/${image.Architecture}`;
    if (runtime.platform && platform !== runtime.platform) {
        throw (0,_engine_js__WEBPACK_IMPORTED_MODULE_4__.unusable)(`The image ${reference} is for ${platform}, but the runtime's \`identity.profile\` is ${runtime.platform}. Change one of them.`);
    }
    return image;
}
/** The digest to pin for `reference`: the one that another machine can pull, if it has one. */
async function digestOfImage(engine, reference) {
    const image = (await inspect(engine, reference)) ?? (await pull(engine, reference));
    return image.RepoDigests[0]?.split("@")[1] ?? image.Id;
}
async function provideDefaultImage(engine, asked) {
    const platform = asked ?? engine.platform;
    if (platform !== engine.platform) {
        throw (0,_engine_js__WEBPACK_IMPORTED_MODULE_4__.unusable)(`The runtime's \`identity.profile\` is ${platform}, but the engine at ${engine.socket} is ${engine.platform}. ` +
            `Use a ${platform} runner, or change the profile and run \`loopwright pin\`.`);
    }
    const { tag, layerDigest, archive } = await (0,_default_image_js__WEBPACK_IMPORTED_MODULE_3__/* .defaultImage */ .X)(platform);
    // Engines differ in what they call an image's id, but not in the digests of its layers.
    const isOurs = (image) => image?.RootFS.Layers?.join() === layerDigest;
    const present = await inspect(engine, tag);
    if (isOurs(present))
        return present;
    const log = await (0,node_stream_consumers__WEBPACK_IMPORTED_MODULE_1__.text)(await engine.docker.loadImage(node_stream__WEBPACK_IMPORTED_MODULE_0__.Readable.from([archive])));
    const loaded = await inspect(engine, tag);
    if (isOurs(loaded))
        return loaded;
    throw (0,_engine_js__WEBPACK_IMPORTED_MODULE_4__.unusable)(`The engine at ${engine.socket} did not load the default image: ${log.trim()}`);
}
function inspect({ docker }, name) {
    return docker.getImage(name).inspect().catch((0,_engine_js__WEBPACK_IMPORTED_MODULE_4__.orNullOn)(404));
}
async function pull(engine, name, abortSignal) {
    const log = await engine.docker.pull(name, { abortSignal }).then(node_stream_consumers__WEBPACK_IMPORTED_MODULE_1__.text, _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_2__/* .messageOf */ .bD);
    abortSignal?.throwIfAborted();
    const image = await inspect(engine, name);
    if (image)
        return image;
    throw (0,_engine_js__WEBPACK_IMPORTED_MODULE_4__.unusable)(`The image ${name} is not on this machine and could not be pulled (${log.trim().split("\n").at(-1) ?? ""}). ` +
        "Pull or build it in an earlier step, or pin the one that you have with `loopwright pin --image`.");
}


/***/ })

};
