"""Cut away what is not the reply: the reasoning before it, and a new chat turn after it."""

import re

_NAMES = "think|thinking|thought|reasoning|analysis|scratchpad|seed:think|mm:think|THINK|Think|Thinking|Thought"
_ANY_TAG = re.compile(r"<[^<>\s]{2,24}+ ?>")
_ANGLE_END = re.compile(
    rf"<(?:/(?:{_NAMES}) ?>|\|(?:end_of_thought\|>|END_THINKING\|>|channel\|>final(?:\s?<\|message\|>)?)|channel\|>)"
)
_ANGLE_START = re.compile(
    rf"<(?:(?:{_NAMES}) ?>|\|(?:begin_of_thought\|>|START_THINKING\|>|channel\|>analysis|channel>thought))"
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
    r"\n[#*\[ ]{0,8}+(?=[UHAPQNEIFu问题用])"
    r"(?:(?:User|USER|Human|Instruction|Q|用户|问题|题目)[* ]{0,3}[:：]"
    r"|(?:New |Next |Another |Follow-up |Here(?: is|'s) (?:a similar|another|a new) )?"
    r"(?:[Pp]roblem|[Qq]uestion|[Ee]xercise)(?: #?\d{1,3})?[* ]{0,3}[:：\]\n]"
    r"|user\n)"
)
_TURN_PHRASES = ("[INST]", "You are an AI assistant")
# Base models also run on without a heading: an answer, a blank line, a question, and a fresh solution.
_RUN_ON = re.compile(
    r"[^\n]{0,200}(?=\n\n(?!Wait|But|However|Actually|Now|Next|Then|To |Let's|Let me|We )"
    r"[^\n]{0,500}(?:\?|\b(?:[Ff]ind|[Cc]ompute|[Dd]etermine)\b)[^\n]{0,300}"
    r"\n+(?:To (?:solve|find|determine)|Solution))"
)


def after_reasoning(response: str) -> str | None:
    """What follows the last end-of-reasoning marker, or None if reasoning was opened and never closed."""
    start = 0
    for marker in _OTHER_ENDS:
        if (found := response.rfind(marker)) >= 0:
            start = max(start, found + len(marker))
    has_tags = _has_tags(response)
    if has_tags:
        start = _last_end(response, start)
    if has_tags and _ANGLE_START.search(response, start):
        return None
    reply = response[start:]
    if any(marker in reply for marker in _OTHER_STARTS) or _BARE_ANALYSIS.match(reply):
        return None
    return reply


def closes_reasoning(response: str) -> bool:
    """Whether the text holds an end-of-reasoning marker, which shows that its model thinks."""
    return any(marker in response for marker in _OTHER_ENDS) or bool(_ANGLE_END.search(response))


def _has_tags(text: str) -> bool:
    return ">" in text and bool(_ANY_TAG.search(text))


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
    found = [_TURN_HEADING.search(reply, start), _has_tags(reply) and _TURN_TOKEN.search(reply, start)]
    places = [match.start() for match in found if match]
    # These signs are weaker, so they count only after a box.
    if (box := reply.find("\\boxed", start)) >= 0:
        places += [reply.find(phrase, box) for phrase in _TURN_PHRASES]
        if reply.find("answer is", max(0, box - 20), box) >= 0 and (run_on := _RUN_ON.match(reply, box)):
            places.append(run_on.end())
    return min((place for place in places if place >= 0), default=-1)
