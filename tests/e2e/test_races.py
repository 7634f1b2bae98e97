"""Several brokers on one PostgreSQL store."""

import json
import random
import struct
import subprocess

import pytest
from cluster_keys import KEYLESS_BROKER, NOT_ALLOWED
from fleet import Processes, kill, wait_until
from layoutenv import SyncLayoutEnv


@pytest.fixture(scope="module")
def fleets(postgres, tmp_path_factory):
    """Two fleets that share nothing but their database."""
    folder, store = tmp_path_factory.mktemp("races"), postgres.create()
    with Processes(folder, store) as one, Processes(folder, store) as other:
        for fleet in (one, other):
            fleet.serve("--workers", 1, "--shards", 2)
        yield one, other


@pytest.fixture
def wires(fleets, layoutenv):
    yield [fleet.wire() for fleet in fleets]
    layoutenv("verify", "--store", fleets[0].store)


def race(wires, batches):
    """Each wire's replies to its batch, all in flight at once."""
    for wire, requests in zip(wires, batches, strict=True):
        wire.send("batch", requests=requests)
    return [wire.receive()["replies"] for wire in wires]


def winner(replies):
    assert sorted(r["ok"] for r in replies) == [False, True], replies
    assert [r["error"]["code"] for r in replies if not r["ok"]] == ["conflict"]
    return next(side for side, reply in enumerate(replies) if reply["ok"])


def test_one_action_wins_each_step_and_both_brokers_then_show_it(wires):
    ids = [f"step{n}" for n in range(24)]
    for n, episode in enumerate(ids):
        wires[n % 2].ok("reset", episode_id=episode, max_steps=100, text_feedback=False)
    shuffle = random.Random(1).sample
    for step in range(25):
        # The orders differ, which would deadlock inserts that were not sorted.
        orders = [shuffle(ids, len(ids)) for _ in wires]
        batches = [
            [{"op": "step", "episode_id": e, "step": step, "action": 1 + side} for e in order]
            for side, order in enumerate(orders)
        ]
        sides = [dict(zip(*p, strict=True)) for p in zip(orders, race(wires, batches), strict=True)]
        states = race(wires, [[{"op": "state", "episode_id": e} for e in ids]] * 2)
        for episode, *shown in zip(ids, *states, strict=True):
            won = sides[winner([side[episode] for side in sides])][episode]
            assert [state["observation"] for state in shown] == [won["observation"]] * 2


def test_the_same_requests_through_both_brokers_get_the_same_replies(wires):
    for n in range(20):
        episode = {"episode_id": f"same{n}"}
        requests = [{"op": "reset", **episode}]
        requests += [{"op": "step", **episode, "step": s, "action": 1 + s} for s in range(8)]
        one, other = race(wires, [requests] * 2)
        assert one == other
        assert all(reply["ok"] for reply in one)


def test_one_reset_or_fork_wins_an_id_and_the_rest_of_its_group_goes_through(wires):
    wires[0].ok("reset", episode_id="k:parent")
    wires[0].ok("step", episode_id="k:parent", step=0, action=1)
    for n in range(30):
        episode = f"{'km'[n % 2]}:{n}"
        resets = [{"op": "reset", "episode_id": episode, "seed": side} for side in (0, 1)]
        fork = {"op": "fork", "episode_id": "k:parent", "new_episode_id": episode}
        forks = [{**fork, "step": side} for side in (0, 1)]
        rivals = [resets, forks, [resets[0], forks[1]]][n % 3]
        bystanders = [{"op": "reset", "episode_id": f"{episode}:{side}"} for side in (0, 1)]
        replies = race(wires, [list(pair) for pair in zip(rivals, bystanders, strict=True)])
        assert all(bystander["ok"] for _, bystander in replies)
        won = replies[winner([rival for rival, _ in replies])][0]["observation"]
        for wire in wires:
            shown = wire.ok("state", episode_id=episode)["observation"]
            assert (shown["elements"], shown["step"]) == (won["elements"], won["step"])


@pytest.mark.parametrize("op", ["state", "lookahead", "snapshot", "grade", "trajectory", "fork"])
def test_a_cache_that_is_behind_is_never_served(wires, op):
    behind, ahead = wires
    episode = {"episode_id": f"behind {op}"}
    behind.ok("reset", **episode)
    for step in range(2):
        ahead.ok("step", **episode, step=step, action=3)
        replies = [wire.ok(op, **episode) for wire in wires]
        for reply in replies:
            reply.pop("episode_id", None)
        assert replies[0] == replies[1]


