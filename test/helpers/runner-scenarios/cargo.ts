import type { RunnerScenario } from "./scenario.ts";

function createManifest(name: string) {
  return `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2024"\n`;
}

function createFiles(body: string) {
  return { "Cargo.toml": createManifest("a"), "src/lib.rs": `#[test]\nfn a() { ${body} }\n` };
}

const WORKSPACE_FILES = {
  "Cargo.toml": '[workspace]\nmembers = ["a", "b"]\nresolver = "3"\n',
  "a/Cargo.toml": createManifest("a"),
  "a/src/lib.rs": "mod calc;\n/// ```\n/// a::run();\n/// ```\npub fn run() {}\n",
  "a/src/calc.rs": `#[cfg(test)]
mod tests {
    #[test] fn adds() { print!("noise"); }
    #[test] fn adds_wrongly() { assert_eq!(1, 2); }
    #[test] #[ignore = "later"] fn ignored() {}
    #[test] #[should_panic] fn panics() { panic!() }
}
`,
  "a/tests/it.rs": "#[test] fn works() {}\n",
  "b/Cargo.toml": createManifest("b"),
  "b/src/main.rs": "fn main() {}\n",
  "b/tests/it.rs": "#[test] fn works() {}\n",
};
const WORKSPACE_RESULTS = [
  "cargo test: complete",
  "failed a/src/lib.rs: calc::tests::adds_wrongly in a/src/calc.rs at a/src/calc.rs:4",
  "passed a/src/lib.rs (doc): run",
  "passed a/src/lib.rs: calc::tests::adds in a/src/calc.rs",
  "passed a/src/lib.rs: calc::tests::panics - should panic in a/src/calc.rs",
  "passed a/tests/it.rs: works",
  "passed b/tests/it.rs: works",
  "skipped a/src/lib.rs: calc::tests::ignored in a/src/calc.rs",
];
const WORKSPACE = {
  files: WORKSPACE_FILES,
  exitCode: 101,
  expected: WORKSPACE_RESULTS,
  message: /left: 1\n right: 2/,
};

export const CARGO_SCENARIOS: RunnerScenario[] = [
  {
    ...WORKSPACE,
    behaviour: "reads every target of a workspace with -q",
    command: "cargo test -q",
    selection: {
      names: ["calc::tests::adds"],
      expected: ["cargo test: complete", "passed a/src/lib.rs: calc::tests::adds in a/src/calc.rs"],
    },
  },
  {
    ...WORKSPACE,
    behaviour: "reads a run with a toolchain and --nocapture",
    command: "cargo +stable test --workspace -- --nocapture --test-threads=1",
    selection: { names: ["run"], expected: ["cargo test: complete", "passed a/src/lib.rs (doc): run"] },
  },
  {
    ...WORKSPACE,
    behaviour: "reads a verbose, coloured run whose stdout is redirected",
    command: "cargo test --verbose --color always --no-fail-fast >/tmp/log",
  },
  {
    behaviour: "marks a target incomplete after process::exit(0)",
    files: createFiles("std::process::exit(0)"),
    command: "cargo test",
    exitCode: 0,
    expected: ["cargo test: incomplete"],
  },
  {
    behaviour: "marks a target incomplete after an exit in a constructor",
    files: createFiles(
      'extern "C" fn exit() { std::process::exit(0) } #[used] #[unsafe(link_section = ".init_array")] static EXIT: extern "C" fn() = exit;',
    ),
    command: "cargo test",
    exitCode: 0,
    expected: ["cargo test: incomplete"],
  },
  {
    behaviour: "accepts a target without the harness",
    files: {
      ...createFiles(""),
      "Cargo.toml": `${createManifest("a")}[[test]]\nname = "custom"\nharness = false\n`,
      "tests/custom.rs": "fn main() {}",
    },
    command: "cargo test",
    exitCode: 0,
    expected: ["cargo test: complete", "passed src/lib.rs: a"],
  },
  {
    behaviour: "marks a run incomplete after a kill at the timeout",
    files: createFiles("loop { std::thread::park() }"),
    command: "cargo test",
    timeoutMs: 8000,
    exitCode: null,
    expected: ["cargo test: incomplete"],
  },
  {
    behaviour: "ends although a test leaves a process running",
    files: createFiles('std::process::Command::new("sleep").arg("600").spawn().unwrap();'),
    command: "cargo test --lib",
    exitCode: 0,
    expected: ["cargo test: complete", "passed src/lib.rs: a"],
  },
  {
    behaviour: "reports a compile error",
    files: createFiles("absent()"),
    command: "cargo test",
    exitCode: 101,
    expected: ["cargo test: incomplete", "error at src/lib.rs:2"],
    message: /cannot find function `absent`/,
  },
];
