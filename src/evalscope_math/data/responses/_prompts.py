"""A harness's prompt -> the problem in it, so that one problem is the same in every harness's file."""

import re
from functools import lru_cache
from typing import Any

from .._messages import user_text

_USER_TURN = re.compile(
    r"<\|im_start\|>user\n|<｜User｜>|<\|start_header_id\|>user<\|end_header_id\|>|<start_of_turn>user\n"
    r"|\*\*User\*\*: |^user\n",
    re.MULTILINE,
)
_END_OF_TURN = re.compile(r"<\|im_end\|>|<｜Assistant｜>|<\|eot_id\|>|<end_of_turn>|\nassistant\n")
_HEADING = re.compile(r"^(?:Question|Problem):\s", re.MULTILINE)
_ASKS_FOR_ANSWER = ("\nAnswer:", "\nSolution:")
_OPENING_INSTRUCTION = re.compile(
    r"Solve the following (?:math )?problem(?: efficiently and clearly| step by step)?\. .{0,400}?\n\n", re.DOTALL
)
_CLOSING_INSTRUCTION = "\nRemember to put your"


def problem_in(prompt: Any) -> Any:
    """From chat messages, a chat that was rendered as text, or plain text."""
    if isinstance(prompt, list):
        prompt = user_text(prompt)
    return _problem_in_text(prompt) if isinstance(prompt, str) else prompt


@lru_cache(maxsize=1024)
def _problem_in_text(prompt: str) -> str:
    if len(turns := _USER_TURN.split(prompt)) > 1:
        prompt = _END_OF_TURN.split(turns[-1])[0]
    prompt = prompt.strip()
    for ending in _ASKS_FOR_ANSWER:
        if prompt.endswith(ending):  # after worked examples, the last problem is the one asked
            return _HEADING.split(prompt.removesuffix(ending))[-1]
    opening = _OPENING_INSTRUCTION.match(prompt)
    return prompt[opening.end() if opening else 0 :].partition(_CLOSING_INSTRUCTION)[0]
