export const id = 1540;
export const ids = [1540];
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

/***/ 11540:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  MINIMAX_CLASSIFIER_MODELS: () => (/* binding */ MINIMAX_CLASSIFIER_MODELS),
  MINIMAX_IMAGE_MODELS: () => (/* binding */ MINIMAX_IMAGE_MODELS),
  MINIMAX_MODELS: () => (/* binding */ MINIMAX_MODELS)
});

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/data/minimax.json
const minimax_namespaceObject = /*#__PURE__*/JSON.parse('{"anthropic-messages":{"chat:DeepSeek-Flash":{"id":"DeepSeek-Flash","name":"DeepSeek V4.1 Flash 1214","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.15,"output":0.6,"cacheRead":0.003,"cacheWrite":0},"contextWindow":1000000,"maxTokens":393216,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M2.7":{"id":"MiniMax-M2.7","name":"MiniMax-M2.7","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text"],"cost":{"input":0.3,"output":1.2,"cacheRead":0.06,"cacheWrite":0.375},"contextWindow":204800,"maxTokens":131072,"type":"chat"},"chat:MiniMax-M2.7-highspeed":{"id":"MiniMax-M2.7-highspeed","name":"MiniMax-M2.7-highspeed","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text"],"cost":{"input":0.6,"output":2.4,"cacheRead":0.06,"cacheWrite":0.375},"contextWindow":204800,"maxTokens":131072,"type":"chat"},"chat:MiniMax-M3":{"id":"MiniMax-M3","name":"MiniMax-M3","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.3,"output":1.2,"cacheRead":0.06,"cacheWrite":0,"tiers":[{"inputTokensAbove":512000,"input":0.6,"output":2.4,"cacheRead":0.12,"cacheWrite":0}]},"contextWindow":1000000,"maxTokens":524288,"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M3.1-Flash":{"id":"MiniMax-M3.1-Flash","name":"MiniMax-M3.1-Flash","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.15,"output":0.6,"cacheRead":0.015,"cacheWrite":0},"contextWindow":1000000,"maxTokens":524288,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M4":{"id":"MiniMax-M4","name":"MiniMax-M4","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.8,"output":3.1,"cacheRead":0.05,"cacheWrite":0},"contextWindow":1000000,"maxTokens":262144,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M4-Highspeed":{"id":"MiniMax-M4-Highspeed","name":"MiniMax-M4-Highspeed","api":"anthropic-messages","provider":"minimax","baseUrl":"https://api.minimax.io/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":1.6,"output":6.2,"cacheRead":0.1,"cacheWrite":0},"contextWindow":1000000,"maxTokens":262144,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"}}}');
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/model-catalog.js
var model_catalog = __webpack_require__(30333);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/minimax.models.js
// This file is auto-generated by catalog/generate.ts
// Do not edit manually - run 'npm run generate-models' to update


const MINIMAX_MODELS = (0,model_catalog/* flattenChatModelCatalog */.j0)("minimax", minimax_namespaceObject);
const MINIMAX_IMAGE_MODELS = (0,model_catalog/* flattenImageModelCatalog */.aR)("minimax", minimax_namespaceObject);
const MINIMAX_CLASSIFIER_MODELS = (0,model_catalog/* flattenClassifierModelCatalog */.sf)("minimax", minimax_namespaceObject);
//# sourceMappingURL=minimax.models.js.map

/***/ })

};
