import os
import re
import subprocess
import sys
from contextlib import closing

import numpy as np
import ppo_features
import pytest
from fleet import ROOT
from layoutenv import LayoutAction
from layoutenv.gym import LayoutVectorEnv


def run(*arguments, cwd):
    variables = os.environ | {"PYTHONPATH": str(ROOT / "clients/python")}
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_greedy_agent_gains(endpoint, tmp_path):
    printed = run(
        ROOT / "examples/greedy_agent.py", "--endpoint", endpoint, "--episodes=8", cwd=tmp_path
    )
    assert float(re.search(r"gain in Q (\S+)", printed)[1]) > 0


@pytest.mark.parametrize("task", ["easy", "hard"])
def test_the_features_foretell_where_edits_put_elements(endpoint, task):
    with closing(LayoutVectorEnv(300, endpoint, task=task)) as envs:
        before, _ = envs.reset(seed=0)
        features, masks = ppo_features.describe(before, before)
        chosen = 1 + np.argmax(
            masks[:, 1:] * np.random.default_rng(0).random(masks[:, 1:].shape), 1
        )
        elements = before["mask"].shape[1]
        after = envs.step(ppo_features.flat_actions(elements)[chosen])[0]
    assert {name: part[0] for name, part in features.items()} in ppo_features.feature_space(
        elements
    )

    columns = np.moveaxis(before["elements"], -1, 0)
    places = ppo_features.destinations(columns[:2], columns[2:4], before["mask"] == 1)
    element, edit = np.divmod(chosen - 1, len(ppo_features.EDITS))
    rows = np.arange(300)
    error = np.abs(places[:, rows, element, 1 + edit].T - after["elements"][rows, element, :2])
    # Observations are rounded, so a near tie between two anchors can fall the other way.
    assert np.mean(error.max(1) < 0.002) > 0.98


def test_the_policy_may_stop_exactly_when_no_defect_is_left(endpoint):
    with closing(LayoutVectorEnv(100, endpoint, task="easy")) as envs:
        seen = [envs.reset(seed=0, options={"noise": noise})[0] for noise in (0.004, 0.05)]
    observation = {name: np.concatenate([each[name] for each in seen]) for name in seen[0]}
    _, masks = ppo_features.describe(observation, observation)
    is_finished = observation["status"][:, 0] == 12
    assert 0 < is_finished.sum() < len(is_finished)
    assert masks[:, 0].tolist() == is_finished.tolist() == (~masks[:, 1:].any(1)).tolist()


def test_the_policy_may_not_undo_its_last_edit(endpoint):
    up, down = (LayoutAction(0, "MOVE", way, "MEDIUM").to_index() for way in ("UP", "DOWN"))
    with closing(LayoutVectorEnv(1, endpoint, task="easy")) as envs:
        before, _ = envs.reset(seed=0)
        _, masks = ppo_features.describe(envs.step([up])[0], before)
    allowed = ppo_features.flat_actions(4)[masks[0]]
    assert (up in allowed, down in allowed) == (True, False)
