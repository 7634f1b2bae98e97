"""The adapters for TRL, verifiers and Inspect, against a mock model on loopback.

verifiers and Inspect run as their own commands, each from an environment that has only that extra.
TRL needs PyTorch, so `Trainer` stands in for it.
"""

import base64
import inspect
import json
import os
import subprocess
import urllib.request

import pytest
from fleet import PATIENCE, PROGRAM, ROOT
from layoutenv import Fleet, LayoutEnvError, SyncLayoutEnv
from layoutenv.agent import Prompts
from layoutenv.agent.trl import LayoutEnvironment, rows
from mock_model import NUDGE, STOP, MockModel, completion, refusal

FAILED = 0.05


@pytest.fixture
def model():
    with MockModel() as model:
        yield model


def solution(tmp_path, track, split):
    """The edits with which `solver` finishes seed 0 of `easy`, and a NO_OP."""
    episodes = ["--agent=solver", "--task=easy", "--episodes=1", f"--track={track}"]
    store = f"--store={tmp_path / 'solved'}"
    run = {"check": True, "capture_output": True}
    subprocess.run([PROGRAM, "eval", *episodes, f"--split={split}", store], **run)
    chats = tmp_path / "chats.jsonl"
    export = [PROGRAM, "export", "--format=chat", "--test-split=keep"]
    subprocess.run([*export, store, f"--output={chats}"], **run)
    edits = []
    for line in chats.read_text().splitlines():
        answer = json.loads(line)["messages"][-1]["content"]
        step = json.loads(answer if isinstance(answer, str) else answer[0]["text"])
        edits += step if isinstance(step, list) else [step]
    return [edit for edit in edits if edit["action"] != "NO_OP"] + [json.loads(STOP)]


def steps_of(env, run):
    """The steps of each episode of a run, by its seed."""
    steps = {}
    for episode in env.episodes(run=run).episodes:
        env.resume(episode.episode_id)
        steps[episode.seed] = env.trajectory().steps
    return steps


def picture_in(message):
    url = message["content"][0]["image_url"]["url"]
    return base64.b64decode(url.removeprefix("data:image/png;base64,"))


class Trainer:
    """Uses an environment as `GRPOTrainer` of TRL 1.21 does."""

    def __init__(self, environment, model):
        self.environment, self.model = environment, model
        members = inspect.getmembers(type(environment), predicate=inspect.isfunction)
        self.tools = {
            name: getattr(environment, name)
            for name, _ in members
            if name not in ("reset", "get_reward") and not name.startswith("_")
        }

    def roll_out(self, row, *calls):
        """Returns the chat and the reward, when the model calls `step` with these arguments."""
        functions = [{"name": "step", "arguments": arguments} for arguments in calls]
        self.model.script(*(completion("", tool_calls=[{"function": f}]) for f in functions))
        (empty,) = row["prompt"]
        chat = [{**empty, "content": empty["content"] + self.environment.reset(**row)}]
        while tool_calls := self.ask(chat).get("tool_calls"):
            function = tool_calls[0]["function"]
            result = self.tools[function["name"]](**function["arguments"])
            chat.append({"role": "tool", "content": result})
        return [message["content"] for message in chat], self.environment.get_reward()

    def ask(self, chat):
        body = json.dumps({"messages": chat}).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.model.url}/chat/completions", body) as response:
            return json.load(response)["choices"][0]["message"]


def test_trl_is_shown_one_tool(endpoint, model):
    tools = Trainer(LayoutEnvironment(endpoint), model).tools
    assert list(tools) == ["step"]
    assert list(inspect.signature(tools["step"]).parameters) == ["edits"]
    assert "edits: " in inspect.getdoc(tools["step"])


