"""Chat messages, in OpenAI's shape or EvalScope's -> the text to grade."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..grading import TOOL_NAME, submitted_answer

_CUT_OFF = frozenset({"length", "max_tokens", "model_length", "max_output_tokens"})


class Reply(NamedTuple):
    """`length` counts the characters that the model wrote, reasoning included."""

    text: str
    truncated: bool = False
    length: int = 0


def is_cut_off(finish_reason: object) -> bool:
    return isinstance(finish_reason, str) and finish_reason.strip().lower() in _CUT_OFF


def reply_from_choice(choice: Mapping[str, Any]) -> Reply:
    """From one choice of a chat or text completion, or from a bare message."""
    message = choice.get("message") or choice
    truncated = is_cut_off(choice.get("finish_reason")) or is_cut_off(choice.get("stop_reason"))
    text, reasoning_length = _content(message.get("content", message.get("text")))
    reasoning_length += len(message.get("reasoning_content") or message.get("reasoning") or "")
    length = len(text) + reasoning_length
    for call in message.get("tool_calls") or ():
        function = call.get("function") or call
        if function.get("name") == TOOL_NAME:
            # The first call ends the episode. EvalScope keeps arguments that are not valid JSON in the error.
            text = submitted_answer(call.get("parse_error") or function.get("arguments") or {})
            return Reply(text, truncated, length + len(text) - len("<answer></answer>"))
    if truncated and reasoning_length and not text.strip():
        text = "<think>"  # what the server would have sent, had it not split the reasoning off
    return Reply(text, truncated, length)


def user_text(messages: Sequence[Any]) -> str:
    """The last user turn of a conversation."""
    turns = [message for message in messages if isinstance(message, dict) and message.get("role") == "user"]
    return _content(turns[-1].get("content"))[0] if turns else ""


def _content(content: object) -> tuple[str, int]:
    """The visible text, and the length of the reasoning parts."""
    if not isinstance(content, list):
        return "" if content is None else str(content), 0
    parts = [part if isinstance(part, dict) else {"text": str(part)} for part in content]
    texts = [
        part.get("text") or "" for part in parts if part.get("type") in (None, "text", "input_text", "output_text")
    ]
    return "\n".join(texts), sum(len(str(part.get("reasoning") or part.get("thinking") or "")) for part in parts)
