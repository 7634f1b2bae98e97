"""Gymnasium without a server, and the engine's functions."""

import copy
import dataclasses
import functools
import io
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import gymnasium
import layoutenv
import numpy as np
import pytest
from fleet import PROGRAM
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from layoutenv import LayoutAction
from layoutenv.gym import BRIEF_COLUMNS, METRIC_COLUMNS, LayoutGymEnv, LayoutVectorEnv
from PIL import Image

NAME = "layoutenv:LayoutEnv-v2"


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), f"{ours}\n!=\n{theirs}"


def unnamed(grades):
    return [dataclasses.replace(grade, episode_id="", created_at=0) for grade in grades]


def png(width, height):
    """A picture with a bright subject in its upper left."""
    picture = Image.new("RGB", (width, height), "navy")
    picture.paste("yellow", (width // 8, height // 10, width // 2, height // 3))
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def play_both(endpoint, steps, **arguments):
    """Plays the same actions in this process and on the fleet, which must agree in every bit."""
    local = LayoutVectorEnv(6, threads=3, **arguments)
    draw = np.random.default_rng(0)
    with closing(LayoutVectorEnv(6, endpoint, messages=2, **arguments)) as served:
        assert (local.endpoint, served.endpoint) == (None, endpoint)
        assert local.observation_space == served.observation_space
        assert_same(local.reset(seed=7), served.reset(seed=7))
        for _ in range(steps):
            actions = draw.integers(-2, local.single_action_space.n + 2, 6) * (draw.random(6) > 0.1)
            result = local.step(actions)
            assert_same(result, served.step(actions))
            assert result[0] in local.observation_space
            assert_same(local.action_masks(), served.action_masks())
        assert unnamed(local.grades()) == unnamed(served.grades())
        assert_same(local.render(), served.render())


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("mode", ["llm", "vlm"])
def test_trajectories_are_the_fleets_under_every_ruleset(env, mode, scaled):
    rulesets = env.request("info")["rulesets"]
    assert len(rulesets) >= 3
    for rules in rulesets:
        options = {"rules": rules, "mode": mode, "task": "medium", "max_steps": 12, "image": False}
        play_both(env.endpoint, 40, scaled=scaled, **options)


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"task": "repair"},
        {"task": "compose", "autoreset_mode": AutoresetMode.SAME_STEP},
        {"task": "hard", "split": "val", "terminal_bonus": False, "weights": {"spacing": 0}},
        {"task": "easy", "track": "discrete", "max_episode_steps": 3},
        {"task": "easy", "noise": 0.001, "noise_kind": "gaussian"},
        {"task": "easy", "show": ["defects", "score"], "autoreset_mode": AutoresetMode.SAME_STEP},
        {"task": "easy", "track": "picture", "image": {"size": 64}},
    ],
    ids=str,
)
def test_trajectories_are_the_fleets_under_other_conditions(endpoint, options, scaled):
    play_both(endpoint, 12, scaled=scaled, max_steps=5, **options)


@pytest.mark.parametrize("style", ["boxes", "marked"])
@pytest.mark.parametrize("mode", ["llm", "vlm", "own"])
def test_pictures_are_the_fleets(endpoint, sample, mode, style):
    own = {"sample": sample, "mode": "vlm", "background": png(200, 300), "noise": 0.05}
    options = own if mode == "own" else {"task": "easy", "mode": mode}
    frames = {"render_mode": "rgb_array", "render_options": {"size": 64, "style": style}}
    play_both(endpoint, 2, scaled=True, **options, **frames)


def test_pictures_of_a_dark_background_can_be_read(env, sample):
    # Their first bytes recur in every row, which tempts the compressor to look back too far.
    for seed in range(20):
        env.reset(seed=seed, sample=sample, mode="vlm", background=png(200, 300), noise=0.05)
        assert Image.open(io.BytesIO(env.render(size=128))).getpixel((0, 127)) == (0, 0, 128)


def test_datasets_are_played_with_their_media_and_a_store_keeps_episodes(tmp_path, sample):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/back.png").write_bytes(png(80, 120))
    sample["image_path"] = sample["elements"][0]["layer_image_path"] = "back.png"
    (tmp_path / "data/own.json").write_text(json.dumps([sample]))
    options = {"datasets": [tmp_path / "data/own.json"], "dataset": "own.json", "record_index": 0}
    options |= {"mode": "vlm", "noise": 0.1, "image": {"size": 64, "style": "poster"}}
    with gymnasium.make(NAME, store=tmp_path / "store", **options) as kept:
        local = gymnasium.make(NAME, **options)
        assert_same(local.reset(seed=1), kept.reset(seed=1))
        assert_same(local.step(5), kept.step(5))
        assert copy.deepcopy(kept.unwrapped).endpoint == kept.unwrapped.endpoint
        episode_id = kept.unwrapped.episode_id
    assert local.unwrapped.episode_id is None
    with layoutenv.SyncLayoutEnv.local(store=tmp_path / "store") as server:
        assert server.resume(episode_id).observation.step == 1