def test_a_trl_rollout_is_told_what_changed_and_is_paid_at_the_end(endpoint, model, env, tmp_path):
    trainer = Trainer(LayoutEnvironment(endpoint, run="trl-solves"), model)
    calls = [{"edits": [json.loads(NUDGE)]}, {"edits": json.loads(NUDGE.replace("UP", "DOWN"))}]
    calls += [{"edits": solution(tmp_path, "language", "train")}, {"edits": []}]
    (first, second, _, *after_the_end), reward = trainer.roll_out(rows()[0], *calls)

    assert 1.95 < reward < 2
    assert 'calling the tool "step"' in first
    assert "The brief:" in first
    assert "Final answer" not in first
    assert second.startswith("Step 2 of 8.")
    assert [line[:9] for line in second.split("\n") if line.startswith("Element")] == ["Element 0"]
    assert "1. MOVE 0 UP SMALL: quality" in second
    assert "The brief:" not in second
    assert after_the_end == 2 * ["The episode has ended. Call no more tools."]
    assert len(steps_of(env, "trl-solves")[0]) == 3

    # The instance is used again, and a model that calls no tool has ended its episode.
    assert trainer.roll_out(rows()[0]) == ([first], FAILED)
    episodes = env.episodes(run="trl-solves").episodes
    assert [(episode.done, episode.split) for episode in episodes] == 2 * [(True, "train")]


def test_failed_attempts_rank_by_their_gain_and_above_quitting_or_nonsense(endpoint, model):
    trainer = Trainer(LayoutEnvironment(endpoint), model)

    def reward(edits):
        return trainer.roll_out(rows()[0], {"edits": edits})[1]

    ruin, harm, gain = (
        reward(f"MOVE 2 {way}") for way in ("DOWN LARGE", "DOWN SMALL", "UP MEDIUM")
    )
    assert reward(STOP) == reward("No idea.") == FAILED < ruin < harm < 0.1 < gain < 1


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"self": 1, "moves": "left"},
        {"edits": None},
        {"edits": "half a surrogate: \ud83d"},
        {"edits": "long " * 300_000},
        {"edits": [{"action": "PLACE", "element_id": 0, "x": 0.5}]},
        {"edits": [{"action": "PLACE", "element_id": 0, "cx": float("nan")}]},
        {"edits": [{"action": "PLACE", "element_id": -999_999_999, "cx": 0.5}]},
        {"edits": [{"action": "SNAP", "element_ids": [0] * 3000}]},
        {"edits": [{"action": "FLY", "element_id": 0, "param": "UP"}]},
        {"edits": 513 * [{"action": "SNAP", "element_id": 0}]},
    ],
    ids=lambda arguments: ascii(arguments)[:70],
)
def test_a_malformed_call_costs_a_step_and_no_more(endpoint, model, arguments):
    trainer = Trainer(LayoutEnvironment(endpoint), model)
    (_, refused, played), _ = trainer.roll_out(rows()[0], arguments, json.loads(NUDGE))
    assert refused.startswith("Step 2 of 8.")
    assert "1. Invalid, so nothing changed: " in refused
    assert "2. MOVE 0 UP SMALL: quality" in played
    assert "Invalid" not in played


def test_trl_gets_pictures_from_one_private_fleet():
    one, other = LayoutEnvironment(track="picture"), LayoutEnvironment()
    assert one._env.endpoint == other._env.endpoint
    before, _ = one.reset(**rows()[0])
    after, text = one.step(edits=[json.loads(NUDGE)])
    assert max(before["image"].size) == 1024
    assert before["image"].tobytes() != after["image"].tobytes()
    assert "cx" not in text["text"]


def test_a_lost_fleet_stops_trl_rather_than_lowering_a_reward():
    with Fleet() as fleet:
        environment = LayoutEnvironment(fleet)
        environment.reset(seed=0)
    with pytest.raises(LayoutEnvError) as swallowed_by_trl:
        environment.step(edits=[])
    with pytest.raises(LayoutEnvError) as raised:
        environment.get_reward()
    assert raised.value is swallowed_by_trl.value


def test_wrong_settings_are_named(endpoint):
    with pytest.raises(ValueError, match="needs a seed"):
        LayoutEnvironment(endpoint).reset(prompt=[])
    with pytest.raises(ValueError, match="the track 'text' is not one of language"):
        LayoutEnvironment(endpoint, track="text")
    with pytest.raises(ValueError, match="the option 'steps' is not one of"):
        LayoutEnvironment(endpoint, steps=3)
    with pytest.raises(ValueError, match="the task 'eazy' is not one of easy"):
        rows("eazy")


