"""eval, and the commands that read a store."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess

import msgpack
import pytest
from fleet import PROGRAM, ROOT, Processes, kill

SAMPLE = {
    "canvas_size": [600, 800],
    "elements": [
        {"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2]},
        {"type": "Bodytext", "bbox": [0.15, 0.15, 0.7, 0.5]},
    ],
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped store of one shard, past its first checkpoint."""
    with Processes(tmp_path_factory.mktemp("original")) as processes:
        processes.serve("--shards", 1, "--workers", 1)
        wire = processes.wire()
        saliency = (ROOT / "tests/conformance/media/saliency0.npy").read_bytes()
        media = {"mode": "vlm", "saliency": saliency, "image": False}
        wire.ok("reset", episode_id="short", sample=SAMPLE, noise=0.1, agent="<b>é", **media)
        for step, action in enumerate([2, 40, {"action": "\x1b[2J"}, 0]):
            wire.ok("step", episode_id="short", step=step, action=action, note={"n": step})
        wire.ok("fork", episode_id="short", new_episode_id="fork", step=1)
        wire.ok("reset", episode_id="long", max_steps=9000, run="r", text_feedback=False)
        step = {"op": "step", "episode_id": "long"}
        for first in range(0, 9000, 1000):
            steps = [{**step, "step": n, "action": 1 + n % 12} for n in range(first, first + 1000)]
            wire.ok("batch", requests=steps)
    return processes.store


@pytest.fixture
def store(original, tmp_path):
    return shutil.copytree(original, tmp_path / "layoutenv-store")


def alter(store, *statement):
    with contextlib.closing(sqlite3.connect(store / "shard-000.sqlite")) as database, database:
        return database.execute(*statement).fetchall()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_verify_finds_any_one_altered_number(original, store, layoutenv):
    assert "3 episodes and 9005 steps: every number matches" in layoutenv("verify").stdout
    altered = 0
    for table, row in {"steps": 2, "episodes": 1, "rules": 1, "heads": 1, "checkpoint": 1}.items():
        for _, column, *_ in alter(store, f"PRAGMA table_info({table})"):
            ((value,),) = alter(store, f"SELECT {column} FROM {table} WHERE rowid = {row}")
            is_key = column == "key" or (table, column) == ("heads", "episode")
            # Nothing else in the store says when a head was written.
            if is_key or column == "written_at" or not isinstance(value, int | float):
                continue
            change = 1e-12 if isinstance(value, float) else 1
            alter(store, f"UPDATE {table} SET {column} = {column} + {change} WHERE rowid = {row}")
            assert "damaged" in layoutenv("verify", status=1).stdout, (table, column)
            shutil.copytree(original, store, dirs_exist_ok=True)
            altered += 1
    assert altered >= 30


def test_verify_says_what_differs(store, layoutenv):
    alter(store, "UPDATE steps SET reward = 9 WHERE key = 2")
    (mismatch,) = json.loads(layoutenv("verify", "--json", status=1).stdout)["mismatches"]
    assert mismatch["episode_id"] == "short"
    assert mismatch["problem"].startswith("step 2: reward: the store has 9, and the simulation")


def test_verify_finds_an_altered_design(store, layoutenv):
    setup = msgpack.unpackb(alter(store, "SELECT setup FROM episodes WHERE key = 1")[0][0])
    setup[7][-1] = 0.123  # The last height in the design.
    alter(store, "UPDATE episodes SET setup = ? WHERE key = 1", [msgpack.packb(setup)])
    assert "checksum" in layoutenv("verify", status=1).stdout


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM steps WHERE key = 3",
        "DELETE FROM episodes WHERE id = 'fork'",
        "DELETE FROM heads",
        "UPDATE media SET bytes = zeroblob(9)",
        "UPDATE steps SET quality = 'high' WHERE key = 1",
        "UPDATE steps SET action = 0 WHERE key = 1",
    ],
)
def test_verify_finds_other_damage(store, layoutenv, statement):
    alter(store, statement)
    assert "damaged" in layoutenv("verify", status=1).stdout


@pytest.mark.parametrize("part", ["shard", "manifest"])
def test_a_newer_store_is_refused_untouched(store, layoutenv, part):
    if part == "shard":
        alter(store, "PRAGMA user_version = 99")
    else:
        (store / "store.json").write_text('{"format": 99}')
    before = contents(store)
    for command in (["serve", "--bind", "tcp://127.0.0.1:*"], ["worker"], ["verify"], ["eval"]):
        assert "newer LayoutEnv" in layoutenv(*command, status=1).stderr
    assert contents(store) == before


