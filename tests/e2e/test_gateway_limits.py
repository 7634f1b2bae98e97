"""Bad clients, foreign pages and a failing fleet, each beside a client that must not notice."""

import contextlib
import ctypes
import json
import os
import random
import resource
import signal
import socket
import struct
import subprocess
from pathlib import Path

import pytest
from fleet import ANY_PORT, PATIENCE, Processes, children, kill, wait_until
from web import NUDGE, Http, Socket, frame, open_bare_websocket, open_tcp, read_to_end
from websockets.exceptions import ConnectionClosed, InvalidStatus

LIMIT = 16 << 20
POST = b"POST /reset HTTP/1.1\r\nHost: localhost\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("impatient")) as processes:
        allowed = ("--allow-origin", "https://friend.example")
        processes.serve("--request-seconds", 1, *allowed, http=ANY_PORT)
        yield processes.url


@pytest.fixture
def url(impatient):
    """A gateway where somebody else plays throughout the test."""
    with Socket(impatient) as bystander:
        bystander.reset()
        yield impatient
        assert bystander.ok("step", NUDGE)["observation"]["step"] == 1


def close_code(bare):
    closing = bare.recv(4096)
    assert closing[0] == 0x88
    return int.from_bytes(closing[2:4], "big")


def gets_a_session(url):
    with Socket(url) as ws:
        return ws.raw('{"type": "reset"}')["type"] == "observation"


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        pytest.param(b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n", 400, id="tls"),
        pytest.param(b"GET /health HTTP/2.0\r\n\r\n", 400, id="version"),
        pytest.param(POST + b"Content-Length: -1\r\n\r\n", 400, id="negative length"),
        pytest.param(POST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n{}", 400, id="lengths"),
        pytest.param(POST + b"Content-Length: 2\r\n" + CHUNKED[len(POST) :], 400, id="both"),
        pytest.param(CHUNKED + b"zz\r\n", 400, id="chunk size"),
        pytest.param(b"GET /" + b"a" * 100_000 + b" HTTP/1.1\r\n\r\n", 431, id="long target"),
        pytest.param(POST + b"A: b\r\n" * 20_000 + b"\r\n", 431, id="many headers"),
        pytest.param(CHUNKED + b"0\r\nA: " + b"b" * 100_000 + b"\r\n\r\n", 431, id="trailer"),
        pytest.param(POST + b"Content-Length: %d\r\n\r\n" % (1 << 50), 413, id="announced"),
        pytest.param(
            POST + b"Content-Length: %d\r\n\r\n" % (LIMIT + 1) + bytes(LIMIT), 413, id="sent"
        ),
        pytest.param(CHUNKED + (b"100000\r\n" + bytes(1 << 20) + b"\r\n") * 17, 413, id="chunks"),
        pytest.param(POST, 408, id="stalled head"),
        pytest.param(POST + b"Content-Length: 2\r\n\r\n{", 408, id="stalled body"),
    ],
)
def test_bad_http_is_refused(url, request_bytes, status):
    with open_tcp(url) as bare:
        bare.sendall(request_bytes)
        head, _, body = read_to_end(bare).partition(b"\r\n\r\n")
    assert int(head.split()[1]) == status
    assert json.loads(body)["detail"]


def test_unusual_but_good_http_is_served(url):
    with open_tcp(url) as bare:
        bare.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert bare.recv(4096) == b"HTTP/1.1 100 Continue\r\n\r\n"
        bare.sendall(b"{}" + CHUNKED + b"1\r\n{\r\n1\r\n}\r\n0\r\n\r\nGET /health HTTP/1.0\r\n\r\n")
        assert read_to_end(bare).count(b"HTTP/1.1 200 OK") == 3


