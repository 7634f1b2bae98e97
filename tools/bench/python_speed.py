#!/usr/bin/env python3
"""Measures durable steps from Python beside the C++ client's, taking turns on one fleet."""

import argparse
import asyncio
import functools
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


def cpp_client(case, endpoint, seconds):
    flags = [f"--broker={endpoint}", f"--case={case}", f"--seconds={seconds}", "--rounds=1"]
    printed = subprocess.check_output([find_program(), "bench", "--json", *flags])
    return json.loads(printed)["cases"][case]["figures"]["steps_per_second"]


def vector_env(endpoint, seconds):
    draw = np.random.default_rng(0)
    with closing(LayoutVectorEnv(EPISODES, endpoint, messages=1, **OPTIONS)) as envs:
        envs.reset()
        steps, start = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            observation = envs.step(draw.integers(1, ACTIONS, EPISODES))[0]
            steps += np.count_nonzero(observation["status"][:, 2])  # An autoreset is no step.
    return steps / elapsed


def async_envs(endpoint, seconds):
    async def play(env, end):
        steps = 0
        while time.perf_counter() < end:
            if (await env.step(random.randrange(1, ACTIONS))).done:
                await env.reset(**OPTIONS)
            steps += 1
        return steps

    async def play_all():
        async with AsyncExitStack() as stack:
            envs = [await stack.enter_async_context(LayoutEnv(endpoint)) for _ in range(EPISODES)]
            await asyncio.gather(*(env.reset(**OPTIONS) for env in envs))
            start = time.perf_counter()
            steps = await asyncio.gather(*(play(env, start + seconds) for env in envs))
            return sum(steps) / (time.perf_counter() - start)

    return asyncio.run(play_all())


def sync_env(endpoint, seconds):
    steps, done, start = 0, True, time.perf_counter()
    with SyncLayoutEnv(endpoint) as env:
        while (elapsed := time.perf_counter() - start) < seconds:
            if done:
                env.reset(**OPTIONS)
            done = env.step(random.randrange(1, ACTIONS)).done
            steps += 1
    return steps / elapsed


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

    print(f"{'':30} {'steps/s':>8} {'C++ case':>11} {'steps/s':>8} {'ratio':>6}")
    with (
        tempfile.TemporaryDirectory(dir=options.folder) as folder,
        Fleet(store=f"{folder}/store", workers=1) as fleet,
    ):
        for name, (python, case) in CASES.items():
            clients = (python, functools.partial(cpp_client, case))
            rounds = [
                [client(fleet.endpoint, options.seconds) for client in clients]
                for _ in range(options.rounds)
            ]
            ours, theirs = map(median, zip(*rounds, strict=True))
            print(f"{name:30} {ours:8,.0f} {case:>11} {theirs:8,.0f} {ours / theirs:6.0%}")


if __name__ == "__main__":
    main()
