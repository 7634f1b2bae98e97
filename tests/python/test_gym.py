import copy
import functools
import io
import pickle
import sys
from contextlib import closing

import gymnasium
import layoutenv
import numpy as np
import pytest
from extremes import padded_png
from faulty_relay import refusal
from fleet import kill
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from layoutenv.gym import ELEMENT_COLUMNS, METRIC_COLUMNS, LayoutGymEnv, LayoutVectorEnv
from PIL import Image

NAME = "layoutenv:LayoutEnv-v2"
# Gymnasium warns of every version but an environment's latest.
IS_OLDER = pytest.mark.filterwarnings("ignore:.*LayoutEnv-v1 is out of date")


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), f"{ours}\n!=\n{theirs}"


@IS_OLDER
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("version", ["v1", "v2"])
@pytest.mark.parametrize("place", ["process", "private fleet"])
def test_check_env_passes(version, place, monkeypatch):
    if place == "private fleet":
        monkeypatch.setitem(sys.modules, "layoutenv_engine._core", None)
    with gymnasium.make(f"layoutenv:LayoutEnv-{version}", render_mode="rgb_array") as env:
        check_env(env.unwrapped)
    env.close()


@IS_OLDER
@pytest.mark.parametrize("version", ["v1", "v2"])
def test_arrays_hold_the_ordinary_observation(env, version):
    name = f"layoutenv:LayoutEnv-{version}"
    arguments = {"endpoint": env.endpoint, "task": "medium", "max_elements": 8, "scaled": False}
    with gymnasium.make(name, **arguments) as padded:
        padded.reset(seed=11)
        env.reset(task="medium", seed=11, rules=f"standard-{version}")
        arrays, reward, _, _, info = padded.step(35)
        masks = padded.unwrapped.action_masks()
        assert padded.unwrapped.grade().steps == 1
    result = env.step(35)
    seen = result.observation
    count = len(seen.elements)
    rows = [[e[name] for name in ELEMENT_COLUMNS[:5]] + e["start"] for e in seen.elements]
    status = [seen.quality_score, seen.initial_quality_score, 1, 100, 0.1, seen.aspect]
    assert_same(arrays["elements"], np.float32(rows + [[0] * 9] * (8 - count)))
    assert_same(arrays["metrics"], np.float32([seen.metrics[name] for name in METRIC_COLUMNS]))
    assert_same(arrays["status"], np.float32(status))
    assert arrays["mask"].tolist() == [1] * count + [0] * (8 - count)
    assert masks.tolist() == [True] * len(env.lookahead()) + [False] * 31 * (8 - count)
    assert reward == np.float32(result.reward)
    assert info["q_delta"] == pytest.approx(env.grade().q_delta, abs=1e-5)


@pytest.mark.filterwarnings("error")
def test_copies_share_a_fleet_but_no_episode():
    with layoutenv.Fleet() as fleet, gymnasium.make(NAME, endpoint=fleet, task="hard") as env:
        envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env.unwrapped))]
        envs.append(gymnasium.make(env.spec))
        for seed, each in enumerate(envs):
            each.reset(seed=seed)
        grades = [each.unwrapped.grade() for each in envs]
        assert [(grade.task, grade.seed) for grade in grades] == [("hard", s) for s in range(4)]


def test_padding_fits_the_task_or_the_sample(endpoint, sample):
    for options, elements in [
        ({}, 30),
        ({"rules": "standard-v1"}, 10),
        ({"task": "easy"}, 4),
        ({"task": "repair"}, 20),
        ({"task": "compose"}, 30),
        ({"sample": sample}, 2),
    ]:
        with LayoutGymEnv(endpoint, **options) as env:
            assert env.action_space.n == 1 + 31 * elements
            assert env.reset()[0] in env.observation_space


@IS_OLDER
def test_v1_keeps_its_spaces(endpoint):
    with closing(gymnasium.make_vec("layoutenv:LayoutEnv-v1", 2, endpoint=endpoint)) as envs:
        shapes = {name: rows.shape[1:] for name, rows in envs.reset(seed=0)[0].items()}
        assert shapes == {name: s.shape for name, s in envs.single_observation_space.items()}
        assert {grade.rules for grade in envs.grades()} == {"standard-v1"}
    expected = {"elements": (10, 9), "types": (10,), "mask": (10,), "metrics": (6,), "status": (6,)}
    assert (shapes, envs.single_action_space.n) == (expected, 311)


