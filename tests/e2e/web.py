"""Clients of the gateway that send what they are given."""

import http.client
import json
import socket
from urllib.parse import urlsplit

from fleet import PATIENCE
from websockets.sync.client import connect

NUDGE = {"element_id": 0, "action": "MOVE", "param": "LEFT", "magnitude": "SMALL"}


class Http:
    """One connection, kept alive."""

    def __init__(self, url):
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)

    def ask(self, method, path, body=None, **headers):
        """The response, with its JSON in `json`."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.connection.request(method, path, content, headers)
        response = self.connection.getresponse()
        response.json = json.loads(response.read() or "null")
        return response

    def get(self, path, status=200, **headers):
        return self._expect(status, self.ask("GET", path, **headers))

    def post(self, path, body=None, status=200, **headers):
        return self._expect(status, self.ask("POST", path, body, **headers))

    @staticmethod
    def _expect(status, response):
        assert response.status == status, response.json
        return response.json


class Socket:
    """A WebSocket that never pings."""

    def __init__(self, url, **options):
        address = url.replace("http", "ws", 1) + "/ws"
        options = {"ping_interval": None, "max_size": None, "open_timeout": PATIENCE, **options}
        self.websocket = connect(address, proxy=None, **options).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.websocket.close()

    def send(self, kind, data=None):
        self.websocket.send(json.dumps({"type": kind, "data": data}))

    def receive(self):
        return json.loads(self.websocket.recv(PATIENCE))

    def raw(self, message):
        self.websocket.send(message)
        return self.receive()

    def ok(self, kind, data=None):
        self.send(kind, data)
        reply = self.receive()
        assert reply["type"] == {"reset": "observation", "step": "observation"}.get(kind, kind), (
            reply
        )
        return reply["data"]

    def error(self, kind, data=None):
        self.send(kind, data)
        reply = self.receive()
        assert reply["type"] == "error", reply
        return reply["data"]

    def reset(self, **options):
        return self.ok("reset", options)

    def drop(self):
        """Ends the connection without a closing frame."""
        self.websocket.socket.shutdown(socket.SHUT_RDWR)


def open_tcp(url):
    address = urlsplit(url)
    return socket.create_connection((address.hostname, address.port), PATIENCE)


def open_bare_websocket(url):
    """A TCP socket that has shaken hands, for frames that no library would send."""
    bare = open_tcp(url)
    bare.sendall(
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    assert bare.recv(4096).startswith(b"HTTP/1.1 101")
    return bare


def frame(payload, size=None, first_byte=0x81):
    """A client's frame, masked with zeros. `size` is what its header claims."""
    size = len(payload) if size is None else size
    width = 0 if size < 126 else 2 if size < 65536 else 8
    length = bytes([0x80 | {0: size, 2: 126, 8: 127}[width]])
    extended = size.to_bytes(width, "big") if width else b""
    return bytes([first_byte]) + length + extended + bytes(4) + payload


def read_to_end(bare):
    received = b""
    while chunk := bare.recv(65536):
        received += chunk
    return received
