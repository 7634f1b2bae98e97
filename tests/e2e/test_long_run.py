"""A short form of the long run, and retention's flags."""

import pytest
from long_run import Run
from small_disk import small_disk


def test_a_fleet_outlasts_its_disk_and_keeps_what_retention_spares():
    with small_disk(megabytes=100) as disk:
        flags = ["--retain-size", "60MB"]
        with Run(disk.path / "store", flags, disk.within) as run:
            # Each step takes about 100 bytes.
            while run.steps < 1_500_000:
                run.play(seconds=2, kill=True)
                run.audit()
        assert run.failed_steps == 0
        assert 50_000 < run.verify()["steps"] < 600_000


@pytest.mark.parametrize(
    "flag",
    ["size=200", "size=2000000000", "size=1kB", "size=big", "age=0s", "age=6M", "age=2026-01-01"],
)
def test_a_retention_that_could_be_a_slip_is_refused(layoutenv, flag):
    assert flag.split("=")[1] in layoutenv("serve", f"--retain-{flag}", status=2).stderr
