"""backup and prune, and every offline command on a store with a damaged or foreign file."""

import contextlib
import fcntl
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest
from fleet import PATIENCE, PROGRAM, ROOT, Processes, kill, wait_until

MEDIA = ROOT / "tests/conformance/media"
SAMPLE = {"canvas_size": [600, 800], "elements": [{"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2]}]}
PAGE = 4096
PARTIAL = 3  # The exit status when results lack what could not be read.
FOLD_INTO_HEADS = """
    INSERT INTO heads
    SELECT e.key, e.run, e.agent, e.task, e.rules, e.created_at, e.threshold, e.initial_quality,
           last, ending, final_quality, NULL
    FROM episodes AS e JOIN outcomes USING (key)"""


def play(wire, episode, steps, **options):
    wire.ok("reset", episode_id=episode, **options)
    step = {"op": "step", "episode_id": episode, "note": "n" * 300}
    replies = wire.ok("batch", requests=[{**step, "step": n, "action": 1} for n in range(steps)])
    assert all(reply["ok"] for reply in replies["replies"])


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped store of two shards, with the runs old and new, and forks of old into new."""
    with Processes(tmp_path_factory.mktemp("original")) as processes:
        processes.serve("--shards", 2, "--workers", 1, "--durability", "normal")
        wire = processes.wire()
        for index, name in enumerate(["forked", "unused"]):
            saliency = (MEDIA / f"saliency{index}.npy").read_bytes()
            media = {"mode": "vlm", "saliency": saliency, "image": False, "sample": SAMPLE}
            play(wire, name, 3, run="old", **media)
        for run in ("old", "new"):
            for n in range(16):
                play(wire, f"{run}-{n}", 20, run=run, seed=n)
        for n in range(4):
            wire.ok("fork", episode_id="forked", new_episode_id=f"fork-{n}", run="new")
    return processes.store


@pytest.fixture
def store(original, tmp_path):
    return shutil.copytree(original, tmp_path / "layoutenv-store")


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def listed(layoutenv, *flags, status=0):
    episodes = json.loads(layoutenv("episodes", "--json", *flags, status=status).stdout)
    return {episode["episode_id"]: episode for episode in episodes}


def shard_bytes(store):
    return [path.read_bytes() for path in sorted(store.glob("*.sqlite"))]


def run_until_full(folder, *arguments, killed):
    """Runs the program where no file can pass 100 kB. It fails there, or a signal ends it."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)

    command = [PROGRAM, *arguments]
    done = subprocess.run(command, cwd=folder, preexec_fn=limit, capture_output=True)
    assert done.returncode == (-signal.SIGXFSZ if killed else 1), done.stderr


def test_a_backup_of_a_live_store_has_each_episode_whole(processes, layoutenv, tmp_path):
    processes.serve("--shards", 2, "--workers", 1, "--durability", "normal")
    wire = processes.wire()
    names = [f"e{n}" for n in range(40)]
    for name in names:
        play(wire, name, 10, max_steps=10_000)
    command = [PROGRAM, "backup", "copy", "--store", processes.store]
    steps = 10
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as backup:
        while backup.poll() is None:
            step = {"op": "step", "step": steps, "action": 1 + steps % 12}
            wire.ok("batch", requests=[{**step, "episode_id": name} for name in names])
            steps += 1
    assert backup.returncode == 0
    layoutenv("verify", "--store", "copy")
    copied = listed(layoutenv, "--store", "copy")
    assert sorted(copied) == sorted(names)
    assert all(10 <= episode["steps"] <= steps for episode in copied.values())
    assert not list(tmp_path.glob("copy/*-wal"))
    assert sql(tmp_path / "copy/shard-000.sqlite", "PRAGMA journal_mode") == [("delete",)]


def test_a_backup_is_the_same_store_and_replaces_nothing(store, layoutenv, tmp_path):
    assert json.loads(layoutenv("backup", "deep/copy/", "--json").stdout)["episodes"] == 38
    assert listed(layoutenv, "--store", "deep/copy") == listed(layoutenv)
    replay = ("replay", "fork-1", "--json")
    assert layoutenv(*replay, "--store", "deep/copy").stdout == layoutenv(*replay).stdout
    assert "exists" in layoutenv("backup", "deep/copy", status=1).stderr
    for inside in ("copy", "backups/monday"):
        assert "inside a store" in layoutenv("backup", store / inside, status=1).stderr
    shutil.copy(tmp_path / "deep/copy/shard-001.sqlite", store)
    layoutenv("verify")


def test_a_shard_put_back_after_a_crash_is_kept_from_the_old_log(processes, layoutenv, tmp_path):
    flags = ["--store", processes.store]
    processes.broker()
    worker = processes.worker("--shards", 1)
    wire = processes.wire()
    wire.await_workers(1)
    play(wire, "saved", 3)
    layoutenv("backup", "copy", *flags)
    play(wire, "later", 50)
    kill(worker)
    shard = shutil.copy(tmp_path / "copy/shard-000.sqlite", processes.store)
    for command in ("verify", "serve --http off --bind tcp://127.0.0.1:*"):
        done = layoutenv(*command.split(), *flags, status=1)
        assert "-wal is left from a file that shard-000.sqlite has" in done.stdout + done.stderr
    for suffix in ("-wal", "-shm"):
        os.remove(shard + suffix)
    assert list(listed(layoutenv, *flags)) == ["saved"]
    layoutenv("verify", *flags)


def test_a_log_that_the_fleet_may_not_write_is_named(store, layoutenv):
    layoutenv("episodes")
    (store / "shard-001.sqlite-shm").chmod(0o444)
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*powerless, PROGRAM, "serve", "--store", store, "--http=off", "--bind=inproc://x"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert "shard-001.sqlite-shm: Permission denied; give" in done.stderr


def test_a_backup_into_a_private_folder_is_private(store, layoutenv, tmp_path):
    (tmp_path / "copy").mkdir(0o700)
    layoutenv("backup", "copy")
    assert (tmp_path / "copy").stat().st_mode & 0o777 == 0o700


def test_an_incomplete_backup_is_copied_as_one_and_never_over_itself(store, layoutenv, tmp_path):
    source = store.rename(tmp_path / "copy.partial")
    (source / "INCOMPLETE.txt").touch()
    before = shard_bytes(source)
    assert "another name" in layoutenv("backup", "copy", "--store", source, status=1).stderr
    assert shard_bytes(source) == before
    layoutenv("backup", "other", "--store", source, status=PARTIAL)
    assert "not whole" in layoutenv("episodes", "--store", "other", status=PARTIAL).stderr


@pytest.mark.parametrize("killed", [False, True])
def test_half_a_backup_never_looks_whole(store, layoutenv, tmp_path, killed):
    run_until_full(tmp_path, "backup", "copy", killed=killed)
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.partial"] * killed
    layoutenv("verify", "--store", "copy.partial", status=1)
    layoutenv("backup", "copy")
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy"]
    layoutenv("verify", "--store", "copy")


def test_prune_frees_space_and_leaves_forks_whole(store, layoutenv, processes):
    kept, fork = listed(layoutenv, "--run", "new"), layoutenv("replay", "fork-0", "--json").stdout
    for path in store.glob("*.sqlite"):
        sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    before = sum(map(len, shard_bytes(store)))
    report = json.loads(layoutenv("prune", "--run", "old", "--yes", "--json").stdout)
    assert report["runs"] == [{"run": "old", "episodes": 18, "steps": 326}]
    assert report["bytes_freed"] == before - sum(map(len, shard_bytes(store))) > 320 * 300
    assert listed(layoutenv) == kept
    assert layoutenv("replay", "fork-0", "--json").stdout == fork
    media = {row for path in store.glob("*.sqlite") for row in sql(path, "SELECT bytes FROM media")}
    assert media == {((MEDIA / "saliency0.npy").read_bytes(),)}
    layoutenv("verify")

    processes.store = store
    processes.serve("--workers", 1)
    wire = processes.wire()
    wire.ok("step", episode_id="fork-0", step=3, action=2)
    play(wire, "old-0", 2)
    assert wire.error("state", episode_id="old-1")["code"] == "not_found"
    layoutenv("verify")


def test_prune_asks_first(store, layoutenv, tmp_path):
    def answer(text):
        command = [PROGRAM, "prune", "--older-than", "0s"]
        return subprocess.run(command, cwd=tmp_path, input=text, capture_output=True).returncode

    before = shard_bytes(store)
    assert "say what to delete" in layoutenv("prune", "--yes", status=2).stderr
    assert "Would delete 18 episodes" in layoutenv("prune", "--run", "old", "-n", "--yes").stdout
    assert "no such episodes" in layoutenv("prune", "--older-than", "30d", "--yes").stdout
    assert [answer(text) for text in (b"", b"\n", b"yesterday\n")] == [1, 1, 1]
    assert shard_bytes(store) == before
    assert answer(b"y\n") == 0
    assert listed(layoutenv) == {}
    layoutenv("verify")


@pytest.mark.parametrize("killed", [False, True])
def test_an_interrupted_prune_loses_nothing(store, layoutenv, tmp_path, killed):
    before = listed(layoutenv)
    run_until_full(tmp_path, "prune", "--run", "old", "--yes", killed=killed)
    after = listed(layoutenv)
    assert after.items() <= before.items()
    assert listed(layoutenv, "--run", "new").keys() == {
        e for e in before if before[e]["run"] == "new"
    }
    assert listed(layoutenv, "--run", "old")
    layoutenv("verify")
    layoutenv("prune", "--run", "old", "--yes")
    assert len(listed(layoutenv)) == 20


def test_prune_keeps_what_a_crash_left_in_the_log(processes, layoutenv):
    processes.broker()
    worker = processes.worker("--shards", 1)
    wire = processes.wire()
    wire.await_workers(1)
    for run in ("old", "new"):
        play(wire, run, 3, run=run)
    worker.kill()
    worker.wait()
    layoutenv("prune", "--run", "old", "--yes", "--store", processes.store)
    assert "1 episode and 3 steps" in layoutenv("verify", "--store", processes.store).stdout


def test_workers_that_start_during_and_after_a_prune_share_the_store(processes, layoutenv):
    processes.broker()
    worker = processes.worker("--shards", 1)
    wire = processes.wire()
    wire.await_workers(1)
    for run in ("old", "new"):
        play(wire, run, 3, run=run)
    worker.terminate()
    worker.wait()
    command = [PROGRAM, "prune", "--run", "old", "--store", processes.store]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as prune:
        assert prune.stderr.read(6) == b"Delete"
        processes.worker()
        wait_until(lambda: wire.ok("status")["workers"])
        prune.communicate(b"y\n")
    assert prune.returncode == 0
    processes.worker()
    wait_until(lambda: len(wire.ok("status")["workers"]) == 2)
    wire.ok("step", episode_id="new", step=3, action=2)
    assert wire.error("state", episode_id="old")["code"] == "not_found"


def test_verify_says_when_a_writer_keeps_it_from_a_check(store, layoutenv):
    path = store / "shard-000.sqlite"
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("""
            CREATE TABLE ballast AS SELECT zeroblob(17000000) AS bytes, NULL AS absent;
            PRAGMA wal_checkpoint(TRUNCATE);
            PRAGMA writable_schema = ON;
            UPDATE sqlite_schema SET sql = 'CREATE TABLE ballast (bytes, absent NOT NULL)'
            WHERE name = 'ballast'""")
        tomorrow = time.time() + 86_400
        os.utime(f"{path}-wal", (tomorrow, tomorrow))
        with path.with_suffix(".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            (warning,) = json.loads(layoutenv("verify", "--json").stdout)["warnings"]
            assert f"{path.name} is being written" in warning
            assert warning in layoutenv("verify").stdout
            layoutenv("backup", "copy")
        assert "ballast.absent" in layoutenv("verify", status=1).stdout


def test_a_harmless_file_is_named_and_is_no_failure(store, layoutenv):
    (store / "notes.txt").write_text("mine")
    for command in ("episodes", "grade", "export", "report", "verify", "backup copy"):
        done = layoutenv(*command.split())
        assert "notes.txt is no part of the store" in done.stdout + done.stderr
    layoutenv("prune", "--run", "old", "--yes")
    assert (store / "notes.txt").read_text() == "mine"


def replace_with_database(path, version):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")
    sql(path, f"PRAGMA user_version = {version}")


def zero_pages(path):
    whole = path.read_bytes()
    path.write_bytes(whole[: 2 * PAGE] + bytes(len(whole) - 2 * PAGE))


DAMAGE = {
    "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
    "emptied": lambda path: os.truncate(path, 0),
    "garbage": lambda path: path.write_bytes(random.Random(1).randbytes(50_000)),
    "zeroed": zero_pages,
    "missing": lambda path: path.unlink(),
    "a pipe": lambda path: (path.unlink(), os.mkfifo(path)),
    "another store's": lambda path: sql(path, "UPDATE shard SET store = 'another'"),
    "another shard": lambda path: shutil.copy(path.with_name("shard-001.sqlite"), path),
    "another program's": lambda path: replace_with_database(path, 1),
    "another program's, of a high version": lambda path: replace_with_database(path, 99),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_shard_is_named_and_the_rest_is_read(store, layoutenv, damage):
    rest = sql(store / "shard-001.sqlite", "SELECT id, run FROM episodes")
    bad = store / "shard-000.sqlite"
    DAMAGE[damage](bad)
    before = bad.is_file() and bad.read_bytes()

    def results(*command):
        done = layoutenv(*command, "--json", status=1 if command == ("verify",) else PARTIAL)
        assert bad.name in done.stdout + done.stderr
        return json.loads(done.stdout)

    assert [e["episode_id"] for e in results("episodes")] == [name for name, _ in rest]
    assert sum(row["episodes"] for row in results("grade")["results"]) == len(rest)
    exported = layoutenv("export", "--format", "csv", status=PARTIAL)
    assert bad.name in exported.stderr
    assert all(name in exported.stdout for name, _ in rest)
    verdict = results("verify")
    assert verdict["episodes"] == len(rest)
    assert verdict["damaged"] == (damage not in ("missing", "a pipe"))
    assert results("backup", "copy")["episodes"] == len(rest)
    assert "not whole" in layoutenv("verify", "--store", "copy", status=1).stdout
    layoutenv("replay", rest[0][0])
    assert bad.name in layoutenv("prune", "--run", "old", "--yes", status=1).stderr
    assert list(listed(layoutenv, status=PARTIAL)) == [name for name, run in rest if run == "new"]
    assert before == (bad.is_file() and bad.read_bytes())


@pytest.mark.parametrize("newest", [False, True])
def test_a_zeroed_page_costs_only_its_episodes(store, layoutenv, tmp_path, newest):
    with Processes(tmp_path, store) as processes:
        processes.serve("--workers", 1, "--durability", "normal")
        resets = [{"op": "reset", "episode_id": f"more-{n}", "seed": 100 + n} for n in range(100)]
        processes.wire().ok("batch", requests=resets)
    path = store / "shard-000.sqlite"
    before = listed(layoutenv)
    rows = sql(path, "SELECT id, setup FROM episodes ORDER BY key")
    name, setup = rows[-1 if newest else len(rows) // 2]
    # Past a checkpoint, as nearly all of a large store is.
    sql(path, FOLD_INTO_HEADS)
    sql(path, "UPDATE checkpoint SET last = (SELECT max(key) FROM steps)")
    content = bytearray(path.read_bytes())
    start = content.index(setup) // PAGE * PAGE
    rows_on_page = int.from_bytes(content[start + 3 : start + 5], "big")
    content[start : start + PAGE] = bytes(PAGE)
    path.write_bytes(content)
    lost = before.keys() - listed(layoutenv, status=PARTIAL).keys()
    assert (name in lost, len(lost)) == (True, rows_on_page)
    layoutenv("backup", "copy", status=PARTIAL)
    assert listed(layoutenv, "--store", "copy", status=PARTIAL).keys() == before.keys() - lost
    assert "stay as they were" in layoutenv("prune", "--run", "old", "--yes", status=1).stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("shard-002.sqlite", ""),
        ("store.json", '{"form'),
        ("store.json", None),
    ],
)
def test_any_other_bad_file_is_named_and_hides_nothing(store, layoutenv, name, content):
    before = listed(layoutenv)
    (store / name).unlink() if content is None else (store / name).write_text(content)
    assert listed(layoutenv, status=PARTIAL) == before
    assert name in layoutenv("grade", status=PARTIAL).stderr
    assert name in layoutenv("verify", status=1).stdout
    assert name in layoutenv("backup", "copy", status=PARTIAL).stderr
    assert listed(layoutenv, "--store", "copy") == before


def test_a_postgres_store_is_backed_up_to_a_folder_and_pruned(postgres, processes, layoutenv):
    processes.store = postgres.create()
    where = ("--store", processes.store)
    serve = processes.serve("--workers", 1)
    wire = processes.wire()
    for run in ("old", "new"):
        play(wire, run, 3, run=run)
    wire.ok("fork", episode_id="old", new_episode_id="fork", run="new")
    layoutenv("backup", "copy", *where)
    assert listed(layoutenv, "--store", "copy") == listed(layoutenv, *where)
    assert "3 episodes and 9 steps" in layoutenv("verify", "--store", "copy").stdout
    assert json.loads(layoutenv("grade", "fork", "--json", *where).stdout)["parent"] == "old"
    serve.terminate()
    serve.wait()
    wait_until(lambda: "Deleted" in layoutenv("prune", "--run", "old", "--yes", *where).stdout)
    assert sorted(listed(layoutenv, *where)) == ["fork", "new"]
    assert "2 episodes and 6 steps" in layoutenv("verify", *where).stdout
