import os

import pytest
from fleet import PROGRAM

pytest_plugins = ["process_limits"]

os.environ["LAYOUTENV_PROGRAM"] = str(PROGRAM)
# Port 8000 may be taken. A test that wants HTTP asks for port 0.
os.environ["LAYOUTENV_HTTP"] = "off"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test has failed, unless it needs the layouts that are not ours to ship."""
    report = yield
    if report.skipped and os.environ.get("CI") and "LAYOUTENV_REAL_DATA" not in report.longreprtext:
        report.outcome = "failed"
    return report
