"""A store on a small file system that really fills up."""

import json
import os
import subprocess
import urllib.error
import urllib.request

import pytest
from fleet import ANY_PORT, PROGRAM, Processes, wait_until
from postgres import Postgres
from small_disk import small_disk

FULL = "the disk is full"


@pytest.fixture
def disk():
    with small_disk(megabytes=48) as mounted:
        yield mounted


def run_on(disk, store, *arguments):
    command = [*disk.within, PROGRAM, *map(str, arguments), "--json", "--store", store]
    return json.loads(subprocess.check_output(command))


def start_worker(processes, disk, shards):
    command = [*disk.within, PROGRAM, "worker", "--connect", processes.worker_endpoint]
    command += ["--store", processes.store, "--shards", str(shards)]
    processes.started.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
    return processes.started[-1]


def health(processes):
    try:
        with urllib.request.urlopen(processes.url + "/health") as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def play_one(wire, name, run):
    """Plays an episode of 200 kB to its end, and returns the first error."""
    steps = [{"action": action, "note": os.urandom(25_000).hex()} for action in (1, 2, 3, 0)]
    reply = wire.ask("reset", episode_id=name, run=run, seed=1)
    for number, step in enumerate(steps):
        if reply["ok"]:
            reply = wire.ask("step", episode_id=name, step=number, **step)
    return reply.get("error")


def fill(wire):
    """The episodes that were played to their ends before the disk was full."""
    played = []
    while not (error := play_one(wire, f"old-{len(played)}", "old")):
        played.append(f"old-{len(played)}")
    assert FULL in error["message"]
    return played


def test_a_full_disk_is_called_that_and_loses_nothing(cramped, disk):
    processes = cramped
    processes.broker()
    processes.gateway(http=ANY_PORT)
    start_worker(processes, disk, 1)
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("reset", episode_id="a", max_steps=1000)
    disk.leave_free(600_000)
    notes = []

    def take():
        note = os.urandom(50_000).hex()
        reply = wire.ask("step", episode_id="a", step=len(notes), action=1, note=note)
        if reply["ok"]:
            notes.append(note)
        return reply

    error = next(reply for _ in range(100) if not (reply := take())["ok"])["error"]
    assert notes
    assert (error["code"], error["retryable"]) == ("unavailable", True)
    assert FULL in error["message"]
    disk.leave_free(0)
    for _ in range(20):
        assert FULL in next(r for _ in range(100) if not (r := take())["ok"])["error"]["message"]
    status = wire.ok("status")
    assert (status["ready"], FULL in status["cause"]) == (False, True)
    code, body = health(processes)
    assert (code, FULL in body) == (503, True)

    disk.leave_free(None)
    wait_until(lambda: take()["ok"])
    assert take()["ok"]
    wait_until(lambda: health(processes)[0] == 200)
    assert [step["note"] for step in wire.ok("trajectory", episode_id="a")["steps"]] == notes
    assert run_on(disk, processes.store, "verify")["steps"] == len(notes)


@pytest.mark.parametrize("live", [True, False])
def test_a_full_disk_is_pruned(cramped, disk, live):
    processes = cramped
    processes.broker()
    worker = start_worker(processes, disk, 4)
    wire = processes.wire()
    wire.await_workers(1)
    assert play_one(wire, "kept", "new") is None
    played = fill(wire)
    if not live:
        worker.terminate()
        worker.wait()
    disk.leave_free(0)
    report = run_on(disk, processes.store, "prune", "--run", "old", "--outcome", "done", "--yes")
    assert report["episodes"] in (len(played), len(played) + 1)
    assert report["bytes_freed"] > 150_000 * len(played)

    if not live:
        start_worker(processes, disk, 4)
    # The freed space is used again.
    for _ in range(len(played) // 2):
        wait_until(lambda: play_one(wire, os.urandom(4).hex(), "new") is None)
    # A shard on which one of those failed is closed for a moment.
    wait_until(lambda: wire.ask("grade", episode_id="kept").get("steps") == 4)
    assert run_on(disk, processes.store, "verify")["ok"]


@pytest.fixture(params=["sqlite", "postgres"])
def cramped(request, disk):
    """Processes whose store lies on the small disk."""
    if request.param == "sqlite":
        with Processes(disk.path) as processes:
            yield processes
        return
    with Postgres(disk.within) as server:
        space = disk.outside / "space"
        space.mkdir(0o700)
        os.chown(space, server.folder.stat().st_uid, -1)
        server.sql("postgres", f"CREATE TABLESPACE small LOCATION '{disk.path}/space'")
        with Processes(disk.path, server.create("TABLESPACE small")) as processes:
            yield processes


def test_bench_keeps_within_its_disk():
    flags = ["--case", "packed-8", "--case", "sqlite-256", "--seconds", "8", "--rounds", "1"]
    with small_disk(megabytes=120) as disk:
        command = [*disk.within, PROGRAM, "bench", *flags, "--folder", disk.path]
        done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "disk is full" in done.stderr) == (0, False), done.stderr
