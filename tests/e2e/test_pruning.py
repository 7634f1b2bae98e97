"""prune, its archive, and retention, beside a live fleet on either store."""

import json
import os
import subprocess

import pytest
from fleet import PROGRAM, ROOT, wait_until
from postgres import both_stores

pytestmark = both_stores

SAMPLE = {"canvas_size": [600, 800], "elements": [{"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2]}]}
WITH_MAP = {
    "mode": "vlm",
    "image": False,
    "sample": SAMPLE,
    "saliency": (ROOT / "tests/conformance/media/saliency0.npy").read_bytes(),
}


@pytest.fixture
def command(layoutenv, processes):
    """Runs a command on the store, and returns its JSON."""

    def run(*arguments, store=processes.store):
        return json.loads(layoutenv(*arguments, "--json", "--store", store).stdout)

    return run


def start(processes, *flags):
    processes.serve("--workers", 2, "--durability", "normal", *flags)
    return processes.wire()


def play(wire, name, actions=(1, 2, 0), note=None, **options):
    wire.ok("reset", episode_id=name, **options)
    for number, action in enumerate(actions):
        wire.ok("step", episode_id=name, step=number, action=action, note=note)


def stored(wire, **selection):
    return {e["episode_id"] for e in wire.ok("episodes", limit=1000, **selection)["episodes"]}


def test_prune_deletes_beside_a_fleet_but_not_what_is_in_play(processes, command):
    wire = start(processes)
    for number in range(12):
        play(wire, f"old-{number}", run="old", **WITH_MAP)
    play(wire, "new", run="new")
    play(wire, "open", actions=[1], run="old")
    wire.ok("state", episode_id="old-0", step=1)

    report = command("prune", "--run", "old", "--yes")
    assert (report["episodes"], report["steps"], report["kept_in_play"]) == (12, 36, 1)
    assert stored(wire) == {"new", "open"}
    assert wire.error("state", episode_id="old-0")["code"] == "not_found"
    wire.ok("step", episode_id="open", step=1, action=2)
    # The id is free again, and the file is stored anew.
    play(wire, "old-0", actions=[5, 0], **WITH_MAP)
    assert len(wire.ok("trajectory", episode_id="old-0")["steps"]) == 2
    assert command("verify")["steps"] == 7


def test_prune_keeps_an_episode_that_begins_while_it_asks(processes):
    wire = start(processes)
    play(wire, "ended", run="t")
    prune = [PROGRAM, "prune", "--run", "t", "--store", processes.store]
    with subprocess.Popen(prune, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as pruning:
        assert pruning.stderr.read(16) == b"Delete 1 episode"
        play(wire, "open", actions=[1], run="t")
        pruning.communicate(b"y\n")
    assert stored(wire) == {"open"}


def test_no_step_is_acknowledged_for_an_abandoned_episode_that_was_pruned(processes, command):
    wire = start(processes)
    play(wire, "open", actions=[1])
    assert command("prune", "--outcome", "playing", "--yes")["episodes"] == 1
    assert wire.error("step", episode_id="open", step=1, action=2)["code"] == "not_found"
    assert command("verify")["steps"] == 0


@pytest.mark.parametrize("flags", [[], ["--outcome", "playing"]])
def test_an_archive_and_its_store_hold_every_step_between_them(processes, command, tmp_path, flags):
    wire = start(processes)
    steps = {}

    def advance():
        name = f"e{len(steps)}"
        play(wire, name, actions=[1])
        steps[name] = 1
        if len(steps) > 8:
            name = f"e{len(steps) - 9}"
            if wire.ask("step", episode_id=name, step=1, action=0)["ok"]:
                steps[name] = 2

    for round_number in range(3):
        for _ in range(20):
            advance()
        play(wire, f"abandoned-{round_number}", actions=[1])
        prune = [PROGRAM, "prune", "--older-than", "0s", "--yes", "--store", processes.store]
        archive = tmp_path / f"archive-{round_number}"
        with subprocess.Popen([*prune, *flags, "--archive", archive]) as pruning:
            while pruning.poll() is None:
                advance()
        assert pruning.returncode == 0

    found = {}
    for store in [*sorted(tmp_path.glob("archive-*")), processes.store]:
        assert command("verify", store=store)["ok"]
        found |= {
            e["episode_id"]: e["steps"] for e in command("episodes", "--limit", 10**6, store=store)
        }
    assert found == steps | {f"abandoned-{number}": 1 for number in range(3)}
    assert flags or "e0" not in stored(wire)


def test_prune_deletes_no_more_than_it_showed(processes):
    wire = start(processes)
    play(wire, "ended", run="t")
    play(wire, "open", actions=[1], run="t")
    prune = [PROGRAM, "prune", "--run", "t", "--store", processes.store]
    with subprocess.Popen(prune, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as pruning:
        assert pruning.stderr.read(16) == b"Delete 1 episode"
        wire.ok("step", episode_id="open", step=1, action=0)
        pruning.communicate(b"y\n")
    assert stored(wire) == {"open"}


def test_pruning_one_of_two_runs_played_side_by_side_frees_its_share(processes, command):
    wire = start(processes, "--shards", 1)
    names = [f"e{number}" for number in range(400)]
    resets = [{"op": "reset", "episode_id": e, "run": "ab"[n % 2]} for n, e in enumerate(names)]
    wire.ok("batch", requests=resets)
    for step in range(40):
        request = {"op": "step", "step": step, "action": (1 + step) % 40}
        wire.ok("batch", requests=[{**request, "episode_id": name} for name in names])
    # A step takes at least 90 bytes, and an episode 500.
    assert command("prune", "--run", "a", "--yes")["bytes_freed"] > 0.7 * 200 * (500 + 40 * 90)
    assert command("verify")["steps"] == 200 * 40


def test_a_failed_or_empty_archive_deletes_and_writes_nothing(processes, layoutenv, tmp_path):
    wire = start(processes)
    play(wire, "a", run="old")
    where = ("--store", processes.store)
    for words in ("backup copy", "prune --yes --archive copy"):
        assert "no episode" in layoutenv(*words.split(), "--run", "typo", *where, status=1).stderr
    layoutenv("prune", "--run", "old", "--dry-run", "--archive", "copy", *where)
    assert not list(tmp_path.glob("copy*"))
    layoutenv("backup", "copy", *where)
    done = layoutenv("prune", "--run", "old", "--yes", "--archive", "copy", *where, status=1)
    assert "exists" in done.stderr
    assert stored(wire) == {"a"}


def test_retention_by_age_counts_from_the_end_and_spares_what_is_in_play(processes, command):
    wire = start(processes, "--retain-age", "3s")
    play(wire, "slow", actions=[1], **WITH_MAP)
    play(wire, "quick", **WITH_MAP)
    wait_until(lambda: stored(wire) == {"slow"})
    wire.ok("step", episode_id="slow", step=1, action=2)
    assert command("verify")["steps"] == 2
    wire.ok("step", episode_id="slow", step=2, action=0)
    wait_until(lambda: not stored(wire))


def test_retention_by_size_takes_those_that_ended_first(processes, command):
    wire = start(processes, "--shards", 1, "--retain-size", "4MB")
    play(wire, "open", actions=[1])
    play(wire, "long", actions=[1])
    names = [f"e{number}" for number in range(100)]
    for name in names:
        play(wire, name, note=os.urandom(15_000).hex())
        if name == "e95":
            wire.ok("step", episode_id="long", step=1, action=0)

    # Each takes 90 kB.
    kept = wait_until(lambda: len(left := stored(wire)) < 50 and left)
    count = len(kept & set(names))
    assert count > 8
    assert kept == {"open", "long", *names[-count:]}
    assert command("verify")["ok"]
