"""A pytest plugin that ends the processes of a test, however the test or pytest itself ends.

A process belongs to a test if it began during the test, and is a child of pytest, has inherited the
test's own environment variable, or descends from such a process. What a shared fixture starts
belongs to the whole run instead. Run as a program, this file waits for pytest to end, and then ends
the processes of that run.
"""

import contextlib
import faulthandler
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest
import pytest_timeout

SLOW_SECONDS = 3 * 3600
# For a test that has used up its time to unwind, and for its fixtures to clean up.
UNWINDING_SECONDS = 600


class ProcessOwner:
    """A test, or a run of pytest. `variable` is in the environment of all that it starts."""

    def __init__(self, variable, others=()):
        self.variable = variable
        self.others = set(others)

    def end_processes(self):
        while found := self._processes():
            for process in found:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            time.sleep(0.01)

    def _processes(self):
        found = []
        for pid in set(psutil.pids()) - self.others:
            with contextlib.suppress(psutil.Error):
                if self._owns(process := psutil.Process(pid)):
                    found += [process, *process.children(recursive=True)]
        return found

    def _owns(self, process):
        # The standard library starts its helpers once, and they end with their parent.
        is_helper = "from multiprocessing.resource_tracker" in " ".join(process.cmdline())
        if is_helper or process.status() == psutil.STATUS_ZOMBIE:
            return False
        return process.ppid() == os.getpid() or self.variable in process.environ()


class RunningTest(ProcessOwner):
    def __init__(self):
        super().__init__(new_variable(), psutil.pids())
        self.has_ended = threading.Event()

    def watch(self, seconds):
        """pytest-timeout interrupts a test once, and not at all after it has failed.

        That leaves it waiting for a process, in `with Popen(...)` or in a fixture's clean-up.
        """
        if self.has_ended.wait(seconds):
            return
        for _ in range(UNWINDING_SECONDS):
            if self.has_ended.wait(1) or pytest_timeout.is_debugging():
                return
            self.end_processes()
        faulthandler.dump_traceback(sys.__stderr__)
        os._exit(1)


RUNNING = pytest.StashKey[RunningTest]()


def new_variable():
    return f"STARTED_BY_TEST_{os.urandom(8).hex()}"


def pytest_configure(config):
    # A shell's background job ignores SIGINT and SIGQUIT, and would pass that on to all it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    if not hasattr(config, "workerinput"):
        variable = new_variable()
        command = ["setsid", "--fork", sys.executable, __file__, str(os.getpid()), variable]
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, check=True, **quiet)
        os.environ[variable] = "1"


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow") and not item.get_closest_marker("timeout"):
            item.add_marker(pytest.mark.timeout(SLOW_SECONDS))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_protocol(item):
    test = item.config.stash[RUNNING] = RunningTest()
    os.environ[test.variable] = "1"
    try:
        return (yield)
    finally:
        test.has_ended.set()
        os.environ.pop(test.variable, None)
        test.end_processes()


@pytest.hookimpl(wrapper=True)
def pytest_timeout_set_timer(item, settings):
    test = item.config.stash[RUNNING]
    threading.Thread(target=test.watch, args=(settings.timeout,), daemon=True).start()
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    if fixturedef.scope == "function":
        return (yield)
    test, before = request.config.stash[RUNNING], set(psutil.pids())
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(test.variable, raising=False)
        value = yield
    test.others |= set(psutil.pids()) - before
    return value


if __name__ == "__main__":
    with contextlib.suppress(psutil.NoSuchProcess):
        run = psutil.Process(int(sys.argv[1]))
        while run.is_running() and run.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    ProcessOwner(sys.argv[2]).end_processes()