def test_the_classes_follow_the_server_and_the_names_do_not():
    with layoutenv.Fleet(rules="standard-v1") as fleet:
        with LayoutGymEnv(fleet) as env:
            assert ("defects" in env.reset()[0], env.action_space.n) == (False, 311)
        with gymnasium.make(NAME, endpoint=fleet) as env:
            assert env.reset()[0]["defects"].shape == (30, 7, 4)


def test_defects_say_how_far_each_element_must_go(endpoint, sample):
    sample["brief"] = [{"kind": "margin", "elements": [0], "anchor": "LEFT", "min": 0.15}]
    with LayoutGymEnv(endpoint, sample=sample, max_elements=3) as env:
        before = env.reset()[0]["defects"]
        after = env.step(layoutenv.LayoutAction(0, "MOVE", "RIGHT", "SMALL").to_index())[0]
        hidden = env.reset(options={"show": ["boxes"]})[0]
    rightward = (0, METRIC_COLUMNS.index("boundary"), 0)
    assert [before[rightward], after["defects"][rightward]] == pytest.approx([0.05, 0.04])
    assert not before[2].any()
    assert not hidden["defects"].any()


@pytest.mark.parametrize("bonus", [True, False])
def test_the_step_limit_truncates_only_without_the_bonus(endpoint, bonus):
    with LayoutGymEnv(endpoint, max_steps=1, terminal_bonus=not bonus) as env:
        env.reset(options={"terminal_bonus": bonus})
        assert env.step(1)[2:4] == (bonus, not bonus)
        env.reset()
        assert env.step(1)[2:4] == (not bonus, bonus)
        env.reset()
        assert env.step(0)[2:4] == (True, False)


def test_unseeded_resets_differ_and_follow_from_the_last_seed(endpoint):
    def seeds(env, first):
        return [(env.reset(seed=seed), env.grade().seed)[1] for seed in (first, None, None)]

    with LayoutGymEnv(endpoint) as env, LayoutGymEnv(endpoint) as other:
        assert len({*seeds(env, None), *seeds(other, None)}) == 6
        assert seeds(env, 7) == seeds(other, 7)
        assert len({*seeds(env, 7), *seeds(env, 8)}) == 6
        assert seeds(env, 2**64 + 7)[0] == 7


@pytest.mark.parametrize("limit", [{}, *({"max_episode_steps": n} for n in (3, 4, -1))], ids=str)
@pytest.mark.parametrize("bonus", [True, False])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_env_equals_sync_vector_env(endpoint, mode, bonus, limit):
    options = {"endpoint": endpoint, "task": "easy", "max_steps": 4, "terminal_bonus": bonus}
    options |= limit
    native = gymnasium.make_vec(NAME, 5, autoreset_mode=mode, messages=2, **options)
    make = functools.partial(gymnasium.make, NAME, **options)
    reference = SyncVectorEnv([make] * 5, autoreset_mode=mode)
    assert isinstance(native, LayoutVectorEnv)
    assert native.metadata["autoreset_mode"] is mode
    assert native.observation_space == reference.observation_space
    assert native.action_space == reference.action_space

    draw = np.random.default_rng(0)
    endings = 0
    with closing(native), closing(reference):
        for seed in (3, None, [9, None, 9, 2, None]):
            assert_same(native.reset(seed=seed), reference.reset(seed=seed))
            for _ in range(12):
                actions = draw.integers(native.single_action_space.n, size=5) * (
                    draw.random(5) > 0.2
                )
                result = native.step(actions)
                assert_same(result, reference.step(actions))
                assert_same(native.action_masks(), np.stack(reference.call("action_masks")))
                assert result[0] in native.observation_space
                ended = result[2] | result[3]
                endings += ended.sum()
                if mode is AutoresetMode.DISABLED and ended.any():
                    result[0]["elements"][:] = 0  # The arrays are the caller's.
                    ours = native.reset(options={"reset_mask": ended})
                    assert_same(ours, reference.reset(options={"reset_mask": ended}))
    assert endings > 30


