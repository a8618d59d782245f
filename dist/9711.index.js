export const id = 9711;
export const ids = [9711];
export const modules = {

/***/ 49711:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   loopGraph: () => (/* binding */ loopGraph),
/* harmony export */   loopPlanReport: () => (/* binding */ loopPlanReport)
/* harmony export */ });
/* harmony import */ var _core_text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(55077);
/* harmony import */ var _plan_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(77562);


/** What a loop file comes to, for the person who wrote it and the one who reviews it. One with errors has no Plan. */
function loopPlanReport(outline, plan = null) {
    const { constraints } = outline;
    const hasParallel = outline.nodes.some(({ parallel }) => parallel);
    const nodes = new Map(outline.nodes.map((node) => [node.id, node]));
    return [
        { kind: "title", text: `Plan: ${outline.name}` },
        ...(outline.description.trim() ? [{ kind: "quote", text: outline.description }] : []),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Goals", outline.goals.map(({ name, description, dependsOn }) => [
            { code: name },
            `${after(dependsOn)}: ${description.trim()}`,
        ])),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Validations", outline.validations.map(({ name, target, blocking, detector }) => [
            { code: name },
            ` (${blocking ? "blocks" : "advises on"} ${target}): ${detector}`,
        ])),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Phases", outline.phases.map(({ name, dependsOn, nodes: members }) => [
            { code: name },
            `${after(dependsOn)}: ${members.join(", ") || "no nodes"}`,
        ])),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Waves", outline.waves.flatMap((wave, index) => wave.flatMap((id) => nodes.get(id) ?? []).map((node) => describeNode(node, index + 1)))),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Concurrency", [
            `Critical path: ${outline.criticalPath.join(" -> ")}, which weighs ${figure(outline.criticalWeight)} of ${figure(outline.totalWeight)}`,
            `Chosen concurrency: ${(0,_core_text_js__WEBPACK_IMPORTED_MODULE_1__/* .count */ .U9)(outline.concurrency, "node")} at a time (${outline.concurrencyMode})`,
            `Predicted speed-up: ${outline.speedup.toFixed(2)}x, with ${Math.round(100 * outline.parallelFraction)}% of the work off the critical path`,
        ]),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Cascades", Object.entries(outline.cascades).map(([tier, ids]) => [
            { code: tier },
            `: ${ids.join(", then ") || "no provider"}`,
        ])),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Providers", outline.providers.map(({ id, argv, model, requiresEnv }) => [
            `${id}: `,
            model === null ? command(argv) : `the built-in agent on ${model}`,
            requiresEnv.length > 0
                ? `, which needs ${requiresEnv.join(", ")}${model === null ? " inside its container" : ""}`
                : "",
        ])),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Constraints on every node", describeConstraints(constraints.global)),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Constraints on single nodes, merged with those", Object.entries(constraints.perNode).flatMap(([id, merged]) => describeConstraints(merged).map((line) => [`${id}: `, line].flat()))),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Rules for nodes that run in parallel", hasParallel ? constraints.parallelRules : []),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Stop gates", Object.entries(outline.stopGates).map(describeSetting)),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Schedules", outline.schedules),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Skills that are installed", outline.skills.map(({ name, source, url, initArgv }) => [
            { code: name },
            ` from ${url ?? source}`,
            ...(initArgv.length > 0 ? [", then ", command(initArgv)] : []),
        ])),
        ...(plan?.iteration ? [...iterationReport(plan.iteration), ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .boundsReport */ .mN)(plan)] : []),
    ];
}
function iterationReport({ goals, checkpoints, unavailable }) {
    return [
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Goals for which a share of the blocking checks is enough", goals
            .filter(({ share }) => share < 1)
            .map(({ id, share }) => [{ code: id }, `: ${figure(100 * share)}%`])),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("A person must approve, before any node starts", checkpoints.start),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("A person must approve, before publication", checkpoints.publication),
        ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_0__/* .section */ .uW)("Providers that are passed over", Object.entries(unavailable).map(([id, why]) => [{ code: id }, `: ${why}`])),
    ];
}
/** The nodes as a graph, with the critical path marked. */
function loopGraph({ nodes, criticalPath }) {
    const critical = new Set(criticalPath);
    return nodes.map(({ id, role, stage, dependsOn }) => ({
        id,
        note: stage === null ? role : `${role}, ${stage}`,
        shape: role === "judge" ? "round" : "box",
        isMarked: critical.has(id),
        dependsOn,
    }));
}
function after(names) {
    return names.length > 0 ? `, after ${names.join(", ")}` : "";
}
function figure(number) {
    return number.toLocaleString("en-US");
}
/** As a list, so that it shows where each argument ends. */
function command(argv) {
    return { code: JSON.stringify(argv) };
}
function describeNode({ id, role, tier, provider, dependsOn, parallel }, wave) {
    const routing = provider === null ? `the ${tier} tier` : provider;
    return [
        `Wave ${wave}: `,
        { code: id },
        `, ${role} on ${routing}${parallel ? ", in parallel" : ""}${after(dependsOn)}`,
    ];
}
function describeSetting([name, value]) {
    return [{ code: name }, `: ${typeof value === "number" ? figure(value) : String(value).trim()}`];
}
function describeConstraints(set) {
    const entries = Object.entries(set);
    return entries.flatMap(([name, values]) => [values].flat().map((value) => describeSetting([name, value])));
}


/***/ })

};
