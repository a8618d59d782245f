export const id = 2485;
export const ids = [2485];
export const modules = {

/***/ 64533:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   h: () => (/* binding */ openRepository)
/* harmony export */ });
/* unused harmony export createGitHub */
/* harmony import */ var node_timers_promises__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(58500);
/* harmony import */ var _octokit_rest__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(11267);
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(29925);
/* harmony import */ var _net_client_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(87247);
/* harmony import */ var _failure_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(76150);





const REQUEST_TIMEOUT_MS = 60_000;
const silent = () => undefined;
/** An Octokit that waits when GitHub asks it to, and never resends a write that may have been carried out. */
function createGitHub({ token, apiUrl, deadline = Infinity }) {
    // A renamed repository answers with a redirect. `fetch` drops the token if that leads to another host.
    const timedFetch = (url, init) => (0,_net_client_js__WEBPACK_IMPORTED_MODULE_2__/* .httpFetch */ .tX)(url, { ...init, redirect: "follow", signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    const github = new _octokit_rest__WEBPACK_IMPORTED_MODULE_4__/* .Octokit */ .E({
        auth: token,
        baseUrl: apiUrl.replace(/\/+$/, ""),
        userAgent: "loopwright",
        request: { fetch: timedFetch },
        // Its own log prints every 404 as an error, expected or not.
        log: { debug: silent, info: silent, warn: silent, error: silent },
    });
    github.hook.wrap("request", async (send, options) => {
        const isRead = options.method === "GET";
        for (let attempt = 1;; attempt++) {
            if (!isRead && Date.now() >= deadline) {
                throw new _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__/* .Refusal */ .P_("DEADLINE", "The request has expired. Run again, and check that both clocks are right.");
            }
            try {
                return await send(options);
            }
            catch (thrown) {
                const waitMs = (0,_failure_js__WEBPACK_IMPORTED_MODULE_3__/* .retryDelayMs */ .qO)(thrown, isRead, attempt);
                if (waitMs === null || Date.now() + waitMs >= deadline)
                    throw thrown;
                await (0,node_timers_promises__WEBPACK_IMPORTED_MODULE_0__.setTimeout)(waitMs);
            }
        }
    });
    return github;
}
/** `repository` is `owner/name`. */
function openRepository(repository, access) {
    const [owner = "", repo = ""] = repository.split("/");
    return { api: createGitHub(access).rest, name: { owner, repo } };
}


/***/ }),

/***/ 62485:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   commentOnPullRequest: () => (/* binding */ commentOnPullRequest)
/* harmony export */ });
/* harmony import */ var node_timers_promises__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(58500);
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(29925);
/* harmony import */ var _client_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(64533);
/* harmony import */ var _failure_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(76150);




/** A new pull request can be unknown to GitHub's other services for a moment. */
const NOT_FOUND_DELAYS_MS = [250, 750, 2000];
async function commentOnPullRequest({ token, apiUrl, repository, pullRequestUrl, body, }) {
    const path = new RegExp(`^/${RegExp.escape(repository)}/pull/(\\d+)/?$`, "i");
    const number = path.exec(URL.parse(pullRequestUrl)?.pathname ?? "")?.[1];
    const refusal = (why) => new _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_1__/* .Refusal */ .P_("COMMENT_FAILED", `The report was not posted on ${pullRequestUrl}. ${why}`);
    if (!number)
        throw refusal(`That is not a pull request of ${repository}. Check what the endpoint returns.`);
    const { api, name } = (0,_client_js__WEBPACK_IMPORTED_MODULE_2__/* .openRepository */ .h)(repository, { token, apiUrl });
    for (let attempt = 0;; attempt++) {
        try {
            await api.issues.createComment({ ...name, issue_number: Number(number), body });
            return;
        }
        catch (thrown) {
            const waitMs = (0,_failure_js__WEBPACK_IMPORTED_MODULE_3__/* .httpStatusOf */ .s_)(thrown) === 404 ? NOT_FOUND_DELAYS_MS[attempt] : undefined;
            if (waitMs === undefined)
                throw refusal(`${(0,_failure_js__WEBPACK_IMPORTED_MODULE_3__/* .describeFailure */ .Ic)(thrown)} ${remedyFor(thrown)}`);
            await (0,node_timers_promises__WEBPACK_IMPORTED_MODULE_0__.setTimeout)(waitMs);
        }
    }
}
function remedyFor(thrown) {
    const lacksAccess = [401, 403, 404].includes((0,_failure_js__WEBPACK_IMPORTED_MODULE_3__/* .httpStatusOf */ .s_)(thrown) ?? 0) && (0,_failure_js__WEBPACK_IMPORTED_MODULE_3__/* .rateLimitMs */ .UW)(thrown) === null;
    return lacksAccess
        ? "Use a token for that repository with `pull-requests: write`, as set under the workflow's `permissions`."
        : "The run directory has it as report.md.";
}


/***/ }),

/***/ 76150:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   H0: () => (/* binding */ isRefused),
/* harmony export */   Ic: () => (/* binding */ describeFailure),
/* harmony export */   UW: () => (/* binding */ rateLimitMs),
/* harmony export */   bJ: () => (/* binding */ nullIfMissing),
/* harmony export */   qO: () => (/* binding */ retryDelayMs),
/* harmony export */   s_: () => (/* binding */ httpStatusOf)
/* harmony export */ });
/* harmony import */ var _core_diagnostic_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(29925);

