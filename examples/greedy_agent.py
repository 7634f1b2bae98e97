#!/usr/bin/env python3
"""Plays many episodes at once over one connection, always taking the edit that gains most."""

import argparse
import asyncio
from contextlib import ExitStack
from statistics import mean

from layoutenv import Fleet, Grade, LayoutAction, LayoutEnv

LEAST_GAIN = 0.001


async def play(endpoint: str, task: str, seed: int) -> Grade:
    async with LayoutEnv(endpoint) as env:
        await env.reset(task=task, split="test", seed=seed, agent="python-greedy")
        done = False
        while not done:
            quality = await env.lookahead()  # By flat index; 0 is NO_OP.
            best = max(range(len(quality)), key=quality.__getitem__)
            pays = quality[best] - quality[0] >= LEAST_GAIN
            done = (await env.step(best if pays else LayoutAction(action="NO_OP"))).done
        return await env.grade()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endpoint", help="a running fleet; by default a private one")
    parser.add_argument("--task", default="easy")
    parser.add_argument("--episodes", type=int, default=1000)
    options = parser.parse_args()

    with ExitStack() as stack:
        endpoint = options.endpoint or stack.enter_context(Fleet()).endpoint
        games = (play(endpoint, options.task, seed) for seed in range(options.episodes))
        grades = await asyncio.gather(*games)
    print(f"success {mean(grade.success for grade in grades):.1%}")
    print(f"gain in Q {mean(grade.q_delta for grade in grades):.3f}")


if __name__ == "__main__":
    asyncio.run(main())
