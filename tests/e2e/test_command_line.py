"""What all commands share: variables, exit statuses and interruptions."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from fleet import PATIENCE, PROGRAM, wait_until
from layout_files import sample

SERVERS_OWN = ["BIND", "CONNECT", "WORKERS", "SHARDS", "DATASET", "RULES", "DURABILITY", "HTTP"]
SERVERS_OWN += ["NO_ORACLES", "CACHE_MIB", "STALL_SECONDS", "QUIET", "EXISTING_STORE"]
SERVERS_OWN += ["LOG_FORMAT", "HEALTH_FILE", "SERVER_KEY", "KEY", "BROKER_KEY", "BROKER"]


def test_a_bad_variable_fails_only_the_commands_that_have_its_flag(layoutenv, monkeypatch):
    for name in SERVERS_OWN:
        monkeypatch.setenv(f"LAYOUTENV_{name}", "/absent/nonsense")
    layoutenv("eval", "--agent", "align", "--task", "easy", "--episodes", 1)
    assert "Verified 1 episode and" in layoutenv("verify").stdout
    assert layoutenv("report", "-o", "-", "--examples", 0).stdout.startswith("<!doctype html>")
    assert "is set by LAYOUTENV_" in layoutenv("serve", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", "one", "--run", "r"], "not both"),
        (["grade", "--run", "a", "--run", "b"], "--run may be given only once"),
        (["grade", "--run"], "--run needs a value"),
        (["eval", "--dataset", ""], "--dataset is empty"),
        (["report", "-o", "-", "--json"], "both need standard output"),
    ],
)
def test_wrong_usage_is_named_and_makes_nothing(layoutenv, tmp_path, arguments, words):
    assert words in layoutenv(*arguments, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_keygen_lists_its_files_as_json(layoutenv, tmp_path):
    listed = json.loads(layoutenv("keygen", tmp_path, "--json").stdout)["files"]
    assert set(map(Path, listed)) == {path for path in tmp_path.rglob("*") if path.is_file()}


def test_an_interrupted_refine_leaves_no_half_written_file(tmp_path):
    (tmp_path / "many.json").write_text(json.dumps([sample()] * 2000))
    command = [PROGRAM, "refine", "many.json", "-o", "out", "--size", "64", "--max-steps", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: len(list(tmp_path.glob("out/.*.partial"))) > 3)
        process.send_signal(signal.SIGTERM)
        assert "interrupted" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1
    assert not (tmp_path / "out").exists()