def test_a_handshake_without_a_key_is_refused(url):
    response = Http(url).connection
    response.request("GET", "/ws", headers={"Upgrade": "websocket", "Connection": "Upgrade"})
    assert response.getresponse().status == 400


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        pytest.param(b"\x81\x02{}", 1002, id="unmasked"),
        pytest.param(frame(b"", first_byte=0x83), 1002, id="opcode"),
        pytest.param(frame(b"{}", first_byte=0xC1), 1002, id="compressed"),
        pytest.param(frame(b'"\xff"'), 1007, id="not utf-8"),
        pytest.param(frame(b"", 1 << 50), 1009, id="announced"),
        pytest.param(
            frame(b" " * LIMIT, first_byte=1) + frame(b"{}", first_byte=0x80), 1009, id="sum"
        ),
        pytest.param(frame(b"{", 2), 1008, id="stalled"),
    ],
)
def test_a_bad_frame_closes_its_socket(url, frames, code):
    with open_bare_websocket(url) as bare:
        bare.sendall(frames)
        assert close_code(bare) == code


@pytest.mark.parametrize("kind", ["head", "body", "message"])
def test_trickling_earns_no_time(url, kind):
    with open_bare_websocket(url) if kind == "message" else open_tcp(url) as bare:
        starts = {"head": POST, "body": POST + b"Content-Length: 999\r\n\r\n"}
        bare.sendall(starts.get(kind, frame(b"", 999)))
        bare.settimeout(0.1)
        answer = b""
        for _ in range(600):
            bare.sendall(b"a")
            with contextlib.suppress(TimeoutError):
                answer = bare.recv(4096)
                break
        assert b"too slowly" in answer


def test_a_connection_that_says_nothing_is_closed(url):
    with open_tcp(url) as bare:
        assert read_to_end(bare) == b""


def test_more_large_messages_than_fit_in_memory_take_turns(processes):
    processes.gateway("--buffer-mib", 1, "--request-seconds", 3600)
    message = frame(b'{"type": "state"}'.ljust(96 << 10))
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(open_bare_websocket(processes.url)) for _ in range(24)]
        # None is complete before all have begun, and together they are twice the budget.
        for bare in crowd:
            bare.sendall(message[:-1])
        for bare in reversed(crowd):
            bare.sendall(message[-1:])
        for bare in crowd:
            assert b"step_count" in bare.recv(4096)


def test_long_lists_that_arrive_together_are_each_answered(processes):
    processes.broker()
    worker = processes.worker()
    processes.gateway()
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(Socket(processes.url)) for _ in range(200)]
        for ws in sockets:
            ws.reset()
        # The steps pile up, and half of them have more values than one message to the broker may.
        message = json.dumps({"type": "step", "data": [1] * 30_000})
        worker.send_signal(signal.SIGSTOP)
        for ws in sockets:
            ws.websocket.send(message)
        worker.send_signal(signal.SIGCONT)
        for ws in sockets:
            assert "512" in ws.receive()["data"]["observation"]["action_error"]


def test_a_client_that_never_reads_is_no_longer_read(url):
    with open_bare_websocket(url) as bare:
        bare.settimeout(0.5)
        with pytest.raises(TimeoutError):  # noqa: PT012
            for _ in range(1000):
                bare.sendall(frame(b'{"type": "%s"}' % (b"x" * 100)) * 1000)
        assert gets_a_session(url)


