"""`layoutenv-agent` against a real fleet and a mock model."""

import base64
import io
import json
import os
import re
import subprocess
import threading
import zlib

import pytest
from agent_command import ONE, varied
from cluster_keys import NO_KEY, ClusterKeys
from fleet import PATIENCE, PROGRAM, Processes, free_endpoint
from layoutenv import LayoutAction
from layoutenv.agent import UNREADABLE, _command, action_schema
from layoutenv.agent._model import key_variable
from mock_model import NUDGE, STOP, MockModel, Response, completion, refusal
from PIL import Image


def grade(*arguments):
    return subprocess.check_output([PROGRAM, "grade", *arguments], text=True)


@pytest.mark.parametrize(
    ("flags", "refused"),
    [
        (("--episodes", 12, "--rules", "classic"), 0),
        (("--episodes", 3, "--noise", 0.2, "--task", "easy"), 0),
        (("--episodes", 1, "--agent", "modèle"), 0),
        (("--episodes", 12, "--concurrency", 20, "--track", "none"), 1),
        (("--episodes", 2, "--track", "discrete"), 3),
    ],
)
def test_it_ends_with_the_table_of_the_program(agent, model, flags, refused):
    """Of every five prompts, `refused` leave their episodes open.

    Those cases play no `repair`, whose loss so far only the store's owner is shown.
    """

    def answer(request):
        is_refused = zlib.adler32(request.prompt.encode()) % 5 < refused
        return refusal(400) if is_refused else varied(request)

    model.answer = answer
    status = 1 if refused else 0
    out = agent(*flags, "--run", "r", private=True, status=status).out
    assert out.endswith(f"Run r: seeds 0 to {flags[1] - 1}\n" + grade("--run", "r"))
    ours = agent(*flags, "--run", "r", "--json", private=True, status=status).report["results"]
    for row, theirs in zip(ours, json.loads(grade("--run", "r", "--json"))["results"], strict=True):
        assert ["group", *row] == list(theirs)  # Only `grade` has groups.
        for name in row.keys() - {"uses_simulator"}:
            assert row[name] == pytest.approx(theirs[name]), name


def test_only_the_whole_suite_is_called_so(agent, monkeypatch):
    assert agent("--task", "easy", "--json").report["suite"] == "suite-v2"
    assert agent(*ONE, "--json").report["suite"] is None
    monkeypatch.setattr(_command, "EPISODES", 1)
    for flags, suite in {
        ("--rules", "standard-v1"): "suite-v1",
        ("--rules", "classic"): None,
        ("--track", "picture"): "suite-v2",
        ("--track", "picture", "--task", "compose"): None,
        ("--track", "vision", "--image-size", 64): None,
        ("--track", "none"): "suite-v2",
        ("--track", "none", "--task", "repair"): None,
    }.items():
        assert agent(*ONE, *flags, "--json").report["suite"] == suite, flags


@pytest.mark.parametrize(
    ("flags", "track", "tasks", "steps", "size"),
    [
        ((), "language", 5, 8, None),
        (("--mode", "vlm"), "vision", 5, 8, 1024),
        (("--track", "picture"), "picture", 4, 8, 1024),
        (("--track", "discrete"), "discrete", 3, 50, None),
        (("--track", "none", "--mode", "vlm"), None, 3, 50, 512),
        (("--rules", "standard-v1"), None, 3, 50, None),
    ],
)
def test_a_track_has_its_tasks_steps_and_pictures(agent, model, flags, track, tasks, steps, size):
    rows = agent("--episodes=1", "--concurrency=1", "--json", *flags).report["results"]
    names = ["easy", "medium", "hard", "repair", "compose"][:tasks]
    assert [(row["track"], row["task"]) for row in rows] == [(track, name) for name in names]
    assert model.requests[0].prompt.startswith(f"Step 1 of {steps}.")
    content = model.requests[0].body["messages"][-1]["content"]
    if size:
        png = base64.b64decode(content[0]["image_url"]["url"].split(",")[1])
        assert max(Image.open(io.BytesIO(png)).size) == size
    else:
        assert isinstance(content, str)


def test_a_list_is_played_as_one_step_and_its_tokens_are_in_the_tables(agent, model):
    place = '{"action": "PLACE", "element_id": 1, "cx": 0.5}'
    model.script(f"[{place}, {NUDGE}]", f"Final answer: [{NUDGE}, {STOP}]")
    out = agent(*ONE, "--log-format", "openenv", private=True)
    assert re.findall(r"action=(\S+)", out.out) == ["LIST(2)", "LIST(2)"]
    for table in (out.err, grade()):
        assert re.search(
            r"steps +defects +tokens in +tokens out\n.* 2\.0 +[\d.]+ +200 +14\n", table
        )


