"""Real processes for tests, and a client that knows only the wire protocol."""

import itertools
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import msgpack
import zmq

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LAYOUTENV_PROGRAM", ROOT / "build/bin/layoutenv"))
PATIENCE = 60
ANY_PORT = "127.0.0.1:0"


def free_endpoint():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return result


class Wire:
    """A socket that sends what it is given, and never resends."""

    def __init__(self, endpoint, kind=zmq.DEALER):
        self.socket = zmq.Context.instance().socket(kind)
        self.socket.linger = 0
        self.socket.sndhwm = 0
        self.socket.rcvtimeo = PATIENCE * 1000
        self.socket.connect(endpoint)
        self.ids = itertools.count(1)

    def send(self, op, **fields):
        request = {"op": op, "id": next(self.ids), **fields}
        self.socket.send(msgpack.packb(request))
        return request["id"]

    def receive(self):
        return msgpack.unpackb(self.socket.recv())

    def raw(self, message):
        self.socket.send(message)
        return self.receive()

    def ask(self, op, **fields):
        """The reply without its id."""
        sent = self.send(op, **fields)
        reply = self.receive()
        assert reply.pop("id") == sent
        return reply

    def ok(self, op, **fields):
        reply = self.ask(op, **fields)
        assert reply["ok"], reply
        return reply

    def error(self, op, **fields):
        reply = self.ask(op, **fields)
        assert not reply["ok"], reply
        return reply["error"]

    def await_workers(self, count):
        """Before a dead worker is replaced, await 0: the broker may still be counting it."""

        def ready():
            info = self.ok("info")
            return info["ready"] == (count > 0) and info["workers"] == count

        wait_until(ready)


class Processes:
    """Starts parts of a fleet around one store, and ends them all on exit."""

    def __init__(self, folder, store=None):
        self.store = store or folder / "store"
        self.endpoint = free_endpoint()
        self.worker_endpoint = f"ipc://@layoutenv-test-{os.urandom(8).hex()}"
        self.url = None
        self.started = []
        self.wires = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for wire in self.wires:
            wire.socket.close()
        for process in self.started:
            process.send_signal(signal.SIGCONT)
            process.terminate()
        for process in self.started:
            process.communicate(timeout=PATIENCE)
        # A sanitizer's report, or any other crash, must not go unseen.
        fine = (0, -signal.SIGKILL, -signal.SIGTERM)
        assert [p.args for p in self.started if p.returncode not in fine] == []

    def start(self, *arguments, **options):
        process = subprocess.Popen([PROGRAM, *map(str, arguments), "--quiet"], **options)
        self.started.append(process)
        return process

    def serve(self, *flags, http="off", **options):
        """Returns once the fleet is ready. With `http=ANY_PORT`, `url` is then its gateway's."""
        arguments = ("serve", "--bind", self.endpoint, "--store", self.store, "--json", *flags)
        process = self.start(*arguments, "--http", http, stdout=subprocess.PIPE, **options)
        ready = json.loads(process.stdout.readline())
        if http != "off":
            self.url = ready.pop("http")
        assert ready == {"endpoint": self.endpoint}
        return process

    def gateway(self, *flags, http=ANY_PORT, **options):
        """Returns once it listens at `url`."""
        arguments = ("gateway", "--broker", self.endpoint, "--http", http, "--json", *flags)
        process = self.start(*arguments, stdout=subprocess.PIPE, **options)
        self.url = json.loads(process.stdout.readline())["http"]
        return process

    def broker(self, *flags):
        ends = ("--bind", self.endpoint, "--worker-bind", self.worker_endpoint)
        return self.start("broker", *ends, *flags)

    def worker(self, *flags, **options):
        arguments = ("worker", "--connect", self.worker_endpoint, "--store", self.store, *flags)
        return self.start(*arguments, **options)

    def wire(self, kind=zmq.DEALER):
        self.wires.append(Wire(self.endpoint, kind))
        return self.wires[-1]


def kill(process):
    process.kill()
    process.wait()


def children(process):
    """The ids of a process's live children."""
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    return sorted(int(pid) for task in tasks for pid in task.read_text().split())