def test_steps_on_a_cache_that_is_behind(wires):
    behind, ahead = wires

    def ask(name, played, **request):
        behind.ok("reset", episode_id=name)
        behind.ok("step", episode_id=name, step=0, action=1)
        for step, action in enumerate(played, 1):
            ahead.ok("step", episode_id=name, step=step, action=action)
        reply = behind.ask("step", episode_id=name, **request)
        if reply["ok"]:
            return reply["observation"]["step"]
        return reply["error"]["code"], reply["error"]["step"]

    assert ask("next", [2, 3], step=3, action=4) == 4
    assert ask("repeat", [2, 3], step=1, action=2) == 2
    assert ask("rival", [2, 3], step=1, action=5) == ("conflict", 3)
    assert ask("old rival", [2, 3], step=0, action=5) == ("conflict", 3)
    assert ask("early", [2, 3], step=5, action=4) == ("out_of_order", 3)
    assert ask("late", [2, 0], step=3, action=4) == ("episode_done", 3)


def test_packed_steps_may_alternate_between_brokers(wires):
    ids = [f"packed:{n}" for n in range(40)]
    for step in range(-1, 6):
        steps, actions = (struct.pack("<40i", *[n] * 40) for n in (step, 2))
        request = {"episode_ids": ids, "steps": steps, "actions": actions}
        first = wires[step % 2].ok("packed", **request)
        assert not first.get("errors")
        if step % 3 == 0:
            assert wires[1 - step % 2].ok("packed", **request) == first


def test_a_worker_serves_all_of_its_brokers_at_once(postgres, tmp_path, layoutenv):
    store = postgres.create()
    with Processes(tmp_path, store) as one, Processes(tmp_path, store) as other:
        broker = one.broker()
        one.worker("--connect", other.worker_endpoint, stderr=subprocess.DEVNULL)
        wires = [one.wire(), other.wire()]
        wires[0].await_workers(1)
        wires[0].ok("reset", episode_id="a")
        other.broker()
        wires[1].await_workers(1)
        for step in range(4):
            wires[step % 2].ok("step", episode_id="a", step=step, action=1)
        kill(broker)
        wires[1].ok("step", episode_id="a", step=4, action=1)
        one.broker()
        wire = one.wire()
        assert wait_until(lambda: wire.ask("state", episode_id="a").get("observation"))["step"] == 5
    assert json.loads(layoutenv("verify", "--json", "--store", store).stdout)["steps"] == 5


def test_a_worker_ends_only_when_all_of_its_brokers_refuse_it(postgres, tmp_path, keys, layoutenv):
    store = postgres.create()
    with Processes(tmp_path, store) as one, Processes(tmp_path, store) as other:
        one.broker(*keys.broker_flags)
        keyless = other.broker()
        both = ("--connect", f"{one.worker_endpoint},{other.worker_endpoint}", "--store", store)
        said = layoutenv("worker", *both, "--key", keys.agent, status=1).stderr
        assert NOT_ALLOWED in said
        assert KEYLESS_BROKER in said

        worker = one.start("worker", *both, "--key", keys.worker, stderr=subprocess.PIPE)
        assert f"{other.worker_endpoint} {KEYLESS_BROKER}" in worker.stderr.readline().decode()
        with SyncLayoutEnv(one.endpoint, key=keys.agent) as env:
            env.reset(episode_id="a")
        kill(keyless)
        other.broker(*keys.broker_flags)
        with SyncLayoutEnv(other.endpoint, key=keys.agent) as env:
            assert env.resume("a").step_count == 0


def test_a_broker_of_another_store_does_not_end_the_worker(postgres, tmp_path):
    with Processes(tmp_path, postgres.create()) as one, Processes(tmp_path) as other:
        one.broker()
        other.broker()
        stranger = other.worker()
        other.wire().await_workers(1)
        worker = one.worker("--connect", other.worker_endpoint, stderr=subprocess.PIPE)
        assert b"use another store" in worker.stderr.readline()
        wires = [one.wire(), other.wire()]
        wires[0].await_workers(1)
        wires[0].ok("reset", episode_id="a")
        kill(stranger)
        wait_until(lambda: wires[1].ask("state", episode_id="a")["ok"])


def test_a_folder_takes_only_one_broker(processes, layoutenv):
    endpoints = f"{processes.worker_endpoint},{processes.worker_endpoint}-2"
    done = layoutenv("worker", "--connect", endpoints, "--store", processes.store, status=1)
    assert "postgresql://" in done.stderr
    assert not processes.store.exists()
