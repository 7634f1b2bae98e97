"""`export --format chat`, against what `layoutenv-agent` sends to a model."""

import base64
import json
import subprocess
import zlib

import pytest
from fleet import PROGRAM
from layoutenv import Fleet, LayoutAction, SyncLayoutEnv
from layoutenv.agent import Prompts, Turn, _command, read_action
from mock_model import NUDGE, MockModel, completion


def export(folder, *flags):
    arguments = [PROGRAM, "export", "--format=chat", "--store=store", "-o", "chat.jsonl", *flags]
    arguments += ["--test-split=keep"]
    subprocess.run(arguments, cwd=folder, check=True, capture_output=True)
    with (folder / "chat.jsonl").open("rb") as lines:
        return [json.loads(line) for line in lines]


def test_the_test_split_is_left_out_unless_it_is_asked_for(tmp_path):
    with SyncLayoutEnv.local(store=tmp_path / "store") as env:
        for split in ("train", "test"):
            env.reset(episode_id=split, split=split)
            env.step(1)
    usual = [PROGRAM, "export", "--format=chat", "--store=store"]
    done = subprocess.run(usual, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert json.loads(done.stdout)["episode_id"] == "train"
    assert "left out 1 episode of the test split" in done.stderr
    assert {row["episode_id"] for row in export(tmp_path)} == {"train", "test"}


def test_a_models_episode_gives_back_its_requests_and_replies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    wordy = f"Up a little:\n{NUDGE}"
    with MockModel() as model:
        model.script(
            completion(wordy, reasoning="It is low."), "No idea.", NUDGE.replace("0", "77")
        )
        flags = ["--base-url", model.url, "--model=mock", "--store=store", "--task=easy"]
        assert _command.run([*flags, "--episodes=1", "--mode=vlm", "--image-size=96"]) == 0

    stored = export(tmp_path, "--invalid=keep")
    rebuilt = export(tmp_path, "--invalid=keep", "--prompts=standard")
    for request, *rows in zip(model.requests, stored, rebuilt, strict=True):
        system, user = request.body["messages"]
        picture = base64.b64decode(user["content"][0]["image_url"]["url"].split(",")[1])
        for row in rows:
            assert row["messages"][:2] == [system, {"role": "user", "content": request.prompt}]
            assert [(tmp_path / path).read_bytes() for path in row["images"]] == [picture]
    assert [row["messages"][2]["content"] for row in stored[:2]] == [wordy, "No idea."]
    nudge = '[{"action": "MOVE", "element_id": 0, "param": "UP", "magnitude": "SMALL"}]'
    assert rebuilt[0]["messages"][2] == {"role": "assistant", "content": nudge}

    valid = export(tmp_path, "--shape=prompt-completion", "--reasoning")
    assert [row["step"] for row in valid] == [1, 4]
    assert valid[0]["prompt"] == stored[0]["messages"][:2]
    thoughtful = f"<think>\nIt is low.\n</think>\n\n{wordy}"
    assert valid[0]["completion"] == [{"role": "assistant", "content": thoughtful}]


@pytest.fixture
def own_env(tmp_path):
    with Fleet(store=tmp_path / "store", workers=1) as fleet, SyncLayoutEnv(fleet.endpoint) as env:
        yield env


def test_any_agents_actions_get_the_runners_prompts(own_env, sample, tmp_path):
    sample["elements"][0]["type"] = 'a "é"\\\t\n\x01\x7f $step {}'
    sample["elements"][0]["text"] = "a\n$brief {}" + "é" * 40
    conditions = [
        {"task": "easy", "track": "discrete"},
        {"task": "hard"},
        {"task": "easy", "rules": "standard-v1"},
        {"sample": sample, "noise": 0.01, "rules": "standard-v1"},
        {"task": "medium", "rules": "classic"},
        {
            "sample": sample,
            "noise": 0.00001234567,
            "weights": {"overlap": 123456.789, "spacing": 0},
        },
    ]
    expected = []
    for seed, options in enumerate(conditions):
        start = own_env.reset(seed=seed, **options)
        observation, turns = start.observation, []
        edits = [LayoutAction.from_index(1 + (seed + 11 * n) % 62) for n in range(24)]
        odd = [LayoutAction(99, "SNAP", "GRID"), LayoutAction(0, "FLIP\n", "é"), LayoutAction(1)]
        for action in (*edits[:3], *odd[:2], *edits[3:], odd[2]):
            prompt = Prompts().messages(observation, start.weights, turns)
            result = own_env.step(action, note={"prompt": 5})
            observation = result.observation
            quality, error = observation.quality_score, observation.action_error
            turns.append(Turn(action, result.reward, result.done, quality, error))
            expected += [] if error else [(prompt, action)]

    rows = export(tmp_path)
    assert [row["messages"][:2] for row in rows] == [prompt for prompt, _ in expected]
    for row, (_, action) in zip(rows, expected, strict=True):
        assert read_action(row["messages"][2]["content"]).to_index() == action.to_index()
        assert list(row) == ["messages", "episode_id", "step"]


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"track": "language", "task": "compose"}, [" more.\n", "3. a list of 3: qu"], ["Metrics"]),
        ({"track": "picture"}, ["Metrics", "The brief", "1 cx=0.25 h=0.1; "], [": cx ", "defects"]),
        ({"track": "vision", "task": "repair"}, ["three faults", "at the start 0"], ["uality"]),
        ({"track": "picture", "task": "repair"}, ["no boxes"], ["uality", "The brief", ": cx "]),
        ({"show": ["boxes"]}, ["The brief is hidden"], ["three faults", "uality"]),
    ],
)
def test_prompts_say_what_is_shown_and_no_more(own_env, tmp_path, options, said, unsaid):
    place = LayoutAction(1, "PLACE", cx=0.25, h=0.1)
    align = LayoutAction(0, "ALIGN", "LEFT", element_ids=[0, 2], target_id=1)
    actions = [
        place,
        LayoutAction(2, "ALIGN", "TOP", target_id="canvas"),
        LayoutAction(edits=[place, align, LayoutAction.from_index(2)]),
        LayoutAction(edits=[place, LayoutAction(1, "PLACE", cx="left")]),
        LayoutAction(edits=[2, {"action": "PLACE", "element_id": 0, "cy": 1, "w": None}]),
        LayoutAction(edits=[align, LayoutAction()]),
    ]
    start = own_env.reset(seed=2, image={"size": 64}, **options)
    observation, turns, prompts = start.observation, [], []
    for action in actions:
        prompts.append(Prompts().messages(observation, start.weights, turns))
        result = own_env.step(action)
        observation = result.observation
        quality, error = observation.quality_score, observation.action_error
        turns.append(Turn(action, result.reward, result.done, quality, error))
    last = "\n".join(message["content"] for message in prompts[-1])
    assert [text for text in said if text not in last] == []
    assert [text for text in [*unsaid, "None", "nan"] if text in last] == []

    # The episode has ended, so the store would now show everything.
    rows = export(tmp_path, "--invalid=keep")
    assert [row["messages"][:2] for row in rows] == prompts
    for step in (0, 1, 2, 5):
        assert read_action(rows[step]["messages"][2]["content"]) == actions[step]


