"""The gateway's figures in docs/performance.md. First build layoutenv and websocket_load.

build/venv/bin/python tools/bench/gateway.py speed | crowd | silence
"""

import argparse
import asyncio
import contextlib
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))

from fleet import ANY_PORT, Processes, children, free_endpoint, wait_until  # noqa: E402
from web import NUDGE, Http  # noqa: E402


@contextlib.contextmanager
def fleet():
    """`layoutenv serve` with its defaults, and a store on the disk of the checkout."""
    with (
        tempfile.TemporaryDirectory(dir=ROOT / "build") as folder,
        Processes(Path(folder)) as processes,
    ):
        serve = processes.serve(http=ANY_PORT)
        yield processes.url, serve


@contextlib.contextmanager
def stock_server(kind):
    url = free_endpoint().replace("tcp", "http")
    command = [
        sys.executable,
        ROOT / "tools/bench/idle_openenv_server.py",
        url.split(":")[-1],
        kind,
    ]

    def serves():
        with contextlib.suppress(OSError):
            return Http(url).get("/health")

    with subprocess.Popen(command) as server:
        try:
            wait_until(serves)
            yield url
        finally:
            server.terminate()


def load(url, connections, seconds):
    command = [ROOT / "build/bin/websocket_load", url.split(":")[-1], connections, seconds]
    run = json.loads(subprocess.check_output(list(map(str, command))))
    return {**run, "rate": run["steps"] / run["seconds"]}


def speed(options):
    """Steps a second at 64 connections, beside stock servers. They take turns in each round."""
    with fleet() as (ours, _), stock_server("plain") as plain, stock_server("async") as eager:
        urls = {"layoutenv": ours, "stock": plain, "stock, async": eager}
        rounds = [
            {name: load(url, 64, options.seconds) for name, url in urls.items()}
            for _ in range(options.rounds)
        ]
    for name in urls:
        rate, p50, p99 = (
            statistics.median(runs[name][key] for runs in rounds)
            for key in ["rate", "p50_ms", "p99_ms"]
        )
        ratios = " ".join(
            f"{runs['layoutenv']['rate'] / runs[name]['rate']:.1f}" for runs in rounds
        )
        print(f"{name:13} {rate:7,.0f} steps/s  p50 {p50} ms  p99 {p99} ms  ours/this: {ratios}")


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def crowd(options):
    """Episodes of 50 steps, all open at once, and the peak memory of the whole fleet."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with fleet() as (url, serve):
        run = load(url, options.connections, 0)
        workers = sum(map(peak_megabytes, children(serve)))
        print(f"{run['finished']:,} of {options.connections:,} episodes finished")
        print(f"{run['steps']:,} steps in {run['seconds']} s, p99 {run['p99_ms']} ms")
        print(f"gateway and broker {peak_megabytes(serve.pid):.0f} MB, workers {workers:.0f} MB")


def silence(_):
    """The stock client, with its event loop blocked for 90 s as by a model's call."""
    from openenv.core.generic_client import GenericEnvClient

    async def play(url):
        async with GenericEnvClient(url) as env:
            await env.reset()
            await env.step(NUDGE)
            time.sleep(90)
            assert (await env.step(NUDGE)).observation["step"] == 2

    with fleet() as (url, _):
        asyncio.run(play(url))
    print("the episode went on after 90 s of silence")


if __name__ == "__main__":
    runs = {run.__name__: run for run in [speed, crowd, silence]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=runs)
    parser.add_argument("--rounds", type=int, default=5, help="for speed")
    parser.add_argument("--seconds", type=int, default=3, help="of each turn in a round")
    parser.add_argument("--connections", type=int, default=10_000, help="for crowd")
    arguments = parser.parse_args()
    runs[arguments.run](arguments)
