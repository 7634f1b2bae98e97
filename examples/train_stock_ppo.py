#!/usr/bin/env python3
"""Trains MaskablePPO's own MultiInputPolicy on LayoutEnv-v2, and grades it on held-out layouts."""

import argparse
import time

import numpy as np
import torch
from layoutenv.sb3 import LayoutVecEnv
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback


class FadingEntropy(BaseCallback):
    """With little entropy, ALIGN and SNAP are given up before their use is learned."""

    def __init__(self, steps):
        super().__init__()
        self.steps = steps

    def _on_step(self):
        self.model.ent_coef = np.interp(self.num_timesteps, [0, self.steps], [0.3, 0.05])
        return True


def success_rate(model, task, split, episodes, deterministic):
    """Plays the seeds that `layoutenv eval` plays."""
    env = LayoutVecEnv(episodes, task=task, split=split, track="discrete")
    env.seed(0)
    observation = env.reset()
    verdicts = {}
    while len(verdicts) < episodes:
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
        rate = success_rate(model, options.task, options.split, options.episodes, deterministic)
        print(f"With the {name} action it solves {rate:.1%} of {options.split}.")


if __name__ == "__main__":
    main()