def test_without_the_engine_a_private_fleet_plays(monkeypatch, sample):
    expected = gymnasium.make(NAME).reset(seed=3)
    monkeypatch.setitem(sys.modules, "layoutenv_engine._core", None)
    with gymnasium.make(NAME) as env:
        assert env.unwrapped.endpoint.startswith("tcp://127.0.0.1:")
        assert_same(env.reset(seed=3), expected)
    with pytest.raises(ModuleNotFoundError, match="needs the package layoutenv-engine"):
        layoutenv.check(sample)


def test_an_engine_of_another_release_is_refused(monkeypatch):
    monkeypatch.setattr(layoutenv, "__version__", "0.1")
    with pytest.raises(ImportError, match="the same version of both"):
        LayoutGymEnv()


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_threads_and_vectors_change_no_number(mode):
    options = {"task": "easy", "max_steps": 5}
    make = functools.partial(gymnasium.make, NAME, **options)
    singly = gymnasium.vector.SyncVectorEnv([make] * 70, autoreset_mode=mode)
    together = gymnasium.make_vec(NAME, 70, threads=4, copy=False, autoreset_mode=mode, **options)
    assert_same(together.reset(seed=1), singly.reset(seed=1))
    for actions in np.random.default_rng(0).integers(125, size=(20, 70)):
        assert_same(together.step(actions), singly.step(actions))


def test_arrays_are_the_callers_unless_copy_is_off():
    for copies in (True, False):
        envs = gymnasium.make_vec(NAME, 2, copy=copies)
        before, after = envs.reset(seed=0)[0], envs.step([3, 3])[0]
        assert np.shares_memory(before["elements"], after["elements"]) != copies


