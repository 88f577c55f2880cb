"""The answer of a `submit_answer` call."""

import re
from collections.abc import Mapping

from ._escapes import restore_backslashes
from .extraction import field_value

TOOL_NAME = "submit_answer"

_FIELD = re.compile(r"""["']answer["']\s{0,8}:""")


def submitted_answer(arguments: Mapping[str, object] | str) -> str:
    """The response that a `submit_answer` call stands for, ready for `grade`.

    `arguments` is the decoded object, or the raw text where it is not valid JSON. Models write `\\frac`
    with one backslash, which JSON reads as a form feed, and `\\sqrt`, which JSON refuses; both are recovered.
    """
    if isinstance(arguments, str):
        field = _FIELD.search(arguments)
        answer = field_value(arguments, field.end()) if field else ""
    else:
        value = arguments.get("answer")
        items = value if isinstance(value, list) else [value]
        answer = restore_backslashes(", ".join(str(item) for item in items if item is not None))
    return f"<answer>{answer}</answer>"
