import { describe, expect, it } from "vitest";
import {
  getDiagnosticLines,
  buildGoal,
  JUDGE_NODE,
  VALID_LOOP,
  buildNode,
  buildPhase,
  buildProvider,
  buildValidation,
} from "./helpers.ts";

const withValidations = (...extra: object[]) => ({ validations: [...VALID_LOOP.validations, ...extra] });
const withDetector = (detector: object, extra = {}) =>
  withValidations(buildValidation("extra", { detector, ...extra }));
const buildFileValidation = (path: string) =>
  buildValidation(path, { detector: { type: "file_exists", path } });
const buildRegexValidation = (artifact: string, pattern = "done") =>
  buildValidation(`in ${artifact}`, { detector: { type: "regex_match", artifact, pattern } });
const withGoals = (...extra: ReturnType<typeof buildGoal>[]) => ({
  goals: [...VALID_LOOP.goals, ...extra],
  ...withValidations(...extra.map(({ name }) => buildValidation(`for ${name}`, { target: name }))),
});
const withScenario = (extra: object) => ({
  success: [{ target: "overall", name: "most", mode: "percentage", statement: "Most pass.", ...extra }],
});
const withStopGates = (extra: object) => ({ stop_gates: { ...VALID_LOOP.stop_gates, ...extra } });
const withCron = (expr: string) => ({ schedules: [{ type: "cron", expr }] });
const withPhaseDependencies = (...dependency: string[]) => ({
  execution_guidelines: { items: ["a", "b", "c"].map(buildPhase), dependency },
});
const withSkill = (extra: object) => ({ default_skills: [{ name: "glossary", ...extra }] });
const withClonedSkill = (url: string) => withSkill({ source: "github", url });
const withNodes = (...extra: object[]) => ({ graph: { nodes: [...extra, JUDGE_NODE] } });
const withConcurrency = (concurrency: object) => ({ graph: { ...VALID_LOOP.graph, concurrency } });
const withProviderSettings = (extra: object) => ({ providers: { ...VALID_LOOP.providers, ...extra } });
const withProvider = (extra: object) =>
  withProviderSettings({ providers: [buildProvider("near", extra), buildProvider("far")] });

type DiagnosticCase = [path: string, expectedMessage: string, sections: object];

