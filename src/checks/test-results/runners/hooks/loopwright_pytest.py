"""Records pytest through a plugin. With xdist, the controller records, and the workers apply the selection."""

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
    """Returns the suite, name and title of `item`."""
    suite = records.to_repository_path(getattr(item, "path", None) or item.fspath)
    return [suite, item.nodeid.partition("::")[2] or item.name, getattr(item, "originalname", None) or item.name]


def get_result(report):
    """Returns the status and the problem of `report`."""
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
            # pytest replaces a `unittest.SkipTest` with an exception of its own.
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
