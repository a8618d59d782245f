import type { RunnerScenario } from "./scenario.ts";

const PYTEST_FILES = {
  "calc.py": "import pytest\ndef add(a, b): return a + b\ndef give_up(): pytest.skip('no')\n",
  "conftest.py": "",
  "tests/test_calc.py": `import pytest, calc
@pytest.mark.parametrize("n", [1, 2])
def test_add(n): assert calc.add(n, 0) == 1
def test_source_skip(): calc.give_up()
@pytest.mark.xfail
def test_known(): assert False
class TestGroup:
    def test_sub(self, subtests):
        for n in (1, 2):
            with subtests.test(n=n): assert n == 1
`,
  "tests/test_skipped.py": "import pytest\npytest.skip('later', allow_module_level=True)\n",
};
const PYTEST_RESULTS = [
  "pytest: complete",
  "failed tests/test_calc.py: TestGroup::test_sub > n=2 at tests/test_calc.py:10",
  "failed tests/test_calc.py: TestGroup::test_sub at tests/test_calc.py:10",
  "failed tests/test_calc.py: test_add[2] at tests/test_calc.py:3",
  "passed tests/test_calc.py: TestGroup::test_sub > n=1",
  "passed tests/test_calc.py: test_add[1]",
  "skipped tests/test_calc.py: test_known at tests/test_calc.py:6",
  "skipped tests/test_calc.py: test_source_skip at calc.py:3",
  "skipped tests/test_skipped.py: (module) at tests/test_skipped.py:2",
];
const PYTEST_SELECTION = {
  names: ["test_add[1]"],
  expected: ["pytest: complete", "passed tests/test_calc.py: test_add[1]"],
};
const ONE_PASS = ["pytest: complete", "passed test_a.py: test_a"];

function createPytestFiles(source: string, name = "calc.py") {
  return { [name]: source, "test_a.py": "import calc\ndef test_a(): calc.run()\n" };
}

function createUnittestFiles(source: string) {
  return {
    "calc.py": source,
    "test_a.py":
      "import unittest, calc\nclass A(unittest.TestCase):\n    def test_a(self): calc.run()\n    def test_b(self): pass\n",
  };
}

const PASSING_SOURCE = "def run(): pass\n";