def run_in_venv(extra, folder, *command):
    """No key, login or telemetry setting of the tester's gets through, and uploads are off."""
    subprocess.run([ROOT / "scripts/venv", extra], check=True)
    venv = ROOT / f"build/venv-{extra}"
    (home := venv / "home").mkdir(exist_ok=True)
    # verifiers installs its harness's packages with uv, which may need these.
    variables = {k: v for k, v in os.environ.items() if k.startswith(("SSL_CERT_", "UV_"))} | {
        "PATH": f"{venv / 'bin'}:{os.defpath}",
        "HOME": str(home),
        "LAYOUTENV_PROGRAM": str(PROGRAM),
        "MOCK_API_KEY": "none",
        "PRIME_RUNS_MODE": "disabled",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_HUB_OFFLINE": "1",
        "UV_PYTHON_DOWNLOADS": "never",
    }
    done = subprocess.run(
        command, cwd=folder, env=variables, capture_output=True, text=True, timeout=20 * PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_verifiers(endpoint, model, env, tmp_path):
    edits = json.dumps(solution(tmp_path, "vision", "train"))
    model.script(completion(""), edits, refusal(400))
    run_in_venv(
        "verifiers",
        tmp_path,
        *("vf-eval", "layoutenv-verifiers", "--no-push", "--no-rich", "--run.name", "run"),
        *("--env.agent.runtime.type", "subprocess", "--env.agent.harness.id", "null"),
        *(
            "--model",
            "mock",
            "--client.base-url",
            model.url,
            "--client.api-key-var",
            "MOCK_API_KEY",
        ),
        *("--env.taskset.track", "vision", "--env.taskset.tasks", "easy", "-n", "2", "-c", "1"),
        *("--env.taskset.endpoint", endpoint),
    )
    lines = (tmp_path / "outputs/run/traces.jsonl").read_text().splitlines()
    solved, refused = (json.loads(line)["traces"][0] for line in lines)
    rewards = {name: reward["score"] for name, reward in solved["rewards"].items()}
    assert 0.025 < rewards.pop("tie_break") < 0.05
    assert rewards == {"success": 1, "score": 0.95}
    assert solved["metrics"] == {"invalid_steps": 1}
    assert not refused["ok"]
    assert not refused["rewards"]

    steps = steps_of(env, "verifiers")
    assert [step.action.action for step in steps[0]] == ["UNREADABLE", "LIST"]
    assert steps[0][1].note["prompt_tokens"] == 100
    assert steps[1] == []

    chat = model.requests[1].body["messages"]
    assert [message["role"] for message in chat] == ["system", "user", "assistant", "user"]
    assert chat[:2] == model.requests[0].body["messages"]
    assert "1. Invalid, so nothing changed" in model.requests[1].prompt
    assert picture_in(chat[3]).startswith(b"\x89PNG")


def test_inspect(model, endpoint, tmp_path):
    edits = json.dumps(solution(tmp_path, "vision", "test"))
    draft = completion(f"Perhaps this:\n{NUDGE}\n", finish_reason="length")
    model.script(draft, edits, *4 * [NUDGE])
    run_in_venv(
        "inspect",
        tmp_path,
        *("inspect", "eval", "layoutenv/layout", "--display=none", "--log-format=json"),
        *("--model", "openai-api/mock/model", "--model-base-url", model.url),
        *("-T", "track=vision", "-T", "tasks=easy", "-T", "episodes=2"),
        *("--max-samples=1", "--token-limit=300"),
    )
    (path,) = (tmp_path / "logs").glob("*.json")
    log = json.loads(path.read_text())
    assert log["status"] == "success", log.get("error")
    solved, cut_short = (sample["scores"]["grade"] for sample in log["samples"])
    assert solved["value"] == {"success": 1, "score": 0.95}
    assert (solved["metadata"]["steps"], solved["metadata"]["prompt_tokens"]) == (2, 200)
    assert cut_short["value"] == {"success": 0, "score": FAILED}
    metrics = {score["name"]: score["metrics"] for score in log["results"]["scores"]}
    assert metrics["success"]["grouped_easy"]["value"] == 0.5

    # The prompts are the benchmark's.
    with SyncLayoutEnv(endpoint) as env:
        marked = {"style": "marked", "size": 1024, "format": "png"}
        start = env.reset(task="easy", seed=0, split="test", track="vision", image=marked)
    system, user = Prompts().messages(start.observation, start.weights)
    first, second = (request.body["messages"] for request in model.requests[:2])
    assert (first[0]["content"], model.requests[0].prompt) == (system["content"], user["content"])
    assert picture_in(first[1]) == start.observation.image
    assert len(second) == 2
    assert "the reply was cut off at the token limit" in model.requests[1].prompt
