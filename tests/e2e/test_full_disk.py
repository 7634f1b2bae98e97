"""A store on a small file system that really fills up."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from fleet import PROGRAM, Processes, wait_until
from postgres import Postgres, open_folder

MEGABYTES = 16


class SmallDisk:
    """A tmpfs at `path`, for the processes whose commands begin with `within`."""

    def __init__(self, path):
        self.path = path
        # Others than root need a user namespace to mount in, and must then be themselves again.
        is_root = os.geteuid() == 0
        mount = (
            f'mount -t tmpfs -o size={MEGABYTES}m,mode=777 tmpfs "$0" && echo mounted && exec cat'
        )
        own_user = [] if is_root else ["--map-current-user", "--keep-caps"]
        command = ["unshare", *own_user, "--mount", "sh", "-c", mount, path]
        self.holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.is_mounted = bool(self.holder.stdout.readline())
        self.within = ["nsenter", f"--target={self.holder.pid}", "--mount"]
        self.within += [] if is_root else ["--user", "--preserve-credentials"]
        self.ballast = Path(f"/proc/{self.holder.pid}/root{path}/ballast")

    def leave_free(self, size):
        space = shutil.disk_usage(self.ballast.parent)
        self.ballast.write_bytes(bytes(space.free - size))


@pytest.fixture
def disk():
    small = SmallDisk(open_folder())
    try:
        if not small.is_mounted:
            pytest.skip("this user may not mount a tmpfs, even in a namespace")
        yield small
    finally:
        small.holder.communicate()
        small.path.rmdir()


def play_through_a_full_disk(processes, disk, words):
    processes.broker()
    command = [*disk.within, PROGRAM, "worker", "--connect", processes.worker_endpoint]
    command += ["--store", processes.store, "--shards", "1"]
    processes.started.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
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
    assert words in error["message"]
    disk.ballast.unlink()
    wait_until(lambda: take()["ok"])
    assert take()["ok"]
    assert [step["note"] for step in wire.ok("trajectory", episode_id="a")["steps"]] == notes
    verify = [*disk.within, PROGRAM, "verify", "--json", "--store", processes.store]
    assert json.loads(subprocess.check_output(verify))["steps"] == len(notes)


def test_sqlite(disk):
    with Processes(disk.path) as processes:
        play_through_a_full_disk(processes, disk, "disk is full")


def test_postgres(disk):
    with Postgres(disk.within) as server:
        space = disk.ballast.with_name("space")
        space.mkdir(0o700)
        os.chown(space, server.folder.stat().st_uid, -1)
        server.sql("postgres", f"CREATE TABLESPACE small LOCATION '{disk.path}/space'")
        with Processes(disk.path, server.create("TABLESPACE small")) as processes:
            play_through_a_full_disk(processes, disk, "No space left on device")
