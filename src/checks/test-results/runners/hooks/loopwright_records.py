"""Writes the records of one invocation of pytest or unittest, in the format that records.ts reads."""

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
    """The record file of the outermost runner. Holds its own references, since tests patch `os` and `json`."""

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
            self.file.write(self.dumps(record).encode() + b"\n")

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
    """Returns None if `function` raises, so that a defect in a hook cannot fail a test."""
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
            # An entry that ends with `/.` stands for an empty value.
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
    """Returns `path` relative to the work tree, or absolute if it is outside."""
    path = os.path.abspath(str(path))
    return path[len(WORK_TREE) :] if path.startswith(WORK_TREE) else path


def format_location(path, line):
    """Returns None for a file that is not the repository's own."""
    if not path or str(path).startswith("<"):
        return None
    path = to_repository_path(path)
    return None if path[0] == "/" or "site-packages/" in path else "%s:%s" % (path, line)


def find_location(error):
    """Returns the innermost location in the repository of `error`, or else of the exception that it replaced."""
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
    matches = re.findall(r'File "(.+?)", line (\d+)|^(\S+\.py):(\d+):', text, re.M)
    locations = [format_location(match[0] or match[2], match[1] or match[3]) for match in matches]
    return next((location for location in reversed(locations) if location), None)


def create_problem(message, location=None):
    message = message.replace(WORK_TREE, "").strip()
    if len(message) > MAX_MESSAGE_LENGTH:
        message = message[: MAX_MESSAGE_LENGTH // 4] + "\n[...]\n" + message[-MAX_MESSAGE_LENGTH * 3 // 4 :]
    return {"message": message, "location": location}
