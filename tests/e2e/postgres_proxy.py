"""A loopback proxy in front of the tests' PostgreSQL, which can spoil one commit."""

import contextlib
import select
import socket
import threading

SYNC = b"S\0\0\0\4"


class Proxy:
    """Counts the clients' round trips. The statement that holds `marker` meets `fate`, once:

    - "lost": the connection drops before the server has it;
    - "unanswered": the connection drops after the server has answered;
    - "half sent" and "unsynced": the network goes dead in its middle, or before its last message,
      and stays dead for every connection until `heal`.
    """

    def __init__(self, port):
        self.target = ("127.0.0.1", port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.round_trips = self.connections = 0
        self.marker = self.fate = None
        self.struck = threading.Event()
        self.alive = threading.Event()
        self.alive.set()
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.heal()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def spoil(self, marker, fate):
        self.struck.clear()
        self.marker, self.fate = marker.encode(), fate

    def heal(self):
        self.alive.set()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                self.connections += 1
                threading.Thread(target=self.relay, args=[client], daemon=True).start()

    def relay(self, client):
        with contextlib.suppress(OSError), client, socket.create_connection(self.target) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(1 << 20)
                self.alive.wait()
                if not data:
                    return
                if source is client and self.marker and self.marker in data:
                    while not data.endswith(SYNC):
                        data += client.recv(1 << 20)
                    self.strike(data, server)
                    return
                self.round_trips += source is client and data.endswith(SYNC)
                (server if source is client else client).sendall(data)

    def strike(self, statement, server):
        self.marker = None
        if self.fate == "unanswered":
            server.sendall(statement)
            server.recv(1)
        elif self.fate != "lost":
            self.alive.clear()
            end = len(statement) // 2 if self.fate == "half sent" else -len(SYNC)
            server.sendall(statement[:end])
        self.struck.set()
        self.alive.wait()
