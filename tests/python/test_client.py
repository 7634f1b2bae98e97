import asyncio
import dataclasses
import inspect
import io
import json
import multiprocessing
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import layoutenv
import numpy as np
import pytest
from fleet import ROOT
from layoutenv import LayoutAction, LayoutEnv, SyncLayoutEnv, action_count
from PIL import Image

ALIGN = LayoutAction(element_id=0, action="ALIGN", param="CENTER_X", magnitude="MEDIUM")


def play(endpoint, seed):
    with SyncLayoutEnv(endpoint) as env:
        env.reset(seed=seed)
        return [env.step(action).reward for action in (2, 40, 0)]


def test_the_async_and_the_blocking_environment_agree(env, sample):
    calls = [
        ("reset", (), {"seed": 3, "episode_id": "twins", "mode": "llm"}),
        ("step", (ALIGN,), {"note": {"why": "centre"}}),
        ("lookahead", (), {}),
        ("state", (0,), {}),
        ("render", (), {"size": 64}),
        ("step", (0,), {}),
        ("grade", (), {}),
        ("trajectory", (), {"after": 1}),
        ("resume", ("twins",), {}),
        ("measure", (sample,), {"rules": "classic"}),
        ("episodes", (), {"agent": "nobody"}),
        ("info", (), {}),
    ]

    async def main():
        async with LayoutEnv(env.endpoint) as twin:
            return [await getattr(twin, name)(*args, **options) for name, args, options in calls]

    first = asyncio.run(main())
    calls[0][2]["episode_id"] = "twins-2"
    calls[8] = ("resume", ("twins-2",), {})
    second = [getattr(env, name)(*args, **options) for name, args, options in calls]
    for ours, theirs in zip(first, second, strict=True):
        for name in {"episode_id", "created_at"} & set(dir(ours)):
            setattr(ours, name, getattr(theirs, name))
        assert ours == theirs


def test_the_twins_have_the_same_methods():
    def methods(kind):
        public = [name for name in vars(kind) if not name.startswith("_") and name != "sync"]
        return {name: inspect.signature(getattr(kind, name)) for name in public}

    assert methods(LayoutEnv) == methods(SyncLayoutEnv)


def test_results_have_every_field_of_the_wire(env, sample):
    def names(result):
        return {field.name for field in dataclasses.fields(result)}

    def sent(op, **fields):
        return set(env.request(op, **fields)) - {"id", "ok"}

    reset = env.reset()
    about = {"episode_id": env.episode_id}
    assert names(reset) == sent("reset")
    assert names(env.step(1)) == sent("step", step=0, action=1, **about)
    assert names(env.grade()) == sent("grade", **about)
    assert names(env.info()) == sent("info")
    assert names(env.measure(sample)) == sent("measure", sample=sample)
    trajectory = env.request("trajectory", **about)
    assert names(reset.observation) == set(trajectory["start"])
    assert names(env.trajectory().steps[0]) == set(trajectory["steps"][0])
    assert set(layoutenv.Element.__annotations__) == set(reset.observation.elements[0])
    assert names(env.episodes().episodes[0]) == set(env.request("episodes")["episodes"][0])


def test_flat_indices_are_the_servers(env, sample):
    env.reset(sample=sample)
    indices = [*range(1, action_count(2)), 0]
    for index in indices:
        env.step(np.int64(index))
    played = [step.action for step in env.trajectory().steps]
    assert played == [LayoutAction.from_index(index) for index in indices]
    assert [action.to_index() for action in played] == indices
    assert LayoutAction(1, "SNAP", "GRID", "SMALL").to_index() == 62


@pytest.mark.parametrize(
    "action",
    [
        LayoutAction(0, "MOVE", "WIDER"),
        LayoutAction(0, "ALIGN", "LEFT", "HUGE"),
        LayoutAction(-1, "SNAP", "GRID"),
        LayoutAction(param="UP"),
    ],
)
def test_an_invalid_action_costs_a_step_and_has_no_index(env, action):
    env.reset()
    result = env.step(action)
    assert result.observation.action_error
    assert (result.reward, result.observation.step) == (-0.55, 1)
    with pytest.raises(ValueError, match="invalid"):
        action.to_index()


