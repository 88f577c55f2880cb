"""Pick the final answer of a response, without looking at the gold."""

import re

from ._boxes import Mark, last_box
from ._conclusion import unmarked_answer
from ._labels import last_label
from ._reasoning import next_turn
from .limits import MAX_MARKS

_MAX_OWN_TURN = 1_000_000
_ANSWERED = re.compile(r"boxed\s?\{[^}]|fbox\{[^}]|[Aa]nswer(?:[*\"]{0,2}:| is|>)|ANSWER|答案")
_CHAT_TURN = re.compile(r"<|\W{0,9}(?:User|Human|INST)")
# What a program assigns or prints is not the model's answer.
_CODE = re.compile(r"```py(?:thon)?\b[^`]*+(?:`(?!``)[^`]*+)*+(?:```)?")
_OTHER_BOXES = {"\boxed": r"\boxed", "<|begin_of_box|>": r"\boxed{", "<|end_of_box|>": "}"}  # \b: read as an escape
_BARE_BOX = re.compile(r"boxed\{(?<![\\a-z]boxed\{)")


def extract_answer(reply: str, *, problem: str, truncated: bool, strict: bool) -> str | None:
    """The final answer of a reply whose reasoning is already cut away."""
    reply = _prepared(reply)
    own_turn = _own_turn(reply)
    answer = own_turn and _final_answer(own_turn, problem, truncated=False, strict=strict)
    return answer or _final_answer(reply, problem, truncated=truncated, strict=strict)


def _prepared(reply: str) -> str:
    if "\b" in reply or "|" in reply:
        for spelling, box in _OTHER_BOXES.items():
            reply = reply.replace(spelling, box)
    if "`" in reply:
        reply = _CODE.sub("\n", reply, count=MAX_MARKS)
    return reply if "\\" in reply else _BARE_BOX.sub(r"\\boxed{", reply, count=MAX_MARKS)


def _own_turn(reply: str) -> str | None:
    """The reply up to a new problem or chat turn that follows its answer, if there is one."""
    turn = next_turn(reply)
    if turn < 0:
        return None
    # A heading before any answer only restates the problem.
    answered = _ANSWERED.search(reply, 0, _MAX_OWN_TURN)
    if answered is None:
        return reply[:turn] if _CHAT_TURN.match(reply, turn) else None
    if answered.end() > turn:
        turn = next_turn(reply, answered.start())
    return reply[:turn] if turn >= 0 else None


def _final_answer(text: str, problem: str, *, truncated: bool, strict: bool) -> str | None:
    box = last_box(text)
    mark: Mark | None = last_label(text, box.end if box else 0, problem, truncated) or box
    if mark:
        return mark.answer
    return None if strict or truncated else unmarked_answer(text, problem)
