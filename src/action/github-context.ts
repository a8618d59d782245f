// The package's entry also loads two HTTP clients, so the build replaces this module with the context alone.
// Only the entries (main.ts and post.ts) import it. All other code receives a WorkflowEvent and a Runner.
export { context as githubContext } from "@actions/github";