def test_numpy_values_dicts_and_notes_are_sent(env, sample):
    sample["elements"][0]["bbox"] = np.array([0.25, 0.25, 0.75, 0.5], np.float32)
    env.reset(sample=sample, seed=np.int64(1))
    env.step(LayoutAction(np.int64(0), "MOVE", "LEFT"), note={"logits": np.arange(2)})
    result = env.step({"element_id": 0, "action": "MOVE", "param": "LEFT"})
    assert result.observation.elements[0]["cx"] == 0.4
    assert env.trajectory(limit=1).steps[0].note == {"logits": [0, 1]}


def test_lookahead_foretells_a_fork_that_outlives_its_parent(endpoint):
    with SyncLayoutEnv(endpoint) as parent:
        start = parent.reset(seed=5).observation
        foretold = parent.lookahead()
        parent.step(3)
        child, late_child = parent.fork(0), parent.fork()
    assert child.state(0).observation == start
    assert child.step(30).observation.quality_score == foretold[30]
    assert late_child.step(1).observation.step == 2
    assert child.grade().parent == parent.episode_id


def test_a_fork_has_its_parents_labels_unless_given_others(env):
    env.reset(run="trunk", agent="planter")
    grades = [env.fork(**given).grade() for given in ({}, {"run": "twigs"}, {"agent": "pruner"})]
    labels = [(grade.run, grade.agent) for grade in grades]
    assert labels == [("trunk", "planter"), ("twigs", "planter"), ("trunk", "pruner")]


def test_a_fork_of_the_longest_id(env):
    env.reset(episode_id="é" * 128)
    assert env.fork().step(1).observation.step == 1


def test_an_episode_is_resumed_where_it_stands(env):
    env.reset()
    last = env.step(ALIGN)
    with SyncLayoutEnv(env.endpoint) as other:
        assert other.resume(env.episode_id).observation == last.observation
        other.state(0)  # Looking back does not move it.
        assert other.step(5).observation.step == 2
    with pytest.raises(layoutenv.ConflictError) as raised:
        env.step(6)
    assert raised.value.step == 2
    env.state()
    assert env.step(6).observation.step == 3