const MAX_WAIT_MS = 120_000;
const MAX_RATE_LIMIT_WAITS = 5;
const READ_RETRY_DELAYS_MS = [200, 800];
/** GitHub's HTTP status, or null if it gave no answer. */
function httpStatusOf(thrown) {
    return thrown.response?.status ?? null;
}
/** Whether GitHub said no, as opposed to failing in a way that leaves open what it did. */
function isRefused(thrown) {
    return (httpStatusOf(thrown) ?? 500) < 500;
}
/** For `catch`: a 404 becomes null. */
function nullIfMissing(thrown) {
    if (httpStatusOf(thrown) === 404)
        return null;
    throw thrown;
}
/** GitHub's own words, without the JSON and the link that Octokit adds. */
function describeFailure(thrown) {
    const { response } = thrown;
    if (!response)
        return `The call to GitHub failed: ${(0,_core_diagnostic_js__WEBPACK_IMPORTED_MODULE_0__/* .messageOf */ .bD)(thrown)}.`;
    const [detail] = response.data?.errors ?? [];
    const words = (typeof detail === "string" ? detail : detail?.message) ?? response.data?.message;
    return `GitHub answered ${response.status}${words ? `: ${words.replace(/\.$/, "")}` : ""}.`;
}
/** How long GitHub asks us to stay away, or null if this is no rate limit. */
function rateLimitMs(thrown) {
    const { response } = thrown;
    if (response?.status !== 403 && response?.status !== 429)
        return null;
    const { "retry-after": after, "x-ratelimit-remaining": remaining, "x-ratelimit-reset": reset, } = response.headers;
    if (Number(after) >= 0)
        return Number(after) * 1000;
    if (remaining === "0" && reset)
        return Math.max(0, Number(reset) * 1000 - Date.now()) + 1000;
    // With neither header, GitHub documents a wait of one minute.
    return response.status === 429 || /secondary rate/i.test((0,_core_diagnostic_js__WEBPACK_IMPORTED_MODULE_0__/* .messageOf */ .bD)(thrown)) ? 60_000 : null;
}
/** How long to wait before sending a failed request again, or null if it must not be. */
function retryDelayMs(thrown, isRead, attempt) {
    const askedMs = rateLimitMs(thrown);
    if (askedMs !== null)
        return askedMs <= MAX_WAIT_MS && attempt <= MAX_RATE_LIMIT_WAITS ? askedMs : null;
    // A token that was just minted can be unknown to GitHub's replicas for a moment.
    const mayPass = !isRefused(thrown) || httpStatusOf(thrown) === 401;
    return isRead && mayPass ? (READ_RETRY_DELAYS_MS[attempt - 1] ?? null) : null;
}


/***/ }),

/***/ 11267:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  E: () => (/* binding */ Octokit)
});

// EXTERNAL MODULE: ./node_modules/@octokit/core/dist-src/index.js + 7 modules
var dist_src = __webpack_require__(3070);
;// CONCATENATED MODULE: ./node_modules/@octokit/plugin-request-log/dist-src/version.js
const VERSION = "6.0.0";


;// CONCATENATED MODULE: ./node_modules/@octokit/plugin-request-log/dist-src/index.js

function requestLog(octokit) {
  octokit.hook.wrap("request", (request, options) => {
    octokit.log.debug("request", options);
    const start = Date.now();
    const requestOptions = octokit.request.endpoint.parse(options);
    const path = requestOptions.url.replace(options.baseUrl, "");
    return request(options).then((response) => {
      const requestId = response.headers["x-github-request-id"];
      octokit.log.info(
        `${requestOptions.method} ${path} - ${response.status} with id ${requestId} in ${Date.now() - start}ms`
      );
      return response;
    }).catch((error) => {
      const requestId = error.response?.headers["x-github-request-id"] || "UNKNOWN";
      octokit.log.error(
        `${requestOptions.method} ${path} - ${error.status} with id ${requestId} in ${Date.now() - start}ms`
      );
      throw error;
    });
  });
}
requestLog.VERSION = VERSION;


// EXTERNAL MODULE: ./node_modules/@octokit/plugin-paginate-rest/dist-bundle/index.js
var dist_bundle = __webpack_require__(93779);
// EXTERNAL MODULE: ./node_modules/@octokit/plugin-rest-endpoint-methods/dist-src/index.js + 3 modules
var plugin_rest_endpoint_methods_dist_src = __webpack_require__(49210);
;// CONCATENATED MODULE: ./node_modules/@octokit/rest/dist-src/version.js
const version_VERSION = "22.0.1";


;// CONCATENATED MODULE: ./node_modules/@octokit/rest/dist-src/index.js





const Octokit = dist_src/* Octokit */.E.plugin(requestLog, plugin_rest_endpoint_methods_dist_src/* legacyRestEndpointMethods */.T, dist_bundle/* paginateRest */.ud).defaults(
  {
    userAgent: `octokit-rest.js/${version_VERSION}`
  }
);



/***/ })

};