export const PYTHON_SCENARIOS: RunnerScenario[] = [
  {
    behaviour: "reads pytest's parameters, subtests, skips and expected failures",
    files: PYTEST_FILES,
    command: "pytest -q",
    exitCode: 1,
    expected: PYTEST_RESULTS,
    message: /assert 2 == 1/,
    selection: PYTEST_SELECTION,
  },
  {
    behaviour: "hides the hooks from the tests",
    files: createPytestFiles(
      "import os\ndef run(): assert not {'NODE_OPTIONS', 'PYTHONPATH'} & set(os.environ)\n",
    ),
    command: "pytest",
    exitCode: 0,
    expected: ONE_PASS,
  },
  {
    behaviour: "locates a unittest.SkipTest that a source file raises under pytest",
    files: createPytestFiles("import unittest\ndef run(): raise unittest.SkipTest\n"),
    command: "pytest",
    exitCode: 0,
    expected: ["pytest: complete", "skipped test_a.py: test_a at calc.py:2"],
  },
  {
    behaviour: "reads pytest with xdist",
    files: PYTEST_FILES,
    command: '"$PYTHON_VENV/bin/pytest" -n 2',
    exitCode: 1,
    expected: PYTEST_RESULTS.map((line) => line.replace(/n=(\d)/, "n='$1'")),
    selection: PYTEST_SELECTION,
  },
  {
    behaviour: "reads pytest behind make with its own PYTHONPATH",
    files: {
      ...createPytestFiles(PASSING_SOURCE, "src/calc.py"),
      Makefile: "test:\n\tPYTHONPATH=src pytest\n",
    },
    command: "make test",
    exitCode: 0,
    expected: ONE_PASS,
    selection: { names: [], expected: ["pytest: complete"] },
  },
  {
    behaviour: "keeps a Makefile's default for PYTHONPATH",
    files: {
      ...createPytestFiles(PASSING_SOURCE, "src/calc.py"),
      Makefile: "export PYTHONPATH ?= src\ntest:\n\tpytest\n",
    },
    command: "make test",
    exitCode: 0,
    expected: ONE_PASS,
  },
  {
    behaviour: "reads pytest behind uv run, and runs the project's sitecustomize",
    files: {
      ...createPytestFiles("import sys\ndef run(): sys.is_customized\n", "src/calc.py"),
      "src/sitecustomize.py": "import sys\nsys.is_customized = True\n",
    },
    command: "PYTHONPATH=src uv run --offline --no-project pytest",
    exitCode: 0,
    expected: ONE_PASS,
  },
  {
    behaviour: "does not record or filter a pytest that a test starts",
    files: {
      ...createPytestFiles(
        "import subprocess\ndef run(): assert subprocess.call(['pytest', 'inner.py']) == 1\n",
      ),
      "inner.py": "def test_inner(): assert False\n",
    },
    command: "python -m pytest",
    exitCode: 0,
    expected: ONE_PASS,
    selection: { names: ["test_a"], expected: ONE_PASS },
  },
  {
    behaviour: "records the last attempt of a test that a plugin retries",
    files: createPytestFiles("calls = []\ndef run():\n    calls.append(1)\n    assert len(calls) > 1\n"),
    command: "pytest --reruns 1",
    exitCode: 0,
    expected: ONE_PASS,
  },
  ...Object.entries({
    "os._exit(0) at import": "import os\nos._exit(0)\n",
    "os._exit(0) in a test": "import os\ndef run(): os._exit(0)\n",
    "pytest.exit(returncode=0)": "import pytest\ndef run(): pytest.exit('done', returncode=0)\n",
  }).map(([cause, source]) => ({
    behaviour: `marks pytest incomplete after ${cause}`,
    files: createPytestFiles(source),
    command: "pytest",
    exitCode: 0,
    expected: ["pytest: incomplete"],
  })),
  {
    behaviour: "marks pytest incomplete after sys.exit(0) in a module that conftest.py imports",
    files: { ...createPytestFiles("import sys\nsys.exit(0)\n"), "conftest.py": "import calc\n" },
    command: "pytest",
    exitCode: 0,
    expected: ["pytest: incomplete", "error at calc.py:2"],
  },
  {
    behaviour: "marks pytest incomplete after sys.exit(0) in a module that a test imports",
    files: createPytestFiles("import sys\nsys.exit(0)\n"),
    command: "pytest -W error || true",
    exitCode: 0,
    expected: ["pytest: incomplete", "error"],
  },
  {
    behaviour: "marks pytest incomplete after -x",
    files: { "test_a.py": "def test_a(): assert False\ndef test_b(): pass\n" },
    command: "pytest -x",
    exitCode: 1,
    expected: ["pytest: incomplete", "failed test_a.py: test_a at test_a.py:1"],
  },
  {
    behaviour: "reports pytest's import error for its suite",
    files: createPytestFiles("import absent\n"),
    command: "pytest",
    exitCode: 2,
    expected: ["pytest: incomplete", "error test_a.py at calc.py:1"],
    message: /No module named 'absent'/,
  },
  {
    behaviour: "reports a coverage threshold as an error",
    files: createPytestFiles(`${PASSING_SOURCE}def unused():\n    pass\n`),
    command: "pytest --cov=calc --cov-fail-under=100",
    exitCode: 1,
    expected: ["pytest: complete", "error", "passed test_a.py: test_a"],
    selection: { names: ["test_a"], expected: ONE_PASS },
  },
  {
    behaviour: "reads unittest's subtests, skips and class fixtures",
    files: {
      "calc.py": "import unittest\ndef give_up(): raise unittest.SkipTest('no')\n",
      "tests/__init__.py": "",
      "tests/test_a.py": `import unittest, calc
class A(unittest.TestCase):
    def test_pass(self): pass
    def test_source_skip(self): calc.give_up()
    @unittest.expectedFailure
    def test_known(self): self.fail()
    def test_sub(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertEqual(n, 1)
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise ValueError("fixture")
    def test_b(self): pass
`,
    },
    command: "python3 -m unittest",
    exitCode: 1,
    expected: [
      "unittest: complete",
      "failed tests/test_a.py: A.test_sub > (n=2) at tests/test_a.py:9",
      "failed tests/test_a.py: A.test_sub at tests/test_a.py:9",
      "failed tests/test_a.py: B.test_b at tests/test_a.py:12",
      "passed tests/test_a.py: A.test_pass",
      "passed tests/test_a.py: A.test_sub > (n=1)",
      "skipped tests/test_a.py: A.test_known at tests/test_a.py:6",
      "skipped tests/test_a.py: A.test_source_skip at calc.py:2",
    ],
    message: /AssertionError: 2 != 1/,
    selection: {
      names: ["A.test_pass"],
      expected: ["unittest: complete", "passed tests/test_a.py: A.test_pass"],
    },
  },
  {
    behaviour: "marks unittest incomplete after os._exit(0) at import",
    files: createUnittestFiles("import os\nos._exit(0)\n"),
    command: "python3 -m unittest",
    exitCode: 0,
    expected: ["unittest: incomplete"],
  },
  {
    behaviour: "marks unittest incomplete after --failfast",
    files: createUnittestFiles("def run(): assert False\n"),
    command: "python3 -m unittest -f",
    exitCode: 1,
    expected: ["unittest: incomplete", "failed test_a.py: A.test_a at calc.py:1"],
    selection: { names: [], expected: ["unittest: complete"] },
  },
  {
    behaviour: "reports unittest's import error for its suite",
    files: createUnittestFiles("import absent\n"),
    command: "python3 -m unittest",
    exitCode: 1,
    expected: ["unittest: complete", "error test_a.py at calc.py:1"],
  },
];