@pytest.mark.parametrize("origin", ["https://evil.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_page_is_refused(url, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(url, origin=origin)
    for method in ["POST", "OPTIONS"]:
        response = Http(url).ask(method, "/reset", Origin=origin, Content_Type="text/plain")
        assert response.status == 403
        assert "Access-Control-Allow-Origin" not in response.headers


def test_a_domain_that_was_pointed_here_is_refused(url):
    Http(url).post("/reset", status=403, Host="evil.example", Origin="http://evil.example")
    assert "--allow-origin" in Http(url).get("/state", 403, Host="evil.example")["detail"]


def test_its_own_pages_and_allowed_ones_are_served(url):
    for origin in [url, "https://friend.example"]:
        with Socket(url, origin=origin) as ws:
            ws.reset()
        for method in ["OPTIONS", "POST"]:
            response = Http(url).ask(method, "/reset", Origin=origin)
            assert response.status == 200
            assert response.headers["Access-Control-Allow-Origin"] == origin


def test_silence_is_allowed_up_to_the_idle_limit_and_pings_end_it(processes):
    processes.serve("--request-seconds", 1, "--idle-seconds", 4, http=ANY_PORT)
    url = processes.url
    with Socket(url, ping_interval=0.3) as pinging:
        pinging.reset()
        with Socket(url) as silent:
            episode = silent.reset()["episode_id"]
            # A later connection is closed once --request-seconds have passed.
            with open_tcp(url) as bare:
                assert read_to_end(bare) == b""
            silent.ok("step", NUDGE)
            with pytest.raises(ConnectionClosed, match="idle"):
                silent.receive()
        assert pinging.reset(resume=episode)["observation"]["step"] == 1


def test_a_half_open_socket_gives_up_its_session(processes):
    processes.serve("--max-sessions", 1, "--keepalive-seconds", 2, http=ANY_PORT)
    with open_bare_websocket(processes.url) as bare:
        bare.sendall(frame(b'{"type": "state"}'))
        assert b"step_count" in bare.recv(4096)
        # A filter of one instruction, "drop", makes this socket as deaf as a machine that is off.
        program = (ctypes.c_uint64 * 1)(0x06)
        attach_filter = 26
        description = struct.pack("HP", 1, ctypes.addressof(program))
        try:
            bare.setsockopt(socket.SOL_SOCKET, attach_filter, description)
        except PermissionError:
            pytest.skip("this user may not attach a filter to a TCP socket")
        assert not gets_a_session(processes.url)
        wait_until(lambda: gets_a_session(processes.url))


def test_a_refused_socket_gets_the_next_free_session(processes):
    processes.serve("--max-sessions", 1, http=ANY_PORT)
    with Socket(processes.url) as first, Socket(processes.url) as second:
        first.reset()
        assert second.error("reset")["code"] == "CAPACITY_REACHED"
        assert Http(processes.url).get("/health")
        first.drop()
        wait_until(lambda: second.raw('{"type": "reset"}')["type"] == "observation")


def test_idle_connections_cannot_use_up_the_files(processes):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (400, 400))

    processes.serve("--request-seconds", 3600, http=ANY_PORT, preexec_fn=few_files)
    with Socket(processes.url) as player, contextlib.ExitStack() as idle:
        player.reset()
        for _ in range(600):
            idle.enter_context(open_tcp(processes.url))
        assert gets_a_session(processes.url)
        assert processes.wire().ok("info")["ready"]
        assert player.ok("step", NUDGE)["observation"]["step"] == 1


def test_health_follows_the_fleet_and_play_outlasts_it(processes):
    processes.gateway()
    http = Http(processes.url)
    assert "no reply" in http.get("/health", 503)["detail"]
    broker = processes.broker()
    wait_until(lambda: "no worker" in http.get("/health", 503)["detail"])
    http.get("/tasks", 503)
    worker = processes.worker()
    wait_until(lambda: http.ask("GET", "/health").status == 200)

    with Socket(processes.url) as ws:
        ws.reset()
        kill(worker)
        kill(broker)
        ws.send("step", NUDGE)
        assert ws.websocket.ping().wait(30)
        processes.broker()
        processes.worker()
        assert ws.receive()["data"]["observation"]["step"] == 1
        assert ws.ok("state")["step_count"] == 1


def test_steps_that_travel_together_keep_their_own_replies_through_a_lost_worker(processes):
    processes.broker()
    worker = processes.worker()
    gateway = processes.gateway()
    wire = processes.wire()

    def refusals():
        return wire.ok("status")["total"]["errors"]["unavailable"]

    def await_refusal():
        before = refusals()
        wait_until(lambda: refusals() > before)

    with contextlib.ExitStack() as stack:
        players = [stack.enter_context(Socket(processes.url)) for _ in range(24)]
        episodes = [ws.reset(seed=seed)["episode_id"] for seed, ws in enumerate(players)]
        players[0].ok("step", {})
        players[0].error("step", {})
        for step in range(2):
            # The gateway is stopped, so that it finds all the steps waiting when it continues.
            gateway.send_signal(signal.SIGSTOP)
            for action, ws in enumerate(players):
                ws.send("step", action)
            if step == 1:
                kill(worker)
            gateway.send_signal(signal.SIGCONT)
            if step == 1:
                assert wire.error("state", episode_id=episodes[0])["code"] == "unavailable"
                # From here on, only the gateway has requests that the broker can refuse.
                await_refusal()
                processes.worker()
            assert players[0].receive()["data"]["reason"] == "episode_done"
            for action in range(1, len(players)):
                ours = players[action].receive()["data"]
                theirs = wire.ok("step", episode_id=episodes[action], step=step, action=action)
                assert ours["observation"]["elements"] == theirs["observation"]["elements"]
                assert ours["reward"] == theirs["reward"]


def test_an_episode_outlasts_its_gateway(processes):
    processes.serve()
    gateway = processes.gateway()
    with Socket(processes.url) as ws:
        episode = ws.reset(episode_id="mine")["episode_id"]
        last = ws.ok("step", NUDGE)
        gateway.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionClosed, match="1001"):
            ws.receive()
    assert gateway.wait() == 0
    processes.gateway(http=processes.url.removeprefix("http://"))
    with Socket(processes.url) as ws:
        assert ws.reset(resume=episode)["reward"] == last["reward"]
        assert ws.ok("state")["episode_id"] == "mine"


