#!/usr/bin/env python3
"""Measures the offline commands on stores of a million steps and of ten, and beside a fleet."""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
import zmq

PROGRAM = os.environ.get("LAYOUTENV_PROGRAM", Path(__file__).parents[2] / "build/bin/layoutenv")
# Each round plays this many episodes in each of this many groups, with random valid edits.
GROUPS, ROWS = 16, 64
TASKS = (("easy", 3), ("medium", 5), ("hard", 8))  # With their least number of elements.


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


class Fleet:
    """`layoutenv serve` on a store, and a client that keeps it busy."""

    def __init__(self, store: Path, steps_per_episode: int) -> None:
        flags = ["--bind=tcp://127.0.0.1:*", "--http=off", "--durability=normal", "--workers=2"]
        command = [PROGRAM, "serve", f"--store={store}", "--json", "--quiet", *flags]
        # It ends with this script, however that ends, and takes none of the user's settings.
        variables = {k: v for k, v in os.environ.items() if not k.startswith("LAYOUTENV_")}
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([*command, "--until-stdin-closes"], env=variables, **pipes)
        assert self.process.stdout
        self.socket = zmq.Context.instance().socket(zmq.DEALER)
        self.socket.rcvtimeo = 120_000
        self.socket.connect(json.loads(self.process.stdout.readline())["endpoint"])
        self.steps_per_episode = steps_per_episode
        self.draw = np.random.default_rng(0)
        self.steps = 0

    def close(self) -> None:
        self.socket.close(linger=0)
        self.process.terminate()
        self.process.wait()

    def send(self, op: str, **fields: Any) -> None:
        self.socket.send(msgpack.packb({"op": op, "id": 0, **fields}))

    def receive(self) -> dict[str, Any]:
        reply: dict[str, Any] = msgpack.unpackb(self.socket.recv())
        if not reply["ok"] or reply.get("errors"):
            raise RuntimeError(reply.get("error") or reply["errors"][0])
        return reply

    def play_round(self, number: int, run: str) -> None:
        task, elements = TASKS[number % len(TASKS)]
        reset = {"task": task, "run": run, "agent": "random", "text_feedback": False}
        groups = [[f"{run}-{number}-{g}:{row}" for row in range(ROWS)] for g in range(GROUPS)]
        for step in range(-1, self.steps_per_episode):
            for ids in groups:
                actions = self.draw.integers(1, 1 + 31 * elements, ROWS, "<i4")
                if step == self.steps_per_episode - 1:
                    actions[:] = 0
                steps = np.full(ROWS, step, "<i4").tobytes()
                self.send(
                    "packed", episode_ids=ids, steps=steps, actions=actions.tobytes(), reset=reset
                )
            for _ in groups:
                self.receive()
            self.steps += GROUPS * ROWS * (step >= 0)


def fill(store: Path, steps: int, steps_per_episode: int) -> None:
    with contextlib.closing(Fleet(store, steps_per_episode)) as fleet:
        number = 0
        while fleet.steps < steps:
            fleet.play_round(number, f"run-{number // 8}")
            number += 1


def run(store: Path, *arguments: str) -> Cost:
    # Through time(1), since a child of this process would report this process's peak memory.
    command = ["time", "-f", "%U %S %M", PROGRAM, *arguments, f"--store={store}"]
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(arguments)}: {done.stderr}")
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Cost(seconds, user + system, kilobytes * 1024 / 1e6)


def episodes(store: Path, *flags: str) -> list[dict[str, Any]]:
    command = [PROGRAM, "episodes", f"--store={store}", "--json", *flags]
    listed: list[dict[str, Any]] = json.loads(subprocess.check_output(command))
    return listed


def whole_store_cases(scratch: Path) -> dict[str, list[str]]:
    return {
        "verify": ["verify"],
        "grade": ["grade"],
        "episodes": ["episodes"],
        "export jsonl": ["export", "--format=jsonl"],
        "export csv": ["export", "--format=csv"],
        "backup": ["backup", str(scratch / "backup")],
    }


def quick_cases(store: Path) -> dict[str, list[str]]:
    (first,), (last,) = episodes(store, "--limit=1"), episodes(store, "--limit=1", "--newest")
    page = ["episodes", "--limit=100"]
    return {
        "first episode": ["replay", first["episode_id"]],
        "last episode": ["replay", last["episode_id"]],
        "first page": page,
        "last page": [*page, "--newest"],
        "first page of the last run": [*page, f"--run={last['run']}"],
        "last page of the first run": [*page, f"--run={first['run']}", "--newest"],
        "a filter that matches nothing": [
            *page,
            "--task=easy",
            "--outcome=playing",
            "--since=999w",
        ],
    }


