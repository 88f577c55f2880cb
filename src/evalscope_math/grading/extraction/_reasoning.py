"""Cut away the reasoning before a reply."""

import re

from ._found import place_of

_NAMES = "think|thinking|thought|reasoning|analysis|scratchpad|seed:think|mm:think|THINK|Think|Thinking|Thought"
_END = re.compile(
    rf"<(?:/(?:{_NAMES}) ?>|channel\|>|\|(?:end_of_thought\|>|END_THINKING\|>|inner_suffix\|>|close\|>think<\|sep\|>"
    r"|channel\|>final(?:\s?<\|message\|>)?))"
)
_START = re.compile(
    rf"<(?:(?:{_NAMES}) ?>|\|(?:begin_of_thought\|>|START_THINKING\|>|inner_prefix\|>|open\|>think<\|sep\|>"
    r"|channel\|>analysis|channel>thought))"
)
_WINDOW = 16_384
_OTHER_ENDS = ("assistantfinal", "[/THINK]", "◁/think▷", "[BEGIN FINAL RESPONSE]")
_OTHER_STARTS = ("[THINK]", "◁think▷")


def _reply_start(response: str) -> int:
    start = 0
    for marker in _OTHER_ENDS:
        if place_of(response, marker) >= 0:
            start = max(start, response.rindex(marker) + len(marker))
    # From the end, a window at a time, so that megabytes of markers are not visited one by one.
    for high in range(len(response), start, -_WINDOW) if ">" in response else ():
        if ends := [marker.end() for marker in _END.finditer(response, max(start, high - _WINDOW), high + 40)]:
            return ends[-1]
    return start


def closes_reasoning(response: str) -> bool:
    """Whether the text holds an end-of-reasoning marker, which shows that its model thinks."""
    return _reply_start(response) > 0


def opens_reasoning(response: str) -> bool:
    """Whether the text holds a start-of-reasoning marker."""
    # gpt-oss, decoded without its special tokens, runs the channel's name into the first word.
    opening = response[:20].lstrip()
    if opening.startswith("analysis") and opening[8:9].isupper():
        return True
    has_tag = ">" in response and _START.search(response)
    return bool(has_tag) or any(place_of(response, marker) >= 0 for marker in _OTHER_STARTS)


def after_reasoning(response: str, *, thinking: bool) -> str | None:
    """What follows the last end-of-reasoning marker, or None if reasoning was opened and never closed."""
    start = _reply_start(response)
    reply = response[start:]
    return None if (thinking and not start) or opens_reasoning(reply) else reply
