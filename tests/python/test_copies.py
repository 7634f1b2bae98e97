"""No copy of an environment, however it was made, moves or collides with the original."""

import asyncio
import copy
import multiprocessing
import pickle
from contextlib import closing

import numpy as np
import pytest
from fleet import ANY_PORT, PATIENCE, Processes
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from layoutenv import ForbiddenError, LayoutEnv, SyncLayoutEnv
from layoutenv.gym import LayoutGymEnv, LayoutVectorEnv

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def in_forked_process(env, work):
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def report():
        try:
            theirs.send(work(env))
        except Exception as error:
            theirs.send(error)

    process = context.Process(target=report, daemon=True)
    process.start()
    assert ours.poll(PATIENCE)
    if isinstance(result := ours.recv(), Exception):
        raise result
    process.join()
    return result


WAYS = {
    "copy": lambda env, work: work(copy.copy(env)),
    "deepcopy": lambda env, work: work(copy.deepcopy(env)),
    "pickle": lambda env, work: work(pickle.loads(pickle.dumps(env))),
    "fork": in_forked_process,
}


@pytest.fixture(params=WAYS)
def on_copy(request):
    """Calls a function with a new copy of an environment."""
    return WAYS[request.param]


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("strict")) as processes:
        processes.serve("--no-oracles", http=ANY_PORT)
        yield processes


def done(result):
    return asyncio.run(result) if asyncio.iscoroutine(result) else result


@pytest.mark.parametrize("kind", [SyncLayoutEnv, LayoutEnv])
def test_a_copy_goes_on_in_a_fork(endpoint, on_copy, kind):
    def go_on(twin):
        assert twin.episode_id is None
        return done(twin.step(5)), done(twin.grade())

    env = kind(endpoint)
    done(env.reset(seed=1))
    done(env.step(2))
    (result, first), (_, second) = on_copy(env, go_on), on_copy(env, go_on)
    assert len({env.episode_id, first.episode_id, second.episode_id}) == 3
    assert (first.parent, first.steps) == (env.episode_id, 2)
    assert done(env.grade()).steps == 1
    assert done(env.step(5)) == result


@pytest.mark.parametrize("kind", [SyncLayoutEnv, LayoutEnv])
def test_copies_that_reset_alike_get_episodes_of_their_own(endpoint, on_copy, kind):
    def begin(each):
        return done(each.reset(seed=1)).episode_id

    env = kind(endpoint)
    assert len({on_copy(env, begin), on_copy(env, begin), begin(env), on_copy(env, begin)}) == 4


def test_a_copy_stays_at_the_step_where_it_was_made(env):
    start = env.reset(seed=1).observation
    twin = copy.deepcopy(env)
    env.step(2)
    assert twin.state().observation == start
    assert twin.step(3).observation.step == 1


@pytest.mark.parametrize(
    ("way", "error", "words"),
    [("url", RuntimeError, r"is a copy.*resume\("), ("endpoint", ForbiddenError, "no-oracles")],
)
def test_without_forks_a_copy_must_reset_or_resume(strict, on_copy, way, error, words):
    def take_over(twin):
        with pytest.raises(error, match=words):
            twin.step(5)
        assert twin.resume(episode_id).step_count == 0
        return twin.reset(seed=1).episode_id

    with SyncLayoutEnv(getattr(strict, way)) as env:
        episode_id = env.reset(seed=1).episode_id
        ids = {on_copy(env, take_over), on_copy(env, take_over), env.reset(seed=1).episode_id}
    assert len(ids) == 3


def test_a_copy_keeps_its_gateway_options_to_itself(strict):
    with SyncLayoutEnv(strict.url) as env, copy.copy(env) as twin:
        twin.reset(text_feedback=False)
        assert env.reset().observation.text_feedback is not None


def test_closing_a_copy_spares_the_private_fleet(on_copy, tmp_path):
    def play_and_close(twin):
        twin.reset(seed=1)
        twin.close()

    with SyncLayoutEnv.local(workers=1) as env:
        on_copy(env, play_and_close)
        assert env.reset(seed=2).seed == 2
    with closing(LayoutVectorEnv(2, store=tmp_path / "store")) as envs:
        on_copy(envs, play_and_close)
        envs.reset(seed=2)
        assert [grade.seed for grade in envs.grades()] == [2, 3]


def test_a_vector_copy_goes_on_in_forks(endpoint, on_copy):
    def go_on(each):
        return [
            each.step(actions) for actions in ([4, 5, 6], [0, 7, 8], [9, 9, 9])
        ], each.episode_ids

    with closing(LayoutVectorEnv(3, endpoint, messages=2)) as envs:
        envs.reset(seed=1)
        envs.step([1, 0, 2])
        (results, first), (_, second) = on_copy(envs, go_on), on_copy(envs, go_on)
        assert [grade.steps for grade in envs.grades()] == [1, 1, 1]
        expected, ids = go_on(envs)
    assert data_equivalence(results, expected, exact=True)
    assert len({*first, *second, *ids}) == 9


def test_a_vector_copy_that_resets_some_rows_forks_the_others(endpoint, on_copy):
    def go_on(twin):
        twin.reset(options={"reset_mask": np.array([True, False])})
        twin.step([3, 4])
        return [(grade.parent, grade.steps) for grade in twin.grades()]

    with closing(LayoutVectorEnv(2, endpoint)) as envs:
        envs.reset(seed=1)
        envs.step([1, 2])
        assert on_copy(envs, go_on) == [(None, 1), (envs.episode_ids[1], 2)]
        assert [grade.steps for grade in envs.grades()] == [1, 1]


@pytest.mark.parametrize("has_begun", [False, True])
def test_gymnasium_copies_reset_by_themselves(endpoint, on_copy, has_begun):
    def begin(seed):
        def work(each):
            each.reset(seed=seed)
            return each.episode_id if isinstance(each, LayoutGymEnv) else each.episode_ids[0]

        return work

    for env in (LayoutGymEnv(endpoint), LayoutVectorEnv(2, endpoint)):
        with closing(env):
            if has_begun:
                env.reset(seed=0)
            ids = [on_copy(env, begin(seed)) for seed in (1, 1, 2)]
            assert len({*ids, begin(1)(env)}) == 4


def test_a_single_gymnasium_copy_leaves_the_episode_alone(endpoint):
    with LayoutGymEnv(endpoint) as env:
        env.reset(seed=1)
        for way in ("copy", "deepcopy", "pickle"):
            with pytest.raises(ResetNeeded):
                WAYS[way](env, lambda twin: twin.step(5))
        result = in_forked_process(env, lambda twin: twin.step(5))
        assert env.grade().steps == 0
        assert data_equivalence(env.step(5), result, exact=True)
