"""One fleet on PostgreSQL: its commands, its secrets, and its database's failures."""

import contextlib
import json
import os
import signal
import sqlite3
import struct
import subprocess
import time
from pathlib import Path

import pytest
from fleet import PATIENCE, PROGRAM, ROOT, Processes, children, wait_until
from postgres import PASSWORD, Postgres
from postgres_proxy import Proxy

SAMPLE = {
    "canvas_size": [600, 800],
    "elements": [
        {"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2], "text": "a\0b"},
        {"type": "Bodytext", "bbox": [0.15, 0.15, 0.7, 0.5]},
    ],
}


@pytest.fixture
def store_kind():
    return "postgres"


@pytest.fixture
def proxy(postgres):
    with Proxy(postgres.port) as started:
        yield started


def through(proxy, postgres, url):
    return postgres.url(url.rpartition("/")[2], proxy.port) + "?sslmode=disable&gssencmode=disable"


def verified(layoutenv, store):
    verdict = json.loads(layoutenv("verify", "--json", "--store", store).stdout)
    return verdict["episodes"], verdict["steps"]


def fill(processes):
    serve = processes.serve("--shards", 2, "--workers", 1)
    wire = processes.wire()
    saliency = (ROOT / "tests/conformance/media/saliency0.npy").read_bytes()
    media = {"mode": "vlm", "saliency": saliency, "image": False, "seed": 1}
    wire.ok("reset", episode_id="a", sample=SAMPLE, noise=0.1, agent="<b>'é", run="old", **media)
    for step, action in enumerate([2, 40, {"action": "\0\x1b[2J"}, 0]):
        wire.ok("step", episode_id="a", step=step, action=action, note={"n": "\0"})
    wire.ok("fork", episode_id="a", new_episode_id="a:fork", step=1)
    for seed in range(5):
        time.sleep(0.002)  # Episodes of one millisecond are listed by shard, not by age.
        wire.ok("reset", episode_id=f"e{seed}", seed=seed, run="new")
        for step in range(seed):
            wire.ok("step", episode_id=f"e{seed}", step=step, action=seed + step + 1)
    serve.terminate()
    serve.wait()
    return processes.store


@pytest.fixture(scope="module")
def originals(postgres, tmp_path_factory):
    """The same episodes in a folder and in a database, both stopped."""
    folder = tmp_path_factory.mktemp("originals")
    with Processes(folder) as one, Processes(folder, postgres.create()) as other:
        return fill(one), fill(other)


@pytest.fixture
def store(postgres, originals):
    return postgres.create("TEMPLATE " + originals[1].rpartition("/")[2])


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(item) for key, item in value.items() if key != "created_at"}
    return [timeless(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "command",
    [
        ["verify"],
        ["episodes"],
        ["episodes", "--run", "old"],
        ["replay", "a"],
        ["grade", "a"],
        ["grade"],
    ],
    ids=" ".join,
)
def test_a_command_says_the_same_of_both_stores(layoutenv, originals, command):
    def output(store):
        lines = layoutenv(*command, "--json", "--store", store).stdout
        try:
            return timeless(json.loads(lines))
        except json.JSONDecodeError:
            return timeless([json.loads(line) for line in lines.splitlines()])

    assert output(originals[0]) == output(originals[1])
    assert output(originals[0])


@pytest.mark.parametrize("view", ["outcomes", "trajectories", "edits"])
def test_a_view_shows_the_same_of_both_stores(postgres, originals, view):
    def comparable(row):
        own = ("key", "last", "shard", "position", "created_at", "began")
        return frozenset(
            (column, value.replace("\0", "\x1a") if isinstance(value, str) else value)
            for column, value in dict(row).items()
            # Before 3.45, SQLite ends the text of a JSON string at a NUL.
            if column not in own and (column != "action" or value.isalpha() or "_" in value)
        )

    expected = set()
    for shard in originals[0].glob("*.sqlite"):
        with contextlib.closing(sqlite3.connect(shard)) as database:
            database.row_factory = sqlite3.Row
            expected |= set(map(comparable, database.execute(f"SELECT * FROM {view}")))
    assert len(expected) >= 7
    assert set(map(comparable, postgres.rows(originals[1], f"TABLE {view}"))) == expected


def test_eval_plays_into_a_database_that_sql_can_read(layoutenv, postgres):
    store = postgres.create()
    layoutenv("eval", "--agent", "greedy", "--task", "easy", "--episodes", 6, "--store", store)
    query = "SELECT agent, count(*), min(ending) > 0 AS done FROM outcomes GROUP BY 1"
    assert postgres.rows(store, query) == [{"agent": "greedy", "count": 6, "done": True}]
    assert verified(layoutenv, store)[0] == 6


def test_a_dump_restores_to_a_whole_store(layoutenv, postgres, store):
    assert "pg_dump" in layoutenv("backup", "folder", "--store", store).stderr
    copy = postgres.create()
    postgres.tool(
        "pg_restore", copy, input=postgres.tool("pg_dump", store, "-Fc", "-n", "layoutenv")
    )
    layoutenv("eval", "--agent", "random", "--task", "easy", "--episodes", 3, "--store", copy)
    assert verified(layoutenv, copy)[0] == verified(layoutenv, store)[0] + 3


def test_verify_finds_damage(layoutenv, postgres, store):
    postgres.sql(store, "CREATE SCHEMA whole")
    for table in ("steps", "episodes", "media", "shards"):
        postgres.sql(store, f"CREATE TABLE whole.{table} AS TABLE {table}")
    for table, damage in [
        ("steps", "UPDATE steps SET reward = reward + 1e-12 WHERE step = 4"),
        ("steps", "UPDATE steps SET ending = 7 WHERE step = 4"),
        ("steps", "UPDATE steps SET action_json = NULL"),
        ("steps", "DELETE FROM steps WHERE step = 3"),
        ("episodes", "DELETE FROM episodes WHERE id = 'a:fork'"),
        ("episodes", "UPDATE episodes SET seed = seed + 1 WHERE id = 'e1'"),
        ("episodes", "UPDATE episodes SET spacing = 0.5 WHERE id = 'e1'"),
        ("episodes", "UPDATE episodes SET shard = 9 WHERE id = 'e0'"),
        ("media", "UPDATE media SET bytes = 'x'"),
        ("shards", "UPDATE shards SET last_position = 0"),
    ]:
        postgres.sql(store, damage)
        assert "damaged" in layoutenv("verify", "--store", store, status=1).stdout, damage
        postgres.sql(store, f"DELETE FROM {table}; INSERT INTO {table} TABLE whole.{table}")
    assert verified(layoutenv, store) == (7, 15)


def test_a_newer_store_is_refused_untouched(layoutenv, postgres, store):
    def dump():
        # Newer releases fence a dump with random \restrict lines.
        lines = postgres.tool("pg_dump", store).splitlines()
        return [line for line in lines if b"restrict " not in line]

    postgres.sql(store, "UPDATE store SET version = 99")
    before = dump()
    for command in (["verify"], ["worker"], ["serve", "--bind", "tcp://127.0.0.1:*"]):
        assert "newer LayoutEnv" in layoutenv(*command, "--store", store, status=1).stderr
    assert dump() == before


def test_mistakes_are_named_without_the_password(layoutenv, postgres, store, tmp_path):
    place = f"127.0.0.1:{postgres.port}"
    latin = postgres.create("TEMPLATE template0 ENCODING 'LATIN1'")
    for location, words in [
        (store.replace(PASSWORD, PASSWORD + "2"), "password authentication failed"),
        (store.replace(":" + PASSWORD, ""), "no password"),
        (postgres.url("missing"), "does not exist"),
        (latin, "use a UTF8 database"),
        (store + "?sslmode=maybe", "invalid sslmode"),
        (store + "?nonsense=1", "the store's URL is not"),
        (f"postgresql://fleet:x@{PASSWORD}@{place}/a", "%40"),
        (f"postgresql://fleet:x/{PASSWORD}@{place}/a", "%2F"),
        (f"postgresql://fleet:{PASSWORD}%zz@{place}/a", "%25"),
        (f"postgresql://fleet:{PASSWORD}/a", "the store's URL is not"),
        (f"postgresql:/fleet:{PASSWORD}@{place}/a", "starts with postgresql://"),
        (f"host=127.0.0.1 password={PASSWORD}", "starts with postgresql://"),
    ]:
        for command in ("episodes", "worker"):
            done = layoutenv(command, "--store", location, status=1)
            assert words in done.stderr, location
            assert PASSWORD not in done.stdout + done.stderr
    assert "there is no store" in layoutenv("verify", "--store", postgres.create(), status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_no_command_prints_the_password(postgres, store, tmp_path):
    postgres.sql(store, "UPDATE steps SET reward = 9")
    for command in [
        ["verify"],
        ["replay", "nobody"],
        ["grade", "nobody"],
        ["grade", "--run", "none"],
        ["episodes", "--run", "none"],
        ["episodes"],
        ["backup", "copy"],
        ["prune", "--run", "new", "--yes"],
        ["eval", "--agent", "random", "--task", "easy", "--episodes", "1"],
    ]:
        arguments = [PROGRAM, *command, "--store", store]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        assert PASSWORD not in done.stdout + done.stderr, command


def test_serve_keeps_the_password_from_its_workers_command_lines(processes):
    serve = processes.serve("--workers", 2, "--shards", 1, stderr=subprocess.PIPE)
    for worker in children(serve):
        assert PASSWORD.encode() not in Path(f"/proc/{worker}/cmdline").read_bytes()
    wire = processes.wire()
    assert PASSWORD not in repr([wire.ok("info"), wire.ok("status")])
    serve.terminate()
    log = serve.stderr.read().decode()
    assert "postgresql://fleet@127.0.0.1" in log
    assert PASSWORD not in log


def test_libpqs_variables_name_the_database(postgres, store):
    variables = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGUSER": "fleet"}
    variables |= {"PGPASSWORD": PASSWORD, "PGDATABASE": store.rpartition("/")[2]}
    command = [PROGRAM, "verify", "--store", "postgresql://"]
    assert b"7 episodes" in subprocess.check_output(command, env={**os.environ, **variables})


def test_a_packed_message_takes_one_round_trip(processes, postgres, proxy):
    processes.store = through(proxy, postgres, processes.store)
    count = 100

    def packed(wire, step):
        steps, actions = (struct.pack(f"<{count}i", *[n] * count) for n in (step, 1))
        ids = [f"p:{n}" for n in range(count)]
        before = proxy.round_trips
        assert not wire.ok("packed", episode_ids=ids, steps=steps, actions=actions).get("errors")
        return proxy.round_trips - before

    # What else may be counted is a worker's pings, and the first use of a statement.
    for steps in ([-1, 0, 1], [2, 2, -1]):
        serve = processes.serve("--workers", 1, "--shards", 1)
        wire = processes.wire()
        trips = [packed(wire, step) for step in steps]
        assert all(1 <= n < count // 4 for n in trips), trips
        serve.terminate()
        serve.wait()


def test_a_commit_of_unknown_outcome_is_read_back(processes, postgres, proxy, layoutenv):
    direct = processes.store
    processes.store = through(proxy, postgres, direct)
    processes.serve("--workers", 1, "--shards", 1, stderr=subprocess.DEVNULL)
    wire = processes.wire()
    for fate in ("lost", "unanswered"):
        proxy.spoil(f"label {fate}", fate)
        first = wire.ok("reset", episode_id=fate, run=f"label {fate}")
        assert proxy.struck.is_set()
        assert wire.ok("reset", episode_id=fate, run=f"label {fate}") == first

        proxy.spoil("this step", fate)
        reply = wire.ok("step", episode_id=fate, step=0, action=1, note="this step")
        assert proxy.struck.is_set()
        assert wire.ok("step", episode_id=fate, step=0, action=1) == reply
        wire.ok("step", episode_id=fate, step=1, action=2)
    assert verified(layoutenv, direct) == (2, 4)


@pytest.mark.parametrize("fate", ["half sent", "unsynced"])
def test_a_worker_cut_off_in_mid_commit_holds_nobody_up(processes, postgres, proxy, fate, tmp_path):
    direct = processes.store
    processes.store = through(proxy, postgres, direct)
    processes.serve("--workers", 1, "--shards", 1, stderr=subprocess.DEVNULL)
    with Processes(tmp_path, direct) as others:
        others.serve("--workers", 1)
        victim, other = processes.wire(), others.wire()
        victim.ok("reset", episode_id="a")
        proxy.spoil("this step", fate)
        step = {"op": "step", "episode_id": "a", "step": 0, "action": 1, "note": "this step"}
        victim.send("batch", requests=[{"op": "reset", "episode_id": "b"}, step])
        wait_until(proxy.struck.is_set)
        # The same rows, and the same shard's counter, while the victim's session still stands.
        other.ok("reset", episode_id="b")
        other.ok("step", episode_id="a", step=0, action=1)
        other.ok("step", episode_id="a", step=1, action=2)
        proxy.heal()
        victim.receive()
        state = wait_until(lambda: victim.ask("state", episode_id="a").get("observation"))
        assert state["step"] == 2


def test_a_worker_that_cannot_reach_the_database_leaves_its_shards(processes, postgres, proxy):
    direct = processes.store
    processes.broker()
    processes.store = through(proxy, postgres, direct)
    processes.worker("--shards", 1, stderr=subprocess.DEVNULL)
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("reset", episode_id="a")
    processes.store = direct
    processes.worker()
    wire.await_workers(2)
    proxy.spoil("this step", "half sent")
    wait_until(lambda: wire.ask("step", episode_id="a", step=0, action=1, note="this step")["ok"])
    assert proxy.struck.is_set()
    wire.await_workers(1)
    proxy.heal()
    wire.await_workers(2)


def test_workers_ride_out_restarts_and_may_start_first(tmp_path, layoutenv):
    with Postgres() as server, Processes(tmp_path, server.create()) as processes:
        server.stop()
        processes.broker()
        worker = processes.worker(stderr=subprocess.PIPE)
        assert b"cannot connect to postgresql://fleet@" in worker.stderr.readline()
        wire = processes.wire()
        assert not wire.ok("info")["ready"]
        server.start()
        wire.await_workers(1)
        wire.ok("reset", episode_id="a")
        for step, how in enumerate([signal.SIGINT, signal.SIGQUIT]):
            reply = wire.ok("step", episode_id="a", step=step, action=1)
            server.stop(how)
            wait_until(lambda: not wire.ok("info")["ready"])
            server.start()
            wire.await_workers(1)
            assert wire.ok("step", episode_id="a", step=step, action=1) == reply
        assert worker.poll() is None
        assert verified(layoutenv, processes.store) == (1, 2)


def test_a_cache_that_is_ahead_of_a_restored_database_is_dropped(processes, postgres):
    processes.serve("--workers", 1, stderr=subprocess.DEVNULL)
    wire = processes.wire()
    wire.ok("reset", episode_id="a")
    for step in range(3):
        wire.ok("step", episode_id="a", step=step, action=1)
    # This imitates a takeover by a standby that lagged.
    postgres.sql(
        processes.store,
        """DELETE FROM steps WHERE step > 1;
           SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
           WHERE datname = current_database() AND application_name = 'layoutenv'""",
    )
    error = wire.error("step", episode_id="a", step=3, action=1)
    assert (error["code"], error["step"]) == ("out_of_order", 1)


def test_a_restore_under_a_live_worker_gets_no_step_acknowledged(processes, postgres, layoutenv):
    processes.serve("--workers", 1, stderr=subprocess.DEVNULL)
    wire = processes.wire()
    wire.ok("reset", episode_id="a")
    dump = postgres.tool("pg_dump", processes.store, "-Fc", "-n", "layoutenv")
    wire.ok("step", episode_id="a", step=0, action=1)
    postgres.tool("pg_restore", processes.store, "--clean", "--single-transaction", input=dump)

    def lasting_error():
        error = wire.error("step", episode_id="a", step=1, action=1)
        return error["code"] != "unavailable" and error

    error = wait_until(lasting_error)
    assert (error["code"], error["step"]) == ("out_of_order", 0)
    assert verified(layoutenv, processes.store) == (1, 0)


def test_a_listing_outwaits_a_slow_server_and_not_a_frozen_one(store, postgres, proxy):
    command = [PROGRAM, "episodes", "--store", through(proxy, postgres, store)]
    # The statement of a listing is prepared with this in it.
    proxy.spoil("ORDER BY position", "unsynced")
    frozen = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert frozen.returncode != 0
    assert "answers neither this connection nor a new one" in frozen.stderr
    proxy.heal()

    with postgres.session(store) as locker:
        locker.stdin.write("BEGIN; LOCK TABLE steps; SELECT 'locked';\n")
        locker.stdin.flush()
        assert locker.stdout.readline() == "locked\n"
        before = proxy.connections
        slow = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        # Its own connection, and then the one by which it asks whether the server lives.
        wait_until(lambda: proxy.connections >= before + 2)
    assert "a:fork" in slow.communicate(timeout=PATIENCE)[0]
    assert slow.returncode == 0