@pytest.mark.parametrize("scaled", [False, True])
def test_changing_any_array_of_a_step_changes_nothing_later(endpoint, scaled):
    with (
        closing(LayoutVectorEnv(3, endpoint, scaled=scaled)) as changed,
        closing(LayoutVectorEnv(3, endpoint, scaled=scaled, messages=3)) as untouched,
    ):
        changed.reset(seed=1)
        untouched.reset(seed=1)
        for actions in ([1, 2, 3], [4, 0, 5], [6, 7, 8], [9, 10, 11]):
            observation, *outcome, info = step = changed.step(actions)
            assert data_equivalence(step, untouched.step(actions), exact=True)
            for array in (*observation.values(), *outcome, *info.values()):
                array.fill(1)
            assert np.array_equal(changed.action_masks(), untouched.action_masks())


def test_max_episode_steps_truncates(endpoint):
    with closing(gymnasium.make_vec(NAME, 2, endpoint=endpoint, max_episode_steps=5)) as envs:
        envs.reset(seed=0)
        _, _, terminated, truncated, _ = zip(*(envs.step([1, 2]) for _ in range(12)), strict=True)
    assert not np.any(terminated)
    assert np.flatnonzero(np.all(truncated, axis=1)).tolist() == [4, 10]
    with pytest.raises(ValueError, match="max_episode_steps must be at least 1"):
        LayoutVectorEnv(2, endpoint, max_episode_steps=0)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_async_vector_env_works_with_private_fleets(endpoint, monkeypatch):
    monkeypatch.setitem(sys.modules, "layoutenv_engine._core", None)
    with closing(gymnasium.make_vec(NAME, 2, "async")) as envs:
        assert isinstance(envs, AsyncVectorEnv)
        with closing(LayoutVectorEnv(2, endpoint, scaled=True)) as native:
            assert_same(envs.reset(seed=1), native.reset(seed=1))


def test_more_episodes_than_a_message_holds(endpoint):
    with closing(LayoutVectorEnv(4100, endpoint, messages=1)) as envs:
        observation, _ = envs.reset(seed=0)
    with LayoutGymEnv(endpoint) as env:
        assert_same(observation["elements"][-1], env.reset(seed=4099)[0]["elements"])


def test_frames_and_grades_are_each_episodes_own(endpoint):
    options = {"render_mode": "rgb_array", "render_options": {"size": 64}}
    with closing(LayoutVectorEnv(3, endpoint, **options)) as envs:
        envs.reset(seed=20)
        envs.step([1, 0, 2])
        frames, grades = envs.render(), envs.grades()
        assert [grade.episode_id for grade in grades] == envs.episode_ids
    assert [(grade.seed, grade.done) for grade in grades] == [(20, False), (21, True), (22, False)]
    with LayoutGymEnv(endpoint, **options) as env:
        env.reset(seed=21)
        assert_same(env.render(), frames[1])
    assert frames[1].std() > 0


@pytest.mark.parametrize(("options", "size"), [(None, 512), ({"size": 65, "style": "poster"}, 65)])
def test_frames_have_one_shape_whatever_the_canvas(env, sample, options, size):
    arguments = {"endpoint": env.endpoint, "render_mode": "rgb_array", "render_options": options}
    with closing(gymnasium.make_vec(NAME, 12, **arguments)) as envs:
        width_shares = envs.reset(seed=0)[0]["progress"][:, 3]
        assert min(width_shares) < 0.5 < max(width_shares)
        assert {frame.shape for frame in envs.render()} == {(size, size, 3)}

    sample["canvas_size"] = [300, 600]
    with gymnasium.make(NAME, sample=sample, **arguments) as single:
        single.reset()
        frame = single.render()
        env.resume(single.unwrapped.episode_id)
    picture = np.array(Image.open(io.BytesIO(env.render(**options or {}))).convert("RGB"))
    left = round((size - picture.shape[1]) / 2)
    margins = (left, size - picture.shape[1] - left)
    assert_same(frame, np.pad(picture, ((0, 0), margins, (0, 0))))