def test_damaged_and_abandoned_conversations_leave_nothing_behind(processes):
    processes.serve()
    gateway = processes.gateway("--request-seconds", 1)
    url = processes.url
    episode = Http(url).post("/reset", {"max_steps": 10_000})["episode_id"]
    body = json.dumps({"episode_id": episode, "action": NUDGE}).encode()
    post = b"POST /step HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    messages = [{"type": "reset", "data": {"resume": episode}}, {"type": "step", "data": NUDGE}]
    messages += [{"type": "reset"}, {"type": "state"}, {"type": "grade"}, {"type": "close"}]
    frames = [frame(json.dumps(message).encode()) for message in messages]
    frames += [frame(b"", first_byte=0x89), frame(b"", first_byte=0x88)]
    chance = random.Random(6)

    def converse():
        over_http = chance.random() < 0.4
        bare = open_tcp(url) if over_http else open_bare_websocket(url)
        parts = [post, CHUNKED + b"2\r\n{}\r\n0\r\n\r\n"] if over_http else frames
        sent = bytearray(b"".join(chance.choices(parts, k=5)))
        if chance.random() < 0.5:
            sent[chance.randrange(len(sent))] = chance.randrange(256)
        bare.sendall(sent[: chance.randrange(2 * len(sent))])
        return bare

    def open_files():
        return len(list(Path(f"/proc/{gateway.pid}/fd").iterdir()))

    wait_until(lambda: Http(url).ask("GET", "/health").status == 200)
    before = open_files()
    for _ in range(30):
        for bare in [converse() for _ in range(10)]:
            bare.close()
    wait_until(lambda: open_files() <= before)
    assert Http(url).post("/step", body)["observation"]["step"] > 1

    with contextlib.ExitStack() as lingering:
        for _ in range(50):
            lingering.enter_context(converse())
        gateway.terminate()
        assert gateway.wait(PATIENCE) == 0


def test_a_new_worker_inherits_no_connection(processes):
    def sockets(pid):
        names = set()
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                names.add(str(descriptor.readlink()))
        return {name for name in names if name.startswith("socket:")}

    serve = processes.serve("--workers", 1, http=ANY_PORT, stdin=subprocess.DEVNULL)
    with Socket(processes.url) as ws:
        ws.reset()
        os.kill(children(serve)[0], signal.SIGKILL)
        assert ws.ok("step", NUDGE)["observation"]["step"] == 1
        assert not sockets(serve.pid) & sockets(children(serve)[0])


def test_a_bad_address_is_explained(layoutenv, shared_fleet):
    taken = shared_fleet.url.removeprefix("http://")
    assert "--http" in layoutenv("serve", "--http", taken, status=1).stderr
    for address in ["8000", "localhost:99999", "http://localhost:8000"]:
        assert "127.0.0.1:8000" in layoutenv("gateway", "--http", address, status=2).stderr
    assert "https://" in layoutenv("gateway", "--allow-origin", "example.com", status=2).stderr
