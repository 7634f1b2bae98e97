"""A worker's memory and CPU time a step, with each open episode on a saliency map of its own.

build/venv/bin/python tools/bench/saliency_memory.py subject png 64 1024 4096
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests/e2e"))

import posters
from fleet import Processes, children

LEAST_CPU_SECONDS = 1
MOST_STEPS = 2000


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(dataset: Path, count: int, rules: str) -> str:
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as fleet:
        server = fleet.serve("--workers", 1, "--dataset", dataset)
        worker = children(server)[0]
        wire = fleet.wire()
        ids = posters.open_episodes(wire, count, rules=rules, max_steps=MOST_STEPS + 1)
        opened = cpu_seconds(worker)
        steps, spent = 0, 0.0
        while spent < LEAST_CPU_SECONDS and steps < MOST_STEPS:
            posters.step_all(wire, ids, steps)
            steps, spent = steps + 1, cpu_seconds(worker) - opened
        status = wire.ok("status")["workers"][0]
        return (
            f"{count} episodes: {status['cache_episodes']} cached, "
            f"{status['cache_bytes'] >> 20} MiB reported, "
            f"{posters.resident_bytes(worker) >> 20} MiB resident, "
            f"{opened / count * 1e3:.1f} ms a reset, {spent / steps / count * 1e6:.1f} µs a step"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=["subject", "blobs", "noise"])
    parser.add_argument("ending", choices=["png", "jpg", "npy"])
    parser.add_argument("counts", type=int, nargs="+")
    parser.add_argument("--rules", default="standard")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        draw = getattr(posters, options.shape)
        dataset = posters.write_posters(
            Path(folder, "d"), max(options.counts), draw, options.ending
        )
        for count in options.counts:
            print(measure(dataset, count, options.rules), flush=True)


if __name__ == "__main__":
    main()
