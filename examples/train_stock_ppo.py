#!/usr/bin/env python3
"""Trains MaskablePPO's own MultiInputPolicy on LayoutEnv-v2, and grades it on held-out layouts."""

import argparse
import time
from contextlib import closing

import numpy as np
import torch
from layoutenv.sb3 import LayoutVecEnv
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback


class FadingEntropy(BaseCallback):
    """With little entropy, ALIGN and SNAP are given up before their use is learned.

    With a coefficient of 0.02, a gamma of 0.8 and twice the learning rate, the policy solved 9%
    after 3,000,000 steps.
    """

    def __init__(self, steps):
        super().__init__()
        self.steps = steps

    def _on_step(self):
        self.model.ent_coef = np.interp(self.num_timesteps, [0, self.steps], [0.3, 0.05])
        return True


def success_rate(
    model: MaskablePPO, options: argparse.Namespace, agent: str, deterministic: bool
) -> float:
    """Plays the seeds that `layoutenv eval` plays, and keeps them in the store if there is one."""
    env = LayoutVecEnv(options.episodes, task=options.task, track="discrete", store=options.store)
    with closing(env):
        env.seed(0)
        # These options do not reach the episodes that auto-reset begins, which are no results.
        env.set_options({"split": options.split, "run": options.run, "agent": agent})
        observation = env.reset()
        verdicts = {}
        while len(verdicts) < options.episodes:
            masks = env.action_masks()
            actions, _ = model.predict(observation, action_masks=masks, deterministic=deterministic)
            observation, _, dones, infos = env.step(actions)
            for row in np.flatnonzero(dones):
                verdicts.setdefault(row, infos[row]["is_success"])
    return np.mean(list(verdicts.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="easy", choices=["easy", "medium", "hard"])
    parser.add_argument("--steps", type=int, default=4_000_000, help="to train for")
    parser.add_argument("--split", default="test", choices=["val", "test"], help="to grade on")
    parser.add_argument("--episodes", type=int, default=1000, help="to grade on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="build/stock_ppo.zip", help="for the model")
    parser.add_argument("--store", help="keeps the graded episodes, for `layoutenv report`")
    parser.add_argument("--run", default=time.strftime("ppo-%Y%m%d-%H%M%S"), help="their label")
    options = parser.parse_args()
    torch.set_num_threads(1)  # The network is too small to gain from more.
    torch.distributions.Distribution.set_default_validate_args(False)

    model = MaskablePPO(
        "MultiInputPolicy",
        LayoutVecEnv(256, task=options.task, track="discrete", threads=1),
        learning_rate=lambda remaining: 1e-3 * max(remaining, 0),
        n_steps=16,
        batch_size=512,
        n_epochs=2,
        # Most edits pay at once, but some only make way for the next few.
        gamma=0.6,
        gae_lambda=0.8,
        policy_kwargs={"net_arch": {"pi": [128, 128], "vf": [64]}, "activation_fn": torch.nn.ReLU},
        seed=options.seed,
        device="cpu",
    )
    model.learn(options.steps, callback=FadingEntropy(options.steps))
    model.save(options.out)
    print(f"Trained for {model.num_timesteps:,} steps in {time.process_time():.0f} s of CPU time.")
    for name, deterministic in [("sampled", False), ("likeliest", True)]:
        rate = success_rate(model, options, f"ppo-{name}", deterministic)
        print(f"With the {name} action it solves {rate:.1%} of {options.split}.")
    if options.store:
        print(f"The episodes are in {options.store}, as the run {options.run}.")


if __name__ == "__main__":
    main()
