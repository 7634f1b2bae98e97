#!/usr/bin/env python3
"""Measures durable steps from Python beside the C++ client's, taking turns on one fleet."""

import argparse
import asyncio
import json
import random
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack, closing
from statistics import median

import numpy as np
from layoutenv import Fleet, LayoutEnv, SyncLayoutEnv, action_count, find_program
from layoutenv.gym import LayoutVectorEnv

# The load of `layoutenv bench`: random valid edits on `medium` until the step limit.
EPISODES = 256
OPTIONS = {"task": "medium", "run": "bench"}
ACTIONS = action_count(5)


class Stopwatch:
    def __init__(self):
        self._start, self._cpu_start = time.perf_counter(), time.process_time()

    @property
    def seconds(self):
        return time.perf_counter() - self._start

    def figures(self, steps):
        """Steps a second, and this process's microseconds of CPU time for a step."""
        return steps / self.seconds, (time.process_time() - self._cpu_start) / steps * 1e6


def cpp_client(case, endpoint, seconds):
    flags = [f"--broker={endpoint}", f"--case={case}", f"--seconds={seconds}", "--rounds=1"]
    printed = subprocess.check_output([find_program(), "bench", "--json", *flags])
    return json.loads(printed)["cases"][case]["figures"]["steps_per_second"]


def vector_env(endpoint, seconds):
    draw = np.random.default_rng(0)
    with closing(LayoutVectorEnv(EPISODES, endpoint, messages=1, **OPTIONS)) as envs:
        envs.reset()
        steps, watch = 0, Stopwatch()
        while watch.seconds < seconds:
            observation = envs.step(draw.integers(1, ACTIONS, EPISODES))[0]
            steps += np.count_nonzero(observation["status"][:, 2])  # An autoreset is no step.
        return watch.figures(steps)


def async_envs(endpoint, seconds):
    async def play(env, watch):
        steps = 0
        while watch.seconds < seconds:
            if (await env.step(random.randrange(1, ACTIONS))).done:
                await env.reset(**OPTIONS)
            steps += 1
        return steps

    async def play_all():
        async with AsyncExitStack() as stack:
            envs = [await stack.enter_async_context(LayoutEnv(endpoint)) for _ in range(EPISODES)]
            await asyncio.gather(*(env.reset(**OPTIONS) for env in envs))
            watch = Stopwatch()
            return watch.figures(sum(await asyncio.gather(*(play(env, watch) for env in envs))))

    return asyncio.run(play_all())


def sync_env(endpoint, seconds):
    steps, done, watch = 0, True, Stopwatch()
    with SyncLayoutEnv(endpoint) as env:
        while watch.seconds < seconds:
            if done:
                env.reset(**OPTIONS)
            done = env.step(random.randrange(1, ACTIONS)).done
            steps += 1
        return watch.figures(steps)


CASES = {
    "LayoutVectorEnv, 256 episodes": (vector_env, "packed-1"),
    "256 LayoutEnvs": (async_envs, "single-256"),
    "one SyncLayoutEnv": (sync_env, "single-1"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.5, help="for each round of a case")
    parser.add_argument("--rounds", type=int, default=5, help="medians are reported")
    parser.add_argument("--folder", default=".", help="where the store is made, and then removed")
    options = parser.parse_args()

    print(f"{'':30} {'steps/s':>8} {'CPU µs':>7} {'C++ case':>11} {'steps/s':>8} {'ratio':>6}")
    with (
        tempfile.TemporaryDirectory(dir=options.folder) as folder,
        Fleet(store=f"{folder}/store", workers=1) as fleet,
    ):
        for name, (python, case) in CASES.items():
            load = (fleet.endpoint, options.seconds)
            rounds = [(*python(*load), cpp_client(case, *load)) for _ in range(options.rounds)]
            ours, cpu, theirs = map(median, zip(*rounds, strict=True))
            ratio = ours / theirs
            print(f"{name:30} {ours:8,.0f} {cpu:7.1f} {case:>11} {theirs:8,.0f} {ratio:6.0%}")


if __name__ == "__main__":
    main()
