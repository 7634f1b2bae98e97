"""The actions, options and fields of standard-v2, at a broker and through a gateway."""

import asyncio
import copy
import json
import pickle

import layoutenv
import numpy as np
import pytest
from fleet import ANY_PORT, Processes
from layoutenv import BadRequestError, ConflictError, LayoutAction, LayoutEnv, SyncLayoutEnv

PLACE = LayoutAction(1, "PLACE", cx=0.25, h=0.125)
ALIGN = LayoutAction(0, "ALIGN", "CENTER_X", target_id="canvas")
BOTH = LayoutAction(action="MOVE", param="DOWN", element_ids=[0, 1])
LIST = LayoutAction(edits=[PLACE, ALIGN, 5, BOTH])


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("designer")) as processes:
        processes.serve(http=ANY_PORT)
        yield processes


@pytest.fixture(params=["endpoint", "url"])
def player(served, request):
    with SyncLayoutEnv(getattr(served, request.param)) as env:
        yield env


def stored_steps(served, player):
    with SyncLayoutEnv(served.endpoint) as direct:
        direct.resume(player.episode_id)
        return direct.trajectory().steps


def test_actions_are_values():
    ids = [0, 1]
    action = LayoutAction(action="MOVE", param="DOWN", element_ids=ids)
    ids.pop()
    assert {action, LayoutAction(action="MOVE", param="DOWN", element_ids=np.arange(2))} == {BOTH}
    for each in (PLACE, ALIGN, BOTH, LIST):
        dumped = json.loads(json.dumps(each.model_dump()))
        twins = [copy.deepcopy(each), pickle.loads(pickle.dumps(each)), eval(repr(each))]
        assert {*twins, LayoutAction.from_wire(dumped)} == {each}
        with pytest.raises(ValueError, match="no flat index"):
            each.to_index()
    assert list(LayoutAction().to_wire()) == ["element_id", "action", "param", "magnitude"]


def test_each_action_is_played_and_stored(served, player, sample):
    player.reset(sample=sample)
    assert player.step(PLACE).observation.elements[1]["h"] == 0.125
    assert player.step(ALIGN).observation.elements[0]["cx"] == 0.5
    assert [element["cy"] for element in player.step(BOTH).observation.elements] == [0.2, 0.45]
    assert player.step(LIST).observation.action_error is None
    assert [step.action for step in stored_steps(served, player)] == [PLACE, ALIGN, BOTH, LIST]


def test_a_list_is_one_step_in_any_form(served, player, sample):
    player.reset(sample=sample)
    expected = [player.step(edit) for edit in LIST.edits][-1].observation.elements
    mixed = (PLACE.model_dump(), ALIGN, np.int64(5), BOTH.to_wire())
    for form in (LIST, list(LIST.edits), mixed, LIST.model_dump()):
        player.reset(sample=sample)
        seen = player.step(form, note="why").observation
        assert (seen.step, seen.elements) == (1, expected)
        assert [(step.action, step.note) for step in stored_steps(served, player)] == [
            (LIST, "why")
        ]
    assert player.step(np.array([1, 0])).terminated


def test_an_invalid_list_changes_nothing_and_stays_invalid_in_the_trajectory(served, player):
    start = player.reset(seed=1).observation
    for edits in ([PLACE, {"action": "PLACE", "cx": 0.5}], []):
        seen = player.step(edits).observation
        assert (seen.elements, bool(seen.action_error)) == (start.elements, True)
        again = player.step(stored_steps(served, player)[-1].action).observation
        assert again.action_error == seen.action_error


@pytest.mark.parametrize("options", [{"rules": "standard-v1"}, {"track": "discrete"}], ids=str)
def test_discrete_episodes_refuse_them_without_a_step(player, options):
    player.reset(**options)
    for action in (PLACE, ALIGN, BOTH, [1, 2]):
        with pytest.raises(BadRequestError):
            player.step(action)
    assert player.step(LayoutAction(0, "MOVE", "UP")).observation.step == 1


def test_the_brief_and_the_defects_are_shown_unless_hidden(player):
    seen = player.reset(seed=1, track="language").observation
    assert (seen.track, seen.max_steps) == ("language", 8)
    assert set(seen.defects[0]) == set(layoutenv.Defect.__annotations__)
    assert set().union(*seen.brief) <= set(layoutenv.Rule.__annotations__)
    player.step(1, note={"prompt_tokens": 7, "completion_tokens": 2})
    left = player.state().observation.defects
    grade = player.grade()
    assert (grade.track, grade.defects) == ("language", len(left))
    assert (grade.prompt_tokens, grade.completion_tokens) == (7, 2)

    seen = player.reset(seed=1, show=["brief"]).observation
    assert (seen.defects, seen.quality_score, seen.elements[0]["cx"]) == (None, None, None)
    assert seen.brief
    assert player.step(0).observation.defects


def test_a_track_overrides_the_options_that_carry_over(served):
    with SyncLayoutEnv(served.url) as env:
        env.reset(mode="llm", render_image_in_observation=False, text_feedback=False)
        seen = env.reset(track="vision").observation
        assert (bool(seen.image), seen.text_feedback) == (True, None)
        assert env.reset().observation.image is None


def test_async_copies_and_forks_play_lists(endpoint):
    async def main():
        async with LayoutEnv(endpoint) as env:
            await env.reset(seed=1)
            await env.step(LIST)
            twins = [await env.fork(), pickle.loads(pickle.dumps(env)), env]
            return [await each.step([BOTH, PLACE]) for each in twins]

    first, second, third = asyncio.run(main())
    assert first == second == third
    assert first.observation.step == 2


def test_a_list_that_is_sent_again_is_played_once(relay):
    with SyncLayoutEnv(relay.endpoint, timeout=1) as env:
        env.reset(seed=1)
        relay.deliver = lambda reply: []
        with pytest.raises(layoutenv.UnavailableError):
            env.step([PLACE, BOTH])
        relay.deliver = lambda reply: [reply]
        with pytest.raises(ConflictError):
            env.step([BOTH, PLACE])
        assert env.step([PLACE, BOTH]).observation.step == 1
