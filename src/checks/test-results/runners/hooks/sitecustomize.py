"""Hooks pytest and unittest when they are imported, then runs the sitecustomize module that this one shadows.

Every Python process loads this file, so it imports nothing new and is valid in Python 2.
"""

import os
import sys

DIRECTORY = os.path.dirname(os.path.abspath(__file__))
HOOKS = {"_pytest.config": "loopwright_pytest", "unittest": "loopwright_unittest"}


def load_module(name):
    """Executes `name`.py from DIRECTORY, which is no longer on sys.path."""
    if name not in sys.modules:
        module = sys.modules[name] = type(sys)(name)
        path = os.path.join(DIRECTORY, name + ".py")
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), module.__dict__)
    return sys.modules[name]


class RunnerFinder(object):
    """Calls a hook's `install` after its runner's module has been executed."""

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
    # DIRECTORY/. stands for an unset PYTHONPATH, which `PYTHONPATH=$PYTHONPATH:src` turns into the working directory.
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
