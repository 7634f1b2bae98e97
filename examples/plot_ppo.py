#!/usr/bin/env python3
"""Draws the learning curves of train_ppo.py beside the built-in agents' success rates."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from layoutenv import find_program
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

AGENTS = ("random", "probe", "greedy", "solver")
LABEL_GAP = 0.055  # In the axis's units; closer labels are moved apart.


def built_in_agents(task, episodes):
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--task={task}", f"--episodes={episodes}", f"--store={folder}/store", "--json"]
        flags += ["--track=discrete", *(f"--agent={agent}" for agent in AGENTS)]
        return json.loads(subprocess.check_output([find_program(), "eval", *flags]))["results"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+", help="the results.json of each run")
    parser.add_argument("--out", type=Path, default=Path("build/ppo/curve.png"))
    options = parser.parse_args()
    runs = [json.loads(path.read_text()) for path in options.results]
    task, episodes = runs[0]["task"], runs[0]["episodes"]

    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.subplots()
    for run in runs:
        steps = [point["trained_steps"] for point in run["curve"]]
        (curve,) = axes.plot(steps, [point["success"] for point in run["curve"]], "C0", lw=1.3)
        (test,) = axes.plot(steps[-1], run["test"]["success"], "C1o", ms=5)
    axes.legend([curve, test], ["PPO, validation split", "PPO, test split"], loc=(0.62, 0.1))

    label_at = -1
    for agent in sorted(built_in_agents(task, episodes), key=lambda a: a["success_rate"]["mean"]):
        rate = agent["success_rate"]["mean"]
        axes.axhline(rate, color="grey", ls="--", lw=0.8, zorder=0)
        label_at = max(rate, label_at + LABEL_GAP)
        label = f"{agent['agent']}{'*' * agent['uses_simulator']} {rate:.0%}"
        axes.text(1.01, label_at, label, va="center", transform=axes.get_yaxis_transform())

    axes.set(xlabel="steps of training", ylabel=f"success on {task}", ylim=(-0.03, 1.03))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(options.out, dpi=100)


if __name__ == "__main__":
    main()
