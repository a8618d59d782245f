"""Records unittest at the outermost `TestSuite.run`, which every runner that is based on it calls."""

import os
import re
import sys

import loopwright_records as records

NO_TESTS_EXIT_CODE = 5
RESULT_METHODS = "addSuccess addError addFailure addSkip addExpectedFailure addUnexpectedSuccess addSubTest stopTest"


class Run:
    """One `unittest.main`, or one suite that another program runs."""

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
        """Applies the selection to `suite`, and adds its tests to `pending`."""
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
        method, scope = re.match(r"(\w+) \((.*)\)", description).groups()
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
    """Returns the suite, name and title of `test`."""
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
    """Returns the status and the problem. `detail` is the reason for a skip, or an `exc_info` tuple."""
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
    """Calls `function` in a new Run, unless a runner has already started."""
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