def test_misuse_is_named(endpoint):
    with closing(LayoutVectorEnv(2, endpoint, autoreset_mode="Disabled", task="easy")) as envs:
        with pytest.raises(ResetNeeded):
            envs.step([1, 1])
        with pytest.raises(layoutenv.BadRequestError, match="max_elements: 4 is too few"):
            envs.reset(options={"task": "hard"})
        with pytest.raises(layoutenv.BadRequestError, match="tsak"):
            envs.reset(options={"tsak": "hard"})
        with pytest.raises(ValueError, match="negative"):
            envs.reset(seed=[1, -1])
        envs.reset()
        for actions in ([1], [1.5, 1], [[1, 1]]):
            with pytest.raises(ValueError, match="integers of shape"):
                envs.step(actions)
        assert envs.step([2**32, -(2**32)])[1].tolist() == [np.float32(-0.55)] * 2
        envs.step([0, 1])
        with pytest.raises(ResetNeeded):
            envs.step([1, 1])
    with pytest.raises(ValueError, match="num_envs"):
        LayoutVectorEnv(0, endpoint)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_step_that_failed_can_be_repeated(endpoint, relay, mode):
    def fail_resets(request):
        if "reset" in request:
            reply = refusal(request, "internal")
            reply["error"]["retryable"] = False
            return reply

    shaken = LayoutVectorEnv(2, relay.endpoint, autoreset_mode=mode)
    calm = LayoutVectorEnv(2, endpoint, autoreset_mode=mode)
    failures = 0
    with closing(shaken), closing(calm):
        assert_same(shaken.reset(seed=1), calm.reset(seed=1))
        for actions in ([1, 0], [2, 3], [4, 5]):
            relay.answer = fail_resets
            try:
                result = shaken.step(actions)
            except layoutenv.InternalError:
                failures += 1
                relay.answer = lambda request: None
                result = shaken.step(actions)
            assert_same(result, calm.step(actions))
    assert failures == 1


def test_a_retryable_row_is_sent_again(endpoint, relay):
    def spoil_the_first(reply):
        relay.deliver = lambda reply: [reply]
        error = refusal(reply, "unavailable")["error"]
        return [reply | {"rewards": bytes(8), "errors": [{"index": 1, "error": error}]}]

    with closing(LayoutVectorEnv(2, relay.endpoint)) as shaken:
        shaken.reset(seed=1)
        relay.deliver = spoil_the_first
        result = shaken.step([2, 3])
    with closing(LayoutVectorEnv(2, endpoint)) as calm:
        calm.reset(seed=1)
        assert_same(result, calm.step([2, 3]))


def test_training_goes_on_after_the_fleet_is_killed(endpoint, parts):
    server = parts.serve()
    shaken, calm = (LayoutVectorEnv(8, at, max_steps=2) for at in (parts.endpoint, endpoint))
    with closing(shaken), closing(calm):
        assert_same(shaken.reset(seed=1), calm.reset(seed=1))
        for step in range(6):
            if step == 2:
                kill(server)
                parts.serve()
            assert_same(shaken.step(np.arange(8) + step), calm.step(np.arange(8) + step))


@pytest.mark.parametrize("scaled", [False, True])
def test_wide_padding_is_split_to_fit_the_servers_limit(endpoint, env, scaled):
    rows = env.info().limits["packed_cells"] // 256 + 1
    arguments = {"max_elements": 256, "messages": 1, "scaled": scaled}
    with closing(LayoutVectorEnv(rows, endpoint, **arguments)) as envs:
        assert envs.reset(seed=0)[0]["mask"][:, 0].all()


def test_many_rows_begin_on_a_large_background(env):
    background = padded_png(env.info().limits["packed_reset_bytes"] // 60)
    options = {"endpoint": env.endpoint, "messages": 1}
    with (
        closing(LayoutVectorEnv(64, background=background, **options)) as large,
        closing(LayoutVectorEnv(64, background=padded_png(200), **options)) as small,
    ):
        assert_same(large.reset(seed=1)[0], small.reset(seed=1)[0])
        assert_same(large.step(np.arange(64))[:4], small.step(np.arange(64))[:4])
