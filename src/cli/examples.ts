/** A command line's arguments and its description. */
export type CliExample = readonly [args: string, purpose: string];

const REGISTRY_ARGUMENTS = "--registry ~/.config/loopwright/registry.yaml";

export const GETTING_STARTED_EXAMPLES: readonly CliExample[] = [
  ["init", "Write two Taskpacks and their workflow"],
  ["plan --skip-credentials", "See what a run of it may do"],
  ["run --no-publish", "Try it on this machine, and keep the change as a patch"],
  ["run --help", "See a command's options and examples"],
];

export const COMMAND_EXAMPLES = {
  init: [
    ["init", "A task that makes the failing tests pass, and one that implements issues"],
    ['init --goal "Fix the type errors." --test "npx tsc" --writable src', "A task of your own"],
    ["init --loop md", "A loop file in Markdown"],
    ["init --workflow", "That loop's workflow"],
    [
      `init --managed ${REGISTRY_ARGUMENTS} --publisher-url https://publisher.example.com`,
      "A registry, a ControllerConfig and their workflow",
    ],
  ],
  check: [
    ["check", "The repository's config, and the keys that it needs"],
    [
      "check --config .loopwright/docs.yaml --strict --skip-credentials",
      "Another config, in CI with no keys",
    ],
    [`check ${REGISTRY_ARGUMENTS} --registry-sha256 "$pin"`, "In managed mode"],
  ],
  plan: [
    ["plan --skip-credentials", "Steps, scope, budgets, endpoints and credentials"],
    ["plan --config .loopwright/loop.yaml --mermaid", "A loop's graph"],
  ],
  doctor: [["doctor", "Whether this machine can run the repository's task"]],
  run: [
    ["run --no-publish", "Keep the verified change as a patch"],
    ["run --run-id fix-1", "Open the pull request, with GITHUB_TOKEN set"],
    ["run --no-publish --base-url http://127.0.0.1:8080/v1", "Use a model server of your own"],
  ],
  verify: [
    ["verify", "Verify this branch's commits against the task's scope and checks"],
    ["verify --base HEAD", "Run the checks alone, to see that they work in the sandbox"],
  ],
  resume: [
    ["resume --run-id fix-1", "Continue after a crash or a cancellation"],
    ["resume --run-id fix-1 --approve 5371cc3b761dcc88", "Publish the pending change that has this digest"],
  ],
  reconcile: [
    ["reconcile --run-id fix-1 --wait", "Poll until it is known whether a pull request was opened"],
    [
      "reconcile --run-id fix-1 --receipt receipt.json",
      "Record the outcome from the endpoint's signed response",
    ],
  ],
  status: [["status --run-id fix-1 --json", "The run's status, for a script"]],
  inspect: [["inspect --run-id fix-1 --output fix-1-copy", "List the journal, and copy the run"]],
  pin: [
    [`pin ${REGISTRY_ARGUMENTS}`, "After an edit to the registry, or an upgrade"],
    [`pin ${REGISTRY_ARGUMENTS} --image node:26`, "With an image in place of the runner's toolchain"],
  ],
  convert: [["convert --config .loopwright/loop.md --to yaml", "Print a Markdown loop as YAML"]],
  serve: [
    ["serve --repository acme/app --protect deploy", "One key, from LOOPWRIGHT_PUBLICATION_SIGNING_SECRET"],
    ["serve --config endpoint.yaml --check", "Validate a config with several keys"],
  ],
} satisfies Record<string, CliExample[]>;

export type CliCommandName = keyof typeof COMMAND_EXAMPLES;

/** Formats `examples` as shell lines, each after a comment with its purpose. */
export function formatExamples(examples: readonly CliExample[]): string {
  return examples.map(([args, purpose]) => `# ${purpose}\nloopwright ${args}`).join("\n");
}
