"""Every client against a broker that the test plays: silent, refusing, or answering twice."""

import itertools
import time

import msgpack
import pytest
import zmq
from drivers import LANGUAGES, Driver
from fleet import PATIENCE, free_endpoint
from python_driver import without_envelope

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

LOOKAHEAD = {"op": "lookahead", "episode_id": "a"}
FINAL = "bad_request too_large not_found conflict episode_done forbidden internal"
RETRYABLE = ["out_of_order", "overloaded", "unavailable"]


def error(code):
    return {"code": code, "message": f"why: {code} ✗", "retryable": code in RETRYABLE, "step": 4}


class ScriptedBroker:
    def __init__(self, socket):
        self.socket = socket
        self.socket.linger = 0
        self.socket.rcvtimeo = PATIENCE * 1000
        self.socket.bind("tcp://127.0.0.1:*")
        self.endpoint = socket.last_endpoint.decode()

    def take(self):
        self.peer, message = self.socket.recv_multipart()
        return msgpack.unpackb(message)

    def answer(self, request, **fields):
        reply = {**fields, "id": request["id"], "ok": "error" not in fields}
        self.socket.send_multipart([self.peer, msgpack.packb(reply)])


@pytest.fixture
def broker():
    with zmq.Context.instance().socket(zmq.ROUTER) as socket:
        yield ScriptedBroker(socket)


@pytest.fixture
def spare():
    with zmq.Context.instance().socket(zmq.ROUTER) as socket:
        yield ScriptedBroker(socket)


def first_asked(*brokers):
    """The brokers, with the one that has a request first. Which one connects first may vary."""
    ready, _, _ = zmq.select([broker.socket for broker in brokers], [], [], PATIENCE)
    return sorted(brokers, key=lambda broker: broker.socket not in ready)


def test_requests_are_pipelined_and_replies_may_come_in_any_order(broker, language):
    with Driver(language, broker.endpoint) as driver:
        driver.send([{"op": "lookahead", "episode_id": str(i)} for i in range(100)])
        for request in reversed([broker.take() for _ in range(100)]):
            broker.answer(request, quality=[float(request["episode_id"])])
        assert driver.receive() == [{"quality": [i]} for i in range(100)]


def test_a_final_error_carries_the_message_and_is_not_resent(broker, language):
    with Driver(language, broker.endpoint) as driver:
        for code in FINAL.split():
            driver.send([LOOKAHEAD])
            broker.answer(broker.take(), error=error(code))
            assert driver.receive() == [{"error": error(code)}]
        assert not broker.socket.poll(50)


def test_retryable_errors_are_resent_after_growing_pauses(broker, language):
    with Driver(language, broker.endpoint, resend_after=3600) as driver:
        driver.send([LOOKAHEAD])
        request = broker.take()
        for attempt, code in enumerate(RETRYABLE * 2):
            refused_at = time.monotonic()
            broker.answer(request, error=error(code))
            assert broker.take() == request
            assert time.monotonic() - refused_at >= 0.004 * 2**attempt
        broker.answer(request, quality=[0.5])
        assert driver.receive() == [{"quality": [0.5]}]


def test_the_deadline_reports_the_last_refusal(shared_fleet, wire, language):
    episode = wire.ok("reset")["episode_id"]
    ahead = {"episode_id": episode, "step": 3, "action": 1}
    with Driver(language, shared_fleet.endpoint, deadline=1) as driver:
        started = time.monotonic()
        assert driver.ask("step", **ahead) == {"error": wire.error("step", **ahead)}
        assert time.monotonic() - started >= 1


def test_without_a_broker_the_deadline_names_the_endpoint(language):
    with Driver(language, endpoint := free_endpoint(), deadline=0.2) as driver:
        failure = driver.ask("info")["error"]
    assert (failure["code"], failure["retryable"]) == ("unavailable", True)
    assert f"no reply from {endpoint} in 0.2 s" in failure["message"]


def test_a_wait_behind_other_requests_is_not_blamed_on_a_missing_server(broker, language):
    with Driver(language, broker.endpoint, deadline=2) as driver:
        driver.send([LOOKAHEAD] * 40)
        timeout = PATIENCE
        while broker.socket.poll(timeout * 1000):
            request, timeout = broker.take(), 0.5
            time.sleep(0.1)  # The broker is slow, so the last requests miss their deadline.
            broker.answer(request, quality=[0.5])
        outcomes = driver.receive()
    assert outcomes[0] == {"quality": [0.5]}
    assert "it answers other requests" in outcomes[-1]["error"]["message"]


def test_a_late_reply_does_not_answer_the_next_request(broker, language):
    with Driver(language, broker.endpoint, resend_after=0.05) as driver:
        driver.send([LOOKAHEAD])
        first = broker.take()
        assert broker.take() == first
        broker.answer(first, quality=[1.0])
        assert driver.receive() == [{"quality": [1.0]}]
        driver.send([LOOKAHEAD])
        second = next(request for request in iter(broker.take, None) if request != first)
        broker.answer(first, quality=[1.0])
        broker.answer(second, quality=[2.0])
        assert driver.receive() == [{"quality": [2.0]}]