const ERRORS: DiagnosticCase[] = [
  ["name", "blank. Name the loop", { name: " " }],
  [
    "pre_execution",
    "2 steps not done. Automating before understanding produces fast, confident garbage. Do each step manually, and then set `done: true`.\n- One\n- Three",
    { pre_execution: [{ step: "One" }, { step: "Two", done: true }, { step: "Three", done: false }] },
  ],
  [
    "goals",
    "nothing to achieve",
    { goals: [], validations: [buildValidation("whole", { target: "overall" })] },
  ],
  ["goals[1].name", "blank. Name the goal", { goals: [...VALID_LOOP.goals, buildGoal("")] }],
  ["goals[1].name", '"overall" is reserved', withGoals(buildGoal("overall"))],
  ["goals[1].name", 'Duplicate goal name "translated"', withGoals(buildGoal("translated"))],
  [
    "goals[1].depends_on[0]",
    'wait for it forever. Did you mean "translated"?',
    withGoals(buildGoal("a", { depends_on: ["translate"] })),
  ],
  ["goals[1].depends_on[0]", "depends on itself", withGoals(buildGoal("a", { depends_on: ["a"] }))],
  [
    "goals[1].depends_on",
    "none could ever start: a -> b -> a",
    withGoals(buildGoal("a", { depends_on: ["b"] }), buildGoal("b", { depends_on: ["a"] })),
  ],
  [
    "validations[2].target",
    'would not count towards any goal. Did you mean "overall"?',
    withValidations(buildValidation("extra", { target: "overal" })),
  ],
  [
    "validations[2].name",
    'Duplicate validation name "pages": a verdict that refers to it would be ambiguous',
    withValidations(buildValidation("pages")),
  ],
  [
    "validations[2].statement",
    "State what must be true",
    withValidations(buildValidation("extra", { statement: "" })),
  ],
  [
    "validations[2].detector.command",
    "whose exit code decides",
    withDetector({ type: "script", command: " " }),
  ],
  [
    "validations[2].detector.path",
    "the file that must exist",
    withDetector({ type: "file_exists", path: "" }),
  ],
  [
    "validations[2].detector.metric",
    "metrics.json",
    withDetector({ type: "threshold", metric: "", op: "gt", value: 1 }),
  ],
  [
    "validations[2].detector.standard",
    "an unnamed standard is an opinion",
    withDetector({ type: "judge", standard: "" }, { mode: "subjective" }),
  ],
  [
    "validations[3].detector.artifact",
    "can never match. Add one for the file, or name a path or stem that is available: out/de.txt, de.",
    withValidations(buildFileValidation("out/de.txt"), buildRegexValidation("de.txt")),
  ],
  [
    "validations[3].detector.pattern",
    "can never match: unclosed group",
    withValidations(buildFileValidation("de"), buildRegexValidation("de", "(a")),
  ],
  [
    "validations[3].detector.pattern",
    "look-around",
    withValidations(buildFileValidation("de"), buildRegexValidation("de", "a(?=b)")),
  ],
  [
    "validations[3].detector.pattern",
    "exceeds size limit",
    withValidations(buildFileValidation("de"), buildRegexValidation("de", "(\\w{100}){100}")),
  ],
  [
    "validations[3].detector.pattern",
    "at most 4,096 characters",
    withValidations(buildFileValidation("de"), buildRegexValidation("de", "a".repeat(4097))),
  ],
  [
    "validations[target=a]",
    "has no blocking validation, so the loop could never verify",
    {
      goals: [...VALID_LOOP.goals, buildGoal("a")],
      ...withValidations(buildValidation("advice", { target: "a", blocking: false })),
    },
  ],
  ["success[0].target", "could never be satisfied", withScenario({ target: "nothing", threshold: 1 })],
  ["success[0].threshold", "needs a threshold", withScenario({})],
  ["success[0].threshold", "between 0 and 1", withScenario({ threshold: 90 })],
  ["success[0].threshold", "between 0 and 1", withScenario({ threshold: -0.1 })],
  ["stop_gates.max_iterations", "would never run", withStopGates({ max_iterations: 0 })],
  [
    "stop_gates.max_revisions_per_node",
    "no node would ever run",
    withStopGates({ max_revisions_per_node: 0 }),
  ],
  ["stop_gates.max_tokens", "stop immediately", withStopGates({ max_tokens: 0 })],
  ["stop_gates.max_wall_clock_seconds", "stop immediately", withStopGates({ max_wall_clock_seconds: 0 })],
  ["stop_gates.max_cost_usd", "cannot be negative", withStopGates({ max_cost_usd: -1 })],
  [
    "stop_gates.no_progress_iterations_randomness",
    "before it had stalled",
    withStopGates({ no_progress_iterations_randomness: 0 }),
  ],
  [
    "stop_gates.no_progress_iterations_randomness",
    "must be less than no_progress_iterations (3)",
    withStopGates({ no_progress_iterations_randomness: 3 }),
  ],
  ["schedules[0].goal", "would never fire", { schedules: [{ type: "goal_satisfied", goal: "gone" }] }],
  ["schedules[0].seconds", "run continuously", { schedules: [{ type: "interval", seconds: 0 }] }],
  ["schedules[0].expr", "five fields, but found 1", withCron("@daily")],
  ["schedules[0].expr", 'hour "24" is out of range', withCron("0 24 * * *")],
  ["schedules[0].expr", 'week "MON" cannot be parsed', withCron("0 0 * * MON")],
  ["schedules[0].expr", "is a descending range", withCron("0 22-2 * * *")],
  ["schedules[0].expr", "step of 0", withCron("*/0 * * * *")],
  ["schedules[0].expr", "does not exist in any of the listed months", withCron("0 0 31 2,4 *")],
  [
    "constraints.per_node.translat",
    'apply to no node. Did you mean "translate"?',
    { constraints: { per_node: { translat: {} } } },
  ],
  ["constraints.global.max_seconds", "could do nothing", { constraints: { global: { max_seconds: 0 } } }],
  [
    "execution_guidelines.items[0].name",
    "blank. Name the phase",
    { execution_guidelines: { items: [buildPhase("")] } },
  ],
  [
    "execution_guidelines.items[1].name",
    "Duplicate guideline name",
    { execution_guidelines: { items: [buildPhase("a"), buildPhase("a")] } },
  ],
  [
    "execution_guidelines.dependency",
    "arrows but no guidelines",
    { execution_guidelines: { dependency: ["a -> b"] } },
  ],
  [
    "execution_guidelines.dependency[0]",
    '"a then b" has no arrow, so it orders nothing: write it as `earlier -> later`',
    withPhaseDependencies("a then b"),
  ],
  ["execution_guidelines.dependency[0]", "empty name at position 3", withPhaseDependencies("a -> b ->")],
  [
    "execution_guidelines.dependency[0]",
    'Unknown guideline "elsewhere"',
    withPhaseDependencies("a -> elsewhere"),
  ],
  ["execution_guidelines.dependency[0]", "cannot come before itself", withPhaseDependencies("a -> a")],
  [
    "execution_guidelines.dependency[0]",
    "could ever start: b -> c -> a -> b",
    withPhaseDependencies("a -> b -> c", "c -> a"),
  ],
  ["graph.nodes[0].stage", "would never be dispatched", withNodes(buildNode("a", { stage: "draft" }))],
  ["default_skills[0].name", "used as a directory name", withSkill({ name: "../up" })],
  ["default_skills[0].name", "steal credentials", withSkill({ name: "find-secrets" })],
  ["default_skills[0].url", "nothing to clone", withSkill({ source: "git" })],
  ["default_skills[0].url", "Only https://", withClonedSkill("git://example.com/a")],
  ["default_skills[0].url", "Only https://", withClonedSkill("ssh://example.com/a")],
  ["default_skills[0].url", "Only https://", withClonedSkill("http://example.com/a")],
  ["default_skills[0].url", "any path on the machine", withClonedSkill("file:///srv/a")],
  ["default_skills[0].url", "as a flag", withClonedSkill("https://-x")],
  ["graph.nodes[1].id", "Duplicate node id", withNodes(buildNode("a"), buildNode("a"))],
  ["graph.nodes[0].weight", "above 0", withNodes(buildNode("a", { weight: 0 }))],
  [
    "graph.nodes[0].depends_on[0]",
    'Unknown node "gone"',
    withNodes(buildNode("a", { depends_on: ["gone"] })),
  ],
  ["graph.nodes[0].depends_on[0]", "depends on itself", withNodes(buildNode("a", { depends_on: ["a"] }))],
  [
    "graph.nodes[1].depends_on",
    "ever start: a -> b -> a",
    withNodes(
      buildNode("behind", { depends_on: ["a"] }),
      buildNode("a", { depends_on: ["b"] }),
      buildNode("b", { depends_on: ["a"] }),
    ),
  ],
  ["graph.nodes[0].goals[0]", 'Unknown goal "gone"', withNodes(buildNode("a", { goals: ["gone"] }))],
  ["graph.nodes[0].provider", "could never be dispatched", withNodes(buildNode("a", { provider: "gone" }))],
  [
    "graph.concurrency.max_parallel",
    "no node would ever run",
    withConcurrency({ mode: "fixed", max_parallel: 0 }),
  ],
  ["providers.providers[1].id", "Duplicate provider id", withProvider({ id: "far" })],
  ["providers.providers[0].command", "Name the program", withProvider({ command: "" })],
  ["providers.providers[0].timeout_seconds", "would time out", withProvider({ timeout_seconds: 0 })],
  ["providers.providers[0].usage_regex", "backreferences", withProvider({ usage_regex: "(a)\\1" })],
  ["providers.providers[0].args[0]", 'Did you mean "{prompt}"?', withProvider({ args: ["{promt}"] })],
  [
    "providers.cascade.premium",
    "Choose from: cheap, standard, strong",
    withProviderSettings({ cascade: { premium: ["near"] } }),
  ],
  [
    "providers.cascade.cheap[1]",
    "could not call it",
    withProviderSettings({ cascade: { cheap: ["near", "gone"] } }),
  ],
  ["context.summary_provider", "no summary would be written", { context: { summary_provider: "gone" } }],
];

