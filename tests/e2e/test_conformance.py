"""The classic rules give the original LayoutEnv's numbers, over the wire."""

import json

import pytest
from fleet import ROOT
from postgres import both_stores

pytestmark = both_stores

LINES = (ROOT / "tests/conformance/classic.jsonl").read_text().splitlines()
EPISODES = [json.loads(line) for line in LINES]


def assert_same_element(seen, expected):
    assert {key: seen[key] for key in expected} == pytest.approx(expected, abs=0.0011)


def assert_same_numbers(reply, expected):
    observation = reply["observation"]
    assert observation["metrics"] == pytest.approx(expected["metrics"], abs=0.00011)
    assert observation["quality_score"] == pytest.approx(expected["quality_score"], abs=0.0005)
    assert reply["reward"] == pytest.approx(expected["reward"], abs=0.001)


def test_there_are_a_hundred_episodes():
    assert len(EPISODES) == 100


@pytest.mark.parametrize("episode", EPISODES, ids=lambda episode: episode["name"])
def test_episode_matches(wire, episode):
    reset = wire.ok("reset", **episode["reset"])
    assert_same_numbers(reset, episode["start"])
    for pair in zip(reset["observation"]["elements"], episode["start"]["elements"], strict=True):
        assert_same_element(*pair)

    for number, step in enumerate(episode["steps"]):
        reply = wire.ok("step", episode_id=reset["episode_id"], step=number, action=step["action"])
        assert_same_numbers(reply, step)
        assert reply["done"] == step["done"]
        if element := step.get("element"):
            assert_same_element(reply["observation"]["elements"][element["id"]], element)
