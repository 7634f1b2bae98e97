"""Breaks a compose fleet again and again while agents play, and then audits its store.

    PYTHONPATH=clients/python build/venv/bin/python tests/e2e/fault_run.py sqlite --faults 100

Each fault has a time, from just before Docker is asked until every live broker has committed a new
episode to every shard. Where service needs the fault to end, it counts from asking for that end.
"""

import argparse
import asyncio
import collections
import contextlib
import dataclasses
import itertools
import json
import random
import statistics
import sys
import time

from compose import FILES, Project
from images import docker, inspect
from layoutenv import LayoutEnv
from recording_agents import TIMEOUT, RecordingAgents, audit
from web import Http

SHARDS = 8
WORKERS = 4
# Seconds between an agent's steps: few while a fault strikes, so that it meets requests in flight.
SHORT_PAUSE, LONG_PAUSE = 0.02, 0.25

FAULTS = {
    "sqlite": [
        "kill_worker",
        "crash_worker",
        "pause_worker",
        "cut_worker",
        "kill_broker",
        "swap_addresses",
        "scale",
        "down_up",
    ],
}
FAULTS["postgres"] = [*FAULTS["sqlite"], "restart_postgres", "kill_postgres"]


async def ask_docker(*arguments):
    return await asyncio.to_thread(docker, *arguments)


class Faults:
    """Each method of FAULTS breaks a whole fleet, times the return of service, and repairs it."""

    def __init__(self, project, agents, chance):
        self.project = project
        self.agents = agents
        self.chance = chance
        self.seconds = None

    async def kill_worker(self):
        worker = await self._any("worker")
        async with self._timed():
            await ask_docker("kill", worker)
        # Docker takes that for an operator's wish, and applies no restart policy.
        await ask_docker("start", worker)

    async def crash_worker(self):
        """As by the kernel's OOM killer. The restart policy must bring it back."""
        worker = await self._any("worker")
        before = (await asyncio.to_thread(inspect, worker))["RestartCount"]
        async with self._timed():
            # The container may take the shell with it, so only the restart shows success.
            with contextlib.suppress(AssertionError):
                kill = "kill -KILL $(</proc/1/task/1/children)"
                await ask_docker("exec", worker, "bash", "-c", kill)

        async def has_restarted():
            return (await asyncio.to_thread(inspect, worker))["RestartCount"] > before

        await _until(has_restarted, f"{worker} is restarted")

    async def pause_worker(self):
        worker = await self._any("worker")
        if self.project.store == "postgres":
            async with self._timed():
                await ask_docker("pause", worker)
            await ask_docker("unpause", worker)
            return
        # It keeps its shards' locks, so those wait for it.
        await ask_docker("pause", worker)
        await self._await_workers(WORKERS - 1, ready=False)
        async with self._timed():
            await ask_docker("unpause", worker)

    async def cut_worker(self):
        worker = await self._any("worker")
        async with self._timed():
            await self._disconnect(worker)
        await self._connect(worker, "worker")

    async def kill_broker(self):
        service = self.chance.choice(list(self.project.endpoints))
        broker = await self._any(service)
        if len(self.project.endpoints) == 1:
            await ask_docker("kill", broker)
            async with self._timed():
                await ask_docker("start", broker)
            return
        async with self._timed(without=service):
            await ask_docker("kill", broker)
        await self.agents.await_progress()
        await ask_docker("start", broker)

    async def swap_addresses(self):
        """A broker and a worker are cut off, and each comes back with the other's address."""
        services = [self.chance.choice(list(self.project.endpoints)), "worker"]
        parts = [(await self._any(service), service) for service in services]
        before = {name: await asyncio.to_thread(self.project.address, name) for name, _ in parts}
        # Docker hands out the lowest free address.
        parts.sort(key=lambda part: [-int(number) for number in before[part[0]].split(".")])
        for container, _ in parts:
            await self._disconnect(container)
        async with self._timed():
            for part in parts:
                await self._connect(*part)
        after = {name: await asyncio.to_thread(self.project.address, name) for name in before}
        assert after != before, "no address has changed"

    async def scale(self):
        fewer = self.chance.randrange(1, WORKERS)
        async with self._timed():
            await asyncio.to_thread(self.project.up, fewer)
        await self._await_workers(fewer)
        await asyncio.to_thread(self.project.up, WORKERS)

    async def down_up(self):
        await asyncio.to_thread(self.project.run, "down")
        async with self._timed():
            await asyncio.to_thread(self.project.up, WORKERS)

    async def restart_postgres(self):
        postgres = await self._any("postgres")
        async with self._timed():
            await ask_docker("restart", postgres)

    async def kill_postgres(self):
        postgres = await self._any("postgres")
        await ask_docker("kill", postgres)
        async with self._timed():
            await ask_docker("start", postgres)

    async def await_whole(self):
        """Waits until all workers have work, all agents play, and the gateway reaches the fleet."""
        await self._await_workers(WORKERS)
        await self.agents.await_progress()
        path = f"/state?episode_id={next(reversed(self.agents.episodes))}"

        async def gateway_serves():
            with contextlib.suppress(OSError):
                answer = await asyncio.to_thread(Http(self.project.url).ask, "GET", path)
                return answer.status == 200

        await _until(gateway_serves, "the gateway serves")

    async def _await_workers(self, count, ready=True):
        for endpoint in self.project.endpoints.values():
            async with LayoutEnv(endpoint, timeout=TIMEOUT) as env:

                async def has_them(env=env):
                    status = await env.request("status")
                    workers = status["workers"]
                    all_work = status["ready"] and all(worker["shards"] for worker in workers)
                    return len(workers) == count and (all_work or not ready)

                await _until(has_them, f"{endpoint} has {count} workers")

    @contextlib.asynccontextmanager
    async def _timed(self, without=None):
        began = time.monotonic()
        yield
        self.agents.pause = LONG_PAUSE
        endpoints = self.project.endpoints
        await self.agents.probe([endpoints[name] for name in endpoints if name != without])
        self.seconds = time.monotonic() - began

    async def _any(self, service):
        return self.chance.choice(await asyncio.to_thread(self.project.containers, service))

    async def _disconnect(self, container):
        await ask_docker("network", "disconnect", self.project.network, container)

    async def _connect(self, container, service):
        await ask_docker("network", "connect", "--alias", service, self.project.network, container)


