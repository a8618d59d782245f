export const id = 2136;
export const ids = [2136];
export const modules = {

/***/ 30333:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   aR: () => (/* binding */ flattenImageModelCatalog),
/* harmony export */   j0: () => (/* binding */ flattenChatModelCatalog),
/* harmony export */   sf: () => (/* binding */ flattenClassifierModelCatalog)
/* harmony export */ });
function flattenModelCatalog(groups, type) {
    return Object.fromEntries(Object.values(groups)
        .flatMap((models) => Object.values(models))
        .filter((model) => model.type === type)
        .map((model) => [model.id, model]));
}
function flattenChatModelCatalog(_provider, groups) {
    return flattenModelCatalog(groups, "chat");
}
function flattenImageModelCatalog(_provider, groups) {
    return flattenModelCatalog(groups, "image");
}
function flattenClassifierModelCatalog(_provider, groups) {
    return flattenModelCatalog(groups, "classifier");
}
//# sourceMappingURL=model-catalog.js.map

/***/ }),

/***/ 12136:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  NVIDIA_CLASSIFIER_MODELS: () => (/* binding */ NVIDIA_CLASSIFIER_MODELS),
  NVIDIA_IMAGE_MODELS: () => (/* binding */ NVIDIA_IMAGE_MODELS),
  NVIDIA_MODELS: () => (/* binding */ NVIDIA_MODELS)
});

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/data/nvidia.json
const nvidia_namespaceObject = /*#__PURE__*/JSON.parse('{"openai-completions":{"chat:minimaxai/minimax-m3.1-flash":{"id":"minimaxai/minimax-m3.1-flash","name":"MiniMax-M3.1-Flash","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":262144,"maxTokens":262144,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:moonshotai/kimi-k3.1-pro":{"id":"moonshotai/kimi-k3.1-pro","name":"Kimi K3.1 Pro","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":65536,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:nvidia/nemotron-3-nano-omni-30b-a3b-reasoning":{"id":"nvidia/nemotron-3-nano-omni-30b-a3b-reasoning","name":"Nemotron 3 Nano Omni","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":256000,"maxTokens":65536,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:nvidia/nemotron-3-ultra-550b-a55b":{"id":"nvidia/nemotron-3-ultra-550b-a55b","name":"Nemotron 3 Ultra 550B A55B","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1000000,"maxTokens":65536,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"type":"chat"},"chat:nvidia/nemotron-3.5-bolt-e4b":{"id":"nvidia/nemotron-3.5-bolt-e4b","name":"Nemotron 3.5 Bolt E4B","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":65536,"maxTokens":65536,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"type":"chat"},"chat:nvidia/nemotron-3.5-lightning-30b-a3b":{"id":"nvidia/nemotron-3.5-lightning-30b-a3b","name":"Nemotron 3.5 Lightning 30B A3B","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":1048576,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"type":"chat"},"chat:nvidia/nemotron-3.5-super-vl-120b-a12b":{"id":"nvidia/nemotron-3.5-super-vl-120b-a12b","name":"Nemotron 3.5 Super VL 120B A12B","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":131072,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:poolside/laguna-xs-2.1":{"id":"poolside/laguna-xs-2.1","name":"Laguna XS 2.1","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":262144,"maxTokens":16384,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"type":"chat"},"chat:qwen/qwen4-35b-a3b":{"id":"qwen/qwen4-35b-a3b","name":"Qwen4 35B-A3B","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":1048576,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:stepfun-ai/step-5-preview":{"id":"stepfun-ai/step-5-preview","name":"Step 5 Preview","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":1048576,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:thinkingmachines/inkling-2-mini":{"id":"thinkingmachines/inkling-2-mini","name":"Inkling 2 Mini","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":65536,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"type":"chat"},"chat:thinkingmachines/inkling-2-small":{"id":"thinkingmachines/inkling-2-small","name":"Inkling 2 Small","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1048576,"maxTokens":131072,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:z-ai/glm-5.3-flash":{"id":"z-ai/glm-5.3-flash","name":"GLM-5.3-Flash","api":"openai-completions","provider":"nvidia","baseUrl":"https://integrate.api.nvidia.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1000000,"maxTokens":131072,"headers":{"NVCF-POLL-SECONDS":"3600"},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","supportsLongCacheRetention":false,"supportsStrictMode":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"}}}');
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/model-catalog.js
var model_catalog = __webpack_require__(30333);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/nvidia.models.js
// This file is auto-generated by catalog/generate.ts
// Do not edit manually - run 'npm run generate-models' to update


const NVIDIA_MODELS = (0,model_catalog/* flattenChatModelCatalog */.j0)("nvidia", nvidia_namespaceObject);
const NVIDIA_IMAGE_MODELS = (0,model_catalog/* flattenImageModelCatalog */.aR)("nvidia", nvidia_namespaceObject);
const NVIDIA_CLASSIFIER_MODELS = (0,model_catalog/* flattenClassifierModelCatalog */.sf)("nvidia", nvidia_namespaceObject);
//# sourceMappingURL=nvidia.models.js.map

/***/ })

};
