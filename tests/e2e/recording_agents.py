"""Agents that keep every reply that they get, and the audit of a store against those."""

import asyncio
import collections
import contextlib
import ctypes
import ctypes.util
import dataclasses
import itertools
import random

from layoutenv import LayoutEnv, NotFoundError

#: Seconds for which a request is tried. It outlasts any fault, even on a busy machine.
TIMEOUT = 300
STORED_FIELDS = ["reward", "raw_reward", "done", "terminated", "truncated"]


def prefixes_by_shard(shards):
    """For each shard, a start of episode ids that leads to it."""
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    digest = ctypes.create_string_buffer(8)
    prefixes = {}
    for number in itertools.count():
        prefix = b"p%d" % number
        sodium.crypto_shorthash(digest, prefix, ctypes.c_ulonglong(len(prefix)), bytes(16))
        prefixes.setdefault(int.from_bytes(digest.raw, "little") % shards, prefix.decode())
        if len(prefixes) == shards:
            return [prefixes[shard] for shard in range(shards)]


@dataclasses.dataclass
class Episode:
    """What the server acknowledged: the reset's reply, and each step's request and reply."""

    start: dict
    steps: list = dataclasses.field(default_factory=list)


class RecordingAgents:
    """Agents that play through the Python client, and record every reply that they get."""

    def __init__(self, shards, seed):
        self.prefixes = prefixes_by_shard(shards)
        self.seed = seed
        self.episodes = {}
        #: Seconds between an agent's steps.
        self.pause = 0.0
        self._numbers = itertools.count()
        self._played = {}
        self._agents = []
        self._stopping = False

    @property
    def steps(self):
        return sum(len(episode.steps) for episode in self.episodes.values())

    @contextlib.asynccontextmanager
    async def playing(self, endpoints):
        """Runs an agent on every shard of every broker, and on exit awaits their last replies."""
        for first, prefix in itertools.product(range(len(endpoints)), self.prefixes):
            env = LayoutEnv(",".join(endpoints[first:] + endpoints[:first]), timeout=TIMEOUT)
            self._agents.append(asyncio.create_task(self._play(env, prefix, f"{first}-{prefix}")))
        try:
            yield
            self._stopping = True
            await asyncio.gather(*self._agents)
        finally:
            for agent in self._agents:
                agent.cancel()

    async def await_progress(self):
        """Waits until every agent has had another step acknowledged."""
        before = dict(self._played)
        while not before or any(self._played[name] == count for name, count in before.items()):
            for agent in self._agents:
                if agent.done():
                    agent.result()
            before = before or dict(self._played)
            await asyncio.sleep(0.02)

    async def probe(self, endpoints):
        """Waits until each of these brokers has committed a new episode to every shard."""

        async def commit(endpoint, prefix):
            async with LayoutEnv(endpoint, timeout=TIMEOUT) as env:
                await self._reset(env, prefix, task="easy", seed=self.seed)

        await asyncio.gather(
            *itertools.starmap(commit, itertools.product(endpoints, self.prefixes))
        )

    async def _reset(self, env, prefix, **fields):
        episode_id = f"{prefix}:{next(self._numbers)}"
        self.episodes[episode_id] = Episode(
            await env.request("reset", episode_id=episode_id, **fields)
        )
        return episode_id

    async def _play(self, env, prefix, name):
        chance = random.Random(f"{self.seed}-{name}")
        self._played[name] = 0
        async with env:
            while not self._stopping:
                fields = {"seed": chance.getrandbits(32), "max_steps": chance.randint(5, 60)}
                episode_id = await self._reset(env, prefix, task="medium", **fields)
                episode = self.episodes[episode_id]
                reply = episode.start
                while not (reply["done"] or self._stopping):
                    request = {
                        "step": len(episode.steps),
                        "action": _draw_action(chance, len(reply["observation"]["elements"])),
                        "note": f"{name}-{self._played[name]}",
                    }
                    reply = await env.request("step", episode_id=episode_id, **request)
                    episode.steps.append((request, reply))
                    self._played[name] += 1
                    await asyncio.sleep(self.pause * chance.uniform(0, 2))


def _draw_action(chance, elements):
    action, params = chance.choice(
        [("MOVE", ["UP", "DOWN", "LEFT", "RIGHT"]), ("RESIZE", ["WIDER", "SHORTER"])]
    )
    return {
        "element_id": chance.randrange(elements),
        "action": action,
        "param": chance.choice(params),
        "magnitude": chance.choice(["SMALL", "MEDIUM", "LARGE"]),
    }


async def audit(episodes, endpoint, verdict):
    """What the store has `lost`, `doubled` or `changed`, by kind. It only reads.

    `verdict` is that of `layoutenv verify`, which counts what no agent knows of, too.
    """
    findings = collections.defaultdict(list)
    async with LayoutEnv(endpoint, timeout=TIMEOUT) as env:
        for episode_id, episode in episodes.items():
            async for kind, what in _audit_episode(env, episode_id, episode):
                findings[kind].append(f"{episode_id} {what}")
    steps = sum(len(episode.steps) for episode in episodes.values())
    for what, acknowledged in [("episodes", len(episodes)), ("steps", steps)]:
        if verdict[what] != acknowledged:
            kind = "lost" if verdict[what] < acknowledged else "doubled"
            findings[kind].append(f"{verdict[what]} {what} stored, {acknowledged} acknowledged")
    if not verdict["ok"]:
        findings["changed"].append(f"verify: {verdict['mismatches']}")
    return dict(findings)


async def _audit_episode(env, episode_id, episode):
    try:
        stored = await env.request("trajectory", episode_id=episode_id)
    except NotFoundError:
        yield "lost", "whole"
        return
    if stored["start"] != episode.start["observation"]:
        yield "changed", "start"
    for number, (played, row) in enumerate(
        itertools.zip_longest(episode.steps, stored["steps"]), 1
    ):
        if row is None:
            yield "lost", f"step {number}"
        elif played is None:
            yield "doubled", f"step {number}"
        elif not _row_matches(row, *played):
            yield "changed", f"step {number}"
    if len(stored["steps"]) == len(episode.steps) > 0:
        state = await env.request("state", episode_id=episode_id)
        if state["observation"] != episode.steps[-1][1]["observation"]:
            yield "changed", "last observation"


def _row_matches(row, request, reply):
    expected = {
        **{field: request[field] for field in ["action", "note"]},
        **{field: reply[field] for field in STORED_FIELDS},
        **{field: reply["observation"][field] for field in ["step", "quality_score", "metrics"]},
    }
    return expected.items() <= row.items()
