"""The value of an `answer` field, read leniently because LaTeX is rarely escaped for JSON."""

import re

from ..limits import MAX_ANSWER_LENGTH

_VALUE = re.compile(
    r"""\s*+(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|(-?\d[\d.eE+/-]*+)(?=\s*+[,})])|\[(.*?)\]\s*+[,}])""",
    re.DOTALL,
)
# \n, \t and their kin are escapes, unless the letters after them spell a LaTeX command.
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|([\\"'/])|([nrt])(?![a-z])|(n)(?!e|ot|u|i|mid|abla))""")


def field_value(text: str, start: int) -> str:
    """The string, number or list at `start`; empty where there is none."""
    value = _VALUE.match(text, start, start + MAX_ANSWER_LENGTH + 16)
    return _ESCAPE.sub(_unescape, value[value.lastindex or 0]).strip() if value else ""


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else escape[2] or " "
