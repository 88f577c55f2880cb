"""Keep models' and users' text as text in each format."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Entities where the backslash escape is not known to every Markdown reader.
_MARKDOWN = {ord(sign): f"\\{sign}" for sign in "\\`*_[]{}#|"} | {ord(sign): f"&#{ord(sign)};" for sign in "<>&$~"}


def terminal_text(text: str) -> str:
    """On one line, with control characters spelled out, so that none can move the cursor or recolour it."""
    return _CONTROL.sub(lambda control: " " if control[0] in "\n\r\t" else ascii(control[0])[1:-1], text)


def markdown_text(text: str) -> str:
    return terminal_text(text).translate(_MARKDOWN)
