"""Cut away what is not the reply: the reasoning before it, and a new chat turn after it."""

import re

_TAGS = r"(?:seed:|mm:)?(?:think|thinking|thought|reasoning|analysis|scratchpad)"
_ANGLE_END = re.compile(
    rf"<(?:/{_TAGS}\s?>|\|end_of_thought\|>|\|end_thinking\|>|\|channel\|>final(?:\s?<\|message\|>)?|channel\|>)",
    re.IGNORECASE,
)
_ANGLE_START = re.compile(
    rf"<(?:{_TAGS}\s?>|\|begin_of_thought\|>|\|start_thinking\|>|\|channel\|>analysis|\|channel>thought)",
    re.IGNORECASE,
)
_OTHER_ENDS = ("assistantfinal", "[/THINK]", "◁/think▷", "[BEGIN FINAL RESPONSE]")
_OTHER_STARTS = ("[THINK]", "◁think▷")
# gpt-oss, decoded without its special tokens, runs the channel's name into the first word.
_BARE_ANALYSIS = re.compile(r"\s{0,8}analysis[A-Z]")

_TURN_TOKEN = re.compile(
    r"<(?:\|(?:im_start|im_end|endoftext|end_of_text|eot_id|start_header_id|user|end)\|>"
    r"|start_of_turn>|end_of_turn>|/s>|｜(?:User|end▁of▁sentence)｜>)"
)
_TURN_HEADING = re.compile(
    r"\n(?=[#*\[UHAPQNEIu问题用])[#*\[ ]{0,8}"
    r"(?:(?:User|USER|Human|Instruction|Q|用户|问题|题目)[* ]{0,3}[:：]"
    r"|(?:New |Next |Another )?(?:[Pp]roblem|[Qq]uestion|Exercise)(?: #?\d{1,3})?[* ]{0,3}[:：\]\n]"
    r"|user\n|INST\])"
)


def after_reasoning(response: str) -> str | None:
    """What follows the last end-of-reasoning marker, or None if reasoning was opened and never closed."""
    start = 0
    for marker in _OTHER_ENDS:
        if (found := response.rfind(marker)) >= 0:
            start = max(start, found + len(marker))
    has_tags = "<" in response
    if has_tags:
        start = _last_end(response, start)
    if has_tags and _ANGLE_START.search(response, start):
        return None
    reply = response[start:]
    if any(marker in reply for marker in _OTHER_STARTS) or _BARE_ANALYSIS.match(reply):
        return None
    return reply


def _last_end(response: str, start: int) -> int:
    """Search windows that double from the end, so that megabytes of markers are not visited one by one."""
    window = 16_384
    while True:
        low = max(start, len(response) - window)
        ends = [marker.end() for marker in _ANGLE_END.finditer(response, low)]
        if ends or low == start:
            return ends[-1] if ends else start
        window *= 8


def next_turn(reply: str, start: int = 0) -> int:
    """Where the model first sets itself a new problem or chat turn, or -1."""
    heading = _TURN_HEADING.search(reply, start)
    end = heading.start() if heading else len(reply)
    turn = ("<" in reply and _TURN_TOKEN.search(reply, start, end)) or heading
    return turn.start() if turn else -1