@pytest.mark.parametrize("flags", [("--track", "discrete"), ("--rules", "standard-v1")])
def test_without_lists_a_reply_with_one_costs_a_step(agent, model, flags):
    model.script(f"[{NUDGE}, {STOP}]", '{"action": "PLACE", "element_id": 1, "cx": 0.5}')
    assert agent(*ONE, *flags, "--json").report["usage"]["unreadable"] == 2


def test_an_episode_with_hidden_parts_resumes_with_the_same_prompt(agent, model):
    flags = ("--track", "picture", "--task", "repair", "--episodes", 1)
    edits = f'[{{"action": "PLACE", "element_ids": [1, 2], "cx": 0.5}}, {NUDGE}]'
    model.script(edits, "Hm.", refusal(400))
    agent(*flags, status=1)
    agent(*flags)
    assert model.requests[2].body == model.requests[3].body
    assert "1. PLACE 1+2 cx=0.5; MOVE 0 UP SMALL\n2. Invalid" in model.requests[3].prompt


def test_the_request_and_its_note(agent, model, stored):
    raw = f"<think>Hmm.</think>```json\n{NUDGE}\n```"
    model.script(completion(raw, reasoning_content="Apart."))
    flags = ("--temperature", 0, "--max-tokens", 50, "--extra-body", '{"top_k": 3}')
    usage = agent(*ONE, *flags, "--json").report["usage"]
    request = model.requests[0]
    assert (request.path, request.authorization) == ("/v1/chat/completions", "Bearer hf_test_token")
    ((step, last),) = stored()
    assert request.body == {
        "model": os.environ["MODEL_NAME"],
        "messages": step.note["prompt"],
        "temperature": 0,
        "max_tokens": 50,
        "top_k": 3,
    }
    assert (step.action, last.action) == (LayoutAction(0, "MOVE", "UP", "SMALL"), LayoutAction())
    assert (step.note["reply"], step.note["reasoning"]) == (raw, "Apart.")
    assert (step.note["prompt_tokens"], step.note["completion_tokens"]) == (100, 7)
    assert (usage["prompt_tokens"], usage["completion_tokens"]) == (200, 14)


