"""The text in chat messages."""

from collections.abc import Sequence
from typing import Any


def user_text(messages: Sequence[Any]) -> str:
    """The last user turn of a conversation."""
    turns = [message for message in messages if isinstance(message, dict) and message.get("role") == "user"]
    return split_content(turns[-1].get("content"))[0] if turns else ""


def split_content(content: object) -> tuple[str, str]:
    """The visible text, and the reasoning parts."""
    if not isinstance(content, list):
        return "" if content is None else str(content), ""
    parts = [part if isinstance(part, dict) else {"text": str(part)} for part in content]
    texts = [
        part.get("text") or "" for part in parts if part.get("type") in (None, "text", "input_text", "output_text")
    ]
    return "\n".join(texts), "".join(str(part.get("reasoning") or part.get("thinking") or "") for part in parts)
