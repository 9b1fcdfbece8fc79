"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    body: object
    headers: tuple = (("retry-after-ms", "1"),)


def said(content, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choices = [{"index": 0, "message": message, "finish_reason": finish_reason}]
    return Reply(200, {"choices": choices, "usage": {"prompt_tokens": 10, "completion_tokens": 3}})


def scored(score, *errors):
    return said(json.dumps({"errors": errors, "score": score}))


def refused(status, message="no"):
    return Reply(status, {"error": {"message": message}})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request |= {"key": self.headers["authorization"], **json.loads(request["messages"][-1]["content"])}
        self.server.requests.append(request)
        status, body, headers = self.server.answer(request)
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for header in (*headers, ("content-type", "application/json"), ("content-length", len(content))):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A client that stops may hang up in the middle of a request."""


@contextmanager
def serving(answer):
    """`answer` gets the request's body, with its key and the fields of its question added."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.requests = answer, []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
