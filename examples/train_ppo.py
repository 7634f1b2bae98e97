#!/usr/bin/env python3
"""Trains MaskablePPO against a fleet, and grades it on held-out layouts.

The policy uses observations and rewards only, never `lookahead`, `snapshot` or `measure`. Its
features and masks (ppo_features.py) and its network (ppo_policy.py) are tailored to this
environment. Untrained, it solves no episode. plot_ppo.py draws the learning curve.

A private fleet's episodes are deleted at the end. To keep them, give the --endpoint of a running
`layoutenv serve`. Every step is then stored, so a long run needs the server's --retain-size.
"""

import argparse
import json
import os
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import torch
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode
from layoutenv import Fleet, SyncLayoutEnv
from layoutenv.gym import LayoutVectorEnv
from ppo_features import describe, feature_space, flat_actions
from ppo_policy import PlacePolicy
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv

CONDITIONS = {"rules": "standard-v2", "track": "discrete"}
EPISODES_AT_ONCE = 256
ROLLOUT_STEPS = 16
CHECKS = 12
CHECK_EPISODES = 256


class TrainingEnv(VecEnv):
    """A LayoutVectorEnv behind Stable-Baselines3's own interface, showing the policy's features."""

    def __init__(self, endpoint, task):
        self.envs = LayoutVectorEnv(
            EPISODES_AT_ONCE,
            endpoint,
            autoreset_mode=AutoresetMode.SAME_STEP,
            task=task,
            split="train",
            **CONDITIONS,
        )
        elements = self.envs.single_observation_space["mask"].n
        self.flat_actions = flat_actions(elements)
        super().__init__(
            EPISODES_AT_ONCE, feature_space(elements), Discrete(len(self.flat_actions))
        )

    def reset(self):
        self.previous, _ = self.envs.reset(seed=self._seeds)
        features, self.masks = describe(self.previous, self.previous)
        self._reset_seeds()
        return features

    def step_async(self, actions):
        self.actions = self.flat_actions[actions]

    def step_wait(self):
        observation, rewards, terminated, _, _ = self.envs.step(self.actions)
        features, self.masks = describe(observation, self.previous)
        self.previous = observation
        # With the terminal bonus, the step limit terminates an episode, so none is truncated.
        return features, rewards, terminated, [{} for _ in rewards]

    def action_masks(self):
        return self.masks

    def env_method(self, name, *arguments, indices=None, **options):
        return getattr(self, name)(*arguments, **options)

    def get_attr(self, name, indices=None):
        return [getattr(self.envs, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.envs, name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.envs.close()


def rows(observation, chosen):
    return {name: part[chosen] for name, part in observation.items()}


def evaluate(model, endpoint, task, split, episodes):
    """Plays the seeds that `layoutenv eval` plays, and returns the server's grades, averaged."""
    with closing(LayoutVectorEnv(episodes, endpoint, task=task, **CONDITIONS)) as envs:
        # These options do not reach the episodes that auto-reset begins, which are no results.
        observation, _ = envs.reset(seed=0, options={"split": split, "agent": "ppo"})
        first_episodes = envs.episode_ids
        flat = flat_actions(observation["mask"].shape[1])
        playing = np.ones(episodes, bool)
        previous = observation
        while playing.any():
            features, masks = describe(rows(observation, playing), rows(previous, playing))
            chosen, _ = model.predict(features, action_masks=masks, deterministic=True)
            actions = np.ones(episodes, int)  # The rows that are done mark time.
            actions[playing] = flat[chosen]
            previous = observation
            observation, _, terminated, truncated, _ = envs.step(actions)
            playing &= ~(terminated | truncated)
    with SyncLayoutEnv(endpoint) as server:
        grades = [server.request("grade", episode_id=episode) for episode in first_episodes]
    return {key: np.mean([g[key] for g in grades]) for key in ("success", "q_delta", "steps")}


class LearningCurve(BaseCallback):
    """Grades the policy on the validation split, between rollouts."""

    def __init__(self, endpoint, options):
        super().__init__()
        self.endpoint, self.options = endpoint, options
        self.started = time.monotonic()
        self.points = []

    def grade(self, split, episodes):
        point = {"trained_steps": self.num_timesteps, "seconds": time.monotonic() - self.started}
        point |= evaluate(self.model, self.endpoint, self.options.task, split, episodes)
        print(
            "{trained_steps:9,} steps {seconds:4.0f} s  {split:4}  success {success:5.1%}, "
            "gain in Q {q_delta:+.3f}, {steps:4.1f} steps an episode".format(split=split, **point),
            flush=True,
        )
        return point

    def _on_rollout_start(self):
        # Most of the learning happens early, so the checks are closer together there.
        if self.num_timesteps >= self.options.steps * (len(self.points) / CHECKS) ** 2:
            self.points.append(self.grade("val", CHECK_EPISODES))

    def _on_training_end(self):
        self.points.append(self.grade("val", CHECK_EPISODES))

    def _on_step(self):
        return True


def train(endpoint, options):
    curve = LearningCurve(endpoint, options)
    with closing(TrainingEnv(endpoint, options.task)) as env:
        model = MaskablePPO(
            PlacePolicy,
            env,
            learning_rate=lambda remaining: 5e-3 * max(remaining, 0),
            n_steps=ROLLOUT_STEPS,
            batch_size=256,
            n_epochs=2,
            # Most edits pay at once, but some only make way for the next few.
            gamma=0.8,
            gae_lambda=0.8,
            ent_coef=0.01,
            seed=options.seed,
            device="cpu",
        )
        model.learn(options.steps, callback=curve)
    model.save(options.out / "policy.zip")
    test = curve.grade("test", options.episodes)
    return {"task": options.task, "episodes": options.episodes, "curve": curve.points, "test": test}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--endpoint", help="a running fleet; by default a private one")
    parser.add_argument("--task", default="easy", choices=["easy", "medium", "hard"])
    parser.add_argument("--steps", type=int, default=200_000, help="to train for")
    parser.add_argument("--episodes", type=int, default=1000, help="of the final test")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("build/ppo"), help="for the results")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # The network is too small to gain from more.
    torch.distributions.Distribution.set_default_validate_args(False)

    started = time.monotonic()
    with ExitStack() as stack:
        endpoint = options.endpoint or stack.enter_context(Fleet(workers=1)).endpoint
        results = train(endpoint, options)
    results["wall_seconds"] = time.monotonic() - started
    results["cpu_seconds"] = sum(os.times()[:4])  # A private fleet's too, now that it has ended.
    print("{wall_seconds:.0f} s of wall time, {cpu_seconds:.0f} s of CPU time".format(**results))
    (options.out / "results.json").write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
