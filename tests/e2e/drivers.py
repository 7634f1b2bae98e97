"""Each language's client behind one interface, so that a test is written once for all.

A driver is a program that takes endpoints, a deadline and a resend time in milliseconds. It
reads rounds: a native 32-bit length, then a MessagePack list of requests. It turns each into its
client's typed message, sends them all without waiting, and writes the list of replies, each
re-encoded from its type without `id` and `ok`, or as `{error}`.
"""

import functools
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import msgpack
import pytest
from fleet import PATIENCE, PROGRAM, ROOT

LANGUAGES = ["python", "rust", "cpp"]
CRATE = ROOT / "clients/rust"
# The tree that the program was built in, so that a sanitized program meets a sanitized client.
BUILD = PROGRAM.parents[1] if (PROGRAM.parents[1] / "CMakeCache.txt").exists() else ROOT / "build"


def run(*command, **options):
    """The standard output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed; see docs/clients.md")
    return tool


def built(path):
    if not (BUILD / path).exists():
        pytest.skip(f"{BUILD / path} has not been built")
    return BUILD / path


@functools.cache
def rust_examples():
    """Builds them, and returns their folder."""
    run(need("cargo"), "build", "--locked", "--examples", cwd=CRATE)
    return CRATE / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/examples"


def command_of(language):
    if language == "python":
        return [sys.executable, Path(__file__).with_name("python_driver.py")]
    return [rust_examples() / "driver" if language == "rust" else built("tests/bin/client_driver")]


class Driver:
    def __init__(self, language, endpoint, deadline=PATIENCE, resend_after=10, **variables):
        milliseconds = [str(round(1000 * seconds)) for seconds in (deadline, resend_after)]
        self.process = subprocess.Popen(
            [*command_of(language), endpoint, *milliseconds],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env={**os.environ, **variables, "PYTHONPATH": str(ROOT / "clients/python")},
        )
        self.replies = msgpack.Unpacker(self.process.stdout)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
        self.process.communicate(timeout=PATIENCE)
        assert failure or self.process.returncode == 0

    def send(self, requests):
        packed = msgpack.packb(requests)
        self.process.stdin.write(struct.pack("=I", len(packed)) + packed)

    def receive(self):
        return self.replies.unpack()

    def exchange(self, requests):
        self.send(requests)
        return self.receive()

    def ask(self, op, **fields):
        return self.exchange([{"op": op, **fields}])[0]
