"""These need PyTorch and sb3-contrib, so they are left out unless asked for with `-m slow`."""

import functools
import json
import re
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from fleet import PROGRAM, ROOT
from gymnasium.utils.env_checker import data_equivalence

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("bonus", [True, False])
def test_it_equals_a_dummy_vec_env(bonus):
    from layoutenv.sb3 import LayoutVecEnv
    from stable_baselines3.common.vec_env import DummyVecEnv

    options = {"task": "easy", "max_steps": 3, "terminal_bonus": bonus}
    ours = LayoutVecEnv(4, **options)
    theirs = DummyVecEnv([functools.partial(gymnasium.make, "LayoutEnv-v2", **options)] * 4)
    assert ours.seed(5) == theirs.seed(5)
    assert data_equivalence(ours.reset(), dict(theirs.reset()), exact=True)
    for actions in np.random.default_rng(0).integers(20, size=(12, 4)):
        observation, *rest = theirs.step(actions)
        assert data_equivalence(ours.step(actions), (dict(observation), *rest), exact=True)
        assert np.array_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))
        assert ours.reset_infos[0]["q_delta"] == theirs.reset_infos[0]["q_delta"] == 0


@pytest.mark.parametrize("mode", ["llm", "vlm"])
def test_maskable_ppo_takes_it_as_it_is(mode):
    from layoutenv.sb3 import LayoutVecEnv
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import VecMonitor

    env = VecMonitor(LayoutVecEnv(2, task="easy", mode=mode, max_steps=4))
    model = MaskablePPO("MultiInputPolicy", env, n_steps=8, batch_size=16, n_epochs=1).learn(16)
    assert [episode["l"] for episode in model.ep_info_buffer] == [4] * 4
    assert len(model.ep_success_buffer) == 4


def test_the_example_keeps_the_episodes_that_it_grades(tmp_path, monkeypatch):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    monkeypatch.setenv("PYTHONPATH", f"{ROOT / 'clients/python'}:{ROOT / 'build/python'}")
    flags = ["--steps=1", "--episodes=5", "--out=model.zip", "--store=store", "--run=mine"]
    printed = run(sys.executable, ROOT / "examples/train_stock_ppo.py", *flags)
    rows = json.loads(run(PROGRAM, "grade", "--store=store", "--run=mine", "--json"))["results"]
    assert {row["agent"]: f"{row['success_rate']['mean']:.1%}" for row in rows} == {
        f"ppo-{name}": rate for name, rate in re.findall(r"(\w+) action it solves (\S+)", printed)
    }
    summaries = [(row["split"], row["track"], row["episodes"], row["finished"]) for row in rows]
    assert summaries == [("test", "discrete", 5, 5)] * 2
    assert "ppo-sampled" in run(PROGRAM, "report", "--store=store", "--run=mine", "--output=-")
