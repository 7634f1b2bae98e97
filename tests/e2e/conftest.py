import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LAYOUTENV_PROGRAM", ROOT / "build/bin/layoutenv"))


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
