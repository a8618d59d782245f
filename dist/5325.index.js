export const id = 5325;
export const ids = [5325];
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

/***/ 15325:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  KIMI_CODING_CLASSIFIER_MODELS: () => (/* binding */ KIMI_CODING_CLASSIFIER_MODELS),
  KIMI_CODING_IMAGE_MODELS: () => (/* binding */ KIMI_CODING_IMAGE_MODELS),
  KIMI_CODING_MODELS: () => (/* binding */ KIMI_CODING_MODELS)
});

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/data/kimi-coding.json
const kimi_coding_namespaceObject = /*#__PURE__*/JSON.parse('{"openai-completions":{"chat:k3":{"id":"k3","name":"Kimi K3","api":"openai-completions","provider":"kimi-coding","baseUrl":"https://api.kimi.com/coding/v1","reasoning":true,"input":["text","image"],"cost":{"input":3,"output":15,"cacheRead":0.3,"cacheWrite":0},"contextWindow":1048576,"maxTokens":1048576,"compat":{"supportsStrictMode":false,"supportsStore":false,"supportsReasoningEffort":true,"maxTokensField":"max_tokens","thinkingFormat":"openai","requiresReasoningContentOnAssistantMessages":true,"supportsMidConvoSystemMessages":true,"supportsMidConvoToolAdditions":true},"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:k3-256k":{"id":"k3-256k","name":"Kimi K3-256K","api":"openai-completions","provider":"kimi-coding","baseUrl":"https://api.kimi.com/coding/v1","reasoning":true,"input":["text","image"],"cost":{"input":3,"output":15,"cacheRead":0.3,"cacheWrite":0},"contextWindow":262144,"maxTokens":262144,"compat":{"supportsStrictMode":false,"supportsStore":false,"supportsReasoningEffort":true,"maxTokensField":"max_tokens","thinkingFormat":"openai","requiresReasoningContentOnAssistantMessages":true,"supportsMidConvoSystemMessages":true,"supportsMidConvoToolAdditions":true},"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:k3.1-pro":{"id":"k3.1-pro","name":"Kimi K3.1 Pro","api":"openai-completions","provider":"kimi-coding","baseUrl":"https://api.kimi.com/coding/v1","reasoning":true,"input":["text","image"],"cost":{"input":2,"output":10,"cacheRead":0.2,"cacheWrite":0},"contextWindow":1048576,"maxTokens":1048576,"compat":{"supportsStrictMode":false,"supportsStore":false,"supportsReasoningEffort":true,"maxTokensField":"max_tokens","thinkingFormat":"openai","requiresReasoningContentOnAssistantMessages":true,"supportsMidConvoSystemMessages":true,"supportsMidConvoToolAdditions":true},"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:k3.1-pro-highspeed":{"id":"k3.1-pro-highspeed","name":"Kimi K3.1 Pro Highspeed","api":"openai-completions","provider":"kimi-coding","baseUrl":"https://api.kimi.com/coding/v1","reasoning":true,"input":["text","image"],"cost":{"input":4,"output":20,"cacheRead":0.2,"cacheWrite":0},"contextWindow":1048576,"maxTokens":1048576,"compat":{"supportsStrictMode":false,"supportsStore":false,"supportsReasoningEffort":true,"maxTokensField":"max_tokens","thinkingFormat":"openai","requiresReasoningContentOnAssistantMessages":true,"supportsMidConvoSystemMessages":true,"supportsMidConvoToolAdditions":true},"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:kimi-for-coding":{"id":"kimi-for-coding","name":"Kimi K2.8 Preview","api":"openai-completions","provider":"kimi-coding","baseUrl":"https://api.kimi.com/coding/v1","reasoning":true,"input":["text","image"],"cost":{"input":0.95,"output":4,"cacheRead":0.19,"cacheWrite":0},"contextWindow":1048576,"maxTokens":32768,"compat":{"supportsStrictMode":false,"supportsStore":false,"supportsReasoningEffort":true,"maxTokensField":"max_tokens","thinkingFormat":"openai","requiresReasoningContentOnAssistantMessages":true,"supportsMidConvoSystemMessages":true,"supportsMidConvoToolAdditions":true},"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:kimi-for-coding-highspeed":{"id":"kimi-for-coding-highspeed","name":"Kimi For Coding HighSpeed","api":"openai-completions","provider":"kimi-coding","baseUrl":"https://api.kimi.com/coding/v1","reasoning":true,"input":["text","image"],"cost":{"input":1.9,"output":8,"cacheRead":0.38,"cacheWrite":0},"contextWindow":262144,"maxTokens":32768,"compat":{"supportsStrictMode":false,"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","thinkingFormat":"deepseek","supportsMidConvoSystemMessages":true},"thinkingLevelMap":{"off":null},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"}}}');
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/model-catalog.js
var model_catalog = __webpack_require__(30333);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/kimi-coding.models.js
// This file is auto-generated by catalog/generate.ts
// Do not edit manually - run 'npm run generate-models' to update


const KIMI_CODING_MODELS = (0,model_catalog/* flattenChatModelCatalog */.j0)("kimi-coding", kimi_coding_namespaceObject);
const KIMI_CODING_IMAGE_MODELS = (0,model_catalog/* flattenImageModelCatalog */.aR)("kimi-coding", kimi_coding_namespaceObject);
const KIMI_CODING_CLASSIFIER_MODELS = (0,model_catalog/* flattenClassifierModelCatalog */.sf)("kimi-coding", kimi_coding_namespaceObject);
//# sourceMappingURL=kimi-coding.models.js.map

/***/ })

};
