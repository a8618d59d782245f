export const id = 6910;
export const ids = [6910];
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

/***/ 16910:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  ANT_LING_CLASSIFIER_MODELS: () => (/* binding */ ANT_LING_CLASSIFIER_MODELS),
  ANT_LING_IMAGE_MODELS: () => (/* binding */ ANT_LING_IMAGE_MODELS),
  ANT_LING_MODELS: () => (/* binding */ ANT_LING_MODELS)
});

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/data/ant-ling.json
const ant_ling_namespaceObject = /*#__PURE__*/JSON.parse('{"openai-completions":{"chat:Ling-3.0-flash":{"id":"Ling-3.0-flash","name":"Ling 3.0 Flash","api":"openai-completions","provider":"ant-ling","baseUrl":"https://api.ant-ling.com/v1","reasoning":true,"input":["text"],"cost":{"input":0.075,"output":0.224,"cacheRead":0.015,"cacheWrite":0},"contextWindow":262144,"maxTokens":32768,"thinkingLevelMap":{"off":"off","minimal":null,"low":null,"medium":null,"high":"high","xhigh":null,"max":null},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","thinkingFormat":"deepseek","supportsStrictMode":true,"supportsLongCacheRetention":false},"type":"chat"},"chat:Ling-3.0-flash-VL":{"id":"Ling-3.0-flash-VL","name":"Ling 3.0 Flash VL","api":"openai-completions","provider":"ant-ling","baseUrl":"https://api.ant-ling.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0.075,"output":0.224,"cacheRead":0.015,"cacheWrite":0},"contextWindow":262144,"maxTokens":32768,"thinkingLevelMap":{"off":"off","minimal":null,"low":null,"medium":null,"high":"high","xhigh":null,"max":null},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","thinkingFormat":"deepseek","supportsStrictMode":true,"supportsLongCacheRetention":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:Ling-3.0-tiny":{"id":"Ling-3.0-tiny","name":"Ling 3.0 Tiny","api":"openai-completions","provider":"ant-ling","baseUrl":"https://api.ant-ling.com/v1","reasoning":true,"input":["text"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":131072,"maxTokens":32768,"thinkingLevelMap":{"off":"off","minimal":null,"low":null,"medium":null,"high":"high","xhigh":null,"max":null},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","thinkingFormat":"deepseek","supportsStrictMode":true,"supportsLongCacheRetention":false},"type":"chat"},"chat:Ling-3.1-flash":{"id":"Ling-3.1-flash","name":"Ling 3.1 Flash","api":"openai-completions","provider":"ant-ling","baseUrl":"https://api.ant-ling.com/v1","reasoning":true,"input":["text"],"cost":{"input":0.3,"output":0.9,"cacheRead":0.06,"cacheWrite":0},"contextWindow":1000000,"maxTokens":32768,"thinkingLevelMap":{"off":"off","minimal":null,"low":null,"medium":null,"high":"high","xhigh":null,"max":null},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","thinkingFormat":"deepseek","supportsStrictMode":true,"supportsLongCacheRetention":false},"type":"chat"},"chat:Ling-3.2-flash":{"id":"Ling-3.2-flash","name":"Ling 3.2 Flash","api":"openai-completions","provider":"ant-ling","baseUrl":"https://api.ant-ling.com/v1","reasoning":true,"input":["text","image"],"cost":{"input":0,"output":0,"cacheRead":0,"cacheWrite":0},"contextWindow":1000000,"maxTokens":32768,"thinkingLevelMap":{"off":"off","minimal":null,"low":null,"medium":null,"high":"high","xhigh":null,"max":null},"compat":{"supportsStore":false,"supportsReasoningEffort":false,"maxTokensField":"max_tokens","thinkingFormat":"deepseek","supportsStrictMode":true,"supportsLongCacheRetention":false},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"}}}');
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/model-catalog.js
var model_catalog = __webpack_require__(30333);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/ant-ling.models.js
// This file is auto-generated by catalog/generate.ts
// Do not edit manually - run 'npm run generate-models' to update


const ANT_LING_MODELS = (0,model_catalog/* flattenChatModelCatalog */.j0)("ant-ling", ant_ling_namespaceObject);
const ANT_LING_IMAGE_MODELS = (0,model_catalog/* flattenImageModelCatalog */.aR)("ant-ling", ant_ling_namespaceObject);
const ANT_LING_CLASSIFIER_MODELS = (0,model_catalog/* flattenClassifierModelCatalog */.sf)("ant-ling", ant_ling_namespaceObject);
//# sourceMappingURL=ant-ling.models.js.map

/***/ })

};
