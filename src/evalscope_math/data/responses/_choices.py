"""Chat messages, in OpenAI's shape or EvalScope's -> the response to grade."""

from collections.abc import Mapping
from typing import Any

from ...grading import TOOL_NAME, submitted_answer
from .._messages import split_content
from ._records import Response


def response_from_choice(choice: Mapping[str, Any], tokens: int | None = None) -> Response:
    """From one choice of a chat or text completion, or from a bare message. The caller sets `truncated`."""
    message = choice.get("message") or choice
    text, reasoning = split_content(message.get("content", message.get("text")))
    reasoning += message.get("reasoning_content") or message.get("reasoning") or ""
    length = len(text) + len(reasoning)
    for call in message.get("tool_calls") or ():
        function = call.get("function") or call
        if function.get("name") == TOOL_NAME:
            # The first call ends the episode. EvalScope keeps arguments that are not valid JSON in the error.
            text = submitted_answer(call.get("parse_error") or function.get("arguments") or {})
            length += len(text) - len("<answer></answer>")
            break
    return Response(text, None, length, tokens or None, reasoning)
