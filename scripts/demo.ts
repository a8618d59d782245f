// Runs the built action on examples/managed, as a workflow would.
import { startManagedExample } from "../test/helpers/managed-example.ts";
import { git } from "../test/helpers/repository.ts";
import { startActionStep } from "../test/helpers/actions-runner.ts";

console.log(`Loopwright demo
  Real:      the action, git, the containers, the checks, the gate and the signed endpoint.
  Not real:  the model is scripted, and GitHub is emulated on this machine.`);

await using example = await startManagedExample();
const onOutput = (text: string) =>
  process.stdout.write(text.replaceAll("::group::", "\n▸ ").replaceAll("::endgroup::\n", ""));
await using step = startActionStep({ ...example, onOutput });
const { exitCode } = await step.ended;

const { github } = example;
const [pull] = github.pullRequests;
if (exitCode !== 0 || pull?.comments.length !== 1) {
  console.error(
    "The demo did not produce a pull request with a report comment. See the log above for the cause.",
  );
  process.exitCode = 1;
} else {
  console.log(`▸ Pull request #${pull.number}: ${pull.title}\n  ${pull.head} into ${pull.base}\n`);
  console.log(pull.body.replace(/^/gm, "  "));
  console.log(git(github.gitDirectory, "diff", pull.base, pull.head));
  console.log(
    `\nThe report above was posted on the pull request, as ${pull.comments[0].length} characters of Markdown.`,
  );
}
