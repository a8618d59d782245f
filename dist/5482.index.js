export const id = 5482;
export const ids = [5482];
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

/***/ 65482:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  META_CLASSIFIER_MODELS: () => (/* binding */ META_CLASSIFIER_MODELS),
  META_IMAGE_MODELS: () => (/* binding */ META_IMAGE_MODELS),
  META_MODELS: () => (/* binding */ META_MODELS)
});

;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/data/meta.json
const meta_namespaceObject = /*#__PURE__*/JSON.parse('{"openai-responses":{"chat:muse-ember-1.0":{"id":"muse-ember-1.0","name":"Muse Ember","api":"openai-responses","provider":"meta","baseUrl":"https://api.meta.ai/v1","reasoning":true,"input":["text","image"],"cost":{"input":0.1,"output":0.5,"cacheRead":0.004,"cacheWrite":0,"tiers":[{"inputTokensAbove":200000,"input":0.3,"output":1.5,"cacheRead":0.012,"cacheWrite":0}]},"contextWindow":1048576,"maxTokens":524288,"thinkingLevelMap":{"off":null,"minimal":"minimal","low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:muse-ember-1.1":{"id":"muse-ember-1.1","name":"Muse Ember 1.1","api":"openai-responses","provider":"meta","baseUrl":"https://api.meta.ai/v1","reasoning":true,"input":["text","image"],"cost":{"input":0.07,"output":0.35,"cacheRead":0.002,"cacheWrite":0},"contextWindow":1048576,"maxTokens":524288,"thinkingLevelMap":{"off":null,"minimal":"minimal","low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:muse-spark-1.1":{"id":"muse-spark-1.1","name":"Muse Spark 1.1","api":"openai-responses","provider":"meta","baseUrl":"https://api.meta.ai/v1","reasoning":true,"input":["text","image"],"cost":{"input":1.25,"output":4.25,"cacheRead":0.15,"cacheWrite":0},"contextWindow":1048576,"maxTokens":131072,"thinkingLevelMap":{"off":null,"minimal":"minimal","low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":null},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:muse-spark-1.2":{"id":"muse-spark-1.2","name":"Muse Spark 1.2","api":"openai-responses","provider":"meta","baseUrl":"https://api.meta.ai/v1","reasoning":true,"input":["text","image"],"cost":{"input":1.25,"output":4.25,"cacheRead":0.15,"cacheWrite":0},"contextWindow":1048576,"maxTokens":131072,"thinkingLevelMap":{"off":null,"minimal":"minimal","low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":null},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:muse-spark-1.3":{"id":"muse-spark-1.3","name":"Muse Spark 1.3","api":"openai-responses","provider":"meta","baseUrl":"https://api.meta.ai/v1","reasoning":true,"input":["text","image"],"cost":{"input":1.25,"output":4.25,"cacheRead":0.15,"cacheWrite":0},"contextWindow":1048576,"maxTokens":131072,"thinkingLevelMap":{"off":null,"minimal":"minimal","low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"},"chat:muse-wonder-1.0":{"id":"muse-wonder-1.0","name":"Muse Wonder","api":"openai-responses","provider":"meta","baseUrl":"https://api.meta.ai/v1","reasoning":true,"input":["text","image"],"cost":{"input":4,"output":20,"cacheRead":0.2,"cacheWrite":0},"contextWindow":1048576,"maxTokens":131072,"thinkingLevelMap":{"off":null,"minimal":"minimal","low":"low","medium":"medium","high":"high","xhigh":"xhigh","max":"max"},"inputLimits":{"images":{"resize":{"maxWidth":2000,"maxHeight":2000,"maxBytes":4718592,"jpegQuality":80}}},"type":"chat"}}}');
// EXTERNAL MODULE: ./node_modules/@earendil-works/pi-ai/dist/model-catalog.js
var model_catalog = __webpack_require__(30333);
;// CONCATENATED MODULE: ./node_modules/@earendil-works/pi-ai/dist/providers/meta.models.js
// This file is auto-generated by catalog/generate.ts
// Do not edit manually - run 'npm run generate-models' to update


const META_MODELS = (0,model_catalog/* flattenChatModelCatalog */.j0)("meta", meta_namespaceObject);
const META_IMAGE_MODELS = (0,model_catalog/* flattenImageModelCatalog */.aR)("meta", meta_namespaceObject);
const META_CLASSIFIER_MODELS = (0,model_catalog/* flattenClassifierModelCatalog */.sf)("meta", meta_namespaceObject);
//# sourceMappingURL=meta.models.js.map

/***/ })

};