@pytest.mark.parametrize("crashed", [False, True])
def test_a_read_only_folder_is_read_whole(processes, crashed):
    processes.broker()
    worker = processes.worker()
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("step", episode_id=wire.ok("reset")["episode_id"], step=0, action=1)
    kill(worker) if crashed else worker.terminate()
    worker.wait()
    assert any(processes.store.glob("*-wal")) == crashed
    for path in processes.store.glob("*-shm"):
        path.unlink()
    for path in (*processes.store.iterdir(), processes.store):
        path.chmod(0o555)
    before = contents(processes.store)
    # Root may write anywhere, until it gives that right up.
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*powerless, PROGRAM, "verify", "--store", processes.store]
    assert b"1 episode and 1 step:" in subprocess.check_output(command)
    assert contents(processes.store) == before
    processes.store.chmod(0o755)


def test_episodes_replay_and_grade(store, layoutenv):
    listed = json.loads(layoutenv("episodes", "--json").stdout)
    assert [(e["episode_id"], e["steps"]) for e in listed] == [
        ("short", 4),
        ("fork", 1),
        ("long", 9000),
    ]
    assert layoutenv("episodes", "--run", "r").stdout.count("\n") == 2

    replay = json.loads(layoutenv("replay", "short", "--json").stdout)
    assert [step["note"] for step in replay["steps"]] == [{"n": n} for n in range(4)]
    assert replay["end"]["quality_score"] == listed[0]["final_quality"]
    assert r"\x1b[2J 0 NONE MEDIUM (invalid)" in layoutenv("replay", "short").stdout

    assert json.loads(layoutenv("grade", "short", "--json").stdout) == replay["grade"]
    table = layoutenv("grade").stdout
    assert "Custom episodes, apart" in table
    assert "Forks, apart" in table


def test_eval_is_reproducible_and_its_store_gives_the_same_grades(layoutenv, shared_fleet):
    flags = ("eval", "--episodes", 4, "--agent", "random", "--agent", "greedy", "--json")
    report = json.loads(layoutenv(*flags, "--run", "mine").stdout)
    rows = report["results"]
    assert report["suite"] is None
    assert [(row["task"], row["agent"], row["uses_simulator"]) for row in rows] == [
        (task, *agent)
        for task in ("easy", "medium", "hard")
        for agent in (("random", False), ("greedy", True))
    ]
    assert all(row["episodes"] == 4 and row["split"] == "test" for row in rows)
    assert (
        json.loads(layoutenv(*flags, "--broker", shared_fleet.endpoint).stdout)["results"] == rows
    )

    graded = json.loads(layoutenv("grade", "--run", "mine", "--json").stdout)["results"]
    for offline, online in zip(graded, rows, strict=True):
        for key in ("q_delta", "success_rate", "gain_recovered", "final_distance", "steps"):
            assert offline[key] == pytest.approx(online[key])
    layoutenv("verify")


def test_only_the_fixed_seeds_make_the_suite(layoutenv):
    report = json.loads(layoutenv("eval", "--agent", "align", "--task", "easy", "--json").stdout)
    assert (report["suite"], report["results"][0]["episodes"]) == ("suite-v2", 200)
    old = ("--agent", "align", "--task", "easy", "--rules", "standard-v1", "--json")
    report = json.loads(layoutenv("eval", *old).stdout)
    assert (report["suite"], report["results"][0]["success_rate"]["mean"]) == ("suite-v1", 0.57)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([], 2, "Usage"),
        (["evaluate"], 2, "evaluate"),
        (["eval", "--agent", "genius"], 2, "not one of"),
        (["eval", "--episodes", "0"], 2, "from 1"),
        (["serve", "--rules", "mine"], 2, "not one of"),
        (["serve", "--bind", "5555"], 1, "an endpoint looks like"),
        (["serve", "--bind", "tcp://127.0.0.1:*", "--dataset", "lost.json"], 1, "lost.json"),
        (["verify", "--store", "nowhere"], 1, "there is no store in nowhere"),
        (["replay", "nobody"], 1, "no episode"),
    ],
)
def test_mistakes_are_named(store, layoutenv, arguments, status, words):
    assert words in layoutenv(*arguments, status=status).stderr


def test_a_port_in_use_is_named(shared_fleet, layoutenv):
    assert "in use" in layoutenv("serve", "--bind", shared_fleet.endpoint, status=1).stderr


def test_server_flags_can_come_from_the_environment(processes):
    processes.serve(env={**os.environ, "LAYOUTENV_WORKERS": "3", "LAYOUTENV_NO_ORACLES": "1"})
    wire = processes.wire()
    wire.await_workers(3)
    assert wire.ok("info")["oracles"] is False


def test_render_creates_the_folder_and_refuses_a_misleading_name(layoutenv, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(SAMPLE))
    layoutenv("render", "a.json", "-o", "new/a.png")
    assert (tmp_path / "new/a.png").read_bytes().startswith(b"\x89PNG")
    assert (
        "--format"
        in layoutenv("render", "a.json", "-o", "a.png", "--format", "svg", status=2).stderr
    )
