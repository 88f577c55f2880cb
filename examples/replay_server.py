"""A loopback OpenAI-compatible server that replays recorded responses. It is not a model.

    python examples/replay_server.py examples/data/responses.jsonl --port 8000

Each recording is a JSON line with a `problem` and a `response`. A prompt gets the response of the problem
that it quotes; several recordings of one problem are served in turn, and an unknown problem gets nothing.
"""

import argparse
import gzip
import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple


class Fault(NamedTuple):
    """An HTTP error. `retry_after` is the header's value."""

    status: int
    message: str = "replayed fault"
    code: str | None = None
    retry_after: str | float | None = None


Responder = Callable[[dict[str, Any]], str | dict[str, Any] | int | Fault]
"""From a request to the reply's text, its message (with any `finish_reason` and `tokens`), or an HTTP error."""


def read_recordings(paths: Iterable[Path]) -> list[dict[str, Any]]:
    rows = []
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            rows += map(json.loads, file)
    return rows


def replay(recordings: Iterable[dict[str, Any]]) -> Responder:
    responses = defaultdict(list)
    for row in recordings:
        responses["".join(row["problem"].split())].append(row["response"])
    turns = {problem: cycle(responses[problem]) for problem in sorted(responses, key=len, reverse=True)}

    def respond(request: dict[str, Any]) -> str:
        prompt = "".join(request["messages"][-1]["content"].split())
        return next((next(turn) for problem, turn in turns.items() if problem in prompt), "")

    return respond


@contextmanager
def serve(respond: Responder, port: int = 0, *, models: Mapping[str, int | None] | None = None) -> Iterator[str]:
    """Serve on 127.0.0.1, and give the URL for `--api-url`.

    `models` gives each served name its context length. With it, the server lists them and, like vLLM, rejects
    another name or a token limit that does not fit. Without it, any name will do.
    """

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if models is None or self.path.partition("?")[0] != "/v1/models":
                return self._fail(Fault(404, "Not Found"))
            listed = [{"id": name, "object": "model", "max_model_len": context} for name, context in models.items()]
            self._send(200, {"object": "list", "data": listed})

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path.partition("?")[0] != "/v1/chat/completions":
                return self._fail(Fault(404, "Not Found"))
            reply = (models and _rejection(request, models)) or respond(request)
            if isinstance(reply, int):
                reply = Fault(reply, retry_after=0.001)
            if isinstance(reply, Fault):
                return self._fail(reply)
            self._send(200, _completion(request, reply))

        def _fail(self, fault: Fault) -> None:
            self._send(fault.status, {"error": {"message": fault.message, "code": fault.code}}, fault.retry_after)

        def _send(self, status: int, content: object, retry_after: object = None) -> None:
            body = json.dumps(content).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            if retry_after is not None:
                self.send_header("Retry-After", str(retry_after))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 1024

    with Server(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def _rejection(request: dict[str, Any], models: Mapping[str, int | None]) -> Fault | None:
    if request["model"] not in models:
        return Fault(404, f"The model `{request['model']}` does not exist.")
    context = models[request["model"]]
    wanted = sum(len(message["content"].split()) for message in request["messages"]) + request.get("max_tokens", 0)
    if context and wanted > context:
        return Fault(400, f"This model's maximum context length is {context} tokens. However, you requested {wanted}.")
    return None


def _completion(request: dict[str, Any], reply: Any) -> dict[str, Any]:
    message = {"role": "assistant", **({"content": reply} if isinstance(reply, str) else reply)}
    choice = {"index": 0, "finish_reason": message.pop("finish_reason", "stop"), "message": message}
    tokens = message.pop("tokens", 0)
    usage = {"prompt_tokens": 0, "completion_tokens": tokens, "total_tokens": tokens}
    return {
        "id": "replay",
        "object": "chat.completion",
        "created": 0,
        "model": request["model"],
        "choices": [choice],
        "usage": usage,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recordings", nargs="+", type=Path)
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    with serve(replay(read_recordings(options.recordings)), options.port) as url:
        print(f"Replaying recorded responses at {url}. This is not a model.", flush=True)
        threading.Event().wait()
