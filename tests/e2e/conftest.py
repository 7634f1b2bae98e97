import os
import subprocess
from pathlib import Path

import pytest
from browser import chromium, page  # noqa: F401 (fixtures)
from cluster_keys import ClusterKeys
from fleet import ANY_PORT, PROGRAM, ROOT, Processes
from postgres import postgres, store_kind  # noqa: F401 (fixtures)
from web import Http, Socket


@pytest.fixture
def layoutenv(tmp_path):
    """Runs the program in the test's folder, and checks its exit status."""

    def run(*arguments, status=0):
        command = [PROGRAM, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("LAYOUTENV_REAL_DATA")
    if not folder:
        pytest.skip("LAYOUTENV_REAL_DATA does not name the folder of real layouts")
    return Path(folder).resolve()


def on_postgres(request):
    return request.getfixturevalue("store_kind") == "postgres"


@pytest.fixture
def processes(tmp_path, request):
    """Nothing runs yet: start a fleet with `processes.serve(...)`, or its parts."""
    store = request.getfixturevalue("postgres").create() if on_postgres(request) else None
    with Processes(tmp_path, store) as started:
        yield started


@pytest.fixture(scope="session")
def shared_fleet(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("fleet")) as started:
        started.serve("--workers", 2, "--dataset", ROOT / "tests/conformance", http=ANY_PORT)
        started.wire().await_workers(2)
        yield started


@pytest.fixture(scope="session")
def shared_postgres_fleet(tmp_path_factory, request):
    store = request.getfixturevalue("postgres").create()
    with Processes(tmp_path_factory.mktemp("fleet"), store) as started:
        started.serve("--workers", 2, "--dataset", ROOT / "tests/conformance")
        started.wire().await_workers(2)
        yield started


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    return ClusterKeys(tmp_path_factory.mktemp("keys"))


@pytest.fixture(scope="session")
def strangers(tmp_path_factory):
    """The keys of another cluster."""
    return ClusterKeys(tmp_path_factory.mktemp("strangers"))


@pytest.fixture
def wire(request):
    """A new connection to a fleet that tests share."""
    fleet = "shared_postgres_fleet" if on_postgres(request) else "shared_fleet"
    return request.getfixturevalue(fleet).wire()


@pytest.fixture
def ws(shared_fleet):
    with Socket(shared_fleet.url) as opened:
        yield opened


@pytest.fixture
def http(shared_fleet):
    return Http(shared_fleet.url)
