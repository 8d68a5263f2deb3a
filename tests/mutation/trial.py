"""Running tests on a copy of the tree, each time in a fork that has pytest loaded already."""

import json
import os
import resource
import runpy
import signal
import sys
import time
from collections import defaultdict
from importlib.util import cache_from_source
from pathlib import Path

import coverage
import pytest
from hypothesis import Phase, settings

from .mutants import PACKAGES

# The part of the default suite that is about the mutated code. The rest could only kill more.
TESTS = [f"{top}/{name}" for top in ("textabs_ref", "tests") for name in [*PACKAGES, "base"]]
TESTS += ["tests/test_docs.py::test_the_defaults_shown_are_the_real_ones"]
MEMORY = 2 << 30
AT_IMPORT = ""  # coverage's name for what runs outside any test


def forked(tree, plugin, paths):
    """Run pytest on `tree` in a child process. Return "passed", "failed" or "hung"."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return {0: "passed", -signal.SIGPROF: "hung"}.get(code, "failed")
    try:
        enter(tree)
        options = ["-q", "--tb=no", "-p", "no:cacheprovider", f"--basetemp={tree}/.scratch"]
        code = pytest.main([*options, *paths], [plugin])
        sys.stdout.flush()
        os._exit(0 if code == pytest.ExitCode.NO_TESTS_COLLECTED else code)
    finally:
        os._exit(1)


def enter(tree):
    """Make this process silent and bounded, and have it import from the copy only."""
    os.chdir(tree)
    sys.path[0] = os.environ["PYTHONPATH"] = str(tree)
    sys.dont_write_bytecode = False
    for name in [name for name in sys.modules if name.split(".")[0] == "tests"]:
        del sys.modules[name]
    log = os.open("pytest.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    for stream in (1, 2):
        os.dup2(log, stream)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    runpy.run_path("tests/conftest.py")
    unshrunk = {"phases": [Phase.explicit, Phase.generate], "report_multiple_bugs": False}
    settings.register_profile("unshrunk", settings.get_profile("quick"), **unshrunk)
    os.environ["HYPOTHESIS_PROFILE"] = "unshrunk"
    os.environ.pop("TEXTABS_NO_SKIPS", None)


class Survey:
    """A pytest plugin that writes down each test's CPU time, and the tests that reach each line."""

    def __init__(self):
        self.seconds = {}

    def pytest_sessionstart(self):
        self.tracer = coverage.Coverage(data_file=None, include="textabs_ref/*")
        self.tracer.set_option("run:core", "ctrace")
        self.tracer.start()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.tracer.switch_context(item.nodeid)
        start = time.process_time()
        result = yield
        self.seconds[item.nodeid] = time.process_time() - start
        return result

    def pytest_sessionfinish(self):
        self.tracer.stop()
        data = self.tracer.get_data()
        reach = {os.path.relpath(f): data.contexts_by_lineno(f) for f in data.measured_files()}
        Path("survey.json").write_text(json.dumps([self.seconds, reach]))


class Trial:
    """A pytest plugin that runs the given tests in order, and leaves at the first failure.

    A test hangs if it takes 3 s more than five times what it took under the tracer. That is CPU
    time, so a busy machine kills nothing.
    """

    def __init__(self, seconds):
        self.seconds = seconds

    def pytest_sessionstart(self):
        signal.setitimer(signal.ITIMER_PROF, 20)

    def pytest_collection_modifyitems(self, items):
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.seconds if test in found]

    def pytest_runtest_setup(self, item):
        signal.setitimer(signal.ITIMER_PROF, 3 + 5 * self.seconds[item.nodeid])

    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)


def survey(tree):
    """Return {test: seconds} and {path: {line: tests}}."""
    if forked(tree, Survey(), TESTS) != "passed":
        sys.exit((tree / "pytest.log").read_text("utf-8") + "The tests fail before any mutation.")
    seconds, reach = json.loads((tree / "survey.json").read_text())
    return seconds, {path: {int(n): t for n, t in lines.items()} for path, lines in reach.items()}


def batches(mutant, seconds, reach):
    """The tests that can see a mutant, as [{test: seconds}], the nearest and quickest first.

    Any test can see a line that runs at import: a constant, a default or a decorator.
    """
    lines = reach[mutant.path]
    tests = {test for line in mutant.statement for test in lines.get(line, [])}
    if AT_IMPORT in tests:
        tests = seconds
    name, by_distance = Path(mutant.path).stem.split("_")[0], defaultdict(dict)
    for test in sorted(tests, key=seconds.get):
        *_, package, file = test.split("::")[0].split("/")
        by_distance[(package != mutant.package) + (name not in file)][test] = seconds[test]
    return [by_distance[distance] for distance in sorted(by_distance)]


def file_by_file(seconds):
    """All the tests, in a batch for each file, the quickest first."""
    by_file = defaultdict(dict)
    for test in sorted(seconds, key=seconds.get):
        by_file[test.split("::")[0]][test] = seconds[test]
    return list(by_file.values())


def try_source(tree, path, source, batches):
    """Put `source` in the place of a file, run the batches until one fails, and put it back."""
    file = tree / path
    original = file.read_text("utf-8")
    rewrite(file, source)
    try:
        for batch in batches:
            files = sorted({test.split("::")[0] for test in batch})
            if (outcome := forked(tree, Trial(batch), files)) != "passed":
                return outcome
        return "passed"
    finally:
        rewrite(file, original)


def rewrite(file, source):
    """Python trusts bytecode whose source has the same size and second, so that goes too."""
    file.write_text(source, "utf-8")
    compiled = Path(cache_from_source(file))
    for stale in compiled.parent.glob(f"{file.stem}.*"):
        stale.unlink()
