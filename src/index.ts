// The bundle's one entry. Each part is its own chunk, and all share one copy of every dependency.
// scripts/build.ts generates the launchers, such as dist/action.js, each of which calls one export.

export async function cli(): Promise<number> {
  return (await import("./cli/main.ts")).runCli(process.argv.slice(2));
}

export async function action(): Promise<number> {
  return (await import("./action/main.ts")).runAction();
}

export async function post(): Promise<number> {
  return (await import("./action/post.ts")).runPostStep();
}

/** Runs in a worker thread, where loading it starts it. */
export async function codemodeWorker(): Promise<void> {
  await import("@earendil-works/pi-codemode/worker");
}
