"""Memory of each part, and disk for an episode and a step, in a compose fleet with one worker.

build/venv/bin/python tools/bench/footprint.py sqlite    # or postgres
"""

import argparse
import random
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))

from compose import FILES, Project  # noqa: E402
from fleet import PROGRAM, Wire  # noqa: E402
from images import docker  # noqa: E402

ROWS = 1024
STEPS = 100
# Every `medium` layout has at least five elements, each with 31 actions.
ACTIONS = range(1, 5 * 31 + 1)


def megabytes(project: Project) -> dict[str, int]:
    """What counts against each container's limit and cannot be reclaimed: all but cached files."""
    used = {}
    for container in project.containers():
        lines = docker(
            "exec", container, "sh", "-c", "cd /sys/fs/cgroup; cd memory; cat memory.stat"
        )
        stat = {name: int(value) for name, value in map(str.split, lines.splitlines())}
        part = container.removeprefix(project.name)[1:-2]
        used[part] = round((stat.get("anon", stat.get("rss", 0)) + stat["shmem"]) / 1e6)
    return used


def stored_bytes(project: Project) -> int:
    """Without write-ahead logs, which are bounded."""
    if project.store == "postgres":
        query = "--command=SELECT pg_database_size('layoutenv')"
        return int(docker("exec", *project.containers("postgres"), "psql", "-tUlayoutenv", query))
    project.run("stop", "worker")
    size = project.run(
        "run", "--rm", "-T", "--no-deps", "--entrypoint=du", "worker", "-sb", "/data"
    )
    project.up(1)
    return int(size.split()[0])


def play(wire: Wire, name: str, steps: int) -> None:
    """ROWS new episodes, with so many random edits each."""
    ids = [f"{name}:{row}" for row in range(ROWS)]
    chance = random.Random(name)
    for step in range(-1, steps):
        reply = wire.ok(
            "packed",
            episode_ids=ids,
            steps=struct.pack("<i", step) * ROWS,
            actions=struct.pack(f"<{ROWS}i", *chance.choices(ACTIONS, k=ROWS)),
            reset={"task": "medium"},
        )
        assert not reply["errors"], reply["errors"][0]


def measure(project: Project) -> None:
    project.up(1)
    endpoint = next(iter(project.endpoints.values()))
    wire = Wire(endpoint)
    wire.await_workers(1)
    print("MB, idle:", megabytes(project), flush=True)

    sizes = [stored_bytes(project)]
    for steps in [0, STEPS]:
        wire.await_workers(1)
        for group in range(8):
            play(wire, f"{steps}-{group}", steps)
        sizes.append(stored_bytes(project))
    episode = (sizes[1] - sizes[0]) / (8 * ROWS)
    step = ((sizes[2] - sizes[1]) / (8 * ROWS) - episode) / STEPS
    print(f"Bytes on disk: {episode:.0f} an episode, {step:.0f} a step", flush=True)

    # A worker gives each of its brokers a part of the cache.
    for number, each in enumerate(project.endpoints.values()):
        wire = Wire(each)
        wire.await_workers(1)
        began = 0
        while wire.ok("status")["workers"][0]["cache_episodes"] >= began * 0.9 - 16 * ROWS:
            play(wire, f"abandoned-{number}-{began}", 0)
            began += ROWS
    cases = ["--case=single-256", "--case=packed-8", "--case=png-512"]
    load = [PROGRAM, "bench", f"--broker={endpoint}", "--rounds=1", "--seconds=2", *cases]
    subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
    worker = wire.ok("status")["workers"][0]
    print(f"Cached: {worker['cache_episodes']} episodes in {worker['cache_bytes'] / 1e6:.0f} MB")
    print("MB, with a full cache, after load:", megabytes(project))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("store", choices=FILES)
    with Project(parser.parse_args().store) as started:
        measure(started)
