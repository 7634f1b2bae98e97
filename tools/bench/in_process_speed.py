#!/usr/bin/env python3
"""Measures play in this process beside EnvPool's and Gymnasium's CartPole, taking turns.

All take random actions that are drawn beforehand, and all figures include resets.
"""

import argparse
import copy
import itertools
import time
from statistics import median

import envpool
import gymnasium
import numpy as np
from layoutenv import action_count

EPISODES = 256
# Every layout of `medium` has these actions, so none is invalid and thereby cheap.
ACTIONS = action_count(5)


def vector_steps(envs, actions):
    drawn = itertools.cycle(np.random.default_rng(0).integers(actions, size=(1009, EPISODES)))
    envs.reset()
    return lambda: envs.step(next(drawn)), EPISODES


def single_steps(env, actions):
    drawn = itertools.cycle(np.random.default_rng(0).integers(actions, size=10007).tolist())
    env.reset()

    def step():
        _, _, terminated, truncated, _ = env.step(next(drawn))
        if terminated or truncated:
            env.reset()

    return step, 1


def copies(env):
    env.reset()
    return lambda: copy.copy(env), 1


def rates(work, count, seconds):
    """Returns the items for each second of wall time, and for each second of CPU time."""
    done, start, cpu = 0, time.perf_counter(), time.process_time()
    while (elapsed := time.perf_counter() - start) < seconds:
        for _ in range(20):
            work()
        done += 20 * count
    return done / elapsed, done / (time.process_time() - cpu)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.5, help="of each case in a round")
    options = parser.parse_args()

    def cart_poles(**arguments):
        envs = envpool.make_gymnasium("CartPole-v1", num_envs=EPISODES, **arguments)
        return vector_steps(envs, 2)

    def ours(**arguments):
        envs = gymnasium.make_vec("LayoutEnv-v2", EPISODES, task="medium", **arguments)
        return vector_steps(envs, ACTIONS)

    def one():
        return gymnasium.make("LayoutEnv-v2", task="medium")

    # Each group's first case is what the others are compared with.
    groups = [
        {
            "EnvPool's CartPole, 256": cart_poles(),
            "with num_threads=1": cart_poles(num_threads=1),
            "LayoutEnv-v2, 256": ours(),
            "with copy=False": ours(copy=False),
            "with threads=1": ours(threads=1),
        },
        {
            "Gymnasium's CartPole": single_steps(gymnasium.make("CartPole-v1"), 2),
            "LayoutEnv-v2": single_steps(one(), ACTIONS),
            "copies of it": copies(one().unwrapped),
        },
    ]
    print(f"{'':26}{'a second':>12}{'ratio':>7}{'a CPU second':>14}{'ratio':>7}")
    for cases in groups:
        rounds = np.array(
            [
                [rates(*case, options.seconds) for case in cases.values()]
                for _ in range(options.rounds)
            ]
        )
        for place, name in enumerate(cases):
            wall, cpu = map(median, rounds[:, place].T)
            by_wall, by_cpu = map(median, (rounds[:, place] / rounds[:, 0]).T)
            print(f"{name:26}{wall:12,.0f}{by_wall:7.2f}{cpu:14,.0f}{by_cpu:7.2f}")


if __name__ == "__main__":
    main()