async def _until(condition, what):
    deadline = time.monotonic() + TIMEOUT
    while not await condition():
        assert time.monotonic() < deadline, f"it never came true that {what}"
        await asyncio.sleep(0.1)


def schedule(store, chance):
    """Rounds of every kind of fault, each in an order of its own."""
    while True:
        yield from chance.sample(FAULTS[store], len(FAULTS[store]))


@dataclasses.dataclass
class Outcome:
    seconds: dict
    episodes: int
    steps: int
    findings: dict

    def table(self):
        lines = [f"{'fault':18}{'count':>6}{'median s':>10}{'worst s':>9}"]
        for kind, times in sorted(self.seconds.items()):
            lines.append(
                f"{kind:18}{len(times):6}{statistics.median(times):10.1f}{max(times):9.1f}"
            )
        lines.append(f"{self.episodes} episodes and {self.steps} steps were acknowledged.")
        verdict = json.dumps(self.findings, indent=2)
        lines.append(verdict if self.findings else "None is lost, doubled or changed.")
        return "\n".join(lines)


async def run(project, count, seed):
    """Starts the project, and leaves it running."""
    chance = random.Random(seed)
    agents = RecordingAgents(SHARDS, seed)
    agents.pause = LONG_PAUSE
    faults = Faults(project, agents, chance)
    endpoints = list(project.endpoints.values())
    seconds = collections.defaultdict(list)
    project.up(WORKERS)
    async with agents.playing(endpoints):
        await faults.await_whole()
        for number, kind in enumerate(itertools.islice(schedule(project.store, chance), count), 1):
            began = time.monotonic()
            agents.pause = SHORT_PAUSE
            await agents.await_progress()
            await getattr(faults, kind)()
            await faults.await_whole()
            seconds[kind].append(faults.seconds)
            print(
                f"{number} {kind}: served after {faults.seconds:.1f} s, "
                f"whole after {time.monotonic() - began:.1f} s, {agents.steps} steps",
                file=sys.stderr,
            )
    # A new worker has no cache, so the audit sees only what is stored.
    workers = project.containers("worker")
    docker("kill", *workers)
    docker("start", workers[0])
    findings = await audit(agents.episodes, endpoints[0], project.verify())
    return Outcome(dict(seconds), len(agents.episodes), agents.steps, findings)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("store", choices=FILES)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="fixes the faults and the actions")
    options = parser.parse_args()
    with Project(options.store) as project:
        outcome = asyncio.run(run(project, options.faults, options.seed))
    print(outcome.table())
    return 1 if outcome.findings else 0


if __name__ == "__main__":
    sys.exit(main())