const WARNINGS: DiagnosticCase[] = [
  ["pre_execution", "the manual runs are the spec", { pre_execution: [] }],
  [
    "goals[0].description",
    "under 12 bytes",
    { goals: [buildGoal("translated", { description: "All done." })] },
  ],
  ["validations", "only finish goal by goal", { validations: [buildValidation("pages")] }],
  [
    "validations[2].detector",
    "Use a script detector",
    withDetector({ type: "judge", standard: "the glossary" }),
  ],
  [
    "validations[2].detector.min_score",
    "from 0 to 10",
    withDetector({ type: "judge", standard: "the glossary", min_score: 80 }, { blocking: false }),
  ],
  [
    "validations[4].detector.artifact",
    "stem of 2 files",
    withValidations(
      buildFileValidation("a/de.txt"),
      buildFileValidation("b/de.txt"),
      buildRegexValidation("de"),
    ),
  ],
  ["success[0].threshold", "no effect", withScenario({ mode: "objective", threshold: 5 })],
  ["stop_gates", "will bill until someone notices", { stop_gates: {} }],
  ["stop_gates.max_iterations", "miscalibrated verifier", withStopGates({ max_iterations: 101 })],
  [
    "stop_gates.no_progress_iterations",
    "staleness detection is off",
    withStopGates({ no_progress_iterations: 0 }),
  ],
  [
    "execution_guidelines.items[0].guideline",
    "under 12 bytes",
    { execution_guidelines: { items: [{ name: "a", guideline: "Go." }] } },
  ],
  [
    "default_skills[0].init_command",
    "argv and not a shell line, so &&",
    withSkill({ source: "git", url: "https://example.com/a", init_command: "make && make install" }),
  ],
  ["graph.nodes", "implicit builder", { graph: {}, constraints: { per_node: { translated: {} } } }],
  ["graph.nodes", "no judge node", { graph: { nodes: [buildNode("a")] } }],
  ["graph.nodes[0].instruction", "under 16 bytes", withNodes(buildNode("a", { instruction: "Translate." }))],
  ["graph.nodes[0].skills[0]", "never installed", withNodes(buildNode("a", { skills: ["two words"] }))],
  [
    "graph.nodes[2].isolated",
    "builders b, c are in the same wave (2)",
    withNodes(buildNode("a"), buildNode("b", { depends_on: ["a"] }), buildNode("c", { depends_on: ["a"] })),
  ],
  [
    "graph.nodes[0].depends_on",
    "opposite orders",
    {
      ...withPhaseDependencies("a -> b -> c"),
      ...withNodes(buildNode("x", { stage: "a", depends_on: ["y"] }), buildNode("y", { stage: "c" })),
    },
  ],
  [
    "graph.nodes[0].tier",
    "No provider serves the tier standard",
    withProviderSettings({ cascade: { standard: [] } }),
  ],
  ["graph.concurrency.cap", "does not disable the cap", withConcurrency({ mode: "auto", cap: 0 })],
  ["providers.providers", "cannot be dispatched", { providers: {} }],
  [
    "providers.enforce_judge_independence",
    "detector-only verdicts",
    { providers: { providers: [buildProvider("near")] } },
  ],
  [
    "providers.providers[0].args[1]",
    'Did you mean "{system}"?',
    withProvider({ args: ["{prompt}", "{sytem}"] }),
  ],
  ["providers.providers[0].args[0]", "no `model`", withProvider({ args: ["{model}"] })],
  ["providers.providers[0].usage_regex", "no capture group", withProvider({ usage_regex: "\\d+ tokens" })],
  ["skills.min_trials", "has no effect", { skills: { min_trials: 0 } }],
  ["context.max_summary_chars", "truncated to an empty string", { context: { max_summary_chars: 0 } }],
];

