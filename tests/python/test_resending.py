import asyncio
import time
from contextlib import closing

import layoutenv
import pytest
from faulty_relay import refusal
from fleet import free_endpoint, kill, wait_until
from layoutenv import LayoutEnv, SyncLayoutEnv
from layoutenv.gym import LayoutVectorEnv

ACTIONS = [2, 40, 26, 70, 0]


def rewards_of(env, seed=9, **options):
    env.reset(seed=seed, **options)
    return [env.step(action).reward for action in ACTIONS]


def test_late_replies_neither_repeat_a_request_nor_shift_the_later_ones(env, relay):
    held = {}

    def first_reply_comes_after_the_next_request(reply):
        if reply["id"] not in held:
            held[reply["id"]] = reply
            return []
        return [old for old in held.values() if old["id"] < reply["id"]] + [reply]

    relay.deliver = first_reply_comes_after_the_next_request
    with SyncLayoutEnv(relay.endpoint, resend_after=0.02) as impatient:
        assert rewards_of(impatient, run="late") == rewards_of(env)
        impatient.fork(1)
        impatient.request("batch", requests=[{"op": "reset", "run": "late"}])
    assert len(relay.requests) >= 2 * len(held)
    assert [episode.steps for episode in env.episodes(run="late").episodes] == [5, 1, 0]


@pytest.mark.parametrize("code", ["overloaded", "unavailable", "out_of_order"])
def test_retryable_errors_are_waited_out(env, relay, code):
    relay.answer = lambda request: refusal(request, code) if len(relay.requests) % 3 else None
    with SyncLayoutEnv(relay.endpoint) as refused:
        assert rewards_of(refused) == rewards_of(env)


@pytest.mark.parametrize("field_order", [list, reversed])
def test_concurrent_steps_get_their_own_replies_among_refusals_and_repeats(env, relay, field_order):
    async def episode(seed):
        async with LayoutEnv(relay.endpoint) as player:
            await player.reset(seed=seed)
            return [await player.step(action) for action in ACTIONS]

    async def main():
        return await asyncio.gather(*map(episode, range(40)))

    relay.answer = lambda request: (
        None if len(relay.requests) % 5 else refusal(request, "overloaded")
    )
    relay.deliver = lambda reply: [dict(field_order(reply.items()))] * 2
    for seed, results in enumerate(asyncio.run(main())):
        env.reset(seed=seed)
        assert results == [env.step(action) for action in ACTIONS]


def test_a_refused_part_of_a_batch_is_resent_while_other_requests_wait(relay):
    refused = set()

    def refuse_the_part_once(request):
        if request["id"] in refused:
            return None
        refused.add(request["id"])
        return {"id": request["id"], "ok": True, "replies": [refusal(request, "overloaded")]}

    async def main():
        player = LayoutEnv(relay.endpoint)
        batches = [player.request("batch", requests=[{"op": "reset"}]) for _ in range(3)]
        return await asyncio.gather(*batches)

    relay.answer = refuse_the_part_once
    assert [batch["replies"][0]["ok"] for batch in asyncio.run(main())] == [True] * 3


def test_requests_leave_before_a_long_turn_of_the_loop_ends(relay):
    async def block_the_loop():
        wait_until(lambda: len(relay.requests) > 1)

    async def main():
        player = await LayoutEnv(relay.endpoint).connect()
        await asyncio.gather(*(player.info() for _ in range(100)), block_the_loop())

    asyncio.run(main())
    assert len(relay.requests) == 101


def test_the_deadline_raises_the_last_refusal_after_growing_pauses(relay):
    relay.answer = lambda request: refusal(request, "overloaded")
    with pytest.raises(layoutenv.OverloadedError, match="the relay says") as raised:
        SyncLayoutEnv(relay.endpoint, timeout=1).info()
    assert raised.value.retryable
    assert 2 <= len(relay.requests) <= 9


def test_silence_after_a_refusal_does_not_hide_it(relay):
    def refuse_a_row_once(reply):
        if "rewards" not in reply:
            return [reply]
        relay.deliver = lambda reply: []
        return [reply | {"errors": [{"index": 1, "error": refusal(reply, "unavailable")["error"]}]}]

    relay.deliver = refuse_a_row_once
    with (
        closing(LayoutVectorEnv(2, relay.endpoint, timeout=1)) as envs,
        pytest.raises(layoutenv.UnavailableError, match="the relay says"),
    ):
        envs.reset()


def test_silence_names_the_endpoint():
    nowhere = free_endpoint()
    with pytest.raises(layoutenv.UnavailableError, match=nowhere):
        SyncLayoutEnv(nowhere, timeout=0.05).reset()
    with pytest.raises(layoutenv.UnavailableError, match=nowhere):
        asyncio.run(LayoutEnv(nowhere, timeout=0.05).reset())
    with pytest.raises(ValueError, match="timeout"):
        LayoutEnv(nowhere, timeout=0)


def test_a_cancelled_step_is_played_once_when_it_is_repeated(env, relay):
    async def main():
        async with LayoutEnv(relay.endpoint) as cancelled:
            await cancelled.reset(seed=9)
            lost = []
            relay.deliver = lambda reply: lost.append(reply) or []
            step = asyncio.create_task(cancelled.step(ACTIONS[0]))
            await asyncio.to_thread(wait_until, lambda: lost)
            step.cancel()
            relay.deliver = lambda reply: [*lost, reply]
            with pytest.raises(layoutenv.ConflictError):
                await cancelled.step(1)
            return [(await cancelled.step(action)).reward for action in ACTIONS]

    assert asyncio.run(main()) == rewards_of(env)


def test_a_blocked_loop_does_not_use_up_the_deadline(relay, monkeypatch):
    async def main():
        relay.answer = lambda request: refusal(request, "unavailable")
        reset = asyncio.create_task(LayoutEnv(relay.endpoint, timeout=30).reset(seed=2))
        await asyncio.to_thread(wait_until, lambda: relay.requests)
        now = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: now() + 600)  # A long call to a model.
        relay.answer = lambda request: None
        return await reset

    assert asyncio.run(main()).seed == 2


def test_a_restart_is_noticed_without_waiting_for_silence(env, parts):
    """Requests die with the first broker, which has no worker, and only the disconnection tells."""
    broker = parts.broker()

    async def episode(seed):
        async with LayoutEnv(parts.endpoint, resend_after=3600) as player:
            await player.reset(seed=seed)
            return [(await player.step(action)).reward for action in ACTIONS]

    async def main():
        episodes = asyncio.gather(*map(episode, range(20)))
        await asyncio.sleep(0)
        async with LayoutEnv(parts.endpoint) as watcher:
            assert not (await watcher.info()).ready  # It follows the resets on the same socket.
        kill(broker)
        parts.serve()
        return await episodes

    assert asyncio.run(main()) == [rewards_of(env, seed) for seed in range(20)]


def test_an_episode_goes_on_after_the_fleet_is_killed(env, parts):
    server = parts.serve()
    with SyncLayoutEnv(parts.endpoint) as survivor:
        survivor.reset(seed=9)
        rewards = [survivor.step(action).reward for action in ACTIONS[:2]]
        kill(server)
        parts.serve()
        rewards += [survivor.step(action).reward for action in ACTIONS[2:]]
    assert rewards == rewards_of(env)
