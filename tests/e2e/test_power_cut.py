"""Power cuts: every process dies, and whatever was not synced may be lost."""

import json
import os
import random
import subprocess

import pytest
from drivers import need, run
from fleet import PATIENCE, PROGRAM, ROOT, Processes, kill

PAGE = 4096
EPISODES = [f"e{n}" for n in range(6)]


class Disk:
    """What programs that run with `environment` have synced below `root`. See power_cut.cc."""

    def __init__(self, folder, library):
        self.root, self.records = folder / "root", folder / "records"
        self.root.mkdir()
        self.records.mkdir()
        # The store is several new folders deep, each of which must be synced into its parent.
        self.store = self.root / "new/folders/store"
        self.environment = {**os.environ, "LD_PRELOAD": library, "LAYOUTENV_DISK": self.records}

    def run(self, *arguments):
        command = [PROGRAM, *arguments, "--store", self.store]
        subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE)

    def die_at_next_sync(self):
        (self.records / "die").touch()

    def cut(self, target, luck=None):
        """Writes what survives to `target`, and returns the store's place there.

        Given a Random as `luck`, about half of the pages that were not synced survive too.
        """
        self._restore(self.root.stat().st_ino, target, luck)
        return target / self.store.relative_to(self.root)

    def _read(self, inode, state):
        record = self.records / f"{inode}.{state}"
        return record.read_bytes() if record.exists() else b""

    def _restore(self, folder, target, luck):
        target.mkdir()
        for line in self._read(folder, "synced").decode().splitlines():
            inode, name = line.split(" ", 1)
            if name.endswith("/"):
                self._restore(inode, target / name, luck)
                continue
            with (target / name).open("wb") as file:
                file.write(self._read(inode, "synced"))
                live = self._read(inode, "live") if luck else b""
                for start in range(0, len(live), PAGE):
                    if luck.random() < 0.5:
                        file.seek(start)
                        file.write(live[start : start + PAGE])


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("power_cut") / "power_cut.so"
    flags = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    run(need("g++"), *flags, ROOT / "tests/e2e/power_cut.cc", "-o", path)
    return path


@pytest.fixture
def disk(tmp_path, library):
    return Disk(tmp_path, library)


@pytest.fixture
def fleet(disk, tmp_path):
    with Processes(tmp_path, disk.store) as processes:
        processes.broker()
        yield processes


def start_worker(fleet, disk, *flags):
    return fleet.worker("--shards", 2, *flags, env=disk.environment)


def play(wire, steps, note=None):
    """The rewards that each episode was told of."""
    rewards = {name: [] for name in EPISODES}
    for seed, name in enumerate(EPISODES):
        wire.ok("reset", episode_id=name, seed=seed, run=f"run{seed % 2}")
    for step in range(steps):
        request = {"op": "step", "step": step, "action": 1 + step, "note": note}
        replies = wire.ok("batch", requests=[{**request, "episode_id": e} for e in EPISODES])
        for name, reply in zip(EPISODES, replies["replies"], strict=True):
            rewards[name].append(reply["reward"])
    return rewards


def stored(layoutenv, store):
    """The rewards in a store, which must be sound."""
    if json.loads(layoutenv("verify", "--store", store, "--json").stdout)["steps"] == 0:
        return {}
    rewards = {}
    for row in map(json.loads, layoutenv("export", "--store", store).stdout.splitlines()):
        rewards.setdefault(row["episode_id"], []).append(row["reward"])
    return rewards


def acknowledged_and_surviving(fleet, disk, layoutenv, tmp_path, steps, note, *flags):
    worker = start_worker(fleet, disk, *flags)
    wire = fleet.wire()
    wire.await_workers(1)
    acknowledged = play(wire, steps, note)
    kill(worker)
    lucks = [None, random.Random(1), random.Random(2)]
    stores = [disk.cut(tmp_path / f"cut{n}", luck) for n, luck in enumerate(lucks)]
    return acknowledged, [stored(layoutenv, store) for store in stores]


FEW = pytest.param(3, None, id="few")
# With these notes each log fills, is checkpointed, and starts over.
MANY = (10, "n" * 200_000)


@pytest.mark.parametrize(("steps", "note"), [FEW, pytest.param(*MANY, id="many")])
def test_every_acknowledged_step_survives(fleet, disk, layoutenv, tmp_path, steps, note):
    acknowledged, outcomes = acknowledged_and_surviving(
        fleet, disk, layoutenv, tmp_path, steps, note
    )
    assert outcomes == [acknowledged] * len(outcomes)


@pytest.mark.parametrize(
    ("steps", "note"), [FEW, pytest.param(*MANY, id="many", marks=pytest.mark.slow)]
)
def test_normal_durability_loses_the_last_steps_and_nothing_else(
    fleet, disk, layoutenv, tmp_path, steps, note
):
    acknowledged, outcomes = acknowledged_and_surviving(
        fleet, disk, layoutenv, tmp_path, steps, note, "--durability", "normal"
    )
    assert outcomes[0] != acknowledged
    # What a checkpoint has taken in is safe.
    assert bool(outcomes[0]) == bool(note)
    for surviving in outcomes:
        for name, rewards in surviving.items():
            assert rewards == acknowledged[name][: len(rewards)]


def test_a_step_that_a_dead_worker_never_synced_is_synced_before_it_is_acknowledged(
    fleet, disk, layoutenv, tmp_path
):
    first = start_worker(fleet, disk)
    wire = fleet.wire()
    wire.await_workers(1)
    acknowledged = play(wire, 1)
    request = {"episode_id": "e0", "step": 1, "action": 9}
    disk.die_at_next_sync()
    unanswered = fleet.wire()
    unanswered.send("step", **request)
    first.wait(PATIENCE)
    assert stored(layoutenv, disk.cut(tmp_path / "before")) == acknowledged

    wire.await_workers(0)
    second = start_worker(fleet, disk)
    wire.await_workers(1)
    # The step is in the log, so the new worker answers without writing anything.
    assert wire.ok("state", episode_id="e0")["observation"]["step"] == 2
    acknowledged["e0"].append(wire.ok("step", **request)["reward"])
    kill(second)
    assert stored(layoutenv, disk.cut(tmp_path / "after")) == acknowledged


def test_a_backup_and_a_prune_that_have_returned_survive(fleet, disk, layoutenv, tmp_path):
    worker = start_worker(fleet, disk)
    wire = fleet.wire()
    wire.await_workers(1)
    acknowledged = play(wire, 2)
    kill(worker)
    disk.run("backup", disk.root / "backups/of/monday")
    disk.run("prune", "--run", "run0", "--yes")
    store = disk.cut(tmp_path / "cut")
    assert stored(layoutenv, tmp_path / "cut/backups/of/monday") == acknowledged
    assert stored(layoutenv, store) == {name: acknowledged[name] for name in EPISODES[1::2]}