def test_pictures_show_themselves_and_media_come_from_paths(env, sample, tmp_path):
    Image.new("RGB", (40, 60), (200, 0, 0)).save(tmp_path / "red.png")
    shown = env.reset(sample=sample, mode="vlm", background=tmp_path / "red.png").observation.image
    assert shown._repr_jpeg_() is None
    picture = Image.open(io.BytesIO(shown._repr_png_())).convert("RGB")
    assert picture.getpixel((picture.width // 2, picture.height - 9)) == (200, 0, 0)
    assert len(repr(shown)) < 40

    small = env.render(format="jpeg", size=96)
    assert (small._repr_png_(), small._repr_jpeg_()) == (None, small)
    small.save(tmp_path / "small.jpg")
    assert Image.open(tmp_path / "small.jpg").size == (64, 96)
    for name in ("small.PNG", "small.svg"):
        with pytest.raises(ValueError, match="is a JPEG"):
            small.save(tmp_path / name)


def test_errors_are_typed_and_carry_the_servers_words(env):
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    with pytest.raises(layoutenv.BadRequestError, match=r"task.*esay.*easy"):
        env.reset(task="esay")
    with pytest.raises(layoutenv.BadRequestError, match="sead"):
        env.reset(sead=1)
    with pytest.raises(layoutenv.BadRequestError, match="cannot be sent"):
        env.reset(seed=object())
    with pytest.raises(layoutenv.BadRequestError, match="cannot be sent"):
        env.reset(seed=1 << 64)
    with pytest.raises(layoutenv.TooLargeError, match="limit"):
        env.reset(background=bytes(32 << 20))
    with pytest.raises(layoutenv.NotFoundError, match="nobody"):
        env.resume("nobody")
    with pytest.raises(layoutenv.BadRequestError, match="tcp://"):
        SyncLayoutEnv("localhost:5555").info()

    env.reset()
    env.step(LayoutAction())
    with pytest.raises(layoutenv.EpisodeDoneError) as raised:
        env.step(1)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.code, copy.step, copy.message) == ("episode_done", 1, str(raised.value))
    env.close()
    with pytest.raises(RuntimeError, match="closed"):
        env.reset()


@pytest.mark.parametrize(
    "note", [float("nan"), "\ud800", {(1, 2): 3}, json.loads("[" * 99 + "]" * 99), [0] * 3_000_000]
)
def test_a_request_that_cannot_be_read_fails_at_once_and_plays_nothing(env, note):
    env.reset()
    with pytest.raises((layoutenv.BadRequestError, layoutenv.TooLargeError)):
        env.step(1, note=note)
    assert env.step(2).observation.step == 1


def test_episodes_are_listed_by_page(env):
    ids = {env.reset(run="paged").episode_id for _ in range(3)}
    first = env.episodes(run="paged", limit=2)
    second = env.episodes(run="paged", cursor=first.cursor)
    assert {episode.episode_id for episode in first.episodes + second.episodes} == ids
    assert second.cursor is None


def test_episodes_are_chosen_by_the_servers_filters(env):
    messages = json.loads((ROOT / "schema/messages.json").read_text())
    fields = set(messages["$defs"]["episodes_request"]["properties"]) - {"op", "id"}
    fields.remove("origins")  # It selects nothing, and adds what only the web page reads.
    assert set(layoutenv.EpisodeFilter.__annotations__) == fields
    env.reset(run="timed")
    (episode,) = env.episodes(run="timed", since=0, order="newest").episodes
    assert not env.episodes(run="timed", until=episode.created_at).episodes


def test_thousands_of_episodes_share_one_connection(relay):
    async def episode(seed):
        async with LayoutEnv(relay.endpoint) as env:
            assert (await env.reset(seed=seed)).seed == seed
            return (await env.step(2)).reward

    async def main():
        return await asyncio.gather(*map(episode, range(2000)))

    rewards = asyncio.run(main())
    assert len(relay.peers) == 1
    assert rewards[::500] == [play(relay.endpoint, seed)[0] for seed in range(0, 2000, 500)]


def test_overlapping_calls_run_in_order_in_any_loop(endpoint):
    env = LayoutEnv(endpoint)

    async def main():
        return await asyncio.gather(env.reset(seed=1), env.step(2), env.step(40), env.step(0))

    for _ in range(2):
        assert [result.reward for result in asyncio.run(main())[1:]] == play(endpoint, 1)
    assert env.sync().grade().steps == 3


def test_a_loop_that_watches_no_descriptors(endpoint):
    class Loop(asyncio.SelectorEventLoop):
        def add_reader(self, *_):
            raise NotImplementedError

        remove_reader = add_reader

    loop = Loop()
    assert loop.run_until_complete(LayoutEnv(endpoint).reset(seed=4)).seed == 4
    loop.close()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_and_forked_processes_get_their_own_replies(env):
    env.reset()
    expected = [play(env.endpoint, seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play, [env.endpoint] * 8, range(8))) == expected
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert processes.starmap(play, [(env.endpoint, seed) for seed in range(8)]) == expected
    assert pickle.loads(pickle.dumps(env)).step(1) == env.step(1)


def test_seeding_python_does_not_repeat_episode_ids(env):
    ids = set()
    for _ in range(2):
        random.seed(0)
        ids.add(env.reset().episode_id)
    assert len(ids) == 2


def test_an_endpoint_from_an_unset_variable_is_named():
    with pytest.raises(TypeError, match="the endpoint is None"):
        SyncLayoutEnv(None)
