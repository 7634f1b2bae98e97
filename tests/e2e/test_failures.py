"""Processes die, freeze and run out of disk; no acknowledged step is lost, doubled or changed."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time

import msgpack
from fleet import PATIENCE, children, kill, wait_until


class Players:
    """Keeps episodes in play, one request in flight for each, and remembers every reply."""

    def __init__(self, wire, count, rng):
        self.wire, self.rng = wire, rng
        self.history = {}  # By episode: (request, reply) for the reset and each step.
        self.waiting = {}  # By request id: (request, when it was sent).
        self.steps = 0
        for _ in range(count):
            self.begin()

    def begin(self):
        episode_id = f"episode-{len(self.history)}"
        self.history[episode_id] = []
        self.send({"op": "reset", "episode_id": episode_id, "task": "medium"})

    def send(self, request):
        self.waiting[self.wire.send(**request)] = (request, time.monotonic())

    def pump(self, go_on=True):
        if self.wire.socket.poll(5):
            self.take(self.wire.receive(), go_on)
            return
        for key, (request, sent) in list(self.waiting.items()):
            if time.monotonic() - sent > 0.3:
                self.wire.send(**request, id=key)
                self.waiting[key] = (request, time.monotonic())

    def take(self, reply, go_on):
        if (waiting := self.waiting.pop(reply.pop("id"), None)) is None:
            return
        request = waiting[0]
        if not reply["ok"]:
            assert reply["error"]["code"] == "unavailable", reply
            self.send(request)
            return
        episode_id = request["episode_id"]
        self.history[episode_id].append((request, reply))
        self.steps += 1
        if go_on and reply["done"]:
            self.begin()
        elif go_on:
            step, action = reply["observation"]["step"], self.rng.randint(1, 155)
            self.send({"op": "step", "episode_id": episode_id, "step": step, "action": action})

    def play(self, steps):
        goal, deadline = self.steps + steps, time.monotonic() + PATIENCE
        while self.steps < goal:
            assert time.monotonic() < deadline, "the fleet makes no progress"
            self.pump()

    def finish(self):
        deadline = time.monotonic() + PATIENCE
        while self.waiting:
            assert time.monotonic() < deadline, "some requests are never answered"
            self.pump(go_on=False)

    def assert_all_stored(self, wire):
        for episode_id, calls in self.history.items():
            trajectory = wire.ok("trajectory", episode_id=episode_id)
            assert trajectory["start"] == calls[0][1]["observation"]
            stored = [(s["step"], s["reward"], s["metrics"]) for s in trajectory["steps"]]
            seen = [(r["observation"], r["reward"]) for _, r in calls[1:]]
            assert stored == [(o["step"], reward, o["metrics"]) for o, reward in seen]
            request, reply = self.rng.choice(calls)
            assert wire.ok(**request) == reply


def verify(layoutenv, processes):
    return json.loads(layoutenv("verify", "--store", processes.store, "--json").stdout)


def test_sigkill_of_workers_and_broker_loses_nothing(processes, layoutenv):
    rng = random.Random(7)
    broker = processes.broker()
    workers = [processes.worker() for _ in range(3)]
    players = Players(processes.wire(), 64, rng)
    for round_number in range(40):
        players.play(rng.randint(100, 500))
        if round_number % 4 == 3:
            kill(broker)
            broker = processes.broker()
        else:
            kill(workers.pop(rng.randrange(3)))
            workers.append(processes.worker())
    players.finish()

    for process in (broker, *workers):
        kill(process)
    verdict = verify(layoutenv, processes)
    assert verdict["episodes"] == len(players.history) > 64
    assert verdict["steps"] == players.steps - len(players.history)

    processes.serve("--workers", 2)
    wire = processes.wire()
    players.assert_all_stored(wire)
    half_played = [calls[-1] for calls in players.history.values() if not calls[-1][1]["done"]]
    assert half_played
    for request, reply in half_played:
        step = reply["observation"]["step"]
        last = wire.ok("step", episode_id=request["episode_id"], step=step, action=0)
        assert last["observation"]["elements"] == reply["observation"]["elements"]
        assert last["terminated"]


def test_workers_join_and_leave_without_the_client_noticing(processes):
    processes.broker()
    workers = [processes.worker()]
    wire = processes.wire()
    wire.await_workers(1)
    for n in range(16):
        wire.ok("reset", episode_id=str(n), max_steps=500)

    # Nothing is resent here, so each reply must come by itself, and each episode's in order.
    for turn in range(6):
        for step in range(50 * turn, 50 * turn + 50):
            for n in range(16):
                wire.send("step", episode_id=str(n), step=step, action=1 + step % 60)
        workers.append(processes.worker())
        if turn % 2:
            workers.pop(0).send_signal(signal.SIGTERM if turn == 3 else signal.SIGKILL)
        assert all(wire.receive()["ok"] for _ in range(800))
        wire.await_workers(len(workers))


def test_without_workers_requests_are_answered_unavailable(processes):
    processes.broker()
    wire = processes.wire()
    assert (wire.ok("info")["ready"], wire.ok("info")["workers"]) == (False, 0)
    error = wire.error("reset")
    assert (error["code"], error["retryable"]) == ("unavailable", True)


def test_a_frozen_workers_locks_are_never_stolen(processes):
    processes.broker()
    frozen = processes.worker()
    wire = processes.wire()
    wire.await_workers(1)
    episode_id = wire.ok("reset")["episode_id"]
    frozen.send_signal(signal.SIGSTOP)
    processes.worker()
    assert wire.error("step", episode_id=episode_id, step=0, action=1)["code"] == "unavailable"
    frozen.send_signal(signal.SIGCONT)
    wire.await_workers(2)
    assert wire.ok("step", episode_id=episode_id, step=0, action=1)["observation"]["step"] == 1


def test_serve_replaces_workers_that_die_or_freeze(processes):
    serve = processes.serve("--workers", 2)
    players = Players(processes.wire(), 16, random.Random(1))
    for fault in (signal.SIGKILL, signal.SIGSTOP):
        victim = children(serve)[0]
        os.kill(victim, fault)
        wait_until(lambda: players.pump() or victim not in children(serve))  # noqa: B023
        processes.wire().await_workers(2)
    players.finish()
    players.assert_all_stored(processes.wire())


def test_workers_end_with_a_killed_serve(processes):
    serve = processes.serve("--workers", 2)
    episode_id = processes.wire().ok("reset")["episode_id"]
    kill(serve)
    processes.serve()  # Ready only when the old workers have let go of their locks.
    processes.wire().ok("state", episode_id=episode_id)


def test_sigterm_answers_what_is_in_flight(processes, layoutenv):
    serve = processes.serve()
    wire = processes.wire()
    wire.ok("reset", episode_id="a", max_steps=2000)
    for step in range(2000):
        wire.send("step", episode_id="a", step=step, action=1 + step % 6)
    wire.send("info")
    # The broker has read all the steps once it answers the request behind them.
    replies = [wire.receive()]
    while "ready" not in replies[-1]:
        replies.append(wire.receive())
    serve.terminate()
    replies += [wire.receive() for _ in range(2001 - len(replies))]
    assert serve.wait(PATIENCE) == 0
    acknowledged = sum("observation" in reply for reply in replies)
    assert {reply["error"]["code"] for reply in replies if not reply["ok"]} <= {"unavailable"}
    assert verify(layoutenv, processes)["steps"] >= acknowledged > 0


def test_serve_can_end_with_its_input(processes):
    serve = processes.serve("--until-stdin-closes", stdin=subprocess.PIPE)
    serve.communicate(timeout=PATIENCE)
    assert serve.returncode == 0
    processes.started.remove(serve)


def test_a_full_disk_refuses_steps_and_loses_none(processes, layoutenv):
    processes.broker()
    # Python ignores SIGXFSZ, and so does a child whose signals it does not restore.
    worker = processes.worker("--shards", 1, restore_signals=False, stderr=subprocess.DEVNULL)
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("reset", episode_id="a")
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, (1 << 20, most))

    def take(step):
        return wire.ask("step", episode_id="a", step=step, action=1, note="x" * 200_000)

    step = next(step for step in range(50) if not take(step)["ok"])
    assert step > 0
    assert verify(layoutenv, processes)["steps"] == step
    resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, (most, most))
    wait_until(lambda: take(step)["ok"])
    assert verify(layoutenv, processes)["steps"] == step + 1


def test_a_flood_is_answered_and_starves_nobody(processes):
    serve = processes.serve("--workers", 1)
    flood, polite = processes.wire(), processes.wire()
    polite.ok("reset", episode_id="a")
    (worker,) = children(serve)
    os.kill(worker, signal.SIGSTOP)
    message = msgpack.packb({"op": "lookahead", "episode_id": "nobody"})
    for _ in range(20_000):
        flood.socket.send(message)
    codes = [flood.receive()["error"]["code"]]
    os.kill(worker, signal.SIGCONT)
    polite.ok("step", episode_id="a", step=0, action=1)
    codes += [flood.receive()["error"]["code"] for _ in range(19_999)]
    assert codes[0] == "overloaded"
    assert codes.count("not_found") >= 16_384


def test_a_worker_on_another_store_is_refused(processes, layoutenv):
    processes.broker()
    processes.worker()
    processes.wire().await_workers(1)
    done = layoutenv("worker", "--connect", processes.worker_endpoint, "--store", "other", status=1)
    assert "another store" in done.stderr
    done = layoutenv("worker", "--connect", processes.endpoint, "--store", "other", status=1)
    assert "--worker-bind" in done.stderr


def test_a_copy_of_the_store_is_another_store(processes, layoutenv, tmp_path):
    processes.broker()
    processes.worker()
    processes.wire().await_workers(1)
    shutil.copytree(processes.store, tmp_path / "copy")
    done = layoutenv("worker", "--connect", processes.worker_endpoint, "--store", "copy", status=1)
    assert "another store" in done.stderr


def test_a_removed_store_takes_no_more_steps_and_is_not_recreated(processes):
    processes.serve(stderr=subprocess.DEVNULL)
    wire = processes.wire()
    episode_id = wire.ok("reset")["episode_id"]
    shutil.rmtree(processes.store)
    assert "removed" in wire.error("step", episode_id=episode_id, step=0, action=1)["message"]
    assert not processes.store.exists()


def test_a_store_in_use_is_named(processes, layoutenv):
    processes.serve()
    assert "in use" in layoutenv("eval", "--store", processes.store, status=1).stderr


def test_a_long_queue_is_not_a_stall(processes):
    serve = processes.serve("--stall-seconds", 2, "--workers", 1)
    workers = children(serve)
    wire = processes.wire()
    elements = [{"type": "Title", "bbox": [n / 99, 0, 1, 0.1 + n / 99]} for n in range(40)]
    sample = {"canvas_size": [9, 9], "elements": elements}
    wire.ok("reset", episode_id="a", rules="classic", sample=sample)
    # The work doubles each time, until one batch has outlasted the limit.
    count, took = 25, 0
    while took < 3 and count < 4096:
        began = time.monotonic()
        reply = wire.ok("batch", requests=[{"op": "lookahead", "episode_id": "a"}] * count)
        assert all(part["ok"] for part in reply["replies"])
        count, took = 2 * count, time.monotonic() - began
    assert children(serve) == workers