def test_a_reset_or_fork_whose_reply_is_lost_begins_one_episode(broker, wire, language):
    def lose_the_first_reply(request):
        driver.send([request])
        fresh = (taken for taken in iter(broker.take, None) if taken["op"] == request["op"])
        for taken in itertools.islice(fresh, 2):
            reply = wire.raw(msgpack.packb(taken))
        broker.answer(taken, **reply)
        return driver.receive()[0]["episode_id"]

    run = f"lost-{language}"
    with Driver(language, broker.endpoint, resend_after=0.05) as driver:
        parent = lose_the_first_reply({"op": "reset", "run": run})
        child = lose_the_first_reply({"op": "fork", "episode_id": parent})
    stored = wire.ok("episodes", run=run)["episodes"]
    assert sorted(episode["episode_id"] for episode in stored) == sorted([parent, child])


def test_a_retryable_row_repeats_a_packed_request(broker, wire, language):
    rows = {"episode_ids": [f"row-{language}:0"], "steps": b"\xff" * 4, "actions": bytes(4)}
    reply = without_envelope(wire.ok("packed", **rows))
    with Driver(language, broker.endpoint) as driver:
        driver.send([{"op": "packed", **rows}])
        request = broker.take()
        broker.answer(request, **{**reply, "errors": [{"index": 0, "error": error("unavailable")}]})
        assert broker.take() == request
        broker.answer(request, **reply)
        assert driver.receive() == [reply]


def test_a_retryable_part_or_row_repeats_a_batch(broker, wire, language):
    rows = {"episode_ids": [f"part-{language}:0"], "steps": b"\xff" * 4, "actions": bytes(4)}
    requests = [{"op": "packed", **rows}]
    reply = wire.ok("batch", requests=requests)
    refusal = error("overloaded")
    failed_row = {**reply["replies"][0], "errors": [{"index": 0, "error": refusal}]}
    with Driver(language, broker.endpoint) as driver:
        driver.send([{"op": "batch", "requests": requests}])
        request = broker.take()
        for part in [{"ok": False, "error": refusal}, failed_row]:
            broker.answer(request, replies=[part])
            assert broker.take() == request
        broker.answer(request, replies=reply["replies"])
        assert driver.receive() == [without_envelope(reply)]


def test_a_later_servers_error_keeps_its_words_and_is_retried_if_it_says_so(broker, language):
    with Driver(language, broker.endpoint, resend_after=3600) as driver:
        driver.send([LOOKAHEAD])
        request = broker.take()
        broker.answer(request, error={**error("novel"), "retryable": True})
        assert broker.take() == request
        broker.answer(request, error=error("novel"))
        assert driver.receive()[0]["error"]["message"] == error("novel")["message"]


def test_queued_requests_share_one_deadline(language):
    """One after another, their deadlines would take an hour."""
    with Driver(language, free_endpoint(), deadline=1) as driver:
        replies = driver.exchange([LOOKAHEAD] * 3600)
    assert {reply["error"]["code"] for reply in replies} == {"unavailable"}


def test_an_oversized_request_fails_without_being_sent(broker, language):
    with Driver(language, broker.endpoint) as driver:
        assert driver.ask("reset", background=bytes(32 << 20))["error"]["code"] == "too_large"
        assert not broker.socket.poll(50)


def test_idle_time_does_not_count_towards_the_next_deadline(broker, language):
    with Driver(language, broker.endpoint, deadline=0.5) as driver:
        for idle in (0, 0.6):
            time.sleep(idle)  # The idle time is the input: it is longer than the deadline.
            sent_at = time.monotonic()
            assert driver.ask("info")["error"]["code"] == "unavailable"
            assert time.monotonic() - sent_at >= 0.5


def test_a_frozen_broker_is_left_and_its_late_reply_changes_nothing(broker, spare, language):
    with Driver(language, f"{broker.endpoint}, {spare.endpoint}", resend_after=0.5) as driver:
        driver.send([LOOKAHEAD])
        frozen, other = first_asked(broker, spare)
        request = frozen.take()
        assert other.take() == request
        other.answer(request, quality=[1.0])
        assert driver.receive() == [{"quality": [1.0]}]
        frozen.answer(request, quality=[9.0])
        driver.send([LOOKAHEAD])
        other.answer(next(r for r in iter(other.take, None) if r != request), quality=[2.0])
        assert driver.receive() == [{"quality": [2.0]}]


def test_a_broker_without_workers_is_left(broker, spare, language):
    with Driver(language, f"{broker.endpoint},{spare.endpoint}", resend_after=3600) as driver:
        driver.send([LOOKAHEAD])
        idle, other = first_asked(broker, spare)
        # It answers every time, so its silence is not what ends this.
        while first_asked(other, idle)[0] is idle:
            idle.answer(idle.take(), error=error("unavailable"))
        other.answer(other.take(), quality=[1.0])
        assert driver.receive() == [{"quality": [1.0]}]


def test_info_looks_for_a_broker_that_is_ready(processes, shared_fleet, language):
    processes.broker()
    assert not processes.wire().ok("info")["ready"]
    with Driver(language, f"{processes.endpoint},{shared_fleet.endpoint}") as driver:
        assert driver.ask("info")["ready"]