def test_the_older_rulesets_keep_their_prompts(own_env):
    """The digest is of the prompts of release 1.0."""
    prompts = []
    for rules in ("standard-v1", "classic"):
        start = own_env.reset(seed=5, rules=rules, mode="vlm")
        turns = []
        for action in (LayoutAction.from_index(2), LayoutAction(9, "SNAP", "GRID")):
            after = own_env.step(action).observation
            turns.append(Turn(action, 0, False, after.quality_score, after.action_error))
        prompts.append(Prompts().messages(after, start.weights, turns))
    assert zlib.crc32(json.dumps(prompts).encode()) == 642661860


def test_prompts_have_the_hints_and_pictures_that_the_agent_did_without(own_env, tmp_path):
    start = own_env.reset(seed=4, mode="vlm")
    terse = own_env.reset(seed=4, mode="vlm", text_feedback=False)
    own_env.reset(seed=4, mode="vlm", text_feedback=False, image=False)
    own_env.step(1)
    for flags, seen in (((), start), (("--no-feedback",), terse)):
        (row,) = export(tmp_path, *flags)
        assert row["messages"][:2] == Prompts().messages(seen.observation, seen.weights)
        assert (tmp_path / row["images"][0]).read_bytes() == seen.observation.image


def test_a_forks_copied_steps_are_not_examples_twice(own_env, tmp_path):
    own_env.reset(seed=1, episode_id="parent")
    own_env.step(1)
    own_env.fork().step(2)
    rows = export(tmp_path)
    assert [row["step"] for row in rows] == [1, 2]
    assert "1. MOVE 0 UP SMALL: quality" in rows[1]["messages"][1]["content"]
    assert [row["step"] for row in export(tmp_path, "--copied=keep")] == [1, 1, 2]
