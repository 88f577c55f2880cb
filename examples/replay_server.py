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
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from typing import Any

Responder = Callable[[dict[str, Any]], str | dict[str, Any] | int]
"""From a request to the reply's text, or its message (with any `finish_reason`), or an HTTP error status."""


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
def serve(respond: Responder, port: int = 0) -> Iterator[str]:
    """Serve on 127.0.0.1, and give the URL for `--api-url`."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = respond(request)
            failed = isinstance(reply, int)
            body = json.dumps(
                {"error": {"message": "replayed fault"}} if failed else _completion(request, reply)
            ).encode()
            self.send_response(reply if failed else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def _completion(request: dict[str, Any], reply: Any) -> dict[str, Any]:
    message = {"role": "assistant", **({"content": reply} if isinstance(reply, str) else reply)}
    choice = {"index": 0, "finish_reason": message.pop("finish_reason", "stop"), "message": message}
    usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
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
