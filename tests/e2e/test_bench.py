"""`layoutenv bench`: the shape of what it reports, and never a time."""

import contextlib
import json
import math
import os
import signal
import subprocess
from types import SimpleNamespace

import pytest
from fleet import PATIENCE, PROGRAM, children, wait_until
from postgres import PASSWORD

BRIEF = ["--seconds", 0.01, "--rounds", 1, "--live-episodes", 512, "--stored-steps", 3200]


def bench(layoutenv, *flags):
    return json.loads(layoutenv("bench", *BRIEF, "--json", *flags).stdout)["cases"]


@contextlib.contextmanager
def running(folder, *flags):
    """It gets its own process group, which a failed test kills before the disk fills."""
    command = [PROGRAM, "bench", *flags]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, process_group=0) as run:
        try:
            yield run
        finally:
            if run.returncode is None:
                os.killpg(run.pid, signal.SIGKILL)


def test_every_case_is_held_against_its_floors_and_leaves_nothing(layoutenv, tmp_path):
    findings = bench(layoutenv, "--slow")
    assert list(tmp_path.iterdir()) == []
    assert {"kernel-classic", "250-standard-vlm", "png-224", "store-big"} <= set(findings)
    for name in ("single-1", "single-256", "packed-8", "live-many"):
        figures = findings[name]["figures"]
        assert min(figures["steps_per_second"], figures["megabytes"]) > 0
        assert 0 < figures["p50_microseconds"] <= figures["p99_microseconds"]

    for finding in findings.values():
        assert all(math.isfinite(value) and value >= 0 for value in finding["figures"].values())
        for comparison in finding["comparisons"]:
            figure, value = comparison["figure"], comparison["value"]
            below = comparison["floor_figure"] or figure
            floor = sum(findings[name]["figures"][below] for name in comparison["floors"])
            assert value == pytest.approx(finding["figures"][figure] / (floor or 1))
            if comparison["bound"]:
                sign = {"at_least": 1, "at_most": -1}[comparison["bound"]]
                assert comparison["met"] == (sign * value >= sign * comparison["limit"])

    # A step's row holds at least its nine numbers' worth, and an episode's its layout.
    disk = findings["disk"]["figures"]
    assert 50 < disk["bytes_per_step"] < disk["bytes_per_episode"]


def test_a_chosen_case_brings_its_floors_and_shows_its_target(layoutenv):
    figures, targets = layoutenv("bench", *BRIEF, "--case", "single-1").stdout.split("\n\n")
    names = [line.split()[0] for line in figures.splitlines()]
    assert names == ["case", "relay-1", "sqlite-1", "single-1"]
    row = targets.splitlines()[1]
    assert "p50_microseconds ÷ (relay-1 + sqlite-1)" in row
    assert row.split()[-3:] in (["≤", "1.3", "yes"], ["≤", "1.3", "NO"])


def test_its_fleets_ignore_the_users_settings(layoutenv, tmp_path, monkeypatch):
    monkeypatch.setenv("LAYOUTENV_STORE", "mine")
    monkeypatch.setenv("LAYOUTENV_DATASET", "lost.json")
    assert set(bench(layoutenv, "--case", "idle")) == {"idle"}
    assert list(tmp_path.iterdir()) == []


def test_the_json_says_how_it_was_measured(layoutenv):
    flags = ["--case", "idle", "--workers", 2, "--durability", "normal", "--json"]
    assert json.loads(layoutenv("bench", *BRIEF, *flags).stdout)["settings"] == {
        "seconds": 0.01,
        "rounds": 1,
        "workers": 2,
        "durability": "normal",
        "live_episodes": 512,
        "stored_steps": 3200,
        "broker": [],
    }


@pytest.mark.parametrize("case", ["relay-1", "sqlite-1", "png-224", "idle"])
def test_ctrl_c_ends_a_long_round_and_leaves_nothing(tmp_path, case):
    with running(tmp_path, "--case", case, "--seconds", "3600") as run:
        wait_until(lambda: any(tmp_path.glob("*/*")))
        os.killpg(run.pid, signal.SIGINT)
        assert b"interrupted" in run.communicate(timeout=PATIENCE)[1]
    assert run.returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_a_worker_that_dies_spoils_the_run(tmp_path):
    def busy_worker():
        for store in tmp_path.glob("*/store"):
            listed = subprocess.run(
                [PROGRAM, "episodes", "--json", "--store", store], capture_output=True
            )
            if b"episode_id" in listed.stdout:
                return children(SimpleNamespace(pid=children(run)[0]))[0]
        return None

    with running(tmp_path, "--case", "png-224", "--seconds", "2", "--rounds", "1") as run:
        os.kill(wait_until(busy_worker), signal.SIGKILL)
        assert b"ended while it was measured" in run.communicate(timeout=PATIENCE)[1]
    assert run.returncode == 1


def test_postgres_is_measured_in_a_database_of_its_own(layoutenv, postgres):
    postgres.sql("postgres", f"CREATE ROLE bench LOGIN CREATEDB PASSWORD '{PASSWORD}'")
    mine = postgres.create()
    url = mine.replace("fleet:", "bench:") + "?application_name=bench"
    done = layoutenv("bench", *BRIEF, "--json", "--case", "postgres", "--postgres", url)
    assert PASSWORD not in done.stdout + done.stderr
    findings = json.loads(done.stdout)["cases"]
    assert findings["postgres"]["figures"]["steps_per_second"] > 0
    assert findings["postgres"]["comparisons"][0]["floors"] == ["packed-8"]
    assert postgres.rows(mine, "SELECT 1 FROM pg_namespace WHERE nspname = 'layoutenv'") == []
    assert postgres.rows(mine, "SELECT 1 FROM pg_database WHERE datname LIKE '%bench%'") == []


def test_a_refusal_by_postgres_names_the_cause_and_no_password(layoutenv, postgres):
    url = postgres.create()
    for given, words in [
        (url, "permission denied to create database"),
        (url.replace(PASSWORD, PASSWORD + "x"), "authentication failed"),
        (url.replace(PASSWORD, PASSWORD + "%zz"), "is not postgresql://"),
        (f"password={PASSWORD}", "takes a postgresql:// URL"),
    ]:
        done = layoutenv("bench", "--postgres", given, status=1)
        assert words in done.stderr
        assert PASSWORD not in done.stdout + done.stderr
    assert "needs --postgres" in layoutenv("bench", "--case", "postgres", status=1).stderr
