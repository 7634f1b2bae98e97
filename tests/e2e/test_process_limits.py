"""The suite's own promise: a test has a time limit, and no process outlives it."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from fleet import PATIENCE, ROOT, wait_until

# Each of its processes is named in a file, and ends by itself if all else fails.
PRELUDE = """
import os, signal, subprocess, time
from pathlib import Path
import psutil, pytest

def start(name, **options):
    process = subprocess.Popen(["sleep", "600"], **options)
    Path("new").write_text(str(process.pid))
    Path("new").rename(f"{name}.pid")
    return process

def start_orphan(name):
    subprocess.run(f"setsid sleep 600 >/dev/null 2>&1 & echo $! >{name}.pid", shell=True)

def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False

def alive():
    return {file.stem for file in Path().glob("*.pid") if is_running(int(file.read_text()))}
"""

CARELESS_TESTS = """
@pytest.fixture(scope="module")
def shared():
    return start("shared")

@pytest.fixture
def awaited():
    yield (process := start("awaited"))
    process.wait()

def test_passes(request):
    start("bare", env={})
    request.getfixturevalue("shared")
    start_orphan("orphan")
    assert alive() == {"bare", "shared", "orphan"}

def test_fails():
    start("failed", start_new_session=True)
    assert False

@pytest.mark.timeout(4)
def test_hangs():
    with start("hung"):
        time.sleep(600)

@pytest.mark.timeout(4)
def test_fails_and_hangs_in_its_fixture(awaited):
    assert False

def test_only_the_shared_process_is_left():
    assert alive() == {"shared"}
"""


def left_in(folder):
    """The processes that the tests in a folder have started, and that still run."""
    left = []
    for file in folder.glob("*.pid"):
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(int(file.read_text()))
            if process.status() != psutil.STATUS_ZOMBIE and process.cwd() == str(folder):
                left.append(process)
    return left


@pytest.fixture
def start_pytest(tmp_path):
    """Starts some tests with the suite's settings, and the signals of a shell's background job."""
    with contextlib.ExitStack() as stack:

        def start(tests, *flags):
            shutil.copy(ROOT / "tests/conftest.py", tmp_path)
            (tmp_path / "test_inner.py").write_text(PRELUDE + tests)
            command = ["sh", "-c", 'trap "" INT QUIT; exec "$@"', "sh", sys.executable, "-m"]
            command += [
                "pytest",
                "-c",
                ROOT / "pytest.ini",
                "--rootdir=.",
                "--tb=native",
                "-rA",
                *flags,
                ".",
            ]
            variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
            run = subprocess.Popen(
                command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE, text=True
            )
            stack.enter_context(run)
            stack.callback(run.kill)
            return run

        yield start


@pytest.mark.parametrize("flags", [(), ("-n", "1")], ids=["alone", "xdist"])
def test_no_process_outlives_its_test(start_pytest, tmp_path, flags):
    printed = start_pytest(CARELESS_TESTS, *flags).communicate(timeout=5 * PATIENCE)[0]
    assert "3 failed, 2 passed" in printed, printed
    assert "Timeout (>4.0s)" in printed
    assert "PASSED test_inner.py::test_only_the_shared_process_is_left" in printed
    wait_until(lambda: not left_in(tmp_path))


def test_no_process_outlives_a_killed_run(start_pytest, tmp_path):
    run = start_pytest("def test_waits(): start('waited', start_new_session=True).wait()")
    wait_until(lambda: left_in(tmp_path))
    run.send_signal(signal.SIGKILL)
    wait_until(lambda: not left_in(tmp_path))


def test_a_background_run_has_limits_and_can_interrupt_its_processes(start_pytest):
    tests = """
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGQUIT])
def test_signals(number):
    process = subprocess.Popen(["sleep", "600"])
    process.send_signal(number)
    assert process.wait(60) == -number

@pytest.mark.parametrize("kind", ["usual", pytest.param("slow", marks=pytest.mark.slow)])
def test_limit(kind):
    assert signal.getitimer(signal.ITIMER_REAL)[0] > {"usual": 600, "slow": 3600}[kind]
"""
    printed = start_pytest(tests, "-m", "").communicate(timeout=5 * PATIENCE)[0]
    assert "4 passed" in printed, printed
