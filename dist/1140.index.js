export const id=1140;export const ids=[1140];export const modules={28736:((e,t,n)=>{n.r(t);n.d(t,{buildTestInstrumentation:()=>buildTestInstrumentation,readTestReports:()=>readTestReports});var r=n(52390);var i=n(76760);;const a=/test ([^\s"]{1,2000}|\S{1,500} - .{0,500}?\(line \d+\))( - (?:should panic|compile fail|compile))? {1,500}\.\.\. (ok$|FAILED|ignored.*)?/gm;const o=/^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored;/gm;function parseLibtestOutput(e){const t=[...e.matchAll(o)].at(-1);const n=e.search(/^(?:failures|successes):\n\n/m);const r=new Set(t&&t[2]!==`0`?listFailedPaths(e.slice(0,t.index)):[]);const i=findFailureMessages(e);const s=new Map;for(const[,o=``,c=``,l]of e.slice(0,n<0?undefined:n).matchAll(a)){if(l?.startsWith(`ignored`))s.set(o,{path:o,mode:c,status:`skipped`,message:l.slice(`ignored, `.length)});else if(t?r.has(o):l===`FAILED`)s.set(o,{path:o,mode:c,status:`failed`,message:i.get(o)??``});else if(t||l===`ok`)s.set(o,{path:o,mode:c,status:`passed`,message:``})}const c=t?Number(t[1])+Number(t[2])+Number(t[3]):-1;return{results:[...s.values()],isComplete:c>=Number(/\d+/.exec(e)?.[0])}}function listFailedPaths(e){return e.slice(e.lastIndexOf(`
failures:
`)).split(`
`).filter(e=>e.startsWith(`    `)).map(e=>e.trim())}function findFailureMessages(e){const t=new Map;for(const[n,r=``]of e.matchAll(/thread '(\S{1,2000})' (?:\(\d+\) )?panicked at .*(?:\n(?!note: |stack backtrace:|test ).+){0,20}/g))t.set(r,n);const[,...n]=e.split(/^---- (.+) stdout ----$/m);for(let e=0;e<n.length;e+=2)t.set(n[e]??``,(n[e+1]??``).replace(/^(?:failures:$|stack backtrace:$|note: run with `RUST_BACKTRACE)[^]*/m,``));return t}var s=n(21154);var c=n(73024);var l=n(84450);var u=n(5415);var d=n(21993);var f=n(23268);;const p={"cargo.sh":`# Records the output of \`cargo test\`, with one line for each test and a header for each target.
lw_remove_shim cargo
lw_subcommand= lw_previous= lw_toolchain= lw_manifest= lw_has_separator= lw_is_exact=
for lw_argument; do
  case $lw_previous,$lw_argument in
    *,--no-run | *,--list | *,-h | *,--help | *,--format=j* | --format,j*) exec cargo "$@" ;;
    --manifest-path,*) lw_manifest=$lw_argument ;;
    *,--manifest-path=*) lw_manifest=\${lw_argument#*=} ;;
    ,+*) lw_toolchain=$lw_argument ;;
    *,--) lw_has_separator=1 ;;
    *,--exact) lw_is_exact=1 ;;
    --color,* | --config,* | -Z,* | -C,* | *,-*) ;;
    *) lw_subcommand=\${lw_subcommand:-$lw_argument} ;;
  esac
  lw_previous=$lw_argument
done
case $lw_subcommand in
  test | t) lw_start_run cargo || exec cargo "$@" ;;
  *) exec cargo "$@" ;;
esac
cargo \${lw_toolchain:+"$lw_toolchain"} locate-project --workspace --message-format plain \\
  \${lw_manifest:+--manifest-path "$lw_manifest"} >"$lw_run/workspace" 2>/dev/null </dev/null

lw_previous=
for lw_argument; do
  shift
  case $lw_previous,$lw_argument in
    *,-q | *,--quiet | *,--no-fail-fast | *,--format=terse) ;;
    --format,terse) set -- "$@" pretty ;;
    *,"$lw_subcommand") set -- "$@" "$lw_argument" --no-fail-fast && lw_subcommand=/ ;;
    *) set -- "$@" "$lw_argument" ;;
  esac
  lw_previous=$lw_argument
done
if [ -n "$lw_selection" ]; then
  [ -n "$lw_has_separator" ] || set -- "$@" --
  # The harness rejects a repeated flag.
  [ -z "$lw_is_exact" ] || lw_selection=\${lw_selection#--exact }
  set -f
  set -- "$@" $lw_selection
fi
export CARGO_TERM_QUIET=false
lw_record cargo "$@"

# The dep-info file beside a test binary lists the target's source files, starting with the crate root.
awk -v silent_path="$lw_run/silent" '/^running [0-9]+ test/ { delete silent[binary] }
/Doc-tests/ { binary = "" }
END { for (binary in silent) print binary > silent_path }
/Running/ && match($0, /[(\`][^()\`]*-[0-9a-f]+[)\` ]/) {
  binary = substr($0, RSTART + 1, RLENGTH - 2)
  silent[binary]
  path = binary ".d"
  if ((getline line < path) > 0) print binary "\\t" line
  close(path)
}' "$lw_run/log" >"$lw_run/sources" 2>/dev/null
# A binary that printed no header has exited before \`main\` if it contains the built-in harness.
if [ -f "$lw_run/silent" ]; then
  while read -r lw_binary; do grep -ls RUST_TEST_SHUFFLE_SEED "$lw_binary"; done <"$lw_run/silent" >"$lw_run/exited"
fi
exit "$lw_status"
`,"go-log.awk":`# Copies the events of \`go test -json\` to \`log_path\`, and prints what \`go test\` would have printed without -json.
# Text is buffered as JSON, in one array element for each line: appending to a string takes quadratic time in mawk.

# Returns the value of the field that \`match\` has just found, which has a name of \`name_length\` characters.
function get_matched_value(name_length) {
  return RSTART ? substr($0, RSTART + name_length + 4, RLENGTH - name_length - 5) : ""
}

function decode(text,    result, position, size, code) {
  result = ""
  while ((position = index(text, "\\\\")) > 0) {
    size = substr(text, position + 1, 1) == "u" ? 5 : 1
    code = substr(text, position + 1, size)
    result = result substr(text, 1, position - 1) (code in ESCAPES ? ESCAPES[code] : size == 1 ? code : "\\\\" code)
    text = substr(text, position + size + 1)
  }
  return result text
}

function append_line(key, text) {
  lines[key, ++line_counts[key]] = text
}

# Empties the buffer \`key\`, after appending its lines to the buffer \`target\` or printing them if \`is_printed\`.
function drain_buffer(key, target, is_printed,    count, i) {
  count = line_counts[key]
  for (i = 0; i <= count; i++) {
    if (!((key, i) in lines)) continue
    if (target != "") append_line(target, lines[key, i])
    else if (is_printed) printf "%s", decode(lines[key, i])
    delete lines[key, i]
  }
  delete line_counts[key]
}

BEGIN {
  ESCAPES["n"] = "\\n"; ESCAPES["t"] = "\\t"; ESCAPES["r"] = "\\r"; ESCAPES["u001b"] = "\\033"
  ESCAPES["u003c"] = "<"; ESCAPES["u003e"] = ">"; ESCAPES["u0026"] = "&"
}

{ print >> log_path; fflush(log_path) }

!/^[{]"/ { print; fflush(); next }

{
  match($0, /"Action":"[^"]*"/); action = get_matched_value(6)
  match($0, /"Package":"[^"]*"/); package = get_matched_value(7)
  match($0, /"Test":"([^"\\\\]|\\\\.)*"/); test = get_matched_value(4)
  match($0, /"Output":"([^"\\\\]|\\\\.)*"/); text = get_matched_value(6)
  key = package SUBSEP test
  has_ended = action ~ /^(pass|fail|skip)$/
  if (action == "build-output") printf "%s", decode(text) > "/dev/stderr"
  else if (is_verbose) printf "%s", decode(text)
  else if (test == "" && action == "output") {
    append_line(package, last_line[package])
    last_line[package] = text
  } else if (test == "" && has_ended) {
    drain_buffer(package, "", action == "fail" || !has_packages)
    # The tests that did not end.
    for (key in line_counts) if (index(key, package SUBSEP) == 1) drain_buffer(key, "", 1)
    printf "%s", decode(last_line[package])
    delete last_line[package]
  } else if (text ~ /^ *--- FAIL: /) lines[key, 0] = lines[key, 0] text
  else if (action == "output" && text !~ /^=== /) append_line(key, text)
  else if (has_ended) drain_buffer(key, action == "fail" ? package : "", 0)
  fflush()
}
`,"go.sh":`# Records \`go test\` by adding -json. Unless the user asked for JSON, go-log.awk turns it back into text.
lw_remove_shim go
lw_directory=. lw_subcommand=\${1-} lw_is_json= lw_is_verbose= lw_has_packages= lw_previous=
case \${1-} in
  -C) lw_subcommand=\${3-} ;;
  -C=*) lw_subcommand=\${2-} ;;
esac
[ "$lw_subcommand" = test ] || exec go "$@"

lw_read_argument() {
  case $1 in
    --*) set -- "\${1#-}" ;;
  esac
  case $lw_previous,$1 in
    -C,*) lw_directory=$1 ;;
    *,-C=*) lw_directory=\${1#*=} ;;
    *,-c | *,-n | *,-h | *,-help | *,-list | *,-list=* | *,-fuzz | *,-fuzz=* | *,-bench | *,-bench=*) return 1 ;;
    *,-json | *,-json=true) lw_is_json=1 ;;
    *,-v | *,-v=true | *,-test.v) lw_is_verbose=1 ;;
    *,-failfast | *,-failfast=true | *,-test.failfast) lw_is_fail_fast=1 ;;
    *,-run | *,-run=* | *,-skip | *,-skip=* | *,-test.run* | *,-test.skip*) lw_is_filtered=1 ;;
    *,-*) ;;
    *,. | *,all | *,*/*) lw_has_packages=1 ;;
  esac
  lw_previous=$1
}
for lw_argument in \${GOFLAGS-} "$@"; do lw_read_argument "$lw_argument" || exec go "$@"; done
lw_start_run go || exec go "$@"
[ -z "\${lw_is_fail_fast-}" ] || : >"$lw_run/fail-fast"
[ -z "\${lw_is_filtered-}$lw_selection" ] || : >"$lw_run/filtered"
go -C "$lw_directory" list -m -f '{{.Path}} {{.Dir}}' >"$lw_run/modules" 2>/dev/null </dev/null
lw_find -name '*_test.go' -exec grep -HoE '^func (Test|Example|Fuzz)[^ (]*|^//go:build' {} + >"$lw_run/functions"

# The last occurrence of a flag wins, and what follows -args is for the test binary.
lw_is_added=
for lw_argument in "$@" --loopwright-end; do
  case $lw_is_added$lw_argument in
    -args | --args | -- | --loopwright-end)
      lw_is_added=1
      set -- "$@" -json \${lw_selection:+-count=1 "-run=$lw_selection"}
      ;;
  esac
  [ "$lw_argument" = --loopwright-end ] || { shift && set -- "$@" "$lw_argument"; }
done

[ -n "$lw_is_json" ] || lw_copy_stdout() {
  # mawk otherwise waits until its input buffer is full.
  lw_awk=awk
  if command -v mawk >/dev/null; then lw_awk="mawk -W interactive"; fi
  exec $lw_awk -v log_path="$lw_run/log" -v is_verbose="$lw_is_verbose" -v has_packages="$lw_has_packages" \\
    -f "$lw_root/go-log.awk"
}
lw_stderr_log=stderr
lw_record go "$@"
exit "$lw_status"
`,"loopwright_pytest.py":`"""Records pytest through a plugin. With xdist, the controller records, and the workers apply the selection."""

import loopwright_records as records

WORKER_KEY = "loopwright_is_recorded"


def install(config_module):
    get_config = config_module.get_config

    def get_config_with_plugin(*args, **kwargs):
        config = get_config(*args, **kwargs)
        records.call_safely(lambda: config.pluginmanager.register(create_plugin(config_module.hookimpl)))
        return config

    config_module.get_config = get_config_with_plugin


def get_identity(item):
    """Returns the suite, name and title of \`item\`."""
    suite = records.to_repository_path(getattr(item, "path", None) or item.fspath)
    return [suite, item.nodeid.partition("::")[2] or item.name, getattr(item, "originalname", None) or item.name]


def get_result(report):
    """Returns the status and the problem of \`report\`."""
    location = getattr(report, "loopwright_location", None)
    if hasattr(report, "wasxfail") and not report.failed:
        return "skipped", records.create_problem("Expected failure. " + report.wasxfail, location)
    if report.skipped and isinstance(report.longrepr, (tuple, list)):
        path, line, reason = report.longrepr
        return "skipped", records.create_problem(reason, location or records.format_location(path, line))
    if report.passed:
        return "passed", None
    text = report.longreprtext
    message = getattr(getattr(report.longrepr, "reprcrash", None), "message", text)
    problem = records.create_problem(message, location or records.find_text_location(text))
    return "skipped" if report.skipped else "failed", problem


def create_plugin(hookimpl):
    class LoopwrightPlugin:
        recorder = None
        selection = None
        is_complete = False
        is_interrupted = False
        has_failure = False
        failed_report_count = 0
        ended_count = 0

        def __init__(self):
            # By node id, for the tests that are running.
            self.results = {}

        @hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_load_initial_conftests(self, early_config):
            self.config = early_config
            options = vars(early_config.known_args_namespace)
            listings = "help version collectonly markers showfixtures show_fixtures_per_test setuponly setupplan"
            if not any(options.get(name) for name in listings.split()):
                self.recorder = records.Recorder.start("pytest")
            if self.recorder:
                self.selection = records.call_safely(records.read_selection)
                early_config.add_cleanup(lambda: self.recorder.end(self.is_complete))
            outcome = yield
            if outcome.excinfo and self.recorder:
                error = outcome.excinfo[1]
                problem = records.create_problem(str(error), records.find_location(error.__context__ or error))
                self.recorder.add_error(None, problem)

        @hookimpl(optionalhook=True)
        def pytest_configure_node(self, node):
            node.workerinput[WORKER_KEY] = self.recorder is not None

        def pytest_sessionstart(self, session):
            config = self.config = session.config
            if getattr(config, "workerinput", {}).get(WORKER_KEY):
                self.selection = records.call_safely(records.read_selection)
                records.remove_hook_variables()
            # The controller of xdist runs no test, and its workers need the hook.
            elif self.recorder and not config.pluginmanager.has_plugin("dsession"):
                self.recorder.hook_variables = records.remove_hook_variables()
            if self.selection is not None:
                config.option.continue_on_collection_errors = True
                config.option.maxfail = 0

        @hookimpl(hookwrapper=True)
        def pytest_make_collect_report(self, collector):
            suite = records.call_safely(lambda: get_identity(collector)[0])
            if self.selection is not None and suite and suite.endswith(".py") and suite not in self.selection:
                # Before pytest 8, the collector of a package has the path of its __init__.py.
                if not suite.endswith("__init__.py"):
                    collector.collect = list
            outcome = yield
            if not outcome.excinfo:
                outcome.get_result().loopwright_suite = suite

        @hookimpl(trylast=True)
        def pytest_collection_modifyitems(self, items):
            if self.selection is not None:
                identities = map(get_identity, items)
                items[:] = [
                    item
                    for item, (suite, name, _) in zip(items, identities)
                    if name[: records.MAX_NAME_LENGTH] in self.selection.get(suite, ())
                ]

        @hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, item, call):
            # pytest replaces a \`unittest.SkipTest\` with an exception of its own.
            raised = call.excinfo
            outcome = yield
            if not outcome.excinfo:
                # xdist sends a report's attributes to the controller.
                report = outcome.get_result()
                report.loopwright_identity = records.call_safely(get_identity, item)
                if raised or call.excinfo:
                    error = (raised or call.excinfo).value
                    report.loopwright_location = records.call_safely(records.find_location, error)

        def pytest_collectreport(self, report):
            if self.recorder and not report.passed:
                records.call_safely(self.record_collection, report)

        def record_collection(self, report):
            suite = getattr(report, "loopwright_suite", None) or report.nodeid
            status, problem = get_result(report)
            if status == "skipped":
                self.recorder.add_test(suite, "(module)", "(module)", status, problem)
            else:
                self.has_failure = True
                self.failed_report_count += 1
                self.recorder.add_error(suite, problem)

        def pytest_runtest_logreport(self, report):
            if self.recorder:
                records.call_safely(self.record_phase, report)

        def record_phase(self, report):
            self.failed_report_count += report.failed
            if report.outcome == "rerun":
                self.results[report.nodeid] = "rerun", None
                return
            path, _, name = report.nodeid.partition("::")
            # The report of a worker that crashed is made by the controller.
            identity = getattr(report, "loopwright_identity", None) or [
                records.to_repository_path(self.config.rootpath / path),
                name,
                name.partition("[")[0].rpartition("::")[2],
            ]
            status, problem = get_result(report)
            is_subtest = hasattr(report, "context") and hasattr(report.context, "kwargs")
            if is_subtest:
                parts = [report.context.msg] + ["%s=%s" % pair for pair in report.context.kwargs.items()]
                self.recorder.add_subtest(*identity, ", ".join(str(part) for part in parts if part), status, problem)
            previous_status = "started" if report.when == "setup" else self.results.get(report.nodeid, ["started"])[0]
            # A test has passed only once its call has, and its first failure stands.
            is_decisive = status == "failed" or (not is_subtest and (status == "skipped" or report.when == "call"))
            if is_decisive and previous_status not in ("failed", "rerun"):
                self.results[report.nodeid] = status, problem
            elif report.when == "setup":
                self.results[report.nodeid] = "started", None
            if report.when not in ("setup", "call"):
                status, problem = self.results.pop(report.nodeid)
                if status not in ("started", "rerun"):
                    self.ended_count += 1
                    self.has_failure |= status == "failed"
                    self.recorder.add_test(*identity, status, problem)

        def pytest_keyboard_interrupt(self):
            self.is_interrupted = True

        def pytest_internalerror(self, excrepr):
            self.is_interrupted = True
            if self.recorder:
                self.recorder.add_error(None, records.create_problem(str(excrepr)))

        @hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtestloop(self, session):
            yield
            self.is_complete = self.ended_count >= session.testscollected

        @hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_sessionfinish(self, session):
            yield
            self.is_complete &= not self.is_interrupted
            if not (self.recorder and self.is_complete):
                return
            if self.selection is not None:
                # Neither a coverage threshold nor "no tests ran" applies to a selection.
                if not self.has_failure:
                    session.exitstatus = 0
            elif session.testsfailed > self.failed_report_count or (
                session.exitstatus not in (0, 5) and not self.has_failure
            ):
                message = "A pytest plugin failed the run, for example because of a coverage threshold."
                self.recorder.add_error(None, records.create_problem(message))

    return LoopwrightPlugin()
`,"loopwright_records.py":`"""Writes the records of one invocation of pytest or unittest, in the format that records.ts reads."""

import os
import re
import sys
import time

ROOT = os.path.dirname(sys._getframe().f_code.co_filename)
WORK_TREE = os.path.join(os.path.dirname(os.path.dirname(ROOT)), "repo", "")
NESTING_VARIABLE = "LOOPWRIGHT_INSIDE_TEST"
MAX_MESSAGE_LENGTH = 4000
MAX_NAME_LENGTH = 1000
# Further subtests count only towards the status of their test.
MAX_SUBTEST_COUNT = 1000


class Recorder:
    """The record file of the outermost runner. Holds its own references, since tests patch \`os\` and \`json\`."""

    current = None

    @classmethod
    def start(cls, runner):
        """Returns None inside a test, or if the file cannot be created."""
        if cls.current or os.environ.get(NESTING_VARIABLE):
            return None
        try:
            cls.current = cls(runner)
        except Exception:
            return None
        os.environ[NESTING_VARIABLE] = "1"
        return cls.current

    def __init__(self, runner):
        from json import dumps

        self.dumps = dumps
        self.get_pid = os.getpid
        self.pid = os.getpid()
        self.subtest_counts = {}
        self.hook_variables = {}
        name = "%020d-%d.jsonl" % (time.monotonic() * 1e6, self.pid)
        self.file = open(os.path.join(ROOT, name), "ab", buffering=0)
        self.write(type="start", runner=runner)

    def write(self, **record):
        if self.get_pid() == self.pid:
            self.file.write(self.dumps(record).encode() + b"\\n")

    def add_test(self, suite, name, title, status, problem=None):
        file = suite if suite.endswith((".py", ".txt", ".rst", ".md")) and suite[0] != "/" else None
        name = name[:MAX_NAME_LENGTH]
        self.write(type="test", suite=suite, file=file, name=name, title=title, status=status, problem=problem)

    def add_subtest(self, suite, name, title, description, status, problem=None):
        count = self.subtest_counts[suite, name] = self.subtest_counts.get((suite, name), 0) + 1
        if count <= MAX_SUBTEST_COUNT:
            description = re.sub(r" at 0x[0-9a-f]+", "", description)[:200]
            self.add_test(suite, name + " > " + description, title, status, problem)

    def add_error(self, suite, problem):
        self.write(type="error", suite=suite, **problem)

    def end(self, is_complete):
        Recorder.current = None
        os.environ.pop(NESTING_VARIABLE, None)
        os.environ.update(self.hook_variables)
        try:
            self.write(type="end", isComplete=is_complete)
            self.file.close()
        except Exception:
            pass


def call_safely(function, *args):
    """Returns None if \`function\` raises, so that a defect in a hook cannot fail a test."""
    try:
        return function(*args)
    except Exception:
        return None


def remove_hook_variables():
    """Removes the hooks of all runners from the environment, which the tests inherit. Returns the old values."""
    prefix = os.path.dirname(ROOT) + "/"
    variables = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "NODE_OPTIONS") if name in os.environ}
    variables = {name: value for name, value in variables.items() if prefix in value}
    for name, value in variables.items():
        if name == "NODE_OPTIONS":
            value = value.replace("--require %sjavascript/preload.cjs" % prefix, "").strip()
        else:
            # An entry that ends with \`/.\` stands for an empty value.
            entries = ["" if entry == ROOT + "/." else entry for entry in value.split(":")]
            value = ":".join(entry for entry in entries if not entry.startswith(prefix))
        if value:
            os.environ[name] = value
        else:
            del os.environ[name]
    return variables


def read_selection():
    """Returns the selected names by suite, with the names of the tests that own selected subtests, or None."""
    import json

    path = os.path.join(ROOT, "selection.json")
    if not os.path.exists(path):
        return None
    selection = {}
    with open(path, encoding="utf-8") as file:
        for suite, name in json.load(file):
            parts = name.split(" > ")
            selection.setdefault(suite, set()).update(" > ".join(parts[: end + 1]) for end in range(len(parts)))
    return selection


def to_repository_path(path):
    """Returns \`path\` relative to the work tree, or absolute if it is outside."""
    path = os.path.abspath(str(path))
    return path[len(WORK_TREE) :] if path.startswith(WORK_TREE) else path


def format_location(path, line):
    """Returns None for a file that is not the repository's own."""
    if not path or str(path).startswith("<"):
        return None
    path = to_repository_path(path)
    return None if path[0] == "/" or "site-packages/" in path else "%s:%s" % (path, line)


def find_location(error):
    """Returns the innermost location in the repository of \`error\`, or else of the exception that it replaced."""
    for candidate in (error, getattr(error, "__context__", None)):
        location = None
        if isinstance(candidate, SyntaxError):
            location = format_location(candidate.filename, candidate.lineno)
        frames = []
        traceback = getattr(candidate, "__traceback__", None)
        while traceback:
            frames.append(format_location(traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
            traceback = traceback.tb_next
        location = location or next((frame for frame in reversed(frames) if frame), None)
        if location:
            return location
    return None


def find_text_location(text):
    """Returns the last location in the repository of a traceback in Python's or pytest's format."""
    matches = re.findall(r'File "(.+?)", line (\\d+)|^(\\S+\\.py):(\\d+):', text, re.M)
    locations = [format_location(match[0] or match[2], match[1] or match[3]) for match in matches]
    return next((location for location in reversed(locations) if location), None)


def create_problem(message, location=None):
    message = message.replace(WORK_TREE, "").strip()
    if len(message) > MAX_MESSAGE_LENGTH:
        message = message[: MAX_MESSAGE_LENGTH // 4] + "\\n[...]\\n" + message[-MAX_MESSAGE_LENGTH * 3 // 4 :]
    return {"message": message, "location": location}
`,"loopwright_unittest.py":`"""Records unittest at the outermost \`TestSuite.run\`, which every runner that is based on it calls."""

import os
import re
import sys

import loopwright_records as records

NO_TESTS_EXIT_CODE = 5
RESULT_METHODS = "addSuccess addError addFailure addSkip addExpectedFailure addUnexpectedSuccess addSubTest stopTest"


class Run:
    """One \`unittest.main\`, or one suite that another program runs."""

    current = None

    def __init__(self, recorder):
        self.recorder = recorder
        self.selection = records.call_safely(records.read_selection)
        self.is_running = False
        self.is_complete = False
        # The tests that have not ended: by id, a list of identities.
        self.pending = {}
        self.results = {}

    def prepare(self, suite):
        """Applies the selection to \`suite\`, and adds its tests to \`pending\`."""
        kept = []
        for test in suite:
            if hasattr(test, "_tests"):
                self.prepare(test)
            else:
                identity = get_identity(test)
                names = None if self.selection is None else self.selection.get(identity[0], ())
                if names is not None and not (identity[1] in names or (names and is_load_result(test))):
                    continue
                self.pending.setdefault(test.id(), []).append(identity)
            kept.append(test)
        if self.selection is not None:
            suite._tests = kept

    def observe(self, result):
        def wrap(name, method):
            def notify(*args, **kwargs):
                records.call_safely(self.record_event, name, sys.exc_info()[1], *args)
                return method(*args, **kwargs)

            setattr(result, name, notify)

        for name in RESULT_METHODS.split():
            if hasattr(result, name):
                wrap(name, getattr(result, name))

    def record_event(self, event, handled_error, test, *args):
        if event == "stopTest":
            return self.end_test(test)
        if event == "addSubTest":
            test, args = args[0], args[1:]
        status, problem = get_result(event, handled_error, args[0] if args else None)
        if type(test).__name__ == "_ErrorHolder":
            return self.record_fixture(test.description, status, problem)
        if hasattr(test, "_subDescription"):
            subtest, test = test, test.test_case
            self.recorder.add_subtest(*self.pending[test.id()][0], subtest._subDescription(), status, problem)
            if status != "failed":
                return self.results.setdefault(test.id(), ("passed", None))
        if self.results.get(test.id(), [None])[0] != "failed":
            self.results[test.id()] = status, problem

    def end_test(self, test):
        status, problem = self.results.pop(test.id())
        identity = self.pending[test.id()].pop()
        if is_load_result(test) and status == "failed":
            message = problem["message"]
            self.recorder.add_error(identity[0], records.create_problem(message, records.find_text_location(message)))
        else:
            self.recorder.add_test(*identity, status, problem)

    def record_fixture(self, description, status, problem):
        """Gives the result of a class's or module's setup to the tests that it kept from running."""
        method, scope = re.match(r"(\\w+) \\((.*)\\)", description).groups()
        is_setup = method.startswith("setUp")
        groups = [group for key, group in self.pending.items() if is_setup and group and key.startswith(scope + ".")]
        for group in groups:
            while group:
                self.recorder.add_test(*group.pop(), status, problem)
        if status == "failed" and not groups:
            self.recorder.add_error(None, problem)


def is_load_result(test):
    """Returns true for the placeholder of a module that raised an exception when it was imported."""
    return type(test).__module__ == "unittest.loader"


def get_identity(test):
    """Returns the suite, name and title of \`test\`."""
    if is_load_result(test):
        module = test._testMethodName
        paths = (os.path.join(entry, *module.split(".")) + end for entry in sys.path for end in (".py", "/__init__.py"))
        path = next(filter(os.path.isfile, paths), None)
        # For a module that the command names, the placeholder has only the last part of the name.
        return records.to_repository_path(path) if path else module, "(module)", "(module)"
    module = type(test).__module__
    doctest = getattr(test, "_dt_test", None)
    path = doctest.filename if doctest else getattr(sys.modules.get(module), "__file__", None)
    name = test.id()
    name = name[len(module) + 1 :] if name.startswith(module + ".") else name
    title = name.rpartition(".")[2] if doctest else getattr(test, "_testMethodName", name)
    return records.to_repository_path(path) if path else module, name, title


def get_result(event, handled_error, detail):
    """Returns the status and the problem. \`detail\` is the reason for a skip, or an \`exc_info\` tuple."""
    if event == "addSkip":
        return "skipped", records.create_problem(str(detail), records.find_location(handled_error))
    if event == "addUnexpectedSuccess":
        return "failed", records.create_problem("The test is marked as an expected failure, but it passed.")
    if detail is None:
        return "passed", None
    text = records.call_safely(str, detail[1])
    problem = records.create_problem("%s: %s" % (detail[0].__name__, text), records.find_location(detail[1]))
    return "skipped" if event == "addExpectedFailure" else "failed", problem


def call_in_run(function, *args, **kwargs):
    """Calls \`function\` in a new Run, unless a runner has already started."""
    recorder = records.Recorder.start("unittest")
    if not recorder:
        return function(*args, **kwargs)
    recorder.hook_variables = records.remove_hook_variables()
    run = Run.current = Run(recorder)
    try:
        return function(*args, **kwargs)
    except SystemExit as error:
        if run.selection is not None and error.code == NO_TESTS_EXIT_CODE and run.is_complete:
            error.code = 0
        raise
    except Exception as error:
        run.is_complete = False
        recorder.add_error(None, records.create_problem(repr(error), records.find_location(error)))
        raise
    finally:
        Run.current = None
        recorder.end(run.is_complete)


def install(unittest):
    run_suite = unittest.TestSuite.run
    initialize_program = unittest.TestProgram.__init__

    def run_recorded_suite(suite, result, *args, **kwargs):
        run = Run.current
        if run is None or run.is_running:
            return run_suite(suite, result, *args, **kwargs)
        records.call_safely(run.prepare, suite)
        records.call_safely(run.observe, result)
        run.is_running = True
        value = run_suite(suite, result, *args, **kwargs)
        run.is_complete = not any(run.pending.values())
        return value

    def run(suite, result, *args, **kwargs):
        return call_in_run(run_recorded_suite, suite, result, *args, **kwargs)

    def initialize(*args, **kwargs):
        if {"-h", "--help"} & set(getattr(sys, "argv", ())):
            return initialize_program(*args, **kwargs)
        # Starting here records an exit during discovery.
        return call_in_run(initialize_program, *args, **kwargs)

    unittest.TestSuite.run = run
    unittest.TestProgram.__init__ = initialize
`,"maven.sh":`# Sourced through ~/.mavenrc by \`mvn\` and \`mvnw\`. Runs the launcher script again to record a build that runs tests.
lw_has_test_phase=
for lw_argument in \${MAVEN_ARGS-} "$@"; do
  case $lw_argument in
    -DskipTests | -DskipTests=true | -Dmaven.test.skip | -Dmaven.test.skip=true) return 0 ;;
    -*) ;;
    test | *package | *integration-test | verify | install | deploy | *:test | *:test@*) lw_has_test_phase=1 ;;
  esac
done
[ -n "$lw_has_test_phase" ] && lw_start_run maven || return 0
set +e
printf '%s\\n' \${MAVEN_ARGS-} "$@" >"$lw_run/arguments"
lw_find \\( -name '*.java' -o -name '*.kt' -o -name '*.groovy' -o -name '*.scala' \\) -print >"$lw_run/sources"
if grep -qsE '<(module|subproject)>' pom.xml; then : >"$lw_run/has-modules"; fi
if [ -n "$lw_selection" ]; then
  # Failsafe would otherwise run the selected unit tests too, and Surefire the integration tests.
  set -- "$@" "-Dtest=$lw_selection" "-Dit.test=$lw_integration_selection" -DfailIfNoTests=false \\
    -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false \\
    -Dit.failIfNoSpecifiedTests=false -Djacoco.haltOnFailure=false
fi
lw_record "\${BASH:-sh}" "$0" "$@"
exit "$lw_status"
`,"python.sh":`# Puts the hook back on PYTHONPATH, which the command may have replaced.
lw_remove_shim "\${0##*/}"
case :\${PYTHONPATH-}: in
  *":$lw_root/python:"* | *":$lw_root/python/.:"*) ;;
  *) export PYTHONPATH="$lw_root/python\${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
exec "\${0##*/}" "$@"
`,"shim.sh":`# The functions that the shims share. \`lw_root\` is the instrumentation directory. Names have a prefix, because an
# assignment to a variable that the user exported would reach the runner.

# Takes the shim of program $1 off PATH, so that neither this script nor a version manager finds it again.
lw_remove_shim() {
  lw_entry=":$lw_root/shims/$1:"
  lw_path=":$PATH:"
  while [ "\${lw_path#*"$lw_entry"}" != "$lw_path" ]; do
    lw_path="\${lw_path%%"$lw_entry"*}:\${lw_path#*"$lw_entry"}"
  done
  lw_path=\${lw_path#:}
  PATH=\${lw_path%:}
}

# Sets \`lw_list\` to the colon-separated list $1, without the instrumentation's entries.
lw_filter_list() {
  lw_list= lw_rest=$1:
  while [ -n "$lw_rest" ]; do
    case \${lw_rest%%:*} in
      # This entry stands for an empty value.
      "$lw_root"/*/.) lw_list=$lw_list: ;;
      "$lw_root"/*) ;;
      *) lw_list=$lw_list\${lw_rest%%:*}: ;;
    esac
    lw_rest=\${lw_rest#*:}
  done
  lw_list=\${lw_list%:}
}

# Removes the hooks of all runners from the environment, which the tests inherit.
lw_restore_environment() {
  lw_filter_list "$PATH"
  PATH=$lw_list
  lw_filter_list "\${PYTHONPATH-}"
  if [ -n "$lw_list" ]; then PYTHONPATH=$lw_list; else unset PYTHONPATH; fi
  lw_option="--require $lw_root/javascript/preload.cjs"
  case \${NODE_OPTIONS-} in
    "$lw_option") unset NODE_OPTIONS ;;
    *"$lw_option "*) NODE_OPTIONS=\${NODE_OPTIONS%%"$lw_option "*}\${NODE_OPTIONS#*"$lw_option "} ;;
    *" $lw_option") NODE_OPTIONS=\${NODE_OPTIONS%" $lw_option"} ;;
  esac
}

# Creates \`lw_run\`, the directory for one invocation of runner $1. Fails inside a test, or if a tool is missing.
lw_start_run() {
  [ -z "\${LOOPWRIGHT_INSIDE_TEST-}" ] || return 1
  for lw_tool in mkdir mkfifo tee sleep awk; do command -v "$lw_tool" >/dev/null || return 1; done
  lw_index=0
  while :; do
    lw_index=$((lw_index + 1))
    lw_run=$lw_root/$1-runs/$lw_index
    [ -d "$lw_run" ] && continue
    mkdir -p "\${lw_run%/*}" 2>/dev/null && mkdir "$lw_run" 2>/dev/null && break
    [ -d "$lw_run" ] || return 1
  done
  mkfifo "$lw_run/out" "$lw_run/err" 2>/dev/null || return 1
  pwd -P >"$lw_run/directory"
  export LOOPWRIGHT_INSIDE_TEST=1
  lw_restore_environment
}

# Runs \`find\` on the work tree's own files, with the expression "$@".
lw_find() {
  (cd "$lw_work_tree" && find . \\( -name .git -o -name node_modules -o -name vendor \\) -prune -o -type f "$@") 2>/dev/null
}

# Copies the runner's stdout. A shim may redefine this.
lw_copy_stdout() {
  exec tee -a "$lw_run/log"
}

# Runs "$@", appends its stdout to \`log\` and its stderr to the file that \`lw_stderr_log\` names, and sets \`lw_status\`.
lw_record() {
  lw_copy_stdout <"$lw_run/out" &
  lw_readers=$!
  # Where both streams have one destination, one pipe keeps their order.
  if [ -z "\${lw_stderr_log-}" ] && { [ /proc/$$/fd/1 -ef /proc/$$/fd/2 ] ||
    { [ /proc/$$/fd/1 -ef /proc/1/fd/1 ] && [ /proc/$$/fd/2 -ef /proc/1/fd/2 ]; }; }; then
    ("$@" >"$lw_run/out" 2>&1)
  else
    tee -a "$lw_run/\${lw_stderr_log:-log}" <"$lw_run/err" >&2 &
    lw_readers="$lw_readers $!"
    ("$@" >"$lw_run/out" 2>"$lw_run/err")
  fi
  lw_status=$?
  # A process that a test left running may keep the pipes open.
  (sleep 5 && kill $lw_readers) >/dev/null 2>&1 &
  lw_timer=$!
  wait $lw_readers 2>/dev/null
  kill "$lw_timer" 2>/dev/null
  echo "$lw_status" >"$lw_run/status"
}
`,"sitecustomize.py":`"""Hooks pytest and unittest when they are imported, then runs the sitecustomize module that this one shadows.

Every Python process loads this file, so it imports nothing new and is valid in Python 2.
"""

import os
import sys

DIRECTORY = os.path.dirname(os.path.abspath(__file__))
HOOKS = {"_pytest.config": "loopwright_pytest", "unittest": "loopwright_unittest"}


def load_module(name):
    """Executes \`name\`.py from DIRECTORY, which is no longer on sys.path."""
    if name not in sys.modules:
        module = sys.modules[name] = type(sys)(name)
        path = os.path.join(DIRECTORY, name + ".py")
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), module.__dict__)
    return sys.modules[name]


class RunnerFinder(object):
    """Calls a hook's \`install\` after its runner's module has been executed."""

    def find_spec(self, name, path=None, target=None):
        if name not in HOOKS:
            return None
        finders = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in finders if hasattr(finder, "find_spec"))
        spec = next((spec for spec in specs if spec), None)
        if spec is None or type(spec.loader).__name__ != "SourceFileLoader":
            return spec
        execute = spec.loader.exec_module

        def execute_and_install(module):
            execute(module)
            try:
                load_module("loopwright_records")
                load_module(HOOKS[name]).install(module)
            except Exception:
                # With an unsupported version of the runner, nothing is recorded.
                pass

        spec.loader.exec_module = execute_and_install
        return spec


def restore_path():
    """Makes sys.path what it would be without the hook."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    # DIRECTORY/. stands for an unset PYTHONPATH, which \`PYTHONPATH=$PYTHONPATH:src\` turns into the working directory.
    is_extended = DIRECTORY + "/." in entries and len(entries) > 1
    replacement = [os.getcwd()] if is_extended else []
    sys.path[:] = [new for old in sys.path for new in (replacement if os.path.abspath(old) == DIRECTORY else [old])]


def run_shadowed_module():
    this_module = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError as error:
        if "sitecustomize" not in str(error):
            raise
    finally:
        sys.modules.setdefault("sitecustomize", this_module)


restore_path()
if sys.version_info >= (3, 6):
    sys.meta_path.insert(0, RunnerFinder())
run_shadowed_module()
`};var m=n(57010);;const h=`${u.s$}/${m.py}`;;const g=3e4;const _=256*l.D6;const v=1e4;function buildShimScript(e,t={}){const n=Object.entries({root:h,work_tree:u.hy,...t}).map(([e,t])=>`lw_${e}=${(0,d.B)(t.replaceAll(`\0`,``))}`);return[`#!/bin/sh`,...n,p[`shim.sh`],p[e]].join(`
`)}function installShims(e,t){return{files:Object.fromEntries(e.map(e=>[`shims/${e}/${e}`,t])),preamble:[`for lw_program in ${e.join(` `)}; do if command -v $lw_program >/dev/null; then PATH=${h}/shims/$lw_program:$PATH; fi; done`]}}function listRecordedRuns(e,t){const n=`${t}-runs`;if(!e.hasDirectory(n))return[];const a=(0,c.readdirSync)((0,i.join)(e.workTree,n)).length;let o=0;const createLimitError=()=>new f.M1(`The output of ${t} in ${n} exceeds the limit of ${_/l.D6} MiB or ${v} invocations. Make the tests print less, or split the command into several checks.`);if(a>v)throw createLimitError();return Array.from({length:a},(e,t)=>`${n}/${t+1}`).flatMap(t=>{const readFile=n=>{o+=e.stat(`${t}/${n}`)?.size??0;if(o>_)throw createLimitError();const i=e.read(`${t}/${n}`);return i&&(0,r.f)(i.toString())};const n=e.stat(`${t}/directory`)?.mtimeMs;const i=readFile(`status`);return n===undefined?[]:[{exitCode:i?Number(i):null,startTimeMs:n,readFile}]})}function applyExitCode(e,t,n){if(t===null||t>128)return{...e,isComplete:false};if(t===0||e.errors.length>0||e.tests.some(({status:e})=>e===`failed`))return e;const r=n.trim().slice(-2e3)||`${e.runner} exited with code ${t}.`;return{...e,errors:[{...(0,s.Yx)(r),suite:null}],isComplete:false}}function*iterateLines(e){for(let t=0,n;t<e.length;t=n+1){n=e.indexOf(`
`,t);if(n<0)n=e.length;yield e.slice(t,n)}};const y=` (doc)`;const b=`(module)`;const x=/^ +Running (?:(?:unittests )?(\S.*\.rs) \((.+)\)|`(?:\w+=\S* )*(\S+-[\da-f]{16})(?: .*)?`)$|^ +Doc-tests \S+$/gm;const S={instrument:e=>installShims([`cargo`],buildShimScript(`cargo.sh`,{selection:e?buildFilters(e):``})),readReports:({records:e})=>listRecordedRuns(e,`cargo`).map(parseCargoRun)};function buildFilters(e){const t=e.filter(({suite:e})=>e.endsWith(y));const n=[...e.filter(({suite:e})=>e.endsWith(`.rs`)),...t].map(({name:e,file:t})=>e.startsWith(b)?i.posix.basename(t??`.rs`):e.replace(/ .*/s,``));const r=t.length>0?[]:[`--exact`];const a=[...r,...new Set(n.filter(e=>!e.startsWith(`-`))),`(none)`].join(` `);return a.length>g?``:a}function parseCargoRun({exitCode:e,readFile:t}){const n=t(`log`)??``;const r=t(`workspace`)?.trim();const a=r?i.posix.dirname(r):t(`directory`)?.trim()??`.`;const o=listTargets(n,t(`sources`)??``,a);const c=listCompileErrors(n.slice(0,o[0]?.index),a);const l={runner:`cargo test`,tests:[],errors:c,isComplete:c.length===0};let u=0;let d=0;for(const[e,{index:t,sources:r}]of o.entries()){const i=n.slice(t,o[e+1]?.index).split(/^(?=running \d+ tests?$)/m).slice(1);const s=(r.length===0||i.length===0?i:[i.join(``)]).map(parseLibtestOutput);d+=r.length===0?Math.min(i.length,1):i.length;const c=s.flatMap(e=>e.results);const f=new Set(r);for(const e of c)l.tests.push(toTestCase(e,r[0],f,a));if(c.some(({status:e})=>e===`failed`))u++;if(s.some(({isComplete:e})=>!e))l.isComplete=false}if(t(`exited`)&&d<o.length)l.isComplete=false;const f=[...n.matchAll(/^error: (?:doc)?test failed, to rerun .*(?:\n\nCaused by:\n.*)?/gm)];if(f.length>u)l.errors.push({...(0,s.Yx)(f.map(([e])=>e).join(`
`)),suite:null});return applyExitCode(l,e,n)}function listTargets(e,t,n){const r=new Map([...t.matchAll(/^(.+)\t.+?: (.+)$/gm)].map(([,e,t])=>[e,t]));const a=[...e.matchAll(x)].map(({index:e,1:t,2:a,3:o})=>{const c=t??(o&&`${i.posix.basename(o).slice(0,-17)}.rs`);const l=r.get(a??o)?.split(/(?<!\\) /)??(c?[c]:[]);return{index:e,sources:l.map(e=>(0,s.Bd)(e.replaceAll(`\\ `,` `),n)??e)}});return alignTargets(a,e)}function alignTargets(e,t){const n=[...t.matchAll(/\nrunning \d+ tests?$/gm)].map(({index:e})=>e);const r=t.search(/^test \S+ - .*\(line \d+\)/m);const i=e.filter(({sources:e})=>e.length>0);const a=e.length-i.length;const o=r<0?n.length===e.length:a===1&&n.filter(e=>e<r).length===e.length;return o?e.map((e,t)=>({...e,index:n[t]??0})):e}function listCompileErrors(e,t){return[...e.matchAll(/^error(?:\[\w+\])?: (?!could not compile|aborting).*(?:\n.+){0,40}/gm)].slice(0,100).map(([e])=>({...(0,s.Yx)(e,(0,s.xg)(e,t)),suite:null}))}function toTestCase({path:e,mode:t,status:n,message:r},i,a,o){const[,c,l,u]=/^(.+?) - (.*?) ?\(line (\d+)\)$/.exec(e)??[];const d=c===undefined?findModuleFile(e,i??``,a):(0,s.Bd)(c,o);const f=c===undefined?e:l||b;const p=c===undefined?i??``:`${d??c}${y}`;const m={suite:p,file:d,name:f+t,title:f.split(`::`).at(-1)??f,status:n};if(n===`passed`)return m;const h=u?d&&`${d}:${u}`:(0,s.xg)(r.slice(r.search(/panicked at|$/))||r,o);return{...m,problem:(0,s.Yx)(r,h)}}function findModuleFile(e,t,n){const r=e.replaceAll(`r#`,``).split(`::`).slice(0,-1);const i=t.slice(0,t.lastIndexOf(`/`)+1);for(;r.length>0;r.pop()){const e=i+r.join(`/`);const t=[`${e}.rs`,`${e}/mod.rs`].find(e=>n.has(e));if(t)return t}return(0,s.Bd)(t)};const C=/^(?:Test|Example|Fuzz)[\p{L}\p{N}_]*$/u;const w=new Map([[`pass`,`passed`],[`fail`,`failed`],[`skip`,`skipped`]]);const T=16e3;const E={instrument(e){const t=buildShimScript(`go.sh`,{selection:e?buildRunPattern(e):``});const{files:n,preamble:r}=installShims([`go`],t);return{files:{...n,"go-log.awk":p[`go-log.awk`]},preamble:r}},readReports:({records:e})=>listRecordedRuns(e,`go`).flatMap(e=>parseGoRun(e)??[])};function buildRunPattern(e){const t=new Set(e.map(({title:e})=>e).filter(e=>C.test(e)));const n=`^(${[...t].join(`|`)})$`;return n.length>g?`.`:n}function parseGoRun({exitCode:e,readFile:t}){const n={runner:`go test`,tests:[],errors:[],isComplete:true};const r=t(`stderr`)??``;const i=t(`directory`)?.trim();const a=parseModules(t(`modules`)??``);const o=t(`functions`)??``;const c=parseTestFiles(o);const l=t(`filtered`)===null?listTestedDirectories(o):null;const u=new Map;const d=new Map;let p=0;const addBuildError=(e,t)=>{n.errors.push({...(0,s.Yx)(t,(0,s.xg)(t,i)),suite:e})};for(const e of iterateLines(t(`log`)??``)){const t=parseEvent(e);if(!t){const t=/^FAIL\t(\S+) \[\w+ failed\]$/.exec(e)?.[1];if(t)addBuildError(t,r);continue}p++;const{Action:i,Package:o,Test:s,Output:m}=t;if(i===`build-output`)appendOutput(d,t.ImportPath,m);if(o===``)continue;const h=u.get(o)??{directory:findPackageDirectory(a,o),outputs:new Map,hasVerdict:false,hasStartedTest:false,hasFailedTest:false,lastLine:``};u.set(o,h);const g=w.get(i);const getProblem=e=>createGoProblem(e,h.directory,g);h.hasStartedTest||=i===`run`;if(i===`run`)h.outputs.set(s,``);else if(i===`output`)recordOutput(h,s,m);else if(g&&s!==``){if(g===`passed`&&h.outputs.get(s)?.includes(`ok  \t${o}\t`))continue;const e=s.replace(/\/.*/s,``);const t=c.get(`${h.directory}/${e}`)??null;const r={suite:o,file:t,name:s,title:e,status:g};if(g!==`passed`)r.problem=getProblem(h.outputs.get(s)??``);n.tests.push(r);h.outputs.delete(s);h.hasFailedTest||=g===`failed`}else if(g){u.delete(o);if(/ \[\w+ failed\]$/m.test(h.lastLine)){addBuildError(o,d.get(t.FailedBuild)??r);continue}const e=[...h.outputs.values()].join(``);const i=!h.hasVerdict&&(g===`failed`||h.lastLine.startsWith(`ok`));const a=g===`passed`&&!h.hasStartedTest&&(i?c.has(`${h.directory}/TestMain`):l?.has(h.directory??``));const s=f.dH;if(a)n.tests.push({suite:o,file:null,name:s,title:s,status:`skipped`});else if(i)n.isComplete=false;if(g===`failed`&&!h.hasFailedTest)n.errors.push({...getProblem(e),suite:o})}}if(p===0&&e===0)return null;const m=t(`fail-fast`)!==null&&e!==0;if(u.size>0||m)n.isComplete=false;return applyExitCode(n,e,r)}function parseEvent(e){if(!e.startsWith(`{"`))return null;try{const t=JSON.parse(e);const getText=e=>typeof t[e]===`string`?t[e]:``;return{Action:getText(`Action`),Package:getText(`Package`),ImportPath:getText(`ImportPath`),Test:getText(`Test`),Output:getText(`Output`),FailedBuild:getText(`FailedBuild`)}}catch{return null}}function recordOutput(e,t,n){if(t===``){e.lastLine=n;e.hasVerdict||=n===`PASS
`||n===`FAIL
`}if(!/^(?:=== [A-Z]+ | *--- (?:PASS|FAIL|SKIP): )/.test(n))appendOutput(e.outputs,t,n)}function appendOutput(e,t,n){const r=(e.get(t)??``)+n;const i=T/2;e.set(t,r.length>2*T?r.slice(0,i)+r.slice(-i):r)}function createGoProblem(e,t,n){const r=e.match(/^ +\S+\.go:\d+:/gm)??[];const i=n===`skipped`?r.at(-1)??``:e;const a=e.replace(/^ {4}/gm,``)||(n===`failed`?`The test or a subtest failed without a message.`:``);return(0,s.Yx)(a,t===undefined?null:(0,s.xg)(i,t))}function parseModules(e){return[...e.matchAll(/^(\S+) (.+)$/gm)].map(([,e=``,t=``])=>[e,t]).sort(([e],[t])=>t.length-e.length)}function parseTestFiles(e){return new Map([...e.matchAll(/^\.\/(.+):func (.+)$/gm)].map(([,e=``,t=``])=>[i.posix.join(u.hy,i.posix.dirname(e),t),e]))}function listTestedDirectories(e){const t=new Set(e.match(/^.+(?=:\/\/go:build$)/gm));const n=e.match(/^.+(?=:func Test(?!Main$))/gm)??[];return new Set(n.flatMap(e=>t.has(e)?[]:i.posix.join(u.hy,i.posix.dirname(e))))}function findPackageDirectory(e,t){const n=e.find(([e])=>`${t}/`.startsWith(`${e}/`));return n&&i.posix.join(n[1],t.slice(n[0].length))};const D=128*l.D6;const O=1e4;function readRecordedReports(e,t){if(!e.hasDirectory(t))return[];const n=(0,c.readdirSync)((0,i.join)(e.workTree,t)).filter(e=>e.endsWith(`.jsonl`)).sort().map(e=>`${t}/${e}`);if(n.length>O||n.reduce((t,n)=>t+(e.stat(n)?.size??0),0)>D){throw new f.M1(`The test records in ${t} exceed the limit of ${D/l.D6} MiB or ${O} runner invocations. Split the command into several checks.`)}return n.flatMap(t=>parseRecords(e.read(t)?.toString()??``,t)??[])}function parseRecords(e,t){const n=e.split(`
`).slice(0,-1);let r=null;for(const[e,i]of n.entries()){const n=parseFields(i);if(r===null&&n.type===`start`&&typeof n.runner===`string`)r={runner:n.runner,tests:[],errors:[],isComplete:false};else if(r===null||!applyRecord(r,n)){throw new f.M1(`Line ${e+1} of ${t} is not a valid test record. Make sure that the tests do not write to that file.`)}}return r}function parseFields(e){try{return toFields(JSON.parse(e))}catch{return{}}}function toFields(e){return typeof e===`object`&&e!==null?e:{}}function applyRecord(e,t){switch(t.type){case`test`:{const n=parseTestCase(t);if(n)e.tests.push(n);return n!==null}case`error`:{const n=parseProblem(t);if(!n||!isNullableString(t.suite))return false;e.errors.push({...n,suite:t.suite});return true}case`end`:e.isComplete=t.isComplete===true;return typeof t.isComplete===`boolean`;default:return false}}function parseTestCase({suite:e,file:t,name:n,title:r,status:i,problem:a}){if(typeof e!==`string`||!isNullableString(t))return null;if(typeof n!==`string`||typeof r!==`string`)return null;if(i!==`passed`&&i!==`failed`&&i!==`skipped`)return null;const o={suite:e,file:t,name:n,title:r,status:i};if(a===undefined||a===null)return o;const s=parseProblem(toFields(a));return s&&{...o,problem:s}}function parseProblem({message:e,location:t}){return typeof e===`string`&&isNullableString(t)?{message:e,location:t}:null}function isNullableString(e){return e===null||typeof e===`string`};const k={"coverage.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./shared-intercept.cjs"),t=require("./shared-record-writer.cjs");exports.install=function(n){if(!e.l())return;if(t.u){e.r(n,`checkCoverages`,()=>Promise.resolve()),e.r(n.prototype,`checkCoverage`,()=>Promise.resolve());return}let r=null;e.t(console,`error`,(e,[n])=>{t.i(n)&&(r!=null||(r=t.t.openLatestReport()),r==null||r.addError(null,t.a(n,null)))})};',"jest-reporter.cjs":`const e=require("./shared-intercept.cjs"),t=require("./jest.cjs");var n=class{onTestResult(n,r){e.n(()=>t.recordFileResult(r,n.context.config.displayName))}onRunComplete(n,r){e.n(()=>t.recordRunResult(r))}};module.exports=n;`,"jest.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./shared-intercept.cjs"),t=require("./shared-record-writer.cjs"),n=/jest worker|child process exceptions|Call retries were exceeded/i;let r,i=!1,a=!1;function o(n){return e.n(()=>{var o;r=t.t.startReport(`Jest`,()=>i&&!a);let c=[...(o=n.globalConfig.reporters)==null?[[`default`,{}]]:o,[`${e.a}/jest-reporter.cjs`,{}]];n.globalConfig=Object.freeze({...n.globalConfig,reporters:c}),t.u&&s(n)}),n}function s(e){e.globalConfig=Object.freeze({...e.globalConfig,testNamePattern:t.o(),passWithNoTests:!0,bail:0,collectCoverage:!1});let n=[...t.l].map(e=>t.s(`${t.f}/${e}`));e.configs=e.configs.map(e=>Object.freeze({...e,testPathIgnorePatterns:[...e.testPathIgnorePatterns,`^(?!(?:${n.join(`|`)})$)`]}))}function c(e,n,r){let{ancestorTitles:i,title:a,failureMessages:o,location:s}=e,c=l(e),u={suite:n,file:r,name:[...i,a].join(` > `),title:a,status:c};return c===`failed`?{...u,problem:t.a(o.join(`\n`),r)}:c===`passed`||!s?u:{...u,problem:{message:``,location:`${r}:${s.line}`}}}function l({status:e,failing:t}){return e===`failed`?`failed`:e===`passed`&&!t?`passed`:`skipped`}exports.install=function(n){var i;e.t((i=n.CoverageReporter)==null?void 0:i.prototype,`_setError`,(e,[n])=>r==null?void 0:r.addError(null,t.a(n.message,null))),e.r(n,`readConfigs`,(t,[n],r)=>{let i=r();return!e.l()||n.showConfig||n.listTests||n.clearCache?i:i instanceof Promise?i.then(o):o(i)})},exports.recordFileResult=function(e,i){var o,s;let l=t.d(e.testFilePath),u=typeof i==`object`?i.name:i,d=u?`${l} [${u}]`:l;for(let t of e.testResults)r==null||r.addTest(c(t,d,l));let f=e.testExecError;f&&(a||(a=n.test((o=f.message)==null?``:o)),r==null||r.addError(d,f.message?t.n(f,l):t.a((s=f.stack)==null?``:s,l)))},exports.recordRunResult=function({numTotalTestSuites:e,testResults:t,wasInterrupted:n}){i=!n&&t.length>=e};',"mocha.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});let e=require("node:fs");const t=require("./shared-intercept.cjs"),n=require("./shared-record-writer.cjs"),r={pass:`passed`,fail:`failed`,pending:`skipped`},i=/(?<![.\\w])(?:describe|suite|it|test|specify)(?:\\.\\w+)?\\(/;var a=class{mocha;writer=n.t.startReport(`Mocha`,()=>this.#i);#e=/* @__PURE__ */ new Set;#t;#n=0;#r=!1;#i=!1;constructor(e){this.mocha=e,n.u&&o(e)}handleEvent(e,t,n,i){if(t===`start`&&!this.#t&&(this.#t=e,this.#n=e.grepTotal(e.suite)),e!==this.#t)return;let a=r[t];if(a&&this.#a(n,a,i),t!==`end`)return;let{parallel:o,bail:s}=this.mocha.options;this.#i=this.#e.size>=this.#n&&!(o&&(this.#r||s&&e.failures>0))}#a(e,t,r){var i,a;let o=(i=e.file)==null?(a=e.parent)==null?void 0:a.file:i,s=o?n.d(o):null,c=t===`failed`?n.n(r,s):void 0;if(e.type===`test`&&!this.#e.has(e)){this.#e.add(e);let n=e.titlePath().join(` > `);this.writer.addTest({suite:s==null?``:s,file:s,name:n,title:e.title,status:t,problem:c})}else c&&(this.#r||=!e.title.startsWith(`"after all"`),this.writer.addError(s,{...c,message:`${e.title}: ${c.message}`}))}};function o(t){t.files=t.files.filter(t=>n.l.has(n.d(t))||!i.test((0,e.readFileSync)(t,`utf8`))),t.grep(new RegExp(n.o())),t.bail(!1),Object.assign(t.options,{bail:!1,invert:!1,failZero:!1})}exports.install=function(e){let r,i=e=>{t.l()&&(r=new a(e))};t.r(e.prototype,`loadFilesAsync`,(e,a,o)=>(t.n(()=>i(e)),o().catch(i=>{throw(r==null?void 0:r.mocha)===e&&t.n(()=>r==null?void 0:r.writer.addError(null,n.n(i,null))),i}))),t.t(e.prototype,`run`,i),t.t(e.Runner.prototype,`emit`,(e,t)=>r==null?void 0:r.handleEvent(e,...t))};',"node-test.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./shared-rolldown-runtime.cjs");let t=require("node:child_process"),n=require("node:fs"),r=require("node:path");const i=require("./shared-intercept.cjs");let a=require("node:stream");const o=require("./shared-record-writer.cjs");n=e.t(n,1);const s=/^Error: |^Warning: .* asynchronous activity/;function c(e){i.t(a.Readable.prototype,`emit`,(t,[n,r])=>{t.constructor.name===`TestsStream`&&l(n)&&t.eventNames().length!==0&&(Reflect.deleteProperty(a.Readable.prototype,`emit`),i.t(t,`emit`,(t,[n,r])=>{l(n)&&e(n,r)}),e(n,r))})}function l(e){return typeof e==`string`&&e.startsWith(`test:`)}var u=class{isComplete=!1;hasFailure=!1;#e;#t;#n=[];#r=!1;constructor(e,t){this.#e=e,this.#t=t}handleEvent(e,t){e===`test:start`?this.#n[t.nesting]=t.name:e===`test:pass`||e===`test:fail`?this.#i(t,e===`test:fail`):e===`test:bail`||e===`test:interrupted`?this.#r=!0:e===`test:plan`&&t.nesting===0?this.isComplete=!this.#r:e===`test:diagnostic`&&this.isComplete&&this.recordDiagnostic(t)}recordDiagnostic({message:e=``}){s.test(e)&&this.addError(this.#t,o.n({message:e},null))}addError(e,t){this.hasFailure=!0,this.#e.addError(e,t)}#i(e,t){var n,r,i;let{name:a,nesting:s,details:c}=e,l=e.file?o.d(e.file):null,u=(n=(r=this.#t)==null?l:r)==null?o.d((i=process.argv[1])==null?`.`:i):n,d=l&&e.line?`${l}:${e.line}`:null,f=()=>{var e,t;let{message:n,location:r}=o.n((e=c==null||(t=c.error)==null?void 0:t.cause)==null?c==null?void 0:c.error:e,u);return{message:n,location:r==null?d:r}},p=[...this.#n.slice(0,s),a].join(` > `),m=s===0&&o.d(a)===u;if((c==null?void 0:c.type)===`suite`||m){var h,g;let n=m?``:p+` > `,r=(h=o.u===null||o.u===void 0?void 0:o.u.some(e=>e.file===u&&e.name.startsWith(n)))==null||h;t&&r&&!e.todo&&(c==null||(g=c.error)==null?void 0:g.failureType)!==`subtestsFailed`&&this.addError(u,f());return}let _={suite:u,file:u,name:p,title:a,status:`passed`},v=[e.skip,e.todo,!t&&e.expectFailure].find(e=>e!==void 0&&e!==!1);v===void 0?t&&(this.hasFailure=!0,_.status=`failed`,_.problem=f()):(_.status=`skipped`,_.problem={message:typeof v==`string`?v:``,location:d}),this.#e.addTest(_)}};const{existsSync:d,readFileSync:f,writeFileSync:p}=n.default;function m(){let e=0,n=0,a=()=>l.isComplete&&n===e,s=o.t.startReport(`node:test`,a),l=new u(s,null),p=!1;c((e,t)=>{var n;!p||!/^test:(?:pass|fail|diagnostic)$/.test(e)?l.handleEvent(e,t):!o.u&&/^Error: .* coverage does not meet/.test((n=t.message)==null?``:n)&&l.recordDiagnostic(t)}),i.t(t.ChildProcess.prototype,`spawn`,(t,[a])=>{var c;if(!a.envPairs.some(e=>e.startsWith(`NODE_TEST_CONTEXT=`)))return;p=!0;let l=a.args.slice(1).findLast(e=>h(e,a.cwd)),u=o.d((0,r.resolve)((c=a.cwd)==null?``:c,l==null?``:l));if(o.u&&!o.l.has(u)){Object.assign(a,{file:`/bin/sh`,args:[`sh`,`-c`,`:`]});return}o.u&&a.args.splice(1,0,`--test-name-pattern=${g(u)}`);let m=`${s.path}.${++e}`,v={recordPath:s.path,markerPath:`${m}.end`,exceptionPath:`${m}.exception`};_(a,{...v,file:u}),t.on(`exit`,(e,t)=>i.n(()=>{if(d(v.markerPath))n++;else if(e===7&&d(v.exceptionPath))s.addError(u,JSON.parse(f(v.exceptionPath,`utf8`))),n++;else{let n=t==null?`code ${e==null?0:e}`:t,r=`The process of ${u} exited with ${n} before its tests ended.`;s.addError(u,{message:r,location:null})}}))}),o.u&&process.on(`exit`,()=>i.n(()=>{let e=/^\\{"type":"error"|,"status":"failed"/m.test(f(s.path,`utf8`));a()&&!e&&(process.exitCode=0)}))}function h(e,t=``){return/^[^-].*\\.\\w+$/.test(e)&&d((0,r.resolve)(t,e))}function g(e){let t=(o.u!==null&&o.u!==void 0?o.u:[]).filter(t=>t.file===e).flatMap(({name:e})=>{let t=e.split(` > `);return(parseInt(process.versions.node)>=22?t.slice(0,1):t).flatMap((e,n)=>t.slice(n).map((e,r)=>t.slice(n,n+r+1).join(` > `)))});return`^${o.c(t.map(o.s))}$`}function _(e,t){var n,r;let a=`NODE_OPTIONS=`,o=(n=(r=e.envPairs.find(e=>e.startsWith(a)))==null?void 0:r.slice(13))==null?``:n;e.envPairs=[...e.envPairs.filter(e=>!e.startsWith(a)),`${a}${i.o} ${o}`,`${i.i}=${JSON.stringify(t)}`]}function v({recordPath:e,markerPath:t,exceptionPath:n,file:r}){let a=new o.t(e),s=new u(a,r),l=!1,d=0,f=!1,m=[];c((e,t)=>{l=!0,e===`test:enqueue`?d++:(e===`test:pass`||e===`test:fail`)&&d--,m=[],s.handleEvent(e,t)}),process.on(`uncaughtExceptionMonitor`,e=>{m.push(e),i.n(()=>p(n,JSON.stringify(o.n(m[0],r))))}),process.on(`beforeExit`,()=>f=!0),process.on(`exit`,e=>i.n(()=>{var n;let[c]=m,u=e!==0&&m.length>0,h=!i.c(`test`)&&i.c(`assert`),g=e===0&&d<=0&&((n=o.r())==null?void 0:n.startsWith(`${r}:`)),_={suite:r,file:r,name:r,title:r};if(h&&u&&c instanceof Error&&c.name===`AssertionError`)a.addTest({..._,status:`failed`,problem:o.n(c,r)});else if(u)s.addError(r,o.n(c,r));else if(!g&&!(l?s.isComplete:f))return;else e!==0&&!s.hasFailure?s.addError(r,{message:`${r} set the exit code to ${e}.`,location:null}):h&&a.addTest({..._,status:`passed`});(!l||s.isComplete||g)&&p(t,``)}))}exports.install=function(){let e=process.env[i.i];e?v(JSON.parse(e)):m()};',"preload.cjs":'const e=require("./shared-rolldown-runtime.cjs");let t=require("node:module");const n=require("./shared-intercept.cjs");t=e.t(t,1);const r=[[`jest`,/\\/(?:jest-config|@jest\\/reporters)\\/build\\/index\\.js$/],[`mocha`,/\\/mocha\\/lib\\/mocha\\.c?js$/],[`coverage`,/\\/(?:c8\\/lib\\/commands\\/check-coverage|nyc\\/index)\\.js$/]],i=[[`vitest`,/\\/vitest(?:\\.mjs|\\/dist\\/cli\\.js)?$/],[`test-script`,/^(?!.*\\/node_modules\\/).*[/._-](?:test|spec)s?(?:[/._-]|$)/i],[`yarn`,/\\/yarn(?:pkg|-[\\d.]+)?(?:\\.c?js)?$/]],a=t.default.createRequire(`${n.a}/`);function o(e,t){n.n(()=>{a(`node:worker_threads`).isMainThread&&a(`./${e}.cjs`).install(t)})}function s(e){e===`beforeExit`&&n.c(`internal/test_runner/harness`)&&(process.off(`newListener`,s),n.l()&&o(`node-test`))}n.l()&&(process.env.LOOPWRIGHT_NODE_TEST?o(`node-test`):n.n(function(){var e;for(let[t,n]of i)n.test((e=process.argv[1])==null?``:e)&&o(t);n.c(`internal/test_runner/harness`)&&process.listenerCount(`beforeExit`)>0?o(`node-test`):process.on(`newListener`,s),n.r(t.default.prototype,`load`,(e,[t],n)=>{let i=n();for(let[n,i]of r)i.test(t)&&o(n,e.exports);return i})}));',"test-script.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});let e=require("node:fs");const t=require("./shared-intercept.cjs"),n=require("./shared-record-writer.cjs"),r=/(?:^|[/._-])(?:tests?|specs?|scripts?|harness|runner)[/._-]/i,i=/\\bexit\\((?!\\s*0?\\s*\\))|\\bexitCode\\s*=(?!=|\\s*0\\b)/;exports.install=function(){process.on(`exit`,a=>t.n(()=>{var o;let s=a===0&&t.l()?n.r():null;if(s===null||!r.test(n.d((o=process.argv[1])==null?``:o)))return;let c=s.replace(/:\\d+$/,``);r.test(c)||i.test((0,e.readFileSync)(`${n.f}/${c}`,`utf8`))||n.t.startReport(`The test script`,()=>!1).addError(null,{message:`The code under test ended the process with code 0.`,location:s})}))};',"vitest.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});let e=require("node:fs"),t=require("node:url");const n=require("./shared-intercept.cjs"),r=require("./shared-record-writer.cjs"),i=[`list`,`bench`,`init`,`doctor`],a=/Worker exited unexpectedly|Worker \\w+ emitted error|Failed to start \\w+ worker/;function o(e){var t;for(let[t,r]of Object.entries(e))t.endsWith(`Reporter`)&&n.t(r==null?void 0:r.prototype,`onInit`,(e,[t])=>s(t));n.t((t=e.BaseSequencer)==null?void 0:t.prototype,`sort`,({ctx:e})=>s(e))}function s(e){if(!n.l())return;let t=new l(e),i=()=>n.n(()=>t.recordRun());e.reporters.push({onTestModuleEnd:({task:e})=>n.n(()=>t.recordFile(e)),onTestRunEnd:i,onFinished:i}),n.t(e.logger,`error`,(e,[n])=>{r.i(n)&&t.writer.addError(null,r.a(n,null))}),r.u&&c(e)}function c(e){let t={testNamePattern:new RegExp(r.o()),passWithNoTests:!0,bail:0};for(let n of[e.config,e.configOverride,...e.projects.map(({config:e})=>e)])Object.assign(n,t);n.t(e,`runFiles`,(t,n)=>{var i;n[0]=n[0].filter(e=>{var t,n;return r.l.has(r.d((t=(n=e.moduleId)==null?e[1]:n)==null?``:t))}),(i=e.coverageProvider)==null||(i=i.options)==null||delete i.thresholds})}var l=class{writer=r.t.startReport(`Vitest`,()=>this.#n&&!this.#r);#e;#t=/* @__PURE__ */ new Set;#n=!1;#r=!1;constructor(e){this.#e=e}recordRun(){if(this.#n)return;let{state:e}=this.#e;for(let t of e.getFiles())this.recordFile(t);for(let t of e.getUnhandledErrors()){let e=u([t],null);this.#r||=a.test(e.message),this.writer.addError(null,e)}this.#n=!0}recordFile(e){var t,n,i;if(this.#t.has(e.id))return;this.#t.add(e.id);let a=r.d(e.filepath);((t=e.tasks)==null?void 0:t.length)===0&&!r.u&&!/^(?:pass|fail)$/.test((n=(i=e.result)==null?void 0:i.state)==null?``:n)&&(this.#r||=this.#e.isCancelling===!0||e.mode!==`skip`),this.#i(e,[],e.projectName?`${a} [${e.projectName}]`:a,a)}#i(e,t,n,r){var i,a,o;for(let t of(i=(a=e.result)==null?void 0:a.errors)==null?[]:i)this.writer.addError(n,u([t],r));for(let i of(o=e.tasks)==null?[]:o){let e=[...t,i.name];i.tasks?this.#i(i,e,n,r):this.#a(i,{suite:n,file:r,name:e.join(` > `),title:i.name})}}#a({mode:e,result:t,fails:n,location:r},i){var a,o;let s=(a=t==null?void 0:t.state)==null?e:a,c=this.#e.isCancelling&&s===`skip`&&!(t!=null&&t.pending)&&e!==`todo`;if(s===`fail`)this.writer.addTest({...i,status:`failed`,problem:u((o=t==null?void 0:t.errors)==null?[]:o,i.file)});else if(s===`pass`&&!n)this.writer.addTest({...i,status:`passed`});else if(c||![`pass`,`skip`,`todo`].includes(s))this.#r=!0;else{var l,d;let e={message:(l=t==null?void 0:t.note)==null?``:l,location:r?`${(d=i.file)==null?``:d}:${r.line}`:null};this.writer.addTest({...i,status:`skipped`,problem:e})}}};function u(e,t){var n,i;let a=e.map(({name:e,message:n,diff:i,stack:a,stacks:o})=>{let s=o==null?void 0:o.map(e=>`  at ${e.file}:${e.line}:1`).join(`\n`);return r.n({name:e,message:n,diff:i,stack:s!=null&&s.length?s:a},t)}),{message:o}=r.a([...new Set(a.map(e=>e.message))].join(`\n`),t);return{message:o,location:(n=(i=a[0])==null?void 0:i.location)==null?null:n}}exports.install=function(){let[,n=``,r=``]=process.argv;if(i.includes(r))return;let a=(0,e.realpathSync)(n).replace(/\\/(?:vitest\\.mjs|dist\\/cli\\.js)$/,``);setImmediate(()=>{for(let n of[`${a}/dist/node.js`,`${a}/dist/reporters.js`].filter(e.existsSync))import((0,t.pathToFileURL)(n).href).then(o).catch(()=>void 0)})};',"yarn.cjs":'Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});let e=require("node:child_process");const t=require("./shared-intercept.cjs");exports.install=function(){t.t(e.ChildProcess.prototype,`spawn`,(e,[n])=>{n.envPairs=n.envPairs.map(e=>e.replace(/^PATH=/,`PATH=${t.a}/bin:`))})};',"shared-intercept.cjs":'const e=__dirname,t=`--require ${e}/preload.cjs`,n=`LOOPWRIGHT_NODE_TEST`,r=`LOOPWRIGHT_INSIDE_TEST`;function i(){var e,n,i;let{env:a}=process;return((e=a[r])==null?`node`:e)===`node`&&(n=(i=a.NODE_OPTIONS)==null?void 0:i.includes(t))!=null&&n}function a(){var i;let{env:a}=process,o=(i=a.NODE_OPTIONS)==null?void 0:i.replaceAll(t,``).trim();o?a.NODE_OPTIONS=o:delete a.NODE_OPTIONS,Reflect.deleteProperty(a,n),a[r]=`node`;let s=e.replace(/[^/]+$/,``);for(let e of[`PATH`,`PYTHONPATH`]){var c;let t=(c=a[e])==null?void 0:c.split(`:`).flatMap(e=>e.startsWith(s)?e.endsWith(`/.`)?``:[]:e).join(`:`);t?a[e]=t:Reflect.deleteProperty(a,e)}}function o(e){var t,n;return(t=(n=process.moduleLoadList)==null?void 0:n.includes(`NativeModule ${e}`))!=null&&t}function s(e){try{e()}catch{}}function c(e,t,n){let r=e&&Reflect.get(e,t);e&&typeof r==`function`&&Reflect.set(e,t,function(...e){return n(this,e,()=>r.apply(this,e))})}function l(e,t,n){c(e,t,(e,t,r)=>(s(()=>n(e,t)),r()))}Object.defineProperty(exports,"a",{enumerable:!0,get:function(){return e}}),Object.defineProperty(exports,"c",{enumerable:!0,get:function(){return o}}),Object.defineProperty(exports,"i",{enumerable:!0,get:function(){return n}}),Object.defineProperty(exports,"l",{enumerable:!0,get:function(){return i}}),Object.defineProperty(exports,"n",{enumerable:!0,get:function(){return s}}),Object.defineProperty(exports,"o",{enumerable:!0,get:function(){return t}}),Object.defineProperty(exports,"r",{enumerable:!0,get:function(){return c}}),Object.defineProperty(exports,"s",{enumerable:!0,get:function(){return a}}),Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return l}});',"shared-record-writer.cjs":'const e=require("./shared-rolldown-runtime.cjs"),t=require("./shared-intercept.cjs");let n=require("node:fs"),r=require("node:path"),i=require("node:util"),a=require("node:url");n=e.t(n,1);const{workTree:o,selection:s}=JSON.parse((0,n.readFileSync)(`${t.a}/settings.json`,`utf8`)),c=new Set(s==null?void 0:s.map(({suite:e,name:t})=>`${e}\\0${t}`)),l=new Set(s==null?void 0:s.flatMap(({file:e})=>e==null?[]:e));function u(e){return(0,r.relative)(o,e.startsWith(`file:`)?(0,a.fileURLToPath)(e):(0,r.resolve)(e))}function d({suite:e,name:t}){return s===null||c.has(`${e}\\0${t}`)}function f(e){return e.replace(/[\\\\^$.*+?()[\\]{}|/]/g,`\\\\$&`).replaceAll(`\n`,`\\\\n`)}function p(e){let t=[...new Set(e)].join(`|`);return t.length>3e4?`[^]*`:`(?:${t})`}function m(){return`^ ?${p((s==null?[]:s).map(({name:e})=>e.split(` > `).map(f).join(` (?:> )?`)))}$`}const h=/^\\s+at .*(?:\\n|$)/gm,g=/^(?:\\s+at (?:.*? \\(|async )?)?((?:file:\\/\\/)?[^\\s(][^\\n]*?):(\\d+)(?::\\d+\\)?)?(?: \\{)?$/gm;function _(e,t){return e.length>t?`${e.slice(0,t)}…`:e}function v(e,t){var n;let r=[...e.matchAll(g)].flatMap(([,e=``,t=``])=>{if(!/^(?:file:\\/)?\\/|^[^:\\s]+\\.\\w+$/.test(e))return[];let n=u(e.replace(/\\?.*/,``));return/^\\.\\.\\/|(?:^|\\/)node_modules\\//.test(n)?[]:[{path:n,line:t}]}),i=(n=r.find(({path:e})=>e===t))==null?r[0]:n;return i?`${i.path}:${i.line}`:null}function y(){let e={stack:``};return Error.captureStackTrace(e,process.exit),v(e.stack.split(`\n`,2).join(`\n`),null)}function b(e,t){let n=(0,i.stripVTControlCharacters)(e);return{message:_(n.replace(h,``).replaceAll(`file://${o}/`,``).replaceAll(`${o}/`,``).trim(),4e3),location:v(n,t)}}function x(e,t){let n=typeof e==`object`&&e?e:{},{name:r,message:a,stack:o}=n;return typeof a==`string`?{message:b(`${typeof r==`string`?`${r}: ${a}`:a}\n${S(n)}`,t).message,location:typeof o==`string`?v((0,i.stripVTControlCharacters)(o),t):null}:b(C(e),t)}function S({diff:e,expected:t,actual:n,generatedMessage:r}){return typeof e==`string`&&![`simple`,`full`].includes(e)?e:r===!0||t===void 0&&n===void 0?``:`Expected: ${C(t)}\nActual: ${C(n)}`}function C(e){return _((0,i.inspect)(e,{depth:6}),1500)}function w(e){return typeof e==`string`&&/^ERROR: (?:Coverage for|Uncovered) /.test(e)}const T=`${t.a}/records`,{mkdirSync:E,openSync:D,writeSync:O}=n.default;var k=class e{path;#e;#t=``;constructor(e){this.path=e,this.#e=D(e,`a`),t.s()}static startReport(n,r){E(T,{recursive:!0});let i=process.hrtime.bigint().toString().padStart(20,`0`),a=new e(`${T}/${i}-${process.pid}.jsonl`);return a.#n({type:`start`,runner:n}),process.on(`exit`,()=>t.n(()=>a.#n({type:`end`,isComplete:r()}))),a}static openLatestReport(){let t=(n.default.existsSync(T)?n.default.readdirSync(T).sort():[]).findLast(e=>e.endsWith(`.jsonl`));return t===void 0?null:new e(`${T}/${t}`)}addTest(e){d(e)&&this.#n({type:`test`,...e})}addError(e,t){this.#n({type:`error`,suite:e,...t})}#n(e){this.#t+=`${JSON.stringify(e)}\n`,t.n(()=>{O(this.#e,this.#t),this.#t=``})}};Object.defineProperty(exports,"a",{enumerable:!0,get:function(){return b}}),Object.defineProperty(exports,"c",{enumerable:!0,get:function(){return p}}),Object.defineProperty(exports,"d",{enumerable:!0,get:function(){return u}}),Object.defineProperty(exports,"f",{enumerable:!0,get:function(){return o}}),Object.defineProperty(exports,"i",{enumerable:!0,get:function(){return w}}),Object.defineProperty(exports,"l",{enumerable:!0,get:function(){return l}}),Object.defineProperty(exports,"n",{enumerable:!0,get:function(){return x}}),Object.defineProperty(exports,"o",{enumerable:!0,get:function(){return m}}),Object.defineProperty(exports,"r",{enumerable:!0,get:function(){return y}}),Object.defineProperty(exports,"s",{enumerable:!0,get:function(){return f}}),Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return k}}),Object.defineProperty(exports,"u",{enumerable:!0,get:function(){return s}});',"shared-rolldown-runtime.cjs":'var e=Object.create,t=Object.defineProperty,n=Object.getOwnPropertyDescriptor,r=Object.getOwnPropertyNames,i=Object.getPrototypeOf,a=Object.prototype.hasOwnProperty,o=(e,i,o,s)=>{if(i&&typeof i==`object`||typeof i==`function`)for(let c of r(i))!a.call(e,c)&&c!==o&&(s=n(i,c),t(e,c,{get:s&&s.get&&!s.configurable?s.get:()=>i[c],enumerable:!s||s.enumerable}));return e},s=(n,r,s)=>(s=n==null?{}:e(i(n)),o(r||!n||!n.__esModule||!a.call(n,`default`)?t(s,`default`,{value:n,enumerable:!0}):s,n));Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return s}});',"bin/node":`#!/bin/sh
# Stands in for \`node\`, to restore the preload after a script has overwritten NODE_OPTIONS.
shim_directory=\${0%/*}
shim_option="--require \${shim_directory%/*}/preload.cjs"
case " $* $NODE_OPTIONS" in
  # The permission model would deny reading the preload.
  *" --permission"* | *" --experimental-permission"*)
    case $NODE_OPTIONS in
      *"$shim_option"*) NODE_OPTIONS=\${NODE_OPTIONS%%"$shim_option"*}\${NODE_OPTIONS#*"$shim_option"} ;;
    esac
    ;;
  *"$shim_option"*) ;;
  *) export NODE_OPTIONS="$shim_option\${NODE_OPTIONS:+ $NODE_OPTIONS}" ;;
esac

# Only later entries are searched, since an earlier \`node\` may be the wrapper that started this one.
shim_path=:$PATH:
shim_path=\${shim_path#*":$shim_directory:"}
while [ -n "$shim_path" ]; do
  shim_node=\${shim_path%%:*}/node
  shim_path=\${shim_path#*:}
  if [ "$shim_node" != "$0" ] && [ -f "$shim_node" ] && [ -x "$shim_node" ]; then exec "$shim_node" "$@"; fi
done
read -r shim_node <"\${shim_directory%/*}/node-path"
exec "$shim_node" "$@"
`};;const A=`javascript`;const j=`${h}/${A}`;const M={instrument(e){const t={workTree:u.hy,selection:e?.map(({suite:e,file:t,name:n})=>({suite:e,file:t,name:n}))??null};const n=Object.entries({...k,"settings.json":JSON.stringify(t)});return{files:Object.fromEntries(n.map(([e,t])=>[`${A}/${e}`,t])),preamble:[`export NODE_OPTIONS="--require ${j}/preload.cjs\${NODE_OPTIONS:+ $NODE_OPTIONS}"`,`if command -v node >${j}/node-path; then PATH="${j}/bin:$PATH"; fi`]}},readReports:({records:e})=>readRecordedReports(e,`${A}/records`)};var N=n(41229);;const P=`${h}/mavenrc`;const F=/^(.*?)(?:[^/]+\/)?(surefire|failsafe)-reports\/(?:(?!junitreports\/)[^/]+\/)?TEST-[^/]+\.xml$/;const I=/^(?:.*\/)?([\p{L}\p{N}_.]+) \((surefire|failsafe)\)$/u;const L=/maven-(?:surefire|failsafe)-plugin.*(?:There (?:are|were) test failures|: *$)/;const R={instrument(e){const t={selection:e?buildTestFilter(e,`surefire`):``,integration_selection:e?buildTestFilter(e,`failsafe`):``};if(Object.values(t).some(({length:e})=>e>g))t.selection=``;return{files:{mavenrc:buildShimScript(`maven.sh`,t)},preamble:[`{ printf '\\n%s\\n' '[ ! -f ${P} ] || . ${P}' >>${u.yZ}/.mavenrc; } 2>/dev/null || :`]}},readReports:readMavenReports};function buildTestFilter(e,t){const n=e.flatMap(({suite:e})=>{const[,n,r]=I.exec(e)??[];return n&&r===t?[n]:[]});return[...new Set(n)].join(`,`)||`NoSelectedTest`}async function readMavenReports(e){const t=listRecordedRuns(e.records,`maven`);if(t.length===0)return[];const{parseJunitCases:r}=await n.e(1895).then(n.bind(n,41895));const i=(0,N.Ky)(e,e=>F.test(e));return t.flatMap((n,a)=>{const o={runner:`Maven`,tests:[],errors:[],isComplete:true};const s=createSourceFinder(n.readFile(`sources`)??``);const c=t[a+1]?.startTimeMs??Infinity;for(const{path:t,mtimeMs:a}of i){if(a<n.startTimeMs||a>=c)continue;const i=(0,N.bl)(e.workTree.read(t)??Buffer.alloc(0));if(n.exitCode===null&&!/<\/testsuite>\s*$/.test(i.slice(-100)))continue;for(const e of r(i,t))addCase(o,e,t,s)}if(o.tests.length===0&&/Tests run: [1-9]/.test(n.readFile(`log`)??``)&&o.errors.length===0&&n.exitCode===0)return[];return[applyBuildOutcome(o,n)]})}function addCase(e,{className:t,groups:n,name:r,status:i,message:a},o,s){const[,c=``,l=``]=F.exec(o)??[];const u=/^[\w$]+(?:\.[\w$]+)+$/.test(t)?t:n[0]??t;const[d=``,...f]=u.split(`$`);const p=`${c}${d} (${l})`;const m=s(d,c);const h=parseStackTrace(a,e=>s(e,c));if(i===`failed`&&[``,`initializationError`,t].includes(r)){e.errors.push({...h,suite:p});return}const g=r.replace(/[[({].*/s,``)||r;const _={suite:p,file:m,name:[...f,r].join(` > `),title:g,status:i};e.tests.push(i===`passed`?_:{..._,problem:h})}function createSourceFinder(e){const t=e.split(`
`).map(e=>e.slice(`./`.length));const n=Map.groupBy(t,e=>i.posix.parse(e).name);return(e,t)=>{const r=`/${e.replaceAll(`.`,`/`)}.`;const i=n.get(e.split(`.`).at(-1)??``)?.filter(e=>`/${e}`.includes(r));return i?.find(e=>e.startsWith(`${t}src/`))??i?.[0]??null}}function parseStackTrace(e,t){let n=null;const r=e.replace(/\n\s{1,8}at .*/g,e=>{const[,r,i]=/at (?:[^/\s]*\/){0,2}([\w.]+)(?:\$[^.]*)?\.[^.(]+\([^:]+:(\d+)\)/.exec(e.slice(0,1e3))??[];const a=r&&t(r);if(a)n??=`${a}:${i}`;return a?e:``});return(0,s.Yx)(r,n)}function applyBuildOutcome(e,{exitCode:t,readFile:n}){if(t===0)return e;const r=n(`log`)??``;const i=(n(`arguments`)??``).split(`
`);const a=r.match(/^\[ERROR\] Failed to execute goal .*(?:\n\[ERROR\] .*){0,10}/gm)??[];const o=a.filter(e=>!L.test(e.split(`
`,1)[0]??``)||/forked (?:VM|process)|timeout/.test(e));const c=o.map(e=>({...(0,s.Yx)(e.replace(/^\[ERROR\] ?/gm,``).replace(/-> \[Help[^]*/,``).replaceAll(`${u.hy}/`,``),(0,s.xg)(e)),suite:null}));const l=r.includes(`Reactor Summary`)?/^\[INFO\] .* SKIPPED$/m.test(r):n(`has-modules`)!==null;const d=a.some(e=>e.includes(`maven-surefire-plugin`))&&i.some(e=>/^(?:integration-test|verify|install|deploy)$/.test(e));const f=e.isComplete&&c.length===0&&!l&&!d&&!i.some(e=>e.includes(`skipAfterFailureCount`));return applyExitCode({...e,errors:[...e.errors,...c],isComplete:f},t,r)}var z=n(6076);;const B=/^TAP version \d+\r?$/m;const V=/^1\.\.\d+\r?$/m;const H=/^(?:not )?ok \d+\b/m;const U=/^\[… [\d,]+ characters? left out …\]$/m;async function readOutputReports(e){const t=(0,z.$)(e);if(t.length>0)return t;const r=B.test(e)||V.test(e)&&H.test(e);if(!r||U.test(e))return[];return[(await Promise.all([n.e(3415),n.e(1814)]).then(n.bind(n,39433))).parseTapReport(e,`standard output`)]};const W=`python`;const G=[`sitecustomize`,`loopwright_records`,`loopwright_pytest`,`loopwright_unittest`];const K=[`python`,`python3`,`pytest`,`coverage`,`uv`,`poetry`];const q=`grep -qsE '[{]PYTHONPATH:?[-=][^}]|PYTHONPATH *[?]=' /proc/$$/cmdline [Mm]akefile *.mk *.sh scripts/*.sh 2>/dev/null`;function buildVirtualEnvironmentLine(e){const t=[u.hy,u.yZ].flatMap(e=>[`*`,`.[!.]*`].map(t=>`${e}/${t}/lib/python3*/site-packages`));const n=`import sys; "${e}" in sys.path or sys.path.insert(0, "${e}")`;return`for lw_directory in ${t.join(` `)}; do if [ -f "$lw_directory/../../../pyvenv.cfg" ]; then echo '${n}' 2>/dev/null >"$lw_directory/loopwright.pth" || :; fi; done`}const J={instrument(e){const{files:t,preamble:n}=installShims(K,buildShimScript(`python.sh`));for(const e of G)t[`${W}/${e}.py`]=p[`${e}.py`];if(e)t[`${W}/selection.json`]=JSON.stringify(e.map(({suite:e,name:t})=>[e,t]));const r=`${h}/${W}`;const i=`if [ -n "\${PYTHONPATH-}" ]; then PYTHONPATH=${r}:$PYTHONPATH; elif ! ${q}; then export PYTHONPATH=${r}/.; fi`;return{files:t,preamble:[...n,i,buildVirtualEnvironmentLine(r)]}},readReports:({records:e})=>readRecordedReports(e,W)};var Y=n(87969);;async function readReportFiles(e,t,n){const r=[];for(const{path:n}of(0,N.Ky)(e,(0,Y.P8)(t)))r.push(await parseReportFile(e.workTree.read(n)??Buffer.alloc(0),n));if(r.length===0)return[];const i=r.flatMap(e=>e.tests);const a=new Set(n.length>0?i.flatMap(({name:e,title:t})=>[t,...listSuffixes(e)]):[]);const{duplicates:o=[],others:s=[]}=Object.groupBy(n,e=>2*e.tests.filter(({title:e})=>a.has(e)).length>=e.tests.length?`duplicates`:`others`);const c={runner:[...new Set(r.map(({runner:e})=>e))].join(` and `),tests:i,errors:[...r.flatMap(({errors:e})=>e),...o.flatMap(({errors:e})=>e.filter(({suite:e})=>e===null))],isComplete:[...r,...o].every(({isComplete:e})=>e)};return[c,...s]}async function parseReportFile(e,t){const r=(0,N.bl)(e);if(r.trimStart().startsWith(`<`))return(await n.e(1895).then(n.bind(n,41895))).parseJunitReport(r,t);const{isTap:i,parseTapReport:a}=await Promise.all([n.e(3415),n.e(1814)]).then(n.bind(n,39433));if(i(r))return a(r,t);throw new f.M1(`The test report ${t} is ${r.trim()===``?`empty`:`neither JUnit XML nor TAP`}. Make sure that the runner writes one of those formats, and that \`testReport\` matches only its reports.`)}function listSuffixes(e){const t=e.slice(-500);return[...t.matchAll(/^|[ .:]/g)].map(e=>t.slice(e.index+e[0].length))};const X=[M,J,E,S,R];function buildTestInstrumentation(e){const t=X.map(t=>t.instrument(e));return{files:{[N.wZ]:``,...Object.fromEntries(t.flatMap(({files:e})=>Object.entries(e)))},preamble:[`export PATH="${h}/bin:$PATH"`,...t.flatMap(({preamble:e})=>e)]}}async function readTestReports({output:e,workTree:t,records:n},i){const a={output:(0,r.f)(e),workTree:t,records:n};const o=(await Promise.all(X.map(async e=>e.readReports(a)))).flat();if(i.length>0)return readReportFiles(a,i,o);return o.length>0?o:readOutputReports(a.output)}}),21154:((e,t,n)=>{n.d(t,{Bd:()=>toRepositoryPath,NI:()=>exceedsCount,Yx:()=>createProblem,xg:()=>findLocation});var r=n(76760);var i=n(5415);var a=n(16280);const o=4e3;const s=/(?<![\w@.+/-])((?:[\w@.+/-]{1,300})\.[a-z]{1,5})(?::\[?|", line | line )(\d+)/gi;const c=/(?:^|\/)(?:node_modules|site-packages|vendor)\//;function createProblem(e,t=null){return{message:(0,a.kU)(e.trim(),o),location:t}}function toRepositoryPath(e,t=i.hy){const n=r.posix.resolve(i.hy,t,e);return n.startsWith(`${i.hy}/`)?n.slice(i.hy.length+1):null}function findLocation(e,t=i.hy){for(const[,n=``,r]of e.slice(0,4*o).matchAll(s)){const e=toRepositoryPath(n,t);if(e!==null&&!c.test(e))return`${e}:${r}`}return null}function exceedsCount(e,t,n){let r=0;for(let i=e.indexOf(t);i>=0;i=e.indexOf(t,i+1))if(++r>n)return true;return false}}),6076:((e,t,n)=>{n.d(t,{$:()=>readSummaries});const r=300;const i=/^(?:[\w@./-]+ test[\w:-]*:|[\w@./-]+:test[\w:-]*:|\[(?!INFO|WARNING|ERROR)[\w@./:-]+\]:?)(?: |$)/;function sumMatches(e,t){return e.matchAll(t).reduce((e,[,t])=>e+Number(t),0)}function createCountParser(e,t,n){return r=>{const sumCounts=e=>sumMatches(r,new RegExp(`(\\d+) (?:${e})\\b`,`g`));return{passed:sumCounts(e),failed:sumCounts(t),skipped:sumCounts(n)}}}function deriveTotals(e,t,n){return{passed:Math.max(0,e-t-n),failed:t,skipped:n}}const a=[{runner:`node:test`,pattern:/^[ℹ#] tests \d+\n(?:[ℹ#] suites \d+\n)?[ℹ#] pass \d+\n(?:[ℹ#] (?:fail|cancelled|skipped|todo) \d+\n){4}/gm,parseTotals:e=>({passed:sumMatches(e,/pass (\d+)/g),failed:sumMatches(e,/(?:fail|cancelled) (\d+)/g),skipped:sumMatches(e,/(?:skipped|todo) (\d+)/g)})},{runner:`Vitest`,pattern:/(?<=^ *Test Files {2}.*\n) *Tests {2}\d+ [a-z ]+(?:\| \d+ [a-z ]+)*\(\d+\)$/gm,parseTotals:createCountParser(`passed`,`failed`,`skipped|todo|expected fail`)},{runner:`Jest`,pattern:/(?<=^Test Suites: .*\n)Tests: +(?:\d+ [a-z]+, )*\d+ total$/gm,parseTotals:createCountParser(`passed`,`failed`,`skipped|todo`)},{runner:`Mocha`,pattern:/^ {2}\d+ passing \(\d+(?:ms|s|m|h)\)$(?:\n {2}\d+ pending$)?(?:\n {2}\d+ failing$)?/gm,parseTotals:createCountParser(`passing`,`failing`,`pending`)},{runner:`pytest`,pattern:/^(?:=+ )?\d+ (?:passed|failed|skipped|xfailed|xpassed)(?:, \d+ [a-z ]+)* in \d+\.\d\ds(?: \([\d:]+\))?(?: =+)?$/gm,parseTotals:createCountParser(`passed|xpassed`,`failed|errors?`,`skipped|xfailed`)},{runner:`unittest`,pattern:/^Ran \d+ tests? in \d+\.\d{3}s\n\n(?:OK|FAILED|NO TESTS RAN)(?: \(.*\))?$/gm,parseTotals:e=>deriveTotals(sumMatches(e,/^Ran (\d+)/g),sumMatches(e,/(?:(?<!expected )failures|errors|unexpected successes)=(\d+)/g),sumMatches(e,/(?:skipped|expected failures)=(\d+)/g))},{runner:`go test`,pattern:/^ *--- (?:PASS|FAIL|SKIP): \S+ \(\d+\.\d\ds\)$/gm,precondition:/^=== RUN {3}\S/m,parseTotals:e=>({passed:Number(e.includes(`--- PASS: `)),failed:Number(e.includes(`--- FAIL: `)),skipped:Number(e.includes(`--- SKIP: `))})},{runner:`cargo test`,pattern:/^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed; \d+ ignored; \d+ measured;/gm,parseTotals:createCountParser(`passed`,`failed`,`ignored`)},{runner:`Maven`,pattern:/^(?:\[[A-Z]+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/gm,parseTotals:e=>deriveTotals(sumMatches(e,/run: (\d+)/g),sumMatches(e,/(?:Failures|Errors): (\d+)/g),sumMatches(e,/Skipped: (\d+)/g))}];function readSummaries(e){const t=groupLinesByPrefix(e);return a.flatMap(({runner:e,pattern:n,parseTotals:r,precondition:i})=>{const a=i?.test(t)===false?null:t.match(n);if(!a)return[];const o=a.map(r).reduce((e,{passed:t,failed:n,skipped:r})=>({passed:e.passed+t,failed:e.failed+n,skipped:e.skipped+r}));return[{runner:e,tests:[],errors:[],isComplete:true,totals:o}]})}function groupLinesByPrefix(e){const t=e.split(/\r?\n/).filter(e=>e.length<=r);const n=Map.groupBy(t,e=>i.exec(e)?.[0].trimEnd()??``);return[...n.values()].map(e=>`${e.map(e=>e.replace(i,``)).join(`
`)}\n`).join(``)}}),41229:((e,t,n)=>{n.d(t,{Ky:()=>findWrittenFiles,OG:()=>createOversizedError,bl:()=>decodeReport,wZ:()=>s});var r=n(73024);var i=n(76760);var a=n(84450);var o=n(23268);const s=`started`;const c=64*a.D6;const l=256*a.D6;const u=2e4;function findWrittenFiles({workTree:e,records:t},n){const r=t.stat(s)?.ctimeMs??Infinity;const i=[...walkFiles(e)].filter(e=>n(e)).sort().flatMap(t=>{const n=e.stat(t);const i=n&&Math.min(n.mtimeMs,n.ctimeMs)>r;return i?[{path:t,size:n.size,mtimeMs:n.mtimeMs}]:[]});const d=i.find(({size:e})=>e>c);if(d)throw createOversizedError(d.path,`${c/a.D6} MiB`);if(i.length>u||i.reduce((e,{size:t})=>e+t,0)>l){throw new o.M1(`The test reports (${i[0]?.path} and others) exceed the limit of ${l/a.D6} MiB or ${u} files. Split the command into several checks.`)}return i}function createOversizedError(e,t){return new o.M1(`The test report ${e} exceeds the limit of ${t}. Leave the tests' output out of it, or split it into several files.`)}function*walkFiles(e){const t=e.hasDirectory(`.`)?[``]:[];for(const n of t){let a;try{a=(0,r.readdirSync)((0,i.join)(e.workTree,n),{withFileTypes:true})}catch{continue}for(const e of a){if(e.isFile())yield n+e.name;else if(e.isDirectory()&&e.name!==`.git`)t.push(`${n}${e.name}/`)}}}function decodeReport(e){return new TextDecoder(detectEncoding(e)).decode(e)}function detectEncoding(e){const t=e.toString(`latin1`,0,200);if(t.startsWith(`ÿþ`)||t.startsWith(`<\0`))return`utf-16le`;if(t.startsWith(`þÿ`)||t.startsWith(`\0<`))return`utf-16be`;return/^<\?xml[^>]*encoding=["'](?:iso-8859-1|windows-1252)["']/i.test(t)?`latin1`:`utf-8`}}),97148:((e,t,n)=>{n.d(t,{J:()=>r,m:()=>describeRuntime});const r={id:`default`,dockerSocket:null,dockerExecutable:null,platform:null,image:null,mounts:[],setup:null,allowNetwork:false,network:false,env:{},setupCredentials:[],memoryMiB:6144,processes:2048};function describeRuntime({image:e,platform:t,network:n,setupCredentials:r}){const i=[t,e?`${e.reference} (${e.digest??`unpinned`})`:`the default image with the runner's toolchain (unpinned)`,n&&`with network for agents and checks`,r.length>0&&`with ${r.join(` and `)} in the container of setup`];return i.filter(Boolean).join(`, `)}}),16320:((e,t,n)=>{n.d(t,{k:()=>createDockerState});function createDockerState(){return{monitors:new Map,imagePreload:Promise.resolve()}}}),5415:((e,t,n)=>{n.d(t,{PQ:()=>getResourceLimits,em:()=>u,hy:()=>s,mB:()=>d,ov:()=>computeRuntimeConfigDigest,s$:()=>o,uy:()=>l,yZ:()=>c});var r=n(23859);var i=n(84450);var a=n(97148);const o=`/sandbox`;const s=`${o}/repo`;const c=`${o}/home`;const l=`/output`;const u=`dev.loopwright.scratch`;const d={NetworkMode:`none`,CapDrop:[`ALL`],SecurityOpt:[`no-new-privileges`],ReadonlyRootfs:true,IpcMode:`private`,...getResourceLimits(a.J),ShmSize:512*i.D6,Ulimits:[{Name:`core`,Soft:0,Hard:0}],LogConfig:{Type:`none`,Config:{}},Tmpfs:{"/tmp":`exec,mode=1777,size=4g`,[l]:`mode=1777,size=256m`}};function getResourceLimits({memoryMiB:e,processes:t}){return{Memory:e*i.D6,MemorySwap:e*i.D6,PidsLimit:t}}function computeRuntimeConfigDigest({mounts:e,setup:t}){return(0,r.Io)(`loopwright.dev/runtime-config/v1`,{restrictions:d,mounts:e,setup:t&&{run:t.run,rerunOn:t.rerunOn}})}}),28672:((e,t,n)=>{n.d(t,{Hj:()=>createScratch,ZU:()=>removeScratch,bv:()=>registerDockerSocket,pN:()=>findScratchDirectories,vJ:()=>findSiblingScratchDirectories});var r=n(73024);var i=n(51455);var a=n(76760);var o=n(23859);var s=n(73740);var c=n(5415);var l=n(16320);const u=`engines`;async function createScratch(e,t){await(0,i.mkdir)(e,{recursive:true});return(0,i.realpath)(await(0,i.mkdtemp)((0,a.join)(e,getScratchPrefix(t))))}function getScratchPrefix(e){return e===undefined?`loopwright-`:`loopwright-${(0,o.jH)(e).slice(0,12)}-`}function findScratchDirectories(e,t){return(0,r.existsSync)(e)?findSiblingScratchDirectories((0,a.join)((0,r.realpathSync)(e),getScratchPrefix(t))):[]}function findSiblingScratchDirectories(e){const t=/^loopwright-[0-9a-f]{12}-/.exec((0,a.basename)(e))?.[0];const isOwnedDirectory=e=>{const t=(0,r.lstatSync)(e,{throwIfNoEntry:false});return t?.isDirectory()===true&&t.uid===process.getuid?.()};return(t?(0,r.readdirSync)((0,a.dirname)(e)).filter(e=>e.startsWith(t)):[]).map(t=>(0,a.join)((0,a.dirname)(e),t)).filter(t=>t!==e&&isOwnedDirectory(t))}async function registerDockerSocket(e,t){await(0,i.appendFile)((0,a.join)(e,u),`${t}\n`);return{[c.em]:e}}async function removeScratch(e,t=(0,l.k)()){const removeDirectory=async()=>{await(0,s.A)(`rm`,[`-rf`,`--`,e])};const r=await(0,i.readFile)((0,a.join)(e,u),`utf8`).catch(()=>``);const[o,...c]=new Set(r.split(`
`).filter(Boolean));if(o===undefined)return removeDirectory();const{removeContainers:d,emptyDirectoryAsRoot:f}=await Promise.all([n.e(6118),n.e(3839),n.e(9040),n.e(7888)]).then(n.bind(n,87888));await Promise.all([o,...c].map(n=>d(n,e,t)));await removeDirectory().catch(()=>f(o,e,t).then(removeDirectory))}}),39539:((e,t,n)=>{n.d(t,{k4:()=>l,xW:()=>writeEtcFiles,zN:()=>chownToSandboxUser});var r=n(73024);var i=n(76760);var a=n(5415);var o=n(73740);const s=65532;const c=process.getuid?.()??0;const l={name:`sandbox`,uid:c||s,gid:process.getgid?.()||s};async function chownToSandboxUser(e){if(c===0)await(0,o.A)(`chown`,[`-RPh`,`${l.uid}:${l.gid}`,`--`,e])}function writeEtcFiles(e){const{name:t,uid:n,gid:o}=l;const s={passwd:`root:x:0:0::/root:/bin/sh\n${t}:x:${n}:${o}::${a.yZ}:/bin/sh\n`,group:`root:x:0:\n${t}:x:${o}:\n`,hosts:`127.0.0.1 localhost
::1 localhost ip6-localhost ip6-loopback
`};return Object.entries(s).map(([t,n])=>{const a=(0,i.join)(e,t);(0,r.writeFileSync)(a,n);(0,r.chmodSync)(a,420);return{target:`/etc/${t}`,source:a}})}}),39750:((e,t,n)=>{n.d(t,{J:()=>MergedLayers,O:()=>OverlayLayer});var r=n(73024);var i=n(51455);var a=n(76760);var o=n(84450);var s=n(5415);var c=undefined&&undefined.__addDisposableResource||function(e,t,n){if(t!==null&&t!==void 0){if(typeof t!==`object`&&typeof t!==`function`)throw new TypeError(`Object expected.`);var dispose,r;if(n){if(!Symbol.asyncDispose)throw new TypeError(`Symbol.asyncDispose is not defined.`);dispose=t[Symbol.asyncDispose]}if(dispose===void 0){if(!Symbol.dispose)throw new TypeError(`Symbol.dispose is not defined.`);dispose=t[Symbol.dispose];if(n)r=dispose}if(typeof dispose!==`function`)throw new TypeError(`Object not disposable.`);if(r)dispose=function(){try{r.call(this)}catch(e){return Promise.reject(e)}};e.stack.push({value:t,dispose,async:n})}else if(n){e.stack.push({async:true})}return t};var l=undefined&&undefined.__disposeResources||(function(e){return function(t){function fail(n){t.error=t.hasError?new e(n,t.error,`An error was suppressed during disposal.`):n;t.hasError=true}var n,r=0;function next(){while(n=t.stack.pop()){try{if(!n.async&&r===1)return r=0,t.stack.push(n),Promise.resolve().then(next);if(n.dispose){var e=n.dispose.call(n.value);if(n.async)return r|=2,Promise.resolve(e).then(next,function(e){fail(e);return next()})}else r|=1}catch(e){fail(e)}}if(r===1)return t.hasError?Promise.reject(t.error):Promise.resolve();if(t.hasError)throw t.error}return next()}})(typeof SuppressedError===`function`?SuppressedError:function(e,t,n){var r=new Error(n);return r.name=`SuppressedError`,r.error=e,r.suppressed=t,r});class OverlayLayer{root;workTree;#e=new Map;constructor(e,t=(0,a.basename)(s.hy)){this.root=e;this.workTree=(0,a.join)(e,t)}static async create(e){const t=new OverlayLayer(await(0,i.mkdtemp)((0,a.join)(e,`layer-`)));await Promise.all([(0,i.mkdir)(t.workTree),(0,i.mkdir)((0,a.join)(t.root,(0,a.basename)(s.yZ)))]);return t}openSibling(e){return new OverlayLayer(this.root,e)}clearCache(){this.#e.clear()}stat(e){if(e!==`.`&&!this.hasDirectory((0,a.dirname)(e)))return undefined;return(0,r.lstatSync)((0,a.join)(this.workTree,e),{throwIfNoEntry:false})}hasDirectory(e){const t=this.#e.get(e)??this.stat(e)?.isDirectory()===true;this.#e.set(e,t);return t}hasFile(e){const t=this.stat(e);return t!==undefined&&(t.isFile()||t.isSymbolicLink())}read(e){return this.stat(e)?.isFile()?(0,r.readFileSync)((0,a.join)(this.workTree,e)):null}hasSameContent(e,t){const n=this.stat(t);const i=e.stat(t);if(!n||n.size!==i?.size)return false;const o=(0,a.join)(this.workTree,t);const s=(0,a.join)(e.workTree,t);if(n.isSymbolicLink()&&i.isSymbolicLink())return(0,r.readlinkSync)(o,`buffer`).equals((0,r.readlinkSync)(s,`buffer`));return n.isFile()&&i.isFile()&&haveSameBytes(o,s,n.size)}}class MergedLayers{layers;constructor(e){this.layers=e}hasFile(e){return this.#e(e)?.hasFile(e)??false}read(e){return this.#e(e)?.read(e)??null}#e(e){return this.layers.find(t=>t.stat(e)!==undefined)}}function haveSameBytes(e,t,n){const i={stack:[],error:void 0,hasError:false};try{const a=c(i,new DisposableStack,false);const openChunkReader=e=>{const t=a.adopt((0,r.openSync)(e,`r`),r.closeSync);const i=Buffer.allocUnsafe(Math.min(n,o.D6));return()=>i.subarray(0,(0,r.readSync)(t,i))};const s=openChunkReader(e);const l=openChunkReader(t);for(let e=0;e<n;e+=o.D6)if(!s().equals(l()))return false;return true}catch(e){i.error=e;i.hasError=true}finally{l(i)}}})};