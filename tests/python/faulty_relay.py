"""A relay between a client and a real fleet that loses, delays and refuses messages on demand."""

import threading

import msgpack
import zmq


def refusal(request, code):
    error = {"code": code, "message": f"the relay says {code}", "retryable": True, "step": None}
    return {"id": request["id"], "ok": False, "error": error}


class FaultyRelay:
    """`answer(request)` may return a reply in the fleet's place, and `deliver(reply)` returns the
    replies to pass on. Both run in the relay's thread.
    """

    def __init__(self, endpoint):
        self.answer = lambda request: None
        self.deliver = lambda reply: [reply]
        self.requests = []
        self.peers = set()
        self._front = zmq.Context.instance().socket(zmq.ROUTER)
        self._front.bind("tcp://127.0.0.1:*")
        self._front.sndhwm = 0
        self.endpoint = self._front.last_endpoint.decode()
        self._back = zmq.Context.instance().socket(zmq.DEALER)
        self._back.sndhwm = 0
        self._back.connect(endpoint)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._relay)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()
        self._front.close(linger=0)
        self._back.close(linger=0)

    def _relay(self):
        while not self._stop.is_set():
            readable, _, _ = zmq.select([self._front, self._back], [], [], 0.02)
            if self._front in readable:
                peer, message = self._front.recv_multipart()
                self.peers.add(peer)
                self.requests.append(msgpack.unpackb(message))
                if reply := self.answer(self.requests[-1]):
                    self._front.send_multipart([peer, msgpack.packb(reply)])
                else:
                    self._back.send(message)
            if self._back in readable:
                for reply in self.deliver(msgpack.unpackb(self._back.recv())):
                    self._front.send_multipart([peer, msgpack.packb(reply)])