@pytest.mark.parametrize("way", [copy.copy, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_copy_goes_on_alike_and_alone(way):
    env = LayoutGymEnv(scaled=True, task="easy")
    with pytest.raises(ResetNeeded):
        way(env).step(1)
    env.reset(seed=1, options={"noise": 0.2})
    env.step(3)
    twin = way(env)
    results = [twin.step(40), twin.step(0), twin.reset()]
    assert env.grade().steps == 1
    assert_same([env.step(40), env.step(0), env.reset()], results)

    envs = LayoutVectorEnv(3, threads=2, task="easy")
    envs.reset(seed=1)
    envs.step([1, 0, 2])
    twins = way(envs)
    assert_same([twins.step([4, 5, 6]) for _ in "ab"], [envs.step([4, 5, 6]) for _ in "ab"])


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_plays_on_without_the_threads():
    envs = LayoutVectorEnv(8, threads=4)
    envs.reset(seed=0)
    expected = copy.copy(envs).step([7] * 8)
    if (child := os.fork()) == 0:
        status = 1
        try:
            status = int(not data_equivalence(envs.step([7] * 8), expected, exact=True))
            del envs
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


def test_python_threads_play_environments_of_their_own():
    def play(_):
        envs = gymnasium.make_vec(NAME, 16, task="easy", threads=2)
        envs.reset(seed=0)
        return [envs.step(np.arange(16) + step) for step in range(30)]

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(play, range(3))
    assert_same(others, [first, first])


def test_python_exits_cleanly_while_a_daemon_thread_plays():
    program = f"""
import gymnasium, threading
envs = gymnasium.make_vec({NAME!r}, 64, task="easy", threads=2)
envs.reset(seed=0)
playing = threading.Event()
def play():
    while True:
        envs.step([1] * 64)
        playing.set()
threading.Thread(target=play, daemon=True).start()
playing.wait()
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_misuse_is_named_and_changes_nothing(endpoint):
    with pytest.raises(layoutenv.BadRequestError, match="tsak"):
        LayoutGymEnv(tsak="hard")
    with pytest.raises(layoutenv.BadRequestError, match="max_elements: 300"):
        LayoutGymEnv(max_elements=300)
    with pytest.raises(layoutenv.LayoutEnvError, match=r"absent\.json"):
        LayoutGymEnv(datasets=["absent.json"])
    with pytest.raises(ValueError, match="are the server's"):
        LayoutGymEnv(endpoint, store="kept")
    env = LayoutGymEnv(task="easy")
    with pytest.raises(ResetNeeded):
        env.grade()
    env.reset(seed=1)
    with pytest.raises(layoutenv.BadRequestError, match="max_elements: 4 is too few"):
        env.reset(options={"task": "hard"})
    with pytest.raises(ValueError, match="integers of shape"):
        env.step(1.5)
    assert env.step(2**40)[1] == np.float32(-0.55)
    assert env.step(np.array([0]))[2]
    with pytest.raises(ResetNeeded):
        env.step(1)
    assert (env.grade().seed, env.grade().steps) == (1, 2)


def test_a_step_whose_autoreset_fails_moves_no_row():
    envs = LayoutVectorEnv(2, task="hard", max_elements=4)
    envs.reset(seed=0, options={"task": "easy"})
    envs.step([0, 1])
    with pytest.raises(layoutenv.BadRequestError, match="too few"):
        envs.step([1, 1])
    assert [grade.steps for grade in envs.grades()] == [1, 1]


def test_the_arrays_and_the_mask_follow_the_brief(sample):
    sample["brief"] = [
        {"kind": "margin", "elements": [0], "anchor": "LEFT", "min": 0.13, "max": 0.135},
        {"kind": "line", "elements": [0, 1], "anchor": "LEFT"},
        {"kind": "stack", "elements": [0, 1], "min": 0.095, "max": 0.2},
    ]
    env = gymnasium.make(NAME, sample=sample).unwrapped
    seen, info = env.reset()
    left, top = (dict(zip(BRIEF_COLUMNS, seen["brief"][i], strict=True)) for i in [(0, 0), (1, 3)])
    assert list(left.values()) == pytest.approx([1, 0.5, 1, 0, 0.13, 0.135])
    assert (top["other"], top["min"], top["max"]) == pytest.approx((0.5, 0.095, 0.2))
    assert seen["defects"][0, METRIC_COLUMNS.index("boundary")] == pytest.approx([1.6, 0, 0, 0])
    assert seen["room"][0, 2] == pytest.approx(0.25)

    def allowed(*action):
        return env.action_masks()[LayoutAction(*action).to_index()]

    assert not info["is_success"]
    assert not allowed(0, "NO_OP")
    assert not allowed(0, "RESIZE", "WIDER", "SMALL")
    assert allowed(0, "ALIGN", "LEFT")
    assert not allowed(0, "SNAP", "GRID")  # It is on the grid.
    seen, _, _, _, info = env.step(LayoutAction(0, "ALIGN", "LEFT").to_index())
    assert np.flatnonzero(env.action_masks()).tolist() == [0]
    assert (info["is_success"], seen["progress"][0], seen["defects"].any()) == (True, 1, False)
    assert env.step(0)[4]["is_success"] is env.grade().success is True


def test_what_is_hidden_shows_neither_in_the_arrays_nor_in_the_mask():
    envs = gymnasium.make_vec(NAME, 20, task="easy", show=[], noise=0.001)
    seen, info = envs.reset(seed=0)
    assert not any(seen[name].any() for name in ("brief", "defects", "room", "metrics"))
    assert not seen["elements"][..., :4].any()
    assert not seen["progress"][:, 0].any()
    assert envs.action_masks().sum(1).tolist() == (1 + 31 * seen["mask"].sum(1)).tolist()
    assert not info["is_success"].any()
    assert envs.step([0] * 20)[4]["is_success"].any()


def test_vlm_mode_has_a_picture():
    env = gymnasium.make(NAME, task="easy", mode="vlm")
    before, after = env.reset(seed=1)[0]["image"], env.step(3)[0]["image"]
    assert before.shape == (128, 128, 3)
    assert (before != after).any()


@pytest.mark.parametrize("noise", [0, 0.01])
def test_check_and_refine_agree_with_the_command(tmp_path, noise):
    boxes = [[0.1, 0.1 + i / 7, 0.7, 0.2 + i / 7] for i in range(5)]
    boxes[2] = [0.112, boxes[2][1], 0.712, boxes[2][3]]
    boxes = (boxes + np.random.default_rng(0).normal(0, noise, (5, 4))).tolist()
    elements = [{"type": "Text", "bbox": box, "mine": i} for i, box in enumerate(boxes)]
    sample = {"canvas_size": [400, 600], "elements": elements}
    (tmp_path / "back.png").write_bytes(png(200, 300))
    (tmp_path / "in.json").write_text(json.dumps([sample | {"image_path": "back.png"}]))
    command = [PROGRAM, "refine", "in.json", "--json", "--no-pictures", f"--noise={noise}"]
    (report,) = json.loads(subprocess.check_output(command, cwd=tmp_path))["layouts"]
    written = json.loads((tmp_path / "in-refined/layouts.jsonl").read_text())

    original = copy.deepcopy(sample)
    refined = layoutenv.refine(sample, noise=noise, background=tmp_path / "back.png")
    assert 2 in refined.changed
    assert refined.changed == [edit["element_id"] for edit in report["edits"]]
    assert refined.before.defects == report["initial_defects"]
    assert refined.after.quality_score == report["final_quality"]
    for ours, theirs in zip(refined.sample["elements"], written["elements"], strict=True):
        assert (ours["mine"], ours["bbox"]) == (theirs["mine"], pytest.approx(theirs["bbox"]))
    assert sample == original
    if not noise:
        assert layoutenv.check(sample, background=tmp_path / "back.png") == refined.before


def test_measure_agrees_with_the_fleet(env, sample):
    for conditions in [{}, {"rules": "classic"}, {"mode": "vlm", "background": png(200, 300)}]:
        assert layoutenv.measure(sample, **conditions) == env.measure(sample, **conditions)
    with pytest.raises(layoutenv.BadRequestError, match="rulez"):
        layoutenv.measure(sample, rulez="classic")
    with pytest.raises(layoutenv.BadRequestError, match=r"sample\.elements"):
        layoutenv.check({"canvas_size": [1, 1]})
