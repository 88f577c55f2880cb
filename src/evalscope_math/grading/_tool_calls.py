"""Answers that arrive as JSON: a `submit_answer` call, or the `answer` field of a reply."""

import re
from collections.abc import Mapping

from ._escapes import restore_backslashes
from .limits import MAX_ANSWER_LENGTH

TOOL_NAME = "submit_answer"

_FIELD = re.compile(r"""["']answer["']\s{0,8}:""")
_VALUE = re.compile(
    r"""\s*+(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|(-?\d[\d.eE+/-]*+)(?=\s*+[,})])|\[(.*?)\]\s*+[,}])""",
    re.DOTALL,
)
# \n, \t and their kin are escapes, unless the letters after them spell a LaTeX command.
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|([\\"'/])|([nrt])(?![a-z])|(n)(?!e|ot|u|i|mid|abla))""")


def submitted_answer(arguments: Mapping[str, object] | str) -> str:
    """The response that a `submit_answer` call stands for, ready for `grade`.

    `arguments` is the decoded object, or the raw text where it is not valid JSON. Models write `\\frac`
    with one backslash, which JSON reads as a form feed, and `\\sqrt`, which JSON refuses; both are recovered.
    """
    if isinstance(arguments, str):
        field = _FIELD.search(arguments)
        answer = json_value(arguments, field.end()) if field else None
    else:
        value = arguments.get("answer")
        items = value if isinstance(value, list) else [value]
        answer = restore_backslashes(", ".join(str(item) for item in items if item is not None))
    return f"<answer>{answer or ''}</answer>"


def json_value(text: str, start: int) -> str | None:
    """The string, number or list at `start`, read leniently because LaTeX is rarely escaped for JSON."""
    value = _VALUE.match(text, start, start + MAX_ANSWER_LENGTH + 16)
    if value is None:
        return None
    return _ESCAPE.sub(_unescape, value[value.lastindex or 0]).strip()


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else escape[2] or " "
