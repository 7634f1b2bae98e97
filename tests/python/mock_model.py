"""An OpenAI-compatible endpoint on loopback, which answers as a test tells it to."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STOP = '{"action": "NO_OP"}'
NUDGE = '{"element_id": 0, "action": "MOVE", "param": "UP", "magnitude": "SMALL"}'


@dataclass
class Response:
    status: int | None  # None drops the connection.
    body: object = ""
    headers: dict = field(default_factory=dict)


def completion(content, finish_reason="stop", **message):
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}
    head = {"id": "mock", "object": "chat.completion", "created": 0, "model": "mock"}
    body = {**head, "choices": [choice], "usage": usage}
    return Response(200, body, {"Content-Type": "application/json"})


def refusal(status, message="no", code=None, param=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(status, {"error": {"message": message, "code": code, "param": param}}, named)


def _as_stream(whole):
    """A completion as server-sent events, in one chunk."""
    (choice,) = whole["choices"]
    part = {"index": 0, "delta": choice["message"], "finish_reason": choice["finish_reason"]}
    chunk = json.dumps({**whole, "object": "chat.completion.chunk", "choices": [part]})
    events = f"data: {chunk}\n\ndata: [DONE]\n\n"
    return Response(200, events, {"Content-Type": "text/event-stream"})


@dataclass
class Request:
    path: str
    authorization: str
    body: dict
    time: float

    @property
    def prompt(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else content[-1]["text"]

    @property
    def step(self):
        return int(re.match(r"Step (\d+)", self.prompt)[1])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, self.headers["Authorization"], body, time.monotonic())
        self.server.requests.append(request)
        response = self.server.answer(request)
        if isinstance(response, str):
            response = completion(response)
        if response.status is None:
            return
        if body.get("stream") and response.status == 200:
            response = _as_stream(response.body)
        text = response.body if isinstance(response.body, str) else json.dumps(response.body)
        try:
            self.send_response(response.status)
            for name, value in {"Content-Length": len(text.encode()), **response.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())
        except ConnectionError:
            pass  # The test has made the client give up.

    def log_message(self, *_):
        pass


class MockModel(ThreadingHTTPServer):
    """Set `answer` to a function from a Request to a reply's text or a Response."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.answer = lambda request: STOP
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def script(self, *responses):
        """Answers with these in turn, and then ends each episode."""
        remaining = iter(responses)
        self.answer = lambda request: next(remaining, STOP)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
