"""A worker counts all that it holds, and holds many saliency maps without changing a number."""

import contextlib
import struct
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import posters
import pytest
from extremes import packed
from fleet import Processes, children, wait_until

MIB = 1 << 20
# As 4,096 episodes have in the default cache, these have 128 KiB each.
EPISODES, CACHE_MIB = 256, 32
# This allows for SQLite's pages, fonts, one request's pictures, and what the allocator keeps.
UNCOUNTED = 72 * MIB


def serve(processes, dataset, cache_mib=CACHE_MIB):
    """Returns a connection and the id of the worker's process."""
    flags = ("--workers", 1, "--shards", 1, "--cache-mib", cache_mib, "--dataset", dataset)
    server = processes.serve(*flags)
    return processes.wire(), children(server)[0]


def cache(wire):
    return wire.ok("status")["workers"][0]


def scratch_bytes(pid, folder):
    total = 0
    for file in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            if file.readlink().parent == folder:
                total += file.stat().st_blocks * 512
    return total


@pytest.fixture
def scratch(monkeypatch):
    """A folder that is on a disk, wherever the tests' own are."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield Path(folder)


@pytest.mark.parametrize(
    ("draw", "ending", "key", "needs_disk"),
    [
        (posters.subject, "png", "saliency_image_path", False),
        (posters.noise, "npy", "saliency_image_path", True),
        (posters.blobs, "jpg", "image_path", False),
    ],
)
def test_episodes_with_a_map_each_fit_the_cache(
    processes, tmp_path, scratch, draw, ending, key, needs_disk
):
    dataset = posters.write_posters(tmp_path / "d", EPISODES, draw, ending, key)
    wire, worker = serve(processes, dataset)
    idle = posters.resident_bytes(worker)
    ids = posters.open_episodes(wire, EPISODES, max_steps=3, image=key == "image_path")
    for step in range(2):
        posters.step_all(wire, ids, step)
    assert wire.ok("status")["total"]["cache_misses"] == 0
    reported = cache(wire)["cache_bytes"]
    assert cache(wire)["cache_episodes"] == EPISODES
    assert reported <= CACHE_MIB * MIB
    assert 0.8 * reported < posters.resident_bytes(worker) - idle < reported + UNCOUNTED

    assert (scratch_bytes(worker, scratch) > 0) == needs_disk
    assert not list(scratch.iterdir())
    posters.step_all(wire, ids, 2)
    assert scratch_bytes(worker, scratch) < CACHE_MIB * MIB


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_generated_maps_are_counted_whole(processes, rules):
    server = processes.serve("--workers", 1, "--shards", 1)
    wire, worker = processes.wire(), children(server)[0]
    idle = posters.resident_bytes(worker)
    wire.ok("packed", **packed("e", 4096, reset={"mode": "vlm", "rules": rules}))
    assert cache(wire)["cache_episodes"] == 4096
    assert cache(wire)["cache_bytes"] == pytest.approx(posters.resident_bytes(worker) - idle, 0.15)


def test_a_shared_map_and_drawn_pictures_are_counted_once(processes, tmp_path):
    dataset = posters.write_posters(tmp_path / "d", 1, posters.subject, "png")
    wire, _ = serve(processes, dataset, 512)
    posters.open_episodes(wire, 64, record_index=0)
    table = 8 * posters.WIDTH * posters.HEIGHT
    assert table < cache(wire)["cache_bytes"] < table + 2 * MIB

    picture = {"size": 2048, "format": "jpeg"}
    for _ in range(2):
        wire.ok("reset", mode="vlm", seed=1, image=picture)
    wait_until(lambda: cache(wire)["cache_bytes"] > table + 4 * MIB)
    assert cache(wire)["cache_bytes"] < table + 18 * MIB


@pytest.mark.parametrize("rules", ["standard", "classic"])
@pytest.mark.parametrize(("draw", "ending"), [(posters.blobs, "png"), (posters.blobs, "npy")])
def test_numbers_do_not_depend_on_how_maps_are_held(
    tmp_path, layoutenv, scratch, monkeypatch, rules, draw, ending
):
    dataset = posters.write_posters(tmp_path / "d", 8, draw, ending)

    def play(name, cache_mib):
        (tmp_path / name).mkdir()
        with Processes(tmp_path / name) as fleet:
            wire, _ = serve(fleet, dataset, cache_mib)
            ids = posters.open_episodes(wire, 8, rules=rules)
            seen = [posters.step_all(wire, ids, step) for step in range(10)]
            seen += [wire.ok(op, episode_id=ids[0]) for op in ("lookahead", "snapshot")]
        layoutenv("verify", "--store", fleet.store)
        return seen

    expected = play("tables", 512)
    assert play("tiles", 1) == expected
    monkeypatch.setenv("TMPDIR", str(scratch / "missing"))
    assert play("no disk", 4) == expected


def test_clients_that_reset_and_step_at_once_get_the_numbers_of_one_alone(processes, tmp_path):
    """Side threads then prepare some episodes and commit others, while a small cache evicts."""
    dataset = posters.write_posters(tmp_path / "d", 6, posters.blobs, "png")
    processes.serve("--workers", 1, "--cache-mib", 4, "--dataset", dataset)
    options = {"mode": "vlm", "dataset": dataset.stem, "noise": 0.1, "image": {"size": 64}}

    def play(wire):
        seen = []
        for index in range(6):
            episode = wire.ok("reset", record_index=index, seed=index, **options)["episode_id"]
            seen += [wire.ok("step", episode_id=episode, step=n, action=n + 1) for n in range(5)]
        return seen

    wires = [processes.wire() for _ in range(4)]
    with ThreadPoolExecutor(len(wires)) as pool:
        together = list(pool.map(play, wires))
    assert together == [play(wires[0])] * len(wires)


def test_a_bad_picture_costs_only_its_own_rows_and_stores_nothing(processes, tmp_path):
    dataset = posters.write_posters(tmp_path / "d", 4, posters.blobs, "png", "image_path")
    for name in ("0.png", "1.png"):
        damaged = dataset.parent / name
        damaged.write_bytes(damaged.read_bytes()[:-1000])
    wire, _ = serve(processes, dataset)
    options = {"mode": "vlm", "dataset": "posters", "task": "custom"}
    error = wire.error("reset", record_index=0, **options)
    assert error["code"] == "bad_request"
    assert "0.png" in error["message"]

    seeds = struct.pack("<64q", *range(64))
    errors = wire.ok("packed", **packed("e", 64, reset=options, seeds=seeds))["errors"]
    assert 0 < len(errors) < 64
    stored = [episode["episode_id"] for episode in wire.ok("episodes")["episodes"]]
    assert len(stored) == 64 - len(errors)
    for episode_id in stored:
        wire.ok("state", episode_id=episode_id, image={"size": 64})