@pytest.mark.parametrize(
    "message",
    [
        {"content": STOP, "reasoning": ["One.", "Two."]},
        {"content": STOP, "reasoning_content": [{"text": "One."}, {"text": "Two."}]},
        {"content": STOP, "reasoning": "One.\n\nTwo.", "reasoning_details": [{"text": "One."}]},
        {
            "content": STOP,
            "reasoning": "",
            "reasoning_details": [
                {"type": "reasoning.summary", "summary": "One."},
                {"type": "reasoning.encrypted", "data": "c2VjcmV0"},
                {"type": "reasoning.text", "text": "Two.", "signature": "c2ln"},
            ],
        },
        {"content": STOP, "thinking_blocks": [{"type": "thinking", "thinking": "One.\n\nTwo."}]},
        {
            "content": [
                {"type": "thinking", "thinking": [{"type": "text", "text": "One."}]},
                {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Two."}]},
                {"type": "text", "text": STOP[:5]},
                {"type": "output_text", "text": STOP[5:]},
            ]
        },
        {"content": [{"type": "text", "text": "Two.", "thought": True}, STOP], "reasoning": "One."},
    ],
)
def test_reasoning_that_comes_as_a_list_is_kept(agent, model, stored, message):
    model.script(completion(**message))
    agent(*ONE)
    ((step,),) = stored()
    assert (step.note["reply"], step.note["reasoning"]) == (STOP, "One.\n\nTwo.")


def test_a_providers_key_goes_to_that_provider_alone():
    both = {"HF_TOKEN": "hf\n", "OPENAI_API_KEY": "sk", "LAYOUTENV_API_KEY": " "}
    assert key_variable("https://router.huggingface.co/v1", both) == "HF_TOKEN"
    assert key_variable("https://api.openai.com/v1", both) == "OPENAI_API_KEY"
    for host in ("127.0.0.1", "someone.hf.space", "notopenai.com", "openai.com.example"):
        assert key_variable(f"https://{host}/v1", both) is None
        assert key_variable(f"https://{host}/v1", both | {"LAYOUTENV_API_KEY": "k"})


def test_another_endpoint_does_not_resume_the_run_of_a_model_with_the_same_name(agent):
    first = agent(*ONE, "--json").report
    with MockModel() as other:
        second = agent(*ONE, "--json", "--base-url", other.url).report
        assert other.requests
    assert first["run"] != second["run"]


def test_a_reasoning_model_gets_the_newer_name_of_max_tokens(agent, model):
    older = refusal(400, "Use 'max_completion_tokens' instead.", "unsupported_parameter")
    model.answer = lambda request: older if "max_tokens" in request.body else STOP
    flags = ("--task", "easy", "--episodes", 6, "--concurrency", 2, "--retries", 0)
    agent(*flags, "--max-tokens", 50)
    limits = [request.body.get("max_completion_tokens") for request in model.requests]
    assert limits.count(50) == 6
    assert len(limits) <= 8


def test_the_store_and_the_json_are_those_of_eval(agent, monkeypatch, tmp_path):
    monkeypatch.setenv("LAYOUTENV_STORE", str(tmp_path / "chosen"))
    ours = agent(*ONE, "--json", private=True).report
    assert os.environ["MODEL_NAME"] in grade("--store", tmp_path / "chosen")
    theirs = subprocess.check_output([PROGRAM, "eval", "--agent=random", "--episodes=1", "--json"])
    assert list(ours) == [*json.loads(theirs), "unfinished", "usage", "failures"]


def test_episodes_run_at_once_up_to_the_limit(agent, model):
    together, seats = threading.Barrier(5, timeout=PATIENCE), threading.Semaphore(5)

    def answer(request):
        if not seats.acquire(blocking=False):
            return refusal(401)
        together.wait()
        seats.release()
        return STOP

    model.answer = answer
    agent("--task", "easy", "--episodes", 10, "--concurrency", 5)
    assert len(model.requests) == 10


def test_the_history_is_bounded(agent, model):
    model.answer = lambda request: NUDGE
    agent(*ONE, "--max-steps", 6, "--history", 2)
    recalled = [re.findall(r"^(\d)\. MOVE 0 UP SMALL", r.prompt, re.M) for r in model.requests]
    assert recalled == [[], ["1"], ["1", "2"], ["2", "3"], ["3", "4"], ["4", "5"]]


def test_prompts_from_files_as_editors_save_them(agent, model, tmp_path):
    (tmp_path / "system").write_text("Costs $5.\r\nBe brief.\r\n", encoding="utf-16")
    (tmp_path / "user").write_text("{$step}\r\n$feedback\r\nof $max_steps", encoding="utf-8-sig")
    agent(*ONE, "--system-prompt", "system", "--prompt", "user", "--no-feedback")
    contents = [message["content"] for message in model.requests[0].body["messages"]]
    assert contents == ["Costs $5.\nBe brief.", "{1}\nof 8"]
    (tmp_path / "user").write_text("$quality, $metrics.\n$brief\n$defects")
    agent("--task", "repair", "--episodes", 1, "--prompt", "user")
    assert model.requests[-1].prompt == "hidden, hidden."
    (tmp_path / "user").write_text("$layout")
    assert "$layout is not one of $step" in agent("--prompt", "user", status=2).err


@pytest.mark.parametrize("track", ["language", "discrete"])
def test_structured_output(agent, model, track):
    agent(*ONE, "--structured", "--track", track)
    (request,) = model.requests
    schema = action_schema(request.prompt.count("\nElement "), lists=track == "language")
    assert request.body["response_format"]["json_schema"]["schema"] == schema


def test_a_vlm_sees_the_layout_as_it_is_now(agent, model):
    model.script("MOVE 0 LEFT LARGE")
    agent(*ONE, "--mode", "vlm", "--image-size", 128)
    urls = [r.body["messages"][-1]["content"][0]["image_url"]["url"] for r in model.requests]
    assert len(set(urls)) == 2
    for url in urls:
        png = base64.b64decode(url.removeprefix("data:image/png;base64,"))
        assert max(Image.open(io.BytesIO(png)).convert("RGB").size) == 128


def test_a_dataset_of_ones_own(agent, sample, tmp_path):
    (tmp_path / "own.json").write_text(json.dumps([sample]))
    flags = ("--dataset", "own.json", "--split", "train", "--episodes", 2, "--json")
    (row,) = agent(*flags, private=True).report["results"]
    assert (row["task"], row["episodes"]) == ("custom", 2)
    assert row["dataset"].startswith("own")


def test_an_edited_dataset_does_not_get_the_old_results(agent, sample, tmp_path):
    def play(*flags, status=0):
        return agent("--dataset=own.json", "--episodes=1", *flags, private=True, status=status)

    (tmp_path / "own.json").write_text(json.dumps([sample]))
    play("--run=mine")
    drawn = play("--json").report["run"]
    assert play("--json").report["usage"]["resumed"] > 0
    (tmp_path / "own.json").write_text(json.dumps([{**sample, "canvas_size": [333, 444]}]))
    assert "or other layouts" in play("--run=mine", status=1).err
    again = play("--json").report
    assert (again["run"] != drawn, again["usage"]["resumed"]) == (True, 0)


def test_a_dataset_too_small_to_hold_anything_out_is_played_as_train(agent, sample, tmp_path):
    (tmp_path / "own.json").write_text(json.dumps([sample]))
    flags = ("--dataset", "own.json", "--episodes", 2, "--run", "r")
    out = agent(*flags, private=True).out
    assert "train split" in out
    assert out.endswith(grade("--run", "r"))
    assert agent(*flags, "--json", private=True).report["from_other_splits"] == 2
    assert "only in train" in agent(*flags[:4], "--split", "test", private=True, status=1).err


def test_an_unreadable_reply_is_an_invalid_action(agent, model, stored):
    replies = [
        "I give up.",
        "{}",
        completion(None),
        completion(None, refusal="Not this."),
        completion(f"Maybe {NUDGE}, or", "length"),
        completion(NUDGE, "content_filter"),
        Response(200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        "half a pair \ud83d and \0",
        "\x01" * 2_000_000,
    ]
    model.script(*replies, "MOVE 99 UP SMALL")
    report = agent(*ONE, "--track", "none", "--json").report
    ((*unreadable, invalid, _),) = stored()
    assert [step.action for step in unreadable] == [UNREADABLE] * len(replies)
    assert all(step.action_error and step.note["unreadable"] for step in unreadable)
    assert "characters left out" in unreadable[-1].note["reply"]
    assert invalid.action_error
    assert (report["usage"]["unreadable"], report["usage"]["invalid"]) == (len(replies), 1)
    assert report["results"][0]["q_delta"]["mean"] == 0
    assert "1. Invalid, so nothing changed: the reply has no JSON" in model.requests[1].prompt


def test_the_commonest_reason_for_unreadable_replies_is_named(agent, model):
    model.script("Hm.", completion("<think>Well", "length"), completion(None, "length"))
    assert "2 unreadable since the reply reached the token limit; raise --max" in agent(*ONE).err


@pytest.mark.parametrize("concurrency", [1, 4])
def test_openenv_lines(agent, model, concurrency):
    model.answer = lambda request: [NUDGE, "[END]\n", STOP][request.step - 1]
    flags = ("--task", "easy", "--episodes", 4, "--concurrency", concurrency)
    done = agent(*flags, "--log-format", "openenv")
    episode = (
        rf"\[START\] task=easy env=layoutenv model={os.environ['MODEL_NAME']}\n"
        r"\[STEP\] step=1 action=MOVE\(0,UP,SMALL\) reward=(-?\d+\.\d\d) done=false error=null\n"
        r"\[STEP\] step=2 action=UNREADABLE reward=-0\.55 done=false error=the reply has no .*\n"
        r"\[STEP\] step=3 action=NO_OP reward=(-?\d+\.\d\d) done=true error=null\n"
        r"\[END\] task=easy success=(?:true|false) steps=3 score=0\.\d\d rewards=\1,-0\.55,\2\n"
    )
    assert re.subn(episode, "", done.out) == ("", 4)
    assert "q_delta" in done.err
    again = agent(*flags, "--log-format", "openenv")
    assert sorted(again.out.splitlines()) == sorted(done.out.splitlines())


def test_a_failed_episode_still_has_its_end_line(agent, model):
    model.script(refusal(400))
    lines = agent(*ONE, "--log-format", "openenv", status=1).out.splitlines()
    assert lines[1:] == ["[END] task=easy success=false steps=0 score=0.05 rewards="]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (("--episodes", 0), 2, "0 is not from 1 to 100000"),
        (("--temperature", "nan"), 2, "nan is not from"),
        (("--base-url", "127.0.0.1/v1"), 2, "is no URL"),
        (("--model", ""), 2, "MODEL_NAME"),
        (("--extra-body", '{"stream": true}'), 2, "without model, messages or stream"),
        (("--system-prompt", "absent"), 2, "cannot read 'absent'"),
        (("--store", "s"), 2, "exclude --broker"),
        (("--track", "language", "--mode", "vlm"), 2, "is played in llm mode"),
        (("--image-style", "marked"), 2, "a track with pictures"),
        (("--rules", "classic", "--track", "language"), 1, "needs the rules standard-v2"),
        (("--rules", "modern"), 1, "modern"),
        (("--dataset", "absent"), 1, "absent"),
    ],
)
def test_wrong_usage_costs_nothing(agent, model, flags, status, message):
    assert message in agent(*flags, status=status).err
    assert model.requests == []


def test_it_takes_a_key_and_several_brokers(agent, tmp_path):
    keys = ClusterKeys(tmp_path / "keys")
    with Processes(tmp_path) as fleet:
        fleet.serve("--workers", 1, *keys.serve_flags)
        assert NO_KEY in agent(*ONE, "--broker", fleet.endpoint, private=True, status=1).err
        brokers = ("--broker", free_endpoint(), "--broker", fleet.endpoint)
        played = agent(*ONE, *brokers, "--key", keys.agent, "--json", private=True)
    assert played.report["results"][0]["episodes"] == 1
    agent(*ONE, "--key", keys.agent, private=True, status=2)
