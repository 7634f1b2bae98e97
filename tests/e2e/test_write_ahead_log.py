"""A shard whose -wal file is removed, emptied, or another file's."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from fleet import ROOT, Processes, kill, wait_until

PARTIAL = 3
SERVE = ("serve", "--http", "off", "--bind", "tcp://127.0.0.1:*", "--until-stdin-closes")


class Player:
    """One episode on a store of one shard, and the steps that have been acknowledged."""

    def __init__(self, processes):
        self.processes = processes
        self.shard = processes.store / "shard-000.sqlite"
        self.log = processes.store / "shard-000.sqlite-wal"
        self.steps = 0
        processes.broker()
        self.wire = processes.wire()
        self.start()
        self.wire.ok("reset", episode_id="a", max_steps=10_000)

    def start(self):
        self.wire.await_workers(0)
        self.worker = self.processes.worker("--shards", 1)
        self.wire.await_workers(1)

    def stop(self):
        self.worker.terminate()
        self.worker.wait()

    def try_step(self, note=None):
        return self.wire.ask("step", episode_id="a", step=self.steps, action=1, note=note)

    def play(self, count, note=None):
        for _ in range(count):
            wait_until(lambda: self.try_step(note)["ok"])
            self.steps += 1


@pytest.fixture
def player(processes):
    return Player(processes)


def verdict(layoutenv, player, status=0):
    done = layoutenv("verify", "--json", "--store", player.processes.store, status=status)
    return json.loads(done.stdout)


@pytest.mark.parametrize("suffixes", [["-wal"], ["-shm"], ["-wal", "-shm"]])
def test_files_removed_under_a_fleet_cost_no_step(player, layoutenv, suffixes):
    player.play(55)
    for suffix in suffixes:
        os.remove(f"{player.shard}{suffix}")
    player.play(145)
    kill(player.worker)
    assert verdict(layoutenv, player)["steps"] == 200


def test_an_idle_fleet_saves_the_commits_of_a_removed_log(player, layoutenv):
    player.play(55)
    player.log.unlink()
    wait_until(player.log.exists)
    kill(player.worker)
    assert verdict(layoutenv, player)["steps"] == 55


@contextmanager
def reading(player):
    """A long query, which keeps later commits from being moved into the file."""
    with closing(sqlite3.connect(f"file:{player.shard}?mode=ro", uri=True)) as database:
        database.executescript("BEGIN; SELECT count(*) FROM steps")
        yield


def test_a_removed_log_is_saved_though_a_reader_is_in_the_way(player, layoutenv):
    player.play(1)
    with reading(player):
        player.play(39)
        player.log.unlink()
        player.play(10)
        kill(player.worker)
    assert verdict(layoutenv, player)["steps"] == 50


def test_a_log_that_a_reader_kept_from_being_emptied_is_missed(player, layoutenv):
    player.play(1)
    with reading(player):
        player.play(39)
        player.stop()
    player.log.unlink()
    assert verdict(layoutenv, player, status=1)["damaged"]


def test_a_log_emptied_under_a_fleet_ends_the_acknowledgements(player, layoutenv):
    player.play(55)
    os.truncate(player.log, 0)
    assert not player.try_step()["ok"]
    wait_until(lambda: "-wal is missing or empty" in (player.wire.ok("status")["cause"] or ""))
    assert not player.try_step()["ok"]
    player.stop()
    assert verdict(layoutenv, player, status=1)["damaged"]


@pytest.mark.parametrize("note", [None, "n" * 60_000], ids=["first log", "later log"])
def test_a_log_lost_after_a_crash_is_missed(player, layoutenv, tmp_path, note):
    where = ("--store", player.processes.store)
    player.play(100, note)
    kill(player.worker)
    moved = player.log.rename(tmp_path / "log")
    assert "-wal is missing" in str(verdict(layoutenv, player, status=1)["mismatches"])
    assert "-wal is missing" in layoutenv("grade", *where, status=PARTIAL).stderr
    assert "-wal is missing" in layoutenv(*SERVE, *where, status=1).stderr
    layoutenv("backup", "copy", *where, status=PARTIAL)
    (tmp_path / "copy/INCOMPLETE.txt").unlink()
    layoutenv("verify", "--store", "copy")
    moved.replace(player.log)
    assert verdict(layoutenv, player)["steps"] == 100


def test_a_log_that_sqlite_itself_folded_in_is_not_missed(player, layoutenv):
    with reading(player):
        player.play(100, "n" * 60_000)
        kill(player.worker)
    with closing(sqlite3.connect(player.shard)) as database:
        database.execute("SELECT count(*) FROM outcomes").fetchall()
    assert not player.log.exists()
    assert verdict(layoutenv, player)["steps"] == 100


@pytest.mark.parametrize("stopped", [True, False])
def test_a_served_shard_put_back_beside_a_later_log_is_refused(
    player, layoutenv, tmp_path, stopped
):
    where = ("--store", player.processes.store)
    player.play(5)
    if stopped:
        player.stop()
    saved = shutil.copy(player.shard, tmp_path / "saved")
    if stopped:
        player.start()
    player.play(100, "n" * 60_000)
    kill(player.worker)
    shutil.copy(saved, player.shard)
    for command in (["verify"], SERVE):
        done = layoutenv(*command, *where, status=1)
        assert "-wal is left from a file that shard-000.sqlite has" in done.stdout + done.stderr
    assert player.shard.read_bytes() == saved.read_bytes()
    if stopped:
        player.log.unlink()
        assert verdict(layoutenv, player)["steps"] == 5


def test_a_shard_overwritten_under_a_fleet_is_not_ruined(player, tmp_path):
    player.play(5)
    player.stop()
    saved = shutil.copy(player.shard, tmp_path / "saved")
    player.start()
    player.play(5)
    shutil.copy(saved, player.shard)
    assert not player.try_step()["ok"]
    player.stop()
    assert player.shard.read_bytes() == saved.read_bytes()


def test_a_shard_of_an_older_format_put_back_is_refused_too(layoutenv, tmp_path):
    shutil.unpack_archive(ROOT / "tests/compatibility/1.0.0/sqlite.tar.xz", tmp_path)
    store = tmp_path / "store"
    shard = store / "shard-000.sqlite"
    with closing(sqlite3.connect(shard)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    saved = shard.read_bytes()
    with Processes(tmp_path, store) as processes:
        processes.broker()
        worker = processes.worker()
        processes.wire().await_workers(1)
        kill(worker)
    shard.write_bytes(saved)
    assert "-wal is left from" in layoutenv(*SERVE, "--store", store, status=1).stderr
    assert shard.read_bytes() == saved
