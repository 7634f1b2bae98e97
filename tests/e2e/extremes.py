"""Requests at and around the limits, and a fleet whose processes have little memory."""

import contextlib
import io
import resource
import socket
import struct
import zlib
from pathlib import Path

from fleet import PATIENCE
from PIL import Image

MEMORY_CAP = 2 << 30


def cap_memory():
    """For `preexec_fn`. Workers inherit it, so it holds for each process."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))


def peak_bytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) << 10


def layout(count=1, **fields):
    """That many overlapping elements, each with the given fields."""

    def box(i):
        x, y = i % 16 / 18, i // 16 / 19
        return [x, y, x + 0.09, y + 0.07]

    elements = [{"type": "text", "bbox": box(i), **fields} for i in range(count)]
    return {"canvas_size": [1000, 1000], "elements": elements}


def blank_png(width, height):
    """A few kilobytes, however many pixels."""
    file = io.BytesIO()
    Image.new("1", (width, height), 1).save(file, "png")
    return file.getvalue()


def padded_png(size):
    """A small picture in a file of just that size."""
    png = blank_png(8, 8)
    chunk = b"paDd" + bytes(size - len(png) - 12)
    padding = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:-12] + padding + png[-12:]


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def packed(prefix, rows, step=-1, **fields):
    """The fields of a `packed` request, which by default resets its rows."""
    return {
        "episode_ids": [f"{prefix}:{row}" for row in range(rows)],
        "steps": struct.pack("<i", step) * rows,
        "actions": struct.pack("<i", 1) * rows,
        **fields,
    }


@contextlib.contextmanager
def bare_connections(endpoint, count):
    """TCP sockets past ZMTP's handshake, as ZeroMQ's own would take two descriptors each."""
    resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)
    greeting = b"\xff" + bytes(8) + b"\x7f\x03\x00" + b"NULL".ljust(52, b"\0")
    ready = b"\x04\x1c\x05READY\x0bSocket-Type\0\0\0\x06DEALER"
    address = ("127.0.0.1", int(endpoint.rpartition(":")[2]))
    with contextlib.ExitStack() as stack:
        crowd = []
        for _ in range(count):
            bare = stack.enter_context(socket.create_connection(address, PATIENCE))
            bare.sendall(greeting + ready)
            while b"READY" not in bare.recv(4096):
                pass
            crowd.append(bare)
        yield crowd
