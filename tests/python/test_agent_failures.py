"""`layoutenv-agent` when its endpoint or its fleet fails, or it is interrupted and resumed."""

import contextlib
import fcntl
import json
import os
import pty
import re
import signal
import struct
import subprocess
import sys
import termios
import threading

import pytest
from agent_command import ONE, varied
from fleet import PATIENCE, ROOT, wait_until
from layoutenv import LayoutAction, LayoutEnv, UnavailableError, data
from mock_model import NUDGE, STOP, Response, completion, refusal


@pytest.fixture
def spawn(model, endpoint):
    with contextlib.ExitStack() as stack:

        def start(*arguments, stderr=subprocess.PIPE):
            process = subprocess.Popen(
                [sys.executable, "-m", "layoutenv.agent", "--broker", endpoint]
                + [str(argument) for argument in arguments],
                env={**os.environ, "PYTHONPATH": str(ROOT / "clients/python")},
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def test_transient_failures_are_retried_and_play_nothing(agent, model, stored):
    failures = [
        refusal(429, retry_after="soon"),
        refusal(500),
        Response(502, "<html>Bad gateway</html>"),
        Response(None),
        Response(200, "<html>Sign in</html>"),
        Response(200, {"error": {"message": "upstream"}}),
        Response(200, {"choices": []}),
        completion(NUDGE, "error"),
    ]
    model.script(*failures)
    assert agent(*ONE, "--json").report["usage"]["retries"] == len(failures)
    ((step,),) = stored()
    assert (step.action, step.note["attempts"]) == (LayoutAction(), len(failures) + 1)


def test_the_pauses_double_and_obey_retry_after(agent, model):
    model.script(refusal(503), refusal(503), refusal(503), refusal(429, retry_after="0.4"))
    agent(*ONE, "--backoff", 0.02)
    times = [request.time for request in model.requests]
    for index, least in enumerate([0.01, 0.02, 0.04, 0.4]):
        assert times[index + 1] - times[index] >= least


def test_a_rate_limit_holds_back_the_other_episodes(agent, model):
    model.script(refusal(429, retry_after_ms="300"))
    agent("--task", "easy", "--episodes", 2, "--concurrency", 1, "--retries", 0, status=1)
    assert model.requests[1].time - model.requests[0].time >= 0.3


def test_one_refusal_of_every_request_is_not_left_to_a_repeat(agent, model):
    model.answer = lambda request: refusal(400, "this model takes no pictures")
    err = agent("--task", "easy", "--episodes", 2, status=1).err
    assert "Mend this, and repeat the command: HTTP 400: this model takes no" in err


def test_a_silent_endpoint_times_out(agent, model):
    release = threading.Event()
    model.answer = lambda request: release.wait(PATIENCE) and STOP
    err = agent(*ONE, "--timeout", 0.05, "--retries", 1, status=1).err
    release.set()
    assert "did not answer within --timeout (asked 2 times)" in err


@pytest.mark.parametrize(("failure", "asked"), [(refusal(500), 3), (refusal(400), 1)])
def test_an_api_failure_is_a_failure_and_resumes(agent, model, stored, failure, asked):
    flags = ("--task", "easy", "--episodes", 2, "--concurrency", 1, "--retries", 2, "--json")
    model.script(NUDGE, *[failure] * asked)
    report = agent(*flags, status=1).report
    (failed,) = report["failures"]
    assert (failed["seed"], failed["steps"]) == (0, 1)
    assert failed["error"].startswith(f"HTTP {failure.status}: no")
    assert report["results"][0]["unfinished"] == 1
    assert [[step.done for step in steps] for steps in stored()] == [[False], [True]]

    unanswered = model.requests[1].body
    model.requests.clear()
    assert agent(*flags).report["usage"]["resumed"] == 2
    assert [request.body for request in model.requests] == [unanswered]


@pytest.mark.parametrize(
    ("failure", "asked", "advice"),
    [
        (refusal(401, "hf_test_token is wrong\x1b[2J"), 1, "the key is from LAYOUTENV_API_KEY"),
        (refusal(403, "not in your region"), 3, "the key is from LAYOUTENV_API_KEY"),
        (refusal(400, "this model takes no pictures"), 20, "takes no pictures"),
        (refusal(404), 1, "check --model"),
        (refusal(400, code="unsupported_value", param="temperature"), 1, "out --temperature"),
        (refusal(400, param="response_format"), 1, "leave out --structured"),
        (refusal(400, code="unknown_parameter", param="top_k"), 1, "does not take this option"),
        (refusal(429, code="insufficient_quota"), 1, "add credit"),
        (refusal(429, retry_after="Fri, 01 Jan 2100 00:00:00 GMT"), 1, "try again in"),
        (Response(None), 6, "is it running?"),
    ],
)
def test_a_hopeless_run_stops(agent, model, stored, failure, asked, advice):
    model.answer = lambda request: failure
    done = agent("--concurrency", 1, "--retries", 1, status=1)
    assert len(model.requests) == asked
    assert not any(stored())
    assert advice in done.err.splitlines()[-1]
    assert done.out == ""
    assert "1000 of 1000 episodes have not ended" in done.err
    assert not re.search("hf_test_token|\x1b|suite-v", done.out + done.err)


FLAGGED = {"code": 403, "message": "no", "metadata": {"reasons": ["x"], "flagged_input": "Step"}}


@pytest.mark.parametrize(
    ("failure", "count"),
    [
        (Response(403, {"error": FLAGGED}), 4),
        (Response(200, {"error": FLAGGED}), 4),
        (Response(200, {"choices": [{"error": FLAGGED, "finish_reason": "error"}]}), 4),
        (refusal(403, "Request blocked: prompt injection patterns detected"), 4),
        (refusal(400, code="content_filter", param="prompt"), 4),
        (refusal(500, "The prompt has sensitive words"), 4),
        (Response(403, "<html>Blocked</html>"), 2),
    ],
)
def test_a_moderated_prompt_costs_only_its_own_episode(agent, model, failure, count):
    model.script(*[failure] * count, STOP, failure)
    flags = ("--task", "easy", "--episodes", 8, "--concurrency", 1, "--json")
    report = agent(*flags, status=1).report
    assert [failed["seed"] for failed in report["failures"]] == [*range(count), count + 1]
    assert (len(model.requests), report["unfinished"]) == (8, count + 1)


def test_an_unfinished_episode_is_a_failure_without_gain(agent, model, env):
    """Two episodes are left open: one where it would be a success, and one at a loss."""
    replies, q_deltas = [], []
    for seed, choose in enumerate([max, min]):
        env.reset(task="easy", seed=seed, split="test", rules="standard-v1")
        for _ in range(8):
            quality = env.lookahead()[1:]
            action = LayoutAction.from_index(1 + quality.index(choose(quality)))
            env.step(action)
            replies.append(json.dumps(action.to_wire()))
        replies.append(refusal(400))
        q_deltas.append(env.grade().q_delta)
    assert q_deltas[0] > 0.05 > 0 > q_deltas[1]

    model.script(*replies)
    flags = ("--task", "easy", "--episodes", 2, "--concurrency", 1, "--run", "r", "--json")
    flags += ("--rules", "standard-v1")
    (row,) = agent(*flags, status=1, private=True).report["results"]
    assert (row["episodes"], row["unfinished"]) == (2, 2)
    assert (row["success_rate"]["mean"], row["score"]["mean"]) == (0, 0.05)
    assert row["q_delta"]["mean"] == pytest.approx(q_deltas[1])

    # Resuming continues both episodes, and begins no others.
    (row,) = agent(*flags, private=True).report["results"]
    assert row["q_delta"]["mean"] == pytest.approx(sum(q_deltas) / 2)
    assert len(data.episodes("layoutenv-store")) == 2


def test_open_episodes_raise_no_figure_and_narrow_no_interval(agent, model):
    def row_of(episodes, status):
        flags = ("--task", "easy", "--episodes", episodes, "--json")
        return agent(*flags, status=status).report["results"][0]

    model.answer = lambda request: STOP if request.step > 3 else "MOVE 0 LEFT LARGE"
    ended = row_of(4, status=0)
    model.answer = lambda request: refusal(400)
    empty = row_of(8, status=1)
    model.answer = lambda request: NUDGE if request.step == 1 else refusal(400)
    abandoned = row_of(8, status=1)
    for name in ("success_rate", "q_delta", "score"):
        assert empty[name] == ended[name]
        assert abandoned[name]["mean"] <= ended[name]["mean"]
        assert abandoned[name]["low"] <= ended[name]["low"]
        assert abandoned[name]["high"] == ended[name]["high"]
    assert abandoned["gain_recovered"] < ended["gain_recovered"]


def test_episodes_that_the_fleet_cannot_grade_leave_no_table_of_the_rest(agent, model, monkeypatch):
    step = LayoutEnv.step

    async def failing_step(env, action, **options):
        if len(model.requests) > 1:
            raise UnavailableError("the fleet is gone")
        return await step(env, action, **options)

    monkeypatch.setattr(LayoutEnv, "step", failing_step)
    report = agent("--task=easy", "--episodes=2", "--concurrency=1", "--json", status=1).report
    assert (report["results"], report["unfinished"]) == ([], 1)


def test_a_refused_setting_can_be_mended_within_its_run(agent, model):
    model.script(refusal(400, code="unsupported_value", param="temperature"))
    agent(*ONE, "--run", "r", "--temperature", 0, status=1)
    (row,) = agent(*ONE, "--run", "r", "--json").report["results"]
    assert (row["episodes"], row["unfinished"]) == (1, 0)


def test_a_run_grows_but_never_mixes_settings(agent, model):
    agent(*ONE, "--run", "r")
    agent("--task", "easy", "--episodes", 3, "--run", "r")
    assert len(model.requests) == 3
    assert "other prompts or settings" in agent(*ONE, "--run", "r", "--history", 1, status=1).err
    assert len(model.requests) == 3
    assert agent(*ONE, "--json").report["run"] != agent(*ONE, "--json", "--history=1").report["run"]


@pytest.mark.parametrize(("number", "repeated"), [(signal.SIGINT, 0), (signal.SIGKILL, 4)])
def test_an_interrupted_run_resumes(agent, spawn, model, number, repeated):
    flags = ("--task", "easy", "--episodes", 6, "--concurrency", 4, "--json")
    model.answer = varied
    whole = agent(*flags, "--run", "whole").report
    prompts = sorted(request.prompt for request in model.requests)
    model.requests.clear()

    release = threading.Event()
    model.answer = lambda request: (request.step < 2 or release.wait(PATIENCE)) and varied(request)
    process = spawn(*flags)
    wait_until(lambda: len(model.requests) == 8)
    process.send_signal(number)
    process.terminate()  # This imitates a wrapper that passes the signal on.
    if number == signal.SIGINT:
        assert "Storing the replies" in process.stderr.readline()
    else:
        process.wait(PATIENCE)
    release.set()
    assert process.wait(PATIENCE) != 0
    assert len(model.requests) == 8

    assert agent(*flags).report["results"] == whole["results"]
    assert len(model.requests) == len(prompts) + repeated
    assert sorted({request.prompt for request in model.requests}) == prompts


def test_a_terminal_has_a_bar_and_a_second_interrupt_abandons(spawn, model):
    release = threading.Event()
    model.answer = lambda request: release.wait(PATIENCE) and STOP
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    process = spawn(*ONE, stderr=terminal)
    os.close(terminal)
    wait_until(lambda: model.requests)
    process.terminate()
    shown = b""
    while b"Interrupt again" not in shown:
        shown += os.read(screen, 4096)
    # A signal that follows too soon counts as a copy of the first, so it may take another.
    while process.poll() is None:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(2)
    assert process.returncode in (1, -signal.SIGTERM)
    while b"Stopped." not in shown:
        shown += os.read(screen, 4096)  # It raises once the terminal has nothing more.
    release.set()
    os.close(screen)
    assert re.search(rb"Playing: +0%.*0/1", shown)
