"""A call that is repeated after Ctrl-C or a time-out happens once, and leaves no other episode."""

import asyncio
import collections
import os
import sys
from contextlib import closing
from pathlib import Path

import layoutenv
import numpy as np
import pytest
from faulty_relay import refusal
from fleet import ANY_PORT
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from layoutenv import LayoutEnv, SyncLayoutEnv, UnavailableError
from layoutenv.gym import LayoutGymEnv, LayoutVectorEnv

PACKAGE = str(Path(layoutenv.__file__).parent)
FINALIZERS = ("_close", "_hang_up")  # Python swallows what these raise.


@pytest.fixture
def run():
    return os.urandom(8).hex()


def stored_steps(env, run):
    return sorted(episode.steps for episode in env.episodes(run=run).episodes)


def despite_ctrl_c(call):
    """Repeats the call until it returns, interrupting the first two passes of each of our lines."""
    interrupted = set()

    def trace(frame, event, _):
        code = frame.f_code
        if not code.co_filename.startswith(PACKAGE) or code.co_name in FINALIZERS:
            return None
        if event == "line":
            line = (code.co_filename, frame.f_lineno)
            passes[line] += 1
            if passes[line] <= 2 and (line, passes[line]) not in interrupted:
                interrupted.add((line, passes[line]))
                raise KeyboardInterrupt
        return trace

    async def keep(coroutine):
        # The loop still runs our timers after this, and an interruption there repeats nothing.
        results.append(await coroutine)

    results = []
    while not results:
        passes = collections.Counter()
        sys.settrace(trace)
        try:
            result = call()
            if asyncio.iscoroutine(result):
                asyncio.run(keep(result))
            else:
                results.append(result)
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(None)
    assert len(interrupted) > 20
    return results[0]


def time_out(relay, call):
    """The fleet runs the call's resets or fork, and the caller gets what a time-out raises."""

    def lose_beginnings(reply):
        steps = np.frombuffer(reply.get("status", b""), "<f4")[2::6]
        if "parent" in reply or 0 in steps:
            reply = refusal(reply, "unavailable")
            reply["error"]["retryable"] = False
        return [reply]

    relay.deliver = lose_beginnings
    with pytest.raises(UnavailableError):
        call()
    relay.deliver = lambda reply: [reply]


def despite_a_time_out(relay, call):
    time_out(relay, call)
    return call()


@pytest.mark.parametrize("kind", [SyncLayoutEnv, LayoutEnv])
def test_ctrl_c_at_any_line_of_the_client(env, run, kind):
    shaken = kind(env.endpoint)
    start = despite_ctrl_c(lambda: shaken.reset(run=run))
    env.reset(seed=start.seed)
    assert despite_ctrl_c(lambda: shaken.step(2)) == env.step(2)
    despite_ctrl_c(shaken.fork)
    assert despite_ctrl_c(lambda: shaken.step(2)) == env.step(2)
    assert stored_steps(env, run) == [1, 2]


@pytest.mark.parametrize("label", [None, "mine"])
def test_ctrl_c_at_any_line_through_the_gateway(parts, run, label):
    parts.serve(http=ANY_PORT)
    with SyncLayoutEnv(parts.url) as env, SyncLayoutEnv(parts.endpoint) as direct:
        despite_ctrl_c(lambda: env.reset(run=run, episode_id=label))
        assert despite_ctrl_c(lambda: env.step(2)).observation.step == 1
        assert env.state().episode_id == (label or env.episode_id)
        env.reset(run=run, episode_id=label)
        assert stored_steps(direct, run) == [0, 1]


def test_ctrl_c_at_any_line_of_the_single_environment(env, run):
    with LayoutGymEnv(env.endpoint, run=run) as shaken, LayoutGymEnv(env.endpoint) as calm:
        start = despite_ctrl_c(shaken.reset)
        assert data_equivalence(start, calm.reset(seed=shaken.grade().seed), exact=True)
        assert data_equivalence(despite_ctrl_c(lambda: shaken.step(2)), calm.step(2), exact=True)
        assert data_equivalence(despite_ctrl_c(shaken.reset), calm.reset(), exact=True)
    assert stored_steps(env, run) == [0, 1]


@pytest.mark.parametrize("mode", AutoresetMode)
def test_ctrl_c_at_any_line_of_the_vector_environment(env, run, mode):
    def play(envs, attempt):
        results = [attempt(lambda: envs.reset(seed=1)), attempt(lambda: envs.step([1, 0, 2]))]
        if mode is AutoresetMode.DISABLED:
            mask = np.array([False, True, False])
            results.append(attempt(lambda: envs.reset(options={"reset_mask": mask})))
        return [*results, attempt(lambda: envs.step([3, 4, 5]))]

    options = {"autoreset_mode": mode, "messages": 2}
    with (
        closing(LayoutVectorEnv(3, env.endpoint, run=run, **options)) as shaken,
        closing(LayoutVectorEnv(3, env.endpoint, run=f"calm-{run}", **options)) as calm,
    ):
        ours, expected = play(shaken, despite_ctrl_c), play(calm, lambda call: call())
    assert data_equivalence(ours, expected, exact=True)
    assert stored_steps(env, run) == stored_steps(env, f"calm-{run}")


def test_a_reset_or_fork_that_timed_out_is_taken_up(env, relay, run):
    with SyncLayoutEnv(relay.endpoint) as impatient:
        despite_a_time_out(relay, lambda: impatient.reset(run=run))
        impatient.step(1)
        despite_a_time_out(relay, impatient.fork).step(2)
        impatient.fork()
    assert stored_steps(env, run) == [1, 1, 2]


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vector_call_that_timed_out_leaves_no_empty_episode(env, relay, run, mode):
    options = {"autoreset_mode": mode, "run": run}
    with closing(LayoutVectorEnv(4, relay.endpoint, **options)) as envs:
        despite_a_time_out(relay, envs.reset)
        if mode is AutoresetMode.NEXT_STEP:
            envs.step([0] * 4)
        despite_a_time_out(relay, lambda: envs.step([0] * 4))
        envs.step([0 if mode is AutoresetMode.NEXT_STEP else 1] * 4)
    assert stored_steps(env, run) == [1] * 8


def test_another_reset_may_follow_one_that_timed_out(relay):
    with SyncLayoutEnv(relay.endpoint) as impatient:
        time_out(relay, lambda: impatient.reset(seed=1))
        assert impatient.reset(seed=2).seed == 2
    with closing(LayoutVectorEnv(2, relay.endpoint)) as envs:
        time_out(relay, lambda: envs.reset(seed=1))
        time_out(relay, lambda: envs.reset(seed=2))
        envs.reset(seed=2, options={"task": "hard"})
        assert [(grade.task, grade.seed) for grade in envs.grades()] == [("hard", 2), ("hard", 3)]


def test_a_reset_takes_up_the_episodes_that_a_failed_step_began(env, relay, run):
    with closing(LayoutVectorEnv(2, relay.endpoint, run=run)) as envs:
        envs.reset()
        envs.step([0, 0])
        time_out(relay, lambda: envs.step([1, 1]))
        envs.reset()
        envs.step([1, 1])
    assert stored_steps(env, run) == [1] * 4
