"""Pick the final answer of a response, without looking at the gold."""

import re

from ._boxes import Mark, last_box
from ._conclusion import unmarked_answer
from ._labels import last_label
from ._reasoning import next_turn

_ANSWERED = re.compile(r"boxed\s?\{[^}]|fbox\{[^}]|[Aa]nswer(?:[*\"]{0,2}:| is|>)|ANSWER|答案")


def extract_answer(reply: str, *, problem: str, truncated: bool, strict: bool) -> str | None:
    """The final answer of a reply whose reasoning is already cut away."""
    if (turn := next_turn(reply)) >= 0:
        # A heading before any answer only restates the problem.
        answered = _ANSWERED.search(reply)
        turn = next_turn(reply, answered.end()) if answered else turn
        if turn >= 0 and (answered or reply[turn] == "<" or re.match(r"\W*(?:User|Human)", reply[turn : turn + 20])):
            if answer := _final_answer(reply[:turn], problem, truncated=False, strict=strict):
                return answer
    return _final_answer(reply, problem, truncated=truncated, strict=strict)


def _final_answer(text: str, problem: str, *, truncated: bool, strict: bool) -> str | None:
    box = last_box(text)
    mark: Mark | None = last_label(text, box.end if box else 0, problem, truncated) or box
    if mark:
        return mark.answer
    return None if strict or truncated else unmarked_answer(text, problem)
