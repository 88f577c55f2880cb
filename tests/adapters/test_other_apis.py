"""The Responses API and Anthropic's, whose finish reasons EvalScope sorts with some loss."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from evalscope import run_task
from support import metric, task

from evalscope_math.data import DataError


def responses_reply(status, reason=None):
    message = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": r"\boxed{2}"}]}
    details = {"status": status, "incomplete_details": reason and {"reason": reason}}
    return "openai_responses_api", {"id": "1", "object": "response", "model": "replay", "output": [message], **details}


def anthropic_reply(reason):
    message = {"id": "1", "type": "message", "role": "assistant", "content": [{"type": "text", "text": r"\boxed{2}"}]}
    usage = {"input_tokens": 1, "output_tokens": 1}
    return "anthropic_api", {**message, "model": "replay", "stop_reason": reason, "usage": usage}


@pytest.fixture
def run_against(tmp_path, eight):
    def run(eval_type, reply):
        if eval_type == "anthropic_api":
            pytest.importorskip("anthropic")

        class OneReply(BaseHTTPRequestHandler):
            def do_POST(self):
                run.request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.send_response(200)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

        with HTTPServer(("127.0.0.1", 0), OneReply) as server:
            threading.Thread(target=server.handle_request, daemon=True).start()
            url = f"http://127.0.0.1:{server.server_port}/v1"
            return run_task(task(url, tmp_path, "aime24", eight, eval_type=eval_type, limit=1))["aime24"]

    return run


@pytest.mark.parametrize(
    ("reply", "cut_off"),
    [
        (responses_reply("completed"), 0),
        (responses_reply("incomplete"), 1),
        (responses_reply("incomplete", "max_output_tokens"), 1),
        (anthropic_reply("end_turn"), 0),
        (anthropic_reply("model_context_window_exceeded"), 1),
    ],
)
def test_finished_or_cut_off(tmp_path, run_against, command, reply, cut_off):
    report = run_against(*reply)
    assert report.score == 1
    assert metric(report, "truncated").score == command.json("grade", tmp_path)["truncated"] == cut_off


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (responses_reply("cancelled"), "'cancelled'"),
        (responses_reply("queued"), "'queued'"),
        (responses_reply("incomplete", "content_filter"), "'content_filter'"),
        (responses_reply("incomplete", "out_of_tea"), "'out_of_tea' is not known"),
        (anthropic_reply("refusal"), "'refusal'"),
        (anthropic_reply("pause_turn"), "'pause_turn'"),
        (anthropic_reply("out_of_tea"), "'out_of_tea' is not known"),
    ],
)
def test_failed(run_against, reply, message):
    with pytest.raises(DataError, match=message):
        run_against(*reply)


def test_anthropic_does_not_inherit_4096_tokens(run_against):
    report = run_against(*anthropic_reply("end_turn"))
    assert run_against.request["max_tokens"] == 32000
    assert "32000" in report.analysis
