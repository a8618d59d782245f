export const id = 4391;
export const ids = [4391];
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

/***/ 94391:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  MINIMAX_CN_CLASSIFIER_MODELS: () => (/* binding */ MINIMAX_CN_CLASSIFIER_MODELS),
  MINIMAX_CN_IMAGE_MODELS: () => (/* binding */ MINIMAX_CN_IMAGE_MODELS),
  MINIMAX_CN_MODELS: () => (/* binding */ MINIMAX_CN_MODELS)
});

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/data/minimax-cn.json
const minimax_cn_namespaceObject = /*#__PURE__*/JSON.parse('{"anthropic-messages":{"chat:DeepSeek-Flash":{"id":"DeepSeek-Flash","name":"DeepSeek V4.1 Flash 1214","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.1498,"output":0.5993,"cacheRead":0.003,"cacheWrite":0},"contextWindow":1000000,"maxTokens":393216,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":null,"high":"high","xhigh":null,"max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M2.7":{"id":"MiniMax-M2.7","name":"MiniMax-M2.7","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text"],"cost":{"input":0.3137,"output":1.2549,"cacheRead":0.0627,"cacheWrite":0.3922},"contextWindow":204800,"maxTokens":131072,"type":"chat"},"chat:MiniMax-M2.7-highspeed":{"id":"MiniMax-M2.7-highspeed","name":"MiniMax-M2.7-highspeed","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text"],"cost":{"input":0.6275,"output":2.5098,"cacheRead":0.0627,"cacheWrite":0.3922},"contextWindow":204800,"maxTokens":131072,"type":"chat"},"chat:MiniMax-M3":{"id":"MiniMax-M3","name":"MiniMax-M3","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.3137,"output":1.2549,"cacheRead":0.0627,"cacheWrite":0,"tiers":[{"inputTokensAbove":512000,"input":0.6275,"output":2.5098,"cacheRead":0.1255,"cacheWrite":0}]},"contextWindow":1000000,"maxTokens":524288,"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M3.1-Flash":{"id":"MiniMax-M3.1-Flash","name":"MiniMax-M3.1-Flash","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.1494,"output":0.5976,"cacheRead":0.0149,"cacheWrite":0},"contextWindow":1000000,"maxTokens":524288,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M4":{"id":"MiniMax-M4","name":"MiniMax-M4","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":0.7491,"output":2.9963,"cacheRead":0.0449,"cacheWrite":0},"contextWindow":1000000,"maxTokens":262144,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:MiniMax-M4-Highspeed":{"id":"MiniMax-M4-Highspeed","name":"MiniMax-M4-Highspeed","api":"anthropic-messages","provider":"minimax-cn","baseUrl":"https://api.minimaxi.com/anthropic","reasoning":true,"input":["text","image"],"cost":{"input":1.4981,"output":5.9925,"cacheRead":0.0899,"cacheWrite":0},"contextWindow":1000000,"maxTokens":262144,"thinkingLevelMap":{"off":null,"minimal":null,"low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"compat":{"forceAdaptiveThinking":true},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"}}}');
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/model-catalog.js
var model_catalog = __webpack_require__(30333);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/minimax-cn.models.js
// This file is auto-generated by catalog/generate.ts
// Do not edit manually - run 'npm run generate-models' to update


const MINIMAX_CN_MODELS = (0,model_catalog/* flattenChatModelCatalog */.j0)("minimax-cn", minimax_cn_namespaceObject);
const MINIMAX_CN_IMAGE_MODELS = (0,model_catalog/* flattenImageModelCatalog */.aR)("minimax-cn", minimax_cn_namespaceObject);
const MINIMAX_CN_CLASSIFIER_MODELS = (0,model_catalog/* flattenClassifierModelCatalog */.sf)("minimax-cn", minimax_cn_namespaceObject);
//# sourceMappingURL=minimax-cn.models.js.map

/***/ })

};
