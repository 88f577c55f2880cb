"""Cut a reply down to what the model said to this problem: no chat tokens, programs or problems of its own."""

import re

from .._escapes import restore_backslashes
from ..limits import MAX_MARKS, MAX_SEARCH_LENGTH
from ._found import place_of

_REPAIRED_LENGTH = 100_000
_REPEATED_LENGTH = 600
_SHORTEST_TURN = 25  # an answer, a heading and another answer
_MARK_TOKENS = {
    "<|begin_of_box|>": r"\boxed{",
    "<|end_of_box|>": "}",
    "<|begin_of_answer|>": "<answer>",
    "<|end_of_answer|>": "</answer>",
}
_ANGLE_TOKEN = re.compile(
    r"<(?:[|｜][^<>\s]{1,30}>(?:response<\|sep\|>)?|\w{1,20}\|>|/s>|/?(?:\w{1,9}:)?(?:eos|EOS|EOS_TOKEN|pad|response|assistant)>"
    r"|(?!final_)[a-z]{2,9}_[a-z]{2,9}_\w{1,20}>)"
)
_SQUARE_TOKEN = re.compile(r"\[(?:e~\[|/INST\]|\|\w{1,20}\|\])")
_CHAT_TOKEN = re.compile(f"{_ANGLE_TOKEN.pattern}|{_SQUARE_TOKEN.pattern}")
# What a program assigns or prints is not the model's answer. A block that is never closed ends where prose begins.
_PROGRAM = re.compile(r"```py(?:thon)?\b(?:[^`]*+(?:`(?!``)[^`]*+)*+```|(?:[^\n]++|\n(?![A-Z][a-z]+,? [a-z]))*+)")
_ANSWERED = re.compile(r"boxed\s?\{[^}]|fbox\{[^}]|nswer(?:[*\"]{0,2}:| is|>)|NSWER|答案")
_NEW_TURN = re.compile(
    r"\n[#*\[ ]{0,8}+(?:(?:User|USER|Human|Instruction|Q|用户|问题|题目)[* ]{0,3}[:：]|user\n"
    r"|(?:New |Next |Another |Follow-up |Here(?: is|'s) (?:a similar|another|a new) )?"
    r"(?:[Pp]roblem|[Qq]uestion|[Ee]xercise)(?: #?\d{1,3})?[* ]{0,3}[:：\]\n])"
)
_NEW_PROMPTS = ("[INST]", "You are an AI assistant")
# Base models also run on without a heading: an answer, a blank line, a question, and a fresh solution.
_RUN_ON = re.compile(
    r"[^\n]{0,200}(?=\n\n(?!Wait|But|However|Actually|Now|Next|Then|To |Let's|Let me|We )"
    r"[^\n]{0,500}(?:\?|\b(?:[Ff]ind|[Cc]ompute|[Dd]etermine)\b)[^\n]{0,300}"
    r"\n+(?:To (?:solve|find|determine)|Solution))"
)


def own_turn(reply: str) -> tuple[str, bool]:
    """The reply up to a new problem or chat turn that follows its answer, and whether it ended so."""
    if "\b" in reply or "\f" in reply:
        reply = reply[:-_REPAIRED_LENGTH] + restore_backslashes(reply[-_REPAIRED_LENGTH:])
    if "`" in reply:
        reply = _PROGRAM.sub("\n", reply, count=MAX_MARKS)
    has_tokens = _has_chat_token(reply[-MAX_SEARCH_LENGTH:])
    if has_tokens:
        for token, mark in _MARK_TOKENS.items():
            reply = reply.replace(token, mark)
    end = _turn_end(reply, has_tokens)
    turn = _without_cut_repeat(reply[:end])
    return _CHAT_TOKEN.sub("\n", turn, count=MAX_MARKS) if has_tokens else turn, end < len(reply)


def _has_chat_token(text: str) -> bool:
    # Apart, each pattern opens with one fixed character, and is searched several times as fast.
    return bool((">" in text and _ANGLE_TOKEN.search(text)) or ("[" in text and _SQUARE_TOKEN.search(text)))


def _without_cut_repeat(reply: str) -> str:
    """A model that repeats its last line until the token limit has answered, wherever the limit falls."""
    earlier, _, last = reply[-_REPEATED_LENGTH:].rpartition("\n")
    if not last or earlier.count(last) < 3:
        return reply
    lines = [line for line in earlier.split("\n") if line.strip()][-3:]
    return reply[: -len(last)] if len(lines) == 3 and len(set(lines)) == 1 and lines[0].startswith(last) else reply


def _turn_end(reply: str, has_tokens: bool) -> int:
    # Finding the plain words first is many times faster than the pattern alone.
    mentions = [place for word in ("box", "nswer", "NSWER", "答案") if (place := place_of(reply, word)) >= 0]
    if not has_tokens and len(reply) - min(mentions, default=len(reply)) < _SHORTEST_TURN:
        return len(reply)
    answered = _ANSWERED.search(reply, min(mentions) - 1, MAX_SEARCH_LENGTH) if mentions else None
    ends = [len(reply)]
    if has_tokens:
        tokens = _CHAT_TOKEN.finditer(reply, answered.end() if answered else 0, MAX_SEARCH_LENGTH)
        ends += [next((token.start() for token in tokens if answered or _ends_turn(token)), len(reply))]
    # A heading before any answer only restates the problem.
    if answered and (heading := _NEW_TURN.search(reply, answered.end(), MAX_SEARCH_LENGTH)):
        ends.append(heading.start())
    ends += [place for phrase in _NEW_PROMPTS if answered and (place := place_of(reply, phrase, answered.end())) >= 0]
    if answered and answered[0] == "nswer is" and "boxed" in reply[answered.end() : answered.end() + 20]:
        run_on = _RUN_ON.match(reply, answered.end())
        ends += [run_on.end()] if run_on else []
    return min(ends)


def _ends_turn(token: re.Match[str]) -> bool:
    return token.start() > 0 and any(word in token[0].lower() for word in ("end", "eo", "/s", "return"))
