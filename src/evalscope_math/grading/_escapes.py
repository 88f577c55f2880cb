r"""Backslashes that were read as escapes: to JSON and Python, `\frac` is a form feed and "rac"."""

import re

# Backspaces and form feeds have no other use. Tabs and line ends do, so the rest of a command must follow them.
_SWALLOWED = re.compile(
    r"\\?([\x08\x0c](?=[a-z])"
    r"|\t(?=(?:frac|imes|heta|riangle|ext(?:bf|it|rm)?(?=\{)|anh?(?= ?[\\({^]| [a-zA-Z]\b))(?![a-z]))"
    r"|\r(?=(?:ight(?:arrow)?|angle|floor|ceil|ho)(?![a-z]))"
    r"|\n(?=(?:eq|otin)(?![a-z]| ?=)))"
)
_LETTERS = {"\x08": "b", "\x0c": "f", "\t": "t", "\r": "r", "\n": "n"}


def restore_backslashes(text: str) -> str:
    """The text with each LaTeX command whole again. Real tabs and line ends stay."""
    return _SWALLOWED.sub(lambda control: "\\" + _LETTERS[control[1]], text)