describe.each([
  ["error", ERRORS],
  ["warning", WARNINGS],
])("one %s", (severity, rows) => {
  it.each(rows)("at %s says: %s", async (path, expectedMessage, sections) => {
    const lines = await getDiagnosticLines(sections);
    expect(lines).toEqual([expect.stringContaining(expectedMessage)]);
    expect(lines[0].split(": ")[0]).toBe(`${severity} ${path}`);
  });
});

it.each<[string, object]>([
  ["the base loop", {}],
  [
    "an artifact by path and by stem",
    withValidations(
      buildFileValidation("out/de.txt"),
      buildRegexValidation("out/de.txt"),
      buildRegexValidation("de"),
    ),
  ],
  [
    "Rust's own regex syntax",
    withValidations(
      buildFileValidation("de"),
      buildRegexValidation("de", "(?ix) (?P<word> [\\w&&[^\\d]]+ ) \\p{Greek} \\z"),
    ),
  ],
  [
    "a regex that causes catastrophic backtracking in other engines",
    withValidations(buildFileValidation("de"), buildRegexValidation("de", "^(a+)+$")),
  ],
  [
    "builders in a chain",
    withNodes(buildNode("a"), buildNode("b", { depends_on: ["a"] }), buildNode("c", { depends_on: ["b"] })),
  ],
  ["one unisolated builder in a wave", withNodes(buildNode("a"), buildNode("b", { isolated: true }))],
  [
    "builders in a wave, one at a time",
    { graph: { ...withNodes(buildNode("a"), buildNode("b")).graph, concurrency: { mode: "sequential" } } },
  ],
  [
    "an advisory objective judge",
    withDetector({ type: "judge", standard: "the glossary" }, { blocking: false }),
  ],
  [
    "stop gates at their bounds",
    withStopGates({ max_iterations: 100, no_progress_iterations_randomness: 2 }),
  ],
  ["thresholds of 0", withScenario({ threshold: 0 })],
  ["lists, ranges, steps and Sunday as 7", withCron("0,30 8-18/2 * 1-12 7")],
  ["the leap day", withCron("0 0 29 2 *")],
  [
    "an https skill",
    withSkill({ source: "github", url: "https://example.com/acme/glossary.git", init_command: "make" }),
  ],
  [
    "braces that are the program's own syntax",
    withProvider({ args: ["{prompt}", '{"model":1}', "${node}", "{print}"] }),
  ],
  [
    "one provider, where judges may share it",
    { providers: { providers: [buildProvider("near")], enforce_judge_independence: false } },
  ],
])("reports no diagnostic for %s", async (_, sections) => {
  expect(await getDiagnosticLines(sections)).toEqual([]);
});

it("rejects randomness if staleness is never counted", async () => {
  expect(
    await getDiagnosticLines(
      withStopGates({ no_progress_iterations: 0, no_progress_iterations_randomness: 1 }),
    ),
  ).toEqual([
    expect.stringMatching(/^warning .*staleness detection is off/),
    expect.stringMatching(/^error .*randomness: .*can never fire/),
  ]);
});

it("rejects an empty list of validations", async () => {
  expect(await getDiagnosticLines({ validations: [] })).toContainEqual(
    expect.stringMatching(/^error validations: .*no goal could ever be met/),
  );
});

it("reports every cycle, and every unknown name of a line", async () => {
  const dependencies = Object.entries({ a: ["b"], b: ["a"], c: ["a", "d"], d: ["c"] });
  const graph = withNodes(...dependencies.map(([id, depends_on]) => buildNode(id, { depends_on })));
  expect(await getDiagnosticLines({ ...graph, ...withPhaseDependencies("here -> there") })).toEqual(
    ["a -> b -> a", "c -> d -> c", '"here"', '"there"'].map((text) => expect.stringContaining(text)),
  );
});