@contextlib.contextmanager
def watched_fleet(store: Path, steps_per_episode: int) -> Iterator[list[int]]:
    """Plays as fast as it can, and notes the size of the largest log every few milliseconds."""
    sizes: list[int] = []
    stop = threading.Event()

    def play() -> None:
        number = 0
        while not stop.is_set():
            fleet.play_round(number, "live")
            number += 1

    def watch() -> None:
        while not stop.wait(0.02):
            sizes.append(max((log.stat().st_size for log in store.glob("*-wal")), default=0))

    with contextlib.closing(Fleet(store, steps_per_episode)) as fleet, ThreadPoolExecutor() as pool:
        jobs = [pool.submit(play), pool.submit(watch)]
        try:
            yield sizes
        finally:
            stop.set()
            for job in jobs:
                job.result()


def measure(store: Path, scratch: Path, only: list[str]) -> None:
    groups = episodes(store, "--by=rules")
    count, steps = (sum(group[key] for group in groups) for key in ("episodes", "steps"))
    size = sum(path.stat().st_size for path in store.iterdir())
    print(f"\n{steps:,} steps in {count:,} episodes: {size / 1e6:,.0f} MB on disk,", end=" ")
    print(f"{size / (120 * steps + 1000 * count):.0%} of 120 bytes a step and 1 kB an episode\n")
    print(f"{'':30}{'ms':>10}{'CPU ms':>10}{'MB':>6}")
    for name, arguments in quick_cases(store).items():
        costs = [run(store, *arguments) for _ in range(5)]
        wall = 1000 * statistics.median(cost.seconds for cost in costs)
        cpu = 1000 * statistics.median(cost.cpu_seconds for cost in costs)
        print(f"{name:30}{wall:10.0f}{cpu:10.0f}{costs[0].megabytes:6.0f}")
    print(f"\n{'':30}{'s':>10}{'CPU s':>10}{'MB':>6}{'k steps/s':>12}")
    for name, arguments in whole_store_cases(scratch).items():
        if only and arguments[0] not in only:
            continue
        cost = run(store, *arguments)
        print(f"{name:30}{cost.seconds:10.1f}{cost.cpu_seconds:10.1f}{cost.megabytes:6.0f}", end="")
        print(f"{steps / cost.seconds / 1000:12.0f}", flush=True)
        shutil.rmtree(scratch / "backup", ignore_errors=True)


def measure_live(store: Path, scratch: Path, only: list[str], steps_per_episode: int) -> None:
    """On a copy, to which the fleet adds."""
    print(f"\n{'beside a busy fleet':30}{'s':>10}{'largest WAL, MB':>18}{'MB':>6}")
    live = scratch / "live"
    for name, arguments in {"the fleet alone": [], **whole_store_cases(scratch)}.items():
        if name in ("episodes", "export csv") or (only and arguments and arguments[0] not in only):
            continue
        shutil.copytree(store, live)
        with watched_fleet(live, steps_per_episode) as sizes:
            time.sleep(1 if arguments else 3)
            cost = run(live, *arguments) if arguments else Cost(3, 0, 0)
        print(f"{name:30}{cost.seconds:10.1f}{max(sizes) / 1e6:18.1f}{cost.megabytes:6.0f}")
        shutil.rmtree(live)
        shutil.rmtree(scratch / "backup", ignore_errors=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--millions", type=float, nargs="+", default=[1, 10], help="the stores' sizes, in steps")
    add("--steps-per-episode", type=int, default=40, choices=range(1, 51), metavar="1..50")
    add("--keep", type=Path, help="a folder in which to keep the stores, and to find them again")
    add("--store", type=Path, help="measure this store instead; it is not changed")
    add("--only", nargs="+", default=[], metavar="COMMAND", help="of those that read everything")
    add("--live", choices=["first", "all", "none"], default="first", help="which, beside a fleet")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        stores = [options.store] if options.store else []
        for millions in [] if options.store else options.millions:
            stores.append((options.keep or scratch) / f"{millions:g}M-{options.steps_per_episode}")
            if not stores[-1].exists():
                unfinished = stores[-1].with_name("filling")
                shutil.rmtree(unfinished, ignore_errors=True)
                fill(unfinished, int(millions * 1e6), options.steps_per_episode)
                unfinished.rename(stores[-1])
        for store in stores:
            measure(store, scratch, options.only)
            if options.live == "all" or (options.live == "first" and store == stores[0]):
                measure_live(store, scratch, options.only, options.steps_per_episode)


if __name__ == "__main__":
    main()
