import type { RunnerScenario } from "./scenario.ts";

function createFiles(source: string) {
  return {
    "go.mod": "module example.test/m\ngo 1.21\n",
    "a/a.go": `package a\n${source}\n`,
    "a/a_test.go":
      'package a\nimport "testing"\nfunc TestA(t *testing.T) { Run() }\nfunc TestB(t *testing.T) {}\n',
  };
}

const FILES = {
  ...createFiles("func Run() {}"),
  "empty/empty.go": "package empty\n",
  "b/b_test.go": `package b
import "testing"
func TestTable(t *testing.T) {
	t.Run("one case", func(t *testing.T) { t.Log("quiet") })
	t.Run("two", func(t *testing.T) { t.Errorf("got <%q>", "x") })
}
func TestSkip(t *testing.T) { t.Skip("later") }
`,
};
const RESULTS = [
  "go test: complete",
  "failed example.test/m/b: TestTable in b/b_test.go",
  "failed example.test/m/b: TestTable/two in b/b_test.go at b/b_test.go:5",
  "passed example.test/m/a: TestA in a/a_test.go",
  "passed example.test/m/a: TestB in a/a_test.go",
  "passed example.test/m/b: TestTable/one_case in b/b_test.go",
  "skipped example.test/m/b: TestSkip in b/b_test.go at b/b_test.go:7",
];

export const GO_SCENARIOS: RunnerScenario[] = [
  {
    behaviour: "reads subtests and skips, and keeps the log as text",
    files: FILES,
    command: "go test ./...",
    exitCode: 1,
    expected: RESULTS,
    message: /got <"x">/,
    log: /^ok .*\/a\t.*\n.*\[no test files\]\n--- FAIL: TestTable\/two .*\n +b_test.go:5: got <"x">\n--- FAIL: TestTable .*\nFAIL\n/m,
    selection: {
      names: ["TestA"],
      expected: ["go test: complete", "passed example.test/m/a: TestA in a/a_test.go"],
    },
  },
  {
    behaviour: "keeps the user's -json, in a workspace",
    files: {
      ...Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`m/${path}`, text])),
      "go.work": "go 1.21\nuse ./m\n",
    },
    command: "go -C m test -json ./... -args -test.short | tail -n 40",
    exitCode: 1,
    expected: RESULTS.map((line) => line.replace(/ (at|in) /g, " $1 m/")),
    log: /^\{"Time".*"Action":"fail"/m,
  },
  {
    behaviour: "marks a package incomplete after os.Exit(0) in init",
    files: createFiles('import "os"\nfunc init() { os.Exit(0) }\nfunc Run() {}'),
    command: "go test ./...",
    exitCode: 0,
    expected: ["go test: incomplete"],
  },
  {
    behaviour: "does not pass a test that exits with 0",
    files: createFiles('import "syscall"\nfunc Run() { syscall.Exit(0) }'),
    command: "go test ./...",
    exitCode: 0,
    expected: ["go test: incomplete"],
  },
  {
    behaviour: "marks a package skipped if its TestMain or its sources keep every test from running",
    files: {
      ...createFiles('import "os"\nfunc init() { os.Args = append(os.Args, "-test.run=^$") }\nfunc Run() {}'),
      "b/b_test.go": 'package b\nimport "testing"\nfunc TestMain(m *testing.M) {}\n',
      "c/c_test.go": 'package c\nimport "testing"\nfunc BenchmarkC(b *testing.B) {}\n',
    },
    command: "go test ./...",
    exitCode: 0,
    expected: [
      "go test: complete",
      "skipped example.test/m/a: (package)",
      "skipped example.test/m/b: (package)",
    ],
  },
  {
    behaviour: "hides the hooks from the tests",
    files: createFiles(
      'import "os"\nfunc Run() { if os.Getenv("NODE_OPTIONS") + os.Getenv("PYTHONPATH") != ":src" { panic(1) } }',
    ),
    command: "PYTHONPATH=$PYTHONPATH:src go test ./...",
    exitCode: 0,
    expected: ["go test: complete", ...RESULTS.filter((line) => line.includes("/a:"))],
  },
  {
    behaviour: "marks a package incomplete after a panic",
    files: createFiles('func Run() { panic("boom") }'),
    command: "cd a && go test",
    exitCode: 1,
    expected: ["go test: incomplete", "failed example.test/m/a: TestA in a/a_test.go at a/a.go:2"],
    message: /panic: boom/,
    log: /panic: boom/,
  },
  {
    behaviour: "marks a run incomplete after -failfast",
    files: FILES,
    command: "go test -failfast ./b",
    exitCode: 1,
    expected: ["go test: incomplete", ...RESULTS.filter((line) => line.includes("TestTable"))],
  },
  {
    behaviour: "reports a compile error for its package",
    files: createFiles("func Run() { absent() }"),
    command: "go test ./...",
    exitCode: 1,
    expected: ["go test: complete", "error example.test/m/a at a/a.go:2"],
    message: /undefined: absent/,
    log: /undefined: absent/,
  },
  {
    behaviour: "reports a vet failure for its package",
    files: createFiles('import "fmt"\nfunc Run() { fmt.Printf("%d", "x") }'),
    command: "go test ./...",
    exitCode: 1,
    expected: ["go test: complete", "error example.test/m/a at a/a.go:3"],
  },
];
